//! Work on many chunks of many files: on every core, with the results in order.

use std::io::{self, BufWriter, Write};

use rayon::prelude::*;

use super::Status;
use super::input::{File, Inputs};
use super::progress::Progress;
use crate::base::Cancel;
use crate::ide::{Env, Language};
use crate::syntax::{Chunk, Finding};

/// Files are read until they hold so many bytes, or are so many, and are then worked on together.
const GROUP_BYTES: usize = 8 << 20;
const GROUP_FILES: usize = 256;
/// So many chunks for each thread are done before their results are written.
const WINDOW: usize = 96;

/// What there is to do for a file.
#[derive(Clone, Copy)]
enum Job<'a> {
    Work(Chunk),
    Refuse(&'a Finding),
}

pub(super) enum Outcome<'a, T> {
    Done(Chunk, T),
    /// Why the file is not read at all.
    Refused(&'a Finding),
}

/// Runs `work` on each chunk, and hands the outcomes to `emit` in order, with standard output.
pub(super) fn run<T: Send>(
    inputs: &Inputs,
    only: Option<Language>,
    work: impl Fn(&File, Chunk, Env) -> T + Sync,
    mut emit: impl FnMut(&File, Outcome<T>, &mut dyn Write) -> io::Result<Status>,
) -> io::Result<Status> {
    let settings = inputs.settings();
    let cancel = Cancel::default();
    let progress = Progress::new();
    let mut files = inputs.files(only);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut status = Status::Fine;
    loop {
        let group = next_group(&mut files, |cause| {
            status = progress.suspend(|| Status::Misuse.because(cause));
        });
        if group.is_empty() {
            return Ok(status);
        }
        progress.add_work(group.iter().map(|file| file.text().len()).sum());
        for window in jobs(&group).chunks(WINDOW * rayon::current_num_threads()) {
            let outcomes = window.par_iter().with_max_len(1).map(|&(file, job)| match job {
                Job::Work(chunk) => {
                    let result = work(file, chunk, Env::new(&settings, &cancel));
                    progress.advance(chunk.span.len());
                    Outcome::Done(chunk, result)
                }
                Job::Refuse(refusal) => Outcome::Refused(refusal),
            });
            let outcomes: Vec<_> = outcomes.collect();
            progress.suspend(|| {
                for (&(file, _), outcome) in window.iter().zip(outcomes) {
                    status = status.max(emit(file, outcome, &mut out)?);
                }
                out.flush()
            })?;
        }
    }
}

/// Empty once there are no more files.
fn next_group(
    files: &mut impl Iterator<Item = Result<File, String>>,
    mut on_unreadable: impl FnMut(String),
) -> Vec<File> {
    let mut group = Vec::new();
    let mut bytes = 0;
    while bytes < GROUP_BYTES && group.len() < GROUP_FILES {
        match files.next() {
            Some(Ok(file)) => {
                bytes += file.text().len();
                group.push(file);
            }
            Some(Err(cause)) => on_unreadable(cause),
            None => break,
        }
    }
    group
}

fn jobs(files: &[File]) -> Vec<(&File, Job<'_>)> {
    let mut jobs = Vec::new();
    for file in files {
        jobs.extend(file.document.chunks().iter().map(|&chunk| (file, Job::Work(chunk))));
        if let Some(refusal) = &file.document.refusal {
            jobs.push((file, Job::Refuse(refusal)));
        }
    }
    jobs
}
