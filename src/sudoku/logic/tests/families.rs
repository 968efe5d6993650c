//! Steps under random constraints of every family. The puzzles mostly have many solutions, and a
//! step must hold in each of them.

use std::collections::BTreeSet;

use super::*;
use crate::variants::samples::{about_digits, random_grid, thin_out};
use crate::variants::tests::{local_families, random_rules};
use crate::variants::{self, CAGE, Family};
use crate::{Constraint, Digits, Geometry, Rules, solve};

/// For each cell, the digits that it has in some solution.
fn true_candidates(puzzle: &Puzzle) -> Vec<Digits> {
    let mut possible = solve::TrueCandidates::new(puzzle.domains());
    possible.advance(puzzle.rules.network(), &[], &Budget::unlimited());
    possible.proven
}

/// Judges the steps that are taken, and now and then all that are available. Gives their techniques.
fn judge(puzzle: &Puzzle) -> BTreeSet<&'static str> {
    let possible = true_candidates(puzzle);
    let mut seen = BTreeSet::new();
    let mut judge = |step: &Step| {
        let is_certain = |&(cell, digit): &Candidate| possible[cell] == Digits::only(digit);
        let is_possible = |&(cell, digit): &Candidate| possible[cell].contains(digit);
        let is_sound = step.place.iter().all(is_certain) && !step.eliminate.iter().any(is_possible);
        assert!(is_sound, "{step:?} in {:?} with {:?}", puzzle.givens, puzzle.rules.constraints);
        assert_is_a_sentence(step);
        seen.insert(step.technique);
        false
    };
    let budget = Budget::unlimited();
    let mut board = Board::new(puzzle, &SYMBOLS, Uniqueness::Proven);
    let explanation = board.clone().explain(Rating::HIGHEST, &budget);
    assert!(matches!(explanation.end, End::Solved | End::Stuck), "{:?}", explanation.end);
    for (index, step) in explanation.steps.iter().enumerate() {
        judge(step);
        if index % 12 == 2 {
            board.easiest(Rating(if index == 2 { 70 } else { 55 }), &budget, &mut judge).unwrap();
        }
        board.apply(step);
    }
    seen
}

/// A 6 by 6 with one constraint of each of the families, where one can be found.
fn random_puzzle(families: &[&Family], rng: &mut fastrand::Rng) -> Puzzle {
    let mut givens = random_grid(6, rng);
    let rules = random_rules(families.iter().copied(), &givens, rng);
    thin_out(&mut givens, 0.12, rng);
    Puzzle::new(rules, givens)
}

#[test]
fn no_step_under_any_one_family_is_false() {
    let mut rng = fastrand::Rng::with_seed(9);
    for family in about_digits().filter(|family| family.shape != variants::Shape::WholeGrid) {
        // A grid has only one map of regions.
        let count = if local_families().iter().any(|it| it.id() == family.id()) { 5 } else { 1 };
        let puzzles = (0..20).map(|_| random_puzzle(&vec![family; count], &mut rng));
        let judged = puzzles.filter(|it| !it.rules.is_classic() && !judge(it).is_empty());
        assert_eq!(judged.take(2).count(), 2, "{}", family.keyword);
    }
}

#[test]
fn no_step_under_any_rule_of_the_whole_grid_is_false() {
    let mut rng = fastrand::Rng::with_seed(10);
    for family in variants::whole_grid_rules() {
        let rule: Constraint = family.whole_grid();
        let puzzle = [6, 4, 9].into_iter().find_map(|size| {
            let geometry = Geometry::usual(size);
            rule.validate(&Rules::classic(geometry)).ok()?;
            let empty = Puzzle::blank(variants::rules(geometry, vec![rule.clone()]));
            let mut givens =
                solve::any(&empty.rules, &empty.domains(), &Budget::unlimited()).ok()??;
            thin_out(&mut givens, 0.25, &mut rng);
            Some(Puzzle { givens, ..empty })
        });
        assert!(!judge(&puzzle.expect(family.keyword)).is_empty(), "{}", family.keyword);
    }
}

#[test]
fn no_step_under_mixed_families_is_false() {
    let mut rng = fastrand::Rng::with_seed(11);
    let mut seen = BTreeSet::new();
    for _ in 0..30 {
        let mut families = Vec::from_iter((0..8).map(|_| rng.choice(local_families()).unwrap()));
        families.extend([&CAGE; 3]);
        seen.extend(judge(&random_puzzle(&families, &mut rng)));
    }
    let expected = "Constraint, Combinations, Required Digit, Innies and Outies, Linked Constraints, \
        Low and High Colouring, Parity, Shared Unit, Short Contradiction, Forcing Chain";
    for technique in expected.split(", ") {
        assert!(seen.contains(technique), "{technique}");
    }
    assert!(!seen.iter().any(|it| it.contains("Unique") || *it == "Hidden Rectangle"));
}
