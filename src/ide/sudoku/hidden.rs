//! Hovers for what there is to find besides digits.

use base::prose;
use sudoku::variants::Genre;
use sudoku::{Declared, Digits, Sought, Storage, YES};
use syntax::Span;

use super::puzzle::Sudoku;
use crate::analysis::Markup;

/// Its text is a start for a variation on it.
pub(super) fn on_genre(genre: &Genre) -> Markup {
    let mut markup = Markup::titled(genre.keyword);
    markup.say(genre.summary);
    markup.say("It stands for these lines. To change the rule, write them in its place:");
    markup.draw(genre.text.lines().map(String::from).collect());
    markup
}

/// What each variable holds in some solution, as far as that is known and may be told.
fn possible(sudoku: Sudoku) -> Option<Vec<Digits>> {
    if !sudoku.shows_digits() || sudoku.puzzle().rules.hidden.is_empty() {
        return None;
    }
    if let Some(solution) = sudoku.solution() {
        return Some(solution.into_iter().map(Digits::only).collect());
    }
    let found = sudoku.true_candidates().filter(|it| !it.solutions.is_empty())?;
    Some(found.proven.iter().zip(&found.undecided).map(|(&a, &b)| a | b).collect())
}

pub(super) fn on_cell(sudoku: Sudoku, cell: usize, markup: &mut Markup) {
    let (Some(domains), rules) = (possible(sudoku), &sudoku.puzzle().rules) else { return };
    let fact = |sought: &Sought| {
        let (name, pos) = (&sought.declaration.name, sudoku.pos(cell));
        Some(match (&sought.storage, &sought.declaration.kind) {
            (_, Declared::Unknown(_)) => return None,
            (Storage::Numbers(layer), _) => {
                format!("{name}({pos}) is {}", prose::or(layer.options(cell, &domains)))
            }
            (Storage::Route(route), _) => {
                let joins = route
                    .each_join()
                    .filter(|(ends, var)| ends.contains(&cell) && domains[*var] == YES);
                let others = prose::and(joins.map(|([a, b], _)| sudoku.pos(a + b - cell)));
                let title = format!("The {} {name}", route.shape.noun());
                match domains[route.visit(cell)] {
                    YES if others.is_empty() => format!("{title} visits this cell"),
                    YES => format!("{title} joins this cell to {others}"),
                    open if open.is_open() => format!("{title} may or may not visit this cell"),
                    _ => format!("{title} does not visit this cell"),
                }
            }
        })
    };
    markup.list(rules.hidden.sought.iter().filter_map(fact));
}

/// For the name of a layer, an unknown, a loop or a path.
pub(super) fn on_name(sudoku: Sudoku, name: Span, markup: &mut Markup) {
    let rules = &sudoku.puzzle().rules;
    let Some(sought) = rules.hidden.named(name.of(sudoku.text())) else { return };
    sought.sentence(rules.geometry).into_iter().for_each(|it| markup.say(it.to_string()));
    if let (Declared::Unknown(_), Some(unknown)) = (&sought.declaration.kind, sought.numbers())
        && let Some(domains) = possible(sudoku)
    {
        markup.say(format!("It can be {}.", prose::or(unknown.options(0, &domains))));
    }
}
