//! `scf`: a 9 by 9 in a few dozen characters, with two rules that it can add.

use crate::link::{DAMAGED, LinkedPuzzle};
use crate::{Digit, EMPTY, Geometry, Puzzle, Rules};

/// A character's place here says, by its units, what a cell holds, and by its tens how many empty
/// ones follow.
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
const CELLS: usize = 81;

pub(in crate::link) fn puzzle(payload: &str) -> Result<LinkedPuzzle, String> {
    let payload = payload.split("?setting").next().unwrap_or(payload);
    let (mut givens, mut chars) = (Vec::new(), payload.chars().peekable());
    while let Some(c) = chars.next_if(|&c| c != '*' && givens.len() < CELLS) {
        let index = ALPHABET.find(c).ok_or(DAMAGED)?;
        givens.push((index % 10) as Digit);
        givens.resize(givens.len() + index / 10, EMPTY);
    }
    // The app would take the rest for empty cells, but no link that it writes is so short.
    if givens.len() < CELLS && chars.peek().is_none() {
        return Err(DAMAGED.into());
    }
    givens.resize(CELLS, EMPTY);
    let mut linked = LinkedPuzzle::new(Puzzle::new(Rules::classic(Geometry::usual(9)), givens));
    while let Some(letter) = chars.next() {
        match letter {
            '*' => {}
            'x' => linked.add_rule("diagonal"),
            'w' => linked.add_rule("windoku"),
            't' | 'a' => {
                // A star ends the text, unless it is doubled.
                let text = std::iter::from_fn(|| {
                    chars
                        .next()
                        .and_then(|c| if c == '*' { chars.next_if_eq(&'*') } else { Some(c) })
                });
                let text = Some(String::from_iter(text)).filter(|it| !it.trim().is_empty());
                *if letter == 't' { &mut linked.title } else { &mut linked.author } = text;
            }
            _ => {
                return Err(format!(
                    "the link has a rule `{}` that is not known",
                    letter.escape_debug()
                ));
            }
        }
    }
    Ok(linked)
}
