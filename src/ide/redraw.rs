//! Replacing the lines of a grid with a new drawing, without losing anything else on them.

use crate::syntax::cells::{is_rule, is_separator};
use crate::syntax::{self, Edit, Line, Span, is_space};

pub(super) struct Redraw<'a> {
    pub(super) text: &'a str,
    /// The grid's cells, in order.
    pub(super) cells: Vec<Span>,
    /// Its frame reaches no further than this.
    pub(super) bounds: Span,
}

impl Redraw<'_> {
    /// The grid's lines, with the frame or the brackets around them.
    fn region(&self) -> Option<Span> {
        let text = self.text;
        let mut region = syntax::line_around(text, self.cells.first()?.cover(*self.cells.last()?));
        let is_edge = |line: Span| {
            let is_part = |c: char| is_rule(c) || is_separator(c) || "[]{}.*'/\\:".contains(c);
            let has_corner = line
                .of(text)
                .contains(|c: char| is_part(c) && !is_separator(c) && !"-=/".contains(c));
            self.bounds.contains(line)
                && has_corner
                && line.of(text).chars().all(is_part)
                && !line.of(text).contains("//")
        };
        let above = text[..region.start()]
            .strip_suffix("\r\n")
            .or(text[..region.start()].strip_suffix(['\n', '\r']));
        let above = above.map(|above| syntax::line_around(text, Span::point(above.len())));
        let below =
            syntax::raw_lines(text, Span::new(region.end(), text.len())).nth(1).map(|it| it.0);
        above
            .into_iter()
            .chain(below)
            .filter(|&line| is_edge(line))
            .for_each(|line| region = region.cover(line));
        self.bounds.contains(region).then_some(region)
    }

    /// Puts `lines` in the grid's place. Each comes with the number of cells that it holds, so that a
    /// comment stays with its row. Nothing if other text on those lines would be lost.
    pub(super) fn with(&self, lines: &[(usize, String)]) -> Option<Edit> {
        let (text, region) = (self.text, self.region()?);
        let mut cells = self.cells.iter().peekable();
        // For each comment: the cells up to it, and whether it stands beside the last of them.
        let (mut comments, mut passed, mut depth) = (Vec::new(), 0, 0_isize);
        for line in syntax::lines(text, region) {
            let (mut from, before) = (line.code.start(), passed);
            let mut gaps = Vec::new();
            while let Some(cell) = cells.next_if(|cell| cell.end() <= line.code.end()) {
                gaps.push(text.get(from..cell.start())?);
                (from, passed) = (cell.end(), passed + 1);
            }
            for c in gaps.into_iter().chain(text.get(from..line.code.end())).flat_map(str::chars) {
                depth += isize::from(matches!(c, '[' | '{')) - isize::from(matches!(c, ']' | '}'));
                if c.is_alphanumeric() {
                    return None;
                }
            }
            comments.extend(
                line.comment(text).map(|comment| (passed, passed > before, comment.of(text))),
            );
        }
        let mut comments = comments.into_iter().peekable();
        let (mut drawn, mut written) = (Vec::new(), 0);
        for (count, line) in lines {
            written += count;
            while let Some((.., comment)) = comments.next_if(|it| it.0 < written) {
                drawn.push(comment.to_owned());
            }
            let beside = comments.next_if(|it| it.0 == written && it.1);
            drawn.push(beside.map_or(line.clone(), |(.., comment)| format!("{line}  {comment}")));
        }
        drawn.extend(comments.map(|(.., comment)| comment.to_owned()));
        // Another grid or the list must not follow without a gap.
        let next = syntax::raw_lines(text, Span::new(region.end(), text.len()))
            .nth(1)
            .map(|it| Line::new(text, it.0).content.of(text));
        drawn.extend(
            next.filter(|next| {
                lines.len() > 1 && !next.chars().all(is_space) && !next.contains(':')
            })
            .map(|_| String::new()),
        );
        let ending = syntax::line_ending(if region.end() < text.len() {
            &text[region.end()..]
        } else {
            text
        });
        (depth == 0).then(|| Edit::new(region, drawn.join(ending)))
    }
}
