//! Whole books as PDF, with their answers.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

use crate::batch::{collection, peak_memory, succeed};
use crate::{classic_set, memory_row, race, read, role, row};

pub(crate) fn run(corpora: &Path) {
    let clues = read(&classic_set(corpora, "17-clue"));
    let kinds: [(&str, &dyn Fn(usize) -> NamedTempFile); 3] = [
        ("new sudoku", &|count| {
            generated(".sudoku", &["sudoku", "--difficulty", "easy,medium"], count)
        }),
        ("17-clue sudoku, which it rates", &|count| collection(&clues, count)),
        ("word searches", &word_searches),
    ];
    for (name, make) in kinds {
        let (thick, thin) = (make(10_000), make(1000));
        let [long, short] =
            race(2, [&|| succeed(&mut export(&thick)), &|| succeed(&mut export(&thin))]);
        row(&format!("A book of 10,000 {name}, against 1,000"), long, short);
        memory_row(
            "Its peak memory",
            peak_memory(&mut export(&thick)),
            peak_memory(&mut export(&thin)),
        );
    }
}

fn export(file: &NamedTempFile) -> Command {
    let mut command = role("product");
    command.args(["export", "--to", "pdf", "--title", "Book"]).arg(file.path());
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// Each has 20 of 200 made-up words in a grid of 15 by 15.
fn word_searches(count: usize) -> NamedTempFile {
    let (mut rng, mut list) = (fastrand::Rng::with_seed(1), NamedTempFile::new().unwrap());
    for _ in 0..200 {
        let word = String::from_iter(
            (0..rng.usize(5..9))
                .map(|_| rng.choice("bdhlmprtvzeo".chars().collect::<Vec<_>>()).unwrap()),
        );
        writeln!(list, "{word}").unwrap();
    }
    let options = ["wordgrid", "--size", "15", "--pick", "20", list.path().to_str().unwrap()];
    generated(".wordgrid", &options, count)
}

fn generated(suffix: &str, options: &[&str], count: usize) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(suffix).unwrap();
    let mut command = role("product");
    command.arg("new").args(options).args(["--seed", "1", "--count", &count.to_string()]);
    succeed(command.stdout(file.reopen().unwrap()).stderr(Stdio::null()));
    file
}
