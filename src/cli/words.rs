//! `words`: every dictionary word in a word grid.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::answer::{self, Answer};
use super::input::{File, Inputs};
use super::{Format, Status};
use crate::base::prose;
use crate::files;
use crate::ide::Language;
use crate::wordgrid::Grid;
use crate::wordgrid::dictionary::{Dictionary, FoundWords, boggle_score};
use crate::wordgrid::letters;
use crate::wordgrid::read::{self, ParsedPuzzle};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A list of words, one a line, in place of the built-in English one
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
    let dictionary = match arguments.dictionary.as_deref().map(files::dictionary) {
        None => Dictionary::english(),
        Some(Ok(dictionary)) => Arc::new(dictionary),
        Some(Err(cause)) => return Ok(Status::Misuse.because(cause)),
    };
    answer::print_each(&arguments.inputs, Some(Language::Wordgrid), |file, chunk, env| {
        let sheet = read::read(&file.document.source(chunk), &env.settings.default_rules);
        let mut answer = Answer::new(sheet.problems, &sheet.section_info);
        let Some(parsed) = sheet.parsed.filter(ParsedPuzzle::is_sound) else { return answer };
        let dictionary = dictionary.matching(parsed.accents);
        let find_words =
            dictionary.find_words(&parsed.puzzle.grid, parsed.puzzle.rule, &env.budget());
        if !find_words.is_complete {
            let message = "undecided: the time limit ran out, so the grid may hold more words";
            answer.undecided(parsed.anchor, message);
        }
        match arguments.format {
            Format::Text => print_text(file, &parsed, &find_words, &mut answer),
            Format::Json => print_json(file, &parsed, &find_words, &mut answer),
        }
        answer
    })
}

fn score(grid: &Grid, path: &[usize]) -> usize {
    boggle_score(letters::clusters(&grid.spelling(path)).len())
}

fn print_text(file: &File, parsed: &ParsedPuzzle, find_words: &FoundWords, answer: &mut Answer) {
    let grid = &parsed.puzzle.grid;
    let points = find_words.words.iter().map(|(_, path)| score(grid, path)).sum();
    answer.line(format!(
        "{}: {}, {}",
        file.place(parsed.anchor.start()),
        prose::count(find_words.words.len(), "word"),
        prose::count(points, "point")
    ));
    for (word, path) in &find_words.words {
        let cells = prose::join(path.iter().map(|&cell| grid.pos(cell)), " ");
        answer.line(format!("  {word:16} {:2}  {cells}", score(grid, path)));
    }
}

fn print_json(file: &File, parsed: &ParsedPuzzle, find_words: &FoundWords, answer: &mut Answer) {
    let grid = &parsed.puzzle.grid;
    for (word, path) in &find_words.words {
        answer.json(&JsonLine {
            path: &file.name,
            line: file.line(parsed.anchor.start()),
            word,
            cells: path.iter().map(|&cell| grid.pos(cell).numbers()).collect(),
            score: score(grid, path),
        });
    }
}
