//! The cheap first pass over a document: its sections, their directives, and chunks.
//!
//! A chunk is a stretch of a section that can be read on its own. Chunks are the unit of caching
//! and of parallel work. Their ends depend on nearby text alone, so an edit moves few of them.

mod cutter;
mod edit;

use std::ops::Range;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_128;

use self::cutter::{Cutter, LONG_CHUNK_BYTES};
use super::{
    Code, Diagnostic, Directive, Keyword, Parsed, Source, Span, instructions, lines, raw_lines,
};

/// Every chunk reads all directives of its section. With more than this, the chunks are made as
/// large as the directives, so that the time stays in step with the size.
const MAX_DIRECTIVES_TO_CUT: usize = 64;
/// The text that chunks share is read again for each. In all, that may come to so many times the
/// document's size, and so many bytes more.
const MAX_REREADS: usize = 64;
const FREE_REREAD_BYTES: usize = 64 << 20;

/// Whether a name is declared in the section that is being read, or among its defaults.
pub type IsDeclared<'a> = &'a dyn Fn(String) -> bool;

/// What the outline needs to know of a language.
pub trait Grammar {
    fn keywords(&self) -> &'static [Keyword];

    /// Whether a line with an unknown name and a colon is content, such as a named puzzle.
    fn is_content(&self, text: &str, candidate: &Directive) -> bool;

    /// Reads a line that is a directive, or was plainly meant to be one.
    fn directive(&self, text: &str, line: Span) -> Option<Directive> {
        Directive::parse(text, line, self.keywords()).filter(|it| self.is_directive(text, it))
    }

    fn is_directive(&self, text: &str, candidate: &Directive) -> bool {
        if candidate.keyword.is_some() {
            return true;
        }
        let is_misspelt = || {
            !candidate.argument.of(text).contains(char::is_alphabetic)
                && candidate.misspelt_keyword(text, self.keywords()).is_some()
        };
        let is_label = candidate.value.is_empty() || candidate.value.of(text).starts_with("//");
        !(is_label || self.is_content(text, candidate)) || is_misspelt()
    }

    /// The names of the directives that this one adds to the language, for its own section or, if it is
    /// among the defaults, for every section.
    fn declared_names(&self, _text: &str, _directive: &Directive) -> Vec<String> {
        Vec::new()
    }

    /// Reads a line that uses a declared name.
    fn declared_directive(&self, _text: &str, _line: Span, _: IsDeclared) -> Option<Directive> {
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

    /// A line start at which to end a chunk that begins with these lines, if there is a safe one.
    fn forced_cut(&self, _text: &str, _lines: Span) -> Option<usize> {
        None
    }

    fn holds_grid(&self, source: &Source) -> bool;

    /// Whether the whole text is in another format that the language reads, which has no directives.
    fn has_own_format(&self, _text: &str) -> bool {
        false
    }
}

#[derive(Debug, Default)]
struct Section {
    span: Span,
    directives: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub span: Span,
    pub section: usize,
    /// Of its text.
    pub fingerprint: u128,
}

impl Chunk {
    fn between<'a>(
        text: &'a str,
        cuts: &'a [usize],
        section: usize,
    ) -> impl Iterator<Item = Chunk> + 'a {
        cuts.windows(2).map(move |ends| {
            let span = Span::new(ends[0], ends[1]);
            Chunk { span, section, fingerprint: xxh3_128(span.of(text).as_bytes()) }
        })
    }
}

#[derive(Debug, Default)]
pub struct Outline {
    sections: Vec<Section>,
    directives: Vec<Directive>,
    /// They cover the document, in order.
    pub chunks: Vec<Chunk>,
    /// Whether the first section holds the defaults of the others.
    has_defaults: bool,
    declares_names: bool,
}

impl Outline {
    /// A name may be used above its declaration, so a document that declares any is read twice.
    pub fn new(text: &str, grammar: &dyn Grammar) -> Outline {
        if grammar.has_own_format(text) {
            let mut whole = Outline::default();
            whole.push(text, vec![0], text.len());
            return whole;
        }
        let plain = Outline::read(text, grammar, |_, _| None);
        let mut declared = FxHashSet::default();
        for section in 0..plain.sections.len() {
            let names = plain.directives_of(section).iter();
            declared.extend(
                names.flat_map(|it| grammar.declared_names(text, it)).map(|name| (section, name)),
            );
        }
        if declared.is_empty() {
            return plain;
        }
        let outline = Outline::read(text, grammar, |line, section| {
            grammar.declared_directive(text, line, &|name| {
                plain.has_defaults && declared.contains(&(0, name.clone()))
                    || declared.contains(&(section, name))
            })
        });
        Outline { declares_names: true, ..outline }
    }

    /// `declared` reads a line of a section, if it uses a declared name.
    fn read(
        text: &str,
        grammar: &dyn Grammar,
        declared: impl Fn(Span, usize) -> Option<Directive>,
    ) -> Outline {
        let mut outline = Outline::default();
        let mut cutter = Cutter::starting_at(0);
        let mut block_end = 0;
        for (line, next) in raw_lines(text, Span::whole(text)) {
            if line.start() < block_end {
                cutter.paragraph = next;
                continue;
            }
            let own = declared(line, outline.sections.len());
            let Some(mut directive) = own.or_else(|| directive_on(text, line, grammar)) else {
                cutter.pass(text, line, next, grammar);
                continue;
            };
            if directive.is("title") && line.start() > 0 {
                let ended = std::mem::replace(&mut cutter, Cutter::starting_at(line.start()));
                outline.push(text, ended.cuts, line.start());
            }
            let below = Span::new(next, text.len());
            let block = match directive.is(instructions::KEYWORD) {
                true => instructions::block(text, below, grammar.keywords()),
                false => grammar.block(text, &directive, below),
            };
            if let Some(block) = block {
                directive.block = block;
                block_end = block.end();
            }
            outline.directives.push(directive);
            cutter.paragraph = next;
        }
        outline.push(text, cutter.cuts, text.len());
        outline.has_defaults = outline.sections.len() > 1
            && !outline.directives_of(0).iter().any(|it| it.is("title"))
            && outline.chunks[1].section == 1
            && !grammar.holds_grid(&outline.source(text, outline.chunks[0]));
        outline
    }

    /// Refuses a document whose time would grow with the square of its size.
    pub fn within_limits(self, text: &str) -> Parsed<Outline> {
        let defaults = if self.has_defaults { self.sections[0].span } else { Span::default() };
        let defaults: usize = lines(text, defaults).map(|line| line.content.len()).sum();
        let allowed = MAX_REREADS.saturating_mul(text.len()).saturating_add(FREE_REREAD_BYTES);
        let mut rereads =
            self.chunks.iter().map(|chunk| defaults + bytes_of(self.directives_of(chunk.section)));
        if rereads.try_fold(allowed, usize::checked_sub).is_some() {
            return Ok(self);
        }
        let message = "this file has too many directives that apply to too many puzzles; \
                       shorten the defaults and directives, or split the file";
        Err(Diagnostic::new(Code::TooLarge, Span::point(0), message))
    }

    /// Adds a section that starts at the first of `cuts`, and has the directives since the last one.
    fn push(&mut self, text: &str, mut cuts: Vec<usize>, end: usize) {
        let first = self.sections.last().map_or(0, |above| above.directives.end);
        let directives = first..self.directives.len();
        if directives.len() > MAX_DIRECTIVES_TO_CUT {
            let shared = bytes_of(&self.directives[first..]);
            cuts.dedup_by(|next, kept| *next - *kept < shared);
        }
        // A lone cut may follow the section's only grid, and would part it from its constraints.
        if cuts.len() == 2 && end - cuts[1] < LONG_CHUNK_BYTES {
            cuts.truncate(1);
        }
        if cuts.len() == 1 || cuts.last() != Some(&end) {
            cuts.push(end);
        }
        self.chunks.extend(Chunk::between(text, &cuts, self.sections.len()));
        self.sections.push(Section { span: Span::new(cuts[0], end), directives });
    }

    fn directives_of(&self, section: usize) -> &[Directive] {
        &self.directives[self.sections[section].directives.clone()]
    }

    pub fn source<'a>(&'a self, text: &'a str, chunk: Chunk) -> Source<'a> {
        let section = &self.sections[chunk.section];
        let defaults = (self.has_defaults && chunk.section > 0).then(|| &self.sections[0]);
        Source {
            text,
            span: chunk.span,
            section: section.span,
            directives: self.directives_of(chunk.section),
            defaults: defaults.map(|defaults| (defaults.span, self.directives_of(0))),
            holds_defaults: self.has_defaults && chunk.section == 0,
            cursor: None,
        }
    }

    /// The chunks that `span` reaches into.
    pub fn chunks_in(&self, span: Span) -> &[Chunk] {
        let last = self.chunks.partition_point(|chunk| chunk.span.start() <= span.end());
        let first = self.chunks.partition_point(|chunk| chunk.span.start() <= span.start());
        &self.chunks[first.saturating_sub(1)..last]
    }
}

fn bytes_of(directives: &[Directive]) -> usize {
    directives.iter().map(|it| it.span().len() + it.block.len()).sum()
}

fn directive_on(text: &str, line: Span, grammar: &dyn Grammar) -> Option<Directive> {
    // Nearly every line of a large collection is settled here.
    let typed = line.of(text).as_bytes();
    if matches!(typed, [b'.' | b'0'..=b'9', ..]) && memchr::memchr(b':', typed).is_none() {
        return None;
    }
    grammar.directive(text, line)
}
