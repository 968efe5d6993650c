//! From the board of another program, where any cells can be a region, to a grid of ours.

use base::Pos;

use super::LinkedPuzzle;
use crate::variants::REGIONS;
use crate::{
    BoxShape, Colour, Constraint, Drawing, DrawingKind, FamilyId, Geometry, MAX_SIZE, Mark, Places,
    Puzzle, Rules, Scale, Spot, write,
};

const DIFFERENT: &str = "define different(cells): distinct(cells)\n\
    draw different: nothing \"Digits cannot repeat in a region.\"";

pub(super) struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) numbers: Scale,
    pub(super) holes: Places,
    /// Whether no digit repeats in a row or column.
    pub(super) has_lines: bool,
    pub(super) regions: Vec<Vec<usize>>,
}

impl Board {
    pub(super) fn check_size(rows: usize, columns: usize) -> Result<(), String> {
        match (rows.min(columns), rows.max(columns)) {
            (1.., 2..=MAX_SIZE) => Ok(()),
            _ => Err(format!(
                "the link's grid is {rows} by {columns}, but a grid can be from 1 by 2 to {MAX_SIZE} by {MAX_SIZE}"
            )),
        }
    }

    /// An empty puzzle. Regions that are neither boxes nor a jigsaw become a rule of their own.
    pub(super) fn into_puzzle(mut self) -> LinkedPuzzle {
        self.regions.retain(|it| !it.is_empty());
        self.regions.iter_mut().for_each(|it| it.sort_unstable());
        self.regions.sort();
        let Board { rows, columns, numbers, holes, ref regions, .. } = self;
        let side = rows.max(columns);
        let is_sudoku = self.has_lines && side <= numbers.count();
        let line =
            if columns > 1 { BoxShape { rows: 1, columns } } else { BoxShape { rows, columns } };
        let plain = Geometry {
            rows,
            columns,
            numbers,
            holes,
            is_sudoku,
            ..Geometry::square(side, Some(line))
        };
        let boxed = self
            .box_shape()
            .map(|it| Geometry { boxes: Some(it), ..plain })
            .filter(|it| it.box_cells() == *regions);
        let mut covered = regions.concat();
        covered.sort_unstable();
        let is_jigsaw = is_sudoku
            && regions.iter().all(|it| it.len() == side)
            && covered.into_iter().eq(plain.cells())
            && regions.len() <= MAX_SIZE;
        let jigsaw = (is_jigsaw && boxed.is_none())
            .then(|| Constraint::new(REGIONS.id(), None, regions.clone()));
        let geometry =
            boxed.unwrap_or(Geometry { boxes: jigsaw.is_none().then_some(line), ..plain });
        let mut linked = LinkedPuzzle::new(Puzzle::blank(
            Rules::classic(geometry).with_unchecked(Vec::from_iter(jigsaw)),
        ));
        if self.has_lines && !is_sudoku {
            let lines = Geometry { is_sudoku: true, ..plain }.units();
            lines.iter().for_each(|unit| linked.keep_apart(&unit.cells));
        }
        if !is_sudoku || boxed.is_none() && !is_jigsaw {
            regions.iter().for_each(|region| linked.keep_apart(region));
        }
        if boxed.is_none() && !is_jigsaw {
            linked.drawings.extend(regions.iter().flat_map(|region| outline(region, geometry)));
        }
        linked
    }

    /// That of the first region, if a file could state it.
    fn box_shape(&self) -> Option<BoxShape> {
        let (first, side) = (self.regions.first()?, self.rows.max(self.columns));
        let (rows, columns) =
            Pos::at(first[0], self.columns).distance(Pos::at(*first.last()?, self.columns));
        let shape = BoxShape::parse(&format!("{}x{}", rows + 1, columns + 1))?;
        (shape.tiles(self.rows, self.columns) && (shape.size() == side || !self.has_lines))
            .then_some(shape)
    }
}

/// A thick line on each edge between a region and another cell.
fn outline(region: &[usize], geometry: Geometry) -> Vec<Drawing> {
    let edges = geometry.pairs((0, 1)).chain(geometry.pairs((1, 0)));
    let line = |cells: [usize; 2]| Drawing {
        colour: Colour::BLACK,
        width: 0.06,
        ..Drawing::new(
            DrawingKind::Line,
            Mark::between(cells.map(|it| Spot::of(it, geometry))).into(),
        )
    };
    edges.filter(|[a, b]| region.contains(a) != region.contains(b)).map(line).collect()
}

impl LinkedPuzzle {
    pub(super) fn names(&self, cells: &[usize]) -> String {
        write::cells(cells, self.puzzle.geometry())
    }

    /// Writes a constraint's line.
    pub(super) fn state(&mut self, head: &str, cells: &[usize]) {
        if !cells.is_empty() {
            self.lines.push(format!("{head}: {}", self.names(cells)));
        }
    }

    /// Writes some lines, unless they are there already.
    pub(super) fn define(&mut self, lines: &str) {
        if !self.lines.iter().any(|it| it == lines) {
            self.lines.push(lines.into());
        }
    }

    /// No digit repeats in these cells, but nothing is drawn on them.
    pub(super) fn keep_apart(&mut self, cells: &[usize]) {
        if cells.len() > 1 {
            self.define(DIFFERENT);
            self.state("different", cells);
        }
    }

    /// Adds to what `rules:` names.
    pub(super) fn add_rule(&mut self, keyword: &'static str) {
        let (rules, rule) =
            (&self.puzzle.rules, Constraint::new(FamilyId(keyword), None, Vec::new()));
        let mut all = Vec::from_iter(
            rules.constraints.iter().filter(|it| **it != rule).cloned().chain([rule.clone()]),
        );
        let is_half = |it: &Constraint| it.family.0.ends_with("-diagonal");
        if all.iter().filter(|it| is_half(it)).count() == 2 {
            all.retain(|it| !is_half(it));
            all.push(Constraint { family: FamilyId("diagonal"), ..rule });
        }
        self.puzzle.rules = rules.with_unchecked(all);
    }

    /// The spot that is so many cells below and to the right of the grid's top left corner, or the
    /// nearest that a drawing can reach.
    pub(super) fn spot(&self, down: f64, right: f64) -> Spot {
        let Geometry { rows, columns, .. } = self.puzzle.geometry();
        let within =
            |at: f64, last: usize| (at + 0.5).clamp(1.0 - Spot::REACH, last as f64 + Spot::REACH);
        Spot { row: within(down, rows), column: within(right, columns) }.moved(0.0, 0.0)
    }
}
