//! The diagnostics of a whole document, from those of its chunks.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Document, Effort, Env};
use crate::base::fingerprint;
use crate::syntax::{Chunk, Code, Finding, Span};

/// What one chunk has to say.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub(super) findings: Vec<Finding>,
    /// A fingerprint and a place for each puzzle that another must not repeat.
    pub(super) puzzles: Vec<(u128, Span)>,
    pub(super) allows_duplicates: bool,
    /// Where the chunk stood when this was written.
    pub(super) span: Span,
}

/// The reports of a document's last check, by the text that they depend on.
#[derive(Default)]
pub(crate) struct Memo(Mutex<FxHashMap<u128, Arc<Report>>>);

impl Memo {
    fn reports(&self) -> MutexGuard<'_, FxHashMap<u128, Arc<Report>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Joins the reports of one document, taken in order.
#[derive(Default)]
pub(crate) struct Merger {
    puzzles: FxHashMap<(u64, u64), Span>,
    /// Each chunk finds fault with the directives that it shares with others.
    about_directives: FxHashSet<(Span, String)>,
}

impl Merger {
    /// The findings of the chunk that now stands at `span`, in order.
    pub(crate) fn add(&mut self, report: &Report, span: Span) -> Vec<Finding> {
        let by = span.start() as isize - report.span.start() as isize;
        let moved = |it: Span| if report.span.contains(it) { it.shifted(by) } else { it };
        let mut findings = report.findings.clone();
        findings.retain_mut(|finding| {
            finding.span = moved(finding.span);
            finding.related.iter_mut().for_each(|related| related.0 = moved(related.0));
            let is_shared = matches!(finding.code, Code::BadDirective | Code::UnknownDirective);
            !is_shared || self.about_directives.insert((finding.span, finding.message.clone()))
        });
        for &(print, place) in &report.puzzles {
            let place = moved(place);
            let first = *self.puzzles.entry((print as u64, (print >> 64) as u64)).or_insert(place);
            if first != place && !report.allows_duplicates {
                let finding = Finding::new(
                    Code::DuplicatePuzzle,
                    place,
                    "an earlier puzzle in this file has the same givens and rules",
                );
                findings.push(finding.see(first, "the earlier puzzle"));
            }
        }
        findings.sort_by_key(|finding| (finding.span.start(), finding.code));
        findings
    }
}

impl Document {
    pub(crate) fn check_chunk(&self, chunk: Chunk, env: Env) -> Report {
        let mut report = self.report(chunk, env, None);
        report.findings.iter_mut().for_each(|finding| finding.fixes = Vec::new());
        report
    }

    fn report(&self, chunk: Chunk, env: Env, fixes_at: Option<Span>) -> Report {
        let page = self.page(chunk, env, fixes_at);
        let (mut report, allowed) = (page.check(), &page.heading().allowed);
        report.findings.retain(|finding| !allowed.contains(&finding.code));
        Report {
            allows_duplicates: allowed.contains(&Code::DuplicatePuzzle),
            span: chunk.span,
            ..report
        }
    }

    /// The findings that `span` touches, with their fixes.
    pub(crate) fn fixes(&self, span: Span, env: Env) -> Vec<Finding> {
        const MOST_CHUNKS: usize = 20;
        let findings = self
            .chunks_in(span, env)
            .take(MOST_CHUNKS)
            .flat_map(|chunk| self.report(chunk, env, Some(span)).findings);
        findings
            .filter(|it| it.span.touches(span) && env.settings.severity(it.code).is_some())
            .collect()
    }

    /// All findings, or none if it is cancelled. Only the chunks that `memo` lacks are read.
    /// `progress` is told how many bytes are done.
    pub(crate) fn check(
        &self,
        env: Env,
        memo: &Memo,
        progress: &dyn Fn(usize),
    ) -> Option<Vec<Finding>> {
        let keys = self.keys(env);
        let mut reports = memo.reports();
        let known: Vec<Option<Arc<Report>>> =
            keys.iter().map(|key| reports.get(key).cloned()).collect();
        if env.effort == Effort::Full {
            *reports = keys
                .iter()
                .zip(&known)
                .filter_map(|(&key, report)| Some((key, report.clone()?)))
                .collect();
        }
        drop(reports);
        let (mut merger, mut findings) = (Merger::default(), Vec::from_iter(self.refusal.clone()));
        merger.puzzles.reserve(known.iter().flatten().map(|report| report.puzzles.len()).sum());
        for ((&chunk, key), known) in self.chunks().iter().zip(keys).zip(known) {
            let is_new = known.is_none();
            let report = known.unwrap_or_else(|| Arc::new(self.check_chunk(chunk, env)));
            if env.cancel.is_cancelled() {
                return None;
            }
            findings.append(&mut merger.add(&report, chunk.span));
            if is_new && env.effort == Effort::Full {
                memo.reports().insert(key, report);
                progress(chunk.span.end());
            }
        }
        Some(findings)
    }

    /// For each chunk, a fingerprint of all that its report depends on. What lies outside the chunk
    /// counts with its offset, since a report's spans move only with the chunk.
    fn keys(&self, env: Env) -> Vec<u128> {
        let (text, settings) = (self.text.as_str(), env.settings);
        let defaults = self
            .chunks()
            .last()
            .and_then(|&chunk| self.source(chunk).defaults)
            .map(|it| it.0.of(text));
        let common = fingerprint(|it| {
            (
                self.language,
                settings.time_limit,
                settings.spoilers,
                &settings.default_rules,
                defaults,
            )
                .hash(it)
        });
        let key = |&chunk: &Chunk| {
            let source = self.source(chunk);
            fingerprint(|hasher| {
                (
                    common,
                    source.holds_defaults,
                    source.defaults.is_some(),
                    source.span == source.section,
                    chunk.span.of(text),
                )
                    .hash(hasher);
                for directive in source.directives.iter().filter(|it| !chunk.span.contains(it.name))
                {
                    (
                        directive.name.start(),
                        directive.name.cover(directive.block).of(text),
                        directive.name < chunk.span,
                    )
                        .hash(hasher);
                }
            })
        };
        self.chunks().iter().map(key).collect()
    }
}
