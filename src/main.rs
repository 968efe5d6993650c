use std::process::ExitCode;

/// Compiling rules and finding steps make many small values, which this allocator is quicker at.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    puzzle_ls::run(std::env::args_os())
}
