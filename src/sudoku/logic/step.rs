//! A step, and the place to which techniques bring theirs.

use super::{Board, Candidate, Rating};
use crate::base::{Budget, Stopped};
use crate::sudoku::Digits;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) technique: &'static str,
    pub(crate) rating: Rating,
    /// One sentence.
    pub(crate) text: String,
    pub(crate) place: Vec<Candidate>,
    pub(crate) eliminate: Vec<Candidate>,
    /// The cells that the reasoning runs through.
    pub(crate) cells: Vec<usize>,
}

impl Step {
    /// "hard 4.2, XY-Wing"
    pub(crate) fn difficulty(&self) -> String {
        format!("{} {}, {}", self.rating.band().name(), self.rating, self.technique)
    }
}

/// A technique's name, and the rating of one use of it.
pub(super) type Label = (&'static str, u8);

pub(super) enum Effect {
    Place(Candidate),
    Eliminate(Vec<Candidate>),
}

/// An error ends the technique: the budget has run out, or it can find nothing easier.
pub(super) type Flow = Result<(), Stopped>;

/// Keeps the easiest step that it is offered.
pub(super) struct StepCollector<'a> {
    pub(super) budget: &'a Budget<'a>,
    pub(super) best: Option<Step>,
    /// The name and the lowest rating of the technique that is running.
    pub(super) running: Label,
    /// The lowest rating that is of no interest.
    ceiling: u8,
    accept: &'a mut dyn FnMut(&Step) -> bool,
}

impl<'a> StepCollector<'a> {
    pub(super) fn new(
        most: Rating,
        budget: &'a Budget<'a>,
        accept: &'a mut dyn FnMut(&Step) -> bool,
    ) -> StepCollector<'a> {
        StepCollector { budget, best: None, running: ("", 0), ceiling: most.0 + 1, accept }
    }

    pub(super) fn wants(&self, rating: u8) -> bool {
        rating < self.ceiling
    }

    /// `reason` starts the step's sentence, and the effect ends it.
    pub(super) fn offer(
        &mut self,
        board: &Board,
        (technique, rating): Label,
        cells: &[usize],
        effect: Effect,
        reason: impl FnOnce() -> String,
    ) -> Flow {
        self.budget.spend(10)?;
        let (place, mut eliminate) = match effect {
            Effect::Place(candidate) => (vec![candidate], Vec::new()),
            Effect::Eliminate(candidates) => (Vec::new(), candidates),
        };
        if !self.wants(rating) || (place.is_empty() && eliminate.is_empty()) {
            return Ok(());
        }
        eliminate.sort_unstable();
        eliminate.dedup();
        let conclusion = match place.first() {
            Some(&candidate) => board.statement(candidate),
            None => removals(board, &eliminate),
        };
        let text = format!("{}, so {conclusion}.", reason());
        let step = Step {
            technique,
            rating: Rating(rating),
            text,
            place,
            eliminate,
            cells: cells.to_vec(),
        };
        if (self.accept)(&step) {
            self.ceiling = rating;
            self.best = Some(step);
        }
        if self.wants(self.running.1) { Ok(()) } else { Err(Stopped) }
    }
}

/// "r1c1 and r1c2 cannot be 5, and r2c2 cannot be 5 or 7"
fn removals(board: &Board, sorted: &[Candidate]) -> String {
    let mut groups: Vec<(Digits, Vec<usize>)> = Vec::new();
    for in_cell in sorted.chunk_by(|(cell, _), (other, _)| cell == other) {
        let (cell, _) = in_cell[0];
        let digits: Digits = in_cell.iter().map(|&(_, digit)| digit).collect();
        match groups.iter_mut().find(|(shared, _)| *shared == digits) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((digits, vec![cell])),
        }
    }
    let clause = |(digits, cells): &(Digits, Vec<usize>)| {
        format!("{} cannot be {}", board.cell_list(cells), board.digit_choice(*digits))
    };
    let mut clauses: Vec<String> = groups.iter().map(clause).collect();
    if let [_, .., last] = clauses.as_mut_slice() {
        last.insert_str(0, "and ");
    }
    clauses.join(", ")
}
