//! The directives of a `.sudoku` file.

use std::sync::LazyLock;

use syntax::cell_names::names_cell;
use syntax::{Choice, Directive, Keyword, Line, Span, ValueKind};

use super::own_lines::{DEFINE, REQUIRE, VALUE};
use super::{hidden, shape};
use crate::logic::Band;
use crate::variants::{self, Family, Numbers, Shape};
use crate::{DrawingKind, Symmetry};

/// No grid below a directive takes more lines, even with its frame.
const MAX_BLOCK_LINES: usize = 100;

/// These families have been directives from the start, whatever follows their colon.
const FIRST_FAMILIES: [&str; 15] = [
    "regions",
    "cage",
    "sum",
    "thermo",
    "arrow",
    "whisper",
    "renban",
    "palindrome",
    "white",
    "black",
    "x",
    "v",
    "odd",
    "even",
    "sandwich",
];

const BOXES: [&str; 9] = ["2x2", "2x3", "3x2", "2x4", "3x3", "2x5", "3x4", "4x4", "5x5"];
const SYMBOLS: [&str; 3] = ["123456789", "0123456789ABCDEF", "123456789ABCDEFG"];

const KEYWORDS: [Keyword; 8] = [
    Keyword::new("unchecked", "A rule that is only in words. The puzzle is not judged, and is exported with its `solution:`.")
        .with_value(ValueKind::Text)
        .claiming(|_, argument, value| argument.is_empty() && !value.is_empty()),
    Keyword::new("draw", "A line, arrow, polygon, circle, rectangle, text, cage, shade or marks that carries no rule, as in `draw line: r1c1 r1c2 colour=red`.")
        .needing_argument()
        .with_value(ValueKind::Text)
        .claiming(|text, argument, _| DrawingKind::named(argument.of(text)).is_some()),
    Keyword::new("rules", "Extra rules that apply to the whole grid.")
        .binding()
        .with_choices(rules),
    Keyword::new("box", "The size of a box in rows by columns, such as `2x3`.")
        .binding()
        .with_choices(|| BOXES.map(|it| (it, "Rows by columns.")).into()),
    Keyword::new("symbols", "The symbols from lowest to highest, such as `0123456789ABCDEF`.")
        .binding()
        .with_value(ValueKind::MayBeGrid)
        .with_choices(|| SYMBOLS.map(|it| (it, "From lowest to highest.")).into()),
    Keyword::new("symmetry", "A symmetry that the pattern of the givens must have.").with_choices(
        || {
            Symmetry::NAMES
                .map(|(name, _)| (name, "A pattern for the positions of the givens."))
                .into()
        },
    ),
    Keyword::new("solution", "The solution, which is checked against the puzzle.")
        .with_value(ValueKind::MayBeGrid),
    Keyword::new("difficulty", "How hard the puzzle is, which is checked against its rating.")
        .with_choices(|| Band::NAMES.map(|(name, _)| (name, "A band of the rating.")).into())
        .claiming(|text, argument, value| argument.is_empty() && !names_cell(text, value)),
];

pub(super) const UNKNOWN_REGIONS: Choice = ("unknown", "The solver has to find the regions.");
const CLASSIC: Choice = ("classic", "Only the usual rules for rows, columns and boxes.");
pub(super) const NO_SUDOKU: Choice =
    ("no-sudoku", "Numbers may repeat in rows, columns and boxes.");

pub(super) fn rules() -> Vec<Choice> {
    let families = variants::whole_grid_rules().map(|family| (family.keyword, family.summary));
    let genres = variants::GENRES.iter().map(|genre| (genre.keyword, genre.summary));
    families.chain(genres).chain([CLASSIC, NO_SUDOKU]).collect()
}

/// The name of the directive that has this argument, as it is typed.
pub(super) fn name_before(text: &str, argument: Span) -> &str {
    let head = text[..argument.start()].trim_end_matches([' ', '\t']);
    &head[head.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..]
}

/// Whether a definition of this name takes over every line that starts with it.
pub(super) fn gives_way(keyword: &Keyword) -> bool {
    let mut late = shape::KEYWORDS.iter().chain(&hidden::lines::KEYWORDS).chain([&VALUE]);
    keyword.value == ValueKind::Cells || late.any(|it| it.name == keyword.name)
}

/// The first word may also name a row or column, or be a cell that is not complete yet.
pub(super) fn has_cells(text: &str, _: Span, value: Span) -> bool {
    let first = value.of(text).split_whitespace().next().unwrap_or_default();
    let rest = first.strip_prefix(['r', 'c', 'R', 'C']);
    let is_start =
        rest.is_some_and(|rest| rest.trim_end_matches('c').bytes().all(|it| it.is_ascii_digit()));
    is_start || names_cell(text, value)
}

pub(super) fn all() -> &'static [Keyword] {
    static ALL: LazyLock<Vec<Keyword>> = LazyLock::new(|| {
        let of_family = |family: &Family| {
            let value =
                if family.shape == Shape::Map { ValueKind::MayBeGrid } else { ValueKind::Cells };
            let keyword = Keyword::new(family.keyword, family.summary).binding().with_value(value);
            let keyword = match family.numbers {
                Numbers::None => keyword,
                Numbers::Optional => keyword.with_argument_signs("_"),
                Numbers::One | Numbers::Digits => {
                    keyword.needing_argument().with_argument_signs("_")
                }
            };
            let keyword = if family.shape == Shape::Map {
                keyword.with_choices(|| vec![UNKNOWN_REGIONS])
            } else {
                keyword
            };
            if FIRST_FAMILIES.contains(&family.keyword) {
                keyword
            } else {
                keyword.claiming(has_cells)
            }
        };
        Keyword::COMMON
            .into_iter()
            .chain(KEYWORDS)
            .chain(shape::KEYWORDS)
            .chain(super::fog::KEYWORDS)
            .chain([DEFINE, REQUIRE, VALUE])
            .chain(hidden::lines::KEYWORDS)
            .chain(variants::directives().map(of_family))
            .collect()
    });
    &ALL
}

pub(super) fn named(name: &str) -> Option<&'static Keyword> {
    all().iter().find(|keyword| keyword.name.eq_ignore_ascii_case(name))
}

/// The lines that a grid below a directive could take.
pub(super) fn lines_of_block(text: &str, below: Span) -> impl Iterator<Item = Line> {
    let lines = syntax::lines(text, below).take(MAX_BLOCK_LINES);
    lines.take_while(move |line| Directive::parse(text, line.whole, all()).is_none())
}

/// The family whose constraint the directive states.
pub(super) fn family(directive: &Directive) -> Option<&'static Family> {
    variants::directives().find(|family| directive.is(family.keyword))
}
