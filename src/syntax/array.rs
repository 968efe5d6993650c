//! Nested arrays, as programs print them and as word processors mangle them.
//!
//! Nothing here recurses, so no depth of brackets can overflow the stack.

use super::cells::is_quote;
use super::{Code, Diagnostic, Line, Span, is_space};

/// An array that holds no other array.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub span: Span,
    /// The name of the variable or the key that it is the first list of.
    pub key: Option<Span>,
    /// The items, without their quotes.
    pub items: Vec<Span>,
    /// Whether an outer array ends after it.
    pub ends_group: bool,
}

/// An item that stands in no list, but in an object or after the array.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub span: Span,
    pub key: Option<Span>,
}

#[derive(Debug, Default)]
pub struct Array {
    pub lists: Vec<List>,
    pub values: Vec<Value>,
    /// How many lines it takes.
    pub lines: usize,
    pub problems: Vec<Diagnostic>,
}

fn is_open(c: char) -> bool {
    matches!(c, '[' | '{')
}

fn is_close(c: char) -> bool {
    matches!(c, ']' | '}')
}

fn is_punctuation(c: char) -> bool {
    is_open(c) || is_close(c) || is_space(c) || matches!(c, ',' | ';' | '(' | ')')
}

/// Where an array starts on this line, after any `board =` or `"grid":` ahead of it.
pub fn start(text: &str, content: Span) -> Option<usize> {
    let line = content.of(text);
    let at = memchr::memchr2(b'[', b'{', line.as_bytes())?;
    // In `int[][] board = {`, the array starts after the sign.
    let at = match line.find('=') {
        Some(sign) => sign + line[sign..].find(is_open)?,
        None => at,
    };
    let before = line[..at].trim_end_matches(is_space);
    let introduced = before.is_empty() || before.ends_with(['=', ':', ',', '(', ']']);
    // `[Puzzle]` is a label.
    let inside = line[at + 1..].trim_end_matches(']');
    let is_label = line.ends_with(']')
        && inside.starts_with(char::is_alphabetic)
        && inside.chars().any(char::is_lowercase)
        && inside.chars().all(|c| c.is_alphanumeric() || c == ' ');
    (introduced && !is_label).then_some(content.start() + at)
}

/// Reads the array that starts on the first of `lines`, and any that directly follow it.
pub fn read(text: &str, lines: impl IntoIterator<Item = Line>) -> Array {
    read_within(text, lines, usize::MAX, usize::MAX).unwrap_or_default()
}

/// The same, but it gives up on an array of more lists or more items than these.
pub fn read_within(
    text: &str,
    lines: impl IntoIterator<Item = Line>,
    max_lists: usize,
    max_items: usize,
) -> Option<Array> {
    let mut reader =
        ArrayReader { text, max_lists, items_left: max_items, ..ArrayReader::default() };
    let mut after_gap = false;
    for (index, line) in lines.into_iter().enumerate() {
        let content = line.content.of(text);
        let from = if reader.open.is_empty() {
            let is_next_row = !after_gap
                && content.starts_with(|c| is_open(c) || c == ',')
                && reader.array.lists.last().is_some_and(|list| !list.ends_group);
            match start(text, line.content) {
                Some(from) if index == 0 || is_next_row => from,
                _ => break,
            }
        } else if content.is_empty() {
            after_gap = true;
            continue;
        } else if reader.continues_with(content, after_gap) {
            line.content.start()
        } else {
            break;
        };
        let name = Span::new(line.content.start(), from);
        if name.of(text).contains(['=', ':']) {
            reader.key = Some(name);
        }
        reader.scan(Span::new(from, line.content.end()))?;
        reader.array.lines = index + 1;
        after_gap = false;
    }
    Some(reader.finish())
}

#[derive(Default)]
struct ArrayReader<'a> {
    text: &'a str,
    array: Array,
    /// The offsets of the brackets that are open.
    open: Vec<u32>,
    /// The innermost of them, while it holds no other.
    list: Option<List>,
    /// A key whose value has not begun.
    key: Option<Span>,
    max_lists: usize,
    items_left: usize,
}

impl ArrayReader<'_> {
    /// An unclosed bracket must not swallow whatever follows the array.
    fn continues_with(&self, content: &str, after_gap: bool) -> bool {
        let is_second_array = content.starts_with("[[") && self.open.len() == 1 && after_gap;
        let marked = content.starts_with(|c| is_punctuation(c) || is_quote(c));
        let is_items = !after_gap
            && self.list.is_some()
            && (content.contains([',', ']', '}']) || content.len() <= 4);
        !is_second_array && (marked || is_items)
    }

    /// None if the array proves too large.
    fn scan(&mut self, span: Span) -> Option<()> {
        let mut at = span.start();
        while let Some(c) = self.text[at..span.end()].chars().next() {
            let mut next = at + c.len_utf8();
            if is_open(c) {
                self.open(at);
            } else if is_close(c) {
                self.close(at);
            } else if !is_punctuation(c) {
                self.items_left = self.items_left.checked_sub(1)?;
                next = self.item(Span::new(at, span.end()), c);
            }
            at = next;
            if self.array.lists.len() > self.max_lists {
                return None;
            }
        }
        Some(())
    }

    fn open(&mut self, at: usize) {
        // Items and then an opening bracket: the row before has lost its closing one.
        if let Some(list) = self.list.take().filter(|list| !list.items.is_empty()) {
            self.report_unclosed();
            self.array.lists.push(list);
        }
        self.open.push(at as u32);
        self.list = Some(List { span: Span::at(at, 1), ..List::default() });
    }

    fn close(&mut self, at: usize) {
        self.open.pop();
        if let Some(list) = self.list.take() {
            let list = List { span: list.span.cover(Span::at(at, 1)), ..list };
            self.array.lists.extend((!list.items.is_empty()).then_some(list));
        } else if let Some(last) = self.array.lists.last_mut() {
            last.ends_group = true;
        }
    }

    /// Reads the item at the start of `rest`, and returns the offset after it.
    fn item(&mut self, rest: Span, first: char) -> usize {
        let quoted = is_quote(first);
        let start = rest.start() + if quoted { first.len_utf8() } else { 0 };
        let tail = &self.text[start..rest.end()];
        let ends = |&(at, c): &(usize, char)| match quoted {
            // An apostrophe within a word does not close it.
            true if is_quote(c) => !tail[at + c.len_utf8()..].starts_with(char::is_alphanumeric),
            true => is_close(c),
            false => at > 0 && (is_punctuation(c) || c == ':'),
        };
        let (len, closer) = tail.char_indices().find(ends).unwrap_or((tail.len(), ' '));
        let item = Span::at(start, len);
        let after = item.end() + if quoted && is_quote(closer) { closer.len_utf8() } else { 0 };
        let following = self.text[after..rest.end()].trim_start_matches(is_space);
        if following.starts_with([':', '=']) {
            // An object is not a row, and neither its keys nor its plain values are cells.
            self.list = None;
            self.key = Some(item);
            return rest.end() - following.len() + 1;
        }
        let key = self.key.take();
        let is_list = |&bracket: &u32| self.text[bracket as usize..].starts_with('[');
        match &mut self.list {
            Some(list) => {
                list.key = list.key.or(key);
                list.span = list.span.cover(Span::point(after));
                list.items.push(item);
            }
            None if !self.open.last().is_some_and(is_list) => {
                self.array.values.push(Value { span: item, key });
            }
            None if self.array.problems.is_empty() => {
                let message = "this is outside any row of the array; is a `[` missing?";
                self.array.problems.push(Diagnostic::new(Code::Syntax, item, message));
            }
            None => {}
        }
        after
    }

    fn report_unclosed(&mut self) {
        if let Some(at) = self.open.pop() {
            let (bracket, message) = (Span::at(at as usize, 1), "this bracket is never closed");
            self.array.problems.push(Diagnostic::new(Code::Syntax, bracket, message));
        }
    }

    fn finish(mut self) -> Array {
        self.array.lists.extend(self.list.take().filter(|list| !list.items.is_empty()));
        self.report_unclosed();
        self.array
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lines;

    fn shape(text: &str) -> (String, usize, usize) {
        let array = read(text, lines(text, Span::whole(text)));
        let row = |list: &List| {
            let items: Vec<_> = list.items.iter().map(|item| item.of(text)).collect();
            items.join(" ") + if list.ends_group { ";" } else { "/" }
        };
        (array.lists.iter().map(row).collect(), array.lines, array.problems.len())
    }

    #[test]
    fn quotes_of_any_kind_or_none() {
        assert_eq!(shape("[[“5”,”3”],\n ['.', 7]]\nnext"), ("5 3/. 7;".into(), 2, 0));
    }

    #[test]
    fn rows_without_outer_brackets() {
        assert_eq!(shape("[1,2],\n[3,4],\n\n[5,6]"), ("1 2/3 4/".into(), 2, 0));
    }

    #[test]
    fn source_code_and_json() {
        assert_eq!(shape("int[][] board = {{1, 2}, {3, 4}};"), ("1 2/3 4;".into(), 1, 0));
        assert_eq!(shape("{\"id\": 7,\n\"grid\": [[1], [2]]}"), ("1/2;".into(), 2, 0));
    }

    #[test]
    fn a_lost_bracket_costs_one_problem() {
        assert_eq!(shape("[[1,2,\n[3,4]]"), ("1 2/3 4;".into(), 2, 1));
        assert_eq!(shape("[[1,2],\n[3,4]\n\n5 6 7"), ("1 2/3 4/".into(), 2, 1));
    }

    #[test]
    fn too_many_lists_or_items() {
        let text = "[[1, 2], [3, 4]]";
        let fits = |lists, items| {
            read_within(text, lines(text, Span::whole(text)), lists, items).is_some()
        };
        assert_eq!([fits(2, 4), fits(1, 4), fits(2, 3)], [true, false, false]);
    }

    #[test]
    fn deep_brackets() {
        assert_eq!(shape(&"[".repeat(1_000_000)), (String::new(), 1, 1));
    }
}
