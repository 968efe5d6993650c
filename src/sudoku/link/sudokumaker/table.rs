//! What each type of element is called, and how it is read.

use serde_json::Value;

use super::{Importer, Outcome};
use crate::link::json::Lenient;

pub(super) const GIVENS: u32 = 0;
pub(super) const REGIONS: u32 = 1;
pub(super) const DIFFERENCES: u32 = 200;
pub(super) const RATIOS: u32 = 201;
pub(super) const SUMS: u32 = 202;
pub(super) const DRAWN_CAGES: u32 = 2001;
pub(super) const ROWS_AND_COLUMNS: u32 = 2003;
pub(super) const FOG_LIGHTS: u32 = 4000;
pub(super) const FOG_TRIGGERS: u32 = 4001;

type Read = fn(&mut Importer, &Value) -> Outcome;

/// A script has no reader, since it is never run.
pub(super) fn kind(element: &Value) -> Option<(&'static str, Option<Read>)> {
    let (name, read): (_, Read) = match element["type"].index()? as u32 {
        GIVENS => ("Givens", |_, _| Ok(())),
        REGIONS => ("Regions", |it, element| it.further_regions(element)),
        10 => ("Negative diagonal", |it, _| it.rule("falling-diagonal")),
        11 => ("Positive diagonal", |it, _| it.rule("rising-diagonal")),
        12 => ("Antiking", |it, _| it.rule("anti-king")),
        13 => ("Antiknight", |it, _| it.rule("anti-knight")),
        14 => ("Disjoint groups", |it, _| it.rule("disjoint-groups")),
        15 => ("Non-consecutive", |it, _| it.rule("non-consecutive")),
        16 => ("Global entropy", |it, element| it.global_entropy(element)),
        100 => ("Even", |it, element| it.cells("even", element)),
        101 => ("Odd", |it, element| it.cells("odd", element)),
        102 => ("Maximum", |it, element| it.cells("max", element)),
        103 => ("Minimum", |it, element| it.cells("min", element)),
        DIFFERENCES => ("Difference dots", |it, element| it.edges(element)),
        RATIOS => ("Ratio dots", |it, element| it.edges(element)),
        SUMS => ("XV", |it, element| it.edges(element)),
        300 => ("Thermometers", |it, element| it.thermometers(element)),
        301 => ("Killer cages", |it, element| it.killer_cages(element)),
        302 => ("Clones", |it, element| it.clones(element)),
        303 => ("Quadruples", |it, element| it.quadruples(element)),
        304 => ("Look-and-say cages", |it, element| it.look_and_say(element)),
        305 => ("Different values", |it, element| it.different_values(element)),
        400 => ("Renban lines", |it, element| it.lines("renban", element)),
        401 => ("Whispers", |it, element| it.whispers(element)),
        402 => ("Palindromes", |it, element| it.lines("palindrome", element)),
        403 => ("Between lines", |it, element| it.lines("between", element)),
        404 => ("Region sum lines", |it, element| it.region_sums(element)),
        405 => ("Sequence lines", |it, element| it.sequences(element)),
        406 => ("Entropic lines", |it, element| it.grouped_lines(element)),
        407 => ("Lockout lines", |it, element| it.lines("lockout", element)),
        408 => ("Arrows", |it, element| it.arrows(element)),
        409 => ("Double arrows", |it, element| it.lines("double-arrow", element)),
        500 => ("Little killers", |it, element| it.little_killers(element)),
        501 => ("Sandwich sums", |it, element| it.outside("sandwich", element)),
        502 => ("X-sums", |it, element| it.outside("x-sum", element)),
        503 => ("Skyscrapers", |it, element| it.outside("skyscraper", element)),
        504 => ("Numbered rooms", |it, element| it.outside("numbered-room", element)),
        600 => ("Row indexers", |it, element| it.cells("index-row", element)),
        601 => ("Column indexers", |it, element| it.cells("index-column", element)),
        1000 => return Some(("Custom constraint", None)),
        2000 => ("Cosmetic lines", |it, element| it.drawn_lines(element)),
        DRAWN_CAGES => ("Cosmetic cages", |it, element| it.drawn_cages(element)),
        2002 => ("Cosmetic symbols", |it, element| it.symbols(element)),
        ROWS_AND_COLUMNS => ("Rows and columns", |it, element| it.areas(element)),
        FOG_LIGHTS => ("Fog lights", |_, _| Ok(())),
        FOG_TRIGGERS => ("Fog triggers", |_, _| Ok(())),
        _ => return None,
    };
    Some((name, Some(read)))
}
