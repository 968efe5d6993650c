//! Alternating chains. If the first candidate is false then the second is true, the third false,
//! and so on, so that one of the two ends is true.

use rustc_hash::FxHashSet;

use super::step::{Effect, Flow, Sink};
use super::{Board, Candidate, rating};
use crate::base::prose;
use crate::sudoku::Digits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// One digit throughout.
    OneDigit,
    /// From one cell of two candidates to the next.
    Pairs,
    Any,
}

impl Links {
    /// The candidates that are true if this one is false.
    fn strong(self, board: &Board, (cell, digit): Candidate) -> Vec<Candidate> {
        let others = board.candidates[cell] - Digits::only(digit);
        let in_cell =
            (self != Links::OneDigit && others.len() == 1).then(|| (cell, others.lowest()));
        let houses = board.houses_of(cell).filter(|_| self != Links::Pairs);
        let in_houses =
            houses.filter_map(|house| house.conjugates(digit)).map(|[a, b]| (a + b - cell, digit));
        in_cell.into_iter().chain(in_houses).collect()
    }

    fn joins(self, board: &Board, a: Candidate, b: Candidate) -> bool {
        board.clash(a, b) && (self == Links::Any || a.0 != b.0)
    }

    /// For an open chain, and for one that closes into a loop.
    fn techniques(self) -> [(&'static str, u8); 2] {
        match self {
            Links::OneDigit => [("X-Chain", 66), ("X-Cycle", 65)],
            Links::Pairs => [("XY-Chain", 70), ("XY-Cycle", 65)],
            Links::Any => [("Alternating Chain", 70), ("Alternating Cycle", 70)],
        }
    }
}

/// A strong link that a chain has reached, and the index of the link before it.
struct Reached {
    link: [Candidate; 2],
    before: Option<usize>,
}

pub(super) fn find(board: &Board, sink: &mut Sink, links: Links) -> Flow {
    for start in board.all_candidates() {
        let first = links.strong(board, start).into_iter();
        let mut queue: Vec<_> =
            first.map(|next| Reached { link: [start, next], before: None }).collect();
        let mut falsified = FxHashSet::from_iter([start]);
        let mut index = 0;
        while let Some(&Reached { link: [_, end], .. }) = queue.get(index) {
            sink.budget.spend(60)?;
            let backwards = std::iter::successors(Some(index), |&at| queue[at].before);
            let mut chain: Vec<Candidate> =
                backwards.flat_map(|at| [queue[at].link[1], queue[at].link[0]]).collect();
            chain.reverse();
            if !sink.wants(links.techniques()[1].1 + rating::for_length(chain.len() - 2)) {
                break;
            }
            if chain.len() >= 4 {
                offer(board, sink, links, &chain)?;
            }
            for rival in board
                .rivals(end)
                .filter(|&rival| links.joins(board, end, rival) && !chain.contains(&rival))
            {
                if falsified.insert(rival) {
                    let onward = links
                        .strong(board, rival)
                        .into_iter()
                        .filter(|it| *it == start || !chain.contains(it));
                    queue.extend(
                        onward.map(|next| Reached { link: [rival, next], before: Some(index) }),
                    );
                }
            }
            index += 1;
        }
    }
    Ok(())
}

fn offer(board: &Board, sink: &mut Sink, links: Links, chain: &[Candidate]) -> Flow {
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let cells: Vec<usize> = chain.iter().map(|it| it.0).collect();
    let between =
        |a: Candidate, b: Candidate| board.rivals(a).filter(move |&it| board.clash(it, b));
    let walk = || {
        let later = chain
            .iter()
            .skip(1)
            .step_by(2)
            .map(|&it| format!("{} is {}", board.pos(it.0), board.digit(it.1)));
        format!(
            "If {} is not {}, then in turn {}",
            board.pos(first.0),
            board.digit(first.1),
            prose::and(later)
        )
    };
    let [(open, open_rating), (closed, closed_rating)] = links.techniques();
    if links.joins(board, last, first) {
        // Round a loop, every weak link is strong as well.
        let weak = chain[1..].chunks(2).map(|link| (link[0], *link.get(1).unwrap_or(&first)));
        let victims =
            weak.flat_map(|(a, b)| between(a, b)).filter(|it| !chain.contains(it)).collect();
        let technique = (closed, closed_rating + rating::for_length(chain.len() - 2));
        return sink.offer(board, technique, &cells, Effect::Eliminate(victims), || {
            format!("{}, in a loop that also runs the other way", walk())
        });
    }
    let effect = if first == last {
        Effect::Place(first)
    } else {
        Effect::Eliminate(between(first, last).collect())
    };
    let ending = if first == last { "" } else { "; one end of the chain holds either way" };
    sink.offer(board, (open, open_rating + rating::for_length(chain.len())), &cells, effect, || {
        walk() + ending
    })
}
