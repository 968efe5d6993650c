//! Checks a revision, and turns the result into the protocol's diagnostics.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use ide::{Diagnosis, Language, Likeness};
use syntax::{Code, Diagnostic, Span};
use tokio::sync::watch;
use tower_lsp::{Client, lsp_types as lsp};

use super::convert;
use super::documents::Revision;
use super::host::sleep;
use super::pool::{JobError, Seat, WorkerPool};

/// An analysis that ends within this time is published once, so that nothing flickers.
const PATIENCE: Duration = Duration::from_millis(40);
/// A check that takes no longer gains from starting on the thread that handles the messages.
const BRIEF: Duration = Duration::from_micros(500);
const MAX_BRIEF_BYTES: usize = 4096;
const MAX_PUBLISHED: usize = Diagnosis::MAX_PER_CODE;

/// What the check of one file has found.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Findings {
    pub(super) diagnostics: Vec<lsp::Diagnostic>,
    pub(super) likenesses: Vec<(Likeness, lsp::Range)>,
}

/// If the analysis is slow, what is known so far is reported ahead of its result.
pub(super) async fn check(
    revision: &Arc<Revision>,
    pool: &Arc<WorkerPool>,
    progress_to: Option<Client>,
    report: impl Fn(Findings),
) {
    let _turn = revision.shared.turn.lock().await;
    let _span =
        tracing::debug_span!("diagnostics", uri = %revision.uri, version = revision.version);
    let bytes_done = Arc::new(AtomicUsize::new(0));
    let progress = Arc::downgrade(&bytes_done);
    let (interim, mut interims) = watch::channel(None);
    let checked = revision.clone();
    let (id, superseded) = (revision.shared.id, revision.superseded.clone());
    let analysis = pool.run_in(seat(revision), id, superseded, move |task| {
        let start = task.now();
        // Each pass starts at the top again.
        let progress = |bytes| _ = bytes_done.fetch_max(bytes, Ordering::Relaxed);
        let interim = |diagnosis| {
            let new = Some(findings(&checked, diagnosis));
            interim.send_if_modified(|old| std::mem::replace(old, new) != *old);
        };
        let (document, report_cache) = (checked.document(), &checked.shared.report_cache);
        let diagnosis =
            document.check_in_passes(checked.env(task), report_cache, &progress, &interim);
        checked.shared.was_brief.store(task.now() - start < BRIEF, Ordering::Relaxed);
        Some(findings(&checked, diagnosis?))
    });
    let meanwhile = async {
        sleep(PATIENCE).await;
        if let Some(client) = progress_to {
            tokio::spawn(super::progress::report(
                client,
                "Checking puzzles",
                progress,
                revision.buffer.rope.len_bytes(),
            ));
        }
        while interims.changed().await.is_ok() {
            let findings = interims.borrow_and_update().clone();
            report(findings.unwrap_or_default());
        }
        std::future::pending().await
    };
    let result = tokio::select! {
        biased;
        result = analysis => result,
        never = meanwhile => never,
    };
    match result {
        Ok(Some(findings)) => report(findings),
        Ok(None) | Err(JobError::Cancelled) => {}
        Err(JobError::Panicked) => report(after_panic(revision)),
    }
}

/// No message is handled until a guest checks in. Reading a short word grid never takes long, but one
/// line of a sudoku can be a rule that takes a second to compile.
fn seat(revision: &Revision) -> Seat {
    let is_brief = revision.language == Language::Wordgrid
        && revision.shared.was_brief.load(Ordering::Relaxed)
        && revision.buffer.rope.len_bytes() <= MAX_BRIEF_BYTES;
    if is_brief { Seat::Guest } else { Seat::Own }
}

/// The old diagnostics would be stale, and none at all would look like a verdict.
fn after_panic(revision: &Revision) -> Findings {
    let message = "undecided: the analysis failed; see the server's log";
    let diagnostic = Diagnostic::new(Code::Undecided, Span::point(0), message);
    let diagnostics = Vec::from_iter(convert::diagnostic(revision, diagnostic));
    Findings { diagnostics, likenesses: Vec::new() }
}

/// Errors come first where there are too many, and a last one counts the rest.
pub(super) fn findings(revision: &Revision, diagnosis: Diagnosis) -> Findings {
    let Diagnosis { mut diagnostics, omitted, likenesses, .. } = diagnosis;
    let is_shown = |code| revision.settings.severity(code).is_some();
    diagnostics.retain(|diagnostic| is_shown(diagnostic.code));
    let omitted: usize =
        omitted.iter().filter(|&&(code, _)| is_shown(code)).map(|(_, count)| count).sum();
    if diagnostics.len() > MAX_PUBLISHED || diagnostics.len() == MAX_PUBLISHED && omitted > 0 {
        diagnostics.sort_by_key(|diagnostic| revision.settings.severity(diagnostic.code));
        let rest = diagnostics.split_off(MAX_PUBLISHED - 1);
        let message = format!(
            "{} more diagnostics are not shown; `puzzle-ls check` prints them all",
            rest.len() + omitted
        );
        diagnostics.push(Diagnostic::new(Code::MoreDiagnostics, rest[0].span, message));
    }
    let placed = |(likeness, span)| (likeness, revision.buffer.range(span));
    let converted = |diagnostic| convert::diagnostic(revision, diagnostic);
    Findings {
        diagnostics: diagnostics.into_iter().filter_map(converted).collect(),
        likenesses: likenesses.into_iter().map(placed).collect(),
    }
}
