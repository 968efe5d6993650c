//! When diagnostics are computed and published.
//!
//! All of this runs on the one thread that also applies edits. So between the check that a revision
//! is current and the publishing, no other revision can come.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{sleep, timeout};
use tower_lsp::Client;
use tower_lsp::lsp_types::{self as lsp, Diagnostic, ProgressToken, WorkDoneProgress};

use super::convert;
use super::documents::Revision;
use crate::ide::Effort;
use crate::syntax::{Code, Finding, Span};

/// An analysis that ends within this time is published once, so that nothing flickers.
const PATIENCE: Duration = Duration::from_millis(40);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);
const MOST_PUBLISHED: usize = 1000;

pub(super) async fn publish(client: Client, revision: Arc<Revision>, shows_progress: bool) {
    let _turn = revision.lasting.turn.lock().await;
    if revision.superseded.is_cancelled() {
        return;
    }
    let done = Arc::new(AtomicUsize::new(0));
    let mut full = analyse(&revision, Effort::Full, done.clone());
    let outcome = match timeout(PATIENCE, &mut full).await {
        Ok(outcome) => outcome,
        Err(_) => {
            if shows_progress {
                tokio::spawn(report_progress(
                    client.clone(),
                    Arc::downgrade(&done),
                    revision.buffer.rope.len_bytes(),
                ));
            }
            let quick = analyse(&revision, Effort::Quick, Arc::default()).await;
            if !full.is_finished() {
                send(&client, &revision, quick.ok().flatten()).await;
            }
            full.await
        }
    };
    // After a panic the old diagnostics would be stale, and none at all would look like a verdict.
    let failure = || {
        Some(published(
            &revision,
            vec![Finding::new(
                Code::Undecided,
                Span::point(0),
                "undecided: the analysis failed; see the server's log",
            )],
        ))
    };
    send(&client, &revision, outcome.unwrap_or_else(|_| failure())).await;
}

fn analyse(
    revision: &Arc<Revision>,
    effort: Effort,
    done: Arc<AtomicUsize>,
) -> JoinHandle<Option<Vec<Diagnostic>>> {
    let revision = revision.clone();
    spawn_blocking(move || {
        let (env, progress) = (revision.env(&revision.superseded, effort), |bytes| {
            done.store(bytes, Ordering::Relaxed)
        });
        Some(published(
            &revision,
            revision.document().check(env, &revision.lasting.memo, &progress)?,
        ))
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

async fn send(client: &Client, revision: &Revision, diagnostics: Option<Vec<Diagnostic>>) {
    if let Some(diagnostics) = diagnostics.filter(|_| !revision.superseded.is_cancelled()) {
        client.publish_diagnostics(revision.uri.clone(), diagnostics, Some(revision.version)).await;
    }
}

/// Runs until `done` is dropped. It is a task of its own, so a client that never answers delays nothing.
async fn report_progress(client: Client, done: std::sync::Weak<AtomicUsize>, total: usize) {
    sleep(PROGRESS_INTERVAL).await;
    let token = ProgressToken::String(format!("puzzle-ls/{}", client.next_request_id()));
    let create = client.send_request::<lsp::request::WorkDoneProgressCreate>(
        lsp::WorkDoneProgressCreateParams { token: token.clone() },
    );
    if done.strong_count() == 0 || create.await.is_err() {
        return;
    }
    let notify = |value| {
        client.send_notification::<lsp::notification::Progress>(lsp::ProgressParams {
            token: token.clone(),
            value: lsp::ProgressParamsValue::WorkDone(value),
        })
    };
    notify(WorkDoneProgress::Begin(lsp::WorkDoneProgressBegin {
        title: "Checking puzzles".into(),
        percentage: Some(0),
        ..Default::default()
    }))
    .await;
    while let Some(bytes) = done.upgrade().map(|done| done.load(Ordering::Relaxed)) {
        let percentage = Some((bytes as u64 * 100 / total.max(1) as u64) as u32);
        notify(WorkDoneProgress::Report(lsp::WorkDoneProgressReport {
            percentage,
            ..Default::default()
        }))
        .await;
        sleep(PROGRESS_INTERVAL).await;
    }
    notify(WorkDoneProgress::End(Default::default())).await;
}
