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
use crate::wordgrid::dictionary::{Dictionary, Harvest, boggle_score};
use crate::wordgrid::letters;
use crate::wordgrid::read::{self, Written};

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
struct Line<'a> {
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
        let mut answer = Answer::new(sheet.problems, &sheet.heading);
        let Some(written) = sheet.written.filter(Written::is_sound) else { return answer };
        let dictionary = dictionary.matching(written.accents);
        let harvest = dictionary.harvest(&written.puzzle.grid, written.puzzle.rule, &env.budget());
        if !harvest.is_complete {
            let message = "undecided: the time limit ran out, so the grid may hold more words";
            answer.undecided(written.anchor, message);
        }
        match arguments.format {
            Format::Text => print_text(file, &written, &harvest, &mut answer),
            Format::Json => print_json(file, &written, &harvest, &mut answer),
        }
        answer
    })
}

fn score(grid: &Grid, path: &[usize]) -> usize {
    boggle_score(letters::clusters(&grid.spelling(path)).len())
}

fn print_text(file: &File, written: &Written, harvest: &Harvest, answer: &mut Answer) {
    let grid = &written.puzzle.grid;
    let points = harvest.words.iter().map(|(_, path)| score(grid, path)).sum();
    answer.line(format!(
        "{}: {}, {}",
        file.place(written.anchor.start()),
        prose::count(harvest.words.len(), "word"),
        prose::count(points, "point")
    ));
    for (word, path) in &harvest.words {
        let cells = prose::join(path.iter().map(|&cell| grid.pos(cell)), " ");
        answer.line(format!("  {word:16} {:2}  {cells}", score(grid, path)));
    }
}

fn print_json(file: &File, written: &Written, harvest: &Harvest, answer: &mut Answer) {
    let grid = &written.puzzle.grid;
    for (word, path) in &harvest.words {
        answer.json(&Line {
            path: &file.name,
            line: file.line(written.anchor.start()),
            word,
            cells: path.iter().map(|&cell| grid.pos(cell).numbers()).collect(),
            score: score(grid, path),
        });
    }
}
