//! The editor's view of `.sudoku` text.

mod checks;
mod drawing;
mod hover;
mod judgement;
mod navigation;
mod reshape;
mod tools;

use std::sync::Arc;

use self::judgement::Judgement;
use super::page::{Context, Page};
use super::read_back::Meaning;
use super::redraw::Redraw;
use super::{Assist, Completion, Findings, Hint, Listing, Markup, Preview, Token, View};
use crate::base::{Pos, prose};
use crate::render::Figure;
use crate::sudoku::link::{self, Site};
use crate::sudoku::logic::End;
use crate::sudoku::read::{self, Sheet, Written};
use crate::sudoku::variants::Kind;
use crate::sudoku::{Digit, Puzzle, Symbols, Symmetry, write};
use crate::syntax::{self, Change, Edit, Finding, Heading, Intent, Span};

pub(super) struct SudokuPage<'a> {
    cx: Context<'a>,
    sheet: Sheet,
}

/// One puzzle of a page.
#[derive(Clone, Copy)]
struct Sudoku<'a> {
    cx: &'a Context<'a>,
    written: &'a Written,
}

impl<'a> SudokuPage<'a> {
    pub(super) fn read(cx: Context<'a>) -> SudokuPage<'a> {
        SudokuPage { sheet: read::read(&cx.source, &cx.env.settings.default_rules), cx }
    }

    fn puzzle(&self, index: usize) -> Sudoku<'_> {
        Sudoku { cx: &self.cx, written: &self.sheet.puzzles[index] }
    }

    fn puzzles(&self) -> impl Iterator<Item = Sudoku<'_>> {
        (0..self.sheet.puzzles.len()).map(|index| self.puzzle(index))
    }

    /// The index of the puzzle on whose lines the cursor is, or of the section's only one.
    fn index_at(&self, offset: usize) -> Option<usize> {
        let puzzles = &self.sheet.puzzles;
        if puzzles.len() == 1 {
            return Some(0);
        }
        let cursor = Span::point(offset);
        let line = syntax::line_around(self.cx.source.text, cursor);
        let touched_by = |span: Span| puzzles.iter().position(|written| written.span.touches(span));
        touched_by(cursor).or_else(|| touched_by(line))
    }

    fn redraw(&self, index: usize) -> Redraw<'_> {
        Redraw {
            text: self.cx.source.text,
            cells: self.sheet.puzzles[index].cells().map(|(_, span)| span).collect(),
            bounds: self.room_for(index),
        }
    }

    /// Whether another puzzle starts or ends on one of its lines.
    fn shares_line(&self, index: usize) -> bool {
        let puzzles = &self.sheet.puzzles;
        let around = &puzzles[index.saturating_sub(1)..puzzles.len().min(index + 2)];
        around.windows(2).any(|pair| {
            let between = self.cx.source.text.get(pair[0].span.end()..pair[1].span.start());
            between.is_none_or(|between| !between.contains(['\n', '\r']))
        })
    }

    /// The text around a puzzle that belongs to no other puzzle, and to no directive's block.
    fn room_for(&self, index: usize) -> Span {
        let source = self.cx.source;
        let puzzles = &self.sheet.puzzles;
        let lines_of = |written: &Written| syntax::line_around(source.text, written.span);
        let own = lines_of(&puzzles[index]);
        let mut start = source.span.start();
        if let Some(above) = puzzles[..index].last().map(lines_of) {
            // A frame between two grids belongs to the upper one.
            let rest = Span::new(above.end(), source.span.end());
            let frame = syntax::raw_lines(source.text, rest).nth(1);
            let after_frame = frame.map_or(above.end(), |(_, next)| next);
            start = after_frame.min(own.start()).max(above.end());
        }
        let ahead = source.directives.partition_point(|it| it.block.end() <= own.start());
        if let Some(directive) = source.directives[..ahead].last() {
            start = start.max(directive.block.end());
        }
        let end = puzzles.get(index + 1).map_or(source.span.end(), |below| lines_of(below).start());
        Span::new(start.min(end), end)
    }

    fn listing(&self, written: &Written) -> Listing {
        let source = self.cx.source;
        let title = self.sheet.heading.title;
        let is_alone = self.sheet.puzzles.len() == 1 && source.span == source.section;
        let (name, surroundings) = if is_alone {
            (title.or(written.label), source.span.trim(source.text))
        } else {
            (written.label.or(title), written.label.unwrap_or(written.span))
        };
        let size = written.puzzle.size();
        let givens = prose::count(written.puzzle.given_cells().count(), "given");
        Listing {
            name: name.map(|span| prose::caption(span.of(source.text))),
            detail: format!("{size} by {size}, {givens}"),
            span: written.span.cover(surroundings),
            anchor: written.anchor,
        }
    }
}

impl<'a> Sudoku<'a> {
    fn text(self) -> &'a str {
        self.cx.source.text
    }

    fn puzzle(self) -> &'a Puzzle {
        &self.written.puzzle
    }

    fn symbols(self) -> &'a Symbols {
        &self.written.symbols
    }

    fn pos(self, cell: usize) -> Pos {
        self.puzzle().rules.pos(cell)
    }

    fn shows_digits(self) -> bool {
        self.cx.env.settings.spoilers
    }

    /// None unless the puzzle is legal.
    fn judgement(self) -> Option<Arc<Judgement>> {
        self.written.is_legal().then(|| Judgement::of(self.puzzle(), self.cx.env))
    }

    fn solution(self) -> Option<Vec<Digit>> {
        self.judgement()?.unique().map(<[Digit]>::to_vec)
    }

    /// The rating of a unique classic puzzle, in words.
    fn difficulty(self) -> Option<String> {
        let explanation = self.explanation(true);
        match explanation.hardest() {
            Some(step) => Some(step.difficulty()),
            None if explanation.end == End::Stuck => Some("beyond the known techniques".into()),
            None => None,
        }
    }

    /// "5 in r1c1"
    fn name(self, cell: usize, digit: Digit) -> String {
        format!("{} in {}", self.symbols().name(digit), self.pos(cell))
    }

    /// "r1c1, r1c2 and r1c3"
    fn cell_names(self, cells: &[usize]) -> String {
        prose::and(cells.iter().map(|&cell| self.pos(cell)))
    }

    /// Writes digits into cells, or clears them with 0.
    fn set_cells(self, cells: impl IntoIterator<Item = (usize, Digit)>) -> Change {
        let cells: Vec<_> = cells.into_iter().collect();
        let result = self.puzzle().with(cells.iter().copied());
        self.change(self.written.edits(self.text(), cells), &result)
    }

    /// Edits that are meant to turn this puzzle into `result`.
    fn change(self, edits: Vec<Edit>, result: &Puzzle) -> Change {
        let (old, new) = (self.puzzle().fingerprint(), result.fingerprint());
        let intent =
            if self.written.is_sound { Intent::Replace { old, new } } else { Intent::Mend };
        Change { edits, intent }
    }
}

impl Page for SudokuPage<'_> {
    fn heading(&self) -> &Heading {
        &self.sheet.heading
    }

    fn problems(&self) -> &[Finding] {
        &self.sheet.problems
    }

    fn check(&self, findings: &mut Findings) {
        for sudoku in self.puzzles() {
            checks::run(sudoku, findings);
        }
    }

    fn identities(&self) -> Vec<(u128, Span)> {
        let sound = self.sheet.puzzles.iter().filter(|written| written.is_sound);
        sound.map(|written| (written.puzzle.fingerprint(), written.anchor)).collect()
    }

    fn hover(&self, offset: usize) -> Option<(Span, Markup)> {
        self.puzzles().find_map(|sudoku| hover::hover(sudoku, offset))
    }

    fn assists(&self, offset: usize) -> Vec<Assist> {
        tools::offered(self, offset)
    }

    fn run_assist(&self, id: &str, offset: usize) -> Result<Change, String> {
        tools::run(self, id, offset)
    }

    fn listings(&self) -> Vec<Listing> {
        self.sheet.puzzles.iter().map(|written| self.listing(written)).collect()
    }

    fn summary(&self, index: usize) -> String {
        let sudoku = self.puzzle(index);
        let rules = &sudoku.puzzle().rules;
        let mut parts = vec![prose::count(sudoku.puzzle().given_cells().count(), "given")];
        if !rules.is_classic() {
            parts.push(prose::count(rules.constraints.len(), "constraint"));
        }
        match sudoku.judgement() {
            Some(judgement) => {
                parts.push(judgement.words());
                if judgement.unique().is_some() && rules.is_classic() {
                    parts.extend(sudoku.difficulty());
                }
            }
            None => parts.push("has errors".into()),
        }
        parts.join(" · ")
    }

    fn preview(&self, index: usize, view: View) -> Preview {
        drawing::preview(self.puzzle(index), view)
    }

    fn figure(&self, index: usize) -> Result<Figure, String> {
        Ok(drawing::figure(self.puzzle(index)))
    }

    fn hints(&self) -> Vec<Hint> {
        self.puzzles().flat_map(navigation::hints).collect()
    }

    fn highlights(&self, offset: usize) -> Vec<Span> {
        self.puzzles().flat_map(|sudoku| navigation::highlights(sudoku, offset)).collect()
    }

    fn definition(&self, offset: usize) -> Option<Span> {
        self.puzzles().find_map(|sudoku| navigation::definition(sudoku, offset))
    }

    fn tokens(&self) -> Vec<(Span, Token)> {
        let mut tokens = Vec::new();
        for written in &self.sheet.puzzles {
            for (cell, span) in written.cells() {
                let is_empty = written.puzzle.givens[cell] == 0;
                tokens.push((span, if is_empty { Token::Blank } else { Token::Given }));
            }
        }
        tokens
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        self.puzzles().flat_map(|sudoku| navigation::completions(sudoku, offset)).collect()
    }

    fn values(&self, keyword: &str) -> Vec<(&'static str, &'static str)> {
        const BOXES: [&str; 9] = ["2x2", "2x3", "3x2", "2x4", "3x3", "2x5", "3x4", "4x4", "5x5"];
        const SYMBOLS: [&str; 3] = ["123456789", "0123456789ABCDEF", "123456789ABCDEFG"];
        match keyword {
            "rules" => Kind::rules()
                .map(|kind| (kind.spec().name, kind.spec().summary))
                .chain([("classic", "Rows, columns and boxes only.")])
                .collect(),
            "symmetry" => Symmetry::NAMES
                .map(|(name, _)| (name, "A pattern that the places of the givens keep."))
                .into(),
            "box" => BOXES.map(|shape| (shape, "Rows by columns.")).into(),
            "symbols" => SYMBOLS.map(|symbols| (symbols, "In order of value.")).into(),
            _ => Vec::new(),
        }
    }

    fn format(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, written) in self.sheet.puzzles.iter().enumerate() {
            if written.is_sound && !written.layout.is_flat() && !self.shares_line(index) {
                let lines = write::drawn(&written.puzzle, &written.symbols);
                edits.extend(self.redraw(index).with(&lines));
            }
        }
        edits
    }

    fn meanings(&self) -> Vec<Meaning> {
        let meaning =
            |it: &Written| Meaning { fingerprint: it.puzzle.fingerprint(), is_sound: it.is_sound };
        self.sheet.puzzles.iter().map(meaning).collect()
    }

    fn caveat(&self, index: usize) -> Option<String> {
        let sudoku = self.puzzle(index);
        let cause = match sudoku.judgement().as_deref() {
            Some(Judgement::Unique(_)) => return None,
            Some(Judgement::Multiple { .. }) => "has more than one solution",
            Some(Judgement::Unsolvable(_)) => "has no solution",
            Some(Judgement::Undecided) => "could not be solved within the time limit",
            None if sudoku.written.is_sound => "breaks its own rules",
            None => "has a row or a rule that could not be read",
        };
        Some(format!("this puzzle {cause}, so it has no answer to publish"))
    }

    fn has_link(&self, index: usize) -> bool {
        self.sheet.puzzles[index].is_sound
    }

    fn link(&self, index: usize, site: Site) -> Result<String, String> {
        if !self.has_link(index) {
            return Err("a row or a rule could not be read, and a link would leave it out".into());
        }
        let sudoku = self.puzzle(index);
        link::export(&self.sheet.shared(index, sudoku.text(), sudoku.solution()), site)
    }
}
