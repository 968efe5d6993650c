//! Project files and the search for copies, on the command line.

use expect_test::expect;

use crate::VALID;
use crate::program::Folder;

const OPEN: &[u8] = b"1...\n....\n....\n....\n";
const DIAGONAL_WORD: &[u8] = b"A X\nX B\nwords: AB\n";

/// Each diagnostic as its file, severity and code.
fn findings(folder: &Folder, arguments: &str) -> (i32, Vec<String>) {
    let outcome = folder.run(&format!("check --format json {arguments}"), "");
    let brief = |line: &str| {
        let json: serde_json::Value = serde_json::from_str(line).unwrap();
        ["path", "severity", "code"]
            .map(|key| json[key].as_str().unwrap())
            .join(" ")
            .replace('\\', "/")
    };
    (outcome.status, outcome.out.lines().map(brief).collect())
}

#[test]
fn each_file_takes_its_nearest_project_and_flags_override_that() {
    let folder = Folder::with(&[
        ("puzzle-ls.toml", b"word-rule = 'boggle'\n[severity]\nmultiple-solutions = 'error'"),
        ("a/open.sudoku", OPEN),
        ("a/words.wordgrid", DIAGONAL_WORD),
        ("b/puzzle-ls.toml", b"[severity]\nmultiple-solutions = 'off'"),
        ("b/open.sudoku", OPEN),
    ]);
    assert_eq!(
        findings(&folder, "a b"),
        (1, vec!["a/open.sudoku error multiple-solutions".into()])
    );
    assert_eq!(findings(&folder, "--strict a/../b"), (0, vec![]));
    assert_eq!(findings(&folder, "--rules anti-king a/words.wordgrid"), (0, vec![]));
    assert_eq!(findings(&folder, "--rules snake a/words.wordgrid").0, 1);
    assert_eq!(folder.run("export --to svg a/open.sudoku", "").status, 1);
}

#[test]
fn the_project_sets_the_dictionary_and_the_time_limit() {
    let folder = Folder::with(&[
        ("puzzle-ls.toml", b"dictionary = 'lists/own.txt'"),
        ("lists/own.txt", b"zax\n"),
        ("a.wordgrid", b"Z A\nT X\n"),
    ]);
    assert_eq!(folder.run("words --format json a.wordgrid", "").json()["word"], "zax");
    folder.write("puzzle-ls.toml", "time-limit = 0");
    assert_eq!(folder.run("new sudoku", "").status, 1);
    assert_eq!(folder.run("new sudoku --time-limit 600", "").status, 0);
}

#[test]
fn a_mistake_is_reported_once_with_its_place_and_stops_an_export() {
    let folder = Folder::with(&[
        ("puzzle-ls.toml", "# é\n[book]\ngutter = 6\n".as_bytes()),
        ("a.sudoku", VALID.as_bytes()),
        ("b.sudoku", VALID.as_bytes()),
    ]);
    for command in ["check .", "solve a.sudoku b.sudoku", "export --to html .", "new sudoku"] {
        let outcome = folder.run(command, "");
        let message =
            "error: puzzle-ls.toml:3:10: `gutter` is ignored: it must be text in quotation marks\n";
        assert_eq!((outcome.status, outcome.err.as_str()), (2, message), "{command}");
        assert!(!outcome.out.contains("<html"));
    }
}

#[test]
fn copies_point_at_the_first_in_any_file_and_only_when_asked_for() {
    let reversed: String = VALID.trim().chars().rev().collect();
    let relabelled = reversed.replace('1', "x").replace('2', "1").replace('x', "2");
    let sudoku = format!(
        "title: Same\n{VALID}title: Turned\n{relabelled}\ntitle: Kept\nallow: similar-puzzle\n{reversed}\n"
    );
    let killer =
        |cages: &str| format!("title: K\nallow: multiple-solutions\n................\n{cages}\n");
    let killers =
        ["cage 3: r1c1 r1c2\nodd: r4c4", "odd: r4c4\ncage 3: r1c2 r1c1", "cage 3: r1c1 r1c2"];
    let folder = Folder::with(&[
        ("a.sudoku", VALID.as_bytes()),
        ("b.sudoku", sudoku.as_bytes()),
        ("c.sudoku", killers.map(killer).concat().as_bytes()),
        (
            "d.wordgrid",
            b"title: A\nA B C\nD E F\ntitle: B\nd a\ne b\nf c\ntitle: C\nA B\nC D\nE F\n",
        ),
    ]);
    let files = "a.sudoku b.sudoku c.sudoku d.wordgrid";
    assert_eq!(findings(&folder, files), (0, vec!["c.sudoku warning duplicate-puzzle".into()]));
    let flagged = folder.run(&format!("check --similar --format short {files}"), "").out;
    expect![[r#"
        b.sudoku:2:1: warning[similar-puzzle]: this puzzle is the same as the one at a.sudoku:1
        b.sudoku:12:1: warning[similar-puzzle]: this puzzle is a rearranged or relabelled copy of the one at a.sudoku:1
        c.sudoku:8:1: warning[duplicate-puzzle]: an earlier puzzle in this file has the same givens and rules
        c.sudoku:8:1: warning[similar-puzzle]: this puzzle is the same as the one at c.sudoku:3
        d.wordgrid:5:1: warning[similar-puzzle]: this grid is a rotated or reflected copy of the one at d.wordgrid:2
    "#]].assert_eq(&flagged);
    folder.write("puzzle-ls.toml", "similar = true");
    assert_eq!(folder.run(&format!("check --format short {files}"), "").out, flagged);
}

#[test]
fn a_book_leaves_out_unlisted_files_and_a_proof_has_no_title_page() {
    let project = "[book]\ntitle = 'Mine'\npage-size = 'A5'\n\
        [[book.chapter]]\nfile = 'z.sudoku'\n[[book.chapter]]\nfile = 'a.sudoku'\ninstructions = 'Go on.'";
    let valid = VALID.as_bytes();
    let folder = Folder::with(&[
        ("puzzle-ls.toml", project.as_bytes()),
        ("a.sudoku", valid),
        ("draft.sudoku", b"not a puzzle"),
        ("z.sudoku", valid),
    ]);
    let book = folder.run("export --to html --page-size 6x9in .", "").out;
    assert_eq!(crate::program::top_headings(&book), ["Mine", "Contents", "Z", "A"]);
    assert!(book.contains("size: 432.00pt"));
    let proof = folder.run("export --to html a.sudoku", "").out;
    assert!(proof.contains("size: 419.53pt") && proof.contains("Go on.") && !proof.contains("<h1"));
}
