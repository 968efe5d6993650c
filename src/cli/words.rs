//! `words`: every dictionary word in a word grid.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::answer::{self, Printout};
use super::input::{File, Inputs};
use super::{Format, Status};
use crate::base::prose;
use crate::ide::{Choices, DictionaryFile, DictionaryWords, Language};
use crate::syntax::{Code, Diagnostic, Span};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A file with one word on each line, to use instead of the built-in English dictionary
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    path: &'a str,
    line: usize,
    word: &'a str,
    cells: Vec<[usize; 2]>,
    score: usize,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let dictionary = arguments.dictionary.clone().map(|path| Arc::new(DictionaryFile::new(path)));
    if let Some(cause) = dictionary.as_ref().and_then(|file| file.load().err()) {
        return Ok(Status::Misuse.because(cause));
    }
    answer::print_each(
        arguments
            .inputs
            .files(Some(Language::Wordgrid), Choices { dictionary, ..Choices::default() }),
        |file, chunk, env| file.document.dictionary_words(chunk, env),
        |file, anchor, found, out| {
            if !found.is_complete {
                let message = "the time limit was reached, so the grid may contain more words";
                out.problems.push(Diagnostic::new(Code::Undecided, anchor, message));
            }
            match arguments.format {
                Format::Text => print_text(file, anchor, found, out),
                Format::Json => print_json(file, anchor, found, out),
            }
        },
    )
}

fn print_text(file: &File, anchor: Span, found: &DictionaryWords, out: &mut Printout) {
    let words = prose::count(found.words.len(), "word");
    let points = prose::count(found.words.iter().map(|it| it.score).sum(), "point");
    out.line(format!("{}: {words}, {points}", file.place(anchor.start())));
    for it in &found.words {
        out.line(format!("  {:16} {:2}  {}", it.word, it.score, prose::join(&it.cells, " ")));
    }
}

fn print_json(file: &File, anchor: Span, found: &DictionaryWords, out: &mut Printout) {
    for it in &found.words {
        let cells = it.cells.iter().map(|pos| pos.numbers()).collect();
        let line = file.line(anchor.start());
        out.json(&JsonLine { path: &file.name, line, word: &it.word, cells, score: it.score });
    }
}
