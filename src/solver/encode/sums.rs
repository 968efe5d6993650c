//! Sums, as balanced trees of partial sums.

use std::ops::RangeInclusive;

use super::numbers::Number;
use super::{Encoded, Encoding};
use crate::Operator;

/// The values of a sum that need telling apart. Any other counts as the nearer end.
pub(super) type Window = RangeInclusive<i64>;

pub(super) const WHOLE: Window = i64::MIN..=i64::MAX;

/// A sum of so few terms is made whole, since other rules may well want it too.
const MAX_SHARED_TERMS: usize = 4;

impl Encoding<'_> {
    pub(super) fn sum(&mut self, terms: &[Number], window: Window) -> Encoded<Number> {
        let (first, second) = match *terms {
            [] => return Ok(self.constant(0)),
            [only] => return Ok(only),
            _ => terms.split_at(terms.len() / 2),
        };
        let (low, high) = self.range_of_sum(terms);
        let (low, high) = match terms.len() {
            ..=MAX_SHARED_TERMS => (low, high),
            _ => ((*window.start()).clamp(low, high), (*window.end()).clamp(low, high)),
        };
        let mut half = |own: &[Number], other: &[Number]| {
            let (least, most) = self.range_of_sum(other);
            self.sum(own, low - most..=high - least)
        };
        let mut halves = [half(first, second)?, half(second, first)?];
        halves.sort_unstable();
        let key = (Operator::Add, halves.to_vec(), low..=high);
        if !self.numbers.results.contains_key(&key) {
            let sum = self.plus(halves, low, high)?;
            self.numbers.results.insert(key.clone(), sum);
        }
        Ok(self.numbers.results[&key])
    }

    /// Sums that start with the same terms share the literals for those.
    pub(super) fn remainder_of_sum(&mut self, terms: &[Number], divisor: i64) -> Encoded<Number> {
        let mut so_far = self.constant(0);
        for &term in terms {
            let key = (Operator::Remainder, vec![so_far, term, self.constant(divisor)], WHOLE);
            if !self.numbers.results.contains_key(&key) {
                let next = self.table([so_far, term], |a, b| (a + b).rem_euclid(divisor))?;
                self.numbers.results.insert(key.clone(), next);
            }
            so_far = self.numbers.results[&key];
        }
        Ok(so_far)
    }

    pub(super) fn range_of_sum(&self, terms: &[Number]) -> (i64, i64) {
        let ranges = terms.iter().map(|&term| self.range(term));
        ranges.fold((0, 0), |(low, high), (least, most)| (low + least, high + most))
    }

    fn plus(&mut self, halves @ [a, b]: [Number; 2], low: i64, high: i64) -> Encoded<Number> {
        for (number, other) in [(a, b), (b, a)] {
            if let [shift] = self.values_of(other)[..] {
                return Ok(self.mapped(number, |value| (value + shift).clamp(low, high)));
            }
        }
        let pairs = self.pairs(halves)?;
        let sum = self.unknown(pairs.iter().map(|(x, y)| (x + y).clamp(low, high)));
        for (x, y) in pairs {
            let total = (x + y).clamp(low, high);
            if total > low {
                self.add([!self.at_least(a, x), !self.at_least(b, y), self.at_least(sum, total)]);
            }
            if total < high {
                let is_more = [self.at_least(a, x + 1), self.at_least(b, y + 1)];
                self.add(is_more.into_iter().chain([!self.at_least(sum, total + 1)]));
            }
        }
        Ok(sum)
    }
}
