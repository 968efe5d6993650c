//! Work on many chunks of many files: on every core, with the results in order.

use std::io::{self, BufWriter, Write};

use base::Cancel;
use ide::Env;
use rayon::prelude::*;
use syntax::{Chunk, Diagnostic};

use super::Status;
use super::input::File;
use super::progress::Progress;

/// Files are read until they hold so many bytes, or are so many, and are then worked on together.
const GROUP_BYTES: usize = 8 << 20;
const GROUP_FILES: usize = 256;
/// A tiny chunk counts as this large, so that slow puzzles do not hold back the output for long.
const MIN_CHUNK_BYTES: usize = 1 << 10;

/// How large the results are beside their text. They are written after a window of text for each
/// thread, which must be small enough for them to fit in memory.
#[derive(Clone, Copy)]
pub(super) enum Results {
    /// Text that is full of mistakes has diagnostics of several hundred times its size.
    Findings,
    /// Every line may become a page.
    Drawings,
}

impl Results {
    fn window_bytes(self) -> usize {
        match self {
            Results::Findings => 128 << 10,
            Results::Drawings => 8 << 10,
        }
    }
}

/// A chunk to work on, or why its file is not read at all.
type Job<'a> = Result<Chunk, &'a Diagnostic>;

pub(super) type ChunkResult<'a, T> = Result<(Chunk, T), &'a Diagnostic>;

/// Makes this thread one of the workers, for a command that leaves it little else to do. A short job
/// is then over before another thread has started.
pub(super) fn join_the_workers() {
    // It fails only if the workers are there already.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
}

/// Runs `work` on each chunk, and hands the outcomes to `emit` in order, with standard output.
pub(super) fn run<T: Send>(
    mut files: impl Iterator<Item = Result<File, String>>,
    results: Results,
    work: impl Fn(&File, Chunk, Env) -> T + Sync,
    mut emit: impl FnMut(&File, ChunkResult<T>, &mut dyn Write) -> io::Result<Status>,
) -> io::Result<Status> {
    let cancel = Cancel::default();
    let progress = Progress::new();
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
        let mut jobs = jobs(&group).peekable();
        while jobs.peek().is_some() {
            let window = next_window(&mut jobs, results);
            let outcomes = window.par_iter().with_max_len(1).map(|&(file, job)| {
                let chunk = job?;
                let result = work(file, chunk, Env::new(&file.settings, &cancel));
                progress.advance(chunk.span.len());
                Ok((chunk, result))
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

fn jobs(files: &[File]) -> impl Iterator<Item = (&File, Job<'_>)> {
    files.iter().flat_map(|file| {
        let work = file.document.chunks().iter().copied().map(Ok);
        work.chain(file.document.refusal.iter().map(Err)).map(move |job| (file, job))
    })
}

fn next_window<'a>(
    jobs: &mut impl Iterator<Item = (&'a File, Job<'a>)>,
    results: Results,
) -> Vec<(&'a File, Job<'a>)> {
    let mut window = Vec::new();
    let mut room = results.window_bytes() * rayon::current_num_threads();
    while room > 0
        && let Some((file, job)) = jobs.next()
    {
        let bytes = job.map_or(0, |chunk| chunk.span.len());
        room = room.saturating_sub(bytes.clamp(MIN_CHUNK_BYTES, results.window_bytes()));
        window.push((file, job));
    }
    window
}
