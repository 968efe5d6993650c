//! When diagnostics are computed and published.
//!
//! All of this runs on the one thread that also applies edits. So between the check that a
//! revision is current and the publishing, no other revision can come.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{sleep, timeout};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{self as lsp, Diagnostic, ProgressToken, WorkDoneProgress};

use super::convert;
use super::documents::Revision;
use crate::ide::Effort;
use crate::syntax::{Code, Finding, Span};

/// An analysis that ends within this time is published once, so that nothing flickers.
const PATIENCE: Duration = Duration::from_millis(40);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);
const MOST_PUBLISHED: usize = 1000;

/// If the full analysis is slow, what can be said at once is published ahead of it.
pub(super) async fn publish(client: Client, revision: Arc<Revision>, shows_progress: bool) {
    let _turn = revision.lasting.turn.lock().await;
    if revision.superseded.is_cancelled() {
        return;
    }
    let bytes_done = Arc::new(AtomicUsize::new(0));
    let mut full = analyse(&revision, Effort::Full, bytes_done.clone());
    let outcome = match timeout(PATIENCE, &mut full).await {
        Ok(outcome) => outcome,
        Err(_) => {
            if shows_progress {
                let total = revision.buffer.rope.len_bytes();
                tokio::spawn(report_progress(client.clone(), Arc::downgrade(&bytes_done), total));
            }
            let quick = analyse(&revision, Effort::Quick, Arc::default()).await;
            if let Ok(Some(diagnostics)) = quick
                && !full.is_finished()
            {
                send(&client, &revision, diagnostics).await;
            }
            full.await
        }
    };
    match outcome {
        Ok(Some(diagnostics)) => send(&client, &revision, diagnostics).await,
        Ok(None) => {}
        Err(_) => send(&client, &revision, after_panic(&revision)).await,
    }
}

/// The old diagnostics would be stale, and none at all would look like a verdict.
fn after_panic(revision: &Revision) -> Vec<Diagnostic> {
    let message = "undecided: the analysis failed; see the server's log";
    published(revision, vec![Finding::new(Code::Undecided, Span::point(0), message)])
}

/// Runs on a worker, and gives none if the revision is superseded meanwhile.
fn analyse(
    revision: &Arc<Revision>,
    effort: Effort,
    bytes_done: Arc<AtomicUsize>,
) -> JoinHandle<Option<Vec<Diagnostic>>> {
    let revision = revision.clone();
    spawn_blocking(move || {
        let env = revision.env(&revision.superseded, effort);
        let progress = |bytes| bytes_done.store(bytes, Ordering::Relaxed);
        let findings = revision.document().check(env, &revision.lasting.memo, &progress)?;
        Some(published(&revision, findings))
    })
}

/// Errors come first where there are too many, and a last one counts the rest.
fn published(revision: &Revision, mut findings: Vec<Finding>) -> Vec<Diagnostic> {
    findings.retain(|finding| revision.settings.severity(finding.code).is_some());
    if findings.len() > MOST_PUBLISHED {
        findings.sort_by_key(|finding| revision.settings.severity(finding.code));
        let rest = findings.split_off(MOST_PUBLISHED - 1);
        let message = format!(
            "{} more diagnostics are not shown; `puzzle-ls check` prints them all",
            rest.len()
        );
        findings.push(Finding::new(Code::MoreDiagnostics, rest[0].span, message));
    }
    findings.into_iter().filter_map(|finding| convert::diagnostic(revision, finding)).collect()
}

async fn send(client: &Client, revision: &Revision, diagnostics: Vec<Diagnostic>) {
    if !revision.superseded.is_cancelled() {
        client.publish_diagnostics(revision.uri.clone(), diagnostics, Some(revision.version)).await;
    }
}

/// Runs until `bytes_done` is dropped. It is a task of its own, so a client that never answers
/// delays nothing.
async fn report_progress(client: Client, bytes_done: Weak<AtomicUsize>, total: usize) {
    sleep(PROGRESS_INTERVAL).await;
    if bytes_done.strong_count() == 0 {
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
        title: "Checking puzzles".into(),
        percentage: Some(0),
        ..Default::default()
    };
    notify(WorkDoneProgress::Begin(begin)).await;
    while let Some(bytes) = bytes_done.upgrade().map(|bytes| bytes.load(Ordering::Relaxed)) {
        let percentage = Some((bytes as u64 * 100 / total.max(1) as u64) as u32);
        let report = lsp::WorkDoneProgressReport { percentage, ..Default::default() };
        notify(WorkDoneProgress::Report(report)).await;
        sleep(PROGRESS_INTERVAL).await;
    }
    notify(WorkDoneProgress::End(Default::default())).await;
}
