//! The language server: the only user of tower-lsp, tokio and ropey.
//!
//! `transport` hands each message to one of the `handlers`. A handler either answers from a snapshot,
//! on a thread of the `pool`, or updates the `state`, which returns what changed. The `server` holds
//! the state's lock, and does what each change calls for.

mod actions;
mod background;
mod capabilities;
mod configuration;
mod convert;
mod diagnostics;
mod documents;
mod forms;
mod handlers;
mod outline;
mod parent;
mod pool;
mod positions;
mod preview;
mod print;
mod progress;
mod protocol;
mod server;
mod state;
mod transport;
mod workspace;

use std::convert::Infallible;
use std::io;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

pub use self::transport::messages::{Incoming, read_messages};

/// Serves on standard input and output, and ends the process.
pub fn serve(editor_process_id: Option<u32>) -> io::Result<Infallible> {
    start_log();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let messages = transport::read_standard_input()?;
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
