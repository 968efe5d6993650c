//! About how many solutions a draft has.

use std::fmt;

use base::{Budget, prose};

use crate::Puzzle;

/// Up to here, solutions are counted one by one.
const MAX_COUNTED: usize = 1000;
/// Most estimates are good enough after a tenth of these, or sooner.
pub const STEPS_FOR_ESTIMATE: u64 = 400_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Estimate {
    Exactly(usize),
    /// The common logarithm of the number, which may be too large for any number type.
    About(f64),
    /// The samples did not agree, so this is only the number of solutions that were seen.
    AtLeast(usize),
}

impl Estimate {
    /// As a JSON number, with two significant digits if it is not exact.
    pub fn number(self) -> Option<String> {
        match self {
            Estimate::Exactly(count) => Some(count.to_string()),
            Estimate::About(log) => {
                let (digits, power) = leading_digits(log, 2);
                Some(format!("{}.{}e{}", digits / 10, digits % 10, power + 1))
            }
            Estimate::AtLeast(_) => None,
        }
    }
}

/// The number, rounded, as some digits times a power of ten.
fn leading_digits(log: f64, count: u32) -> (u32, u32) {
    let power = (log.floor() as u32 + 1).saturating_sub(count);
    match 10_f64.powf(log - f64::from(power)).round() as u32 {
        digits if digits == 10_u32.pow(count) => (digits / 10, power + 1),
        digits => (digits, power),
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Estimate::Exactly(count) => formatter.write_str(&prose::count(count, "solution")),
            Estimate::AtLeast(0) => formatter.write_str("an unknown number of solutions"),
            Estimate::AtLeast(count) => {
                write!(formatter, "at least {}", prose::count(count, "solution"))
            }
            Estimate::About(log) => match leading_digits(log, 1) {
                (digit, power @ ..5) => {
                    write!(formatter, "about {} solutions", digit * 10_u32.pow(power))
                }
                (1, power) => write!(formatter, "about 10^{power} solutions"),
                (digit, power) => write!(formatter, "about {digit} × 10^{power} solutions"),
            },
        }
    }
}

/// It takes at most about so many `steps`, and usually far fewer.
pub fn estimate(puzzle: &Puzzle, steps: u64, budget: &Budget) -> Estimate {
    let counted = budget.within(steps / 12, |budget| super::count(puzzle, MAX_COUNTED, budget));
    if counted.is_finished && counted.count < MAX_COUNTED {
        return Estimate::Exactly(counted.count);
    }
    let (network, domains) = (puzzle.rules.network(), puzzle.domains());
    match budget.within(steps, |budget| solver::estimate(network, domains, steps, budget)) {
        Some(log) if counted.count > 1 => Estimate::About(log.max((counted.count as f64).log10())),
        _ => Estimate::AtLeast(counted.count),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::tests::with_grid;

    #[test]
    fn known_counts_are_met_within_a_factor_of_two() {
        for (rules, size, known) in [
            ("", 6, 28_200_960.0),
            ("", 9, 6.67e21),
            ("rules: diagonal", 6, 8640.0),
            ("box: 1x5", 5, 161_280.0),
        ] {
            let puzzle = Puzzle::parse(&with_grid(rules, size));
            let [first, again] =
                [(); 2].map(|()| estimate(&puzzle, 20_000_000, &Budget::unlimited()));
            assert!(
                matches!(first, Estimate::About(log) if (log - f64::log10(known)).abs() < 0.3),
                "{first} for {known}"
            );
            assert_eq!(first, again);
        }
    }

    #[test]
    fn grids_whose_solutions_are_hard_to_sample_get_an_estimate_too() {
        for (rules, size, known) in
            [("box: 4x4", 16, 5.96e98), ("rules: non-consecutive", 9, 5_287_048.0)]
        {
            let puzzle = Puzzle::parse(&with_grid(rules, size));
            let found = estimate(&puzzle, STEPS_FOR_ESTIMATE, &Budget::unlimited());
            assert!(
                matches!(found, Estimate::About(log) if (log - f64::log10(known)).abs() < 0.3),
                "{found:?}"
            );
        }
    }

    #[test]
    fn it_is_rounded_and_called_an_estimate() {
        let words =
            [6.8e11_f64, 9.7e11, 4321.0].map(|count| Estimate::About(count.log10()).to_string());
        assert_eq!(
            words,
            ["about 7 × 10^11 solutions", "about 10^12 solutions", "about 4000 solutions"]
        );
        assert_eq!(Estimate::About(400.5).number().as_deref(), Some("3.2e400"));
    }
}
