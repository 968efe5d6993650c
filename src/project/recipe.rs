//! Chapters that say what to generate.

use std::fmt;
use std::path::PathBuf;

use base::Task;
use generate::{Fault, SudokuOrder, WordgridOrder, Workshop};

use crate::disk;
use crate::files;

pub(crate) struct Recipe {
    /// The real path of the chapter's file, which may not be there yet.
    pub(crate) file: PathBuf,
    pub(crate) order: Order,
}

pub(crate) enum Order {
    Sudoku(SudokuOrder),
    Wordgrid(ListOrder),
}

#[derive(Default)]
pub(crate) struct ListOrder {
    /// The file with the words.
    pub(crate) list: PathBuf,
    pub(crate) order: WordgridOrder,
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recipe").field("file", &self.file).finish_non_exhaustive()
    }
}

impl Recipe {
    /// Writes the file if it is missing, and gives what its author should know. A file that is there
    /// may have been edited or proofread, so it is never made again.
    pub(crate) fn follow(&self, workshop: Workshop) -> Result<Vec<String>, String> {
        let is_there = || disk::link_status(&self.file).is_ok();
        if is_there() {
            return Ok(Vec::new());
        }
        let name_of = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let batch = match &self.order {
            Order::Sudoku(order) => order.make(workshop),
            Order::Wordgrid(ListOrder { list, order }) => {
                order.make(&name_of(list), files::read_named(list)?, workshop)
            }
        };
        let name = name_of(&self.file);
        if let Some(Fault::Misuse(cause) | Fault::Failure(cause)) = batch.faults.first() {
            return Err(format!("the chapter {name} was not written: {cause}"));
        }
        // Making it may have taken minutes.
        if is_there() || workshop.cancel.is_cancelled() {
            return Ok(Vec::new());
        }
        disk::write_all([(self.file.as_path(), batch.text.as_bytes())])
            .map_err(|error| error.to_string())?;
        let notes = batch.notes.iter().map(|note| format!("in {name}, {note}"));
        Ok([format!("the chapter {name} was missing, and has been generated")]
            .into_iter()
            .chain(notes)
            .collect())
    }
}
