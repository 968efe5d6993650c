use std::io::{self, Write};

use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};

use super::input::{File, Inputs};
use super::{Status, batch, report};
use crate::base::prose;
use crate::ide::{Merger, Report};
use crate::syntax::{Chunk, Finding, Severity};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Never fail on findings
    #[arg(long)]
    exit_zero: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// With the lines of the file
    #[default]
    #[value(alias = "text")]
    Full,
    /// One line for each
    Short,
    /// JSON Lines
    Json,
    /// Annotations for a pull request on GitHub
    Github,
}

/// The findings of a file's next chunk, or the file's refusal.
pub(super) fn findings(
    merger: &mut Merger,
    file: &File,
    result: Option<(Chunk, Report)>,
) -> Vec<Finding> {
    let Some((chunk, report)) = result else {
        return Vec::from_iter(file.document.refusal.clone());
    };
    if chunk.span.start() == 0 {
        *merger = Merger::default();
    }
    merger.add(&report, chunk.span)
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    let (mut merger, mut files, mut errors, mut warnings) = (Merger::default(), 0, 0, 0);
    let status = batch::run(
        &arguments.inputs,
        None,
        |file, chunk, env| file.document.check_chunk(chunk, env),
        |file, result, out| {
            files += usize::from(result.as_ref().is_none_or(|it| it.0.span.start() == 0));
            for finding in findings(&mut merger, file, result) {
                *if finding.code.severity() == Severity::Error {
                    &mut errors
                } else {
                    &mut warnings
                } += 1;
                let text = match arguments.format {
                    Format::Full => report::snippet(file, &finding, &renderer),
                    Format::Short => report::short(file, &finding),
                    Format::Json => report::json(file, &finding),
                    Format::Github => report::github(file, &finding),
                };
                out.write_all(text.as_bytes())?;
            }
            Ok(Status::Fine)
        },
    )?;
    if arguments.format == Format::Full && files > 0 {
        let [files, errors, warnings] = [(files, "file"), (errors, "error"), (warnings, "warning")]
            .map(|it| prose::count(it.0, it.1));
        writeln!(io::stdout(), "Checked {files}: {errors}, {warnings}.")?;
    }
    Ok(status.max(Status::faults_if(
        !arguments.exit_zero && (errors > 0 || arguments.strict && warnings > 0),
    )))
}
