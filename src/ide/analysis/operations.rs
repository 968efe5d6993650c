//! What a setter does in a picture of a puzzle.

use serde::{Deserialize, Serialize};

/// One gesture. Cells are indices in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Operation {
    /// Writes a digit or a letter into cells. An empty symbol clears them.
    Set { cells: Vec<usize>, symbol: String },
    /// Adds a constraint of a kind from the palette, on cells in the order of their selection.
    Add {
        name: String,
        /// As the setter typed them.
        #[serde(default)]
        numbers: String,
        #[serde(default)]
        groups: Vec<Vec<usize>>,
    },
    /// Gives the constraint with this index other numbers and cells.
    Change { constraint: usize, numbers: String, groups: Vec<Vec<usize>> },
    /// Writes the `line` of a constraint that the drawing with this index stands for.
    Treat { drawing: usize, line: String },
    /// Removes the constraint with this index.
    Remove { constraint: usize },
    /// Makes the suggestion with this title, which was given for the band with this name.
    Follow { band: String, title: String },
}

/// A kind of constraint that can be added to a puzzle.
#[derive(Clone, Debug)]
pub struct PaletteItem {
    /// The name of its directive.
    pub name: String,
    pub label: String,
    /// The items with one heading follow each other.
    pub heading: &'static str,
    /// Its rule, and how to select its cells.
    pub help: String,
    /// What to ask the setter for, if it takes numbers.
    pub numbers: Option<String>,
}

/// An operation as a menu lists it.
#[derive(Clone, Debug)]
pub struct Offer {
    pub title: String,
    pub operation: Operation,
}

/// Refuses a selection that is empty, or that was made in a larger grid.
pub(crate) fn check_cells(cells: &[usize], count: usize) -> Result<(), String> {
    match cells.iter().max() {
        None => Err("select some cells first".into()),
        Some(last) if *last >= count => {
            Err(format!("there is no cell {last}; the cells of this grid are 0 to {}", count - 1))
        }
        Some(_) => Ok(()),
    }
}
