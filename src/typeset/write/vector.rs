//! SVG of a stated size. Its letters are shapes, so that it looks the same whatever fonts there are.

use rustc_hash::FxHashMap;

use super::markup::{SHAPE_DEFAULTS, Short, escape, path_data, path_element, rotation};
use crate::MILLIMETRE;
use crate::page::{Canvas, Page, PlacedLine, Point, Shape};

/// Glyphs are defined at this size, which keeps their numbers short.
const EM: f32 = 100.0;

pub fn svg(page: &Page, description: &str) -> String {
    let mut canvas = Vector::default();
    page.paint(&mut canvas);
    let Vector { definitions, body, .. } = canvas;
    let [width, height] = [page.size.width, page.size.height].map(Short);
    let [width_mm, height_mm] = [width.0, height.0].map(|it| Short(it / MILLIMETRE));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         role=\"img\" aria-label=\"{}\" width=\"{width_mm}mm\" height=\"{height_mm}mm\" \
         viewBox=\"0 0 {width} {height}\" {SHAPE_DEFAULTS}>\n\
         <defs>\n{definitions}</defs>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         {body}</svg>\n",
        escape(description)
    )
}

#[derive(Default)]
struct Vector {
    /// The id of each glyph that has an outline, by the number of its face and its own.
    ids: FxHashMap<(usize, u32), Option<String>>,
    definitions: String,
    body: String,
}

impl Canvas<'_> for Vector {
    fn shape(&mut self, origin: Point, shape: &Shape) {
        self.body += &path_element(origin, shape);
    }

    fn line(&mut self, PlacedLine { text, line, start: (x, y), size, colour, turn }: PlacedLine) {
        self.body += &format!(
            r#"<g aria-label="{}" fill="{colour}" transform="{}translate({} {})scale({:.4})">"#,
            escape(text[line.text.clone()].trim()),
            turn.map(rotation).unwrap_or_default(),
            Short(x),
            Short(y),
            size / EM
        );
        for glyph in &line.glyphs {
            let id = self.ids.entry((glyph.face.number, glyph.id)).or_insert_with(|| {
                let data = path_data(&glyph.face.outline(glyph.id)?, (0.0, 0.0), EM);
                // It depends on the shape alone, so that several images can stand in one web page.
                let id =
                    format!("g{:x}", base::fingerprint(|it| it.update(data.as_bytes())) as u32);
                self.definitions += &format!("<path id=\"{id}\" d=\"{data}\"/>\n");
                Some(id)
            });
            if let Some(id) = id {
                let [x, y] = [glyph.x + glyph.offset.0, glyph.offset.1].map(|it| Short(it * EM));
                self.body += &format!(r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##);
            }
        }
        self.body += "</g>\n";
    }
}
