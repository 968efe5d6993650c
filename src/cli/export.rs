//! `export`: a print sheet, images or links.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::batch::{self, Outcome};
use super::input::{File, Inputs};
use super::{Status, check, one_of, report};
use crate::ide::{Env, Language, Merger, Report};
use crate::render::{Figure, sheet};
use crate::sudoku::link::{self, Site};
use crate::sudoku::{read, solve};
use crate::syntax::{Chunk, Severity};

const PER_PAGE: [(&str, usize); 4] = [("1", 1), ("2", 2), ("4", 4), ("6", 6)];

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum)]
    to: Target,
    /// Write to this file. Several images are numbered: a-1.svg, a-2.svg
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Puzzles on each page of the print sheet
    #[arg(long, default_value = "1", value_parser = one_of(PER_PAGE))]
    per_page: usize,
    /// Draw the answer in an image
    #[arg(long)]
    solution: bool,
    /// Export puzzles that have errors
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// One file to print, with the answers at its end
    Html,
    Svg,
    Sudokupad,
    FPuzzles,
}

impl Target {
    /// None unless it is a link.
    fn site(self) -> Option<Site> {
        match self {
            Target::Html | Target::Svg => None,
            Target::Sudokupad => Some(Site::SudokuPad),
            Target::FPuzzles => Some(Site::FPuzzles),
        }
    }
}

enum Product {
    Figure(Figure),
    Link(String),
}

/// For each puzzle of a chunk its product, or why it has none.
type Products = Vec<Result<Product, String>>;

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let site = arguments.to.site();
    let only = if site.is_some() { Some(Language::Sudoku) } else { None };
    let output = arguments.output.as_deref();
    let work = |file: &File, chunk, env: Env| {
        let report = file.document.check_chunk(chunk, env);
        let products = match site {
            Some(site) => links(file, chunk, env, site),
            None => figures(file, chunk, env),
        };
        (report, products)
    };
    let mut collected = Collected::default();
    let status = batch::run(&arguments.inputs, only, work, |file, outcome, _| {
        collected.add(file, outcome, output)
    })?;
    if status != Status::Fine {
        return Ok(status);
    }
    if collected.has_errors && !arguments.force {
        let cause = "nothing is exported while there are errors, unless --force is given";
        return Ok(Status::Faults.because(cause));
    }
    if collected.figures.is_empty() && collected.links.is_empty() {
        return Ok(Status::Faults.because("there is no puzzle to export"));
    }
    deliver(&collected.into_texts(arguments), output)
}

fn figures(file: &File, chunk: Chunk, env: Env) -> Products {
    let figures = file.document.figures(chunk, env);
    figures.into_iter().map(|figure| figure.map(Product::Figure)).collect()
}

fn links(file: &File, chunk: Chunk, env: Env, site: Site) -> Products {
    let sheet = read::read(&file.document.source(chunk), &env.settings.default_rules);
    let export = |(index, written): (usize, &read::Written)| {
        if !written.is_sound {
            let cause = "a grid or a constraint could not be read, and a link would leave it out";
            return Err(cause.into());
        }
        let solution = solve::verdict(&written.puzzle, &env.budget()).unique().cloned();
        link::export(&sheet.shared(index, file.text(), solution), site).map(Product::Link)
    };
    sheet.puzzles.iter().enumerate().map(export).collect()
}

/// Nothing is written until every input has been seen.
#[derive(Default)]
struct Collected {
    merger: Merger,
    has_errors: bool,
    figures: Vec<Figure>,
    /// One a line.
    links: String,
}

impl Collected {
    /// Keeps a chunk's products, and prints what is wrong with it.
    fn add(
        &mut self,
        file: &File,
        outcome: Outcome<(Report, Products)>,
        output: Option<&Path>,
    ) -> io::Result<Status> {
        let (findings, products) = match outcome {
            Outcome::Done(chunk, (report, products)) => {
                (check::merge(&mut self.merger, chunk, &report), products)
            }
            Outcome::Refused(refusal) => (vec![refusal.clone()], Vec::new()),
        };
        for finding in findings {
            self.has_errors |= finding.code.severity() == Severity::Error;
            io::stderr().write_all(report::short(file, &finding).as_bytes())?;
        }
        let mut status = Status::Fine;
        if output.is_some_and(|output| is_same_file(output, &file.path)) {
            status = Status::Misuse
                .because(format_args!("{} is an input, and is not written over", file.name));
        }
        for product in products {
            match product {
                Ok(Product::Figure(figure)) => self.figures.push(figure),
                Ok(Product::Link(link)) => self.links += &(link + "\n"),
                Err(cause) => {
                    let fault = Status::Faults.because(format_args!("{}: {cause}", file.name));
                    status = status.max(fault);
                }
            }
        }
        Ok(status)
    }

    /// The text of each file to write.
    fn into_texts(self, arguments: &Arguments) -> Vec<String> {
        let image = |figure: Figure| match figure.key {
            Some(key) if arguments.solution => key,
            _ => figure.svg,
        };
        match arguments.to {
            Target::Html => vec![sheet::html(&self.figures, arguments.per_page)],
            Target::Svg => self.figures.into_iter().map(image).collect(),
            Target::Sudokupad | Target::FPuzzles => vec![self.links],
        }
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn deliver(texts: &[String], output: Option<&Path>) -> io::Result<Status> {
    match (texts, output) {
        ([text], None) => io::stdout().write_all(text.as_bytes())?,
        ([text], Some(path)) => write(path, text)?,
        (_, None) => {
            return Ok(Status::Misuse.because(format_args!(
                "{} images cannot share standard output; give --output, or use --to html",
                texts.len()
            )));
        }
        (_, Some(path)) => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            for (text, number) in texts.iter().zip(1..) {
                write(&path.with_file_name(format!("{stem}-{number}.svg")), text)?;
            }
        }
    }
    Ok(Status::Fine)
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    std::fs::write(path, text)
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}
