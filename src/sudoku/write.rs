//! From a puzzle to text.

use base::{Phrase, prose};

use super::variants::{self, Shape};
use super::{BoxShape, Constraint, Digit, Drawing, EMPTY, Geometry, Mark, Puzzle, Rules, Symbols};

fn padded_cell(digit: Digit, symbols: &Symbols) -> String {
    let name = if digit == EMPTY { ".".into() } else { symbols.name(digit) };
    format!("{name:>width$}", width = symbols.width())
}

/// The lines of the formatter's layout, each with the number of cells on it.
pub fn drawn(puzzle: &Puzzle, symbols: &Symbols) -> Vec<(usize, String)> {
    let (columns, shape) = (puzzle.geometry().columns, puzzle.geometry().blocks());
    let dashes = "-".repeat(shape.columns * (symbols.width() + 1) - 1);
    let divider = vec![dashes; columns / shape.columns].join("-+-");
    let in_box = |digits: &[Digit]| {
        prose::join(digits.iter().map(|&digit| padded_cell(digit, symbols)), " ")
    };

    let mut lines = Vec::new();
    for (index, row) in puzzle.givens.chunks(columns).enumerate() {
        if index > 0 && index.is_multiple_of(shape.rows) {
            lines.push((0, divider.clone()));
        }
        lines.push((columns, prose::join(row.chunks(shape.columns).map(in_box), " | ")));
    }
    lines
}

/// All cells on one line.
pub fn flat(digits: &[Digit], symbols: &Symbols) -> String {
    let cells = digits.iter().map(|&digit| padded_cell(digit, symbols).trim().to_owned());
    prose::join(cells, symbols.separator())
}

/// The grid with every directive that its rules need, in the usual symbols.
pub fn section(puzzle: &Puzzle) -> String {
    let rules = &puzzle.rules;
    let symbols = Symbols::usual(rules.geometry.highest);
    let above = setup_directives(rules, &symbols);
    let grid = drawn(puzzle, &symbols).into_iter().map(|(_, line)| line).collect();
    let below = rules.constraints.iter().filter_map(|it| constraint_directive(it, rules)).collect();
    let paragraphs = [above, grid, below]
        .into_iter()
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n").trim_end().to_owned());
    prose::join(paragraphs, "\n\n") + "\n"
}

fn setup_directives(rules: &Rules, symbols: &Symbols) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(shape) = rules.geometry.boxes
        && rules.geometry.boxes != BoxShape::usual(rules.geometry.rows)
    {
        lines.push(format!("box: {shape}"));
    }
    if rules.geometry.highest > 9 {
        lines.push(format!("symbols: {}", symbols.declaration()));
    }
    let used = variants::whole_grid_rules().filter(|it| rules.constraints_of(it.id()).count() > 0);
    let named = Vec::from_iter(used.map(|family| family.keyword));
    if !named.is_empty() {
        lines.push(format!("rules: {}", named.join(", ")));
    }
    lines
}

/// None for a constraint that `rules:` names.
pub fn constraint_directive(constraint: &Constraint, rules: &Rules) -> Option<String> {
    let family = constraint.family();
    let value = match family.shape {
        Shape::WholeGrid => return None,
        Shape::Lane => {
            let (side, index) = constraint.lane(rules.geometry)?;
            format!(" {}{} {}", if side.is_row() { 'r' } else { 'c' }, index + 1, side.name())
        }
        Shape::Map => format!("\n{}\n", region_map(constraint, rules.geometry)),
        Shape::Cells
        | Shape::Line(_)
        | Shape::Arrow
        | Shape::Domino
        | Shape::Corner
        | Shape::Free
        | Shape::Groups => {
            let group =
                |cells: &Vec<usize>| prose::join(cells.iter().map(|&cell| rules.pos(cell)), " ");
            format!(" {}", prose::join(constraint.groups.iter().map(group), " | "))
        }
    };
    let head = format!("{} {}", family.keyword, prose::join(&constraint.numbers, ","));
    Some(format!("{}:{value}", head.trim_end()))
}

/// The `draw` directive, with only those options that differ from the usual ones.
pub fn drawing(drawing: &Drawing) -> String {
    let mut words: Vec<String> = drawing.spots.iter().map(ToString::to_string).collect();
    if !drawing.text.is_empty() {
        words.push(serde_json::Value::from(prose::printable_text(&drawing.text)).to_string());
    }
    let options = |it: &Drawing| {
        let colours = [("colour", it.colour), ("fill", it.fill), ("text-colour", it.text_colour)];
        let numbers = [("width", it.width), ("height", it.height), ("angle", it.angle)];
        let colours = colours.map(|(name, colour)| format!("{name}={colour}"));
        colours.into_iter().chain(numbers.map(|(name, number)| format!("{name}={number}")))
    };
    let usual = Vec::from_iter(options(&Drawing::new(drawing.kind, Vec::new())));
    words.extend(options(drawing).filter(|option| !usual.contains(option)));
    format!("draw {}: {}", drawing.kind.name(), words.join(" "))
}

/// A grid with a letter for each region.
fn region_map(regions: &Constraint, geometry: Geometry) -> String {
    let mut letters = vec!['a'; geometry.cell_count()];
    for (region, letter) in regions.groups.iter().zip('a'..) {
        for &cell in region {
            letters[cell] = letter;
        }
    }
    prose::join(letters.chunks(geometry.columns).map(|row| prose::join(row, " ")), "\n")
}

/// The rules as sentences for a solver.
pub fn rules_in_words(rules: &Rules, symbols: &Symbols) -> Vec<Phrase> {
    let classic = match rules.geometry.proper_boxes() {
        Some(_) => "Fill the grid so that every row, column and box contains {0} once each.",
        None => "Fill the grid so that every row and column contains {0} once each.",
    };
    let digits = match symbols {
        Symbols::Numbers { .. } => {
            let ends = [1, rules.geometry.highest as Digit].map(|it| symbols.name(it));
            Phrase::with("the digits {0} to {1}", ends.map(Phrase::Verbatim))
        }
        Symbols::Characters(_) => {
            Phrase::and(symbols.names(rules.geometry.digits()).map(Phrase::Verbatim))
        }
    };
    let mut sentences = vec![Phrase::with(classic, [digits])];
    sentences.extend(variants::with_own_rules().filter_map(|family| family.printed_rule(rules)));
    sentences.extend(symbol_values(rules, symbols));
    sentences
}

/// The setter's own words, and then each of the `required` sentences that they do not have.
pub fn instructions(words: &str, required: &[Phrase]) -> Phrase {
    let missing = required.iter().filter(|sentence| !words.contains(&sentence.to_string()));
    Phrase::Series("\n", [Phrase::verbatim(words)].into_iter().chain(missing.cloned()).collect())
}

/// A sentence that tells the coloured lines apart on a page without colour, if there are several kinds.
pub fn line_legend(rules: &Rules) -> Option<Phrase> {
    let mut clauses = Vec::new();
    for constraint in &rules.constraints {
        let marks = constraint.marks(rules);
        let is_end = |mark: &Mark| matches!(*mark, Mark::Ring { cell, .. } | Mark::Bulb { cell, .. } if cell == constraint.cells()[0]);
        // A line with a bulb or with rings is known by those.
        if let Some(Mark::Line { pen, .. }) = marks.first().filter(|_| !marks.iter().any(is_end)) {
            let clause = Phrase::with(
                "{0} lines {1}",
                [pen.colour_name, pen.pattern.description()].map(Phrase::new),
            );
            if !clauses.contains(&clause) {
                clauses.push(clause);
            }
        }
    }
    (clauses.len() > 1).then(|| Phrase::with("The {0}.", [Phrase::Series("; ", clauses)]))
}

/// A sentence that says what the symbols count as, if the rules depend on it and it is not obvious.
pub fn symbol_values(rules: &Rules, symbols: &Symbols) -> Option<Phrase> {
    let values = symbols.values(rules.geometry.digits())?;
    // An unchecked constraint demands nothing here, but may well do arithmetic.
    let may_use_values = |index| rules.uses_values(index) || rules.demands_of(index).is_empty();
    let are_needed = (0..rules.constraints.len()).any(may_use_values);
    are_needed.then(|| Phrase::with("In these rules, {0}.", [values]))
}
