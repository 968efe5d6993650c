use std::collections::BTreeSet;

use super::*;
use crate::{Letters, Movement};

/// Finds every path by plain recursion, with the rules written out a second time.
struct Naive<'a> {
    grid: &'a Grid,
    rule: Rule,
    path: Path,
    all: BTreeSet<Path>,
}

impl Naive<'_> {
    fn enter(&mut self, cell: usize, rest: &[char], along: Option<(isize, isize)>) {
        let Naive { grid, rule, .. } = *self;
        let after = rest.strip_prefix(grid.letters(cell)).filter(|it| it.len() < rest.len());
        let Some(rest) = after.filter(|_| !self.path.contains(&cell)) else { return };
        self.path.push(cell);
        if rest.is_empty() {
            self.all.insert(either_way(&self.path));
        }
        let (rows, columns) = (grid.rows as isize, grid.columns as isize);
        for step @ (down, right) in Direction::ALL.map(Direction::offset) {
            let is_allowed = match rule.movement {
                Movement::Snake => down == 0 || right == 0,
                Movement::Straight => {
                    along.is_none_or(|it| it == step)
                        && rule.directions.iter().any(|it| it.offset() == step)
                }
                _ => true,
            };
            let (row, column) = (cell as isize / columns + down, cell as isize % columns + right);
            let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
            if is_allowed && (rule.wraps || is_inside) {
                let next = row.rem_euclid(rows) * columns + column.rem_euclid(columns);
                self.enter(next as usize, rest, Some(step));
            }
        }
        self.path.pop();
    }
}

/// The same for a path and its reverse.
fn either_way(path: &Path) -> Path {
    path.clone().min(path.iter().rev().copied().collect())
}

#[test]
fn every_search_finds_what_a_naive_one_does() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(12), Budget::unlimited());
    let mut found = [0, 0];
    for round in 0..600 {
        let is_large = round % 30 == 0;
        let (rows, columns) = if is_large { (9, 8) } else { (rng.usize(1..=4), rng.usize(1..=4)) };
        let alphabet: &[char] = [&['a', 'a', 'a', 'b'][..], &['a', 'b'], &['a', 'b', 'é']]
            [if is_large { 2 } else { round % 3 }];
        let mut letters = |count: std::ops::Range<usize>| -> Letters {
            (0..rng.usize(count)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
        };
        let mut grid = Grid::empty(rows, columns);
        grid.cells()
            .for_each(|cell| grid.set(cell, &letters(if round % 5 == 0 { 0..3 } else { 1..2 })));
        let mut words: Vec<Letters> = (0..8).map(|_| letters(1..7)).collect();
        // These crowd the grid's letters out of the trie's short symbols.
        words.extend((round % 4 == 0).then(|| ('а'..='я').cycle().take(2000).collect()));
        let some = Direction::ALL.into_iter().filter(|_| rng.u8(..4) > 0);
        let directions = some.chain([Direction::ALL[round % 8]]).collect();
        let movement = Movement::NAMES[rng.usize(..3)].1;
        let rule = Rule { movement, directions, wraps: rng.u8(..3) == 0 };

        let searcher = Searcher::new(&grid, rule);
        let queries: Vec<_> =
            words.iter().map(|word| Query { word, least: 60, most: 60 }).collect();
        let mut swept = vec![Occurrences::default(); words.len()];
        searcher.sweep(&queries, &mut swept, &budget).unwrap();
        for (&query, swept) in queries.iter().zip(swept) {
            let mut naive = Naive { grid: &grid, rule, path: Path::new(), all: BTreeSet::new() };
            grid.cells().for_each(|cell| naive.enter(cell, query.word, None));
            let expected = naive.all;
            found[usize::from(expected.is_empty())] += 1;
            let [plain, careful] = [false, true].map(|is_careful| {
                let mut places = Occurrences::default();
                searcher.search(query, &mut places, is_careful, &budget).unwrap();
                places
            });
            for places in [plain, careful, swept] {
                assert_eq!(
                    (places.paths.len(), places.is_exhaustive),
                    (expected.len().min(60), expected.len() < 60),
                    "{query:?} {rule:?} {grid:?}"
                );
                assert!(places.paths.iter().all(|path| grid.spelling(path) == query.word));
                assert!(places.paths.iter().all(|path| expected.contains(&either_way(path))));
            }
        }
    }
    assert!(found[0] > 1000 && found[1] > 1000, "{found:?}");
}

fn verdicts(rows: &str, movement: Movement, words: &[&str], steps: u64) -> Vec<&'static str> {
    let (grid, words) =
        (Grid::parse(rows), words.iter().map(|it| it.chars().collect()).collect::<Vec<Letters>>());
    let queries: Vec<_> = words.iter().map(|word| Query::first(word)).collect();
    let places = Budget::unlimited()
        .within(steps, |budget| Searcher::new(&grid, Rule::new(movement)).locate(&queries, budget));
    let verdict = |it: &Occurrences| match (it.is_found(), it.is_missing()) {
        (true, _) => "found",
        (_, true) => "missing",
        _ => "undecided",
    };
    places.iter().map(verdict).collect()
}

#[test]
fn a_tile_is_not_read_backwards() {
    let mut grid = Grid::parse("u.u");
    grid.set(1, &['q', 'u']);
    let places = Searcher::new(&grid, Rule::default())
        .locate(&[Query::first(&['u', 'q'])], &Budget::unlimited());
    assert!(places[0].is_missing());
}

#[test]
fn a_failed_start_is_free_again() {
    assert_eq!(verdicts("baa", Movement::Snake, &["aab"], 1000), ["found"]);
}

#[test]
fn grids_of_nearly_one_letter_are_decided_in_few_steps() {
    let (a, row) = (|count| "a".repeat(count), "aaaaaaaa/");
    let corner = format!("{}aaaaaaab", row.repeat(7));
    let cases = [
        (corner.clone(), a(64), "missing"),
        (corner.clone(), a(63), "found"),
        (corner.clone(), a(62) + "b", "found"),
        // No b stands beside a c.
        (format!("caaaaaaa/{}aaaaaaab", row.repeat(6)), a(20) + "bc" + &a(20), "missing"),
        // A wall leaves two regions that are each too small.
        (format!("{0}bbbbbbbb/{0}aaaaaaaa", row.repeat(4)), a(41), "missing"),
        // Opposite corners have the same colour.
        (format!("baaaaaaa/{}aaaaaaab", row.repeat(6)), a(62), "missing"),
    ];
    for (rows, word, verdict) in cases {
        assert_eq!(verdicts(&rows, Movement::Snake, &[&word], 500_000), [verdict], "{word}");
    }
    assert_eq!(verdicts(&corner, Movement::Boggle, &[&(a(30) + "b" + &a(20))], 500_000), ["found"]);
}

#[test]
fn a_hard_word_is_undecided_and_starves_no_other() {
    // Three cells are dead ends, and a path has two ends.
    let rows = format!("abaabaab/{}aaaaaaaa/bbabbabb", "aaaaaaaa/".repeat(5));
    assert_eq!(
        verdicts(&rows, Movement::Snake, &[&"a".repeat(55), "aab", "bbb"], 300_000),
        ["undecided", "found", "missing"]
    );
}

#[test]
fn a_very_long_word_needs_no_deep_stack() {
    let rows = vec!["a".repeat(400); 400].join("/");
    assert_eq!(verdicts(&rows, Movement::Snake, &[&"a".repeat(150_000)], u64::MAX), ["found"]);
}

#[test]
fn words_that_leave_the_trie_in_a_huge_grid_cost_the_others_nothing() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut grid = Grid::empty(200, 200);
    grid.cells().for_each(|cell| grid.set(cell, &[rng.char('a'..='l')]));
    let word = |_| Vec::from_iter((0..rng.usize(1..=8)).map(|_| rng.char('a'..='l')));
    let words = Vec::from_iter((0..300).map(word));
    let query = |word| Query { word, least: 4, most: 4 };
    let queries = Vec::from_iter(words.iter().map(|word| query(word)));
    let (searcher, budget) =
        (Searcher::new(&grid, Rule::new(Movement::Snake)), Budget::unlimited());
    for (query, swept) in queries.iter().zip(searcher.locate(&queries, &budget)) {
        let alone = &searcher.locate(&[*query], &budget)[0];
        assert_eq!(swept.paths.len(), alone.paths.len(), "{:?}", query.word);
        assert!(swept.paths.iter().all(|path| grid.spelling(path) == query.word));
    }
}
