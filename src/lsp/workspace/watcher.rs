//! Notices changes on disk. The server does this itself, since not every editor will.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::{Cancel, Task};
use ide::Language;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::sync::Notify;

const SETTINGS_FILES: [&str; 3] = [project::FILE_NAME, ".gitignore", ".ignore"];

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Watched {
    /// Each is watched without those below it, so that an ignored folder costs nothing.
    pub(super) folders: BTreeSet<PathBuf>,
    pub(super) dictionaries: BTreeSet<PathBuf>,
}

impl Watched {
    /// The folders above count too: a project file may appear there, or a deleted folder come back.
    fn with_ancestors(&self) -> BTreeSet<&Path> {
        self.folders.iter().flat_map(|folder| folder.ancestors()).collect()
    }

    /// Whether this is one of the folders, or lies above one.
    fn leads_to_folder(&self, path: &Path) -> bool {
        self.folders.range(path.to_owned()..).next().is_some_and(|next| next.starts_with(path))
    }

    pub(crate) fn is_affected_by(&self, path: &Path) -> bool {
        let is_inside = path.parent().is_some_and(|parent| self.folders.contains(parent));
        is_inside && (Language::of_file(path).is_some() || project::disk::is_folder(path))
            || SETTINGS_FILES.iter().any(|name| path.ends_with(name))
            || self.dictionaries.contains(path)
            || self.leads_to_folder(path)
    }
}

#[derive(Default)]
pub(crate) struct Watcher {
    watched: Watched,
    /// Set when a folder has gone or come. The new one of that name is not watched yet.
    is_broken: Cancel,
    running: Option<RecommendedWatcher>,
}

impl Watcher {
    pub(crate) fn follow(&mut self, watched: Watched, alarm: &Arc<Notify>) {
        // In WebAssembly, the client reports the changes.
        if cfg!(target_family = "wasm") || watched == self.watched && !self.is_broken.is_cancelled()
        {
            return;
        }
        *self = Watcher { watched, ..Watcher::default() };
        match self.start(alarm.clone()) {
            Ok(running) => self.running = Some(running),
            Err(error) => tracing::warn!("changes on disk will not be noticed: {error}"),
        }
        // Something may have changed between the survey and now.
        alarm.notify_one();
    }

    fn start(&self, alarm: Arc<Notify>) -> notify::Result<RecommendedWatcher> {
        let (watched, is_broken) = (self.watched.clone(), self.is_broken.clone());
        let mut running = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // The survey's own reading comes back as events.
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let is_move = matches!(
                event.kind,
                EventKind::Create(_)
                    | EventKind::Remove(_)
                    | EventKind::Modify(ModifyKind::Name(_))
            );
            if is_move && event.paths.iter().any(|path| watched.leads_to_folder(path)) {
                is_broken.cancel();
            }
            if event.need_rescan() || event.paths.iter().any(|path| watched.is_affected_by(path)) {
                alarm.notify_one();
            }
        })?;
        let mut paths = running.paths_mut();
        for folder in self.watched.with_ancestors().into_iter().filter(|it| it.is_dir()) {
            if let Err(error) = paths.add(folder, RecursiveMode::NonRecursive)
                && self.watched.folders.contains(folder)
            {
                tracing::warn!("changes in {} will not be noticed: {error}", folder.display());
            }
        }
        paths.commit()?;
        Ok(running)
    }
}
