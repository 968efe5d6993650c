//! Colouring by two classes of digits, such as low and high. Constraints tie cells to the same class
//! or to opposite ones, and a house has only so many digits of each.

use base::{Budget, Stopped, prose};
use solver::{Domains, Propagator};

use super::clues::each_once;
use super::wording;
use crate::Digits;
use crate::logic::Board;
use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, StepCollector};

const MAX_CLUES_NAMED: usize = 4;

#[derive(Clone, Copy)]
struct Class {
    name: &'static str,
    digits: Digits,
}

/// The middle digit of an odd size is neither.
pub(crate) fn low_and_high(board: &Board, steps: &mut StepCollector) -> Flow {
    let (scale, sorted) = (board.rules.geometry.numbers, board.rules.geometry.numbers.sorted());
    let half = sorted.len() / 2;
    let low = Class { name: "low", digits: scale.select(|it| sorted[..half].contains(&it)) };
    let high = Class {
        name: "high",
        digits: scale.select(|it| sorted[sorted.len() - half..].contains(&it)),
    };
    find(board, steps, [low, high])
}

pub(crate) fn parity(board: &Board, steps: &mut StepCollector) -> Flow {
    let odd = board.rules.geometry.numbers.select(|it| it % 2 != 0);
    let even = Class { name: "even", digits: board.digits() - odd };
    find(board, steps, [Class { name: "odd", digits: odd }, even])
}

/// A clue makes two cells take the same class, or opposite ones.
struct Tie {
    cells: [usize; 2],
    /// 0 for the same class, and 1 for opposite ones.
    flip: usize,
    clue: usize,
}

/// Cells that are tied together. Those of one colour take one class, and the rest take the other.
#[derive(Default)]
struct Cluster {
    colours: [Vec<usize>; 2],
    clues: Vec<usize>,
}

impl Cluster {
    /// Its cells of each colour in the house.
    fn within(&self, house: &House) -> [Vec<usize>; 2] {
        let own = |cells: &Vec<usize>| {
            Vec::from_iter(cells.iter().copied().filter(|cell| house.unit.cells.contains(cell)))
        };
        self.colours.each_ref().map(own)
    }
}

fn find(board: &Board, steps: &mut StepCollector, classes @ [first, second]: [Class; 2]) -> Flow {
    let clusters = clusters(board, &ties(board, classes, steps.budget)?);
    for house in &board.houses {
        steps.budget.spend(clusters.len() as u64 * 20)?;
        for classes in [[first, second], [second, first]] {
            Tally::new(board, house, classes, &clusters).offer(steps)?;
        }
    }
    Ok(())
}

fn ties(board: &Board, classes: [Class; 2], budget: &Budget) -> Result<Vec<Tie>, Stopped> {
    let [first, second] = classes.map(|class| class.digits);
    let is_undecided = |&cell: &usize| {
        let digits = board.candidates[cell];
        cell < board.rules.cell_count()
            && digits.meets(first)
            && digits.meets(second)
            && digits.is_subset(first | second)
    };
    let mut ties = Vec::new();
    for (index, clue) in board.clues.all.iter().enumerate().filter(|(_, it)| !it.is_derived()) {
        budget.spend(4 * clue.cost())?;
        for &propagator in &clue.propagators {
            let undecided = Vec::from_iter(propagator.vars.iter().copied().filter(is_undecided));
            let [a, b] = undecided[..] else { continue };
            let [given_first, given_second] =
                [first, second].map(|class| left_in(board, propagator, b, (a, class)));
            let leads_to = |[if_first, if_second]: [Digits; 2]| {
                given_first.is_subset(if_first) && given_second.is_subset(if_second)
            };
            let flip = [[first, second], [second, first]].into_iter().position(leads_to);
            ties.extend(flip.map(|flip| Tie { cells: [a, b], flip, clue: index }));
        }
    }
    Ok(ties)
}

/// What the propagator leaves in `cell` if another cell holds one of some digits.
fn left_in(
    board: &Board,
    propagator: &Propagator,
    cell: usize,
    (other, digits): (usize, Digits),
) -> Digits {
    let mut domains = Domains::new(board.blank.to_vec());
    let mut own = propagator.vars.iter();
    let outcome = own
        .try_for_each(|&cell| domains.keep(cell, board.domain(cell)))
        .and_then(|()| domains.keep(other, digits))
        .and_then(|()| propagator.narrow(&mut domains));
    outcome.map_or(board.digits(), |()| domains[cell])
}

fn clusters(board: &Board, ties: &[Tie]) -> Vec<Cluster> {
    let mut ties_at: Vec<Vec<&Tie>> = vec![Vec::new(); board.placed.len()];
    for tie in ties {
        tie.cells.iter().for_each(|&cell| ties_at[cell].push(tie));
    }
    let mut is_coloured = vec![false; board.placed.len()];
    let mut clusters = Vec::new();
    for tie in ties {
        let mut cluster = Cluster::default();
        let mut pending = vec![(tie.cells[0], 0, tie.clue)];
        while let Some((cell, colour, clue)) = pending.pop() {
            if std::mem::replace(&mut is_coloured[cell], true) {
                continue;
            }
            cluster.colours[colour].push(cell);
            cluster.clues.push(clue);
            for &&Tie { cells: [a, b], flip, clue } in &ties_at[cell] {
                pending.push((if a == cell { b } else { a }, colour ^ flip, clue));
            }
        }
        cluster.colours.iter_mut().for_each(|cells| cells.sort_unstable());
        clusters.extend((!cluster.clues.is_empty()).then_some(cluster));
    }
    clusters
}

/// How many digits of the first of two classes a house is sure to use.
struct Tally<'a> {
    board: &'a Board<'a>,
    house: &'a House<'a>,
    classes: [Class; 2],
    /// The empty cells that can only be of the class.
    sure: Vec<usize>,
    /// The clusters that have cells in the house, with those cells.
    clusters: Vec<(&'a Cluster, [Vec<usize>; 2])>,
}

impl<'a> Tally<'a> {
    fn new(
        board: &'a Board<'a>,
        house: &'a House<'a>,
        classes: [Class; 2],
        clusters: &'a [Cluster],
    ) -> Tally<'a> {
        let is_sure = |&cell: &usize| {
            board.is_empty(cell) && board.candidates[cell].is_subset(classes[0].digits)
        };
        let sure = house.unit.cells.iter().copied().filter(is_sure).collect();
        let mut clusters = Vec::from_iter(clusters.iter().map(|it| (it, it.within(house))));
        clusters.retain(|(_, [a, b])| !a.is_empty() || !b.is_empty());
        Tally { board, house, classes, sure, clusters }
    }

    /// The digits of the class that the house has yet to place.
    fn supply(&self) -> usize {
        self.classes[0].digits.iter().filter(|&digit| self.house.places(digit) != 0).count()
    }

    /// The clusters that take some of them whichever way round they go.
    fn mixed(&self) -> impl Iterator<Item = &(&'a Cluster, [Vec<usize>; 2])> {
        self.clusters.iter().filter(|(_, [a, b])| !a.is_empty() && !b.is_empty())
    }

    fn offer(&self, steps: &mut StepCollector) -> Flow {
        let board = self.board;
        let [class, other] = self.classes;
        let taken: usize = self.mixed().map(|(_, [a, b])| a.len().min(b.len())).sum();
        let Some(spare) = self.supply().checked_sub(self.sure.len() + taken) else { return Ok(()) };
        for (cluster, inside @ [a, b]) in &self.clusters {
            if a.len().abs_diff(b.len()) <= spare || a.len() + b.len() < 2 {
                continue;
            }
            let larger = usize::from(b.len() > a.len());
            let keep = |colour: usize, class: Class| {
                let cells = cluster.colours[colour].iter();
                cells.map(move |&cell| (cell, board.candidates[cell] & class.digits))
            };
            let effect =
                Effect::Narrow(keep(larger, other).chain(keep(1 - larger, class)).collect());
            steps.offer(&cluster.colours.concat(), effect, || {
                let (facts, cells) =
                    (self.in_words(Some(cluster)), board.cell_list(&inside[larger]));
                format!("{facts}, too few for {cells} to be {}", class.name)
            })?;
        }
        if spare > 0 || taken == 0 {
            return Ok(());
        }
        let mut cells = self.sure.clone();
        cells.extend(self.mixed().flat_map(|(_, inside)| inside.concat()));
        let effect = Effect::Eliminate(board.among(self.house.other_cells(&cells), class.digits));
        steps.offer(&cells, effect, || format!("{}, which those cells use up", self.in_words(None)))
    }

    /// The clusters that count, along with `also`, and the supply of the house.
    fn in_words(&self, also: Option<&Cluster>) -> String {
        let Tally { board, house, classes: [class, other], .. } = *self;
        let counts = |(cluster, [a, b]): &&(&Cluster, [Vec<usize>; 2])| {
            !a.is_empty() && !b.is_empty() || also.is_some_and(|it| std::ptr::eq(it, *cluster))
        };
        let clusters = || self.clusters.iter().filter(counts).map(|(cluster, _)| cluster);
        let clues = each_once(clusters().flat_map(|cluster| cluster.clues.iter().copied()));
        let mut names =
            Vec::from_iter(clues.iter().map(|&it| board.clues.all[it].name(board.rules)));
        names.dedup();
        let colouring = |cluster: &&Cluster| match cluster.colours.each_ref() {
            [cells, none] if none.is_empty() => {
                format!("{} are all {} or all {}", board.cell_list(cells), class.name, other.name)
            }
            [a, b] => {
                let verb = if a.len() == 1 { "is" } else { "are" };
                let (a, b) = (board.cell_list(a), board.cell_list(b));
                format!("{a} {verb} {} and {b} {}, or the other way round", class.name, other.name)
            }
        };
        let mut facts = Vec::from_iter(clusters().map(colouring));
        if !self.sure.is_empty() {
            facts.push(format!("{} must be {}", board.cell_list(&self.sure), class.name));
        }
        let supply = self.supply();
        format!(
            "Going by {}: {}; but {} has only {} {} digit{} left",
            prose::first_few(names, MAX_CLUES_NAMED),
            facts.join("; "),
            house.unit,
            wording::number(supply),
            class.name,
            if supply == 1 { "" } else { "s" },
        )
    }
}
