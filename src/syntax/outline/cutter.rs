//! Finds the ends of one section's chunks. It goes on from a cut as it would start there.

use xxhash_rust::xxh3::xxh3_64;

use super::Grammar;
use crate::Span;

/// About one place in this many is tried as the end of a chunk.
const CUT_RARITY: u64 = 32;
/// Beyond this size a chunk is ended wherever its language allows, which bounds the memory that
/// reading takes.
pub(super) const LONG_CHUNK_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Cutter {
    pub(super) cuts: Vec<usize>,
    /// Where the current run of lines began.
    pub(super) paragraph: usize,
    /// The brackets that are open at `counted`. An array is never cut.
    depth: usize,
    counted: usize,
    /// The bytes since the last cut that are not directives.
    uncut: usize,
    /// How often no cut could be forced since then. Each time doubles the wait for the next try.
    refusals: u32,
}

impl Cutter {
    pub(super) fn starting_at(start: usize) -> Cutter {
        Cutter { cuts: vec![start], paragraph: start, counted: start, ..Cutter::default() }
    }

    pub(super) fn pass(&mut self, text: &str, line: Span, next: usize, grammar: &dyn Grammar) {
        let bytes = line.of(text).as_bytes();
        // A blank line or a label ends a paragraph; any other line may be a puzzle by itself.
        let ends_paragraph = match bytes {
            [] => true,
            [first, second, ..] => first.is_ascii_uppercase() && second.is_ascii_lowercase(),
            _ => false,
        };
        let start = ends_paragraph.then(|| std::mem::replace(&mut self.paragraph, next));
        let paragraph = start.map(|start| Span::new(start, line.start()));
        for lines in paragraph.into_iter().chain([Span::new(line.start(), next)]) {
            if lines.len() > 16
                && xxh3_64(lines.of(text).as_bytes()).is_multiple_of(CUT_RARITY)
                && self.cuts.last().is_some_and(|&last| last <= lines.start())
                && self.is_outside_brackets(text, lines.end())
                && grammar.stands_alone(text, lines)
            {
                self.cut(lines.end(), next);
            }
        }
        self.uncut += next - line.start();
        if self.uncut as u64 > (LONG_CHUNK_BYTES as u64) << self.refusals {
            let start = self.cuts[self.cuts.len() - 1];
            match grammar.forced_cut(text, Span::new(start, next)).filter(|&cut| cut > start) {
                Some(cut) => self.cut(cut, next),
                None => self.refusals += 1,
            }
        }
    }

    fn cut(&mut self, offset: usize, position: usize) {
        self.cuts.push(offset);
        self.paragraph = self.paragraph.max(offset);
        self.uncut = self.uncut.min(position - offset).min(LONG_CHUNK_BYTES / 2);
        self.refusals = 0;
    }

    fn is_outside_brackets(&mut self, text: &str, offset: usize) -> bool {
        let passed = &text.as_bytes()[self.counted..offset.max(self.counted)];
        let opened = memchr::memchr2_iter(b'[', b'{', passed).count();
        let closed = memchr::memchr2_iter(b']', b'}', passed).count();
        self.depth = (self.depth + opened).saturating_sub(closed);
        self.counted += passed.len();
        self.depth == 0
    }
}
