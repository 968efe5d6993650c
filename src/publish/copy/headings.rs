//! Headings with one number each.

use base::prose;
use ide::Figure;
use sudoku::generate::GeneratedTitle;

use super::wording;
use crate::design::Design;

#[derive(Default)]
pub(crate) struct Heading {
    /// What the puzzle's answer is known by.
    pub(crate) name: String,
    /// Its title, if that is not its name.
    pub(crate) title: Option<String>,
    pub(crate) byline: Option<String>,
    pub(crate) difficulty: Option<String>,
}

impl Heading {
    pub(crate) fn in_full(&self) -> String {
        prose::join([&self.name].into_iter().chain(&self.title), ": ")
    }
}

/// A title such as "Pets 2", in its two parts.
#[derive(Clone, Copy, PartialEq)]
struct Serial<'a> {
    stem: &'a str,
    number: usize,
}

impl Serial<'_> {
    fn of(title: &str) -> Option<Serial<'_>> {
        let (stem, number) = title.rsplit_once(' ').unwrap_or(("", title));
        Some(Serial { stem, number: number.trim_start_matches('#').parse().ok()? })
    }

    /// Whether it is nothing but a number, as "Puzzle 7" is.
    fn is_bare(self) -> bool {
        ["", "puzzle", "sudoku", "no."].iter().any(|it| it.eq_ignore_ascii_case(self.stem))
    }
}

/// `first` is the number of the chapter's first puzzle.
pub(super) fn of_chapter(
    figures: &[&Figure],
    first: usize,
    is_single: bool,
    design: &Design,
) -> Vec<Heading> {
    let titles = Vec::from_iter(
        figures.iter().map(|it| it.title.as_deref().filter(|_| design.shows_titles)),
    );
    let serials = Vec::from_iter(titles.iter().map(|title| Serial::of((*title)?)));
    let is_generated = titles[0].and_then(GeneratedTitle::read).is_some();
    let stem = serials[0].filter(|it| !is_generated && !it.is_bare()).map(|it| it.stem);
    // With "Week 1", "Week 2" and so on, the author has already numbered them as we would.
    let are_numbered = stem.is_some_and(|stem| {
        (first..).zip(&serials).all(|(number, it)| *it == Some(Serial { stem, number }))
    });
    let are_dated = titles.iter().all(|title| title.is_some_and(starts_with_date));
    let stand_alone = are_numbered || are_dated || !design.shows_numbers;

    let heading = |(index, figure): (usize, &&Figure)| {
        let wording = wording(figure, design);
        let mut title = match stand_alone {
            true => titles[index].map(String::from),
            false => titles[index].and_then(|title| without_count(title, &serials, index)),
        };
        let name =
            title.take_if(|it| stand_alone || is_single && Some(it.as_str()) == titles[index]);
        Heading {
            name: name.unwrap_or_else(|| format!("{} {}", wording.label("Puzzle"), first + index)),
            title,
            byline: figure
                .author
                .as_ref()
                .map(|author| format!("{} {author}", wording.label("by"))),
            difficulty: figure
                .difficulty
                .filter(|_| design.shows_difficulty)
                .map(|it| wording.difficulty(it)),
        }
    };
    figures.iter().enumerate().map(heading).collect()
}

/// What a title says beyond a count and a difficulty: "Easy killer 3" gives "Killer".
fn without_count(title: &str, serials: &[Option<Serial>], index: usize) -> Option<String> {
    let mut neighbours =
        [index.wrapping_sub(1), index + 1].into_iter().filter_map(|it| *serials.get(it)?);
    let rest = match (GeneratedTitle::read(title), serials[index]) {
        (Some(generated), _) => prose::sentence(&generated.kinds.join(" ")),
        (_, Some(own)) if own.is_bare() && neighbours.any(|it| it.stem == own.stem) => {
            String::new()
        }
        (_, Some(own)) if is_in_series(serials, index) => own.stem.into(),
        _ => title.into(),
    };
    Some(rest).filter(|it| !it.is_empty())
}

/// Whether its number only counts several neighbours from 1, unlike that of "Apollo 11".
fn is_in_series(serials: &[Option<Serial>], index: usize) -> bool {
    let Some(Serial { stem, number }) = serials[index] else { return false };
    let Some(start) = (index + 1).checked_sub(number) else { return false };
    serials.get(start..start + 2) == Some(&[1, 2].map(|number| Some(Serial { stem, number })))
}

/// As in 2027-01-31.
fn starts_with_date(title: &str) -> bool {
    let shape = title.bytes().take(10).map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.eq(*b"0000-00-00")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headings(first: usize, titles: &[&str]) -> Vec<String> {
        let figures = Vec::from_iter(
            titles.iter().map(|&it| Figure { title: Some(it.into()), ..Figure::default() }),
        );
        let headings = of_chapter(&Vec::from_iter(&figures), first, false, &Design::default());
        headings.iter().map(Heading::in_full).collect()
    }

    #[test]
    fn a_number_that_only_counts_gives_way_and_any_other_stays() {
        assert_eq!(
            headings(21, &["Easy 1", "Hard killer 2", "#3", "#4"]),
            ["Puzzle 21", "Puzzle 22: Killer", "Puzzle 23", "Puzzle 24"]
        );
        assert_eq!(
            headings(1, &["1984", "Easy as 123"]),
            ["Puzzle 1: 1984", "Puzzle 2: Easy as 123"]
        );
        assert_eq!(headings(1, &["Easy 1", "Easy 2"]), ["Puzzle 1", "Puzzle 2"]);
        assert_eq!(
            headings(5, &["Pets 1", "Pets 2", "Hard Times 1"]),
            ["Puzzle 5: Pets", "Puzzle 6: Pets", "Puzzle 7: Hard Times 1"]
        );
        assert_eq!(
            headings(1, &["Apollo 11", "Apollo 12"]),
            ["Puzzle 1: Apollo 11", "Puzzle 2: Apollo 12"]
        );
        assert_eq!(headings(1, &["Week 1", "Week 2"]), ["Week 1", "Week 2"]);
        assert_eq!(
            headings(9, &["2027-01-01", "2027-01-02 Pets"]),
            ["2027-01-01", "2027-01-02 Pets"]
        );
    }
}
