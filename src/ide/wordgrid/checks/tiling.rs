//! `no-tiling` and `multiple-tilings`.

use super::Wordgrid;
use crate::base::prose;
use crate::syntax::{Code, Finding};
use crate::wordgrid::tiling::{Tiling, owners};

const MOST_NAMED: usize = 12;

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Vec<Finding>) {
    let (written, grid) = (wordgrid.written, &wordgrid.written.puzzle.grid);
    let names =
        |cells: &[usize]| prose::first_few(cells.iter().map(|&cell| grid.pos(cell)), MOST_NAMED);
    let on_cells =
        |code, cells: &[usize], message: String, note: &dyn Fn(usize) -> String| Finding {
            related: cells
                .iter()
                .take(100)
                .map(|&cell| (written.cells.span_of(cell), note(cell)))
                .collect(),
            ..Finding::new(
                code,
                cells.first().map_or(written.anchor, |&cell| written.cells.span_of(cell)),
                message,
            )
        };
    findings.extend(match &wordgrid.survey.tiling {
        None | Some(Tiling::Unique(_)) => None,
        Some(Tiling::Undecided) => {
            wordgrid.cx.undecided(written.anchor, "whether the words tile the grid in just one way")
        }
        Some(Tiling::NoSpan) => written.spangram.map(|span| {
            Finding::new(Code::NoTiling, span, "no path of the spangram joins two opposite sides")
        }),
        Some(Tiling::Crossing(cells)) => {
            let message =
                format!("the words cover the grid only by crossing between {}", names(cells));
            Some(on_cells(Code::NoTiling, cells, message, &|_| "at the crossing".into()))
        }
        Some(Tiling::Gaps { cells, words }) => {
            let gaps = (!cells.is_empty()).then(|| format!("leaves {} uncovered", names(cells)));
            let rest = (!words.is_empty()).then(|| {
                format!(
                    "has no room for {}",
                    prose::first_few(words.iter().map(|&it| wordgrid.name(it)), MOST_NAMED)
                )
            });
            let message = format!(
                "the words do not tile the grid; the nearest attempt {}",
                prose::and(gaps.into_iter().chain(rest))
            );
            Some(on_cells(Code::NoTiling, cells, message, &|_| "uncovered".into()))
        }
        Some(Tiling::Multiple(first, second)) => {
            let (first, second) = (owners(first), owners(second));
            let cells: Vec<usize> =
                grid.cells().filter(|cell| first.get(cell) != second.get(cell)).collect();
            let message = format!(
                "the words tile the grid in more than one way; two of them differ in {}",
                names(&cells)
            );
            Some(on_cells(Code::MultipleTilings, &cells, message, &|cell| {
                format!(
                    "part of {} or of {}",
                    wordgrid.name(first[&cell]),
                    wordgrid.name(second[&cell])
                )
            }))
        }
    });
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    #[test]
    fn each_way_to_fail() {
        let strands = |rest: &str| wordgrid(&format!("rules: strands\n{rest}"));
        strands("spangram: CAT\nC A T\nD O G\nwords: CAT DOG").clean();
        strands("C A T\nD O G\n^ no-tiling: leaves r2c1 uncovered\nwords: CAT GO").check();
        strands("A C\n^ no-tiling: crossing between r1c1, r1c2, r2c1 and r2c2\nD B\nwords: AB CD")
            .check();
        strands("spangram: AB\n          ^^ no-tiling: opposite sides\nA B C\nF E D\nG H I\nwords: AB CDEFGHI").check();
        strands(
            "X A B C Y\n    ^ multiple-tilings: differ in r1c3 and r2c3\n_ _ B _ _\nwords: XAB YCB",
        )
        .check();
        strands("X A B C Y\n_ _ B _ _\nwords: XAB YCB\nallow: multiple-tilings").clean();
        strands("spangram: DOG\nC A T\nD O G\nwords: CAT").fix("Add it").clean();
    }
}
