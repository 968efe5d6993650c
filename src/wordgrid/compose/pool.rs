//! Choosing some words from a longer list, so that they suit the grid.

use std::ops::RangeInclusive;

use super::board::longest_place;
use super::{Built, Composer, Effort, Extent};
use crate::{Movement, Puzzle};

/// So many choices get a brief search, before one gets a full one.
const BRIEF_CHOICES: usize = 5;
const MAX_SWAPS: usize = 20_000;
/// Among more words than this, some will lie within others whatever is done.
const MAX_COMPARED: usize = 300;

pub struct Pool<'a> {
    puzzle: &'a Puzzle,
    extent: &'a Extent,
    /// How many words to choose, including the spangram.
    count: usize,
    /// The other words, shuffled. It lacks those that cannot fit, if there are enough without them.
    deck: Vec<usize>,
}

impl<'a> Pool<'a> {
    /// `count` is at least one, and at most the number of words.
    pub fn new(
        puzzle: &'a Puzzle,
        extent: &'a Extent,
        count: usize,
        rng: &mut fastrand::Rng,
    ) -> Self {
        let longest = match extent {
            Extent::Fixed(grid) => longest_place(grid, puzzle.rule),
            Extent::Free(_) => usize::MAX,
        };
        let others = (0..puzzle.words.len()).filter(|&word| Some(word) != puzzle.spangram);
        let can_fit = |&word: &usize| {
            puzzle.words[word].cells() <= longest && puzzle.words[word].unwritable().is_none()
        };
        let (mut deck, unfit): (Vec<usize>, Vec<usize>) = others.partition(can_fit);
        let lacking = count.saturating_sub(deck.len() + usize::from(puzzle.spangram.is_some()));
        deck.extend(unfit.into_iter().take(lacking));
        rng.shuffle(&mut deck);
        Pool { puzzle, extent, count, deck }
    }

    /// Builds a puzzle from a choice of words, and gives their indices in order. Each `turn` deals
    /// from further down the deck, so a set of puzzles repeats few words until it is used up.
    pub fn build(&self, turn: usize, composer: &mut Composer) -> (Vec<usize>, Built) {
        let mut deck = self.deck.clone();
        let dealt = turn * (self.count - usize::from(self.puzzle.spangram.is_some()));
        if dealt + self.count <= deck.len() {
            deck.rotate_left(dealt);
        } else {
            composer.rng.shuffle(&mut deck);
        }
        for _ in 0..BRIEF_CHOICES {
            let words = self.choose(&deck, &mut composer.rng);
            let built =
                composer.build_with(Effort::Brief, &self.puzzle.with_words(&words), self.extent);
            if built.obstacle.is_none() {
                return (words, built);
            }
            composer.rng.shuffle(&mut deck);
        }
        let words = self.choose(&deck, &mut composer.rng);
        let built = composer.build(&self.puzzle.with_words(&words), self.extent);
        (words, built)
    }

    /// Deals from the top, and then swaps words until their letters add up.
    fn choose(&self, deck: &[usize], rng: &mut fastrand::Rng) -> Vec<usize> {
        let mut chosen = Vec::from_iter(self.puzzle.spangram);
        let (fixed, mut rest) = (chosen.len(), Vec::new());
        for &word in deck {
            let is_wanted = chosen.len() < self.count && !self.clashes(word, &chosen);
            if is_wanted { chosen.push(word) } else { rest.push(word) }
        }
        chosen.extend(rest.drain(..self.count - chosen.len()));

        let (wanted, letters) =
            (self.letters(), |word: usize| self.puzzle.words[word].letter_count());
        let miss = |total: usize| total.abs_diff(total.clamp(*wanted.start(), *wanted.end()));
        let mut total = chosen.iter().map(|&word| letters(word)).sum();
        for _ in 0..MAX_SWAPS {
            if miss(total) == 0 || rest.is_empty() || chosen.len() == fixed {
                break;
            }
            let (old, new) = (rng.usize(fixed..chosen.len()), rng.usize(..rest.len()));
            let after = total - letters(chosen[old]) + letters(rest[new]);
            if miss(after) <= miss(total) && !self.clashes(rest[new], &chosen) {
                std::mem::swap(&mut chosen[old], &mut rest[new]);
                total = after;
            }
        }
        chosen.sort_unstable();
        chosen
    }

    /// Whether the word lies within one of the `chosen`, or one of them within it.
    fn clashes(&self, word: usize, chosen: &[usize]) -> bool {
        let words = &self.puzzle.words;
        let clash = |&other: &usize| {
            words[word].lies_within(&words[other]) || words[other].lies_within(&words[word])
        };
        chosen.len() < MAX_COMPARED && chosen.iter().any(clash)
    }

    /// How many letters the words should have between them.
    fn letters(&self) -> RangeInclusive<usize> {
        let Extent::Fixed(grid) = self.extent else { return 0..=usize::MAX };
        let cells = grid.open_cells().count();
        match (self.puzzle.rule.movement, self.puzzle.message_length()) {
            (Movement::Strands, _) => cells..=cells,
            (_, Some(message)) => {
                let uncrossed = cells.saturating_sub(message);
                uncrossed..=uncrossed + uncrossed / 12
            }
            (Movement::Straight, None) => 0..=cells * 9 / 10,
            (_, None) => 0..=cells * 2,
        }
    }
}
