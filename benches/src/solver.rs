//! The solvers alone, to a second solution, on one thread.

use std::path::Path;

use puzzle_ls::internals::Sudoku;

use crate::{classic_set, race, read, row};

const SETS: [(&str, usize); 5] = [
    ("17-clue", 1),
    ("top1465", 1),
    ("hardest-11plus", 1),
    ("hardest-1106", 1),
    ("two-solutions", 2),
];

pub(crate) fn peer_puzzles(text: &str) -> Vec<sudoku::Sudoku> {
    text.lines().filter_map(|line| sudoku::Sudoku::from_str_line(line).ok()).collect()
}

pub(crate) fn classic(corpora: &Path) {
    for (name, solutions) in SETS {
        let text = read(&classic_set(corpora, name));
        let (ours, theirs) = (Sudoku::read_all(&text), peer_puzzles(&text));
        assert_eq!(ours.len(), theirs.len());
        let width = |width| {
            ours.iter()
                .for_each(|it| assert!(it.count_with(width).is_none_or(|count| count == solutions)))
        };
        let times = race(
            5,
            [
                &|| ours.iter().for_each(|it| assert_eq!(it.count(), solutions)),
                &|| theirs.iter().for_each(|it| assert_eq!(it.solutions_count_up_to(2), solutions)),
                &|| width(1),
                &|| width(2),
            ],
        );
        let [best, peer, avx2, portable] = times.map(|it| it / ours.len() as f64);
        let avx2 =
            ours[0].count_with(1).map_or(String::new(), |_| format!("AVX2 {:.2}, ", avx2 / peer));
        row(&format!("Solver, {name} ({avx2}portable {:.2})", portable / peer), best, peer);
    }
}

/// The peer's times are those that come with the corpus. Ours include reading the text.
pub(crate) fn variants(corpora: &Path) {
    against_peer(corpora, "variants", 0.0);
    against_peer(corpora, "constraints", 10.0);
}

/// Times the puzzles of a folder that take the peer at least so many milliseconds.
fn against_peer(corpora: &Path, folder: &str, least_ms: f64) {
    let mut results = Vec::new();
    for line in read(&corpora.join(folder).join("expected.tsv")).lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let peer_ms: f64 = fields[3].parse().unwrap();
        if peer_ms < least_ms {
            continue;
        }
        let text = read(&corpora.join(folder).join(fields[0]));
        let solutions = ["unsolvable", "unique", "multiple"].iter().position(|it| *it == fields[1]);
        let [ours] = race(
            3,
            [&|| assert_eq!(Some(Sudoku::read_all(&text)[0].count()), solutions, "{}", fields[0])],
        );
        results.push((fields[0].to_owned(), ours, peer_ms / 1000.0));
    }
    results.sort_by(|a, b| (b.1 / b.2).total_cmp(&(a.1 / a.2)));
    let mean = |time: fn(&(String, f64, f64)) -> f64| {
        (results.iter().map(|it| time(it).ln()).sum::<f64>() / results.len() as f64).exp()
    };
    row(
        &format!("{folder}, geometric mean of {}", results.len()),
        mean(|it| it.1),
        mean(|it| it.2),
    );
    row(&format!("{folder}, the worst ratio: {}", results[0].0), results[0].1, results[0].2);
}
