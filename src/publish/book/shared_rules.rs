//! The rules that a chapter states once.

use base::most_common;

use super::layout::Puzzle;
use crate::design::RulesPlace;

pub(super) struct SharedRules<'a> {
    place: RulesPlace,
    /// A puzzle with other instructions than most of its chapter stands apart, and states all its rules.
    instructions: Option<&'a str>,
    pub(super) sentences: Vec<&'a str>,
}

impl<'a> SharedRules<'a> {
    pub(super) fn of(puzzles: &'a [Puzzle], place: RulesPlace) -> SharedRules<'a> {
        let instructions =
            most_common(puzzles.iter().map(|it| it.figure.instructions.as_deref())).flatten();
        let usual = Vec::from_iter(
            puzzles.iter().filter(|it| it.figure.instructions.as_deref() == instructions),
        );
        let first = usual.first().filter(|_| place == RulesPlace::Chapter && usual.len() > 1);
        let sentences = first
            .into_iter()
            .flat_map(|it| &it.rules)
            .filter(|rule| usual.iter().all(|it| it.rules.contains(rule)));
        SharedRules { place, instructions, sentences: sentences.map(String::as_str).collect() }
    }

    pub(super) fn left_for(&self, puzzle: &Puzzle) -> String {
        let is_usual = puzzle.figure.instructions.as_deref() == self.instructions;
        let is_left = |rule: &&str| {
            self.place != RulesPlace::Nowhere && !(is_usual && self.sentences.contains(rule))
        };
        Vec::from_iter(puzzle.rules.iter().map(String::as_str).filter(is_left)).join(" ")
    }
}
