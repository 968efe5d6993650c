//! `explain`: a sudoku's logical steps and its rating.

use std::io;

use base::{Pos, prose};
use ide::{Band, Choices, ExplainedSudoku, Inquiry, Language};
use serde::Serialize;
use syntax::Span;

use super::answer::{self, Format, Printout};
use super::input::File;
use super::{Status, one_of};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    common: answer::Arguments,
    /// Stop before the first step that is harder than this, and print the candidates there
    #[arg(long, value_name = "BAND", value_parser = one_of(Band::NAMES))]
    up_to: Option<Band>,
    /// Suggest clues that bring the puzzle to that band, to its stated difficulty, or else to medium
    #[arg(long)]
    suggest: bool,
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
    /// The number of the step, counted from 1.
    break_in: Option<usize>,
    unused: Option<&'a [String]>,
    /// The band whose steps run out, and the candidates that they leave.
    stuck_at: Option<&'a str>,
    candidates: Option<&'a [Vec<u8>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestions: Option<&'a [String]>,
}

#[derive(Serialize)]
struct StepLine<'a> {
    technique: &'a str,
    band: &'a str,
    text: &'a str,
    eureka: Option<&'a str>,
    place: Vec<[usize; 3]>,
    eliminate: Vec<[usize; 3]>,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let inquiry = Inquiry { up_to: arguments.up_to, wants_suggestions: arguments.suggest };
    answer::print_each(
        arguments.common.inputs.files(Some(Language::Sudoku), Choices::default()),
        |file, chunk, env| file.document.explain(chunk, inquiry, env),
        |file, anchor, explained, out| {
            out.has_faults |= !explained.is_valid;
            match arguments.common.format {
                Format::Text => print_text(&file.place(anchor.start()), explained, inquiry, out),
                Format::Json => out.json(&json(file, anchor, explained)),
            }
        },
    )
}

fn print_text(place: &str, explained: &ExplainedSudoku, inquiry: Inquiry, out: &mut Printout) {
    match explained.difficulty() {
        Some(difficulty) => out.line(format!("{place}: {difficulty}")),
        None => out.line(format!("{place}: not rated")),
    }
    for (step, number) in explained.steps().iter().zip(1..) {
        out.line(format!("{number:4}. {}: {}", step.technique, step.text));
        if let Some(eureka) = &step.eureka {
            out.line(format!("      {eureka}"));
        }
    }
    out.line(&explained.end);
    if let Some(technique) = explained.difficulty().map(|difficulty| difficulty.technique)
        && explained.steps().iter().all(|step| step.technique != technique)
    {
        out.line(format!(
            "The rating uses only the techniques on its scale, and then the hardest is {technique}."
        ));
    }
    print_advice(explained, inquiry, out);
    out.line("");
}

fn print_advice(explained: &ExplainedSudoku, inquiry: Inquiry, out: &mut Printout) {
    if let Some(stall) = &explained.stall {
        if inquiry.up_to.is_none() {
            out.line(format!("The puzzle is marked {}. {}", stall.band, stall.words));
        }
        stall.lines.iter().for_each(|line| out.line(line));
    }
    if !explained.steps().is_empty() {
        out.line("The difficulty of each step:");
    }
    let lines = explained.path.chart();
    lines.iter().chain(&explained.path.words).for_each(|line| out.line(line));
    match &explained.suggestions {
        Some(Ok(titles)) => titles.iter().for_each(|it| out.line(format!("Suggestion: {it}."))),
        Some(Err(why)) => out.line(prose::sentence(why) + "."),
        None => {}
    }
}

fn json<'a>(file: &'a File, anchor: Span, explained: &'a ExplainedSudoku) -> JsonLine<'a> {
    let difficulty = explained.difficulty();
    let steps = explained.steps().iter().zip(&explained.path.bands).map(|(step, band)| StepLine {
        technique: step.technique,
        band: band.name(),
        text: &step.text,
        eureka: step.eureka.as_deref(),
        place: triples(&step.place, explained.size),
        eliminate: triples(&step.eliminate, explained.size),
    });
    JsonLine {
        path: &file.name,
        line: file.line(anchor.start()),
        solved: explained.is_solved(),
        rating: difficulty.and_then(|it| it.rating).map(|rating| rating.value()),
        band: difficulty.map(|it| it.band.name()),
        hardest: difficulty.map(|it| it.technique),
        end: &explained.end,
        steps: steps.collect(),
        break_in: explained.path.break_in.map(|index| index + 1),
        unused: explained.path.unused.as_deref(),
        stuck_at: explained.stall.as_ref().map(|stall| stall.band.name()),
        candidates: explained.stall.as_ref().map(|stall| &stall.candidates[..]),
        suggestions: explained.suggestions.as_ref().map(|it| it.as_deref().unwrap_or_default()),
    }
}

/// Each as its row, its column and its digit.
fn triples(candidates: &[(usize, u8)], size: usize) -> Vec<[usize; 3]> {
    let triple = |&(cell, digit): &(usize, u8)| {
        let [row, column] = Pos::at(cell, size).numbers();
        [row, column, digit.into()]
    };
    candidates.iter().map(triple).collect()
}
