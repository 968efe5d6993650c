//! The cells that a constraint names: one by one, in runs, in groups, or as a row or column.

use base::{Pos, prose};
use syntax::{Code, Diagnostic, Directive, Parsed, Span, is_space};

use crate::variants::Family;
use crate::{Geometry, MAX_SIZE, Side};

/// Each cell, with the text that names it.
type Group = Vec<(usize, Span)>;
/// The side from which a row or column is read, and its index.
type Lane = (Side, usize);

/// No puzzle needs more in one constraint.
const MAX_GROUPS: usize = 100;
const MAX_CELLS: usize = 2000;

/// The text of each group.
pub(super) fn lists(text: &str, family: &Family, directive: &Directive) -> Parsed<Vec<Span>> {
    let most = family.shape.max_groups().min(MAX_GROUPS);
    let lists: Vec<Span> = directive.value.split(text, |c| c == '|').take(most + 1).collect();
    if let Some(extra) = lists.get(most) {
        let message =
            format!("this {} takes at most {} of cells", family.noun, prose::count(most, "group"));
        return Err(Diagnostic::bad_directive(Span::at(extra.start() - 1, 1), message));
    }
    Ok(lists)
}

pub(super) fn group(text: &str, family: &Family, list: Span, geometry: Geometry) -> Parsed<Group> {
    let mut named = Group::new();
    for word in list.tokens(text, is_separator) {
        if named.len() <= MAX_CELLS {
            named.extend(run(text, word, geometry)?);
        }
    }
    let cells: Vec<usize> = named.iter().map(|&(cell, _)| cell).collect();
    let Some((first, again)) = family.shape.repeat_in(&cells) else {
        let Some(&(_, extra)) = named.get(MAX_CELLS) else { return Ok(named) };
        let message = format!("a group can have at most {MAX_CELLS} cells");
        return Err(Diagnostic::new(Code::TooLarge, extra, message));
    };
    let message = format!("{} is listed twice", geometry.pos(cells[again]));
    Err(Diagnostic::bad_directive(named[again].1, message)
        .see(named[first].1, "it is first listed here"))
}

/// The cells of a word such as `r1c1` or `r1c1-r1c4-r3c4`. A dash passes over holes.
pub(super) fn run(text: &str, word: Span, geometry: Geometry) -> Parsed<Group> {
    let mut places = positions(text, word)?;
    places.retain(|&(pos, span)| span.of(text) != "-" || !geometry.holes.contains(pos));
    // What the setter has named is blamed before what a dash passes.
    let cell = |&(pos, span): &(Pos, Span)| {
        Ok((geometry.named_cell(pos).map_err(|why| Diagnostic::bad_directive(span, why))?, span))
    };
    places.iter().filter(|(_, span)| span.of(text) != "-").try_for_each(|it| cell(it).map(drop))?;
    places.iter().map(cell).collect()
}

/// The places that such a word names, whatever the grid. A dash names those that it passes.
pub(super) fn positions(text: &str, word: Span) -> Parsed<Vec<(Pos, Span)>> {
    let mut places: Vec<(Pos, Span)> = Vec::new();
    for name in word.split(text, |c| c == '-').take(MAX_CELLS + 1) {
        let pos = position(text, if name.is_empty() { word } else { name })?;
        if let Some(&(from, last_name)) = places.last() {
            let ((down, right), (rows, columns)) = (from.step_to(pos), from.distance(pos));
            if rows != 0 && columns != 0 && rows != columns && rows.max(columns) <= MAX_SIZE + 1 {
                let message = format!("{from} and {pos} are not in one row, column or diagonal");
                return Err(Diagnostic::bad_directive(last_name.cover(name), message));
            }
            let passed = |count: usize| {
                from.shifted((down.signum() * count as isize, right.signum() * count as isize))
            };
            let dash = Span::new(last_name.end(), name.start());
            places.extend(
                (1..rows.max(columns).min(MAX_SIZE + 2)).map(|count| (passed(count), dash)),
            );
        }
        places.push((pos, name));
    }
    Ok(places)
}

pub(super) fn position(text: &str, name: Span) -> Parsed<Pos> {
    Pos::parse_with_margin(name.of(text)).ok_or_else(|| {
        let typed = prose::excerpt(name.of(text));
        Diagnostic::bad_directive(
            name,
            format!("`{typed}` is not a cell; write row 3, column 5 as `r3c5`"),
        )
    })
}

/// Whether the list starts with the name of a row or a column.
pub(super) fn is_lane(text: &str, list: Span) -> bool {
    let first = list.tokens(text, is_separator).next().map_or("", |word| word.of(text));
    first.strip_prefix(['r', 'R', 'c', 'C']).is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_separator(c: char) -> bool {
    is_space(c) || c == ',' || c == ';'
}

/// A row or column and the side from which it is read, as in `r3 right`. An error goes on `place`.
pub(super) fn lane(text: &str, list: Span, place: Span, geometry: Geometry) -> Parsed<Lane> {
    let words: Vec<String> =
        list.tokens(text, is_separator).take(3).map(|word| word.of(text).to_lowercase()).collect();
    let line = words.first().and_then(|name| {
        let index = name.get(1..)?.parse::<usize>().ok()?.checked_sub(1)?;
        let sides = [("r", [Side::Left, Side::Right]), ("c", [Side::Top, Side::Bottom])];
        let (_, sides) = sides.into_iter().find(|(letter, _)| name.starts_with(letter))?;
        geometry
            .lanes()
            .any(|it| it == (sides[0], index) && !geometry.lane(it).is_empty())
            .then_some((sides, index))
    });
    let message = match (line, &words[words.len().min(1)..]) {
        (Some(([side, _], index)), []) => return Ok((side, index)),
        (Some((sides, index)), [name]) => {
            if let Some(side) = sides.into_iter().find(|side| side.name() == name) {
                return Ok((side, index));
            }
            let [near, far] = sides.map(|side| side.name());
            format!("`{}` can be read from the `{near}` or `{far}`", words[0])
        }
        _ => format!(
            "name one row or column, from `r1` to `r{}` or `c1` to `c{}`, as in `r3 left`",
            geometry.rows, geometry.columns
        ),
    };
    Err(Diagnostic::bad_directive(place, message))
}
