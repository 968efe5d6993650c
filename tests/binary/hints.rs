//! Hints over the protocol. What they say is tested where they are made.

use serde_json::json;

use crate::VALID;
use crate::client::{Client, range};

const URI: &str = "file:///a.sudoku";

#[test]
fn each_stage_of_a_hint_is_a_message_for_any_client() {
    let literals = json!({"textDocument": {"codeAction": {"codeActionLiteralSupport": {
        "codeActionKind": {"valueSet": []}
    }}}});
    for capabilities in [json!({}), literals] {
        let mut client = Client::with(capabilities, json!({"spoilers": false}));
        client.open(URI, "sudoku", VALID);
        let actions = client.code_actions(URI, range(0, 0, 0));
        let messages = [0, 1, 2].map(|stage| {
            let action = &actions[stage];
            let command = if action["command"].is_object() { &action["command"] } else { action };
            client.send("workspace/executeCommand", command.clone());
            let shown = client.wait(|message| message["method"] == "window/showMessage");
            shown["params"]["message"].as_str().unwrap().to_owned()
        });
        assert_eq!(messages[..2], ["Hidden Single.", "Hidden Single: look at box 2."]);
        assert!(messages[2].ends_with("so r1c6 is 8."), "{messages:?}");
    }
}
