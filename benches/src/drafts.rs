//! Seeded drafts, each taken to its end by following the first suggestion again and again.

use std::path::Path;

use base::Cancel;
use ide::{Cache, Document, Env, Language, Settings};
use syntax::Edit;

use crate::subjects::Sudoku;
use crate::{seconds, time};

const DRAFTS: usize = 20;
const CLUES_AT_FIRST: usize = 6;
const MAX_SUGGESTIONS: usize = 80;
const BANDS: [&str; 4] = ["easy", "medium", "hard", "expert"];
/// Their number and that of the bands have no factor in common, so each meets several bands.
const MIXES: [&[&str]; 9] = [
    &["cage"],
    &["thermo"],
    &["whisper", "renban", "v"],
    &["arrow"],
    &["white", "black"],
    &["region-sum", "whisper"],
    &["x", "v", "thermo"],
    &["cage", "arrow"],
    &["renban", "black"],
];

/// The line for a constraint on these cells, if their digits keep it.
fn line(family: &str, cells: &[usize], solution: &[u8]) -> Option<String> {
    let digits = Vec::from_iter(cells.iter().map(|&cell| solution[cell]));
    let mut sorted = digits.clone();
    sorted.sort_unstable();
    let sum = |digits: &[u8]| digits.iter().sum::<u8>();
    let box_of = |cell: usize| (cell / 27, cell % 9 / 3);
    let parts = cells.chunk_by(|&a, &b| box_of(a) == box_of(b));
    let sums = Vec::from_iter(parts.map(|part| part.iter().map(|&it| solution[it]).sum::<u8>()));
    let holds = match (family, &sorted[..]) {
        ("white", &[low, high]) => low + 1 == high,
        ("black", &[low, high]) => 2 * low == high,
        ("x", &[low, high]) => low + high == 10,
        ("v", &[low, high]) => low + high == 5,
        (_, [_, _]) => false,
        ("cage", _) => sorted.windows(2).all(|it| it[0] < it[1]),
        ("renban", _) => sorted.windows(2).all(|it| it[0] + 1 == it[1]),
        ("thermo", _) => digits.windows(2).all(|it| it[0] < it[1]),
        ("whisper", _) => digits.windows(2).all(|it| it[0].abs_diff(it[1]) >= 5),
        ("arrow", _) => digits[0] == sum(&digits[1..]),
        ("region-sum", _) => matches!(sums[..], [first, second] if first == second),
        _ => false,
    };
    let total = if family == "cage" { format!(" {}", sum(&digits)) } else { String::new() };
    let names = cells.iter().map(|cell| format!(" r{}c{}", cell / 9 + 1, cell % 9 + 1));
    holds.then(|| format!("{family}{total}:{}\n", String::from_iter(names)))
}

/// The three boxes of a diagonal can be filled freely.
fn solution(rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut grid = [b'.'; 81];
    for corner in [0, 30, 60] {
        let mut digits = *b"123456789";
        rng.shuffle(&mut digits);
        (0..9).for_each(|index| grid[corner + index / 3 * 9 + index % 3] = digits[index]);
    }
    Sudoku::read_all(&String::from_utf8_lossy(&grid))[0].any_solution().unwrap()
}

fn draft(seed: u64, families: &[&str], band: &str) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (solution, mut taken) = (solution(&mut rng), Vec::new());
    let mut text = format!("difficulty: {band}\n\n{}\n", ".........\n".repeat(9));
    for family in families.iter().cycle().take(CLUES_AT_FIRST) {
        let attempt = |_| {
            let mut cells = vec![rng.usize(..81)];
            for _ in 0..rng.usize(1..=4) {
                let last = cells[cells.len() - 1];
                let touches = |cell: &usize| {
                    (cell / 9).abs_diff(last / 9) + (cell % 9).abs_diff(last % 9) == 1
                };
                let around =
                    Vec::from_iter((0..81).filter(touches).filter(|it| !cells.contains(it)));
                cells.push(rng.choice(around)?);
            }
            let line = line(family, &cells, &solution)
                .filter(|_| cells.iter().all(|it| !taken.contains(it)))?;
            taken.extend(cells);
            Some(line)
        };
        text.extend((0..10_000).find_map(attempt));
    }
    text
}

/// The text after the first suggestion, with the seconds that it took on a server that has seen nothing.
fn follow(text: &str) -> Option<(String, f64)> {
    let (settings, task) = (Settings::default(), Cancel::default());
    let document = Document::new(text.into(), Language::Sudoku);
    let (cache, mut change) = (Cache::default(), None);
    let env = Env::new(&settings, &task).with_cache(&cache);
    let taken = seconds(|| change = document.run_assist("suggest-clue", 0, env).ok());
    Some((Edit::apply(&change?.edits, text), taken))
}

pub(crate) fn run(_: &Path) {
    let (mut times, mut reached) = (Vec::new(), 0);
    for index in 0..DRAFTS {
        let (families, band) = (MIXES[index % MIXES.len()], BANDS[index % BANDS.len()]);
        let (mut text, mut own) = (draft(index as u64, families, band), Vec::new());
        while own.len() < MAX_SUGGESTIONS
            && let Some((next, taken)) = follow(&text)
        {
            text = next;
            own.push(taken);
        }
        let (settings, task) = (Settings::default(), Cancel::default());
        let document = Document::new(text.clone(), Language::Sudoku);
        let summary = document.summary(0, Env::new(&settings, &task)).unwrap();
        reached += usize::from(summary.contains(&format!("unique · {band} ")));
        own.sort_by(f64::total_cmp);
        let median = own.get(own.len() / 2).map_or(String::new(), |&it| time(it));
        println!(
            "| A draft with {}, marked {band}: {} suggestions lead to {summary} | {median} | | |",
            families.join(", "),
            own.len()
        );
        times.extend(own);
    }
    times.sort_by(f64::total_cmp);
    println!("| Drafts that end unique and in their band | {reached} | {DRAFTS} | |");
    for (name, share) in [("median", 0.5), ("ninth decile", 0.9), ("slowest", 1.0)] {
        let index = ((times.len() - 1) as f64 * share) as usize;
        println!("| The {name} of {} suggestions | {} | | |", times.len(), time(times[index]));
    }
}
