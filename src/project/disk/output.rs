//! Writing files all at once, so that a failure or Ctrl-C leaves the old ones and no others.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use tempfile::TempPath;

/// No file is replaced until the new text of each is safely on the disk.
pub fn write_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> io::Result<()> {
    let cannot_write = |path: &Path, error: io::Error| {
        io::Error::other(format!("cannot write {}: {error}", path.display()))
    };
    let mut staged = Vec::new();
    // A device or a pipe cannot be replaced, and must not keep Ctrl-C waiting.
    let (streams, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(path, _)| path.exists() && !path.is_file());
    for (path, bytes) in streams {
        fs::write(path, bytes).map_err(|error| cannot_write(path, error))?;
    }
    without_interruption(move || {
        for (path, bytes) in files {
            staged.push(stage(path, bytes).map_err(|error| cannot_write(path, error))?);
        }
        for (temporary, path) in staged {
            temporary.persist(&path).map_err(|failure| cannot_write(&path, failure.error))?;
        }
        Ok(())
    })
}

/// Gives a temporary file, and the path that it is to take. A symbolic link stays a link.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<(TempPath, PathBuf)> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        take_identity(new.as_file(), &old)?;
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    Ok((new.into_temp_path(), path))
}

#[cfg(unix)]
fn take_identity(new: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    if old.nlink() > 1 {
        return Err(io::Error::other("it has other hard links, and replacing it would break them"));
    }
    let made = new.metadata()?;
    if (made.uid(), made.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    fchown(new, Some(old.uid()), Some(old.gid()))
        .map_err(|error| io::Error::other(format!("replacing it would change its owner: {error}")))
}

#[cfg(not(unix))]
fn take_identity(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// A signal that would end the process takes effect only when `work` is done.
fn without_interruption(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    static SIGNALS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let (may_end, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in [SIGINT, SIGTERM] {
            // Without the handlers the files are still safe, though a temporary one may be left.
            let _ = flag::register_conditional_default(signal, may_end.clone());
            let _ = flag::register_usize(signal, Arc::clone(&pending), signal as usize);
        }
        (may_end, pending)
    });
    let (may_end, pending) = &*SIGNALS;
    may_end.store(false, Ordering::SeqCst);
    let result = work();
    may_end.store(true, Ordering::SeqCst);
    match pending.load(Ordering::SeqCst) {
        0 => result,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}
