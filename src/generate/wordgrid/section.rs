//! A new puzzle as text.

use base::prose;
use syntax::Directive;
use wordgrid::alphabet::AlphabetName;
use wordgrid::{Directions, Grid, read};

use super::{List, WordgridOrder};

pub(super) struct Section<'a> {
    pub(super) order: &'a WordgridOrder,
    pub(super) list: &'a List,
    /// Which of the list's puzzles it is, from 0.
    pub(super) turn: usize,
    /// Which of all the puzzles it is, from 0.
    pub(super) place: usize,
    pub(super) grid: &'a Grid,
    /// The indices of the list's words that it was built from.
    pub(super) words: &'a [usize],
    /// Indices into `words`, in order.
    pub(super) left_out: &'a [usize],
    pub(super) guessed_alphabet: Option<&'a AlphabetName>,
    pub(super) has_nested_words: bool,
}

impl Section<'_> {
    pub(super) fn text(&self) -> String {
        let parsed = &self.list.parsed;
        let mut lines = Vec::from_iter(self.title());
        lines.extend(self.kept_directives());
        lines.push(format!("# From seed {}.", self.order.seed));
        if self.order.pick.is_some() {
            lines.push(format!(
                "# {} picked from {}.",
                prose::count(self.words.len(), "word"),
                parsed.puzzle.words.len()
            ));
        }
        lines.extend(self.new_directives());
        lines.push(String::new());
        lines.extend(self.grid.drawn(self.order.case_for(parsed)));
        let (clued, plain): (Vec<_>, Vec<_>) =
            (0..self.words.len()).partition(|&index| self.clue(index).is_some());
        for (marker, entries) in [("words:", plain), ("clues:", clued)] {
            if !entries.is_empty() {
                lines.extend([String::new(), marker.into()]);
                lines.extend(entries.into_iter().map(|index| self.entry(index)));
            }
        }
        lines.iter().map(|line| prose::printable_text(line) + "\n").collect()
    }

    /// Each of several puzzles needs one, since that is what sets them apart.
    fn title(&self) -> Option<String> {
        let title = self.list.title();
        if let Some(first) = self.order.daily {
            let day = first.after(self.place);
            return Some(
                format!("title: {day} {}", title.unwrap_or_default()).trim_end().to_owned(),
            );
        }
        if self.order.count == 1 {
            return title.map(|title| format!("title: {title}").trim_end().to_owned());
        }
        Some(format!(
            "title: {} {}",
            title.filter(|it| !it.is_empty()).unwrap_or("Puzzle"),
            self.turn + 1
        ))
    }

    /// The list's own directives, and the defaults that they do not replace.
    fn kept_directives(&self) -> Vec<String> {
        const WRITTEN_ANEW: [&str; 5] = ["title", "words", "clues", "rules", "directions"];
        const ADDING_UP: [&str; 2] = ["forbid", "allow"];
        let (source, text) = (self.list.source(), self.list.text());
        let is_kept = |directive: &&Directive| {
            let Some(name) = directive.keyword.map(|keyword| keyword.name) else { return false };
            let is_in_force =
                || source.named(name).next().is_some_and(|first| first.name <= directive.name);
            !WRITTEN_ANEW.contains(&name) && (ADDING_UP.contains(&name) || is_in_force())
        };
        let lines_of = |directive: &Directive| {
            let below = syntax::lines(text, directive.block)
                .map(|line| line.whole)
                .filter(|it| !it.is_empty());
            std::iter::once(directive.span()).chain(below).map(|line| line.of(text).to_owned())
        };
        source.all_directives().filter(is_kept).flat_map(lines_of).collect()
    }

    /// With these, the editor's actions go on as the grid was begun.
    fn new_directives(&self) -> Vec<String> {
        let (rule, plan) = (self.list.parsed.puzzle.rule, &self.list.parsed.plan);
        let unless_kept = |name, value: Option<&str>| {
            let value = value.filter(|_| self.list.source().named(name).next().is_none())?;
            Some(format!("{name}: {value}"))
        };
        let lines = [
            Some(format!("rules: {rule}")),
            (rule.directions != Directions::ALL)
                .then(|| format!("directions: {}", rule.directions)),
            unless_kept("difficulty", plan.difficulty.map(|it| it.name())),
            unless_kept(
                "alphabet",
                plan.alphabet.as_ref().or(self.guessed_alphabet).map(|it| it.text()),
            ),
            self.has_nested_words.then(|| "allow: nested-word".into()),
        ];
        lines.into_iter().flatten().collect()
    }

    fn entry(&self, index: usize) -> String {
        let (word, fits) = (self.words[index], self.left_out.binary_search(&index).is_err());
        let typed = self.list.typed(word);
        let count = self.list.parsed.puzzle.words[word].count.map(|count| format!(" ({count})"));
        let count = count.unwrap_or_default();
        let line = match self.clue(index) {
            Some(clue) => read::clue_line(typed, &count, clue),
            None if fits && read::needs_bullet(typed) => format!("- {typed}{count}"),
            None => format!("{typed}{count}"),
        };
        if fits { line } else { format!("# Did not fit: {line}") }
    }

    fn clue(&self, index: usize) -> Option<&str> {
        Some(self.list.parsed.entry_of(self.words[index]).clue?.of(self.list.text()))
    }
}
