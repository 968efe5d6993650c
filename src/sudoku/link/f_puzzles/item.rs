//! One constraint or drawing in f-puzzles JSON. An error completes the phrase "`KEY` with …".

use base::{Pos, prose};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Geometry, Side, Step};

/// Usually a number or a text. The sites write numbers as strings, too.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct Scalar(pub Value);

impl Scalar {
    pub(super) fn integer(number: usize) -> Scalar {
        Scalar(number.into())
    }

    pub(super) fn real(number: f64) -> Scalar {
        Scalar(number.into())
    }

    pub(super) fn number_or_text(text: &str) -> Scalar {
        text.parse().map_or(Some(text).into(), Scalar::integer)
    }

    pub(super) fn list(items: impl IntoIterator<Item = Scalar>) -> Scalar {
        Scalar(items.into_iter().map(|item| item.0).collect())
    }

    pub(super) fn lowercase(self) -> Scalar {
        self.0.as_str().map(|text| Scalar(text.to_lowercase().into())).unwrap_or(self)
    }

    /// None unless it is a list.
    pub(super) fn items(&self) -> Option<Vec<Scalar>> {
        Some(self.0.as_array()?.iter().cloned().map(Scalar).collect())
    }

    pub(super) fn members(self) -> Vec<(String, Scalar)> {
        let Value::Object(members) = self.0 else { return Vec::new() };
        members.into_iter().map(|(name, value)| (name, Scalar(value))).collect()
    }

    pub(super) fn as_real(&self) -> Option<f64> {
        self.text()?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub(super) fn is_unset(&self) -> bool {
        self.0.is_null()
            || self.0 == false
            || self.0 == ""
            || self.0.as_array().is_some_and(Vec::is_empty)
    }

    pub(super) fn text(&self) -> Option<String> {
        let text = self.0.as_str().map_or_else(|| self.0.to_string(), str::to_owned);
        (!self.is_unset() && !text.trim().is_empty()).then_some(text)
    }

    pub(super) fn number(&self) -> Option<usize> {
        self.text()?.trim().parse::<u16>().ok().map(usize::from)
    }
}

impl<T: ToString> From<Option<T>> for Scalar {
    fn from(value: Option<T>) -> Scalar {
        Scalar(value.map(|value| value.to_string()).into())
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Item {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clone_cells: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_c: Option<String>,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub height: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub angle: Scalar,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub value: Scalar,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline_c: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font_c: Option<String>,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub width: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub size: Scalar,
    /// Without it, SudokuPad may take a cage that is only drawn for a killer cage.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub unique: Option<bool>,
    /// The editors mark a drawing that belongs to a constraint with one of these two.
    #[serde(skip_serializing_if = "Scalar::is_unset")]
    pub from_constraint: Scalar,
    #[serde(skip_serializing)]
    pub is_new_constraint: Scalar,
}

impl Item {
    pub(super) fn with_numbers(numbers: &[i32]) -> Item {
        let values = numbers.iter().map(|&number| Scalar(number.into())).collect();
        Item { values, ..Item::default() }
    }

    pub(super) fn numbers(&self) -> Result<Vec<i32>, String> {
        let numbers: Option<_> =
            self.values.iter().map(|value| Some(value.number()? as i32)).collect();
        numbers.ok_or_else(|| "values that are not numbers".into())
    }

    pub(super) fn claims_constraint(&self) -> bool {
        !self.from_constraint.is_unset() || !self.is_new_constraint.is_unset()
    }

    pub(super) fn number(&self) -> Result<Option<i32>, String> {
        self.value.text().map(|_| self.required_number()).transpose()
    }

    pub(super) fn required_number(&self) -> Result<i32, String> {
        let fault = || format!("the value {}", prose::excerpt(&self.value.0.to_string()));
        self.value.number().map(|number| number as i32).ok_or_else(fault)
    }

    /// The side and the index of the row or column beside which the clue stands.
    pub(super) fn lane(&self, geometry: Geometry) -> Result<(Side, usize), String> {
        let is_beside = |&lane @ (side, _): &(Side, usize)| {
            self.is_before(geometry.pos(geometry.lane(lane)[0]), side.inwards())
        };
        geometry.lanes().find(is_beside).ok_or_else(|| self.misplaced())
    }

    /// The cells from the clue to the far edge of the grid.
    pub(super) fn ray(&self, step: Step, geometry: Geometry) -> Result<Vec<usize>, String> {
        let is_first = |&cell: &usize| self.is_before(geometry.pos(cell), step);
        let first = (0..geometry.cell_count()).find(is_first).ok_or_else(|| self.misplaced())?;
        Ok(geometry.ray(first, step).collect())
    }

    fn is_before(&self, pos: Pos, step: Step) -> bool {
        self.cell == Some(name_before(pos, step))
    }

    fn misplaced(&self) -> String {
        format!("a clue at `{}`", prose::excerpt(self.cell.as_deref().unwrap_or_default()))
    }
}

pub(super) fn names(cells: &[usize], geometry: Geometry) -> Vec<String> {
    cells.iter().map(|&cell| name_before(geometry.pos(cell), (0, 0))).collect()
}

/// The name of the place one step before a cell. Row or column 0 is outside the grid.
pub(super) fn name_before(pos: Pos, (down, right): Step) -> String {
    let [row, column] = pos.numbers();
    format!("R{}C{}", row as isize - down, column as isize - right)
}

pub(super) fn cells(names: &[String], geometry: Geometry) -> Result<Vec<usize>, String> {
    let cell = |name: &String| {
        let cell = Pos::parse(name).and_then(|pos| geometry.cell(pos));
        cell.ok_or_else(|| format!("the cell `{}`", prose::excerpt(name)))
    };
    names.iter().map(cell).collect()
}
