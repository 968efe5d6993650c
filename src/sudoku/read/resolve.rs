//! The rules of a section for a grid of a known size.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, DirectiveReader, Source};

use super::parsed::ConstraintSource;
use super::raw_grid::RawGrid;
use super::settings::Settings;
use super::{constraints, drawings, shape};
use crate::{Drawing, Fog, Geometry, Places, Rules, Scale, Symmetry};

#[derive(Clone)]
pub(super) struct ResolvedRules {
    pub(super) rules: Arc<Rules>,
    /// There is one for each constraint.
    pub(super) sources: Arc<[ConstraintSource]>,
    pub(super) drawings: Arc<[Drawing]>,
    pub(super) symmetry: Symmetry,
    pub(super) fog: Option<Fog>,
    /// Whether they are all that the author meant.
    pub(super) is_sound: bool,
}

/// The width, the numbers, and the holes of a grid that may have some.
type ShapeKey = (usize, Scale, Option<Box<Places>>);

/// Resolves the rules once for each shape, since a collection has thousands of grids.
#[derive(Default)]
pub(super) struct Resolver {
    /// Each has its problems, until a grid that surely has that shape reports them.
    by_shape: FxHashMap<ShapeKey, (ResolvedRules, Vec<Diagnostic>)>,
}

impl Resolver {
    /// While a grid has the wrong number of rows its size is a guess, so nothing that rests on the
    /// size is reported.
    pub(super) fn rules(
        &mut self,
        source: &Source,
        settings: &Settings,
        grid: &RawGrid,
        numbers: Scale,
        problems: &mut Vec<Diagnostic>,
    ) -> ResolvedRules {
        let boxes = shape::boxes(source, settings, grid);
        let holes = grid.stated_rows.map(|_| Box::new(grid.holes(source.text)));
        let key = (grid.size, numbers, holes.clone());
        let resolve = || {
            let plain = Geometry {
                rows: grid.height(),
                numbers,
                is_sudoku: settings.shape.is_sudoku,
                holes: *holes.unwrap_or_default(),
                ..Geometry::square(grid.size, boxes.as_ref().ok().copied().flatten())
            };
            let (resolved, unreported) = resolve(source, settings, grid, plain);
            (ResolvedRules { is_sound: resolved.is_sound && boxes.is_ok(), ..resolved }, unreported)
        };
        let (resolved, unreported) = match grid.setup {
            Some(_) => &mut resolve(),
            None => self.by_shape.entry(key).or_insert_with(resolve),
        };
        if grid.has_height() && !(grid.layout.is_flat() && grid.unfinished_row().is_some()) {
            problems.extend(boxes.err());
            problems.append(unreported);
        }
        resolved.clone()
    }
}

fn resolve(
    source: &Source,
    settings: &Settings,
    grid: &RawGrid,
    plain: Geometry,
) -> (ResolvedRules, Vec<Diagnostic>) {
    let mut problems = Vec::new();
    let mut reader = DirectiveReader::new(source, &mut problems);
    let (classic, stated) = match settings.shape.complete(source, grid, plain) {
        Ok(geometry) => constraints::read(&mut reader, settings, geometry, grid),
        // The constraints would only repeat the mistake.
        Err(problem) => {
            reader.is_sound = false;
            reader.problems.push(problem);
            (Rules::classic(Geometry { is_sudoku: false, boxes: None, ..plain }), Vec::new())
        }
    };
    let fog = super::fog::read(&mut reader, classic.geometry);
    let (is_sound, geometry) = (settings.is_sound && reader.is_sound, classic.geometry);
    let (constraints, sources): (_, Vec<_>) = stated.into_iter().unzip();
    let rules = match settings.unchecked {
        Some(_) => classic.with_unchecked(constraints),
        None => classic.with_constraints(constraints),
    };
    let symmetry = Some(settings.symmetry).filter(|it| it.suits(geometry));
    let unsuited = source.named("symmetry").next().filter(|_| symmetry.is_none());
    problems
        .extend(unsuited.map(|it| it.error("the shape of the grid does not have this symmetry")));
    let drawings = drawings::read(source, geometry, &mut problems).into();
    (
        ResolvedRules {
            rules,
            sources: sources.into(),
            drawings,
            fog,
            symmetry: symmetry.unwrap_or_default(),
            is_sound,
        },
        problems,
    )
}
