use base::Pos;
use rustc_hash::{FxHashMap, FxHashSet};
use sudoku::Colour;
use unicode_width::UnicodeWidthStr;
use wordgrid::{Direction, Edges, Grid, Path};

use super::painter::{distance, middle};
use super::scene::{Ink, NARROW_MARGIN, Point, Scene, Shape, Style, Subject, centre};

pub const MAX_CELLS: usize = 10_000;
const LETTER_SIZE: f64 = 0.6;

/// Words that bend take turns with these.
const INKS: [Ink; 8] = [
    Ink::Solved,
    Ink::Fixed(Colour::rgb(0xE69F00)),
    Ink::Fixed(Colour::rgb(0x009E73)),
    Ink::Fixed(Colour::rgb(0xD0408C)),
    Ink::Fixed(Colour::rgb(0x56B4E9)),
    Ink::Fixed(Colour::rgb(0x8A5A2B)),
    Ink::Fixed(Colour::rgb(0x8E5CD9)),
    Ink::Fixed(Colour::rgb(0x9AA800)),
];
/// Words that share a cell run side by side, this far from its centre.
const LANES: [Point; 8] = [
    (-0.2, -0.08),
    (0.2, 0.08),
    (0.08, -0.2),
    (-0.08, 0.2),
    (0.0, 0.0),
    (0.28, -0.14),
    (-0.28, 0.14),
    (0.14, 0.28),
];

/// How the line of one word is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pen {
    ink: Ink,
    width: f64,
    opacity: f64,
    shift: Point,
    /// Whether an arrowhead shows where the word ends.
    marks_end: bool,
}

/// `labels` has the text of each cell.
pub fn draw(grid: &Grid, labels: &[&str], paths: &[&Path], errors: &[usize]) -> Scene {
    let mut scene = Scene::new(grid.rows, grid.columns, NARROW_MARGIN);
    for (path, pen) in paths.iter().zip(pens(grid, paths)) {
        draw_path(&mut scene, grid, path, pen);
    }
    draw_cells(&mut scene, grid, labels, errors, LETTER_SIZE);
    scene.add_targets();
    scene
}

/// The answer in black and white. Words that bend through the same cells could not be told apart,
/// so they are spread over several copies of the grid.
pub fn keys(grid: &Grid, labels: &[&str], paths: &[&Path]) -> Vec<Scene> {
    const MAX_COPIES: usize = 50;
    if are_straight(grid, paths) {
        return vec![key(grid, labels, paths)];
    }
    let mut copies: Vec<(Vec<&Path>, FxHashSet<usize>)> = Vec::new();
    for &path in paths {
        let free = copies.iter().position(|(_, used)| !path.iter().any(|it| used.contains(it)));
        let index = free.unwrap_or(copies.len()).min(MAX_COPIES - 1);
        copies.resize_with(copies.len().max(index + 1), Default::default);
        let (own_paths, used) = &mut copies[index];
        own_paths.push(path);
        used.extend(path);
    }
    copies.iter().map(|(paths, _)| key(grid, labels, paths)).collect()
}

fn are_straight(grid: &Grid, paths: &[&Path]) -> bool {
    paths.iter().all(|path| path.len() == 1 || grid.direction_of(path, Edges::Wrap).is_some())
}

/// A straight word is ringed, and one that bends has a grey line.
fn key(grid: &Grid, labels: &[&str], paths: &[&Path]) -> Scene {
    let mut scene = Scene::new(grid.rows, grid.columns, NARROW_MARGIN);
    let mut letter_size = LETTER_SIZE;
    for (path, pen) in paths.iter().zip(pens(grid, paths)) {
        if pen.marks_end {
            // Without colour, lines that bend need more room around the letters to be followed.
            letter_size = 0.7 * LETTER_SIZE;
            draw_path(&mut scene, grid, path, Pen { opacity: pen.opacity / 2.0, ..pen });
        } else {
            runs(grid, path).for_each(|run| ring(&mut scene, grid, run));
        }
    }
    draw_cells(&mut scene, grid, labels, &[], letter_size);
    scene.into_key()
}

fn draw_cells(scene: &mut Scene, grid: &Grid, labels: &[&str], errors: &[usize], size: f64) {
    let inside = |pos: Pos| (!grid.is_hole(pos.index(grid.columns))).then_some(0);
    scene.add_borders(0.04, inside);
    for &cell in errors {
        scene.mark_error(cell, Pos::at(cell, scene.columns));
    }
    for (cell, &label) in labels.iter().enumerate().filter(|&(cell, _)| !grid.is_hole(cell)) {
        let size = if label.width() > 2 { size * 2.0 / 3.0 } else { size };
        let text = if label.is_empty() { "·" } else { label };
        let letter = Shape::text(centre(grid.pos(cell)), size, text);
        scene.add(Subject::Cell(cell), letter, Style::solid(Ink::Plain));
    }
}

/// A step across the edge of a wrapping grid breaks a word's line.
fn runs<'a>(grid: &'a Grid, path: &'a Path) -> impl Iterator<Item = &'a [usize]> {
    path.chunk_by(|&a, &b| grid.pos(a).touches(grid.pos(b)))
}

/// An outline around cells that lie in a straight line.
fn ring(scene: &mut Scene, grid: &Grid, run: &[usize]) {
    const WIDTH: f64 = 0.86;
    let ends @ [from, to] = [run[0], run[run.len() - 1]].map(|cell| centre(grid.pos(cell)));
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let shape = Shape::Pill { centre: middle(&ends), size: (across.hypot(down) + WIDTH, WIDTH) };
    let style = Style { angle: down.atan2(across).to_degrees().round(), ..Style::stroke(0.035) };
    // In grey, rings that cross leave the letters easy to read.
    let style = style.faded(0.55);
    scene.add(Subject::Word(run.to_vec()), shape, style);
}

/// Straight words are easy to tell apart, so they all look alike. Words that bend get another
/// colour than those that they touch, and another lane than those that they share a cell with.
fn pens(grid: &Grid, paths: &[&Path]) -> Vec<Pen> {
    let plain =
        Pen { ink: Ink::Solved, width: 0.66, opacity: 0.25, shift: (0.0, 0.0), marks_end: false };
    if are_straight(grid, paths) {
        return vec![plain; paths.len()];
    }
    let around = |cell: usize| {
        let beside = Direction::ALL
            .into_iter()
            .filter_map(move |it| grid.step(grid.pos(cell), it, Edges::Stop));
        beside.map(|pos| pos.index(grid.columns))
    };
    let mut passes = vec![0; grid.cells().len()];
    paths.iter().copied().flatten().for_each(|&cell| passes[cell] += 1);
    let (mut inks, mut lanes) = (Turns::default(), Turns::default());
    let pen = |path: &&Path| {
        let ink = INKS[inks.take(path, path.iter().flat_map(|&cell| around(cell)))];
        let pen = Pen { ink, width: 0.36, opacity: 0.4, marks_end: true, ..plain };
        if path.iter().all(|&cell| passes[cell] == 1) {
            return pen;
        }
        let shift = LANES[lanes.take(path, path.iter().copied())];
        Pen { width: 0.11, opacity: 0.6, shift, ..pen }
    };
    paths.iter().map(pen).collect()
}

/// For each cell, how often each of eight choices has been made there.
#[derive(Default)]
struct Turns(FxHashMap<usize, [usize; 8]>);

impl Turns {
    /// Makes for `path` the choice that its own cells have seen least, and then the cells `nearby`.
    fn take(&mut self, path: &Path, nearby: impl Iterator<Item = usize> + Clone) -> usize {
        let uses = |cell: usize, choice: usize| self.0.get(&cell).map_or(0, |uses| uses[choice]);
        let clashes = |&choice: &usize| -> (usize, usize) {
            (
                path.iter().map(|&it| uses(it, choice)).sum(),
                nearby.clone().map(|it| uses(it, choice)).sum(),
            )
        };
        let choice = (0..INKS.len()).min_by_key(clashes).unwrap_or(0);
        path.iter().for_each(|&cell| self.0.entry(cell).or_default()[choice] += 1);
        choice
    }
}

/// A line through the cells, with a ring round the first.
fn draw_path(scene: &mut Scene, grid: &Grid, path: &Path, pen: Pen) {
    let at = |&cell: &usize| {
        let (x, y) = centre(grid.pos(cell));
        (x + pen.shift.0, y + pen.shift.1)
    };
    // The first point stands twice, so that a run of one cell shows as a dot.
    let points = |run: &[usize]| run[..1].iter().chain(run).map(at).collect::<Vec<_>>();
    let mut add =
        |shape, style: Style| scene.add(Subject::Word(path.clone()), shape, style.ink(pen.ink));
    add(
        Shape::Path(runs(grid, path).map(points).collect()),
        Style::stroke(pen.width).faded(pen.opacity),
    );
    let radius = if pen.width > 0.3 { 0.37 } else { 0.12 };
    add(Shape::Circle { centre: at(&path[0]), radius }, Style::stroke(0.035));
    if let [.., before, last] = &path[..]
        && pen.marks_end
        && grid.pos(*before).touches(grid.pos(*last))
    {
        add(arrowhead(at(before), at(last), pen.width), Style::stroke(0.04));
    }
}

/// It stands on the last step, just short of the last letter.
fn arrowhead(from: Point, to: Point, width: f64) -> Shape {
    let length = distance(to, from);
    let (along, across) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let point = |back: f64, side: f64| {
        (to.0 - back * along - side * across, to.1 - back * across + side * along)
    };
    let wing = (width / 2.0).clamp(0.11, 0.14);
    Shape::Path(vec![vec![point(0.36 + wing, wing), point(0.36, 0.0), point(0.36 + wing, -wing)]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_black_and_white_no_two_words_that_bend_share_a_cell() {
        let paths = [vec![0, 1, 5], vec![2, 3, 7], vec![7, 3, 2, 6], vec![12, 13]];
        let copies = |paths: &[Path]| keys(&Grid::empty(4, 4), &["A"; 16], &Vec::from_iter(paths));
        assert_eq!(
            copies(&paths),
            [copies(&[0, 1, 3].map(|it| paths[it].clone())), copies(&paths[2..3])].concat()
        );
        assert_eq!(copies(&[vec![0, 1, 2], vec![1, 5, 9]]).len(), 1);
    }

    #[test]
    fn words_that_touch_differ_in_colour_and_those_that_overlap_in_lane() {
        let paths = [vec![0, 1, 5], vec![2, 3, 7], vec![7, 3, 2, 6], vec![12, 13]];
        let pens = pens(&Grid::empty(4, 4), &Vec::from_iter(&paths));
        let [a, b, c, apart] = pens[..] else { panic!("{pens:?}") };
        assert!(a.ink != b.ink && b.ink != c.ink && a.ink != c.ink);
        assert!(b.shift != c.shift && a.shift == apart.shift);
    }
}
