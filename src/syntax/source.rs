//! A chunk as a reader sees it: its lines, and the directives that apply to it.

use base::prose;

use super::{
    Code, Diagnostic, Directive, DirectiveReader, Edit, Fix, Keyword, Line, MAX_REPORTED, Span,
    ValueKind, author, instructions, lines,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Source<'a> {
    /// The whole document. Every span counts from its start.
    pub text: &'a str,
    pub span: Span,
    pub section: Span,
    /// The directives of the whole section.
    pub directives: &'a [Directive],
    /// The lines ahead of the first title and their directives, if they are defaults.
    pub defaults: Option<(Span, &'a [Directive])>,
    /// Whether this chunk is those lines.
    pub holds_defaults: bool,
    /// Where the last edit ended, if it was in this chunk and has not been saved yet.
    pub cursor: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    Directive(&'a Directive),
    Line(Line),
}

impl Item<'_> {
    pub fn start(&self) -> usize {
        match self {
            Item::Directive(directive) => directive.name.start(),
            Item::Line(line) => line.whole.start(),
        }
    }

    pub fn line(&self) -> Option<Line> {
        if let Item::Line(line) = self { Some(*line) } else { None }
    }
}

/// What the directives of both languages say of a section.
#[derive(Clone, Debug, Default)]
pub struct SectionInfo {
    pub title: Option<Span>,
    pub author: Option<Span>,
    pub instructions: Option<String>,
    pub allowed: Vec<Code>,
}

impl<'a> Source<'a> {
    /// Lines that no directive applies to.
    pub fn bare(text: &'a str, span: Span) -> Source<'a> {
        Source { text, span, section: span, ..Source::default() }
    }

    /// The chunk's lines in order. A directive stands for all of its lines.
    pub fn items(&self) -> impl Iterator<Item = Item<'a>> + Clone + use<'a> {
        let mut directives = self.own_directives().iter().peekable();
        let mut block_end = 0;
        lines(self.text, self.span).filter_map(move |line| {
            if let Some(directive) = directives.next_if(|it| line.whole.contains(it.name)) {
                block_end = directive.block.end();
                return Some(Item::Directive(directive));
            }
            (line.whole.start() >= block_end).then_some(Item::Line(line))
        })
    }

    /// The directives that stand in this chunk.
    pub fn own_directives(&self) -> &'a [Directive] {
        let before = |offset| self.directives.partition_point(|it| it.name.start() < offset);
        &self.directives[before(self.span.start())..before(self.span.end())]
    }

    pub fn default_directives(&self) -> &'a [Directive] {
        self.defaults.map_or(&[], |(_, directives)| directives)
    }

    /// The defaults, then the section's own directives.
    pub fn all_directives(&self) -> impl Iterator<Item = &'a Directive> + use<'a> {
        self.default_directives().iter().chain(self.directives)
    }

    /// The section's directives of this name or, if it has none, the defaults.
    pub fn named(&self, keyword: &'a str) -> impl Iterator<Item = &'a Directive> + use<'a> {
        let is_own = self.directives.iter().any(|it| it.is(keyword));
        let directives = if is_own { self.directives } else { self.default_directives() };
        directives.iter().filter(move |it| it.is(keyword))
    }

    /// Reads the directives of both languages, and reports the names that are not known.
    pub fn section_info(
        &self,
        keywords: &'static [Keyword],
        problems: &mut Vec<Diagnostic>,
    ) -> SectionInfo {
        let problem = |directive: &Directive| match directive.keyword {
            None => (!directive.is_malformed).then(|| self.unknown(directive, keywords)),
            Some(Keyword { name, .. }) => directive.has_stray_argument().then(|| {
                let message =
                    format!("`{name}` takes no number, so its colon must come right after it");
                Diagnostic::bad_directive(directive.argument, message)
            }),
        };
        problems.extend(self.own_directives().iter().filter_map(problem).take(MAX_REPORTED));
        let codes: Vec<_> = Code::ALL.iter().map(|&code| (code.name(), code)).collect();
        let allows = self.all_directives().filter(|it| it.is("allow"));
        let chosen =
            DirectiveReader::new(self, problems).choices(allows, "a diagnostic code", &codes);
        let allowed = chosen.into_iter().map(|(code, _)| code).collect();
        let value = |name| self.named(name).map(|it| it.value).find(|value| !value.is_empty());
        let instructions =
            self.named(instructions::KEYWORD).map(|it| instructions::text(self.text, it));
        let instructions =
            Some(prose::join(instructions, "\n")).filter(|text| !text.trim().is_empty());
        let author = value(author::KEYWORD).map(|value| author::name(self.text, value));
        SectionInfo { title: value("title"), author, instructions, allowed }
    }

    fn unknown(&self, directive: &Directive, keywords: &'static [Keyword]) -> Diagnostic {
        let typed = directive.name.of(self.text);
        let nearest = directive.misspelt_keyword(self.text, keywords).map(|keyword| keyword.name);
        let (advice, fix) = match nearest {
            Some(name) => (format!("; did you mean `{name}`?"), Fix::respell(directive.name, name)),
            None => (", so this line is ignored".into(), Fix::comment_out(directive.name.start())),
        };
        let what = match keywords.iter().find(|it| it.name.eq_ignore_ascii_case(typed)) {
            Some(keyword) if keyword.value == ValueKind::Cells => "needs cells after its colon",
            Some(_) => "is not written like this",
            None => "is not a directive",
        };
        let message = format!("`{}` {what}{advice}", prose::excerpt(typed));
        Diagnostic::new(Code::UnknownDirective, directive.name, message).with_fixes([fix])
    }

    pub fn setting_fix(&self, name: &str, value: &str, anchor: Span) -> Fix {
        Fix::new(format!("Set {name}: {value}"), self.set_directive(name, value, anchor))
    }

    /// Gives the section's directive `name` this value, adding it above `anchor` if need be.
    pub fn set_directive(&self, name: &str, value: &str, anchor: Span) -> Vec<Edit> {
        let line = format!("{name}: {value}");
        let mut own = self.directives.iter().filter(|it| it.is(name));
        if let Some(first) = own.next() {
            let others = own.map(|directive| Edit::new(directive.span(), ""));
            return std::iter::once(Edit::new(first.span(), line)).chain(others).collect();
        }
        let edit = match self.directives.iter().find(|it| it.is("title")) {
            Some(title) => {
                let below = format!("{}{line}", super::line_ending(self.text));
                Edit::new(Span::point(title.block.end()), below)
            }
            None => {
                let owner = self.directives.iter().find(|it| it.block.contains(anchor));
                Edit::insert_above(self.text, owner.map_or(anchor, |it| it.name).start(), &line)
            }
        };
        vec![edit]
    }
}
