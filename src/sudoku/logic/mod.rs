//! Solving as a person does: always the easiest step, each with its reason.

mod board;
mod chains;
mod constraints;
mod fish;
mod forcing;
mod implications;
mod locked;
mod nested;
mod rating;
mod singles;
mod step;
mod subsets;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;

pub(crate) use self::board::{Board, Candidate};
use self::implications::Depth;
pub(crate) use self::rating::{Band, Rating};
pub(crate) use self::step::Step;
use self::step::{Flow, Label, StepCollector};
use crate::base::{Budget, Stopped};

/// A way to find steps. Some also find harder forms of themselves, with names of their own.
struct Technique {
    label: Label,
    find: fn(&Board, &mut StepCollector) -> Flow,
}

impl Technique {
    /// The rating is that of its easiest form, in tenths.
    const fn new(
        name: &'static str,
        rating: u8,
        find: fn(&Board, &mut StepCollector) -> Flow,
    ) -> Technique {
        Technique { label: (name, rating), find }
    }
}

/// The easiest comes first.
const TECHNIQUES: &[Technique] = &[
    Technique::new("Last Cell", 10, singles::last_cell),
    Technique::new("Hidden Single", 12, singles::hidden),
    Technique::new("Direct Pointing", 17, locked::direct),
    Technique::new("Direct Hidden Pair", 20, |board, steps| {
        subsets::direct_hidden(board, steps, 2)
    }),
    Technique::new("Naked Single", 23, singles::naked),
    Technique::new("Constraint", 24, constraints::direct),
    Technique::new("Direct Hidden Triple", 25, |board, steps| {
        subsets::direct_hidden(board, steps, 3)
    }),
    Technique::new("Pointing", 26, locked::candidates),
    Technique::new("Naked Pair", 30, |board, steps| subsets::naked(board, steps, 2)),
    Technique::new("Innies and Outies", 31, constraints::derived),
    Technique::new("X-Wing", 32, |board, steps| fish::plain(board, steps, 2)),
    Technique::new("Hidden Pair", 34, |board, steps| subsets::hidden(board, steps, 2)),
    Technique::new("Naked Triple", 36, |board, steps| subsets::naked(board, steps, 3)),
    Technique::new("Swordfish", 38, |board, steps| fish::plain(board, steps, 3)),
    Technique::new("Hidden Triple", 40, |board, steps| subsets::hidden(board, steps, 3)),
    Technique::new("Turbot Fish", 40, fish::turbot),
    Technique::new("XY-Wing", 42, |board, steps| wings::almost_locked(board, steps, 2)),
    Technique::new("Unique Rectangle", 45, uniqueness::loops),
    Technique::new("Naked Quad", 50, |board, steps| subsets::naked(board, steps, 4)),
    Technique::new("Jellyfish", 52, |board, steps| fish::plain(board, steps, 4)),
    Technique::new("Hidden Quad", 54, |board, steps| subsets::hidden(board, steps, 4)),
    Technique::new("WXYZ-Wing", 55, |board, steps| wings::almost_locked(board, steps, 3)),
    Technique::new("Bivalue Universal Grave", 56, uniqueness::bivalue_universal_grave),
    Technique::new("VWXYZ-Wing", 62, |board, steps| wings::almost_locked(board, steps, 4)),
    Technique::new("X-Chain", 65, |board, steps| {
        chains::find(board, steps, chains::Links::OneDigit)
    }),
    Technique::new("XY-Chain", 65, |board, steps| chains::find(board, steps, chains::Links::Pairs)),
    Technique::new("W-Wing", 70, wings::w_wing),
    Technique::new("Alternating Inference Chain", 70, |board, steps| {
        chains::find(board, steps, chains::Links::Any)
    }),
    Technique::new("Nishio", 75, |board, steps| forcing::find(board, steps, Depth::OneDigit)),
    Technique::new("Forcing Chain", 80, |board, steps| forcing::find(board, steps, Depth::Static)),
    Technique::new("Dynamic Forcing Chain", 85, |board, steps| {
        forcing::find(board, steps, Depth::Dynamic)
    }),
    Technique::new("Dynamic Forcing Chain with Patterns", 90, |board, steps| {
        forcing::find(board, steps, Depth::Patterns)
    }),
];

impl Board<'_> {
    /// The easiest step, rated at most `most`, among those that `accept` takes.
    pub(crate) fn easiest(
        &self,
        most: Rating,
        budget: &Budget,
        accept: &mut dyn FnMut(&Step) -> bool,
    ) -> Result<Option<Step>, Stopped> {
        let mut steps = StepCollector::new(most, budget, accept);
        for &Technique { label: label @ (_, floor), find } in TECHNIQUES {
            if !steps.wants(floor) {
                break;
            }
            budget.spend(self.rules.cell_count() as u64)?;
            steps.running = label;
            // A technique also ends early once nothing easier can come of it.
            if find(self, &mut steps).is_err() && steps.wants(floor) {
                return Err(Stopped);
            }
        }
        Ok(steps.best)
    }

    pub(crate) fn next_step(&self, budget: &Budget) -> Result<Option<Step>, Stopped> {
        self.easiest(Rating::HIGHEST, budget, &mut |_| true)
    }

    /// Takes steps rated at most `most` for as long as there are any.
    pub(crate) fn explain(mut self, most: Rating, budget: &Budget) -> Explanation {
        let mut steps = Vec::new();
        let end = loop {
            if self.is_solved() {
                break End::Solved;
            }
            if let Some(reason) = self.dead_end() {
                break End::Contradiction(reason);
            }
            match self.easiest(most, budget, &mut |_| true) {
                Ok(Some(step)) => {
                    self.apply(&step);
                    steps.push(step);
                }
                Ok(None) => break End::Stuck,
                Err(Stopped) => break End::Stopped,
            }
        };
        Explanation { steps, end, is_rated: self.rules.is_classic() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Solved,
    /// No technique applies.
    Stuck,
    /// The steps show that there is no solution.
    Contradiction(String),
    Stopped,
}

impl End {
    pub(crate) fn words(&self) -> String {
        match self {
            End::Solved => "The puzzle is solved.".into(),
            End::Stuck => "None of the known techniques finds a further step.".into(),
            End::Contradiction(reason) => format!("There is no solution: {reason}."),
            End::Stopped => "Time ran out before the next step was found.".into(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    pub(crate) steps: Vec<Step>,
    pub(crate) end: End,
    is_rated: bool,
}

impl Explanation {
    /// The step that gives a classic puzzle its rating, if logic solves it.
    pub(crate) fn hardest(&self) -> Option<&Step> {
        if !self.is_rated || self.end != End::Solved {
            return None;
        }
        // Reversed, so that the earliest of equals wins.
        self.steps.iter().rev().max_by_key(|step| step.rating)
    }
}

/// Visits each choice of `count` items whose masks have at most `most` bits between them, with the
/// chosen items and the union.
fn subsets_within<T: Copy>(
    items: &[(T, u32)],
    count: usize,
    most: usize,
    visit: &mut dyn FnMut(&[T], u32) -> Flow,
) -> Flow {
    fn extend<T: Copy>(
        rest: &[(T, u32)],
        chosen: &mut Vec<T>,
        union: u32,
        (count, most): (usize, usize),
        visit: &mut dyn FnMut(&[T], u32) -> Flow,
    ) -> Flow {
        if chosen.len() == count {
            return visit(chosen, union);
        }
        for (index, &(item, mask)) in rest.iter().enumerate() {
            if mask != 0 && (union | mask).count_ones() as usize <= most {
                chosen.push(item);
                extend(&rest[index + 1..], chosen, union | mask, (count, most), visit)?;
                chosen.pop();
            }
        }
        Ok(())
    }
    extend(items, &mut Vec::new(), 0, (count, most), visit)
}
