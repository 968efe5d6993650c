use std::ops::ControlFlow;

use super::{Breach, Constraint, Family, missed_sum};
use crate::sudoku::propagate::{Domains, Outcome, Propagator, boxed, digit_sets};
use crate::sudoku::{Digit, Digits, Puzzle, Rules, Symbols};

/// Beyond so many digit sets for one length of filling, only their bounds are used.
const MOST_SETS: usize = 300;

pub(super) struct Sandwich;

fn fillers(size: usize) -> Digits {
    Digits::between(2, size as i32 - 1)
}

fn can_make(pool: Digits, count: usize, total: i32) -> bool {
    digit_sets::reach(pool, count).is_some_and(|sums| sums.contains(&total))
}

impl Family for Sandwich {
    fn validate(&self, clue: &Constraint, rules: &Rules) -> Result<(), String> {
        let (total, size) = (clue.number.unwrap_or(0), rules.size);
        let is_possible = (0..size).any(|count| can_make(fillers(size), count, total));
        is_possible
            .then_some(())
            .ok_or_else(|| format!("no different digits from 2 to {} sum to {total}", size - 1))
    }

    fn check(&self, clue: &Constraint, puzzle: &Puzzle, _: &Symbols) -> Vec<Breach> {
        let place = |digit: usize| {
            clue.cells.iter().position(|&cell| usize::from(puzzle.givens[cell]) == digit)
        };
        let breach = place(1).zip(place(puzzle.size())).and_then(|(a, b)| {
            let sandwich = &clue.cells[a.min(b)..=a.max(b)];
            let how = missed_sum(&sandwich[1..sandwich.len() - 1], clue.number?, puzzle)?;
            let cells = sandwich.iter().copied().filter(|&cell| puzzle.givens[cell] != 0).collect();
            Some(Breach { cells, message: format!("the filling of this sandwich {how}") })
        });
        breach.into_iter().collect()
    }

    fn propagators(&self, clue: &Constraint, rules: &Rules) -> Vec<Box<dyn Propagator>> {
        let (total, pool) = (clue.number.unwrap_or(0), fillers(rules.size));
        let filling = |count: usize| {
            let mut sets = Vec::new();
            let listed = digit_sets::each(pool, count, total..=total, &mut |set| {
                sets.push(set);
                if sets.len() < MOST_SETS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            (!sets.is_empty()).then(|| (count, listed.is_continue().then_some(sets)))
        };
        vec![boxed(Crusts {
            cells: clue.cells.clone(),
            total,
            fillings: (0..rules.size - 1).filter_map(filling).collect(),
        })]
    }

    fn describe(&self, clue: &Constraint, _: usize) -> String {
        format!("the digits between the lowest and the highest sum to {}", clue.number.unwrap_or(0))
    }
}

/// Tries every place for the two crusts.
#[derive(Debug)]
struct Crusts {
    cells: Vec<usize>,
    total: i32,
    /// Each possible length of the filling, with its digit sets unless they are too many.
    fillings: Vec<(usize, Option<Vec<Digits>>)>,
}

impl Crusts {
    /// The digits that the cells inside and outside may hold, if the filling can be made.
    fn split(
        &self,
        inside: &[usize],
        sets: Option<&[Digits]>,
        outside: Digits,
        domains: &Domains,
    ) -> Option<(Digits, Digits)> {
        let all = fillers(self.cells.len());
        let pool = domains.union(inside) & all;
        let Some(sets) = sets else {
            let bound = |end: fn(Digits) -> Digit| {
                inside.iter().map(|&it| i32::from(end(domains[it] & all))).sum::<i32>()
            };
            let is_possible =
                (bound(Digits::lowest)..=bound(Digits::highest)).contains(&self.total);
            return (is_possible && can_make(pool, inside.len(), self.total)).then_some((all, all));
        };
        let fits = |set: &&Digits| {
            set.is_subset(pool)
                && (all - **set).is_subset(outside)
                && inside.iter().all(|&it| domains[it].meets(**set))
        };
        sets.iter().filter(fits).map(|&set| (set, all - set)).reduce(|a, b| (a.0 | b.0, a.1 | b.1))
    }
}

impl Propagator for Crusts {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains) -> Outcome {
        let (cells, size) = (&self.cells, self.cells.len());
        let ends = Digits::all(size) - fillers(size);
        let mut supported = [Digits::NONE; 25];
        for (count, sets) in &self.fillings {
            for left in 0..size - count - 1 {
                let right = left + count + 1;
                let (first, last) = (domains[cells[left]] & ends, domains[cells[right]] & ends);
                if first.is_empty() || last.is_empty() || first | last != ends {
                    continue;
                }
                let outside = domains.union(&cells[..left]) | domains.union(&cells[right + 1..]);
                let Some((within, without)) =
                    self.split(&cells[left + 1..right], sets.as_deref(), outside, domains)
                else {
                    continue;
                };
                for (index, digits) in supported[..size].iter_mut().enumerate() {
                    *digits |= match index {
                        _ if index == left => {
                            if last.is_open() {
                                first
                            } else {
                                ends - last
                            }
                        }
                        _ if index == right => {
                            if first.is_open() {
                                last
                            } else {
                                ends - first
                            }
                        }
                        _ if left < index && index < right => within,
                        _ => without,
                    };
                }
            }
        }
        cells.iter().zip(supported).try_for_each(|(&cell, digits)| domains.keep(cell, digits))
    }
}
