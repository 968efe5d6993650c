//! A step, and the place to which techniques bring theirs.

use std::rc::Rc;

use base::{Budget, Stopped};
use rustc_hash::FxHashMap;

use super::chains::eureka;
use super::patterns::almost_locked::Set;
use super::{Board, Candidate, Link, Rating};
use crate::Digits;

/// A loop or a shading can settle dozens of things at once, of which the picture shows the rest.
const MAX_CLAUSES: usize = 10;

#[derive(Clone, Debug)]
pub struct Step {
    pub technique: &'static str,
    pub rating: Rating,
    /// One sentence.
    pub text: String,
    /// A chain in Eureka notation.
    pub eureka: Option<String>,
    pub place: Vec<Candidate>,
    pub eliminate: Vec<Candidate>,
    /// What is left to each variable that it narrows, other than the cells of the grid.
    pub hidden: Vec<(usize, Digits)>,
    /// The cells that the reasoning runs through.
    pub cells: Vec<usize>,
    pub links: Vec<Link>,
}

impl Step {
    /// The technique, the reason, and the notation if there is any.
    pub fn in_full(&self) -> String {
        match &self.eureka {
            Some(eureka) => {
                format!("{}. {} In Eureka notation: {eureka}.", self.technique, self.text)
            }
            None => format!("{}. {}", self.technique, self.text),
        }
    }
}

/// A technique's name, and the rating of one use of it.
pub(crate) type Label = (&'static str, u8);

pub(super) enum Effect {
    Place(Candidate),
    Eliminate(Vec<Candidate>),
    /// Each cell keeps only these digits. One that keeps just one is filled.
    Narrow(Vec<(usize, Digits)>),
}

impl Effect {
    /// What it places, and what it eliminates.
    fn changes(&self, board: &Board) -> (Vec<Candidate>, Vec<Candidate>) {
        let (mut place, mut eliminate) = (Vec::new(), Vec::new());
        match self {
            Effect::Place(candidate) => place.push(*candidate),
            Effect::Eliminate(candidates) => {
                eliminate.extend(candidates);
                // No later step would place the last value of something hidden.
                for &(var, value) in candidates.iter().filter(|it| it.0 >= board.rules.cell_count())
                {
                    let rest = board.candidates[var] - Digits::only(value);
                    place.extend((rest.len() == 1).then(|| (var, rest.lowest())));
                }
            }
            Effect::Narrow(cells) => {
                for &(cell, kept) in cells {
                    if kept.len() == 1 {
                        place.push((cell, kept.lowest()));
                    } else {
                        eliminate.extend(board.among([cell], board.candidates[cell] - kept));
                    }
                }
            }
        }
        eliminate.retain(|&candidate| !place.iter().any(|&placed| board.clash(placed, candidate)));
        eliminate.sort_unstable();
        eliminate.dedup();
        (place, eliminate)
    }
}

/// Why a step holds. Most reasons are only words.
pub(super) struct Reason {
    /// The start of the step's sentence.
    pub(super) text: String,
    /// The notation, up to its conclusion.
    pub(super) eureka: Option<String>,
    pub(super) links: Vec<Link>,
}

impl From<String> for Reason {
    fn from(text: String) -> Reason {
        Reason { text, eureka: None, links: Vec::new() }
    }
}

/// An error ends the technique: the budget has run out, or it can find nothing easier.
pub(crate) type Flow = Result<(), Stopped>;

/// Keeps the easiest step that it is offered.
pub(crate) struct StepCollector<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) budget: &'a Budget<'a>,
    pub(super) best: Option<Step>,
    /// The name and the lowest rating of the technique that is running.
    pub(super) running: Label,
    /// The lowest rating that is of no interest.
    ceiling: u8,
    accept: &'a mut dyn FnMut(&Step) -> bool,
    /// If repeats are passed over, the lowest rating at which each candidate has been settled.
    settled: Option<FxHashMap<Candidate, u8>>,
    /// In a sweep, all steps of the first technique that has any come here, without their words.
    pub(super) swept: Option<Vec<Effect>>,
    /// The board's almost locked sets, which several techniques use.
    pub(super) sets: Option<Rc<[Set]>>,
}

impl<'a> StepCollector<'a> {
    pub(super) fn new(
        board: &'a Board<'a>,
        most: Rating,
        budget: &'a Budget<'a>,
        accept: &'a mut dyn FnMut(&Step) -> bool,
    ) -> StepCollector<'a> {
        let (running, ceiling) = (("", 0), most.0 + 1);
        let (best, settled, swept, sets) = (None, None, None, None);
        StepCollector { board, budget, best, running, ceiling, accept, settled, swept, sets }
    }

    /// Passes over a step if earlier ones that are no harder have shown all that it does.
    pub(super) fn without_repeats(self) -> StepCollector<'a> {
        StepCollector { settled: Some(FxHashMap::default()), ..self }
    }

    pub(super) fn wants(&self, rating: u8) -> bool {
        rating < self.ceiling
    }

    /// A step of the running technique. `reason` starts its sentence, and the effect ends it.
    pub(super) fn offer<R: Into<Reason>>(
        &mut self,
        cells: &[usize],
        effect: Effect,
        reason: impl FnOnce() -> R,
    ) -> Flow {
        self.offer_as(self.running, cells, effect, reason)
    }

    /// The same for a form of the technique that has its own name or rating.
    pub(super) fn offer_as<R: Into<Reason>>(
        &mut self,
        (technique, rating): Label,
        cells: &[usize],
        effect: Effect,
        reason: impl FnOnce() -> R,
    ) -> Flow {
        let board = self.board;
        self.budget.spend(10)?;
        if !self.wants(rating) {
            return Ok(());
        }
        let (mut place, mut eliminate) = effect.changes(board);
        if !self.is_news(place.iter().chain(&eliminate), rating) {
            return Ok(());
        }
        if let Some(swept) = &mut self.swept {
            swept.push(effect);
            return Ok(());
        }
        let Reason { text, eureka, links } = reason().into();
        let conclusion = conclusion(board, &place, &eliminate, matches!(effect, Effect::Narrow(_)));
        let eureka = eureka.map(|chain| chain + &eureka::conclusion(board, &place, &eliminate));
        let is_hidden = |&mut (var, _): &mut Candidate| var >= board.rules.geometry.area();
        let placed = place.extract_if(.., is_hidden).map(|(var, it)| (var, Digits::only(it)));
        let lost = eliminate.extract_if(.., is_hidden);
        let hidden =
            placed.chain(lost.map(|(var, it)| (var, board.domain(var) - Digits::only(it))));
        let step = Step {
            technique,
            rating: Rating(rating),
            text: format!("{text}, so {conclusion}."),
            eureka,
            hidden: hidden.collect(),
            place,
            eliminate,
            cells: if board.rules.hidden.is_empty() {
                cells.to_vec()
            } else {
                board.rules.cells_of(cells.iter().copied())
            },
            links,
        };
        if (self.accept)(&step) {
            self.ceiling = rating;
            self.best = Some(step);
        }
        if self.wants(self.running.1) { Ok(()) } else { Err(Stopped) }
    }

    fn is_news<'b>(
        &mut self,
        mut changes: impl Iterator<Item = &'b Candidate>,
        rating: u8,
    ) -> bool {
        let Some(settled) = &mut self.settled else { return changes.next().is_some() };
        let mut is_news = false;
        for &candidate in changes {
            let lowest = settled.entry(candidate).or_insert(u8::MAX);
            is_news |= rating < *lowest;
            *lowest = rating.min(*lowest);
        }
        is_news
    }
}

/// "r1c1 is 4, r1c2 and r1c3 cannot be 5, and r2c2 must be 5 or 7". If it `may_name_rest`, a cell
/// that loses most of its candidates is described by those that are left.
fn conclusion(
    board: &Board,
    place: &[Candidate],
    eliminate: &[Candidate],
    may_name_rest: bool,
) -> String {
    let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
    for in_cell in eliminate.chunk_by(|(cell, _), (other, _)| cell == other) {
        let (cell, _) = in_cell[0];
        let lost: Digits = in_cell.iter().map(|&(_, digit)| digit).collect();
        let rest =
            may_name_rest.then(|| rest_in_words(board, cell, board.candidates[cell] - lost, lost));
        let verdict = rest
            .flatten()
            .unwrap_or_else(|| format!("cannot be {}", board.value_choice(cell, lost)));
        match groups.iter_mut().find(|(shared, _)| *shared == verdict) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((verdict, vec![cell])),
        }
    }
    let clause =
        |(verdict, cells): &(String, Vec<usize>)| format!("{} {verdict}", board.cell_list(cells));
    let placements = place.iter().map(|&candidate| board.statement(candidate));
    let mut all = Vec::from_iter(placements.chain(groups.iter().map(clause)));
    if all.len() > MAX_CLAUSES + 1 && !board.rules.hidden.is_empty() {
        let more = format!("{} more things follow", all.drain(MAX_CLAUSES..).count());
        all.push(more);
    }
    clauses(all)
}

/// "must be 5 or 7", or "must be from 3 to 7", if that is shorter than naming what is `lost`.
fn rest_in_words(board: &Board, var: usize, left: Digits, lost: Digits) -> Option<String> {
    let (lowest, highest) = (left.iter().next()?, left.highest());
    if left.len() > 3
        && lost.len() > 2
        && left == Digits::between(lowest.into(), highest.into())
        && board.rules.scale(var).ends().is_some()
    {
        let [lowest, highest] = [lowest, highest].map(|value| board.value((var, value)));
        return Some(format!("must be from {lowest} to {highest}"));
    }
    (left.len() <= lost.len().max(2)).then(|| format!("must be {}", board.value_choice(var, left)))
}

/// "a, b, and c". Clauses have lists of their own, so the last one gets a comma too.
pub(super) fn clauses(clauses: impl IntoIterator<Item = String>) -> String {
    let mut clauses = Vec::from_iter(clauses);
    if let [_, .., last] = clauses.as_mut_slice() {
        last.insert_str(0, "and ");
    }
    clauses.join(", ")
}
