//! Clause learning, for the large grids on which a plain search gets lost.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::{Halt, Solution, Start, Turn};
use crate::base::Budget;
use crate::sudoku::propagate::Origin;
use crate::sudoku::{Digit, Digits, Rules};

/// Whether every constraint can be said in clauses.
pub(super) fn suits(rules: &Rules) -> bool {
    let mut stated =
        rules.network().propagators.iter().filter(|it| matches!(it.0, Origin::Constraint(_)));
    stated.all(|(_, propagator)| propagator.as_pair().is_some())
}

struct Watch<'a>(&'a Budget<'a>);

impl Callbacks for Watch<'_> {
    /// The solver asks once for each decision.
    fn stop(&self) -> bool {
        self.0.spend(1000).is_err()
    }
}

struct Formula<'a> {
    solver: Solver<Watch<'a>>,
    /// For each cell, its digits with their literals.
    literals: Vec<Vec<(Digit, Lit)>>,
}

pub(super) fn run(rules: &Rules, start: Start, turn: &mut Turn) -> Result<(), Halt> {
    let mut formula = Formula::new(rules, start.domains(), turn.budget);
    loop {
        match formula.solver.solve_limited(&[]) {
            outcome if outcome == lbool::FALSE => return Ok(()),
            outcome if outcome == lbool::UNDEF => return Err(Halt::Stopped),
            _ => {}
        }
        let is_true = |it: &&(Digit, Lit)| formula.solver.value_lit(it.1) == lbool::TRUE;
        let (solution, chosen): (Solution, Vec<Lit>) =
            formula.literals.iter().flatten().filter(is_true).copied().unzip();
        turn.found(|| solution)?;
        formula.add(chosen.into_iter().map(|literal| !literal));
    }
}

impl<'a> Formula<'a> {
    fn new(rules: &Rules, mut domains: Vec<Digits>, budget: &'a Budget<'a>) -> Formula<'a> {
        for cell in 0..domains.len() {
            let digits = domains[cell];
            if !digits.is_open() {
                rules.peers(cell).iter().for_each(|&peer| domains[peer] -= digits);
            }
        }
        let mut solver = Solver::new(SolverOpts::default(), Watch(budget));
        let mut variables = |digits: &Digits| {
            digits.iter().map(|it| (it, Lit::new(solver.new_var_default(), true))).collect()
        };
        let literals = domains.iter().map(&mut variables).collect();
        let mut formula = Formula { solver, literals };

        for (cell, &digits) in domains.iter().enumerate() {
            let own = formula.of(cell, digits);
            formula.add(own.iter().copied());
            for (index, (digit, &literal)) in digits.iter().zip(&own).enumerate() {
                let later_peers = rules.peers(cell).iter().filter(|&&peer| peer > cell);
                let rivals: Vec<Lit> =
                    later_peers.flat_map(|&peer| formula.of(peer, Digits::only(digit))).collect();
                rivals
                    .iter()
                    .chain(&own[..index])
                    .for_each(|&rival| formula.add([!literal, !rival]));
            }
        }
        for (house, digit) in rules
            .houses()
            .flat_map(|it| Digits::all(rules.size).iter().map(move |digit| (it, digit)))
        {
            let places: Vec<Lit> =
                house.cells.iter().flat_map(|&it| formula.of(it, Digits::only(digit))).collect();
            formula.add(places);
        }
        for pair in rules.network().propagators.iter().filter_map(|it| it.1.as_pair()) {
            for side in 0..2 {
                for (digit, literal) in formula.literals[pair.cells[side]].clone() {
                    let (other, partners) =
                        (pair.cells[1 - side], pair.partners(side, Digits::only(digit)));
                    formula.add(formula.of(other, partners).into_iter().chain([!literal]));
                }
            }
        }
        formula
    }

    fn of(&self, cell: usize, digits: Digits) -> Vec<Lit> {
        self.literals[cell].iter().filter(|it| digits.contains(it.0)).map(|it| it.1).collect()
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut clause.into_iter().collect());
    }
}
