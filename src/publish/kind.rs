//! Telling what an export has written, so that it replaces nothing else.

use sudoku::link::is_link;

/// The description of an answer starts so, which also tells its file from that of a puzzle.
pub(crate) const ANSWER: &str = "The answer";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pdf,
    Page,
    PuzzleImage,
    AnswerImage,
    Links,
}

impl FileKind {
    /// Tells the kind of a file from its start.
    pub fn of(bytes: &[u8]) -> Option<FileKind> {
        let start = String::from_utf8_lossy(bytes);
        let start = start.trim_start_matches('\u{feff}').trim_start();
        let tags = start.to_ascii_lowercase();
        let image = |description: &str| match start.contains(&format!("{description}{ANSWER} ")) {
            true => FileKind::AnswerImage,
            false => FileKind::PuzzleImage,
        };
        if start.starts_with("%PDF-") {
            Some(FileKind::Pdf)
        } else if bytes.starts_with(b"\x89PNG") {
            // A photograph or a screenshot has no such description.
            start.contains("tEXtDescription\0").then(|| image("tEXtDescription\0"))
        } else if tags.starts_with("<!doctype html") || tags.starts_with("<html") {
            Some(FileKind::Page)
        } else if tags.starts_with('<') && tags.contains("<svg") {
            Some(image("role=\"img\" aria-label=\""))
        } else {
            // The last line may have been cut before it shows what it is.
            let mut lines = start.lines().rev().skip(usize::from(start.lines().count() > 1));
            lines
                .all(|line| line.starts_with("https://") && is_link(line))
                .then_some(FileKind::Links)
        }
    }

    pub fn is_image(self) -> bool {
        matches!(self, FileKind::PuzzleImage | FileKind::AnswerImage)
    }

    pub fn name(self) -> &'static str {
        match self {
            FileKind::Pdf => "a PDF",
            FileKind::Page => "an HTML page",
            FileKind::PuzzleImage => "an image without an answer",
            FileKind::AnswerImage => "an image of an answer",
            FileKind::Links => "a list of links",
        }
    }
}
