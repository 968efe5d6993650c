//! Writing words and filler into a grid.

use rustc_hash::FxHashSet;

use super::missing::Writing;
use super::search::{Query, Searcher};
use super::{Grid, Letters, Path, Puzzle, Survey, letters, rude};
use crate::base::{Budget, prose};

const MOST_ROUNDS: usize = 300;
const MOST_RESTARTS: usize = 30;
/// So many places are compared for each word, and the one that shares most letters is taken.
const PLACES_COMPARED: usize = 12;

/// The places that must not be there: those of unwanted words, and those that a listed word has
/// beyond the ones it is `meant` to have.
fn strays(survey: &Survey, meant: impl Fn(usize, &Path) -> bool) -> Vec<&Path> {
    let unwanted = survey.forbidden.iter().flat_map(|it| &it.paths).chain(&survey.offensive);
    let extra = (0..survey.places.len())
        .flat_map(|word| survey.own_places(word).map(move |path| (word, path)));
    unwanted.chain(extra.filter(|&(word, path)| !meant(word, path)).map(|it| it.1)).collect()
}

/// The letters that filler is drawn from, the commoner ones several times.
fn alphabet(puzzle: &Puzzle) -> Vec<Letters> {
    let in_grid = puzzle.grid.cells().map(|cell| puzzle.grid.letters(cell));
    let in_list = puzzle.words.iter().flat_map(|word| letters::clusters(&word.letters));
    let is_cluster = |it: &&[char]| letters::clusters(it).len() == 1;
    let mut pool: Vec<Letters> =
        in_grid.filter(is_cluster).chain(in_list).take(400).map(<[char]>::to_vec).collect();
    if pool.iter().filter(|it| it[0].is_ascii_alphabetic()).count() * 2 >= pool.len() {
        let copies = 1 + pool.len() / 52;
        pool.extend(('a'..='z').flat_map(|letter| std::iter::repeat_n(vec![letter], copies)));
    }
    pool
}

/// Gives each of `cells` a letter, so that none of them is part of a listed, forbidden or rude word.
pub(crate) fn scatter(
    puzzle: &Puzzle,
    cells: &[usize],
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Grid, String> {
    let (pool, is_filler) = (alphabet(puzzle), cells.iter().copied().collect::<FxHashSet<_>>());
    let (mut trial, mut redo) = (puzzle.clone(), cells.to_vec());
    for _ in 0..MOST_ROUNDS {
        redo.iter().for_each(|&cell| trial.grid.set(cell, &pool[rng.usize(..pool.len())]));
        let survey = Survey::shunning(&trial, rude::avoided(), budget);
        budget.poll().map_err(|_| "the time limit ran out before the filler was found")?;
        let filler_in = |path: &Path| {
            path.iter().copied().filter(|it| is_filler.contains(it)).collect::<Vec<_>>()
        };
        redo = strays(&survey, |_, path| filler_in(path).is_empty())
            .into_iter()
            .filter_map(|it| rng.choice(filler_in(it)))
            .collect();
        if redo.is_empty() {
            return Ok(trial.grid);
        }
    }
    Err("no filler was found that spells no listed, forbidden or offensive word".into())
}

/// Fills the empty cells: with the message if there is one, and else with filler.
pub(crate) fn fill(
    puzzle: &Puzzle,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> Result<Grid, String> {
    let empty: Vec<usize> =
        puzzle.grid.cells().filter(|&cell| puzzle.grid.is_empty(cell)).collect();
    let Some(message) = &puzzle.message else { return scatter(puzzle, &empty, rng, budget) };
    let is_used = Survey::new(puzzle, budget).used_cells(puzzle);
    let unused: Vec<usize> =
        puzzle.grid.cells().filter(|&it| !is_used[it] && !puzzle.grid.is_hole(it)).collect();
    let (mut filled, clusters) = (puzzle.clone(), letters::clusters(message));
    if unused.len() != clusters.len() {
        let (letters, cells) =
            (prose::count(clusters.len(), "letter"), prose::count(unused.len(), "cell"));
        return Err(format!("the message has {letters}, and the words leave {cells}"));
    }
    for (&cell, cluster) in unused.iter().zip(clusters) {
        if !puzzle.grid.is_empty(cell) && puzzle.grid.letters(cell) != cluster {
            return Err(format!(
                "{} already holds another letter than the message needs",
                puzzle.grid.pos(cell)
            ));
        }
        filled.grid.set(cell, cluster);
    }
    let survey = Survey::new(&filled, budget);
    match strays(&survey, |_, path| {
        !puzzle.rule.is_straight() || path.iter().all(|&it| !puzzle.grid.is_empty(it))
    })
    .into_iter()
    .flatten()
    .find(|it| empty.contains(it))
    {
        Some(&cell) => Err(format!(
            "the message would spell a listed, forbidden or offensive word through {}",
            puzzle.grid.pos(cell)
        )),
        None => Ok(filled.grid),
    }
}

/// Writes the missing words into empty cells, crossing letters that are there. Gives the grid, and
/// the indices of the words that did not fit.
pub(crate) fn place(
    puzzle: &Puzzle,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> (Grid, Vec<usize>) {
    let queries: Vec<_> = puzzle.words.iter().map(|word| Query::first(&word.letters)).collect();
    let places = Searcher::new(&puzzle.grid, puzzle.rule).locate(&queries, budget);
    let mut missing: Vec<usize> =
        (0..queries.len()).filter(|&word| places[word].first().is_none()).collect();
    missing.sort_by_key(|&word| std::cmp::Reverse(queries[word].word.len()));
    let mut best = (puzzle.grid.clone(), missing.clone());
    for _ in 0..MOST_RESTARTS {
        if best.1.is_empty() || budget.poll().is_err() {
            break;
        }
        let attempt = Draft { puzzle, placed: Vec::new() }.complete(&missing, rng, budget);
        best = std::cmp::min_by_key(best, attempt, |attempt| attempt.1.len());
    }
    best.1.sort_unstable();
    best
}

struct Draft<'a> {
    puzzle: &'a Puzzle,
    placed: Vec<(usize, Writing<'a>)>,
}

impl<'a> Draft<'a> {
    fn grid(&self) -> Grid {
        let mut grid = self.puzzle.grid.clone();
        self.placed
            .iter()
            .flat_map(|it| &it.1)
            .for_each(|&(cell, letters)| grid.set(cell, letters));
        grid
    }

    /// Places words and takes back those that cause a fault, for some rounds; then only takes back.
    fn complete(
        mut self,
        words: &[usize],
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> (Grid, Vec<usize>) {
        const PLACING_ROUNDS: usize = 8;
        let absent = |draft: &Draft| {
            let placed: FxHashSet<usize> = draft.placed.iter().map(|it| it.0).collect();
            words.iter().copied().filter(|word| !placed.contains(word)).collect::<Vec<_>>()
        };
        for round in 0.. {
            let mut grid = self.grid();
            for word in absent(&self).into_iter().filter(|_| round < PLACING_ROUNDS) {
                let before = self.placed.len();
                if !(0..self.puzzle.words[word].count.unwrap_or(1))
                    .all(|_| self.write(word, &mut grid, rng, budget))
                    && self.placed.len() > before
                {
                    self.placed.truncate(before);
                    grid = self.grid();
                }
            }
            let culprits = self.culprits(grid, budget);
            if culprits.is_empty() {
                break;
            }
            self.placed.retain(|it| !culprits.contains(&it.0));
        }
        (self.grid(), absent(&self))
    }

    fn write(
        &mut self,
        word: usize,
        grid: &mut Grid,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> bool {
        let (searcher, letters) =
            (Searcher::new(grid, self.puzzle.rule), self.puzzle.words[word].letters.as_slice());
        let shared =
            |writing: &[(usize, &[char])]| writing.iter().filter(|it| !grid.is_empty(it.0)).count();
        let mut attempt = || {
            let (seed, steps) = (Some(rng.u64(..)), 20_000 + 20 * grid.cells().len() as u64);
            budget
                .within(steps, |budget| {
                    searcher.room_for(
                        letters,
                        |it| grid.is_empty(it),
                        seed,
                        budget,
                        |it| shared(it) < it.len(),
                    )
                })
                .ok()?
        };
        let Some(best) = (0..PLACES_COMPARED).map_while(|_| attempt()).max_by_key(|it| shared(it))
        else {
            return false;
        };
        best.iter().for_each(|&(cell, letters)| grid.set(cell, letters));
        self.placed.push((word, best));
        true
    }

    /// For each fault, the last placed word that has a part in it.
    fn culprits(&self, grid: Grid, budget: &Budget) -> Vec<usize> {
        let trial = Puzzle { grid, ..self.puzzle.clone() };
        let survey = Survey::new(&trial, budget);
        let mut faults = strays(&survey, |word, _| !survey.is_miscounted(&trial, word));
        faults.extend(
            (0..trial.words.len())
                .filter(|&it| survey.nested_in(it).is_some())
                .filter_map(|it| survey.answer(it)),
        );
        let is_new = |path: &&Path| path.iter().any(|&cell| self.puzzle.grid.is_empty(cell));
        let last_in = |path: &Path| {
            self.placed.iter().rfind(|it| it.1.iter().any(|it| path.contains(&it.0))).map(|it| it.0)
        };
        faults.into_iter().filter(is_new).filter_map(last_in).collect()
    }
}

/// Places all words in `shape`, or in a square that is large enough, and fills the rest. Gives the
/// grid, and the indices of the words that did not fit. Cells stay empty if no filler suits them.
pub(crate) fn build(
    puzzle: &Puzzle,
    shape: Option<Grid>,
    rng: &mut fastrand::Rng,
    budget: &Budget,
) -> (Grid, Vec<usize>) {
    const GROWTHS: usize = 4;
    let lengths = || {
        puzzle
            .words
            .iter()
            .map(|word| (letters::clusters(&word.letters).len(), word.count.unwrap_or(1)))
    };
    let longest = lengths().map(|it| it.0).max().filter(|_| puzzle.rule.is_straight()).unwrap_or(0);
    let side =
        ((lengths().map(|it| it.0 * it.1).sum::<usize>() * 17 / 10).isqrt() + 1).max(longest);
    let squares = (side..)
        .take(GROWTHS)
        .map(|side| side.min(Grid::MOST_LINES))
        .map(|side| Grid::empty(side, side));
    let mut best: Option<(Grid, Vec<usize>)> = None;
    for grid in shape.clone().into_iter().chain(squares.take_while(|_| shape.is_none())) {
        let attempt = place(&Puzzle { grid, ..puzzle.clone() }, rng, budget);
        best = best.filter(|best| best.1.len() <= attempt.1.len()).or(Some(attempt));
        if best.as_ref().is_some_and(|best| best.1.is_empty()) {
            break;
        }
    }
    let (grid, left_out) = best.unwrap_or_default();
    let placed = Puzzle { grid, ..puzzle.clone() };
    (fill(&placed, rng, budget).unwrap_or(placed.grid), left_out)
}

/// Gives one word a place of its own among free cells, where it brings no new fault.
pub(crate) fn place_one(
    puzzle: &Puzzle,
    survey: &Survey,
    word: usize,
    is_free: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Option<Grid> {
    let faults = |puzzle: &Puzzle, survey: &Survey| {
        strays(survey, |it, _| {
            it == word && puzzle.words[it].count.is_some() || !survey.is_miscounted(puzzle, it)
        })
        .len()
    };
    let (mut trial, before) = (puzzle.clone(), faults(puzzle, survey));
    let searcher = Searcher::new(&puzzle.grid, puzzle.rule);
    let place = searcher.room_for(&puzzle.words[word].letters, is_free, None, budget, |writing| {
        trial.grid.clone_from(&puzzle.grid);
        writing.iter().for_each(|&(cell, letters)| trial.grid.set(cell, letters));
        let after = Survey::new(&trial, budget);
        budget.spend(trial.grid.cells().len() as u64).is_ok()
            && after.own_places(word).next().is_some()
            && faults(&trial, &after) <= before
    });
    place.ok()?.map(|_| trial.grid)
}
