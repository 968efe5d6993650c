//! Cells at fixed places between the bars of a frame, so that a space can be a cell.

use syntax::cells::{self, is_bar};
use syntax::{Span, is_space};

use crate::read::parsed::CellSpan;

/// Each is a stride and a margin.
const SPACINGS: [(usize, usize); 8] =
    [(1, 0), (2, 1), (1, 1), (2, 0), (3, 1), (3, 2), (4, 1), (4, 2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FrameSpacing {
    /// From one cell to the next.
    stride: usize,
    /// Between a bar and the nearest cell.
    margin: usize,
    outer_bars: Sides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sides {
    left: bool,
    right: bool,
}

const OUTER_BARS: [Sides; 4] = [
    Sides { left: true, right: true },
    Sides { left: false, right: false },
    Sides { left: false, right: true },
    Sides { left: true, right: false },
];

impl FrameSpacing {
    /// The frames that these rows could be in.
    pub(super) fn candidates(text: &str, bodies: &[Span]) -> Vec<FrameSpacing> {
        let rows = || bodies.iter().map(|body| body.trim(text).of(text));
        let framed = rows().filter(|row| row.contains(is_bar)).count();
        // Where empty cells have a character, a space is a cell that went missing.
        let zeros: usize = rows().map(|row| row.matches('0').count()).sum();
        let has_blanks =
            zeros > bodies.len() || rows().any(|row| row.contains(['.', '_', '*', '-', '·', 'x']));
        if framed * 2 <= bodies.len() || has_blanks {
            return Vec::new();
        }
        // A bar that starts or ends every row is the frame's edge, and has no empty box beyond it.
        let may_lack_left = !rows().all(|row| row.starts_with(is_bar));
        let may_lack_right = !rows().all(|row| row.ends_with(is_bar));
        let is_possible = |it: &Sides| (it.left || may_lack_left) && (it.right || may_lack_right);
        let frames = |(stride, margin)| {
            let bars = OUTER_BARS.into_iter().filter(is_possible);
            bars.map(move |outer_bars| FrameSpacing { stride, margin, outer_bars })
        };
        SPACINGS.into_iter().flat_map(frames).collect()
    }

    /// None if the line does not line up with the frame.
    pub(super) fn cells(self, text: &str, line: Span, size: usize) -> Option<Vec<CellSpan>> {
        let Sides { left, right } = self.outer_bars;
        let mut boxes: Vec<Span> = line.split(text, is_bar).collect();
        let is_empty = |outside: Span| cells::is_empty_field(text, outside);
        if left && !is_empty(boxes.remove(0)) || right && !boxes.pop().is_some_and(is_empty) {
            return None;
        }
        if !(2..size).contains(&boxes.len()) || !size.is_multiple_of(boxes.len()) {
            return None;
        }
        let mut cells = Vec::new();
        for (index, &part) in boxes.iter().enumerate() {
            let bars = Sides { left: left || index > 0, right: right || index + 1 < boxes.len() };
            let own = FrameSpacing { outer_bars: bars, ..self };
            own.read_box(text, part, size / boxes.len(), &mut cells)?;
        }
        Some(cells)
    }

    /// Reads a frame of one box. On a side without a bar, spaces may have been added or lost.
    fn read_box(self, text: &str, part: Span, count: usize, row: &mut Vec<CellSpan>) -> Option<()> {
        let (bars, chars) = (self.outer_bars, Vec::from_iter(part.chars(text)));
        let (len, stride) = (chars.len() as isize, self.stride as isize);
        let width = (2 * self.margin + (count - 1) * self.stride + 1) as isize;
        if bars.left && bars.right && len != width {
            return None;
        }
        let first = self.margin as isize + if bars.left { 0 } else { len - width };
        let last = first + (count as isize - 1) * stride;
        let slots = || (first..=last).step_by(self.stride);
        let is_stray = |(at, &(_, c)): (isize, _)| !is_space(c) && !slots().any(|slot| slot == at);
        if (0..).zip(&chars).any(is_stray) {
            return None;
        }
        // A cell that the line does not reach knows the spaces that lead to it.
        let gap = |distance: isize, is_outermost: bool| {
            (if is_outermost { distance } else { distance.min(stride - 1) }) as u8
        };
        for slot in slots() {
            row.push(if slot < 0 {
                let after = gap(-slot - 1, slot == last);
                CellSpan { span: Span::point(part.start()), padding: Some((0, after)) }
            } else if slot >= len {
                let before = gap(slot - len, slot == first);
                CellSpan { span: Span::point(part.end()), padding: Some((before, 0)) }
            } else {
                chars[slot as usize].0.into()
            });
        }
        Some(())
    }
}
