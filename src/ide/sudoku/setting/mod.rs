//! Setting a puzzle by pointing at its cells, rather than by typing their names.

mod cell_names;
pub(super) mod drawings;
mod kinds;
pub(super) mod lines;
mod selection;
#[cfg(test)]
mod tests;

use base::prose;
use sudoku::read::{self, ParsedChunk};
use sudoku::variants::Shape;
use sudoku::{Constraint, Puzzle};
use syntax::{Directive, Edit, Span};

pub(super) use self::cell_names::cell_names;
use self::kinds::Kind;
pub(super) use self::kinds::{palette, typed_numbers};
use super::path::suggestions;
use super::{Sudoku, SudokuAnalysis};
use crate::analysis::{Attempt, MISREAD, Offer, Operation, check_cells};
use crate::language::Language;

const NO_SUCH_CONSTRAINT: &str = "the puzzle has no such constraint";

/// What can be done with the drawing at the cursor, or with the cells that are selected in the grid.
pub(crate) fn offers(analysis: &SudokuAnalysis, selection: Span) -> Vec<Offer> {
    let of_cells = || (!selection.is_empty()).then(|| selection::offers(analysis, selection));
    drawings::offers(analysis, selection).or_else(of_cells).unwrap_or_default()
}

pub(super) fn operate(analysis: &SudokuAnalysis, index: usize, operation: &Operation) -> Attempt {
    let sudoku = analysis.puzzle(index);
    match operation {
        Operation::Set { cells, symbol } => set(sudoku, cells, symbol),
        Operation::Follow { band, title } => suggestions::follow(sudoku, band, title),
        _ if !analysis.has_own_section() => Err("this grid shares its constraints with the other \
            grids of its section; put a `title:` above each of them first"
            .into()),
        Operation::Add { name, numbers, groups } => {
            let kind = Kind::named(analysis, name)
                .ok_or_else(|| format!("`{}` is not a kind of constraint", prose::excerpt(name)))?;
            add(analysis, sudoku, kind, kind.constraint(numbers, groups, &sudoku.puzzle().rules)?)
        }
        Operation::Change { constraint: index, numbers, groups } => {
            let rules = &sudoku.puzzle().rules;
            rules.constraints.get(*index).ok_or(NO_SUCH_CONSTRAINT)?;
            let (kind, directive) = written_as(analysis, sudoku, *index)
                .ok_or("this constraint can only be changed in the text")?;
            change(sudoku, *index, (kind, directive), kind.constraint(numbers, groups, rules)?)
        }
        Operation::Treat { drawing, line } => drawings::treat(sudoku, *drawing, line),
        Operation::Remove { constraint } => remove(sudoku, *constraint),
    }
}

fn set(sudoku: Sudoku, cells: &[usize], symbol: &str) -> Attempt {
    let (puzzle, symbols) = (sudoku.puzzle(), sudoku.symbols());
    check_cells(cells, puzzle.givens.len())?;
    let digit = symbols.read(symbol).ok_or_else(|| {
        let all = prose::and(symbols.names(puzzle.geometry().digits()));
        format!("`{}` is not a digit of this grid, which has {all}", prose::excerpt(symbol))
    })?;
    let cells =
        &Vec::from_iter(cells.iter().copied().filter(|&it| puzzle.geometry().is_in_grid(it)));
    let is_read = |cell: &&usize| sudoku.parsed.cells().any(|(read, _)| read == **cell);
    if let Some(&cell) = cells.iter().find(|cell| !is_read(cell)) {
        return Err(format!(
            "the row of {} could not be read; fix it in the text",
            sudoku.pos(cell)
        ));
    }
    Ok(sudoku.set_cells(cells.iter().map(|&cell| (cell, digit))))
}

/// The kind of a constraint that has a line of its own in this section, and that line.
fn written_as<'a>(
    analysis: &'a SudokuAnalysis,
    sudoku: Sudoku<'a>,
    index: usize,
) -> Option<(Kind<'a>, &'a Directive)> {
    let directive = lines::directive_of(sudoku, index)?;
    Some((Kind::named(analysis, directive.name.of(sudoku.text()))?, directive))
}

pub(super) fn kind_name(analysis: &SudokuAnalysis, sudoku: Sudoku, index: usize) -> Option<String> {
    written_as(analysis, sudoku, index).map(|(kind, _)| kind.name().into())
}

/// One of its kind that is already in the same place gets the new number.
fn add(analysis: &SudokuAnalysis, sudoku: Sudoku, kind: Kind, constraint: Constraint) -> Attempt {
    let rules = &sudoku.puzzle().rules;
    let duplicate = || Err(format!("the puzzle already has this {}", kind.noun()));
    for (index, old) in rules.constraints.iter().enumerate() {
        let is_in_place = kind.shape() == Shape::Map || kind.has_same_cells(old, &constraint);
        if is_in_place
            && let Some(written @ (own, _)) = written_as(analysis, sudoku, index)
            && own.name() == kind.name()
        {
            let is_news = !constraint.numbers.is_empty() && constraint.labels() != old.labels()
                || !kind.has_same_cells(old, &constraint);
            return if is_news { change(sudoku, index, written, constraint) } else { duplicate() };
        }
    }
    let edits = match kind.directive(&constraint, rules) {
        Some(line) => vec![lines::insertion(sudoku, kind.name(), &line)],
        None if rules.constraints.contains(&constraint) => return duplicate(),
        None => lines::whole_grid_rules(sudoku, rules.constraints.iter().chain([&constraint])),
    };
    let result = read_back(sudoku, &edits)?;
    let has_one_more = result.rules.constraints.len() == rules.constraints.len() + 1;
    match surplus(&result.rules.constraints, &rules.constraints)[..] {
        [new] if rules.constraints.contains(new) => duplicate(),
        [_] if has_one_more => Ok(sudoku.change(edits, &result)),
        _ => Err(MISREAD.into()),
    }
}

fn change(
    sudoku: Sudoku,
    index: usize,
    (kind, directive): (Kind, &Directive),
    new: Constraint,
) -> Attempt {
    let rules = &sudoku.puzzle().rules;
    let line = kind.directive(&new, rules).ok_or(MISREAD)?;
    // The cells keep the author's spelling for as long as they are the same.
    let edits = vec![match line.split_once(':') {
        Some((head, _)) if kind.has_same_cells(&rules.constraints[index], &new) => {
            Edit::new(directive.name.cover(directive.argument), head)
        }
        _ => lines::replacement(sudoku.text(), directive, &line),
    }];
    let result = read_back(sudoku, &edits)?;
    let lost = surplus(&rules.constraints, &result.rules.constraints);
    match surplus(&result.rules.constraints, &rules.constraints)[..] {
        [] if lost.is_empty() => Ok(sudoku.change(Vec::new(), &result)),
        [new] if rules.constraints.contains(new) => {
            Err(format!("the puzzle already has this {}", kind.noun()))
        }
        [_] if lost == [&rules.constraints[index]] => Ok(sudoku.change(edits, &result)),
        _ => Err(MISREAD.into()),
    }
}

fn remove(sudoku: Sudoku, index: usize) -> Attempt {
    let rules = &sudoku.puzzle().rules;
    let constraint = rules.constraints.get(index).ok_or(NO_SUCH_CONSTRAINT)?;
    if constraint.is_fixture() {
        return Err(format!("{} can only be removed in the text", constraint.name(rules.geometry)));
    }
    let edits = if constraint.family().shape == Shape::WholeGrid {
        lines::whole_grid_rules(sudoku, rules.constraints.iter().filter(|it| *it != constraint))
    } else {
        let directive = lines::directive_of(sudoku, index).ok_or_else(|| {
            let name = constraint.name(rules.geometry);
            format!("{name} belongs to every puzzle of the file, so remove it in the text")
        })?;
        vec![lines::removal(sudoku.text(), directive)]
    };
    let result = read_back(sudoku, &edits)?;
    let is_exact = surplus(&rules.constraints, &result.rules.constraints) == [constraint]
        && result.rules.constraints.len() + 1 == rules.constraints.len();
    if is_exact { Ok(sudoku.change(edits, &result)) } else { Err(MISREAD.into()) }
}

/// What is left of `all` when each of `others` has been taken away once.
fn surplus<'a>(all: &'a [Constraint], others: &[Constraint]) -> Vec<&'a Constraint> {
    let mut left = Vec::from_iter(all);
    for other in others {
        if let Some(index) = left.iter().position(|it| *it == other) {
            left.remove(index);
        }
    }
    left
}

/// The puzzle after edits of its constraints. The reader is the judge of a new line, so a gesture is
/// refused in the same words as a typed mistake.
fn read_back(sudoku: Sudoku, edits: &[Edit]) -> Result<Puzzle, String> {
    let (source, env) = (sudoku.cx.source, sudoku.cx.env);
    let text = Edit::apply(edits, source.text);
    let outline = Language::Sudoku.outline(&text).or(Err(MISREAD))?;
    let &chunk = outline.chunks_in(Span::point(source.span.start())).first().ok_or(MISREAD)?;
    let ParsedChunk { puzzles, problems, .. } =
        read::read(&outline.source(&text, chunk), &env.settings.sudoku_rules);
    let written =
        edits.first().map_or(Span::default(), |it| Span::at(it.span.start(), it.text.len()));
    let is_on_new_line = |span: Span| !written.is_empty() && written.contains(span);
    let mut problems = problems.into_iter().filter(|problem| env.settings.is_error(problem));
    let [result] = &puzzles[..] else { return Err(MISREAD.into()) };
    let has_broken = sudoku.parsed.is_sound && !result.is_sound;
    if let Some(problem) = problems.find(|problem| has_broken || is_on_new_line(problem.span)) {
        return Err(problem.message);
    }
    let is_same_grid = result.puzzle.givens == sudoku.puzzle().givens && !has_broken;
    if is_same_grid { Ok(result.puzzle.clone()) } else { Err(MISREAD.into()) }
}
