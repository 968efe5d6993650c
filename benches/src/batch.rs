//! Whole processes.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::solver::peer_puzzles;
use crate::{classic_set, memory, memory_row, race, read, role, row};

pub(crate) fn peer(path: &str) {
    assert!(
        peer_puzzles(&read(Path::new(path)))
            .iter()
            .all(|puzzle| puzzle.solutions_count_up_to(2) == 1)
    );
}

pub(crate) fn check(path: &Path, threads: usize) -> Command {
    let mut command = role("product");
    command
        .args(["check", "--format", "short"])
        .arg(path)
        .env("RAYON_NUM_THREADS", threads.to_string());
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

pub(crate) fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

/// Different puzzles, made by renaming the digits of those in `text`.
fn collection(text: &str, count: usize) -> tempfile::NamedTempFile {
    let (mut rng, mut names) = (fastrand::Rng::with_seed(1), *b"123456789");
    let mut bytes = Vec::new();
    while bytes.len() < count * 82 {
        rng.shuffle(&mut names);
        let lines = text
            .lines()
            .filter(|line| line.len() == 81)
            .flat_map(|line| line.bytes().chain([b'\n']));
        bytes.extend(lines.map(|byte| {
            if (b'1'..=b'9').contains(&byte) { names[usize::from(byte - b'1')] } else { byte }
        }));
    }
    let mut file = tempfile::NamedTempFile::with_suffix(".sudoku").unwrap();
    file.write_all(&bytes[..count * 82]).unwrap();
    file
}

pub(crate) fn run(corpora: &Path) {
    for name in ["17-clue", "top1465", "hardest-11plus", "hardest-1106"] {
        let path = classic_set(corpora, name);
        let [ours, peer] =
            race(9, [&|| succeed(&mut check(&path, 1)), &|| succeed(role("peer").arg(&path))]);
        row(&format!("`check` on one thread, {name}"), ours, peer);
    }
    let text = read(&classic_set(corpora, "17-clue"));
    let (small, large) = (collection(&text, 100_000), collection(&text, 1_000_000));
    let [two, one, tenth] = race(
        3,
        [
            &|| succeed(&mut check(large.path(), 2)),
            &|| succeed(&mut check(large.path(), 1)),
            &|| succeed(&mut check(small.path(), 2)),
        ],
    );
    row("`check` of a million puzzles, one thread against two", one, two);
    row("`check` of a million puzzles, against 100,000", two, tenth);

    let (mut child, mut peak) = (check(large.path(), 2).spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        peak = memory(child.id(), "VmHWM").or(peak);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    memory_row("Its peak memory, against the file's size", peak, Some(82.0));
}
