//! Hidden numbers, and the variables that hold them.

use solver::Var;

use crate::{Digit, Digits, MAX_SIZE, Scale};

/// Some hidden numbers with the same choices. If those are more than a variable can hold, each number
/// takes two, as a number of two digits would.
#[derive(Clone, Debug)]
pub struct HiddenNumbers {
    pub(super) first: Var,
    pub choices: Vec<i32>,
}

impl HiddenNumbers {
    /// How far apart the lowest and the highest of many choices may lie, both included.
    pub(crate) const MAX_SPAN: usize = MAX_SIZE * MAX_SIZE;

    /// The scale of each variable of one number, which is the sum of theirs.
    pub(crate) fn scales(&self) -> Vec<Scale> {
        if let Some(scale) = Scale::new(self.choices.iter().copied()) {
            return vec![scale];
        }
        let (lowest, highest) = self.ends();
        let base = (highest - lowest).isqrt() + 1;
        let coarse = Scale::new((lowest..=highest).step_by(base as usize));
        vec![coarse.expect("the span has been checked"), Scale::counting(0, base as usize)]
    }

    fn ends(&self) -> (i32, i32) {
        let all = || self.choices.iter().copied();
        (all().min().unwrap_or(0), all().max().unwrap_or(0))
    }

    /// The variables of the number with this index, each with its scale.
    pub(crate) fn parts(&self, index: usize) -> Vec<(Var, Scale)> {
        let scales = self.scales();
        (self.first + index * scales.len()..).zip(scales).collect()
    }

    /// The variable of a number that needs only one.
    pub fn var(&self, index: usize) -> Var {
        self.first + index
    }

    /// What each variable of a number holds if that is the `choice`.
    pub(crate) fn spelling(&self, index: usize, choice: i32) -> Vec<(Var, Digits)> {
        let parts = self.parts(index);
        let fine = parts.get(1).map_or(0, |it| (choice - self.ends().0) % it.1.count() as i32);
        let spelt = |((var, scale), own): ((Var, Scale), i32)| (var, scale.select(|it| it == own));
        parts.into_iter().zip([choice - fine, fine]).map(spelt).collect()
    }

    /// The choices that a number has left while the variables have these domains.
    pub fn options(&self, index: usize, domains: &[Digits]) -> Vec<i32> {
        let fits =
            |(var, digits): (Var, Digits)| domains.get(var).is_none_or(|it| it.meets(digits));
        let is_left = |&choice: &i32| self.spelling(index, choice).into_iter().all(fits);
        self.choices.iter().copied().filter(is_left).collect()
    }

    pub fn number(&self, index: usize, solution: &[Digit]) -> i32 {
        self.parts(index).into_iter().map(|(var, scale)| scale.number(solution[var])).sum()
    }
}
