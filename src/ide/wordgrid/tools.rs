//! The actions that compose a grid. A word that does not fit stays in the list, where it is then
//! reported as not found.

use super::WordgridPage;
use crate::base::prose;
use crate::syntax::{self, Edit};
use crate::wordgrid::read::Written;
use crate::wordgrid::{Grid, Puzzle, Walk, compose};

const FILL: &str = "Fill the empty cells";
const PLACE: &str = "Place the missing words in the empty cells";
const BUILD: &str = "Build a grid from the list";
const REBUILD: &str = "Build a new grid of this shape from the list";

pub(super) fn offered(page: &WordgridPage) -> Vec<&'static str> {
    let Some(written) = page.sheet.written.as_ref().filter(|it| it.has_sound_rule) else {
        return Vec::new();
    };
    let (grid, can_place) = (
        &written.puzzle.grid,
        written.puzzle.rule.walk != Walk::Strands && !written.puzzle.words.is_empty(),
    );
    let has_room = written.is_sound() && grid.cells().any(|cell| grid.is_empty(cell));
    let has_missing =
        || page.puzzle().is_some_and(|it| it.survey.places.iter().any(|it| it.is_missing()));
    let tools = [
        (PLACE, has_room && can_place && has_missing()),
        (FILL, has_room),
        (BUILD, can_place && !written.has_grid()),
        (REBUILD, can_place && written.is_sound()),
    ];
    tools.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

pub(super) fn run(page: &WordgridPage, title: &str) -> Result<Vec<Edit>, String> {
    let written = page
        .sheet
        .written
        .as_ref()
        .filter(|_| offered(page).contains(&title))
        .ok_or("this action does not suit the puzzle")?;
    let (puzzle, rng, budget) = (&written.puzzle, &mut fastrand::Rng::new(), &page.cx.env.budget());
    let grid = match title {
        FILL => compose::fill(puzzle, rng, budget)?,
        PLACE => Some(compose::place(puzzle, rng, budget).0)
            .filter(|it| *it != puzzle.grid)
            .ok_or("no missing word fits in the empty cells")?,
        BUILD => {
            return Ok(vec![insertion(
                page,
                written,
                &compose::build(puzzle, None, rng, budget).0,
            )]);
        }
        _ => {
            let mut shape = puzzle.grid.clone();
            puzzle
                .grid
                .cells()
                .filter(|&cell| !puzzle.grid.is_hole(cell))
                .for_each(|cell| shape.set(cell, &[]));
            compose::build(
                &Puzzle { grid: Grid::default(), ..puzzle.clone() },
                Some(shape),
                rng,
                budget,
            )
            .0
        }
    };
    Ok(written.edits(&grid))
}

/// Puts the grid above the list, with `words:` between them.
fn insertion(page: &WordgridPage, written: &Written, grid: &Grid) -> Edit {
    let (source, text) = (page.cx.source, page.cx.source.text);
    let rows = prose::join(grid.drawn(written.case), "\n");
    match source
        .directives
        .iter()
        .find(|it| it.is("words") && it.name.start() < written.anchor.start())
    {
        Some(marker) => Edit::insert_above(text, marker.name.start(), &format!("{rows}\n")),
        None if source.span.contains(written.anchor) => {
            Edit::insert_above(text, written.anchor.start(), &format!("{rows}\n\nwords:"))
        }
        None => Edit::new(
            syntax::Span::point(source.span.end()),
            format!("\n{rows}\n\n").replace('\n', syntax::line_ending(text)),
        ),
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    const LIST: &str = "otter\nbadger\nred fox\nheron\ncat\ncatfish\nnewt (2)\n";

    #[test]
    fn a_built_grid_is_clean_under_each_rule() {
        for rules in ["snake", "boggle", "straight\ndirections: E, S", "straight, wrap"] {
            for marker in ["words:\n", ""] {
                wordgrid(&format!("rules: {rules}\nforbid: ape\n\n{marker}{LIST}"))
                    .tool("Build a grid")
                    .clean()
                    .tool("Build a new")
                    .clean();
            }
        }
    }

    #[test]
    fn filler_keeps_the_alphabet_the_case_and_the_holes() {
        let filled = wordgrid("rules: straight\nд о м .\n. . . .\n_ . . .\nwords: ДОМ, ЛЕС")
            .tool("Place the")
            .tool("Fill the")
            .clean();
        let grid: String = filled.text().lines().skip(1).take(3).collect();
        assert!(grid.chars().all(|c| "домлес_ ".contains(c)) && grid.contains('_'), "{grid}");
    }

    #[test]
    fn the_message_is_the_filler() {
        let text = "rules: straight\nmessage: Hi, you!\nC A T .\n. . . .\nwords: CAT";
        assert!(wordgrid(text).tool("Fill the").clean().text().contains("C A T H\nI Y O U"));
        assert_eq!(
            wordgrid(&text.replace("you", "us")).try_tool("Fill the").err().unwrap(),
            "the message has 4 letters, and the words leave 5 cells"
        );
    }
}
