//! JSON as the sites write it, in which anything may be missing and a number may be a string.

use serde_json::Value;

use crate::{Colour, Drawing};

pub(super) trait Lenient {
    /// It is empty unless this is a list.
    fn items(&self) -> &[Value];
    /// None if it is blank.
    fn text(&self) -> Option<String>;
    fn real(&self) -> Option<f64>;
    fn is_on(&self) -> bool;

    fn integer(&self) -> Option<i32> {
        self.real().filter(|it| it.fract() == 0.0 && it.abs() < 1e9).map(|it| it as i32)
    }

    fn index(&self) -> Option<usize> {
        self.integer()?.try_into().ok()
    }

    fn colour(&self) -> Option<Colour> {
        Colour::parse(&self.text()?)
    }

    /// In cells, where so many of its units make one.
    fn length(&self, units: f64) -> Option<f64> {
        Some(
            (self.real()? / units * 1000.0).round().clamp(0.0, 1000.0 * Drawing::MAX_LENGTH)
                / 1000.0
                + 0.0,
        )
    }

    fn angle(&self) -> f64 {
        self.real().map_or(0.0, |it| it.round() % 360.0 + 0.0)
    }
}

impl Lenient for Value {
    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn text(&self) -> Option<String> {
        let number = || self.as_number().map(ToString::to_string);
        self.as_str().map(String::from).or_else(number).filter(|it| !it.trim().is_empty())
    }

    fn real(&self) -> Option<f64> {
        self.text()?.trim().parse().ok().filter(|it: &f64| it.is_finite())
    }

    fn is_on(&self) -> bool {
        *self == true || *self == "true" || *self == 1
    }
}
