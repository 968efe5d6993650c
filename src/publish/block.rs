//! Things that have been given their places relative to each other. Lengths are in points.

use std::sync::Arc;

use typeset::{
    Drawing, Item, Mark, Paragraph, PathBuilder, Point, Rgb, Shape, Size, Stroke, Typesetter,
};

use crate::plate::{Plate, Scale, THINNEST_LINE};

#[derive(Clone, Default)]
pub(crate) struct Block {
    pub(crate) width: f32,
    pub(crate) height: f32,
    pieces: Vec<(Point, Piece)>,
}

/// A plate is drawn only when its page is written.
#[derive(Clone)]
enum Piece {
    Text(Paragraph),
    Grid(Arc<Plate>, Scale),
    Rule { length: f32, pattern: Pattern },
}

#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    Solid,
    Dotted,
}

impl Block {
    pub(crate) fn empty(width: f32) -> Block {
        Block { width, ..Block::default() }
    }

    fn of(Size { width, height }: Size, piece: Piece) -> Block {
        Block { width, height, pieces: vec![((0.0, 0.0), piece)] }
    }

    pub(crate) fn text(paragraph: Paragraph) -> Block {
        Block::of(
            Size { width: paragraph.width, height: paragraph.height() },
            Piece::Text(paragraph),
        )
    }

    pub(crate) fn grid(plate: &Arc<Plate>, scale: Scale) -> Block {
        Block::of(plate.size(scale.cell), Piece::Grid(plate.clone(), scale))
    }

    /// A line to write on, or to lead the eye.
    pub(crate) fn rule(length: f32, pattern: Pattern) -> Block {
        Block::of(Size { width: length, height: THINNEST_LINE }, Piece::Rule { length, pattern })
    }

    /// It grows to hold the other.
    pub(crate) fn put(&mut self, (left, top): Point, other: Block) {
        self.width = self.width.max(left + other.width);
        self.height = self.height.max(top + other.height);
        self.pieces
            .extend(other.pieces.into_iter().map(|((x, y), piece)| ((left + x, top + y), piece)));
    }

    /// Centres the other below what it has. The gap is only between things that have a height.
    pub(crate) fn stack(&mut self, gap: f32, other: Block) {
        let gap = if self.height > 0.0 && other.height > 0.0 { gap } else { 0.0 };
        self.put((((self.width - other.width) / 2.0).max(0.0), self.height + gap), other);
    }

    pub(crate) fn items(
        &self,
        (left, top): Point,
        typesetter: &mut Typesetter,
    ) -> Vec<(Point, Item)> {
        let placed = self.pieces.iter().filter_map(|((x, y), piece)| {
            let item = match piece {
                Piece::Text(paragraph) => Item::Text(paragraph.clone()),
                Piece::Grid(plate, scale) => Item::Drawing(plate.draw(*scale, typesetter)),
                Piece::Rule { length, pattern } => Item::Drawing(rule(*length, *pattern)?),
            };
            Some(((left + x, top + y), item))
        });
        placed.collect()
    }
}

fn rule(length: f32, pattern: Pattern) -> Option<Drawing> {
    let (mut path, half) = (PathBuilder::new(), THINNEST_LINE / 2.0);
    path.move_to(half, half);
    path.line_to(length - half, half);
    let dashes = matches!(pattern, Pattern::Dotted).then_some((0.1, 3.0));
    let stroke = Some(Stroke { colour: Rgb::BLACK, width: THINNEST_LINE, dashes });
    let marks = vec![Mark::Shape(Shape {
        path: path.finish().filter(|_| length > THINNEST_LINE)?,
        fill: None,
        stroke,
    })];
    Some(Drawing { size: Size { width: length, height: THINNEST_LINE }, description: None, marks })
}
