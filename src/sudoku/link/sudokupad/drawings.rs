//! The app's lines, arrows, shapes and texts as drawings of ours.

use base::Pos;
use serde_json::Value;

use super::{EXTRA_FONT_SIZE, PIXELS_PER_CELL, PIXELS_PER_TEXT, paths};
use crate::link::json::Lenient;
use crate::link::{LinkedPuzzle, MAX_ITEMS, looks};
use crate::read::MAX_SPOTS;
use crate::{Colour, Drawing, DrawingKind, Spot};

/// The app fades any other colour of a shape by half, unless that has an opacity of its own.
const OPAQUE: [&str; 3] = ["#000000", "#CFCFCF", "#FFFFFF"];
/// A line that is no thicker than this, in cells, may be a border.
const THICKEST_BORDER: f64 = 0.1;

pub(super) struct Sheet<'a> {
    pub(super) linked: &'a LinkedPuzzle,
    /// Where the grid's first cell is on the board.
    pub(super) origin: Pos,
}

impl Sheet<'_> {
    pub(super) fn drawings(&self, json: &Value) -> Result<Vec<Drawing>, String> {
        let mut drawings = Vec::new();
        for key in ["underlays", "arrows", "lines", "overlays"] {
            for part in json[key].items() {
                drawings.extend(match key {
                    "arrows" | "lines" => self.strokes(part, key == "arrows")?,
                    _ => self.figures(part),
                });
                if drawings.len() > MAX_ITEMS {
                    return Err(format!("the link has more than {MAX_ITEMS} drawings"));
                }
            }
        }
        drawings.retain(|it| !self.is_border(it));
        Ok(looks::merge_shades(drawings.into_iter()))
    }

    fn spot(&self, down: f64, right: f64) -> Spot {
        self.linked.spot(down - self.origin.row as f64, right - self.origin.column as f64)
    }

    fn place(&self, pair: &Value) -> Option<Spot> {
        Some(self.spot(pair[0].real()?, pair[1].real()?))
    }

    fn strokes(&self, part: &Value, is_arrow: bool) -> Result<Vec<Drawing>, String> {
        let colour = part["color"].colour().or(part["stroke"].colour()).unwrap_or(Colour::CLEAR);
        let fill = part["fill"].colour().filter(|it| !it.is_clear());
        // The app has no holes, so setters paint over the lines of its grid.
        let is_mask = fill == Some(Colour::WHITE) && part["fill-rule"] == "evenodd"
            || fill.unwrap_or(colour) == Colour::WHITE && part["target"] == "cell-grids";
        if is_mask || colour.is_clear() && fill.is_none() {
            return Ok(Vec::new());
        }
        let in_cells = |run: Vec<(f64, f64)>| {
            run.into_iter()
                .map(|(x, y)| self.spot(y / PIXELS_PER_CELL, x / PIXELS_PER_CELL))
                .collect()
        };
        let runs: Vec<Vec<Spot>> = match part["d"].as_str() {
            Some(path) => paths::runs(path)
                .ok_or("the link has a drawn path that cannot be read")?
                .into_iter()
                .map(in_cells)
                .collect(),
            None => {
                vec![part["wayPoints"].items().iter().filter_map(|it| self.place(it)).collect()]
            }
        };
        let kind = match (is_arrow, fill) {
            (true, _) => DrawingKind::Arrow,
            (false, Some(_)) => DrawingKind::Polygon,
            (false, None) => DrawingKind::Line,
        };
        let dashes = part["stroke-dasharray"].text().unwrap_or_default();
        let drawing = |mut spots: Vec<Spot>| {
            spots.dedup();
            spots.truncate(MAX_SPOTS);
            let usual = Drawing::new(kind, spots);
            Drawing {
                colour,
                fill: fill.unwrap_or(usual.fill),
                width: part["thickness"].length(PIXELS_PER_CELL).unwrap_or(0.02),
                height: part["headLength"].length(1.0).filter(|_| is_arrow).unwrap_or(usual.height),
                dash: Value::from(dashes.split([',', ' ']).next())
                    .length(PIXELS_PER_CELL)
                    .unwrap_or(0.0),
                ..usual
            }
        };
        Ok(runs.into_iter().filter(|it| it.len() > 1).map(drawing).collect())
    }

    /// A shape, a text, or a shape with its text.
    fn figures(&self, part: &Value) -> Vec<Drawing> {
        let Some(centre) = self.place(&part["center"]) else { return Vec::new() };
        let [width, height] = ["width", "height"].map(|key| part[key].length(1.0).unwrap_or(0.0));
        let written = part["backgroundColor"].as_str().unwrap_or("none");
        let is_faded = written.starts_with('#')
            && [4, 7].contains(&written.len())
            && !OPAQUE.contains(&written);
        let [mut fill, mut colour] = ["backgroundColor", "borderColor"]
            .map(|key| part[key].colour().unwrap_or(Colour::CLEAR));
        if is_faded {
            (fill.0[3], colour.0[3]) = (fill.0[3] / 2, colour.0[3] / 2);
        }
        let kind =
            if part["rounded"].is_on() { DrawingKind::Circle } else { DrawingKind::Rectangle };
        let plain =
            |kind| Drawing { angle: part["angle"].angle(), ..Drawing::new(kind, vec![centre]) };
        let (text, ink) = (
            part["text"].text(),
            part["textColor"].colour().or(part["color"].colour()).unwrap_or(Colour::BLACK),
        );
        // A white patch behind a text is no mark of its own.
        let is_patch =
            text.is_some() && fill == Colour::WHITE && (colour.is_clear() || colour == fill);
        let is_seen =
            width > 0.0 && height > 0.0 && !(fill.is_clear() && colour.is_clear()) && !is_patch;
        let shape = Drawing {
            fill,
            colour: if colour == fill { Colour::CLEAR } else { colour },
            width,
            height,
            ..plain(kind)
        };
        let geometry = self.linked.puzzle.geometry();
        let is_shade = kind == DrawingKind::Rectangle
            && [width, height] == [1.0; 2]
            && shape.colour.is_clear()
            && centre.cell(geometry).is_some();
        match text {
            Some(text) if is_seen && width.min(height) < 0.9 => {
                vec![Drawing { text, text_colour: ink, ..shape }]
            }
            _ => {
                let shade = || Drawing {
                    colour: Colour([fill.0[0], fill.0[1], fill.0[2], u8::MAX]),
                    ..Drawing::new(DrawingKind::Shade, vec![centre])
                };
                let size = Value::from(part["fontSize"].real().unwrap_or(20.0) + EXTRA_FONT_SIZE)
                    .length(PIXELS_PER_TEXT)
                    .unwrap_or(0.5);
                let rise =
                    if part["dominant-baseline"] == "alphabetic" { 0.28 * size } else { 0.0 };
                let spots = vec![self.linked.spot(centre.row - 0.5 - rise, centre.column - 0.5)];
                let text = text.map(|text| Drawing {
                    text,
                    spots,
                    colour: ink,
                    width: size,
                    ..plain(DrawingKind::Text)
                });
                is_seen
                    .then(|| if is_shade && is_faded { shade() } else { shape })
                    .into_iter()
                    .chain(text)
                    .collect()
            }
        }
    }

    /// Whether it is a black line that runs only along the thick lines that the grid has anyway.
    fn is_border(&self, drawing: &Drawing) -> bool {
        let is_plain = drawing.kind == DrawingKind::Line
            && drawing.colour == Colour::BLACK
            && drawing.width <= THICKEST_BORDER
            && drawing.dash == 0.0;
        if !is_plain
            || drawing
                .spots
                .iter()
                .any(|it| it.row.fract().abs() != 0.5 || it.column.fract().abs() != 0.5)
        {
            return false;
        }
        let rules = &self.linked.puzzle.rules;
        let regions = rules.regions();
        let region_at = |spot: Spot| {
            spot.cell(rules.geometry).map(|cell| regions.iter().position(|it| it.contains(&cell)))
        };
        drawing.spots.windows(2).all(|ends| {
            let (down, right) = (ends[1].row - ends[0].row, ends[1].column - ends[0].column);
            let length = down.abs() + right.abs();
            let is_thick = |step: usize| {
                let middle = ends[0].moved(
                    down * (step as f64 + 0.5) / length,
                    right * (step as f64 + 0.5) / length,
                );
                let [one, other] = [0.5, -0.5]
                    .map(|it| region_at(middle.moved(it * right / length, it * down / length)));
                one != other
            };
            (down == 0.0 || right == 0.0) && (0..length as usize).all(is_thick)
        })
    }
}
