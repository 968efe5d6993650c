//! Where the pencil marks stand, and the links of a step between them.

use sudoku::Rules;
use sudoku::logic::{Candidate, Link, Node, Step};

use super::painter::{distance, middle, towards};
use super::scene::{Ink, Point, Scene, Shape, Style, Subject, centre};

/// How far a link bends away from the straight line, which would run over other marks.
const BEND: f64 = 0.16;
/// A link is drawn as so many straight pieces.
const PIECES: usize = 12;

/// The distance between two pencil marks of a cell.
pub(super) fn mark_pitch(rules: &Rules) -> f64 {
    let extent = if rules.is_classic() { 0.84 } else { 0.6 };
    extent / marks_across(rules.geometry.highest()) as f64
}

/// How many pencil marks stand side by side in a grid of this size.
pub(super) fn marks_across(size: usize) -> usize {
    (size - 1).isqrt() + 1
}

pub(super) fn mark_centre(rules: &Rules, (cell, digit): Candidate) -> Point {
    let (across, place) = (marks_across(rules.geometry.highest()), usize::from(digit - 1));
    let offset = |place: usize| (place as f64 - (across - 1) as f64 / 2.0) * mark_pitch(rules);
    // A cage's sum takes the top of the cell.
    let drop = if rules.is_classic() { 0.0 } else { 0.09 };
    let (x, y) = centre(rules.pos(cell));
    (x + offset(place % across), y + drop + offset(place / across))
}

/// A strong link is a solid arrow, and a weak one is dashed. The marks that they join are tinted.
pub(super) fn links(scene: &mut Scene, rules: &Rules, step: &Step) {
    let radius = mark_pitch(rules) * 0.5;
    let marks = |node: &Node| {
        Vec::from_iter(node.cells.iter().map(|&cell| mark_centre(rules, (cell, node.digit))))
    };
    let tint = Style::solid(Ink::Solved).faded(0.25);
    for node in step.links.iter().flat_map(|link| &link.ends) {
        for (centre, &cell) in marks(node).into_iter().zip(&node.cells) {
            scene.add(Subject::Cell(cell), Shape::Circle { centre, radius }, tint);
        }
        if node.cells.len() > 1 {
            let band = Style::stroke(radius).ink(Ink::Solved).faded(0.25);
            scene.add(Subject::Grid, Shape::Path(vec![marks(node)]), band);
        }
    }
    for Link { ends, is_strong } in &step.links {
        let [from, to] = nearest(&marks(&ends[0]), &marks(&ends[1]));
        let shaft = arc(from, to, radius);
        let pen = Style::stroke(0.025).ink(Ink::Solved);
        if let [.., before, tip] = shaft[..] {
            let [left, right] = [-0.5, 0.5].map(|angle| towards(tip, before, radius * 0.7, angle));
            scene.add(Subject::Grid, Shape::Path(vec![vec![left, tip, right]]), pen);
        }
        let dashes = (!is_strong).then_some((0.06, 0.06));
        scene.add(Subject::Grid, Shape::Path(vec![shaft]), Style { dashes, ..pen });
    }
}

/// A point of each group, such that the two are as close as can be.
fn nearest(firsts: &[Point], seconds: &[Point]) -> [Point; 2] {
    let pairs = firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| [a, b]));
    pairs.min_by(|a, b| distance(a[0], a[1]).total_cmp(&distance(b[0], b[1]))).unwrap_or_default()
}

/// A gentle curve that stays `gap` away from both of its ends.
fn arc(from: Point, to: Point, gap: f64) -> Vec<Point> {
    let control = towards(middle(&[from, to]), to, 2.0 * BEND, std::f64::consts::FRAC_PI_2);
    let [start, end] = [from, to].map(|point| towards(point, control, gap, 0.0));
    let point = |piece: usize| {
        let t = piece as f64 / PIECES as f64;
        let blend =
            |a: f64, b: f64, c: f64| (1.0 - t).powi(2) * a + 2.0 * t * (1.0 - t) * b + t * t * c;
        (blend(start.0, control.0, end.0), blend(start.1, control.1, end.1))
    };
    (0..=PIECES).map(point).collect()
}

#[cfg(test)]
mod tests {
    use sudoku::Geometry;
    use sudoku::logic::Rating;

    use super::*;

    #[test]
    fn a_link_runs_from_mark_to_mark_and_only_a_weak_one_is_dashed() {
        let rules = Rules::classic(Geometry::usual(9));
        let marks = [(0, 5), (8, 5), (8, 7)];
        let step = Step {
            technique: "",
            rating: Rating(70),
            text: String::new(),
            eureka: None,
            place: Vec::new(),
            eliminate: Vec::new(),
            hidden: Vec::new(),
            cells: Vec::new(),
            links: vec![Link::strong(marks[0], marks[1]), Link::weak(marks[1], marks[2])],
        };
        let mut scene = Scene::new(9, 9, 0.0);
        links(&mut scene, &rules, &step);
        let touches = |point: Point, mark| distance(point, mark_centre(&rules, mark)) < 0.15;
        let shafts = scene.elements.iter().filter_map(|element| match &element.shape {
            Shape::Path(runs) if runs[0].len() > PIECES => {
                let ends = [runs[0][0], runs[0][PIECES]];
                let [from, to] = ends.map(|end| marks.iter().position(|&mark| touches(end, mark)));
                Some((from?, to?, element.style.dashes.is_some()))
            }
            _ => None,
        });
        assert_eq!(Vec::from_iter(shafts), [(0, 1, false), (1, 2, true)]);
    }
}
