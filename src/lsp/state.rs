//! All that the server remembers. A method that changes it returns what changed, and neither waits
//! nor speaks to the client.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ide::{Cache, Language};
use project::{Project, Projects};
use serde_json::Value;
use tower_lsp::lsp_types::*;

use super::capabilities::ClientCapabilities;
use super::configuration::Configuration;
use super::diagnostics::Findings;
use super::documents::{self, FileState, Revision, SharedState};
use super::pool::DocumentId;
use super::transport::{messages, uris};
use super::workspace::closed::{ClosedFile, ClosedFiles};
use super::workspace::copies::{CheckedFile, Copies};
use super::workspace::project_files::ProjectMistakes;
use super::workspace::survey::WorkspaceSnapshot;

pub(super) enum Changed {
    Document(Arc<Revision>),
    ClosedFile(ClosedFile),
    /// The document that the user is working in.
    Focus(DocumentId),
    /// With the version of the text, if the file is open.
    Diagnostics(Url, Vec<Diagnostic>, Option<i32>),
    /// Which folders and files are to be followed.
    Workspace,
    /// The puzzles that other files are compared with.
    Puzzles,
    /// The settings of some open document.
    Settings,
    Configuration(Arc<Configuration>),
    /// The client's settings, which have to be asked for. With the number of that pull.
    ClientSettings(u64),
}

#[derive(Default)]
pub(super) struct State {
    configuration: Arc<Configuration>,
    /// Whether the client has ever answered a request for the settings with any.
    has_pulled_settings: bool,
    /// Counts the requests for the settings, so that a late answer cannot undo a newer one.
    pulls: u64,
    documents: HashMap<Url, Arc<Revision>>,
    documents_opened: u64,
    /// The documents that the editor is saving of its own accord.
    auto_saving: BTreeSet<Url>,
    cache: Arc<Cache>,
    /// As the editor spells them.
    folders: Vec<PathBuf>,
    projects: Projects,
    project_mistakes: ProjectMistakes,
    closed: ClosedFiles,
    closed_with_diagnostics: BTreeSet<Url>,
    copies: Copies,
}

impl State {
    pub(super) fn capabilities(&self) -> ClientCapabilities {
        self.configuration.client
    }

    pub(super) fn revision(&self, uri: &Url) -> Option<Arc<Revision>> {
        self.documents.get(uri).cloned()
    }

    pub(super) fn workspace(&self) -> WorkspaceSnapshot {
        let mut open = Vec::from_iter(self.documents.values().cloned());
        open.sort_by(|a, b| a.uri.cmp(&b.uri));
        WorkspaceSnapshot {
            folders: self.folders.clone(),
            open,
            earlier_projects: self.projects.found(),
            has_closed_files: !self.configuration.checks_only_open_files,
            configuration: self.configuration.clone(),
        }
    }

    pub(super) fn initialize(&mut self, params: InitializeParams) -> Vec<Changed> {
        let client = ClientCapabilities::of(messages::client_capabilities(&params));
        self.configuration = Arc::new(Configuration::read(client, &Value::Null));
        let added = params.workspace_folders.unwrap_or_default();
        let mut changes = self.configure(&params.initialization_options.unwrap_or_default());
        changes.extend(self.change_folders(WorkspaceFoldersChangeEvent { added, removed: vec![] }));
        changes
    }

    pub(super) fn shut_down(&mut self) -> Vec<Changed> {
        self.documents.drain().for_each(|(_, revision)| revision.superseded.cancel());
        std::mem::take(&mut self.closed).values().for_each(|file| file.superseded.cancel());
        Vec::new()
    }

    pub(super) fn open(&mut self, item: TextDocumentItem) -> Vec<Changed> {
        let TextDocumentItem { uri, language_id, version, text } = item;
        let Some(language) = documents::language(&language_id, &uri) else {
            tracing::warn!("{uri} is not checked: its language is neither sudoku nor wordgrid");
            return Vec::new();
        };
        let mut revision = self.first_revision(uri, language, &text);
        revision.version = version;
        let mut changes = self.hand_over(&revision);
        changes.extend([Changed::Focus(revision.shared.id), self.install(revision)]);
        changes
    }

    pub(super) fn edit(&mut self, params: DidChangeTextDocumentParams) -> Vec<Changed> {
        let Some(old) = self.documents.get(&params.text_document.uri) else { return Vec::new() };
        let mut revision = old.successor();
        for edit in params.content_changes {
            // An edit without a range has the whole text.
            revision.is_lost &= edit.range.is_some();
            revision.replace(edit.range, &edit.text);
        }
        if revision.file == FileState::Gone {
            revision.file = FileState::NotOnDisk;
        }
        let is_gesture = old.shared.gesture.lock().is_ok_and(|it| *it == Some(old.version));
        revision.cursor.take_if(|_| is_gesture);
        revision.version = params.text_document.version;
        vec![Changed::Focus(revision.shared.id), self.install(revision)]
    }

    pub(super) fn lose_edit(&mut self, uri: Url) -> Vec<Changed> {
        let mut revision = match self.documents.get(&uri) {
            Some(old) => old.successor(),
            // What was lost is the opening of the document.
            None => {
                let language = documents::language("", &uri).unwrap_or(Language::Sudoku);
                self.first_revision(uri, language, "")
            }
        };
        revision.is_lost = true;
        vec![self.install(revision)]
    }

    pub(super) fn prepare_save(&mut self, params: WillSaveTextDocumentParams) -> Vec<Changed> {
        match params.reason {
            TextDocumentSaveReason::MANUAL => self.auto_saving.remove(&params.text_document.uri),
            _ => self.auto_saving.insert(params.text_document.uri),
        };
        Vec::new()
    }

    /// A save says that the text is finished only if the author asked for it.
    pub(super) fn save(&mut self, uri: &Url) -> Vec<Changed> {
        let is_asked = !self.auto_saving.remove(uri);
        let Some(old) = self.documents.get(uri).filter(|it| is_asked && it.cursor.is_some()) else {
            return Vec::new();
        };
        let mut revision = old.successor();
        revision.cursor = None;
        vec![self.install(revision)]
    }

    pub(super) fn close(&mut self, uri: Url) -> Vec<Changed> {
        let Some(revision) = self.documents.remove(&uri) else { return Vec::new() };
        revision.superseded.cancel();
        let mut changes = self.hand_over(&revision);
        changes.push(Changed::Diagnostics(uri, Vec::new(), None));
        changes
    }

    fn first_revision(&mut self, uri: Url, language: Language, text: &str) -> Revision {
        self.documents_opened += 1;
        let (id, path) = (DocumentId(self.documents_opened), uris::real_path(&uri));
        let project = self.project_of(path.as_deref());
        let shared = SharedState { id, path, cache: self.cache.clone(), ..Default::default() };
        Revision::first(uri, language, text, project, &self.configuration, shared)
    }

    fn project_of(&mut self, path: Option<&Path>) -> Arc<Project> {
        path.map(|path| self.projects.of_file(path)).unwrap_or_default()
    }

    /// Makes it the document's current revision.
    fn install(&mut self, revision: Revision) -> Changed {
        let revision = Arc::new(revision);
        if let Some(old) = self.documents.insert(revision.uri.clone(), revision.clone()) {
            old.superseded.cancel();
        }
        match revision.file {
            FileState::Gone => Changed::Diagnostics(revision.uri.clone(), Vec::new(), None),
            FileState::OnDisk | FileState::NotOnDisk => Changed::Document(revision),
        }
    }

    /// Takes the result of a survey: for the path of each open document, whether it has a file.
    pub(super) fn set_open_files(&mut self, exists: &BTreeMap<PathBuf, bool>) -> Vec<Changed> {
        let mut changes = Vec::new();
        for old in Vec::from_iter(self.documents.values().cloned()) {
            let Some(path) = &old.shared.path else { continue };
            let file = match (old.file, exists.get(path)) {
                (FileState::OnDisk, Some(false)) => FileState::Gone,
                (FileState::NotOnDisk | FileState::Gone, Some(true)) => FileState::OnDisk,
                _ => continue,
            };
            let mut revision = old.successor();
            revision.file = file;
            changes.extend(self.forget(path));
            changes.push(self.install(revision));
        }
        changes
    }

    /// Forgets a file that is being opened or closed. Under its own URI, its diagnostics stay until
    /// they are replaced.
    fn hand_over(&mut self, revision: &Revision) -> Vec<Changed> {
        let Some(path) = &revision.shared.path else { return Vec::new() };
        let mut changes = self.forget(path);
        changes.retain(|it| !matches!(it, Changed::Diagnostics(uri, ..) if *uri == revision.uri));
        changes.push(Changed::Workspace);
        changes
    }

    fn forget(&mut self, path: &Path) -> Vec<Changed> {
        let mut changes = Vec::from_iter(self.copies.remove(path).then_some(Changed::Puzzles));
        if let Some(file) = self.closed.remove(path) {
            file.superseded.cancel();
            changes.extend(self.set_closed_diagnostics(file.uri, Vec::new()));
        }
        changes
    }

    pub(super) fn configure(&mut self, json: &Value) -> Vec<Changed> {
        if *json == self.configuration.json {
            return Vec::new();
        }
        self.configuration = Arc::new(Configuration::read(self.capabilities(), json));
        let mut changes = self.apply_settings(|_, _| true);
        changes.extend([Changed::Workspace, Changed::Configuration(self.configuration.clone())]);
        changes
    }

    pub(super) fn start_pull(&mut self) -> Vec<Changed> {
        self.pulls += 1;
        let pull = Changed::ClientSettings(self.pulls);
        if self.capabilities().answers_configuration { vec![pull] } else { Vec::new() }
    }

    pub(super) fn finish_pull(&mut self, pull: u64, json: &Value) -> Vec<Changed> {
        // A client that has never had such a section must not undo the initialization options.
        self.has_pulled_settings |= json.as_object().is_some_and(|keys| !keys.is_empty());
        let counts = self.has_pulled_settings && self.pulls == pull;
        if counts { self.configure(json) } else { Vec::new() }
    }

    /// Gives the open documents that are `affected` the settings as they now are.
    fn apply_settings(&mut self, affected: impl Fn(&Revision, &Project) -> bool) -> Vec<Changed> {
        let mut changes = Vec::new();
        for old in Vec::from_iter(self.documents.values().cloned()) {
            let project = self.project_of(old.shared.path.as_deref());
            if affected(&old, &project) {
                let mut revision = old.successor();
                revision.settings = self.configuration.settings(&project);
                revision.project = project;
                changes.push(self.install(revision));
            }
        }
        changes.extend((!changes.is_empty()).then_some(Changed::Settings));
        changes
    }

    pub(super) fn change_folders(&mut self, event: WorkspaceFoldersChangeEvent) -> Vec<Changed> {
        let path = |folder: &WorkspaceFolder| uris::path(&folder.uri);
        self.folders.retain(|it| event.removed.iter().filter_map(path).all(|gone| gone != *it));
        self.folders.extend(event.added.iter().filter_map(path));
        vec![Changed::Workspace]
    }

    pub(super) fn set_projects(&mut self, projects: Projects) -> Vec<Changed> {
        let mistakes = self.project_mistakes.update(&projects, self.capabilities().encoding);
        let mistakes = mistakes.into_iter().map(|(uri, all)| Changed::Diagnostics(uri, all, None));
        self.projects = projects;
        let revised = self.apply_settings(|old, new| old.project.fingerprint != new.fingerprint);
        mistakes.chain(revised).collect()
    }

    pub(super) fn set_closed_files(&mut self, mut files: ClosedFiles) -> Vec<Changed> {
        // During the survey, a file may have been opened or the configuration changed.
        let open = BTreeSet::from_iter(self.documents.values().flat_map(|it| &it.shared.path));
        files.retain(|path, _| !open.contains(path));
        let gone = self.closed.keys().filter(|&path| !files.contains_key(path));
        let gone = Vec::from_iter(gone.cloned());
        let mut changes = Vec::from_iter(gone.iter().flat_map(|path| self.forget(path)));
        for (path, mut file) in files {
            file.configuration = self.configuration.clone();
            if let Some(old) = self.closed.get(&path) {
                if old.is_same_as(&file) {
                    continue;
                }
                old.superseded.cancel();
                file.uri = old.uri.clone();
            }
            self.closed.insert(path, file.clone());
            changes.push(Changed::ClosedFile(file));
        }
        changes
    }

    /// Takes the result of a check, and adds what comes from comparing the file with others.
    pub(super) fn record(&mut self, checked: &CheckedFile, findings: Findings) -> Vec<Changed> {
        if checked.is_stale() {
            return Vec::new();
        }
        let puzzles = self.copies.is_news(checked, &findings).then_some(Changed::Puzzles);
        let diagnostics = self.copies.add(checked, findings);
        puzzles.into_iter().chain(self.set_diagnostics(checked, diagnostics)).collect()
    }

    pub(super) fn compare_files(&mut self) -> Vec<Changed> {
        let current = self.copies.compare_all().into_iter().filter(|(it, _)| !it.is_stale());
        current.filter_map(|(checked, all)| self.set_diagnostics(&checked, all)).collect()
    }

    fn set_diagnostics(&mut self, checked: &CheckedFile, all: Vec<Diagnostic>) -> Option<Changed> {
        match checked.version {
            Some(_) => Some(Changed::Diagnostics(checked.uri.clone(), all, checked.version)),
            None => self.set_closed_diagnostics(checked.uri.clone(), all),
        }
    }

    /// A client may load each file that it hears of, so it is not told of those that stay clean.
    fn set_closed_diagnostics(&mut self, uri: Url, all: Vec<Diagnostic>) -> Option<Changed> {
        if all.is_empty() {
            self.closed_with_diagnostics.take(&uri)?;
        } else {
            self.closed_with_diagnostics.insert(uri.clone());
        }
        Some(Changed::Diagnostics(uri, all, None))
    }
}
