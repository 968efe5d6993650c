//! The action that turns a pasted link into text.

use sudoku::link;
use syntax::{Edit, Line, Source, Span, is_space};

use crate::analysis::{Assist, Attempt, Context};

pub(super) const IMPORT: Assist = Assist::new("import-link", "Turn this link into text");

/// A line of this length may have been broken by a mail program.
const WRAPPED: usize = 60;

/// The cursor's line, if it starts with a link or has one with a puzzle, and the lines that continue it.
pub(super) fn line_at(source: &Source, offset: usize) -> Option<Span> {
    let text = source.text;
    let mut span = Line::new(text, syntax::line_around(text, Span::point(offset))).content;
    let mut words = span.of(text).split(is_space);
    words.next().filter(|&first| link::is_link(first) || words.any(link::holds_puzzle))?;
    let is_packed = |c: char| c.is_ascii_alphanumeric() || "+/-$=%".contains(c);
    let mut last = span;
    for Line { content, .. } in syntax::lines(text, Span::new(span.end(), text.len())).skip(1) {
        let rest = content.of(text);
        if last.len() < WRAPPED
            || !rest.contains(char::is_alphabetic)
            || !rest.chars().all(is_packed)
        {
            break;
        }
        (span, last) = (span.cover(content), content);
    }
    Some(span)
}

pub(super) fn import(cx: &Context, offset: usize) -> Attempt {
    let source = &cx.source;
    let line = line_at(source, offset).ok_or("there is no link here")?;
    let mut linked = super::import_link(line.of(source.text), cx.env)?;
    // A title gives the puzzle a section of its own, so that its rules apply to no other grid.
    linked.title.get_or_insert_with(|| "Imported puzzle".into());
    // Where the solver cannot work the solution out again, the link stays, since it holds it.
    let is_hidden = linked.solution.take_if(|_| !cx.env.settings.spoilers).is_some();
    let mut text = linked.text().trim_end().to_owned();
    if is_hidden && linked.unchecked.is_some() {
        text += &format!(
            "\n\n# The solution is in this link: {}",
            line.of(source.text).replace(['\r', '\n'], "")
        );
    }
    let below = Span::new(line.end(), source.section.end());
    if syntax::lines(source.text, below).any(|line| !line.content.is_empty()) {
        text += "\n\ntitle: Untitled";
    }
    Ok(vec![Edit::new(line, text.replace('\n', syntax::line_ending(source.text)))].into())
}

#[cfg(test)]
mod tests {
    use crate::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_pasted_link_becomes_its_puzzle_and_leaves_the_next_one_alone() {
        let original = sudoku(&format!("{EXAMPLE}thermo: r1c2 r1c1\n"));
        let link = original.document.link(0, original.env()).unwrap();
        let pasted = sudoku(&format!(
            "{link}\n\n{}",
            EXAMPLE.replace('3', "0").replace('5', "3").replace('0', "5")
        ));
        assert_eq!(pasted.codes(), ["syntax"]);
        assert!(pasted.assist("Turn this link").clean().text().contains("thermo: r1c2 r1c1\n"));
    }

    #[test]
    fn a_link_is_found_in_brackets_among_words_and_over_several_lines() {
        let original = sudoku(&format!("{EXAMPLE}thermo: r1c2 r1c1\n"));
        let link = original.document.link(0, original.env()).unwrap();
        let wrapped = link.as_bytes().chunks(76).map(String::from_utf8_lossy);
        for pasted in [
            format!("<{link}>"),
            format!("Try this: [play]({link})."),
            format!("“{link}” is hard"),
            format!("{} {}", &link[..70], &link[70..]),
            base::prose::join(wrapped, "\r\n"),
        ] {
            assert!(sudoku(&pasted).assist("Turn this link").clean().text().contains("thermo: "));
        }
    }

    #[test]
    fn without_spoilers_the_solution_stays_in_the_link() {
        let solution = "solution:\n1234\n3412\n2143\n4321\n";
        let original = sudoku(&format!("unchecked: Guess.\n1...\n....\n....\n....\n{solution}"));
        let link = original.document.link(0, original.env()).unwrap();
        assert!(sudoku(&link).assist("Turn this link").text().contains("solution:"));
        let hidden = sudoku(&link).without_spoilers().assist("Turn this link").clean();
        assert!(!hidden.text().contains("solution:") && hidden.text().ends_with(&link));
    }
}
