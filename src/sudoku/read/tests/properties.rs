//! Random puzzles in every layout.

use syntax::{Edit, Source, Span};

use super::read_text;
use crate::read::{read, read_all};
use crate::{BoxShape, Digit, Symbols};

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
        2 => Symbols::Numbers(crate::Scale::counting(1, size)),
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
    let mut blanks = vec![".", "0", "_", "-", "*", "x"];
    blanks.retain(|it| symbols.read(it) == Some(0));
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
        assert_eq!((read.codes(), read.givens()), (vec![], vec![givens.clone(); 2]), "\n{text}");

        // With a digit cleared, a full grid would have its solution below it.
        if !givens.contains(&0) {
            continue;
        }
        let change = (rng.usize(2 * shape.size()..givens.len()), rng.u8(..=shape.size() as u8));
        let edited = Edit::apply(&read.puzzles[0].plain_edits(&text, [change].into()), &text);
        let changed = read.puzzles[0].puzzle.with([change]).givens;
        assert_eq!(read_text(&edited).givens(), [changed, givens], "\n{edited}");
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
        assert_eq!(read.codes(), ["row-length"], "\n{text}");
        assert_eq!(read.givens(), [expected, givens], "\n{text}");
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
    for read in [whole, read_text(&text)] {
        let wrong =
            read.puzzles.iter().zip(&expected).find(|(it, givens)| it.puzzle.givens != **givens);
        assert_eq!((wrong.map(|it| it.0.span.of(&text)), read.puzzles.len()), (None, 600));
    }
}
