//! What a book shows of a puzzle, and what a page to play on knows of it.

use base::Phrase;
use render::sudoku::{Overlay, draw, key};
use sudoku::generate::GeneratedTitle;
use sudoku::logic::{Band, Board, Uniqueness};
use sudoku::{variants, write};
use syntax::Span;

use super::Sudoku;
use crate::analysis::{Figure, Game, SpokenMark};
use crate::language::Language;

/// Being steps, they give the same book on any machine.
const STEPS_FOR_A_BAND: u64 = 20_000_000;

pub(super) fn figure(sudoku: Sudoku, title: Option<Span>) -> Figure {
    let (puzzle, symbols, drawings) = (sudoku.puzzle(), sudoku.symbols(), &sudoku.parsed.drawings);
    let candidates = &Vec::from_iter(puzzle.marks.iter().map(|it| it.unwrap_or_default()));
    let drawn = |digits| {
        draw(puzzle, symbols, &Overlay { drawings, digits, candidates, ..Overlay::default() })
    };
    let solution = sudoku.answer();
    let mut rules = write::rules_in_words(&puzzle.rules, symbols);
    rules.extend(write::line_legend(&puzzle.rules));
    if puzzle.is_marked() {
        rules.push(Phrase::new("A cell with pencil marks contains one of them."));
    }
    let unchecked = sudoku.parsed.unchecked.as_deref().map(Phrase::verbatim);
    rules.extend(unchecked.clone());
    // Only the puzzle's own instructions can be taken to cover a rule that is its alone.
    let mut unmarked_rules = variants::unmarked_rules(&puzzle.rules);
    unmarked_rules
        .extend(unchecked.filter(|_| sudoku.cx.source.named("instructions").next().is_none()));
    Figure {
        language: Language::Sudoku,
        difficulty: difficulty(sudoku, title),
        rules,
        unmarked_rules,
        puzzle: drawn(&[]),
        solved: solution.as_deref().map(drawn),
        keys: solution.iter().map(|digits| key(puzzle, symbols, digits)).collect(),
        ..Figure::default()
    }
}

/// The author's word counts, in a directive or in a title such as "Easy 3". Else a classic puzzle is rated.
fn difficulty(sudoku: Sudoku, title: Option<Span>) -> Option<Band> {
    let text = |span: Span| span.of(sudoku.text());
    match sudoku.stated_difficulty() {
        Some(_) => sudoku.stated_band(),
        None => title
            .and_then(|it| Some(GeneratedTitle::read(text(it))?.band))
            .or_else(|| rated(sudoku)),
    }
}

fn rated(sudoku: Sudoku) -> Option<Band> {
    let puzzle = sudoku.puzzle();
    if !puzzle.rules.is_classic() || sudoku.may_lack_rule() || sudoku.solution().is_none() {
        return None;
    }
    let board = Board::new(puzzle, sudoku.symbols(), Uniqueness::proven_if(true));
    sudoku.cx.search(STEPS_FOR_A_BAND, |it| board.explain_up_to(Band::Expert, it)).band()
}

pub(super) fn game(sudoku: Sudoku) -> Game {
    let (puzzle, symbols) = (sudoku.puzzle(), sudoku.symbols());
    let (rules, area) = (&puzzle.rules, puzzle.geometry().area());
    let constraints = rules.constraints.iter().filter(|it| it.family != variants::REGIONS.id());
    let constraints = constraints.filter_map(|constraint| {
        let cells = Vec::from_iter(constraint.all_cells());
        let text = match constraint.own_rule {
            Some(_) => format!("{}: {}", constraint.noun(), sudoku.cell_names(&cells)),
            None => write::constraint_directive(constraint, rules)?,
        };
        (!cells.is_empty()).then_some(SpokenMark { text, cells })
    });
    let drawings = sudoku.parsed.drawings.iter().map(|drawing| SpokenMark {
        text: write::drawing(drawing),
        cells: drawing.cells(rules.geometry),
    });
    let pencilled = puzzle.marks.iter().enumerate().filter_map(|(cell, marks)| {
        let text =
            format!("{}: {}", rules.pos(cell), Vec::from_iter(symbols.names((*marks)?)).join(" "));
        Some(SpokenMark { text, cells: vec![cell] })
    });
    Game::Sudoku {
        symbols: symbols.names(puzzle.geometry().digits()).collect(),
        givens: puzzle.givens[..area].into(),
        solution: sudoku.answer().map(|it| puzzle.filled(&it).givens[..area].into()),
        holes: (0..area).filter(|&cell| rules.geometry.is_hole(cell)).collect(),
        regions: puzzle.rules.regions(),
        marks: constraints.chain(drawings).chain(pencilled).collect(),
    }
}
