//! Lines, shapes, text and shading in f-puzzles JSON.

use base::prose;

use super::document::{Cell, Document};
use super::item::{Item, Scalar};
use crate::link::markup::plain_label;
use crate::{Colour, Drawing, DrawingKind, Geometry, Spot};

/// The kinds that stand under a key of the same name.
const KEYED: [DrawingKind; 5] = [
    DrawingKind::Line,
    DrawingKind::Cage,
    DrawingKind::Circle,
    DrawingKind::Rectangle,
    DrawingKind::Text,
];

/// The sites measure the width of a line in half cells.
const LINE_UNITS_PER_CELL: f64 = 2.0;

pub(super) struct ListedDrawing {
    pub drawing: Drawing,
    /// Whether an editor marked it as part of a constraint.
    pub claims_constraint: bool,
}

impl Document {
    /// `constraint` is the name of the constraint that the drawing shows, if it shows one.
    pub(super) fn add_drawing(&mut self, drawing: &Drawing, constraint: Option<&str>) {
        // SudokuPad writes the text of a rectangle in black, whatever its fill.
        let has_coloured_text = !drawing.text.is_empty() && drawing.text_colour != Colour::BLACK;
        if drawing.kind == DrawingKind::Rectangle && has_coloured_text {
            self.add_drawing(&Drawing { text: String::new(), ..drawing.clone() }, constraint);
            let (kind, colour) = (DrawingKind::Text, drawing.text_colour);
            let width = drawing.height.min(drawing.width).min(1.0);
            return self
                .add_drawing(&Drawing { kind, colour, width, ..drawing.clone() }, constraint);
        }
        let names_of =
            |spots: &[Spot]| spots.iter().map(|it| it.to_string().to_uppercase()).collect();
        let names = names_of(&drawing.spots);
        let [colour, fill, text_colour] = [drawing.colour, drawing.fill, drawing.text_colour]
            .map(|colour| Some(colour.to_string()));
        let [width, height] = [drawing.width, drawing.height].map(Scalar::real);
        let angle = Some(drawing.angle).filter(|&angle| angle != 0.0);
        let base = Item {
            value: Some(&drawing.text).into(),
            angle: angle.map(Scalar::real).unwrap_or_default(),
            from_constraint: constraint.into(),
            ..Item::default()
        };
        let item = match drawing.kind {
            DrawingKind::Line | DrawingKind::Arrow | DrawingKind::Polygon => {
                let width = Scalar::real(drawing.width * LINE_UNITS_PER_CELL);
                let lines = drawing.strokes().iter().map(|it| names_of(it)).collect();
                return self.push("line", Item { lines, outline_c: colour, width, ..base });
            }
            DrawingKind::Cage => Item {
                cells: names,
                value: Some(plain_label(&drawing.text)).into(),
                outline_c: colour,
                font_c: text_colour,
                unique: Some(false),
                ..base
            },
            DrawingKind::Text => Item { cells: names, font_c: colour, size: width, ..base },
            DrawingKind::Circle | DrawingKind::Rectangle => Item {
                cells: names,
                base_c: fill,
                outline_c: colour,
                font_c: text_colour,
                width,
                height,
                ..base
            },
            DrawingKind::Shade | DrawingKind::Marks => return self.add_to_cells(drawing),
        };
        self.push(drawing.kind.name(), item);
    }

    fn add_to_cells(&mut self, drawing: &Drawing) {
        for cell in drawing.cells(self.geometry()) {
            let cell = self.cell_mut(cell);
            if drawing.kind == DrawingKind::Shade {
                cell.c = Some(drawing.colour).into();
                cell.c_array.get_or_insert_default().push(cell.c.clone());
            } else {
                let marks = match cell.given_pencil_marks {
                    Some(_) => &mut cell.corner_pencil_marks,
                    None => &mut cell.center_pencil_marks,
                };
                *marks =
                    Some(drawing.text.split_whitespace().map(Scalar::number_or_text).collect());
            }
        }
    }

    /// Removes the drawings.
    pub(super) fn take_drawings(&mut self) -> Result<Vec<ListedDrawing>, String> {
        let geometry = self.geometry();
        let unclaimed = |drawing| ListedDrawing { drawing, claims_constraint: false };
        let cells = self.grid.iter().flatten().enumerate();
        let in_cells = cells.flat_map(|(index, cell)| drawings_in(cell, Spot::of(index, geometry)));
        let mut drawings = Vec::from_iter(in_cells.map(unclaimed));
        for kind in KEYED {
            drawings.extend(self.take(kind.name(), |item| read(kind, item, geometry))?);
        }
        let ring = |circle| Drawing { width: 0.8, height: 0.8, fill: Colour::CLEAR, ..circle };
        let bare_circles = self.take("arrow", |item| read(DrawingKind::Circle, item, geometry))?;
        drawings.extend(bare_circles.into_iter().map(|it| unclaimed(ring(it.drawing))));
        Ok(drawings)
    }
}

/// The shades and the pencil marks of the cell at this spot.
fn drawings_in(cell: &Cell, spot: Spot) -> Vec<Drawing> {
    let plain = |kind| Drawing::new(kind, vec![spot]);
    let shade = |shade: &Scalar| {
        let colour = shade.text().and_then(|text| Colour::parse(&text)).unwrap_or(Colour::GREY);
        Drawing { colour, ..plain(DrawingKind::Shade) }
    };
    let several = cell.c_array.as_deref().filter(|all| !all.is_empty());
    let shades = several.unwrap_or(std::slice::from_ref(&cell.c)).iter();
    let shades = shades.filter(|it| !it.is_unset() && it.number() != Some(0)).map(shade);
    let marks = [&cell.center_pencil_marks, &cell.corner_pencil_marks].into_iter().flatten();
    let text = prose::join(marks.flatten().filter_map(Scalar::text), " ");
    let has_marks = !text.is_empty() && cell.given != Some(true);
    shades.chain(has_marks.then(|| Drawing { text, ..plain(DrawingKind::Marks) })).collect()
}

/// An item without cells, such as a cage that holds a note for the site, draws nothing.
fn read(kind: DrawingKind, item: &Item, geometry: Geometry) -> Result<Vec<ListedDrawing>, String> {
    let spot = |name: &String| {
        let spot = Spot::parse(name, geometry)
            .filter(|spot| !kind.needs_cells() || spot.cell(geometry).is_some());
        spot.ok_or_else(|| format!("the cell `{}`", prose::excerpt(name)))
    };
    let drawing = |names: &Vec<String>| {
        let usual = Drawing::new(kind, names.iter().map(spot).collect::<Result<_, _>>()?);
        let colour =
            |text: &Option<String>, usual| text.as_deref().and_then(Colour::parse).unwrap_or(usual);
        let units = if kind == DrawingKind::Line { LINE_UNITS_PER_CELL } else { 1.0 };
        let length = |value: &Scalar, usual| {
            value.as_real().map_or(usual, |it| (it / units).clamp(0.0, Drawing::MAX_LENGTH))
        };
        // A text has only one colour, which stands where a shape has that of its text.
        let (main_colour, text_colour, width) = match kind {
            DrawingKind::Text => (&item.font_c, &None, &item.size),
            _ => (&item.outline_c, &item.font_c, &item.width),
        };
        let drawing = Drawing {
            text: item.value.text().unwrap_or_default().replace(":\u{a0}", ": "),
            colour: colour(main_colour, usual.colour),
            fill: colour(&item.base_c, usual.fill),
            text_colour: colour(text_colour, usual.text_colour),
            width: length(width, usual.width),
            height: length(&item.height, usual.height),
            angle: item.angle.as_real().map_or(0.0, |angle| angle % 360.0),
            ..usual
        };
        Ok(ListedDrawing { drawing, claims_constraint: item.claims_constraint() })
    };
    item.lines.iter().chain([&item.cells]).filter(|names| !names.is_empty()).map(drawing).collect()
}
