//! Marks on edges, and what it means that an edge has none.

use base::prose;
use serde_json::Value;

use super::table::{DIFFERENCES, RATIOS};
use super::{Importer, Outcome, places};
use crate::link::json::Lenient;

/// No grid has more numbers that could be ruled out.
const MAX_NEGATIVES: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Difference,
    Ratio,
    Sum,
}

impl Relation {
    fn of(element: &Value) -> Relation {
        match () {
            _ if element["type"] == DIFFERENCES => Relation::Difference,
            _ if element["type"] == RATIOS => Relation::Ratio,
            _ => Relation::Sum,
        }
    }

    /// None for a sum that has no number yet.
    fn head(self, number: Option<i32>) -> Option<String> {
        Some(match (self, number) {
            (Relation::Difference, None | Some(1)) => "white".into(),
            (Relation::Difference, Some(number)) => format!("white {number}"),
            (Relation::Ratio, None | Some(2)) => "black".into(),
            (Relation::Ratio, Some(number)) => format!("black {number}"),
            (Relation::Sum, Some(5)) => "v".into(),
            (Relation::Sum, Some(10)) => "x".into(),
            (Relation::Sum, number) => format!("sum {}", number?),
        })
    }

    /// Its name, and an expression that says that `a` and `b` do not have it with the number `n`.
    fn denial(self) -> (&'static str, &'static str) {
        match self {
            Relation::Difference => ("difference", "abs(a - b) != n"),
            Relation::Ratio => ("ratio", "a != n * b"),
            Relation::Sum => ("sum", "a + b != n"),
        }
    }
}

impl Importer<'_> {
    pub(super) fn edges(&mut self, element: &Value) -> Outcome {
        for clue in element["clues"].items() {
            if let Some(head) = Relation::of(element).head(clue["value"].integer()) {
                self.linked.state(&head, &places::edge(&clue["edge"], self.geometry())?);
            }
        }
        let numbers = element["negative"].items().iter().filter_map(Lenient::integer);
        let mut numbers = Vec::from_iter(numbers.take(MAX_NEGATIVES));
        numbers.sort_unstable();
        if !numbers.is_empty() {
            self.negative(element, &numbers);
        }
        Ok(())
    }

    /// The families whose marks free an edge from the element's negative rule.
    fn exemptions(&self, element: &Value) -> &'static [&'static str] {
        // A dot of the other colour counts unless its own element says that it does not.
        let is_stricter = |kind: u32, flag: &str| {
            self.elements.iter().any(|it| {
                it["type"] == kind && !it["clues"].items().is_empty() && it[flag] == false
            })
        };
        let is_other_sum = |it: &Value| !matches!(it["value"].integer(), None | Some(5 | 10));
        match Relation::of(element) {
            Relation::Difference if is_stricter(RATIOS, "overrideNegativeDifferences") => {
                &["white"]
            }
            Relation::Ratio if is_stricter(DIFFERENCES, "overrideNegativeRatios") => &["black"],
            Relation::Difference | Relation::Ratio => &["white", "black"],
            Relation::Sum if element["clues"].items().iter().any(is_other_sum) => {
                &["x", "v", "sum"]
            }
            Relation::Sum => &["x", "v"],
        }
    }

    fn negative(&mut self, element: &Value, numbers: &[i32]) {
        let (relation, marks) = (Relation::of(element), self.exemptions(element));
        match (relation, numbers, marks) {
            (Relation::Difference, [1], ["white", "black"]) => self.linked.add_rule("all-white"),
            (Relation::Ratio, [2], ["white", "black"]) => self.linked.add_rule("all-black"),
            (_, [5, 10], ["x", "v"]) => self.linked.add_rule("all-xv"),
            (_, [10], ["x", "v"]) => self.linked.add_rule("all-x"),
            (_, [5], ["x", "v"]) => self.linked.add_rule("all-v"),
            _ => {
                let (name, test) = relation.denial();
                let rule = format!("no-{name}-{}", prose::join(numbers, "-"));
                let marked = prose::join(marks.iter().map(|it| format!("every({it})")), " + ");
                self.linked.define(&format!(
                    "define {rule}(): all(\n  {test} for n in {numbers:?} for a in grid for b in adjacent(a)\n  \
                     if not any(among(a, mark) and among(b, mark) for mark in {marked})\n)\n\
                     draw {rule}: nothing \"Neighbours without a mark between them do not have a {name} of {}.\"\n{rule}:",
                    prose::or(numbers)
                ));
            }
        }
    }
}
