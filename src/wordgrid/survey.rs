//! Everything that the searches have to say about a puzzle.

use super::search::{Places, Query, Searcher};
use super::tiling::{self, Tiling};
use super::{Letters, Path, Puzzle, Walk, rude};
use crate::base::{Budget, Stopped};

/// So many places of a word are kept, unless its count is stated.
const MOST_PLACES: usize = 20;
const MOST_STRANDS_PLACES: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Survey {
    /// For each word.
    pub(crate) places: Vec<Places>,
    /// For each place of each word, the longer word that it lies within.
    pub(crate) hosts: Vec<Vec<Option<usize>>>,
    /// For each forbidden word.
    pub(crate) forbidden: Vec<Places>,
    /// The places of rude words, other than within a listed word.
    pub(crate) offensive: Vec<Path>,
    /// Under `strands`, once every word is found.
    pub(crate) tiling: Option<Tiling>,
}

/// What the cells that no word uses make of the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Leftover {
    Right,
    /// With the unused cells.
    Wrong(Vec<usize>),
    Undecided,
}

impl Survey {
    pub(crate) fn new(puzzle: &Puzzle, budget: &Budget) -> Survey {
        Survey::shunning(puzzle, rude::strong(), budget)
    }

    pub(super) fn shunning(puzzle: &Puzzle, rude: &[Letters], budget: &Budget) -> Survey {
        let (rule, is_strands) = (puzzle.rule, puzzle.rule.walk == Walk::Strands);
        let listed = puzzle.words.iter().map(|word| {
            let most = if is_strands {
                MOST_STRANDS_PLACES
            } else {
                MOST_PLACES + word.count.unwrap_or(0)
            };
            let least = if is_strands || rule.is_straight() {
                most
            } else {
                word.count.map_or(1, |count| count + 1)
            };
            Query { word: &word.letters, least, most }
        });
        let unwanted = puzzle.forbidden.iter().chain(rude.iter().filter(|_| rule.is_straight()));
        let queries: Vec<_> = listed
            .chain(unwanted.map(|word| Query { word, least: 1, most: MOST_PLACES }))
            .collect();
        let mut places = Searcher::new(&puzzle.grid, rule).locate(&queries, budget);
        let offensive = places.split_off(puzzle.words.len() + puzzle.forbidden.len());
        let forbidden = places.split_off(puzzle.words.len());

        let index = Hosts::new(&places, puzzle.grid.cells().len());
        let longer = |path: &Path| index.around(path).find(|it| it.1 > path.len()).map(|it| it.0);
        let hosts = places.iter().map(|places| places.paths.iter().map(longer).collect()).collect();
        let offensive = offensive
            .into_iter()
            .flat_map(|it| it.paths)
            .filter(|it| index.around(it).next().is_none())
            .collect();
        let can_tile =
            is_strands && !places.is_empty() && places.iter().all(|it| it.first().is_some());
        let tiling = can_tile.then(|| tiling::find(puzzle, &places, budget));
        Survey { places, hosts, forbidden, offensive, tiling }
    }

    /// The word's places that lie within no other word.
    pub(crate) fn own_places(&self, word: usize) -> impl Iterator<Item = &Path> {
        self.places[word]
            .paths
            .iter()
            .zip(&self.hosts[word])
            .filter(|it| it.1.is_none())
            .map(|it| it.0)
    }

    /// The place that a solver is meant to find.
    pub(crate) fn answer(&self, word: usize) -> Option<&Path> {
        let tiled = self
            .tiling
            .as_ref()
            .and_then(Tiling::first)
            .and_then(|it| it.iter().find(|it| it.0 == word));
        tiled.map(|it| &it.1).or_else(|| self.own_places(word).next()).or(self.places[word].first())
    }

    /// The places that the word needs: one, or as many as its count says.
    pub(crate) fn answers(&self, puzzle: &Puzzle, word: usize) -> Vec<&Path> {
        let (answer, count) = (self.answer(word), puzzle.words[word].count.unwrap_or(1));
        let others = self.own_places(word).chain(&self.places[word].paths);
        let mut answers = Vec::from_iter(answer);
        for path in others {
            if answers.len() < count && !answers.contains(&path) {
                answers.push(path);
            }
        }
        answers
    }

    /// The word that this one occurs only within.
    pub(crate) fn nested_in(&self, word: usize) -> Option<usize> {
        let is_nested = self.places[word].is_exhaustive && self.own_places(word).next().is_none();
        self.hosts[word].first().copied().flatten().filter(|_| is_nested)
    }

    /// Whether the word is there more or less often than it should be.
    pub(crate) fn is_miscounted(&self, puzzle: &Puzzle, word: usize) -> bool {
        let (places, own) = (&self.places[word], self.own_places(word).count());
        match puzzle.words[word].count {
            None => puzzle.rule.is_straight() && own > 1,
            Some(count) => {
                own > count
                    || places.is_exhaustive
                        && ![0, count].contains(&places.paths.len())
                        && own != count
            }
        }
    }

    /// For each cell, whether some word needs it.
    pub(crate) fn used_cells(&self, puzzle: &Puzzle) -> Vec<bool> {
        let mut is_used = vec![false; puzzle.grid.cells().len()];
        let needed = (0..puzzle.words.len()).flat_map(|word| self.answers(puzzle, word));
        needed.flatten().for_each(|&cell| is_used[cell] = true);
        is_used
    }

    /// Judges the message. Where a word has several places, any one of them may be the one it uses.
    pub(crate) fn leftover(&self, puzzle: &Puzzle, message: &[char], budget: &Budget) -> Leftover {
        let grid = &puzzle.grid;
        let unused = |is_used: &[bool]| {
            grid.cells().filter(|&it| !is_used[it] && !grid.is_hole(it)).collect::<Vec<_>>()
        };
        let spells = |is_used: &[bool]| -> Result<bool, Stopped> {
            budget.spend(is_used.len() as u64)?;
            // An empty cell may yet get the right letter.
            let take = |rest: &'_ [char], cell: usize| match grid.is_empty(cell) {
                true => {
                    super::letters::clusters(&rest[..rest.len().min(16)]).first().map(|it| it.len())
                }
                false => grid.spells(cell, rest),
            };
            Ok(unused(is_used)
                .into_iter()
                .try_fold(0, |at, cell| Some(at + take(&message[at..], cell)?))
                == Some(message.len()))
        };
        let choices = |word: usize| match puzzle.words[word].count {
            None if self.tiling.is_none() => {
                self.places[word].paths.iter().map(|path| vec![path]).collect()
            }
            _ => vec![self.answers(puzzle, word)],
        };
        let choices: Vec<Vec<Vec<&Path>>> =
            (0..puzzle.words.len()).map(choices).filter(|it| !it.is_empty()).collect();
        let covered = |paths: &mut dyn Iterator<Item = &Path>| {
            let mut is_used = vec![false; grid.cells().len()];
            paths.flatten().for_each(|&cell| is_used[cell] = true);
            is_used
        };
        let mut chosen = vec![0; choices.len()];
        let mut is_right = spells(&covered(&mut self.places.iter().flat_map(|it| &it.paths)));
        while is_right == Ok(false) {
            is_right = spells(&covered(
                &mut choices.iter().zip(&chosen).flat_map(|(all, &at)| all[at].iter().copied()),
            ));
            let Some(next) = (0..chosen.len()).find(|&word| chosen[word] + 1 < choices[word].len())
            else {
                break;
            };
            chosen[..next].fill(0);
            chosen[next] += 1;
        }
        match is_right {
            Ok(true) => Leftover::Right,
            Ok(false) if self.places.iter().all(|it| it.is_exhaustive) => {
                Leftover::Wrong(unused(&self.used_cells(puzzle)))
            }
            _ => Leftover::Undecided,
        }
    }
}

/// The places of the listed words, by the cells that they pass.
struct Hosts<'a> {
    /// For each cell, its latest passage. An index beyond `passages` is none.
    latest: Vec<u32>,
    passages: Vec<Passage<'a>>,
}

struct Passage<'a> {
    word: usize,
    path: &'a Path,
    at: u32,
    /// The passage before it through the same cell.
    earlier: u32,
}

impl<'a> Hosts<'a> {
    /// More places than this through one cell are not all compared.
    const MOST_PER_CELL: usize = 256;

    fn new(places: &'a [Places], cells: usize) -> Hosts<'a> {
        let paths = || {
            places
                .iter()
                .enumerate()
                .flat_map(|(word, it)| it.paths.iter().map(move |path| (word, path)))
        };
        let mut hosts = Hosts {
            latest: vec![u32::MAX; cells],
            passages: Vec::with_capacity(paths().map(|it| it.1.len()).sum()),
        };
        for (word, path) in paths() {
            for (&cell, at) in path.iter().zip(0..) {
                let earlier =
                    std::mem::replace(&mut hosts.latest[cell], hosts.passages.len() as u32);
                hosts.passages.push(Passage { word, path, at, earlier });
            }
        }
        hosts
    }

    /// The words whose places hold all of `path`, either way round, with the lengths of those places.
    fn around(&self, path: &Path) -> impl Iterator<Item = (usize, usize)> {
        let holds = move |host: &Path, at: usize| {
            host[at..].starts_with(path) || host[..=at].iter().rev().take(path.len()).eq(path)
        };
        let passage = |index: u32| self.passages.get(index as usize);
        let through =
            std::iter::successors(passage(self.latest[path[0]]), move |it| passage(it.earlier));
        through
            .take(Hosts::MOST_PER_CELL)
            .filter(move |it| holds(it.path, it.at as usize))
            .map(|it| (it.word, it.path.len()))
    }
}
