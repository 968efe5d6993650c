//! Which block of a section holds its grid.

use std::cmp::Reverse;

use syntax::{Code, Diagnostic, Fix, Span};

use super::block::{Block, GridEvidence};
use super::parts::Parts;

/// Fewer uneven lines are more likely a grid whose second row is being typed.
const MIN_BARE_LIST: usize = 3;
/// Filler usually takes half of a grid, so a grid has about twice the letters of its list.
const GRID_TO_LIST_AREA: usize = 2;
/// Random rows hardly ever begin with this many English words.
const FEW_LINES: usize = 3;
/// The first rows of a small grid may be words on purpose, but this many are not.
const MANY_LINES: usize = 20;

/// A line of the list is compared this far, since every block may be compared with it.
const SAMPLE_LETTERS: usize = 50;

/// Which of two blocks is the grid.
struct Choice {
    is_upper: bool,
    is_sure: bool,
}

/// The index of the block that holds the grid.
pub(super) fn grid_block(text: &str, blocks: &[Block], known: &mut Parts) -> Option<usize> {
    let unmarked = blocks.iter().take_while(|block| !block.is_after_marker);
    let mut ranked: Vec<_> = unmarked.map(|block| block.evidence(text)).enumerate().collect();
    ranked.retain(|&(_, evidence)| evidence > GridEvidence::None);
    if ranked.is_empty() {
        let evidence = |at| evidence_below_marker(text, blocks, at, known);
        ranked.extend((0..blocks.len()).map(evidence).enumerate());
        ranked.retain(|&(_, evidence)| evidence > GridEvidence::None);
    }
    ranked.sort_by_key(|&(index, evidence)| (Reverse(evidence), index));

    let is_packed = |evidence| matches!(evidence, GridEvidence::MostlyEven | GridEvidence::Even);
    match ranked[..] {
        // Alone and uneven, lines are a list that has no grid yet.
        [(_, GridEvidence::Uneven), ..] if !known.is_list_marked() && is_one_run(blocks) => None,
        [(a, best), (b, next), ..] if is_packed(best) && is_packed(next) => {
            let (upper, lower) = (a.min(b), a.max(b));
            let Choice { is_upper, is_sure } = compare(text, &blocks[upper], &blocks[lower], known);
            let (grid, list) = if is_upper { (upper, lower) } else { (lower, upper) };
            if !is_sure {
                known.problems.push(list_or_grid(text, blocks[list].lines[0].content));
            }
            Some(grid)
        }
        _ => ranked.first().map(|&(index, _)| index),
    }
}

/// Whether there are enough lines for a list, with no blank line among them.
fn is_one_run(blocks: &[Block]) -> bool {
    let lines: usize = blocks.iter().map(|block| block.lines.len()).sum();
    blocks.iter().skip(1).all(|block| block.may_continue) && lines + blocks.len() > MIN_BARE_LIST
}

/// Below a list marker, it takes more to be a grid.
fn evidence_below_marker(text: &str, blocks: &[Block], at: usize, known: &Parts) -> GridEvidence {
    let block = &blocks[at];
    let holds_list = || block.letters(text).is_superset(&blocks[at - 1].letters(text));
    let lacks_first_word = || {
        let in_block =
            blocks[..at].last().filter(|it| it.is_after_marker).map(|it| it.lines[0].code);
        let word = in_block.or(known.list.first().map(|it| it.span)).unwrap_or_default();
        let held = block.letters(text);
        let letters = word.of(text).chars().take(SAMPLE_LETTERS).filter(char::is_ascii_alphabetic);
        letters.map(|c| c.to_ascii_lowercase()).any(|c| !held.contains(&c))
    };
    match block.evidence(text) {
        evidence if block.starts_list && evidence < GridEvidence::Cells => GridEvidence::None,
        GridEvidence::Uneven if block.lines.len() > 1 || block.may_continue => GridEvidence::None,
        // The list goes on below an entry with a colon.
        GridEvidence::MostlyEven | GridEvidence::Even if block.may_continue && !holds_list() => {
            GridEvidence::None
        }
        // After `words:`, a blank line between words does not start a grid.
        GridEvidence::Uneven | GridEvidence::MostlyEven | GridEvidence::Even
            if block.is_mostly_english(text) && lacks_first_word() =>
        {
            GridEvidence::None
        }
        evidence => evidence,
    }
}

/// Decides between two blocks of packed lines, either of which could be the grid.
fn compare(text: &str, upper: &Block, lower: &Block, known: &Parts) -> Choice {
    if known.is_list_marked() {
        return Choice { is_upper: upper.area() >= lower.area(), is_sure: false };
    }
    let holds = |grid: &Block, list: &Block| grid.letters(text).is_superset(&list.letters(text));
    let dwarfs = |grid: &Block, list: &Block| grid.area() >= GRID_TO_LIST_AREA * list.area();
    // The signs of a grid, the surest first. One counts if it is true of just one of the two.
    type Sign<'a> = &'a dyn Fn(&Block, &Block) -> bool;
    let signs: [Sign; 5] = [
        &|grid, list| {
            let is_list = grid.has_only_full_stops(text) && holds(list, grid) && !holds(grid, list);
            grid.has_blanks(text) && !is_list
        },
        &|grid, list| dwarfs(grid, list) && holds(grid, list),
        &|grid, list| list.is_english(text, FEW_LINES) && !grid.is_english(text, FEW_LINES),
        &dwarfs,
        &|grid, list| list.is_english(text, MANY_LINES) && !grid.is_english(text, MANY_LINES),
    ];
    match signs.iter().find(|sign| sign(upper, lower) != sign(lower, upper)) {
        Some(sign) => Choice { is_upper: sign(upper, lower), is_sure: true },
        // A list has no letter that its grid lacks, and mostly stands below it.
        None => Choice { is_upper: true, is_sure: holds(upper, lower) && !holds(lower, upper) },
    }
}

fn list_or_grid(text: &str, first_line: Span) -> Diagnostic {
    let message = "these lines are read as words, but could be a grid; \
                   put `words:` above them if they are words, or `title:` if they are another grid";
    let fix = Fix::insert_above("Put `words:` above them", text, first_line, "words:");
    Diagnostic::new(Code::Ambiguous, first_line, message).with_fixes([fix])
}
