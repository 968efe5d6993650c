//! Each request once over the protocol. What the answers say is tested where they are made.

use serde_json::{Value, json};

use crate::client::{Client, position, range};
use crate::{VALID, WORDS, typo};

const URI: &str = "file:///a.sudoku";

#[test]
fn a_wrong_digit_is_underlined_until_it_is_corrected() {
    let mut client = Client::start();
    client.open(URI, "sudoku", &typo());
    let published = client.expect(URI, &["duplicate-digit"; 3]);
    let ranges = Vec::from_iter(
        published["diagnostics"].as_array().unwrap().iter().map(|it| it["range"].clone()),
    );
    assert_eq!(
        (ranges, &published["version"]),
        (vec![range(0, 0, 1), range(2, 2, 3), range(3, 0, 1)], &json!(1))
    );
    let fix = &client.ask(
        "textDocument/codeAction",
        URI,
        json!({"range": range(0, 0, 0), "context": {"diagnostics": [], "only": ["quickfix"]}}),
    )[0];
    assert_eq!(
        (&fix["edit"]["changes"][URI], &fix["isPreferred"]),
        (&json!([{"range": range(0, 0, 1), "newText": "5"}]), &json!(true))
    );
    client.change(URI, 2, range(0, 0, 1), "5");
    assert_eq!(client.expect(URI, &[])["version"], 2);
}

#[test]
fn hover_is_markdown_only_for_a_client_that_takes_it() {
    for (formats, start) in [(json!(["markdown"]), "**r1c3**\n"), (json!([]), "r1c3\n")] {
        let mut client = Client::with(
            json!({"textDocument": {"hover": {"contentFormat": formats}}}),
            Value::Null,
        )
        .0;
        client.open(URI, "sudoku", VALID);
        assert!(
            client.ask("textDocument/hover", URI, json!({"position": position(0, 2)}))["contents"]
                ["value"]
                .as_str()
                .unwrap()
                .starts_with(start)
        );
    }
}

#[test]
fn the_requests_of_an_editor() {
    let mut client = Client::start();
    client.open("u:w", "wordgrid", WORDS);
    let mut ask = |method: &str, more| client.ask(&format!("textDocument/{method}"), "u:w", more);
    assert_eq!(ask("codeLens", json!({}))[0]["command"]["title"], "2 of 3 words found");
    assert_eq!(ask("definition", json!({"position": position(6, 1)}))["range"], range(1, 6, 7));
    assert_eq!(
        ask("documentHighlight", json!({"position": position(6, 1)}))[2]["range"],
        range(2, 4, 5)
    );
    assert_eq!(ask("inlayHint", json!({"range": range(6, 0, 9)}))[0]["position"], position(6, 3));
    assert_eq!(
        ask("semanticTokens/full", json!({}))["data"].as_array().unwrap()[15..20],
        [0, 2, 1, 1, 0]
    );
    assert_eq!(ask("foldingRange", json!({})), json!([{"startLine": 0, "endLine": 7}]));
    assert_eq!(ask("documentSymbol", json!({}))[0]["name"], "Puzzle 1");

    client.open(URI, "sudoku", VALID);
    let mut ask = |method: &str, more| client.ask(method, URI, more);
    assert_eq!(
        ask("textDocument/completion", json!({"position": position(0, 2)}))["items"][0]["textEdit"],
        json!({"range": range(0, 2, 3), "newText": "1"})
    );
    let edits =
        ask("textDocument/formatting", json!({"options": {"tabSize": 2, "insertSpaces": true}}));
    assert!(edits[0]["newText"].as_str().unwrap().starts_with("5 3 . | . 7 . | . . .\n"));
    let preview = ask("puzzle-ls/preview", json!({"position": position(0, 0), "step": 999}));
    assert_eq!((&preview["steps"], &preview["cells"][10]), (&json!(51), &range(1, 1, 2)));
    assert!(
        ask("puzzle-ls/print", json!({"perPage": 2}))["html"]
            .as_str()
            .unwrap()
            .contains("Answer: Puzzle 1")
    );
}

#[test]
fn costly_answers_wait_until_they_are_asked_for() {
    let resolves = json!({"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}, "window": {"showDocument": {"support": true}}});
    let mut client = Client::with(resolves, Value::Null).0;
    client.open(URI, "sudoku", &format!("{VALID}\n").repeat(6));
    let lens = client.ask("textDocument/codeLens", URI, json!({}))[5].clone();
    assert!(
        lens["command"].is_null()
            && client
                .request("codeLens/resolve", lens)
                .to_string()
                .contains("30 givens · unique · easy")
    );
    let actions = client.ask(
        "textDocument/codeAction",
        URI,
        json!({"range": range(0, 0, 0), "context": {"diagnostics": []}}),
    );
    let titled = |title: &str| {
        actions.as_array().unwrap().iter().find(|it| it["title"] == title).unwrap().clone()
    };
    let fill = titled("Fill in the solution");
    assert!(
        fill["edit"].is_null()
            && client.request("codeAction/resolve", fill.clone())["edit"]["changes"][URI][50]
                .is_object()
    );
    client.request("workspace/executeCommand", titled("Open in SudokuPad")["command"].clone());
    assert!(
        client.answer("window/showDocument", json!({"success": true}))["uri"]
            .as_str()
            .unwrap()
            .starts_with("https://sudokupad.app/")
    );
    client.change(URI, 2, range(0, 0, 0), "\n");
    let id = client.send("codeAction/resolve", fill);
    assert_eq!(client.response(id)["error"]["code"], -32801);
}

#[test]
fn settings_take_effect_at_once() {
    let mut client =
        Client::with(json!({"workspace": {"configuration": true}}), json!({"wordRule": null})).0;
    client.open("u:w", "wordgrid", "A X\nX B\nwords: AB, ab");
    client.expect("u:w", &["word-not-found", "word-not-found", "duplicate-word"]);
    client.answer("workspace/configuration", json!([{"wordRule": "boggle"}]));
    client.expect("u:w", &["duplicate-word"]);
    let dictionary = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&dictionary, "axb\nabba\n").unwrap();
    let settings = json!({"severity": {"word-not-found": "hint", "duplicate-word": "off"}, "timeLimit": "long", "dictionary": dictionary.path()});
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"puzzle-ls": settings}}));
    assert_eq!(client.expect("u:w", &["word-not-found"; 2])["diagnostics"][0]["severity"], 4);
    assert!(
        client.wait(|it| it["method"] == "window/showMessage").to_string().contains("timeLimit")
    );
    client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    assert_eq!(
        client.ask("textDocument/completion", "u:w", json!({"position": position(2, 7)}))["items"]
            [0]["label"],
        "AXB"
    );
}
