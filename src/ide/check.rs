//! The diagnostics of a whole document, from those of its chunks.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Document, Effort, Env};
use crate::base::fingerprint;
use crate::syntax::{Chunk, Code, Finding, Source, Span};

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

    /// The report for each key, if there is one. With `forgets_others`, only those stay.
    fn look_up(&self, keys: &[u128], forgets_others: bool) -> Vec<Option<Arc<Report>>> {
        let mut reports = self.reports();
        let known: Vec<_> = keys.iter().map(|key| reports.get(key).cloned()).collect();
        if forgets_others {
            let pairs = keys.iter().zip(&known);
            *reports = pairs.filter_map(|(&key, report)| Some((key, report.clone()?))).collect();
        }
        known
    }
}

/// Joins the reports of one document, taken in order.
#[derive(Default)]
pub(crate) struct Merger {
    /// The first place of each fingerprint. As two halves it takes less room than as a `u128`.
    puzzles: FxHashMap<(u64, u64), Span>,
    /// Each chunk finds fault with the directives that it shares with others.
    about_directives: FxHashSet<(Span, String)>,
}

impl Merger {
    /// The findings of the chunk that now stands at `span`, in order.
    pub(crate) fn add(&mut self, report: &Report, span: Span) -> Vec<Finding> {
        let shift = span.start() as isize - report.span.start() as isize;
        let moved = |old: Span| if report.span.contains(old) { old.shifted(shift) } else { old };
        let mut findings = Vec::with_capacity(report.findings.len());
        for mut finding in report.findings.iter().cloned() {
            finding.span = moved(finding.span);
            for (place, _) in &mut finding.related {
                *place = moved(*place);
            }
            if self.is_new(&finding) {
                findings.push(finding);
            }
        }
        for &(fingerprint, place) in &report.puzzles {
            let place = moved(place);
            let halves = (fingerprint as u64, (fingerprint >> 64) as u64);
            let first = *self.puzzles.entry(halves).or_insert(place);
            if first != place && !report.allows_duplicates {
                findings.push(duplicate_puzzle(place, first));
            }
        }
        findings.sort_by_key(|finding| (finding.span.start(), finding.code));
        findings
    }

    fn is_new(&mut self, finding: &Finding) -> bool {
        match finding.code {
            Code::BadDirective | Code::UnknownDirective | Code::TooLarge => {
                self.about_directives.insert((finding.span, finding.message.clone()))
            }
            _ => true,
        }
    }
}

fn duplicate_puzzle(place: Span, first: Span) -> Finding {
    let message = "an earlier puzzle in this file has the same givens and rules";
    Finding::new(Code::DuplicatePuzzle, place, message).see(first, "the earlier puzzle")
}

impl Document {
    /// Without fixes, which are made when they are asked for.
    pub(crate) fn check_chunk(&self, chunk: Chunk, env: Env) -> Report {
        let mut report = self.report(chunk, env, None);
        for finding in &mut report.findings {
            finding.fixes = Vec::new();
        }
        report
    }

    fn report(&self, chunk: Chunk, env: Env, fixes_at: Option<Span>) -> Report {
        let page = self.page(chunk, env, fixes_at);
        let allowed = &page.heading().allowed;
        let mut report = page.check();
        report.findings.retain(|finding| !allowed.contains(&finding.code));
        report.allows_duplicates = allowed.contains(&Code::DuplicatePuzzle);
        report.span = chunk.span;
        report
    }

    /// The findings that `span` touches, with their fixes.
    pub(crate) fn fixes(&self, span: Span, env: Env) -> Vec<Finding> {
        const MOST_CHUNKS: usize = 20;
        self.chunks_in(span, env)
            .take(MOST_CHUNKS)
            .flat_map(|chunk| self.report(chunk, env, Some(span)).findings)
            .filter(|finding| finding.span.touches(span))
            .filter(|finding| env.settings.severity(finding.code).is_some())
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
        // A hurried report leaves things out, so only a full check may change the memo.
        let is_full = env.effort == Effort::Full;
        let keys = self.keys(env);
        let known = memo.look_up(&keys, is_full);
        let mut merger = Merger::default();
        merger.puzzles.reserve(known.iter().flatten().map(|report| report.puzzles.len()).sum());
        let mut findings = Vec::from_iter(self.refusal.clone());
        for ((&chunk, key), known) in self.chunks().iter().zip(keys).zip(known) {
            let is_new = known.is_none();
            let report = known.unwrap_or_else(|| Arc::new(self.check_chunk(chunk, env)));
            if env.cancel.is_cancelled() {
                return None;
            }
            findings.append(&mut merger.add(&report, chunk.span));
            if is_new && is_full {
                memo.reports().insert(key, report);
                progress(chunk.span.end());
            }
        }
        Some(findings)
    }

    /// For each chunk, a fingerprint of all that its report depends on.
    fn keys(&self, env: Env) -> Vec<u128> {
        let defaults = self.chunks().last().and_then(|&chunk| self.source(chunk).defaults);
        let common = fingerprint(|hasher| {
            self.language.hash(hasher);
            env.settings.time_limit.hash(hasher);
            env.settings.spoilers.hash(hasher);
            env.settings.default_rules.hash(hasher);
            defaults.map(|(span, _)| span.of(&self.text)).hash(hasher);
        });
        self.chunks().iter().map(|&chunk| key(&self.source(chunk), common)).collect()
    }
}

/// What lies outside the chunk counts with its offset, since a report's spans move only with the
/// chunk.
fn key(source: &Source, common: u128) -> u128 {
    fingerprint(|hasher| {
        common.hash(hasher);
        source.holds_defaults.hash(hasher);
        source.defaults.is_some().hash(hasher);
        (source.span == source.section).hash(hasher);
        source.span.of(source.text).hash(hasher);
        for directive in source.directives {
            if !source.span.contains(directive.name) {
                directive.name.start().hash(hasher);
                directive.name.cover(directive.block).of(source.text).hash(hasher);
                (directive.name < source.span).hash(hasher);
            }
        }
    })
}
