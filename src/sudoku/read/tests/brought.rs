//! Files from other programs: each is read, or its cause is named once.

use base::prose;

use super::{GRID, LINE, ROWS, assert_named, example, read_text, reads_as_example};
use crate::read::read_all;
use crate::{Puzzle, variants};

/// The rows as an array of numbers, with this for an empty cell.
fn array(blank: &str) -> String {
    let cell = |c: char| if c == '.' { blank.into() } else { c.to_string() };
    let row = |row: &str| format!("[{}]", Vec::from_iter(row.chars().map(cell)).join(", "));
    format!("[{}]", ROWS.map(row).join(",\n"))
}

#[test]
fn json_is_read_by_its_keys() {
    let (grid, other) = (array("0"), array("1"));
    reads_as_example(&format!(r#"{{"kind": ["sudoku#1"], "size": [9, 9], "puzzle": {grid}}}"#));
    reads_as_example(&format!(r#"{{"data": {{"notes": {other}, "start": {}}}}}"#, array("null")));
    reads_as_example(&format!(r#"{{"current": {other}, "givens": "{LINE}"}}"#));
    let with_solution = read_text(&format!(r#"{{"solution": {other}, "board": {grid}}}"#));
    assert!(matches!(&with_solution.puzzles[..], [only] if only.solution.is_some()));

    let object = |digit: u8| format!(r#"{{"row": 0, "value": {digit}}}"#);
    reads_as_example(&format!("[{}]", Vec::from_iter(example().into_iter().map(object)).join(",")));
    let marked = |c: char| if c == '.' { ".".into() } else { format!("*{c}") };
    let starred = ROWS.map(|row| Vec::from_iter(row.chars().map(marked)).join(" "));
    reads_as_example(&format!(r#"{{"current": {starred:?}}}"#));
    assert_named(r#"{"name": "nothing", "tags": ["a", "b"]}"#, "no sudoku");
}

#[test]
fn rules_in_another_notation_leave_no_verdict() {
    let json = format!(r#"{{"grid": {}, "cages": [{{"sum": 3}}]}}"#, array("0"));
    let plain = format!("{}\n\n{}", ROWS.join("\n"), "Cage total 12 = A1 + A2\n".repeat(9));
    let map = "1...\n....\n....\n....\n\n1112\n1322\n3342\n3444";
    for (text, cause) in [(json.as_str(), "cage"), (&plain, "cage"), (map, "regions")] {
        assert_named(text, cause);
        assert_eq!(read_text(text).soundness(), [false], "{text}");
    }
    assert_eq!(Puzzle::parse(&assert_named(map, "regions").unwrap()).rules.constraints.len(), 1);
}

#[test]
fn an_unusual_mark_is_read_as_an_empty_cell() {
    reads_as_example(&array("-1"));
    for mark in ["?", "□", "o"] {
        let text = GRID.replace('.', mark);
        assert_eq!(read_text(&text).puzzles[0].puzzle.givens, example());
        reads_as_example(&assert_named(&text, "is read as an empty cell").unwrap());
    }
}

#[test]
fn other_notations_for_givens_are_named_and_converted() {
    let givens = example().into_iter().enumerate().filter(|&(_, digit)| digit > 0);
    let list: String =
        givens.map(|(cell, digit)| format!("{} {} {digit}\n", cell / 9, cell % 9)).collect();
    reads_as_example(&assert_named(&format!("30\n{list}"), "row, column and digit").unwrap());
    let converted = assert_named("2x2:1_2c3h4a", "Solo").unwrap();
    assert_eq!(Puzzle::parse(&converted).givens, [1, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0]);
}

#[test]
fn no_row_vanishes_in_silence() {
    let numbered = |form: fn(usize, &str) -> String| {
        String::from_iter((1..).zip(ROWS).map(|(at, row)| form(at, row)))
    };
    reads_as_example(&numbered(|at, row| format!("row[{at}] = {row};\n")));
    assert_named(&(numbered(|_, row| format!("Data <- {row}\n")) + LINE), "look like the rows");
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
fn labels_and_notes_may_have_the_names_of_keywords() {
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
        let chunk = read_text(&format!("{above}\n{GRID}"));
        assert!(chunk.codes().iter().all(|&code| code == "unknown-directive"), "{above}");
        assert!(chunk.puzzles[0].is_sound, "{above}");
    }
    reads_as_example(&format!("Max: {LINE}"));
    reads_as_example(&format!("instructions: Fill it in.\n  {LINE} a good one"));
    let rows = (1..).zip(ROWS).map(|(at, row)| format!("  Row {at}: {row}\n"));
    reads_as_example(&format!("instructions: Fill it in.\n{}", String::from_iter(rows)));
}

#[test]
fn a_killer_in_any_notation_gets_one_message() {
    let cages = || (0..12).map(|it| (10 + it, it / 4, it % 4 * 2));
    let each = |form: fn((i32, i32, i32)) -> String| String::from_iter(cages().map(form));
    let rows = |form: fn(i32) -> String| (0..9).map(|row| form(row) + "\n").collect::<String>();
    for notation in [
        each(|(total, row, column)| format!("{total} {row} {column} {row} {}\n", column + 1)),
        each(|(total, row, column)| {
            format!("[[sum]]\nat = [[{row}, {column}], [8, 8]]\nis = {total}\n")
        }),
        rows(|row| {
            format!("{0} {0} {0} {1} {1} {1} {2} {2} {2}", 3 * row + 1, 3 * row + 2, 3 * row + 3)
        }),
        rows(|row| format!("1{} < < 2{row} < ^ ^ 9 <", row * 4 % 9)),
        format!("3x3::k:{}\n", "3841:3841:2562:".repeat(27)),
        format!("[{}]\n", each(|(total, row, column)| format!("({total}, [({row}, {column})]), "))),
    ] {
        assert_named(&notation, "killer cages");
        // The grid below it may hold its givens. The one after that is a puzzle of its own.
        let text = format!("{notation}\n{0}\n\n{0}", ROWS.join("\n"));
        assert_named(&text, "killer cages");
        let read = read_text(&text).puzzles.into_iter().map(|it| (it.puzzle.givens, it.is_sound));
        assert_eq!(Vec::from_iter(read), [(example(), false), (example(), true)], "{text}");
    }
    let log = "size = 9\nlevel = 12\nseed = 42\nboxes = 3\ntries = 17\n";
    reads_as_example(&format!("{log}{GRID}"));
}

#[test]
fn text_that_may_be_a_rule_leaves_no_verdict() {
    for line in [
        "9 = r1c3 + r1c4",
        "9 r1c3 r1c4",
        "r1c3 + r1c4 = 9",
        "9=R1C3+R1C4",
        "assert r1c3 < 4",
        "The digit in r1c3 is odd",
        "def low(cells): max(cells) < 5",
    ] {
        for text in [format!("{line}\n{GRID}"), format!("{GRID}\n\n{line}")] {
            assert!(read_text(&text).puzzles.iter().all(|it| !it.is_sound), "{text}");
            reads_as_example(&assert_named(&text, "may be a rule").unwrap());
        }
    }
}

#[test]
fn a_wrong_solution_is_not_another_puzzle() {
    let puzzle = "1234\n3412\n21..\n4...";
    for (below, puzzles) in [
        ("1234\n3412\n2443\n4321", 1),
        ("Answer\n4321\n2143\n3412\n1234", 1),
        ("Puzzle 2\n4321\n2143\n3412\n1234", 2),
    ] {
        let read = read_text(&format!("{puzzle}\n\n{below}")).puzzles;
        assert_eq!((read.len(), read[0].solution.is_some()), (puzzles, puzzles == 1), "{below}");
    }
}

#[test]
fn a_map_of_regions_is_found_even_where_it_runs_into_the_grid() {
    let chunk = read_text("1112\n1322\n3342\n3444\n1...\n....\n....\n....\n....");
    assert_eq!(chunk.codes(), ["syntax", "row-count"]);
    assert_named("aaab\nacbb\nccdb\ncddd", "regions");
}

#[test]
fn rows_as_programs_and_keyboards_write_them() {
    let zeros = ROWS.map(|row| row.replace('.', "0"));
    let commas = zeros.each_ref().map(|row| prose::join(row.chars(), ","));
    reads_as_example(&commas.join("."));
    let wide = |c: char| char::from_u32(u32::from(c) + 0xFEE0).unwrap();
    reads_as_example(&ROWS.map(|row| String::from_iter(row.chars().map(wide))).join("\n"));
    let numbers =
        zeros.each_ref().map(|row| format!("grid.add({});\n", row.trim_start_matches('0')));
    assert_named(&numbers.concat(), "leading zeros");
    assert_named(&commas.join("\n").replacen('3', "#N/A", 1), "error from a spreadsheet");
    assert_named(". O W .\nW . . O\nD . . C\n. C D .", "`symbols:`");
}

#[test]
fn text_beside_a_frame_is_no_part_of_the_grid() {
    let rule = "+---+---+---+";
    let notes = ["  Score 1200", "", "   q - quit"];
    let row = |(row, note): (&&str, &&str)| {
        format!("|{}|{}|{}|{note}\n", &row[..3], &row[3..6], &row[6..])
    };
    let bands = ROWS.chunks(3).map(|band| String::from_iter(band.iter().zip(&notes).map(row)));
    let framed = String::from_iter(bands.map(|band| format!("{rule}  Level 3\n{band}")));
    reads_as_example(&(framed + rule));
}

#[test]
fn a_solution_below_its_puzzle_belongs_to_it_wherever_a_chunk_would_end() {
    let mut rng = fastrand::Rng::with_seed(4);
    for width in [9, 81] {
        let written = |digits: &[u8]| {
            let rows = digits.chunks(width).map(|row| prose::join(row, "") + "\n");
            String::from_iter(rows) + "\n"
        };
        let mut text = String::new();
        for _ in 0..200 {
            let solution = variants::samples::random_grid(9, &mut rng);
            let mut givens = solution.clone();
            variants::samples::thin_out(&mut givens, 0.5, &mut rng);
            text += &(written(&givens) + &written(&solution));
        }
        let solved =
            Vec::from_iter(read_text(&text).puzzles.iter().map(|it| it.solution.is_some()));
        assert!(read_all(&text).len() > 1 && solved == [true; 200], "{width}");
    }
}

#[test]
fn ipuz_is_read_with_its_rules() {
    let ipuz = |kind: &str, more: &str| {
        let puzzle =
            r#"[[{"given": 1, "style": {}}, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, "2"]]"#;
        format!(r#"{{"kind": ["http://ipuz.org/{kind}#1"], "puzzle": {puzzle}{more}}}"#)
    };
    let zones = r#", "zones": [{"cells": [[1, 1], [2, 1], [3, 1], [1, 2]]}, {"rect": [4, 1, 4, 4]},
        {"rect": [2, 2, 3, 3]}, {"cells": [[1, 3]], "rect": [1, 4, 3, 4]}]"#;
    for (kind, more, directives) in [
        ("sudoku", "", ""),
        ("sudoku", r#", "boxes": false"#, "box: 1x4"),
        ("sudoku/latinsquare", "", "box: 1x4"),
        ("sudoku/diagonalsudoku", "", "rules: diagonal"),
        ("sudoku/hypersudoku", r#", "zones": [{"rect": [2, 2, 3, 3]}]"#, "rules: windoku"),
        ("sudoku", r#", "zones": [{"cells": [[0, 1], [2, 3]]}]"#, "extra-region: r2c1 r4c3"),
        ("sudoku/jigsawsudoku", zones, "regions:\naaab\naccb\ndccb\ndddb\n"),
        (
            "sudoku/killersudoku",
            r#", "cages": [{"value": 7, "rect": [2, 1, 3, 1]}]"#,
            "cage 7: r1c2 r1c3",
        ),
    ] {
        let written = Puzzle::parse(&format!("{directives}\n1...\n....\n....\n...2"));
        let read = Puzzle::parse(&ipuz(kind, more));
        assert_eq!(read.fingerprint(), written.fingerprint(), "{kind}{more}");
    }
    let wrapped = format!("ipuz({})", ipuz("sudoku/diagonalsudoku", ""));
    assert_eq!(Puzzle::parse(&wrapped).rules.constraints.len(), 1);
    for (kind, more, cause) in [
        ("crossword", "", "`crossword`"),
        ("sudoku/calcudoku", "", "`calcudoku`"),
        ("sudoku/jigsawsudoku", "", "needs `zones`"),
        ("sudoku/hypersudoku", r#", "zones": [{"rect": [1, 1, 1, 2]}]"#, "not those of its kind"),
        ("sudoku", r#", "zones": [{"rect": [1, 1, 5, 1]}]"#, "not cells of the grid"),
        ("sudoku", r#", "cages": [{"value": 6, "operator": "*", "rect": [1, 1, 2, 1]}]"#, "add up"),
        ("sudoku", r#", "styles": {"a": {"lessthan": "R"}}"#, "comparisons"),
    ] {
        assert_named(&ipuz(kind, more), cause);
        assert!(read_text(&ipuz(kind, more)).puzzles.iter().all(|it| !it.is_sound), "{kind}{more}");
    }
}

#[test]
fn a_rule_in_json_costs_only_its_own_puzzle_the_verdict() {
    let grid = array("0");
    for rule in
        [r#""antiKnight": true"#, r#""variant": "killer""#, r#""rules": {"diagonal": true}"#]
    {
        let text =
            format!(r#"[{{"grid": {grid}, {rule}}}, {{"grid": {grid}, "diagonal": false}}]"#);
        assert_eq!(read_text(&text).soundness(), [false, true], "{rule}");
    }
}

#[test]
fn open_sudoku_games_are_read_without_the_moves_of_a_player() {
    let xml = |data: &str| {
        format!(
            "\u{feff}<?xml version=\"1.0\"?>\n<opensudoku>\n<name>title: 1</name>\n<game data=\"{data}\"/></opensudoku>"
        )
    };
    reads_as_example(&xml(&LINE.replace('.', "0")));
    let cell = |digit: u8| if digit == 0 { "7|1,2,|1|".into() } else { format!("{digit}|-|0|") };
    let cells = String::from_iter(example().into_iter().map(cell));
    reads_as_example(&xml(&format!("version: 1\n{cells}")));
    assert_named("<opensudoku><name>é</nom></opensudoku>", "not valid XML");
    assert_named("<opensudoku/>", "no games");
}
