//! SudokuPad and f-puzzles links: JSON, compressed with lz-string.

mod export;
mod import;
mod payload;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::variants::Kind;
use super::{Digit, Puzzle};

/// The constraints that are a flag in the JSON.
const FLAGS: [(Kind, &str); 3] = [
    (Kind::AntiKnight, "antiknight"),
    (Kind::AntiKing, "antiking"),
    (Kind::DisjointGroups, "disjointgroups"),
];
/// The constraints that are a list of lines.
const LINES: [(Kind, &str); 4] = [
    (Kind::Thermo, "thermometer"),
    (Kind::Palindrome, "palindrome"),
    (Kind::Renban, "renban"),
    (Kind::Whisper, "whispers"),
];
const DIAGONALS: [(&str, (isize, isize)); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Site {
    SudokuPad,
    FPuzzles,
}

/// A puzzle with all else that a link carries.
#[derive(Clone, Debug)]
pub(crate) struct Shared {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    /// The rules in words.
    pub(crate) ruleset: Option<String>,
    pub(crate) solution: Option<Vec<Digit>>,
}

pub(crate) fn export(shared: &Shared, site: Site) -> Result<String, String> {
    let payload = lz_str::compress_to_base64(export::json(shared)?.to_string().as_str());
    Ok(match site {
        Site::FPuzzles => format!("https://www.f-puzzles.com/?load={payload}"),
        Site::SudokuPad => format!(
            "https://sudokupad.app/?puzzleid=fpuzzles{}",
            utf8_percent_encode(&payload, NON_ALPHANUMERIC)
        ),
    })
}

pub(crate) fn import(link: &str) -> Result<Shared, String> {
    let json = serde_json::from_str(&payload::unpack(link)?)
        .map_err(|error| format!("the link is damaged or cut short: {error}"))?;
    import::shared(json)
}

impl Shared {
    /// As `.sudoku` text.
    pub(crate) fn text(&self) -> String {
        let plain = |text: &str| {
            text.chars()
                .map(|c| if c.is_whitespace() { ' ' } else { crate::base::prose::printable(c) })
                .collect::<String>()
        };
        let named = [("title", &self.title), ("author", &self.author)].into_iter();
        let mut head: String = named
            .filter_map(|(name, value)| {
                Some(format!("{name}: {}\n", plain(value.as_ref()?).trim()))
            })
            .collect();
        head.extend(
            self.ruleset
                .iter()
                .flat_map(|it| it.lines())
                .map(|line| format!("# {}", plain(line)).trim_end().to_owned() + "\n"),
        );
        let symbols = super::Symbols::usual(self.puzzle.size());
        let solution = self
            .solution
            .as_ref()
            .map(|it| format!("\nsolution: {}\n", super::write::flat(it, &symbols)));
        format!(
            "{head}{}{}{}",
            if head.is_empty() { "" } else { "\n" },
            super::write::section(&self.puzzle),
            solution.unwrap_or_default()
        )
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::base::Budget;
    use crate::sudoku::variants::tests::{random_constraint, random_grid};
    use crate::sudoku::{BoxShape, Rules, solve};

    fn link(json: &serde_json::Value) -> String {
        format!(
            "https://f-puzzles.com/?load={}",
            lz_str::compress_to_base64(json.to_string().as_str())
        )
    }

    #[test]
    fn export_and_import_give_the_same_puzzle_as_text() {
        let (mut rng, mut exported) =
            (fastrand::Rng::with_seed(15), std::collections::BTreeSet::new());
        for (round, &kind) in Kind::ALL.iter().cycle().take(Kind::ALL.len() * 12).enumerate() {
            let size = if kind == Kind::Windoku { 9 } else { [4, 6, 9, 12][round % 4] };
            let (shape, mut givens) = (BoxShape::squarest(size), random_grid(size, &mut rng));
            let constraints = Vec::from_iter(random_constraint(kind, shape, &givens, &mut rng));
            givens.iter_mut().filter(|_| rng.bool()).for_each(|digit| *digit = 0);
            let boxes = [shape, BoxShape { rows: shape.columns, columns: shape.rows }]
                [usize::from(constraints.is_empty())];
            let puzzle = Puzzle {
                rules: Rules::new(size, Some(boxes).filter(|_| kind != Kind::Regions), constraints),
                givens,
            };
            let shared = Shared {
                puzzle,
                title: Some("a\nb #1".into()),
                author: None,
                ruleset: None,
                solution: None,
            };
            match export(&shared, [Site::SudokuPad, Site::FPuzzles][round % 2]) {
                Err(error) => assert!(
                    matches!(kind, Kind::Sum | Kind::Whisper) && error.contains(kind.spec().noun),
                    "{error}"
                ),
                Ok(link) => {
                    let back = Puzzle::parse(&import(&link).unwrap().text());
                    let count = |it: &Puzzle| solve::count(it, 50, &Budget::unlimited()).count;
                    assert_eq!(
                        (&back.givens, count(&back), back.rules.boxes),
                        (&shared.puzzle.givens, count(&shared.puzzle), shared.puzzle.rules.boxes)
                    );
                    exported.extend(back.rules.constraints.iter().map(|it| it.kind));
                }
            }
        }
        assert!(
            Kind::ALL.iter().all(|kind| exported.contains(kind) || *kind == Kind::Sum),
            "{exported:?}"
        );
    }

    #[test]
    fn a_little_killer_and_a_payload_from_the_javascript_library() {
        let puzzle = Puzzle::parse(&format!("sum 6: r3c1 r2c2 r1c3\n{}", "....\n".repeat(4)));
        let shared = Shared { puzzle, title: None, author: None, ruleset: None, solution: None };
        assert_eq!(
            import(&export(&shared, Site::SudokuPad).unwrap()).unwrap().puzzle.fingerprint(),
            shared.puzzle.fingerprint()
        );
        let payload = "N4IgzglgXgpiBcAWANCALhNAbO90lQHMAnCAEwQG1LQA3AQywFdcBGIiWmAOwTWJYBfZMGGiRggLrIaYuROmyJy0YvHq5kyYKA==";
        assert!(
            import(&format!("https://sudokupad.app/fpuz{payload}"))
                .unwrap()
                .text()
                .starts_with("title: t\n\n1 . | . .\n")
        );
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        let with = |key: &str, value| {
            link(&json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], key: value}))
        };
        for (link, cause) in [
            (with("quadruple", json!([{}])), "quadruple"),
            (with("diagonal+", json!(true)), ""),
            (with("ratio", json!([{"cells": ["R1C1", "R1C2"], "value": "3"}])), "ratio"),
            (with("odd", json!([{"cell": "R9C9"}])), "R9C9"),
            (with("title", json!("a".repeat(5 << 20))), "4 MiB"),
            ("https://sudokupad.app/abc123xyz".into(), "network"),
            ("https://f-puzzles.com/?load=N4Igzg".into(), "damaged"),
        ] {
            let outcome = import(&link).map(|shared| shared.text());
            assert!(
                outcome.as_ref().map_or_else(
                    |it| it.contains(cause),
                    |it| cause.is_empty() && it.contains("cage: r1c4 r2c3 r3c2 r4c1")
                ),
                "{outcome:?}"
            );
        }
    }
}
