//! The numbers that the values of a variable stand for.

use std::fmt;
use std::ops::RangeInclusive;

use base::prose;

use super::{Digit, Digits, MAX_SIZE};

/// The solver's values count from 1. Each stands for the number in that place of the scale.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scale {
    numbers: [i16; MAX_SIZE],
    count: u8,
}

impl Scale {
    pub(crate) const LIMITS: RangeInclusive<i32> = -9999..=9999;

    /// None if the numbers are too many, or one is beyond the limits. They must all differ.
    pub fn new(numbers: impl IntoIterator<Item = i32>) -> Option<Scale> {
        let mut scale = Scale { numbers: [0; MAX_SIZE], count: 0 };
        for number in numbers {
            let place = scale.numbers.get_mut(usize::from(scale.count))?;
            *place = Scale::LIMITS.contains(&number).then_some(number as i16)?;
            scale.count += 1;
        }
        Some(scale)
    }

    /// So many numbers in a row.
    pub fn counting(first: i32, count: usize) -> Scale {
        Scale::new((first..).take(count)).expect("no grid has more digits than a scale")
    }

    pub fn count(self) -> usize {
        self.count.into()
    }

    pub fn digits(self) -> Digits {
        Digits::all(self.count())
    }

    pub fn iter(self) -> impl Iterator<Item = i32> + Clone {
        self.numbers.into_iter().take(self.count()).map(i32::from)
    }

    pub fn number(&self, digit: Digit) -> i32 {
        self.numbers[usize::from(digit) - 1].into()
    }

    pub fn digit(self, number: i32) -> Option<Digit> {
        self.iter().position(|own| own == number).map(|index| index as Digit + 1)
    }

    /// The digits whose numbers pass a test.
    pub fn select(self, test: impl Fn(i32) -> bool) -> Digits {
        self.digits().iter().filter(|&digit| test(self.number(digit))).collect()
    }

    pub fn lowest(self) -> i32 {
        self.iter().min().unwrap_or(0)
    }

    pub fn highest(self) -> i32 {
        self.iter().max().unwrap_or(0)
    }

    pub fn sorted(self) -> Vec<i32> {
        let mut numbers = Vec::from_iter(self.iter());
        numbers.sort_unstable();
        numbers
    }

    /// Whether each digit stands for itself.
    pub fn is_plain(self) -> bool {
        self.iter().zip(1..).all(|(number, digit)| number == digit)
    }

    /// An offset and a step, if each number is the offset plus its digit times the step.
    pub(crate) fn progression(self) -> Option<(i32, i32)> {
        let step = if self.count > 1 { self.number(2) - self.number(1) } else { 1 };
        let offset = self.number(1) - step;
        self.iter()
            .zip(1..)
            .all(|(it, digit)| it == offset + digit * step)
            .then_some((offset, step))
    }

    /// Its first and last number, if it counts from one to the other.
    pub fn ends(self) -> Option<[i32; 2]> {
        matches!(self.progression(), Some((_, 1))).then(|| [self.lowest(), self.highest()])
    }
}

/// "1 to 9", or "0, 2 and 5"
impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.ends().filter(|_| self.count > 2) {
            Some([first, last]) => write!(formatter, "{first} to {last}"),
            None => formatter.write_str(&prose::and(self.iter())),
        }
    }
}

impl fmt::Debug for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
