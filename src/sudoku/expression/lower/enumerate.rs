//! Builds a diagram by trying every way to fill the cells.
//!
//! A filling is a head and a tail. Many heads leave the same tails, and judge them alike, so those are
//! listed once and become a node once.

use std::num::Wrapping;
use std::ops::Range;

use rustc_hash::FxHashMap;
use solver::{Diagram, DiagramBuilder, Edges, Formula, Operation, Operator};

use super::batch::{BATCH, Batch, Number};
use super::diagrams::{Built, DiagramTask};
use crate::{Digit, Digits};

const MAX_CELLS: usize = 16;
const MAX_OPERANDS: usize = 5000;
/// The tail has as many cells as can be filled in about so many ways.
const TAILS: u64 = 128;

/// The digits that are left to each cell. One that has been filled has none.
type Options = [Digits; MAX_CELLS];

/// None if the formula is too long, or its numbers too large.
pub(super) fn effort(task @ DiagramTask { formula, apart, .. }: &DiagramTask) -> Option<u64> {
    if apart.len() > MAX_CELLS || formula.size() > MAX_OPERANDS || magnitude(task) > i16::MAX.into()
    {
        return None;
    }
    let mut passes = 0;
    for Operation { operator, operands } in &formula.operations {
        passes += match operator {
            Operator::Connected(_) | Operator::Disconnected(_) => return None,
            Operator::Remainder | Operator::Quotient => 40,
            Operator::Distinct | Operator::NotDistinct => operands.len().pow(2) / 2,
            _ => operands.len(),
        };
    }
    Some(count(task, 0).max(BATCH as u64 / 2).saturating_mul(15 + passes as u64 / 8))
}

/// In about how many ways the cells from this one on can be filled, once those before it are.
fn count(DiagramTask { domains, apart, .. }: &DiagramTask, first: usize) -> u64 {
    let options = |(earlier, domain): (&Vec<usize>, &Digits)| {
        // Earlier cells that also differ from each other each take a digit away.
        let mut clique: Vec<usize> = Vec::new();
        for &cell in earlier {
            if clique.iter().all(|member| apart[cell].contains(member)) {
                clique.push(cell);
            }
        }
        domain.len().saturating_sub(clique.len()).max(1) as u64
    };
    apart.iter().zip(domains).skip(first).map(options).fold(1, u64::saturating_mul)
}

/// How far from zero any operand can be.
fn magnitude(DiagramTask { formula, domains, .. }: &DiagramTask) -> i64 {
    let evaluation = formula.evaluate(domains.iter().copied());
    let operands = formula.operations.iter().flat_map(|operation| &operation.operands);
    operands.map(|&term| evaluation.bounds(term).magnitude()).max().unwrap_or(0)
}

pub(super) fn diagram(task: &DiagramTask) -> Built {
    let fillings = Fillings::new(task);
    let (verdicts, tail_counts) = match magnitude(task) <= i8::MAX.into() {
        true => fillings.judge::<Wrapping<i8>>(task.formula),
        false => fillings.judge::<Wrapping<i16>>(task.formula),
    };
    if !verdicts.is_empty() && !verdicts.contains(&0) {
        return Built::Always;
    }
    let mut table = Table {
        fillings: &fillings,
        verdicts: &verdicts,
        tail_counts: tail_counts.into_iter(),
        tail_nodes: FxHashMap::default(),
        builder: DiagramBuilder::default(),
    };
    let root = table.node(0, &fillings.start);
    Built::Diagram(table.builder.finish(root).into())
}

struct Fillings {
    start: Options,
    /// For each cell, every digit for those that must differ from it, and none for the others.
    rivals: Vec<Options>,
    /// The cells after the head.
    tail: Range<usize>,
}

impl Fillings {
    fn new(task @ DiagramTask { domains, apart, .. }: &DiagramTask) -> Fillings {
        let mut rivals = vec![Options::default(); apart.len()];
        for (cell, earlier) in apart.iter().enumerate() {
            earlier.iter().for_each(|&earlier| rivals[earlier][cell] = domains[cell]);
        }
        let start = std::array::from_fn(|cell| domains.get(cell).copied().unwrap_or_default());
        let last = apart.len() - 1;
        let head = (0..last).find(|&first| count(task, first) <= TAILS).unwrap_or(last);
        Fillings { start, rivals, tail: head..apart.len() }
    }

    #[inline]
    fn after(&self, options: &Options, cell: usize, digit: Digit) -> Options {
        let rivals = &self.rivals[cell];
        let mut left = std::array::from_fn(|it| options[it] - (rivals[it] & Digits::only(digit)));
        left[cell] = Digits::NONE;
        left
    }

    /// Visits each way to fill these cells, with what it leaves to the later ones.
    fn each(
        &self,
        cells: Range<usize>,
        options: &Options,
        digits: &mut [Digit],
        visit: &mut impl FnMut(&[Digit], &Options),
    ) {
        let Some(cell) = cells.clone().next() else { return visit(digits, options) };
        for digit in options[cell].iter() {
            digits[cell] = digit;
            self.each(cell + 1..cells.end, &self.after(options, cell, digit), digits, visit);
        }
    }

    /// The verdict on each filling, and the number of tails that each head has.
    fn judge<N: Number>(&self, formula: &Formula) -> (Vec<u8>, Vec<usize>) {
        let mut batch = Batch::<N>::new(formula, self.tail.end);
        let (mut listed, mut counts) = (FxHashMap::default(), Vec::new());
        let head = &mut [0; MAX_CELLS][..self.tail.start];
        self.each(0..head.len(), &self.start, head, &mut |head, options| {
            let tails = listed.entry(*options).or_insert_with(|| self.tails(options));
            batch.extend(head, tails);
            counts.push(tails[0].len());
        });
        (batch.finish(), counts)
    }

    /// For each cell of the tail, its digit in each way to fill them.
    fn tails<N: Number>(&self, options: &Options) -> Vec<Vec<N>> {
        let mut lists =
            Vec::from_iter(self.tail.clone().map(|_| Vec::with_capacity(TAILS as usize)));
        self.each(self.tail.clone(), options, &mut [0; MAX_CELLS], &mut |digits, _| {
            let digits = lists.iter_mut().zip(&digits[self.tail.start..]);
            digits.for_each(|(list, &digit)| list.push(N::new(digit.into())));
        });
        lists
    }
}

/// Goes through the fillings in the order in which they were judged.
struct Table<'a> {
    fillings: &'a Fillings,
    verdicts: &'a [u8],
    tail_counts: std::vec::IntoIter<usize>,
    tail_nodes: FxHashMap<(Options, &'a [u8]), Option<u32>>,
    builder: DiagramBuilder,
}

impl Table<'_> {
    fn node(&mut self, cell: usize, options: &Options) -> Option<u32> {
        if cell != self.fillings.tail.start {
            return self.branch(cell, options);
        }
        let (own, rest) = self.verdicts.split_at(self.tail_counts.next()?);
        let key = (*options, own);
        let known = if own.contains(&1) { self.tail_nodes.get(&key).copied() } else { Some(None) };
        let node = known.unwrap_or_else(|| {
            let node = self.branch(cell, options);
            self.tail_nodes.insert(key, node);
            node
        });
        self.verdicts = rest;
        node
    }

    fn branch(&mut self, cell: usize, options: &Options) -> Option<u32> {
        let mut edges = Edges::default();
        for digit in options[cell].iter() {
            let to = match cell + 1 == self.fillings.tail.end {
                true => (*self.verdicts.split_off_first()? == 1).then_some(Diagram::END),
                false => self.node(cell + 1, &self.fillings.after(options, cell, digit)),
            };
            to.into_iter().for_each(|to| edges.add(digit, to));
        }
        self.builder.node(&edges)
    }
}
