//! Loops and paths through the centres of cells.

use solver::{Automaton, Condition, Graph, Quota, Requirement, Var};

use super::{NO, YES};
use crate::{Digit, Geometry};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RouteShape {
    pub has_diagonals: bool,
    /// For a path, those of its ends that are given. A loop has none at all.
    pub ends: Option<Vec<usize>>,
    /// Whether a rule asks which way it goes.
    pub is_directed: bool,
}

impl RouteShape {
    pub fn noun(&self) -> &'static str {
        if self.ends.is_some() { "path" } else { "loop" }
    }

    /// Every two cells that it may join, in order.
    pub(super) fn possible_joins(&self, geometry: Geometry) -> Vec<[usize; 2]> {
        let steps = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter();
        let steps = steps.take(if self.has_diagonals { 4 } else { 2 });
        let mut joins = Vec::from_iter(steps.flat_map(|step| geometry.pairs(step)));
        joins.sort_unstable();
        joins
    }
}

/// Each of its variables says whether something is so.
#[derive(Debug)]
pub struct Route {
    pub shape: RouteShape,
    pub joins: Vec<[usize; 2]>,
    pub(super) first_join: Var,
    pub(super) first_visit: Var,
    /// A path has one for each cell.
    pub(super) first_end: Var,
    /// A directed one has two for each join.
    pub(super) first_step: Var,
}

impl Route {
    /// The variable for whether it visits a cell of the grid.
    pub fn visit(&self, cell: usize) -> Var {
        self.first_visit + cell
    }

    /// The variable for whether it joins the two, if it could.
    pub fn join(&self, a: usize, b: usize) -> Option<Var> {
        Some(self.first_join + self.joins.binary_search(&[a.min(b), a.max(b)]).ok()?)
    }

    /// The variable for whether it goes from one to the other, if it could.
    pub(crate) fn step(&self, from: usize, to: usize) -> Option<Var> {
        let join = self.join(from, to).filter(|_| self.shape.is_directed)? - self.first_join;
        Some(self.first_step + 2 * join + usize::from(from > to))
    }

    /// Each pair of cells that it may join, with its variable.
    pub fn each_join(&self) -> impl Iterator<Item = ([usize; 2], Var)> + Clone {
        self.joins.iter().copied().zip(self.first_join..)
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, Var)> {
        let own = self.each_join().filter(move |(ends, _)| ends.contains(&cell));
        own.map(move |([a, b], var)| (a + b - cell, var))
    }

    /// Its cells in order: from its first end, or for a loop from its first cell in reading order.
    pub fn cells(&self, solution: &[Digit]) -> Vec<usize> {
        let is_so = |var: Var| YES.contains(solution[var]);
        let joined = |cell| self.neighbours(cell).filter(|it| is_so(it.1)).map(|it| it.0);
        let goes = |from, to| self.step(from, to).is_none_or(is_so);
        let visited = self.each_join().filter(|it| is_so(it.1)).flat_map(|(ends, _)| ends);
        let can_start = |&cell: &usize| match &self.shape.ends {
            Some(ends) if !ends.is_empty() => cell == ends[0],
            Some(_) => joined(cell).count() == 1 && joined(cell).all(|to| goes(cell, to)),
            None => true,
        };
        let mut cells = Vec::from_iter(visited.filter(can_start).min());
        while let Some(&last) = cells.last()
            && let Some(next) = joined(last).find(|&it| goes(last, it) && !cells.contains(&it))
        {
            cells.push(next);
        }
        cells
    }

    pub(super) fn requirements(&self, geometry: Geometry) -> Vec<Requirement> {
        let count = |vars: Vec<Var>, least, most| {
            let quotas = vec![Quota { most, ..Quota::at_least(least, YES) }];
            Requirement::Count { vars, quotas }
        };
        let mut all = Vec::from_iter(geometry.cells().map(|cell| self.passage(cell)));
        all.push(match &self.shape.ends {
            Some(_) => count(geometry.cells().map(|cell| self.first_end + cell).collect(), 2, 2),
            None => count(geometry.cells().map(|cell| self.visit(cell)).collect(), 1, usize::MAX),
        });
        let ends = self.shape.ends.iter().flatten();
        let vars = Vec::from_iter(ends.clone().map(|cell| self.first_end + cell));
        all.extend((!vars.is_empty()).then_some(Requirement::Within { vars, values: YES }));
        if self.shape.is_directed {
            let steps = |cell, is_inwards| {
                let step =
                    |(to, _)| if is_inwards { self.step(to, cell) } else { self.step(cell, to) };
                Vec::from_iter(self.neighbours(cell).filter_map(step))
            };
            for ([a, b], join) in self.each_join() {
                let vars = [Some(join), self.step(a, b), self.step(b, a)].into_iter().flatten();
                all.push(balance(vars.zip([1, -1, -1])));
            }
            for cell in geometry.cells() {
                all.extend([true, false].map(|is_inwards| count(steps(cell, is_inwards), 0, 1)));
            }
            all.extend(
                ends.take(1).map(|&it| Requirement::Within { vars: steps(it, true), values: NO }),
            );
        }
        let is_so = |var| Condition { var, values: YES };
        let nodes = (0..geometry.area()).map(|cell| is_so(self.visit(cell))).collect();
        let graph = Graph::new(nodes, self.each_join().map(|(ends, var)| (ends, is_so(var))));
        all.push(Requirement::Connected(graph.into()));
        all
    }

    /// A cell that it visits has two joins, of which an end takes the place of one.
    fn passage(&self, cell: usize) -> Requirement {
        let end = self.shape.ends.is_some().then_some(self.first_end + cell);
        let ways = end.into_iter().chain(self.neighbours(cell).map(|(_, var)| var));
        balance([(self.visit(cell), 2)].into_iter().chain(ways.map(|var| (var, -1))))
    }
}

/// The weights of the variables that are true add up to 0. Only the first is positive.
fn balance(terms: impl Iterator<Item = (Var, i32)>) -> Requirement {
    let (vars, weights): (Vec<Var>, Vec<i32>) = terms.unzip();
    Requirement::Automaton(Automaton::new(vars, move |[sum, ..], index, value| {
        let sum = sum + weights[index] * (value - 1);
        (sum == 0 || sum > 0 && index + 1 < weights.len()).then_some([sum, 0, 0])
    }))
}
