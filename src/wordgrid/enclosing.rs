//! Which listed words a path lies within.

use super::Path;
use super::search::Occurrences;

/// More places than this through one cell are not all compared.
const MAX_PER_CELL: usize = 256;
const NONE: u32 = u32::MAX;

/// The places of the listed words, as a linked list for each cell that they pass.
pub(super) struct EnclosingWords<'a> {
    /// For each cell, the index of its latest passage.
    latest: Vec<u32>,
    passages: Vec<Passage<'a>>,
}

/// One place of a word, as seen from one of its cells.
pub(super) struct Passage<'a> {
    pub(super) word: usize,
    pub(super) path: &'a Path,
    /// The cell's index in `path`.
    at: u32,
    /// The passage before it through the same cell.
    earlier: u32,
}

impl<'a> EnclosingWords<'a> {
    pub(super) fn new(all: &'a [Occurrences], cells: usize) -> EnclosingWords<'a> {
        let count = all.iter().flat_map(|places| &places.paths).map(Vec::len).sum();
        let mut passages = Vec::with_capacity(count);
        let mut latest = vec![NONE; cells];
        for (word, places) in all.iter().enumerate() {
            for path in &places.paths {
                for (&cell, at) in path.iter().zip(0..) {
                    let earlier = std::mem::replace(&mut latest[cell], passages.len() as u32);
                    passages.push(Passage { word, path, at, earlier });
                }
            }
        }
        EnclosingWords { latest, passages }
    }

    /// The places that hold all of `path`, either way round.
    pub(super) fn around(&self, path: &Path) -> impl Iterator<Item = &Passage<'a>> {
        let passage = |index: u32| self.passages.get(index as usize);
        let through_start =
            std::iter::successors(passage(self.latest[path[0]]), move |it| passage(it.earlier));
        through_start.take(MAX_PER_CELL).filter(move |passage| {
            let at = passage.at as usize;
            passage.path[at..].starts_with(path)
                || passage.path[..=at].iter().rev().take(path.len()).eq(path)
        })
    }
}
