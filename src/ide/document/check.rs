//! The diagnostics of a whole document, from those of its chunks.

use std::hash::Hash;
use std::time::Duration;

use base::fingerprint;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Chunk, Code, Diagnostic, Span};

use super::report_cache::{Reports, halves};
use super::{Document, ReportCache};
use crate::analysis::{Context, Diagnostics, Likeness, PerCode};
use crate::env::{Effort, Env};
use crate::language::Language;
use crate::sudoku::flawless;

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
    pub(super) puzzles: Vec<(u128, Span)>,
    allows_duplicates: bool,
    /// Empty unless the settings ask for similar puzzles.
    pub likenesses: Vec<(Likeness, Span)>,
    /// Whether each of its puzzles is known to be a classic one with one solution.
    pub(super) is_flawless: bool,
    /// Whether a fuller search may have more to say.
    pub(super) is_unfinished: bool,
    /// Where the chunk stood when this was written.
    span: Span,
}

impl Report {
    /// The likenesses of the chunk that now stands at `span`.
    fn likenesses_at(&self, span: Span) -> impl Iterator<Item = (Likeness, Span)> {
        self.likenesses.iter().map(move |&(likeness, it)| (likeness, it.carried(self.span, span)))
    }

    /// Whether it is final, and adds nothing to a diagnosis unless a puzzle is repeated.
    pub(super) fn is_silent(&self) -> bool {
        !self.is_unfinished
            && self.diagnostics.is_empty()
            && self.omitted.is_empty()
            && self.likenesses.is_empty()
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

/// Joins the reports of one document, taken in order.
#[derive(Default)]
pub struct Merger {
    /// The first place of each fingerprint.
    puzzles: FxHashMap<(u64, u64), Span>,
    /// Each chunk finds fault with the directives that it shares with others.
    about_directives: FxHashSet<(Span, String)>,
}

impl Merger {
    /// All diagnostics of the chunk that now stands at `span`, in order.
    pub fn add(&mut self, report: &Report, span: Span) -> Vec<Diagnostic> {
        let mut diagnostics = Diagnostics::new(Diagnostics::UNLIMITED, Vec::new());
        self.add_to(&mut diagnostics, report, span, |_| true);
        diagnostics.kept
    }

    fn add_to(
        &mut self,
        diagnostics: &mut Diagnostics,
        report: &Report,
        span: Span,
        may_repeat: impl Fn(u128) -> bool,
    ) {
        let moved = |old: Span| old.carried(report.span, span);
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
        for &(fingerprint, place) in report.puzzles.iter().filter(|it| may_repeat(it.0)) {
            let place = moved(place);
            let first = *self.puzzles.entry(halves(fingerprint)).or_insert(place);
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
        self.flawless_report(chunk, env, &FxHashSet::default())
            .unwrap_or_else(|| self.report(chunk, env, None, Diagnostics::UNLIMITED))
    }

    /// The puzzles whose identities are `proven` are known to have one solution.
    fn flawless_report(&self, chunk: Chunk, env: Env, proven: &FxHashSet<u128>) -> Option<Report> {
        (self.language == Language::Sudoku).then_some(())?;
        let puzzles = flawless::puzzles(&self.context(chunk, env), proven)?;
        Some(Report { puzzles, is_flawless: true, span: chunk.span, ..Report::default() })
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
        self.keep_digest(chunk, &*analysis, env);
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
            is_flawless: false,
            is_unfinished: false,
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
        report_cache.lend(|reports| self.check_with(env, reports, progress))
    }

    fn check_with(
        &self,
        env: Env,
        reports: &mut Reports,
        progress: &dyn Fn(usize),
    ) -> Option<Diagnosis> {
        let proven = reports.align(self.keys(env));
        let no_diagnostics = || {
            let mut diagnostics = Diagnostics::new([Diagnosis::MAX_PER_CODE; _], Vec::new());
            diagnostics.extend(self.refusal.clone());
            diagnostics
        };
        let (mut merger, mut diagnostics) = (Merger::default(), no_diagnostics());
        let (mut likenesses, mut unfinished, mut bytes_done) = (Vec::new(), 0, 0);
        for (index, &chunk) in self.chunks().iter().enumerate() {
            if reports.is_silent(index) {
                bytes_done += chunk.span.len();
                continue;
            }
            let room = diagnostics.room;
            if reports.finished(index).is_some_and(|report| report.fills(&room)) {
                bytes_done += chunk.span.len();
            } else {
                let (mut report, was_cut_short) = match self.flawless_report(chunk, env, &proven) {
                    Some(report) => (report, false),
                    None => env.watch(|env| self.report(chunk, env, None, room)),
                };
                let is_cancelled = env.task.is_cancelled();
                let is_unfinished = was_cut_short && (is_cancelled || env.effort != Effort::Full);
                if is_unfinished {
                    report.diagnostics.retain(|it| it.code != Code::Undecided);
                    report.is_unfinished = true;
                    unfinished += report.puzzles.len().max(1);
                } else {
                    bytes_done += chunk.span.len();
                    progress(bytes_done);
                }
                reports.set(index, report);
                if is_cancelled {
                    return None;
                }
            }
            let report = reports.latest(index)?;
            merger.add_to(&mut diagnostics, report, chunk.span, |_| false);
            likenesses.extend(report.likenesses_at(chunk.span));
        }
        // Copies are rare, so the puzzles are only gone through if the tally shows some.
        if !reports.repeated().is_empty() {
            (merger, diagnostics) = (Merger::default(), no_diagnostics());
            for (index, chunk) in self.chunks().iter().enumerate() {
                let is_repeated = |puzzle| reports.repeated().contains(&puzzle);
                merger.add_to(&mut diagnostics, reports.latest(index)?, chunk.span, is_repeated);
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
    pub(crate) fn keys(&self, env: Env) -> Vec<u128> {
        let common = self.common_key(env);
        // A chunk among the plain puzzles of a collection has the same surroundings as the one before.
        let mut shared: Option<(Span, u128)> = None;
        let key = |&chunk: &Chunk| {
            let is_plain = |(stretch, _): &(Span, u128)| {
                stretch.contains(chunk.span)
                    && env.cursor.is_none_or(|it| !chunk.span.touches(Span::point(it)))
            };
            if let Some((_, surroundings)) = shared.filter(is_plain) {
                return surroundings ^ chunk.fingerprint;
            }
            let (source, key) = (self.live_source(chunk, env), self.key(chunk, common, env));
            let ahead = source
                .directives
                .iter()
                .map(|it| it.name.start())
                .find(|&it| it >= chunk.span.start());
            let stretch = Span::new(chunk.span.start(), ahead.unwrap_or(source.section.end()));
            let is_typical = source.cursor.is_none() && stretch.contains(chunk.span);
            shared = is_typical.then_some((stretch, key ^ chunk.fingerprint));
            key
        };
        self.chunks().iter().map(key).collect()
    }

    /// The part of the key that is the same for every chunk.
    pub(crate) fn common_key(&self, env: Env) -> u128 {
        let has_defaults = self.chunks().first().filter(|&&it| self.source(it).holds_defaults);
        fingerprint(|hasher| {
            self.language.hash(hasher);
            env.settings.time_limit.hash(hasher);
            env.settings.spoilers.hash(hasher);
            (&env.settings.sudoku_rules, &env.settings.word_rules).hash(hasher);
            env.settings.finds_similar.hash(hasher);
            has_defaults.map(|chunk| chunk.fingerprint).hash(hasher);
        })
    }

    /// What lies outside the chunk counts with its offset, since a report's spans move only with the
    /// chunk.
    pub(crate) fn key(&self, chunk: Chunk, common: u128, env: Env) -> u128 {
        let source = self.live_source(chunk, env);
        let surroundings = fingerprint(|hasher| {
            common.hash(hasher);
            source.cursor.map(|cursor| cursor - source.span.start()).hash(hasher);
            source.holds_defaults.hash(hasher);
            source.defaults.is_some().hash(hasher);
            (source.span == source.section).hash(hasher);
            for directive in source.directives {
                if !source.span.contains(directive.name) {
                    directive.name.start().hash(hasher);
                    directive.name.cover(directive.block).of(source.text).hash(hasher);
                    (directive.name < source.span).hash(hasher);
                }
            }
        });
        surroundings ^ chunk.fingerprint
    }
}
