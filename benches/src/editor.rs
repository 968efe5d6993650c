//! The server over its standard streams, against one that does nothing.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::{LanguageServer, LspService, lsp_types as lsp};

use crate::{classic_set, memory, memory_row, read, role, row, seconds, time};

struct Idle(tower_lsp::Client);

impl Idle {
    async fn publish(&self, uri: lsp::Url, version: i32) {
        self.0.publish_diagnostics(uri, Vec::new(), Some(version)).await;
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Idle {
    async fn initialize(&self, _: lsp::InitializeParams) -> Result<lsp::InitializeResult> {
        Ok(Default::default())
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: lsp::DidOpenTextDocumentParams) {
        self.publish(params.text_document.uri, params.text_document.version).await;
    }

    async fn did_change(&self, params: lsp::DidChangeTextDocumentParams) {
        self.publish(params.text_document.uri, params.text_document.version).await;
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

    /// Overwrites the text from a line and a column on.
    fn edit(&mut self, line: usize, column: usize, text: &str) -> f64 {
        self.version += 1;
        let at = |column: usize| json!({"line": line, "character": column});
        let params = json!({
            "textDocument": {"uri": "file:///a", "version": self.version},
            "contentChanges": [
                {"range": {"start": at(column), "end": at(column + text.len())}, "text": text},
            ],
        });
        let mark = format!("\"version\":{}", self.version);
        self.exchange(json!({"method": "textDocument/didChange", "params": params}), &mark)
    }

    fn hover(&mut self, column: usize) -> f64 {
        let params = json!({
            "textDocument": {"uri": "file:///a"},
            "position": {"line": 0, "character": column},
        });
        self.exchange(json!({"id": 1, "method": "textDocument/hover", "params": params}), "result")
    }

    fn memory(&self, figure: &str) -> Option<f64> {
        memory(self.child.id(), figure)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// The product and the idle server, with the same document.
struct Pair {
    ours: Session,
    idle: Session,
}

impl Pair {
    fn open(language: &str, text: &str) -> Pair {
        let open = |server| Session::open(server, language, text);
        Pair { ours: open("product"), idle: open("idle-server") }
    }

    fn edit(&mut self, line: usize, column: usize, text: &str) -> (f64, f64) {
        (self.ours.edit(line, column, text), self.idle.edit(line, column, text))
    }
}

fn percentile(times: &mut [f64], share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() as f64 * share) as usize]
}

/// Prints the medians of our times and the idle server's.
fn compare(work: &str, times: impl Iterator<Item = (f64, f64)>) {
    let (mut ours, mut idle): (Vec<_>, Vec<_>) = times.unzip();
    let work = format!("{work} (99th percentile {})", time(percentile(&mut ours, 0.99)));
    row(&work, percentile(&mut ours, 0.5), percentile(&mut idle, 0.5));
}

fn reversed(puzzle: &str) -> String {
    puzzle.chars().rev().collect()
}

/// Each edit leads to a text that the server has not seen, so no cache can answer for it.
pub(crate) fn run(corpora: &Path) {
    let collection = read(&classic_set(corpora, "17-clue"));
    let puzzles: Vec<&str> = collection.lines().filter(|line| line.len() == 81).collect();
    let mut rng = fastrand::Rng::with_seed(4);
    one_sudoku(&puzzles);
    word_search(&mut rng);
    many_sudoku(&collection, &puzzles, &mut rng);
    heavy_rules();
    long_session(&puzzles);
}

fn one_sudoku(puzzles: &[&str]) {
    let mut pair = Pair::open("sudoku", puzzles[0]);
    let edits = puzzles[1..3000].iter().map(|puzzle| pair.edit(0, 0, puzzle));
    compare("An edit to its diagnostics, in one 9 by 9", edits);

    let hovers = (3000..5000).map(|index| {
        pair.ours.edit(0, 0, puzzles[index]);
        (pair.ours.hover(index % 81), pair.idle.hover(0))
    });
    compare("Hover on a 9 by 9", hovers);

    let start = |server| seconds(|| drop(Session::open(server, "sudoku", puzzles[0])));
    let starts = (0..100).map(|_| (start("product"), start("idle-server")));
    compare("Start-up to the first diagnostics", starts);
}

/// Each row is two words with a filler letter between them, which the edits change.
fn word_search(rng: &mut fastrand::Rng) {
    let rows: Vec<String> = (0..15).map(|_| (0..15).map(|_| rng.uppercase()).collect()).collect();
    let list: String = rows.iter().map(|row| format!("{}\n{}\n", &row[..7], &row[8..])).collect();
    let text = format!("rules: straight\n{}\n\nwords:\n{list}", rows.join("\n"));
    let mut pair = Pair::open("wordgrid", &text);
    let edits = (0..3000).map(|_| pair.edit(rng.usize(1..=15), 7, &rng.uppercase().to_string()));
    compare("An edit, in a 15 by 15 word search of 30 words", edits);
}

fn many_sudoku(collection: &str, puzzles: &[&str], rng: &mut fastrand::Rng) {
    let mut pair = Pair::open("sudoku", collection);
    let first = collection.lines().position(|line| line.len() == 81).unwrap();
    let edits = (0..600).map(|_| {
        let index = rng.usize(..puzzles.len());
        pair.edit(first + index, 0, &reversed(puzzles[index]))
    });
    compare("An edit, in 49,158 puzzles", edits);
    let [ours, idle] = [&pair.ours, &pair.idle].map(|session| session.memory("VmHWM"));
    memory_row("Its peak memory, against the idle server's", ours, idle);
}

/// The baseline is the first check, which has to compile the rules.
fn heavy_rules() {
    let section = |index| {
        let rule = format!("sum((r1c1 + k * r2c2) % {} == 1 for k in range(20000)) > 2", index + 5);
        format!("title: {index}\nrequire: {rule}\n1234\n3412\n2143\n4321\n")
    };
    let mut session = None;
    let first = seconds(|| {
        session = Some(Session::open("product", "sudoku", &String::from_iter((0..60).map(section))))
    });
    let Some(mut session) = session else { return };
    // A slow check is published in parts, and this waits for the last.
    let first = first + session.edit(0, 0, "t");
    let ask = |method| {
        let (method, params) =
            (format!("textDocument/{method}"), json!({"textDocument": {"uri": "file:///a"}}));
        session.exchange(json!({"id": 1, "method": method, "params": params}), "\"id\":1")
    };
    let times = ["documentSymbol", "codeLens", "semanticTokens/full", "foldingRange"].map(ask);
    row(
        "Symbols, lenses, colours and folds of 60 heavy rules, against the first check",
        times.iter().sum(),
        first,
    );
}

fn long_session(puzzles: &[&str]) {
    let mut session = Session::open("product", "sudoku", puzzles[0]);
    let forwards = puzzles.iter().map(|&puzzle| puzzle.to_owned());
    let mut texts = forwards.chain(puzzles.iter().map(|puzzle| reversed(puzzle))).cycle();
    let mut memory_after = |edits: usize| {
        for text in texts.by_ref().take(edits) {
            session.edit(0, 0, &text);
        }
        session.memory("VmRSS")
    };
    // By then the cache has filled.
    let early = memory_after(100_000);
    let late = memory_after(100_000);
    memory_row("Memory after 200,000 edits, against 100,000", late, early);
}
