use std::collections::BTreeSet;

use expect_test::expect;

use super::*;
use crate::variants::samples::random_grid;
use crate::{Digit, Digits, Findings, Geometry, Rules, Symmetry, generate};

fn random_puzzle(size: usize, rng: &mut fastrand::Rng) -> (Puzzle, Vec<Digit>) {
    let solution = random_grid(size, rng);
    let full = Puzzle::new(Rules::classic(Geometry::usual(size)), solution.clone());
    (generate::dig(&full, Symmetry::None, rng, &Budget::unlimited()).0, solution)
}

#[track_caller]
fn assert_sound(step: &Step, solution: &[Digit]) {
    let is_true = |&(cell, digit): &Candidate| solution[cell] == digit;
    assert!(step.place.iter().all(is_true) && !step.eliminate.iter().any(is_true), "{step:?}");
    assert_is_a_sentence(step);
}

/// In the solution, a strong link of a chain has a true end, and a weak one has a false end.
#[track_caller]
fn assert_links_hold(step: &Step, solution: &[Digit]) {
    let is_true = |node: &Node| node.cells.iter().any(|&cell| solution[cell] == node.digit);
    for Link { ends, is_strong } in step.links.iter().filter(|_| step.eureka.is_some()) {
        assert!(ends.iter().any(|end| is_true(end) == *is_strong), "{step:?}");
    }
}

/// The techniques that the random puzzles must bring out. Direct Claiming is too rare.
const EXPECTED_TECHNIQUES: &str = "\
    Alternating Chain, Alternating Cycle, BUG, Claiming, Direct Hidden Pair, Direct Hidden Triple, \
    Direct Pointing, Dynamic Forcing Chain, Dynamic Forcing Chain with Patterns, Forcing Chain, \
    Grouped Turbot Fish, Hidden Pair, Hidden Quad, Hidden Single, Hidden Triple, Jellyfish, \
    Last Cell, Naked Pair, Naked Quad, Naked Single, Naked Triple, Nishio, Pointing, Skyscraper, \
    Swordfish, Turbot Fish, Two-String Kite, Unique Loop, Unique Rectangle, VWXYZ-Wing, W-Wing, \
    WXYZ-Wing, X-Chain, X-Cycle, X-Wing, XY-Chain, XY-Cycle, XY-Wing, XYZ-Wing, ALS Chain, ALS Cycle, ALS-XY-Wing, \
    ALS-XZ, Empty Rectangle, Finned Jellyfish, Finned Swordfish, Finned X-Wing, Grouped Chain, \
    Grouped Cycle, Hidden Rectangle, Multi-Colouring, Sashimi Jellyfish, Sashimi Swordfish, \
    Sashimi X-Wing, Simple Colouring, Sue de Coq";

/// Every step of every technique is judged, not only the one that is taken.
#[test]
fn no_step_contradicts_the_solution() {
    let mut rng = fastrand::Rng::with_seed(8);
    let budget = Budget::unlimited();
    let mut seen = BTreeSet::new();
    for round in 0..260 {
        let size = if round % 20 == 0 { 6 } else { 9 };
        let (puzzle, solution) = random_puzzle(size, &mut rng);
        let mut board = Board::new(&puzzle, &SYMBOLS, Uniqueness::Proven);
        let mut most = if round < 30 { Rating::HIGHEST } else { Rating(70) };
        while let Some(step) = board.next_step(&budget).unwrap() {
            assert_sound(&step, &solution);
            seen.insert(step.technique);
            if step.rating > Rating(30) {
                let mut judge = |other: &Step| {
                    assert_sound(other, &solution);
                    assert_links_hold(other, &solution);
                    let is_forcing =
                        other.technique.contains("Forcing") || other.technique == "Nishio";
                    assert!(
                        is_forcing || other.rating >= step.rating,
                        "{other:?} is easier than {step:?}"
                    );
                    seen.insert(other.technique);
                    false
                };
                let reach = if step.rating >= Rating(70) { most.max(Rating(71)) } else { most };
                board.easiest(reach, &budget, &mut judge).unwrap();
                // Judging every forcing chain is slow, so that is done once for a puzzle at most.
                most = most.min(Rating(70));
            }
            board.apply(&step);
        }
        assert_eq!(board.placed, solution);
    }
    for technique in EXPECTED_TECHNIQUES.split(", ") {
        assert!(seen.contains(technique), "{technique}");
    }
}

/// Files state their `difficulty:`, so a rating that moves can fail a check that passed.
#[test]
fn ratings_stay_as_they_are() {
    for line in include_str!("ratings.txt").lines().filter(|line| !line.starts_with('#')) {
        let (givens, difficulty) = line.split_once(' ').unwrap();
        let rated = Board::new(&Puzzle::parse(givens), &SYMBOLS, Uniqueness::Proven)
            .rate(&Budget::unlimited());
        assert_eq!(rated.difficulty.unwrap().to_string(), difficulty, "{givens}");
    }
}

/// It needs forcing chains on the scale, and none with the named patterns.
const EXTREME: &str =
    "...6..9.7..1...2...8..1..4..7..4..2...93.14...4..6..3..1..2..5...2...8..7.4..3...";

#[test]
fn named_patterns_replace_forcing_chains_but_not_the_rating() {
    let (puzzle, budget) = (Puzzle::parse(EXTREME), Budget::unlimited());
    let board = Board::new(&puzzle, &SYMBOLS, Uniqueness::Proven);
    let (rated, shown) = (board.clone().rate(&budget), board.walk_through(&budget));
    let has_forcing = |it: &Explanation| it.steps.iter().any(|it| it.technique.contains("Forcing"));
    assert!(has_forcing(&rated) && !has_forcing(&shown));
    assert_eq!((&shown.end, shown.difficulty), (&End::Solved, rated.difficulty));
    expect!["extreme 8.3, Forcing Chain"].assert_eq(&rated.difficulty.unwrap().to_string());

    let mut seen = BTreeSet::new();
    let chains = shown.steps.iter().filter(|it| it.eureka.is_some() && seen.insert(it.technique));
    expect![[r#"
        Alternating Chain. If r1c3 is not 5, then r1c3 is 3 (its only other candidate), r1c5 is not 3 (also in row 1), r2c5 is 3 (the only other place in column 5), r2c5 is not 9 (same cell), and r2c2 is 9 (the only other place in row 2); either way, r1c3 is 5 or r2c2 is 9, so r2c2 cannot be 5. In Eureka notation: (5=3)r1c3-(3)r1c5=(3)r2c5-(9)r2c5=(9)r2c2 => r2c2<>5.
        ALS-XZ. If r1c1, r1c2 and r1c3 are not 5, then r1c1 is 4 (r1c1, r1c2 and r1c3 need all but one of 2, 3, 4 and 5), r2c1 is not 4 (also in column 1), and r2c1, r4c1, r6c1 or r8c1 is 5 (r2c1, r4c1, r6c1 and r8c1 need all but one of 1, 3, 4, 5 and 6); either way, r1c1, r1c2 or r1c3 is 5 or r2c1, r4c1, r6c1 or r8c1 is 5, so r3c1 cannot be 5. In Eureka notation: (5=4)r1c123-(4=5)r2468c1 => r3c1<>5.
        Alternating Cycle. If r1c3 is not 3, then r1c3 is 5 (its only other candidate), r6c3 is not 5 (also in column 3), r6c3 is 8 (its only other candidate), r5c1 is not 8 (also in box 4), r7c1 is 8 (the only other place in column 1), r7c1 is not 9 (same cell), r3c1 is 9 (the only other place in column 1), r2c2 is not 9 (also in box 1), r2c5 is 9 (the only other place in row 2), r2c5 is not 3 (same cell), and r1c5 is 3 (the only other place in column 5); that closes a loop (also in row 1), in which one end of every link is true, so r1c1 and r1c2 cannot be 3, r2c5 cannot be 5 or 7, r4c3 cannot be 5 or 8, and r7c1 cannot be 6. In Eureka notation: (3=5)r1c3-(5=8)r6c3-(8)r5c1=(8)r7c1-(9)r7c1=(9)r3c1-(9)r2c2=(9)r2c5-(3)r2c5=(3)r1c5-loop => r1c12<>3, r2c5,r4c3<>5, r7c1<>6, r2c5<>7, r4c3<>8."#]].assert_eq(&Vec::from_iter(chains.map(Step::in_full)).join("\n"));
}

#[test]
fn the_list_of_steps_starts_with_the_next_one_and_repeats_nothing() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(3), Budget::unlimited());
    for _ in 0..3 {
        let (puzzle, solution) = random_puzzle(9, &mut rng);
        let board = Board::new(&puzzle, &SYMBOLS, Uniqueness::Proven);
        let Findings { items: steps, is_complete } = board.available_steps(&budget);
        assert!(is_complete && steps.is_sorted_by_key(|step| step.rating));
        assert_eq!(steps[0].text, board.next_step(&budget).unwrap().unwrap().text);
        let mut known: BTreeSet<Candidate> = BTreeSet::new();
        for step in &steps {
            assert_sound(step, &solution);
            let count_before = known.len();
            known.extend(step.place.iter().chain(&step.eliminate));
            assert!(known.len() > count_before, "{step:?}");
        }
        let singles = board.all_candidates().filter(|&(cell, _)| board.candidates[cell].len() == 1);
        assert!(singles.into_iter().all(|single| known.contains(&single)));
    }
}

/// A solution that the marks forbid is no second solution.
#[test]
fn a_rectangle_is_deadly_only_if_the_marks_allow_the_swap() {
    let puzzle = Puzzle::parse("..34\n3412\n..43\n4321");
    let is_rectangle = &mut |step: &Step| step.technique.contains("Rectangle");
    let marks = |cell| if cell == 0 { Digits::only(1) } else { Digits::all(4) };
    let with_marks = puzzle.with_marks((0..puzzle.givens.len()).map(|cell| (cell, marks(cell))));
    let marked = Board::new(&with_marks, &SYMBOLS, Uniqueness::Proven);
    assert_eq!(marked.candidates[0], Digits::only(1));
    assert!(marked.easiest(Rating(50), &Budget::unlimited(), is_rectangle).unwrap().is_none());

    // Had a step removed the 2, the swap would still give a second solution.
    let mut narrowed = Board::new(&puzzle, &SYMBOLS, Uniqueness::Proven);
    narrowed.eliminate((0, 2));
    assert!(narrowed.easiest(Rating(50), &Budget::unlimited(), is_rectangle).unwrap().is_some());
}
