//! A process of its own, which speaks on standard input and output.

use std::convert::Infallible;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use tokio::sync::mpsc;
pub(crate) use tokio::time::sleep;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

use crate::transport::messages::{self, Incoming, UNCLEAN_EXIT};
use crate::transport::{self, GRACE, frames};
use crate::{handlers, parent};

/// Serves on standard input and output, and ends the process.
pub fn serve(editor_process_id: Option<u32>) -> io::Result<Infallible> {
    start_log();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let messages = read_standard_input()?;
    let status = runtime.block_on(async {
        editor_process_id.into_iter().for_each(parent::exit_with);
        transport::dispatch(messages, handlers::service()).await
    });
    std::process::exit(status)
}

/// Logs to standard error, which editors collect. `PUZZLE_LS_LOG=debug` adds the time of each request.
fn start_log() {
    let level = std::env::var("PUZZLE_LS_LOG").ok().and_then(|level| level.parse().ok());
    let own = Targets::new().with_target("puzzle_ls", level.unwrap_or(Level::WARN));
    let log =
        tracing_subscriber::fmt::layer().with_writer(io::stderr).with_span_events(FmtSpan::CLOSE);
    // A program that embeds the server may have a log of its own already.
    let _ = tracing_subscriber::registry().with(log).with(own).try_init();
}

fn read_standard_input() -> io::Result<mpsc::UnboundedReceiver<Incoming>> {
    let (sender, receiver) = mpsc::unbounded_channel();
    std::thread::Builder::new().name("frames".into()).spawn(move || {
        let status = messages::read_messages(io::stdin().lock(), |it| drop(sender.send(it)));
        let _ = sender.send(Incoming::End(status));
        // The other thread may be stuck writing to a client that has stopped reading.
        std::thread::sleep(4 * GRACE);
        std::process::exit(status);
    })?;
    Ok(receiver)
}

pub(crate) fn send(body: &[u8]) {
    // Standard output is written up to its last line end first, which would wake the client twice.
    let (frame, mut out) = (frames::framed(&[body, b"\n"].concat()), io::stdout().lock());
    if out.write_all(&frame).and_then(|()| out.flush()).is_err() {
        std::process::exit(UNCLEAN_EXIT);
    }
}

/// How many the pool may start.
pub(crate) fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Messages are handled on a thread that runs no long job.
pub(crate) fn catch_up() {}

/// Whether work that runs apart is waiting for the thread of a job.
pub(crate) fn needs_thread() -> bool {
    false
}

/// Runs work that must not be started twice. None if it panics.
pub(crate) async fn run_apart<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    tokio::task::spawn_blocking(work).await.ok()
}

/// Work that runs apart holds up no other here.
pub(crate) fn give_way() {}
