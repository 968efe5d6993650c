#![allow(dead_code, unused_imports)]
mod base;
mod sudoku;
mod syntax;
mod wordgrid;
pub fn run(_: std::env::ArgsOs) -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
