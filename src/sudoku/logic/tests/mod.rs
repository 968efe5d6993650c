mod classic;
mod families;
mod variants;

use base::Budget;

use super::*;
use crate::{Puzzle, Symbols};

/// They serve the smaller grids too.
static SYMBOLS: std::sync::LazyLock<Symbols> = std::sync::LazyLock::new(|| Symbols::usual(9));

#[track_caller]
fn assert_is_a_sentence(step: &Step) {
    assert!(step.text.ends_with('.') && !step.text.contains(". "), "{}", step.text);
}

#[test]
fn logic_stops_where_there_are_two_solutions() {
    let puzzle = Puzzle::parse("..34\n3412\n..43\n4321");
    let explanation = Board::new(&puzzle, &SYMBOLS, Uniqueness::Unknown)
        .explain(Rating::HIGHEST, &Budget::unlimited());
    assert_eq!((explanation.end, explanation.steps.len()), (End::Stuck, 0));
}

#[test]
fn longer_chains_rate_higher() {
    assert_eq!(
        [4, 5, 6, 7, 8, 9, 12, 13, 16, 17, 25].map(rating::for_length),
        [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6]
    );
}
