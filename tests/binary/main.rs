//! The built program, as a command and as a server over its standard streams.

mod client;
mod commands;
mod features;
mod robustness;

const PROGRAM: &str = env!("CARGO_BIN_EXE_puzzle-ls");

const VALID: &str = "53..7....\n6..195...\n.98....6.\n8...6...3\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79\n";
const WORDS: &str = "A B C E\nS F C S\nA D E E\n\nwords:\nABCCED\nSEE\nABCB\n";

fn typo() -> String {
    VALID.replacen('5', "8", 1)
}

/// The first word keeps a search busy for ages: three cells are dead ends, and a path has two ends.
fn endless() -> String {
    format!("ABAABAABAA\n{}BBABBABBBB\nwords:\n{}\nZZ\n", "AAAAAAAAAA\n".repeat(8), "A".repeat(89))
}
