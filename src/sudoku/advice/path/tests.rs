use base::Budget;

use super::*;
use crate::generate::random_solution;
use crate::variants::tests::with_grid;
use crate::{Symmetry, solve};

const DRAFTS: [&str; 4] = [
    "cage 7: r1c1 r1c2 r2c1\ncage 11: r4c4 r4c5",
    "thermo: r1c1 r1c2 r2c3\narrow: r4c4 r5c4 r5c5",
    "white: r1c1 r1c2\nblack: r3c3 r4c3\nsandwich 5: r2 left",
    "renban: r1c1 r2c1 r2c2\nsum 9: r3c1 r2c2 r1c3\nodd: r6c6",
];

fn brief(band: Band) -> Brief<'static> {
    let symmetry = Symmetry::default();
    Brief { band, solution: None, symmetry, may_constrain: true, compile: &|_| None }
}

fn additions(puzzle: &Puzzle, band: Band) -> Vec<Addition> {
    Rater::default().additions(puzzle, brief(band), 1, &Budget::unlimited()).unwrap()
}

/// Each version of the draft, as the first suggestion leads on.
fn versions(draft: &str, band: Band) -> Vec<Puzzle> {
    let next = |puzzle: &Puzzle| Some(additions(puzzle, band).pop()?.puzzle);
    std::iter::successors(Some(Puzzle::parse(&with_grid(draft, 6))), next).take(40).collect()
}

#[test]
fn suggestions_lead_to_one_solution_in_the_band_without_givens() {
    for (draft, band) in DRAFTS.into_iter().zip([Band::Medium, Band::Easy].into_iter().cycle()) {
        let (last, budget) = (versions(draft, band).pop().unwrap(), Budget::unlimited());
        assert!(solve::verdict(&last, &budget).unique().is_some(), "{draft}");
        assert_eq!(Rater::default().rating(&last, &budget), Some(band), "{draft}");
        assert_eq!(last.given_cells().count(), 0, "{draft}");
    }
}

#[test]
fn a_sweep_keeps_every_solution_and_gets_as_far_as_single_steps() {
    let (budget, mut rng) = (Budget::unlimited(), fastrand::Rng::with_seed(0));
    for puzzle in DRAFTS.iter().flat_map(|draft| versions(draft, Band::Medium)) {
        let solution =
            random_solution(&puzzle.rules, &puzzle.domains(), &mut rng, &budget).unwrap();
        for band in [Band::Easy, Band::Medium, Band::Hard] {
            let reach = Rater::default().reach(&puzzle, band, &budget).unwrap();
            assert!(reach.domains.iter().zip(&solution).all(|(left, &it)| left.contains(it)));
            let stepped = Rater::default().on_board(&puzzle, &budget, |mut board| {
                let way = board.clone().explain_up_to(band, &budget);
                way.steps.iter().for_each(|step| board.apply(step));
                board.domains()
            });
            // A short contradiction can be missed once other steps have changed its moves.
            assert!(band == Band::Hard || reach.domains == stepped);
        }
    }
}

#[test]
fn a_given_is_the_last_resort() {
    let last =
        versions("whisper 3: r1c1 r1c2 r1c3\nrenban: r3c3 r3c4 r4c4", Band::Medium).pop().unwrap();
    assert!(solve::verdict(&last, &Budget::unlimited()).unique().is_some());
    assert_eq!(last.given_cells().count(), 1);
}

#[test]
fn a_replacement_reaches_the_band_with_the_same_solution_and_no_needless_clue() {
    let (rater, budget) = (Rater::default(), Budget::unlimited());
    for draft in DRAFTS {
        let puzzle = versions(draft, Band::Easy).pop().unwrap();
        let solution = solve::verdict(&puzzle, &budget).unique().unwrap().clone();
        let clues = Vec::from_iter(puzzle.rules.constraints.iter().cloned().map(Clue::Constraint));
        let found = rater.replacement(&puzzle, &solution, &clues, brief(Band::Hard), &budget);
        let Replacement { old, new, puzzle: changed } = found.expect(draft);
        let by_hand = new.iter().fold(old.removed_from(&puzzle), |it, clue| clue.added_to(&it));
        assert_eq!(by_hand.rules.constraints, changed.rules.constraints);
        assert_eq!(solve::verdict(&changed, &budget).unique(), Some(&solution), "{draft}");
        assert_eq!(rater.rating(&changed, &budget), Some(Band::Hard), "{draft}");
        assert!(rater.unused(&changed, &new, Band::Hard, &budget).items.is_empty(), "{draft}");
    }
}
