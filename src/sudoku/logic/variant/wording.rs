//! The reasons for steps about constraints, as a person would give them.

use base::{Budget, Stopped, prose};

use super::clues::Clue;
use super::fillings::{Filling, Fillings, Found};
use crate::logic::Board;
use crate::logic::step::clauses;
use crate::{Digits, Unit};

/// So many fillings, or sets of digits, are listed.
const MAX_LISTED: usize = 6;
/// So many fillings are looked at to find the sets of digits.
const MAX_FILLINGS_FOR_SETS: usize = 150;
/// So many cells are named as the cause of a step.
const MAX_PREMISES: usize = 4;

/// Why a clue leaves the `narrowed` cells only their digits.
pub(super) fn one_clue(
    fillings: &Fillings,
    narrowed: &[(usize, Digits)],
    budget: &Budget,
) -> String {
    if let Some(sum) = sum(fillings, budget) {
        return sum;
    }
    let board = fillings.board;
    let statement = board.clues.all[fillings.scope.clues[0]].statement(board.rules);
    match premises(fillings, narrowed, budget) {
        Some(cells) => {
            let facts = cells.iter().map(|&cell| fact(board, cell));
            clauses([statement].into_iter().chain(facts))
        }
        None => format!("{statement}, using only the candidates that are left"),
    }
}

/// A few cells whose candidates are enough to narrow the others.
fn premises(
    fillings: &Fillings,
    narrowed: &[(usize, Digits)],
    budget: &Budget,
) -> Option<Vec<usize>> {
    let board = fillings.board;
    let mut domains = fillings.domains();
    let mut cells = fillings.scope.cells.clone();
    cells.retain(|&cell| domains[cell] != board.blank[cell]);
    // Filled cells make the plainest reasons, so they are the last to be left out.
    cells.sort_by_key(|&cell| std::cmp::Reverse(domains[cell].len()));
    let mut premises = Vec::new();
    for cell in cells {
        budget.spend(fillings.cost()).ok()?;
        let mut without = domains.clone();
        without.values[cell] = board.blank[cell];
        let is_settled = fillings.settle(&mut without).is_ok();
        let follows =
            |&(it, kept): &(usize, _)| (without[it] & board.candidates[it]).is_subset(kept);
        if is_settled && narrowed.iter().all(follows) {
            domains.values[cell] = board.blank[cell];
        } else {
            premises.push(cell);
        }
    }
    premises.sort_unstable();
    Some(premises).filter(|cells| cells.len() <= MAX_PREMISES)
}

/// "r1c1 is 5", "r1c1 is 1 or 2" or "r1c1 is not 9"
fn fact(board: &Board, cell: usize) -> String {
    let digits = board.domain(cell);
    let others = board.blank[cell] - digits;
    if let Some(claim) = board.claim((cell, digits.lowest())) {
        return claim;
    }
    let choice = if others.len() < digits.len() {
        format!("not {}", board.value_choice(cell, others))
    } else {
        board.value_choice(cell, digits)
    };
    format!("{} is {choice}", board.name(cell))
}

/// "In the cage at r1c1, 3 in two cells is 1 and 2", if the scope is just a sum.
fn sum(fillings: &Fillings, budget: &Budget) -> Option<String> {
    let Fillings { board, scope, open, .. } = fillings;
    let (&[index], None) = (scope.clues.as_slice(), scope.house) else { return None };
    let clue = &board.clues.all[index];
    let filled: i32 = clue.cells.iter().map(|&cell| i32::from(board.placed[cell])).sum();
    let (name, rest) = (clue.name(board.rules), clue.total(board.rules)? - filled);
    if open.len() == 1 {
        let more = if filled == 0 { "" } else { " more" };
        return Some(format!("{} needs {rest}{more}", prose::sentence(&name)));
    }
    let mut sets = Fillings::new(board, scope).all(MAX_FILLINGS_FOR_SETS, budget)?;
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets.sort_unstable();
    sets.dedup();
    let ways = match sets.as_slice() {
        [only] => format!("is {}", prose::and(only.iter().map(|&digit| board.digit(digit)))),
        _ if sets.len() <= MAX_LISTED => format!("can only be {}", listed(board, open, &sets, "+")),
        _ => return None,
    };
    let remaining = if filled == 0 { "" } else { "the remaining " };
    Some(format!("In {name}, {remaining}{rest} in {} cells {ways}", number(open.len())))
}

pub(super) fn number(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.into())
}

/// "1+7 or 2+6"
fn listed(board: &Board, vars: &[usize], fillings: &[Filling], separator: &str) -> String {
    let digits = |filling: &Filling| {
        prose::join(vars.iter().zip(filling).map(|(&var, &it)| board.value((var, it))), separator)
    };
    prose::or(fillings.iter().map(digits))
}

/// Why no filling has any other digits in the `narrowed` cells.
pub(super) fn unsupported(
    fillings: &Fillings,
    narrowed: &[(usize, Digits)],
    budget: &Budget,
) -> String {
    let board = fillings.board;
    let lost =
        narrowed.iter().flat_map(|&(cell, kept)| board.among([cell], board.blank[cell] - kept));
    combinations(fillings, budget, &|fillings| {
        lost.clone().all(|candidate| is_impossible(fillings.with(candidate, budget)))
    })
}

/// Why every filling has the digits among the cells.
pub(super) fn required(
    fillings: &Fillings,
    digits: Digits,
    cells: &[usize],
    budget: &Budget,
) -> String {
    let board = fillings.board;
    let ways = combinations(fillings, budget, &|fillings| {
        digits.iter().all(|digit| is_impossible(fillings.without(cells, digit, budget)))
    });
    let places = match digits.len() {
        1 => format!("in {}", board.cell_choice(cells)),
        _ => format!("among {}", board.cell_list(cells)),
    };
    format!("{ways}, and that always puts {} {places}", board.digit_list(digits))
}

fn is_impossible(found: Result<Found, Stopped>) -> bool {
    found.is_ok_and(|found| found.is_impossible())
}

/// What limits the ways to fill a scope, and those ways if they are few. `follows` says whether
/// the step holds for a laxer scope too.
fn combinations(
    fillings: &Fillings,
    budget: &Budget,
    follows: &dyn Fn(&Fillings) -> bool,
) -> String {
    if let Some(sum) = sum(fillings, budget) {
        return sum;
    }
    let board = fillings.board;
    let mut text = match live_clues(fillings).as_slice() {
        [only] => only.statement(board.rules),
        several => {
            let names = prose::and(several.iter().map(|clue| clue.name(board.rules)));
            format!("{} must be filled together", prose::sentence(&names))
        }
    };
    if let Some(house) = fillings.scope.house {
        text += &format!(", leaving digits for the rest of {}", board.houses[house].unit);
    } else if let Some(units) = needed_units(fillings, follows) {
        text += &format!(", with no repeats {units}");
    }
    if let Some(all) = fillings
        .all(MAX_LISTED, budget)
        .filter(|_| fillings.open.iter().all(|&it| it < board.rules.cell_count()))
    {
        let (ways, cells) =
            (listed(board, &fillings.open, &all, "-"), board.cell_list(&fillings.open));
        text += &format!(", which leaves only {ways} for {cells}");
    }
    text
}

/// The clues of the scope that still have an empty cell.
fn live_clues<'a>(fillings: &Fillings<'a>) -> Vec<&'a Clue<'a>> {
    let clues = fillings.scope.clues.iter().map(|&index| &fillings.board.clues.all[index]);
    clues.filter(|clue| clue.cells.iter().any(|cell| fillings.open.contains(cell))).collect()
}

/// "in row 1 or box 2": the units whose repeats the step rests on, if there are any.
fn needed_units(fillings: &Fillings, follows: &dyn Fn(&Fillings) -> bool) -> Option<String> {
    let Fillings { board, scope, open, .. } = fillings;
    let are_enough = |units: &[&Unit]| {
        let differ = |a, b| units.iter().any(|it| it.cells.contains(&a) && it.cells.contains(&b));
        follows(&Fillings { differ: Some(&differ), ..Fillings::new(board, scope) })
    };
    let shared = |unit: &Unit| unit.cells.iter().filter(|cell| open.contains(cell)).count();
    let mut units = Vec::from_iter(board.rules.units.iter().filter(|unit| shared(unit) >= 2));
    if are_enough(&[]) {
        return None;
    }
    if !are_enough(&units) {
        return Some("in cells that see each other".into());
    }
    units.sort_by_key(|unit| std::cmp::Reverse(shared(unit)));
    for index in (0..units.len()).rev() {
        let spare = units.remove(index);
        if !are_enough(&units) {
            units.insert(index, spare);
        }
    }
    Some(format!("in {}", prose::or(units)))
}
