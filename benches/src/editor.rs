//! The server over its standard streams, against one that does nothing.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::{LanguageServer, LspService, lsp_types as lsp};

use crate::{classic_set, memory, memory_row, read, role, row, seconds, time};

struct Idle(tower_lsp::Client);

#[tower_lsp::async_trait]
impl LanguageServer for Idle {
    async fn initialize(&self, _: lsp::InitializeParams) -> Result<lsp::InitializeResult> {
        Ok(Default::default())
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: lsp::DidOpenTextDocumentParams) {
        self.0
            .publish_diagnostics(
                params.text_document.uri,
                Vec::new(),
                Some(params.text_document.version),
            )
            .await;
    }

    async fn did_change(&self, params: lsp::DidChangeTextDocumentParams) {
        self.0
            .publish_diagnostics(
                params.text_document.uri,
                Vec::new(),
                Some(params.text_document.version),
            )
            .await;
    }

    async fn hover(&self, _: lsp::HoverParams) -> Result<Option<lsp::Hover>> {
        Ok(None)
    }
}

#[tokio::main]
pub(crate) async fn idle_server() {
    let (service, socket) = LspService::new(Idle);
    tower_lsp::Server::new(tokio::io::stdin(), tokio::io::stdout(), socket).serve(service).await;
}

struct Session {
    child: Child,
    output: BufReader<ChildStdout>,
    version: usize,
}

impl Session {
    /// Returns when the first diagnostics have come.
    fn open(server: &str, language: &str, text: &str) -> Session {
        let mut child = role(server).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut session =
            Session { output: BufReader::new(child.stdout.take().unwrap()), child, version: 0 };
        session.exchange(
            json!({"id": 0, "method": "initialize", "params": {"capabilities": {}}}),
            "result",
        );
        let document =
            json!({"uri": "file:///a", "languageId": language, "version": 0, "text": text});
        session.exchange(
            json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
            "\"version\":0",
        );
        session
    }

    /// The time from sending a message until one that holds `mark` has been read.
    fn exchange(&mut self, mut message: Value, mark: &str) -> f64 {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        seconds(|| {
            self.child.stdin.as_ref().unwrap().write_all(frame.as_bytes()).unwrap();
            let mut answer = String::new();
            while !answer.contains(mark) {
                answer.clear();
                self.output.read_line(&mut answer).unwrap();
                let length: u64 = answer["Content-Length:".len()..].trim().parse().unwrap();
                (&mut self.output).take(2 + length).read_to_string(&mut answer).unwrap();
            }
        })
    }

    fn edit(&mut self, (line, column, text): &Edit) -> f64 {
        self.version += 1;
        let range = json!({"start": {"line": line, "character": column}, "end": {"line": line, "character": column + text.len()}});
        let params = json!({"textDocument": {"uri": "file:///a", "version": self.version}, "contentChanges": [{"range": range, "text": text}]});
        self.exchange(
            json!({"method": "textDocument/didChange", "params": params}),
            &format!("\"version\":{}", self.version),
        )
    }

    fn hover(&mut self, cell: usize) -> f64 {
        let params = json!({"textDocument": {"uri": "file:///a"}, "position": {"line": 0, "character": cell}});
        self.exchange(json!({"id": 1, "method": "textDocument/hover", "params": params}), "result")
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// Overwrites text from a line and a column on.
type Edit = (usize, usize, String);

fn percentile(mut times: Vec<f64>, share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() as f64 * share) as usize]
}

fn compare(work: &str, (ours, idle): (Vec<f64>, Vec<f64>)) {
    let work = format!("{work} (99th percentile {})", time(percentile(ours.clone(), 0.99)));
    row(&work, percentile(ours, 0.5), percentile(idle, 0.5));
}

/// Each edit leads to a text that the server has not seen, so no cache can answer for it.
pub(crate) fn run(corpora: &Path) {
    let collection = read(&classic_set(corpora, "17-clue"));
    let puzzles: Vec<&str> = collection.lines().filter(|line| line.len() == 81).collect();
    let both = |language: &str, text: &str| {
        ["product", "idle-server"].map(|server| Session::open(server, language, text))
    };
    let edits =
        |work: &str, [ours, idle]: &mut [Session; 2], edits: &mut dyn Iterator<Item = Edit>| {
            compare(work, edits.map(|it| (ours.edit(&it), idle.edit(&it))).unzip())
        };
    let mut rng = fastrand::Rng::with_seed(4);

    let mut sessions = both("sudoku", puzzles[0]);
    edits(
        "An edit to its diagnostics, in one 9 by 9",
        &mut sessions,
        &mut puzzles[1..3000].iter().map(|it| (0, 0, it.to_string())),
    );
    let [ours, idle] = &mut sessions;
    let mut hover = |index: usize| {
        (ours.edit(&(0, 0, puzzles[index].into())), ours.hover(index % 81), idle.hover(0))
    };
    compare("Hover on a 9 by 9", (3000..5000).map(&mut hover).map(|it| (it.1, it.2)).unzip());
    let start = |server| seconds(|| drop(Session::open(server, "sudoku", puzzles[0])));
    compare(
        "Start-up to the first diagnostics",
        (0..100).map(|_| (start("product"), start("idle-server"))).unzip(),
    );

    // Each row is two words with a filler letter between them, which the edits change.
    let rows: Vec<String> = (0..15).map(|_| (0..15).map(|_| rng.uppercase()).collect()).collect();
    let list: String = rows.iter().map(|row| format!("{}\n{}\n", &row[..7], &row[8..])).collect();
    let mut sessions =
        both("wordgrid", &format!("rules: straight\n{}\n\nwords:\n{list}", rows.join("\n")));
    let mut fillers = (0..3000).map(|_| (rng.usize(1..=15), 7, rng.uppercase().into()));
    edits("An edit, in a 15 by 15 word search of 30 words", &mut sessions, &mut fillers);

    let mut sessions = both("sudoku", &collection);
    let first = collection.lines().position(|line| line.len() == 81).unwrap();
    let mut reversed = (0..600)
        .map(|_| rng.usize(..puzzles.len()))
        .map(|index| (first + index, 0, puzzles[index].chars().rev().collect()));
    edits("An edit, in 49,158 puzzles", &mut sessions, &mut reversed);
    memory_row(
        "Its peak memory, against the idle server's",
        memory(sessions[0].child.id(), "VmHWM"),
        memory(sessions[1].child.id(), "VmHWM"),
    );

    let mut session = Session::open("product", "sudoku", puzzles[0]);
    let forwards = puzzles.iter().map(|it| it.to_string());
    let mut texts = forwards.clone().chain(forwards.map(|it| it.chars().rev().collect())).cycle();
    let [early, late] = [50_000, 50_000].map(|count| {
        texts.by_ref().take(count).for_each(|text| _ = session.edit(&(0, 0, text)));
        memory(session.child.id(), "VmRSS")
    });
    memory_row("Memory after 100,000 edits, against 50,000", late, early);
}
