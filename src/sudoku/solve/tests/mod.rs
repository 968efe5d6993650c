mod hidden;

use solver::Engine;

use super::*;
use crate::variants::samples::{random_grid, thin_out};
use crate::variants::tests::{self, local_families, random_rules};
use crate::{EMPTY, Geometry, advice, validate};

fn random_puzzle(size: usize, kept: f32, rng: &mut fastrand::Rng) -> Puzzle {
    let mut givens = random_grid(size, rng);
    thin_out(&mut givens, kept, rng);
    if rng.u8(..3) == 0 {
        givens[rng.usize(..size * size)] = rng.u8(1..=size as u8);
    }
    Puzzle::new(Rules::classic(Geometry::usual(size)), givens)
}

/// Takes one digit from the marks of a few cells.
fn with_random_marks(puzzle: &Puzzle, rng: &mut fastrand::Rng) -> Puzzle {
    let size = puzzle.geometry().highest();
    let mut marks =
        || (rng.usize(..size * size), Digits::all(size) - Digits::only(rng.u8(1..=size as u8)));
    puzzle.with_marks((0..size).map(|_| marks()))
}

fn verdict_within(steps: u64, puzzle: &Puzzle) -> Verdict {
    Budget::unlimited().within(steps, |budget| verdict(puzzle, budget))
}

fn naive_count(puzzle: &mut Puzzle, limit: usize) -> usize {
    let empty = (0..puzzle.givens.len()).filter(|&cell| !puzzle.is_given(cell));
    let Some(cell) = empty.min_by_key(|&cell| puzzle.candidates(cell).len()) else { return 1 };
    let mut count = 0;
    for digit in puzzle.candidates(cell).iter() {
        puzzle.givens[cell] = digit;
        if count < limit {
            count += naive_count(puzzle, limit - count);
        }
    }
    puzzle.givens[cell] = EMPTY;
    count
}

#[track_caller]
fn assert_solves(solution: Solution, puzzle: &Puzzle) {
    assert!(puzzle.given_cells().all(|cell| solution[cell] == puzzle.givens[cell]));
    assert!(puzzle.marked_cells().all(|(cell, marks)| marks.contains(solution[cell])));
    assert!(!solution.contains(&EMPTY));
    assert!(validate::is_valid(&Puzzle { givens: solution, ..puzzle.clone() }));
}

#[test]
fn every_engine_and_every_width_counts_as_plain_backtracking_does() {
    let mut rng = fastrand::Rng::with_seed(5);
    let budget = Budget::unlimited();
    let mut seen = [0; 3];
    for round in 0..300 {
        let size = [9, 9, 9, 4, 6, 8][round % 6];
        let mut puzzle = random_puzzle(size, 0.35 + 0.25 * rng.f32(), &mut rng);
        if round % 5 < 2 {
            puzzle = with_random_marks(&puzzle, &mut rng);
        }
        let expected =
            if validate::is_valid(&puzzle) { naive_count(&mut puzzle.clone(), 30) } else { 0 };
        seen[expected.min(2)] += 1;
        let domains = puzzle.domains();
        let check = |run: &dyn Fn(&mut EngineRun) -> bool| {
            let mut engine_run = EngineRun::new(30, u64::MAX, &budget);
            assert!(!run(&mut engine_run) || engine_run.solutions.count == expected, "{puzzle:?}");
            for solution in engine_run.solutions.kept.into_iter().flatten() {
                assert_solves(solution, &puzzle);
            }
        };
        let network = puzzle.rules.network();
        for engine in Engine::ALL {
            check(&|engine_run| engine.run(network, &domains, engine_run) != Err(Halt::GaveUp));
        }
        for width in Width::ALL.into_iter().filter(|_| size == 9) {
            for start in [Start::Givens(&puzzle), Start::Domains(&domains)] {
                check(&|engine_run| width.run(start, engine_run).is_some());
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn clauses_count_as_the_search_does_under_pairwise_rules() {
    let budget = Budget::unlimited();
    let puzzle = Puzzle::parse(
        "rules: anti-king\n\
         thermo: r1c1 r1c2 r2c3\n\
         black: r4c4 r4c5\n\
         ...456\n\
         6.....\n\
         ......\n\
         ......\n\
         ......\n\
         ......\n",
    );
    let network = puzzle.rules.network();
    let counts = Vec::from_iter(Engine::ALL.iter().map(|engine| {
        let mut engine_run = EngineRun::new(usize::MAX, u64::MAX, &budget);
        assert_eq!(engine.run(network, &puzzle.domains(), &mut engine_run), Ok(()));
        engine_run.solutions.count
    }));
    assert!(counts[0] > 0 && counts[0] == counts[1], "{counts:?}");
}

/// 1, 2 and 3 have two cells of the last box between them, which a search finds out last.
#[test]
fn a_sparse_contradiction_is_decided_in_few_steps() {
    let puzzle = Puzzle::parse(
        "........1\n\
         ........2\n\
         ........3\n\
         .......1.\n\
         .......2.\n\
         .......3.\n\
         123......\n\
         .........\n\
         .........",
    );
    assert_eq!(verdict_within(3_000_000, &puzzle), Verdict::Unsolvable);
}

#[test]
fn an_empty_grid_of_any_size_has_many_solutions() {
    for size in crate::SIZES {
        let puzzle = Puzzle::blank(Rules::classic(Geometry::squarest(size)));
        assert_eq!(verdict_within(100_000_000, &puzzle).name(), "multiple", "{size}");
    }
}

#[test]
fn a_search_without_budget_is_undecided() {
    let puzzle = random_puzzle(9, 0.5, &mut fastrand::Rng::with_seed(1));
    assert_eq!(verdict_within(0, &puzzle), Verdict::Undecided);
}

#[test]
fn true_candidates_agree_with_one_search_for_each_digit_however_often_they_are_interrupted() {
    let (mut rng, unlimited) = (fastrand::Rng::with_seed(16), Budget::unlimited());
    let mut guesses = Vec::new();
    for round in 0..40 {
        let grid = random_grid(6, &mut rng);
        let families = Vec::from_iter((0..round % 8).filter_map(|_| rng.choice(local_families())));
        let mut puzzle = Puzzle::blank(random_rules(families.into_iter(), &grid, &mut rng));
        // Now and then the puzzle has no solution.
        puzzle.givens[rng.usize(..36)] = rng.u8(1..=6);
        let expected = Vec::from_iter(
            (0..36).map(|it| advice::true_candidates(&puzzle, it, &unlimited).unwrap()),
        );
        let (mut found, mut steps) = (TrueCandidates::new(puzzle.domains()), 2000);
        while found.is_pending() {
            unlimited
                .within(steps, |budget| found.advance(puzzle.rules.network(), &guesses, budget));
            for (cell, &digits) in expected.iter().enumerate() {
                let (proven, undecided) = (found.proven[cell], found.undecided[cell]);
                assert!(proven.is_subset(digits) && digits.is_subset(proven | undecided));
            }
            steps *= 2;
        }
        assert_eq!(found.proven, expected);
        guesses = found.solutions;
    }
}

#[test]
fn a_grid_may_be_oblong_have_spare_digits_or_let_its_lines_repeat() {
    let oblong = Geometry { rows: 2, columns: 3, ..Geometry::square(4, None) };
    let free = Geometry { is_sudoku: false, ..oblong };
    let boxed = Geometry { rows: 2, ..Geometry::usual(4) };
    // Each of the 24 first rows has 11 second rows that differ from it in every column.
    for (geometry, expected) in [(oblong, 24 * 11), (free, 4_usize.pow(6)), (boxed, 24 * 4)] {
        let puzzle = Puzzle::blank(Rules::classic(geometry));
        assert_eq!(tests::count(&puzzle), expected, "{geometry:?}");
    }
}
