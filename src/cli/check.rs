//! `check`: the diagnostics that an editor would show.

use std::io::{self, Write};

use annotate_snippets::Renderer;
use anstream::{AutoStream, ColorChoice};
use base::prose;
use ide::{Choices, Env, Merger, Originals, Report};
use syntax::{Chunk, Code, Diagnostic, Severity, Span};

use super::batch::{self, Results};
use super::input::{File, Inputs};
use super::{Status, report};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Never fail on diagnostics
    #[arg(long)]
    exit_zero: bool,
    /// Report each puzzle that repeats an earlier one, in any of the files and in any disguise
    #[arg(long)]
    similar: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Show each diagnostic with its line of the file
    #[default]
    #[value(alias = "text")]
    Full,
    /// Show each diagnostic on one line
    Short,
    /// JSON Lines
    Json,
    /// Annotations for a pull request on GitHub
    Github,
}

impl Format {
    fn render(self, file: &File, diagnostic: &Diagnostic, renderer: &Renderer) -> String {
        match self {
            Format::Full => report::snippet(file, diagnostic, renderer),
            Format::Short => report::short(file, diagnostic),
            Format::Json => report::json(file, diagnostic),
            Format::Github => report::github(file, diagnostic),
        }
    }
}

#[derive(Default)]
struct Totals {
    files: usize,
    errors: usize,
    warnings: usize,
}

impl Totals {
    fn count(&mut self, severity: Option<Severity>) {
        match severity {
            Some(Severity::Error) => self.errors += 1,
            Some(Severity::Warning) => self.warnings += 1,
            Some(Severity::Information | Severity::Hint) | None => {}
        }
    }

    fn summary(&self) -> String {
        format!(
            "Checked {}: {}, {}.",
            prose::count(self.files, "file"),
            prose::count(self.errors, "error"),
            prose::count(self.warnings, "warning")
        )
    }
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    batch::join_the_workers();
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    let mut findings = Findings::default();
    let mut totals = Totals::default();
    let flags = Choices { finds_similar: arguments.similar.then_some(true), ..Choices::default() };
    let files = arguments.inputs.files(None, flags);
    let work = |file: &File, chunk, env: Env| file.document.check_chunk(chunk, env);
    let outcome = batch::run(files, Results::Findings, work, |file, outcome, out| {
        let (is_new_file, diagnostics) = match outcome {
            Ok((chunk, report)) => (is_first(chunk), findings.add(file, chunk, &report)),
            Err(refusal) => (true, vec![refusal.clone()]),
        };
        totals.files += usize::from(is_new_file);
        for diagnostic in diagnostics {
            totals.count(file.severity(&diagnostic));
            out.write_all(arguments.format.render(file, &diagnostic, &renderer).as_bytes())?;
        }
        Ok(Status::Fine)
    });
    let outcome = outcome.and_then(|status| {
        if arguments.format == Format::Full && totals.files > 0 {
            writeln!(io::stdout(), "{}", totals.summary())?;
        }
        Ok(status)
    });
    // A reader that has seen enough does not turn the errors so far into a pass.
    let status = Status::unless_pipe_closed(outcome)?;
    let has_faults = totals.errors > 0 || (arguments.strict && totals.warnings > 0);
    Ok(status.max(Status::faults_if(has_faults && !arguments.exit_zero)))
}

/// Joins the reports of all chunks of all files, taken in order.
#[derive(Default)]
pub(super) struct Findings {
    merger: Merger,
    names: Vec<String>,
    /// A place is an index into `names`, a line and a span.
    originals: Originals<(usize, usize, Span)>,
}

impl Findings {
    /// The diagnostics of the next chunk.
    pub(super) fn add(&mut self, file: &File, chunk: Chunk, report: &Report) -> Vec<Diagnostic> {
        if is_first(chunk) {
            self.merger = Merger::default();
            self.names.push(file.name.clone());
        }
        let mut diagnostics = self.merger.add(report, chunk.span);
        let place = |span: Span| (self.names.len() - 1, file.line(span.start()), span);
        let puzzles = Vec::from_iter(report.likenesses.iter().map(|&(it, span)| (it, place(span))));
        for resemblance in self.originals.copies(&puzzles, |_| true) {
            let (&(name, line, _), &(.., span)) = (resemblance.original, resemblance.copy);
            let original = format!("{}:{line}", self.names[name]);
            let message = resemblance.message(file.document.language, &original);
            diagnostics.push(Diagnostic::new(Code::SimilarPuzzle, span, message));
        }
        self.originals.extend(puzzles);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start());
        diagnostics
    }
}

fn is_first(chunk: Chunk) -> bool {
    chunk.span.start() == 0
}
