//! `new wordgrid`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::CommonArguments;
use crate::base::{Budget, Cancel, prose};
use crate::cli::input::rule_name;
use crate::cli::{Status, one_of};
use crate::files;
use crate::ide::{self, Document, Env, Language, ReportCache, Settings};
use crate::syntax::{Code, Diagnostic, Directive, Grammar, Source, Span};
use crate::wordgrid::compose::{self, Built};
use crate::wordgrid::letters::Case;
use crate::wordgrid::read::{self, ParsedPuzzle, WordgridGrammar};
use crate::wordgrid::{Direction, Directions, Grid, Movement, Puzzle, Rule};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A file with the words, or - for standard input
    #[arg(default_value = files::STDIN)]
    list: PathBuf,
    /// snake, boggle or straight, and perhaps wrap
    #[arg(long, alias = "rule", default_value = "straight")]
    #[arg(value_delimiter = ',', value_parser = rule_name)]
    rules: Vec<String>,
    /// 15, or rows by columns as in 12x15 [default: enough for the words]
    #[arg(long, value_parser = extent)]
    size: Option<(usize, usize)>,
    /// The directions that straight allows
    #[arg(long, ignore_case = true)]
    #[arg(value_delimiter = ',', value_parser = one_of(Direction::names()))]
    directions: Vec<Direction>,
    #[command(flatten)]
    common: CommonArguments,
}

fn extent(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Grid::MAX_LINES).contains(side));
    side(rows).zip(side(columns)).ok_or("rows and columns are each from 1 to 1000")
}

pub(super) fn run(arguments: &Arguments) -> io::Result<Status> {
    let name = arguments.list.display();
    let text = match files::read(&arguments.list) {
        Ok(Some((text, _))) => text,
        Ok(None) => return Ok(Status::Faults.because(format_args!("{name} is too large"))),
        Err(error) => return Err(io::Error::other(format!("cannot read {name}: {error}"))),
    };
    let input = as_document(&text);
    let list = match List::read(&input, arguments) {
        Ok(list) => list,
        Err(status) => return Ok(status),
    };

    let seed = arguments.common.pick_seed();
    let time_limit = arguments.common.time.time_limit;
    let shape = arguments.size.map(|(rows, columns)| Grid::empty(rows, columns));
    let mut rng = fastrand::Rng::with_seed(mixed_seed(seed, &list.parsed.puzzle, arguments.size));
    let cancel = Cancel::default();
    let budget = Budget::new(time_limit, &cancel);
    let Built { grid, left_out, fill_error, .. } =
        compose::best_grid(&list.parsed.puzzle, shape, &mut rng, &budget);

    let output = list.section(&grid, &left_out, seed);
    io::stdout().write_all(output.as_bytes())?;
    list.note_repeats()?;

    let words = &list.parsed.puzzle.words;
    let unwritable = left_out.iter().find_map(|&word| Some((word, words[word].unwritable()?)));
    let fault = if let Some((word, mark)) = unwritable {
        format!("{} is left out, since `{mark}` cannot be a cell", list.typed(word))
    } else if !left_out.is_empty() {
        let words = prose::and(left_out.iter().map(|&word| list.typed(word)));
        format!("{words} did not fit; try a larger --size")
    } else if let Some(diagnostic) = first_diagnostic(output, time_limit) {
        format!("the new grid has a fault: {}", diagnostic.message)
    } else if let Some(cause) = fill_error.filter(|_| grid.empty_cells().next().is_some()) {
        format!("some cells are left empty: {cause}")
    } else {
        return Ok(Status::Fine);
    };
    Ok(Status::Faults.because(fault))
}

/// Mixes in all that describes the puzzle, so that two puzzles from one seed are unrelated. It
/// hashes text, which is the same on every platform.
fn mixed_seed(seed: u64, puzzle: &Puzzle, size: Option<(usize, usize)>) -> u64 {
    let (rule, (rows, columns)) = (puzzle.rule, size.unwrap_or_default());
    let mut text = format!("{seed}\n{rule}\n{}\n{rows}x{columns}", rule.directions);
    for word in &puzzle.words {
        text += &format!("\nword {} {}", String::from_iter(&word.letters), word.times());
    }
    for word in &puzzle.forbidden {
        text += &format!("\nforbid {}", String::from_iter(word));
    }
    if let Some(message) = &puzzle.message {
        text += &format!("\nmessage {}", String::from_iter(message));
    }
    xxh3_64(text.as_bytes())
}

/// Puts the entries under `words:`, so that they are read as any list is, and never as a grid.
fn as_document(list: &str) -> Document {
    let lines = list.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    // A line with a colon and no known name stays in the list, where it may be a title.
    let is_directive = |line: &&str| {
        Directive::parse(line, Span::whole(line), WordgridGrammar.keywords())
            .is_some_and(|it| it.keyword.is_some_and(|name| name != "words"))
    };
    let is_heading = |line: &&str| {
        let line = line.trim().to_lowercase();
        line.ends_with(':') && !line.starts_with(char::is_numeric) && !line.starts_with("word")
    };
    let (directives, entries): (Vec<_>, Vec<_>) =
        lines.partition(|line| is_directive(line) || is_heading(line));
    let text = [directives, vec!["words:"], entries].concat().join("\n");
    Document::new(text, Language::Wordgrid)
}

fn titled_sections(document: &Document) -> usize {
    let sources = document.chunks().iter().map(|&chunk| document.source(chunk));
    sources.filter(|source| source.directives.iter().any(|it| it.is("title"))).count()
}

/// What `check` would say first about the output.
fn first_diagnostic(output: String, time_limit: Duration) -> Option<Diagnostic> {
    let settings = Settings { time_limit, ..Settings::default() };
    let cancel = Cancel::default();
    let document = Document::new(output, Language::Wordgrid);
    let diagnostics =
        document.check(Env::new(&settings, &cancel), &ReportCache::default(), &|_| ())?;
    diagnostics.diagnostics.into_iter().next()
}

/// The list's rule with the directions that are asked for. None if no grid can be made for it.
fn rule_to_follow(mut rule: Rule, arguments: &Arguments) -> Option<Rule> {
    if rule.walk == Movement::Strands || !arguments.rules.iter().all(|name| ide::is_word_rule(name))
    {
        return None;
    }
    if !arguments.directions.is_empty() {
        if !rule.is_straight() {
            return None;
        }
        rule.directions = arguments.directions.iter().copied().collect();
    }
    Some(rule)
}

/// The words to place, with the directives that came with them.
struct List<'a> {
    source: Source<'a>,
    parsed: ParsedPuzzle,
}

impl<'a> List<'a> {
    /// The cause of an error has been printed by the time that it is returned.
    fn read(document: &'a Document, arguments: &Arguments) -> Result<List<'a>, Status> {
        let name = arguments.list.display();
        let Some(&chunk) = document.chunks().last() else {
            return Err(Status::Misuse.because(format_args!("{name} is not a list of words")));
        };
        let source = document.source(chunk);
        let sheet = read::read(&source, &arguments.rules);
        if let Some(problem) = sheet.problems.iter().find(|it| it.code != Code::MissingGrid) {
            let excerpt = prose::excerpt(problem.span.of(source.text));
            let cause = format!("{name}: `{excerpt}`: {}", problem.message);
            return Err(Status::Faults.because(cause));
        }
        let mut parsed = match sheet.parsed {
            Some(parsed) if titled_sections(document) <= 1 && !parsed.has_grid() => parsed,
            _ => {
                let cause = format!("{name} must hold one list of words, and no grid");
                return Err(Status::Misuse.because(cause));
            }
        };
        let Some(rule) = rule_to_follow(parsed.puzzle.rule, arguments) else {
            return Err(Status::Misuse.because(
                "a new grid follows snake, boggle or straight, and only straight has directions",
            ));
        };
        parsed.puzzle.rule = rule;
        Ok(List { source, parsed })
    }

    fn typed(&self, word: usize) -> &'a str {
        self.parsed.entry_of(word).span.of(self.source.text)
    }

    /// The finished puzzle as text. `left_out` is in order.
    fn section(&self, grid: &Grid, left_out: &[usize], seed: u64) -> String {
        let rule = self.parsed.puzzle.rule;
        let mut lines = self.kept_directives();
        lines.push(format!("# From seed {seed}."));
        lines.push(format!("rules: {rule}"));
        if rule.directions != Directions::ALL {
            lines.push(format!("directions: {}", rule.directions));
        }
        lines.push(String::new());
        lines.extend(grid.drawn(Case::Upper));
        lines.push(String::new());
        lines.push("words:".into());
        for (index, word) in self.parsed.puzzle.words.iter().enumerate() {
            let fits = left_out.binary_search(&index).is_err();
            let mark = if fits { "" } else { "# Did not fit: " };
            let count = word.count.map(|count| format!(" ({count})")).unwrap_or_default();
            let typed = self.typed(index);
            let bullet = if fits && read::needs_bullet(typed) { "- " } else { "" };
            lines.push(format!("{mark}{bullet}{typed}{count}"));
        }
        lines.iter().map(|line| prose::printable_text(line) + "\n").collect()
    }

    /// The list's own directives go into the output, with the title first.
    fn kept_directives(&self) -> Vec<String> {
        const WRITTEN_ANEW: [&str; 3] = ["words", "rules", "directions"];
        let mut lines: Vec<String> = self
            .source
            .all_directives()
            .filter(|directive| directive.keyword.is_some_and(|name| !WRITTEN_ANEW.contains(&name)))
            .map(|directive| directive.span().of(self.source.text).to_owned())
            .collect();
        lines.sort_by_key(|line| !line.to_lowercase().starts_with("title"));
        lines
    }

    fn note_repeats(&self) -> io::Result<()> {
        for (entry, _) in self.parsed.repeats() {
            let typed = prose::excerpt(entry.span.of(self.source.text));
            writeln!(io::stderr(), "note: {typed} is in the list again, and is used once")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wordgrid::Word;

    #[test]
    fn every_option_feeds_the_seed() {
        let plain = Puzzle { rule: Rule::new(Movement::Straight), ..Puzzle::default() };
        let with_rule = |rule| Puzzle { rule, ..plain.clone() };
        let with_word =
            |count| Puzzle { words: vec![Word { letters: vec!['a'], count }], ..plain.clone() };
        let directions = Direction::ALL.into_iter().take(2).collect();
        let puzzles = [
            plain.clone(),
            with_rule(Rule::new(Movement::Snake)),
            with_rule(Rule { wraps: true, ..plain.rule }),
            with_rule(Rule { directions, ..plain.rule }),
            with_word(None),
            with_word(Some(2)),
            Puzzle { forbidden: vec![vec!['a']], ..plain.clone() },
            Puzzle { message: Some(vec!['a']), ..plain.clone() },
        ];
        let mut seeds = Vec::from(puzzles.map(|puzzle| mixed_seed(1, &puzzle, None)));
        seeds.extend([(9, 12), (12, 9)].map(|size| mixed_seed(1, &plain, Some(size))));
        seeds.push(mixed_seed(2, &plain, None));
        assert_eq!(std::collections::BTreeSet::from_iter(&seeds).len(), seeds.len());
    }
}
