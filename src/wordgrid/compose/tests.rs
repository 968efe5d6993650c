use super::*;
use crate::wordgrid::search::{Query, Searcher};
use crate::wordgrid::{Direction, Letters, Movement, Rule, Word};

fn puzzle(rule: Rule, words: &[&str]) -> Puzzle {
    let word = |word: &&str| Word { letters: word.chars().collect(), count: None };
    Puzzle { rule, words: words.iter().map(word).collect(), ..Puzzle::default() }
}

/// The first of `words` that a search for it alone finds.
fn first_found<'a>(grid: &Grid, movement: Movement, words: &[&'a str]) -> Option<&'a str> {
    let searcher = Searcher::new(grid, Rule::new(movement));
    words.iter().copied().find(|word| {
        let letters: Letters = word.chars().collect();
        searcher.locate(&[Query::first(&letters)], &Budget::unlimited())[0].is_found()
    })
}

#[test]
fn a_new_grid_spells_nothing_offensive_under_any_rule() {
    // Their letters make the unwanted words likely.
    let words = ["this", "sits", "stash", "taste", "twist", "swats", "exists"];
    let east = [Direction::ALL[0]].into_iter().collect();
    let one_way = Rule { directions: east, ..Rule::new(Movement::Straight) };
    let rng = &mut fastrand::Rng::with_seed(11);
    for rule in [one_way, Rule::new(Movement::Snake), Rule::new(Movement::Boggle)] {
        for _ in 0..15 {
            let shape = Some(Grid::empty(12, 12));
            let built = build(&puzzle(rule, &words), shape, rng, &Budget::unlimited());
            assert_eq!(built.flaws(), (0, false, 0));
            assert_eq!(first_found(&built.grid, Movement::Straight, &["ass", "tit", "sex"]), None);
            assert_eq!(first_found(&built.grid, rule.movement, &["shit", "tits", "twat"]), None);
        }
    }
}

#[test]
fn a_listed_word_may_hold_an_offensive_one() {
    let puzzle = puzzle(Rule::new(Movement::Straight), &["class", "peacock", "sussex"]);
    let built = build(&puzzle, None, &mut fastrand::Rng::with_seed(1), &Budget::unlimited());
    assert_eq!(built.flaws(), (0, false, 0));
}

#[test]
fn a_word_is_not_placed_where_it_completes_an_offensive_one() {
    let mut puzzle = puzzle(Rule::new(Movement::Straight), &["sun"]);
    puzzle.grid = Grid::empty(1, 5);
    puzzle.grid.set(0, &['a']);
    puzzle.grid.set(1, &['s']);
    puzzle.grid.set(3, &['u']);
    puzzle.grid.set(4, &['n']);
    let budget = &Budget::unlimited();
    let search_results = SearchResults::new(&puzzle, budget);
    assert_eq!(place(&puzzle, &mut fastrand::Rng::with_seed(1), budget).1, [0]);
    assert_eq!(
        place_one(&puzzle, &search_results, 0, &|cell| puzzle.grid.is_empty(cell), budget),
        None
    );
    puzzle.grid.set(0, &['b']);
    assert_eq!(place(&puzzle, &mut fastrand::Rng::with_seed(1), budget).0, Grid::parse("bssun"));
}
