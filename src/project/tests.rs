use std::fs;
use std::time::Duration;

use expect_test::expect;
use syntax::{Code, Severity};

use super::*;

/// Reads a project that stands in `inner`, beside a word list and a puzzle.
fn read(text: &str) -> Arc<Project> {
    let outer = tempfile::tempdir().unwrap();
    let inner = outer.path().join("inner");
    fs::create_dir_all(inner.join("deep")).unwrap();
    for (name, text) in [("../secret.txt", "x"), ("words.txt", "cat"), ("a.sudoku", "")] {
        fs::write(inner.join(name), text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret.txt", inner.join("link.txt")).unwrap();
    fs::write(inner.join(FILE_NAME), text).unwrap();
    Projects::default().of_file(&inner.join("deep/b.sudoku"))
}

fn mistakes(text: &str) -> String {
    let line = |it: &Mistake| format!("{} | {}\n", it.span.of(text), it.message);
    read(text).mistakes.iter().map(line).collect()
}

#[test]
fn flags_override_the_project_which_overrides_the_defaults() {
    let project = read(
        "time-limit = 3\nword-rule = 'snake, diagonal'\n[severity]\nundecided = 'off'\nambiguous = 'error'",
    );
    let flags =
        Choices { severities: vec![(Code::Undecided, Some(Severity::Hint))], ..Choices::default() };
    let settings = project.settings(Settings::default(), &flags);
    assert_eq!(settings.time_limit, Duration::from_secs(3));
    assert_eq!(settings.word_rules, ["snake", "diagonal"]);
    assert!(settings.sudoku_rules.is_empty());
    assert_eq!(settings.severity(Code::Undecided), Some(Severity::Hint));
    assert_eq!(settings.severity(Code::Ambiguous), Some(Severity::Error));
    let flags = Choices { word_rules: Some(vec!["boggle".into()]), ..Choices::default() };
    assert_eq!(project.settings(Settings::default(), &flags).word_rules, ["boggle"]);
}

#[test]
fn each_mistake_has_its_place_and_spoils_no_other_key() {
    let text = "time_limit = 3\nword-rule = 'zigzag'\nsimilar = true\n\
        [severity]\nundecidd = 'off'\nambiguous = 'loud'\n\
        [book]\ntitle = 7\npage-size = '6x9'\nper-page = 3\nlanguage = 'Russian language'\n\
        [[book.chapter]]\nfile = 'words.txt'\n[[book.chapter]]\nfile = 'a.sudoku'\nfont = 1\n\
        [[book.chapter]]\ntitle = 'Lost'\n";
    expect![[r#"
        time_limit | `time_limit` is not a setting; did you mean `time-limit`?
        'zigzag' | `word-rule` is ignored: it must be snake, boggle, straight or strands
        undecidd | `undecidd` is not a diagnostic code; did you mean `undecided`?
        'loud' | `ambiguous` is ignored: it must be error, warning, information, hint or off
        7 | `title` is ignored: it must be text in quotation marks
        '6x9' | `page-size` is ignored: it must be A4, A5, B5, Letter, Legal, or a width and a height with their unit, such as 6x9in or 170x240mm
        3 | `per-page` is ignored: it must be 1, 2, 4 or 6
        'Russian language' | `language` is ignored: it must be a language code, such as en, ru or pt-BR
        'words.txt' | `file` is ignored: it must name a .sudoku or .wordgrid file
        font | `font` is not a setting; the settings here are file, title, introduction, per-page, instructions and new
        [[book.chapter]] | `chapter` is ignored: it needs a `file`
    "#]].assert_eq(&mistakes(text));
    let project = read(text);
    assert_eq!((project.choices.finds_similar, project.book.chapters.len()), (Some(true), 1));
}

#[test]
fn broken_toml_and_impossible_pages_are_named() {
    let texts = ["similar = true\ntitle = Mine", "[book]\npage-size = 'A5'\nmargin = '3in'"];
    expect![[r#"
        Mine | this is not valid TOML: string values must be quoted, expected literal string
        [book] | `book` is ignored: the margins and the gutter leave less than 50 mm of the page
    "#]]
    .assert_eq(&texts.map(mistakes).concat());
    assert_eq!(read(texts[0]).choices.finds_similar, None);
}

#[test]
fn no_path_leads_outside_the_folder() {
    assert!(read("dictionary = './words.txt'").choices.dictionary.is_some());
    let link = cfg!(unix).then_some("link.txt");
    for path in ["../secret.txt", "deep/../../secret.txt", "/", "deep"].into_iter().chain(link) {
        let project = read(&format!("dictionary = '{path}'"));
        assert!(project.choices.dictionary.is_none(), "{path}");
        assert!(project.mistakes[0].message.contains("inside the project's folder"), "{path}");
    }
}

#[test]
fn a_chapter_needs_a_file_or_a_sound_recipe_for_one() {
    let chapters = [
        "'gone.sudoku'",
        "'b.sudoku'\nnew = { cout = 3, difficulty = 'easy-hard', size = 3, daily = '31.1.2027' }",
        "'c.sudoku'\nnew = { jigsaw = true, rating = 3 }",
        "'d.wordgrid'\nnew = { count = 0 }",
        "'../e.sudoku'\nnew = {}",
        "'f.sdk'\nnew = {}",
    ];
    let text = chapters.map(|it| format!("[[book.chapter]]\nfile = {it}\n")).concat();
    expect![[r#"
        'gone.sudoku' | `file` is ignored: there is no such file; make it, or say what to generate with `new`
        cout | `cout` is not a setting; did you mean `count`?
        'easy-hard' | `difficulty` is ignored: it must be easy, medium, hard, expert or extreme
        3 | `size` is ignored: give a number from 4 to 25
        '31.1.2027' | `daily` is ignored: give a date with its year first, such as 2027-01-31
        { jigsaw = true, rating = 3 } | `new` is ignored: a rating is only for classic sudoku; give a difficulty instead
        { count = 0 } | `new` is ignored: it needs a `list`, which names the file with the words
        0 | `count` is ignored: it must be a number from 1 to 10000
        '../e.sudoku' | `file` is ignored: it must name a file inside the project's folder
        {} | `new` is ignored: new puzzles go into a .sudoku file
    "#]].assert_eq(&mistakes(&text));
}

#[test]
fn a_book_reaches_no_file_outside_its_folder() {
    let keys = ["front = ['../secret.txt']", "copyright = '/secret.txt'", "font = '../secret.ttf'"];
    let list = "[[book.chapter]]\nfile = 'b.wordgrid'\nnew = { list = '../secret.txt' }";
    for line in keys.into_iter().chain([list]) {
        assert!(
            mistakes(&format!("[book]\n{line}")).contains("inside the project's folder"),
            "{line}"
        );
    }
}
