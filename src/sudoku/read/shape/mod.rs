//! The directives that say which cells a grid has, and which numbers go into them.

mod boxes;
pub(super) mod rows;

use base::{Pos, prose};
use syntax::{
    Code, Diagnostic, Directive, DirectiveReader, Keyword, Parsed, Source, Span, ValueKind,
};

pub(super) use self::boxes::boxes;
use super::cell_lists;
use super::genres::Passage;
use super::keywords::{has_cells, name_before};
use super::number_list::{self, Words};
use super::raw_grid::RawGrid;
use crate::{Geometry, MAX_SIZE, Places, Scale};

pub(super) const KEYWORDS: [Keyword; 4] = [
    Keyword::new("numbers", "What a cell can hold, such as `0-8` or `0, 2, 5`.")
        .binding()
        .claiming(|text, argument, value| match name_before(text, argument) == "numbers" {
            // Older files have notes such as `numbers: 9` or `numbers: 123456789`.
            true => {
                let typed = value.of(text);
                let is_count = typed.len() <= 2 && typed.parse::<u8>().is_ok();
                let has_prose = has_word(typed, &["to", "through", "and", "or", "size"]);
                !(is_count || has_prose || "123456789".starts_with(typed))
            }
            false => argument.is_empty() && number_list::is_list(text, value),
        }),
    Keyword::new("size", "Rows by columns, such as `5x10`, for a grid that is oblong or has `~` for holes.")
        .binding()
        .claiming(|text, argument, value| {
            let value = value.of(text);
            value.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && !has_word(value, &["by"])
                && value != "81"
                && (name_before(text, argument).eq_ignore_ascii_case("size") || value.contains('x'))
        }),
    Keyword::new("grids", "Overlapping sudoku of one size, named by their top left cells, as in `grids 9: r1c1 r7c7`.")
        .binding()
        .needing_argument()
        .with_value(ValueKind::Cells)
        .claiming(has_cells),
    Keyword::new("outside", "Cells beside the grid that hold a number, such as `r0c3 r1c0`.")
        .binding()
        .with_value(ValueKind::Cells)
        .claiming(has_cells),
];

/// Whether it has two letters in a row, other than in the `known` words, and so is a note.
fn has_word(value: &str, known: &[&str]) -> bool {
    value
        .split(|c: char| !c.is_alphabetic())
        .any(|it| it.chars().count() > 1 && !known.contains(&it))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Extent {
    /// Reads `5x10` or `12`.
    pub(super) fn read(text: &str, directive: &Directive) -> Parsed<Extent> {
        let typed = directive.value.of(text).replace("by", "x");
        let (rows, columns) = typed.split_once(['x', 'X', '×', '*']).unwrap_or((&typed, &typed));
        match [rows, columns].map(|it| it.trim().parse::<u64>().unwrap_or(0) as usize) {
            [0, _] | [_, 0] | [1, 1] => Err(directive.error(
                "write the size as rows by columns, such as `5x10`, or as one number for a square",
            )),
            [rows @ ..=MAX_SIZE, columns @ ..=MAX_SIZE] => Ok(Extent { rows, columns }),
            [rows, columns] => {
                let message = format!(
                    "this grid is {rows} by {columns}, but the largest size is {MAX_SIZE} by {MAX_SIZE}"
                );
                Err(Diagnostic::new(Code::TooLarge, directive.value, message))
            }
        }
    }
}

/// As far as it can be read without a grid.
pub(super) struct StatedShape<'a> {
    pub(super) size: Option<(Extent, &'a Directive)>,
    /// Older files say `size: 3x3` of the boxes of a 9 by 9.
    pub(super) is_size_a_note: bool,
    numbers: Option<&'a Directive>,
    /// With the size of each.
    grids: Option<(usize, &'a Directive)>,
    pub(super) is_sudoku: bool,
}

impl<'a> StatedShape<'a> {
    pub(super) fn read(reader: &mut DirectiveReader<'a, '_>, is_sudoku: bool) -> StatedShape<'a> {
        let text = reader.source.text;
        let mut size = reader.read("size", |it| Ok((Extent::read(text, it)?, it)));
        let is_size_a_note =
            size.take_if(|(extent, _)| rows::is_box(reader.source, *extent)).is_some();
        let grids = reader.read("grids", |it| match it.argument.of(text).parse() {
            Ok(size @ 2..=MAX_SIZE) => Ok((size, it)),
            _ => {
                let message = format!("`grids` needs their size before the colon, from 2 to {MAX_SIZE}, as in `grids 9:`");
                Err(Diagnostic::bad_directive(it.name.cover(it.argument), message))
            }
        });
        StatedShape { size, is_size_a_note, numbers: reader.single("numbers"), grids, is_sudoku }
    }

    /// The length of the longest row or column that may be a unit.
    pub(super) fn side(&self, grid: &RawGrid) -> usize {
        self.grids.map_or(grid.size.max(grid.height()), |(size, _)| size)
    }

    pub(super) fn has_grids(&self) -> bool {
        self.grids.is_some()
    }

    /// What `numbers:` says or, failing that, a genre.
    pub(super) fn numbers(
        &self,
        text: &str,
        genres: &[Passage],
        size: usize,
    ) -> Parsed<Option<Scale>> {
        let read = |text: &str, directive: &Directive| {
            let numbers = number_list::read(text, directive.value, Words { size, numbers: None })?;
            let message = format!(
                "a cell can hold one of at most {MAX_SIZE} numbers, but these are {}",
                numbers.len()
            );
            Scale::new(numbers).ok_or(Diagnostic::new(Code::TooLarge, directive.value, message))
        };
        let of_genre = |it: &Passage| {
            Some(
                read(it.source.text, it.source.named("numbers").next()?)
                    .map_err(|why| it.relocate(why)),
            )
        };
        self.numbers
            .map(|it| read(text, it))
            .or_else(|| genres.iter().find_map(of_genre))
            .transpose()
    }

    /// The `plain` grid with its overlapping grids and its outside cells.
    pub(super) fn complete(
        &self,
        source: &Source,
        grid: &RawGrid,
        plain: Geometry,
    ) -> Parsed<Geometry> {
        let Geometry { rows, columns, .. } = plain;
        if let Some((extent, directive)) = self.size.filter(|it| it.0 != Extent { rows, columns }) {
            let stated = format!("{} by {}", extent.rows, extent.columns);
            return Err(
                directive.error(format!("this says {stated}, but the grid is {rows} by {columns}"))
            );
        }
        let grids = self.grids.map(|(size, it)| Ok((size, corners(source.text, it, size, plain)?)));
        let geometry =
            Geometry { grids: grids.transpose()?, outside: outside(source, plain)?, ..plain };
        let count = geometry.highest();
        let largest = geometry.side().max(geometry.boxes.map_or(0, |boxes| boxes.size()));
        let units = if largest > count { geometry.units() } else { Vec::new() };
        if let Some(unit) = units.iter().find(|unit| unit.cells.len() > count) {
            let message = format!(
                "{unit} has {} cells, but there are only {count} numbers; add `rules: no-sudoku` if they may repeat",
                unit.cells.len()
            );
            return Err(Diagnostic::bad_directive(
                self.numbers.map_or(grid.anchor(), Directive::place),
                message,
            ));
        }
        Ok(geometry)
    }
}

fn corners(text: &str, directive: &Directive, size: usize, plain: Geometry) -> Parsed<Places> {
    let Geometry { rows, columns, .. } = plain;
    let corner = |word: Span| {
        let pos = cell_lists::position(text, word)?;
        if pos.row >= rows
            || pos.column >= columns
            || pos.row + size > rows
            || pos.column + size > columns
        {
            let message = format!(
                "a {size} by {size} grid at {pos} does not fit into the whole, which is {rows} by {columns}"
            );
            return Err(Diagnostic::bad_directive(word, message));
        }
        Ok(pos)
    };
    let corners: Places = directive.words(text).map(corner).collect::<Parsed<_>>()?;
    match corners.count() {
        0 => Err(directive.error("name the top left cell of each grid, as in `r1c1 r7c7`")),
        1..=MAX_SIZE => Ok(corners),
        _ => Err(Diagnostic::new(
            Code::TooLarge,
            directive.value,
            format!("there can be at most {MAX_SIZE} grids"),
        )),
    }
}

fn outside(source: &Source, Geometry { rows, columns, .. }: Geometry) -> Parsed<Places> {
    let mut places: Vec<Pos> = Vec::new();
    for word in source.named("outside").flat_map(|directive| directive.words(source.text)) {
        for (pos, span) in cell_lists::positions(source.text, word)? {
            let [row, column] = pos.numbers();
            let is_inside = (1..=rows).contains(&row) && (1..=columns).contains(&column);
            if is_inside || row > rows + 1 || column > columns + 1 {
                let lines = [("r", 0), ("r", rows + 1), ("c", 0), ("c", columns + 1)];
                let lines = prose::or(lines.map(|(letter, number)| format!("`{letter}{number}`")));
                let message = format!(
                    "{pos} is not right beside the grid; an outside cell must be in {lines}"
                );
                return Err(Diagnostic::bad_directive(span, message));
            }
            places.push(pos);
        }
    }
    Ok(places.into_iter().collect())
}
