//! Whole numbers as literals. Each value has one for "is this", through which tables work, and one for
//! "is at least this", through which sums and comparisons pass their bounds on.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::sums::Window;
use super::{Encoded, Encoding};
use crate::sat::Lit;
use crate::{Operator, Value, Var};

/// An index into [`Numbers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Number(usize);

#[derive(Clone, Copy)]
struct Level {
    value: i64,
    is: Lit,
    at_least: Lit,
}

#[derive(Default)]
pub(super) struct Numbers {
    /// The values of each, in rising order.
    levels: Vec<Vec<Level>>,
    constants: FxHashMap<i64, Number>,
    /// Rules often compare the same totals in several ways, so equal operations share their result.
    pub(super) results: FxHashMap<(Operator, Vec<Number>, Window), Number>,
}

impl Encoding<'_> {
    pub(super) fn constant(&mut self, value: i64) -> Number {
        let known = self.numbers.constants.get(&value).copied();
        let level = Level { value, is: self.truth, at_least: self.truth };
        let number = known.unwrap_or_else(|| self.keep(vec![level]));
        *self.numbers.constants.entry(value).or_insert(number)
    }

    /// 1 if the literal is true, and else 0.
    pub(super) fn bit(&mut self, literal: Lit) -> Number {
        self.one_of([(0, !literal), (1, literal)])
    }

    pub(super) fn of_var(&mut self, var: Var) -> Number {
        let number = self.var_numbers[var].unwrap_or_else(|| {
            let cases = self.literals[var].clone().into_iter();
            self.one_of(cases.map(|(value, literal): (Value, Lit)| (value.into(), literal)))
        });
        *self.var_numbers[var].insert(number)
    }

    pub(super) fn values_of(&self, number: Number) -> Vec<i64> {
        self.levels(number).iter().map(|level| level.value).collect()
    }

    /// Its lowest and its highest value.
    pub(super) fn range(&self, number: Number) -> (i64, i64) {
        let levels = self.levels(number);
        (levels[0].value, levels[levels.len() - 1].value)
    }

    pub(super) fn equals(&self, number: Number, value: i64) -> Lit {
        let level = self.first_from(number, value).filter(|level| level.value == value);
        level.map_or(!self.truth, |level| level.is)
    }

    pub(super) fn at_least(&self, number: Number, value: i64) -> Lit {
        self.first_from(number, value).map_or(!self.truth, |level| level.at_least)
    }

    pub(super) fn mapped(&mut self, number: Number, function: impl Fn(i64) -> i64) -> Number {
        let changed = |level: &Level| Level { value: function(level.value), ..*level };
        let levels = Vec::from_iter(self.levels(number).iter().map(changed));
        if levels.is_sorted_by(|a, b| a.value < b.value) {
            return self.keep(levels);
        }
        self.one_of(levels.into_iter().map(|level| (level.value, level.is)))
    }

    pub(super) fn negated(&mut self, number: Number) -> Number {
        let mirrored = |it: &Level| Level {
            value: -it.value,
            is: it.is,
            at_least: !self.at_least(number, it.value + 1),
        };
        self.keep(self.levels(number).iter().rev().map(mirrored).collect())
    }

    /// Any function of two numbers.
    pub(super) fn table(
        &mut self,
        operands @ [a, b]: [Number; 2],
        function: impl Fn(i64, i64) -> i64,
    ) -> Encoded<Number> {
        match (self.levels(a), self.levels(b)) {
            (&[Level { value: x, .. }], _) => return Ok(self.mapped(b, |y| function(x, y))),
            (_, &[Level { value: y, .. }]) => return Ok(self.mapped(a, |x| function(x, y))),
            _ => {}
        }
        let pairs = self.pairs(operands)?;
        let case = |(x, y)| (function(x, y), self.all([self.equals(a, x), self.equals(b, y)]));
        let cases = Vec::from_iter(pairs.into_iter().map(case));
        Ok(self.one_of(cases))
    }

    pub(super) fn chosen(&mut self, condition: Lit, if_true: Number, if_false: Number) -> Number {
        let result = self.unknown([self.values_of(if_true), self.values_of(if_false)].concat());
        self.equal_if(condition, result, if_true);
        self.equal_if(!condition, result, if_false);
        result
    }

    /// The item that the index picks, counting from 1, or else 0.
    pub(super) fn element(&mut self, index: Number, items: &[Number]) -> Number {
        let zero = self.constant(0);
        let item =
            |at: i64| usize::try_from(at - 1).ok().and_then(|it| items.get(it)).unwrap_or(&zero);
        let cases = Vec::from_iter(self.values_of(index).into_iter().map(|at| (at, *item(at))));
        let values = |&(at, item): &(i64, Number)| (at, self.values_of(item));
        let values = BTreeMap::from_iter(cases.iter().map(values));
        if values.values().all(|own| own.len() == 1) {
            return self.mapped(index, |at| values[&at][0]);
        }
        let result = self.unknown(values.into_values().flatten());
        cases
            .into_iter()
            .for_each(|(at, item)| self.equal_if(self.equals(index, at), result, item));
        result
    }

    pub(super) fn equal_if(&mut self, guard: Lit, a: Number, b: Number) {
        let mut values = [self.values_of(a), self.values_of(b)].concat();
        values.sort_unstable();
        values.dedup();
        for value in values {
            self.tie_if(guard, self.equals(a, value), self.equals(b, value));
            self.tie_if(guard, self.at_least(a, value), self.at_least(b, value));
        }
    }

    pub(super) fn are_equal(&mut self, a: Number, b: Number) -> Lit {
        match (self.levels(a), self.levels(b)) {
            (&[Level { value, .. }], _) => self.equals(b, value),
            (_, &[Level { value, .. }]) => self.equals(a, value),
            _ => {
                let are_equal = self.fresh();
                self.equal_if(are_equal, a, b);
                for value in self.values_of(a) {
                    self.add([are_equal, !self.equals(a, value), !self.equals(b, value)]);
                }
                are_equal
            }
        }
    }

    pub(super) fn is_less(&mut self, a: Number, b: Number) -> Lit {
        match (self.levels(a), self.levels(b)) {
            (&[Level { value, .. }], _) => self.at_least(b, value + 1),
            (_, &[Level { value, .. }]) => !self.at_least(a, value),
            _ => {
                let is_less = self.fresh();
                for value in self.values_of(a) {
                    self.add([!is_less, !self.at_least(a, value), self.at_least(b, value + 1)]);
                }
                for value in self.values_of(b) {
                    self.add([is_less, !self.at_least(b, value), self.at_least(a, value)]);
                }
                is_less
            }
        }
    }

    /// The number that has the value of the one case that is true.
    fn one_of(&mut self, cases: impl IntoIterator<Item = (i64, Lit)>) -> Number {
        let mut by_value: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
        for (value, literal) in cases.into_iter().filter(|it| it.1 != !self.truth) {
            by_value.entry(value).or_default().push(literal);
        }
        let cases = Vec::from_iter(
            by_value.into_iter().map(|(value, literals)| (value, self.any(literals))),
        );
        match cases[..] {
            // Without any case the problem has no solution, so any number will do.
            [] => self.constant(0),
            [(value, _)] => self.constant(value),
            [(low, _), (high, is)] => self.keep(vec![
                Level { value: low, is: !is, at_least: self.truth },
                Level { value: high, is, at_least: is },
            ]),
            _ => self.ordered(cases),
        }
    }

    /// A new number that has one of these values.
    pub(super) fn unknown(&mut self, values: impl IntoIterator<Item = i64>) -> Number {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        if let [low, high] = values[..] {
            let is_high = self.fresh();
            return self.one_of([(low, !is_high), (high, is_high)]);
        }
        let cases = values.into_iter().map(|value| (value, self.fresh())).collect();
        self.ordered(cases)
    }

    /// Adds the literals for "at least", which also make exactly one of the cases true.
    fn ordered(&mut self, cases: Vec<(i64, Lit)>) -> Number {
        let level = |(index, (value, is))| Level {
            value,
            is,
            at_least: if index == 0 { self.truth } else { self.fresh() },
        };
        let levels = Vec::from_iter(cases.into_iter().enumerate().map(level));
        for (index, &Level { is, at_least, .. }) in levels.iter().enumerate() {
            let is_above = levels.get(index + 1).map_or(!self.truth, |next| next.at_least);
            self.add([!is_above, at_least]);
            self.add([!is, at_least]);
            self.add([!is, !is_above]);
            self.add([is, !at_least, is_above]);
        }
        self.keep(levels)
    }

    pub(super) fn pairs(&self, [a, b]: [Number; 2]) -> Encoded<Vec<(i64, i64)>> {
        let (first, second) = (self.levels(a), self.levels(b));
        self.make_room(4 * first.len() * second.len())?;
        Ok(first.iter().flat_map(|x| second.iter().map(|y| (x.value, y.value))).collect())
    }

    fn keep(&mut self, levels: Vec<Level>) -> Number {
        self.numbers.levels.push(levels);
        Number(self.numbers.levels.len() - 1)
    }

    fn levels(&self, number: Number) -> &[Level] {
        &self.numbers.levels[number.0]
    }

    fn first_from(&self, number: Number, value: i64) -> Option<&Level> {
        let levels = self.levels(number);
        levels.get(levels.partition_point(|level| level.value < value))
    }
}
