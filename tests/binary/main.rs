//! The built program, as a command and as a server over its standard streams.

mod building;
mod client;
mod clues;
mod commands;
mod cookbook;
mod exports;
mod features;
mod files;
mod hints;
mod new_sudoku;
mod program;
mod projects;
mod protocol;
mod robustness;
mod snapshots;
mod spreadsheets;
mod tutorials;
mod word_lists;
mod workspace;

use std::process::Command;

/// A program that is built for another processor is started by the emulator in `PUZZLE_LS_RUNNER`.
fn program() -> Command {
    let runner = std::env::var_os("PUZZLE_LS_RUNNER");
    let mut words = runner.into_iter().chain([env!("CARGO_BIN_EXE_puzzle-ls").into()]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

const VALID: &str = "\
53..7....
6..195...
.98....6.
8...6...3
4..8.3..1
7...2...6
.6....28.
...419..5
....8..79
";

const WORDS: &str = "\
A B C E
S F C S
A D E E

words:
ABCCED
SEE
ABCB
";

fn typo() -> String {
    VALID.replacen('5', "8", 1)
}

/// The first word keeps a search busy for ages: three cells are dead ends, and a path has only two
/// ends.
fn endless() -> String {
    let middle = "AAAAAAAAAA\n".repeat(8);
    let word = "A".repeat(89);
    format!("ABAABAABAA\n{middle}BBABBABBBB\nwords:\n{word}\nZZ\n")
}
