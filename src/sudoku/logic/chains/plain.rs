//! Alternating chains. If the first candidate is false then the second is true, the third false,
//! and so on, so that one of the two ends is true.

use smallvec::SmallVec;

use super::{Chain, Node, StrongLink};
use crate::Digits;
use crate::logic::step::{Effect, Flow, Label, StepCollector};
use crate::logic::{Board, Candidate, rating};

/// Two strong links.
const SHORTEST_CHAIN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Links {
    /// One digit throughout.
    OneDigit,
    /// From one cell of two candidates to the next.
    Pairs,
    Any,
}

impl Links {
    /// The candidates that are true if this one is false.
    fn strong(self, board: &Board, (cell, digit): Candidate) -> SmallVec<[Candidate; 4]> {
        let mut partners = SmallVec::new();
        let others = board.candidates[cell] - Digits::only(digit);
        if self != Links::OneDigit && others.len() == 1 {
            partners.push((cell, others.lowest()));
        }
        if self != Links::Pairs {
            board.conjugates_of((cell, digit)).for_each(|(_, other)| partners.push((other, digit)));
        }
        partners
    }

    /// Whether a chain may go on from `a` being true to `b` being false.
    fn joins(self, board: &Board, a @ (a_cell, _): Candidate, b @ (b_cell, _): Candidate) -> bool {
        board.clash(a, b) && (self == Links::Any || a_cell != b_cell)
    }

    fn open_chain(self, length: usize) -> Label {
        let (name, base) = match self {
            Links::OneDigit => ("X-Chain", 66),
            Links::Pairs => ("XY-Chain", 70),
            Links::Any => ("Alternating Chain", 70),
        };
        (name, base + rating::for_length(length))
    }

    /// A chain that closes into a loop. It is never rated above the open one.
    fn cycle(self, length: usize) -> Label {
        let (name, base) = match self {
            Links::OneDigit => ("X-Cycle", 65),
            Links::Pairs => ("XY-Cycle", 65),
            Links::Any => ("Alternating Cycle", 70),
        };
        (name, base + rating::for_length(length - 2))
    }
}

/// A strong link that a chain has reached, and the index of the link before it.
struct Reached {
    link: [Candidate; 2],
    before: Option<usize>,
}

pub(crate) fn find(board: &Board, steps: &mut StepCollector, links: Links) -> Flow {
    for start in board.all_candidates() {
        search_from(board, steps, links, start)?;
    }
    Ok(())
}

/// Breadth first, so that the shortest chains come first.
fn search_from(board: &Board, steps: &mut StepCollector, links: Links, start: Candidate) -> Flow {
    let first = links.strong(board, start).into_iter();
    let mut queue: Vec<_> =
        first.map(|next| Reached { link: [start, next], before: None }).collect();
    if queue.is_empty() {
        return Ok(());
    }
    let mut falsified = vec![Digits::NONE; board.candidates.len()];
    falsified[start.0] = Digits::only(start.1);
    let mut index = 0;
    while let Some(&Reached { link: [_, end], .. }) = queue.get(index) {
        steps.budget.spend(60)?;
        let chain = chain_to(index, &queue);
        let (_, lowest_rating) = links.cycle(chain.len());
        if !steps.wants(lowest_rating) {
            break;
        }
        if chain.len() >= SHORTEST_CHAIN {
            offer(board, steps, links, &chain)?;
        }
        for rival @ (cell, digit) in board.rivals(end) {
            if falsified[cell].contains(digit)
                || !links.joins(board, end, rival)
                || chain.contains(&rival)
            {
                continue;
            }
            falsified[cell] |= Digits::only(digit);
            for next in links.strong(board, rival) {
                if next == start || !chain.contains(&next) {
                    queue.push(Reached { link: [rival, next], before: Some(index) });
                }
            }
        }
        index += 1;
    }
    Ok(())
}

/// The candidates from the start to the end of the link at `index`.
fn chain_to(index: usize, queue: &[Reached]) -> SmallVec<[Candidate; 24]> {
    let backwards = std::iter::successors(Some(index), |&at| queue[at].before);
    let mut chain = SmallVec::new();
    backwards.flat_map(|at| queue[at].link.into_iter().rev()).for_each(|it| chain.push(it));
    chain.reverse();
    chain
}

fn offer(board: &Board, steps: &mut StepCollector, links: Links, chain: &[Candidate]) -> Flow {
    let first = chain[0];
    let last = chain[chain.len() - 1];
    let between =
        |a: Candidate, b: Candidate| board.rivals(a).filter(move |&it| board.clash(it, b));
    let is_loop = links.joins(board, last, first);
    let [(first_cell, first_digit), (last_cell, last_digit)] = [first, last];
    // Most chains end far from their start, with another digit.
    if first_digit != last_digit
        && first_cell != last_cell
        && !board.rules.sees(first_cell, last_cell)
    {
        return steps.budget.spend(10);
    }
    let cells: SmallVec<[usize; 24]> = chain.iter().map(|&(cell, _)| cell).collect();
    let (technique, effect) = if is_loop {
        // Round a loop, every weak link is strong as well.
        let weak = chain[1..].chunks(2).map(|link| (link[0], *link.get(1).unwrap_or(&first)));
        let eliminations = weak.flat_map(|(a, b)| between(a, b)).filter(|it| !chain.contains(it));
        (links.cycle(chain.len()), Effect::Eliminate(eliminations.collect()))
    } else if first == last {
        (links.open_chain(chain.len()), Effect::Place(first))
    } else {
        let effect = Effect::Eliminate(between(first, last).collect());
        (links.open_chain(chain.len()), effect)
    };
    steps.offer_as(technique, &cells, effect, || {
        let link = |ends: &[Candidate]| StrongLink::new([ends[0], ends[1]].map(Node::from));
        Chain { links: chain.chunks(2).map(link).collect(), is_loop }.reason(board)
    })
}
