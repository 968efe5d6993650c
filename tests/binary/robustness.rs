//! The ways in which a server on tower-lsp goes down or goes stale.

use serde_json::{Value, json};

use crate::client::{Client, codes, position, range};
use crate::{VALID, WORDS, endless, typo};

const URI: &str = "file:///a.sudoku";
const DUPLICATES: &[&str] = &["duplicate-digit"; 3];

fn without_time_limit(capabilities: Value) -> Client {
    let mut client = Client::with(capabilities, json!({"timeLimit": 1e9})).0;
    client.open("file:///endless", "wordgrid", &endless());
    client.expect("file:///endless", &["word-not-found"]);
    client
}

#[test]
fn bad_frames_are_survived_and_bad_text_is_replaced() {
    let mut client = Client::start();
    for body in [
        &b"{not json"[..],
        b"[]",
        b"{}",
        b"\xff\xfe",
        b"",
        br#"{"jsonrpc":"2.0","id":999,"result":null}"#,
    ] {
        client.frame(body);
    }
    client.raw(b"Content-Length: many\r\n\r\n");
    let open = br#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"u:a","languageId":"wordgrid","version":1,"text":"A B\nwords: ~\ud83d, BB"}}}"#;
    let open = open.map(|byte| if byte == b'~' { 0xff } else { byte });
    client.raw(&[format!("content-length: {}\r\n\r\n", open.len()).as_bytes(), &open].concat());
    assert_eq!(
        client.expect("u:a", &["word-not-found"; 2])["diagnostics"][1]["range"],
        range(1, 11, 13)
    );
    for method in ["$/unknown", "unknown"] {
        let id = client.send(method, Value::Null);
        assert_eq!(client.response(id)["error"]["code"], -32601);
    }
    assert_eq!(client.passed.iter().filter(|message| message["method"].is_null()).count(), 0);
}

#[test]
fn exit_and_the_end_of_input_end_a_search_with_the_right_status() {
    for (shutdown, says_exit) in
        [(None, true), (None, false), (Some(Value::Null), true), (Some(json!({})), false)]
    {
        let (mut client, status) = (without_time_limit(json!({})), i32::from(shutdown.is_none()));
        shutdown
            .into_iter()
            .for_each(|params| assert!(client.request("shutdown", params).is_null()));
        if says_exit {
            client.notify("exit", Value::Null)
        } else {
            client.input = None
        }
        assert_eq!(client.exit_status(), Some(status));
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_costs_one_request() {
    let mut client = Client::start();
    let id = client.send("puzzle-ls/panic", json!({}));
    assert_eq!(client.response(id)["error"]["code"], -32603);
    client.open(URI, "sudoku", &typo());
    client.expect(URI, DUPLICATES);
}

#[test]
fn a_burst_of_edits_ends_in_the_diagnostics_of_its_last_text() {
    let (mut client, mut rng) = (Client::start(), fastrand::Rng::with_seed(18));
    let mut lines: Vec<String> = VALID.lines().map(String::from).collect();
    client.open(URI, "sudoku", VALID);
    for version in 2..=2000 {
        let (line, start) = (rng.usize(..9), rng.usize(..9));
        let text = rng.choice([".", ".", "1", "7"]).unwrap();
        // Two edits that are right only in this order.
        lines[line].replace_range(start..=start, text);
        client.change(URI, 2 * version - 1, range(line as u32, start as u32, start as u32 + 1), "");
        client.change(URI, 2 * version, range(line as u32, start as u32, start as u32), text);
    }
    let last = client.wait(|message| message["params"]["version"] == 4000);
    assert!(client.passed.iter().map(|message| message["params"]["version"].as_u64()).is_sorted());
    client.open("file:///b.sudoku", "sudoku", &lines.join("\n"));
    let fresh = client.expect("file:///b.sudoku", &codes(&last["params"]));
    assert_eq!(
        fresh["diagnostics"].to_string().replace("b.sudoku", "a.sudoku"),
        last["params"]["diagnostics"].to_string()
    );
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    client.wait(|message| message["params"] == json!({"uri": URI, "diagnostics": []}));
}

#[test]
fn a_client_that_never_answers_holds_up_nothing() {
    let mut client = without_time_limit(
        json!({"workspace": {"configuration": true}, "window": {"workDoneProgress": true}}),
    );
    let uris: Vec<String> = (0..150).map(|index| format!("file:///{index}.sudoku")).collect();
    uris.iter().for_each(|uri| client.open(uri, "sudoku", &typo()));
    uris.iter().for_each(|uri| drop(client.expect(uri, DUPLICATES)));
}

#[test]
fn a_long_search_reports_progress_lets_hover_through_and_stops_at_an_edit() {
    let (mut client, uri) =
        (without_time_limit(json!({"window": {"workDoneProgress": true}})), "file:///endless");
    client.answer("window/workDoneProgress/create", Value::Null);
    client.wait(|message| message["params"]["value"]["kind"] == "begin");
    assert!(
        client
            .ask("textDocument/hover", uri, json!({"position": position(0, 0)}))
            .to_string()
            .contains("r1c1")
    );
    let [cancelled, superseded] = [(); 2]
        .map(|()| client.send("textDocument/codeLens", json!({"textDocument": {"uri": uri}})));
    client.notify("$/cancelRequest", json!({"id": cancelled}));
    assert_eq!(client.response(cancelled)["error"]["code"], -32800);
    client.change(uri, 2, range(11, 2, 999), "");
    assert_eq!(client.response(superseded)["error"]["code"], -32801);
    client.wait(|message| message["params"]["version"] == 2);
    client.wait(|message| message["params"]["value"]["kind"] == "end");
}

#[test]
fn at_the_time_limit_it_is_undecided() {
    let mut client = Client::with(json!({}), json!({"timeLimit": 0.3})).0;
    client.open("u:a", "wordgrid", &endless());
    client.expect("u:a", &["undecided", "word-not-found"]);
}

#[test]
fn a_uri_comes_back_as_it_was_sent() {
    let mut client = Client::start();
    for uri in [
        "file://",
        "untitled:Untitled-1",
        "file:///C:/My Puzzles/é.sudoku",
        "file:///c%3A/a/../b.sudoku",
        "no scheme",
        "puzzle-ls-alias:x",
    ] {
        client.open(uri, "wordgrid", WORDS);
        assert_eq!(
            client.expect(uri, &["word-not-found"])["diagnostics"][0]["relatedInformation"][0]["location"]
                ["uri"],
            uri
        );
        let actions = client.ask(
            "textDocument/codeAction",
            uri,
            json!({"range": range(7, 0, 0), "context": {"diagnostics": []}}),
        );
        assert!(actions[0]["edit"]["changes"][uri].is_array(), "{actions}");
    }
    client.open("file:///by-extension.SDK", "plaintext", &typo());
    client.expect("file:///by-extension.SDK", DUPLICATES);
}

#[test]
fn positions_count_in_the_agreed_unit() {
    for (encoding, start) in [("utf-8", 17), ("utf-16", 14), ("utf-32", 13)] {
        let (mut client, offer) = Client::with(
            json!({"general": {"positionEncodings": ["utf-7", encoding]}}),
            Value::Null,
        );
        assert_eq!(offer["positionEncoding"], encoding);
        client.open(
            "u:a",
            "wordgrid",
            "😀 e\u{301}\r\n\rwords: 😀e\u{301}é, Q".replace('é', "'").as_str(),
        );
        assert_eq!(
            client.expect("u:a", &["word-not-found"])["diagnostics"][0]["range"],
            range(2, start, start + 1)
        );
        client.change(
            "u:a",
            2,
            json!({"start": position(2, start - 2), "end": position(99, 99)}),
            "",
        );
        client.expect("u:a", &[]);
    }
}

#[test]
fn limits_are_refused_and_recovered_from() {
    let mut client = Client::start();
    client.open(URI, "sudoku", &format!("{}\n", "1".repeat(81)).repeat(20));
    let mut expected = vec!["duplicate-digit"; 999];
    expected.push("more-diagnostics");
    assert!(
        client.expect(URI, &expected)["diagnostics"][999]["message"]
            .as_str()
            .unwrap()
            .starts_with("640 more")
    );
    client.change(URI, 2, Value::Null, &" ".repeat((16 << 20) + 1));
    client.expect(URI, &["too-large"]);
    client.change(URI, 3, Value::Null, VALID);
    client.expect(URI, &[]);

    let start =
        format!(r#"{{"method":"textDocument/didChange","params":{{"textDocument":{{"uri":"{URI}""#);
    client.raw(format!("Content-Length: {}\r\n\r\n{start}", start.len() + (129 << 20)).as_bytes());
    (0..129).for_each(|_| client.raw(&[b' '; 1 << 20]));
    client.expect(URI, &["too-large"]);
    client.change(URI, 5, Value::Null, &typo());
    client.expect(URI, DUPLICATES);
}
