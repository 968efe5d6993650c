use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{PROGRAM, VALID, WORDS, endless, typo};

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Outcome {
    fn json(&self) -> Value {
        serde_json::from_str(self.out.lines().next().unwrap()).unwrap()
    }
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Folder {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Folder(folder)
    }

    fn run(&self, arguments: &str, input: &str) -> Outcome {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

fn run(arguments: &str, input: &str) -> Outcome {
    Folder::with(&[]).run(arguments, input)
}

#[test]
fn check_in_each_format_and_its_statuses() {
    let folder = Folder::with(&[
        ("a.sudoku", typo().as_bytes()),
        ("b.sudoku", b"....\n....\n....\n....\n"),
        ("notes.txt", b"x"),
    ]);
    let message = "8 repeats in column 1 (r4c1) and box 1 (r3c3)";
    let first = |format: &str| {
        folder
            .run(&format!("check --format {format} a.sudoku"), "")
            .out
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(first("short"), format!("a.sudoku:1:1: error[duplicate-digit]: {message}"));
    assert_eq!(
        first("github"),
        format!(
            "::error file=a.sudoku,line=1,col=1,endLine=1,endColumn=2,title=duplicate-digit::{message}"
        )
    );
    let expected = json!({"path": "a.sudoku", "line": 1, "column": 1, "end_line": 1, "end_column": 2, "severity": "error", "code": "duplicate-digit", "message": message});
    assert_eq!(folder.run("check --format json a.sudoku", "").json(), expected);
    let full = folder.run("check .", "").out;
    assert!(
        full.contains("1 | 83..7....\n  | ^\n")
            && full.ends_with("Checked 2 files: 3 errors, 1 warning.\n"),
        "{full}"
    );
    let calls = [
        "a.sudoku",
        "--exit-zero a.sudoku",
        "b.sudoku",
        "--strict b.sudoku",
        "notes.txt",
        "--rules none b.sudoku",
        "--exit-zero lost.sudoku",
    ];
    assert_eq!(
        calls.map(|call| folder.run(&format!("check {call}"), "").status),
        [1, 0, 0, 1, 2, 2, 2]
    );
}

#[test]
fn files_as_other_programs_save_them() {
    let utf16: Vec<u8> = format!("\u{feff}{}", VALID.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder = Folder::with(&[
        ("a.sudoku", &utf16),
        ("b.wordgrid", b"C;A;F;\xc9\r\nwords:;;;\r\ncaf\xe9;;;\r\n"),
        ("c.sudoku", b""),
        ("d.sudoku", b"\0\x01"),
    ]);
    fs::File::create(folder.0.path().join("e.sudoku")).unwrap().set_len((256 << 20) + 1).unwrap();
    let checked = folder.run("check --format short lost.sudoku .", "");
    let lines: Vec<&str> = checked.out.lines().collect();
    assert!(
        matches!(lines[..], [binary, large] if binary.contains("binary file") && large.contains("too-large")),
        "{lines:?}"
    );
    assert!(checked.status == 2 && checked.err.contains("lost.sudoku"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for call in [
        "check",
        "check --format short",
        "check --format json",
        "check --format github",
        "solve",
        "solve --format json",
    ] {
        let outcome = run(
            &format!("{call} --language wordgrid -"),
            "A B\nwords: Q\x1b[2J\u{9b}\x7f\u{202e}Q\n",
        );
        assert!(
            outcome.out.contains('Q')
                && !outcome.out.contains(['\x1b', '\u{9b}', '\x7f', '\u{202e}']),
            "{call}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder =
        Folder::with(&[("a.sudoku", format!("{}\n", "1".repeat(81)).repeat(300).as_bytes())]);
    let mut child = Command::new(PROGRAM)
        .args(["check", "--format", "short", "."])
        .current_dir(&folder.0)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait_with_output().unwrap().stderr, b"");
}

#[test]
fn solve_explain_and_words() {
    let solve = |more: &str, text: &str| run(&format!("solve --format json {more} -"), text).json();
    let solved = solve("--language sudoku --count 1", VALID);
    assert_eq!(
        (&solved["verdict"], &solved["count"], &solved["solution"][2]),
        (&json!("unique"), &json!(1), &json!(4))
    );
    assert_eq!(solve("--language sudoku --count 999", &"....\n".repeat(4))["count"], 288);
    assert_eq!(solve("--language sudoku", &typo())["verdict"], "invalid");
    assert_eq!(solve("--language sudoku --time-limit 0", VALID)["verdict"], "undecided");
    assert_eq!(
        solve("--language wordgrid", WORDS)["words"][1],
        json!({"word": "SEE", "verdict": "found", "cells": [[2, 4], [3, 4], [3, 3]]})
    );
    assert_eq!(
        solve("--language wordgrid --time-limit 0.1", &endless())["words"][0]["verdict"],
        "undecided"
    );
    let explained = run("explain --format json -", VALID).json();
    assert_eq!(
        (&explained["solved"], &explained["rating"], explained["steps"].as_array().unwrap().len()),
        (&json!(true), &json!(1.2), 51)
    );
    let listed = Folder::with(&[("list", b"cab\nbad\nab\nQuad\n")])
        .run("words --rules boggle --dictionary list -", "C A\nQu D\n");
    assert_eq!(
        listed.out.split_whitespace().collect::<Vec<_>>(),
        ["-:1:", "1", "word,", "1", "point", "Quad", "1", "r2c1", "r1c2", "r2c2"]
    );
}

#[test]
fn fmt_keeps_the_encoding_and_the_line_ends() {
    let folder = Folder::with(&[("a.wordgrid", b"CAF\xc9\r\nwords: caf\xe9\r\n")]);
    let path = folder.0.path().join("a.wordgrid");
    #[cfg(unix)]
    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o640)).unwrap();
    let permissions = path.metadata().unwrap().permissions();
    assert_eq!(
        ["fmt --check .", "fmt .", "fmt --check ."].map(|call| folder.run(call, "").status),
        [1, 0, 0]
    );
    assert_eq!(
        (fs::read(&path).unwrap(), path.metadata().unwrap().permissions()),
        (b"C A F \xc9\r\nwords: caf\xe9\r\n".to_vec(), permissions)
    );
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
        let [first, second] =
            [(); 2].map(|()| run(&format!("new {language} {options} --seed 5"), list));
        let checked = run(&format!("check --strict --language {language} -"), &first.out);
        assert_eq!(
            (first.status, checked.status, &first.out),
            (0, 0, &second.out),
            "{}{}",
            first.err,
            checked.out
        );
    }
    let cramped = run("new wordgrid --size 5 --seed 1", list);
    assert!(
        cramped.status == 1
            && cramped.err.contains("badger and red fox did not fit")
            && cramped.out.contains("# Did not fit: badger")
    );
    assert!(run("new sudoku --size 4 --difficulty expert", "").err.contains("could not"));
}

#[test]
fn export_escapes_text_and_refuses_errors() {
    let html =
        run("export --to html --language wordgrid -", "title: <script>\nA & <\nwords: a&<").out;
    assert!(
        html.contains("<h2>&lt;script&gt;</h2>")
            && html.contains("<li>a&amp;&lt;</li>")
            && !html.contains("<script")
    );
    let [refused, forced] = ["", " --force"]
        .map(|force| run(&format!("export --to svg{force} --language sudoku -"), &typo()));
    assert_eq!(
        (refused.status, refused.out.as_str(), forced.status, &forced.out[..4]),
        (1, "", 0, "<svg")
    );
    let link = run("export --to sudokupad -", &format!("{VALID}thermo: r1c2 r1c3\n")).out;
    assert!(run("import -", &link).out.contains(". . . | . 8 . | . 7 9\n\nthermo: r1c2 r1c3\n"));
    assert!(run("completions bash", "").out.contains("--exit-zero"));
}

#[test]
fn the_examples_have_just_their_planted_mistakes() {
    let output = Command::new(PROGRAM)
        .args(["check", "--format", "json", "examples"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let findings =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().flatten();
    let mut found: Vec<String> = findings
        .map(|it| {
            format!(
                "{} {}",
                &it["path"].as_str().unwrap()["examples/".len()..],
                it["code"].as_str().unwrap()
            )
        })
        .collect();
    found.dedup();
    assert_eq!(found, ["mistake.sudoku duplicate-digit", "mistake.wordgrid word-not-found"]);
}
