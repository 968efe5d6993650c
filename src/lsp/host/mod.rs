//! What the server runs in: a process with threads and standard streams, or a JavaScript worker with
//! neither. Both give it these functions.

#[cfg_attr(target_family = "wasm", path = "worker.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "process.rs")]
mod system;

#[cfg(not(target_family = "wasm"))]
pub use self::system::serve;
pub(crate) use self::system::{catch_up, give_way, needs_thread, run_apart, send, sleep, threads};
