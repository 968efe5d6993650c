//! Forcing chains: an assumption that contradicts itself, or cases that all lead to one end.

use base::{Stopped, prose};
use rustc_hash::FxHashMap;

use super::implications::{Claim, Depth, Implications, Propagation};
use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, Label, Reason, StepCollector};
use crate::logic::{Board, Candidate, Link, rating};

/// So many inferences of a chain are spelt out.
const MAX_SHOWN: usize = 30;

pub(crate) fn find(board: &Board, steps: &mut StepCollector, depth: Depth) -> Flow {
    let mut follower = Propagation::new(board, depth);
    let mut forcing = Forcing { board, steps, reached: vec![(0, 0); Claim::count(board)] };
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
    /// For each claim, how many cases in a row have it, and its depths there added up. Both are 0
    /// between uses.
    reached: Vec<(u32, u32)>,
}

impl Forcing<'_, '_> {
    /// An assumption that leads to a contradiction is wrong.
    fn contradiction(&mut self, found: &Implications) -> Flow {
        let board = self.board;
        for &pair in &found.contradictions {
            if !self.wants(pair.iter().map(|&index| found.depths[index] as usize).sum()) {
                continue;
            }
            let disputed = found.claims[pair[0]].candidate();
            let branches = pair.map(|index| Branch::to(index, found));
            let reason = || contradiction_in_words(board, &branches, disputed);
            self.offer(found.assumption().negated(), &branches, reason)?;
        }
        Ok(())
    }

    /// One of the cases holds, so whatever follows from all of them does.
    fn cases<'c>(&mut self, cases: &[&'c Implications], opening: &dyn Fn() -> String) -> Flow {
        let board = self.board;
        for (claim, least_length) in self.common_claims(cases)? {
            if !self.wants(least_length) {
                continue;
            }
            let branch = |case: &&'c Implications| {
                Some(Branch::to(case.claims.iter().position(|&it| it == claim)?, case))
            };
            let branches = Vec::from_iter(cases.iter().filter_map(branch));
            self.offer(claim, &branches, || {
                let ways = branches.iter().filter_map(|branch| branch.in_words(board));
                let ways = prose::join(ways, "; or ");
                let pos = board.pos(claim.cell());
                format!("{}, the outcome for {pos} is the same: either {ways}", opening())
            })?;
        }
        Ok(())
    }

    /// The claims that all of two cases or more come to, each with the sum of its depths.
    fn common_claims(&mut self, cases: &[&Implications]) -> Result<Vec<(Claim, usize)>, Stopped> {
        let [first, _, ..] = cases else { return Ok(Vec::new()) };
        for (number, case) in (0..).zip(cases) {
            self.steps.budget.spend(case.claims.len() as u64)?;
            for (claim, depth) in case.claims.iter().zip(&case.depths) {
                let (count, depths) = &mut self.reached[claim.index()];
                let has_all = u32::from(*count == number);
                (*count, *depths) = (*count + has_all, *depths + has_all * depth);
            }
        }
        let common = first.claims.iter().filter_map(|&claim| {
            let (count, depths) = std::mem::take(&mut self.reached[claim.index()]);
            (count as usize == cases.len()).then_some((claim, depths as usize))
        });
        Ok(common.collect())
    }

    /// For branches with so many claims between them.
    fn label(&self, length: usize) -> Label {
        let (name, base) = self.steps.running;
        (name, base + rating::for_length(length.saturating_sub(2)))
    }

    fn wants(&self, length: usize) -> bool {
        self.steps.wants(self.label(length).1)
    }

    fn offer(
        &mut self,
        claim: Claim,
        branches: &[Branch],
        reason: impl FnOnce() -> String,
    ) -> Flow {
        let length: usize = branches.iter().map(|branch| branch.indices.len()).sum();
        self.steps.budget.spend(length as u64)?;
        if !self.wants(length) {
            return Ok(());
        }
        let claims = branches.iter().flat_map(Branch::claims);
        let cells: Vec<usize> = claims.filter(|claim| claim.holds()).map(Claim::cell).collect();
        let effect = if claim.holds() {
            Effect::Place(claim.candidate())
        } else {
            Effect::Eliminate(vec![claim.candidate()])
        };
        self.steps.offer_as(self.label(length), &cells, effect, || {
            let links = branches.iter().flat_map(Branch::links).collect();
            Reason { text: reason(), eureka: None, links }
        })
    }
}

/// The claims that lead from an assumption to one of its consequences.
struct Branch<'a> {
    found: &'a Implications,
    indices: Vec<usize>,
}

impl<'a> Branch<'a> {
    fn to(index: usize, found: &'a Implications) -> Branch<'a> {
        Branch { found, indices: found.support(index) }
    }

    fn claims(&self) -> impl Iterator<Item = Claim> {
        self.indices.iter().map(|&index| self.found.claims[index])
    }

    fn links(&self) -> impl Iterator<Item = Link> {
        self.indices.iter().flat_map(|&index| {
            let claim = self.found.claims[index];
            let premises = self.found.premises(index).map(|it| self.found.claims[it].candidate());
            let link = if claim.holds() { Link::strong } else { Link::weak };
            premises.map(move |premise| link(premise, claim.candidate()))
        })
    }

    /// "5 in r1c1 (its last candidate) and 7 in r2c2 (the last place in row 2)"
    fn in_words(&self, board: &Board) -> Option<String> {
        let inferences = self.indices.iter().filter_map(|&index| self.inference(board, index));
        Some(prose::first_few(inferences, MAX_SHOWN)).filter(|list| !list.is_empty())
    }

    /// None for a candidate that goes because it sees a digit, which needs no telling.
    fn inference(&self, board: &Board, index: usize) -> Option<String> {
        let claim = self.found.claims[index];
        let candidate @ (cell, digit) = claim.candidate();
        let premises = self.found.premises(index).map(|it| self.found.claims[it]);
        let name = board.candidate(candidate);
        if !claim.holds() {
            let pattern = self.found.patterns.iter().find(|&&(at, _)| at == index);
            return pattern.map(|(_, pattern)| format!("no {name} ({pattern})"));
        }
        if index == 0 {
            return Some(name);
        }
        let cells: Vec<usize> = premises.map(Claim::cell).collect();
        let is_emptied = |house: &&House| {
            !cells.contains(&cell)
                && house.cells_for(digit).all(|it| it == cell || cells.contains(&it))
        };
        Some(match board.houses_of(cell).find(is_emptied) {
            Some(house) => format!("{name} (the last place in {})", house.unit),
            None => format!("{name} (its last candidate)"),
        })
    }
}

/// One of the two branches demands the `disputed` candidate, and the other forbids it.
fn contradiction_in_words(board: &Board, [a, b]: &[Branch; 2], disputed: Candidate) -> String {
    let found = a.found;
    let mut indices = [a.indices.as_slice(), &b.indices].concat();
    indices.retain(|&index| index != 0);
    indices.sort_unstable();
    indices.dedup();

    let (cell, digit) = found.assumption().candidate();
    let verb = if found.assumption().holds() { "were" } else { "were not" };
    let condition = format!("{} {verb} {}", board.pos(cell), board.digit(digit));
    let clash = format!("both require and rule out {}", board.candidate(disputed));
    match (Branch { found, indices }).in_words(board) {
        Some(forced) => format!("If {condition}, that would force {forced}, and {clash}"),
        None => format!("If {condition}, that would {clash}"),
    }
}
