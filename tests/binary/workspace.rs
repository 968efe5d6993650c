//! What the server says of the files that are not open.

use std::fs;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::client::{Client, position, range};
use crate::program::Folder;
use crate::{VALID, WORDS, endless, typo};

const TYPO: [&str; 3] = ["duplicate-digit"; 3];

fn uri(folder: &Folder, name: &str) -> String {
    Url::from_file_path(folder.path("").canonicalize().unwrap().join(name)).unwrap().into()
}

fn start(folder: &Folder, options: Value) -> Client {
    let root = uri(folder, "");
    Client::initialized(
        json!({"capabilities": {}, "rootUri": root, "initializationOptions": options}),
    )
}

fn symbols(client: &mut Client, query: &str) -> Vec<String> {
    let found = client.request("workspace/symbol", json!({"query": query}));
    found.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn closed_files_are_followed_on_disk_and_an_open_one_takes_their_place() {
    let folder = Folder::with(&[("a.sudoku", typo().as_bytes())]);
    let (a, b) = (uri(&folder, "a.sudoku"), uri(&folder, "new/b c.wordgrid"));
    let mut client = start(&folder, Value::Null);
    client.expect(&a, &TYPO);
    for _ in 0..2 {
        folder.write("new/b c.wordgrid", WORDS);
        client.expect(&b, &["word-not-found"]);
        fs::remove_dir_all(folder.path("new")).unwrap();
        client.expect(&b, &[]);
    }
    client.open(&a, "sudoku", VALID);
    assert!(client.expect(&a, &[])["version"].is_number());
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": a}}));
    client.expect(&a, &[]);
    client.expect(&a, &TYPO);
    folder.write("a.sudoku", format!("{VALID}\n"));
    client.expect(&a, &[]);
}

#[test]
fn a_folder_may_come_back_and_a_project_file_appear_above_it() {
    let folder = Folder::with(&[("above/root/a.sudoku", typo().as_bytes())]);
    let (root, a) = (uri(&folder, "above/root"), uri(&folder, "above/root/a.sudoku"));
    let mut client = Client::initialized(json!({"capabilities": {}, "rootUri": root}));
    for _ in 0..2 {
        client.expect(&a, &TYPO);
        fs::remove_dir_all(folder.path("above")).unwrap();
        client.expect(&a, &[]);
        folder.write("above/root/a.sudoku", typo());
    }
    client.expect(&a, &TYPO);
    folder.write("puzzle-ls.toml", "[severity]\nduplicate-digit = \"off\"\n");
    client.expect(&a, &[]);
}

#[test]
fn an_open_file_that_is_renamed_leaves_no_problems_and_no_original_behind() {
    let project = ("puzzle-ls.toml", &b"similar = true"[..]);
    let folder = Folder::with(&[("a.sudoku", typo().as_bytes()), project]);
    let (a, b) = (uri(&folder, "a.sudoku"), uri(&folder, "b.sudoku"));
    let mut client = start(&folder, Value::Null);
    client.open(&a, "sudoku", &typo());
    client.wait(|message| message["params"]["version"] == 1);
    fs::rename(folder.path("a.sudoku"), folder.path("b.sudoku")).unwrap();
    client.expect(&a, &[]);
    client.expect(&b, &TYPO);
    // Someone who goes on typing in it still gets help.
    client.change(&a, 2, range(0, 2, 3), "1");
    client.wait(|it| it["params"]["version"] == 2 && it["params"]["diagnostics"] != json!([]));
}

#[test]
fn it_skips_what_check_skips_is_not_held_up_by_hard_files_and_can_be_turned_off() {
    let (titled, endless) = (format!("title: Hidden\n{}", typo()), endless());
    let folder = Folder::with(&[
        (".ignore", b"drafts"),
        (".hidden/a.sudoku", titled.as_bytes()),
        ("drafts/a.sudoku", titled.as_bytes()),
        ("z.sudoku", typo().as_bytes()),
    ]);
    (0..20).for_each(|number| folder.write(&format!("{number}.wordgrid"), &endless));
    let mut client = start(&folder, json!({"timeLimit": 1e6}));
    client.expect(&uri(&folder, "z.sudoku"), &TYPO);
    assert!(symbols(&mut client, "").is_empty());
    folder.write(".ignore", "");
    client.expect(&uri(&folder, "drafts/a.sudoku"), &TYPO);
    let settings = json!({"settings": {"puzzle-ls": {"checkWorkspace": false}}});
    client.notify("workspace/didChangeConfiguration", settings);
    client.expect(&uri(&folder, "z.sudoku"), &[]);
}

#[test]
fn the_project_file_is_followed_and_the_editor_overrides_it() {
    let folder = Folder::with(&[
        ("puzzle-ls.toml", b"word-rule = 'boggle'\ntime-limt = 1"),
        ("closed.wordgrid", WORDS.as_bytes()),
    ]);
    let (project, open) = (uri(&folder, "puzzle-ls.toml"), uri(&folder, "open.wordgrid"));
    // Without any workspace folder, the project of the open file serves as one.
    let mut client = Client::start();
    client.open(&open, "wordgrid", "A X\nX B\nwords: AB\n");
    client.expect(&open, &[]);
    client.expect(&uri(&folder, "closed.wordgrid"), &["word-not-found"]);
    let mistakes = client.wait(|message| message["params"]["uri"] == project);
    assert_eq!(mistakes["params"]["diagnostics"][0]["range"], range(1, 0, 9));

    folder.write("puzzle-ls.toml", "word-rule = 'snake'\n[severity]\nword-not-found = 'hint'");
    assert_eq!(client.expect(&open, &["word-not-found"])["diagnostics"][0]["severity"], 4);
    client.expect(&project, &[]);
    let settings = json!({"settings": {"puzzle-ls": {"wordRule": "boggle"}}});
    client.notify("workspace/didChangeConfiguration", settings);
    client.expect(&open, &[]);
}

#[test]
fn a_copy_points_at_its_original_until_that_is_edited() {
    let mirrored: String = VALID.trim().chars().rev().collect();
    let folder = Folder::with(&[
        ("puzzle-ls.toml", b"similar = true"),
        ("a.sudoku", VALID.as_bytes()),
        ("b.sudoku", mirrored.as_bytes()),
    ]);
    let (a, b) = (uri(&folder, "a.sudoku"), uri(&folder, "b.sudoku"));
    let mut client = start(&folder, Value::Null);
    let copy = client.expect(&b, &["similar-puzzle"])["diagnostics"][0].take();
    assert_eq!(
        copy["relatedInformation"][0]["location"],
        json!({"uri": a, "range": range(0, 0, 9)})
    );
    client.open(&a, "sudoku", &format!("\n{VALID}"));
    client.wait(|it| {
        it["params"]["diagnostics"][0]["message"]
            .as_str()
            .is_some_and(|it| it.ends_with("at a.sudoku:2"))
    });
    client.change(&a, 2, range(1, 2, 3), "4");
    client.expect(&b, &[]);
}

#[test]
fn symbols_come_from_the_editor_for_open_files_and_from_added_folders() {
    let folder = Folder::with(&[("a.sudoku", format!("title: Old name\n{VALID}").as_bytes())]);
    let other = Folder::with(&[("b.wordgrid", format!("\ntitle: Новое имя\n{WORDS}").as_bytes())]);
    let mut client = start(&folder, json!({"checkWorkspace": false}));
    assert_eq!(symbols(&mut client, "old"), ["Old name"]);
    client.open(&uri(&folder, "a.sudoku"), "sudoku", &format!("title: New name\n{VALID}"));
    let event =
        json!({"added": [{"uri": uri(&other, ""), "name": "other"}], "removed": [{"uri": "?"}]});
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    assert_eq!(symbols(&mut client, ""), ["New name", "Новое имя"]);
    let found = client.request("workspace/symbol", json!({"query": "нов ИМ"}));
    assert_eq!(found[0]["location"]["range"]["start"], position(1, 0));
}
