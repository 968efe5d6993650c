//! An imported puzzle as text, which is read back before anyone gets it.

use base::{Budget, prose};
use syntax::{Diagnostic, Grammar, Severity, author, instructions};

use super::{LinkedPuzzle, MAX_ITEMS, UNCHECKED};
use crate::read::{self, ParsedPuzzle, SudokuGrammar};
use crate::solve::{self, Verdict};
use crate::{Digit, Drawing, DrawingKind, EMPTY, MAX_SIZE, Puzzle, validate, write};

#[derive(Clone, Debug, Default)]
pub struct Imported {
    pub title: Option<String>,
    pub(super) author: Option<String>,
    pub(super) instructions: Option<String>,
    pub unchecked: Option<String>,
    /// The grid, with the directives that make up the puzzle.
    pub(super) body: String,
    /// The value of `solution:`.
    pub solution: Option<String>,
    /// As much of the solution as the link has, where that is not all of it.
    pub(super) expected: Vec<Digit>,
}

impl From<LinkedPuzzle> for Imported {
    fn from(linked: LinkedPuzzle) -> Imported {
        let LinkedPuzzle { puzzle, symbols, .. } = &linked;
        let geometry = puzzle.geometry();
        let paragraphs = linked.paragraphs();
        let paragraphs = paragraphs
            .iter()
            .filter(|it| !it.is_empty())
            .map(|it| format!("\n{}\n", it.join("\n")));
        let whole =
            linked.solution.as_ref().filter(|it| geometry.cells().all(|cell| it[cell] != EMPTY));
        Imported {
            body: write::section_in(puzzle, symbols) + &String::from_iter(paragraphs),
            solution: whole.map(|it| write::flat(&puzzle.filled(it), symbols)),
            expected: linked.solution.unwrap_or_default(),
            title: linked.title,
            author: linked.author,
            instructions: linked.instructions,
            unchecked: linked.unchecked,
        }
    }
}

impl LinkedPuzzle {
    /// The lines below the grid: the constraints, the fog and the drawings.
    pub(super) fn paragraphs(&self) -> [Vec<String>; 3] {
        let fog = self.fog.iter().flat_map(|fog| write::fog(fog, self.puzzle.geometry()));
        let drawings = self.drawings.iter().flat_map(line_by_line).map(|it| write::drawing(&it));
        [self.lines.clone(), fog.collect(), drawings.collect()]
    }
}

/// A drawing of ours has one line of text, so a text of several becomes a drawing for each.
fn line_by_line(drawing: &Drawing) -> Vec<Drawing> {
    let lines = Vec::from_iter(drawing.text.lines().take(MAX_SIZE));
    if drawing.kind != DrawingKind::Text || lines.len() < 2 {
        return vec![Drawing { text: one_line(&drawing.text), ..drawing.clone() }];
    }
    let (right, down) = (-drawing.angle).to_radians().sin_cos();
    let line = |(index, text): (usize, &&str)| {
        let offset = drawing.width * (index as f64 - (lines.len() - 1) as f64 / 2.0);
        let spots = vec![drawing.middle().moved(offset * down, offset * right)];
        Drawing { text: one_line(text), spots, ..drawing.clone() }
    };
    lines.iter().enumerate().filter(|(_, text)| !text.trim().is_empty()).map(line).collect()
}

impl Imported {
    /// As `.sudoku` text.
    pub fn text(&self) -> String {
        let solution = self.solution.iter().map(|it| format!("\nsolution: {}\n", one_line(it)));
        self.head() + &self.body + &String::from_iter(solution)
    }

    fn head(&self) -> String {
        let mut text = String::new();
        if let Some(title) = &self.title {
            text += &format!("title: {}\n", one_line(title).trim());
        }
        if let Some(name) = &self.author {
            text += &author::directive(one_line(name).trim());
        }
        if let Some(words) = &self.instructions {
            text += &instructions::directive(words.lines().map(one_line), SudokuGrammar.keywords());
        }
        if let Some(rule) = &self.unchecked {
            text += &format!("unchecked: {}\n", one_line(rule));
        }
        if text.is_empty() { text } else { text + "\n" }
    }

    /// The puzzle in the text, and the errors that reading it gives.
    fn read_back(&self) -> Result<(ParsedPuzzle, Vec<Diagnostic>), String> {
        let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
        for chunk in read::read_all(&self.text()) {
            puzzles.extend(chunk.puzzles);
            errors.extend(
                chunk.problems.into_iter().filter(|it| it.code.severity() == Severity::Error),
            );
        }
        match (<[_; 1]>::try_from(puzzles), errors.first()) {
            (Ok([puzzle]), _) => Ok((puzzle, errors)),
            (Err(_), Some(error)) => Err(unwritable(error)),
            (Err(_), None) => Err("the link's rules would be read as a second puzzle".into()),
        }
    }

    /// For the text of another program's link. A constraint that cannot hold must mean something else,
    /// and one that cannot even be read becomes a comment.
    pub(super) fn settled(mut self, budget: &Budget) -> Result<Imported, String> {
        if self.body.lines().count() > 2 * MAX_ITEMS {
            return Err(format!("the link has more than {MAX_ITEMS} constraints or drawings"));
        }
        let (mut parsed, mut errors) = self.read_back()?;
        if !errors.is_empty() && self.unchecked.is_none() {
            self.unchecked = Some(UNCHECKED.into());
            (parsed, errors) = self.read_back()?;
        }
        if !errors.is_empty() {
            self.set_aside(&errors, parsed.span.end());
            (parsed, errors) = self.read_back()?;
        }
        if let Some(error) = errors.first() {
            return Err(unwritable(error));
        }
        // With nothing that could hold a rule, a puzzle without a solution is a draft.
        let may_hold_rule = self.instructions.is_some() || !parsed.drawings.is_empty();
        if self.unchecked.is_none()
            && match self.expected.iter().any(|&it| it != EMPTY) {
                true => leads_to(&parsed.puzzle, &self.expected, budget) == Some(false),
                false => may_hold_rule && leads_to(&parsed.puzzle, &[], budget) == Some(false),
            }
        {
            self.unchecked = Some(UNCHECKED.into());
        }
        Ok(self)
    }

    /// For the source in a link of ours. None if this version cannot read it.
    pub(super) fn judged(mut self, budget: &Budget) -> Option<Imported> {
        let (parsed, _) = self.read_back().ok().filter(|(_, errors)| errors.is_empty())?;
        let stated = parsed.solution.as_ref().map(|it| it.fill(&parsed.puzzle).givens);
        if self.unchecked.is_none()
            && stated.is_some_and(|it| leads_to(&parsed.puzzle, &it, budget) == Some(false))
        {
            self.unchecked = Some(UNCHECKED.into());
        }
        Some(self)
    }

    /// Makes a comment of each line below the grid that has an error.
    fn set_aside(&mut self, errors: &[Diagnostic], grid_end: usize) {
        let (mut start, mut body) = (self.head().len(), String::new());
        for line in self.body.split_inclusive('\n') {
            let span = start..start + line.len();
            if let Some(error) =
                errors.iter().find(|it| start > grid_end && span.contains(&it.span.start()))
            {
                body += &format!("# {}:\n# ", prose::sentence(&one_line(&error.message)));
            }
            body += line;
            start = span.end;
        }
        self.body = body;
    }
}

/// Whether the puzzle has one solution, which agrees with those `expected` digits that are not empty.
/// None if that is not known.
pub fn leads_to(puzzle: &Puzzle, expected: &[Digit], budget: &Budget) -> Option<bool> {
    let known = || {
        puzzle
            .geometry()
            .cells()
            .filter_map(|cell| Some((cell, *expected.get(cell).filter(|&&it| it != EMPTY)?)))
    };
    if !validate::is_valid(puzzle) || !validate::is_valid(&puzzle.with(known())) {
        return Some(false);
    }
    match solve::verdict(puzzle, budget) {
        Verdict::Unique(found) => Some(known().all(|(cell, digit)| found[cell] == digit)),
        Verdict::Multiple(..) | Verdict::Unsolvable => Some(false),
        Verdict::Undecided => None,
    }
}

fn unwritable(error: &Diagnostic) -> String {
    format!("the link's puzzle cannot be written in a .sudoku file: {}", error.message)
}

pub(super) fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { prose::printable(c) }).collect()
}
