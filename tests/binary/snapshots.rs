//! What users see, pinned as files that a person can read. `UPDATE_EXPECT=1 cargo test` renews them.

use expect_test::expect_file;
use serde_json::Value;

use crate::program::{Folder, Outcome};

const FAMILIES: &str = include_str!("../snapshots/families.sudoku");
const WORDS: &str = include_str!("../snapshots/words.wordgrid");
const KILLER: &str = include_str!("../../examples/killer.sudoku");

fn run(arguments: &str) -> Outcome {
    let files =
        [("families.sudoku", FAMILIES), ("words.wordgrid", WORDS), ("killer.sudoku", KILLER)];
    Folder::with(&files.map(|(name, text)| (name, text.as_bytes()))).run(arguments, "")
}

/// The grid lines are the same in most drawings, and they and the font would bury the rest.
fn without_repeats(html: &str) -> String {
    let mut seen = std::collections::BTreeSet::new();
    let is_grid = |line: &str| line.len() > 200 && line.starts_with("<path");
    let lines = html.lines().filter(|line| !line.starts_with("@font-face"));
    let kept = lines.filter(|&line| !is_grid(line) || seen.insert(line));
    kept.flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn messages() {
    let checked = run("check --format short families.sudoku words.wordgrid");
    expect_file!["../snapshots/messages.txt"].assert_eq(&checked.out);
}

#[test]
fn logical_steps() {
    expect_file!["../snapshots/steps.txt"].assert_eq(&run("explain killer.sudoku").out);
}

#[test]
fn drawings_and_printed_rules() {
    let sheet =
        |name| without_repeats(&run(&format!("export --to html --force --per-page 6 {name}")).out);
    expect_file!["../snapshots/families.html"].assert_eq(&sheet("families.sudoku"));
    expect_file!["../snapshots/words.html"].assert_eq(&sheet("words.wordgrid"));
}

#[test]
fn links_and_the_text_that_comes_back() {
    let mut shown = String::new();
    for section in FAMILIES.split("\ntitle:").skip(1) {
        let exported =
            crate::program::run("export --to f-puzzles --force -", &format!("title:{section}"));
        let Some((_, payload)) = exported.out.trim().split_once("load=") else {
            shown += &format!("{}\n\n", exported.err.lines().last().unwrap());
            continue;
        };
        let json = String::from_utf16(&lz_str::decompress_from_base64(payload).unwrap()).unwrap();
        let Ok(Value::Object(keys)) = serde_json::from_str(&json) else { panic!("{json}") };
        for (key, value) in
            keys.iter().filter(|(key, _)| *key != "grid" || section.contains("regions"))
        {
            shown += &format!("{key} = {value}\n");
        }
        let text = crate::program::run("import -", &exported.out).out;
        for line in text.lines().filter(|line| {
            line.contains(':') && !line.starts_with('#') && !line.starts_with("title")
        }) {
            shown += &format!("-> {line}\n");
        }
        shown.push('\n');
    }
    expect_file!["../snapshots/links.txt"].assert_eq(&shown);
}
