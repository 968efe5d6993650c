use std::io;

use serde::Serialize;

use super::batch::{self, Answer};
use super::input::Inputs;
use super::{Format, Status};
use crate::ide::Language;
use crate::sudoku::logic::{Board, Candidate, End, Rating};
use crate::sudoku::{read, solve, validate};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Line<'a> {
    path: &'a str,
    line: usize,
    solved: bool,
    rating: Option<f64>,
    band: Option<&'a str>,
    hardest: Option<&'a str>,
    /// How the explanation ends, in words.
    end: &'a str,
    steps: Vec<StepLine<'a>>,
}

#[derive(Serialize)]
struct StepLine<'a> {
    technique: &'a str,
    text: &'a str,
    place: Vec<[usize; 3]>,
    eliminate: Vec<[usize; 3]>,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    batch::answer(&arguments.inputs, Some(Language::Sudoku), |file, chunk, env| {
        let sheet = read::read(&file.document.source(chunk), &env.settings.default_rules);
        let mut answer = Answer::new(sheet.problems, &sheet.heading);
        for written in &sheet.puzzles {
            let (puzzle, budget, start) = (&written.puzzle, env.budget(), written.anchor.start());
            let verdict = (written.is_sound && validate::is_valid(puzzle))
                .then(|| solve::verdict(puzzle, &budget));
            let explanation = verdict.as_ref().map(|it| {
                Board::new(puzzle, &written.symbols, it.unique().is_some())
                    .explain(Rating::HIGHEST, &budget)
            });
            answer.has_faults |= verdict.is_none();
            let (steps, hardest) =
                explanation.as_ref().map_or((&[][..], None), |it| (&it.steps, it.hardest()));
            let solved = explanation.as_ref().is_some_and(|it| it.end == End::Solved);
            let mut end = explanation
                .as_ref()
                .map_or("The puzzle has errors; `puzzle-ls check` says which.".into(), |it| {
                    it.end.words()
                });
            match verdict {
                Some(solve::Verdict::Multiple(..)) => {
                    end += " The puzzle has more than one solution."
                }
                Some(solve::Verdict::Unsolvable) if !end.contains("no solution") => {
                    end += " The puzzle has no solution."
                }
                _ => {}
            }
            if arguments.format == Format::Json {
                let triple = |&(cell, digit): &Candidate| {
                    [cell / puzzle.size() + 1, cell % puzzle.size() + 1, digit.into()]
                };
                let triples = |all: &[Candidate]| all.iter().map(triple).collect();
                let steps = steps.iter().map(|it| StepLine {
                    technique: it.technique,
                    text: &it.text,
                    place: triples(&it.place),
                    eliminate: triples(&it.eliminate),
                });
                let (rating, band) =
                    hardest.map(|step| (step.rating.value(), step.rating.band().name())).unzip();
                let hardest = hardest.map(|step| step.technique);
                answer.json(&Line {
                    path: &file.name,
                    line: file.line(start),
                    solved,
                    rating,
                    band,
                    hardest,
                    end: &end,
                    steps: steps.collect(),
                });
                continue;
            }
            let rating = hardest
                .map(|it| format!("{} {}, {}", it.rating.band().name(), it.rating, it.technique));
            answer.line(format!("{}: {}", file.place(start), rating.unwrap_or("not rated".into())));
            steps.iter().zip(1..).for_each(|(step, number)| {
                answer.line(format!("{number:4}. {}: {}", step.technique, step.text))
            });
            answer.line(end);
            answer.line("");
        }
        answer
    })
}
