use xxhash_rust::xxh3::xxh3_64;

use crate::base::prose;
use crate::ide::{Document, Env, Language, ReportCache, is_word_rule};
use crate::syntax::{Code, Diagnostic, Directive, Grammar, Source, Span};
use crate::wordgrid::compose::{self, Built};
use crate::wordgrid::letters::Case;
use crate::wordgrid::read::{self, ParsedPuzzle, WordgridGrammar};
use crate::wordgrid::rule_names::DirectionName;
use crate::wordgrid::{Directions, Grid, Movement, Puzzle, Rule};

/// The kind of word grid that is asked for.
pub(crate) struct WordgridOrder {
    pub(crate) rules: Vec<String>,
    /// In rows and columns. Without one, the grid is as large as the words need.
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) directions: Vec<DirectionName>,
    pub(crate) seed: u64,
}

pub(crate) struct NewWordgrid {
    pub(crate) text: String,
    /// The entries that repeat an earlier one.
    pub(crate) repeats: Vec<String>,
    /// Why the puzzle is not finished.
    pub(crate) fault: Option<String>,
}

pub(crate) enum ListError {
    /// A line of the list cannot be read.
    Mistake(String),
    /// The text is not one list, or no grid can be built under the rules.
    Unsuitable(&'static str),
}

impl WordgridOrder {
    pub(crate) const MAX_SIDE: usize = Grid::MAX_LINES;

    pub(crate) fn build(&self, list: &str, env: Env) -> Result<NewWordgrid, ListError> {
        let input = as_document(list);
        let list = List::read(&input, self)?;
        let puzzle = &list.parsed.puzzle;
        let shape = self.size.map(|(rows, columns)| Grid::empty(rows, columns));
        let mut rng = fastrand::Rng::with_seed(mixed_seed(self.seed, puzzle, self.size));
        let Built { grid, left_out, fill_error, .. } =
            compose::build(puzzle, shape, &mut rng, &env.budget());
        let text = list.section(&grid, &left_out, self.seed);

        let unwritable =
            left_out.iter().find_map(|&word| Some((word, puzzle.words[word].unwritable()?)));
        let fault = if let Some((word, mark)) = unwritable {
            Some(format!(
                "{} was left out, because `{mark}` cannot be put in a cell",
                list.typed(word)
            ))
        } else if !left_out.is_empty() {
            let words = prose::and(left_out.iter().map(|&word| list.typed(word)));
            Some(format!("{words} did not fit; try a larger --size"))
        } else if let Some(diagnostic) = first_diagnostic(text.clone(), env) {
            Some(format!("the new grid has a problem: {}", diagnostic.message))
        } else {
            let cause = fill_error.filter(|_| grid.empty_cells().next().is_some());
            cause.map(|cause| format!("some cells were left empty: {cause}"))
        };
        let repeats =
            list.parsed.repeats().map(|(entry, _)| prose::excerpt(entry.span.of(&input.text)));
        Ok(NewWordgrid { text, repeats: repeats.collect(), fault })
    }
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
            .is_some_and(|it| it.keyword.is_some_and(|it| it.name != "words"))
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
fn first_diagnostic(output: String, env: Env) -> Option<Diagnostic> {
    let document = Document::new(output, Language::Wordgrid);
    document.check(env, &ReportCache::default(), &|_| ())?.diagnostics.into_iter().next()
}

/// The list's rule with the directions that are asked for. None if no grid can be made for it.
fn rule_to_follow(mut rule: Rule, order: &WordgridOrder) -> Option<Rule> {
    if rule.movement == Movement::Strands || !order.rules.iter().all(|name| is_word_rule(name)) {
        return None;
    }
    if !order.directions.is_empty() {
        if !rule.is_straight() {
            return None;
        }
        rule.directions = DirectionName::combine(order.directions.iter().copied());
    }
    Some(rule)
}

/// The words to place, with the directives that came with them.
struct List<'a> {
    source: Source<'a>,
    parsed: ParsedPuzzle,
}

impl<'a> List<'a> {
    fn read(document: &'a Document, order: &WordgridOrder) -> Result<List<'a>, ListError> {
        let &chunk =
            document.chunks().last().ok_or(ListError::Unsuitable("this is not a list of words"))?;
        let source = document.source(chunk);
        let read = read::read(&source, &order.rules);
        if let Some(problem) = read.problems.iter().find(|it| it.code != Code::MissingGrid) {
            let excerpt = prose::excerpt(problem.span.of(source.text));
            return Err(ListError::Mistake(format!("`{excerpt}`: {}", problem.message)));
        }
        let parsed = read.parsed.filter(|it| titled_sections(document) <= 1 && !it.has_grid());
        let mut parsed = parsed
            .ok_or(ListError::Unsuitable("the file must contain one list of words and no grid"))?;
        parsed.puzzle.rule =
            rule_to_follow(parsed.puzzle.rule, order).ok_or(ListError::Unsuitable(
                "the rule of a new grid must be snake, boggle or straight, and --directions only applies to straight",
            ))?;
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
            .filter(|directive| {
                directive.keyword.is_some_and(|it| !WRITTEN_ANEW.contains(&it.name))
            })
            .map(|directive| directive.span().of(self.source.text).to_owned())
            .collect();
        lines.sort_by_key(|line| !line.to_lowercase().starts_with("title"));
        lines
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
        let directions = crate::wordgrid::Direction::ALL.into_iter().take(2).collect();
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
