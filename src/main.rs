use std::process::ExitCode;

/// With the system's allocator, a short run spends a fifth of its time on fresh memory.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    puzzle_ls::run(std::env::args_os())
}
