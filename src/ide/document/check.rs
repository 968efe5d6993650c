//! The diagnostics of a whole document, from those of its chunks.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use base::fingerprint;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Chunk, Code, Diagnostic, Source, Span};

use super::Document;
use crate::analysis::{Context, Diagnostics, Likeness, PerCode};
use crate::env::{Effort, Env};

/// The time for each search in the first pass over a document. Most puzzles need less.
const FIRST_PASS: Duration = Duration::from_millis(3);
/// Each pass gives the puzzles that are left this many times as long, so little work is repeated.
const PASS_GROWTH: u32 = 8;

/// What one chunk has to say.
#[derive(Debug, Default)]
pub struct Report {
    pub(super) diagnostics: Vec<Diagnostic>,
    omitted: Vec<(Code, usize)>,
    /// A fingerprint and a place for each puzzle that another must not repeat.
    puzzles: Vec<(u128, Span)>,
    allows_duplicates: bool,
    /// Empty unless the settings ask for similar puzzles.
    pub likenesses: Vec<(Likeness, Span)>,
    /// Where the chunk stood when this was written.
    span: Span,
}

impl Report {
    /// The likenesses of the chunk that now stands at `span`.
    fn likenesses_at(&self, span: Span) -> impl Iterator<Item = (Likeness, Span)> {
        let shift = span.start() as isize - self.span.start() as isize;
        self.likenesses.iter().map(move |&(likeness, place)| (likeness, place.shifted(shift)))
    }

    /// Whether it left out nothing for which there is room now.
    fn fills(&self, room: &PerCode) -> bool {
        let kept =
            |code| self.diagnostics.iter().filter(|diagnostic| diagnostic.code == code).count();
        self.omitted.iter().all(|&(code, _)| kept(code) >= room[code as usize])
    }
}

/// The diagnostics of a document.
#[derive(Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// They are in the order of the text, and hold at most [`Diagnosis::MAX_PER_CODE`] of a code.
    pub diagnostics: Vec<Diagnostic>,
    pub omitted: Vec<(Code, usize)>,
    /// They are compared with those of other documents.
    pub likenesses: Vec<(Likeness, Span)>,
    /// The number of puzzles about which a fuller search may have more to say.
    unfinished: usize,
}

impl Diagnosis {
    pub const MAX_PER_CODE: usize = 1000;
}

/// The reports of a document's last check, by the text that they depend on.
#[derive(Default)]
pub struct ReportCache(Mutex<FxHashMap<u128, Arc<Report>>>);

impl ReportCache {
    fn reports(&self) -> MutexGuard<'_, FxHashMap<u128, Arc<Report>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets the reports of all other keys, and counts the puzzles in those that stay.
    fn keep_only(&self, keys: &[u128]) -> usize {
        let mut reports = self.reports();
        let mut old = std::mem::take(&mut *reports);
        reports.reserve(old.len());
        reports.extend(keys.iter().filter_map(|key| old.remove_entry(key)));
        reports.values().map(|report| report.puzzles.len()).sum()
    }
}

/// Joins the reports of one document, taken in order.
#[derive(Default)]
pub struct Merger {
    /// The first place of each fingerprint. As two halves it takes less room than as a `u128`.
    puzzles: FxHashMap<(u64, u64), Span>,
    /// Each chunk finds fault with the directives that it shares with others.
    about_directives: FxHashSet<(Span, String)>,
}

impl Merger {
    /// All diagnostics of the chunk that now stands at `span`, in order.
    pub fn add(&mut self, report: &Report, span: Span) -> Vec<Diagnostic> {
        let mut diagnostics = Diagnostics::new(Diagnostics::UNLIMITED, Vec::new());
        self.add_to(&mut diagnostics, report, span);
        diagnostics.kept
    }

    fn add_to(&mut self, diagnostics: &mut Diagnostics, report: &Report, span: Span) {
        let shift = span.start() as isize - report.span.start() as isize;
        let moved = |old: Span| if report.span.contains(old) { old.shifted(shift) } else { old };
        let first_new = diagnostics.kept.len();
        for diagnostic in &report.diagnostics {
            diagnostics.add(diagnostic.code, || {
                let mut diagnostic =
                    Diagnostic { span: moved(diagnostic.span), ..diagnostic.clone() };
                for (place, _) in &mut diagnostic.related {
                    *place = moved(*place);
                }
                self.is_new(&diagnostic).then_some(diagnostic)
            });
        }
        for &(code, count) in &report.omitted {
            diagnostics.omit(code, count);
        }
        for &(fingerprint, place) in &report.puzzles {
            let place = moved(place);
            let halves = (fingerprint as u64, (fingerprint >> 64) as u64);
            let first = *self.puzzles.entry(halves).or_insert(place);
            if first != place && !report.allows_duplicates {
                diagnostics.add(Code::DuplicatePuzzle, || Some(duplicate_puzzle(place, first)));
            }
        }
        diagnostics.kept[first_new..]
            .sort_by_key(|diagnostic| (diagnostic.span.start(), diagnostic.code));
    }

    fn is_new(&mut self, diagnostic: &Diagnostic) -> bool {
        match diagnostic.code {
            Code::BadDirective
            | Code::UnknownDirective
            | Code::TooLarge
            | Code::RedundantRule
            | Code::ComparesDigits => {
                self.about_directives.insert((diagnostic.span, diagnostic.message.clone()))
            }
            _ => true,
        }
    }
}

fn duplicate_puzzle(place: Span, first: Span) -> Diagnostic {
    let message = "an earlier puzzle in this file has the same givens and rules";
    Diagnostic::new(Code::DuplicatePuzzle, place, message).see(first, "the earlier puzzle")
}

impl Document {
    /// Every finding of a chunk. Their fixes are made only when they are asked for.
    pub fn check_chunk(&self, chunk: Chunk, env: Env) -> Report {
        self.report(chunk, env, None, Diagnostics::UNLIMITED)
    }

    pub(super) fn report(
        &self,
        chunk: Chunk,
        env: Env,
        fixes_at: Option<Span>,
        room: PerCode,
    ) -> Report {
        let cx = Context { fixes_at, ..self.context(chunk, env) };
        let analysis = self.analyse(cx);
        let allowed = &analysis.section_info().allowed;
        let mut diagnostics = Diagnostics::new(room, allowed.clone());
        diagnostics.extend(self.encoding_doubt(chunk));
        for problem in analysis.problems() {
            match problem.code {
                Code::BadDirective => {
                    diagnostics.push(cx.source.excuse_unfinished_value(problem.clone()))
                }
                code => diagnostics.add(code, || Some(problem.clone())),
            }
        }
        analysis.check(&mut diagnostics);
        let omitted = diagnostics.omitted();
        let mut diagnostics = diagnostics.kept;
        if fixes_at.is_none() {
            diagnostics.iter_mut().for_each(|diagnostic| diagnostic.fixes = Vec::new());
        }
        let is_compared = env.settings.finds_similar && fixes_at.is_none();
        let mut likenesses = if is_compared { analysis.likenesses() } else { Vec::new() };
        for (likeness, _) in &mut likenesses {
            likeness.may_be_copy = allowed.contains(&Code::SimilarPuzzle);
        }
        Report {
            diagnostics,
            omitted,
            likenesses,
            puzzles: analysis.identities(),
            allows_duplicates: allowed.contains(&Code::DuplicatePuzzle),
            span: chunk.span,
        }
    }

    /// Checks in passes of ever more effort, so that an easy puzzle does not wait for a hard one.
    /// `interim` gets the result of each pass but the last.
    pub fn check_in_passes(
        &self,
        env: Env,
        report_cache: &ReportCache,
        progress: &dyn Fn(usize),
        interim: &dyn Fn(Diagnosis),
    ) -> Option<Diagnosis> {
        let mut time = FIRST_PASS;
        while time < env.settings.time_limit {
            let diagnosis = self.check(env.within(time), report_cache, progress)?;
            time = match diagnosis.unfinished {
                0 => return Some(diagnosis),
                1 => Duration::MAX,
                _ => time.saturating_mul(PASS_GROWTH),
            };
            interim(diagnosis);
        }
        self.check(env, report_cache, progress)
    }

    /// Gives nothing if it is cancelled. Only the chunks that `report_cache` lacks are read, and `progress`
    /// is told how many bytes are in the chunks that are finished.
    pub fn check(
        &self,
        env: Env,
        report_cache: &ReportCache,
        progress: &dyn Fn(usize),
    ) -> Option<Diagnosis> {
        let keys = self.keys(env);
        let mut merger = Merger::default();
        merger.puzzles.reserve(report_cache.keep_only(&keys));
        let mut diagnostics = Diagnostics::new([Diagnosis::MAX_PER_CODE; _], Vec::new());
        diagnostics.extend(self.refusal.clone());
        let mut likenesses = Vec::new();
        let (mut unfinished, mut bytes_done) = (0, 0);
        for (&chunk, key) in self.chunks().iter().zip(keys) {
            let room = diagnostics.room;
            let known = report_cache.reports().get(&key).cloned();
            if let Some(report) = known.filter(|report| report.fills(&room)) {
                merger.add_to(&mut diagnostics, &report, chunk.span);
                likenesses.extend(report.likenesses_at(chunk.span));
                bytes_done += chunk.span.len();
                continue;
            }
            let (mut report, was_cut_short) = env.watch(|env| self.report(chunk, env, None, room));
            likenesses.extend(report.likenesses_at(chunk.span));
            let is_cancelled = env.task.is_cancelled();
            let is_unfinished = was_cut_short && (is_cancelled || env.effort != Effort::Full);
            report.diagnostics.retain(|it| !is_unfinished || it.code != Code::Undecided);
            merger.add_to(&mut diagnostics, &report, chunk.span);
            if is_unfinished {
                unfinished += report.puzzles.len().max(1);
            } else {
                report_cache.reports().insert(key, Arc::new(report));
                bytes_done += chunk.span.len();
                progress(bytes_done);
            }
            if is_cancelled {
                return None;
            }
        }
        Some(Diagnosis {
            omitted: diagnostics.omitted(),
            diagnostics: diagnostics.kept,
            likenesses,
            unfinished,
        })
    }

    /// For each chunk, a fingerprint of all that its report depends on.
    pub(super) fn keys(&self, env: Env) -> Vec<u128> {
        let defaults = self.chunks().last().and_then(|&chunk| self.source(chunk).defaults);
        let common = fingerprint(|hasher| {
            self.language.hash(hasher);
            env.settings.time_limit.hash(hasher);
            env.settings.spoilers.hash(hasher);
            (&env.settings.sudoku_rules, &env.settings.word_rules).hash(hasher);
            env.settings.finds_similar.hash(hasher);
            defaults.map(|(span, _)| span.of(&self.text)).hash(hasher);
        });
        self.chunks().iter().map(|&chunk| key(&self.live_source(chunk, env), common)).collect()
    }
}

/// What lies outside the chunk counts with its offset, since a report's spans move only with the
/// chunk.
fn key(source: &Source, common: u128) -> u128 {
    fingerprint(|hasher| {
        common.hash(hasher);
        source.cursor.map(|cursor| cursor - source.span.start()).hash(hasher);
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
