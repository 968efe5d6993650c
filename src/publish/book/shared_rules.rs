//! The rules that are stated once for several puzzles.

use super::layout::Puzzle;

/// The sentences that more than one puzzle would print, and that hold for all of them.
pub(super) fn shared<'a>(puzzles: &[&'a Puzzle]) -> Vec<&'a str> {
    let usual = puzzles.iter().find(|it| it.figure.instructions.is_none()).or(puzzles.first());
    let prints = |puzzle: &Puzzle, sentence: &String| puzzle.rules.contains(sentence);
    // A puzzle with instructions of its own still has the rules that they stand in for.
    let has = |puzzle: &Puzzle, sentence: &String| {
        prints(puzzle, sentence)
            || puzzle.figure.rules.iter().any(|it| puzzle.wording.say(it) == *sentence)
    };
    let is_shared = |sentence: &&String| {
        puzzles.iter().filter(|it| prints(it, sentence)).nth(1).is_some()
            && puzzles.iter().all(|it| has(it, sentence))
    };
    usual.into_iter().flat_map(|it| &it.rules).filter(is_shared).map(String::as_str).collect()
}

pub(super) fn left_for(puzzle: &Puzzle, shared: &[&str]) -> String {
    let own = puzzle.rules.iter().map(String::as_str).filter(|rule| !shared.contains(rule));
    Vec::from_iter(own).join(" ")
}
