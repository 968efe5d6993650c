//! Telling the client how far long work has got.

use std::sync::Weak;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{self as lsp, ProgressToken, WorkDoneProgress};

use super::host::sleep;

const INTERVAL: Duration = Duration::from_millis(300);

/// Runs until `done` is dropped. It is a task of its own, so a client that never answers
/// delays nothing.
pub(super) async fn report(client: Client, title: &str, done: Weak<AtomicUsize>, total: usize) {
    sleep(INTERVAL).await;
    if done.strong_count() == 0 {
        return;
    }
    let token = ProgressToken::String(format!("puzzle-ls/{}", client.next_request_id()));
    let create = lsp::WorkDoneProgressCreateParams { token: token.clone() };
    if client.send_request::<WorkDoneProgressCreate>(create).await.is_err() {
        return;
    }
    let notify = |progress| {
        let value = lsp::ProgressParamsValue::WorkDone(progress);
        client.send_notification::<Progress>(lsp::ProgressParams { token: token.clone(), value })
    };
    let begin = lsp::WorkDoneProgressBegin {
        title: title.into(),
        percentage: Some(0),
        ..Default::default()
    };
    notify(WorkDoneProgress::Begin(begin)).await;
    while let Some(amount) = done.upgrade().map(|done| done.load(Ordering::Relaxed)) {
        let percentage = Some((amount as u64 * 100 / total.max(1) as u64) as u32);
        let report = lsp::WorkDoneProgressReport { percentage, ..Default::default() };
        notify(WorkDoneProgress::Report(report)).await;
        sleep(INTERVAL).await;
    }
    notify(WorkDoneProgress::End(Default::default())).await;
}
