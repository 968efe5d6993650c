//! The pages of the manual that a reader follows step by step.
//!
//! A block after "`NAME`:" is saved under that name. Each command in an `sh` block must succeed
//! without a warning, and each in a `console` block must print what the page shows.

use std::fs;

use crate::program::{Folder, top_headings};

fn follow(page: &str) -> Folder {
    let root = env!("CARGO_MANIFEST_DIR");
    let folder = Folder::with(&[]);
    for example in fs::read_dir(format!("{root}/examples")).unwrap().map(Result::unwrap) {
        let name = format!("examples/{}", example.file_name().display());
        folder.write(&name, fs::read(example.path()).unwrap());
    }
    let page = fs::read_to_string(format!("{root}/docs/{page}")).unwrap().replace("\r\n", "\n");
    let parts: Vec<_> = page.split("```").collect();
    for [prose, block] in parts.as_chunks().0 {
        let (kind, text) = block.split_once('\n').unwrap();
        let name = prose.trim_end().strip_suffix("`:").and_then(|it| it.rsplit('`').next());
        match (kind, name) {
            ("sh", _) => text.lines().for_each(|line| succeed(&folder, line)),
            ("console", _) => text.split("$ ").skip(1).for_each(|step| compare(&folder, step)),
            (_, Some(name)) => folder.write(name, text),
            (_, None) => {}
        }
    }
    folder
}

fn succeed(folder: &Folder, line: &str) {
    let (command, file) = line.split_once(" > ").unwrap_or((line, "output"));
    // The shell makes the file before it runs the command.
    folder.write(file, "");
    let outcome = folder.run(command.strip_prefix("puzzle-ls ").unwrap(), "");
    let is_calm = outcome.err.lines().all(|line| line.starts_with("note: "));
    assert!(outcome.status == 0 && is_calm, "{line}\n{}{}", outcome.out, outcome.err);
    folder.write(file, outcome.out);
}

/// An ellipsis stands for the rest of the output.
fn compare(folder: &Folder, step: &str) {
    let (command, shown) = step.split_once('\n').unwrap();
    let printed = folder.run(command.strip_prefix("puzzle-ls ").unwrap(), "").out;
    match shown.strip_suffix("…\n") {
        Some(start) => assert!(printed.starts_with(start), "{command}\n{printed}"),
        None => assert_eq!(printed, shown, "{command}"),
    }
}

/// The HTML that has the same pages as a PDF which the reader has made.
fn pages(folder: &Folder, pdf: &str, sources: &str) -> String {
    assert!(fs::read(folder.path(pdf)).unwrap().starts_with(b"%PDF-"));
    folder.run(&format!("export --to html {sources}"), "").out
}

#[test]
fn the_first_sudoku() {
    let html = pages(&follow("sudoku-tutorial.md"), "first.pdf", "first.sudoku");
    assert!(html.contains("Answer: My first sudoku"));
}

#[test]
fn the_first_word_search() {
    let html = pages(&follow("wordgrid-tutorial.md"), "words.pdf", "pets.wordgrid garden.wordgrid");
    assert_eq!(html.matches("<svg aria-hidden").count(), "Goodpet".len());
    assert!(html.contains(">watering can<") && html.contains("Hidden message: Good pet"));
}

#[test]
fn the_book_of_sixty_puzzles() {
    let folder = follow("publishers.md");
    let html = pages(&folder, "book.pdf", "book");
    assert_eq!(html.matches("<b>Puzzle ").count(), 2 * 60);
    let expected = [
        "Sixty Quiet Evenings",
        "Contents",
        "Welcome",
        "Easy",
        "Harder",
        "Killer sudoku",
        "Word searches",
    ];
    assert_eq!(top_headings(&html), expected);
    assert!(html.contains("size: 432.00pt 648.00pt;"));
    assert!(folder.path("march/2027-03-31-answer.svg").exists());
}

#[test]
fn the_worksheet() {
    let html = pages(&follow("teachers.md"), "farm.pdf", "--worksheet farm.wordgrid");
    assert!(html.contains(">Name<") && html.contains(">It says moo<") && !html.contains("Answer"));
}

#[test]
fn the_reference_pages_on_exports() {
    assert!(follow("exporting.md").path("play.html").exists());
    assert!(follow("books.md").path("book.pdf").exists());
}
