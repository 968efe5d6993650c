//! Featured puzzles, and those with more to find than digits.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::batch::peak_memory;
use crate::variants::{report, solve_seconds};
use crate::{read, role, time};

/// Quicker puzzles are left out of the mean, in seconds for the peer.
const SLOW: f64 = 0.02;

/// The command is given the puzzle's title. It prints its milliseconds, or nothing if it lacks the puzzle.
pub(crate) fn peer_seconds(command: &str, text: &str) -> Option<f64> {
    let title = text.lines().find_map(|line| line.strip_prefix("title: "))?;
    let output = Command::new(command).arg(title).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{command} {title}");
    Some(String::from_utf8(output.stdout).unwrap().trim().parse::<f64>().ok()? / 1000.0)
}

pub(crate) fn run(corpora: &Path, peer: Option<&str>) {
    let (mut times, mut compared, mut beside, mut memory) = (vec![], vec![], vec![], 0.0_f64);
    for folder in ["hidden", "featured"].map(|name| corpora.join(name)) {
        let expected: Value = serde_json::from_str(&read(&folder.join("expected.json"))).unwrap();
        for (name, facts) in expected.as_object().unwrap() {
            let (path, text) = (folder.join(name), read(&folder.join(name)));
            let own = solve_seconds(&text, &[], r#""verdict":"unique""#, 3);
            let measured = peer.and_then(|command| peer_seconds(command, &text));
            let recorded = facts["peer_ms"].as_f64().map(|it| it / 1000.0);
            beside.extend(measured.map(|peer| (name.clone(), own, peer)));
            compared.extend(measured.or(recorded).map(|peer| (name.clone(), own, peer)));
            times.push((own, name.clone()));
            let peak = peak_memory(role("product").arg("solve").arg(path).stdout(Stdio::null()));
            memory = memory.max(peak.unwrap_or(0.0));
        }
    }
    if !beside.is_empty() {
        report("hidden and featured, beside the peer in this run", &beside);
    }
    let only = |is_wanted: fn(f64, f64) -> bool| {
        Vec::from_iter(compared.iter().filter(|it| is_wanted(it.1, it.2)).cloned())
    };
    report("hidden and featured that take the peer 20 ms or more", &only(|_, peer| peer >= SLOW));
    report("hidden and featured that take us 20 ms or more", &only(|own, _| own >= SLOW));
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (seconds, name) in &times[..3] {
        println!(
            "| hidden and featured, among the slowest of {}: {name} | {} | | |",
            times.len(),
            time(*seconds)
        );
    }
    println!("| hidden and featured, the highest peak of memory | {memory:.0} MB | | |");
}
