//! The server's state, and the ways in which a request gets at it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, ClientSocket, LspService};

use super::capabilities::Abilities;
use super::documents::{self, Revision};
use super::positions::Buffer;
use super::requests::{self, Bookmark, PreviewParams, PrintParams};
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
        old.inspect(|old| old.superseded.cancel());
        tokio::spawn(diagnostics::publish(
            self.client.clone(),
            revision,
            self.abilities().progress,
        ));
    }

    pub(super) fn open(&self, uri: Url, version: i32, language: Language, text: &str) -> Revision {
        let state = self.state();
        Revision::first(
            uri,
            version,
            language,
            Buffer { rope: text.into(), unit: state.abilities.unit },
            state.settings.clone(),
            state.cache.clone(),
        )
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
        let answer = tokio::task::spawn_blocking(move || {
            work(&revision, revision.env(&cancel, Effort::Full))
        })
        .await;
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
            Some(work(revision, Env { cancel: &cancel, ..env })).filter(|_| !cancel.is_cancelled())
        });
        answer.await?.map(|answer| answer.ok_or_else(Error::content_modified)).transpose()
    }

    pub(super) async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        work: impl FnOnce(&Revision, usize, Env) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        Ok(self
            .ask(&place.text_document.uri, move |revision, env| {
                work(revision, revision.buffer.offset(place.position), env)
            })
            .await?
            .flatten())
    }

    pub(super) async fn at_bookmark<T: Send + 'static>(
        &self,
        json: Option<Value>,
        work: impl FnOnce(&Revision, usize, Env) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Bookmark { document, version, position } = Bookmark::read(json)?;
        let answer = self.search(&document, move |revision, env| {
            (revision.version == version)
                .then(|| work(revision, revision.buffer.offset(position), env))
        });
        answer.await?.flatten().unwrap_or_else(|| Err(Error::content_modified()))
    }

    pub(super) fn configure(&self, json: Value) {
        if json.is_null() || json == self.state().configuration {
            return;
        }
        let (settings, complaints) = configuration::read(&json);
        let (settings, mut state) = (Arc::new(settings), self.state());
        (state.settings, state.configuration) = (settings.clone(), json);
        let (open, can): (Vec<_>, _) =
            (state.documents.values().cloned().collect(), state.abilities);
        drop(state);
        for old in &open {
            let mut revision = old.successor();
            revision.settings = settings.clone();
            self.install(revision);
        }
        let client = self.client.clone();
        tokio::spawn(async move {
            for complaint in complaints {
                client.show_message(MessageType::WARNING, format!("puzzle-ls: {complaint}")).await;
            }
            let refresh = async |can: bool, request: futures::future::BoxFuture<'_, Result<()>>| {
                _ = can && !open.is_empty() && request.await.is_ok()
            };
            tokio::join!(
                refresh(can.refreshes_lenses, Box::pin(client.code_lens_refresh())),
                refresh(can.refreshes_hints, Box::pin(client.inlay_hint_refresh())),
                refresh(can.refreshes_tokens, Box::pin(client.semantic_tokens_refresh())),
            );
        });
    }

    /// In a task of its own, since a handler that waits for the client can deadlock.
    pub(super) fn pull_configuration(&self) {
        let (server, item) = (
            self.clone(),
            ConfigurationItem { scope_uri: None, section: Some(configuration::SECTION.into()) },
        );
        if self.abilities().answers_configuration {
            tokio::spawn(async move {
                let answer = server
                    .client
                    .configuration(vec![item])
                    .await
                    .ok()
                    .and_then(|mut answers| answers.pop());
                server.configure(
                    answer
                        .filter(|it| it.as_object().is_some_and(|it| !it.is_empty()))
                        .unwrap_or_default(),
                );
            });
        }
    }

    async fn preview(&self, params: PreviewParams) -> Result<Option<Value>> {
        Ok(self
            .search(&params.text_document.uri.clone(), move |revision, env| {
                requests::preview(revision, env, &params)
            })
            .await?
            .flatten())
    }

    async fn print(&self, params: PrintParams) -> Result<Option<Value>> {
        self.search(&params.text_document.uri.clone(), move |revision, env| {
            requests::print(revision, env, &params)
        })
        .await?
        .transpose()
    }

    async fn lose_edit(&self, params: DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        let language = documents::language("", &uri).unwrap_or(Language::Sudoku);
        let fresh = || self.open(uri.clone(), 0, language, "");
        let mut revision = self.revision(&uri).map_or_else(fresh, |old| old.successor());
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
