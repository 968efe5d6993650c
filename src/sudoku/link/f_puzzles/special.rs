//! The families that none of the usual forms suits.

use std::collections::BTreeMap;

use super::document::Document;
use super::form::{Form, Written};
use super::item::{self, Item, Scalar};
use crate::link::looks::DrawnMark;
use crate::variants::{self, arrow_parts, little_killer, windows};
use crate::{Colour, Constraint, FamilyId, Mark, Rules};

type Read = Result<Vec<Constraint>, String>;

pub(super) const DIAGONALS: [&str; 2] = ["diagonal+", "diagonal-"];
pub(super) const NOT_CONSECUTIVE: &str = "nonconsecutive";
const EXTRA_REGIONS: &str = "extraregion";
const LITTLE_KILLERS: &str = "littlekillersum";
/// Each direction of a diagonal, with its step down and right.
const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))];
/// SudokuPad fades a shade by half, unless it has an opacity of its own.
const COVERING_GREEN: Colour = Colour([0xDD, 0xEF, 0xDD, 0xFE]);

pub(super) const ARROW: Form = Form::Custom { write: write_arrow, read: read_arrows };
pub(super) const CLONE: Form = Form::Custom { write: write_clone, read: read_clones };
pub(super) const DIGITS: Form = Form::Custom { write: write_digits, read: read_digits };
pub(super) const SUM: Form = Form::Custom { write: write_sum, read: read_sums };
pub(super) const WINDOKU: Form = Form::Custom { write: write_windoku, read: read_windoku };

pub(super) const DIAGONAL: Form = Form::Custom {
    write: |_, _, document| {
        DIAGONALS.into_iter().for_each(|key| document.set_flag(key));
        Ok(())
    },
    read: |document, _| {
        let has_both = DIAGONALS.iter().all(|key| document.has(key));
        rule_if(has_both && DIAGONALS.iter().all(|key| document.take_flag(key)), "diagonal")
    },
};

const WHOLE_REGION: Form = Form::Cells { key: EXTRA_REGIONS, name: Some("Extra Region") };

/// The sites take an extra region to have every digit.
pub(super) const EXTRA_REGION: Form = Form::Custom {
    write: |region, rules, document| {
        let is_whole = region.cells().len() == rules.geometry.highest();
        if is_whole { WHOLE_REGION } else { Form::Drawn }.write(region, rules, document)
    },
    read: |document, classic| WHOLE_REGION.read(&variants::EXTRA_REGION, document, classic),
};

pub(super) const REGIONS: Form = Form::Custom {
    write: |regions, _, document| {
        document.set_regions(|cell| regions.groups.iter().position(|it| it.contains(&cell)));
        Ok(())
    },
    read: |document, classic| {
        let jigsaw = || Constraint::new(variants::REGIONS.id(), None, document.regions());
        Ok(Vec::from_iter(classic.geometry.boxes.is_none().then(jigsaw)))
    },
};

pub(super) const ALL_BLACK: Form = Form::Custom {
    write: write_all_black,
    read: |document, _| rule_if(document.take_negative("ratio"), "all-black"),
};

pub(super) const ALL_DOTS: Form = Form::Custom {
    write: |rule, rules, document| {
        if !has_other_ratios(rules) {
            document.set_flag(NOT_CONSECUTIVE);
        }
        write_all_black(rule, rules, document)
    },
    read: |document, _| {
        let has_both = document.has(NOT_CONSECUTIVE) && document.take_negative("ratio");
        rule_if(has_both && document.take_flag(NOT_CONSECUTIVE), "all-dots")
    },
};

/// On the sites the rule does not hold across a dot, so with dots it is left to the words.
pub(super) const NON_CONSECUTIVE: Form = Form::Custom {
    write: |rule, rules, document| {
        let has_dots = rules.constraints.iter().any(|it| matches!(it.family.0, "white" | "black"));
        if has_dots { Form::Drawn } else { Form::Flag(NOT_CONSECUTIVE) }
            .write(rule, rules, document)
    },
    read: |document, _| {
        let is_about_dots =
            document.has("difference") || document.has("ratio") || document.has_negative("ratio");
        rule_if(!is_about_dots && document.take_flag(NOT_CONSECUTIVE), "non-consecutive")
    },
};

fn rule_if(is_set: bool, keyword: &'static str) -> Read {
    Ok(Vec::from_iter(is_set.then(|| Constraint::new(FamilyId(keyword), None, Vec::new()))))
}

/// On the sites the negative rule is about whichever ratios the dots have.
fn has_other_ratios(rules: &Rules) -> bool {
    rules.constraints_of(FamilyId("black")).any(|dot| dot.number().is_some_and(|ratio| ratio != 2))
}

fn write_all_black(rule: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    let form = if has_other_ratios(rules) { Form::Drawn } else { Form::Negative("ratio") };
    form.write(rule, rules, document)
}

fn write_arrow(arrow: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    let (pill, shaft) = arrow_parts(arrow);
    if !pill.is_sorted() {
        return Err("those sites read a pill only from left to right, or from top to bottom");
    }
    let line = [&[Mark::arrow_start(pill, shaft, rules.geometry)], shaft].concat();
    let [cells, line] = [pill, &line].map(|cells| item::names(cells, rules.geometry));
    document.push("arrow", Item { cells, lines: vec![line], ..Item::default() });
    Ok(())
}

fn read_arrows(document: &mut Document, classic: &Rules) -> Read {
    let arrows = |item: &Item| {
        let mut pill = item::cells(&item.cells, classic.geometry)?;
        pill.sort_unstable();
        let arrow = |line: &Vec<String>| {
            let line = item::cells(line, classic.geometry)?;
            let groups = match line.split_first() {
                Some((first, _)) if pill == [*first] => vec![line],
                Some((first, shaft)) if pill.contains(first) => vec![pill.clone(), shaft.into()],
                _ => return Err("a line that does not start at its circle".to_owned()),
            };
            Ok(Constraint::new(FamilyId("arrow"), None, groups))
        };
        item.lines.iter().map(arrow).collect()
    };
    // A circle without an arrow says nothing, and is left to be read as a drawing.
    document.take_where("arrow", |item| !item.lines.is_empty(), arrows)
}

fn write_clone(clone: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    for copy in &clone.groups[1..] {
        let [cells, clone_cells] =
            [clone.cells(), copy].map(|cells| item::names(cells, rules.geometry));
        document.push("clone", Item { cells, clone_cells, ..Item::default() });
    }
    // The sites shade every clone in the grey of their other marks, and do not label it.
    let drawn = |mut mark| {
        if let Mark::Shade { colour, .. } = &mut mark {
            *colour = COVERING_GREEN;
        }
        DrawnMark { mark, name: "Clone", keeps_pattern: false }
    };
    document.drawn_marks.extend(clone.marks(rules).into_iter().map(drawn));
    Ok(())
}

fn read_clones(document: &mut Document, classic: &Rules) -> Read {
    document.take("clone", |item| {
        let [cells, copy] =
            [&item.cells, &item.clone_cells].map(|names| item::cells(names, classic.geometry));
        Ok(vec![Constraint::new(FamilyId("clone"), None, vec![cells?, copy?])])
    })
}

/// A cell that is named twice keeps the digits that both choices allow.
fn write_digits(choice: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    for cell in choice.all_cells() {
        let choices =
            || rules.constraints_of(choice.family).filter(|it| it.cells().contains(&cell));
        let allowed =
            choice.numbers.iter().filter(|digit| choices().all(|it| it.numbers.contains(digit)));
        let marks: Vec<_> = allowed.map(|&digit| Scalar::integer(digit as usize)).collect();
        if marks.is_empty() {
            return Err("it leaves a cell without any digit");
        }
        document.cell_mut(cell).given_pencil_marks = Some(marks);
    }
    Ok(())
}

fn read_digits(document: &mut Document, classic: &Rules) -> Read {
    let mut choices: BTreeMap<Vec<i32>, Vec<usize>> = BTreeMap::new();
    for cell in 0..classic.cell_count() {
        let marks = document.cell_mut(cell).given_pencil_marks.take().unwrap_or_default();
        let digits: Option<Vec<i32>> =
            marks.iter().map(|mark| Some(mark.number()? as i32)).collect();
        choices.entry(digits.ok_or("pencil marks that are not digits")?).or_default().push(cell);
    }
    choices.remove(&Vec::new());
    let choice = |(digits, cells)| Constraint::new(variants::DIGITS.id(), digits, vec![cells]);
    Ok(choices.into_iter().map(choice).collect())
}

fn write_sum(sum: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    let Some((first, step)) = little_killer(sum.cells(), rules.geometry) else {
        return Form::Drawn.write(sum, rules, document);
    };
    let item = Item {
        cell: Some(item::name_before(first, step)),
        cells: item::names(sum.cells(), rules.geometry),
        direction: DIRECTIONS.iter().find(|&&(_, it)| it == step).map(|&(name, _)| name.into()),
        value: sum.number().into(),
        ..Item::default()
    };
    document.push(LITTLE_KILLERS, item);
    Ok(())
}

fn read_sums(document: &mut Document, classic: &Rules) -> Read {
    document.take(LITTLE_KILLERS, |item| {
        let direction =
            DIRECTIONS.iter().find(|&&(name, _)| item.direction.as_deref() == Some(name));
        let &(_, step) = direction.ok_or("no direction")?;
        let total = item.required_number()?;
        Ok(vec![Constraint::new(FamilyId("sum"), [total], vec![item.ray(step, classic.geometry)?])])
    })
}

fn write_windoku(_: &Constraint, rules: &Rules, document: &mut Document) -> Written {
    for window in windows(rules.geometry) {
        let cells = item::names(&window, rules.geometry);
        document.push(EXTRA_REGIONS, Item { cells, ..Item::default() });
    }
    Ok(())
}

/// The extra regions are windoku if every window is among them, and there are several.
fn read_windoku(document: &mut Document, classic: &Rules) -> Read {
    let windows = windows(classic.geometry);
    let is = |item: &Item, window: &[usize]| {
        let cells = item::cells(&item.cells, classic.geometry).unwrap_or_default();
        cells.len() == window.len() && window.iter().all(|cell| cells.contains(cell))
    };
    let is_there =
        |window: &Vec<usize>| document.items(EXTRA_REGIONS).iter().any(|item| is(item, window));
    if windows.len() < 2 || !windows.iter().all(is_there) {
        return Ok(Vec::new());
    }
    document.take_items(EXTRA_REGIONS, |item| windows.iter().any(|window| is(item, window)));
    rule_if(true, "windoku")
}
