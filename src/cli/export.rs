//! `export`: a print sheet, images or links.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::batch::{self, Outcome};
use super::input::{self, File, Inputs};
use super::{Status, check, one_of, output, report};
use crate::base::prose;
use crate::files;
use crate::ide::{
    self, Cache, Env, Export, Figure, Language, Merger, Product, Report, Settings, Site, sheet,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// What to make
    #[arg(long, value_enum)]
    to: Target,
    /// Write to this file. Several images are numbered: a-1.svg, a-2.svg
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Puzzles on each page of the print sheet
    #[arg(long, default_value = "1", value_parser = one_of(sheet::PER_PAGE))]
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
    let (target, only) = match arguments.to {
        Target::Html | Target::Svg => (ide::Target::Figure, None),
        Target::Sudokupad => (ide::Target::Link(Site::SudokuPad), Some(Language::Sudoku)),
        Target::FPuzzles => (ide::Target::Link(Site::FPuzzles), Some(Language::Sudoku)),
    };
    let work = |file: &File, chunk, env: Env| {
        // The check and the export ask the same questions.
        let cache = Cache::default();
        let env = env.with_cache(&cache);
        (file.document.check_chunk(chunk, env), file.document.export(chunk, target, env))
    };
    let mut collected = Collected::default();
    let settings = arguments.inputs.settings();
    let status = batch::run(&arguments.inputs, &settings, only, work, |file, outcome, _| {
        collected.add(file, outcome, &settings)
    })?;
    if status != Status::Fine {
        return Ok(status);
    }
    if collected.has_errors && !arguments.force {
        let cause = "nothing was exported because there are errors; fix them, or use --force";
        return Ok(Status::Faults.because(cause));
    }
    if collected.figures.is_empty() && collected.links.is_empty() {
        return Ok(Status::Faults.because("there is no puzzle to export"));
    }
    let inputs = std::mem::take(&mut collected.inputs);
    deliver(&collected.into_texts(arguments), arguments.output.as_deref(), &inputs)
}

/// Nothing is written until every input has been seen.
#[derive(Default)]
struct Collected {
    merger: Merger,
    inputs: Vec<(PathBuf, Language)>,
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
        outcome: Outcome<(Report, Vec<Export>)>,
        settings: &Settings,
    ) -> io::Result<Status> {
        if self.inputs.last().is_none_or(|(path, _)| *path != file.path) {
            self.inputs.push((file.path.clone(), file.document.language));
        }
        let (diagnostics, exports) = match outcome {
            Outcome::Done(chunk, (report, exports)) => {
                (check::merge(&mut self.merger, chunk, &report), exports)
            }
            Outcome::Refused(refusal) => (vec![refusal.clone()], Vec::new()),
        };
        for diagnostic in diagnostics {
            self.has_errors |= settings.is_error(&diagnostic);
            io::stderr().write_all(report::short(file, &diagnostic).as_bytes())?;
        }
        let mut status = Status::Fine;
        for Export { anchor, product, caveat } in exports {
            if let Some(caveat) = caveat.filter(|_| product.is_ok()) {
                writeln!(io::stderr(), "{}: warning: {caveat}", file.place(anchor.start()))?;
            }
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

fn deliver(
    texts: &[String],
    output: Option<&Path>,
    inputs: &[(PathBuf, Language)],
) -> io::Result<Status> {
    let paths = match (texts, output) {
        ([text], None) => return io::stdout().write_all(text.as_bytes()).map(|()| Status::Fine),
        ([_], Some(path)) => vec![path.to_owned()],
        (_, None) => {
            return Ok(Status::Misuse.because(format_args!(
                "{} images cannot all go to standard output; use --output, or --to html",
                texts.len()
            )));
        }
        (_, Some(path)) => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            (1..=texts.len())
                .map(|number| path.with_file_name(format!("{stem}-{number}.svg")))
                .collect()
        }
    };
    // A slip such as `--output *.sudoku` is refused even if the numbered names would be safe.
    for path in output.into_iter().chain(paths.iter().map(PathBuf::as_path)) {
        if let Some(what) = why_precious(path, inputs) {
            let name = prose::printable_text(&path.display().to_string());
            let cause = format!(
                "{name} is {what}, so it was not replaced; choose another name for --output"
            );
            return Ok(Status::Misuse.because(cause));
        }
    }
    output::write_all(paths.iter().map(PathBuf::as_path).zip(texts.iter().map(String::as_bytes)))?;
    Ok(Status::Fine)
}

/// Says what a file is, if an export must not replace it.
fn why_precious(path: &Path, inputs: &[(PathBuf, Language)]) -> Option<&'static str> {
    let target = path.canonicalize().ok().filter(|target| target.is_file())?;
    let handle = Handle::from_path(&target).ok();
    let is_same = |input: &Path| match input == Path::new(files::STDIN) {
        true => Handle::stdin().ok() == handle,
        false => input.is_file() && Handle::from_path(input).ok() == handle,
    };
    if handle.is_some() && inputs.iter().any(|(input, _)| is_same(input)) {
        return Some("one of the inputs");
    }
    let is_named_as_puzzle = [path, &target].into_iter().any(|it| input::language_of(it).is_some());
    let alike = inputs.iter().find(|(input, _)| input.extension() == path.extension());
    let holds_puzzle =
        || alike.is_some_and(|&(_, language)| input::holds_puzzle(&target, language));
    (is_named_as_puzzle || holds_puzzle()).then_some("a puzzle file")
}
