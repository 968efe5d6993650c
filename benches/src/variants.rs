//! Variants, a setter's own rules, and true candidates. Compiled rules are remembered for as long as a
//! process lives, so each run is a process of its own, and the time for a trivial file is taken off.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use crate::hidden::peer_seconds;
use crate::{race, read, role, row, time};

const DEFINITIONS: &str = "
define thermo(cells): all(a < b for a, b in pairwise(cells))
define whisper(cells): all(abs(a - b) >= div(size + 1, 2) for a, b in pairwise(cells))
define arrow(cells): cells[0] == sum(cells[1:])
define renban(cells): distinct(cells) and max(cells) - min(cells) == len(cells) - 1
define killer(cells, total): distinct(cells) and sum(cells) == total
";
const TRIVIAL: &str = "1234\n3412\n2143\n4321\n";
/// A difference of two times is taken to be at least this, in seconds.
const RESOLUTION: f64 = 1e-4;

struct Case {
    name: String,
    text: String,
    verdict: String,
    peer_seconds: f64,
}

fn cases(folder: &Path) -> Vec<Case> {
    let case = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        let peer_seconds = fields[3].parse::<f64>().unwrap() / 1000.0;
        Case {
            name: fields[0].into(),
            text: read(&folder.join(fields[0])),
            verdict: fields[1].into(),
            peer_seconds,
        }
    };
    read(&folder.join("expected.tsv")).lines().skip(1).map(case).collect()
}

/// The best time for `solve`, whose JSON must have this in it.
pub(crate) fn solve_seconds(text: &str, flags: &[&str], expected: &str, rounds: usize) -> f64 {
    on_threads(2, text, flags, expected, rounds)
}

fn on_threads(threads: usize, text: &str, flags: &[&str], expected: &str, rounds: usize) -> f64 {
    let solve = |text: &str, expected: &str| {
        let mut command = role("product");
        command.args(["solve", "--format", "json", "--language", "sudoku", "-"]).args(flags);
        command.env("RAYON_NUM_THREADS", threads.to_string());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert!(output.contains(expected), "{text}{output}");
    };
    let [whole, start_up] = race(rounds, [&|| solve(text, expected), &|| solve(TRIVIAL, "unique")]);
    (whole - start_up).max(RESOLUTION)
}

/// Each result is a name, a time and a baseline.
pub(crate) fn report(work: &str, results: &[(String, f64, f64)]) {
    let mean = |pick: fn(&(String, f64, f64)) -> f64| {
        (results.iter().map(|it| pick(it).ln()).sum::<f64>() / results.len() as f64).exp()
    };
    row(&format!("{work}, geometric mean of {}", results.len()), mean(|it| it.1), mean(|it| it.2));
    let worst = results.iter().max_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2))).unwrap();
    row(&format!("{work}, the worst ratio: {}", worst.0), worst.1, worst.2);
    let slowest = results.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    row(&format!("{work}, the slowest: {}", slowest.0), slowest.1, slowest.2);
}

/// The peer's times are those that come with the corpus.
fn against_peer(case: &Case, rounds: usize) -> (String, f64, f64) {
    (case.name.clone(), solve_seconds(&case.text, &[], &case.verdict, rounds), case.peer_seconds)
}

pub(crate) fn built_in(corpora: &Path, peer: Option<&str>) {
    let variants = cases(&corpora.join("variants"));
    let mut results = Vec::from_iter(variants.iter().map(|case| against_peer(case, 3)));
    report("variants", &results);
    let beside = variants.iter().zip(&results).filter_map(|(case, (name, own, _))| {
        Some((name.clone(), *own, peer_seconds(peer?, &case.text)?))
    });
    let mut beside = Vec::from_iter(beside);
    if !beside.is_empty() {
        report("variants, beside the peer in this run", &beside);
        beside.retain(|&(.., peer)| peer >= 0.02);
        report("those that take it 20 ms or more", &beside);
    }
    let slow = variants.iter().zip(&results).filter(|(_, result)| result.1 > 0.4);
    let alone = slow.map(|(case, &(_, shared, _))| {
        (case.name.clone(), shared, on_threads(1, &case.text, &[], &case.verdict, 3))
    });
    let long = Vec::from_iter(alone.filter(|&(.., alone)| alone > 1.0));
    if !long.is_empty() {
        report("two threads against one, where one takes over a second", &long);
    }
    results.retain(|&(.., peer)| peer >= 0.02);
    report("variants that take the peer 20 ms or more", &results);
    let constraints = cases(&corpora.join("constraints"));
    let slow = constraints.iter().filter(|case| case.peer_seconds >= 0.01);
    report("constraints", &Vec::from_iter(slow.map(|case| against_peer(case, 3))));
}

pub(crate) fn own_rules(corpora: &Path) {
    let rules = cases(&corpora.join("rules"));
    report("rules", &Vec::from_iter(rules.iter().map(|case| against_peer(case, 7))));

    let against_built_in = |case: Case| {
        let starts = ["\nthermo:", "\nwhisper:", "\narrow:", "\nrenban:", "\ncage "];
        let defined = case.text.replace("\ncage ", "\nkiller ") + DEFINITIONS;
        starts.iter().any(|start| case.text.contains(start)).then(|| {
            let [own, built_in] =
                [&defined, &case.text].map(|it| solve_seconds(it, &[], &case.verdict, 3));
            (case.name, own, built_in)
        })
    };
    let results =
        Vec::from_iter(cases(&corpora.join("variants")).into_iter().filter_map(against_built_in));
    report("variants as definitions", &results);
}

/// Adds the constraints of each puzzle one at a time. The baseline is the verdict alone.
pub(crate) fn candidates(corpora: &Path) {
    let mut results = Vec::new();
    for case in cases(&corpora.join("variants")).into_iter().filter(|case| case.peer_seconds <= 0.1)
    {
        let is_constraint = |line: &&str| {
            let value = line.split_once(": ").map_or("", |(_, value)| value);
            matches!(value.as_bytes(), [b'r' | b'c', b'1'..=b'9', ..])
        };
        let (constraints, rest): (Vec<&str>, Vec<&str>) =
            case.text.lines().partition(is_constraint);
        for count in 1..=constraints.len() {
            let text = [&rest, &constraints[..count]].concat().join("\n");
            let found = solve_seconds(&text, &["--candidates"], r#""candidates":[["#, 1);
            results.push((
                format!("{} with {count}", case.name),
                found,
                solve_seconds(&text, &[], "verdict", 1),
            ));
        }
    }
    report("true candidates", &results);
    let mut times = Vec::from_iter(results.iter().map(|it| it.1));
    times.sort_by(f64::total_cmp);
    let quick = times.partition_point(|&seconds| seconds < 0.5);
    println!("| true candidates, nine in ten within | {} | | |", time(times[times.len() * 9 / 10]));
    println!("| true candidates, under half a second | {quick} of {} | | |", times.len());
}
