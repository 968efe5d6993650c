//! The directives for other numbers and shapes, and for what is hidden.

use super::*;
use crate::variants::tests::with_grid;

#[test]
fn a_mistake_is_named_and_leaves_no_verdict() {
    for (lines, cause) in [
        ("numbers: 1-3", "there are only 3 numbers"),
        ("numbers: 5-1", "write `1-5`"),
        ("numbers: 1, 1, 2, 3", "1 is listed twice"),
        ("numbers: 1-4.5", "not a whole number"),
        ("size: 0", "rows by columns"),
        ("grids 9: r1c1", "does not fit"),
        ("grids: r1c1", "needs their size"),
        ("outside: r2c2", "not right beside the grid"),
        ("outside: r0c1\ncage 3: r0c2 r1c2", "r0c2 is outside"),
        ("layer: 0-1", "needs a name"),
        ("layer s:", "at least two numbers"),
        ("layer s: 0-1\nhelper s: 0-2", "already declared"),
        ("layer r1c1: 0-1", "already has a meaning"),
        ("layer s: 0-1\nrequire: s == 1", "needs brackets"),
        ("layer s: 0-1\ns 2: r1c1", "cannot be 2"),
        ("unknown A: 1-4\ncage B: r1c1 r1c2", "the puzzle declares A"),
        ("loop t: orthogonal", "write adjacent or king"),
        ("loop t: adjacent r1c1", "a loop has no ends"),
        ("loop t: adjacent\nt: r1c1 r2c2", "cannot go straight from r1c1 to r2c2"),
        ("path p: adjacent r1c1 r1c1", "must be different cells"),
        ("wall: r1c1 | r1c2", "this puzzle has neither"),
        ("loop t: king\nwall: r1c1 | r3c3", "not neighbours"),
        ("regions: unknwon", "write `unknown`"),
        ("value: 2 * c", "needs a name for the cell"),
        ("value c: value(c)", "cannot depend on a value"),
        ("rules: doublers, negators", "only once"),
        ("rules: yinyang", "did you mean `yin-yang`"),
        ("rules: yin-yang\nlayer shaded: 0-1", "by a genre"),
        ("rules: no-sudoku\nsandwich 3: r1", "every digit once"),
        ("require: every(nope)", "the name of a constraint"),
        ("loop t adjacent", "write `loop t:`"),
        ("layer s 0-1", "write `layer s:`"),
        ("unknown A, B 1, 3", "write `unknown A, B:`"),
        ("value c 2 * c", "write `value c:`"),
        ("regions unknown", "write `regions:`"),
        ("rules doublers", "write `rules:`"),
        ("numbers 0-3", "write `numbers:`"),
        ("numbers: 1, 2, 3 and 5", "not a whole number"),
        ("rules: yin-yang\nrequire: shaded", "needs brackets"),
        ("rules: schrodinger\nodd: r1c1", "a cell with two digits"),
    ] {
        let text = with_grid(lines, 4);
        assert_named(&text, cause);
        assert!(!read_text(&text).soundness().contains(&true), "{lines}");
    }
}

#[test]
fn a_file_past_a_limit_is_too_large() {
    let totals = format!("unknown k: 1-400{}", "\nsum k: r1c1-r1c9".repeat(14));
    let layers = prose::join((0..50).map(|index| format!("layer s{index}: 0-1")), "\n");
    for (lines, size, cause) in [
        ("numbers: 0-99", 4, "at most 25 numbers"),
        ("size: 30x30", 4, "25 by 25"),
        ("layer s: 0-9999", 4, "at most 625"),
        ("value c: 100 * c + row(c) * column(c)", 4, "at most 25 different"),
        ("regions: unknown", 12, "at most 128 cells"),
        (&totals, 9, "too many constraints depend on unknowns"),
        (&layers, 9, "more than 4000 hidden numbers"),
    ] {
        fails_with(&with_grid(lines, size), "too-large", cause);
    }
}

#[test]
fn a_label_or_a_definition_of_an_older_file_keeps_its_meaning() {
    for above in ["Size 9x9", "Numbers 1-9", "Loop the loop", "Path to glory", "Layer cake 2"] {
        reads_as_example(&format!("{above}\n{GRID}"));
    }
    for note in ["size: 3x3", "size: 81", "numbers: 9", "numbers: 123456789"] {
        let read = read_text(&format!("{note}\n{GRID}"));
        assert_eq!((read.givens(), read.soundness()), (vec![example()], vec![true]), "{note}");
    }
    for label in ["loop 1", "size", "numbers", "path a", "unknown author"] {
        reads_as_example(&format!("{label}: {LINE}"));
    }
    for name in ["loop", "wall", "outside", "value"] {
        let puzzle = crate::Puzzle::parse(&format!(
            "define {name}(cells): cells[0] < 9\n{name}: r1c3\n{GRID}"
        ));
        assert!(puzzle.rules.hidden.is_empty() && puzzle.geometry().is_latin_square(), "{name}");
    }
}

#[test]
fn a_zero_is_a_given_only_where_it_is_a_number() {
    let first = |lines: &str| {
        read_text(&format!("{lines}\n0.1.\n....\n....\n....")).givens()[0][..3].to_vec()
    };
    assert_eq!(first("numbers: 0-3"), [1, 0, 2]);
    assert_eq!(first("numbers: 1-4"), [0, 0, 1]);
}

#[test]
fn only_a_grid_that_states_its_size_may_be_oblong_or_have_holes() {
    let rows = "1 ~ . .\n. . . .\n. . . .\n. . . .";
    assert_named(rows, "add `size: 4x4`");
    assert!(crate::Puzzle::parse(&format!("size: 4\n{rows}")).geometry().is_hole(1));
    assert_named("size: 3x4\nbox: 1x4\n....\n....", "has 2 rows, but needs 3");
}

#[test]
fn letters_holes_and_long_numbers_are_read_in_any_shape() {
    for (text, givens) in [
        ("numbers: 7-10\n10 . . .\n. . . .\n. . . .\n. . . 7", "4000000000000001"),
        ("size: 4\nsymbols: ABCD\nABC~\nCDAB\nBADC\nDCB~", "1230341221434320"),
        ("size: 2x4\nbox: 2x2\nsymbols: ABCD\nBACD\n....", "21340000"),
        ("size: 4\n1 . . .\n~ ~ ~ ~\n. . . .\n. . . 2", "1000000000000002"),
        ("size: 2x3\nbox: 1x3\n12.\n...", "120000"),
    ] {
        assert_eq!(prose::join(crate::Puzzle::parse(text).givens, ""), givens, "{text}");
    }
}
