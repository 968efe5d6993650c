use std::io;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::batch::{self, Answer};
use super::input::Inputs;
use super::{Format, Status};
use crate::base::prose;
use crate::files;
use crate::ide::Language;
use crate::wordgrid::dictionary::{Dictionary, boggle_score};
use crate::wordgrid::letters::{self, Accents};
use crate::wordgrid::read;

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
    let dictionary = match arguments.dictionary.as_deref().map(files::dictionary).transpose() {
        Ok(dictionary) => dictionary.map_or_else(Dictionary::english, Arc::new),
        Err(cause) => return Ok(Status::Misuse.because(cause)),
    };
    let bare = OnceLock::new();
    batch::answer(&arguments.inputs, Some(Language::Wordgrid), |file, chunk, env| {
        let sheet = read::read(&file.document.source(chunk), &env.settings.default_rules);
        let mut answer = Answer::new(sheet.problems, &sheet.heading);
        let Some(written) = sheet.written.filter(|written| written.is_sound()) else {
            return answer;
        };
        let (grid, start) = (&written.puzzle.grid, written.anchor.start());
        let bare = (written.accents == Accents::Ignore)
            .then(|| bare.get_or_init(|| dictionary.without_accents()).as_ref())
            .flatten();
        let harvest = bare.unwrap_or(&dictionary).harvest(grid, written.puzzle.rule, &env.budget());
        if !harvest.is_complete {
            answer.undecided(
                written.anchor,
                "undecided: the time limit ran out, so the grid may hold more words",
            );
        }
        let score = |path: &[usize]| boggle_score(letters::clusters(&grid.spelling(path)).len());
        if arguments.format == Format::Text {
            let points = prose::count(harvest.words.iter().map(|it| score(&it.1)).sum(), "point");
            answer.line(format!(
                "{}: {}, {points}",
                file.place(start),
                prose::count(harvest.words.len(), "word")
            ));
        }
        for (word, path) in harvest.words {
            let cells = path.iter().map(|&cell| grid.pos(cell));
            match arguments.format {
                Format::Text => answer.line(format!(
                    "  {word:16} {:2}  {}",
                    score(&path),
                    prose::join(cells, " ")
                )),
                Format::Json => answer.json(&Line {
                    path: &file.name,
                    line: file.line(start),
                    word,
                    cells: cells.map(|it| it.numbers()).collect(),
                    score: score(&path),
                }),
            }
        }
        answer
    })
}
