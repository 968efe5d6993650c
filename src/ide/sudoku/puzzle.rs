//! One puzzle with its text, as the checks, hovers and actions see it.

use std::sync::Arc;

use base::{Pos, prose};
use sudoku::logic::End;
use sudoku::read::ParsedPuzzle;
use sudoku::{Constraint, Digit, Puzzle, Symbols, validate};
use syntax::{Change, Directive, Edit, Intent, Span};

use super::judgement::Judgement;
use crate::analysis::Context;

/// One puzzle of a chunk.
#[derive(Clone, Copy)]
pub(super) struct Sudoku<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) parsed: &'a ParsedPuzzle,
    /// Whether no other grid shares its constraints.
    pub(super) has_own_section: bool,
}

impl<'a> Sudoku<'a> {
    pub(super) fn text(self) -> &'a str {
        self.cx.source.text
    }

    pub(super) fn puzzle(self) -> &'a Puzzle {
        &self.parsed.puzzle
    }

    pub(super) fn symbols(self) -> &'a Symbols {
        &self.parsed.symbols
    }

    pub(super) fn constraint(self, index: usize) -> &'a Constraint {
        &self.parsed.puzzle.rules.constraints[index]
    }

    pub(super) fn pos(self, cell: usize) -> Pos {
        self.puzzle().rules.pos(cell)
    }

    /// Of several `difficulty:` lines, each speaks of the puzzles below it.
    pub(super) fn stated_difficulty(self) -> Option<&'a Directive> {
        let mut lines = self.cx.source.named("difficulty");
        let first = lines.next()?;
        Some(lines.take_while(|line| line.name < self.parsed.anchor).last().unwrap_or(first))
    }

    pub(super) fn shows_digits(self) -> bool {
        self.cx.env.settings.spoilers
    }

    /// None unless the puzzle is legal.
    pub(super) fn judgement(self) -> Option<Arc<Judgement>> {
        self.parsed.is_legal().then(|| Judgement::of(&self.judged(), self.cx.env))
    }

    pub(super) fn solution(self) -> Option<Vec<Digit>> {
        self.judgement()?.unique().map(<[Digit]>::to_vec)
    }

    /// Whether nothing but an `unchecked:` rule keeps it from being judged.
    pub(super) fn is_left_unchecked(self) -> bool {
        self.parsed.unchecked.is_some() && self.parsed.is_sound && validate::is_valid(self.puzzle())
    }

    pub(super) fn why_not_judged(self) -> &'static str {
        match self.is_left_unchecked() {
            true => "the puzzle has an unchecked rule",
            false => "the puzzle has errors",
        }
    }

    /// Whether it has more than constraints, and so perhaps a rule that the solver does not know.
    pub(super) fn has_words_or_drawings(self) -> bool {
        !self.parsed.drawings.is_empty() || self.cx.source.named("instructions").next().is_some()
    }

    /// Whether a rule is, or may well be, only in its words or drawings.
    pub(super) fn may_lack_rule(self) -> bool {
        let is_settled = || {
            let stated = self.written_solution();
            let digits = |found: &[Digit]| self.puzzle().filled(found).givens;
            self.solution()
                .is_some_and(|found| stated.is_none_or(|stated| stated == digits(&found)))
        };
        self.parsed.unchecked.is_some()
            || self.has_words_or_drawings() && self.parsed.is_sound && !is_settled()
    }

    /// The solution to publish. Where a rule may be missing, the setter knows better than the solver.
    pub(super) fn answer(self) -> Option<Vec<Digit>> {
        self.written_solution().filter(|_| self.may_lack_rule()).or_else(|| self.solution())
    }

    /// What `solution:` says, right or wrong.
    pub(super) fn written_solution(self) -> Option<Vec<Digit>> {
        Some(self.parsed.solution.as_ref()?.fill(self.puzzle()).givens)
    }

    /// The line above which a new directive goes. A frame may lie above the first row.
    pub(super) fn top(self) -> Span {
        let mut lines = self.cx.source.items().filter_map(|item| item.line());
        lines.find(|line| !line.content.is_empty()).map_or(self.parsed.anchor, |line| line.whole)
    }

    /// The difficulty of a unique puzzle, in words.
    pub(super) fn difficulty(self) -> Option<String> {
        let explanation = self.explanation(true);
        match explanation.difficulty {
            Some(difficulty) => Some(difficulty.to_string()),
            None if explanation.end != End::Stuck => None,
            None if self.parsed.fogged.is_some() => Some("the steps get stuck in the fog".into()),
            None if self.puzzle().rules.is_classic() => Some("beyond the known techniques".into()),
            None => Some("harder than expert for a variant".into()),
        }
    }

    /// "5 in r1c1"
    pub(super) fn name(self, cell: usize, digit: Digit) -> String {
        format!("{} in {}", self.symbols().name(digit), self.pos(cell))
    }

    /// "r1c1, r1c2 and r1c3"
    pub(super) fn cell_names(self, cells: &[usize]) -> String {
        prose::and(cells.iter().map(|&cell| self.pos(cell)))
    }

    /// Writes digits into cells, or clears them with 0.
    pub(super) fn set_cells(self, cells: impl IntoIterator<Item = (usize, Digit)>) -> Change {
        self.rewrite(&self.puzzle().placing(&Vec::from_iter(cells)))
    }

    /// Changes only those cells in which `wanted` differs.
    pub(super) fn rewrite(self, wanted: &Puzzle) -> Change {
        let (edits, result) = self.parsed.rewrite(self.text(), wanted);
        self.change(edits, &result)
    }

    /// Edits that are meant to turn this puzzle into `result`.
    pub(super) fn change(self, edits: Vec<Edit>, result: &Puzzle) -> Change {
        let (old, new) = (self.puzzle().fingerprint(), result.fingerprint());
        let intent = if self.parsed.is_sound { Intent::Replace { old, new } } else { Intent::Mend };
        Change::new(edits, intent)
    }
}
