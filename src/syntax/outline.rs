//! The cheap first pass over a document: its sections, their directives, and chunks.
//!
//! A chunk is a stretch of a section that can be read on its own. Chunks are the unit of caching
//! and of parallel work. Their ends depend on nearby text alone, so an edit moves few of them.

use xxhash_rust::xxh3::xxh3_64;

use super::{Code, Directive, Finding, Keyword, Source, Span, lines, raw_lines};
use crate::base::prose;

/// About one place in this many is tried as the end of a chunk.
const CUT_RARITY: u64 = 32;
/// Every chunk reads all directives of its section, so a section with more stays whole.
const MOST_DIRECTIVES_TO_CUT: usize = 64;
/// The text that chunks share is read again for each. In all, that may come to so many times the
/// document's size, and so many bytes more.
const MOST_REREADS: usize = 64;
const FREE_REREAD_BYTES: usize = 64 << 20;

/// What the outline needs to know of a language.
pub(crate) trait Grammar {
    fn keywords(&self) -> &'static [Keyword];

    /// Whether a line with an unknown name and a colon is content, such as a named puzzle.
    fn is_content(&self, text: &str, candidate: &Directive) -> bool;

    /// A line that is no directive, but was plainly meant to be one.
    fn slip(&self, _text: &str, _line: Span) -> Option<Directive> {
        None
    }

    /// The lines of `below` that belong to `directive`.
    fn block(&self, _text: &str, _directive: &Directive, _below: Span) -> Option<Span> {
        None
    }

    /// Whether these lines are whole puzzles, which no line around them can add to.
    fn stands_alone(&self, _text: &str, _lines: Span) -> bool {
        false
    }

    fn holds_grid(&self, source: &Source) -> bool;
}

#[derive(Debug, Default)]
struct Section {
    span: Span,
    directives: Vec<Directive>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chunk {
    pub(crate) span: Span,
    pub(crate) section: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Outline {
    sections: Vec<Section>,
    /// They cover the document, in order.
    pub(crate) chunks: Vec<Chunk>,
    /// Whether the first section holds the defaults of the others.
    has_defaults: bool,
}

impl Outline {
    pub(crate) fn new(text: &str, grammar: &dyn Grammar) -> Outline {
        let mut outline = Outline::default();
        let mut directives = Vec::new();
        let mut cutter = Cutter::starting_at(0);
        let mut block_end = 0;
        for (line, next) in raw_lines(text, Span::whole(text)) {
            if line.start() < block_end {
                cutter.paragraph = next;
                continue;
            }
            let Some(mut directive) = directive_on(text, line, grammar) else {
                cutter.pass(text, line, next, grammar);
                continue;
            };
            if directive.is("title") && line.start() > 0 {
                let ended = std::mem::replace(&mut cutter, Cutter::starting_at(line.start()));
                outline.push(ended.cuts, line.start(), std::mem::take(&mut directives));
            }
            if let Some(block) = grammar.block(text, &directive, Span::new(next, text.len())) {
                directive.block = block;
                block_end = block.end();
            }
            directives.push(directive);
            cutter.paragraph = next;
        }
        outline.push(cutter.cuts, text.len(), directives);
        outline.has_defaults = outline.sections.len() > 1
            && !outline.sections[0].directives.iter().any(|it| it.is("title"))
            && outline.chunks[1].section == 1
            && !grammar.holds_grid(&outline.source(text, outline.chunks[0]));
        outline
    }

    /// Refuses a document whose time would grow with the square of its size.
    pub(crate) fn within_limits(self, text: &str) -> Result<Outline, Box<Finding>> {
        let first = &self.sections[0];
        let defaults: usize = if self.has_defaults {
            lines(text, first.span).map(|line| line.content.len()).sum()
        } else {
            0
        };
        let mut left = MOST_REREADS.saturating_mul(text.len()).saturating_add(FREE_REREAD_BYTES);
        for chunk in &self.chunks {
            let directives = &self.sections[chunk.section].directives;
            let own: usize = directives.iter().map(|it| it.span().len() + it.block.len()).sum();
            let Some(rest) = left.checked_sub(defaults + own) else {
                let message = "too much text is shared by too many puzzles; \
                               shorten the defaults and directives, or split the file";
                return Err(Finding::new(Code::TooLarge, Span::point(0), message).into());
            };
            left = rest;
        }
        Ok(self)
    }

    /// Adds a section that starts at the first of `cuts`.
    fn push(&mut self, mut cuts: Vec<usize>, end: usize, directives: Vec<Directive>) {
        if directives.len() > MOST_DIRECTIVES_TO_CUT {
            cuts.truncate(1);
        }
        if cuts.len() == 1 || cuts.last() != Some(&end) {
            cuts.push(end);
        }
        let section = self.sections.len();
        self.chunks
            .extend(cuts.windows(2).map(|it| Chunk { span: Span::new(it[0], it[1]), section }));
        self.sections.push(Section { span: Span::new(cuts[0], end), directives });
    }

    pub(crate) fn source<'a>(&'a self, text: &'a str, chunk: Chunk) -> Source<'a> {
        let section = &self.sections[chunk.section];
        let defaults = (self.has_defaults && chunk.section > 0).then(|| &self.sections[0]);
        Source {
            text,
            span: chunk.span,
            section: section.span,
            directives: &section.directives,
            defaults: defaults.map(|defaults| (defaults.span, defaults.directives.as_slice())),
            holds_defaults: self.has_defaults && chunk.section == 0,
        }
    }

    /// The chunks that `span` reaches into.
    pub(crate) fn chunks_in(&self, span: Span) -> &[Chunk] {
        let last = self.chunks.partition_point(|chunk| chunk.span.start() <= span.end());
        let first = self.chunks.partition_point(|chunk| chunk.span.start() <= span.start());
        &self.chunks[first.saturating_sub(1)..last]
    }
}

fn directive_on(text: &str, line: Span, grammar: &dyn Grammar) -> Option<Directive> {
    if matches!(text.as_bytes().get(line.start()), Some(b'.' | b'0'..=b'9')) {
        return None;
    }
    let Some(directive) = Directive::parse(text, line, grammar.keywords()) else {
        return grammar.slip(text, line);
    };
    if directive.keyword.is_some() {
        return Some(directive);
    }
    let names = grammar.keywords().iter().map(|keyword| keyword.name);
    let misspelt = prose::nearest(directive.name.of(text), names).is_some()
        && !directive.argument.of(text).contains(char::is_alphabetic);
    let is_label = directive.value.is_empty() || directive.value.of(text).starts_with("//");
    (misspelt || !(is_label || grammar.is_content(text, &directive))).then_some(directive)
}

/// Finds the ends of one section's chunks.
struct Cutter {
    cuts: Vec<usize>,
    /// Where the current run of lines began.
    paragraph: usize,
    /// The brackets that are open at `counted`. An array is never cut.
    depth: usize,
    counted: usize,
}

impl Cutter {
    fn starting_at(start: usize) -> Cutter {
        Cutter { cuts: vec![start], paragraph: start, depth: 0, counted: start }
    }

    fn pass(&mut self, text: &str, line: Span, next: usize, grammar: &dyn Grammar) {
        let bytes = line.of(text).as_bytes();
        // A blank line or a label ends a paragraph; any other line may be a puzzle by itself.
        let ends_paragraph = match bytes {
            [] => true,
            [first, second, ..] => first.is_ascii_uppercase() && second.is_ascii_lowercase(),
            _ => false,
        };
        let mut candidates = [None, Some(Span::new(line.start(), next))];
        if ends_paragraph {
            let start = std::mem::replace(&mut self.paragraph, next);
            candidates[0] = Some(Span::new(start, line.start()));
        }
        for lines in candidates.into_iter().flatten() {
            if lines.len() > 16
                && xxh3_64(lines.of(text).as_bytes()).is_multiple_of(CUT_RARITY)
                && self.cuts.last().is_some_and(|&last| last <= lines.start())
                && self.is_outside_brackets(text, lines.end())
                && grammar.stands_alone(text, lines)
            {
                self.cuts.push(lines.end());
            }
        }
    }

    fn is_outside_brackets(&mut self, text: &str, offset: usize) -> bool {
        let passed = &text.as_bytes()[self.counted..offset.max(self.counted)];
        let opened = memchr::memchr2_iter(b'[', b'{', passed).count();
        let closed = memchr::memchr2_iter(b']', b'}', passed).count();
        self.depth = (self.depth + opened).saturating_sub(closed);
        self.counted += passed.len();
        self.depth == 0
    }
}
