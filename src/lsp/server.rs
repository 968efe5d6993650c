//! The server's state, and the ways in which a request gets at it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures::{FutureExt, future};
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, ClientSocket, LspService};

use super::bookmark::Bookmark;
use super::capabilities::Abilities;
use super::custom::{self, PreviewParams, PrintParams};
use super::documents::{self, Revision};
use super::positions::Buffer;
use super::{configuration, diagnostics, messages};
use crate::base::Cancel;
use crate::ide::{Cache, Effort, Env, Language, Settings};

#[derive(Clone)]
pub(super) struct Server {
    pub(super) client: Client,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) abilities: Abilities,
    /// The JSON that `settings` were read from.
    configuration: Value,
    settings: Arc<Settings>,
    cache: Arc<Cache>,
    pub(super) documents: HashMap<Url, Arc<Revision>>,
}

pub(super) fn service() -> (LspService<Server>, ClientSocket) {
    let builder = LspService::build(|client| Server { client, state: Arc::default() })
        .custom_method("puzzle-ls/preview", Server::preview)
        .custom_method("puzzle-ls/print", Server::print)
        .custom_method(messages::LOST_EDIT, Server::lose_edit);
    #[cfg(debug_assertions)]
    let builder = builder.custom_method("puzzle-ls/panic", Server::panic);
    builder.finish()
}

/// Stops a worker when the request's future is dropped, which is how tower-lsp cancels.
struct StopOnDrop(Cancel);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Server {
    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn abilities(&self) -> Abilities {
        self.state().abilities
    }

    pub(super) fn revision(&self, uri: &Url) -> Option<Arc<Revision>> {
        self.state().documents.get(uri).cloned()
    }

    /// Makes it the document's current revision, and checks it.
    pub(super) fn install(&self, revision: Revision) {
        let revision = Arc::new(revision);
        let old = self.state().documents.insert(revision.uri.clone(), revision.clone());
        if let Some(old) = old {
            old.superseded.cancel();
        }
        let shows_progress = self.abilities().progress;
        tokio::spawn(diagnostics::publish(self.client.clone(), revision, shows_progress));
    }

    /// The first revision of a document, not yet installed.
    pub(super) fn open(&self, uri: Url, version: i32, language: Language, text: &str) -> Revision {
        let state = self.state();
        let buffer = Buffer { rope: text.into(), unit: state.abilities.unit };
        Revision::first(uri, version, language, buffer, state.settings.clone(), state.cache.clone())
    }

    /// Runs `work` off this thread on the document as it is now. None if it is not open.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&Revision, Env) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(revision) = self.revision(uri) else { return Ok(None) };
        let cancel = Cancel::default();
        let _guard = StopOnDrop(cancel.clone());
        let job = move || work(&revision, revision.env(&cancel, Effort::Full));
        let answer = tokio::task::spawn_blocking(job).await;
        answer.map(Some).map_err(|_| Error::internal_error())
    }

    /// The same for work that may be long, which an edit ends.
    pub(super) async fn search<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&Revision, Env) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let answer = self.ask(uri, |revision, env| {
            let cancel = env.cancel.or(&revision.superseded);
            let answer = work(revision, Env { cancel: &cancel, ..env });
            if cancel.is_cancelled() { Err(Error::content_modified()) } else { Ok(answer) }
        });
        answer.await?.transpose()
    }

    /// Asks about the cursor, which `work` gets as an offset.
    pub(super) async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        work: impl FnOnce(&Revision, usize, Env) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let answer = self.ask(&place.text_document.uri, move |revision, env| {
            work(revision, revision.buffer.offset(place.position), env)
        });
        Ok(answer.await?.flatten())
    }

    /// Searches at a bookmark, unless its document has changed or closed since.
    pub(super) async fn at_bookmark<T: Send + 'static>(
        &self,
        json: Option<Value>,
        work: impl FnOnce(&Revision, usize, Env) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Bookmark { document, version, position } = Bookmark::read(json)?;
        let answer = self.search(&document, move |revision, env| {
            if revision.version != version {
                return Err(Error::content_modified());
            }
            work(revision, revision.buffer.offset(position), env)
        });
        answer.await?.ok_or_else(Error::content_modified)?
    }

    /// Takes new settings, and checks the open documents again under them.
    pub(super) fn configure(&self, json: Value) {
        if json.is_null() || json == self.state().configuration {
            return;
        }
        let (settings, complaints) = configuration::read(&json);
        let settings = Arc::new(settings);
        let open: Vec<Arc<Revision>> = {
            let mut state = self.state();
            state.configuration = json;
            state.settings = settings.clone();
            state.documents.values().cloned().collect()
        };
        let has_documents = !open.is_empty();
        for old in open {
            let mut revision = old.successor();
            revision.settings = settings.clone();
            self.install(revision);
        }
        let client = self.client.clone();
        let abilities = self.abilities();
        tokio::spawn(async move {
            for complaint in complaints {
                client.show_message(MessageType::WARNING, format!("puzzle-ls: {complaint}")).await;
            }
            if has_documents {
                request_refreshes(&client, abilities).await;
            }
        });
    }

    /// In a task of its own, since a handler that waits for the client can deadlock.
    pub(super) fn pull_configuration(&self) {
        if !self.abilities().answers_configuration {
            return;
        }
        let server = self.clone();
        tokio::spawn(async move {
            let section = Some(configuration::SECTION.into());
            let item = ConfigurationItem { scope_uri: None, section };
            let mut answers = server.client.configuration(vec![item]).await.unwrap_or_default();
            // A client without such a section must not undo the initialization options.
            if let Some(Value::Object(settings)) = answers.pop()
                && !settings.is_empty()
            {
                server.configure(settings.into());
            }
        });
    }

    async fn preview(&self, params: PreviewParams) -> Result<Option<Value>> {
        let uri = params.text_document.uri.clone();
        let answer =
            self.search(&uri, move |revision, env| custom::preview(revision, env, &params));
        Ok(answer.await?.flatten())
    }

    async fn print(&self, params: PrintParams) -> Result<Option<Value>> {
        let uri = params.text_document.uri.clone();
        let answer = self.search(&uri, move |revision, env| custom::print(revision, env, &params));
        answer.await?.transpose()
    }

    async fn lose_edit(&self, params: DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        let mut revision = match self.revision(&uri) {
            Some(old) => old.successor(),
            // What was lost is the opening of the document.
            None => {
                let language = documents::language("", &uri).unwrap_or(Language::Sudoku);
                self.open(uri, 0, language, "")
            }
        };
        revision.is_lost = true;
        self.install(revision);
    }

    /// Lets the tests show that a panic costs one request.
    #[cfg(debug_assertions)]
    async fn panic(&self, _: Value) -> Result<()> {
        let _held = self.state();
        panic!("asked to panic")
    }
}

/// Tells the client to ask again for what it shows. An unanswered request holds up no other.
async fn request_refreshes(client: &Client, abilities: Abilities) {
    let mut requests = Vec::new();
    if abilities.refreshes_lenses {
        requests.push(client.code_lens_refresh().boxed());
    }
    if abilities.refreshes_hints {
        requests.push(client.inlay_hint_refresh().boxed());
    }
    if abilities.refreshes_tokens {
        requests.push(client.semantic_tokens_refresh().boxed());
    }
    future::join_all(requests).await;
}
