//! From text to glyphs. Shaping, direction, line breaks and the choice among fonts are parley's.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use base::prose;
use parley::{
    Cluster, FontContext, FontFamily, FontFeatures, FontStyle, FontWeight, Language, Layout,
    LayoutContext, OverflowWrap, Run, StyleProperty,
};
use rustc_hash::FxHashMap;

use crate::fonts::{Face, Families, FontChoice, Letterforms};
use crate::text::{Emphasis, Glyph, Line, Lines, Paragraph, Style};

/// The size at which all text is shaped.
const EM: f32 = 100.0;

/// A character that no font can draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingCharacter {
    pub character: char,
    /// The start of the text that has it.
    pub context: String,
}

pub struct Typesetter {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    pub(crate) families: Families,
    language: Option<Language>,
    pub(crate) faces: Vec<Arc<Face>>,
    /// By the emphasis and the bits of the width in ems, and then by the text.
    known: FxHashMap<(Emphasis, Option<u32>), FxHashMap<String, Arc<Lines>>>,
    missing: Option<MissingCharacter>,
}

impl Typesetter {
    /// What the `choices` lack comes from the bundled font, and then from the installed ones.
    /// `language` is a tag such as `pt-BR`.
    pub fn new(
        choices: Vec<FontChoice>,
        letterforms: Letterforms,
        language: &str,
    ) -> Result<Typesetter, String> {
        let mut fonts = FontContext::new();
        Ok(Typesetter {
            families: Families::register(choices, letterforms, &mut fonts.collection)?,
            fonts,
            layouts: LayoutContext::new(),
            language: Language::parse(language).ok(),
            faces: Vec::new(),
            known: FxHashMap::default(),
            missing: None,
        })
    }

    /// The first of all that have been set.
    pub fn missing(&self) -> Option<&MissingCharacter> {
        self.missing.as_ref()
    }

    /// The text, broken only where it has a line feed.
    pub fn unbroken(&mut self, text: &str, emphasis: Emphasis) -> Arc<Lines> {
        self.remembered(text, emphasis, None)
    }

    pub fn width(&mut self, text: &str, style: Style) -> f32 {
        self.unbroken(text, style.emphasis).width() * style.size
    }

    pub fn paragraph(&mut self, text: &str, style: Style, width: f32) -> Paragraph {
        let mut lines = self.unbroken(text, style.emphasis);
        if lines.width() * style.size > width {
            lines = self.remembered(text, style.emphasis, Some(width / style.size));
        }
        Paragraph { shown: 0..lines.lines.len(), lines, style, width }
    }

    /// A paragraph whose parts differ in emphasis.
    pub fn mixed_paragraph(
        &mut self,
        parts: &[(String, Emphasis)],
        style: Style,
        width: f32,
    ) -> Paragraph {
        let emphasised = |own| if own == Emphasis::None { style.emphasis } else { own };
        let parts = parts.iter().map(|(text, own)| (text.as_str(), emphasised(*own)));
        let lines = Arc::new(self.set(parts, Some(width / style.size)));
        Paragraph { shown: 0..lines.lines.len(), lines, style, width }
    }

    fn remembered(&mut self, text: &str, emphasis: Emphasis, width: Option<f32>) -> Arc<Lines> {
        let key = (emphasis, width.map(f32::to_bits));
        if let Some(lines) = self.known.get(&key).and_then(|known| known.get(text)) {
            return lines.clone();
        }
        let lines = Arc::new(self.set([(text, emphasis)], width));
        self.known.entry(key).or_default().insert(text.into(), lines.clone());
        lines
    }

    fn set<'a>(
        &mut self,
        parts: impl IntoIterator<Item = (&'a str, Emphasis)>,
        width: Option<f32>,
    ) -> Lines {
        let (mut text, mut emphases) = (String::new(), Vec::new());
        for (part, emphasis) in parts {
            let start = text.len();
            text.extend(part.chars().map(settable));
            emphases.push((start..text.len(), emphasis));
        }
        let mut lines = Lines { text, emphases, is_right_to_left: false, lines: Vec::new() };
        let missing = self.shape(&mut lines, width);
        let named =
            |character| MissingCharacter { character, context: prose::excerpt(&lines.text) };
        self.missing = self.missing.take().or(missing.map(named));
        lines
    }

    /// Fills in the lines, and gives the first character that has no glyph.
    fn shape(&mut self, lines: &mut Lines, width: Option<f32>) -> Option<char> {
        let mut layout = self.layout(lines);
        layout.break_all_lines(width.map(|ems| ems * EM));
        lines.is_right_to_left = layout.is_rtl();
        let mut missing = None;
        for line in layout.lines().filter(|_| !lines.text.is_empty()) {
            let (mut glyphs, mut x) = (Vec::new(), 0.0);
            let text = line.text_range();
            let visible_end = text.start + lines.text[text.clone()].trim_end().len();
            for run in line.runs() {
                let face = self.face(&run);
                for cluster in
                    run.visual_clusters().filter(|it| it.text_range().start < visible_end)
                {
                    for glyph in cluster.glyphs() {
                        let is_picture = || {
                            cluster.is_emoji()
                                && glyph.advance > 0.0
                                && face.outline(glyph.id).is_none()
                        };
                        if glyph.id == 0 || is_picture() {
                            missing = missing.or(Some(cluster.source_char()));
                        }
                        let (advance, offset) = (glyph.advance / EM, (glyph.x / EM, glyph.y / EM));
                        let (face, text) = (face.clone(), spelt_by(&cluster));
                        glyphs.push(Glyph { face, id: glyph.id, x, advance, offset, text });
                        x += advance;
                    }
                }
            }
            lines.lines.push(Line { text, width: x, glyphs });
        }
        missing
    }

    fn layout(&mut self, lines: &Lines) -> Layout<()> {
        let names = self.families.for_text(&lines.text, self.language);
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, &lines.text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(Cow::Owned(names))));
        builder.push_default(StyleProperty::FontSize(EM));
        builder.push_default(StyleProperty::Locale(self.language));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::Anywhere));
        builder.push_default(StyleProperty::FontFeatures(FontFeatures::Source(
            self.families.features.into(),
        )));
        for (range, emphasis) in lines.emphases.iter().cloned() {
            match emphasis {
                Emphasis::None => {}
                Emphasis::Bold => builder.push(StyleProperty::FontWeight(FontWeight::BOLD), range),
                Emphasis::Italic => {
                    builder.push(StyleProperty::FontStyle(FontStyle::Italic), range)
                }
            }
        }
        builder.build(&lines.text)
    }

    fn face(&mut self, run: &Run<()>) -> Arc<Face> {
        let synthesis = run.synthesis();
        let axes =
            synthesis.variation_settings().iter().map(|(tag, value)| (tag.to_be_bytes(), *value));
        let axes = Vec::from_iter(axes);
        let number = self.faces.iter().position(|it| it.data == *run.font() && it.axes == axes);
        let number = number.unwrap_or_else(|| {
            self.faces.push(Arc::new(Face {
                number: self.faces.len(),
                data: run.font().clone(),
                axes,
            }));
            self.faces.len() - 1
        });
        self.faces[number].clone()
    }
}

/// A character that would steer a terminal or reorder a line has nothing to show on paper.
fn settable(c: char) -> char {
    let is_control = prose::printable(c) != c || matches!(c, '\u{fffe}' | '\u{ffff}');
    if is_control && c != '\n' { ' ' } else { c }
}

/// The text of a cluster's glyphs. Those of a ligature stand with only one of its characters.
fn spelt_by(cluster: &Cluster<()>) -> Range<usize> {
    let next = if cluster.is_rtl() { Cluster::previous_logical } else { Cluster::next_logical };
    let mut range = cluster.text_range();
    let mut part = next(cluster).filter(|_| cluster.is_ligature_start());
    while let Some(continued) = part.filter(Cluster::is_ligature_continuation) {
        let own = continued.text_range();
        range = range.start.min(own.start)..range.end.max(own.end);
        part = next(&continued);
    }
    range
}
