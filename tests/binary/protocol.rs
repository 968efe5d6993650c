//! What the server does for clients of different abilities.

use serde_json::{Value, json};

use crate::client::{Client, position, range};
use crate::{VALID, typo};

const URI: &str = "file:///a.sudoku";

#[test]
fn unknown_values_are_passed_over_and_the_clients_preferences_count() {
    let capabilities = json!({
        "workspace": {"workspaceEdit": {"resourceOperations": ["teleport"], "failureHandling": 3}},
        "textDocument": {"hover": {"contentFormat": ["asciidoc", "plaintext", "markdown"]}},
    });
    let mut client = Client::with(capabilities, Value::Null);
    client.open(URI, "sudoku", VALID);
    assert_eq!(
        client.ask_at("textDocument/hover", URI, position(0, 2))["contents"]["kind"],
        "plaintext"
    );
    const ARRAY: u8 = 18;
    assert_eq!(client.ask("textDocument/documentSymbol", URI, json!({}))[0]["kind"], ARRAY);
}

#[test]
fn only_whole_parts_of_a_kind_are_matched() {
    let mut client = Client::start();
    client.open(URI, "sudoku", &typo());
    let mut kinds = |only: &str| {
        let params =
            json!({"range": range(0, 0, 0), "context": {"diagnostics": [], "only": [only]}});
        let actions = client.ask("textDocument/codeAction", URI, params);
        let mut kinds: Vec<Value> =
            actions.as_array().unwrap().iter().map(|it| it["kind"].clone()).collect();
        kinds.dedup();
        kinds
    };
    assert_eq!(kinds("refactor"), ["refactor.rewrite"]);
    assert_eq!(kinds("quickfix"), ["quickfix"]);
    assert!(kinds("quick").is_empty() && kinds("source").is_empty());
}

#[test]
fn a_client_without_action_literals_gets_commands_that_edit() {
    let mut client = Client::with(json!({}), Value::Null);
    client.open(URI, "sudoku", &typo());
    let actions = client.code_actions(URI, range(0, 0, 0));
    assert!(actions.as_array().unwrap().iter().all(|action| action["command"].is_string()));
    client.request("workspace/executeCommand", actions[0].clone());
    let applied = client.answer("workspace/applyEdit", json!({"applied": true}));
    assert_eq!(applied["edit"]["changes"][URI], json!([{"range": range(0, 0, 1), "newText": "5"}]));
}

#[test]
fn a_setting_that_is_removed_goes_back_to_its_default() {
    for removed in [json!({}), Value::Null] {
        let mut client = Client::with(json!({"workspace": {"configuration": true}}), Value::Null);
        client.answer("workspace/configuration", json!([{"wordRule": "boggle"}]));
        client.open("u:w", "wordgrid", "A X\nX B\nwords: AB");
        client.expect("u:w", &[]);
        client.passed.clear();
        client.notify("workspace/didChangeConfiguration", json!({"settings": null}));
        client.answer("workspace/configuration", json!([removed]));
        client.expect("u:w", &["word-not-found"]);
    }
}

#[test]
fn printing_a_puzzle_without_an_answer_has_to_be_forced() {
    let mut client = Client::start();
    client.open(URI, "sudoku", &"....\n".repeat(4));
    let id = client.send("puzzle-ls/print", json!({"textDocument": {"uri": URI}, "perPage": 1}));
    assert_eq!(client.response(id)["error"]["data"]["canForce"], true);
    assert!(
        client.ask("puzzle-ls/print", URI, json!({"perPage": 1, "force": true}))["html"]
            .is_string()
    );
}

#[test]
#[cfg(unix)]
fn the_server_leaves_when_the_editor_is_gone() {
    use std::process::{Command, Stdio};

    let mut editor = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let client = Client::initialized(json!({"processId": editor.id()}));
    // Waiting closes its input, which ends it.
    editor.wait().unwrap();
    assert_eq!(client.exit_status(), Some(1));
}

#[test]
fn options_are_offered_only_to_a_client_that_has_declared_their_feature() {
    let plain = Client::with(json!({}), Value::Null);
    assert_eq!([&plain.offer["codeActionProvider"], &plain.offer["renameProvider"]], [true; 2]);
    let able =
        Client::with(json!({"textDocument": {"rename": {"prepareSupport": true}}}), Value::Null);
    assert_eq!(able.offer["renameProvider"]["prepareProvider"], true);
    assert_eq!(Client::start().offer["codeActionProvider"]["resolveProvider"], true);
}

#[test]
fn only_a_save_by_hand_makes_unfinished_text_an_error() {
    const AFTER_DELAY: u8 = 2;
    let mut client = Client::start();
    client.open(URI, "sudoku", "53..7....\n");
    client.change(URI, 2, range(1, 0, 0), "6..195...\n");
    client.expect(URI, &["unfinished"]);
    let document = json!({"textDocument": {"uri": URI}, "reason": AFTER_DELAY});
    client.notify("textDocument/willSave", document.clone());
    client.notify("textDocument/didSave", document.clone());
    let lenses = client.ask("textDocument/codeLens", URI, json!({}));
    assert!(lenses[0]["command"]["title"].as_str().unwrap().ends_with("unfinished"), "{lenses}");
    client.notify("textDocument/didSave", document);
    client.expect(URI, &["row-count"]);
}

#[test]
fn a_large_document_is_coloured_by_ranges_and_never_said_to_have_no_colours() {
    const SERVER_CANCELLED: i32 = -32802;
    let mut client = Client::start();
    client.open(URI, "sudoku", &format!("{VALID}{}", "# A comment.\n".repeat(50_000)));
    let id = client.send("textDocument/semanticTokens/full", json!({"textDocument": {"uri": URI}}));
    assert_eq!(client.error_code(id), SERVER_CANCELLED);
    let tokens =
        client.ask("textDocument/semanticTokens/range", URI, json!({"range": range(0, 0, 9)}));
    assert_eq!(tokens["data"].as_array().unwrap().len(), 9 * 5);
}

#[test]
fn a_drawn_constraint_is_finished_and_a_typed_one_may_not_be() {
    let (text, line) = ("....\n....\n....\n....\ncage 3: r1c1 r1c2", "\ncage 3: r1c3 r1c4");
    let mut client = Client::start();
    client.open(URI, "sudoku", text);
    client.change(URI, 2, range(4, 17, 17), line);
    client.expect(URI, &["unfinished"]);

    client.open(URI, "sudoku", text);
    let operation = json!({"type": "add", "name": "cage", "numbers": "3", "groups": [[2, 3]]});
    let gesture = json!({"version": 1, "position": position(0, 0), "operation": operation});
    assert_eq!(client.ask("puzzle-ls/edit", URI, gesture)[0]["newText"], line);
    client.change(URI, 2, range(4, 17, 17), line);
    client.expect(URI, &["no-solution"; 2]);
}
