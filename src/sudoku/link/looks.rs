//! The marks of constraints as the plain drawings that a link can hold.

use std::collections::{BTreeMap, BTreeSet};

use base::Pos;

use crate::{Colour, Drawing, DrawingKind, Frame, Geometry, Mark, Pattern, Pen, Rules, Spot};

/// The sites have only dashed cages, so a dotted one is told from a killer cage by its colour.
const DOTTED_CAGE: Colour = Colour::rgb(0x1060E0);
/// The length of the barbs of an arrow.
const HEAD: f64 = 0.25;
const BADGE: Colour = Colour([0, 0, 0, 0x30]);

/// A mark that a site does not draw by itself.
#[derive(Debug)]
pub(super) struct DrawnMark {
    pub(super) mark: Mark,
    /// What the editors call its constraint.
    pub(super) name: &'static str,
    /// Built-in lines are solid on the sites, and are told apart by their colours.
    pub(super) keeps_pattern: bool,
}

/// The drawings for the marks that the setter's `own` do not replace, in the order of painting.
pub(super) fn besides(
    own: &[Drawing],
    mut marks: Vec<DrawnMark>,
    rules: &Rules,
) -> Vec<(Drawing, &'static str)> {
    marks.extend(rules.path_ends().map(|mark| DrawnMark {
        mark,
        name: "path",
        keeps_pattern: false,
    }));
    marks.retain(|drawn| match &drawn.mark {
        Mark::Line { cells, .. } => !own.iter().any(|it| it.replaces(cells, rules.geometry)),
        _ => true,
    });
    let mut drawn = drawings(&marks, rules);
    // A thin line must be seen where it runs along a wide one.
    let line_width = |it: &Drawing| if it.kind == DrawingKind::Line { it.width } else { 0.0 };
    drawn.sort_by(|(a, _), (b, _)| line_width(b).total_cmp(&line_width(a)));
    drawn
}

/// The cells that have one colour become one drawing.
pub(super) fn merge_shades(drawings: impl Iterator<Item = Drawing>) -> Vec<Drawing> {
    let mut merged: Vec<Drawing> = Vec::new();
    for drawing in drawings {
        let is_alike =
            |it: &&mut Drawing| it.kind == DrawingKind::Shade && it.colour == drawing.colour;
        match merged.iter_mut().filter(|_| drawing.kind == DrawingKind::Shade).find(is_alike) {
            Some(shade) => shade.spots.extend(drawing.spots),
            None => merged.push(drawing),
        }
    }
    merged
}

/// The rules, with their cages described as a link shows them.
pub(super) fn reworded(rules: String) -> String {
    match rules.contains("dotted cage") {
        true => rules.replace("dotted cage", "blue cage").replace("dashed cage", "black cage"),
        false => rules,
    }
}

/// The row and the column of the place outside the grid where a clue stands.
pub(super) fn outside_place(mark: &Mark) -> Option<(isize, isize)> {
    let &Mark::OutsideClue { first, step: (down, right), .. } = mark else { return None };
    Some((first.row as isize - down, first.column as isize - right))
}

/// Each drawing comes with the name of its constraint.
pub(super) fn drawings(marks: &[DrawnMark], rules: &Rules) -> Vec<(Drawing, &'static str)> {
    let mut sketch = Sketch::new(marks, rules);
    let mut drawings = Vec::new();
    let mut notes: BTreeMap<usize, (&str, Vec<&str>)> = BTreeMap::new();
    for DrawnMark { mark, name, keeps_pattern } in marks {
        match mark {
            Mark::Note { cell, text } => notes.entry(*cell).or_insert((name, vec![])).1.push(text),
            _ => {
                drawings.extend(sketch.draw(mark, *keeps_pattern).into_iter().map(|it| (it, *name)))
            }
        }
    }
    for (cell, (name, texts)) in notes {
        let bottom = Spot::of(cell, rules.geometry).moved(0.33, 0.0);
        drawings.push((text(vec![bottom], &texts.join(" "), 0.35), name));
    }
    drawings
}

/// Keeps labels and clues from landing on each other.
struct Sketch {
    geometry: Geometry,
    /// The cells with the label of a cage in their corner.
    labelled: BTreeSet<usize>,
    /// For each place outside the grid, how many clues have been drawn there, and how many it has.
    clues: BTreeMap<(isize, isize), (usize, usize)>,
}

impl Sketch {
    fn new(marks: &[DrawnMark], rules: &Rules) -> Sketch {
        let killer_label = |mark| match mark {
            Mark::Cage { cells, is_dotted: false, label: Some(_) } => cells.into_iter().min(),
            _ => None,
        };
        let all_marks = rules.constraints.iter().flat_map(|it| it.marks(rules));
        let mut clues: BTreeMap<_, (usize, usize)> = BTreeMap::new();
        for place in marks.iter().filter_map(|drawn| outside_place(&drawn.mark)) {
            clues.entry(place).or_default().1 += 1;
        }
        Sketch {
            geometry: rules.geometry,
            labelled: all_marks.filter_map(killer_label).collect(),
            clues,
        }
    }

    fn draw(&mut self, mark: &Mark, keeps_pattern: bool) -> Vec<Drawing> {
        let geometry = self.geometry;
        let on = |kind, cells: &[usize]| Drawing::on_cells(kind, cells, geometry);
        let spot = |cell| Spot::of(cell, geometry);
        match *mark {
            Mark::Line { ref cells, pen } => {
                let spots = Vec::from_iter(cells.iter().copied().map(spot));
                if keeps_pattern { patterned(spots, pen) } else { vec![line(spots, pen)] }
            }
            Mark::Arrowhead { cells, pen } => {
                vec![line(Spot::barbs(cells.map(spot), HEAD).into(), pen)]
            }
            Mark::Bulb { cell, pen, radius } => {
                let circle = framed(Frame::Circle, spot(cell), 2.0 * radius);
                vec![Drawing { colour: pen.colour, fill: pen.colour, ..circle }]
            }
            Mark::Ring { cell, frame, colour } => {
                let fill = if colour == Colour::BLACK { Colour::CLEAR } else { Colour::WHITE };
                vec![Drawing { colour, fill, ..framed(frame, spot(cell), 0.8) }]
            }
            Mark::Shade { ref cells, colour } => {
                let shade = |&cell: &usize| Drawing { colour, ..on(DrawingKind::Shade, &[cell]) };
                cells.iter().map(shade).collect()
            }
            Mark::Label { cells, text: ref label, .. } => {
                vec![text(cells.map(spot).into(), label, 0.3)]
            }
            Mark::Sign(cells) => {
                let [from, to] = cells.map(spot);
                let angle = (to.row - from.row).atan2(to.column - from.column).to_degrees().round();
                vec![Drawing { angle, ..text(vec![from, to], ">", 0.7) }]
            }
            Mark::Aside { cell, text: ref own } => {
                vec![text(vec![spot(cell).moved(-0.3, 0.3)], own, 0.4)]
            }
            Mark::Wall(cells) | Mark::Border(cells) => {
                let ends = Mark::between(cells.map(spot)).into();
                vec![Drawing {
                    colour: Colour::BLACK,
                    width: 0.12,
                    ..Drawing::new(DrawingKind::Line, ends)
                }]
            }
            Mark::Arrow { ref pill, ref shaft } => arrow(pill, shaft, geometry),
            Mark::Dot { ref cells, is_black, ref text } => {
                let (fill, text_colour) = match is_black {
                    true => (Colour::BLACK, Colour::WHITE),
                    false => (Colour::WHITE, Colour::BLACK),
                };
                let (width, text) = (if text.is_empty() { 0.3 } else { 0.45 }, text.clone());
                let circle = on(DrawingKind::Circle, cells);
                vec![Drawing { text, fill, text_colour, width, height: width, ..circle }]
            }
            Mark::Cage { ref cells, ref label, is_dotted: false } => {
                vec![Drawing {
                    text: label.clone().unwrap_or_default(),
                    ..on(DrawingKind::Cage, cells)
                }]
            }
            Mark::Diagonal { is_rising } => {
                let (bottom, right) = (geometry.rows as f64 + 0.5, geometry.columns as f64 + 0.5);
                let ends = if is_rising {
                    [(bottom, 0.5), (0.5, right)]
                } else {
                    [(0.5, 0.5), (bottom, right)]
                };
                let spots = ends.map(|(row, column)| Spot { row, column }).into();
                vec![Drawing { width: 0.03, ..Drawing::new(DrawingKind::Line, spots) }]
            }
            Mark::Badge { cell, is_round } => {
                let frame = if is_round { Frame::Circle } else { Frame::Square };
                vec![Drawing {
                    colour: Colour::CLEAR,
                    fill: BADGE,
                    ..framed(frame, spot(cell), 0.78)
                }]
            }
            Mark::Cage { ref cells, ref label, .. } => self.cage(cells, label.as_deref()),
            Mark::OutsideClue { first, step, ref text, frame } => {
                let turn = outside_place(mark).and_then(|place| self.clues.get_mut(&place));
                let turn = turn
                    .map_or((0, 1), |(drawn, all)| (std::mem::replace(drawn, *drawn + 1), *all));
                outside_clue((first, step), turn, text, frame)
            }
            // Notes are joined before they are drawn.
            Mark::Note { .. } => Vec::new(),
        }
    }

    /// The sites put a label into the first cell. If that is taken, it goes into a free one.
    fn cage(&mut self, cells: &[usize], label: Option<&str>) -> Vec<Drawing> {
        let outline = Drawing::on_cells(DrawingKind::Cage, cells, self.geometry);
        let outline = Drawing { colour: DOTTED_CAGE, text_colour: DOTTED_CAGE, ..outline };
        let (Some(label), Some(&first)) = (label, cells.iter().min()) else { return vec![outline] };
        if self.labelled.insert(first) {
            return vec![Drawing { text: label.into(), ..outline }];
        }
        let free = cells.iter().copied().filter(|cell| !self.labelled.contains(cell)).min();
        self.labelled.extend(free);
        let corner = match free {
            Some(cell) => Spot::of(cell, self.geometry).moved(-0.33, -0.2),
            None => Spot::of(first, self.geometry).moved(-0.33, 0.22),
        };
        vec![outline, Drawing { colour: DOTTED_CAGE, ..text(vec![corner], label, 0.3) }]
    }
}

/// A link has only one ring of places around the grid, so clues that share one stand side by side in it.
fn outside_clue(
    (first, step @ (down, right)): (Pos, (isize, isize)),
    (index, count): (usize, usize),
    clue: &str,
    frame: Option<Frame>,
) -> Vec<Drawing> {
    let place = Spot::before(first, step);
    let share = 1.0 / count as f64;
    let offset = (index as f64 + 0.5) * share - 0.5;
    let is_above_or_below = down != 0 && (right == 0 || first.row as isize - down < 0);
    let place = if is_above_or_below { place.moved(0.0, offset) } else { place.moved(offset, 0.0) };
    let arrow = match step {
        (1, 1) => "↘",
        (1, -1) => "↙",
        (-1, 1) => "↗",
        (-1, -1) => "↖",
        _ => "",
    };
    let hundredths = |length: f64| (length * 100.0).round() / 100.0;
    let frame = frame.map(|frame| framed(frame, place, hundredths(share.min(0.8))));
    let size = hundredths((0.9 * share).min(0.6));
    frame.into_iter().chain([text(vec![place], &format!("{clue}{arrow}"), size)]).collect()
}

fn text(spots: Vec<Spot>, text: &str, size: f64) -> Drawing {
    // SudokuPad turns an arrow into an emoji, unless it is marked as text.
    let marked = |c| [c].into_iter().chain(('↔'..='↙').contains(&c).then_some('\u{fe0e}'));
    Drawing {
        text: text.chars().flat_map(marked).collect(),
        width: size,
        ..Drawing::new(DrawingKind::Text, spots)
    }
}

/// The sites draw a line in solid ink, so a wider one would hide too much.
fn line(spots: Vec<Spot>, pen: Pen) -> Drawing {
    let width = pen.pattern.width().min(Pattern::Medium.width());
    Drawing { colour: pen.colour, width, ..Drawing::new(DrawingKind::Line, spots) }
}

/// The sites have only solid lines, so a pattern is made of several.
fn patterned(spots: Vec<Spot>, pen: Pen) -> Vec<Drawing> {
    let strokes = |per_step: u8, length: f64| {
        let stroke = |ends: &[Spot], index: u8| {
            let (down, right) = (ends[1].row - ends[0].row, ends[1].column - ends[0].column);
            let middle = (f64::from(index) + 0.5) / f64::from(per_step);
            let at = |share: f64| ends[0].moved(share * down, share * right);
            line(vec![at(middle - length / 2.0), at(middle + length / 2.0)], pen)
        };
        let steps = spots.windows(2);
        steps.flat_map(|ends| (0..per_step).map(move |index| stroke(ends, index))).collect()
    };
    match pen.pattern {
        Pattern::Dashed => strokes(2, 0.2),
        Pattern::Dotted => strokes(4, 0.02),
        Pattern::Hollow => {
            let outer = line(spots, pen);
            let inner = Drawing { colour: Colour::WHITE, width: 0.11, ..outer.clone() };
            vec![outer, inner]
        }
        _ => vec![line(spots, pen)],
    }
}

/// The frame around a spot, with this diameter.
fn framed(frame: Frame, spot: Spot, diameter: f64) -> Drawing {
    let (kind, scale, angle) = match frame {
        Frame::Circle => (DrawingKind::Circle, 1.0, 0.0),
        Frame::Square => (DrawingKind::Rectangle, 0.875, 0.0),
        Frame::Diamond => (DrawingKind::Rectangle, 0.8125, 45.0),
    };
    let side = diameter * scale;
    Drawing { width: side, height: side, angle, ..Drawing::new(kind, vec![spot]) }
}

fn arrow(pill: &[usize], shaft: &[usize], geometry: Geometry) -> Vec<Drawing> {
    let (pen, start) = (Pen::grey(Pattern::Fine), Mark::arrow_start(pill, shaft, geometry));
    let spots = Vec::from_iter([start].iter().chain(shaft).map(|&cell| Spot::of(cell, geometry)));
    let head = spots.last_chunk().map(|&last| line(Spot::barbs(last, HEAD).into(), pen));
    let circle = |&cell: &usize| Drawing {
        colour: pen.colour,
        ..framed(Frame::Circle, Spot::of(cell, geometry), 0.8)
    };
    head.into_iter().chain([line(spots, pen)]).chain(pill.iter().map(circle)).collect()
}
