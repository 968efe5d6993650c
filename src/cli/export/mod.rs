//! `export`: a book or a sheet to print, images, a page to play on, or links.

mod collect;
mod layout;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use base::{Cancel, prose};
use generate::Workshop;
use ide::{Choices, Language};
use publish::{Design, Export, Format, Order, Warning};

use self::collect::Collector;
use super::configuration::{Configuration, shortened};
use super::input::{Files, Inputs};
use super::progress::Progress;
use super::{Status, note, one_of, warn};

#[derive(clap::Args)]
#[group(id = "export")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// What to make: pages to print (pdf, html), a page to play on (web), an image of each puzzle
    /// (png, svg), or links [default: as the extension of --output says]
    #[arg(long, ignore_case = true, value_parser = one_of(Format::NAMES))]
    to: Option<Format>,
    /// Write to this file. Several images are numbered, or named after a pattern such as {title}.png
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Export puzzles that have errors, no single solution or an offensive word
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pages: layout::PageArguments,
    #[command(flatten)]
    images: layout::ImageArguments,
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let format = arguments.format().map_err(io::Error::other)?;
    if let flags @ [_, ..] = &arguments.pages.for_paper_alone()[..]
        && !has_pages(format)
    {
        warn(format_args!("this export has no pages to lay out with {}", prose::and(flags)));
    }
    let only = matches!(format, Format::Links(_)).then_some(Language::Sudoku);
    let mut files = arguments.inputs.files(only, Choices::default());
    let (configuration, mut design) = project_design(&arguments.inputs, &mut files);
    if let Some(status) =
        files.configurations.mistakes.drain(..).map(|it| Status::Misuse.because(it)).max()
    {
        return Ok(status);
    }
    arguments.pages.apply(&mut design);
    design.validate().map_err(io::Error::other)?;
    if let Some(chapters) = design.chapter_files() {
        if let Err(cause) = write_missing_chapters(&configuration) {
            return Ok(Status::Faults.because(cause));
        }
        let wanted = chapters.filter(|path| only.is_none() || only == Language::of_file(path));
        files.paths = wanted.map(|path| Ok(shortened(path).to_owned())).collect();
    }
    let order = Order { format, design, images: arguments.images.options() };
    match order.carry_out(&mut Collector { files: &mut files, is_forced: arguments.force }) {
        Ok(export) => deliver(&export, format, arguments),
        Err(status) => Ok(status),
    }
}

impl Arguments {
    fn format(&self) -> Result<Format, String> {
        let unstated = "say what to make, with --to or with an --output that ends in .pdf, .html, .png or .svg";
        let format = Format::choose(self.to, self.output.as_deref())?.ok_or(unstated)?;
        let is_image = matches!(format, Format::Png | Format::Svg);
        let is_binary = matches!(format, Format::Pdf | Format::Png);
        match format {
            Format::Links(_) | Format::Web if self.pages.drops_answers() => {
                Err("a link or a page to play on needs its answers, to check the solver's moves"
                    .into())
            }
            _ if !has_pages(format) && self.pages.wants_key_alone() => Err(
                "--answers only is for pages to print; for an image of the answer, use --solution"
                    .into(),
            ),
            _ if !is_image && self.images.has_size() => {
                Err("--width and --dpi are only for images; for pages, use --page-size".into())
            }
            _ if !is_image && self.images.solution => {
                Err("--solution is only for images; for a key alone, use --answers only".into())
            }
            _ if is_binary && self.output.is_none() && io::stdout().is_terminal() => {
                Err(format!("name a file with --output, such as puzzles.{}", format.extension()))
            }
            _ => Ok(format),
        }
    }
}

fn has_pages(format: Format) -> bool {
    matches!(format, Format::Pdf | Format::Html)
}

/// The design is that of the first file's project.
fn project_design(inputs: &Inputs, files: &mut Files) -> (Configuration, Design) {
    let first_file = files.paths.iter().flatten().next().cloned().unwrap_or_default();
    let configuration = match inputs.only_folder() {
        Some(folder) => files.configurations.of_folder(folder),
        None => files.configurations.of_file(&first_file),
    };
    let design = configuration.project.design(inputs.only_folder());
    (configuration, design)
}

fn write_missing_chapters(
    Configuration { project, settings }: &Configuration,
) -> Result<(), String> {
    let progress = Progress::new();
    let workshop = Workshop {
        settings,
        cancel: &Cancel::default(),
        on_made: &|total| progress.step_of(total),
    };
    project.write_missing_chapters(workshop, |message| progress.suspend(|| note(message)))
}

fn deliver(export: &Export, format: Format, arguments: &Arguments) -> io::Result<Status> {
    for Warning { place, message } in &export.warnings {
        match place {
            Some(place) => {
                writeln!(io::stderr(), "{place}: warning: {}", prose::printable_text(message))?
            }
            None => warn(message),
        }
    }
    match (&arguments.output, &export.files[..]) {
        (Some(output), _) => {
            let delivery = project::deliver(export, format, output).map_err(io::Error::other)?;
            delivery.warning.into_iter().for_each(warn);
        }
        (None, [file]) => io::stdout().write_all(&file.bytes)?,
        (None, files) => {
            let cause =
                format!("{} images cannot all go to standard output; use --output", files.len());
            return Ok(Status::Misuse.because(cause));
        }
    }
    Ok(Status::Fine)
}
