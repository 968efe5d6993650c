//! How far the steps of a band get. Advice asks this of many versions of a puzzle, so whole
//! techniques are applied at once, and nothing is put into words.

use base::{Budget, Stopped};

use super::step::{Effect, StepCollector};
use super::techniques::Repertoire;
use super::{Band, Board, Grading};
use crate::{Digit, Digits, EMPTY};

/// A board on which no step of some band is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    placed: Vec<Digit>,
    /// What each variable may still hold.
    pub domains: Vec<Digits>,
    /// For each cell, whether it can be seen. It is empty if there never was any fog.
    pub clear: Vec<bool>,
    pub is_solved: bool,
}

impl Reach {
    pub fn is_open(&self, var: usize) -> bool {
        self.placed[var] == EMPTY
    }

    /// The candidates that the first so many variables have between them.
    pub fn candidates(&self, vars: usize) -> usize {
        (0..vars).filter(|&var| self.is_open(var)).map(|var| self.domains[var].len()).sum()
    }
}

impl Board<'_> {
    /// Takes over what was found in the same puzzle with fewer clues, or with easier steps.
    pub fn resume(&mut self, earlier: &Reach) {
        for (var, (&digit, &kept)) in earlier.placed.iter().zip(&earlier.domains).enumerate() {
            (self.candidates[var] - kept).iter().for_each(|value| self.eliminate((var, value)));
            if digit != EMPTY && self.has((var, digit)) {
                self.place((var, digit));
            }
        }
        self.look_around();
    }

    /// Takes steps for as long as the band has any. It must be one without forcing chains.
    pub fn sweep(&mut self, band: Band, budget: &Budget) -> Result<Reach, Stopped> {
        let grading = Grading::of(self.rules);
        while !self.is_solved() {
            let effects = self.as_seen(|board| {
                let mut accept = |_: &_| false;
                let mut steps =
                    StepCollector::new(board, grading.highest(band), budget, &mut accept);
                steps.swept = Some(Vec::new());
                steps.run(Repertoire::for_rating(grading)).map(|()| steps.swept.unwrap_or_default())
            })?;
            let before = self.candidates.clone();
            effects.iter().for_each(|effect| self.undergo(effect));
            self.look_around();
            if self.candidates == before {
                break;
            }
        }
        Ok(Reach {
            placed: self.placed.clone(),
            domains: self.domains(),
            clear: self.clear_cells().into(),
            is_solved: self.is_solved() && self.dead_end().is_none(),
        })
    }

    /// Other steps may have done a part of it already.
    fn undergo(&mut self, effect: &Effect) {
        match effect {
            &Effect::Place((cell, digit)) => self.narrow(cell, Digits::only(digit)),
            Effect::Narrow(cells) => {
                cells.iter().for_each(|&(cell, kept)| self.narrow(cell, kept));
            }
            Effect::Eliminate(candidates) => {
                for &(var, value) in candidates {
                    self.eliminate((var, value));
                    // No later step would place the last value of something hidden.
                    if var >= self.rules.geometry.area() {
                        self.narrow(var, self.candidates[var]);
                    }
                }
            }
        }
    }
}
