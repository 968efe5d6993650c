//! The marks of the variant constraints. Each kind of line has its own shape, so none needs colour.

use super::svg::{PAPER, Point, Svg, centre, stroke};
use crate::base::Pos;
use crate::sudoku::Rules;
use crate::sudoku::variants::{Constraint, Kind};

const SHADE: &str = r#"fill="currentColor" opacity="0.17""#;

pub(super) fn has_outside_clues(rules: &Rules) -> bool {
    rules
        .constraints
        .iter()
        .any(|it| it.kind == Kind::Sandwich || it.diagonal(rules.size).is_some())
}

fn points(constraint: &Constraint, rules: &Rules) -> Vec<Point> {
    constraint.cells.iter().map(|&cell| centre(rules.pos(cell))).collect()
}

/// The point so far from `from` in the direction of `to`, turned by `angle`.
fn towards(from: Point, to: Point, distance: f64, angle: f64) -> Point {
    let (sine, cosine) = ((to.1 - from.1).atan2(to.0 - from.0) + angle).sin_cos();
    (from.0 + distance * cosine, from.1 + distance * sine)
}

fn arrow(svg: &mut Svg, line: Vec<Point>, head: f64, attributes: &str) {
    if let &[.., before, tip] = line.as_slice() {
        svg.lines(
            [line, vec![towards(tip, before, head, 0.6), tip, towards(tip, before, head, -0.6)]],
            attributes,
        );
    }
}

pub(super) fn under_the_lines(svg: &mut Svg, rules: &Rules) {
    let faint = |width: f64, opacity: f64| format!(r#"{} opacity="{opacity}""#, stroke(width));
    for constraint in &rules.constraints {
        let (mut line, size) = (points(constraint, rules), rules.size as f64);
        match constraint.kind {
            Kind::Diagonal => svg
                .lines([[(0.0, 0.0), (size, size)], [(0.0, size), (size, 0.0)]], &faint(0.03, 0.4)),
            Kind::Windoku => {
                let cells = constraint
                    .family()
                    .units(constraint, rules)
                    .into_iter()
                    .flat_map(|unit| unit.cells);
                cells.for_each(|cell| svg.rectangle(centre(rules.pos(cell)), (1.0, 1.0), SHADE));
            }
            Kind::Odd => line.iter().for_each(|&at| svg.circle(at, 0.38, SHADE)),
            Kind::Even => line.iter().for_each(|&at| svg.rectangle(at, (0.72, 0.72), SHADE)),
            Kind::Thermo => {
                // The bulb is a ring of the same stroke, so that the two do not darken each other.
                let bulb = (0..=16).map(|step| {
                    towards(line[0], line[1], 0.2, f64::from(step) * std::f64::consts::FRAC_PI_8)
                });
                let stem = bulb
                    .chain([line[0], towards(line[0], line[1], -0.1, 0.0)])
                    .chain(line[1..].iter().copied());
                svg.lines([stem.collect::<Vec<_>>()], &faint(0.3, 0.2));
            }
            Kind::Arrow => {
                svg.circle(line[0], 0.39, &faint(0.04, 0.5));
                line[0] = towards(line[0], line[1], 0.41, 0.0);
                let last = line.len() - 1;
                line[last] = towards(line[last], line[last - 1], -0.25, 0.0);
                arrow(svg, line, 0.2, &faint(0.04, 0.5));
            }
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
    // Cages that overlap are drawn one inside the other.
    let mut depths = vec![0_u8; rules.cell_count()];
    let mut labels = Vec::new();
    for constraint in &rules.constraints {
        let (line, number) =
            (points(constraint, rules), constraint.number.map(|it| it.to_string()));
        let &[first, ..] = line.as_slice() else { continue };
        let second = *line.get(1).unwrap_or(&first);
        let between = ((first.0 + second.0) / 2.0, (first.1 + second.1) / 2.0);
        match (constraint.kind, constraint.diagonal(rules.size)) {
            (Kind::White, _) => svg.circle(between, 0.11, &format!("{PAPER} {}", stroke(0.025))),
            (Kind::Black, _) => svg.circle(between, 0.12, r#"fill="currentColor""#),
            (Kind::X | Kind::V, _) => svg.label(between, 0.32, constraint.kind.spec().noun),
            (Kind::Whisper, _) => labels.extend(number.map(|gap| (between, format!("±{gap}")))),
            (Kind::Sandwich, _) => {
                svg.text(towards(first, second, -0.9, 0.0), 0.45, "", &number.unwrap_or_default())
            }
            (Kind::Sum, Some((start, (down, right)))) => {
                let (x, y) = centre(start);
                let back = |by: f64| (x - by * right as f64, y - by * down as f64);
                svg.text(back(1.05), 0.38, "", &number.unwrap_or_default());
                arrow(svg, vec![back(0.8), back(0.58)], 0.13, &stroke(0.03));
            }
            (Kind::Cage | Kind::Sum, _) => {
                let depth =
                    constraint.cells.iter().map(|&cell| depths[cell]).max().unwrap_or(0).min(3);
                constraint.cells.iter().for_each(|&cell| depths[cell] = depth + 1);
                let dashes = if constraint.kind == Kind::Cage { "3 3" } else { "0.1 3" };
                let edges = outline(&constraint.cells, rules, 0.09 + 0.06 * f64::from(depth));
                svg.lines(edges, &format!(r#"{} stroke-dasharray="{dashes}""#, stroke(0.02)));
                let (x, y) =
                    constraint.cells.iter().min().map_or(first, |&cell| centre(rules.pos(cell)));
                let text = number
                    .map(|it| if constraint.kind == Kind::Sum { format!("Σ{it}") } else { it });
                labels.extend(text.map(|it| {
                    (
                        (
                            x - 0.43 + 0.075 * it.chars().count() as f64,
                            y - 0.36 + 0.22 * f64::from(depth),
                        ),
                        it,
                    )
                }));
            }
            _ => {}
        }
    }
    labels.into_iter().for_each(|(at, text)| svg.label(at, 0.22, &text));
}

/// The edges round some cells, drawn so far inside them.
fn outline(cells: &[usize], rules: &Rules, inset: f64) -> Vec<[Point; 2]> {
    let holds = |pos: Pos, by| {
        pos.moved(by, rules.size, rules.size)
            .is_some_and(|it| cells.contains(&it.index(rules.size)))
    };
    let sides = cells
        .iter()
        .flat_map(|&cell| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|side| (rules.pos(cell), side)));
    let edge = |(pos, (down, right)): (Pos, (isize, isize))| {
        [1, -1].map(|sign| {
            let along = (right * sign, down * sign);
            let reach = match (holds(pos, along), holds(pos, (along.0 + down, along.1 + right))) {
                (false, _) => 0.5 - inset,
                (true, false) => 0.5,
                (true, true) => 0.5 + inset,
            };
            let (x, y) = centre(pos);
            (
                x + right as f64 * (0.5 - inset) + along.1 as f64 * reach,
                y + down as f64 * (0.5 - inset) + along.0 as f64 * reach,
            )
        })
    };
    sides.filter(|&(pos, side)| !holds(pos, side)).map(edge).collect()
}
