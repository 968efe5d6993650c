use std::collections::BTreeSet;

use super::*;
use crate::sudoku::variants::tests::{local_families, random_constraint, random_grid};
use crate::sudoku::variants::{self, CAGE};
use crate::sudoku::{BoxShape, Digit, Puzzle, Rules, Symbols, Symmetry, generate};

#[track_caller]
fn assert_sound(step: &Step, solution: &[Digit]) {
    let is_true = |&(cell, digit): &Candidate| solution[cell] == digit;
    assert!(step.place.iter().all(is_true) && !step.eliminate.iter().any(is_true), "{step:?}");
    assert!(step.text.ends_with('.') && !step.text.contains(". "), "{}", step.text);
}

/// The techniques that the random puzzles must bring out. Direct Claiming is too rare.
const EXPECTED_TECHNIQUES: &str = "\
    Alternating Chain, Alternating Cycle, BUG, Claiming, Direct Hidden Pair, Direct Hidden Triple, \
    Direct Pointing, Dynamic Forcing Chain, Dynamic Forcing Chain with Patterns, Forcing Chain, \
    Grouped Turbot Fish, Hidden Pair, Hidden Quad, Hidden Single, Hidden Triple, Jellyfish, \
    Last Cell, Naked Pair, Naked Quad, Naked Single, Naked Triple, Nishio, Pointing, Skyscraper, \
    Swordfish, Turbot Fish, Two-String Kite, Unique Loop, Unique Rectangle, VWXYZ-Wing, W-Wing, \
    WXYZ-Wing, X-Chain, X-Cycle, X-Wing, XY-Chain, XY-Cycle, XY-Wing, XYZ-Wing";

/// Every step of every technique is judged, not only the one that is taken.
#[test]
fn no_step_contradicts_the_solution() {
    let mut rng = fastrand::Rng::with_seed(8);
    let budget = Budget::unlimited();
    let mut seen = BTreeSet::new();
    for round in 0..260 {
        let size = if round % 20 == 0 { 6 } else { 9 };
        let solution = random_grid(size, &mut rng);
        let full =
            Puzzle { rules: Rules::classic(size, BoxShape::usual(size)), givens: solution.clone() };
        let (puzzle, _) = generate::dig(&full, Symmetry::None, &mut rng, &budget);
        let symbols = Symbols::usual(size);
        let mut board = Board::new(&puzzle, &symbols, true);
        let mut most = if round < 20 { Rating::HIGHEST } else { Rating(70) };
        while let Some(step) = board.next_step(&budget).unwrap() {
            assert_sound(&step, &solution);
            seen.insert(step.technique);
            if step.rating > Rating(30) {
                let mut judge = |other: &Step| {
                    assert_sound(other, &solution);
                    assert!(other.rating >= step.rating, "{other:?} is easier than {step:?}");
                    seen.insert(other.technique);
                    false
                };
                board.easiest(most, &budget, &mut judge).unwrap();
                // Judging every forcing chain is slow, so that is done once for a puzzle at most.
                most = most.min(Rating(74));
            }
            board.apply(&step);
        }
        assert_eq!(board.placed, solution);
    }
    for technique in EXPECTED_TECHNIQUES.split(", ") {
        assert!(seen.contains(technique), "{technique}");
    }
}

/// These puzzles mostly have many solutions, and a step must hold in each.
#[test]
fn steps_under_variants_are_sound_and_unrated() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut seen = BTreeSet::new();
    for _ in 0..40 {
        let shape = BoxShape::squarest(6);
        let solution = random_grid(6, &mut rng);
        let families: Vec<_> = (0..10).map(|_| rng.choice(local_families()).unwrap()).collect();
        let families = families.into_iter().chain([&CAGE; 4]);
        let constraints = families
            .filter_map(|family| random_constraint(family, shape, &solution, &mut rng))
            .collect();
        let puzzle =
            Puzzle { rules: variants::rules(6, Some(shape), constraints), givens: vec![0; 36] };
        let explanation =
            Board::new(&puzzle, &Symbols::usual(6), true).explain(Rating(74), &Budget::unlimited());
        for step in &explanation.steps {
            assert_sound(step, &solution);
            seen.insert(step.technique);
        }
        assert!(matches!(explanation.end, End::Solved | End::Stuck));
        assert!(explanation.hardest().is_none());
    }
    assert!(seen.contains("Constraint"));
    assert!(seen.contains("Innies and Outies"));
    assert!(!seen.contains("Unique Rectangle"));
}

#[test]
fn logic_stops_where_there_are_two_solutions() {
    let puzzle = Puzzle::parse("..34\n3412\n..43\n4321");
    let explanation = Board::new(&puzzle, &Symbols::usual(4), false)
        .explain(Rating::HIGHEST, &Budget::unlimited());
    assert_eq!((explanation.end, explanation.steps.len()), (End::Stuck, 0));
}

#[test]
fn longer_chains_rate_higher() {
    assert_eq!(
        [4, 5, 6, 7, 8, 9, 12, 13, 16, 17, 25].map(rating::for_length),
        [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6]
    );
}
