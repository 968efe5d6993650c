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

fn puzzle_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.len() == 81 && !line.starts_with('#'))
}

/// Different puzzles, made by renaming the digits of those in `text`.
pub(crate) fn collection(text: &str, count: usize) -> tempfile::NamedTempFile {
    let (mut rng, mut names) = (fastrand::Rng::with_seed(1), *b"123456789");
    let mut bytes = Vec::new();
    while bytes.len() < count * 82 {
        rng.shuffle(&mut names);
        let lines = puzzle_lines(text).flat_map(|line| line.bytes().chain([b'\n']));
        bytes.extend(lines.map(|byte| {
            if (b'1'..=b'9').contains(&byte) { names[usize::from(byte - b'1')] } else { byte }
        }));
    }
    let mut file = tempfile::NamedTempFile::with_suffix(".sudoku").unwrap();
    file.write_all(&bytes[..count * 82]).unwrap();
    file
}

/// The puzzles alone, as other solvers want them.
fn plain_copy(path: &Path, most: usize) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::with_suffix(".sudoku").unwrap();
    let text = read(path);
    let lines = puzzle_lines(&text).take(most).map(|line| format!("{line}\n"));
    file.write_all(String::from_iter(lines).as_bytes()).unwrap();
    file
}

/// In a peer's command, `FILE` stands for the puzzles.
fn against_solvers(name: &str, path: &Path, peers: &[&str]) {
    let file = plain_copy(path, usize::MAX);
    let path = file.path().to_str().unwrap();
    let ours = || succeed(&mut check(file.path(), 1));
    let mut results =
        vec![("the `sudoku` crate", race(9, [&ours, &|| succeed(role("peer").arg(path))]))];
    for peer in peers {
        let words = Vec::from_iter(peer.split(' ').map(|it| if it == "FILE" { path } else { it }));
        let theirs = || succeed(Command::new(words[0]).args(&words[1..]).stdout(Stdio::null()));
        results.push((words[0], race(9, [&ours, &theirs])));
    }
    for (peer, [ours, theirs]) in results {
        row(&format!("`check` on one thread, {name}, against {peer}"), ours, theirs);
    }
}

/// `earlier` is another release of the program.
pub(crate) fn explain(corpora: &Path, earlier: Option<&str>) {
    let Some(earlier) = earlier else { return };
    let explain = |mut command: Command, path: &Path| {
        succeed(
            command.arg("explain").arg(path).env("RAYON_NUM_THREADS", "1").stdout(Stdio::null()),
        );
    };
    for (name, most) in [("17-clue", 3000), ("top1465", 100)] {
        let file = plain_copy(&classic_set(corpora, name), most);
        let [ours, theirs] = race(
            3,
            [&|| explain(role("product"), file.path()), &|| {
                explain(Command::new(earlier), file.path())
            }],
        );
        row(
            &format!("`explain` of the first {most} of {name}, against the earlier release"),
            ours,
            theirs,
        );
    }
}

pub(crate) fn run(corpora: &Path, peers: &[&str]) {
    for name in ["17-clue", "top1465", "hardest-11plus", "hardest-1106"] {
        against_solvers(name, &classic_set(corpora, name), peers);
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
    row("`check` of a million puzzles, two threads against one", two, one);
    row("`check` of a million puzzles, against 100,000", two, tenth);

    let peak = peak_memory(&mut check(large.path(), 2));
    memory_row("Its peak memory, against the file's size", peak, Some(82.0));
    copies(corpora, &text);
}

/// Plants a transposed and relabelled copy of every hundredth puzzle in a second file.
fn copies(corpora: &Path, text: &str) {
    let disguised = |line: &str| {
        let relabelled = |cell: usize| match line.as_bytes()[cell % 9 * 9 + cell / 9] {
            digit @ b'1'..=b'9' => b'1' + b'9' - digit,
            empty => empty,
        };
        Vec::from_iter((0..81).map(relabelled).chain([b'\n']))
    };
    let originals = puzzle_lines(text).step_by(100);
    let planted = Vec::from_iter(originals.map(disguised));
    let mut file = tempfile::NamedTempFile::with_suffix(".sudoku").unwrap();
    file.write_all(&planted.concat()).unwrap();
    let found = |flags: &[&str]| {
        let mut command = check(&classic_set(corpora, "17-clue"), 2);
        let output = command.arg(file.path()).args(flags).stdout(Stdio::piped()).output().unwrap();
        String::from_utf8(output.stdout).unwrap().matches("similar-puzzle").count()
    };
    let [similar, plain] = race(
        5,
        [&|| assert_eq!(found(&["--similar"]), planted.len()), &|| assert_eq!(found(&[]), 0)],
    );
    row(&format!("`check --similar` with {} planted copies", planted.len()), similar, plain);
}

pub(crate) fn peak_memory(command: &mut Command) -> Option<f64> {
    let (mut child, mut peak) = (command.spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        peak = memory(child.id(), "VmHWM").or(peak);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    peak
}
