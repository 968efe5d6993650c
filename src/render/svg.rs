//! Writing SVG. A cell is one unit wide here, and every text passes through [`escape`].

use crate::base::{Pos, prose};

const SCALE: f64 = 48.0;
/// Room for the outer half of the grid's frame.
pub(super) const NARROW_MARGIN: f64 = 0.08;
pub(super) const PAPER: &str = r##"class="paper" fill="#fff""##;
pub(super) const ERROR: &str = r##"class="error" color="#c01c28""##;
pub(super) const SOLVED: &str = r##"class="solved" color="#1a5fb4""##;
pub(super) const MARKS: &str = r##"class="marks" color="#555""##;

pub(super) type Point = (f64, f64);

pub(super) fn centre(pos: Pos) -> Point {
    (pos.column as f64 + 0.5, pos.row as f64 + 0.5)
}

pub(super) fn escape(text: &str) -> String {
    let valid_in_xml = |c| match c {
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => prose::printable(c),
    };
    let text: String = text.chars().map(valid_in_xml).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// From cells to the units of the file, to one decimal place.
fn units(length: f64) -> f64 {
    (length * SCALE * 10.0).round() / 10.0
}

/// The attributes of a line of this width.
pub(super) fn stroke(width: f64) -> String {
    format!(r#"stroke="currentColor" stroke-width="{}""#, units(width))
}

pub(super) struct Svg(String);

impl Svg {
    pub(super) fn new(rows: usize, columns: usize, margin: f64) -> Svg {
        let corner = units(-margin);
        let width = units(columns as f64 + 2.0 * margin);
        let height = units(rows as f64 + 2.0 * margin);
        Svg(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" preserveAspectRatio=\"xMidYMin\" \
             role=\"img\" aria-label=\"A grid of {rows} by {columns}\" \
             viewBox=\"{corner} {corner} {width} {height}\" \
             color=\"#000\" fill=\"none\" font-family=\"sans-serif\" text-anchor=\"middle\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect x=\"{corner}\" y=\"{corner}\" width=\"{width}\" height=\"{height}\" {PAPER}/>\n"
        ))
    }

    /// Each stroke is a run of points.
    pub(super) fn lines<P: AsRef<[Point]>>(
        &mut self,
        strokes: impl IntoIterator<Item = P>,
        attributes: &str,
    ) {
        let mut path = String::new();
        for stroke in strokes {
            let points = stroke.as_ref().iter().map(|&(x, y)| format!("{} {}", units(x), units(y)));
            path += &format!("M{}", prose::join(points, "L"));
        }
        if !path.is_empty() {
            self.0 += &format!("<path d=\"{path}\" {attributes}/>\n");
        }
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: f64, attributes: &str) {
        let [x, y, radius] = [x, y, radius].map(units);
        self.0 += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {attributes}/>\n");
    }

    pub(super) fn rectangle(
        &mut self,
        (x, y): Point,
        (width, height): (f64, f64),
        attributes: &str,
    ) {
        let [x, y, width, height] = [x - width / 2.0, y - height / 2.0, width, height].map(units);
        self.0 += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {attributes}/>\n"
        );
    }

    /// Fills a whole cell.
    pub(super) fn cell(&mut self, pos: Pos, attributes: &str) {
        self.rectangle(centre(pos), (1.0, 1.0), attributes);
    }

    pub(super) fn text(&mut self, (x, y): Point, size: f64, attributes: &str, text: &str) {
        let baseline = y + 0.35 * size;
        let [x, y, size] = [x, baseline, size].map(units);
        let text = escape(text);
        self.0 += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"currentColor\" \
             {attributes}>{text}</text>\n"
        );
    }

    /// Text on a patch of paper, which hides the lines behind it.
    pub(super) fn label(&mut self, at: Point, size: f64, text: &str) {
        let width = size * (0.15 + 0.6 * text.chars().count() as f64);
        self.rectangle(at, (width, size), PAPER);
        self.text(at, size, "", text);
    }

    /// The edges between cells of different groups, and round the outside. None is outside.
    pub(super) fn borders(
        &mut self,
        rows: usize,
        columns: usize,
        group: impl Fn(Pos) -> Option<usize>,
        attributes: &str,
    ) {
        let group_at = |row: usize, column: usize| {
            if row < rows && column < columns { group(Pos { row, column }) } else { None }
        };
        let mut edges = Vec::new();
        for row in 0..=rows {
            for column in 0..=columns {
                let x = column as f64;
                let y = row as f64;
                let here = group_at(row, column);
                if here != group_at(row.wrapping_sub(1), column) {
                    edges.push([(x, y), (x + 1.0, y)]);
                }
                if here != group_at(row, column.wrapping_sub(1)) {
                    edges.push([(x, y), (x, y + 1.0)]);
                }
            }
        }
        self.lines(edges, attributes);
    }

    /// A box and a tint, so that the mark does not rest on its colour.
    pub(super) fn mark_error(&mut self, pos: Pos) {
        let style = format!(r#"{ERROR} {} fill="currentColor" fill-opacity="0.12""#, stroke(0.05));
        self.rectangle(centre(pos), (0.84, 0.84), &style);
    }

    /// What a pointer hits.
    pub(super) fn targets(&mut self, cells: impl Iterator<Item = (usize, Pos)>) {
        for (cell, pos) in cells {
            self.cell(pos, &format!(r#"class="cell" data-cell="{cell}" pointer-events="all""#));
        }
    }

    pub(super) fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
