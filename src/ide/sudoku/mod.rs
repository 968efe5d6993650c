//! The editor's view of `.sudoku` text.

mod answers;
mod assists;
mod candidates;
mod checks;
mod constraints;
mod draw_line;
mod drawing;
mod explained;
mod figure;
pub(crate) mod flawless;
mod form;
mod hidden;
mod hints;
mod hover;
mod judgement;
mod likeness;
mod marks;
mod navigation;
mod own_rules;
mod pasted_link;
mod path;
mod publishing;
mod puzzle;
mod reshape;
mod setting;
mod starts;

use std::time::Duration;

use base::prose;
use sudoku::link::Site;
use sudoku::read::{self, ParsedChunk, ParsedPuzzle};
use sudoku::{Geometry, validate};
use syntax::{Code, Diagnostic, Edit, SectionInfo, Span};

pub use self::answers::{Found, Questions, SolvedSudoku};
pub(super) use self::assists::SUGGESTING;
pub use self::explained::{ExplainedSudoku, Inquiry};
use self::own_rules::Expressions;
pub use self::path::Stall;
pub use self::publishing::import_link;
use self::puzzle::Sudoku;
pub(super) use self::setting::offers;
use crate::analysis::{
    Assist, Attempt, Checks, Completion, Context, Diagnostics, Figure, Form, Game, Hint, HintStage,
    Likeness, Lookups, Markup, Meaning, Occurrence, Operation, OutlineItem, Preview, Puzzles,
    Redraw, Rewrites, Signature, Token, View,
};

pub(super) struct SudokuAnalysis<'a> {
    cx: Context<'a>,
    chunk: ParsedChunk,
    /// Preparing a setter's own rules can take a good part of the time limit.
    reading_time: Duration,
}

impl<'a> SudokuAnalysis<'a> {
    pub(super) fn read(cx: Context<'a>) -> SudokuAnalysis<'a> {
        let start = cx.env.task.now();
        let chunk = read::read(&cx.source, &cx.env.settings.sudoku_rules);
        SudokuAnalysis { reading_time: cx.env.task.now() - start, chunk, cx }
    }

    /// Runs `work` on each puzzle. The time limit is for all its searches, and its share of the reading.
    fn map_timed<T>(&self, mut work: impl FnMut(Sudoku) -> T) -> impl Iterator<Item = T> {
        let share = self.reading_time / self.chunk.puzzles.len().max(1) as u32;
        let time = self.cx.env.settings.time_limit.saturating_sub(share);
        self.chunk.puzzles.iter().map(move |parsed| {
            let cx = &Context { env: self.cx.env.ending_after(time), ..self.cx };
            work(Sudoku { cx, parsed, has_own_section: self.has_own_section() })
        })
    }

    fn expressions(&self) -> Expressions<'_> {
        Expressions { source: &self.cx.source, rules: &self.chunk.own_rules }
    }

    fn puzzle(&self, index: usize) -> Sudoku<'_> {
        let parsed = &self.chunk.puzzles[index];
        Sudoku { cx: &self.cx, parsed, has_own_section: self.has_own_section() }
    }

    /// Whether it is one puzzle, and all of a section.
    fn has_own_section(&self) -> bool {
        self.chunk.puzzles.len() == 1 && self.cx.source.span == self.cx.source.section
    }

    fn puzzles(&self) -> impl Iterator<Item = Sudoku<'_>> {
        (0..self.chunk.puzzles.len()).map(|index| self.puzzle(index))
    }

    /// The index of the puzzle on whose lines the cursor is, or of the section's only one.
    fn index_at(&self, offset: usize) -> Option<usize> {
        let puzzles = &self.chunk.puzzles;
        if puzzles.len() == 1 {
            return Some(0);
        }
        let cursor = Span::point(offset);
        let line = syntax::line_around(self.cx.source.text, cursor);
        let touched_by = |span: Span| puzzles.iter().position(|parsed| parsed.span.touches(span));
        touched_by(cursor).or_else(|| touched_by(line))
    }

    /// Whether the author is typing this puzzle, and has made no mistake in it so far.
    fn is_unfinished(&self, index: usize) -> bool {
        let is_excused = |problem: &Diagnostic| {
            self.cx.source.excuse_unfinished_value(problem.clone()).code == Code::Unfinished
        };
        !self.chunk.problems.is_empty()
            && self.chunk.problems.iter().all(is_excused)
            && validate::is_valid(self.puzzle(index).puzzle())
    }

    fn redraw(&self, index: usize) -> Redraw<'_> {
        Redraw {
            text: self.cx.source.text,
            cells: self.chunk.puzzles[index].cells().map(|(_, span)| span).collect(),
            bounds: self.room_for(index),
        }
    }

    /// Whether another puzzle starts or ends on one of its lines.
    fn shares_line(&self, index: usize) -> bool {
        let puzzles = &self.chunk.puzzles;
        let around = &puzzles[index.saturating_sub(1)..puzzles.len().min(index + 2)];
        around.windows(2).any(|pair| {
            let between = self.cx.source.text.get(pair[0].span.end()..pair[1].span.start());
            between.is_none_or(|between| !between.contains(['\n', '\r']))
        })
    }

    /// The text around a puzzle that belongs to no other puzzle, and to no directive's block.
    fn room_for(&self, index: usize) -> Span {
        let source = self.cx.source;
        let puzzles = &self.chunk.puzzles;
        let lines_of = |parsed: &ParsedPuzzle| syntax::line_around(source.text, parsed.span);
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

    fn outline_item(&self, parsed: &ParsedPuzzle) -> OutlineItem {
        let source = self.cx.source;
        let title = self.chunk.section_info.title;
        let (name, surroundings) = if self.has_own_section() {
            (title.or(parsed.label), source.span.trim(source.text))
        } else {
            (parsed.label.or(title), parsed.label.unwrap_or(parsed.span))
        };
        let Geometry { rows, columns, .. } = parsed.puzzle.geometry();
        let givens = prose::count(parsed.puzzle.given_cells().count(), "given");
        OutlineItem {
            name: name.map(|span| prose::caption(span.of(source.text))),
            detail: format!("{rows} by {columns}, {givens}"),
            span: parsed.span.cover(surroundings),
            anchor: parsed.anchor,
        }
    }
}

impl Checks for SudokuAnalysis<'_> {
    fn section_info(&self) -> &SectionInfo {
        &self.chunk.section_info
    }

    fn problems(&self) -> &[Diagnostic] {
        &self.chunk.problems
    }

    fn check(&self, diagnostics: &mut Diagnostics) {
        self.map_timed(|sudoku| checks::run(sudoku, diagnostics)).for_each(drop);
    }

    fn identities(&self) -> Vec<(u128, Span)> {
        let sound = self.puzzles().filter(|sudoku| sudoku.parsed.is_sound);
        sound
            .map(|it| (likeness::identity(it, &self.chunk.section_info), it.parsed.anchor))
            .collect()
    }

    fn size_of_rules(&self) -> usize {
        let constraints = self.chunk.puzzles.iter().flat_map(|it| &it.puzzle.rules.constraints);
        constraints
            .flat_map(|it| &it.own_rule)
            .map(|it| it.statement.formula.operations.len())
            .sum()
    }

    fn likenesses(&self) -> Vec<(Likeness, Span)> {
        let info = &self.chunk.section_info;
        self.puzzles().filter_map(|it| Some((likeness::of(it, info)?, it.parsed.anchor))).collect()
    }
}

impl Lookups for SudokuAnalysis<'_> {
    fn hover(&self, offset: usize) -> Option<(Span, Markup)> {
        let of_puzzle = || self.puzzles().find_map(|sudoku| hover::hover(sudoku, offset));
        let Some((span, mut markup)) = self.expressions().hover(offset) else { return of_puzzle() };
        self.puzzles().take(1).for_each(|sudoku| hidden::on_name(sudoku, span, &mut markup));
        Some((span, markup))
    }

    fn hints(&self) -> Vec<Hint> {
        self.puzzles().flat_map(hints::of_rows).collect()
    }

    fn highlights(&self, offset: usize) -> Vec<Span> {
        match self.expressions().highlights(offset) {
            names if names.is_empty() => {
                self.puzzles().flat_map(|sudoku| navigation::highlights(sudoku, offset)).collect()
            }
            names => names,
        }
    }

    fn definition(&self, offset: usize) -> Option<Span> {
        let of_cell = || self.puzzles().find_map(|sudoku| navigation::definition(sudoku, offset));
        self.expressions().declaration(offset).or_else(of_cell)
    }

    fn tokens(&self) -> Vec<(Span, Token)> {
        let mut tokens = self.expressions().tokens();
        for parsed in &self.chunk.puzzles {
            for (cell, span) in parsed.cells() {
                let is_empty = !parsed.puzzle.is_given(cell);
                tokens.push((span, if is_empty { Token::Blank } else { Token::Given }));
            }
        }
        tokens
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        let candidates = self.puzzles().flat_map(|sudoku| navigation::completions(sudoku, offset));
        let names = self.expressions().completions(offset);
        let numbers = constraints::numbers::completions(&self.cx, offset);
        let starts = starts::completions(self, offset);
        let cells = setting::cell_names(self, offset);
        let drawings = draw_line::completions(self, offset);
        candidates.chain([starts, names, numbers, cells, drawings].concat()).collect()
    }
}

impl Rewrites for SudokuAnalysis<'_> {
    fn assists(&self, offset: usize) -> Vec<Assist> {
        assists::offered(self, offset)
    }

    fn run_assist(&self, id: &str, offset: usize) -> Attempt {
        assists::run(self, id, offset)
    }

    fn forms(&self) -> Vec<Form> {
        self.puzzles().filter_map(form::of).collect()
    }

    fn format(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, parsed) in self.chunk.puzzles.iter().enumerate() {
            if parsed.is_sound && !parsed.layout.is_flat() && !self.shares_line(index) {
                let lines = reshape::lines(self.puzzle(index), &parsed.puzzle);
                edits.extend(self.redraw(index).with(&lines));
            }
        }
        edits
    }

    fn meanings(&self) -> Vec<Meaning> {
        let meaning = |it: &ParsedPuzzle| Meaning {
            fingerprint: it.puzzle.fingerprint(),
            is_sound: it.is_sound,
        };
        self.chunk.puzzles.iter().map(meaning).collect()
    }
}

impl Puzzles for SudokuAnalysis<'_> {
    fn outline_items(&self) -> Vec<OutlineItem> {
        self.chunk.puzzles.iter().map(|parsed| self.outline_item(parsed)).collect()
    }

    fn summary(&self, index: usize) -> String {
        let sudoku = self.puzzle(index);
        let rules = &sudoku.puzzle().rules;
        let mut parts = vec![prose::count(sudoku.puzzle().given_cells().count(), "given")];
        if !rules.constraints.is_empty() {
            parts.push(prose::count(rules.constraints.len(), "constraint"));
        }
        match sudoku.judgement() {
            Some(judgement) => {
                parts.push(sudoku.solutions_in_words(&judgement));
                if judgement.unique().is_some() {
                    parts.extend(sudoku.difficulty());
                }
            }
            None if self.is_unfinished(index) => parts.push("unfinished".into()),
            None if sudoku.is_left_unchecked() => {
                parts.push("undecided: a rule is unchecked".into())
            }
            None => parts.push("has errors".into()),
        }
        if sudoku.parsed.unchecked.is_none() && sudoku.may_lack_rule() {
            parts.push("a rule in the instructions or drawings may be unchecked".into());
        }
        parts.join(" · ")
    }

    fn preview(&self, index: usize, view: View) -> Preview {
        drawing::preview(self, index, view)
    }

    fn operate(&self, index: usize, operation: &Operation) -> Attempt {
        setting::operate(self, index, operation)
    }

    fn figure(&self, index: usize) -> Result<Figure, String> {
        Ok(figure::figure(self.puzzle(index), self.section_info().title))
    }

    fn game(&self, index: usize) -> Result<Game, String> {
        Ok(figure::game(self.puzzle(index)))
    }

    fn caveat(&self, index: usize) -> Option<String> {
        publishing::caveat(self.puzzle(index))
    }
}

/// What only sudoku have.
impl SudokuAnalysis<'_> {
    /// With spoilers on, a hover tells all at once.
    pub(super) fn wants_hint(&self, offset: usize) -> bool {
        let sudoku = self.index_at(offset).map(|index| self.puzzle(index));
        sudoku.is_some_and(|it| !it.shows_digits() && hints::has_steps(it))
    }

    pub(super) fn give_hint(&self, stage: HintStage, offset: usize) -> Option<String> {
        Some(hints::stages::message(self.puzzle(self.index_at(offset)?), stage))
    }

    /// The places that have a name of the author's, in order.
    pub(super) fn occurrences(&self) -> Vec<Occurrence> {
        self.expressions().occurrences()
    }

    pub(super) fn signature(&self, offset: usize) -> Option<Signature> {
        self.expressions().signature(offset)
    }

    pub(super) fn has_link(&self, index: usize) -> bool {
        self.chunk.puzzles[index].is_sound
    }

    pub(super) fn link(&self, index: usize, site: Site) -> Result<String, String> {
        publishing::link(self.puzzle(index), &self.chunk.section_info, site)
    }
}
