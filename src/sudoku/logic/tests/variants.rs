//! The steps that a solver of variants expects, in the words that they get.

use expect_test::{Expect, expect};

use super::*;

/// The constraints, on a 9 by 9 that has only these givens in its first cells.
fn puzzle(constraints: &str, givens: &str) -> Puzzle {
    Puzzle::parse(&format!("{constraints}\n{givens:.<81}\n"))
}

fn board(puzzle: &Puzzle) -> Board<'_> {
    Board::new(puzzle, &SYMBOLS, Uniqueness::Unknown)
}

/// Every step up to a rating, from an empty grid.
#[track_caller]
fn check(constraints: &str, most: u8, expected: Expect) {
    let explanation = board(&puzzle(constraints, "")).explain(Rating(most), &Budget::unlimited());
    expected.assert_eq(&Vec::from_iter(explanation.steps.iter().map(Step::in_full)).join("\n"));
}

/// The first step of a technique, once each constraint has done what it can by itself.
#[track_caller]
fn check_technique(technique: &str, puzzle: &Puzzle, expected: Expect) {
    let (mut board, budget) = (board(puzzle), Budget::unlimited());
    for step in board.clone().explain(Rating::CONSTRAINT, &budget).steps {
        board.apply(&step);
    }
    let step = board.easiest(Rating(70), &budget, &mut |step| step.technique == technique);
    expected.assert_eq(&step.unwrap().unwrap().text);
}

#[test]
fn a_thermometer_gets_its_bounds_in_one_step() {
    check(
        "thermo: r1c1-r1c5",
        25,
        expect![
            "Constraint. For the thermometer at r1c1, the digits must increase from the bulb, so r1c1 must be from 1 to 5, r1c2 must be from 2 to 6, r1c3 must be from 3 to 7, r1c4 must be from 4 to 8, and r1c5 must be from 5 to 9."
        ],
    );
}

#[test]
fn a_cage_names_its_digits_and_points_with_them() {
    check(
        "cage 3: r1c1 r1c2",
        30,
        expect![[r#"
        Constraint. In the cage at r1c1, 3 in two cells is 1 and 2, so r1c1 and r1c2 must be 1 or 2.
        Required Digit. In the cage at r1c1, 3 in two cells is 1 and 2, and that always puts 1 and 2 among r1c1 and r1c2, so r1c3, r1c4, r1c5, r1c6, r1c7, r1c8, r1c9, r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3 cannot be 1 or 2."#]],
    );
}

#[test]
fn two_black_dots_in_a_row_make_the_middle_2_or_4() {
    check(
        "black: r1c3 r1c4\nblack: r1c4 r1c5",
        31,
        expect![[r#"
        Constraint. For the black dot between r1c3 and r1c4, one digit at a black dot must be double the other, so r1c3 and r1c4 cannot be 5, 7 or 9.
        Constraint. For the black dot between r1c4 and r1c5, one digit at a black dot must be double the other, so r1c5 cannot be 5, 7 or 9.
        Linked Constraints. The black dot between r1c3 and r1c4 and the black dot between r1c4 and r1c5 must be filled together, with no repeats in row 1, which leaves only 1-2-4, 2-4-8, 4-2-1 or 8-4-2 for r1c3, r1c4 and r1c5, so r1c3 and r1c5 cannot be 3 or 6, and r1c4 must be 2 or 4.
        Linked Constraints. The black dot between r1c3 and r1c4 and the black dot between r1c4 and r1c5 must be filled together, with no repeats in row 1, which leaves only 1-2-4, 2-4-8, 4-2-1 or 8-4-2 for r1c3, r1c4 and r1c5, and that always puts 2 and 4 among r1c3, r1c4 and r1c5, so r1c1, r1c2, r1c6, r1c7, r1c8 and r1c9 cannot be 2 or 4."#]],
    );
}

#[test]
fn the_middle_of_a_whisper_is_4_or_6_only_if_its_ends_may_be_equal() {
    check(
        "whisper: r1c3-r1c5",
        31,
        expect![[r#"
        Constraint. For the whisper line at r1c3, neighbouring digits on the line must differ by at least 5, so r1c3, r1c4 and r1c5 cannot be 5.
        Combinations. For the whisper line at r1c3, neighbouring digits on the line must differ by at least 5, with no repeats in row 1, so r1c4 cannot be 4 or 6."#]],
    );
    check(
        "whisper: r3c3 r4c4 r5c5",
        31,
        expect![
            "Constraint. For the whisper line at r3c3, neighbouring digits on the line must differ by at least 5, so r3c3, r4c4 and r5c5 cannot be 5."
        ],
    );
}

#[test]
fn a_digit_tells_on_all_its_neighbours_at_once() {
    check(
        "rules: non-consecutive\ndigits 5: r5c5",
        24,
        expect![[r#"
        Constraint. For the choice of digits at r5c5, each marked digit must be 5, so r5c5 is 5.
        Constraint. For the non-consecutive rule, digits in cells that share an edge must not be consecutive, and r5c5 is 5, so r4c5, r5c4, r5c6 and r6c5 cannot be 4 or 6."#]],
    );
}

#[test]
fn a_house_has_only_so_many_low_digits() {
    let puzzle = puzzle("whisper: r1c4 r2c5 r1c6", "123");
    check_technique(
        "Low and High Colouring",
        &puzzle,
        expect![
            "Going by the whisper line at r1c4: r1c4 and r1c6 are low and r2c5 high, or the other way round; but row 1 has only one low digit left, too few for r1c4 and r1c6 to be low, so r1c4 and r1c6 cannot be 4, and r2c5 cannot be 9."
        ],
    );
}

#[test]
fn white_dots_use_up_the_even_digits() {
    let dots = "white: r1c1 r1c2\nwhite: r1c3 r1c4\nwhite: r1c5 r1c6\nwhite: r1c7 r1c8";
    check_technique(
        "Parity",
        &puzzle(dots, ""),
        expect![
            "Going by the white dot between r1c1 and r1c2, the white dot between r1c3 and r1c4, the white dot between r1c5 and r1c6 and the white dot between r1c7 and r1c8: r1c1 is even and r1c2 odd, or the other way round; r1c3 is even and r1c4 odd, or the other way round; r1c5 is even and r1c6 odd, or the other way round; r1c7 is even and r1c8 odd, or the other way round; but row 1 has only four even digits left, which those cells use up, so r1c9 cannot be 2, 4, 6 or 8."
        ],
    );
}

#[test]
fn a_short_contradiction_tells_every_move() {
    let puzzle = puzzle("palindrome: r1c3 r2c4 r3c5\nv: r3c5 r3c6\ndigits 1,4: r3c9", "");
    check_technique(
        "Short Contradiction",
        &puzzle,
        expect![
            "If r3c5 were 1, r3c9 could only be 4, and the V between r3c5 and r3c6 could not be satisfied, so r3c5 cannot be 1."
        ],
    );
}

#[test]
fn a_line_that_cannot_be_filled_ends_the_explanation() {
    let end = board(&puzzle("thermo: r1c1-r1c4", "7")).rate(&Budget::unlimited()).end;
    assert_eq!(end, End::Contradiction("the thermometer at r1c1 cannot be satisfied".into()));
}

#[test]
fn a_variant_has_a_band_but_no_rating() {
    let puzzle = Puzzle::parse(include_str!("../../../../examples/killer.sudoku"));
    let explanation = Board::new(&puzzle, &SYMBOLS, Uniqueness::Proven).rate(&Budget::unlimited());
    let difficulty = explanation.difficulty.unwrap();
    assert_eq!((difficulty.band, difficulty.rating), (Band::Medium, None));
}

#[test]
fn a_search_that_runs_out_says_so_and_keeps_to_its_budget() {
    let puzzle = puzzle("whisper: r1c1-r1c7-r7c7\narrow: r5c5-r5c2", "");
    for steps in [1_000, 100_000, 1_000_000] {
        let whole = Budget::unlimited();
        let end = whole.within(steps, |part| board(&puzzle).walk_through(part).end);
        assert_eq!(end, End::Stopped);
        assert!(whole.spent() < steps + 20_000, "{} of {steps}", whole.spent());
    }
}
