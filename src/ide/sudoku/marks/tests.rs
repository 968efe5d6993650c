use base::Budget;
use expect_test::expect;
use sudoku::link::{self, LinkedPuzzle, Site};
use sudoku::{Puzzle, solve};

use crate::fixture::{EXAMPLE, Fixture, sudoku};

const POSTED: &str = "\
*------------*
| 1 2 | a34 #34 |  # stuck here
| 34 34 | 12 12 |
|-----+-----|
| 2-34 134 | 1234 1234 |
| 234 134 | 1234 1234 |
*------------*
";

fn formatted(fixture: &Fixture) -> Fixture {
    fixture.edited(&fixture.document.format(fixture.env()).unwrap())
}

#[test]
fn marks_come_and_go_without_changing_the_puzzle() {
    let marked = sudoku(EXAMPLE).assist("Add pencil").clean();
    expect![[r#"
        +-------------------+----------------+-------------------+
        | 5    3     124    | 26    7   2468 | 1489   1249  248  |
        | 6    247   247    | 1     9   5    | 3478   234   2478 |
        | 12   9     8      | 23    34  24   | 13457  6     247  |
        +-------------------+----------------+-------------------+
        | 8    125   1259   | 579   6   147  | 4579   2459  3    |
        | 4    25    2569   | 8     5?  3    | 579    259   1    |
        | 7    15    1359   | 59    2   14   | 4589   459   6    |
        +-------------------+----------------+-------------------+
        | 139  6     134579 | 357   35  7?   | 2      8     4?   |
        | 23   278   237    | 4     1   9    | 36     3?    5    |
        | 123  1245  12345  | 2356  8   26   | 1346   7     9    |
        +-------------------+----------------+-------------------+
    "#]]
    .assert_eq(marked.text());
    assert_eq!(formatted(&marked).text(), marked.text());
    assert_eq!(marked.assist("Write on").clean().assist("Draw as").text(), marked.text());
    assert_eq!(marked.assist("Remove the pencil").text(), EXAMPLE);
}

#[test]
fn formatting_aligns_the_columns_and_keeps_annotations_and_comments() {
    expect![[r#"
        +-----------+------------+
        | 1     2   | a34   #34  |  # stuck here
        | 34    34  | 12    12   |
        +-----------+------------+
        | 2-34  134 | 1234  1234 |
        | 234   134 | 1234  1234 |
        +-----------+------------+
    "#]]
    .assert_eq(formatted(&sudoku(POSTED)).text());
}

#[test]
fn a_step_is_applied_alone_and_in_place() {
    let text = "\
12   12   | 1234 a134
1234 1234 | .    .
.    .    | .    .
.    .    | .    .
";
    let stepped = sudoku(text).assist("Apply the next");
    expect![[r#"
        12   12   | 1234 a134
        1234 1234 | 124  124
        .    .    | .    .
        .    .    | .    .
    "#]]
    .assert_eq(stepped.text());
    let hinted = sudoku(text).without_spoilers();
    expect!["Pointing. In box 1, 3 must be in r2c1 or r2c2, so r2c3 and r2c4 cannot be 3."]
        .assert_eq(&hinted.document.give_hint(crate::HintStage::Step, 0, hinted.env()).unwrap());
}

#[test]
fn steps_lead_to_the_solution_one_digit_at_a_time() {
    let line = sudoku(EXAMPLE).assist("Write on");
    let library = sudoku(&format!(":0000:x:{}::::\n", line.text().trim()));
    let solution = Puzzle::parse(sudoku(EXAMPLE).assist("Fill in").text()).givens;
    for mut position in [sudoku(EXAMPLE).assist("Add pencil"), library] {
        assert_eq!(Puzzle::parse(position.assist("Fill in").text()).givens, solution);
        for _ in 0..EXAMPLE.matches('.').count() {
            position = position.assist("Apply the next").clean();
        }
        assert_eq!(Puzzle::parse(position.text()).givens, solution);
    }
}

#[test]
fn a_half_typed_grid_or_line_is_only_unfinished() {
    let grid = sudoku(EXAMPLE).assist("Add pencil");
    for whole in [grid.assist("Write on"), grid] {
        let text = whole.text();
        let word_ends = text.match_indices(' ').filter(|&(at, _)| !text[..at].ends_with(' '));
        for (end, _) in word_ends.step_by(3) {
            let mut typed = sudoku(&text[..end]);
            typed.cursor = Some(end);
            let is_calm = typed.codes().iter().all(|&code| code == "unfinished");
            assert!(is_calm, "{}\n{:?}", typed.text(), typed.messages());
        }
    }
}

#[test]
fn an_empty_variant_can_be_marked() {
    let text = format!("cage 3: r1c1 r1c2\n\n{}", ".........\n".repeat(9));
    let stepped = sudoku(&text).assist("Add pencil").assist("Apply the next");
    assert!(stepped.text().contains("\n| 12         12         123456789 |"), "{}", stepped.text());
}

#[test]
fn a_stated_solution_must_keep_to_the_marks() {
    let text = "solution: 1234341221434321\n23 234 . .\n34 . . .\n. . . .\n. . . .\n";
    let messages = sudoku(text).messages();
    assert!(messages.iter().any(|it| it.contains("1 in r1c1, but the cell's pencil marks")));
}

#[test]
fn a_link_keeps_the_marks_as_rules() {
    let puzzle = Puzzle::parse("12 12 . .\n. . 1? .\n. . . .\n. . . .\n");
    let count = |puzzle: &Puzzle| solve::count(puzzle, 1000, &Budget::unlimited()).count;
    let link = link::export(&LinkedPuzzle::new(puzzle.clone()), Site::SudokuPad).unwrap();
    let imported = link::import(&link, &Budget::unlimited()).unwrap();
    assert_eq!(count(&Puzzle::parse(&imported.text())), count(&puzzle));
    assert!(count(&puzzle) < count(&puzzle.without_marks()));
}
