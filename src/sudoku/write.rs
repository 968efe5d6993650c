//! From a puzzle to text.

use super::variants::{Form, Kind};
use super::{BoxShape, Digit, Puzzle, Rules, Symbols};
use crate::base::prose;

fn cell(digit: Digit, symbols: &Symbols) -> String {
    format!("{:>1$}", if digit == 0 { ".".into() } else { symbols.name(digit) }, symbols.width())
}

/// The lines of the formatter's layout, each with the number of cells on it.
pub(crate) fn drawn(puzzle: &Puzzle, symbols: &Symbols) -> Vec<(usize, String)> {
    let size = puzzle.size();
    let shape = puzzle
        .rules
        .boxes
        .filter(|it| !it.is_line())
        .unwrap_or(BoxShape { rows: size, columns: size });
    let part =
        |digits: &[Digit]| prose::join(digits.iter().map(|&digit| cell(digit, symbols)), " ");
    let rule = vec!["-".repeat(shape.columns * (symbols.width() + 1) - 1); size / shape.columns]
        .join("-+-");
    let rows: Vec<_> = puzzle
        .givens
        .chunks(size)
        .map(|row| (size, prose::join(row.chunks(shape.columns).map(part), " | ")))
        .collect();
    rows.chunks(shape.rows).collect::<Vec<_>>().join(&(0, rule))
}

pub(crate) fn flat(digits: &[Digit], symbols: &Symbols) -> String {
    prose::join(
        digits.iter().map(|&digit| cell(digit, symbols).trim().to_owned()),
        if symbols.width() > 1 { " " } else { "" },
    )
}

/// The grid with every directive that its rules need, in the usual symbols.
pub(crate) fn section(puzzle: &Puzzle) -> String {
    let (rules, size, symbols) = (&puzzle.rules, puzzle.size(), Symbols::usual(puzzle.size()));
    let named: Vec<_> = Kind::rules()
        .filter(|&kind| rules.of_kind(kind).next().is_some())
        .map(|kind| kind.spec().name)
        .collect();
    let mut above = Vec::from_iter(
        rules
            .boxes
            .filter(|&it| Some(it) != BoxShape::usual(size))
            .map(|shape| format!("box: {shape}")),
    );
    above.extend((size > 9).then(|| format!("symbols: {}", symbols.declaration())));
    above.extend((!named.is_empty()).then(|| format!("rules: {}", named.join(", "))));
    let below = rules.constraints.iter().filter_map(|constraint| {
        let (spec, cells) = (constraint.kind.spec(), &constraint.cells);
        let value = match spec.form {
            Form::Rule => return None,
            Form::Lane if cells[1] == cells[0] + 1 => format!(" r{}", cells[0] / size + 1),
            Form::Lane => format!(" c{}", cells[0] + 1),
            Form::Map => {
                let mut letters = vec!['a'; size * size];
                cells.chunks(size).zip('a'..).for_each(|(region, letter)| {
                    region.iter().for_each(|&cell| letters[cell] = letter)
                });
                letters
                    .chunks(size)
                    .map(|row| format!("\n{}", prose::join(row, " ")))
                    .collect::<String>()
                    + "\n"
            }
            _ => format!(" {}", prose::join(cells.iter().map(|&cell| rules.pos(cell)), " ")),
        };
        Some(format!(
            "{}{}:{value}",
            spec.name,
            constraint.number.map_or(String::new(), |it| format!(" {it}"))
        ))
    });
    let grid = drawn(puzzle, &symbols).into_iter().map(|line| line.1).collect();
    let paragraphs = [above, grid, below.collect()].into_iter().filter(|lines| !lines.is_empty());
    prose::join(paragraphs.map(|lines| lines.join("\n").trim_end().to_owned()), "\n\n") + "\n"
}

/// The rules as sentences for a solver.
pub(crate) fn rules_in_words(rules: &Rules, symbols: &Symbols) -> Vec<String> {
    let units = if rules.boxes.is_some_and(|it| !it.is_line()) {
        "row, column and box"
    } else {
        "row and column"
    };
    let basic = match symbols {
        Symbols::Numbers { .. } => format!(
            "Each {units} holds {} to {} once.",
            symbols.name(1),
            symbols.name(rules.size as Digit)
        ),
        Symbols::Characters(_) => {
            format!("Each {units} holds each of {} once.", symbols.declaration())
        }
    };
    let used = Kind::ALL.iter().filter(|&&kind| rules.of_kind(kind).next().is_some());
    let gap = format!("by {}", rules.size.div_ceil(2));
    std::iter::once(basic)
        .chain(used.map(|kind| kind.spec().summary.replace("by half the size", &gap)))
        .collect()
}
