mod brought;
mod hidden;
mod marks;
mod properties;

use base::prose;
use syntax::Edit;

use super::*;
use crate::Digit;

const ROWS: [&str; 9] = [
    "53..7....",
    "6..195...",
    ".98....6.",
    "8...6...3",
    "4..8.3..1",
    "7...2...6",
    ".6....28.",
    "...419..5",
    "....8..79",
];

const GRID: &str = "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79";
const LINE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The puzzles and the problems of all chunks together.
fn read_text(text: &str) -> ParsedChunk {
    let mut chunks = read_all(text).into_iter();
    let mut all = chunks.next().unwrap();
    for chunk in chunks {
        all.puzzles.extend(chunk.puzzles);
        all.problems.extend(chunk.problems);
    }
    all
}

impl ParsedChunk {
    fn givens(&self) -> Vec<Vec<Digit>> {
        self.puzzles.iter().map(|parsed| parsed.puzzle.givens.clone()).collect()
    }

    fn codes(&self) -> Vec<&str> {
        self.problems.iter().map(|problem| problem.code.name()).collect()
    }

    fn soundness(&self) -> Vec<bool> {
        self.puzzles.iter().map(|parsed| parsed.is_sound).collect()
    }
}

fn example() -> Vec<Digit> {
    LINE.chars().map(|c| c.to_digit(10).unwrap_or(0) as Digit).collect()
}

#[track_caller]
fn reads_as_example(text: &str) {
    let read = read_text(text);
    assert_eq!((read.givens(), read.problems), (vec![example()], vec![]), "{text}");
}

/// Gives the text after the diagnostic's fix, if it has one.
#[track_caller]
fn assert_named(text: &str, cause: &str) -> Option<String> {
    let problems = read_text(text).problems;
    assert!(problems.len() == 1 && problems[0].message.contains(cause), "{text}\n{problems:?}");
    problems[0].fixes.first().map(|fix| Edit::apply(&fix.change.edits, text))
}

#[track_caller]
fn fails_with(text: &str, code: &str, cause: &str) {
    assert_eq!(read_text(text).codes(), [code], "{text}");
    assert_named(text, cause);
}

#[test]
fn labels_headers_and_frames() {
    for above in [
        "[Puzzle]",
        "#Aauthor",
        "GRID 7",
        "9",
        "3 3",
        "2024-01-05",
        "123456789",
        "abc def ghi",
        "Puzzle 3:",
    ] {
        reads_as_example(&format!("{above}\n{GRID}"));
        reads_as_example(&format!("{above}\n\n{GRID}"));
    }
    let banded =
        |rule: &str| ROWS.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(rule);
    for rule in ["\n---------\n", "\n.---.---.\n", "\n═══╬═══\n", "\n# band\n", "\n*-------*\n"]
    {
        reads_as_example(&banded(rule));
    }
    reads_as_example(&banded("\n---------\n").replace('.', "-"));
    reads_as_example(&ROWS.join("\n\n"));
    reads_as_example(&format!("\u{feff}  {}", ROWS.join("\u{a0} \n\t")));
}

#[test]
fn one_line_forms() {
    let cells = prose::join(example(), ",");
    for text in [
        format!("Puzzle 1: {LINE}"),
        format!("9e107d9d372bb6826bd81d3542a419d6 {LINE} 2.5"),
        format!("{{\"id\": 1, \"puzzle\": \"{LINE}\"}}"),
        format!("[\n  {{\n    \"puzzle\": \"{LINE}\"\n  }}\n]"),
        format!("[\"{LINE}\"]"),
        format!("[{cells}]"),
        cells.replace('0', ""),
        cells,
        ROWS.join(" "),
        ROWS.join("/"),
        format!("{ROWS:?}"),
    ] {
        reads_as_example(&text);
    }
}

#[test]
fn spaces_that_a_line_has_lost_are_restored_by_an_edit() {
    let text = "1|2\n 2|\n--+--\n3 | 4\n  |3";
    let parsed = &read_text(text).puzzles[0];
    assert_eq!(parsed.puzzle.givens, [0, 1, 2, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 3, 0]);
    let edited = Edit::apply(&parsed.plain_edits(text, [(0, 4), (7, 1)].into()), text);
    assert_eq!(edited, "41|2\n 2| 1\n--+--\n3 | 4\n  |3");
}

#[test]
fn the_cause_is_named() {
    fails_with(&GRID.replacen('.', "O", 1), "bad-symbol", "the letter O");
    fails_with(&LINE[1..], "row-length", "has 80 cells");
    fails_with(&format!("{LINE}1"), "row-length", "has 82 cells");
    fails_with(&format!("{},{}", &LINE[1..], "123456789".repeat(9)), "row-length", "has 80 cells");
    fails_with("quizzes,solutions\n4.30021E+78,8.64371E+80", "syntax", "spreadsheet");
    fails_with("1030\n3000\n102\n2001", "row-length", "leading zeros");
    let unsorted =
        "21 3 654 7 98 1 32 4 765\n1 5432 6 7 8 9 1 2 3\n21 543 7654 987 98 1 32 654 765\n";
    fails_with(&unsorted.repeat(3), "syntax", "pencil marks");
    fails_with(&format!("{GRID}\n\nthe end"), "syntax", "not a row");
    fails_with(&ROWS[1..].join("\n"), "row-count", "8 rows");
    fails_with(&format!("{GRID}\n{}", ROWS[1..].join("\n")), "row-count", "17 rows");
    fails_with(&format!("box: 2x3\n{GRID}"), "bad-directive", "the grid is 9 by 9");
    fails_with(&".....\n".repeat(5), "missing-box", "box: 1x5");
    fails_with("WORD\nRDWO\nOWDR\nDROW", "bad-symbol", "`symbols:`");
}

#[test]
fn a_damaged_puzzle_is_not_replaced_by_its_solution() {
    let (line, full) = (LINE.replace('.', "0"), "123456789".repeat(9));
    fails_with(&format!("4.30021E+78,{full}"), "syntax", "spreadsheet");
    for cells in [24, 36, 50, 64, 72] {
        fails_with(&format!("{},{full}", &line[..cells]), "row-length", "9 by 9 grid needs 81");
    }
}

#[test]
fn a_rule_with_a_slip_is_no_label() {
    for (slip, mended) in [
        ("cage 3 r2c2 r2c3", "cage 3: r2c2 r2c3"),
        ("cage3: r2c2 r2c3", "cage 3: r2c2 r2c3"),
        ("thermo: r1c3 r2c3\n  r2c2", "thermo: r1c3 r2c3 r2c2"),
        ("rules = diagonal", "rules: diagonal"),
        ("sandwich 10 r3", "sandwich 10: r3"),
        ("anti-knight: yes", "rules: anti-knight"),
    ] {
        let text = format!("{slip}\n{GRID}");
        assert!(!read_text(&text).puzzles[0].is_sound, "{slip}");
        assert_eq!(assert_named(&text, ""), Some(format!("{mended}\n{GRID}")));
    }
    reads_as_example(&format!("Rules apply\nCage 3\n{GRID}"));
}

#[test]
fn a_whole_grid_is_a_puzzle_whatever_its_label() {
    for label in ["Case 1", "Page 3", "cage", "X", "Sum 12", "rules", "Titles"] {
        reads_as_example(&format!("{label}: {LINE}"));
    }
}

#[test]
fn an_unknown_line_that_names_part_of_the_grid_leaves_no_verdict() {
    for rule in [
        "battenburg 1,2: r1c1 r1c2 r2c1 r2c2",
        "frame 13: r1",
        "frame: column 2",
        "outside r3: 12",
        "k: r1c1 r1c2",
        "2x2 block: r1c1-r2c2",
        "Käfig (10): R1C1R1C2",
        "hidden_pair: [r1c1, r1c2]",
        "battenburg r1c1 r1c2",
    ] {
        for allow in ["", "allow: unknown-directive\npage: 3\n"] {
            let chunk = read_all(&format!("{allow}{rule}\n{GRID}")).remove(0);
            let facts =
                (chunk.problems.len(), chunk.section_info.allowed.len(), chunk.puzzles[0].is_sound);
            assert_eq!(facts, (1, 0, false), "{rule}");
        }
    }
    for note in ["page: 12", "machine: c64", "Easy, quick: no guessing"] {
        assert!(read_text(&format!("{note}\n{GRID}")).puzzles[0].is_sound, "{note}");
    }
}

#[test]
fn a_long_run_of_grids_is_cut_only_between_them() {
    let counting = GRID.replacen(ROWS[0], "123456789", 1);
    let bands = ROWS.chunks(3).map(|band| band.join("\n") + "\n").collect::<Vec<_>>().join("\n");
    for grid in [LINE, GRID, &counting, &format!("7\n{GRID}"), &bands] {
        let text = format!("{grid}\n").repeat(2500);
        let (read, one) = (read_text(&text), read_text(grid).givens().remove(0));
        assert!(read_all(&text).len() > 2, "{grid}");
        assert!(read.problems.is_empty() && read.givens() == vec![one; 2500], "{grid}");
    }
}

#[test]
fn no_line_of_cells_is_a_label_in_silence() {
    assert_eq!(read_text(&format!("1134341221434321\n\n{GRID}")).puzzles.len(), 2);
    fails_with(&format!("120406\n\n{GRID}"), "ambiguous", "could be a row");
    assert_ne!(read_text(&format!("1 2 . 4 . 6\n\n{GRID}")).problems, []);
}

#[test]
fn a_word_in_one_row_does_not_split_the_grid() {
    for (between, word) in [(",", "#DIV/0!"), (",", "About 9"), (" ", "9 Note")] {
        let row = |row: &str| prose::join(row.chars(), between);
        let text =
            ROWS.map(row).join("\n").replacen(&row(".98"), &row(".W8").replace('W', word), 1);
        let read = read_text(&text);
        let code = if word.starts_with('#') { "bad-symbol" } else { "row-length" };
        assert_eq!((read.codes(), read.puzzles.len()), (vec![code], 1), "{text}");
    }
}

#[test]
fn a_run_of_digits_or_dashes_in_a_sentence_is_no_puzzle() {
    let runs =
        ["_".repeat(16), "-".repeat(36), ".".repeat(81), "1234341221434321".into(), ROWS.concat()];
    for run in runs {
        for lines in [
            format!("instructions: Write here: {run}"),
            format!("instructions: {run} is the key."),
            format!("instructions: Fill it in.\n  The key to it is {run}"),
            format!("draw text: r0.5c1.5 \"{run}\""),
            format!("define f(c): c[0] > 1\ndraw f: line \"Like {run}\""),
        ] {
            let read = read_text(&format!("{lines}\n\n{GRID}"));
            assert_eq!((read.codes(), read.puzzles.len()), (vec![], 1), "{lines}");
        }
    }
    assert_eq!(read_text(&format!("Name ________________\n{LINE}")).puzzles.len(), 1);
    assert_eq!(read_text(&format!("Instructions: {LINE}")).puzzles.len(), 1);
}

#[test]
fn a_constraint_without_a_cell_of_the_grid_leaves_no_verdict() {
    for line in
        ["zipper: r1c0 r2c0", "max: r-1c2", "lockout r0c1 r0c2", "wave: r0c0", "zipper: a1 a2 a3"]
    {
        let read = read_text(&format!("{line}\n{GRID}"));
        assert!(read.problems.len() == 1 && !read.puzzles[0].is_sound, "{line}");
    }
}

#[test]
fn headings_above_a_puzzle_on_one_line() {
    for above in ["1,2,3,4,5,6,7,8,9", "* * * Hard 1 * * *", "9x9", "49151", "2024-01-05"] {
        reads_as_example(&format!("{above}\n{LINE}"));
    }
}

#[test]
fn tables_tuples_and_saved_games() {
    let each = |line: &dyn Fn(usize, Vec<String>) -> String| -> String {
        let cells = |row: &[Digit]| row.iter().map(Digit::to_string).collect();
        example().chunks(9).enumerate().map(|(at, row)| line(at, cells(row)) + "\n").collect()
    };
    reads_as_example(&each(&|_, row| format!("({}),", row.join(", "))));
    reads_as_example(&each(&|_, row| row.join("-")));
    let numbered = each(&|at, row| format!("{at},{}", row.join(",")));
    reads_as_example(&format!(",0,1,2,3,4,5,6,7,8\n{numbered}"));
    let table = each(&|_, row| format!("| {} |", row.join(" | ").replace('0', " ")));
    reads_as_example(&format!("|A|B|C|D|E|F|G|H|I|\n{}|\n{table}", "|:-:".repeat(9)));
    reads_as_example(&format!("{GRID}\n\nI001\nI171\nE60002\nE45002"));
}

#[test]
fn a_grid_beyond_25_is_one_error() {
    fails_with(&format!("{}\n", ".".repeat(26)).repeat(26), "too-large", "26 by 26");
    fails_with(&format!("{}\n", "36 0 0 ".repeat(12)).repeat(36), "too-large", "36 by 36");
}

#[test]
fn two_readings_are_never_settled_in_silence() {
    let sixteen = "1..2..3..4..1...\n".repeat(16);
    fails_with(&sixteen, "ambiguous", "box: 2x2");
    let settled = read_text(&format!("box: 2x2\n{sixteen}"));
    assert_eq!((settled.puzzles.len(), settled.problems), (16, vec![]));
    assert_eq!(read_text(&"1..2..3..4..1...\n".repeat(3)).puzzles.len(), 3);
    let lettered = format!("A..5............\n{}", "................\n".repeat(15));
    fails_with(&lettered, "ambiguous", "`symbols:`");
}

#[test]
fn a_lost_row_sets_no_other_against_the_wrong_box() {
    let mut rows = ROWS.to_vec();
    rows.remove(1);
    let read = read_text(&rows.join("\n"));
    assert!(crate::validate::repeated_cells(&read.puzzles[0].puzzle).is_empty());
}

#[test]
fn directives_ahead_of_the_first_title_are_defaults() {
    let grid = "......\n".repeat(6);
    let read = read_text(&format!("box: 3x2\n\ntitle: a\n{grid}title: b\n{grid}box: 2x3\n"));
    let shapes: Vec<_> =
        read.puzzles.iter().map(|it| it.puzzle.rules.geometry.boxes.unwrap().to_string()).collect();
    assert_eq!(shapes, ["3x2", "2x3"]);
    let read = read_text(&format!("box: 3x2\n{grid}title: b\n{grid}"));
    assert_eq!(read.puzzles[1].puzzle.rules.geometry.boxes.unwrap().to_string(), "2x3");
}

#[test]
fn declared_symbols() {
    for symbols in ["WORD", "w, o, r, d"] {
        let read = read_text(&format!("symbols: {symbols}\nWORD\n....\n....\n...W"));
        assert_eq!(read.givens()[0][..4], [1, 2, 3, 4]);
    }
    assert_eq!(read_text("symbols: 0-3\n0123\n....\n....\n....").givens()[0][..4], [1, 2, 3, 4]);
}
