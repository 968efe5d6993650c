//! An edit among the puzzles of a long collection moves only the cuts that are near it.

use super::cutter::{Cutter, LONG_CHUNK_BYTES};
use super::{Chunk, Grammar, MAX_DIRECTIVES_TO_CUT, Outline, directive_on};
use crate::{Span, raw_lines};

/// The chunks above an edit that must be plain puzzles too. With fewer, it could be near enough to
/// the top of its section to change what the directives there mean.
const MARGIN: usize = 3;

impl Outline {
    /// The outline of `text`, in which so many bytes have been `inserted` for those `replaced`. None
    /// if the edit is near a directive, so that all has to be read again.
    pub fn edited(
        mut self,
        text: &str,
        replaced: Span,
        inserted: usize,
        grammar: &dyn Grammar,
    ) -> Option<Outline> {
        let shift = inserted as isize - replaced.len() as isize;
        let at =
            self.chunks.partition_point(|it| it.span.start() <= replaced.start()).checked_sub(1)?;
        let (margin, first) = (self.chunks[at.checked_sub(MARGIN)?], at - 1);
        let (section, start) = (margin.section, self.chunks[first].span.start());
        let old_end = self.sections[section].span.end();
        let is_plain = !self.declares_names
            && self.directives_of(section).len() <= MAX_DIRECTIVES_TO_CUT
            && (replaced.end() < old_end || section + 1 == self.sections.len());
        is_plain.then_some(())?;

        // The cutter runs until it meets one of the old cuts again.
        let (mut cutter, end) = (Cutter::starting_at(start), old_end.wrapping_add_signed(shift));
        let old_index = |cut: usize| {
            let old =
                (cut > replaced.start() + inserted).then(|| cut.wrapping_add_signed(-shift))?;
            self.chunks.binary_search_by_key(&old, |it| it.span.start()).ok()
        };
        let mut rejoined = None;
        for (line, next) in raw_lines(text, Span::new(start, end)) {
            if directive_on(text, line, grammar).is_some() || next - start > LONG_CHUNK_BYTES {
                return None;
            }
            let known = cutter.cuts.len();
            cutter.pass(text, line, next, grammar);
            rejoined =
                (known..cutter.cuts.len()).find_map(|it| Some((it, old_index(cutter.cuts[it])?)));
            if rejoined.is_some() {
                break;
            }
        }
        let (mut cuts, rest) =
            (cutter.cuts, self.chunks.partition_point(|it| it.section <= section));
        let kept = rejoined.map_or(rest, |(_, old)| old);
        match rejoined {
            Some((last, _)) => cuts.truncate(last + 1),
            None => cuts.extend(Some(end).filter(|end| cuts.last() != Some(end))),
        }
        let reread = self.chunks[first - 1].span.cover(self.chunks[kept - 1].span);
        if self.directives_of(section).iter().any(|it| reread.touches(it.name.cover(it.block))) {
            return None;
        }

        let moved = |span: &mut Span| *span = span.shifted(shift);
        self.chunks[kept..].iter_mut().for_each(|chunk| moved(&mut chunk.span));
        self.chunks.splice(first..kept, Chunk::between(text, &cuts, section));
        self.sections[section].span = Span::new(self.sections[section].span.start(), end);
        self.sections[section + 1..].iter_mut().for_each(|below| moved(&mut below.span));
        for it in self.directives.iter_mut().filter(|it| it.name.start() > reread.start()) {
            [&mut it.name, &mut it.argument, &mut it.value, &mut it.block]
                .into_iter()
                .for_each(moved);
        }
        Some(self)
    }
}
