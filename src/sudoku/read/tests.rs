use super::*;
use crate::sudoku::BoxShape;
use crate::syntax::Edit;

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

struct Read {
    puzzles: Vec<Written>,
    problems: Vec<Finding>,
}

fn read_text(text: &str) -> Read {
    let mut all = Read { puzzles: Vec::new(), problems: Vec::new() };
    for sheet in read_all(text) {
        all.puzzles.extend(sheet.puzzles);
        all.problems.extend(sheet.problems);
    }
    all
}

impl Read {
    fn givens(&self) -> Vec<Vec<Digit>> {
        self.puzzles.iter().map(|written| written.puzzle.givens.clone()).collect()
    }

    fn codes(&self) -> Vec<&str> {
        self.problems.iter().map(|problem| problem.code.name()).collect()
    }
}

fn example() -> Vec<Digit> {
    ROWS.concat().chars().map(|c| c.to_digit(10).unwrap_or(0) as Digit).collect()
}

#[track_caller]
fn reads_as_example(text: &str) {
    let read = read_text(text);
    assert_eq!((read.givens(), read.problems), (vec![example()], vec![]), "{text}");
}

#[track_caller]
fn fails_with(text: &str, code: &str, cause: &str) {
    let read = read_text(text);
    assert_eq!(read.codes(), [code], "{text}");
    assert!(read.problems[0].message.contains(cause), "{}", read.problems[0].message);
}

const LAYOUTS: usize = 15;

/// Writes rows of cells, in which an empty string is an empty cell.
fn write(rows: &[Vec<String>], shape: BoxShape, layout: usize, blank: &str) -> String {
    let row = |cells: &[String], blank: &str, between: &str, bar: &str| {
        let cell = |cell: &String| if cell.is_empty() { blank.to_owned() } else { cell.clone() };
        let part = |part: &[String]| part.iter().map(cell).collect::<Vec<_>>().join(between);
        cells.chunks(shape.columns).map(part).collect::<Vec<_>>().join(bar)
    };
    let each = |line: &dyn Fn(usize, &[String]) -> String, between_bands: &str| {
        let lines: Vec<_> =
            rows.iter().enumerate().map(|(index, it)| line(index, it) + "\n").collect();
        lines.chunks(shape.rows).map(|band| band.concat()).collect::<Vec<_>>().join(between_bands)
    };
    match layout {
        0 => each(&|_, it| row(it, blank, " ", " "), ""),
        1 => each(&|_, it| row(it, blank, " ", " | "), "------+------\n"),
        2 => each(&|_, it| row(it, blank, " ", "   "), "\n"),
        3 => each(&|_, it| row(it, blank, ",", ","), ""),
        4 => each(&|_, it| row(it, "", ";", ";"), ""),
        5 => each(&|_, it| row(it, "", "\t", "\t"), ""),
        6 => each(&|_, it| format!("│ {} │", row(it, " ", " │ ", " │ ")), "├───┼───┤\n"),
        7 => each(
            &|at, it| format!("{} | {} |", at + 1, row(it, blank, " ", " | ")),
            "  +---+---+\n",
        ),
        8 => format!("[{}]\n", each(&|_, it| format!("[“{}”],", row(it, blank, "”,”", "”,”")), "")),
        9 => format!(
            "grid = [\n{}]\n",
            each(&|_, it| format!("  [{}],", row(it, "null", ", ", ", ")), "")
        ),
        // The rest need symbols of one character.
        10 => each(&|_, it| row(it, blank, "", ""), ""),
        11 => each(&|_, it| format!("| {} |", row(it, " ", " ", " | ")), "+---+---+\n"),
        12 => each(&|_, it| row(it, blank, "", "!"), "---+---\n"),
        13 => each(&|_, it| format!("|{}|", row(it, blank, "", "|")), "+--+--+\n"),
        _ => format!("a17,{},4.5,Some Name\n", row(&rows.concat(), blank, "", "")),
    }
}

fn random_grid(rng: &mut fastrand::Rng) -> (BoxShape, Symbols, Vec<Digit>) {
    let size = [4, 6, 8, 9, 9, 9, 10, 12, 16, 25][rng.usize(..10)];
    let symbols = match rng.usize(..4) {
        0 if size == 16 => Symbols::sequence('0', size),
        1 if size > 9 => Symbols::sequence('A', size),
        2 => Symbols::Numbers { first: 1, size: size as u8 },
        _ => Symbols::usual(size),
    };
    let shape = BoxShape::squarest(size);
    let mut order: Vec<Digit> = (1..=size as Digit).collect();
    rng.shuffle(&mut order);
    let density = 0.2 + 0.7 * rng.f32();
    let solved = |cell: usize| {
        order[(cell / size % shape.rows * shape.columns + cell / size / shape.rows + cell) % size]
    };
    // The diagonal keeps every column in use, and the second row shows every symbol.
    let is_given = |cell: usize, chance: f32| {
        cell / size == 1 || cell.is_multiple_of(size + 1) || chance < density
    };
    let givens =
        (0..size * size).map(|it| if is_given(it, rng.f32()) { solved(it) } else { 0 }).collect();
    (shape, symbols, givens)
}

fn cell_texts(symbols: &Symbols, givens: &[Digit]) -> Vec<Vec<String>> {
    let name = |&digit: &Digit| if digit == 0 { String::new() } else { symbols.name(digit) };
    givens.chunks(symbols.size()).map(|row| row.iter().map(name).collect()).collect()
}

fn random_layout(rng: &mut fastrand::Rng, symbols: &Symbols) -> (usize, &'static str) {
    let blanks: Vec<_> = [".", "0", "_", "-", "*", "x"]
        .into_iter()
        .filter(|it| symbols.read(it) == Some(0))
        .collect();
    (rng.usize(..if symbols.width() > 1 { 10 } else { LAYOUTS }), blanks[rng.usize(..blanks.len())])
}

#[test]
fn any_puzzle_in_any_layout_reads_back_and_can_be_edited() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..1500 {
        let (shape, symbols, givens) = random_grid(&mut rng);
        let (layout, blank) = random_layout(&mut rng, &symbols);
        let grid = write(&cell_texts(&symbols, &givens), shape, layout, blank);
        let label = ["", "Grid 01\n", "# note\n", "easy one\n\n"][rng.usize(..4)];
        let text = format!("{label}{grid}\n{label}{grid}")
            .replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)]);
        let read = read_text(&text);
        assert!(
            read.givens() == vec![givens.clone(); 2] && read.problems.is_empty(),
            "{:?}\n{text}",
            read.codes()
        );

        let change = (rng.usize(2 * shape.size()..givens.len()), rng.u8(..=shape.size() as u8));
        let edited = Edit::apply(&read.puzzles[0].edits(&text, [change]), &text);
        assert!(
            read_text(&edited).givens() == [read.puzzles[0].puzzle.with([change]).givens, givens],
            "\n{edited}"
        );
    }
}

#[test]
fn a_cell_too_few_or_too_many_costs_one_error_and_that_row() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..1500 {
        let (shape, symbols, givens) = random_grid(&mut rng);
        let (layout, blank) = random_layout(&mut rng, &symbols);
        let mut rows = cell_texts(&symbols, &givens);
        let whole = write(&rows, shape, layout, blank);
        let (size, row) = (shape.size(), [0, 2, 3, shape.size() - 1][rng.usize(..4)]);
        match rng.bool() {
            true => drop(rows[row].remove(rng.usize(..size))),
            false => rows[row].insert(rng.usize(..size), symbols.name(2)),
        }
        // Two tabs are a blank line, and 15 cells beside other fields are just another field.
        if matches!(layout, 5 | 14) && size == 4 {
            continue;
        }
        let text = format!("{}\n{whole}", write(&rows, shape, layout, blank));
        let lost =
            if layout == LAYOUTS - 1 { 0..size * size } else { row * size..(row + 1) * size };
        let mut expected = givens.clone();
        expected[lost].fill(0);
        let read = read_text(&text);
        assert!(
            read.codes() == ["row-length"] && read.givens() == [expected, givens],
            "{:?}\n{text}",
            read.codes()
        );
    }
}

#[test]
fn chunks_read_as_the_whole_does() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut text = String::new();
    let mut expected = Vec::new();
    for _ in 0..600 {
        let (shape, symbols, givens) = random_grid(&mut rng);
        let (layout, blank) = random_layout(&mut rng, &symbols);
        text += ["\n", "Next one\n"][rng.usize(..2)];
        text += &write(&cell_texts(&symbols, &givens), shape, layout, blank);
        expected.push(givens);
    }
    assert!(read_all(&text).len() > 5);
    let whole = read(&Source::bare(&text, Span::whole(&text)), &[]);
    let whole = Read { puzzles: whole.puzzles, problems: whole.problems };
    for read in [whole, read_text(&text)] {
        let wrong = read
            .puzzles
            .iter()
            .zip(&expected)
            .find(|(written, givens)| written.puzzle.givens != **givens);
        assert_eq!((wrong.map(|it| it.0.span.of(&text)), read.puzzles.len()), (None, 600));
    }
}

#[test]
fn labels_headers_and_frames() {
    let rows = ROWS.join("\n");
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
        reads_as_example(&format!("{above}\n{rows}"));
        reads_as_example(&format!("{above}\n\n{rows}"));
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
    let (line, cells) = (ROWS.concat(), crate::base::prose::join(example(), ","));
    for text in [
        format!("Puzzle 1: {line}"),
        format!("9e107d9d372bb6826bd81d3542a419d6 {line} 2.5"),
        format!("{{\"id\": 1, \"puzzle\": \"{line}\"}}"),
        format!("[\n  {{\n    \"puzzle\": \"{line}\"\n  }}\n]"),
        format!("[\"{line}\"]"),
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
    let written = &read_text(text).puzzles[0];
    assert_eq!(written.puzzle.givens, [0, 1, 2, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 3, 0]);
    let edited = Edit::apply(&written.edits(text, [(0, 4), (7, 1)]), text);
    assert_eq!(edited, "41|2\n 2| 1\n--+--\n3 | 4\n  |3");
}

#[test]
fn the_cause_is_named() {
    let (line, rows) = (ROWS.concat(), ROWS.join("\n"));
    fails_with(&rows.replacen('.', "O", 1), "bad-symbol", "the letter O");
    fails_with(&line[1..], "row-length", "has 80 cells");
    fails_with(&format!("{line}1"), "row-length", "has 82 cells");
    fails_with(&format!("{},{}", &line[1..], "123456789".repeat(9)), "row-length", "has 80 cells");
    fails_with("quizzes,solutions\n4.30021E+78,8.64371E+80", "syntax", "spreadsheet");
    fails_with("1030\n3000\n102\n2001", "row-length", "leading zeros");
    fails_with(
        &"12 3 456 7 89 1 23 4 567\n1 2345 6 7 8 9 1 2 3\n12 345 4567 789 89 1 23 456 567\n"
            .repeat(3),
        "syntax",
        "pencil marks",
    );
    fails_with(&format!("{rows}\n\nthe end"), "syntax", "not a row");
    fails_with(&ROWS[1..].join("\n"), "row-count", "8 rows");
    fails_with(&format!("{rows}\n{}", ROWS[1..].join("\n")), "row-count", "17 rows");
    fails_with(&format!("box: 2x3\n{rows}"), "bad-directive", "the grid is 9 by 9");
    fails_with(&".....\n".repeat(5), "missing-box", "box: 1x5");
    fails_with("WORD\nRDWO\nOWDR\nDROW", "bad-symbol", "`symbols:`");
}

#[test]
fn a_damaged_puzzle_is_not_replaced_by_its_solution() {
    let (line, full) = (ROWS.concat().replace('.', "0"), "123456789".repeat(9));
    fails_with(&format!("4.30021E+78,{full}"), "syntax", "spreadsheet");
    for cells in [24, 36, 50, 64, 72] {
        fails_with(&format!("{},{full}", &line[..cells]), "row-length", "9 by 9 has 81");
    }
}

#[test]
fn a_rule_with_a_slip_is_no_label() {
    let rows = ROWS.join("\n");
    for (slip, mended) in [
        ("cage 3 r2c2 r2c3", "cage 3: r2c2 r2c3"),
        ("cage3: r2c2 r2c3", "cage 3: r2c2 r2c3"),
        ("thermo: r1c3 r2c3\n  r2c2", "thermo: r1c3 r2c3 r2c2"),
        ("rules = diagonal", "rules: diagonal"),
        ("sandwich 10 r3", "sandwich 10: r3"),
        ("anti-knight: yes", "rules: anti-knight"),
    ] {
        let text = format!("{slip}\n{rows}");
        let read = read_text(&text);
        assert!(read.problems.len() == 1 && !read.puzzles[0].is_sound, "{slip}");
        let fixed = Edit::apply(&read.problems[0].fixes[0].edits, &text);
        assert_eq!(fixed, format!("{mended}\n{rows}"));
    }
    reads_as_example(&format!("Rules apply\nCage 3\n{rows}"));
}

#[test]
fn no_line_of_cells_is_a_label_in_silence() {
    let rows = ROWS.join("\n");
    assert_eq!(read_text(&format!("1134341221434321\n\n{rows}")).puzzles.len(), 2);
    fails_with(&format!("120406\n\n{rows}"), "ambiguous", "could be a row");
    assert_ne!(read_text(&format!("1 2 . 4 . 6\n\n{rows}")).problems, []);
}

#[test]
fn headings_above_a_puzzle_on_one_line() {
    for above in ["1,2,3,4,5,6,7,8,9", "9x9", "49151", "2024-01-05"] {
        reads_as_example(&format!("{above}\n{}", ROWS.concat()));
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
    reads_as_example(&format!("{}\n\nI001\nI171\nE60002\nE45002", ROWS.join("\n")));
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
    fails_with(
        &format!("A..5............\n{}", "................\n".repeat(15)),
        "ambiguous",
        "`symbols:`",
    );
}

#[test]
fn a_lost_row_sets_no_other_against_the_wrong_box() {
    let mut rows = ROWS.to_vec();
    rows.remove(1);
    let read = read_text(&rows.join("\n"));
    assert!(crate::sudoku::validate::duplicates(&read.puzzles[0].puzzle).is_empty());
}

#[test]
fn directives_ahead_of_the_first_title_are_defaults() {
    let grid = "......\n".repeat(6);
    let read = read_text(&format!("box: 3x2\n\ntitle: a\n{grid}title: b\n{grid}box: 2x3\n"));
    let shapes: Vec<_> =
        read.puzzles.iter().map(|it| it.puzzle.rules.boxes.unwrap().to_string()).collect();
    assert_eq!(shapes, ["3x2", "2x3"]);
    let read = read_text(&format!("box: 3x2\n{grid}title: b\n{grid}"));
    assert_eq!(read.puzzles[1].puzzle.rules.boxes.unwrap().to_string(), "2x3");
}

#[test]
fn declared_symbols() {
    for symbols in ["WORD", "w, o, r, d"] {
        assert_eq!(
            read_text(&format!("symbols: {symbols}\nWORD\n....\n....\n...W")).givens()[0][..4],
            [1, 2, 3, 4]
        );
    }
    assert_eq!(read_text("symbols: 0-3\n0123\n....\n....\n....").givens()[0][..4], [1, 2, 3, 4]);
}
