//! Forcing chains: an assumption that contradicts itself, or cases that all lead to one end.

use rustc_hash::FxHashMap;

use super::implications::{Claim, Depth, Follower, Implications};
use super::step::{Effect, Flow, Sink};
use super::{Board, Candidate, rating};
use crate::base::prose;

/// So many placements of a chain are spelt out.
const MOST_SHOWN: usize = 12;

pub(super) fn find(board: &Board, sink: &mut Sink, depth: Depth) -> Flow {
    let mut follower = Follower::new(board, depth);
    let mut forcing =
        Forcing { board, sink, depth, reached: vec![Vec::new(); Claim::count(board)] };
    let mut if_true: FxHashMap<Candidate, Implications> = FxHashMap::default();
    for candidate in board.all_candidates() {
        let [on, off] = [true, false]
            .map(|holds| follower.follow(Claim { candidate, holds }, forcing.sink.budget));
        let (on, off) = (on?, off?);
        forcing.contradiction(&on)?;
        forcing.contradiction(&off)?;
        if depth >= Depth::Dynamic {
            forcing.cases(&[&on, &off], &|| {
                format!("Whether or not {} is {}", board.pos(candidate.0), board.digit(candidate.1))
            })?;
        }
        if_true.insert(candidate, on);
    }
    if depth == Depth::OneDigit {
        return Ok(());
    }
    for cell in board.open_cells() {
        let cases: Vec<_> =
            board.candidates[cell].iter().map(|digit| &if_true[&(cell, digit)]).collect();
        forcing.cases(&cases, &|| format!("Whichever digit {} holds", board.pos(cell)))?;
    }
    for (house, digit) in
        board.houses.iter().flat_map(|house| board.digits().iter().map(move |digit| (house, digit)))
    {
        let cases: Vec<_> = house.cells_for(digit).map(|cell| &if_true[&(cell, digit)]).collect();
        forcing.cases(&cases, &|| {
            format!("Wherever {} stands in {}", board.digit(digit), house.unit)
        })?;
    }
    Ok(())
}

struct Forcing<'a, 'b> {
    board: &'a Board<'a>,
    sink: &'a mut Sink<'b>,
    depth: Depth,
    /// For each claim, its index in each case so far. It is empty between uses.
    reached: Vec<Vec<usize>>,
}

impl Forcing<'_, '_> {
    fn contradiction(&mut self, found: &Implications) -> Flow {
        let board = self.board;
        found.contradictions.iter().try_for_each(|&pair| {
            let (assumption, disputed) = (found.claims[0], found.claims[pair[0]].candidate);
            self.offer(assumption.negated(), &pair.map(|index| found.support(index)), &|chains| {
                let mut steps: Vec<Claim> = chains.concat();
                steps.retain(|claim| claim.candidate != disputed && *claim != assumption);
                steps.sort_by_key(|claim| found.claims.iter().position(|it| it == claim));
                steps.dedup();
                let (cell, digit) =
                    (board.pos(assumption.candidate.0), board.digit(assumption.candidate.1));
                let verb = if assumption.holds { "were" } else { "were not" };
                let forced = placements(board, &steps)
                    .map_or(String::new(), |it| format!(" force {it}, and"));
                format!(
                    "If {cell} {verb} {digit}, that would{forced} both demand and forbid {}",
                    board.candidate(disputed)
                )
            })
        })
    }

    /// One of the cases holds, so whatever follows from all of them does.
    fn cases(&mut self, cases: &[&Implications], opening: &dyn Fn() -> String) -> Flow {
        let [first, _, ..] = cases else { return Ok(()) };
        for (number, case) in cases.iter().enumerate() {
            self.sink.budget.spend(case.claims.len() as u64)?;
            for (index, claim) in case.claims.iter().enumerate() {
                let reached = &mut self.reached[claim.index()];
                if reached.len() == number {
                    reached.push(index);
                }
            }
        }
        let mut common = Vec::new();
        for &claim in &first.claims {
            let reached = &mut self.reached[claim.index()];
            common.extend((reached.len() == cases.len()).then(|| (claim, reached.clone())));
            reached.clear();
        }
        let board = self.board;
        common.into_iter().try_for_each(|(claim, indices)| {
            let chains: Vec<_> =
                cases.iter().zip(indices).map(|(case, index)| case.support(index)).collect();
            self.offer(claim, &chains, &|chains| {
                let ways = prose::join(
                    chains.iter().filter_map(|chain| placements(board, chain)),
                    "; or ",
                );
                format!(
                    "{}, the outcome for {} is the same (by way of {ways})",
                    opening(),
                    board.pos(claim.candidate.0)
                )
            })
        })
    }

    fn offer(
        &mut self,
        claim: Claim,
        chains: &[Vec<Claim>],
        reason: &dyn Fn(&[Vec<Claim>]) -> String,
    ) -> Flow {
        let (name, base) = match self.depth {
            Depth::OneDigit => ("Nishio", 75),
            Depth::Static => ("Forcing Chain", 80),
            Depth::Dynamic => ("Dynamic Forcing Chain", 85),
            Depth::Patterns => ("Dynamic Forcing Chain with Patterns", 90),
        };
        let length: usize = chains.iter().map(Vec::len).sum();
        let rating = base + rating::for_length(length.saturating_sub(2));
        self.sink.budget.spend(length as u64)?;
        if !self.sink.wants(rating) {
            return Ok(());
        }
        let cells: Vec<usize> =
            chains.iter().flatten().filter(|it| it.holds).map(|it| it.candidate.0).collect();
        let effect = if claim.holds {
            Effect::Place(claim.candidate)
        } else {
            Effect::Eliminate(vec![claim.candidate])
        };
        self.sink.offer(self.board, (name, rating), &cells, effect, || reason(chains))
    }
}

fn placements(board: &Board, chain: &[Claim]) -> Option<String> {
    let placed =
        chain.iter().filter(|claim| claim.holds).map(|claim| board.candidate(claim.candidate));
    Some(prose::first_few(placed, MOST_SHOWN)).filter(|list| !list.is_empty())
}
