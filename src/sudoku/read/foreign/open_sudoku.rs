//! The XML that the OpenSudoku app imports and exports.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use syntax::{Code, Diagnostic, Span, is_space};

use crate::read::parsed::Layout;
use crate::read::raw_grid::{RawGrid, Row, ScanResult};

const SIZE: usize = 9;
/// The attributes that hold a grid.
const GRID_ATTRIBUTES: [&str; 2] = ["data", "cells_data"];

pub(crate) fn is_open_sudoku(text: &str) -> bool {
    let text = text.trim_start_matches(is_space);
    let mut reader = Reader::from_str(text);
    let mut events = std::iter::from_fn(|| reader.read_event().ok().filter(|it| *it != Event::Eof));
    let is_root = |event: Event| match event {
        Event::Start(root) | Event::Empty(root) => Some(root.name().0.starts_with("opensudoku")),
        _ => None,
    };
    text.starts_with('<') && events.find_map(is_root) == Some(true)
}

pub(in super::super) fn read(text: &str) -> ScanResult {
    let (mut reader, mut all) = (Reader::from_str(text), ScanResult::default());
    let grid = |data| RawGrid::flat(Row::new(data, cells(text, data)), SIZE, Layout::FlatArray);
    loop {
        let start = reader.buffer_position() as usize;
        let data = match reader.read_event() {
            Ok(Event::Eof) => break,
            Ok(Event::Start(element) | Event::Empty(element)) => data(text, &element),
            Ok(_) => continue,
            Err(error) => Err(error.to_string()),
        };
        match data {
            Ok(data) => all.grids.extend(data.map(grid)),
            Err(cause) => {
                let message = format!("this is not valid XML: {cause}");
                all.problems.push(Diagnostic::new(Code::Syntax, place(text, start), message));
                return all;
            }
        }
    }
    if all.grids.is_empty() {
        let message = "this OpenSudoku file has no games";
        all.problems.push(Diagnostic::new(Code::MissingGrid, Span::point(0), message));
    }
    all
}

/// The character at an offset of the parser's, which does not count a byte order mark.
fn place(text: &str, offset: usize) -> Span {
    let found = Span::whole(text).chars(text).find(|(place, _)| place.end() > offset);
    found.map_or(Span::point(text.len()), |(place, _)| place)
}

/// The value borrows from `text`, so it can be located there.
fn data(text: &str, element: &BytesStart) -> Result<Option<Span>, String> {
    for attribute in element.attributes() {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if GRID_ATTRIBUTES.contains(&attribute.key.0) {
            return Ok(Some(Span::locate(text, &attribute.value)));
        }
    }
    Ok(None)
}

/// A new game is 81 digits. A saved one has fields between bars for each cell: its digit first, and last
/// whether the player may change it.
fn cells(text: &str, data: Span) -> Vec<Span> {
    if !data.of(text).starts_with("version") {
        return Row::packed(text, data).cells.iter().map(|cell| cell.span).collect();
    }
    let fields = Vec::from_iter(data.tokens(text, |c| c == '|'));
    let given = |fields: &[Span]| match fields[0].chars(text).last() {
        Some((digit, _)) if fields[fields.len() - 1].of(text) == "0" => digit,
        _ => Span::point(fields[0].end()),
    };
    fields.chunks(fields.len().div_ceil(SIZE * SIZE).max(1)).map(given).collect()
}
