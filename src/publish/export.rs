//! What all exports have in common, and the two that need no pages: images and links.

use std::io::{self, Cursor, Read};
use std::path::Path;

use ide::{Document, Env, Figure, Settings};
use sudoku::link::is_link;
use syntax::{Code, Diagnostic};

/// The description of an answer starts so, which also tells its file from that of a puzzle.
const ANSWER: &str = "The answer";
const NO_ANSWER: &str = "this puzzle has no answer, so it is drawn without one";

/// Collects puzzles in order, and gives the files that they make.
pub trait Export {
    /// The form in which it takes a puzzle.
    type Item: Send;

    fn kind(&self) -> FileKind;
    /// Gives the warnings about the puzzle.
    fn add(&mut self, item: Self::Item, origin: Origin) -> io::Result<Vec<String>>;
    /// The content of each file to write. There is none if there was no puzzle.
    fn finish(self) -> io::Result<Vec<Box<dyn Read>>>;
}

/// The file that a puzzle comes from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub path: &'a Path,
    /// A project knows its chapters by their real paths.
    pub real_path: Option<&'a Path>,
    pub document: &'a Document,
    pub env: Env<'a>,
}

/// Errors stop an export unless it is forced. So do some warnings, unless their severity was chosen.
pub fn stops_export(diagnostic: &Diagnostic, settings: &Settings) -> bool {
    const UNFIT: [Code; 6] = [
        Code::OffensiveWord,
        Code::MultipleTilings,
        Code::Ambiguous,
        Code::Undecided,
        Code::MissingClue,
        Code::UnmarkedClues,
    ];
    let is_chosen = settings.severities.iter().any(|&(code, _)| code == diagnostic.code);
    settings.is_error(diagnostic) || UNFIT.contains(&diagnostic.code) && !is_chosen
}

/// What an export writes, and so the only kind of file that it replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Page,
    PuzzleImage,
    AnswerImage,
    Links,
}

impl FileKind {
    /// Tells the kind of a file from its start.
    pub fn of(start: &str) -> Option<FileKind> {
        let start = start.trim_start_matches('\u{feff}').trim_start();
        let tags = start.to_ascii_lowercase();
        if tags.starts_with("<!doctype html") || tags.starts_with("<html") {
            Some(FileKind::Page)
        } else if tags.starts_with('<') && tags.contains("<svg") {
            let is_answer = start.contains(&format!("aria-label=\"{ANSWER} "));
            Some(if is_answer { FileKind::AnswerImage } else { FileKind::PuzzleImage })
        } else {
            // The last line may have been cut before it shows what it is.
            let mut lines = start.lines().rev().skip(usize::from(start.lines().count() > 1));
            lines
                .all(|line| line.starts_with("https://") && is_link(line))
                .then_some(FileKind::Links)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            FileKind::Page => "an HTML page",
            FileKind::PuzzleImage => "an image without an answer",
            FileKind::AnswerImage => "an image of an answer",
            FileKind::Links => "a list of links",
        }
    }
}

/// An SVG file for each puzzle.
pub enum Images {
    OfPuzzles(Vec<String>),
    OfAnswers(Vec<String>),
}

impl Export for Images {
    type Item = Figure;

    fn kind(&self) -> FileKind {
        match self {
            Images::OfPuzzles(_) => FileKind::PuzzleImage,
            Images::OfAnswers(_) => FileKind::AnswerImage,
        }
    }

    fn add(&mut self, figure: Figure, _: Origin) -> io::Result<Vec<String>> {
        match self {
            Images::OfPuzzles(svgs) => svgs.push(figure.puzzle.svg()),
            Images::OfAnswers(svgs) => {
                let scene = figure.solved.as_ref().unwrap_or(&figure.puzzle);
                let label = format!("{ANSWER} to a {} by {} grid", scene.rows, scene.columns);
                svgs.push(scene.svg_with([("role", "img"), ("aria-label", &label)]));
                if figure.solved.is_none() {
                    return Ok(vec![NO_ANSWER.into()]);
                }
            }
        }
        Ok(Vec::new())
    }

    fn finish(self) -> io::Result<Vec<Box<dyn Read>>> {
        let (Images::OfPuzzles(svgs) | Images::OfAnswers(svgs)) = self;
        Ok(svgs.into_iter().map(content).collect())
    }
}

/// One file, with a link on each line.
#[derive(Default)]
pub struct Links(String);

impl Export for Links {
    type Item = String;

    fn kind(&self) -> FileKind {
        FileKind::Links
    }

    fn add(&mut self, link: String, _: Origin) -> io::Result<Vec<String>> {
        self.0 += &(link + "\n");
        Ok(Vec::new())
    }

    fn finish(self) -> io::Result<Vec<Box<dyn Read>>> {
        Ok(Vec::from_iter((!self.0.is_empty()).then(|| content(self.0))))
    }
}

fn content(text: String) -> Box<dyn Read> {
    Box::new(Cursor::new(text))
}
