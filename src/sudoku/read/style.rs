//! The ways to cut a line into cells. One is chosen for a whole block.

use super::classify::is_gap;
use super::{Layout, Place, Row};
use crate::base::most_common;
use crate::syntax::cells::{self, Delimiter, is_bar};
use crate::syntax::{Line, Span, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Style {
    pub(super) cut: Cut,
    /// Whether each row starts with its number or letter.
    pub(super) is_labelled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// Each character that is not a gap.
    Characters,
    /// Each run of such characters, as numbers above 9 need.
    Tokens,
    /// Each field, empty ones too. The margins are the fields that are empty in every row.
    Fields { delimiter: Delimiter, width: usize, margins: (usize, usize) },
    /// Fixed places between the bars of a frame, so that a space can be a cell.
    Frame { stride: usize, margin: usize, outer_bars: (bool, bool) },
}

impl Style {
    /// The styles that these rows could be in, the most specific first.
    pub(super) fn candidates(text: &str, sample: &[Line]) -> Vec<Style> {
        let labellings: &[bool] =
            if are_labelled(text, sample) { &[false, true] } else { &[false] };
        let (mut styles, mut framed) = (Vec::new(), Vec::new());
        for &is_labelled in labellings {
            let bodies: Vec<Span> = sample.iter().map(|&it| body(text, it, is_labelled)).collect();
            let cuts = fields(text, &bodies).into_iter().chain([Cut::Characters, Cut::Tokens]);
            styles.extend(cuts.map(|cut| Style { cut, is_labelled }));
            // Labels could pass for a further box of a frame, so rows that all have one go first.
            let at = if sample.iter().all(|&it| label(text, it).is_some_and(|it| !it.is_empty())) {
                0
            } else {
                framed.len()
            };
            framed.splice(
                at..at,
                frames(text, &bodies).into_iter().map(|cut| Style { cut, is_labelled }),
            );
        }
        [styles, framed].concat()
    }

    pub(super) fn layout(self) -> Layout {
        match self.cut {
            Cut::Characters | Cut::Tokens => Layout::Rows,
            Cut::Fields { .. } => Layout::Fields,
            Cut::Frame { .. } => Layout::Frame,
        }
    }

    /// Cuts a line of a grid of this size. Without a size, it gives every cell there might be.
    pub(super) fn row(self, text: &str, line: Line, size: Option<usize>) -> Row {
        let body = body(text, line, self.is_labelled);
        let span = if line.content.is_empty() { line.code } else { line.content };
        match self.cut {
            Cut::Characters => {
                Row::new(span, body.chars(text).filter(|it| !is_gap(it.1)).map(|it| it.0))
            }
            Cut::Tokens => Row::new(span, body.tokens(text, is_gap)),
            Cut::Fields { delimiter, width, margins } => {
                let mut fields: Vec<Span> = delimiter.fields(text, body).collect();
                let excess = width.saturating_sub(size.unwrap_or(width));
                // Bars enclose a row; other delimiters more often trail it.
                let left = usize::from(delimiter == Delimiter::Bar).min(margins.0).min(excess);
                let right = margins.1.min(excess - left);
                let left = margins.0.min(excess - right);
                let empty = |field: &&Span| cells::is_empty_field(text, **field);
                let trailing = fields.iter().rev().take(right).take_while(empty).count();
                fields.truncate(fields.len() - trailing);
                fields.drain(..fields.iter().take(left).take_while(empty).count());
                let holds_more = |field: &Span| field.trim(text).of(text).contains(is_gap);
                Row { is_misaligned: fields.iter().any(holds_more), ..Row::new(span, fields) }
            }
            Cut::Frame { stride, margin, outer_bars } => {
                let frame = Frame { text, stride, margin };
                let cells = size.and_then(|size| frame.cells(body, outer_bars, size));
                Row { span, is_misaligned: cells.is_none(), cells: cells.unwrap_or_default() }
            }
        }
    }
}

fn label(text: &str, line: Line) -> Option<Span> {
    let content = line.content.of(text);
    let is_named = content.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let len = content.find(|c| if is_named { c == ':' } else { is_gap(c) || c == ')' })?;
    let marked = content[len..].starts_with([':', ')', ',', ';', '\t']);
    Some(Span::at(line.content.start(), len + usize::from(marked)))
}

/// The line without its row label, at either end.
fn body(text: &str, line: Line, is_labelled: bool) -> Span {
    let Some(label) = label(text, line).filter(|_| is_labelled) else { return line.code };
    let rest = Span::new(label.end(), line.content.end());
    let repeated = rest.of(text).strip_suffix(label.of(text)).filter(|before| {
        let bars = |it: &str| it.matches(is_bar).count();
        let is_framed = before.trim_start().starts_with(is_bar) && bars(before) >= 3;
        is_framed && before.trim_end().ends_with(is_bar)
    });
    repeated.map_or(Span::new(label.end(), line.code.end()), |it| Span::at(label.end(), it.len()))
}

/// The place of a label such as `3`, `r3` or `C` in its sequence.
pub(super) fn ordinal(label: &str) -> Option<u32> {
    let label = label.trim_matches(|c: char| !c.is_alphanumeric());
    let letter = label.parse::<char>().ok().and_then(|c| c.to_digit(36));
    letter.or_else(|| label.trim_start_matches(char::is_alphabetic).trim().parse().ok())
}

fn are_labelled(text: &str, sample: &[Line]) -> bool {
    let ordinal = |&line: &Line| ordinal(label(text, line)?.of(text));
    let ordinals: Vec<_> = sample.iter().map(ordinal).collect();
    // Letters often skip I, and a line of column names has no label.
    let counts_up =
        |pair: &&[Option<u32>]| matches!(pair, [Some(a), Some(b)] if *b == a.wrapping_add(1));
    let steps = ordinals.windows(2).filter(counts_up).count();
    steps >= 2 && steps * 3 >= (sample.len() - 1) * 2
}

fn fields(text: &str, bodies: &[Span]) -> Option<Cut> {
    let delimiter = most_common(bodies.iter().map(|body| Delimiter::of(body.of(text))))??;
    let mut rows: Vec<Vec<Span>> =
        bodies.iter().map(|&it| delimiter.fields(text, it).collect()).collect();
    let width = most_common(rows.iter().map(Vec::len))?;
    rows.retain(|row| row.len() == width);
    let is_cell = |field: &Span| !field.trim(text).of(text).contains(is_gap);
    let is_plausible =
        width >= 4 && rows.iter().filter(|row| row.iter().all(is_cell)).count() * 2 > rows.len();
    is_plausible.then(|| Cut::Fields {
        delimiter,
        width,
        margins: cells::empty_margins(text, &rows),
    })
}

fn frames(text: &str, bodies: &[Span]) -> Vec<Cut> {
    // Where empty cells have a character, a space is a cell that went missing.
    let is_bare = |body: &Span| !body.of(text).contains(['.', '_', '*', '-', '·', 'x']);
    let framed = bodies.iter().filter(|body| body.of(text).contains(is_bar)).count();
    let zeros: usize = bodies.iter().map(|body| body.of(text).matches('0').count()).sum();
    if framed * 2 <= bodies.len() || !bodies.iter().all(is_bare) || zeros > bodies.len() {
        return Vec::new();
    }
    let spacings = [(1, 0), (2, 1), (1, 1), (2, 0), (3, 1), (3, 2), (4, 1), (4, 2)];
    let sides = [(true, true), (false, false), (false, true), (true, false)];
    // A bar that starts or ends every row is the frame's edge, and has no empty box beyond it.
    let rows = || bodies.iter().map(|body| body.trim(text).of(text));
    let edges =
        (rows().all(|row| row.starts_with(is_bar)), rows().all(|row| row.ends_with(is_bar)));
    let sides =
        sides.into_iter().filter(|outer_bars| outer_bars.0 >= edges.0 && outer_bars.1 >= edges.1);
    let cuts = |(stride, margin)| {
        sides.clone().map(move |outer_bars| Cut::Frame { stride, margin, outer_bars })
    };
    spacings.into_iter().flat_map(cuts).collect()
}

struct Frame<'a> {
    text: &'a str,
    stride: usize,
    margin: usize,
}

impl Frame<'_> {
    fn cells(&self, line: Span, outer_bars: (bool, bool), size: usize) -> Option<Vec<Place>> {
        let mut boxes: Vec<Span> = line.split(self.text, is_bar).collect();
        let is_empty = |outside: Span| cells::is_empty_field(self.text, outside);
        let left_ok = !outer_bars.0 || is_empty(boxes.remove(0));
        let right_ok = !outer_bars.1 || boxes.pop().is_some_and(is_empty);
        if !left_ok
            || !right_ok
            || boxes.len() < 2
            || boxes.len() == size
            || !size.is_multiple_of(boxes.len())
        {
            return None;
        }
        let mut cells = Vec::new();
        for (index, &part) in boxes.iter().enumerate() {
            let open = (index == 0 && !outer_bars.0, index + 1 == boxes.len() && !outer_bars.1);
            self.read_box(part, open, size / boxes.len(), &mut cells)?;
        }
        Some(cells)
    }

    /// On an `open` side there is no bar, so spaces may have been added or lost there.
    fn read_box(
        &self,
        part: Span,
        open: (bool, bool),
        count: usize,
        cells: &mut Vec<Place>,
    ) -> Option<()> {
        let chars: Vec<(Span, char)> = part.chars(self.text).collect();
        let (len, stride) = (chars.len() as isize, self.stride as isize);
        let width = (2 * self.margin + (count - 1) * self.stride + 1) as isize;
        if open == (false, false) && len != width {
            return None;
        }
        let first = self.margin as isize + if open.0 { len - width } else { 0 };
        let slots = || (0..count as isize).map(|index| first + index * stride);
        let is_stray = |(at, &(_, c)): (usize, &(Span, char))| {
            !is_space(c) && !slots().any(|slot| slot == at as isize)
        };
        if chars.iter().enumerate().any(is_stray) {
            return None;
        }
        cells.extend(slots().map(|slot| match usize::try_from(slot).map(|slot| chars.get(slot)) {
            Ok(Some(&(span, _))) => span.into(),
            Ok(None) => {
                let before = if slot == first { slot - len } else { (slot - len).min(stride - 1) };
                Place { span: Span::point(part.end()), padding: Some((before as u8, 0)) }
            }
            Err(_) => {
                let is_last = slot == first + (count as isize - 1) * stride;
                let after = if is_last { -slot - 1 } else { (-slot - 1).min(stride - 1) };
                Place { span: Span::point(part.start()), padding: Some((0, after as u8)) }
            }
        }));
        Some(())
    }
}
