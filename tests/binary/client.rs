//! A small client. The server's input stays open until a test closes it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Client {
    child: Child,
    pub(crate) input: Option<ChildStdin>,
    messages: Receiver<Value>,
    /// What arrived while something else was awaited.
    pub(crate) passed: Vec<Value>,
    next_id: u64,
}

pub(crate) fn position(line: u32, character: u32) -> Value {
    json!({"line": line, "character": character})
}

pub(crate) fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": position(line, start), "end": position(line, end)})
}

pub(crate) fn codes(published: &Value) -> Vec<&str> {
    published["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["code"].as_str().unwrap())
        .collect()
}

impl Client {
    pub(crate) fn start() -> Client {
        Client::with(json!({}), Value::Null).0
    }

    /// Also gives the server's capabilities.
    pub(crate) fn with(capabilities: Value, options: Value) -> (Client, Value) {
        let mut child = Command::new(crate::PROGRAM)
            .arg("--stdio")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let mut body =
                    vec![0; 2 + header["Content-Length:".len()..].trim().parse::<usize>().unwrap()];
                let _ = output
                    .read_exact(&mut body)
                    .map(|()| sender.send(serde_json::from_slice(&body).unwrap()));
                header.clear();
            }
        });
        let mut client =
            Client { input: child.stdin.take(), child, messages, passed: Vec::new(), next_id: 0 };
        let offer = client.request("initialize", json!({"capabilities": capabilities, "initializationOptions": options, "rootUri": "not a uri"}));
        client.notify("initialized", json!({}));
        (client, offer["capabilities"].clone())
    }

    pub(crate) fn raw(&mut self, bytes: &[u8]) {
        self.input.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub(crate) fn frame(&mut self, body: &[u8]) {
        self.raw(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.frame(
            json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string().as_bytes(),
        );
    }

    pub(crate) fn send(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.frame(
            json!({"jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params})
                .to_string()
                .as_bytes(),
        );
        self.next_id
    }

    pub(crate) fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.passed.iter().position(&is_wanted) {
                return self.passed.remove(index);
            }
            self.passed.push(
                self.messages
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|error| panic!("{error} after {:?}", self.passed)),
            );
        }
    }

    pub(crate) fn response(&mut self, id: u64) -> Value {
        self.wait(|message| message["id"] == id && message["method"].is_null())
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let response = self.response(id);
        assert!(response["error"].is_null(), "{response}");
        response["result"].clone()
    }

    /// Waits for a request of the server, answers it, and gives its parameters.
    pub(crate) fn answer(&mut self, method: &str, result: Value) -> Value {
        let request = self.wait(|message| message["method"] == method);
        self.frame(
            json!({"jsonrpc": "2.0", "id": request["id"], "result": result}).to_string().as_bytes(),
        );
        request["params"].clone()
    }

    /// `more` is added to the parameters.
    pub(crate) fn ask(&mut self, method: &str, uri: &str, mut more: Value) -> Value {
        more["textDocument"] = json!({"uri": uri});
        self.request(method, more)
    }

    pub(crate) fn open(&mut self, uri: &str, language: &str, text: &str) {
        self.notify("textDocument/didOpen", json!({"textDocument": {"uri": uri, "languageId": language, "version": 1, "text": text}}));
    }

    pub(crate) fn change(&mut self, uri: &str, version: u64, range: Value, text: &str) {
        self.notify("textDocument/didChange", json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"range": range, "text": text}]}));
    }

    /// Waits until the document has diagnostics with just these codes.
    pub(crate) fn expect(&mut self, uri: &str, expected: &[&str]) -> Value {
        let is_wanted = |it: &Value| {
            it["method"] == "textDocument/publishDiagnostics"
                && it["params"]["uri"] == uri
                && codes(&it["params"]) == expected
        };
        self.wait(is_wanted)["params"].clone()
    }

    pub(crate) fn exit_status(mut self) -> Option<i32> {
        while self
            .messages
            .recv_timeout(PATIENCE)
            .inspect_err(|error| assert_eq!(*error, RecvTimeoutError::Disconnected))
            .is_ok()
        {}
        self.child.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
