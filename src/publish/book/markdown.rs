//! Pages of prose, from Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use typeset::{Align, Emphasis, Style, Typesetter};

use super::pages::Pages;
use crate::block::{Block, Pattern};

/// In ems.
const INDENT: f32 = 1.8;
const DEEPEST_INDENT: usize = 4;

#[derive(Default)]
pub(super) struct Prose {
    passages: Vec<Passage>,
    pub(super) has_pictures: bool,
}

#[derive(Default)]
struct Passage {
    kind: Kind,
    parts: Vec<(String, Emphasis)>,
    depth: usize,
    /// The bullet or the number of a list's item.
    marker: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Paragraph,
    Heading(u8),
    Rule,
}

/// What becomes of the end of a line within a paragraph.
#[derive(Clone, Copy)]
pub(super) enum LineEnds {
    Joined,
    Kept,
}

impl Prose {
    pub(super) fn read(markdown: &str, line_ends: LineEnds) -> Prose {
        let mut reader = ProseReader::default();
        for event in
            Parser::new_ext(markdown, Options::ENABLE_SMART_PUNCTUATION | Options::ENABLE_TABLES)
        {
            reader.take(event, line_ends);
        }
        reader.end_passage();
        reader.prose
    }

    /// Its first heading.
    pub(super) fn title(&self) -> Option<String> {
        let first = self.passages.iter().find(|it| matches!(it.kind, Kind::Heading(_)))?;
        Some(first.parts.iter().map(|(text, _)| text.as_str()).collect())
    }

    pub(super) fn set(&self, em: f32, pages: &mut Pages, typesetter: &mut Typesetter) {
        let (width, mut above) = (pages.room().width, Kind::Paragraph);
        for Passage { kind, parts, depth, marker } in &self.passages {
            let (style, gap) = match *kind {
                Kind::Heading(level) => (
                    Style::heading(
                        level,
                        em * [1.8, 1.3].get(usize::from(level) - 1).unwrap_or(&1.0),
                    ),
                    1.3,
                ),
                _ if above == Kind::Rule || *kind == Kind::Rule => (Style::body(em), 1.3),
                _ if marker.is_some() && above == Kind::Paragraph => (Style::body(em), 0.35),
                _ => (Style::body(em), 0.7),
            };
            above = *kind;
            if *kind == Kind::Rule {
                let mut block = Block::empty(width);
                block.stack(0.0, Block::rule(width / 4.0, Pattern::Solid));
                pages.add_with_gap(gap * em, block);
                continue;
            }
            let indent = ((*depth).min(DEEPEST_INDENT) as f32 * INDENT * em).min(width / 2.0);
            let mut margin = Block::empty(indent);
            if let Some(marker) = marker {
                margin.put(
                    (0.0, 0.0),
                    Block::text(typesetter.paragraph(
                        marker,
                        style.aligned(Align::Right),
                        indent - 0.3 * em,
                    )),
                );
            }
            let paragraph = typesetter.mixed_paragraph(parts, style, width - indent);
            if *kind != Kind::Paragraph {
                // A heading stays with the start of its text.
                pages.keep(paragraph.height() + 5.0 * em);
            }
            pages.flow(gap * em, margin, paragraph);
        }
    }
}

#[derive(Default)]
struct ProseReader {
    prose: Prose,
    passage: Passage,
    emphases: Vec<Emphasis>,
    /// For each quotation or list that is open, the number of its next item, if it counts them.
    nesting: Vec<Option<u64>>,
    /// The address of the link that is open.
    address: String,
    is_in_picture: bool,
    html: String,
}

impl ProseReader {
    fn take(&mut self, event: Event, line_ends: LineEnds) {
        match event {
            Event::Start(Tag::Image { .. }) => {
                (self.is_in_picture, self.prose.has_pictures) = (true, true)
            }
            Event::End(TagEnd::Image) => self.is_in_picture = false,
            Event::Start(Tag::Emphasis) => self.emphases.push(Emphasis::Italic),
            Event::Start(Tag::Strong) => self.emphases.push(Emphasis::Bold),
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => drop(self.emphases.pop()),
            Event::Start(Tag::Link { dest_url, .. }) => self.address = dest_url.into_string(),
            Event::End(TagEnd::Link) => self.end_link(),
            Event::Start(Tag::Heading { level, .. }) => {
                self.end_passage();
                self.passage.kind = Kind::Heading(level as u8);
            }
            Event::Start(Tag::List(first)) => self.nest(first),
            Event::Start(Tag::BlockQuote(_)) => self.nest(None),
            Event::End(TagEnd::List(_) | TagEnd::BlockQuote(_)) => {
                self.end_passage();
                self.nesting.pop();
            }
            Event::Start(Tag::Item) => {
                let number = self.nesting.last_mut().and_then(Option::as_mut);
                let counted = number.map(|next| format!("{}.", std::mem::replace(next, *next + 1)));
                self.passage.marker = Some(counted.unwrap_or("•".into()));
            }
            Event::End(TagEnd::Item) => {
                self.end_passage();
                self.passage.marker = None;
            }
            Event::Start(Tag::TableHead) => self.emphases.push(Emphasis::Bold),
            Event::End(TagEnd::TableHead) => {
                self.emphases.pop();
                self.end_passage();
            }
            Event::Start(Tag::TableCell) if !self.passage.parts.is_empty() => self.write(" · "),
            Event::End(TagEnd::TableCell) => {}
            Event::Rule => {
                self.end_passage();
                self.prose.passages.push(Passage { kind: Kind::Rule, ..Passage::default() });
            }
            Event::Html(text) => self.html += &text,
            Event::End(TagEnd::HtmlBlock) => {
                let html = std::mem::take(&mut self.html);
                self.write_html(html.trim_end());
                self.end_passage();
            }
            Event::InlineHtml(html) => self.write_html(&html),
            Event::Text(text) | Event::Code(text) => self.write(&text),
            Event::SoftBreak if matches!(line_ends, LineEnds::Joined) => self.write(" "),
            Event::SoftBreak | Event::HardBreak => self.write("\n"),
            Event::Start(_) | Event::End(_) => self.end_passage(),
            _ => {}
        }
    }

    fn nest(&mut self, first_number: Option<u64>) {
        self.end_passage();
        self.nesting.push(first_number);
    }

    fn write(&mut self, text: &str) {
        if !self.is_in_picture {
            self.passage
                .parts
                .push((text.into(), self.emphases.last().copied().unwrap_or_default()));
        }
    }

    /// It is printed as it stands, unless it is a comment or a line break.
    fn write_html(&mut self, html: &str) {
        match html {
            "<br>" | "<br/>" | "<br />" => self.write("\n"),
            _ if html.starts_with("<!--") && html.find("-->") == Some(html.len() - "-->".len()) => {
            }
            _ => self.write(html),
        }
    }

    /// Paper cannot be clicked, so an address is printed unless it is the link's text.
    fn end_link(&mut self) {
        let address = std::mem::take(&mut self.address);
        let bare = |it: &str| it.rsplit(':').next().unwrap_or(it).trim_matches('/').to_owned();
        let is_shown =
            self.passage.parts.last().is_some_and(|(text, _)| bare(text) == bare(&address));
        let address = address.trim_start_matches("mailto:");
        if !address.is_empty() && !address.starts_with('#') && !is_shown {
            self.write(&format!(" ({address})"));
        }
    }

    fn end_passage(&mut self) {
        if let Some((last, _)) = self.passage.parts.last_mut() {
            last.truncate(last.trim_end().len());
            self.prose
                .passages
                .push(Passage { depth: self.nesting.len(), ..std::mem::take(&mut self.passage) });
        }
        self.passage.kind = Kind::Paragraph;
    }
}
