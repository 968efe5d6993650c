//! One HTML file that needs nothing else. Each paragraph has its place and its font, and the browser
//! sets its letters.

use base::prose;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skrifa::MetadataProvider;
use skrifa::attribute::Style as Slant;

use super::Details;
use super::markup::{SHAPE_DEFAULTS, Short, escape, path_element, rotation};
use crate::page::{Drawing, Item, Label, Mark, Page, Point, Rgb, Size};
use crate::text::{Align, Emphasis, LEADING, Paragraph, Role};
use crate::typesetter::Typesetter;

/// So much more room keeps a browser's rounding from breaking a line earlier than we did.
const PLAY: f32 = 0.3;

const STYLE: &str = "\
body { margin: 0; color: #000; background: #fff; text-rendering: geometricPrecision; }
section { position: relative; margin: 0 auto; overflow: hidden; }
section + section { break-before: page; }
section > * { position: absolute; margin: 0; font-weight: normal; white-space: pre-wrap; overflow-wrap: anywhere; }
svg { overflow: visible; text-anchor: middle; }
@media screen { body { background: #888; } section { margin-block: 8mm; background: #fff; } }
";

pub struct HtmlWriter {
    html: String,
}

impl HtmlWriter {
    /// Without a `paper`, that is left to the browser's print dialog.
    pub fn new(details: &Details, paper: Option<Size>) -> HtmlWriter {
        let size = paper.map(|it| format!("size: {:.2}pt {:.2}pt; ", it.width, it.height));
        let html = format!(
            "<!DOCTYPE html>\n\
             <html lang=\"{}\">\n\
             <meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; style-src 'unsafe-inline'; font-src data:\">\n\
             <title>{}</title>\n\
             <style>\n@page {{ {}margin: 0; }}\n{STYLE}</style>\n<main>\n",
            escape(&details.language),
            escape(&details.title),
            size.unwrap_or_default(),
        );
        HtmlWriter { html }
    }

    pub fn add(&mut self, page: &Page) {
        // A page that is a hair too tall for its paper would be followed by a blank one.
        let [width, height] = [page.size.width, page.size.height - 1.0].map(Short);
        self.html += &format!("<section style=\"width:{width}pt;height:{height}pt\">\n");
        for (corner, item) in &page.items {
            match item {
                Item::Text(paragraph) => self.paragraph(*corner, paragraph),
                Item::Drawing(drawing) => self.drawing(*corner, drawing),
            }
        }
        self.html += "</section>\n";
    }

    fn paragraph(&mut self, (left, top): Point, paragraph: &Paragraph) {
        let (lines, style) = (paragraph.shown_lines(), paragraph.style);
        let Some((first, last)) = lines.first().zip(lines.last()) else { return };
        let tag = match style.role {
            Role::Body => "p".into(),
            Role::Heading(level) => format!("h{level}"),
        };
        let [left, top, width, size] = [left, top, paragraph.width + PLAY, style.size].map(Short);
        let direction = if paragraph.is_right_to_left() { " dir=\"rtl\"" } else { "" };
        self.html += &format!(
            "<{tag}{direction} style=\"left:{left}pt;top:{top}pt;width:{width}pt;font-size:{size}pt"
        );
        self.html += match style.align {
            Align::Start => "",
            Align::Left => ";text-align:left",
            Align::Centre => ";text-align:center",
            Align::Right => ";text-align:right",
        };
        if lines.len() == 1 {
            // It stays one line even in a wider font than was measured.
            self.html += ";white-space:pre";
        }
        if style.colour != Rgb::BLACK {
            self.html += &format!(";color:{}", style.colour);
        }
        self.html += "\">";
        for (range, emphasis) in &paragraph.lines.emphases {
            let shown = range.start.max(first.text.start)..range.end.min(last.text.end);
            let Some(text) = paragraph.lines.text.get(shown).map(escape) else { continue };
            self.html += &match emphasis {
                Emphasis::None => text,
                Emphasis::Bold => format!("<b>{text}</b>"),
                Emphasis::Italic => format!("<i>{text}</i>"),
            };
        }
        self.html += &format!("</{tag}>\n");
    }

    fn drawing(&mut self, (left, top): Point, drawing: &Drawing) {
        let [left, top, width, height] =
            [left, top, drawing.size.width, drawing.size.height].map(Short);
        let meaning = match &drawing.description {
            Some(description) => format!("role=\"img\" aria-label=\"{}\"", escape(description)),
            None => "aria-hidden=\"true\"".into(),
        };
        self.html += &format!(
            "<svg {meaning} style=\"left:{left}pt;top:{top}pt\" width=\"{width}pt\" height=\"{height}pt\" \
             viewBox=\"0 0 {width} {height}\" {SHAPE_DEFAULTS}>\n"
        );
        for mark in &drawing.marks {
            match mark {
                Mark::Shape(shape) => self.html += &path_element((0.0, 0.0), shape),
                Mark::Label(label) => self.label(label),
            }
        }
        self.html += "</svg>\n";
    }

    fn label(&mut self, label: &Label) {
        let Some(line) = label.placed((0.0, 0.0)) else { return };
        let [x, y, size] = [label.centre.0, line.start.1, label.size].map(Short);
        self.html += &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"");
        if label.text.emphases.iter().any(|it| it.1 == Emphasis::Bold) {
            self.html += " font-weight=\"bold\"";
        }
        if label.colour != Rgb::BLACK {
            self.html += &format!(" fill=\"{}\"", label.colour);
        }
        self.html.extend(line.turn.map(|turn| format!(" transform=\"{}\"", rotation(turn))));
        self.html += &format!(">{}</text>\n", escape(line.text));
    }

    /// The fonts come last, since only then is it known which are used. Installed ones are only named.
    pub fn finish(mut self, typesetter: &Typesetter) -> String {
        let families = &typesetter.families;
        self.html += "</main>\n<style>\n";
        for (id, family) in &families.own {
            let Some(face) = typesetter.faces.iter().find(|face| face.data.data.id() == *id) else {
                continue;
            };
            let Some(font) = face.font() else { continue };
            let is_variable = !font.axes().is_empty();
            self.html += &format!(
                "@font-face {{ font-family: {}; font-weight: {}; font-style: {}; src: url(data:font/ttf;base64,{}); }}\n",
                quoted(family),
                if is_variable {
                    "1 1000".into()
                } else {
                    font.attributes().weight.value().to_string()
                },
                if font.attributes().style == Slant::Normal { "normal" } else { "italic" },
                STANDARD.encode(&face.data.data),
            );
        }
        let names = prose::join(families.names.iter().map(|name| quoted(name)), ", ");
        let features = Some(families.features).filter(|it| !it.is_empty()).unwrap_or("normal");
        self.html
            + &format!(
                "body {{ font-family: {names}, sans-serif; font-feature-settings: {features}; line-height: {LEADING}; }}\n\
                 </style>\n</html>\n"
            )
    }
}

/// A string for CSS, which no character of a font's name can end.
fn quoted(name: &str) -> String {
    let safe = |c: char| match c.is_alphanumeric() || c == ' ' || c == '-' {
        true => c.to_string(),
        false => format!("\\{:06x}", u32::from(c)),
    };
    format!("\"{}\"", String::from_iter(name.chars().map(safe)))
}
