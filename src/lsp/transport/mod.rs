//! Carries messages between the host and tower-lsp, and holds all that works around it.
//!
//! One task hands the messages to tower-lsp in order. A handler's work up to its
//! first `await` is done before the next message is looked at, so edits cannot change places.

pub(crate) mod frames;
pub(crate) mod messages;
pub(crate) mod uris;

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;
use tracing::Instrument;

use self::messages::{Incoming, UNCLEAN_EXIT};
use crate::host;

/// How long the answers that are under way may take once the input has ended.
pub(crate) const GRACE: Duration = Duration::from_millis(200);

/// Runs `task` up to its first `await` now, and the rest later. tower-lsp queues a notification only
/// when it is polled, and one that is started this way cannot be overtaken.
pub(crate) fn start_now(task: impl Future<Output = ()> + Send + 'static) {
    let mut task = Box::pin(task);
    if task.as_mut().now_or_never().is_none() {
        tokio::spawn(task);
    }
}

/// Gives the exit status.
pub(crate) async fn dispatch(
    mut messages: mpsc::UnboundedReceiver<Incoming>,
    (mut service, socket): (LspService<impl LanguageServer>, ClientSocket),
) -> i32 {
    let (outgoing, mut answers) = socket.split();
    tokio::spawn(
        outgoing.for_each(|request| async move { send(&messages::without_null_params(request)) }),
    );
    let mut running = JoinSet::new();
    while let Some(message) = messages.recv().await {
        // Forget the handlers that have ended.
        while running.try_join_next().is_some() {}
        match message {
            Incoming::Response(response) => {
                // tower-lsp panics if whoever asked has stopped waiting.
                let _ = AssertUnwindSafe(answers.send(response)).catch_unwind().await;
            }
            Incoming::Invalid(id) => send(&Response::from_error(id, Error::invalid_request())),
            Incoming::Request(request) => {
                // Run it up to its first `await` now, ahead of the next message.
                let span = tracing::debug_span!("request", method = request.method());
                let mut handling = Box::pin(answer(&mut service, request).instrument(span));
                if handling.as_mut().now_or_never().is_none() {
                    running.spawn(handling);
                }
            }
            Incoming::End(status) => {
                let all_answered = async { while running.join_next().await.is_some() {} };
                tokio::select! {
                    () = all_answered => {}
                    () = host::sleep(GRACE) => {}
                }
                return status;
            }
        }
    }
    UNCLEAN_EXIT
}

/// Every request gets one answer, even if its handler panics or tower-lsp has none.
fn answer<S>(service: &mut S, request: Request) -> impl Future<Output = ()> + Send + use<S>
where
    S: Service<Request, Response = Option<Response>, Future: Send>,
{
    let id = request.id().cloned();
    let call = AssertUnwindSafe(service.call(request).map(|outcome| outcome.ok().flatten()));
    call.catch_unwind().map(move |outcome| match (outcome, id) {
        (Ok(Some(response)), _) => send(&response),
        (Ok(None), Some(id)) => send(&Response::from_error(id, Error::method_not_found())),
        (Err(_), Some(id)) => send(&Response::from_error(id, Error::internal_error())),
        (_, None) => {}
    })
}

fn send(message: &impl Serialize) {
    match messages::encode(message) {
        Ok(body) => host::send(&body),
        Err(error) => tracing::warn!("a message could not be written: {error}"),
    }
}
