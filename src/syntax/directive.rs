//! `name: value` and `name ARGUMENT: value`.

use base::prose;

use super::cell_names::names_part_of_grid;
use super::{Diagnostic, Fix, Keyword, Line, Parsed, Span, ValueKind, author, is_space};

#[derive(Clone, Copy, Debug)]
pub struct Directive {
    /// The known name that `name` spells, if any.
    pub keyword: Option<&'static Keyword>,
    /// Whether it has lost its colon or its name, which its language then reports.
    pub is_malformed: bool,
    pub name: Span,
    /// Empty if there is none.
    pub argument: Span,
    pub value: Span,
    /// The lines below that belong to it, as the grid under `regions:` does. Empty if none do.
    pub block: Span,
}

impl Directive {
    /// A directive on this `line`, with a name that is not known and no lines below.
    pub fn unknown(line: Span, name: Span, argument: Span, value: Span) -> Directive {
        let block = Span::point(line.end());
        Directive { keyword: None, is_malformed: false, name, argument, value, block }
    }

    /// Reads a line that has the form of a directive, whatever its name.
    pub fn parse(text: &str, whole: Span, keywords: &'static [Keyword]) -> Option<Directive> {
        let keyword = |name: &str| keywords.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        Directive::parse_with(text, whole, |c| c.is_ascii_alphabetic() || c == '-', keyword)
    }

    /// The same, for names that are made of other characters or looked up in another way.
    pub fn parse_with(
        text: &str,
        whole: Span,
        is_in_name: fn(char) -> bool,
        keyword: impl FnOnce(&str) -> Option<&'static Keyword>,
    ) -> Option<Directive> {
        memchr::memchr(b':', whole.of(text).as_bytes())?;
        let start = whole.of(text).trim_start_matches(is_space);
        // A spreadsheet puts a cell that holds a comma into quotes.
        let quoted = start.starts_with('"');
        let start = &start[usize::from(quoted)..];
        if !start.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let name_len = start.find(|c: char| !is_in_name(c))?;
        let name = Span::at(whole.end() - start.len(), name_len);
        let content = Line::new(text, whole).content;
        let colon = name.end() + text.get(name.end()..content.end())?.find(':')?;
        let between = &text[name.end()..colon];
        let named = keyword(name.of(text));
        let takes_list = named.is_some_and(|it| it.takes_argument && it.value == ValueKind::Cells)
            && text[colon + 1..content.end()].trim_start().starts_with(['r', 'R']);
        let is_own_sign = |c: char| named.is_some_and(|it| it.argument_signs.contains(c));
        let is_sign = |c: char| "-+.".contains(c) || c == ',' && takes_list || is_own_sign(c);
        let is_argument = |c: char| c.is_alphanumeric() || is_space(c) || is_sign(c);
        if !between.chars().next().is_none_or(is_space) || !between.chars().all(is_argument) {
            return None;
        }
        let argument = Span::new(name.end(), colon).trim(text);
        let value = Span::new(colon + 1, content.end()).trim(text);
        let keyword = named.filter(|it| (it.claims)(text, argument, value));
        // A line that the keyword leaves alone has the form that any other name needs.
        if keyword.is_none() && between.contains(is_own_sign) {
            return None;
        }
        let is_text = keyword.is_some_and(|it| it.value == ValueKind::Text);
        let end = if is_text || keyword.is_some_and(|it| it.name == "title") {
            whole.end()
        } else if keyword.is_some_and(|it| it.name == author::KEYWORD) {
            author::end(text, Span::new(colon + 1, whole.end()))
        } else {
            content.end()
        };
        // A spreadsheet also pads each line with empty fields.
        let is_padding = |c: char| is_space(c) || (c == ',' || c == ';') && (quoted || !is_text);
        let value = text[colon + 1..end].trim_end_matches(is_padding);
        let value = if quoted { value.strip_suffix('"').unwrap_or(value) } else { value };
        let value = Span::at(colon + 1, value.len()).trim(text);
        Some(Directive { keyword, ..Directive::unknown(whole, name, argument, value) })
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.keyword.is_some_and(|it| it.name == keyword)
    }

    /// The keyword that an unknown name was probably meant to be.
    pub fn misspelt_keyword(
        &self,
        text: &str,
        keywords: &'static [Keyword],
    ) -> Option<&'static Keyword> {
        if self.keyword.is_some() {
            return None;
        }
        // A constraint gives itself away by its cells, so `page: 12` is not a cage.
        let may_have_cells = self.value.is_empty() || names_part_of_grid(text, self.value);
        let mut plausible = keywords.iter().filter(|it| {
            (may_have_cells || it.value != ValueKind::Cells)
                && (it.claims)(text, self.argument, self.value)
        });
        let name = prose::nearest(self.name.of(text), plausible.clone().map(|it| it.name))?;
        plausible.find(|it| it.name == name)
    }

    pub(crate) fn has_stray_argument(&self) -> bool {
        !self.argument.is_empty() && self.keyword.is_some_and(|keyword| !keyword.takes_argument)
    }

    /// Whether it would bind the verdict if its name and argument were written correctly.
    pub fn is_garbled_rule(&self, text: &str, keywords: &'static [Keyword]) -> bool {
        let with_argument = self.keyword.filter(|_| self.has_stray_argument());
        let meant = with_argument.or_else(|| self.misspelt_keyword(text, keywords));
        meant.is_some_and(|keyword| keyword.binds_verdict)
    }

    /// From the name to the end of the value.
    pub fn span(&self) -> Span {
        self.name.cover(self.value)
    }

    /// The value, with the lines below that continue it.
    pub fn whole_value(&self) -> Span {
        if self.block.is_empty() { self.value } else { self.value.cover(self.block) }
    }

    /// The value's words, between commas or spaces.
    pub fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = Span> + use<'a> {
        self.value.tokens(text, |c| is_space(c) || c == ',' || c == ';')
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::bad_directive(self.place(), message)
    }

    /// The value, or the whole directive if it has none.
    pub fn place(&self) -> Span {
        if self.value.is_empty() { self.span() } else { self.value }
    }

    /// Looks a word of a value up among `choices`. `what` names them in the error.
    pub fn choose<T: Copy>(
        text: &str,
        word: Span,
        what: &str,
        choices: &[(&'static str, T)],
    ) -> Parsed<T> {
        let typed = word.of(text);
        if let Some(&(_, choice)) = choices.iter().find(|(it, _)| it.eq_ignore_ascii_case(typed)) {
            return Ok(choice);
        }
        let names = || choices.iter().map(|&(name, _)| name);
        let nearest = prose::nearest(typed, names());
        let advice = match nearest {
            Some(name) => format!("; did you mean `{name}`?"),
            None if choices.len() <= 16 => format!("; write {}", prose::or(names())),
            None => String::new(),
        };
        let message = format!("`{}` is not {what}{advice}", prose::excerpt(typed));
        let fix = nearest.map(|name| Fix::respell(word, name));
        Err(Diagnostic::bad_directive(word, message).with_fixes(fix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(line: &str) -> Option<[&str; 3]> {
        let it = Directive::parse(line, Span::whole(line), &Keyword::COMMON)?;
        Some([it.name, it.argument, it.value].map(|span| span.of(line)))
    }

    #[test]
    fn name_argument_and_value() {
        assert_eq!(parts("  Cage 15 : r1c1 r1c2 # small"), Some(["Cage", "15", "r1c1 r1c2"]));
        assert_eq!(parts("title: Monday #12"), Some(["title", "", "Monday #12"]));
        assert_eq!(parts("author: Setter #1 # me"), Some(["author", "", "Setter #1"]));
        assert_eq!(parts("author: \"Al\" B # \"x\""), Some(["author", "", "\"Al\" B"]));
        assert_eq!(parts("words:"), Some(["words", "", ""]));
    }

    #[test]
    fn as_a_spreadsheet_saves_it() {
        assert_eq!(parts("\"rules: straight, wrap\",,,"), Some(["rules", "", "straight, wrap"]));
    }

    #[test]
    fn other_lines() {
        for line in ["r1: 5 3", "\"grid\": [", "easy # note: x", "12: a", "plain"] {
            assert_eq!(parts(line), None, "{line}");
        }
    }
}
