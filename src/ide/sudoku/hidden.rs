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

#[cfg(test)]
mod tests {
    use crate::fixture::{Fixture, sudoku};
    use crate::{Notation, Operation, View};

    const FULL: &str = "\n1234\n3412\n2143\n4321\n";

    fn hover(fixture: &Fixture, word: &str) -> String {
        let offset = fixture.text().find(word).unwrap();
        fixture.document.hover(offset, fixture.env()).unwrap().1.render(Notation::Plain)
    }

    #[test]
    fn where_only_a_loop_differs_the_fix_gives_some_of_it() {
        let open = sudoku(&format!(
            "loop t: adjacent\nt: r1c2 r1c1 r2c1 | r2c2\nt 0: r1c4-r4c4 r3c1-r3c3\n{FULL}"
        ));
        let message = "this puzzle has 2 solutions: the digits are unique, but the loop `t` is not; \
            they differ at r1c2, r1c3, r2c2 and r2c3";
        assert_eq!(open.messages(), [message]);
        assert!(hover(&open, "1234").contains("The loop t joins this cell to r1c2 and r2c1"));
        assert!(hover(&open, "34\n34").contains("may or may not visit"));
        assert!(!hover(&sudoku(open.text()).without_spoilers(), "1234").contains("joins"));
        open.fix("Add `t").clean();
    }

    #[test]
    fn one_fix_gives_as_many_digits_and_parts_as_it_takes() {
        for lines in ["rules: yin-yang", "rules: doublers", "path p: king"] {
            sudoku(&format!("{lines}\n\n{}", "....\n".repeat(4))).fix("Add ").clean();
        }
    }

    #[test]
    fn the_solutions_of_one_puzzle_are_no_guesses_for_one_with_other_variables() {
        let (cache, mut lines) = (crate::Cache::default(), String::new());
        for line in ["layer s: 0-1\n", "unknown A: 1-3\n", "loop t: king\n"] {
            lines += line;
            let fixture = sudoku(&format!("{lines}{FULL}"));
            let mut env = fixture.env();
            env.cache = Some(&cache);
            let (_, hover) = fixture.document.hover(lines.len() + 1, env).unwrap();
            assert!(hover.render(Notation::Plain).contains("s(r1c1) is 0 or 1"));
        }
    }

    #[test]
    fn constraints_that_contradict_a_genre_are_marked_with_it() {
        let found =
            sudoku(&format!("rules: yin-yang\nodd: r1c1\nshaded: r1c1 r1c2 r2c1 r2c2\n{FULL}"));
        let marked = found.diagnostics().into_iter().map(|it| it.span.of(found.text()));
        assert_eq!(Vec::from_iter(marked), ["yin-yang", "shaded: r1c1 r1c2 r2c1 r2c2"]);
    }

    #[test]
    fn a_genre_shows_lines_that_can_stand_in_its_place() {
        for genre in &sudoku::variants::GENRES {
            let empty = "....\n".repeat(4);
            let named = sudoku(&format!("rules: {}\nv: r1c1 r1c2\n{empty}", genre.keyword));
            assert!(hover(&named, genre.keyword).contains(genre.text.trim_end()));
            let count = |text: &str| {
                sudoku::solve::count(&sudoku::Puzzle::parse(text), 9999, &base::Budget::unlimited())
                    .count
            };
            assert_eq!(
                count(named.text()),
                count(&format!("{}\nv: r1c1 r1c2\n{empty}", genre.text))
            );
        }
    }

    #[test]
    fn a_name_is_completed_and_renamed_wherever_it_stands() {
        let text = "loop way: king\nunknown A: 3-4\ndraw way: colour=red\nway: r1c1\ncage A: r1c1 r1c2\n\
            require: way_step(r1c1, r1c2) and way(r2c2) and A > 2\n";
        let fixture = sudoku(&format!("{text}{FULL}"));
        let Fixture { document, .. } = &fixture;
        for (old, new) in [("way", "river"), ("A", "Total")] {
            let edits = document.rename(text.find(old).unwrap(), new, fixture.env()).unwrap();
            assert_eq!(fixture.edited(&edits).text(), fixture.text().replace(old, new));
        }
        let offered = document.completions(text.find("y(r2c2").unwrap(), fixture.env());
        assert_eq!(
            Vec::from_iter(offered.into_iter().map(|it| it.edit.text)),
            ["way", "way_step", "wall"]
        );
    }

    #[test]
    fn a_given_shading_and_a_piece_of_a_loop_can_be_drawn() {
        let mut fixture = sudoku(&format!("rules: yin-yang\nloop t: adjacent\n{FULL}"));
        let offset = fixture.text().find("1234").unwrap();
        let palette = fixture.document.preview(offset, View::default(), fixture.env().brief());
        assert!(palette.unwrap().2.palette.iter().any(|it| it.label == "Given part of shaded"));
        for (name, numbers) in [("shaded", "0"), ("t", "")] {
            let add = Operation::Add {
                name: name.into(),
                numbers: numbers.into(),
                groups: vec![vec![0, 1]],
            };
            fixture =
                fixture.edited(&fixture.document.operate(offset, &add, fixture.env()).unwrap());
        }
        assert!(
            fixture.text().ends_with("shaded 0: r1c1 r1c2\nt: r1c1 r1c2\n"),
            "{}",
            fixture.text()
        );
    }
}
