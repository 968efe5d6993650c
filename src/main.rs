use std::process::ExitCode;

fn main() -> ExitCode {
    puzzle_ls::run(std::env::args_os())
}
