//! A walk through a folder that may have come from anyone.
//!
//! The `ignore` crate's own walker opens whatever is called `.ignore`, even a pipe or an endless device.
//! So it only matches the patterns here, and is given regular files alone.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::disk::{self, Kind};

/// Later ones override earlier ones.
const GIT_FILES: [&str; 2] = [".git/info/exclude", ".gitignore"];
const IGNORE_FILE: &str = ".ignore";
const MAX_IGNORE_BYTES: u64 = 1 << 20;

pub struct Entry {
    /// It starts with the folder as that was spelt.
    pub path: PathBuf,
    /// It starts with the folder's real path.
    pub real: PathBuf,
    pub kind: EntryKind,
}

pub enum EntryKind {
    Folder,
    /// Anything else that is in the folder, even a pipe or a broken link.
    File,
    /// A symbolic link that leads out of the folder. It must not be followed.
    Exit,
    Unreadable(io::Error),
}

/// The folder and what is in it, in order and at any depth, apart from hidden and ignored files.
pub fn walk(folder: &Path) -> impl Iterator<Item = Entry> + use<> {
    let path = folder.to_owned();
    let (root, kind) = match disk::real(folder) {
        Ok(real) => (real, EntryKind::Folder),
        Err(error) => (path.clone(), EntryKind::Unreadable(error)),
    };
    let above = Vec::from_iter(root.ancestors().skip(1)).into_iter().rev();
    let patterns = above.fold(Patterns::default(), |outer, folder| outer.within(folder));
    let mut pending = vec![(Entry { path, real: root.clone(), kind }, Rc::new(patterns))];
    std::iter::from_fn(move || {
        let (mut entry, outer) = pending.pop()?;
        if let EntryKind::Folder = entry.kind {
            let patterns = Rc::new(outer.within(&entry.real));
            match children(&entry, &root, &patterns) {
                Ok(all) => pending.extend(all.into_iter().rev().map(|it| (it, patterns.clone()))),
                Err(error) => entry.kind = EntryKind::Unreadable(error),
            }
        }
        Some(entry)
    })
}

fn children(folder: &Entry, root: &Path, patterns: &Patterns) -> io::Result<Vec<Entry>> {
    let mut children = Vec::new();
    for (name, kind) in disk::list(&folder.real)? {
        let real = folder.real.join(&name);
        let kind = match kind {
            _ if patterns.exclude(&real, kind == Kind::Folder) => continue,
            Kind::Folder => EntryKind::Folder,
            Kind::Link if leaves(&real, root) => EntryKind::Exit,
            _ => EntryKind::File,
        };
        children.push(Entry { path: folder.path.join(name), real, kind });
    }
    // Chapter 10 comes after chapter 9.
    children.sort_by(|a, b| alphanumeric_sort::compare_path(&a.real, &b.real));
    Ok(children)
}

/// Whether a path leads out of a folder, whose real path is given.
pub(crate) fn leaves(path: &Path, folder: &Path) -> bool {
    disk::real(path).is_ok_and(|target| !target.starts_with(folder))
}

/// The patterns that apply in one folder, the outermost first.
#[derive(Clone, Default)]
struct Patterns {
    /// Empty outside a repository.
    of_git: Vec<Rc<Gitignore>>,
    others: Vec<Rc<Gitignore>>,
}

impl Patterns {
    /// Those for a folder that is directly inside this one.
    fn within(&self, folder: &Path) -> Patterns {
        let mut inner = self.clone();
        if disk::exists(&folder.join(".git")) {
            inner.of_git = vec![GitignoreBuilder::new(folder).build_global().0.into()];
        }
        if !inner.of_git.is_empty() {
            inner.of_git.extend(GIT_FILES.into_iter().filter_map(|name| read(folder, name)));
        }
        inner.others.extend(read(folder, IGNORE_FILE));
        inner
    }

    fn exclude(&self, path: &Path, is_folder: bool) -> bool {
        let nearest_first = self.of_git.iter().chain(&self.others).rev();
        match nearest_first.map(|it| it.matched(path, is_folder)).find(|it| !it.is_none()) {
            Some(decision) => decision.is_ignore(),
            None => path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")),
        }
    }
}

/// As in git, a pattern that cannot be read is skipped, and a symbolic link is not followed.
fn read(folder: &Path, name: &str) -> Option<Rc<Gitignore>> {
    let path = folder.join(name);
    disk::link_status(&path)
        .ok()
        .filter(|it| it.kind == Kind::File && it.bytes <= MAX_IGNORE_BYTES)?;
    let text = super::read_setting(&path).ok()?;
    let mut builder = GitignoreBuilder::new(folder);
    text.lines().for_each(|line| drop(builder.add_line(None, line)));
    builder.build().ok().map(Rc::new)
}
