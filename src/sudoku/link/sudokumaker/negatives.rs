//! Marks on edges, and what it means that an edge has none.

use base::prose;
use serde_json::Value;

use super::elements::numbered_clues;
use super::table::{DIFFERENCES, RATIOS};
use super::{Importer, Outcome, places};
use crate::link::json::Lenient;

/// No grid has more numbers that could be ruled out.
const MAX_NEGATIVES: usize = 50;

fn negatives(element: &Value) -> Vec<i32> {
    let mut all = Vec::from_iter(
        element["negative"].items().iter().filter_map(Lenient::integer).take(MAX_NEGATIVES),
    );
    all.sort_unstable();
    all
}

impl Importer<'_> {
    pub(super) fn edges(&mut self, element: &Value) -> Outcome {
        let is = |kind: u32| element["type"] == kind;
        for (clue, number) in numbered_clues(element) {
            let head = match number {
                1 if is(DIFFERENCES) => "white".into(),
                _ if is(DIFFERENCES) => format!("white {number}"),
                2 if is(RATIOS) => "black".into(),
                _ if is(RATIOS) => format!("black {number}"),
                5 => "v".into(),
                10 => "x".into(),
                _ => format!("sum {number}"),
            };
            self.linked.state(&head, &places::edge(&clue["edge"], self.geometry())?);
        }
        if !negatives(element).is_empty() {
            self.negative(element);
        }
        Ok(())
    }

    /// Our own negative rules exempt an edge that has either dot, or either letter.
    fn negative(&mut self, element: &Value) {
        let (numbers, is) = (negatives(element), |kind: u32| element["type"] == kind);
        // A dot of the other colour is exempt only if its element says so.
        let is_stricter = |kind: u32, flag: &str| {
            self.elements.iter().any(|it| {
                it["type"] == kind && !it["clues"].items().is_empty() && it[flag] == false
            })
        };
        let (name, test, marks) = match () {
            _ if is(DIFFERENCES) && is_stricter(RATIOS, "overrideNegativeDifferences") => {
                ("difference", "abs(a - b)", &["white"][..])
            }
            _ if is(DIFFERENCES) => ("difference", "abs(a - b)", &["white", "black"][..]),
            _ if is(RATIOS) && is_stricter(DIFFERENCES, "overrideNegativeRatios") => {
                ("ratio", "", &["black"][..])
            }
            _ if is(RATIOS) => ("ratio", "", &["white", "black"][..]),
            _ => ("sum", "a + b", &["x", "v"][..]),
        };
        match (name, &numbers[..], marks.len()) {
            ("difference", [1], 2) => self.linked.add_rule("all-white"),
            ("ratio", [2], 2) => self.linked.add_rule("all-black"),
            ("sum", [5, 10], _) => self.linked.add_rule("all-xv"),
            ("sum", [10], _) => self.linked.add_rule("all-x"),
            ("sum", [5], _) => self.linked.add_rule("all-v"),
            _ => {
                let test =
                    if test.is_empty() { "a != n * b".into() } else { format!("{test} != n") };
                let rule = format!("no-{name}-{}", prose::join(&numbers, "-"));
                let marked = prose::join(marks.iter().map(|it| format!("every({it})")), " + ");
                self.linked.define(&format!(
                    "define {rule}(): all(\n  {test} for n in {numbers:?} for a in grid for b in adjacent(a)\n  \
                     if not any(among(a, mark) and among(b, mark) for mark in {marked})\n)\n\
                     draw {rule}: nothing \"Neighbours without a mark between them do not have a {name} of {}.\"\n{rule}:",
                    prose::or(&numbers)
                ));
            }
        }
    }
}
