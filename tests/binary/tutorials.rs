//! The pages of the manual that a reader follows step by step.
//!
//! A block after "`NAME`:" is saved under that name. Each command in an `sh` block must succeed
//! without a warning, and each in a `console` block must print what the page shows.

use std::fs;

use crate::program::Folder;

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
    assert_eq!((outcome.status, outcome.err.as_str()), (0, ""), "{line}\n{}", outcome.out);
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

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn the_first_sudoku() {
    assert!(read(&follow("sudoku-tutorial.md"), "first.html").contains("Answer: My first sudoku"));
}

#[test]
fn the_first_word_search() {
    let html = read(&follow("wordgrid-tutorial.md"), "words.html");
    assert_eq!(html.matches("<i></i>").count(), "Goodpet".len());
    assert!(html.contains("<li>watering can</li>") && html.contains("Hidden message: Good pet"));
}

#[test]
fn the_book_of_sixty_puzzles() {
    let html = read(&follow("books.md"), "book.html");
    assert_eq!(
        [html.matches("<h2>Puzzle ").count(), html.matches("<h3>Puzzle ").count()],
        [60, 60]
    );
    let chapters = html.split("<h1>").skip(2).map(|rest| rest.split_once('<').unwrap().0);
    assert_eq!(Vec::from_iter(chapters), ["Easy", "Hard", "Killer sudoku", "Word searches"]);
    assert!(html.contains("size: 432.00pt 648.00pt;"));
}
