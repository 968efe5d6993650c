//! A whole puzzle in f-puzzles JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::item::{Item, Scalar};
use crate::link::looks::DrawnMark;
use crate::{BoxShape, Digit, Geometry};

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Document {
    pub size: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub title: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub author: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub ruleset: Scalar,
    /// Our own key for `unchecked:`, which the sites ignore.
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub unchecked: Scalar,
    pub grid: Vec<Vec<Cell>>,
    /// A list or a string.
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub solution: Scalar,
    /// What the constraints need drawn. It has not been added yet.
    #[serde(skip)]
    pub drawn_marks: Vec<DrawnMark>,
    /// The constraints and the drawings.
    #[serde(flatten)]
    keys: BTreeMap<String, Entry>,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Cell {
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub value: Scalar,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<bool>,
    /// Without the key the cell is in its usual box, and with `null` it is in no region.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    region: Option<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given_pencil_marks: Option<Vec<Scalar>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center_pencil_marks: Option<Vec<Scalar>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corner_pencil_marks: Option<Vec<Scalar>>,
    /// The cell's shade, and all of them if it has several.
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub c: Scalar,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub c_array: Option<Vec<Scalar>>,
}

fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Scalar>, D::Error> {
    Scalar::deserialize(deserializer).map(Some)
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(untagged)]
enum Entry {
    Flag(bool),
    Items(Vec<Item>),
    Names(Vec<String>),
    Other(Scalar),
}

/// The key that lists the marks whose absence is a rule.
const NEGATIVE: &str = "negative";

impl Document {
    /// The format has only square grids, whose boxes are the squarest unless the cells say otherwise.
    pub(super) fn geometry(&self) -> Geometry {
        Geometry::squarest(self.grid.len())
    }

    pub(super) fn cell_mut(&mut self, cell: usize) -> &mut Cell {
        let size = self.grid.len();
        &mut self.grid[cell / size][cell % size]
    }

    pub(super) fn set_flag(&mut self, key: &str) {
        self.keys.insert(key.into(), Entry::Flag(true));
    }

    /// Says that the flag is off, unless it has been set.
    pub(super) fn default_flag(&mut self, key: &str) {
        self.keys.entry(key.into()).or_insert(Entry::Flag(false));
    }

    /// SudokuPad ignores given pencil marks, so they stand in the middle of their cells as well.
    pub(super) fn show_given_marks(&mut self, symbol: impl Fn(Digit) -> Scalar) {
        for cell in self.grid.iter_mut().flatten() {
            let shown = |mark: &Scalar| mark.number().map(|digit| symbol(digit as Digit));
            let marks = cell.given_pencil_marks.as_ref();
            cell.center_pencil_marks = marks.map(|all| all.iter().filter_map(shown).collect());
        }
    }

    /// Takes those copies out again.
    pub(super) fn hide_given_marks(&mut self, digit: impl Fn(&Scalar) -> Option<Digit>) {
        for Cell { given_pencil_marks, center_pencil_marks, .. } in self.grid.iter_mut().flatten() {
            let given = || given_pencil_marks.iter().flatten().map(&digit);
            center_pencil_marks.take_if(|shown| shown.iter().map(&digit).eq(given()));
        }
    }

    pub(super) fn push(&mut self, key: &str, item: Item) {
        if let Entry::Items(items) = self.keys.entry(key.into()).or_insert(Entry::Items(Vec::new()))
        {
            items.push(item);
        }
    }

    pub(super) fn add_negative(&mut self, mark: &str) {
        if let Entry::Names(names) =
            self.keys.entry(NEGATIVE.into()).or_insert(Entry::Names(Vec::new()))
        {
            names.push(mark.into());
        }
    }

    /// Whether anything stands under the key.
    pub(super) fn has(&self, key: &str) -> bool {
        self.keys.get(key).is_some_and(|entry| match entry {
            Entry::Flag(flag) => *flag,
            Entry::Items(items) => !items.is_empty(),
            Entry::Names(names) => !names.is_empty(),
            Entry::Other(other) => !other.is_unset(),
        })
    }

    pub(super) fn has_negative(&self, mark: &str) -> bool {
        matches!(self.keys.get(NEGATIVE), Some(Entry::Names(names)) if names.iter().any(|it| it == mark))
    }

    pub(super) fn items(&self, key: &str) -> &[Item] {
        if let Some(Entry::Items(items)) = self.keys.get(key) { items } else { &[] }
    }

    /// Removes the key, and says whether it was set.
    pub(super) fn take_flag(&mut self, key: &str) -> bool {
        let was_set = self.has(key);
        self.keys.remove(key);
        was_set
    }

    pub(super) fn take_negative(&mut self, mark: &str) -> bool {
        let was_set = self.has_negative(mark);
        if let Some(Entry::Names(names)) = self.keys.get_mut(NEGATIVE) {
            names.retain(|name| name != mark);
        }
        was_set
    }

    pub(super) fn set(&mut self, key: &str, value: Value) {
        self.keys.insert(key.into(), Entry::Other(Scalar(value)));
    }

    /// Removes the object under a key, and gives its members.
    pub(super) fn take_object(&mut self, key: &str) -> Vec<(String, Scalar)> {
        let Some(Entry::Other(object)) = self.keys.remove(key) else { return Vec::new() };
        object.members()
    }

    /// Removes the items under a key, and gives what `read` makes of them.
    pub(super) fn take<T>(
        &mut self,
        key: &str,
        read: impl Fn(&Item) -> Result<Vec<T>, String>,
    ) -> Result<Vec<T>, String> {
        self.take_where(key, |_| true, read)
    }

    pub(super) fn take_where<T>(
        &mut self,
        key: &str,
        is_wanted: impl Fn(&Item) -> bool,
        read: impl Fn(&Item) -> Result<Vec<T>, String>,
    ) -> Result<Vec<T>, String> {
        let read: Result<Vec<Vec<T>>, _> =
            self.take_items(key, is_wanted).iter().map(read).collect();
        read.map(|all| all.into_iter().flatten().collect())
            .map_err(|fault| format!("`{key}` with {fault}"))
    }

    pub(super) fn take_items(&mut self, key: &str, is_wanted: impl Fn(&Item) -> bool) -> Vec<Item> {
        let Some(Entry::Items(items)) = self.keys.get_mut(key) else { return Vec::new() };
        items.extract_if(.., |item| is_wanted(item)).collect()
    }

    /// The keys that nothing has taken yet.
    pub(super) fn remaining_keys(&self) -> impl Iterator<Item = &str> {
        self.keys.keys().map(String::as_str).filter(|key| self.has(key))
    }

    pub(super) fn set_regions(&mut self, region_of: impl Fn(usize) -> Option<usize>) {
        for (index, cell) in self.grid.iter_mut().flatten().enumerate() {
            cell.region = region_of(index).map(Scalar::integer);
        }
    }

    /// The cells of each region, in an order that does not depend on the regions' numbers.
    pub(super) fn regions(&self) -> Vec<Vec<usize>> {
        let size = self.grid.len();
        let mut regions = vec![Vec::new(); size];
        for (index, cell) in self.grid.iter().flatten().enumerate() {
            let usual = BoxShape::squarest(size).number_of(index);
            let number = cell.region.as_ref().map_or(Some(usual), Scalar::number);
            if let Some(region) = number.and_then(|number| regions.get_mut(number)) {
                region.push(index);
            }
        }
        regions.sort();
        regions
    }
}
