//! The command line.

use std::fs;

use serde_json::{Value, json};

use crate::program::{Folder, run};
use crate::{VALID, WORDS, endless, typo};

fn one_with_errors_and_one_with_a_warning() -> Folder {
    Folder::with(&[
        ("a.sudoku", typo().as_bytes()),
        ("b.sudoku", b"....\n....\n....\n....\n"),
        ("notes.txt", b"x"),
    ])
}

#[test]
fn check_in_each_format() {
    let folder = one_with_errors_and_one_with_a_warning();
    let check = |format: &str| folder.run(&format!("check --format {format} a.sudoku"), "");
    let message = "8 repeats in column 1 (r4c1) and box 1 (r3c3)";
    let short = format!("a.sudoku:1:1: error[duplicate-digit]: {message}");
    assert_eq!(check("short").first_line(), short);
    let github = format!(
        "::error file=a.sudoku,line=1,col=1,endLine=1,endColumn=2,title=duplicate-digit::{message}"
    );
    assert_eq!(check("github").first_line(), github);
    let json = json!({
        "path": "a.sudoku",
        "line": 1,
        "column": 1,
        "end_line": 1,
        "end_column": 2,
        "severity": "error",
        "code": "duplicate-digit",
        "message": message,
    });
    assert_eq!(check("json").json(), json);
    let full = folder.run("check .", "").out;
    assert!(full.contains("1 | 83..7....\n  | ^\n"), "{full}");
    assert!(full.ends_with("Checked 2 files: 3 errors, 1 warning.\n"), "{full}");
}

#[test]
fn the_statuses_of_check() {
    let folder = one_with_errors_and_one_with_a_warning();
    for (call, status) in [
        ("a.sudoku", 1),
        ("--exit-zero a.sudoku", 0),
        ("b.sudoku", 0),
        ("--strict b.sudoku", 1),
        ("notes.txt", 2),
        ("--rules none b.sudoku", 2),
        ("--exit-zero lost.sudoku", 2),
    ] {
        assert_eq!(folder.run(&format!("check {call}"), "").status, status, "{call}");
    }
}

#[test]
fn files_as_other_programs_save_them() {
    let windows_text = format!("\u{feff}{}", VALID.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows_text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[
        ("a.sudoku", &utf16),
        ("b.wordgrid", b"C;A;F;\xc9\r\nwords:;;;\r\ncaf\xe9;;;\r\n"),
        ("c.sudoku", b""),
        ("d.sudoku", b"\0\x01"),
    ]);
    fs::File::create(folder.path("e.sudoku")).unwrap().set_len((256 << 20) + 1).unwrap();
    let checked = folder.run("check --format short lost.sudoku .", "");
    let lines: Vec<&str> = checked.out.lines().collect();
    let [guessed, binary, large] = lines[..] else { panic!("{lines:?}") };
    assert!(guessed.contains("windows-1252"), "{guessed}");
    assert!(binary.contains("binary file"), "{binary}");
    assert!(large.contains("too-large"), "{large}");
    assert_eq!(checked.status, 2);
    assert!(checked.err.contains("lost.sudoku"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "A B\nwords: Q\x1b[2J\u{9b}\x7f\u{202e}Q\n";
    for call in [
        "check",
        "check --format short",
        "check --format json",
        "check --format github",
        "solve",
        "solve --format json",
    ] {
        let out = run(&format!("{call} --language wordgrid -"), text).out;
        assert!(out.contains('Q'), "{call}");
        assert!(!out.contains(['\x1b', '\u{9b}', '\x7f', '\u{202e}']), "{call}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let many_errors = format!("{}\n", "1".repeat(81)).repeat(300);
    let folder = Folder::with(&[("a.sudoku", many_errors.as_bytes())]);
    let mut child = folder.spawn("check --format short .");
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn solve_gives_verdicts_counts_and_paths() {
    let solve = |more: &str, text: &str| run(&format!("solve --format json {more} -"), text).json();
    let solved = solve("--language sudoku --count 1", VALID);
    assert_eq!(solved["verdict"], "unique");
    assert_eq!(solved["count"], 1);
    assert_eq!(solved["solution"][2], 4);
    assert_eq!(solve("--language sudoku --count 999", &"....\n".repeat(4))["count"], 288);
    assert_eq!(solve("--language sudoku", &typo())["verdict"], "invalid");
    assert_eq!(solve("--language sudoku --time-limit 0", VALID)["verdict"], "undecided");
    assert_eq!(
        solve("--language wordgrid", WORDS)["words"][1],
        json!({"word": "SEE", "verdict": "found", "cells": [[2, 4], [3, 4], [3, 3]]})
    );
    let hurried = solve("--language wordgrid --time-limit 0.1", &endless());
    assert_eq!(hurried["words"][0]["verdict"], "undecided");
}

#[test]
fn explain_stops_at_a_band_and_prints_the_candidates() {
    let draft = "cage 3: r1c1 r1c2\n....\n....\n....\n....\n";
    let explained = run("explain --up-to easy --language sudoku --format json -", draft).json();
    assert_eq!(explained["stuck_at"], "easy");
    assert_eq!(explained["candidates"][0], serde_json::json!([1, 2]));
    let printed = run("explain --up-to medium --suggest --language sudoku -", draft).out;
    assert!(printed.contains("\n| 12    12   | 34    34   |\n"), "{printed}");
    assert!(printed.contains("\nSuggestion: Add `cage "), "{printed}");
}

#[test]
fn explain_gives_steps_and_a_rating() {
    let explained = run("explain --format json -", VALID).json();
    assert_eq!(explained["solved"], true);
    assert_eq!(explained["rating"], 1.2);
    assert_eq!(explained["steps"].as_array().unwrap().len(), 51);
}

#[test]
fn words_takes_a_dictionary() {
    let folder = Folder::with(&[("list", b"cab\nbad\nab\nQuad\n")]);
    let listed = folder.run("words --rules boggle --dictionary list -", "C A\nQu D\n");
    assert_eq!(
        listed.out.split_whitespace().collect::<Vec<_>>(),
        ["-:1:", "1", "word,", "1", "point", "Quad", "1", "r2c1", "r1c2", "r2c2"]
    );
}

#[test]
fn fmt_redraws_another_programs_file_only_by_name() {
    let folder = Folder::with(&[("a.sdk", b"[Puzzle]\n1...\n....\n....\n....\n")]);
    assert_eq!(folder.run("fmt --check .", "").status, 0);
    assert_eq!(folder.run("fmt --check a.sdk", "").status, 1);
}

#[test]
fn a_new_word_grid_drops_no_word_in_silence() {
    let made = run("new wordgrid --seed 1", "words: owl\ntitle: Night\nbat\nC#\n");
    assert!(made.out.ends_with("words:\nowl\nbat\n# Did not fit: C#\n"), "{}", made.out);
    assert_eq!(made.err, "error: C# was left out, because `#` cannot be put in a cell\n");
}

#[test]
fn new_puzzles_repeat_with_their_seed_and_pass_a_strict_check() {
    let list = "title: Wild\nbadger\nred fox\n\notter\nheron\nOtter\n";
    for (language, options) in [
        ("sudoku", "--count 3 --difficulty hard"),
        ("sudoku", "--size 14 --difficulty easy"),
        ("wordgrid", "--size 7x9 --directions e,S"),
        ("wordgrid", "--rules snake"),
    ] {
        let call = format!("new {language} {options} --seed 5");
        let made = run(&call, list);
        assert_eq!(made.status, 0, "{}", made.err);
        assert_eq!(made.out, run(&call, list).out);
        let checked = run(&format!("check --strict --language {language} -"), &made.out);
        assert_eq!(checked.status, 0, "{}", checked.out);
    }
    let cramped = run("new wordgrid --size 5 --seed 1", list);
    assert_eq!(cramped.status, 1);
    assert!(cramped.err.contains("badger and red fox did not fit"));
    assert!(cramped.out.contains("# Did not fit: badger"));
    assert!(run("new sudoku --size 4 --difficulty expert", "").err.contains("could not"));
}

#[test]
fn one_seed_gives_another_solution_for_each_kind_of_puzzle() {
    let solution = |options: &str| {
        let made = run(&format!("new sudoku --seed 1 --difficulty {options}"), "").out;
        run("solve --format json --language sudoku -", &made).json()["solution"].to_string()
    };
    let all = ["easy", "medium", "hard", "easy --symmetry none"].map(solution);
    assert_eq!(std::collections::BTreeSet::from(all).len(), 4);
}

#[test]
fn export_refuses_a_puzzle_that_is_not_ready_unless_it_is_forced() {
    for (language, text, caveat) in [
        ("sudoku", "allow: multiple-solutions\n....\n....\n....\n....\n", "more than one solution"),
        ("sudoku", "12..\n..3.\n....\n....\n", "has no solution"),
        ("wordgrid", "C A T\n. . X\nwords: CAT\n", "this grid still has 2 empty cells"),
        ("wordgrid", "rules: straight\nC A T S\nS H I T\nwords: CATS\n", "offensive-word"),
    ] {
        let refused = run(&format!("export --to html --language {language} -"), text);
        assert_eq!((refused.status, refused.out.as_str()), (1, ""));
        assert!(refused.err.contains(caveat) && refused.err.contains("--force"), "{}", refused.err);
        assert_eq!(
            run(&format!("export --to html --force --language {language} -"), text).status,
            0
        );
    }
    assert_eq!(run("export --to html --language sudoku -", VALID).err, "");
}

#[test]
fn a_new_word_grid_keeps_its_title_first() {
    let one = run("new wordgrid --seed 1", "author: Ann\ntitle: Pets\ncat\n");
    assert!(one.out.starts_with("title: Pets\nauthor: Ann\n"), "{}", one.out);
}

#[test]
fn export_escapes_text_and_refuses_errors() {
    let text = "title: <script>\nA & <\nwords: a&<";
    let html = run("export --to html --language wordgrid -", text).out;
    assert!(html.contains("<b>&lt;script&gt;</b></h2>"));
    assert!(html.contains(">a&amp;&lt;</p>"));
    assert!(!html.contains("<script"));

    let refused = run("export --to svg --language sudoku -", &typo());
    assert_eq!(refused.status, 1);
    assert_eq!(refused.out, "");
    let forced = run("export --to svg --force --language sudoku -", &typo());
    assert_eq!(forced.status, 0);
    assert!(forced.out.starts_with("<svg"));
}

#[test]
fn an_exported_link_can_be_imported() {
    let link = run("export --to sudokupad -", &format!("{VALID}thermo: r1c2 r1c3\n")).out;
    assert!(run("import -", &link).out.contains(". . . | . 8 . | . 7 9\n\nthermo: r1c2 r1c3\n"));
}

#[test]
fn completions_know_the_options() {
    assert!(run("completions bash", "").out.contains("--exit-zero"));
}

#[test]
fn the_examples_have_just_their_planted_mistakes() {
    let output = crate::program()
        .args(["check", "--format", "json", "examples"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let mut found = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let diagnostic: Value = serde_json::from_str(line).unwrap();
        let name = &diagnostic["path"].as_str().unwrap()["examples/".len()..];
        found.push(format!("{name} {}", diagnostic["code"].as_str().unwrap()));
    }
    found.dedup();
    assert_eq!(found, ["mistake.sudoku duplicate-digit", "mistake.wordgrid word-not-found"]);
}

/// A doc comment on a command's arguments would take the place of its description.
#[test]
fn the_help_of_each_command_starts_with_its_line_in_the_list() {
    let help = run("--help", "").out;
    let list = help.split("\n\n").find_map(|part| part.strip_prefix("Commands:\n")).unwrap();
    for (command, about) in list.lines().map(|line| line.trim().split_once(' ').unwrap()) {
        if command != "help" {
            assert_eq!(run(&format!("{command} --help"), "").first_line(), about.trim());
        }
    }
}
