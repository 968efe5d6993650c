//! From a puzzle to text.

use base::{Phrase, prose};

use super::variants::{self, GIVEN, Shape};
use super::{
    BoxShape, Constraint, Declared, Digits, Drawing, EMPTY, Fog, Geometry, Mark, Puzzle, Rules,
    SIZES, Scale, Storage, Symbols, Unit,
};

/// What stands for a hole in the text of a grid.
pub const HOLE: &str = "~";

/// The text of each cell and hole of the grid.
fn words(puzzle: &Puzzle, symbols: &Symbols) -> Vec<String> {
    let word = |cell: usize| match puzzle.givens[cell] {
        _ if puzzle.rules.geometry.is_hole(cell) => HOLE.into(),
        EMPTY => ".".into(),
        digit => symbols.name(digit),
    };
    (0..puzzle.geometry().area()).map(word).collect()
}

/// The lines of the formatter's layout, each with the number of cells on it.
pub fn drawn(puzzle: &Puzzle, symbols: &Symbols) -> Vec<(usize, String)> {
    table(&words(puzzle, symbols), symbols.width(), puzzle.geometry())
}

/// The same layout for any words.
fn table(words: &[String], width: usize, geometry: Geometry) -> Vec<(usize, String)> {
    let (columns, shape) = (geometry.columns, geometry.blocks());
    let dashes = "-".repeat(shape.columns * (width + 1) - 1);
    let divider = vec![dashes; columns / shape.columns].join("-+-");
    let in_box =
        |words: &[String]| prose::join(words.iter().map(|it| format!("{it:>width$}")), " ");
    let mut lines = Vec::new();
    for (index, row) in words.chunks(columns).enumerate() {
        if index > 0 && index.is_multiple_of(shape.rows) {
            lines.push((0, divider.clone()));
        }
        lines.push((columns, prose::join(row.chunks(shape.columns).map(in_box), " | ")));
    }
    lines
}

/// What is left of the things to be found besides the digits of the grid, as lines of text.
pub fn found(rules: &Rules, symbols: &Symbols, domains: &[Digits]) -> Vec<String> {
    let geometry = rules.geometry;
    let outside =
        |cell: usize| format!("{}: {}", rules.pos(cell), prose::or(symbols.names(domains[cell])));
    let mut lines = Vec::from_iter((geometry.area()..geometry.cell_count()).map(outside));
    for sought in rules.hidden.sought.iter().filter(|it| it.is_in_answer()) {
        let name = &sought.declaration.name;
        let layer = |word: &dyn Fn(usize) -> String| {
            let word = |cell| if geometry.is_hole(cell) { HOLE.into() } else { word(cell) };
            let words = Vec::from_iter((0..geometry.area()).map(word));
            let rows = table(&words, words.iter().map(String::len).max().unwrap_or(1), geometry);
            Vec::from_iter([format!("{name}:")].into_iter().chain(rows.into_iter().map(|it| it.1)))
        };
        lines.extend(match (&sought.storage, &sought.declaration.kind) {
            (Storage::Route(route), _)
                if route.each_join().all(|(_, var)| !domains[var].is_open()) =>
            {
                let mut cells = route.cells(&Vec::from_iter(domains.iter().map(|it| it.highest())));
                cells.extend(cells.first().copied().filter(|_| route.shape.ends.is_none()));
                vec![format!("{name}: {}", prose::join(cells.iter().map(|&it| rules.pos(it)), " "))]
            }
            (Storage::Route(route), _) => {
                layer(&|cell| prose::join(domains[route.visit(cell)].iter().map(|it| it - 1), ","))
            }
            (Storage::Numbers(unknown), Declared::Unknown(_)) => {
                vec![format!("{name}: {}", prose::or(unknown.options(0, domains)))]
            }
            (Storage::Numbers(numbers), _) => {
                layer(&|cell| prose::join(numbers.options(cell, domains), ","))
            }
        });
    }
    lines
}

/// All cells on one line.
pub fn flat(puzzle: &Puzzle, symbols: &Symbols) -> String {
    words(puzzle, symbols).join(symbols.separator())
}

/// The grid with every directive that its rules need, in the usual symbols.
pub fn section(puzzle: &Puzzle) -> String {
    section_in(puzzle, &Symbols::suited_to(puzzle.geometry().numbers))
}

pub(crate) fn section_in(puzzle: &Puzzle, symbols: &Symbols) -> String {
    let rules = &puzzle.rules;
    let above = setup_directives(rules, symbols);
    let grid = drawn(puzzle, symbols).into_iter().map(|(_, line)| line).collect();
    let below = rules.constraints.iter().filter_map(|it| constraint_directive(it, rules)).collect();
    let paragraphs = [above, grid, below]
        .into_iter()
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join("\n").trim_end().to_owned());
    prose::join(paragraphs, "\n\n") + "\n"
}

fn setup_directives(rules: &Rules, symbols: &Symbols) -> Vec<String> {
    let (geometry @ Geometry { rows, columns, numbers, .. }, mut lines) =
        (rules.geometry, Vec::new());
    if rows != columns
        || !SIZES.contains(&rows)
        || !geometry.holes.is_empty()
        || geometry.grids.is_some()
    {
        lines.push(format!("size: {rows}x{columns}"));
    }
    lines.extend(
        geometry
            .grids
            .map(|(size, corners)| format!("grids {size}: {}", prose::join(corners.iter(), " "))),
    );
    if let Some(shape) = geometry.boxes.filter(|&it| Some(it) != BoxShape::usual(geometry.side())) {
        lines.push(format!("box: {shape}"));
    }
    if numbers != Scale::counting(1, geometry.side()) {
        lines.push(match numbers.ends() {
            Some([lowest, highest]) if lowest >= 0 => format!("numbers: {lowest}-{highest}"),
            _ => format!("numbers: {}", prose::join(numbers.iter(), ", ")),
        });
    }
    if matches!(symbols, Symbols::Characters(_)) {
        lines.push(format!("symbols: {}", symbols.declaration()));
    }
    let used = variants::whole_grid_rules().filter(|it| rules.constraints_of(it.id()).count() > 0);
    let no_sudoku = (!geometry.is_sudoku).then_some("no-sudoku");
    let named = Vec::from_iter(no_sudoku.into_iter().chain(used.map(|family| family.keyword)));
    if !named.is_empty() {
        lines.push(format!("rules: {}", named.join(", ")));
    }
    lines
}

/// None for a constraint that `rules:` names.
pub fn constraint_directive(constraint: &Constraint, rules: &Rules) -> Option<String> {
    directive_as(constraint.keyword(), constraint, rules)
}

/// The same under a given name, since the use of a definition does not know its own until it is read.
pub fn directive_as(keyword: &str, constraint: &Constraint, rules: &Rules) -> Option<String> {
    let family = constraint.family();
    let value = match (family.shape, constraint.lane(rules.geometry)) {
        (Shape::WholeGrid, _) | (Shape::Lane, None) => return None,
        (_, Some((side, index))) => {
            format!(" {}{} {}", if side.is_row() { 'r' } else { 'c' }, index + 1, side.name())
        }
        (Shape::Map, _) => format!("\n{}\n", region_map(constraint, rules.geometry)),
        _ if constraint.groups.is_empty() => String::new(),
        _ => {
            let group = |own: &Vec<usize>| cells(own, rules.geometry);
            format!(" {}", prose::join(constraint.groups.iter().map(group), " | "))
        }
    };
    let head = match constraint.labels().as_slice() {
        [name, one] if family.id() == GIVEN.id() && one == "1" => name.clone(),
        labels if family.id() == GIVEN.id() => labels.join(" "),
        labels => format!("{keyword} {}", labels.join(",")),
    };
    Some(format!("{}:{value}", head.trim_end()))
}

/// The cells' names, with spaces between them.
pub(crate) fn cells(cells: &[usize], geometry: Geometry) -> String {
    prose::join(cells.iter().map(|&cell| geometry.pos(cell)), " ")
}

pub(crate) fn fog(fog: &Fog, geometry: Geometry) -> Vec<String> {
    let reveals = fog.reveals.iter().map(|it| {
        format!("reveal: {} | {}", cells(&it.triggers, geometry), cells(&it.cleared, geometry))
    });
    let lines = [format!("fog: {}", cells(&fog.lit, geometry))].into_iter().chain(reveals);
    lines.map(|line| line.trim_end().into()).collect()
}

/// The `draw` directive, with only those options that differ from the usual ones.
pub fn drawing(drawing: &Drawing) -> String {
    let mut words: Vec<String> = drawing.spots.iter().map(ToString::to_string).collect();
    if !drawing.text.is_empty() {
        words.push(serde_json::Value::from(prose::printable_text(&drawing.text)).to_string());
    }
    let options = |it: &Drawing| {
        let colours = [("colour", it.colour), ("fill", it.fill), ("text-colour", it.text_colour)];
        let numbers =
            [("width", it.width), ("height", it.height), ("angle", it.angle), ("dash", it.dash)];
        let colours = colours.map(|(name, colour)| format!("{name}={colour}"));
        colours.into_iter().chain(numbers.map(|(name, number)| format!("{name}={number}")))
    };
    let usual = Vec::from_iter(options(&Drawing::new(drawing.kind, Vec::new())));
    words.extend(options(drawing).filter(|option| !usual.contains(option)));
    format!("draw {}: {}", drawing.kind.name(), words.join(" "))
}

/// A grid with a letter for each region.
fn region_map(regions: &Constraint, geometry: Geometry) -> String {
    let mut letters = vec![HOLE.to_owned(); geometry.area()];
    for (region, letter) in regions.groups.iter().zip('a'..) {
        for &cell in region {
            letters[cell] = letter.into();
        }
    }
    prose::join(letters.chunks(geometry.columns).map(|row| prose::join(row, " ")), "\n")
}

/// The rules as sentences for a solver.
pub fn rules_in_words(rules: &Rules, symbols: &Symbols) -> Vec<Phrase> {
    let geometry = rules.geometry;
    let is_house = |unit: &Unit| unit.cells.len() == geometry.highest();
    let are_houses = geometry.units().iter().all(is_house);
    let classic = match (are_houses, geometry.proper_boxes()) {
        _ if !geometry.is_sudoku => {
            "Fill each cell with one of {0}. They may repeat unless a rule says otherwise."
        }
        (true, Some(_)) => {
            "Fill the grid so that every row, column and box contains {0} once each."
        }
        (true, None) => "Fill the grid so that every row and column contains {0} once each.",
        (false, Some(_)) => {
            "Fill each cell with one of {0}, so that none repeats in a row, column or box."
        }
        (false, None) => "Fill each cell with one of {0}, so that none repeats in a row or column.",
    };
    let digits = match symbols {
        Symbols::Numbers(scale) if scale.ends().is_some() && scale.count() > 2 => Phrase::with(
            "the digits {0} to {1}",
            [scale.lowest(), scale.highest()].map(Phrase::verbatim),
        ),
        _ => Phrase::and(symbols.names(geometry.digits()).map(Phrase::Verbatim)),
    };
    let mut sentences = vec![Phrase::with(classic, [digits])];
    sentences.extend(geometry.grids.map(|(size, _)| {
        Phrase::with(
            "That goes for each of the overlapping {0} by {0} grids.",
            [Phrase::verbatim(size)],
        )
    }));
    if !geometry.outside.is_empty() {
        sentences.push(Phrase::new(
            "Each cell outside the grid contains a digit too, but is in no row or column.",
        ));
    }
    sentences.extend(rules.hidden.sought.iter().filter_map(|it| it.sentence(geometry)));
    for sentence in variants::with_own_rules().filter_map(|family| family.printed_rule(rules)) {
        // The lines of a genre share one sentence.
        let parts = if let Phrase::Series(_, parts) = sentence { parts } else { vec![sentence] };
        let new = Vec::from_iter(parts.into_iter().filter(|it| !sentences.contains(it)));
        sentences.extend((!new.is_empty()).then_some(Phrase::Series(" ", new)));
    }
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
    let values = symbols.values(rules.geometry.digits(), rules.geometry.numbers)?;
    // An unchecked constraint demands nothing here, but may well do arithmetic.
    let may_use_values = |index| rules.uses_values(index) || rules.demands_of(index).is_empty();
    let are_needed = (0..rules.constraints.len()).any(may_use_values);
    are_needed.then(|| Phrase::with("In these rules, {0}.", [values]))
}
