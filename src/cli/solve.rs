//! `solve`: verdicts, solutions and word paths.

use std::io;
use std::num::NonZeroUsize;

use serde::Serialize;

use super::answer::{self, Answer};
use super::input::{File, Inputs};
use super::{Format, Status};
use crate::base::prose;
use crate::ide::{Env, Language};
use crate::sudoku::solve::{self, Solution, Verdict};
use crate::sudoku::{self, Digit, write};
use crate::syntax::Chunk;
use crate::wordgrid::{self, SearchResults};

/// A longer word does not push the paths of the others further right.
const WIDEST_WORD: usize = 24;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Count a sudoku's solutions, up to N
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    answer::print_each(&arguments.inputs, None, |file, chunk, env| match file.document.language {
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
    /// Null if the puzzle could not be read, or the time ran out before the count was known.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<usize>>,
}

/// What the search made of one sudoku.
struct Solved {
    /// None if the puzzle has errors.
    verdict: Option<Verdict>,
    /// Only with `--count`.
    count: Option<Count>,
}

#[derive(Clone, Copy)]
struct Count {
    /// It can be above the limit, since a verdict takes a search for two solutions.
    found: usize,
    limit: usize,
    is_finished: bool,
}

impl Solved {
    fn new(parsed: &sudoku::read::ParsedPuzzle, limit: Option<usize>, env: Env) -> Solved {
        if !parsed.is_legal() {
            let count = limit.map(|limit| Count { found: 0, limit, is_finished: parsed.is_sound });
            return Solved { verdict: None, count };
        }
        let tally = solve::count(&parsed.puzzle, limit.unwrap_or(0).max(2), &env.budget());
        let count =
            limit.map(|limit| Count { found: tally.count, limit, is_finished: tally.is_finished });
        Solved { verdict: Some(tally.verdict()), count }
    }

    fn verdict_name(&self) -> &'static str {
        self.verdict.as_ref().map_or("invalid", Verdict::name)
    }

    fn solution(&self) -> Option<&Solution> {
        match self.verdict.as_ref()? {
            Verdict::Unique(solution) | Verdict::Multiple(solution, _) => Some(solution),
            Verdict::Unsolvable | Verdict::Undecided => None,
        }
    }
}

impl Count {
    /// The number of solutions up to the limit, unless the time ran out before it was known.
    fn known(self) -> Option<usize> {
        (self.is_finished || self.found >= self.limit).then_some(self.found.min(self.limit))
    }

    fn words(self) -> String {
        let solutions = prose::count(self.found.min(self.limit), "solution");
        // One solution from a finished search is the only one, even at a limit of 1.
        let is_exact = self.is_finished && (self.found < self.limit || self.found == 1);
        if is_exact { solutions } else { format!("at least {solutions}") }
    }
}

fn sudoku(arguments: &Arguments, file: &File, chunk: Chunk, env: Env) -> Answer {
    let sheet = sudoku::read::read(&file.document.source(chunk), &env.settings.default_rules);
    let mut answer = Answer::new(sheet.problems, &sheet.section_info);
    for parsed in &sheet.puzzles {
        let solved = Solved::new(parsed, arguments.count.map(usize::from), env);
        answer.has_faults |= solved.verdict.is_none();
        match arguments.format {
            Format::Text => print_sudoku(file, parsed, &solved, &mut answer),
            Format::Json => answer.json(&SudokuLine {
                path: &file.name,
                line: file.line(parsed.anchor.start()),
                kind: "sudoku",
                size: parsed.puzzle.size(),
                givens: &parsed.puzzle.givens,
                verdict: solved.verdict_name(),
                solution: solved.solution().map(Vec::as_slice),
                count: solved.count.map(Count::known),
            }),
        }
    }
    answer
}

/// The solution takes one line if the puzzle does, and is drawn if not.
fn print_sudoku(
    file: &File,
    parsed: &sudoku::read::ParsedPuzzle,
    solved: &Solved,
    answer: &mut Answer,
) {
    let mut head = format!("{}: {}", file.place(parsed.anchor.start()), solved.verdict_name());
    if let (Some(count), Some(_)) = (solved.count, &solved.verdict) {
        head += &format!(", {}", count.words());
    }
    match solved.verdict {
        None => head += "; `puzzle-ls check` says why",
        Some(Verdict::Multiple(..)) => head += "; one is",
        Some(_) => {}
    }
    match solved.solution() {
        None => answer.line(head),
        Some(solution) if parsed.layout.is_flat() => {
            answer.line(format!("{head} {}", write::flat(solution, &parsed.symbols)));
        }
        Some(solution) => {
            answer.line(head);
            let filled = parsed.puzzle.with(solution.iter().copied().enumerate());
            for (_, line) in write::drawn(&filled, &parsed.symbols) {
                answer.line(line);
            }
            answer.line("");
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

fn wordgrid(arguments: &Arguments, file: &File, chunk: Chunk, env: Env) -> Answer {
    let sheet = wordgrid::read::read(&file.document.source(chunk), &env.settings.default_rules);
    let mut answer = Answer::new(sheet.problems, &sheet.section_info);
    let Some(parsed) = sheet.parsed.filter(|parsed| parsed.has_grid()) else { return answer };
    let words = find_words(&parsed, file.text(), env);
    answer.has_faults |= words.iter().any(|word| word.verdict == "missing");
    let start = parsed.anchor.start();
    match arguments.format {
        Format::Text => print_words(&file.place(start), &words, &mut answer),
        Format::Json => answer.json(&WordgridLine {
            path: &file.name,
            line: file.line(start),
            kind: "wordgrid",
            rows: parsed.puzzle.grid.rows,
            columns: parsed.puzzle.grid.columns,
            words,
        }),
    }
    answer
}

fn find_words<'a>(
    parsed: &wordgrid::read::ParsedPuzzle,
    text: &'a str,
    env: Env,
) -> Vec<WordLine<'a>> {
    let grid = &parsed.puzzle.grid;
    let search_results = SearchResults::new(&parsed.puzzle, &env.budget());
    let is_sound = parsed.is_sound();
    let mut words = Vec::with_capacity(parsed.entries.len());
    for &(entry, word) in &parsed.entries {
        let path = if parsed.has_sound_rule { search_results.answer(word) } else { None };
        // What could not be read might hold the word.
        let verdict = if is_sound || path.is_some() {
            search_results.places[word].verdict()
        } else {
            "undecided"
        };
        let cells = path.into_iter().flatten().map(|&cell| grid.pos(cell).numbers()).collect();
        words.push(WordLine { word: entry.span.of(text), verdict, cells });
    }
    words
}

fn print_words(place: &str, words: &[WordLine], answer: &mut Answer) {
    let found = words.iter().filter(|word| word.verdict == "found").count();
    answer.line(format!("{place}: {found} of {} found", prose::count(words.len(), "word")));
    let longest = words.iter().map(|line| line.word.chars().count()).max().unwrap_or(0);
    let width = longest.min(WIDEST_WORD);
    for WordLine { word, verdict, cells } in words {
        let path = prose::join(cells.iter().map(|[row, column]| format!("r{row}c{column}")), " ");
        let detail = if path.is_empty() { verdict } else { path.as_str() };
        answer.line(format!("  {word:width$}  {detail}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_search_gives_an_exact_count() {
        let words = |found, limit, is_finished| Count { found, limit, is_finished }.words();
        assert_eq!(words(1, 1, true), "1 solution");
        assert_eq!(words(1, 1, false), "at least 1 solution");
        assert_eq!(words(2, 1, true), "at least 1 solution");
        assert_eq!(words(3, 5, true), "3 solutions");
        assert_eq!(words(3, 5, false), "at least 3 solutions");
    }
}
