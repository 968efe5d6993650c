//! Which boxes a grid has.

use syntax::{Code, Diagnostic, Parsed, Source};

use super::super::raw_grid::RawGrid;
use super::super::settings::Settings;
use crate::{BoxShape, SIZES, variants};

/// A jigsaw has no boxes, and neither has a grid whose `box:` could not be read.
pub(in crate::read) fn boxes(
    source: &Source,
    settings: &Settings,
    grid: &RawGrid,
) -> Parsed<Option<BoxShape>> {
    let (shape, size) = (&settings.shape, settings.shape.side(grid));
    if let Some(setup) = grid.setup.as_ref().filter(|setup| !setup.has_boxes) {
        // Without regions either, the boxes are the rows.
        let is_jigsaw = setup.constraints.iter().any(|(it, _)| it.family == variants::REGIONS.id());
        return Ok((!is_jigsaw).then_some(BoxShape { rows: 1, columns: size }));
    }
    let (rows, columns) = if shape.has_grids() { (size, size) } else { (grid.height(), grid.size) };
    let tiles = |boxes: &BoxShape| boxes.is_line() || boxes.tiles(rows, columns);
    // With the usual numbers, a box of another size is surely a slip.
    let is_usual = shape.is_sudoku && rows == columns && !settings.has_numbers;
    match settings.boxes {
        _ if settings.has_regions => Ok(None),
        Some((boxes, directive)) if is_usual && boxes.size() != size => {
            let cells = boxes.size();
            Err(directive.error(format!(
                "a {boxes} box has {cells} cells, but the grid is {size} by {size}"
            )))
        }
        Some((boxes, _)) if tiles(&boxes) => Ok(Some(boxes)),
        Some((boxes, directive)) => Err(directive
            .error(format!("{boxes} boxes do not fit evenly into a {rows} by {columns} grid"))),
        None if source.named("box").next().is_some() => Ok(None),
        None => match BoxShape::usual(size).filter(tiles) {
            None if shape.is_sudoku && SIZES.contains(&size) => {
                Err(missing_box(source, grid, size, tiles))
            }
            usual => Ok(usual),
        },
    }
}

fn missing_box(
    source: &Source,
    grid: &RawGrid,
    size: usize,
    tiles: impl Fn(&BoxShape) -> bool,
) -> Diagnostic {
    let (wide, anchor) = (BoxShape::squarest(size), grid.anchor());
    let tall = BoxShape { rows: wide.columns, columns: wide.rows };
    let mut shapes =
        Vec::from_iter([wide, tall].into_iter().filter(|it| it.columns > 1 && tiles(it)));
    shapes.extend(shapes.is_empty().then_some(BoxShape { rows: 1, columns: size }));
    let advice = match shapes[0] {
        first @ BoxShape { rows: 1, .. } => {
            format!(
                "no boxes; add `regions:`, or write `box: {first}` if it has only rows and columns"
            )
        }
        first => {
            format!("no standard box shape; choose one, such as `box: {first}` (rows by columns)")
        }
    };
    let extent = if grid.height() == grid.size {
        size.to_string()
    } else {
        format!("{}x{}", grid.height(), grid.size)
    };
    Diagnostic::new(Code::MissingBox, anchor, format!("a grid of size {extent} has {advice}"))
        .with_fixes(
            shapes.iter().map(|shape| source.setting_fix("box", &shape.to_string(), anchor)),
        )
}
