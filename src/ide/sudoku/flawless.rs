//! Most of a large collection is lines of 81 cells with nothing to say about them. To see that takes
//! only the solver, which is quicker than reading such a line in full.

use rustc_hash::FxHashSet;
use sudoku::{EMPTY, Geometry, Puzzle, Rules, read, solve};
use syntax::{Span, raw_lines};

use crate::analysis::Context;

/// With a cache, a longer search is left to the full check, which remembers its verdict.
const STEPS_WITH_A_CACHE: u64 = 1000;
const STEPS: u64 = 100_000;

/// The identity and the place of each puzzle, if every line is blank or a classic puzzle with one
/// solution, and nothing else bears on them. Those that are `proven` are not solved again.
pub(crate) fn puzzles(cx: &Context, proven: &FxHashSet<u128>) -> Option<Vec<(u128, Span)>> {
    let (source, settings) = (&cx.source, cx.env.settings);
    let is_alone = source.directives.is_empty() && source.defaults.is_none();
    (is_alone && settings.sudoku_rules.is_empty() && !settings.finds_similar).then_some(())?;
    let (budget, mut puzzle) = (cx.env.budget(), None);
    let steps = if cx.env.cache.is_some() { STEPS_WITH_A_CACHE } else { STEPS };
    let lines = raw_lines(source.text, source.span).filter(|(line, _)| !line.is_empty());
    let judge = |(line, _): (Span, usize)| {
        let givens = read::standard_givens(line.of(source.text).as_bytes())?;
        let puzzle =
            puzzle.get_or_insert_with(|| Puzzle::blank(Rules::classic(Geometry::usual(9))));
        puzzle.givens.copy_from_slice(&givens);
        let identity = puzzle.fingerprint();
        let is_unique = || budget.within(steps, |budget| solve::is_unique(puzzle, budget));
        // A full grid may be the solution of the line above.
        let is_flawless =
            puzzle.givens.contains(&EMPTY) && (proven.contains(&identity) || is_unique());
        is_flawless.then_some((identity, line))
    };
    lines.map(judge).collect()
}

#[cfg(test)]
mod tests {
    use crate::ReportCache;
    use crate::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_line_gets_the_same_diagnostics_as_when_it_is_read_in_full() {
        let mut rng = fastrand::Rng::with_seed(0);
        let line = Vec::from_iter(EXAMPLE.bytes().filter(|it| it.is_ascii_digit() || *it == b'.'));
        for round in 0..200 {
            let mut changed = line.clone();
            (0..round % 4)
                .for_each(|_| changed[rng.usize(..81)] = *rng.choice(b"...0123456789").unwrap());
            let text = [&line, &changed].map(|it| String::from_utf8_lossy(it)).join("\n");
            let [short, full] = [text.clone(), text + "\n# A comment"].map(|text| {
                let fixture = sudoku(&text);
                fixture.document.check(fixture.env(), &ReportCache::default(), &|_| {})
            });
            assert_eq!(short, full);
        }
    }
}
