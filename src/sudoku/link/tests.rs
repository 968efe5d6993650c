use base::Budget;
use serde_json::{Value, json};

use super::*;
use crate::read::{self, ParsedPuzzle, SudokuGrammar};
use crate::solve;

pub(super) fn packed(text: &str) -> String {
    lz_str::compress_to_base64(text)
}

pub(super) fn imported(link: &str) -> String {
    import(link, &Budget::unlimited()).unwrap().text()
}

pub(super) fn refusal(link: &str) -> String {
    import(link, &Budget::unlimited()).unwrap_err()
}

pub(super) fn parsed(text: &str) -> ParsedPuzzle {
    let mut chunk = read::read_all(text).swap_remove(0);
    assert_eq!(chunk.problems, [], "{text}");
    chunk.puzzles.swap_remove(0)
}

/// The first puzzle of a text, with its solution if it has just one.
pub(super) fn linked(text: &str) -> LinkedPuzzle {
    let (parsed, outline) = (parsed(text), syntax::Outline::new(text, &SudokuGrammar));
    LinkedPuzzle {
        symbols: parsed.symbols.clone(),
        instructions: read::read_all(text).swap_remove(0).section_info.instructions,
        drawings: parsed.drawings.to_vec(),
        fog: parsed.fogged.as_ref().map(|it| it.fog.clone()),
        solution: solve::verdict(&parsed.puzzle, &Budget::unlimited())
            .unique()
            .map(|it| it.to_vec()),
        source: source_text(&outline.source(text, outline.chunks[0]), &parsed),
        ..LinkedPuzzle::new(parsed.puzzle)
    }
}

/// The prefix of a puzzle's SudokuPad link, and the JSON in it.
pub(super) fn exported(text: &str) -> (String, Value) {
    let link = export(&linked(text), Site::SudokuPad).unwrap();
    let link = percent_decode_str(&link).decode_utf8_lossy();
    let (prefix, payload) = link.split_at(link.find("N4I").unwrap());
    (prefix.into(), parse(&payload::unpack(payload).unwrap()).unwrap())
}

const RULE: &str = "define peak(cells): cells[1] > cells[0] and cells[1] > cells[2]
draw peak: line \"The middle of a line is its peak; it's #1.\"

. . | . .
. . | . .
----+----
. . | . .
. . | . .

peak: r1c1 r1c2 r1c3
require: r4c1 + r4c2 == 5
";

#[test]
fn a_link_gives_back_the_text_that_it_was_made_from() {
    let grid = ". . | . .\n. . | . .\n----+----\n. . | . .\n. . | . .\n";
    for (text, prefix) in [
        (RULE.into(), "fpuz"),
        (format!("symbols: WORD\n\n{}", grid.replacen('.', "W", 1)), "fpuz"),
        (format!("layer shade: 0-1\n\n{grid}\nrequire: shade(r1c1) == 1\n"), "fpuz"),
        (format!("{grid}\nfog: r1c1-r2c2\nreveal: r1c1 | r4c4\n"), "fpuz"),
        (format!("numbers: 0-3\n\n{grid}\ncage 1: r1c1 r1c2\n"), "scl"),
        (format!("outside: r0c1\n\n{grid}\nwhite: r0c1 r1c1\n"), "scl"),
        ("size: 2x4\nbox: 2x2\n\n1 . | . .\n. . | . ~\n".into(), "scl"),
    ] {
        let link = export(&linked(&text), Site::SudokuPad).unwrap();
        assert!(link.starts_with(&format!("https://sudokupad.app/{prefix}")), "{text}");
        assert_eq!(imported(&link), text);
    }
}

#[test]
fn comments_and_notes_stay_at_home() {
    let text = RULE
        .replace("peak: r1c1 r1c2 r1c3", "# secret one\npeak: r1c1 r1c2 r1c3 # secret two")
        .replace("== 5", "== 5 # secret three\ndraw text: r1c1 \"#4\" # secret four")
        .replacen(". .\n", ". . # secret five\n", 1);
    let (_, json) = exported(&text);
    assert!(!json.to_string().contains("secret"), "{json}");
    assert!(json["metadata"]["puzzle-ls"].as_str().unwrap().contains("#4"));
}

#[test]
fn a_puzzle_that_was_changed_in_the_link_is_believed() {
    let (prefix, json) = exported(RULE);
    let changed = |change: fn(&mut Value)| {
        let mut json = json.clone();
        change(&mut json);
        imported(&format!("{prefix}{}", packed(&json.to_string())))
    };
    let text = changed(|json| json["grid"][1][1] = json!({"value": 3, "given": true}));
    assert!(text.contains("\n. 3 | . .\n") && !text.contains("define"), "{text}");
    assert_eq!(changed(|json| json["title"] = json!("New")), format!("title: New\n\n{RULE}"));
}

#[test]
fn a_link_that_cannot_be_read_is_named_for_what_it_is() {
    for (link, cause) in [
        ("https://example.org/penpa-edit/#m=solve&p=7VZ", "Penpa"),
        (
            "https://example.org/Interactive-Sudoku-Solver/?q=.Cage~3~R1C1",
            "Interactive Sudoku Solver",
        ),
        ("https://sudokupad.app/abc123xyz", "short link"),
        ("https://sudokupad.app/sclub", "short link"),
        ("https://sudokumaker.app/", "holds no puzzle"),
        ("https://example.org/", "not a link of"),
    ] {
        assert!(refusal(link).contains(cause), "{link}: {}", refusal(link));
    }
}

#[test]
fn a_cut_link_is_an_error_and_never_another_puzzle() {
    for text in [RULE, &format!("numbers: 0-3\n{RULE}")] {
        let link = export(&linked(text), Site::SudokuPad).unwrap();
        for end in (60..link.len() - 16).step_by(29) {
            assert!(refusal(&link[..end]).contains("damaged"), "{}", refusal(&link[..end]));
        }
    }
}

#[test]
fn all_formats_have_the_same_limits() {
    for prefix in ["sudokupad.app/fpuz", "sudokupad.app/scl", "sudokumaker.app/?puzzle="] {
        let link = |json: &str| format!("https://{prefix}{}", packed(json));
        let nested = format!("{{\"cells\":{}{}}}", "[".repeat(9000), "]".repeat(9000));
        assert!(refusal(&link(&nested)).contains("recursion limit"), "{prefix}");
    }
}

#[test]
fn a_solver_is_told_what_stands_for_the_setters_symbols() {
    let (_, json) = exported(
        "instructions: Use 1 to 10.\nnumbers: 1-10\n1 2 3 4\n. . . .\n. . . .\n. . . 10\n",
    );
    assert_eq!(json["metadata"]["rules"], "Use 1 to 10.\nEnter 10 as A.");
}

#[test]
fn the_ends_of_a_path_are_drawn_in_either_format() {
    let (_, square) = exported("....\n....\n....\n....\npath way: adjacent r1c1 r4c4\n");
    assert_eq!(square["circle"].as_array().map(Vec::len), Some(2));
    let (_, oblong) = exported("size: 2x4\nbox: 2x2\n....\n....\npath way: adjacent r1c1 r2c4\n");
    assert_eq!(oblong["overlays"].as_array().map(Vec::len), Some(2));
}

#[test]
fn a_comment_within_a_definition_costs_a_link_only_that_comment() {
    let text =
        "define big(c): all( # Secret\n  d > 1 for d in c\n)\n..34\n3412\n..43\n4321\nbig: r1c2\n";
    let back = imported(&export(&linked(text), Site::SudokuPad).unwrap());
    assert!(back.contains("d > 1 for d in c") && !back.contains("Secret"), "{back}");
}

#[test]
fn a_source_that_has_been_changed_is_not_believed() {
    let (prefix, mut json) = exported("..34\n3412\n..43\n4321\nthermo: r1c1 r1c2\n");
    let source = json["metadata"]["puzzle-ls"].as_str().unwrap();
    json["metadata"]["puzzle-ls"] = source.replace("r1c1 r1c2", "r1c2 r1c1").into();
    let back = imported(&format!("{prefix}{}", packed(&json.to_string())));
    assert!(back.contains("thermo: r1c1 r1c2"), "{back}");
}
