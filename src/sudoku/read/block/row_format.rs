//! The ways to cut a line into cells. One is chosen for a whole block.

use base::most_common;
use syntax::cells::{self, Delimiter, is_bar};
use syntax::{Line, Span};

use super::frame::FrameSpacing;
use crate::SIZES;
use crate::read::cells::{is_gap, is_spreadsheet_error};
use crate::read::parsed::Layout;
use crate::read::raw_grid::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RowFormat {
    pub(super) separation: CellSeparation,
    /// Whether each row starts with its number or letter.
    pub(super) is_labelled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellSeparation {
    /// Each character that is not a gap.
    Characters,
    /// Each run of such characters, as numbers above 9 need.
    Tokens,
    /// The same, with dashes for gaps.
    Dashed,
    /// Each field, empty ones too. The margins are the fields that are empty in every row.
    Fields {
        delimiter: Delimiter,
        width: usize,
        margins: (usize, usize),
    },
    Frame(FrameSpacing),
}

impl RowFormat {
    /// The styles that these rows could be in, the most specific first.
    pub(super) fn candidates(text: &str, sample: &[Line]) -> Vec<RowFormat> {
        let (mut styles, mut framed) = (Vec::new(), Vec::new());
        let all_have_label =
            sample.iter().all(|&it| label(text, it).is_some_and(|it| !it.is_empty()));
        for &is_labelled in labellings(text, sample) {
            let bodies: Vec<Span> = sample.iter().map(|&it| body(text, it, is_labelled)).collect();
            let row_format = |separation| RowFormat { separation, is_labelled };
            let cuts = dashed(text, &bodies).into_iter().chain(fields(text, &bodies));
            styles.extend(
                cuts.chain([CellSeparation::Characters, CellSeparation::Tokens]).map(row_format),
            );
            // Labels could pass for a further box of a frame, so rows that all have one go first.
            let at = if all_have_label { 0 } else { framed.len() };
            let frames =
                FrameSpacing::candidates(text, &bodies).into_iter().map(CellSeparation::Frame);
            framed.splice(at..at, frames.map(row_format));
        }
        [styles, framed].concat()
    }

    pub(super) fn layout(self) -> Layout {
        match self.separation {
            CellSeparation::Characters | CellSeparation::Tokens | CellSeparation::Dashed => {
                Layout::Rows
            }
            CellSeparation::Fields { .. } => Layout::Fields,
            CellSeparation::Frame(_) => Layout::Frame,
        }
    }

    /// Cuts a line of a grid of this size. Without a size, it gives every cell there might be.
    pub(super) fn row(self, text: &str, line: Line, size: Option<usize>) -> Row {
        let body = body(text, line, self.is_labelled);
        let span = if line.content.is_empty() { line.code } else { line.content };
        match self.separation {
            CellSeparation::Characters => Row { span, ..Row::packed(text, body) },
            CellSeparation::Tokens => Row::new(span, body.tokens(text, is_gap)),
            CellSeparation::Dashed => Row::new(span, body.tokens(text, |c| c == '-' || is_gap(c))),
            CellSeparation::Fields { delimiter, width, margins: (left, right) } => {
                let excess = width.saturating_sub(size.unwrap_or(width));
                // Bars enclose a row; other delimiters more often trail it.
                let enclosing = usize::from(delimiter == Delimiter::Bar).min(left).min(excess);
                let right = right.min(excess - enclosing);
                let left = left.min(excess - right);
                let fields: Vec<Span> = delimiter.fields(text, body).collect();
                let fields = cells::without_margins(text, &fields, (left, right));
                let is_misaligned = !fields.iter().all(|&field| is_one_cell(text, field));
                Row { is_misaligned, ..Row::new(span, fields.iter().copied()) }
            }
            CellSeparation::Frame(frame) => match size.and_then(|it| frame.cells(text, body, it)) {
                Some(cells) => Row { span, cells, ..Row::default() },
                None => Row { span, is_misaligned: true, ..Row::default() },
            },
        }
    }
}

fn is_one_cell(text: &str, field: Span) -> bool {
    let cell = field.trim(text).of(text);
    !cell.contains(is_gap) || is_spreadsheet_error(cell)
}

fn label(text: &str, line: Line) -> Option<Span> {
    let content = line.content.of(text);
    let is_named = content.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let len = content.find(|c| if is_named { c == ':' || c == '=' } else { is_gap(c) })?;
    let is_marked = content[len..].starts_with([':', '=', ')', ',', ';', '\t']);
    Some(Span::at(line.content.start(), len + usize::from(is_marked)))
}

/// The line without its row label, at either end.
fn body(text: &str, line: Line, is_labelled: bool) -> Span {
    let label = if is_labelled { label(text, line) } else { None };
    let Some(label) = label else { return line.code };
    let is_framed = |row: &str| {
        let row = row.trim();
        row.starts_with(is_bar) && row.ends_with(is_bar) && row.matches(is_bar).count() >= 3
    };
    match text[label.end()..line.content.end()].strip_suffix(label.of(text)) {
        Some(between) if is_framed(between) => Span::at(label.end(), between.len()),
        _ => Span::new(label.end(), line.code.end()),
    }
}

/// The place of a label such as `3`, `r3` or `C` in its sequence.
pub(super) fn ordinal(label: &str) -> Option<u32> {
    let label = label.trim_matches(|c: char| !c.is_alphanumeric());
    let letter = label.parse::<char>().ok().and_then(|c| c.to_digit(36));
    letter.or_else(|| label.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok())
}

/// Whether the rows may lack labels, and whether they may have them.
fn labellings(text: &str, sample: &[Line]) -> &'static [bool] {
    let ordinals: Vec<_> = sample.iter().map(|&it| ordinal(label(text, it)?.of(text))).collect();
    // Letters often skip I, and a line of column names has no label.
    let counts_up =
        |pair: &&[Option<u32>]| matches!(pair, [Some(a), Some(b)] if *b == a.wrapping_add(1));
    let steps = ordinals.windows(2).filter(counts_up).count();
    // Two rows may count up by chance, and a third of the lines may be frames or mistakes.
    if steps < 2 || steps * 3 < (sample.len() - 1) * 2 {
        return &[false];
    }
    // As cells, a first row and column that count from the same number would repeat it in a box.
    let columns = sample[0].content.tokens(text, is_gap).map(|name| ordinal(name.of(text)));
    let is_table = ordinals[0].is_none() && columns.eq(ordinals[1..].iter().copied());
    if is_table { &[true] } else { &[false, true] }
}

/// As in `5-3-0-0`. A dash is an empty cell unless nearly all rows are written so.
fn dashed(text: &str, bodies: &[Span]) -> Option<CellSeparation> {
    let is_dashed = |body: &&Span| {
        let mut cells = body.trim(text).of(text).split('-');
        cells.clone().count() >= *SIZES.start() && cells.all(|cell| cell.chars().count() == 1)
    };
    let count = bodies.iter().filter(is_dashed).count();
    (count >= 3 && count + 1 >= bodies.len()).then_some(CellSeparation::Dashed)
}

fn fields(text: &str, bodies: &[Span]) -> Option<CellSeparation> {
    let delimiter = most_common(bodies.iter().map(|body| Delimiter::of(body.of(text))))??;
    let mut rows: Vec<Vec<Span>> =
        bodies.iter().map(|&body| delimiter.fields(text, body).collect()).collect();
    let width = most_common(rows.iter().map(Vec::len))?;
    rows.retain(|row| row.len() == width);
    let clean = rows.iter().filter(|row| row.iter().all(|&it| is_one_cell(text, it))).count();
    let margins = cells::empty_margins(text, &rows);
    let is_table = width >= *SIZES.start() && clean * 2 > rows.len();
    is_table.then_some(CellSeparation::Fields { delimiter, width, margins })
}
