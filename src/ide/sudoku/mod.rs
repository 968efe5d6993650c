//! The editor's view of `.sudoku` text.

mod checks;
mod drawing;
mod hover;
mod judgement;
mod navigation;
mod tools;

use std::sync::Arc;

use self::judgement::Judgement;
use super::page::{Context, Page};
use super::redraw::Redraw;
use super::{Completion, Hint, Listing, Markup, Preview, Report, Token, View};
use crate::base::prose;
use crate::render::Figure;
use crate::sudoku::link::{self, Site};
use crate::sudoku::logic::End;
use crate::sudoku::read::{self, Sheet, Written};
use crate::sudoku::variants::Kind;
use crate::sudoku::{Digit, Symmetry, validate, write};
use crate::syntax::{self, Edit, Heading, Span};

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
        let (puzzles, cursor) = (&self.sheet.puzzles, Span::point(offset));
        let line = syntax::line_around(self.cx.source.text, cursor);
        let on = |span: Span| puzzles.iter().position(|written| written.span.touches(span));
        on(cursor).or_else(|| on(line)).or((puzzles.len() == 1).then_some(0))
    }

    fn redraw(&self, index: usize) -> Redraw<'_> {
        let Context { source, .. } = self.cx;
        let lines = |index: usize| {
            Some(syntax::line_around(source.text, self.sheet.puzzles.get(index)?.span))
        };
        // A frame between two grids belongs to the upper one.
        let after = |lines: Span| {
            syntax::raw_lines(source.text, Span::new(lines.end(), source.span.end()))
                .nth(1)
                .map_or(lines.end(), |it| it.1)
        };
        let own = lines(index).unwrap_or_default();
        let start = index
            .checked_sub(1)
            .and_then(lines)
            .map_or(source.span.start(), |above| after(above).min(own.start()).max(above.end()));
        let end = lines(index + 1).map_or(source.span.end(), |below| below.start());
        let blocks =
            source.directives.iter().map(|it| it.block.end()).filter(|&it| it <= own.start());
        let start = blocks.fold(start, usize::max);
        Redraw {
            text: source.text,
            cells: self.sheet.puzzles[index].cells().map(|it| it.1).collect(),
            bounds: Span::new(start.min(end), end),
        }
    }
}

impl<'a> Sudoku<'a> {
    fn text(self) -> &'a str {
        self.cx.source.text
    }

    fn shows_digits(self) -> bool {
        self.cx.env.settings.spoilers
    }

    /// None unless the puzzle was read whole, and breaks no rule as it stands.
    fn judgement(self) -> Option<Arc<Judgement>> {
        (self.written.is_sound && validate::is_valid(&self.written.puzzle))
            .then(|| Judgement::of(&self.written.puzzle, self.cx.env))
    }

    fn solution(self) -> Option<Vec<Digit>> {
        self.judgement()?.unique().map(<[Digit]>::to_vec)
    }

    /// "5 in r1c1"
    fn name(self, (cell, digit): (usize, Digit)) -> String {
        format!("{} in {}", self.written.symbols.name(digit), self.written.puzzle.rules.pos(cell))
    }

    fn edits(self, changes: impl IntoIterator<Item = (usize, Digit)>) -> Vec<Edit> {
        self.written.edits(self.text(), changes)
    }
}

impl Page for SudokuPage<'_> {
    fn heading(&self) -> &Heading {
        &self.sheet.heading
    }

    fn check(&self) -> Report {
        let mut findings = self.sheet.problems.clone();
        self.puzzles().for_each(|sudoku| checks::run(sudoku, &mut findings));
        let sound = self.sheet.puzzles.iter().filter(|written| written.is_sound);
        Report {
            findings,
            puzzles: sound.map(|it| (it.puzzle.fingerprint(), it.anchor)).collect(),
            ..Report::default()
        }
    }

    fn hover(&self, offset: usize) -> Option<(Span, Markup)> {
        self.puzzles().find_map(|sudoku| hover::hover(sudoku, offset))
    }

    fn tools(&self, offset: usize) -> Vec<&'static str> {
        tools::offered(self, offset)
    }

    fn run_tool(&self, title: &str, offset: usize) -> Result<Vec<Edit>, String> {
        tools::run(self, title, offset)
    }

    fn listings(&self) -> Vec<Listing> {
        let (source, title) = (self.cx.source, self.sheet.heading.title);
        let is_alone = self.sheet.puzzles.len() == 1 && source.span == source.section;
        let listing = |written: &Written| Listing {
            name: if is_alone { title.or(written.label) } else { written.label.or(title) }
                .map(|it| it.of(source.text).to_owned()),
            detail: format!(
                "{0} by {0}, {1}",
                written.puzzle.size(),
                prose::count(written.puzzle.given_cells().count(), "given")
            ),
            span: written.span.cover(if is_alone {
                source.span.trim(source.text)
            } else {
                written.label.unwrap_or(written.span)
            }),
            anchor: written.anchor,
        };
        self.sheet.puzzles.iter().map(listing).collect()
    }

    fn summary(&self, index: usize) -> String {
        let sudoku = self.puzzle(index);
        let puzzle = &sudoku.written.puzzle;
        let mut parts = vec![prose::count(puzzle.given_cells().count(), "given")];
        parts.extend(
            (!puzzle.rules.is_classic())
                .then(|| prose::count(puzzle.rules.constraints.len(), "constraint")),
        );
        let judgement = sudoku.judgement();
        parts.push(judgement.as_ref().map_or("has errors".into(), |judgement| judgement.words()));
        if judgement.is_some_and(|it| it.unique().is_some()) && puzzle.rules.is_classic() {
            let explanation = sudoku.explanation(true);
            parts.extend(match (explanation.hardest(), &explanation.end) {
                (Some(step), _) => Some(format!(
                    "{} {}, {}",
                    step.rating.band().name(),
                    step.rating,
                    step.technique
                )),
                (None, End::Stuck) => Some("beyond the known techniques".into()),
                (None, _) => None,
            });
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
        self.puzzles().find_map(|sudoku| {
            Some(sudoku.written.span_of(navigation::named_cell(sudoku, offset)?))
        })
    }

    fn tokens(&self) -> Vec<(Span, Token)> {
        let token = |written: &Written, cell: usize| {
            if written.puzzle.givens[cell] == 0 { Token::Blank } else { Token::Given }
        };
        self.sheet
            .puzzles
            .iter()
            .flat_map(|written| {
                written.cells().map(move |(cell, span)| (span, token(written, cell)))
            })
            .collect()
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        self.puzzles().flat_map(|sudoku| navigation::completions(sudoku, offset)).collect()
    }

    fn values(&self, keyword: &str) -> Vec<(&'static str, &'static str)> {
        match keyword {
            "rules" => Kind::rules()
                .map(|it| (it.spec().name, it.spec().summary))
                .chain([("classic", "Rows, columns and boxes only.")])
                .collect(),
            "symmetry" => Symmetry::NAMES
                .map(|it| (it.0, "A pattern that the places of the givens keep."))
                .into(),
            "box" => ["2x2", "2x3", "3x2", "2x4", "3x3", "2x5", "3x4", "4x4", "5x5"]
                .map(|it| (it, "Rows by columns."))
                .into(),
            "symbols" => ["123456789", "0123456789ABCDEF", "123456789ABCDEFG"]
                .map(|it| (it, "In order of value."))
                .into(),
            _ => Vec::new(),
        }
    }

    fn format(&self) -> Vec<Edit> {
        let drawn = self
            .sheet
            .puzzles
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_sound && !it.layout.is_flat());
        drawn
            .filter_map(|(index, it)| {
                self.redraw(index).with(&write::drawn(&it.puzzle, &it.symbols))
            })
            .collect()
    }

    fn meaning(&self) -> Vec<u128> {
        self.sheet
            .puzzles
            .iter()
            .map(|it| it.puzzle.fingerprint() ^ u128::from(it.is_sound))
            .collect()
    }

    fn link(&self, index: usize) -> Option<Result<String, String>> {
        let sudoku = Some(self.puzzle(index)).filter(|it| it.written.is_sound)?;
        let solution = sudoku.solution().filter(|_| sudoku.shows_digits());
        Some(link::export(&self.sheet.shared(index, sudoku.text(), solution), Site::SudokuPad))
    }
}
