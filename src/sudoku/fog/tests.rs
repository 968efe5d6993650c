use base::Budget;

use super::*;
use crate::logic::{Board, End};
use crate::read::{self, ParsedPuzzle};
use crate::variants::samples::{self, random_constraint, random_grid};
use crate::{BoxShape, Geometry, solve, validate, variants};

fn parsed(text: &str) -> ParsedPuzzle {
    let mut chunk = read::read_all(text).swap_remove(0);
    assert_eq!(chunk.problems, []);
    chunk.puzzles.swap_remove(0)
}

fn guess(text: &str) -> Option<(usize, Option<Clue>)> {
    let (parsed, budget) = (parsed(text), Budget::unlimited());
    let verdict = solve::verdict(&parsed.puzzle, &budget);
    parsed
        .fogged
        .unwrap()
        .first_guess(verdict.unique().unwrap(), &budget)
        .map(|it| (it.found, it.needed))
}

/// The 1 and 2 of the left half can change places, but for a further clue.
const PAIRS: &str = "..34\n3412\n..43\n4321\n";
const ALL_BUT_ROW_3: &str = "r1c1-r1c4 r2c1-r2c4 r4c1-r4c4";

#[test]
fn a_clue_counts_once_the_fog_over_it_has_gone() {
    let with = |lit| guess(&format!("{PAIRS}greater: r3c1 r3c2\nfog: {ALL_BUT_ROW_3} {lit}"));
    assert_eq!(with("r3c1-r3c4"), None);
    assert_eq!(with("r3c3 r3c4"), Some((0, Some(Clue::Constraint(0)))));
    // Half of a sign on an edge can be seen.
    assert_eq!(with("r3c2-r3c4"), None);
}

#[test]
fn a_digit_clears_the_cells_around_it_or_those_that_it_reveals() {
    let text = "123.\n3412\n2143\n4321\nfog: r1c1-r1c3";
    let clear = |text: &str| {
        let ParsedPuzzle { puzzle, fogged, .. } = parsed(text);
        let clear = fogged.unwrap().fog.clear_cells(&puzzle, |cell| cell < 4);
        Vec::from_iter((0..16).filter(|&cell| clear[cell]))
    };
    assert_eq!(clear(text), [0, 1, 2, 3, 6, 7]);
    assert_eq!(clear(&format!("{text}\nreveal: r1c4 | r4c1")), [0, 1, 2, 12]);
    assert_eq!(clear(&format!("{text}\nreveal: r1c4 r2c1 | r4c1")), [0, 1, 2]);
}

#[test]
fn steps_use_no_clue_in_the_fog() {
    let end = |lit: &str| {
        let parsed = parsed(&format!("{PAIRS}greater: r3c1 r3c2\nfog: {ALL_BUT_ROW_3} {lit}"));
        let board = Board::in_fog(parsed.fogged.as_ref().unwrap(), &parsed.symbols);
        let explanation = board.walk_through(&Budget::unlimited());
        (explanation.end, explanation.steps.iter().map(|it| it.place.len()).sum::<usize>())
    };
    assert!(matches!(end("r3c1-r3c4"), (End::Solved, 4)));
    assert!(matches!(end("r3c3 r3c4"), (End::Stuck, 0)));
}

#[test]
fn the_part_of_a_cage_that_can_be_seen_is_bounded_by_its_total() {
    let parsed = parsed(&format!("{}cage 6: r1c1 r1c2 r1c3 \nfog: r1c1", "......\n".repeat(6)));
    let rules = parsed.fogged.unwrap().rules_in_view(&Vec::from_iter((0..36).map(|it| it == 0)));
    let allows = |digits: [Digit; 2]| {
        validate::is_valid(&Puzzle::blank(rules.clone()).with(digits.into_iter().enumerate()))
    };
    assert!(allows([1, 5]) && !allows([2, 5]));
}

#[test]
fn what_can_be_seen_of_any_constraint_allows_the_solution() {
    let mut rng = fastrand::Rng::with_seed(29);
    let (shape, mut weakened) = (BoxShape::squarest(6), 0);
    for family in samples::about_digits().filter(|it| !["regions", "windoku"].contains(&it.keyword))
    {
        for _ in 0..12 {
            let solution = random_grid(6, &mut rng);
            let constraints = Vec::from_iter(random_constraint(family, shape, &solution, &mut rng));
            let whole = variants::rules(Geometry::square(6, Some(shape)), constraints);
            let clear = Vec::from_iter((0..36).map(|_| rng.bool()));
            let seen = sight::rules(&whole, &clear, &[], None);
            let holds = |rules: &Arc<Rules>, digits: &[Digit]| {
                validate::is_valid(&Puzzle::new(rules.clone(), digits.to_vec()))
            };
            for digits in [solution, random_grid(6, &mut rng), random_grid(6, &mut rng)] {
                assert!(holds(&seen, &digits) || !holds(&whole, &digits), "{}", family.keyword);
                weakened += usize::from(holds(&seen, &digits) && !holds(&whole, &digits));
            }
        }
    }
    assert!(weakened > 100, "{weakened}");
}

#[test]
fn a_rule_that_only_a_drawing_shows_is_hidden_with_it() {
    let rule = "define falls(cells): cells[0] > cells[1]\ndraw falls: nothing\nfalls: r3c1 r3c2";
    let with = |more| guess(&format!("{PAIRS}{rule}\nfog: {ALL_BUT_ROW_3} r3c3 r3c4\n{more}"));
    assert_eq!(with(""), None);
    assert_eq!(with("draw cage: r3c1 r3c2"), Some((0, Some(Clue::Constraint(0)))));
}
