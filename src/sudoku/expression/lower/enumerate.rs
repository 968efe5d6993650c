//! Builds a diagram by trying every way to fill the cells. The formula is worked out for hundreds of
//! ways at a time, in loops that the compiler turns into vector instructions.

use rustc_hash::FxHashMap;

use super::diagrams::{Outcome, Problem};
use crate::sudoku::{
    Diagram, DiagramBuilder, Digit, Digits, Edges, Formula, Operation, Operator, Term, divide,
};

const BATCH: usize = 256;
const MAX_CELLS: usize = 16;
const MAX_OPERANDS: usize = 5000;

/// One term's value for each filling in a batch.
type Column = [i16; BATCH];

/// None if the formula is too long, or its numbers too large.
pub(super) fn effort(Problem { formula, size, apart, .. }: &Problem) -> Option<u64> {
    if apart.len() > MAX_CELLS || formula.size() > MAX_OPERANDS {
        return None;
    }
    let mut fillings: u64 = 1;
    for earlier in apart {
        // Earlier cells that also differ from each other each take a digit away.
        let mut clique: Vec<usize> = Vec::new();
        for &cell in earlier {
            if clique.iter().all(|member| apart[cell].contains(member)) {
                clique.push(cell);
            }
        }
        fillings = fillings.saturating_mul(size.saturating_sub(clique.len()).max(1) as u64);
    }
    let evaluation = formula.evaluate(apart.iter().map(|_| Digits::all(*size)));
    let mut passes = 0;
    for Operation { operator, operands } in &formula.operations {
        let fits = |&term: &Term| evaluation.bounds(term).magnitude() <= i16::MAX.into();
        operands.iter().all(fits).then_some(())?;
        passes += match operator {
            Operator::Remainder | Operator::Quotient => 40,
            Operator::Distinct | Operator::NotDistinct => operands.len().pow(2) / 2,
            _ => operands.len(),
        };
    }
    Some(fillings.max(BATCH as u64).saturating_mul(15 + passes as u64 / 8))
}

pub(super) fn diagram(problem: &Problem) -> Outcome {
    let mut table = Table {
        problem,
        digits: [0; MAX_CELLS],
        batch: Batch::new(problem.formula, problem.apart.len()),
        verdicts: Vec::new(),
    };
    table.judge(0);
    table.batch.flush(&mut table.verdicts);
    if table.verdicts.iter().all(|&holds| holds) && !table.verdicts.is_empty() {
        return Outcome::Always;
    }
    let (mut builder, verdicts) = (DiagramBuilder::default(), std::mem::take(&mut table.verdicts));
    let root = table.node(0, &mut verdicts.into_iter(), &mut builder);
    Outcome::Diagram(builder.finish(root).into())
}

/// Goes through the fillings twice in the same order: to judge them, and to build the diagram.
struct Table<'a> {
    problem: &'a Problem<'a>,
    digits: [Digit; MAX_CELLS],
    batch: Batch<'a>,
    verdicts: Vec<bool>,
}

impl Table<'_> {
    fn options(&self, cell: usize) -> Digits {
        let taken = self.problem.apart[cell].iter().map(|&earlier| self.digits[earlier]);
        Digits::all(self.problem.size) - taken.collect()
    }

    fn judge(&mut self, cell: usize) {
        for digit in self.options(cell).iter() {
            self.digits[cell] = digit;
            if cell + 1 < self.problem.apart.len() {
                self.judge(cell + 1);
            } else if self.batch.push(&self.digits) == BATCH {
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
        let mut edges = Edges::default();
        for digit in self.options(cell).iter() {
            self.digits[cell] = digit;
            let next = if cell + 1 < self.problem.apart.len() {
                self.node(cell + 1, verdicts, builder)
            } else {
                verdicts.next()?.then_some(Diagram::END)
            };
            next.into_iter().for_each(|to| edges.add(digit, to));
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
        }
    }

    /// Gives the new length.
    fn push(&mut self, digits: &[Digit]) -> usize {
        for (column, &digit) in self.cells.iter_mut().zip(digits) {
            column[self.length] = digit.into();
        }
        self.length += 1;
        self.length
    }

    fn flush(&mut self, verdicts: &mut Vec<bool>) {
        for (index, operation) in self.formula.operations.iter().enumerate() {
            self.operations[index] = self.calculate(operation);
        }
        verdicts.extend(self.column(self.formula.root)[..self.length].iter().map(|&it| it != 0));
        self.length = 0;
    }

    fn column(&self, term: Term) -> &Column {
        match term {
            Term::Number(number) => &self.numbers[&number],
            Term::Cell(cell) => &self.cells[cell],
            Term::Operation(index) => &self.operations[index],
        }
    }

    /// A sum or a product may overflow on its way, but its result fits.
    fn calculate(&self, Operation { operator, operands }: &Operation) -> Column {
        let (first, rest) =
            (self.column(operands[0]), operands[1..].iter().map(|&it| self.column(it)));
        let any_equal = |own: &Column, others: &[Term]| {
            let matches =
                others.iter().map(|&it| zip(own, self.column(it), |a, b| (a == b).into()));
            matches.fold([0; BATCH], |found, next| zip(&found, &next, |a, b| a | b))
        };
        match operator {
            Operator::Add => fold(first, rest, i16::wrapping_add),
            Operator::Multiply => fold(first, rest, i16::wrapping_mul),
            Operator::Min | Operator::And => fold(first, rest, i16::min),
            Operator::Max | Operator::Or => fold(first, rest, i16::max),
            Operator::Negate => first.map(i16::wrapping_neg),
            Operator::Abs => first.map(i16::wrapping_abs),
            Operator::Quotient => fold(first, rest, |a, b| divide(a.into(), b.into()).0 as i16),
            Operator::Remainder => fold(first, rest, |a, b| divide(a.into(), b.into()).1 as i16),
            Operator::If => {
                let (then, otherwise) = (self.column(operands[1]), self.column(operands[2]));
                std::array::from_fn(|at| if first[at] != 0 { then[at] } else { otherwise[at] })
            }
            Operator::Equal => fold(first, rest, |a, b| (a == b).into()),
            Operator::NotEqual => fold(first, rest, |a, b| (a != b).into()),
            Operator::Less => fold(first, rest, |a, b| (a < b).into()),
            Operator::AtMost => fold(first, rest, |a, b| (a <= b).into()),
            Operator::Greater => fold(first, rest, |a, b| (a > b).into()),
            Operator::AtLeast => fold(first, rest, |a, b| (a >= b).into()),
            Operator::In => any_equal(first, &operands[1..]),
            Operator::NotIn => any_equal(first, &operands[1..]).map(|found| 1 - found),
            Operator::Distinct | Operator::NotDistinct => {
                let repeats = (1..operands.len())
                    .map(|at| any_equal(self.column(operands[at]), &operands[..at]));
                let has_repeat =
                    repeats.fold([0; BATCH], |found, next| zip(&found, &next, |a, b| a | b));
                has_repeat.map(|found| found ^ i16::from(*operator == Operator::Distinct))
            }
        }
    }
}

fn zip(a: &Column, b: &Column, operation: impl Fn(i16, i16) -> i16) -> Column {
    fold(a, [b].into_iter(), operation)
}

fn fold<'a>(
    first: &Column,
    rest: impl Iterator<Item = &'a Column>,
    operation: impl Fn(i16, i16) -> i16,
) -> Column {
    let mut result = *first;
    for column in rest {
        result.iter_mut().zip(column).for_each(|(a, &b)| *a = operation(*a, b));
    }
    result
}
