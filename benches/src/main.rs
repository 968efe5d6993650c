//! Every figure of docs/performance.md, each as a ratio to a baseline from the same run.
//!
//! This program also stands in for the others that it times: `puzzle-ls` itself, a server that does
//! nothing, and a batch solver on the `sudoku` crate.

mod batch;
mod books;
mod building;
mod drafts;
mod editor;
mod hidden;
mod logic;
mod solver;
mod subjects;
mod variants;
mod words;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

const USAGE: &str = "usage: benches/run [--peer COMMAND] [--classic-peer COMMAND]... [--earlier PROGRAM] CORPORA [editor|solver|variants|rules|hidden|candidates|batch|explain|words|logic|drafts|building|books]...";

/// The same as the product's. The idle server and the batch solver get it too.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Section<'a> = (&'static str, &'a dyn Fn(&Path));

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["--as-product", ..] => return puzzle_ls::run(std::env::args_os().skip(1)),
        ["--as-idle-server", ..] => editor::idle_server(),
        ["--as-peer", path] => batch::peer(path),
        rest => return measure(rest),
    }
    ExitCode::SUCCESS
}

/// The commands of other programs to time in the same run.
#[derive(Default)]
struct Peers<'a> {
    variants: Option<&'a str>,
    classic: Vec<&'a str>,
    earlier: Option<&'a str>,
}

fn measure(mut arguments: &[&str]) -> ExitCode {
    let mut peers = Peers::default();
    while let [option, command, rest @ ..] = arguments {
        match *option {
            "--peer" => peers.variants = Some(command),
            "--classic-peer" => peers.classic.push(command),
            "--earlier" => peers.earlier = Some(command),
            _ => break,
        }
        arguments = rest;
    }
    let sections: [Section; 13] = [
        ("editor", &editor::run),
        ("solver", &solver::classic),
        ("variants", &|corpora| variants::built_in(corpora, peers.variants)),
        ("rules", &variants::own_rules),
        ("hidden", &|corpora| hidden::run(corpora, peers.variants)),
        ("candidates", &variants::candidates),
        ("batch", &|corpora| batch::run(corpora, &peers.classic)),
        ("explain", &|corpora| batch::explain(corpora, peers.earlier)),
        ("words", &words::run),
        ("logic", &logic::run),
        ("drafts", &drafts::run),
        ("building", &building::run),
        ("books", &books::run),
    ];
    let is_section = |name: &&str| sections.iter().any(|it| it.0 == *name);
    let Some((corpora, chosen)) = arguments
        .split_first()
        .filter(|(corpora, chosen)| Path::new(corpora).is_dir() && chosen.iter().all(is_section))
    else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    println!("| Work | Measured | Baseline | Ratio |\n|---|---|---|---|");
    let wanted = sections.iter().filter(|it| chosen.is_empty() || chosen.contains(&it.0));
    wanted.for_each(|section| section.1(Path::new(corpora)));
    ExitCode::SUCCESS
}

/// This program in one of its other roles.
fn role(name: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(format!("--as-{name}"));
    command
}

fn classic_set(corpora: &Path, name: &str) -> PathBuf {
    corpora.join("classic").join(format!("{name}.sudoku"))
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The best time of each. They take turns, so that a busy moment does not fall on one alone.
fn race<const N: usize>(rounds: usize, runners: [&dyn Fn(); N]) -> [f64; N] {
    (0..rounds).fold([f64::MAX; N], |best, _| {
        std::array::from_fn(|index| best[index].min(seconds(runners[index])))
    })
}

fn time(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn row(work: &str, measured: f64, baseline: f64) {
    println!("| {work} | {} | {} | {:.2} |", time(measured), time(baseline), measured / baseline);
}

/// A process's figure of this name from Linux, in MB.
fn memory(process: u32, name: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status
            .lines()
            .find_map(|line| line.strip_prefix(name))?
            .trim_matches(|c: char| !c.is_ascii_digit())
            .parse::<f64>()
            .ok()?
            / 1000.0,
    )
}

fn memory_row(work: &str, measured: Option<f64>, baseline: Option<f64>) {
    match measured.zip(baseline) {
        Some((measured, baseline)) => println!(
            "| {work} | {measured:.1} MB | {baseline:.1} MB | {:.2} |",
            measured / baseline
        ),
        None => println!("| {work} | measured only on Linux | | |"),
    }
}
