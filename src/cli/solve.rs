//! `solve`: verdicts, solutions and word paths.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;

use base::prose;
use ide::{Choices, Found, Questions, Solved, SolvedSudoku, SolvedWordgrid};
use serde::Serialize;
use serde_json::value::RawValue;
use syntax::Span;

use super::Status;
use super::answer::{self, Format, Printout};
use super::input::File;

/// A longer word does not push the paths of the others further right.
const WIDEST_WORD: usize = 24;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    common: answer::Arguments,
    /// Count a sudoku's solutions, up to N
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// List the digits that each cell of a sudoku has in some solution
    #[arg(long)]
    candidates: bool,
    /// Estimate the number of a sudoku's solutions, if there are too many to count
    #[arg(long)]
    estimate: bool,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let Arguments { ref common, count, candidates, estimate } = *arguments;
    let format = common.format;
    let questions = Questions { count_limit: count.map(usize::from), candidates, estimate };
    answer::print_each(
        common.inputs.files(None, Choices::default()),
        |file, chunk, env| file.document.solve(chunk, questions, env),
        |file, anchor, solved, out| match solved {
            Solved::Sudoku(solved) => sudoku(format, file, anchor, solved, out),
            Solved::Wordgrid(solved) => wordgrid(format, file, anchor, solved, out),
        },
    )
}

#[derive(Serialize)]
struct SudokuLine<'a> {
    path: &'a str,
    line: usize,
    kind: &'a str,
    size: usize,
    rows: usize,
    columns: usize,
    numbers: Vec<i32>,
    givens: &'a [u8],
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<Vec<Vec<u8>>>,
    verdict: &'a str,
    solution: Option<Vec<u8>>,
    /// It is empty without a solution.
    hidden: BTreeMap<String, Found>,
    /// Null if the puzzle could not be read, or the time ran out before the count was known.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Option<Vec<Vec<u8>>>>,
    /// It may be too large for a float.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Option<Box<RawValue>>>,
}

fn sudoku(format: Format, file: &File, anchor: Span, solved: &SolvedSudoku, out: &mut Printout) {
    out.has_faults |= !solved.is_valid();
    if format == Format::Json {
        let geometry = solved.puzzle.geometry();
        return out.json(&SudokuLine {
            path: &file.name,
            line: file.line(anchor.start()),
            kind: "sudoku",
            size: geometry.rows,
            rows: geometry.rows,
            columns: geometry.columns,
            numbers: geometry.numbers.iter().collect(),
            givens: &solved.puzzle.givens[..geometry.area()],
            marks: solved.marks(),
            verdict: solved.verdict_name(),
            solution: solved.grid_solution(),
            hidden: solved.hidden(),
            count: solved.count.map(|count| count.known()),
            candidates: solved.candidates(),
            estimate: solved.estimate.map(|it| RawValue::from_string(it.number()?).ok()),
        });
    }
    let mut head = format!("{}: {}", file.place(anchor.start()), solved.verdict_name());
    if !solved.is_valid() {
        head += "; run `puzzle-ls check` to see why";
    } else {
        let mut counts = Vec::from_iter(solved.count.map(|it| it.words()));
        counts.extend(solved.estimate.map(|it| it.to_string()));
        counts.dedup();
        head.extend(counts.iter().map(|words| format!(", {words}")));
    }
    head.extend(solved.ambiguity.iter().map(|words| format!(" ({words})")));
    let mut lines = solved.candidate_lines();
    if lines.is_empty() {
        lines = solved.solution_lines();
        head += if solved.has_several_solutions() { "; one of them is" } else { "" };
    } else {
        head += "; the true candidates are";
    }
    match &lines[..] {
        [] => out.line(head),
        [line] => out.line(format!("{head} {line}")),
        rows => {
            out.line(head);
            rows.iter().for_each(|row| out.line(row));
            out.line("");
        }
    }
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

fn wordgrid(
    format: Format,
    file: &File,
    anchor: Span,
    solved: &SolvedWordgrid,
    out: &mut Printout,
) {
    out.has_faults |= solved.words.iter().any(|word| word.is_missing);
    let words = solved.words.iter().map(|word| WordLine {
        word: word.entry.of(file.text()),
        verdict: match (word.cells.is_empty(), word.is_missing) {
            (false, _) => "found",
            (true, true) => "missing",
            (true, false) => "undecided",
        },
        cells: word.cells.iter().map(|pos| pos.numbers()).collect(),
    });
    let words: Vec<_> = words.collect();
    match format {
        Format::Text => print_words(&file.place(anchor.start()), &words, out),
        Format::Json => out.json(&WordgridLine {
            path: &file.name,
            line: file.line(anchor.start()),
            kind: "wordgrid",
            rows: solved.rows,
            columns: solved.columns,
            words,
        }),
    }
}

fn print_words(place: &str, words: &[WordLine], out: &mut Printout) {
    let found = words.iter().filter(|word| !word.cells.is_empty()).count();
    out.line(match words.len() {
        0 => format!("{place}: there are no words to find"),
        all => format!("{place}: {found} of {} found", prose::count(all, "word")),
    });
    let longest = words.iter().map(|line| line.word.chars().count()).max().unwrap_or(0);
    let width = longest.min(WIDEST_WORD);
    for WordLine { word, verdict, cells } in words {
        let path = prose::join(cells.iter().map(|[row, column]| format!("r{row}c{column}")), " ");
        let detail = if path.is_empty() { verdict } else { path.as_str() };
        out.line(format!("  {word:width$}  {detail}"));
    }
}
