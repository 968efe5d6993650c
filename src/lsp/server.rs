//! The owner of the state. It hands out snapshots, and does what each change calls for.
//!
//! All of this runs on the one thread that also applies edits. So between the check that a revision
//! is current and the publishing of its diagnostics, no other revision can come.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base::{Cancel, Task};
use futures::{FutureExt, future};
use ide::Env;
use tokio::sync::Notify;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ConfigurationItem, MessageType, TextDocumentPositionParams, Url};

use super::capabilities::ClientCapabilities;
use super::configuration::{self, Configuration};
use super::documents::{Bookmark, Revision};
use super::pool::{DocumentId, JobError, WorkerPool};
use super::state::{Changed, State};
use super::workspace::closed::ClosedFile;
use super::workspace::copies::CheckedFile;
use super::workspace::survey::WorkspaceSnapshot;
use super::workspace::watcher::Watched;
use super::{diagnostics, transport};

#[derive(Clone)]
pub(super) struct Server {
    pub(super) client: Client,
    pub(super) alarms: Alarms,
    pool: Arc<WorkerPool>,
    state: Arc<Mutex<State>>,
}

/// What wakes the tasks that run in the background.
#[derive(Clone, Default)]
pub(super) struct Alarms {
    pub(super) survey: Arc<Notify>,
    pub(super) comparison: Arc<Notify>,
    pub(super) stop: Arc<Notify>,
    /// What a change on disk must touch to call for a survey.
    pub(super) watched: Arc<Mutex<Watched>>,
}

impl Server {
    pub(super) fn new(client: Client) -> Server {
        let (alarms, pool, state) = Default::default();
        Server { client, alarms, pool, state }
    }

    #[cfg(target_family = "wasm")]
    pub(super) fn pool(&self) -> Arc<WorkerPool> {
        self.pool.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn capabilities(&self) -> ClientCapabilities {
        self.state().capabilities()
    }

    pub(super) fn workspace(&self) -> WorkspaceSnapshot {
        self.state().workspace()
    }

    /// The only way to change the state. Whatever has to wait gets a task of its own, since a handler
    /// that waits for the client can deadlock.
    pub(super) fn update(&self, change: impl FnOnce(&mut State) -> Vec<Changed>) {
        let changes = change(&mut self.state());
        for changed in changes {
            let server = self.clone();
            match changed {
                Changed::Document(revision) => drop(tokio::spawn(server.check(revision))),
                Changed::ClosedFile(file) => drop(tokio::spawn(server.check_closed(file))),
                Changed::Focus(document) => self.pool.focus(document),
                Changed::Diagnostics(uri, all, version) => transport::start_now(async move {
                    server.client.publish_diagnostics(uri, all, version).await;
                }),
                Changed::Workspace => self.alarms.survey.notify_one(),
                Changed::Puzzles => self.alarms.comparison.notify_one(),
                Changed::Settings => drop(tokio::spawn(server.request_refreshes())),
                Changed::Configuration(new) => drop(tokio::spawn(server.complain_of(new))),
                Changed::ClientSettings(pull) => drop(tokio::spawn(server.pull_settings(pull))),
            }
        }
    }

    async fn check(self, revision: Arc<Revision>) {
        let checked = CheckedFile::of(&revision, Some(revision.version));
        let progress_to = self.capabilities().progress.then(|| self.client.clone());
        let report = |findings| self.update(|state| state.record(&checked, findings));
        diagnostics::check(&revision, &self.pool, progress_to, report).await;
    }

    async fn check_closed(self, file: ClosedFile) {
        let job =
            self.run(DocumentId::BACKGROUND, file.superseded.clone(), move |it| file.check(it));
        if let Ok(Some((checked, findings))) = job.await {
            self.update(|state| state.record(&checked, findings));
        }
    }

    /// Tells the client to ask again for what it shows. An unanswered request holds up no other.
    async fn request_refreshes(self) {
        let (client, can) = (&self.client, self.capabilities());
        let requests = [
            can.refreshes_lenses.then(|| client.code_lens_refresh().boxed()),
            can.refreshes_hints.then(|| client.inlay_hint_refresh().boxed()),
            can.refreshes_tokens.then(|| client.semantic_tokens_refresh().boxed()),
        ];
        future::join_all(requests.into_iter().flatten()).await;
    }

    async fn complain_of(self, configuration: Arc<Configuration>) {
        let mut complaints = configuration.complaints.clone();
        if let Some(file) = configuration.choices.dictionary.clone() {
            let loading = self.run(DocumentId::default(), Cancel::default(), move |_| file.load());
            if let Ok(Err(cause)) = loading.await {
                complaints.push(configuration::complaint("dictionary", &cause));
            }
        }
        for complaint in complaints {
            self.warn(&complaint).await;
        }
    }

    async fn pull_settings(self, pull: u64) {
        let item =
            ConfigurationItem { scope_uri: None, section: Some(configuration::SECTION.into()) };
        if let Ok(mut answers) = self.client.configuration(vec![item]).await {
            self.update(|state| state.finish_pull(pull, &answers.pop().unwrap_or_default()));
        }
    }

    pub(super) async fn warn(&self, message: &str) {
        self.client.show_message(MessageType::WARNING, format!("puzzle-ls: {message}")).await;
    }

    /// Gives this document's work the first claim on the threads.
    pub(super) fn focus(&self, uri: &Url) {
        if let Some(revision) = self.state().revision(uri) {
            self.pool.focus(revision.shared.id);
        }
    }

    /// Runs `work` on a worker.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        document: DocumentId,
        cancel: Cancel,
        work: impl Fn(&dyn Task) -> T + Send + 'static,
    ) -> Result<T> {
        self.pool.run(document, cancel, work).await.map_err(|error| match error {
            JobError::Cancelled => Error::content_modified(),
            JobError::Panicked => Error::internal_error(),
        })
    }

    /// Runs `work` with the document as it is now. None if it is not open.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl Fn(&Revision, Env) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(revision) = self.state().revision(uri) else { return Ok(None) };
        let id = revision.shared.id;
        self.run(id, Cancel::default(), move |task| Some(work(&revision, revision.env(task)))).await
    }

    /// Like [`Server::ask`], for work that may be long. An edit ends it.
    pub(super) async fn search<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl Fn(&Revision, Env) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(revision) = self.state().revision(uri) else { return Ok(None) };
        let (id, superseded) = (revision.shared.id, revision.superseded.clone());
        self.run(id, superseded, move |task| Some(work(&revision, revision.env(task)))).await
    }

    /// Asks about the cursor, which `work` gets as an offset.
    pub(super) async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        work: impl Fn(&Revision, usize, Env) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.focus(&place.text_document.uri);
        let answer = self.ask(&place.text_document.uri, move |revision, env| {
            work(revision, revision.buffer.offset(place.position), env)
        });
        Ok(answer.await?.flatten())
    }

    /// Searches at a bookmark, unless its document has changed or closed since.
    pub(super) async fn at_bookmark<T: Send + 'static>(
        &self,
        Bookmark { document, version, position }: Bookmark,
        work: impl Fn(&Revision, usize, Env) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let answer = self.search(&document, move |revision, env| {
            if version.is_some_and(|it| it != revision.version) {
                return Err(Error::content_modified());
            }
            work(revision, revision.buffer.offset(position), env)
        });
        answer.await?.ok_or_else(Error::content_modified)?
    }
}
