//! The rules of a section for a grid of a known size.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use syntax::{Code, Diagnostic, DirectiveReader, Parsed, Source};

use super::parsed::ConstraintSource;
use super::raw_grid::RawGrid;
use super::settings::Settings;
use super::{constraints, drawings};
use crate::{BoxShape, Drawing, Geometry, Rules, variants};

#[derive(Clone)]
pub(super) struct ResolvedRules {
    pub(super) rules: Arc<Rules>,
    /// There is one for each constraint.
    pub(super) sources: Arc<[ConstraintSource]>,
    pub(super) drawings: Arc<[Drawing]>,
    /// Whether they are all that the author meant.
    pub(super) is_sound: bool,
}

/// Resolves the rules once for each size, since a collection has thousands of grids.
#[derive(Default)]
pub(super) struct Resolver {
    /// Each has its problems, until a grid that surely has that size reports them.
    by_size: FxHashMap<usize, (ResolvedRules, Vec<Diagnostic>)>,
}

impl Resolver {
    /// While a grid has the wrong number of rows its size is a guess, so nothing that rests on the
    /// size is reported.
    pub(super) fn rules(
        &mut self,
        source: &Source,
        settings: &Settings,
        grid: &RawGrid,
        problems: &mut Vec<Diagnostic>,
    ) -> ResolvedRules {
        let boxes = boxes(source, settings, grid);
        let resolve = || {
            let shape = boxes.as_ref().ok().copied().flatten();
            let (geometry, mut unreported) = (Geometry::square(grid.size, shape), Vec::new());
            let mut reader = DirectiveReader::new(source, &mut unreported);
            let stated = constraints::read(&mut reader, settings, &Rules::classic(geometry), grid);
            let (constraints, sources): (_, Vec<_>) = stated.into_iter().unzip();
            let resolved = ResolvedRules {
                rules: match settings.unchecked {
                    Some(_) => variants::unchecked_rules(geometry, constraints),
                    None => variants::rules(geometry, constraints),
                },
                sources: sources.into(),
                is_sound: settings.is_sound && boxes.is_ok() && reader.is_sound,
                drawings: drawings::read(source, geometry, &mut unreported).into(),
            };
            (resolved, unreported)
        };
        let (resolved, unreported) = match grid.setup {
            Some(_) => &mut resolve(),
            None => self.by_size.entry(grid.size).or_insert_with(resolve),
        };
        if grid.has_height() && !(grid.layout.is_flat() && grid.unfinished_row().is_some()) {
            problems.extend(boxes.err());
            problems.append(unreported);
        }
        resolved.clone()
    }
}

/// A jigsaw has no boxes, and neither has a grid whose `box:` could not be read.
fn boxes(source: &Source, settings: &Settings, grid: &RawGrid) -> Parsed<Option<BoxShape>> {
    let size = grid.size;
    if let Some(setup) = grid.setup.as_ref().filter(|setup| !setup.has_boxes) {
        // Without regions either, the boxes are the rows.
        let is_jigsaw = setup.constraints.iter().any(|(it, _)| it.family == variants::REGIONS.id());
        return Ok((!is_jigsaw).then_some(BoxShape { rows: 1, columns: size }));
    }
    match settings.boxes {
        _ if settings.has_regions => Ok(None),
        Some((shape, _)) if shape.size() == size => Ok(Some(shape)),
        Some((shape, directive)) => {
            let cells = shape.size();
            let message =
                format!("a {shape} box has {cells} cells, but the grid is {size} by {size}");
            Err(directive.error(message))
        }
        None if source.named("box").next().is_some() => Ok(None),
        None => BoxShape::usual(size).map(Some).ok_or_else(|| missing_box(source, grid)),
    }
}

fn missing_box(source: &Source, grid: &RawGrid) -> Diagnostic {
    let (size, anchor) = (grid.size, grid.anchor());
    let wide = BoxShape::squarest(size);
    let tall = BoxShape { rows: wide.columns, columns: wide.rows };
    let advice = match wide.rows {
        1 => format!(
            "no boxes; add `regions:`, or write `box: {wide}` if it has only rows and columns"
        ),
        _ => format!("no standard box shape; choose one, such as `box: {wide}` (rows by columns)"),
    };
    let shapes = [wide, tall].into_iter().filter(|shape| shape.columns > 1);
    Diagnostic::new(Code::MissingBox, anchor, format!("a grid of size {size} has {advice}"))
        .with_fixes(shapes.map(|shape| source.setting_fix("box", &shape.to_string(), anchor)))
}
