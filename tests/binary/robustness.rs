//! The ways in which a server on tower-lsp goes down or goes stale.

use serde_json::{Value, json};

use crate::client::{
    CONTENT_MODIFIED, Client, METHOD_NOT_FOUND, REQUEST_CANCELLED, codes, position, range,
};
use crate::{VALID, WORDS, endless, typo};

const URI: &str = "file:///a.sudoku";
const ENDLESS_URI: &str = "file:///endless";
const DUPLICATES: &[&str] = &["duplicate-digit"; 3];

/// A server in the middle of a search that does not end.
fn busy(capabilities: Value) -> Client {
    let mut client = Client::with(capabilities, json!({"timeLimit": 1e9}));
    client.open(ENDLESS_URI, "wordgrid", &endless());
    client.expect(ENDLESS_URI, &["word-not-found"]);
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
    // The `~` stands for a byte that is not UTF-8.
    let open =
        br#"{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": {
        "uri": "u:a", "languageId": "wordgrid", "version": 1, "text": "A B\nwords: ~\ud83d, BB"
    }}}"#;
    let open = open.map(|byte| if byte == b'~' { 0xff } else { byte });
    client.raw(&[format!("content-length: {}\r\n\r\n", open.len()).as_bytes(), &open].concat());
    assert_eq!(
        client.expect("u:a", &["word-not-found"; 2])["diagnostics"][1]["range"],
        range(1, 11, 13)
    );
    for method in ["$/unknown", "unknown"] {
        let id = client.send(method, Value::Null);
        assert_eq!(client.error_code(id), METHOD_NOT_FOUND);
    }
    assert_eq!(client.passed.iter().filter(|message| message["method"].is_null()).count(), 0);
}

#[test]
fn exit_and_the_end_of_input_end_a_search_with_the_right_status() {
    for (shutdown, says_exit, status) in [
        (None, true, 1),
        (None, false, 1),
        (Some(Value::Null), true, 0),
        (Some(json!({})), false, 0),
    ] {
        let mut client = busy(json!({}));
        if let Some(params) = shutdown {
            assert!(client.request("shutdown", params).is_null());
        }
        if says_exit {
            client.notify("exit", Value::Null);
        } else {
            client.close_input();
        }
        assert_eq!(client.exit_status(), Some(status));
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_costs_one_request() {
    const INTERNAL_ERROR: i32 = -32603;
    let mut client = Client::start();
    let id = client.send("puzzle-ls/panic", json!({}));
    assert_eq!(client.error_code(id), INTERNAL_ERROR);
    client.open(URI, "sudoku", &typo());
    client.expect(URI, DUPLICATES);
}

#[test]
fn a_burst_of_edits_ends_in_the_diagnostics_of_its_last_text() {
    let mut client = Client::start();
    let mut rng = fastrand::Rng::with_seed(18);
    let mut lines: Vec<String> = VALID.lines().map(String::from).collect();
    client.open(URI, "sudoku", VALID);
    for round in 2..=2000 {
        let line = rng.u32(..9);
        let column = rng.u32(..9);
        let text = rng.choice([".", ".", "1", "7"]).unwrap();
        lines[line as usize].replace_range(column as usize..=column as usize, text);
        // Two edits that are right only in this order.
        client.change(URI, 2 * round - 1, range(line, column, column + 1), "");
        client.change(URI, 2 * round, range(line, column, column), text);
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
    let mut client =
        busy(json!({"workspace": {"configuration": true}, "window": {"workDoneProgress": true}}));
    let uris: Vec<String> = (0..150).map(|index| format!("file:///{index}.sudoku")).collect();
    for uri in &uris {
        client.open(uri, "sudoku", &typo());
    }
    for uri in &uris {
        client.expect(uri, DUPLICATES);
    }
}

#[test]
fn a_long_search_reports_progress_lets_hover_through_and_stops_at_an_edit() {
    let mut client = busy(json!({"window": {"workDoneProgress": true}}));
    client.answer("window/workDoneProgress/create", Value::Null);
    client.wait(|message| message["params"]["value"]["kind"] == "begin");
    let hover = client.ask_at("textDocument/hover", ENDLESS_URI, position(0, 0));
    assert!(hover.to_string().contains("r1c1"));

    let params = json!({"textDocument": {"uri": ENDLESS_URI}});
    let cancelled = client.send("textDocument/codeLens", params.clone());
    let superseded = client.send("textDocument/codeLens", params);
    client.notify("$/cancelRequest", json!({"id": cancelled}));
    assert_eq!(client.error_code(cancelled), REQUEST_CANCELLED);
    client.change(ENDLESS_URI, 2, range(11, 2, 999), "");
    assert_eq!(client.error_code(superseded), CONTENT_MODIFIED);
    client.wait(|message| message["params"]["version"] == 2);
    client.wait(|message| message["params"]["value"]["kind"] == "end");
}

#[test]
fn endless_searches_hold_up_no_other_file_and_no_other_puzzle() {
    let mut client = busy(json!({}));
    let cores = std::thread::available_parallelism().unwrap().get();
    for index in 0..2 * cores {
        client.open(&format!("u:{index}"), "wordgrid", &endless());
    }
    client.open(URI, "sudoku", &"....\n".repeat(4));
    client.expect(URI, &["multiple-solutions"]);
    let hard = format!("title: Hard\nallow: word-not-found\n{}", endless());
    client.open("u:mixed", "wordgrid", &format!("{hard}{hard}title: Easy\n{WORDS}"));
    client.expect("u:mixed", &["word-not-found"]);
}

#[test]
fn at_the_time_limit_it_is_undecided() {
    let mut client = Client::with(json!({}), json!({"timeLimit": 0.3}));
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
        // A slow machine first publishes the diagnostic without its details.
        let related = "/params/diagnostics/0/relatedInformation/0/location/uri";
        let published =
            client.wait(|it| it["params"]["uri"] == uri && it.pointer(related).is_some());
        assert_eq!(published.pointer(related).unwrap(), uri);
        let actions = client.code_actions(uri, range(7, 0, 0));
        assert!(actions[0]["edit"]["changes"][uri].is_array(), "{actions}");
    }
    client.open("file:///by-extension.SDK", "plaintext", &typo());
    client.expect("file:///by-extension.SDK", DUPLICATES);
}

#[test]
fn positions_count_in_the_agreed_unit() {
    for (encoding, start) in [("utf-8", 17), ("utf-16", 14), ("utf-32", 13)] {
        let capabilities = json!({"general": {"positionEncodings": ["utf-7", encoding]}});
        let mut client = Client::with(capabilities, Value::Null);
        assert_eq!(client.offer["positionEncoding"], encoding);
        client.open("u:a", "wordgrid", "😀 e\u{301}\r\n\rwords: 😀e\u{301}', Q");
        let published = client.expect("u:a", &["word-not-found"]);
        assert_eq!(published["diagnostics"][0]["range"], range(2, start, start + 1));
        let from_the_comma = json!({"start": position(2, start - 2), "end": position(99, 99)});
        client.change("u:a", 2, from_the_comma, "");
        client.expect("u:a", &[]);
    }
}

#[test]
fn limits_are_refused_and_recovered_from() {
    const MIB: usize = 1 << 20;
    let mut client = Client::start();
    client.open(URI, "sudoku", &format!("{}\n", "1".repeat(81)).repeat(20));
    let mut expected = vec!["duplicate-digit"; 999];
    expected.push("more-diagnostics");
    let last = &client.expect(URI, &expected)["diagnostics"][999];
    assert!(last["message"].as_str().unwrap().starts_with("640 more"));

    client.change(URI, 2, Value::Null, &" ".repeat(16 * MIB + 1));
    client.expect(URI, &["too-large"]);
    client.change(URI, 3, Value::Null, VALID);
    client.expect(URI, &[]);

    // A frame that is too large even to read.
    let start =
        format!(r#"{{"method":"textDocument/didChange","params":{{"textDocument":{{"uri":"{URI}""#);
    client.raw(format!("Content-Length: {}\r\n\r\n{start}", start.len() + 129 * MIB).as_bytes());
    for _ in 0..129 {
        client.raw(&[b' '; MIB]);
    }
    client.expect(URI, &["too-large"]);
    client.change(URI, 5, Value::Null, &typo());
    client.expect(URI, DUPLICATES);
}
