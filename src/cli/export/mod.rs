//! `export`: pages to print, images or links.

mod book;
mod deliver;

use std::io::{self, Write};
use std::path::PathBuf;

use base::Cancel;
use ide::{Cache, Choices, Document, Env, Language, Rendition, Report, Site};
use publish::{Export, Images, Links, Origin, stops_export};
use syntax::Chunk;

use super::batch::{self, ChunkResult, Results};
use super::check::Findings;
use super::input::{File, Files, Inputs};
use super::{Status, report};

#[derive(clap::Args)]
#[group(id = "export")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// What to make
    #[arg(long, value_enum)]
    to: Target,
    /// Write to this file. Several images are numbered: a-1.svg, a-2.svg
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw the answer in an image
    #[arg(long)]
    solution: bool,
    /// Export puzzles that have errors, no single solution or an offensive word
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    book: book::Arguments,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// A single file to print, with the answers at the end
    Html,
    /// An image of each puzzle
    Svg,
    /// A link that opens each sudoku in SudokuPad
    Sudokupad,
    /// A link that opens each sudoku in f-puzzles
    FPuzzles,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let files = |only| arguments.inputs.files(only, Choices::default());
    let links = |site| {
        if arguments.book.no_answers {
            let cause = "--no-answers does not apply to a link, which checks the solver's digits";
            return Ok(Status::Misuse.because(cause));
        }
        let files = files(Some(Language::Sudoku));
        export(arguments, files, Links::default(), |it, chunk, env| it.links(chunk, site, env))
    };
    match arguments.to {
        Target::Html => {
            let mut files = files(None);
            let book = book::begin(&arguments.book, &arguments.inputs, &mut files)?;
            export(arguments, files, book, Document::figures)
        }
        Target::Svg => {
            let images = if arguments.solution { Images::OfAnswers } else { Images::OfPuzzles };
            export(arguments, files(None), images(Vec::new()), Document::figures)
        }
        Target::Sudokupad => links(Site::SudokuPad),
        Target::FPuzzles => links(Site::FPuzzles),
    }
}

fn export<E: Export>(
    arguments: &Arguments,
    files: Files,
    export: E,
    renditions: impl Fn(&Document, Chunk, Env) -> Vec<Rendition<E::Item>> + Sync,
) -> io::Result<Status> {
    let work = |file: &File, chunk, env: Env| {
        // The check and the export ask the same questions.
        let cache = Cache::default();
        let env = env.with_cache(&cache);
        (file.document.check_chunk(chunk, env), renditions(&file.document, chunk, env))
    };
    let mut collected =
        Collected { findings: Findings::default(), has_errors: false, is_unfit: false, export };
    let status = batch::run(files, Results::Drawings, work, |file, it, _| collected.add(file, it))?;
    if status != Status::Fine {
        return Ok(status);
    }
    if collected.has_errors && !arguments.force {
        let cause = "nothing was exported because there are errors; fix them, or use --force";
        return Ok(Status::Faults.because(cause));
    }
    if collected.is_unfit && !arguments.force {
        let cause = "nothing was exported because a puzzle is not ready to publish; \
                     fix it, or use --force";
        return Ok(Status::Faults.because(cause));
    }
    let (kind, texts) = (collected.export.kind(), collected.export.finish()?);
    if texts.is_empty() {
        return Ok(Status::Faults.because("there is no puzzle to export"));
    }
    deliver::deliver(texts, kind, arguments.output.as_deref())
}

/// Nothing is delivered until every input has been seen.
struct Collected<E> {
    findings: Findings,
    has_errors: bool,
    is_unfit: bool,
    export: E,
}

type Checked<T> = (Report, Vec<Rendition<T>>);

impl<E: Export> Collected<E> {
    /// Keeps a chunk's puzzles, and prints what is wrong with it.
    fn add(&mut self, file: &File, result: ChunkResult<Checked<E::Item>>) -> io::Result<Status> {
        let (diagnostics, renditions) = match result {
            Ok((chunk, (report, renditions))) => {
                (self.findings.add(file, chunk, &report), renditions)
            }
            Err(refusal) => (vec![refusal.clone()], Vec::new()),
        };
        for diagnostic in diagnostics {
            self.has_errors |= file.settings.is_error(&diagnostic);
            self.is_unfit |= stops_export(&diagnostic, &file.settings);
            io::stderr().write_all(report::short(file, &diagnostic).as_bytes())?;
        }
        let File { path, document, settings, .. } = file;
        let (real_path, cancel) = (path.canonicalize().ok(), Cancel::default());
        let env = Env::new(settings, &cancel);
        let origin = Origin { path, real_path: real_path.as_deref(), document, env };
        let mut status = Status::Fine;
        for Rendition { anchor, content, caveat } in renditions {
            match content {
                Ok(item) => {
                    self.is_unfit |= caveat.is_some();
                    for warning in caveat.into_iter().chain(self.export.add(item, origin)?) {
                        let place = file.place(anchor.start());
                        writeln!(io::stderr(), "{place}: warning: {warning}")?;
                    }
                }
                Err(cause) => {
                    let fault = Status::Faults.because(format_args!("{}: {cause}", file.name));
                    status = status.max(fault);
                }
            }
        }
        Ok(status)
    }
}
