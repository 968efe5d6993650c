//! The actions that mend no finding.

use super::judgement::Judgement;
use super::{Sudoku, SudokuPage};
use crate::base::prose;
use crate::sudoku::logic::{Band, Board};
use crate::sudoku::read::Layout;
use crate::sudoku::{BoxShape, Rules, Symbols, Symmetry, advice, generate, write};
use crate::syntax::{self, Directive, Edit, Span};

type Outcome = Result<Vec<Edit>, String>;

/// Its title, whether it suits a puzzle, and what it does to the puzzle with this index.
type Tool = (&'static str, fn(Sudoku) -> bool, fn(&SudokuPage, usize) -> Outcome);

const TOOLS: [Tool; 5] = [
    (
        "Apply the next logical step",
        |it| {
            is_open(it) && it.judgement().is_some_and(|it| !matches!(*it, Judgement::Unsolvable(_)))
        },
        next_step,
    ),
    ("Fill in the solution", |it| is_open(it) && it.solution().is_some(), fill),
    ("Remove every given that is not needed", |it| it.solution().is_some(), minimise),
    ("Draw as a grid", |it| it.written.is_sound && it.written.layout == Layout::Line, draw),
    ("Write on one line", |it| it.written.is_sound && !it.written.layout.is_flat(), flatten),
];

const NEW_PUZZLES: [(&str, Band); 3] = [
    ("Insert a new easy puzzle", Band::Easy),
    ("Insert a new medium puzzle", Band::Medium),
    ("Insert a new hard puzzle", Band::Hard),
];

fn is_open(sudoku: Sudoku) -> bool {
    sudoku.shows_digits() && sudoku.written.puzzle.givens.contains(&0)
}

pub(super) fn offered(page: &SudokuPage, offset: usize) -> Vec<&'static str> {
    let sudoku = page.index_at(offset).map(|index| page.puzzle(index));
    let tools = TOOLS.iter().filter(|tool| sudoku.is_some_and(tool.1)).map(|tool| tool.0);
    // A new puzzle is a classic 9 by 9, which no directive may turn into something else.
    let is_neutral = |it: &Directive| ["title", "author", "allow"].iter().any(|name| it.is(name));
    let source = page.cx.source;
    let binding = if page.sheet.puzzles.is_empty() { source.directives } else { &[] };
    let is_free = binding.iter().chain(source.defaults.iter().flat_map(|it| it.1)).all(is_neutral)
        && !source.holds_defaults;
    tools.chain(NEW_PUZZLES.iter().filter(|_| is_free).map(|it| it.0)).collect()
}

pub(super) fn run(page: &SudokuPage, title: &str, offset: usize) -> Outcome {
    match (TOOLS.iter().find(|it| it.0 == title), NEW_PUZZLES.iter().find(|it| it.0 == title)) {
        (Some(tool), _) => tool.2(page, page.index_at(offset).ok_or("there is no puzzle here")?),
        (_, Some(&(_, band))) => insert(page, band),
        _ => Err(format!("`{}` is not an action", prose::excerpt(title))),
    }
}

/// The text has no pencil marks, so steps are taken up to the first that places a digit.
fn next_step(page: &SudokuPage, index: usize) -> Outcome {
    let (sudoku, budget) = (page.puzzle(index), page.cx.env.budget());
    let mut board =
        Board::new(&sudoku.written.puzzle, &sudoku.written.symbols, sudoku.solution().is_some());
    loop {
        let step = board
            .next_step(&budget)
            .map_err(|_| "the time limit ran out before a step was found")?;
        match step.ok_or("no known technique places another digit")? {
            step if step.place.is_empty() => board.apply(&step),
            step => return Ok(sudoku.edits(step.place)),
        }
    }
}

fn fill(page: &SudokuPage, index: usize) -> Outcome {
    let sudoku = page.puzzle(index);
    let solution = sudoku.solution().ok_or("the puzzle has no unique solution")?;
    Ok(sudoku.edits(
        solution.into_iter().enumerate().filter(|it| sudoku.written.puzzle.givens[it.0] == 0),
    ))
}

fn minimise(page: &SudokuPage, index: usize) -> Outcome {
    let sudoku = page.puzzle(index);
    let (puzzle, solution) =
        (&sudoku.written.puzzle, sudoku.solution().ok_or("the puzzle has no unique solution")?);
    let mut orbits = sudoku.written.symmetry.orbits(puzzle.size());
    // In reading order the first rows would be emptied and the last left full.
    fastrand::Rng::with_seed(0).shuffle(&mut orbits);
    match advice::spare_givens(puzzle, &solution, orbits, u64::MAX, &page.cx.env.budget()) {
        (spare, true) if spare.is_empty() => Err("every given is needed".into()),
        (spare, false) if spare.is_empty() => {
            Err("the time limit ran out before a spare given was found".into())
        }
        (spare, _) => Ok(sudoku.edits(spare.into_iter().flatten().map(|cell| (cell, 0)))),
    }
}

/// The other fields of the line are kept, in a comment above the grid.
fn draw(page: &SudokuPage, index: usize) -> Outcome {
    let (written, text) = (page.puzzle(index).written, page.cx.source.text);
    let line = syntax::line_around(text, written.span);
    let fields =
        [Span::new(line.start(), written.span.start()), Span::new(written.span.end(), line.end())];
    let fields = fields
        .map(|it| it.trim_by(text, |c| syntax::cells::is_separator(c) || c == '#').of(text))
        .join(" ");
    let gap = |is_needed: bool| is_needed.then(String::new);
    let lines = gap(!text[..line.start()].trim_end_matches(['\r', '\n']).is_empty())
        .into_iter()
        .chain((!fields.trim().is_empty()).then(|| format!("# {}", fields.trim())))
        .chain(write::drawn(&written.puzzle, &written.symbols).into_iter().map(|it| it.1))
        .chain(gap(!text[line.end()..].trim_start().is_empty()));
    Ok(vec![Edit::new(line, prose::join(lines, syntax::line_ending(text)))])
}

fn flatten(page: &SudokuPage, index: usize) -> Outcome {
    let written = page.puzzle(index).written;
    let line = (written.puzzle.givens.len(), write::flat(&written.puzzle.givens, &written.symbols));
    Ok(vec![
        page.redraw(index)
            .with(&[line])
            .ok_or("other text stands on the grid's lines, and would be lost")?,
    ])
}

/// At the end of the section: in it if it has no grid, and else as a section of its own.
fn insert(page: &SudokuPage, band: Band) -> Outcome {
    let (source, rules) = (page.cx.source, Rules::classic(9, BoxShape::usual(9)));
    let made = generate::puzzle(
        &rules,
        band,
        Symmetry::Rotational,
        &mut fastrand::Rng::new(),
        &page.cx.env.budget(),
    );
    let made = made.ok_or("the time limit ran out before a puzzle was found")?;
    let end = syntax::line_around(source.text, source.section.trim(source.text)).end();
    let gap = if end == 0 { "" } else { "\n\n" };
    let title = if page.sheet.puzzles.is_empty() && source.span == source.section {
        ""
    } else {
        "title: New puzzle\n\n"
    };
    let grid = prose::join(
        write::drawn(&made.puzzle, &Symbols::usual(9)).into_iter().map(|it| it.1),
        "\n",
    );
    Ok(vec![Edit::new(
        Span::point(end),
        format!("{gap}{title}{grid}").replace('\n', syntax::line_ending(source.text)),
    )])
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_step_and_the_solution_keep_the_layout() {
        let stepped = sudoku(EXAMPLE).tool("Apply the next");
        assert_eq!(stepped.text().bytes().zip(EXAMPLE.bytes()).filter(|(a, b)| a != b).count(), 1);
        stepped.clean();
        assert!(
            sudoku(EXAMPLE).tool("Fill in").clean().text().starts_with("5 3 4 | 6 7 8 | 9 1 2\n")
        );
    }

    #[test]
    fn removing_givens_keeps_uniqueness_and_symmetry() {
        let lean = sudoku(&format!("{EXAMPLE}symmetry: rotational\n"))
            .tool("Fill in")
            .tool("Remove every")
            .clean();
        assert!(lean.text().matches('.').count() > 45);
        assert_eq!(lean.try_tool("Remove every").err().as_deref(), Some("every given is needed"));
    }

    #[test]
    fn to_one_line_and_back() {
        let flat = sudoku(EXAMPLE).tool("Write on").clean();
        assert_eq!((flat.text().len(), flat.tool("Draw as").text()), (82, EXAMPLE));
        let drawn = sudoku(&format!("a7,{},4.5\n", flat.text().trim())).tool("Draw as").clean();
        assert_eq!(drawn.text(), format!("# a7 4.5\n{EXAMPLE}"));
    }

    #[test]
    fn a_new_puzzle_is_clean_wherever_it_goes() {
        for text in ["", "title: Mine\n", &format!("{EXAMPLE}odd: r1c1\n")] {
            let lines = sudoku(text).tool("Insert a new easy").clean().text().lines().count();
            assert!(lines >= text.lines().count() + 11);
        }
    }
}
