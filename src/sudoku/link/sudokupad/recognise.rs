//! Turns drawings into constraints, where their look and the rules' words agree and the solution bears
//! that out. Drawings that look alike are converted together or not at all.

use std::collections::BTreeSet;

use crate::link::LinkedPuzzle;
use crate::readings::{self, Reading};
use crate::variants::Family;
use crate::{Colour, Constraint, Drawing, DrawingKind, EMPTY, FamilyId, Puzzle, write};

/// With more, the link is a picture and not a list of clues.
const MAX_DRAWINGS: usize = 600;

/// What a drawing must look like, given how many others belong to it.
type Look = fn(&Drawing, usize) -> bool;

const PLAIN_LINE: Look = |it, others| it.kind == DrawingKind::Line && others == 0;
const WITH_BULB: Look = |it, others| it.kind == DrawingKind::Line && others == 1;
const WITH_ENDS: Look = |it, others| it.kind == DrawingKind::Line && others == 2;
const NUMBER: Look = |it, _| it.kind == DrawingKind::Text;

/// Each family, the words of which the rules must have one, and its look.
const FAMILIES: [(&str, &[&str], Look); 30] = [
    ("cage", &["cage", "killer"], |it, _| it.kind == DrawingKind::Cage),
    ("thermo", &["thermo"], WITH_BULB),
    ("slow-thermo", &["slow therm"], WITH_BULB),
    ("arrow", &["arrow"], |it, others| it.kind == DrawingKind::Arrow && others <= 1),
    ("between", &["between"], WITH_ENDS),
    ("double-arrow", &["double arrow", "double-arrow"], WITH_ENDS),
    ("lockout", &["lockout"], WITH_ENDS),
    ("whisper", &["whisper"], PLAIN_LINE),
    ("renban", &["renban"], PLAIN_LINE),
    ("palindrome", &["palindrom"], PLAIN_LINE),
    ("region-sum", &["region sum", "region-sum", "equal sum"], PLAIN_LINE),
    ("entropic", &["entrop"], PLAIN_LINE),
    ("modular", &["modular"], PLAIN_LINE),
    ("parity", &["parity", "alternat"], PLAIN_LINE),
    ("nabner", &["nabner"], PLAIN_LINE),
    ("zipper", &["zipper"], PLAIN_LINE),
    ("rising-diagonal", &["diagonal", "sudoku x", "x-sudoku"], PLAIN_LINE),
    ("falling-diagonal", &["diagonal", "sudoku x", "x-sudoku"], PLAIN_LINE),
    ("white", &["kropki", "white"], |it, _| {
        it.kind == DrawingKind::Circle && it.fill == Colour::WHITE
    }),
    ("black", &["kropki", "black"], |it, _| {
        it.kind == DrawingKind::Circle && it.fill == Colour::BLACK
    }),
    ("x", &["10", "ten", "xv"], |it, _| it.text.eq_ignore_ascii_case("x")),
    ("v", &["5", "five", "xv"], |it, _| it.text.eq_ignore_ascii_case("v")),
    ("odd", &["odd"], |it, _| it.kind == DrawingKind::Circle && is_grey(it)),
    ("even", &["even"], |it, _| it.kind == DrawingKind::Rectangle && is_grey(it)),
    ("quad", &["quad", "surround", "four cells"], |it, _| it.kind == DrawingKind::Circle),
    ("sum", &["little killer", "diagonal"], |it, others| {
        it.kind == DrawingKind::Text && others == 1
    }),
    ("sandwich", &["sandwich"], NUMBER),
    ("x-sum", &["x-sum", "x sum"], NUMBER),
    ("skyscraper", &["skyscraper"], NUMBER),
    ("numbered-room", &["numbered room"], NUMBER),
];

const NO_REPEAT: &[&str] =
    &["same digit", "same number", "repeat", "identical", "different", "anti"];
const NEGATIONS: &[&str] = &["not ", "n't ", "n’t ", "non-", "noncons", "no two"];

/// These have no look, so the solution must do, and one sentence that has a word from each list.
const RULES: [(&str, &[&[&str]]); 7] = [
    ("anti-knight", &[&["knight"], NO_REPEAT]),
    ("anti-king", &[&["king's", "king’s", "kings move", "anti-king", "antiking"], NO_REPEAT]),
    (
        "non-consecutive",
        &[&["consecutive"], NEGATIONS, &["adjacent", "orthogonal", "share an edge"]],
    ),
    ("disjoint-groups", &[&["disjoint", "same position"]]),
    ("windoku", &[&["windoku"]]),
    ("all-dots", &[&["all possible dots", "all dots", "all kropki"]]),
    ("all-xv", &[&["all possible x", "all x"]]),
];
/// A rule is often mentioned only to deny it.
const DENIALS: &[&str] = &[
    "not all",
    "not necessarily",
    "no negative",
    "there is no",
    "not apply",
    "may repeat",
    "can repeat",
    "may contain",
    "can contain",
    "may be the same",
];
/// A sentence with one of these is about some cells, and not about all.
const PLACES: &[&str] = &["line", "cage", "circle", "shaded"];

fn has_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

/// A solution also keeps a rule that is stricter than the setter's, so only the words can show that.
fn is_loosened(keyword: &str, sentence: &str, highest: usize) -> bool {
    let numbers = sentence.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let mut spelt = ["one", "two", "three", "four", "five"].into_iter().zip(1..);
    let word = spelt
        .find(|(it, _)| has_any(sentence, &[&format!("least {it}"), &format!("{it} or more")]));
    let mut numbers = numbers.chain(word.map(|(_, number)| number));
    match keyword {
        "whisper" | "lockout" => {
            let gap = if keyword == "whisper" { highest.div_ceil(2) } else { highest / 2 };
            has_any(sentence, &["differ", "apart"]) && numbers.any(|it: usize| it < gap)
        }
        "thermo" => has_any(sentence, &["slow", "stay the same", "not decrease"]),
        "cage" => sentence.contains("cage") && has_any(sentence, &["may repeat", "can repeat"]),
        _ => false,
    }
}

fn is_grey(drawing: &Drawing) -> bool {
    let Colour([red, green, blue, _]) = drawing.fill;
    red == green
        && green == blue
        && drawing.fill != Colour::WHITE
        && !drawing.fill.is_clear()
        && drawing.text.is_empty()
}

fn are_alike(a: &Drawing, b: &Drawing) -> bool {
    let word = |it: &Drawing| it.text.replace(|c: char| !c.is_alphabetic(), "");
    (a.kind, a.colour, a.fill, word(a)) == (b.kind, b.colour, b.fill, word(b))
        && (a.width - b.width).abs() < 0.1
}

/// The link itself says whether the `settled` rules apply.
pub(super) fn constraints(linked: &mut LinkedPuzzle, settled: &[&str]) {
    let is_whole =
        |digits: &&Vec<_>| linked.puzzle.geometry().cells().all(|cell| digits[cell] != EMPTY);
    let Some((solution, words)) =
        linked.solution.as_ref().filter(is_whole).zip(linked.instructions.as_ref())
    else {
        return;
    };
    let (solved, words) = (linked.puzzle.filled(solution), words.to_lowercase());
    let sentences = Vec::from_iter(words.split(['.', '\n', ';']));
    let is_meant = |keyword, names| {
        let highest = solved.geometry().highest();
        has_any(&words, names) && !sentences.iter().any(|it| is_loosened(keyword, it, highest))
    };
    let (drawings, mut found, mut seen) = (&linked.drawings, Vec::new(), BTreeSet::new());
    for first in (0..drawings.len()).filter(|_| drawings.len() <= MAX_DRAWINGS) {
        let class = Vec::from_iter(
            (first..drawings.len())
                .filter(|&it| are_alike(&drawings[first], &drawings[it]) && seen.insert(it)),
        );
        let named = FAMILIES.iter().filter(|(keyword, names, _)| is_meant(keyword, names));
        let mut each: Vec<Vec<Reading>> = Vec::new();
        for &index in &class {
            let of_family = |&(keyword, _, look): &(&'static str, _, Look)| {
                let mut all =
                    readings::of(index, drawings, Family::of(FamilyId(keyword)), &solved.rules)
                        .into_iter();
                all.find(|it| {
                    look(&drawings[index], it.companions.len())
                        && readings::is_borne_out(&it.constraint, &[], &solved)
                })
            };
            each.push(named.clone().filter_map(of_family).collect());
        }
        // The two diagonals look alike, and are one kind of rule.
        let kind = |reading: &Reading| {
            reading.constraint.family.0.trim_start_matches("rising-").trim_start_matches("falling-")
        };
        let is_shared = |own: &&'static str| {
            each.iter().all(|readings| readings.iter().any(|it| kind(it) == *own))
        };
        if let [only] =
            Vec::from_iter(each.iter().take(1).flatten().map(kind).filter(is_shared))[..]
        {
            found.extend(each.into_iter().flatten().filter(|it| kind(it) == only));
        }
    }
    let constraints = Vec::from_iter(found.iter().map(|it| it.constraint.clone()));
    adopt(linked, found);
    for (keyword, lists) in RULES.into_iter().filter(|(keyword, _)| !settled.contains(keyword)) {
        let mut about = sentences.iter().filter(|it| has_any(it, lists[0]));
        let states = |it: &&str| lists.iter().all(|list| has_any(it, list)) && !has_any(it, PLACES);
        let is_stated = about.clone().any(states) && !about.any(|it| has_any(it, DENIALS));
        if is_stated && holds(keyword, &constraints, &solved) {
            linked.add_rule(keyword);
        }
    }
}

fn holds(keyword: &'static str, others: &[Constraint], solved: &Puzzle) -> bool {
    readings::is_borne_out(&Family::of(FamilyId(keyword)).whole_grid(), others, solved)
}

fn adopt(linked: &mut LinkedPuzzle, found: Vec<Reading>) {
    let mut gone = BTreeSet::new();
    for reading in found {
        gone.extend(reading.absorbed(&linked.drawings));
        let Reading { constraint, drawing, look, .. } = reading;
        gone.extend(look.is_none().then_some(drawing));
        look.into_iter().for_each(|it| linked.drawings[drawing] = it);
        match write::constraint_directive(&constraint, &linked.puzzle.rules) {
            Some(line) => linked.lines.push(line),
            None => linked.add_rule(constraint.family.0),
        }
    }
    gone.into_iter().rev().for_each(|index| drop(linked.drawings.remove(index)));
}
