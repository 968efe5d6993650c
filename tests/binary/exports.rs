//! Exports as files, from the command line and from an editor.

use std::fs;

use serde_json::{Value, json};

use crate::client::Client;
use crate::program::Folder;

const SMALL: &str = "1.34\n3412\n2143\n432.\n";
const RECIPES: &str = "[book]\ntitle = 'Book'\n\
    [[book.chapter]]\nfile = 'a.sudoku'\nnew = { count = 3, size = 4, daily = 2028-02-28 }\n\
    [[book.chapter]]\nfile = 'b.wordgrid'\nnew = { list = 'themes.csv', size = 6, seed = 1 }\n";
const THEMES: &[u8] = b"Theme,Word\nPets,cat\n,dog\nSea,crab\n,wave\n";

fn names(folder: &Folder, inner: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(inner)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn read(folder: &Folder, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.path(name)).unwrap()).into()
}

#[test]
fn the_extension_stands_for_the_format_and_must_agree_with_it() {
    let folder =
        Folder::with(&[("a.sudoku", SMALL.as_bytes()), ("photo.png", b"\x89PNG\r\n\x1a\n")]);
    for (name, start) in
        [("a.PDF", "%PDF-"), ("a.htm", "<!DOCTYPE"), ("a.svg", "<svg"), ("a.png", "\u{fffd}PNG")]
    {
        for _twice in 0..2 {
            assert_eq!(folder.run(&format!("export -o {name} a.sudoku"), "").err, "");
        }
        assert!(read(&folder, name).starts_with(start), "{name}");
    }
    for (flags, cause) in [
        ("--to svg -o b.png", "b.png would not be a .png file"),
        ("-o b.doc", "say what to make"),
        ("-o b.pdf --dpi 600", "only for images"),
        ("-o b.pdf --solution", "use --answers only"),
        ("-o b.svg --answers only", "use --solution"),
        ("-o {date}.png", "only {title} and {n}"),
        ("--to web --worksheet", "needs its answers"),
        ("-o a.png --solution", "a.png is an image without an answer"),
        ("-o photo.png", "photo.png is not an image of a puzzle"),
    ] {
        let refused = folder.run(&format!("export {flags} a.sudoku"), "");
        assert!(refused.status == 2 && refused.err.contains(cause), "{}", refused.err);
    }
    let idle = folder.run("export --to svg --per-page 2 --margin 9mm a.sudoku", "");
    assert!(
        idle.status == 0 && idle.err.ends_with("with --per-page and --margin\n"),
        "{}",
        idle.err
    );
}

#[test]
fn images_have_a_size_and_can_be_named_after_their_titles() {
    let titles = ["../Été: d'or?", "Twin", "twin", "*"]
        .map(|title| format!("title: {title}\nallow: duplicate-puzzle\n{SMALL}"));
    let folder = Folder::with(&[("a.sudoku", titles.concat().as_bytes())]);
    assert_eq!(folder.run("export -o new/{title}.png --width 2in --dpi 150 a.sudoku", "").err, "");
    assert_eq!(names(&folder, "new"), ["puzzle-4.png", "twin-2.png", "twin.png", "été-dor.png"]);
    assert_eq!(fs::read(folder.path("new/twin.png")).unwrap()[16..20], 300_u32.to_be_bytes());

    let image = |flags| {
        folder
            .run(&format!("export --to svg {flags}--language wordgrid -"), "C A T\nwords: cat")
            .out
    };
    assert!(
        image("--word-list ").contains("aria-label=\"cat\"")
            && !image("").contains("aria-label=\"cat\"")
    );
}

#[test]
fn one_command_writes_the_missing_chapters_and_never_replaces_one() {
    let folder = Folder::with(&[("puzzle-ls.toml", RECIPES.as_bytes()), ("themes.csv", THEMES)]);
    let first = folder.run("export -o book.pdf .", "");
    assert!(
        first.status == 0 && first.err.matches("has been generated").count() == 2,
        "{}",
        first.err
    );
    let days = Vec::from_iter(
        read(&folder, "a.sudoku")
            .lines()
            .filter_map(|it| Some(it.strip_prefix("title: ")?.to_owned())),
    );
    assert_eq!(days, ["2028-02-28", "2028-02-29", "2028-03-01"]);
    assert_eq!(folder.run("check --strict .", "").status, 0);

    folder.write("a.sudoku", "11..\n....\n....\n....\n");
    let again = folder.run("export -o book.pdf .", "");
    assert!(
        again.status == 1
            && again.err.contains("duplicate-digit")
            && read(&folder, "a.sudoku").starts_with("11")
    );
}

#[test]
fn a_chapter_that_cannot_be_made_whole_is_not_written() {
    let folder = Folder::with(&[
        ("puzzle-ls.toml", RECIPES.as_bytes()),
        ("themes.csv", b"Theme,Word\nA,cat\nB,hippopotamus\n"),
    ]);
    let refused = folder.run("export -o book.pdf .", "");
    assert!(
        refused.status == 1 && refused.err.contains("b.wordgrid was not written"),
        "{}",
        refused.err
    );
    assert_eq!(names(&folder, ""), ["a.sudoku", "puzzle-ls.toml", "themes.csv"]);
}

#[test]
fn seven_difficulties_are_those_of_the_days_from_monday() {
    let week = "easy,easy,easy,easy,easy,easy,medium";
    let text = crate::program::run(
        &format!("new sudoku --daily 2027-01-02 --count 3 --difficulty {week}"),
        "",
    )
    .out;
    assert_eq!(
        Vec::from_iter(text.lines().filter_map(|it| it.strip_prefix("difficulty: "))),
        ["easy", "medium", "easy"]
    );
}

#[test]
fn files_with_numbers_come_in_their_order() {
    let puzzle = |title| format!("title: {title}\n{SMALL}");
    let folder = Folder::with(&[
        ("p10.sudoku", puzzle("Later").as_bytes()),
        ("p2.sudoku", puzzle("Sooner").as_bytes()),
    ]);
    let html = folder.run("export --to html .", "").out;
    assert!(html.find("Sooner").unwrap() < html.find("Later").unwrap());
}

#[test]
fn an_editor_exports_a_project_with_its_unsaved_text_unless_the_project_file_is_broken() {
    let folder = Folder::with(&[
        ("puzzle-ls.toml", RECIPES.as_bytes()),
        ("themes.csv", THEMES),
        ("a.sudoku", SMALL.as_bytes()),
    ]);
    let uri =
        tower_lsp::lsp_types::Url::from_file_path(folder.path("a.sudoku")).unwrap().to_string();
    let mut client = Client::start();
    client.open(&uri, "sudoku", &format!("title: Unsaved\n{SMALL}"));
    let mut export = |name: &str| -> Value {
        let params = json!({"textDocument": {"uri": uri}, "wholeProject": true, "output": folder.path(name)});
        let id = client.send("puzzle-ls/print", params);
        client.response(id)
    };
    let result = &export("book.html")["result"];
    assert_eq!(result["files"], json!([folder.path("book.html")]));
    assert_eq!(
        result["warnings"],
        json!(["The chapter b.wordgrid was missing, and has been generated."])
    );
    assert!(
        ["Contents", "Unsaved", "crab"].iter().all(|it| read(&folder, "book.html").contains(it))
    );
    assert!(export("a.sudoku")["error"].is_object() && read(&folder, "a.sudoku") == SMALL);

    folder.write("puzzle-ls.toml", "[book]\nper-page = 3\n");
    let refusal = export("other.pdf");
    assert!(
        refusal["error"]["message"]
            .as_str()
            .unwrap()
            .starts_with("Line 2 of puzzle-ls.toml has a mistake")
    );
    assert!(!folder.path("other.pdf").exists());
}

#[test]
fn daily_word_searches_take_turns_with_their_themes_for_so_many_days() {
    let folder = Folder::with(&[("themes.csv", THEMES)]);
    let text = folder.run("new wordgrid --daily 2027-01-31 --count 3 themes.csv", "").out;
    let titles = Vec::from_iter(text.lines().filter_map(|it| it.strip_prefix("title: ")));
    assert_eq!(titles, ["2027-01-31 Pets", "2027-02-01 Sea", "2027-02-02 Pets"]);
}

#[test]
fn a_language_can_be_named_in_itself_and_one_without_labels_is_pointed_out() {
    let grid = crate::program::run("new wordgrid", "alphabet: Français\nchat, chien").out;
    let sheet = |flags: &str| {
        crate::program::run(&format!("export --to html {flags}--language wordgrid -"), &grid)
    };
    assert!(sheet("").out.contains("Trouvez") && sheet("--locale German ").out.contains("Finde"));
    assert!(sheet("--locale ge ").err.contains("no labels or rules in the language `ge`"));
}
