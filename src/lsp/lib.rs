//! The language server: the only user of tower-lsp, tokio and ropey.
//!
//! `transport` hands each message to one of the `handlers`. A handler either answers from a snapshot,
//! on a thread of the `pool`, or updates the `state`, which returns what changed. The `server` holds
//! the state's lock, and does what each change calls for. Only the `host` differs in WebAssembly.

mod actions;
mod background;
mod capabilities;
mod configuration;
mod convert;
mod diagnostics;
mod documents;
mod forms;
mod handlers;
mod host;
mod opening;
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

#[cfg(not(target_family = "wasm"))]
pub use self::host::serve;
pub use self::transport::messages::{Incoming, read_messages};
