//! `export` and `import`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::input::{File, Inputs};
use super::{Status, batch, one_of, report};
use crate::ide::{Env, Language, Merger};
use crate::render::{Figure, sheet};
use crate::sudoku::link::{self, Site};
use crate::sudoku::{read, solve};
use crate::syntax::{Chunk, Severity};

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
    #[arg(long, default_value = "1", value_parser = one_of([("1", 1_usize), ("2", 2), ("4", 4), ("6", 6)]))]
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

enum Product {
    Figure(Figure),
    Link(String),
}

fn products(target: Target, file: &File, chunk: Chunk, env: Env) -> Vec<Result<Product, String>> {
    let site = match target {
        Target::Html | Target::Svg => {
            return file
                .document
                .figures(chunk, env)
                .into_iter()
                .map(|it| it.map(Product::Figure))
                .collect();
        }
        Target::Sudokupad => Site::SudokuPad,
        Target::FPuzzles => Site::FPuzzles,
    };
    let sheet = read::read(&file.document.source(chunk), &env.settings.default_rules);
    let export = |(index, written): (usize, &read::Written)| {
        if !written.is_sound {
            return Err(
                "a grid or a constraint could not be read, and a link would leave it out".into()
            );
        }
        let solution = solve::verdict(&written.puzzle, &env.budget()).unique().cloned();
        link::export(&sheet.shared(index, file.text(), solution), site).map(Product::Link)
    };
    sheet.puzzles.iter().enumerate().map(export).collect()
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let only =
        matches!(arguments.to, Target::Sudokupad | Target::FPuzzles).then_some(Language::Sudoku);
    let (mut merger, mut figures, mut links, mut has_errors) =
        (Merger::default(), Vec::new(), String::new(), false);
    let work = |file: &File, chunk, env: Env| {
        (file.document.check_chunk(chunk, env), products(arguments.to, file, chunk, env))
    };
    let status = batch::run(&arguments.inputs, only, work, |file, result, _| {
        let (report, products) =
            result.map(|(chunk, (report, products))| ((chunk, report), products)).unzip();
        for finding in super::check::findings(&mut merger, file, report) {
            has_errors |= finding.code.severity() == Severity::Error;
            io::stderr().write_all(report::short(file, &finding).as_bytes())?;
        }
        let is_output = arguments
            .output
            .as_ref()
            .and_then(|it| it.canonicalize().ok())
            .is_some_and(|it| file.path.canonicalize().is_ok_and(|own| own == it));
        let mut status = if is_output {
            Status::Misuse
                .because(format_args!("{} is an input, and is not written over", file.name))
        } else {
            Status::Fine
        };
        for product in products.into_iter().flatten() {
            match product {
                Ok(Product::Figure(figure)) => figures.push(figure),
                Ok(Product::Link(link)) => links += &(link + "\n"),
                Err(cause) => {
                    status =
                        status.max(Status::Faults.because(format_args!("{}: {cause}", file.name)))
                }
            }
        }
        Ok(status)
    })?;
    let image = |figure: Figure| figure.key.filter(|_| arguments.solution).unwrap_or(figure.svg);
    let texts = match arguments.to {
        _ if status != Status::Fine => return Ok(status),
        _ if has_errors && !arguments.force => {
            return Ok(Status::Faults
                .because("nothing is exported while there are errors, unless --force is given"));
        }
        _ if figures.is_empty() && links.is_empty() => {
            return Ok(Status::Faults.because("there is no puzzle to export"));
        }
        Target::Html => vec![sheet::html(&figures, arguments.per_page)],
        Target::Svg => figures.into_iter().map(image).collect(),
        Target::Sudokupad | Target::FPuzzles => vec![links],
    };
    match (texts.as_slice(), &arguments.output) {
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
            texts.iter().zip(1..).try_for_each(|(text, number)| {
                write(&path.with_file_name(format!("{stem}-{number}.svg")), text)
            })?;
        }
    }
    Ok(Status::Fine)
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    std::fs::write(path, text)
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}

pub(super) fn import(link: String) -> io::Result<Status> {
    let link = if link == "-" {
        crate::files::read(Path::new("-"))?.map(|it| it.0).unwrap_or_default()
    } else {
        link
    };
    match link::import(&link) {
        Ok(shared) => io::stdout().write_all(shared.text().as_bytes()).map(|()| Status::Fine),
        Err(cause) => Ok(Status::Faults.because(cause)),
    }
}
