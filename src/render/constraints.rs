//! The marks of the variant constraints. Each kind of line has its own shape, so none needs colour.

use std::f64::consts::FRAC_PI_8;

use super::svg::{PAPER, Point, Svg, centre, stroke};
use crate::base::Pos;
use crate::sudoku::Rules;
use crate::sudoku::variants::{Constraint, Kind};

const SHADE: &str = r#"fill="currentColor" opacity="0.17""#;
/// Between an arrow and each half of its head, in radians.
const BARB_ANGLE: f64 = 0.6;
/// Cages that overlap are drawn one inside the other, down to this depth.
const DEEPEST_CAGE: u8 = 3;

/// Rows down and columns right.
type Step = (isize, isize);

pub(super) fn has_outside_clues(rules: &Rules) -> bool {
    rules
        .constraints
        .iter()
        .any(|it| it.kind == Kind::Sandwich || it.diagonal(rules.size).is_some())
}

pub(super) fn under_the_lines(svg: &mut Svg, rules: &Rules) {
    let size = rules.size as f64;
    for constraint in &rules.constraints {
        let line = points(constraint, rules);
        match constraint.kind {
            Kind::Diagonal => {
                let diagonals = [[(0.0, 0.0), (size, size)], [(0.0, size), (size, 0.0)]];
                svg.lines(diagonals, &faint(0.03, 0.4));
            }
            Kind::Windoku => {
                let windows = constraint.family().units(constraint, rules);
                for cell in windows.into_iter().flat_map(|window| window.cells) {
                    svg.cell(rules.pos(cell), SHADE);
                }
            }
            Kind::Odd => {
                for at in line {
                    svg.circle(at, 0.38, SHADE);
                }
            }
            Kind::Even => {
                for at in line {
                    svg.rectangle(at, (0.72, 0.72), SHADE);
                }
            }
            Kind::Thermo => thermometer(svg, &line),
            Kind::Arrow => circle_and_arrow(svg, line),
            Kind::Renban => svg.lines([line], &faint(0.55, 0.13)),
            Kind::Whisper => svg.lines([line], &faint(0.14, 0.3)),
            Kind::Palindrome => {
                svg.lines([line], &format!(r#"{} stroke-dasharray="0 10""#, faint(0.14, 0.4)))
            }
            _ => {}
        }
    }
}

pub(super) fn over_the_lines(svg: &mut Svg, rules: &Rules) {
    let mut depths = vec![0; rules.cell_count()];
    // The labels come last, so that no outline crosses one.
    let mut labels = Vec::new();
    for constraint in &rules.constraints {
        let line = points(constraint, rules);
        let Some(&first) = line.first() else { continue };
        let second = *line.get(1).unwrap_or(&first);
        let between = midpoint(first, second);
        let clue = constraint.number.map(|number| number.to_string()).unwrap_or_default();
        match (constraint.kind, constraint.diagonal(rules.size)) {
            (Kind::White, _) => svg.circle(between, 0.11, &format!("{PAPER} {}", stroke(0.025))),
            (Kind::Black, _) => svg.circle(between, 0.12, r#"fill="currentColor""#),
            (Kind::X | Kind::V, _) => svg.label(between, 0.32, constraint.kind.spec().noun),
            (Kind::Whisper, _) if !clue.is_empty() => labels.push((between, format!("±{clue}"))),
            (Kind::Sandwich, _) => svg.text(towards(first, second, -0.9, 0.0), 0.45, "", &clue),
            (Kind::Sum, Some((start, step))) => little_killer(svg, start, step, &clue),
            (Kind::Cage | Kind::Sum, _) => {
                let depth = nest(&constraint.cells, &mut depths);
                cage_outline(svg, constraint, rules, depth);
                labels.extend(cage_label(constraint, rules, depth));
            }
            _ => {}
        }
    }
    for (at, text) in labels {
        svg.label(at, 0.22, &text);
    }
}

fn faint(width: f64, opacity: f64) -> String {
    format!(r#"{} opacity="{opacity}""#, stroke(width))
}

fn points(constraint: &Constraint, rules: &Rules) -> Vec<Point> {
    constraint.cells.iter().map(|&cell| centre(rules.pos(cell))).collect()
}

fn midpoint((x1, y1): Point, (x2, y2): Point) -> Point {
    ((x1 + x2) / 2.0, (y1 + y2) / 2.0)
}

/// The point so far from the first in the direction of the second, turned by `angle`.
fn towards((x, y): Point, (to_x, to_y): Point, distance: f64, angle: f64) -> Point {
    let (sine, cosine) = ((to_y - y).atan2(to_x - x) + angle).sin_cos();
    (x + distance * cosine, y + distance * sine)
}

fn thermometer(svg: &mut Svg, line: &[Point]) {
    let &[bulb, next, ..] = line else { return };
    // The bulb is a ring of the same stroke, so that the two do not darken each other.
    let mut path: Vec<Point> =
        (0..=16).map(|step| towards(bulb, next, 0.2, f64::from(step) * FRAC_PI_8)).collect();
    path.extend([bulb, towards(bulb, next, -0.1, 0.0)]);
    path.extend(&line[1..]);
    svg.lines([path], &faint(0.3, 0.2));
}

/// The arrow starts at the circle's rim, and ends a little beyond the middle of its last cell.
fn circle_and_arrow(svg: &mut Svg, mut line: Vec<Point>) {
    let style = faint(0.04, 0.5);
    let last = line.len() - 1;
    svg.circle(line[0], 0.39, &style);
    line[0] = towards(line[0], line[1], 0.41, 0.0);
    line[last] = towards(line[last], line[last - 1], -0.25, 0.0);
    arrow(svg, &line, 0.2, &style);
}

fn arrow(svg: &mut Svg, line: &[Point], head_length: f64, attributes: &str) {
    let &[.., before, tip] = line else { return };
    let barb = |angle| towards(tip, before, head_length, angle);
    svg.lines([line, &[barb(BARB_ANGLE), tip, barb(-BARB_ANGLE)]], attributes);
}

fn little_killer(svg: &mut Svg, start: Pos, (down, right): Step, clue: &str) {
    let (x, y) = centre(start);
    let back = |by: f64| (x - by * right as f64, y - by * down as f64);
    svg.text(back(1.05), 0.38, "", clue);
    arrow(svg, &[back(0.8), back(0.58)], 0.13, &stroke(0.03));
}

/// The depth of a cage on these cells. `depths` has the next free depth of each cell.
fn nest(cells: &[usize], depths: &mut [u8]) -> u8 {
    let depth = cells.iter().map(|&cell| depths[cell]).max().unwrap_or(0).min(DEEPEST_CAGE);
    for &cell in cells {
        depths[cell] = depth + 1;
    }
    depth
}

fn cage_outline(svg: &mut Svg, cage: &Constraint, rules: &Rules, depth: u8) {
    let dashes = if cage.kind == Kind::Cage { "3 3" } else { "0.1 3" };
    let edges = outline(&cage.cells, rules.size, 0.09 + 0.06 * f64::from(depth));
    svg.lines(edges, &format!(r#"{} stroke-dasharray="{dashes}""#, stroke(0.02)));
}

/// The total, in the corner of the first cell.
fn cage_label(cage: &Constraint, rules: &Rules, depth: u8) -> Option<(Point, String)> {
    let total = cage.number?;
    let text = if cage.kind == Kind::Sum { format!("Σ{total}") } else { total.to_string() };
    let (x, y) = centre(rules.pos(*cage.cells.iter().min()?));
    let half_width = 0.075 * text.chars().count() as f64;
    Some(((x - 0.43 + half_width, y - 0.36 + 0.22 * f64::from(depth)), text))
}

/// The edges round some cells, drawn so far inside them.
fn outline(cells: &[usize], size: usize, inset: f64) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    for &cell in cells {
        let pos = Pos::at(cell, size);
        let goes_on =
            |step| pos.moved(step, size, size).is_some_and(|it| cells.contains(&it.index(size)));
        for side @ (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if !goes_on(side) {
                let ends = [(right, down), (-right, -down)];
                edges.push(ends.map(|along| edge_end(pos, side, along, inset, goes_on)));
            }
        }
    }
    edges
}

/// Where the edge on one side of a cell ends, in the direction `along`. `goes_on` says whether a
/// step from the cell stays within the outline.
fn edge_end(
    pos: Pos,
    (down, right): Step,
    along @ (along_down, along_right): Step,
    inset: f64,
    goes_on: impl Fn(Step) -> bool,
) -> Point {
    let reach = if !goes_on(along) {
        0.5 - inset // An outer corner.
    } else if goes_on((along_down + down, along_right + right)) {
        0.5 + inset // An inner corner.
    } else {
        0.5
    };
    let (x, y) = centre(pos);
    (
        x + right as f64 * (0.5 - inset) + along_right as f64 * reach,
        y + down as f64 * (0.5 - inset) + along_down as f64 * reach,
    )
}
