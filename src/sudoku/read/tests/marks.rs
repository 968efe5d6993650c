use base::prose;
use syntax::Edit;

use super::{LINE, read_text};
use crate::read::{ParsedChunk, ParsedPuzzle};
use crate::{Digits, Puzzle, marked};

/// The example with all its candidates, except 1 in r1c3.
fn position() -> Puzzle {
    Puzzle::parse(LINE).marking(0..81).with_marks([(2, Digits::from_iter([2, 4]))])
}

fn words() -> Vec<String> {
    let position = position();
    (0..81).map(|cell| marked::word(&position, cell).replace('?', "")).collect()
}

fn rows(row: impl Fn(usize, &[String]) -> String) -> String {
    let words = words();
    prose::join(words.chunks(9).enumerate().map(|(index, cells)| row(index + 1, cells)), "\n")
}

fn boxed(cells: &[String]) -> String {
    prose::join(cells.chunks(3).map(|cells| cells.join("  ")), " | ")
}

fn framed() -> String {
    let row = |number: usize, cells: &[String]| {
        let divider = if number == 3 || number == 6 { "\n:------+------+------:" } else { "" };
        format!("| {} |{divider}", boxed(cells))
    };
    format!(".------.------.------.\n{}\n'------'------'------'\n", rows(row))
}

fn slots(blank: char, gap: &str) -> String {
    let cell = |word: &String| {
        String::from_iter(('1'..='9').map(|digit| if word.contains(digit) { digit } else { blank }))
    };
    prose::join(words().iter().map(cell), gap)
}

fn library() -> String {
    format!(":0100:1:{}:113:::", LINE.replacen('3', "+3", 1))
}

#[track_caller]
fn reads_as_position(text: &str) {
    let ParsedChunk { puzzles, problems, .. } = read_text(text);
    assert_eq!(problems, [], "{text}");
    let domains = Vec::from_iter(puzzles.iter().map(|parsed| parsed.puzzle.domains()));
    assert_eq!(domains, [position().domains()], "{text}");
}

#[track_caller]
fn fails_with(text: &str, code: &str, message: &str) {
    super::fails_with(text, code, message);
    assert!(!read_text(text).soundness().contains(&true));
}

#[test]
fn grids_are_read_in_any_frame() {
    reads_as_position(&framed());
    reads_as_position(&framed().replace('|', "│").replace('\n', "\r\n"));
    reads_as_position(&framed().replace(":------+------+------:", ""));
    reads_as_position(&format!("after the basics\n{}", framed()));
    for gap in [" ", ",", ";", "\t", " | "] {
        reads_as_position(&rows(|_, cells| cells.join(gap)));
    }
}

#[test]
fn names_of_rows_and_columns_and_notes_are_no_cells() {
    let named = rows(|number, cells| format!("r{number} | {} |", boxed(cells)));
    reads_as_position(&format!("c1 c2 c3 c4 c5 c6 c7 c8 c9\n{named}"));
    let numbered = rows(|number, cells| format!("{number} | {} | {number}", boxed(cells)));
    reads_as_position(&format!("1 2 3 4 5 6 7 8 9\n{numbered}"));
    reads_as_position(&rows(|_, cells| format!("| {} | <- look here", boxed(cells))));
    reads_as_position(&rows(|_, cells| format!("{} #12", cells.join(" "))));
}

#[test]
fn annotations_change_nothing() {
    for cell in
        ["*24", "24*", "a24", "Bc24", "2-4", "4-2", "-24", "#24", "24#", "(24)", "2b4", "42"]
    {
        reads_as_position(&framed().replacen(" 24 ", &format!(" {cell} "), 1));
    }
    reads_as_position(
        &framed().replacen("5  3  24", "<5>  +3  #24", 1).replacen(" 26 ", " #26 ", 1),
    );
}

#[test]
fn lines_are_read_in_each_notation() {
    reads_as_position(&words().join(" "));
    reads_as_position(&words().join(","));
    reads_as_position(&format!("Position 7: {}", words().join(" ")));
    reads_as_position(&slots('.', ""));
    reads_as_position(&slots('.', " "));
    reads_as_position(&format!("first,{},4.5", slots('0', "")));
    reads_as_position(&library());
    reads_as_position(&library().replace('+', ""));
}

#[test]
fn a_lone_mark_is_no_given_and_a_dot_allows_anything() {
    let puzzle = Puzzle::parse("1? 2 . .\n. . . .\n. . . .\n. . . .");
    assert_eq!(puzzle.givens[..3], [0, 2, 0]);
    assert_eq!(puzzle.domains()[..3], [Digits::only(1), Digits::only(2), Digits::all(4)]);
}

#[test]
fn a_long_collection_is_not_cut_inside_a_grid() {
    let open = format!("{}\n", ["123456789"; 9].join(" ")).repeat(8);
    let grid = |at: usize| format!("{open}1{} {}\n", at % 8 + 2, ["123456789"; 8].join(" "));
    for gap in ["", "\n"] {
        let ParsedChunk { puzzles, problems, .. } =
            read_text(&prose::join((0..150).map(grid), gap));
        assert_eq!((puzzles.len(), problems), (150, Vec::new()));
        assert!(puzzles.iter().all(|parsed| parsed.puzzle.marked_cells().count() == 81));
    }
}

#[test]
fn plain_puzzles_that_look_a_little_like_marks_stay_plain() {
    let solved = "123 456 789 456 789 123 789 123 456 234 567 891 567 891 234 891 234 567 \
                  345 678 912 678 912 345 912 345 678";
    let numbers = |row: usize| prose::join((0..16).map(|column| (row + column) % 16 + 1), " ");
    let spaced = prose::join(LINE.chars(), " ");
    for text in [
        solved.to_owned(),
        prose::join((0..16).map(numbers), "\n"),
        "12 34 .. ..\n".repeat(8),
        "12,,13,,14,,15,,16,,1,,2,,,10\n".repeat(16),
        format!("{spaced} 34 567 89"),
        format!("{LINE} {}", words().join(" ")),
        format!("{LINE},{}", slots('.', "")),
    ] {
        let is_plain = |it: &ParsedPuzzle| it.is_sound && !it.puzzle.is_marked();
        assert!(matches!(&read_text(&text).puzzles[..], [only] if is_plain(only)), "{text}");
    }
}

#[test]
fn mistakes_are_named() {
    let grid = framed();
    fails_with(&grid.replacen(" 24 ", " ", 1), "row-length", "has 8 cells");
    fails_with(&grid.replacen(" 24 ", " 2 4 ", 1), "row-length", "has 10 cells");
    fails_with(&grid.replacen(" 24 ", " 244 ", 1), "bad-symbol", "has 4 twice");
    fails_with(&grid.replacen(" 24 ", " 204 ", 1), "bad-symbol", "has a 0");
    fails_with(&grid.replacen(" 24 ", " 2.4 ", 1), "bad-symbol", "is not a cell");
    fails_with(&prose::join(grid.lines().skip(2), "\n"), "row-count", "has 8 rows");
    fails_with(&format!("symbols: A-I\n{grid}"), "bad-symbol", "the digits 1 to 9");
    fails_with(&words()[1..].join(" "), "row-length", "has 80 cells");
    fails_with(&slots('.', "")[1..], "row-length", "has 728 characters");
    fails_with(&LINE.repeat(9), "bad-symbol", "729-character line");
    fails_with(&library().replace("113", "13"), "syntax", "not a deleted candidate");
    fails_with(&library().replacen('.', "", 1), "row-length", "has 80 cells");
    fails_with("1 23 . .\n. . . .\n. . . .\n. . . .", "row-length", "write `23?`");
}

#[test]
fn every_notation_reads_back_what_was_written_into_it() {
    let mut rng = fastrand::Rng::with_seed(3);
    let annotated = framed().replacen("5  3  24", "<5>  *3  a2-4#", 1);
    for start in [annotated, words().join(" "), slots('.', ""), library()] {
        let mut text = start;
        for _ in 0..60 {
            let parsed = read_text(&text).puzzles.remove(0);
            let among = if rng.bool() { 3 } else { 81 };
            let cell = rng.usize(..among);
            let marks = Digits::from_iter([rng.u8(1..=9), rng.u8(1..=9)]);
            let wanted = match rng.bool() {
                true => parsed.puzzle.with([(cell, rng.u8(..=9))]),
                false => parsed.puzzle.with([(cell, 0)]).with_marks([(cell, marks)]),
            };
            let (edits, promised) = parsed.rewrite(&text, &wanted);
            text = Edit::apply(&edits, &text);
            assert_eq!(Puzzle::parse(&text).fingerprint(), promised.fingerprint(), "{text}");
        }
    }
}
