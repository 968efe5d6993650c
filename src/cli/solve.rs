use std::io;

use serde::Serialize;

use super::batch::{self, Answer};
use super::input::{File, Inputs};
use super::{Format, Status};
use crate::base::prose;
use crate::ide::{Env, Language};
use crate::sudoku::{self, Digit, solve, validate, write};
use crate::syntax::Chunk;
use crate::wordgrid::{self, Survey};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Count a sudoku's solutions, up to N
    #[arg(long, value_name = "N")]
    count: Option<std::num::NonZeroUsize>,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    batch::answer(&arguments.inputs, None, |file, chunk, env| match file.document.language {
        Language::Sudoku => sudoku(arguments, file, chunk, env),
        Language::Wordgrid => wordgrid(arguments, file, chunk, env),
    })
}

#[derive(Serialize)]
struct SudokuLine<'a> {
    path: &'a str,
    line: usize,
    kind: &'a str,
    size: usize,
    givens: &'a [Digit],
    verdict: &'a str,
    solution: Option<&'a [Digit]>,
    /// Null if the time ran out before the count was known.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<usize>>,
}

fn sudoku(arguments: &Arguments, file: &File, chunk: Chunk, env: Env) -> Answer {
    let sheet = sudoku::read::read(&file.document.source(chunk), &env.settings.default_rules);
    let mut answer = Answer::new(sheet.problems, &sheet.heading);
    let limit = arguments.count.map(usize::from);
    for written in &sheet.puzzles {
        let (puzzle, start) = (&written.puzzle, written.anchor.start());
        let tally = (written.is_sound && validate::is_valid(puzzle))
            .then(|| solve::count(puzzle, limit.unwrap_or(0).max(2), &env.budget()));
        answer.has_faults |= tally.is_none();
        let (found, is_finished) =
            tally.as_ref().map_or((0, true), |tally| (tally.count, tally.is_finished));
        let solution = tally.as_ref().and_then(|tally| tally.kept[0].clone());
        let verdict = tally.map_or("invalid", |tally| tally.verdict().name());
        let solution = solution.as_deref().filter(|_| verdict != "undecided");
        let count = limit.map(|limit| (is_finished || found >= limit).then_some(found.min(limit)));
        if arguments.format == Format::Json {
            let (path, line) = (&file.name, file.line(start));
            answer.json(&SudokuLine {
                path,
                line,
                kind: "sudoku",
                size: puzzle.size(),
                givens: &puzzle.givens,
                verdict,
                solution,
                count,
            });
            continue;
        }
        let counted = match (count, limit) {
            (Some(Some(count)), Some(limit)) if count < limit || found == 1 => {
                format!(", {}", prose::count(count, "solution"))
            }
            (Some(count), _) => {
                format!(", at least {}", prose::count(count.unwrap_or(found), "solution"))
            }
            _ => String::new(),
        };
        let (head, is_flat) =
            (format!("{}: {verdict}{counted}", file.place(start)), written.layout.is_flat());
        let lead = if verdict == "multiple" { "; one is" } else { "" };
        match solution {
            None if verdict == "invalid" => answer.line(head + "; `puzzle-ls check` says why"),
            None => answer.line(head),
            Some(solution) if is_flat => {
                answer.line(format!("{head}{lead} {}", write::flat(solution, &written.symbols)))
            }
            Some(solution) => {
                answer.line(head + lead);
                write::drawn(&puzzle.with(solution.iter().copied().enumerate()), &written.symbols)
                    .iter()
                    .for_each(|it| answer.line(&it.1));
                answer.line("");
            }
        }
    }
    answer
}

#[derive(Serialize)]
struct WordgridLine<'a> {
    path: &'a str,
    line: usize,
    kind: &'a str,
    rows: usize,
    columns: usize,
    words: Vec<WordLine<'a>>,
}

#[derive(Serialize)]
struct WordLine<'a> {
    word: &'a str,
    verdict: &'a str,
    cells: Vec<[usize; 2]>,
}

fn wordgrid(arguments: &Arguments, file: &File, chunk: Chunk, env: Env) -> Answer {
    let sheet = wordgrid::read::read(&file.document.source(chunk), &env.settings.default_rules);
    let mut answer = Answer::new(sheet.problems, &sheet.heading);
    let Some(written) = sheet.written.filter(|written| written.has_grid()) else { return answer };
    let (grid, survey, is_sound) =
        (&written.puzzle.grid, Survey::new(&written.puzzle, &env.budget()), written.is_sound());
    let word = |&(entry, word): &(wordgrid::read::Entry, usize)| {
        let path = survey.answer(word).filter(|_| written.has_sound_rule);
        let verdict =
            if is_sound || path.is_some() { survey.places[word].verdict() } else { "undecided" };
        WordLine {
            word: entry.span.of(file.text()),
            verdict,
            cells: path.into_iter().flatten().map(|&cell| grid.pos(cell).numbers()).collect(),
        }
    };
    let (words, start): (Vec<WordLine>, _) =
        (written.entries.iter().map(word).collect(), written.anchor.start());
    answer.has_faults |= words.iter().any(|word| word.verdict == "missing");
    if arguments.format == Format::Json {
        answer.json(&WordgridLine {
            path: &file.name,
            line: file.line(start),
            kind: "wordgrid",
            rows: grid.rows,
            columns: grid.columns,
            words,
        });
        return answer;
    }
    let found = words.iter().filter(|word| word.verdict == "found").count();
    answer.line(format!(
        "{}: {found} of {} found",
        file.place(start),
        prose::count(words.len(), "word")
    ));
    let width = words.iter().map(|it| it.word.chars().count()).max().unwrap_or(0).min(24);
    for WordLine { word, verdict, cells } in words {
        let path = prose::join(cells.iter().map(|[row, column]| format!("r{row}c{column}")), " ");
        answer.line(format!("  {word:width$}  {}", if path.is_empty() { verdict } else { &path }));
    }
    answer
}
