//! `no-tiling` and `multiple-tilings`.

use base::prose;
use syntax::{Code, Diagnostic};
use wordgrid::compose::Repair;
use wordgrid::tiling::{Layout, Tiling, owners};

use super::{Wordgrid, fixes};
use crate::analysis::Diagnostics;

const MAX_NAMED: usize = 12;
const MAX_RELATED: usize = 100;

pub(super) fn check(wordgrid: Wordgrid, diagnostics: &mut Diagnostics) {
    let parsed = wordgrid.parsed;
    diagnostics.extend(match &wordgrid.search_results.tiling {
        None | Some(Tiling::Unique(_)) => None,
        Some(Tiling::Undecided) => {
            wordgrid.cx.undecided(parsed.anchor, "whether the words fill the grid in only one way")
        }
        Some(Tiling::NoSpan) => parsed.spangram.map(|span| {
            Diagnostic::new(
                Code::NoTiling,
                span,
                "the spangram does not touch two opposite sides of the grid",
            )
        }),
        Some(Tiling::Crossing(cells)) => Some(crossing(wordgrid, cells)),
        Some(Tiling::Gaps { cells, words }) => Some(gaps(wordgrid, cells, words)),
        Some(Tiling::Multiple(first, second)) => Some(multiple(wordgrid, first, second)),
    });
}

fn crossing(wordgrid: Wordgrid, cells: &[usize]) -> Diagnostic {
    let message =
        format!("the words can only fill the grid by crossing between {}", names(wordgrid, cells));
    on_cells(wordgrid, Code::NoTiling, cells, message, |_| "the words cross here".into())
}

fn gaps(wordgrid: Wordgrid, cells: &[usize], words: &[usize]) -> Diagnostic {
    let mut faults = Vec::new();
    if !cells.is_empty() {
        faults.push(format!("leaves {} uncovered", names(wordgrid, cells)));
    }
    if !words.is_empty() {
        let words = words.iter().map(|&word| wordgrid.name(word));
        faults.push(format!("has no room for {}", prose::first_few(words, MAX_NAMED)));
    }
    let message = format!(
        "the words do not fill the grid exactly; the best arrangement {}",
        prose::and(faults)
    );
    let mut diagnostic =
        on_cells(wordgrid, Code::NoTiling, cells, message, |_| "no word covers this cell".into());
    let repair = wordgrid.cx.search(fixes::steps_to_repair(wordgrid), |budget| {
        Repair::of_tiling(wordgrid.puzzle(), wordgrid.search_results, budget)
    });
    if let Some(Repair { slips, .. }) = repair {
        let corrections = fixes::corrections(wordgrid, &slips, "were");
        diagnostic.message += &format!("; they would fill it if {corrections}");
        diagnostic.fixes.push(fixes::letter_change(wordgrid, &slips).preferred());
    } else if wordgrid.cx.wants_fixes(diagnostic.span) {
        diagnostic.fixes.extend(fixes::growth(wordgrid));
    }
    diagnostic
}

fn multiple(wordgrid: Wordgrid, first: &Layout, second: &Layout) -> Diagnostic {
    let (first, second) = (owners(first), owners(second));
    let cells: Vec<usize> =
        wordgrid.grid().cells().filter(|cell| first.get(cell) != second.get(cell)).collect();
    let message = format!(
        "the words can fill the grid in more than one way; two arrangements differ in {}",
        names(wordgrid, &cells)
    );
    on_cells(wordgrid, Code::MultipleTilings, &cells, message, |cell| {
        format!("part of {} or of {}", wordgrid.name(first[&cell]), wordgrid.name(second[&cell]))
    })
}

fn names(wordgrid: Wordgrid, cells: &[usize]) -> String {
    prose::first_few(cells.iter().map(|&cell| wordgrid.grid().pos(cell)), MAX_NAMED)
}

/// A diagnostic on the first cell, with a note on each.
fn on_cells(
    wordgrid: Wordgrid,
    code: Code,
    cells: &[usize],
    message: String,
    note: impl Fn(usize) -> String,
) -> Diagnostic {
    let span = cells.first().map_or(wordgrid.parsed.anchor, |&cell| wordgrid.span_of(cell));
    let notes = cells.iter().take(MAX_RELATED).map(|&cell| (wordgrid.span_of(cell), note(cell)));
    Diagnostic { related: notes.collect(), ..Diagnostic::new(code, span, message) }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Fixture, wordgrid};

    fn strands(rest: &str) -> Fixture {
        wordgrid(&format!("rules: strands\n{rest}"))
    }

    #[test]
    fn uncovered_cells_and_crossings() {
        strands("C A T\nD O G\n^ no-tiling: leaves r2c1 uncovered\nwords: CAT GO").check();
        let text = "
A C
^ no-tiling: crossing between r1c1, r1c2, r2c1 and r2c2
D B
words: AB CD";
        strands(text).check();
    }

    #[test]
    fn the_spangram_is_listed_and_joins_two_sides() {
        strands("spangram: CAT\nC A T\nD O G\nwords: CAT DOG").clean();
        strands("spangram: DOG\nC A T\nD O G\nwords: CAT").fix("Add it").clean();
        let text = "
spangram: AB
          ^^ no-tiling: opposite sides
A B C
F E D
G H I
words: AB CDEFGHI";
        strands(text).check();
    }

    #[test]
    fn two_tilings() {
        let text = "
X A B C Y
    ^ multiple-tilings: differ in r1c3 and r2c3
_ _ B _ _
words: XAB YCB";
        strands(text).check();
        strands(&format!("{text}\nallow: multiple-tilings")).clean();
    }
}
