//! A candidate is false if it leads to a dead end. If that takes only a few moves, a person can see
//! it. Anything longer is a forcing chain.

use base::{Budget, Stopped, prose};

use super::trial::{Move, Rule, Trial};
use crate::logic::step::{Effect, Flow, Label, StepCollector};
use crate::logic::{Board, Candidate, rating};
use crate::{Digits, NO, YES};

/// A longer proof is not expected to shrink to a short one.
const MAX_MOVES_TO_SHRINK: usize = 30;

/// The dead end comes after at most so many moves.
pub(crate) fn short(board: &Board, steps: &mut StepCollector, most: usize) -> Flow {
    let mut trial = Trial::by_stated_clues(board);
    for candidate in by_size_of_cell(board) {
        if !trial.refutes(candidate, most + 1, steps.budget)? {
            continue;
        }
        let mut proof = Proof { candidate, moves: trial.proof() };
        if proof.moves.len() <= MAX_MOVES_TO_SHRINK {
            proof.trim(&mut trial, steps.budget)?;
            if proof.told(board).len() <= most + 1 {
                proof.offer(board, steps, steps.running)?;
            }
        }
    }
    Ok(())
}

/// Like a person, it tries the cells with the fewest candidates first.
pub(crate) fn long(board: &Board, steps: &mut StepCollector) -> Flow {
    let mut trial = Trial::new(board);
    let size = |&(cell, _): &Candidate| board.candidates[cell].len();
    for candidates in by_size_of_cell(board).chunk_by(|a, b| size(a) == size(b)) {
        let mut proofs = Vec::new();
        for &candidate in candidates {
            if trial.refutes(candidate, usize::MAX, steps.budget)? {
                proofs.push(Proof { candidate, moves: trial.proof() });
            }
        }
        proofs.sort_by_key(|proof| proof.moves.len());
        for mut proof in proofs {
            proof.trim(&mut trial, steps.budget)?;
            let (name, base) = steps.running;
            proof.offer(board, steps, (name, base + rating::for_length(proof.moves.len())))?;
            if steps.best.is_some() {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn by_size_of_cell(board: &Board) -> Vec<Candidate> {
    let mut candidates = Vec::from_iter(board.all_candidates().chain(board.hidden_candidates()));
    candidates.sort_by_key(|&(cell, _)| board.candidates[cell].len());
    candidates
}

/// The moves from a candidate to a dead end.
struct Proof {
    candidate: Candidate,
    moves: Vec<Move>,
}

impl Proof {
    /// Leaves out the moves that the dead end does not need.
    fn shrink(&mut self, trial: &mut Trial, budget: &Budget) -> Result<(), Stopped> {
        let mut spare = self.moves.len();
        while spare > 0 {
            spare -= 1;
            let others = self.moves.iter().enumerate().filter(|&(index, _)| index != spare);
            if trial.replay(self.candidate, others.map(|(_, it)| it), budget)? {
                self.moves = trial.proof();
                spare = spare.min(self.moves.len());
            }
        }
        Ok(())
    }

    /// Also leaves out what a move does to cells that the dead end does not need.
    fn trim(&mut self, trial: &mut Trial, budget: &Budget) -> Result<(), Stopped> {
        self.shrink(trial, budget)?;
        for index in 0..self.moves.len() {
            for at in (0..self.moves[index].removed.len()).rev() {
                if self.moves[index].removed.len() > 1 {
                    let spare = self.moves[index].removed.remove(at);
                    if !trial.replay(self.candidate, &self.moves, budget)? {
                        self.moves[index].removed.insert(at, spare);
                    }
                }
            }
        }
        // Trimming may leave a whole move with nothing to do, or bring the dead end forward.
        trial.replay(self.candidate, &self.moves, budget)?;
        self.moves = trial.proof();
        self.shrink(trial, budget)
    }

    /// The indices of the moves that need telling, the dead end among them. That a digit which has
    /// been named leaves its peers goes without saying.
    fn told(&self, board: &Board) -> Vec<usize> {
        let mut is_named = vec![false; board.placed.len()];
        is_named[self.candidate.0] = true;
        let mut told = Vec::new();
        for (index, Move { rule, removed }) in self.moves.iter().enumerate() {
            let is_obvious = matches!(*rule, Rule::Cell(cell) if is_named[cell]);
            if !is_obvious || index + 1 == self.moves.len() {
                told.push(index);
            }
            for &(cell, _) in removed {
                is_named[cell] = match *rule {
                    Rule::Clue(clue) => board.clues.all[clue].cells.contains(&cell),
                    Rule::Digit(house, _) => board.houses[house].unit.cells.contains(&cell),
                    Rule::Cell(_) | Rule::Subset(..) => false,
                };
            }
        }
        told
    }

    fn offer(&self, board: &Board, steps: &mut StepCollector, label: Label) -> Flow {
        let mut cells = vec![self.candidate.0];
        for Move { rule, .. } in &self.moves {
            match *rule {
                Rule::Cell(cell) => cells.push(cell),
                Rule::Clue(index) => cells.extend(&board.clues.all[index].cells),
                Rule::Digit(house, digit) => cells.extend(board.houses[house].cells_for(digit)),
                Rule::Subset(..) => {}
            }
        }
        steps
            .offer_as(label, &cells, Effect::Eliminate(vec![self.candidate]), || self.reason(board))
    }

    fn reason(&self, board: &Board) -> String {
        let told = self.told(board);
        let mut trial = Trial::new(board);
        trial.assume(self.candidate);
        let mut parts = Vec::new();
        for (index, own) in self.moves.iter().enumerate() {
            if index + 1 == self.moves.len() {
                let conjunction = if parts.is_empty() { "" } else { "and " };
                parts.push(format!("{conjunction}{}", dead_end(board, &trial, own.rule)));
                break;
            }
            // Only the last move can fail, or the one before it by emptying a cell.
            let _ = trial.repeat(own);
            if told.contains(&index) {
                parts.push(consequence(board, &trial, own));
            }
        }
        let (cell, digit) = self.candidate;
        let separator = if parts.iter().any(|part| part.contains(',')) { "; " } else { ", " };
        let assumption = match board.claim(self.candidate) {
            Some(claim) => format!("Suppose that {claim}: then"),
            None => format!("If {} were {},", board.name(cell), board.value((cell, digit))),
        };
        format!("{assumption} {}", parts.join(separator))
    }
}

/// What a move has just done.
fn consequence(board: &Board, trial: &Trial, Move { rule, removed }: &Move) -> String {
    match *rule {
        Rule::Cell(cell) => {
            format!(
                "{} could only be {}",
                board.name(cell),
                board.value_choice(cell, trial.digits[cell])
            )
        }
        Rule::Digit(index, digit) => {
            let house = &board.houses[index];
            let places =
                board.cell_choice(&Vec::from_iter(house.cells_at(trial.places(index, digit))));
            format!("the {} of {} would be in {places}", board.digit(digit), house.unit)
        }
        Rule::Subset(house, digits) => {
            let cells = trial.confined(house, digits);
            let cells = cells.filter(|&cell| removed.iter().all(|&(other, _)| other != cell));
            let (cells, digits) =
                (board.cell_list(&Vec::from_iter(cells)), board.digit_list(digits));
            format!("{cells} would take the {digits} of {}", board.houses[house].unit)
        }
        Rule::Clue(index) => {
            let clue = &board.clues.all[index];
            let effects = clue_effects(board, trial, removed, &clue.cells);
            format!("{} would {effects}", clue.full_name(board.rules))
        }
    }
}

/// "leave only 1 or 2 for r1c1 and rule out 5 in r1c4"
fn clue_effects(
    board: &Board,
    trial: &Trial,
    removed: &[(usize, Digits)],
    own: &[usize],
) -> String {
    let (mut left, mut lost, mut claims) = (Vec::new(), Vec::new(), Vec::new());
    for &(cell, digits) in removed {
        let rest = trial.digits[cell];
        if let Some(variable) = board.rules.hidden.variable(cell).filter(|it| it.claims.is_some()) {
            claims.push(variable.statement(if digits == YES { NO } else { YES }.lowest()));
        } else if own.contains(&cell) && rest.len() <= digits.len() {
            left.push(format!("{} for {}", board.value_choice(cell, rest), board.name(cell)));
        } else {
            lost.push(format!(
                "{} in {}",
                prose::and(digits.iter().map(|it| board.value((cell, it)))),
                board.name(cell)
            ));
        }
    }
    let lists = [("leave only", left), ("rule out", lost), ("mean that", claims)];
    let lists = lists.into_iter().filter(|(_, it)| !it.is_empty());
    prose::join(lists.map(|(verb, list)| format!("{verb} {}", prose::and(list))), ", and ")
}

fn dead_end(board: &Board, trial: &Trial, rule: Rule) -> String {
    match rule {
        Rule::Cell(cell) => format!("no {} would fit in {}", board.noun(cell), board.name(cell)),
        Rule::Digit(house, digit) => {
            format!("{} would have no place for {}", board.houses[house].unit, board.digit(digit))
        }
        Rule::Subset(house, digits) => {
            let cells = board.cell_list(&Vec::from_iter(trial.confined(house, digits)));
            format!("{cells} would have only {} between them", board.digit_list(digits))
        }
        Rule::Clue(index) => {
            format!("{} could not be satisfied", board.clues.all[index].full_name(board.rules))
        }
    }
}
