//! The one definition of the server's own requests. The editors' types are made from it.

#[cfg(test)]
mod editor_types;

use ide::{HintStage, Operation};
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::{Position, Range, TextDocumentIdentifier};

pub(super) const PREVIEW: &str = "puzzle-ls/preview";
pub(super) const FORMS: &str = "puzzle-ls/forms";
pub(super) const EDIT: &str = "puzzle-ls/edit";
pub(super) const PRINT: &str = "puzzle-ls/print";
pub(super) const READ: &str = "puzzle-ls/read";

/// Commands of the client's own, for one that declares `experimental.puzzleCommands`.
pub(super) const SHOW_HINT: &str = "puzzle-ls.showHint";
pub(super) const PLACE_CURSOR: &str = "puzzle-ls.placeCursor";

type LanguageId = &'static str;

#[derive(Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum PreviewFormat {
    #[default]
    Svg,
    Text,
}

/// Defines the structs, and lists their fields for `editor_types`.
macro_rules! messages {
    ($(struct $name:ident: $($derive:ident),+ {
        $($(#[doc = $doc:literal])? $(#[serde($($optional:tt)+)])? $field:ident: $type:ty,)+
    })+) => {
        $(#[derive($($derive),+)]
        #[serde(rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[doc = $doc])? $(#[serde($($optional)+)])? pub(super) $field: $type,)+
        })+

        #[cfg(test)]
        const MESSAGES: &[(&str, &[[&str; 4]])] = &[$((stringify!($name), &[$([
            concat!($($doc)?), stringify!($($($optional)+)?), stringify!($field), stringify!($type)
        ]),+])),+];
    };
}

messages! {
    struct PreviewParams: Deserialize {
        text_document: TextDocumentIdentifier,
        position: Position,
        #[serde(default)] candidates: bool,
        #[serde(default)] true_candidates: bool,
        #[serde(default)] solution: bool,
        /// The logical step to draw, counted from 0. One that is too high means the last.
        #[serde(default)] step: Option<usize>,
        /// With a hint, the steps are those that lead to the next digit.
        #[serde(default)] hint: Option<HintStage>,
        /// Whether to draw the board on which the steps of a band run out.
        #[serde(default)] stall: bool,
        /// That band, if it is not the one that the puzzle is meant to have.
        #[serde(default)] band: Option<String>,
        /// Whether to look for clues to add or remove, for that band.
        #[serde(default)] suggest: bool,
        /// Whether the summary and the unused clues may take the whole time limit.
        #[serde(default)] patient: bool,
        #[serde(default)] format: PreviewFormat,
    }

    struct PreviewResult: Serialize {
        /// Of the text that was drawn.
        version: i32,
        kind: LanguageId,
        title: String,
        summary: String,
        #[serde(skip_serializing_if = "Option::is_none")] svg: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")] board: Option<PreviewBoard>,
        rows: usize,
        columns: usize,
        symbols: Vec<String>,
        range: Range,
        cells: Vec<Range>,
        /// The cells of a sudoku that have a digit in the text.
        givens: Vec<usize>,
        /// The cells of each box or jigsaw region.
        regions: Vec<Vec<usize>>,
        constraints: Vec<PreviewConstraint>,
        palette: Vec<PaletteEntry>,
        steps: Option<usize>,
        step_text: Option<String>,
        /// The cells that the step marks. Those that it changes come first.
        step_cells: Vec<usize>,
        /// The shape of the steps, with a step or a stall.
        path: Option<PreviewPath>,
        /// The band of a stall and of the suggestions. A word grid has none.
        band: Option<String>,
        suggestions: Vec<PreviewSuggestion>,
        /// Why there are no suggestions, if they were asked for.
        no_suggestion: Option<String>,
        spoilers: bool,
        undecided: bool,
        pending: bool,
        /// Whether a patient request would have more to say.
        hasty: bool,
    }

    struct PreviewPath: Serialize {
        /// Of each step, in order.
        bands: Vec<String>,
        techniques: Vec<String>,
        /// The index of the step that opens the puzzle up.
        break_in: Option<usize>,
        /// The bands as lines of text.
        chart: Vec<String>,
        /// Sentences on the break-in, the hardest step and the clues that are never needed.
        words: Vec<String>,
    }

    struct PreviewSuggestion: Serialize {
        title: String,
        operation: Operation,
        /// The drawing with the change made.
        svg: Option<String>,
        /// Those of the clues that come or go.
        cells: Vec<usize>,
    }

    struct PreviewBoard: Serialize {
        /// Runs of text, each with its role.
        lines: Vec<Vec<(String, String)>>,
        /// The line and the screen column of the middle of each.
        cells: Vec<(isize, isize)>,
    }

    struct PreviewConstraint: Serialize {
        name: String,
        /// A rule that comes from the settings has none.
        range: Option<Range>,
        /// A rule of the whole grid has none.
        cells: Vec<usize>,
        /// The same cells, as an operation takes them.
        groups: Vec<Vec<usize>>,
        /// The name of its entry in the palette, if it can be changed.
        kind: Option<String>,
        numbers: String,
        /// Whether it is broken, or shares the blame for there being no solution.
        faulty: bool,
    }

    struct PaletteEntry: Serialize {
        name: String,
        label: String,
        heading: String,
        help: String,
        /// What to ask for, if it takes numbers.
        numbers: Option<String>,
    }

    struct EditParams: Deserialize {
        text_document: TextDocumentIdentifier,
        /// The version of the text that the operation was meant for.
        version: i32,
        position: Position,
        operation: Operation,
    }

    struct FormsParams: Deserialize {
        text_document: TextDocumentIdentifier,
        position: Position,
    }

    struct FormsResult: Serialize {
        version: i32,
        /// The part of the text that was looked at.
        range: Range,
        forms: Vec<Form>,
    }

    struct Form: Serialize {
        columns: usize,
        cells: Vec<Range>,
        holes: Vec<usize>,
        /// A word grid takes any letter, and lists none.
        symbols: Vec<String>,
        /// How the grid writes an empty cell.
        blank: String,
        /// The keys that stand for one.
        blank_keys: Vec<String>,
        lower_case: bool,
    }

    struct PrintParams: Deserialize {
        /// A document, a file that is not open, or a folder.
        text_document: TextDocumentIdentifier,
        /// Whether to export the project that it belongs to, or else its folder.
        #[serde(default)] whole_project: bool,
        /// One of the names that `export --to` takes.
        #[serde(default)] to: Option<String>,
        /// The absolute path to write to. Without one, the result has the HTML.
        #[serde(default)] output: Option<String>,
        #[serde(default)] per_page: Option<usize>,
        #[serde(default)] worksheet: bool,
        /// Whether an image shows the answer.
        #[serde(default)] solution: bool,
        /// Whether an image has the words below its grid.
        #[serde(default)] word_list: bool,
        #[serde(default)] force: bool,
    }

    struct PrintResult: Serialize {
        #[serde(skip_serializing_if = "Option::is_none")] html: Option<String>,
        /// The paths that were written.
        files: Vec<String>,
        warnings: Vec<String>,
    }

    struct ReadParams: Deserialize {
        /// If its extension names no language, the text decides.
        name: String,
        /// The bytes of the file, in Base64.
        content: String,
    }

    struct ReadResult: Serialize {
        text: String,
        language: LanguageId,
    }

    struct PrintObjection: Serialize {
        can_force: bool,
    }
}
