//! Interval arithmetic: what an operation can come to while its operands are not known exactly.

use super::{Graph, Operator, Term, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    /// No term may lie further from zero. Beyond it, bounds stop growing and are no longer right.
    pub const LIMIT: i64 = 1_000_000_000_000_000_000;
    const UNKNOWN_TRUTH: Bounds = Bounds { low: 0, high: 1 };

    #[inline]
    pub const fn exactly(number: i64) -> Bounds {
        Bounds { low: number, high: number }
    }

    #[inline]
    pub fn of_values(values: Values) -> Bounds {
        Bounds { low: values.lowest().into(), high: values.highest().into() }
    }

    #[inline]
    pub fn exact(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// The greatest distance from zero.
    #[inline]
    pub fn magnitude(self) -> i64 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }

    pub fn meets(self, other: Bounds) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    /// The bounds of an operation, from those of its operands.
    #[inline]
    pub fn of(operator: Operator, operands: &[Term], bounds: impl Fn(Term) -> Bounds) -> Bounds {
        let all = || operands.iter().map(|&term| bounds(term));
        let at = |index: usize| bounds(operands[index]);
        let both_ends = |pick: fn(i64, i64) -> i64, start: i64| {
            all().fold(Bounds::exactly(start), |a, b| Bounds {
                low: pick(a.low, b.low),
                high: pick(a.high, b.high),
            })
        };
        match operator {
            Operator::Add => sum(all()),
            Operator::Negate => at(0).negated(),
            Operator::Multiply => {
                all().fold(Bounds::exactly(1), |a, b| corners(a, b, i64::saturating_mul))
            }
            Operator::Remainder => remainder(at(0), at(1)),
            Operator::Quotient => quotient(at(0), at(1)),
            Operator::Abs => {
                let Bounds { low, high } = at(0);
                Bounds { low: low.max(high.saturating_neg()).max(0), high: at(0).magnitude() }
            }
            Operator::Min => both_ends(i64::min, i64::MAX),
            Operator::Max => both_ends(i64::max, i64::MIN),
            Operator::And => both_ends(i64::min, 1),
            Operator::Or => both_ends(i64::max, 0),
            Operator::If => match at(0).exact() {
                Some(0) => at(2),
                Some(_) => at(1),
                None => at(1).cover(at(2)),
            },
            Operator::Element => {
                let (Bounds { low, high }, last) = (at(0), operands.len() as i64 - 1);
                let items = (low.max(1)..=high.min(last)).map(|index| at(index as usize));
                let none = (low < 1 || high > last).then_some(Bounds::exactly(0));
                items.chain(none).reduce(Bounds::cover).unwrap_or(Bounds::exactly(0))
            }
            Operator::Connected(columns) => is_connected(all(), columns),
            Operator::Disconnected(columns) => is_connected(all(), columns).opposite(),
            Operator::Equal => equal(at(0), at(1)),
            Operator::NotEqual => equal(at(0), at(1)).opposite(),
            Operator::Less => less(at(0), at(1)),
            Operator::AtLeast => less(at(0), at(1)).opposite(),
            Operator::Greater => less(at(1), at(0)),
            Operator::AtMost => less(at(1), at(0)).opposite(),
            Operator::In => is_among(at(0), all().skip(1)),
            Operator::NotIn => is_among(at(0), all().skip(1)).opposite(),
            Operator::Distinct => are_distinct(all()),
            Operator::NotDistinct => are_distinct(all()).opposite(),
        }
    }

    pub(crate) fn cover(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn negated(self) -> Bounds {
        Bounds { low: self.high.saturating_neg(), high: self.low.saturating_neg() }
    }

    fn truth(is_sure: bool, is_possible: bool) -> Bounds {
        Bounds { low: is_sure.into(), high: is_possible.into() }
    }

    fn opposite(self) -> Bounds {
        Bounds { low: 1 - self.high, high: 1 - self.low }
    }
}

fn sum(terms: impl Iterator<Item = Bounds>) -> Bounds {
    let (low, high) = terms.fold((0, 0), |(low, high), term| {
        (low + i128::from(term.low), high + i128::from(term.high))
    });
    let narrow = |wide: i128| wide.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    Bounds { low: narrow(low), high: narrow(high) }
}

/// For an operation that takes its extremes where its operands do.
fn corners(a: Bounds, b: Bounds, operation: fn(i64, i64) -> i64) -> Bounds {
    let values = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]
        .map(|(a, b)| operation(a, b));
    let [low, high] = [i64::min, i64::max].map(|pick| values.into_iter().fold(values[0], pick));
    Bounds { low, high }
}

/// The quotient, rounded down, and what is left over. Both are 0 for a divisor of 0.
pub fn divide(dividend: i64, divisor: i64) -> (i64, i64) {
    match (dividend.checked_div(divisor), dividend.checked_rem(divisor)) {
        (Some(quotient), Some(rest)) if rest != 0 && (rest < 0) != (divisor < 0) => {
            (quotient - 1, rest + divisor)
        }
        (Some(quotient), Some(rest)) => (quotient, rest),
        _ => (0, 0),
    }
}

fn quotient(dividend: Bounds, divisor: Bounds) -> Bounds {
    match divisor.exact() {
        None if divisor.meets(Bounds::exactly(0)) => {
            Bounds { low: -dividend.magnitude(), high: dividend.magnitude() }
        }
        _ => corners(dividend, divisor, |a, b| divide(a, b).0),
    }
}

fn remainder(dividend: Bounds, divisor: Bounds) -> Bounds {
    if let Some(divisor) = divisor.exact() {
        let [(first, low), (last, high)] =
            [dividend.low, dividend.high].map(|it| divide(it, divisor));
        if first == last {
            return Bounds { low, high };
        }
    }
    Bounds {
        low: divisor.low.saturating_add(1).min(0),
        high: divisor.high.saturating_sub(1).max(0),
    }
}

fn equal(a: Bounds, b: Bounds) -> Bounds {
    Bounds::truth(a == b && a.low == a.high, a.meets(b))
}

fn less(a: Bounds, b: Bounds) -> Bounds {
    Bounds::truth(a.high < b.low, a.low < b.high)
}

fn is_among(wanted: Bounds, items: impl Iterator<Item = Bounds>) -> Bounds {
    let either = |a: Bounds, b: Bounds| Bounds { low: a.low | b.low, high: a.high | b.high };
    items.map(|item| equal(wanted, item)).fold(Bounds::exactly(0), either)
}

fn are_distinct(terms: impl Iterator<Item = Bounds>) -> Bounds {
    let mut terms: Vec<Bounds> = terms.collect();
    terms.sort_unstable_by_key(|term| (term.low, term.high));
    let highest = terms.iter().map(|term| term.high).max();
    let width = terms.first().zip(highest).map_or(0, |(first, last)| last.abs_diff(first.low));
    let is_crowded = terms.len() as u64 > width.saturating_add(1);
    if is_crowded || terms.windows(2).any(|pair| equal(pair[0], pair[1]).low == 1) {
        Bounds::exactly(0)
    } else if terms.windows(2).all(|pair| pair[0].high < pair[1].low) {
        Bounds::exactly(1)
    } else {
        Bounds::UNKNOWN_TRUTH
    }
}

fn is_connected(nodes: impl Iterator<Item = Bounds>, columns: u8) -> Bounds {
    let graph = Graph::lattice(nodes.collect(), columns.into(), Bounds::exactly(1));
    let (is_sure, is_possible) = (|it: Bounds| it.low == 1, |it: Bounds| it.high == 1);
    let is_settled = graph.nodes.iter().all(|node| node.exact().is_some());
    let may_hold = graph.joins(is_sure, is_possible);
    Bounds::truth(may_hold && is_settled, may_hold)
}
