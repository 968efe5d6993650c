//! From a puzzle to the app's JSON. It is told every group in which no digit repeats, so that it has
//! nothing to guess.

use base::Pos;
use serde_json::{Value, json};

use super::{EXTRA_FONT_SIZE, PIXELS_PER_CELL, PIXELS_PER_TEXT};
use crate::link::looks::{self, DrawnMark};
use crate::link::{LinkedPuzzle, Site, fog, markup};
use crate::{Colour, Drawing, DrawingKind, EMPTY, Geometry, Scale, Spot, Symbols, UnitKind};

/// A cell holds one character, so the numbers above 9 are letters. So are all, if some have no letter.
pub(in crate::link) fn symbols(numbers: Scale) -> Symbols {
    let letter = |number| {
        char::from_digit(u32::try_from(number).ok()?, 36).map(|it| it.to_ascii_uppercase())
    };
    match Option::from_iter(numbers.iter().map(letter)) {
        _ if numbers.lowest() >= 0 && numbers.highest() <= 9 => Symbols::Numbers(numbers),
        Some(own) => Symbols::Characters(own),
        None => Symbols::sequence('A', numbers.count()),
    }
}

/// The grid, with a row or a column more on each side that has a cell outside.
struct Canvas {
    geometry: Geometry,
    /// Where the grid's first cell is.
    origin: Pos,
    /// The cell at each place, in rows.
    places: Vec<Vec<Option<usize>>>,
    lines: Vec<Value>,
    underlays: Vec<Value>,
    overlays: Vec<Value>,
    cages: Vec<Value>,
}

pub(in crate::link) fn puzzle(linked: &LinkedPuzzle) -> Value {
    let (puzzle, rules) = (&linked.puzzle, &linked.puzzle.rules);
    let (mut canvas, symbols) = (Canvas::new(rules.geometry), symbols(rules.geometry.numbers));
    canvas.hide_holes();
    let marks = rules
        .constraints
        .iter()
        .flat_map(|it| it.marks(rules).into_iter().map(|mark| (mark, it.own_rule.is_some())));
    let marks =
        marks.map(|(mark, keeps_pattern)| DrawnMark { mark, name: "", keeps_pattern }).collect();
    looks::besides(&linked.drawings, marks, rules).iter().for_each(|(it, _)| canvas.draw(it));
    linked.drawings.iter().for_each(|it| canvas.draw(it));
    // Under fog, the app would show a repeat in a cage that cannot be seen yet.
    let is_checked =
        |kind| kind != UnitKind::Box && (linked.fog.is_none() || kind != UnitKind::Extra);
    for unit in rules.units.iter().filter(|it| is_checked(it.kind)) {
        canvas.cages.push(json!({"cells": canvas.pairs(&unit.cells), "unique": true, "hidden": true, "type": "rowcol"}));
    }
    let (regions, mut checked) = (rules.regions(), Vec::new());
    for cells in &regions {
        let region = canvas.pairs(cells);
        match rules.geometry.is_sudoku {
            true => checked.push(region),
            false => canvas.cages.push(json!({"cells": region, "style": "box", "unique": false})),
        }
    }
    let cell = |place: &Option<usize>| match place.map_or(EMPTY, |cell| puzzle.givens[cell]) {
        EMPTY => json!({}),
        digit => json!({"value": symbols.name(digit)}),
    };
    let has = |keyword| rules.constraints.iter().any(|it| it.family.0 == keyword);
    let mut json = json!({
        "cellSize": PIXELS_PER_CELL,
        "cells": Vec::from_iter(canvas.places.iter().map(|row| Vec::from_iter(row.iter().map(cell)))),
        "regions": checked,
        "metadata": {
            "rules": linked.rules_for(Site::SudokuPad, &symbols),
            "norowcol": true,
            // The app would take the cells outside for part of the grid.
            "antiknight": has("anti-knight") && rules.geometry.outside.is_empty(),
            "antiking": has("anti-king") && rules.geometry.outside.is_empty(),
        },
    });
    let solution = linked.solution.as_ref().map(|digits| {
        let symbol = |place: &Option<usize>| match place.map(|cell| digits[cell]) {
            None => ".".into(),
            Some(EMPTY) => "?".into(),
            // The app compares it with what it has made of the player's keys, which is lower case.
            Some(digit) => symbols.name(digit).to_lowercase(),
        };
        canvas.places.iter().flatten().map(symbol).collect()
    });
    for (key, text) in
        [("title", &linked.title), ("author", &linked.author), ("solution", &solution)]
    {
        text.iter().for_each(|text| json["metadata"][key] = json!(text));
    }
    if let Some(own) = &linked.fog {
        json["foglight"] = canvas.pairs(&Vec::from_iter(
            own.lit.iter().copied().chain(rules.geometry.area()..rules.cell_count()),
        ));
        let effects = fog::trigger_effects(own, rules.geometry, |cell| canvas.place(cell));
        effects.into_iter().for_each(|it| json["triggereffect"] = it);
    }
    for (key, parts) in [
        ("lines", canvas.lines),
        ("underlays", canvas.underlays),
        ("overlays", canvas.overlays),
        ("cages", canvas.cages),
    ] {
        json[key] = parts.into();
    }
    json
}

/// The app fades a colour by half, unless it states its opacity. It swaps black and white in a dark theme.
fn paint(colour: Colour) -> String {
    match colour {
        Colour::BLACK | Colour::WHITE => colour.to_string(),
        Colour([_, _, _, u8::MAX]) => format!("{colour}FF"),
        _ => colour.to_string(),
    }
}

fn pixels(length: f64, per_cell: f64) -> f64 {
    (length * per_cell * 10.0).round() / 10.0
}

impl Canvas {
    fn new(geometry: Geometry) -> Canvas {
        let numbers = || geometry.outside.iter().map(Pos::numbers);
        let extent = |axis: usize, length: usize| {
            let has = |at: usize| usize::from(numbers().any(|it| it[axis] == at));
            (has(0), has(0) + length + has(length + 1))
        };
        let ((row, rows), (column, columns)) =
            (extent(0, geometry.rows), extent(1, geometry.columns));
        let places = vec![vec![None; columns]; rows];
        let mut canvas = Canvas {
            geometry,
            origin: Pos { row, column },
            places,
            lines: Vec::new(),
            underlays: Vec::new(),
            overlays: Vec::new(),
            cages: Vec::new(),
        };
        for cell in (0..geometry.cell_count()).filter(|&it| !geometry.is_hole(it)) {
            let Pos { row, column } = canvas.place(cell);
            canvas.places[row][column] = Some(cell);
        }
        canvas
    }

    fn place(&self, cell: usize) -> Pos {
        self.geometry.pos(cell).shifted((self.origin.row as isize, self.origin.column as isize))
    }

    fn pairs(&self, cells: &[usize]) -> Value {
        cells.iter().map(|&cell| self.place(cell)).map(|it| json!([it.row, it.column])).collect()
    }

    fn point(&self, spot: Spot) -> Value {
        let spot = spot.moved(self.origin.row as f64 - 0.5, self.origin.column as f64 - 0.5);
        json!([spot.row, spot.column])
    }

    /// The app has no holes, so its lines are painted out there, and the cells beside them get new ones.
    fn hide_holes(&mut self) {
        let stroke = |points: &[[usize; 2]], colour: &str, thickness: f64| json!({"target": "cell-grids", "wayPoints": points, "color": colour, "thickness": thickness, "stroke-linecap": "square"});
        let at = |row: usize, column: usize| *self.places.get(row)?.get(column)?;
        let (mut erased, mut redrawn) = (Vec::new(), Vec::new());
        for row in 0..=self.places.len() {
            for column in 0..=self.places[0].len() {
                for (end, before) in [
                    ([row, column + 1], at(row.wrapping_sub(1), column)),
                    ([row + 1, column], at(row, column.wrapping_sub(1))),
                ] {
                    let (sides, edge) = ([before, at(row, column)], [[row, column], end]);
                    let in_grid =
                        sides.iter().flatten().filter(|&&it| it < self.geometry.area()).count();
                    match (sides, in_grid) {
                        _ if end[0] > self.places.len() || end[1] > self.places[0].len() => {}
                        ([None, None], _) => erased.push(stroke(&edge, "#FFFFFF", 4.0)),
                        (_, 1) => redrawn.push(stroke(&edge, "#000000", 3.0)),
                        ([None, _] | [_, None], 0) => redrawn.push(stroke(&edge, "#000000", 1.2)),
                        _ => {}
                    }
                }
            }
        }
        self.lines.extend(erased.into_iter().chain(redrawn));
    }

    fn draw(&mut self, drawing: &Drawing) {
        let &Drawing { kind, colour, width, height, angle, ref text, .. } = drawing;
        let centre = self.point(drawing.middle());
        let label = |centre: &Value, size: f64, colour: Colour| {
            let size = (pixels(size, PIXELS_PER_TEXT) - EXTRA_FONT_SIZE).max(1.0);
            json!({"center": centre, "width": 0, "height": 0, "text": text, "fontSize": size, "textColor": paint(colour), "angle": angle})
        };
        let fitting = |room: f64| 2.0 * room / text.chars().count().max(1) as f64;
        match kind {
            DrawingKind::Line | DrawingKind::Arrow | DrawingKind::Polygon => {
                for stroke in drawing.strokes() {
                    let points = Vec::from_iter(stroke.into_iter().map(|it| self.point(it)));
                    let mut line = json!({"wayPoints": points, "color": paint(colour), "thickness": pixels(width, PIXELS_PER_CELL)});
                    if kind == DrawingKind::Polygon {
                        line["fill"] = paint(drawing.fill).into();
                    }
                    if drawing.dash > 0.0 {
                        line["stroke-dasharray"] =
                            format!("{0},{0}", pixels(drawing.dash, PIXELS_PER_CELL)).into();
                        line["stroke-linecap"] = "butt".into();
                    }
                    self.lines.push(line);
                }
            }
            DrawingKind::Circle | DrawingKind::Rectangle => {
                // A backdrop must not cover the lines and the borders.
                let is_backdrop = width.min(height) >= 1.0;
                if is_backdrop { &mut self.underlays } else { &mut self.overlays }.push(json!({
                    "center": centre, "width": width, "height": height, "angle": angle, "rounded": kind == DrawingKind::Circle,
                    "backgroundColor": paint(drawing.fill), "borderColor": paint(colour),
                }));
                self.overlays.extend((!text.is_empty()).then(|| {
                    label(&centre, fitting(0.9 * width).min(0.8 * height), drawing.text_colour)
                }));
            }
            DrawingKind::Text => self.overlays.push(label(&centre, width, colour)),
            DrawingKind::Marks => {
                let labels = Vec::from_iter(
                    drawing
                        .spots
                        .iter()
                        .map(|&it| label(&self.point(it), fitting(0.9).min(0.35), colour)),
                );
                self.overlays.extend(labels);
            }
            DrawingKind::Shade => {
                let shade = |&spot: &Spot| json!({"center": self.point(spot), "width": 1, "height": 1, "backgroundColor": colour.to_string()});
                let shades = Vec::from_iter(drawing.spots.iter().map(shade));
                self.underlays.extend(shades);
            }
            DrawingKind::Cage => {
                let cells = drawing.spots.iter().map(|spot| {
                    spot.moved(self.origin.row as f64 - 1.0, self.origin.column as f64 - 1.0)
                });
                let cells = Vec::from_iter(cells.map(|it| [it.row as usize, it.column as usize]));
                self.cages.push(json!({
                    "cells": cells, "value": markup::plain_label(text), "unique": false,
                    "outlineC": paint(colour), "fontC": paint(drawing.text_colour),
                }));
            }
        }
    }
}
