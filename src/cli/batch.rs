//! Work on many chunks of many files: on every core, with the results in order.

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

use super::input::{File, Inputs};
use super::{Status, report};
use crate::base::Cancel;
use crate::ide::{Effort, Env, Language, Settings};
use crate::syntax::{Chunk, Code, Finding, Heading, Severity};

/// Files are read until they hold so many bytes, or are so many, and are then worked on together.
const GROUP_BYTES: usize = 8 << 20;
const GROUP_FILES: usize = 256;
/// So many chunks for each thread are done before their results are written.
const WINDOW: usize = 96;
const PROGRESS_DELAY: Duration = Duration::from_millis(700);

pub(super) type Out<'a> = &'a mut dyn Write;

/// A chunk of a file, or nothing for a file that is refused whole.
pub(super) type Piece<'a> = (&'a File, Option<Chunk>);

pub(super) fn env<'a>(settings: &'a Settings, cancel: &'a Cancel) -> Env<'a> {
    Env { settings, cancel, cache: None, effort: Effort::Full }
}

pub(super) fn run<T: Send>(
    inputs: &Inputs,
    only: Option<Language>,
    work: impl Fn(&File, Chunk, Env) -> T + Sync,
    mut emit: impl FnMut(&File, Option<(Chunk, T)>, Out) -> io::Result<Status>,
) -> io::Result<Status> {
    let (settings, cancel) = (inputs.settings(), Cancel::default());
    let (mut files, mut status, mut out) =
        (inputs.files(only).peekable(), Status::Fine, BufWriter::new(io::stdout().lock()));
    let progress = Progress::new();
    while files.peek().is_some() {
        let (mut group, mut bytes) = (Vec::new(), 0);
        while let Some(file) = files.next_if(|_| bytes < GROUP_BYTES && group.len() < GROUP_FILES) {
            bytes += file.as_ref().map_or(0, |file| file.text().len());
            group.extend(
                file.map_err(|cause| status = progress.0.suspend(|| Status::Misuse.because(cause))),
            );
        }
        progress.0.inc_length(bytes as u64);
        let pieces: Vec<Piece> = group
            .iter()
            .flat_map(|file| {
                let refused = file.document.refusal.as_ref().map(|_| (file, None));
                file.document.chunks().iter().map(move |&chunk| (file, Some(chunk))).chain(refused)
            })
            .collect();
        for window in pieces.chunks(WINDOW * rayon::current_num_threads()) {
            let done = |&(file, chunk): &Piece| {
                chunk
                    .map(|chunk| (chunk, work(file, chunk, env(&settings, &cancel))))
                    .inspect(|it| progress.advance(it.0.span.len()))
            };
            let results: Vec<_> = window.par_iter().with_max_len(1).map(done).collect();
            progress.0.suspend(|| {
                window.iter().zip(results).try_for_each(|(piece, result)| {
                    emit(piece.0, result, &mut out).map(|it| status = status.max(it))
                })?;
                out.flush()
            })?;
        }
    }
    Ok(status)
}

/// A bar that appears on a terminal once the work has proved long.
pub(super) struct Progress(pub(super) ProgressBar, Instant);

impl Progress {
    pub(super) fn new() -> Progress {
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
        Progress(
            bar.with_style(
                ProgressStyle::with_template("{wide_bar} {percent}%")
                    .unwrap_or(ProgressStyle::default_bar()),
            ),
            Instant::now(),
        )
    }

    pub(super) fn advance(&self, amount: usize) {
        if self.1.elapsed() > PROGRESS_DELAY && self.0.is_hidden() {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(amount as u64);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// What a command has to say about one chunk.
#[derive(Default)]
pub(super) struct Answer {
    text: String,
    /// What kept the text from being read. It goes to standard error.
    problems: Vec<Finding>,
    pub(super) has_faults: bool,
}

impl Answer {
    pub(super) fn new(mut problems: Vec<Finding>, heading: &Heading) -> Answer {
        problems.retain(|problem| !heading.allowed.contains(&problem.code));
        Answer {
            text: String::new(),
            has_faults: problems.iter().any(|it| it.code.severity() == Severity::Error),
            problems,
        }
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(line.as_ref().chars().map(crate::base::prose::printable).chain(['\n']));
    }

    pub(super) fn json(&mut self, value: &impl serde::Serialize) {
        self.text += &report::json_line(value);
    }

    pub(super) fn undecided(&mut self, span: crate::syntax::Span, message: &str) {
        self.problems.push(Finding::new(Code::Undecided, span, message));
    }
}

/// Runs a command that prints something for each puzzle.
pub(super) fn answer(
    inputs: &Inputs,
    only: Option<Language>,
    work: impl Fn(&File, Chunk, Env) -> Answer + Sync,
) -> io::Result<Status> {
    run(inputs, only, work, |file, result, out| {
        let answer = result.map_or_else(
            || Answer::new(Vec::from_iter(file.document.refusal.clone()), &Heading::default()),
            |it| it.1,
        );
        answer.problems.iter().for_each(|problem| {
            _ = io::stderr().write_all(report::short(file, problem).as_bytes())
        });
        out.write_all(answer.text.as_bytes()).map(|()| Status::faults_if(answer.has_faults))
    })
}
