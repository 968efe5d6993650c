//! Each request once over the protocol. What the answers say is tested where they are made.

use serde_json::{Value, json};

use crate::client::{CONTENT_MODIFIED, Client, position, range};
use crate::{VALID, WORDS, typo};

const URI: &str = "file:///a.sudoku";

#[test]
fn a_wrong_digit_is_underlined_until_it_is_corrected() {
    let mut client = Client::start();
    client.open(URI, "sudoku", &typo());
    let published = client.expect(URI, &["duplicate-digit"; 3]);
    let ranges = [0, 1, 2].map(|index| published["diagnostics"][index]["range"].clone());
    assert_eq!(ranges, [range(0, 0, 1), range(2, 2, 3), range(3, 0, 1)]);
    assert_eq!(published["version"], 1);

    let params =
        json!({"range": range(0, 0, 0), "context": {"diagnostics": [], "only": ["quickfix"]}});
    let fix = &client.ask("textDocument/codeAction", URI, params)[0];
    assert_eq!(fix["edit"]["changes"][URI], json!([{"range": range(0, 0, 1), "newText": "5"}]));
    assert_eq!(fix["isPreferred"], true);

    client.change(URI, 2, range(0, 0, 1), "5");
    assert_eq!(client.expect(URI, &[])["version"], 2);
}

#[test]
fn hover_is_markdown_only_for_a_client_that_takes_it() {
    for (formats, start) in [(json!(["markdown"]), "**r1c3**\n"), (json!([]), "r1c3\n")] {
        let capabilities = json!({"textDocument": {"hover": {"contentFormat": formats}}});
        let mut client = Client::with(capabilities, Value::Null);
        client.open(URI, "sudoku", VALID);
        let hover = client.ask_at("textDocument/hover", URI, position(0, 2));
        assert!(hover["contents"]["value"].as_str().unwrap().starts_with(start));
    }
}

#[test]
fn the_requests_of_an_editor_in_a_word_grid() {
    let mut client = Client::start();
    client.open("u:w", "wordgrid", WORDS);
    let mut ask = |method: &str, more| client.ask(&format!("textDocument/{method}"), "u:w", more);
    let in_see = json!({"position": position(6, 1)});
    assert_eq!(
        ask("codeLens", json!({}))[0]["command"]["title"],
        "2 of 3 words found · rules: snake (words bend, no diagonals)"
    );
    assert_eq!(ask("definition", in_see.clone())["range"], range(1, 6, 7));
    assert_eq!(ask("documentHighlight", in_see)[2]["range"], range(2, 4, 5));
    assert_eq!(ask("inlayHint", json!({"range": range(6, 0, 9)}))[0]["position"], position(6, 3));
    let tokens = ask("semanticTokens/full", json!({}));
    assert_eq!(tokens["data"].as_array().unwrap()[15..20], [0, 2, 1, 1, 0]);
    assert_eq!(ask("foldingRange", json!({})), json!([{"startLine": 0, "endLine": 7}]));
    assert_eq!(ask("documentSymbol", json!({}))[0]["name"], "Puzzle 1");
}

#[test]
fn the_requests_of_an_editor_in_a_sudoku() {
    let mut client = Client::start();
    client.open(URI, "sudoku", VALID);
    let items = &client.ask_at("textDocument/completion", URI, position(0, 2))["items"];
    assert_eq!(items[0]["textEdit"], json!({"range": range(0, 2, 3), "newText": "1"}));

    let options = json!({"options": {"tabSize": 2, "insertSpaces": true}});
    let edits = client.ask("textDocument/formatting", URI, options);
    assert!(edits[0]["newText"].as_str().unwrap().starts_with("5 3 . | . 7 . | . . .\n"));

    let view = json!({"position": position(0, 0), "step": 999});
    let preview = client.ask("puzzle-ls/preview", URI, view);
    assert_eq!(preview["steps"], 51);
    assert_eq!(preview["cells"][10], range(1, 1, 2));

    let sheet = client.ask("puzzle-ls/print", URI, json!({"perPage": 2}));
    assert!(sheet["html"].as_str().unwrap().contains("Answer: Puzzle 1"));
}

#[test]
fn costly_answers_wait_until_they_are_asked_for() {
    let capabilities = json!({
        "textDocument": {"codeAction": {"codeActionLiteralSupport": {}, "resolveSupport": {"properties": ["edit"]}}},
        "window": {"showDocument": {"support": true}},
    });
    let mut client = Client::with(capabilities, Value::Null);
    client.open(URI, "sudoku", &format!("{VALID}\n").repeat(6));

    let lens = client.ask("textDocument/codeLens", URI, json!({}))[5].clone();
    assert!(lens["command"].is_null());
    let lens = client.request("codeLens/resolve", lens);
    assert!(lens.to_string().contains("30 givens · unique · easy"));

    let actions = client.code_actions(URI, range(0, 0, 0));
    let actions = actions.as_array().unwrap();
    let titled = |title: &str| actions.iter().find(|it| it["title"] == title).unwrap().clone();
    let fill = titled("Fill in the solution");
    assert!(fill["edit"].is_null());
    let resolved = client.request("codeAction/resolve", fill.clone());
    assert!(resolved["edit"]["changes"][URI][50].is_object());

    client.request("workspace/executeCommand", titled("Open in SudokuPad")["command"].clone());
    let shown = client.answer("window/showDocument", json!({"success": true}));
    assert!(shown["uri"].as_str().unwrap().starts_with("https://sudokupad.app/"));

    client.change(URI, 2, range(0, 0, 0), "\n");
    let id = client.send("codeAction/resolve", fill);
    assert_eq!(client.error_code(id), CONTENT_MODIFIED);
}

#[test]
fn settings_take_effect_at_once() {
    const HINT: u8 = 4;
    let capabilities = json!({"workspace": {"configuration": true}});
    let mut client = Client::with(capabilities, json!({"wordRule": null}));
    client.open("u:w", "wordgrid", "A X\nX B\nwords: AB, ab");
    client.expect("u:w", &["word-not-found", "word-not-found", "duplicate-word"]);
    client.answer("workspace/configuration", json!([{"wordRule": "boggle"}]));
    client.expect("u:w", &["duplicate-word"]);

    let dictionary = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&dictionary, "axb\nabba\n").unwrap();
    let settings = json!({
        "severity": {"word-not-found": "hint", "duplicate-word": "off"},
        "timeLimit": "long",
        "dictionary": dictionary.path(),
    });
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"puzzle-ls": settings}}));
    assert_eq!(client.expect("u:w", &["word-not-found"; 2])["diagnostics"][0]["severity"], HINT);
    let complaint = client.wait(|message| message["method"] == "window/showMessage");
    assert!(complaint.to_string().contains("timeLimit"));

    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    let completions = client.ask_at("textDocument/completion", "u:w", position(2, 7));
    assert_eq!(completions["items"][0]["label"], "AXB");
}

#[test]
fn a_gesture_and_a_selection_become_edits_of_the_text() {
    let capabilities = json!({
        "textDocument": {"codeAction": {"codeActionLiteralSupport": {}, "resolveSupport": {"properties": ["edit"]}}},
    });
    let mut client = Client::with(capabilities, Value::Null);
    client.open(URI, "sudoku", "....\n....\n....\n....\nodd: r4c4\n");
    let view = json!({"position": position(0, 0), "format": "text"});
    let preview = client.ask("puzzle-ls/preview", URI, view);
    let odd = json!({"name": "The odd mark at r4c4", "range": range(4, 0, 9), "cells": [15],
        "groups": [[15]], "kind": "odd", "numbers": "", "faulty": false});
    assert_eq!(preview["constraints"], json!([odd]));
    assert_eq!(preview["board"]["cells"][5], json!([3, 6]));

    let mut params = json!({
        "textDocument": {"uri": URI},
        "version": preview["version"],
        "position": position(0, 0),
        "operation": {"type": "add", "name": "thermo", "groups": [[1, 0]]},
    });
    let edits = client.request("puzzle-ls/edit", params.clone());
    assert_eq!(edits, json!([{"range": range(4, 9, 9), "newText": "\nthermo: r1c2 r1c1"}]));
    params["version"] = 99.into();
    let stale = client.send("puzzle-ls/edit", params);
    assert_eq!(client.error_code(stale), -32803);

    let actions = client.code_actions(URI, range(1, 0, 2));
    let cage = actions.as_array().unwrap().iter().find(|it| it["title"] == "Add a cage").unwrap();
    let resolved = client.request("codeAction/resolve", cage.clone());
    assert_eq!(resolved["edit"]["changes"][URI][0]["newText"], "\ncage: r2c1 r2c2");
}
