//! `explain`: a sudoku's logical steps and its rating.

use std::io;

use serde::Serialize;

use super::answer::{self, Answer};
use super::input::{File, Inputs};
use super::{Format, Status};
use crate::base::Pos;
use crate::ide::{Env, Language};
use crate::sudoku::logic::{Board, Candidate, End, Explanation, Rating, Step};
use crate::sudoku::read::{self, ParsedPuzzle};
use crate::sudoku::solve::{self, Verdict};
use crate::sudoku::write;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct JsonLine<'a> {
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
    answer::print_each(&arguments.inputs, Some(Language::Sudoku), |file, chunk, env| {
        let sheet = read::read(&file.document.source(chunk), &env.settings.default_rules);
        let mut answer = Answer::new(sheet.problems, &sheet.section_info);
        for parsed in &sheet.puzzles {
            let explained = Explained::new(parsed, env);
            answer.has_faults |= explained.explanation.is_none();
            match arguments.format {
                Format::Text => explained.print(&file.place(parsed.anchor.start()), &mut answer),
                Format::Json => answer.json(&explained.json(file, parsed)),
            }
        }
        answer
    })
}

struct Explained {
    /// None if the puzzle has errors.
    explanation: Option<Explanation>,
    /// How it ends, in words.
    end: String,
}

impl Explained {
    fn new(parsed: &ParsedPuzzle, env: Env) -> Explained {
        let puzzle = &parsed.puzzle;
        if !parsed.is_legal() {
            let end = "The puzzle has errors; `puzzle-ls check` says which.".into();
            return Explained { explanation: None, end };
        }
        let budget = env.budget();
        let verdict = solve::verdict(puzzle, &budget);
        let is_unique = verdict.unique().is_some();
        let explanation =
            Board::new(puzzle, &parsed.symbols, is_unique).explain(Rating::HIGHEST, &budget);
        let mut end = explanation.end.words();
        match verdict {
            Verdict::Multiple(..) => end += " The puzzle has more than one solution.",
            Verdict::Unsolvable if !end.contains("no solution") => {
                end += " The puzzle has no solution.";
            }
            _ => {}
        }
        if let Some(values) = write::symbol_values(&puzzle.rules, &parsed.symbols) {
            end += &format!(" {values}");
        }
        Explained { explanation: Some(explanation), end }
    }

    fn steps(&self) -> &[Step] {
        self.explanation.as_ref().map_or(&[], |explanation| &explanation.steps)
    }

    fn hardest(&self) -> Option<&Step> {
        self.explanation.as_ref()?.hardest()
    }

    fn print(&self, place: &str, answer: &mut Answer) {
        match self.hardest() {
            Some(step) => answer.line(format!("{place}: {}", step.difficulty())),
            None => answer.line(format!("{place}: not rated")),
        }
        for (step, number) in self.steps().iter().zip(1..) {
            answer.line(format!("{number:4}. {}: {}", step.technique, step.text));
        }
        answer.line(&self.end);
        answer.line("");
    }

    fn json<'a>(&'a self, file: &'a File, parsed: &ParsedPuzzle) -> JsonLine<'a> {
        let size = parsed.puzzle.size();
        let hardest = self.hardest();
        let steps = self.steps().iter().map(|step| StepLine {
            technique: step.technique,
            text: &step.text,
            place: triples(&step.place, size),
            eliminate: triples(&step.eliminate, size),
        });
        JsonLine {
            path: &file.name,
            line: file.line(parsed.anchor.start()),
            solved: self.explanation.as_ref().is_some_and(|it| it.end == End::Solved),
            rating: hardest.map(|step| step.rating.value()),
            band: hardest.map(|step| step.rating.band().name()),
            hardest: hardest.map(|step| step.technique),
            end: &self.end,
            steps: steps.collect(),
        }
    }
}

/// Each as its row, its column and its digit.
fn triples(candidates: &[Candidate], size: usize) -> Vec<[usize; 3]> {
    let triple = |&(cell, digit): &Candidate| {
        let [row, column] = Pos::at(cell, size).numbers();
        [row, column, digit.into()]
    };
    candidates.iter().map(triple).collect()
}
