//! `new sudoku` and `new wordgrid`.

use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;

use super::batch::{self, Progress};
use super::input::{TimeLimit, rule_name};
use super::{Status, one_of, printable};
use crate::base::{Budget, Cancel, prose};
use crate::files;
use crate::ide::{Document, Language, Memo, Settings};
use crate::sudoku::logic::Band;
use crate::sudoku::{BoxShape, Rules, Symmetry, generate, write};
use crate::wordgrid::letters::Case;
use crate::wordgrid::{Direction, Directions, Grid, Walk, compose, read};

#[derive(clap::Subcommand)]
pub(super) enum Arguments {
    /// Sudoku with one solution each
    Sudoku(SudokuArguments),
    /// A word grid from a list of words
    Wordgrid(WordgridArguments),
}

#[derive(clap::Args)]
pub(super) struct SudokuArguments {
    #[arg(long, default_value = "9", value_parser = clap::value_parser!(u8).range(4..=25))]
    size: u8,
    /// [default: medium, or easy below size 9]
    #[arg(long, alias = "band", value_parser = one_of(Band::NAMES))]
    difficulty: Option<Band>,
    #[arg(long, default_value = "rotational", value_parser = one_of(Symmetry::NAMES))]
    symmetry: Symmetry,
    /// How many puzzles
    #[arg(long, default_value = "1")]
    count: std::num::NonZeroUsize,
    #[command(flatten)]
    run: Run,
}

#[derive(clap::Args)]
pub(super) struct WordgridArguments {
    /// A file with the words, or - for standard input
    #[arg(default_value = "-")]
    list: PathBuf,
    /// snake, boggle or straight, and perhaps wrap
    #[arg(long, alias = "rule", default_value = "straight", value_delimiter = ',', value_parser = rule_name)]
    rules: Vec<String>,
    /// 15, or rows by columns as in 12x15 [default: enough for the words]
    #[arg(long, value_parser = extent)]
    size: Option<(usize, usize)>,
    /// The directions that straight allows
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = one_of(Direction::names()))]
    directions: Vec<Direction>,
    #[command(flatten)]
    run: Run,
}

#[derive(clap::Args)]
struct Run {
    /// Repeats a run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    time: TimeLimit,
}

fn extent(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Grid::MOST_LINES).contains(side));
    side(rows).zip(side(columns)).ok_or("rows and columns are each from 1 to 1000")
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let seed = |run: &Run| run.seed.unwrap_or_else(|| fastrand::u32(..).into());
    match arguments {
        Arguments::Sudoku(arguments) => sudoku(arguments, seed(&arguments.run)),
        Arguments::Wordgrid(arguments) => wordgrid(arguments, seed(&arguments.run)),
    }
}

fn sudoku(arguments: &SudokuArguments, seed: u64) -> io::Result<Status> {
    const WINDOW: usize = 64;
    /// A small grid has few puzzles, so the same one may come up again.
    const MOST_REPEATS: usize = 1000;
    let (size, count, symmetry) =
        (usize::from(arguments.size), usize::from(arguments.count), arguments.symmetry);
    let band = arguments.difficulty.unwrap_or(if size < 9 { Band::Easy } else { Band::Medium });
    let (rules, cancel, progress) =
        (Rules::classic(size, Some(BoxShape::squarest(size))), Cancel::default(), Progress::new());
    let (mut seeds, mut seen, mut repeats) =
        (fastrand::Rng::with_seed(seed), rustc_hash::FxHashSet::default(), 0);
    progress.0.set_length(count as u64);
    while seen.len() < count {
        let rngs: Vec<_> = (0..WINDOW.min(count - seen.len())).map(|_| seeds.fork()).collect();
        let make = |mut rng| {
            generate::puzzle(
                &rules,
                band,
                symmetry,
                &mut rng,
                &Budget::new(arguments.run.time.time_limit, &cancel),
            )
        };
        let made: Vec<_> = rngs
            .into_par_iter()
            .map(make)
            .inspect(|it| if it.is_some() { progress.advance(1) } else { cancel.cancel() })
            .collect();
        for made in made {
            let Some(made) = made.filter(|_| repeats < MOST_REPEATS) else {
                let cause = format!(
                    "could not make {} {} {size} by {size} puzzle within the limits",
                    if seen.is_empty() { "any" } else { "another" },
                    band.name()
                );
                return Ok(progress.0.suspend(|| Status::Faults.because(cause)));
            };
            if !seen.insert(made.puzzle.fingerprint()) {
                repeats += 1;
                continue;
            }
            let gap = if seen.len() == 1 { "" } else { "\n" };
            let symmetry = if symmetry == Symmetry::None {
                String::new()
            } else {
                format!("symmetry: {}\n", symmetry.name())
            };
            let head = format!(
                "{gap}title: {} {}\n# Rated {}, from seed {seed}.\n{symmetry}",
                prose::sentence(band.name()),
                seen.len(),
                made.rating
            );
            progress
                .0
                .suspend(|| write!(io::stdout(), "{head}\n{}", write::section(&made.puzzle)))?;
        }
    }
    Ok(Status::Fine)
}

fn wordgrid(arguments: &WordgridArguments, seed: u64) -> io::Result<Status> {
    let name = arguments.list.display();
    let list = files::read(&arguments.list)
        .map_err(|error| io::Error::other(format!("cannot read {name}: {error}")))?;
    // The list is read as any list is. Its own directives, such as a title, go into the output.
    let Some((list, _)) = list else {
        return Ok(Status::Faults.because(format_args!("{name} is too large")));
    };
    let lines = list.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let (directives, entries): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.contains(':') && !line.starts_with(char::is_numeric));
    let document = Document::new(
        [directives, vec!["words:"], entries].concat().join("\n"),
        Language::Wordgrid,
    );
    let Some(source) = document.chunks().last().map(|&chunk| document.source(chunk)) else {
        return Ok(Status::Misuse.because(format_args!("{name} is not a list of words")));
    };
    let (sheet, text) = (read::read(&source, &arguments.rules), document.text.as_str());
    if let Some(problem) =
        sheet.problems.iter().find(|problem| problem.code != crate::syntax::Code::MissingGrid)
    {
        return Ok(Status::Faults.because(format_args!(
            "{name}: `{}`: {}",
            prose::excerpt(problem.span.of(text)),
            problem.message
        )));
    }
    let Some(mut written) =
        sheet.written.filter(|it| !it.has_grid() && document.chunks().len() <= 2)
    else {
        return Ok(
            Status::Misuse.because(format_args!("{name} must hold one list of words, and no grid"))
        );
    };
    let rule = &mut written.puzzle.rule;
    let is_word_rule = |name: &String| name == "wrap" || Walk::NAMES.iter().any(|it| it.0 == name);
    if rule.walk == Walk::Strands
        || !arguments.rules.iter().all(is_word_rule)
        || !arguments.directions.is_empty() && !rule.is_straight()
    {
        return Ok(Status::Misuse.because(
            "a new grid follows snake, boggle or straight, and only straight has directions",
        ));
    }
    rule.directions = if arguments.directions.is_empty() {
        rule.directions
    } else {
        arguments.directions.iter().copied().collect()
    };
    let (rule, cancel) = (*rule, Cancel::default());
    let shape = arguments.size.map(|(rows, columns)| Grid::empty(rows, columns));
    let (grid, left_out) = compose::build(
        &written.puzzle,
        shape,
        &mut fastrand::Rng::with_seed(seed),
        &Budget::new(arguments.run.time.time_limit, &cancel),
    );

    let kept = source
        .all_directives()
        .filter(|it| !["words", "rules", "directions"].iter().any(|name| it.is(name)));
    let mut lines: Vec<String> = kept.map(|it| it.span().of(text).to_owned()).collect();
    lines.sort_by_key(|line| !line.to_lowercase().starts_with("title"));
    lines.extend([format!("# From seed {seed}."), format!("rules: {rule}")]);
    lines.extend(
        (rule.directions != Directions::ALL).then(|| format!("directions: {}", rule.directions)),
    );
    lines.extend(
        [String::new()]
            .into_iter()
            .chain(grid.drawn(Case::Upper))
            .chain([String::new(), "words:".into()]),
    );
    let typed = |word: usize| written.entry_of(word).span.of(text);
    for (word, stated) in written.puzzle.words.iter().map(|word| word.count).enumerate() {
        let mark = if left_out.binary_search(&word).is_ok() { "# Did not fit: " } else { "" };
        lines.push(format!(
            "{mark}{}{}",
            typed(word),
            stated.map_or(String::new(), |count| format!(" ({count})"))
        ));
    }
    let output = Document::new(
        lines.iter().map(|line| printable(line) + "\n").collect(),
        Language::Wordgrid,
    );
    io::stdout().write_all(output.text.as_bytes())?;

    for (entry, _) in
        written.entries.iter().filter(|(entry, word)| written.entry_of(*word).span != entry.span)
    {
        writeln!(
            io::stderr(),
            "note: {} is in the list again, and is used once",
            prose::excerpt(entry.span.of(text))
        )?;
    }
    let settings = Settings { time_limit: arguments.run.time.time_limit, ..Settings::default() };
    let findings =
        output.check(batch::env(&settings, &cancel), &Memo::default(), &|_| ()).unwrap_or_default();
    Ok(match findings.first() {
        _ if !left_out.is_empty() => Status::Faults.because(format_args!("{} did not fit; try a larger --size", prose::and(left_out.into_iter().map(typed)))),
        Some(finding) => Status::Faults.because(format_args!("the new grid has a fault: {}", finding.message)),
        None if grid.cells().any(|cell| grid.is_empty(cell)) => Status::Faults.because("some cells are left empty, since any filler spelt a listed, forbidden or offensive word"),
        None => Status::Fine,
    })
}
