//! Files from other programs: each is read, or its cause is named once.

use super::ROWS;
use crate::sudoku::Puzzle;
use crate::sudoku::read::{ParsedChunk, read_all};
use crate::syntax::{Code, Edit};

fn read(text: &str) -> ParsedChunk {
    read_all(text).swap_remove(0)
}

fn expected() -> Vec<u8> {
    Puzzle::parse(&ROWS.join("\n")).givens
}

/// The rows as an array of numbers, with this for an empty cell.
fn array(blank: &str) -> String {
    let cell = |c: char| if c == '.' { blank.into() } else { c.to_string() };
    let row = |row: &str| format!("[{}]", Vec::from_iter(row.chars().map(cell)).join(", "));
    format!("[{}]", ROWS.map(row).join(",\n"))
}

#[track_caller]
fn assert_read(text: &str) {
    let chunk = read(text);
    assert_eq!(chunk.problems, [], "{text}");
    assert_eq!(Vec::from_iter(chunk.puzzles.into_iter().map(|it| it.puzzle.givens)), [expected()]);
}

/// Gives the text after the diagnostic's fix, if it has one.
#[track_caller]
fn assert_named(text: &str, cause: &str) -> Option<String> {
    let problems = read(text).problems;
    assert!(problems.len() == 1 && problems[0].message.contains(cause), "{text}\n{problems:?}");
    problems[0].fixes.first().map(|fix| Edit::apply(&fix.change.edits, text))
}

#[test]
fn json_is_read_by_its_keys() {
    let (grid, other) = (array("0"), array("1"));
    assert_read(&format!(r#"{{"kind": ["sudoku#1"], "size": [9, 9], "puzzle": {grid}}}"#));
    assert_read(&format!(r#"{{"data": {{"notes": {other}, "start": {}}}}}"#, array("null")));
    assert_read(&format!(r#"{{"current": {other}, "givens": "{}"}}"#, ROWS.concat()));
    let with_solution = read(&format!(r#"{{"solution": {other}, "board": {grid}}}"#));
    assert!(matches!(&with_solution.puzzles[..], [only] if only.solution.is_some()));

    let object = |digit: u8| format!(r#"{{"row": 0, "value": {digit}}}"#);
    assert_read(&format!("[{}]", Vec::from_iter(expected().into_iter().map(object)).join(",")));
    let marked = |c: char| if c == '.' { ".".into() } else { format!("*{c}") };
    let starred = ROWS.map(|row| Vec::from_iter(row.chars().map(marked)).join(" "));
    assert_read(&format!(r#"{{"current": {starred:?}}}"#));
    assert_named(r#"{"name": "nothing", "tags": ["a", "b"]}"#, "no sudoku");
}

#[test]
fn rules_in_another_notation_leave_no_verdict() {
    let json = format!(r#"{{"grid": {}, "cages": [{{"sum": 3}}]}}"#, array("0"));
    let plain = format!("{}\n\n{}", ROWS.join("\n"), "Cage total 12 = A1 + A2\n".repeat(9));
    let map = "1...\n....\n....\n....\n\n1112\n1322\n3342\n3444";
    for (text, cause) in [(json.as_str(), "cage"), (&plain, "cage"), (map, "regions")] {
        assert_named(text, cause);
        assert!(matches!(&read(text).puzzles[..], [only] if !only.is_sound), "{text}");
    }
    assert_eq!(Puzzle::parse(&assert_named(map, "regions").unwrap()).rules.constraints.len(), 1);
}

#[test]
fn an_unusual_mark_is_read_as_an_empty_cell() {
    assert_read(&array("-1"));
    for mark in ["?", "□", "o"] {
        let text = ROWS.join("\n").replace('.', mark);
        assert_eq!(read(&text).puzzles[0].puzzle.givens, expected());
        assert_read(&assert_named(&text, "is read as an empty cell").unwrap());
    }
}

#[test]
fn other_notations_for_givens_are_named_and_converted() {
    let givens = expected().into_iter().enumerate().filter(|&(_, digit)| digit > 0);
    let list: String =
        givens.map(|(cell, digit)| format!("{} {} {digit}\n", cell / 9, cell % 9)).collect();
    assert_read(&assert_named(&format!("30\n{list}"), "row, column and digit").unwrap());
    let converted = assert_named("2x2:1_2c3h4a", "Solo").unwrap();
    assert_eq!(Puzzle::parse(&converted).givens, [1, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0]);
}

#[test]
fn no_row_vanishes_in_silence() {
    let numbered = |form: fn(usize, &str) -> String| {
        String::from_iter((1..).zip(ROWS).map(|(at, row)| form(at, row)))
    };
    assert_read(&numbered(|at, row| format!("row[{at}] = {row};\n")));
    assert_named(
        &(numbered(|_, row| format!("Data <- {row}\n")) + &ROWS.concat()),
        "look like the rows",
    );
    assert_named(&format!("#REF!,3,0,0,7,0,0,0,0\n{}", ROWS[1..].join("\n")), "spreadsheet");
}

#[test]
fn a_row_of_a_frame_may_be_nothing_but_spaces() {
    let mut rows = ROWS;
    rows[5] = ".........";
    let framed = rows.map(|row| format!("{}|{}|{}|\n", &row[..3], &row[3..6], &row[6..]));
    let read = Puzzle::parse(&framed.concat().replace('.', " "));
    assert_eq!(read.givens, Puzzle::parse(&rows.concat()).givens);
}

#[test]
fn newer_keywords_and_notations_leave_older_files_as_they_were() {
    let grid = ROWS.join("\n");
    for above in [
        "Max: 17",
        "Min:",
        "digits: 1-9",
        "Parity: rows",
        "draw: 5",
        "cage 1,2: x",
        "3x3:easy",
        r#"{"id": 1}"#,
    ] {
        let chunk = read(&format!("{above}\n{grid}"));
        assert!(chunk.problems.iter().all(|it| it.code == Code::UnknownDirective), "{above}");
        assert!(chunk.puzzles[0].is_sound, "{above}");
    }
    assert_read(&format!("Max: {}", ROWS.concat()));
    assert_read(&format!("instructions: Fill it in.\n  {} a good one", ROWS.concat()));
    let rows = (1..).zip(ROWS).map(|(at, row)| format!("  Row {at}: {row}\n"));
    assert_read(&format!("instructions: Fill it in.\n{}", String::from_iter(rows)));
}
