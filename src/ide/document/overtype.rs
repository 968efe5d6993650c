//! Filling in a grid of dots by on-type formatting, for editors that have no plugin of ours: a key
//! replaces a dot, and the next key goes to the next cell.
//!
//! An editor reports a key after it has inserted it. The grid is therefore read from the text
//! without the key, in which its rows still have their lengths.

use syntax::cells::is_separator;
use syntax::{Edit, Span, is_space, line_around};

use super::Document;
use crate::analysis::CellState::{self, Empty};
use crate::analysis::Form;
use crate::env::Env;

/// A fast typist may be this many keys ahead of the editor's requests, or more within one streak.
const MAX_KEYS_AHEAD: usize = 9;

#[derive(Default)]
pub struct Fill {
    pub edits: Vec<Edit>,
    pub streak: Option<Streak>,
}

/// Where the next key has to be typed to carry on from the last one.
#[derive(Clone, Copy, Debug)]
pub struct Streak {
    /// The cursor after the edits.
    cursor: usize,
    /// An editor drops the edits if another key comes first. That key's run then starts here.
    start: usize,
}

/// The keys that an editor should report, beside the dot.
pub fn overtyping_keys() -> impl Iterator<Item = char> {
    // The letters of the Latin, Greek and Cyrillic alphabets come before this one.
    const END_OF_ALPHABETS: char = '\u{460}';
    const RARE_LETTERS: std::ops::Range<char> = '\u{180}'..'\u{386}';
    let letters =
        ('0'..END_OF_ALPHABETS).filter(|c| c.is_alphanumeric() && !RARE_LETTERS.contains(c));
    letters.chain([' ', '|', ',', '\n'])
}

impl Document {
    /// The edits that follow when `key` has been typed just before `offset`. `streak` is that
    /// of the last [`Fill`]. A request that later keys have overtaken gets none, and leaves the streak
    /// as it is.
    pub fn overtype(
        &self,
        offset: usize,
        key: char,
        streak: Option<Streak>,
        env: Env,
    ) -> Option<Fill> {
        let env = env.at_rest();
        if is_separator(key) {
            let typed =
                streak.filter(|it| it.cursor < offset).map(|it| Span::new(it.cursor, offset));
            return Some(typed.and_then(|typed| self.step_over(typed)).unwrap_or_default());
        }
        let before = self.text[..offset].char_indices().rev();
        let keys = before.take_while(|&(_, c)| c.is_alphanumeric() || c == '.');
        let run: Vec<usize> = keys.map(|(start, _)| start).collect();
        let of_streak =
            streak.into_iter().flat_map(|it| [it.start, it.cursor]).filter(|it| run.contains(it));
        let others = run.iter().take(MAX_KEYS_AHEAD).map(|&start| (start, false));
        of_streak.map(|start| (start, true)).chain(others).find_map(|(start, carries_on)| {
            let typed = Span::new(start, offset);
            let without = self.edited(&[Edit::new(typed, "")]);
            let forms = without.analysis_at(start, env)?.forms().into_iter();
            let mut form = forms.min_by_key(|it| it.span().distance(Span::point(start)))?;
            form.cells.retain(|&(_, state)| state != CellState::Hole);
            // A key that is still stuck to a dot may be read as one cell with it.
            let is_stuck =
                |(cell, _): &(Span, _)| cell.len() > 1 && cell.of(&without.text).contains('.');
            (form.takes(key) && !form.cells.iter().any(is_stuck))
                .then(|| form.fill(&self.text, typed, carries_on))
        })?
    }

    /// While a grid is being filled in, its spaces, bars and line ends are there already.
    fn step_over(&self, typed: Span) -> Option<Fill> {
        let keys = self.text.get(typed.range()).filter(|keys| keys.chars().all(is_separator))?;
        let rest = &self.text[typed.end()..];
        let is_line_end = keys.starts_with(['\n', '\r']) && keys.chars().all(is_space);
        let (removed, cursor) = if is_line_end && rest.starts_with(['\n', '\r']) {
            let ending = if rest.starts_with("\r\n") { 2 } else { 1 };
            let indent = keys.trim_start_matches(['\n', '\r']);
            let kept = if rest[ending..].starts_with(indent) { indent.len() } else { 0 };
            (Span::at(typed.end(), ending + kept), typed.end())
        } else if rest.starts_with(keys) {
            (Span::at(typed.end(), keys.len()), typed.end())
        } else if !keys.contains(['\n', '\r']) {
            (typed, typed.start())
        } else {
            return None;
        };
        Some(Fill {
            edits: vec![Edit::new(removed, "")],
            streak: Some(Streak { cursor, start: typed.start() }),
        })
    }
}

impl Form {
    fn takes(&self, key: char) -> bool {
        let mut known = self.symbols.iter().chain(&self.blank_keys);
        self.symbols.is_empty() || known.any(|it| it.eq_ignore_ascii_case(&key.to_string()))
    }

    /// The spans of the cells are those of `text` without `typed`.
    fn fill(&self, text: &str, typed: Span, carries_on: bool) -> Option<Fill> {
        let at = typed.start();
        let next = self.cells.partition_point(|(span, _)| span.start() < at);
        let in_text = |span: Span| span.shifted(typed.len() as isize);
        let touches_next =
            self.cells.get(next).is_some_and(|&(span, state)| state == Empty && span.start() == at);
        // One key does not fill a cell where there are numbers above 9.
        let advances = self.symbols.iter().all(|symbol| symbol.chars().count() == 1);
        if !(touches_next || carries_on && advances) {
            return self.fill_previous(text, typed, next.checked_sub(1)?);
        }
        let keys: Vec<(Span, char)> = typed.chars(text).collect();
        let targets = self.cells.get(next..next + keys.len())?;
        if targets
            .iter()
            .any(|&(span, state)| state != Empty || in_text(span).of(text).trim().is_empty())
        {
            return None;
        }
        // What stood between the cells moves in front of each key, so the cursor follows the last.
        let (mut edits, mut passed, mut cursor) = (Vec::new(), typed.end(), typed.end());
        for (&(key, _), &(target, _)) in keys.iter().zip(targets) {
            let gap = &text[passed..in_text(target).start()];
            if !gap.is_empty() {
                edits.push(Edit::new(Span::point(key.start()), gap));
            }
            cursor += gap.len();
            passed = in_text(target).end();
        }
        edits.push(Edit::new(Span::new(typed.end(), passed), ""));
        Some(Fill { edits, streak: Some(Streak { cursor, start: at }) })
    }

    /// A click often lands just behind the dot that is meant.
    fn fill_previous(&self, text: &str, typed: Span, index: usize) -> Option<Fill> {
        let (cell, state) = self.cells[index];
        // At the end of a single line, the author is making that line longer.
        let is_appending =
            index + 1 == self.cells.len() && line_around(text, cell).contains(self.cells[0].0);
        let is_symbol = typed.of(text).parse::<char>().is_ok_and(|key| key != '.');
        let is_meant =
            state == Empty && cell.end() == typed.start() && !cell.of(text).trim().is_empty();
        (is_meant && is_symbol && !is_appending).then(|| Fill {
            edits: vec![Edit::new(cell, "")],
            streak: Some(Streak { cursor: typed.end() - cell.len(), start: cell.start() }),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;
    use crate::fixture::{EXAMPLE, Fixture};

    /// Presses keys as an editor would, with the cursor at the `$`.
    fn press(language: Language, marked: &str, keys: &str) -> String {
        let mut cursor = marked.find('$').unwrap();
        let (mut text, mut streak) = (marked.replace('$', ""), None);
        for key in keys.chars() {
            text.insert(cursor, key);
            cursor += key.len_utf8();
            let fixture = Fixture::new(text.clone(), language);
            if let Some(fill) = fixture.document.overtype(cursor, key, streak, fixture.env()) {
                text = Edit::apply(&fill.edits, &text);
                (cursor, streak) = (fill.streak.map_or(cursor, |it| it.cursor), fill.streak);
            }
        }
        text
    }

    fn empty_grid() -> String {
        format!("${}", EXAMPLE.replace(|c: char| c.is_ascii_digit(), "."))
    }

    #[test]
    fn a_newspaper_puzzle_takes_one_key_for_each_cell() {
        let cells = EXAMPLE.replace(|c: char| !c.is_ascii_digit() && c != '.', "");
        assert_eq!(press(Language::Sudoku, &empty_grid(), &cells), EXAMPLE);
    }

    #[test]
    fn spaces_bars_and_line_ends_may_be_typed_too() {
        let rows = EXAMPLE.replace("------+-------+------\n", "");
        let packed = rows.replace([' ', '|'], "");
        for keys in [&rows, &rows.replace("| ", ""), &packed] {
            assert_eq!(press(Language::Sudoku, &empty_grid(), keys.trim_end()), EXAMPLE, "{keys}");
        }
    }

    #[test]
    fn the_dot_on_either_side_of_the_cursor_is_replaced() {
        let grid = |first: &str| format!("{first}\n. . . .\n. . . .\n. . . .\n");
        assert_eq!(press(Language::Sudoku, &grid(". $. . ."), "3"), grid(". 3 . ."));
        assert_eq!(press(Language::Sudoku, &grid(". .$ . ."), "34"), grid(". 3 4 ."));
        assert_eq!(press(Language::Sudoku, &grid("1 $2 . ."), "3"), grid("1 32 . ."));
    }

    #[test]
    fn letters_fill_a_word_grid_and_pass_over_its_holes() {
        assert_eq!(
            press(Language::Wordgrid, "$. . .\n_ . .\n. . .\n", "CATÖL"),
            "C A T\n_ Ö L\n. . .\n"
        );
        let by_hand = "C A .\n. O G\nwords: cat, etc.";
        assert_eq!(press(Language::Wordgrid, "$", by_hand), by_hand);
    }

    #[test]
    fn keys_that_came_too_fast_are_all_placed() {
        let fixture = Fixture::new(empty_grid().replace('$', "53.1"), Language::Sudoku);
        let fill = fixture.document.overtype(4, '1', None, fixture.env()).unwrap();
        let placed = fixture.edited(&fill.edits);
        assert!(placed.text().starts_with("5 3 . | 1 . . | . . .\n"));

        // The editor drops the answer to `7`, because `2` has been typed by then.
        let typed = |keys| placed.edited(&[Edit::new(Span::point(9), keys)]);
        let dropped = typed("7").document.overtype(10, '7', fill.streak, fixture.env()).unwrap();
        let fill = typed("72").document.overtype(11, '2', dropped.streak, fixture.env()).unwrap();
        assert!(typed("72").edited(&fill.edits).text().starts_with("5 3 . | 1 7 2 | . . .\n"));
    }

    #[test]
    fn any_answers_may_be_dropped() {
        let cells = EXAMPLE.replace(|c: char| !c.is_ascii_digit() && c != '.', "");
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..10 {
            let (mut text, mut cursor, mut streak) = (empty_grid().replace('$', ""), 0, None);
            for (index, key) in cells.char_indices() {
                text.insert(cursor, key);
                cursor += 1;
                let fixture = Fixture::new(text.clone(), Language::Sudoku);
                let fill = fixture.document.overtype(cursor, key, streak, fixture.env()).unwrap();
                streak = fill.streak;
                if rng.u8(..3) == 0 || index + 1 == cells.len() {
                    (text, cursor) = (Edit::apply(&fill.edits, &text), streak.unwrap().cursor);
                }
            }
            assert_eq!(text, EXAMPLE);
        }
    }

    #[test]
    fn text_that_is_typed_from_nothing_is_left_alone() {
        let one_line = "1..2..3...4..2..".repeat(5) + "5";
        for text in
            [EXAMPLE, &one_line, "title: 1. Easy\n1...\n....\n....\n....\ncage 3: r1c1 r1c2"]
        {
            assert_eq!(press(Language::Sudoku, "$", text), text);
        }
    }
}
