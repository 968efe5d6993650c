//! Building a word grid over the protocol. What is built is tested where it is made.

use serde_json::{Value, json};

use crate::client::{Client, range};

const URI: &str = "file:///a.wordgrid";

fn click(client: &mut Client, lens: &Value) {
    client.request("workspace/executeCommand", lens["command"].clone());
}

#[test]
fn a_lens_builds_the_list_as_it_is_when_it_is_clicked() {
    let mut client = Client::with(json!({}), Value::Null);
    client.open(URI, "wordgrid", "title: A\nwords:\notter\ntitle: B\nwords:\nheron\n");
    let lenses = client.ask("textDocument/codeLens", URI, json!({}));
    assert_eq!(lenses[1]["command"]["title"], "Build the grid");
    assert_eq!(lenses[1]["range"], range(5, 0, 5));
    assert_eq!(client.request("codeLens/resolve", lenses[1].clone()), lenses[1]);

    client.change(URI, 2, range(6, 0, 0), "zzzzzz\n");
    client.change(URI, 3, range(3, 0, 0), "vole\nnewt\neel\n");
    click(&mut client, &lenses[1]);
    let applied = client.answer("workspace/applyEdit", json!({"applied": true}));
    let edit = &applied["edit"]["changes"][URI][0];
    assert_eq!(edit["range"], range(7, 0, 0));
    let text = edit["newText"].as_str().unwrap();
    assert!(text.starts_with("rules: straight\n") && text.matches('Z').count() >= 6, "{text}");
}

#[test]
fn words_of_one_length_have_no_other_lens() {
    let mut client = Client::start();
    client.open(URI, "wordgrid", "cat\ndog\n");
    let lenses = client.ask("textDocument/codeLens", URI, json!({}));
    assert_eq!(lenses.as_array().unwrap().len(), 1);
    assert_eq!(lenses[0]["command"]["title"], "Build the grid");
}

#[test]
fn the_line_below_a_list_has_the_action_and_a_refusal_has_its_reason() {
    let mut client = Client::start();
    client.open(URI, "wordgrid", "size: 3\nwords:\notter");
    client.change(URI, 2, range(2, 5, 5), "\n");
    let actions = client.code_actions(URI, range(3, 0, 0));
    assert_eq!([&actions[0]["title"], &actions[0]["kind"]], ["Build the grid", "quickfix"]);
    let lenses = client.ask("textDocument/codeLens", URI, json!({}));
    for offer in [&actions[0], &lenses[0]] {
        click(&mut client, offer);
        let shown = client.wait(|message| message["method"] == "window/showMessage");
        assert!(shown["params"]["message"].as_str().unwrap().ends_with("try a larger size."));
    }
}
