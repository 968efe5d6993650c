//! Works out a formula for hundreds of ways to fill its cells at a time, in loops that the compiler
//! turns into vector instructions.

use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, Mul, Neg};

use multiversion::multiversion;
use rustc_hash::FxHashMap;
use solver::{Formula, Operation, Operator, Term, divide};

pub(super) const BATCH: usize = 512;

/// One term's value for each filling in a batch.
type Column<N> = [N; BATCH];

/// The narrower it is, the more fit into a vector. A sum or a product may overflow on its way, as long
/// as its result fits.
pub(super) trait Number:
    Copy
    + Ord
    + Add<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
{
    fn new(number: i64) -> Self;
    fn get(self) -> i64;
}

macro_rules! numbers {
    ($($integer:ty),*) => {$(
        impl Number for Wrapping<$integer> {
            fn new(number: i64) -> Self {
                Wrapping(number as $integer)
            }

            fn get(self) -> i64 {
                self.0.into()
            }
        }
    )*};
}

numbers!(i8, i16);

pub(super) struct Batch<N> {
    /// Those of the cells come first.
    columns: Vec<Box<Column<N>>>,
    spare: Box<Column<N>>,
    steps: Vec<Step>,
    length: usize,
    verdicts: Vec<u8>,
}

/// An operation between columns.
struct Step {
    operator: Operator,
    operands: Vec<usize>,
    result: usize,
}

impl<N: Number> Batch<N> {
    pub(super) fn new(formula: &Formula, cells: usize) -> Batch<N> {
        let column = |number| Box::new([N::new(number); BATCH]);
        let mut columns = vec![column(1); cells];
        let mut places = FxHashMap::from_iter((0..cells).map(|cell| (Term::Var(cell), cell)));
        let mut last_uses = FxHashMap::default();
        for (index, operation) in formula.operations.iter().enumerate() {
            last_uses.extend(operation.operands.iter().map(|&operand| (operand, index)));
        }
        // A column is used again once its term is done with, so that they all stay in the cache.
        let (mut steps, mut free) = (Vec::new(), Vec::new());
        for (index, &Operation { operator, ref operands }) in formula.operations.iter().enumerate()
        {
            let mut add = |number| {
                columns.push(column(number));
                columns.len() - 1
            };
            let place =
                |&it: &Term| *places.entry(it).or_insert_with(|| add(it.number().unwrap_or(0)));
            let own = operands.iter().map(place).collect();
            let is_done = |it: &&Term| matches!(it, Term::Operation(_)) && last_uses[it] == index;
            free.extend(operands.iter().filter(is_done).filter_map(|it| places.remove(it)));
            let result = free.pop().unwrap_or_else(|| add(0));
            places.insert(Term::Operation(index), result);
            steps.push(Step { operator, operands: own, result });
        }
        Batch { columns, spare: column(0), steps, length: 0, verdicts: Vec::new() }
    }

    /// Adds fillings that all begin with `head`. There is a list of digits for each further cell.
    pub(super) fn extend(&mut self, head: &[u8], tails: &[Vec<N>]) {
        let (mut done, count) = (0, tails[0].len());
        while done < count {
            let now = (count - done).min(BATCH - self.length);
            let mut columns = self.columns.iter_mut().map(|it| &mut it[self.length..][..now]);
            head.iter().zip(&mut columns).for_each(|(&digit, it)| it.fill(N::new(digit.into())));
            tails.iter().zip(columns).for_each(|(own, it)| it.copy_from_slice(&own[done..][..now]));
            (done, self.length) = (done + now, self.length + now);
            if self.length == BATCH {
                self.flush();
            }
        }
    }

    /// For each filling, 1 if the formula is true and otherwise 0.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.flush();
        self.verdicts
    }

    fn flush(&mut self) {
        for Step { operator, operands, result } in &self.steps {
            calculate(*operator, operands.len(), |at| &self.columns[operands[at]], &mut self.spare);
            std::mem::swap(&mut self.spare, &mut self.columns[*result]);
        }
        let root = self.steps.last().map_or(&[][..], |it| &self.columns[it.result][..self.length]);
        self.verdicts.extend(root.iter().map(|&truth| u8::from(truth != N::new(0))));
        self.length = 0;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn calculate<'a, N: Number + 'a>(
    operator: Operator,
    count: usize,
    operand: impl Fn(usize) -> &'a Column<N>,
    out: &mut Column<N>,
) {
    let (first, rest) = (operand(0), (1..count).map(&operand));
    let (zero, truth) = (N::new(0), |holds: bool| N::new(holds.into()));
    let mut any_equal = |pairs: &mut dyn Iterator<Item = (usize, usize)>, is_negated: bool| {
        out.fill(zero);
        for (a, b) in pairs.map(|(a, b)| (operand(a), operand(b))) {
            (0..BATCH).for_each(|at| out[at] = out[at] | truth(a[at] == b[at]));
        }
        out.iter_mut().for_each(|found| *found = truth(*found != truth(is_negated)));
    };
    match operator {
        Operator::In | Operator::NotIn => {
            any_equal(&mut (1..count).map(|item| (0, item)), operator == Operator::NotIn)
        }
        Operator::Distinct | Operator::NotDistinct => {
            let mut pairs = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
            any_equal(&mut pairs, operator == Operator::Distinct)
        }
        Operator::Add => fold(first, rest, out, N::add),
        Operator::Multiply => fold(first, rest, out, N::mul),
        Operator::And => fold(first, rest, out, N::bitand),
        Operator::Or => fold(first, rest, out, N::bitor),
        Operator::Min => fold(first, rest, out, |a, b| if a < b { a } else { b }),
        Operator::Max => fold(first, rest, out, |a, b| if a < b { b } else { a }),
        Operator::Negate => *out = first.map(N::neg),
        Operator::Abs => *out = first.map(|it| if it < zero { -it } else { it }),
        Operator::Quotient => fold(first, rest, out, |a, b| N::new(divide(a.get(), b.get()).0)),
        Operator::Remainder => fold(first, rest, out, |a, b| N::new(divide(a.get(), b.get()).1)),
        Operator::If => {
            let (then, other) = (operand(1), operand(2));
            *out = std::array::from_fn(|at| if first[at] != zero { then[at] } else { other[at] });
        }
        Operator::Element => {
            out.fill(zero);
            // The index cannot reach a place that it is too narrow to hold.
            for (item, place) in
                rest.zip((1..).take_while(|&it| N::new(it).get() == it).map(N::new))
            {
                (0..BATCH)
                    .for_each(|at| out[at] = if first[at] == place { item[at] } else { out[at] });
            }
        }
        Operator::Connected(_) | Operator::Disconnected(_) => unreachable!("it has no effort"),
        Operator::Equal => fold(first, rest, out, |a, b| truth(a == b)),
        Operator::NotEqual => fold(first, rest, out, |a, b| truth(a != b)),
        Operator::Less => fold(first, rest, out, |a, b| truth(a < b)),
        Operator::AtMost => fold(first, rest, out, |a, b| truth(a <= b)),
        Operator::Greater => fold(first, rest, out, |a, b| truth(a > b)),
        Operator::AtLeast => fold(first, rest, out, |a, b| truth(a >= b)),
    }
}

/// There are at least two operands.
#[inline(always)]
fn fold<'a, N: Number + 'a>(
    first: &Column<N>,
    rest: impl Iterator<Item = &'a Column<N>>,
    out: &mut Column<N>,
    operation: impl Fn(N, N) -> N,
) {
    for (index, column) in rest.enumerate() {
        match index {
            0 => (0..BATCH).for_each(|at| out[at] = operation(first[at], column[at])),
            _ => (0..BATCH).for_each(|at| out[at] = operation(out[at], column[at])),
        }
    }
}
