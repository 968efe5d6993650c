//! What is on the disk: the puzzle files that `check` would find, and their projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::{Cancel, Task};
use project::disk;
use project::files::{self, Entry, EntryKind};
use project::{Project, Projects};

use super::closed::{ClosedFile, ClosedFiles};
use super::watcher::Watched;
use crate::configuration::Configuration;
use crate::documents::Revision;
use crate::transport::uris;

/// An editor that is started in a home folder must not search all of it.
const MAX_ENTRIES: usize = 50_000;
const MAX_FILES: usize = 5000;
const MAX_MIB: u64 = 4;

/// Where to look, and how to read what is found.
pub(crate) struct WorkspaceSnapshot {
    pub(crate) folders: Vec<PathBuf>,
    /// The project of an open file counts as a folder of the workspace.
    pub(crate) open: Vec<Arc<Revision>>,
    pub(crate) earlier_projects: Vec<Arc<Project>>,
    pub(crate) has_closed_files: bool,
    pub(crate) configuration: Arc<Configuration>,
}

pub(crate) struct Survey {
    pub(crate) files: ClosedFiles,
    /// For the path of each open document, whether it has a file.
    pub(crate) open: BTreeMap<PathBuf, bool>,
    pub(crate) projects: Projects,
    pub(crate) watched: Watched,
    /// Says which limit left files out, if any did.
    pub(crate) limit: Option<String>,
    configuration: Arc<Configuration>,
}

impl Survey {
    pub(crate) fn take(workspace: &WorkspaceSnapshot, task: &dyn Task) -> Survey {
        let projects = Projects::after(workspace.earlier_projects.clone());
        let configuration = workspace.configuration.clone();
        let (files, open, watched, limit) = Default::default();
        let mut survey = Survey { files, open, projects, watched, limit, configuration };
        for path in workspace.open.iter().flat_map(|it| &it.shared.path) {
            survey.open.insert(path.clone(), disk::exists(path));
            survey.projects.of_file(path);
            survey.watched.folders.extend(path.parent().map(Path::to_owned));
        }
        if workspace.has_closed_files {
            let projects = survey.projects.found();
            let of_projects = projects.iter().filter_map(|project| project.folder());
            let mut room = MAX_ENTRIES;
            let mut walked: Vec<PathBuf> = Vec::new();
            for folder in workspace.folders.iter().map(PathBuf::as_path).chain(of_projects) {
                match disk::real(folder) {
                    Ok(real) if walked.contains(&real) => {}
                    Ok(_) => walked.extend(survey.walk(folder, &mut room, task)),
                    // It may be made again.
                    Err(_) => _ = survey.watched.folders.insert(real_path_to_be(folder)),
                }
            }
            survey.files.retain(|path, _| !survey.open.contains_key(path));
        }
        for project in survey.projects.found() {
            let dictionary = project.dictionary_path();
            let folders = project.folder().into_iter().chain(dictionary.and_then(Path::parent));
            survey.watched.folders.extend(folders.map(Path::to_owned));
            survey.watched.dictionaries.extend(dictionary.map(Path::to_owned));
        }
        survey
    }

    /// Gives the real paths of the folders that it has been through.
    fn walk(&mut self, root: &Path, room: &mut usize, task: &dyn Task) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for Entry { path, real, kind } in files::walk(root).take_while(|_| !task.is_cancelled()) {
            if *room == 0 || self.files.len() == MAX_FILES {
                self.limit = Some(format!(
                    "some files that are not open are not checked, because the workspace has more \
                     than {MAX_FILES} puzzle files or {MAX_ENTRIES} files in all"
                ));
                break;
            }
            *room -= 1;
            match kind {
                EntryKind::Folder => {
                    self.projects.of_folder(&real);
                    folders.push(real);
                }
                EntryKind::File => self.add(&path, real),
                EntryKind::Exit | EntryKind::Unreadable(_) => {}
            }
        }
        self.watched.folders.extend(folders.iter().cloned());
        folders
    }

    fn add(&mut self, spelt: &Path, path: PathBuf) {
        let Some(language) = files::language_of_found(&path).filter(|_| disk::is_file(&path))
        else {
            return;
        };
        let (Some(uri), stamp) = (uris::of_path(spelt), files::stamp(&path)) else { return };
        if stamp.is_some_and(|it| it.bytes > MAX_MIB << 20) {
            let message = format!(
                "puzzle files of more than {MAX_MIB} MiB are checked only while they are open"
            );
            self.limit = Some(message);
            return;
        }
        let project = self.projects.of_file(&path);
        let (configuration, superseded) = (self.configuration.clone(), Cancel::default());
        let file = ClosedFile { path, uri, language, stamp, project, configuration, superseded };
        self.files.entry(file.path.clone()).or_insert(file);
    }
}

/// Events name real paths, so the part of a path that still exists is resolved.
fn real_path_to_be(path: &Path) -> PathBuf {
    let resolved =
        |above: &Path| Some(disk::real(above).ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}
