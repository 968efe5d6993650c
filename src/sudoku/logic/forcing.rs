//! Forcing chains: an assumption that contradicts itself, or cases that all lead to one end.

use rustc_hash::FxHashMap;

use super::implications::{Claim, Depth, Implications, Propagation};
use super::step::{Effect, Flow, StepCollector};
use super::{Board, Candidate, rating};
use crate::base::{Stopped, prose};

/// So many placements of a chain are spelt out.
const MAX_SHOWN: usize = 12;

pub(super) fn find(board: &Board, steps: &mut StepCollector, depth: Depth) -> Flow {
    let mut follower = Propagation::new(board, depth);
    let mut forcing =
        Forcing { board, steps, depth, reached: vec![Vec::new(); Claim::count(board)] };
    let mut if_true: FxHashMap<Candidate, Implications> = FxHashMap::default();
    for candidate in board.all_candidates() {
        let on = follower.follow(Claim::truth(candidate), forcing.steps.budget)?;
        let off = follower.follow(Claim::denial(candidate), forcing.steps.budget)?;
        forcing.contradiction(&on)?;
        forcing.contradiction(&off)?;
        if depth >= Depth::Dynamic {
            let opening = || format!("Whether or not {}", board.statement(candidate));
            forcing.cases(&[&on, &off], &opening)?;
        }
        if_true.insert(candidate, on);
    }
    if depth == Depth::OneDigit {
        return Ok(());
    }
    for cell in board.open_cells() {
        let cases: Vec<_> =
            board.candidates[cell].iter().map(|digit| &if_true[&(cell, digit)]).collect();
        forcing.cases(&cases, &|| format!("Whichever digit goes in {}", board.pos(cell)))?;
    }
    for house in &board.houses {
        for digit in board.digits().iter() {
            let cases: Vec<_> =
                house.cells_for(digit).map(|cell| &if_true[&(cell, digit)]).collect();
            let opening = || format!("Wherever {} goes in {}", board.digit(digit), house.unit);
            forcing.cases(&cases, &opening)?;
        }
    }
    Ok(())
}

struct Forcing<'a, 'b> {
    board: &'a Board<'a>,
    steps: &'a mut StepCollector<'b>,
    depth: Depth,
    /// For each claim, its index in each case so far. It is empty between uses.
    reached: Vec<Vec<usize>>,
}

impl Forcing<'_, '_> {
    /// An assumption that leads to a contradiction is wrong.
    fn contradiction(&mut self, found: &Implications) -> Flow {
        let board = self.board;
        for &pair in &found.contradictions {
            let disputed = found.claims[pair[0]].candidate;
            let chains = pair.map(|index| found.support(index));
            let reason = || contradiction_in_words(board, found, &chains, disputed);
            self.offer(found.assumption().negated(), &chains, reason)?;
        }
        Ok(())
    }

    /// One of the cases holds, so whatever follows from all of them does.
    fn cases(&mut self, cases: &[&Implications], opening: &dyn Fn() -> String) -> Flow {
        let board = self.board;
        for (claim, indices) in self.common_claims(cases)? {
            let chains: Vec<_> =
                cases.iter().zip(indices).map(|(case, index)| case.support(index)).collect();
            self.offer(claim, &chains, || {
                let ways = chains.iter().filter_map(|chain| placements(board, chain));
                let ways = prose::join(ways, "; or ");
                let pos = board.pos(claim.cell());
                format!("{}, the outcome for {pos} is the same (through {ways})", opening())
            })?;
        }
        Ok(())
    }

    /// The claims that all of two cases or more come to, each with its index in every case.
    fn common_claims(
        &mut self,
        cases: &[&Implications],
    ) -> Result<Vec<(Claim, Vec<usize>)>, Stopped> {
        let [first, _, ..] = cases else { return Ok(Vec::new()) };
        for (number, case) in cases.iter().enumerate() {
            self.steps.budget.spend(case.claims.len() as u64)?;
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
            if reached.len() == cases.len() {
                common.push((claim, reached.clone()));
            }
            reached.clear();
        }
        Ok(common)
    }

    fn offer(
        &mut self,
        claim: Claim,
        chains: &[Vec<Claim>],
        reason: impl FnOnce() -> String,
    ) -> Flow {
        let (name, base) = match self.depth {
            Depth::OneDigit => ("Nishio", 75),
            Depth::Static => ("Forcing Chain", 80),
            Depth::Dynamic => ("Dynamic Forcing Chain", 85),
            Depth::Patterns => ("Dynamic Forcing Chain with Patterns", 90),
        };
        let length: usize = chains.iter().map(Vec::len).sum();
        let rating = base + rating::for_length(length.saturating_sub(2));
        self.steps.budget.spend(length as u64)?;
        if !self.steps.wants(rating) {
            return Ok(());
        }
        let cells: Vec<usize> =
            chains.iter().flatten().filter(|claim| claim.holds).map(|claim| claim.cell()).collect();
        let effect = if claim.holds {
            Effect::Place(claim.candidate)
        } else {
            Effect::Eliminate(vec![claim.candidate])
        };
        self.steps.offer(self.board, (name, rating), &cells, effect, reason)
    }
}

/// One of the two `chains` demands the `disputed` candidate, and the other forbids it.
fn contradiction_in_words(
    board: &Board,
    found: &Implications,
    chains: &[Vec<Claim>],
    disputed: Candidate,
) -> String {
    let assumption = found.assumption();
    let mut steps: Vec<Claim> = chains.concat();
    steps.retain(|claim| claim.candidate != disputed && *claim != assumption);
    steps.sort_by_key(|claim| found.claims.iter().position(|it| it == claim));
    steps.dedup();

    let (cell, digit) = assumption.candidate;
    let verb = if assumption.holds { "were" } else { "were not" };
    let condition = format!("{} {verb} {}", board.pos(cell), board.digit(digit));
    let clash = format!("both require and rule out {}", board.candidate(disputed));
    match placements(board, &steps) {
        Some(forced) => format!("If {condition}, that would force {forced}, and {clash}"),
        None => format!("If {condition}, that would {clash}"),
    }
}

/// "5 in r1c1 and 7 in r2c2", if the chain places anything.
fn placements(board: &Board, chain: &[Claim]) -> Option<String> {
    let placed =
        chain.iter().filter(|claim| claim.holds).map(|claim| board.candidate(claim.candidate));
    Some(prose::first_few(placed, MAX_SHOWN)).filter(|list| !list.is_empty())
}
