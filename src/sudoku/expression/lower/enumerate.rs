//! Builds a diagram by trying every way to fill the cells. The formula is worked out for hundreds of
//! ways at a time, in loops that the compiler turns into vector instructions.

use rustc_hash::FxHashMap;
use solver::{Diagram, DiagramBuilder, Edges, Formula, Operation, Operator, Term, divide};

use super::diagrams::{Built, DiagramTask};
use crate::{Digit, Digits};

const BATCH: usize = 256;
const MAX_CELLS: usize = 16;
const MAX_OPERANDS: usize = 5000;

/// One term's value for each filling in a batch.
type Column = [i16; BATCH];

/// None if the formula is too long, or its numbers too large.
pub(super) fn effort(DiagramTask { formula, domains, apart, .. }: &DiagramTask) -> Option<u64> {
    if apart.len() > MAX_CELLS || formula.size() > MAX_OPERANDS {
        return None;
    }
    let mut fillings: u64 = 1;
    for (earlier, domain) in apart.iter().zip(domains) {
        // Earlier cells that also differ from each other each take a digit away.
        let mut clique: Vec<usize> = Vec::new();
        for &cell in earlier {
            if clique.iter().all(|member| apart[cell].contains(member)) {
                clique.push(cell);
            }
        }
        fillings = fillings.saturating_mul(domain.len().saturating_sub(clique.len()).max(1) as u64);
    }
    let evaluation = formula.evaluate(domains.iter().copied());
    let mut passes = 0;
    for Operation { operator, operands } in &formula.operations {
        let fits = |&term: &Term| evaluation.bounds(term).magnitude() <= i16::MAX.into();
        operands.iter().all(fits).then_some(())?;
        passes += match operator {
            Operator::Connected(_) | Operator::Disconnected(_) => return None,
            Operator::Remainder | Operator::Quotient => 40,
            Operator::Distinct | Operator::NotDistinct => operands.len().pow(2) / 2,
            _ => operands.len(),
        };
    }
    Some(fillings.max(BATCH as u64).saturating_mul(15 + passes as u64 / 8))
}

pub(super) fn diagram(task: &DiagramTask) -> Built {
    let mut table = Table {
        task,
        digits: [0; MAX_CELLS],
        batch: Batch::new(task.formula, task.apart.len()),
        verdicts: Vec::new(),
        last_nodes: FxHashMap::default(),
    };
    table.judge(0);
    table.batch.flush(&mut table.verdicts);
    if table.verdicts.iter().all(|&holds| holds) && !table.verdicts.is_empty() {
        return Built::Always;
    }
    let (mut builder, verdicts) = (DiagramBuilder::default(), std::mem::take(&mut table.verdicts));
    let root = table.node(0, &mut verdicts.into_iter(), &mut builder);
    Built::Diagram(builder.finish(root).into())
}

/// Goes through the fillings twice in the same order: to judge them, and to build the diagram.
struct Table<'a> {
    task: &'a DiagramTask<'a>,
    digits: [Digit; MAX_CELLS],
    batch: Batch<'a>,
    verdicts: Vec<bool>,
    /// The node for each set of digits that the last cell may have. Nearly all nodes are one of these few.
    last_nodes: FxHashMap<u32, Option<u32>>,
}

impl Table<'_> {
    fn options(&self, cell: usize) -> Digits {
        let taken = self.task.apart[cell].iter().map(|&earlier| self.digits[earlier]);
        self.task.domains[cell] - taken.collect()
    }

    fn judge(&mut self, cell: usize) {
        for digit in self.options(cell).iter() {
            self.digits[cell] = digit;
            if cell + 1 < self.task.apart.len() {
                self.judge(cell + 1);
                self.batch.catch_up(cell, digit);
                continue;
            }
            self.batch.cells[cell][self.batch.length] = digit.into();
            self.batch.length += 1;
            if self.batch.length == BATCH {
                (0..cell).for_each(|earlier| self.batch.catch_up(earlier, self.digits[earlier]));
                self.batch.flush(&mut self.verdicts);
            }
        }
    }

    fn node(
        &mut self,
        cell: usize,
        verdicts: &mut impl Iterator<Item = bool>,
        builder: &mut DiagramBuilder,
    ) -> Option<u32> {
        let (mut edges, options) = (Edges::default(), self.options(cell));
        if cell + 1 == self.task.apart.len() {
            let bit = |(digit, holds): (Digit, bool)| u32::from(holds) << digit;
            let allowed = options.iter().zip(verdicts).map(bit).fold(0, |all, it| all | it);
            return *self.last_nodes.entry(allowed).or_insert_with(|| {
                Digits(allowed).iter().for_each(|digit| edges.add(digit, Diagram::END));
                builder.node(&edges)
            });
        }
        for digit in options.iter() {
            self.digits[cell] = digit;
            self.node(cell + 1, verdicts, builder).into_iter().for_each(|to| edges.add(digit, to));
        }
        builder.node(&edges)
    }
}

struct Batch<'a> {
    formula: &'a Formula,
    cells: Vec<Column>,
    numbers: FxHashMap<i64, Column>,
    operations: Vec<Column>,
    length: usize,
    /// For each cell, how much of its column has been written.
    written: [usize; MAX_CELLS],
}

impl Batch<'_> {
    fn new(formula: &Formula, cells: usize) -> Batch<'_> {
        let operands = formula.operations.iter().flat_map(|operation| &operation.operands);
        let numbers = operands.filter_map(|term| term.number()).map(|it| (it, [it as i16; BATCH]));
        Batch {
            formula,
            cells: vec![[1; BATCH]; cells],
            numbers: numbers.collect(),
            operations: vec![[0; BATCH]; formula.operations.len()],
            length: 0,
            written: [0; MAX_CELLS],
        }
    }

    /// A cell keeps its digit for many fillings, which are written in one go.
    fn catch_up(&mut self, cell: usize, digit: Digit) {
        self.cells[cell][self.written[cell]..self.length].fill(digit.into());
        self.written[cell] = self.length;
    }

    fn flush(&mut self, verdicts: &mut Vec<bool>) {
        for (index, Operation { operator, operands }) in self.formula.operations.iter().enumerate()
        {
            let (earlier, later) = self.operations.split_at_mut(index);
            let column = |at: usize| match operands[at] {
                Term::Number(number) => &self.numbers[&number],
                Term::Var(cell) => &self.cells[cell],
                Term::Operation(index) => &earlier[index],
            };
            calculate(*operator, operands.len(), column, &mut later[0]);
        }
        let root = self.operations.last().map_or(&[][..], |column| &column[..self.length]);
        verdicts.extend(root.iter().map(|&truth| truth != 0));
        (self.length, self.written) = (0, [0; MAX_CELLS]);
    }
}

/// A sum or a product may overflow on its way, but its result fits.
fn calculate<'a>(
    operator: Operator,
    count: usize,
    operand: impl Fn(usize) -> &'a Column,
    out: &mut Column,
) {
    let (first, rest) = (operand(0), (1..count).map(&operand));
    let mut any_equal = |pairs: &mut dyn Iterator<Item = (usize, usize)>, is_negated: bool| {
        out.fill(0);
        for (a, b) in pairs.map(|(a, b)| (operand(a), operand(b))) {
            (0..BATCH).for_each(|at| out[at] |= i16::from(a[at] == b[at]));
        }
        out.iter_mut().for_each(|found| *found ^= i16::from(is_negated));
    };
    match operator {
        Operator::In | Operator::NotIn => {
            any_equal(&mut (1..count).map(|item| (0, item)), operator == Operator::NotIn)
        }
        Operator::Distinct | Operator::NotDistinct => {
            let mut pairs = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
            any_equal(&mut pairs, operator == Operator::Distinct)
        }
        Operator::Add => fold(first, rest, out, i16::wrapping_add),
        Operator::Multiply => fold(first, rest, out, i16::wrapping_mul),
        Operator::Min | Operator::And => fold(first, rest, out, i16::min),
        Operator::Max | Operator::Or => fold(first, rest, out, i16::max),
        Operator::Negate => *out = first.map(i16::wrapping_neg),
        Operator::Abs => *out = first.map(i16::wrapping_abs),
        Operator::Quotient => fold(first, rest, out, |a, b| divide(a.into(), b.into()).0 as i16),
        Operator::Remainder => fold(first, rest, out, |a, b| divide(a.into(), b.into()).1 as i16),
        Operator::If => {
            let (then, otherwise) = (operand(1), operand(2));
            *out = std::array::from_fn(|at| if first[at] != 0 { then[at] } else { otherwise[at] });
        }
        Operator::Element => {
            out.fill(0);
            for (item, place) in rest.zip(1..) {
                (0..BATCH).for_each(|at| out[at] |= if first[at] == place { item[at] } else { 0 });
            }
        }
        Operator::Connected(_) | Operator::Disconnected(_) => unreachable!("it has no effort"),
        Operator::Equal => fold(first, rest, out, |a, b| (a == b).into()),
        Operator::NotEqual => fold(first, rest, out, |a, b| (a != b).into()),
        Operator::Less => fold(first, rest, out, |a, b| (a < b).into()),
        Operator::AtMost => fold(first, rest, out, |a, b| (a <= b).into()),
        Operator::Greater => fold(first, rest, out, |a, b| (a > b).into()),
        Operator::AtLeast => fold(first, rest, out, |a, b| (a >= b).into()),
    }
}

/// There are at least two operands.
fn fold<'a>(
    first: &Column,
    rest: impl Iterator<Item = &'a Column>,
    out: &mut Column,
    operation: impl Fn(i16, i16) -> i16,
) {
    for (index, column) in rest.enumerate() {
        match index {
            0 => (0..BATCH).for_each(|at| out[at] = operation(first[at], column[at])),
            _ => (0..BATCH).for_each(|at| out[at] = operation(out[at], column[at])),
        }
    }
}
