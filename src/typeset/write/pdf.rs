//! PDF, with real text in subsets of its fonts.

use std::num::NonZeroU32;
use std::sync::Arc;

use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::error::KrillaError;
use krilla::geom::{self, Transform};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::{NumberingStyle, PageLabel, PageSettings};
use krilla::paint::{self, Fill, LineCap, LineJoin, Paint, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use krilla::{Document, SerializeSettings};
use rustc_hash::FxHashMap;
use tiny_skia::PathSegment;

use super::Details;
use crate::fonts::Face;
use crate::page::{Canvas, Page, PlacedLine, Point, Rgb, Shape};

pub struct Bookmark {
    pub title: String,
    /// Counted from 0.
    pub page: usize,
    pub children: Vec<Bookmark>,
}

pub struct PdfWriter {
    document: Document,
    /// By the number of the face.
    fonts: FxHashMap<usize, Option<Font>>,
    front_pages: usize,
    written: usize,
}

impl PdfWriter {
    /// Page 1 comes after the `front_pages`, which a viewer numbers i, ii and so on.
    pub fn new(front_pages: usize) -> PdfWriter {
        let settings =
            SerializeSettings { xmp_metadata: false, enable_tagging: false, ..Default::default() };
        PdfWriter {
            document: Document::new_with(settings),
            fonts: FxHashMap::default(),
            front_pages,
            written: 0,
        }
    }

    pub fn add(&mut self, page: &Page) {
        self.written += 1;
        let (style, number) = match self.written.checked_sub(self.front_pages) {
            Some(number @ 1..) => (NumberingStyle::Arabic, number),
            _ => (NumberingStyle::LowerRoman, self.written),
        };
        let label = PageLabel::new(Some(style), None, NonZeroU32::new(number as u32));
        let settings = PageSettings::from_wh(page.size.width, page.size.height).unwrap_or_default();
        let mut sheet = self.document.start_page_with(settings.with_page_label(label));
        let mut canvas =
            PdfCanvas { surface: sheet.surface(), fonts: &mut self.fonts, row: Vec::new() };
        page.paint(&mut canvas);
        canvas.write_row();
    }

    pub fn describe(&mut self, details: Details, bookmarks: Vec<Bookmark>) {
        let metadata = Metadata::new().title(details.title).language(details.language);
        self.document.set_metadata(metadata.authors(Vec::from_iter(details.author)));
        let mut outline = Outline::new();
        bookmarks.into_iter().for_each(|bookmark| outline.push_child(node(bookmark)));
        self.document.set_outline(outline);
    }

    pub fn finish(self) -> Result<Vec<u8>, String> {
        if self.fonts.values().any(Option::is_none) {
            return Err("a font could not be read".into());
        }
        self.document.finish().map_err(|error| match error {
            KrillaError::Font(_, cause) => format!("a font could not be embedded: {cause}"),
            error => format!("the PDF could not be made: {error:?}"),
        })
    }
}

fn node(Bookmark { title, page, children }: Bookmark) -> OutlineNode {
    let top = XyzDestination::new(page, geom::Point::from_xy(0.0, 0.0));
    let mut parent = OutlineNode::new(title, top);
    children.into_iter().for_each(|child| parent.push_child(node(child)));
    parent
}

struct PdfCanvas<'a, 'page> {
    surface: Surface<'a>,
    fonts: &'a mut FxHashMap<usize, Option<Font>>,
    /// Lines on one baseline, such as a grid's letters, are written together in a fraction of the bytes.
    row: Vec<PlacedLine<'page>>,
}

impl<'page> Canvas<'page> for PdfCanvas<'_, 'page> {
    fn shape(&mut self, origin: Point, shape: &Shape) {
        self.write_row();
        let Some(path) = path(origin, shape) else { return };
        self.surface.set_fill(shape.fill.map(fill));
        self.surface.set_stroke(shape.stroke.map(|stroke| paint::Stroke {
            paint: ink(stroke.colour),
            width: stroke.width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash:
                stroke.dashes.map(|(dash, gap)| StrokeDash { array: vec![dash, gap], offset: 0.0 }),
            ..Default::default()
        }));
        self.surface.draw_path(&path);
    }

    fn line(&mut self, line: PlacedLine<'page>) {
        let look = |it: &PlacedLine| (it.start.1, it.size, it.colour, it.turn);
        if self.row.last().is_some_and(|last| look(last) != look(&line)) {
            self.write_row();
        }
        self.row.push(line);
    }
}

impl PdfCanvas<'_, '_> {
    fn write_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        let Some(&PlacedLine { start: (_, baseline), size, colour, turn, .. }) = row.first() else {
            return;
        };
        // Each glyph with its face, and the place of the pen.
        let (mut text, mut glyphs) = (String::new(), Vec::<(&Face, f32, KrillaGlyph)>::new());
        for placed in &row {
            let shift = |offset: usize| text.len() + offset - placed.line.text.start;
            for glyph in &placed.line.glyphs {
                let x = placed.start.0 + glyph.x * size;
                if let Some((_, earlier_x, earlier)) = glyphs.last_mut() {
                    earlier.x_advance = snapped((x - *earlier_x) / size);
                }
                let range = &placed.line.text;
                let [from, to] = [glyph.text.start, glyph.text.end]
                    .map(|it| shift(it.clamp(range.start, range.end)));
                let (id, (right, down)) = (GlyphId::new(glyph.id), glyph.offset);
                glyphs.push((
                    &glyph.face,
                    x,
                    KrillaGlyph::new(id, glyph.advance, right, -down, 0.0, from..to, None),
                ));
            }
            text += &placed.text[placed.line.text.clone()];
        }
        self.surface.set_fill(Some(fill(colour)));
        self.surface.set_stroke(None);
        if let Some((angle, (x, y))) = turn {
            self.surface.push_transform(&Transform::from_rotate_at(angle, x, y));
        }
        for run in glyphs.chunk_by(|a, b| a.0.number == b.0.number) {
            let (face, x, _) = run[0];
            if let Some(font) = self.fonts.entry(face.number).or_insert_with(|| font(face)) {
                let run = Vec::from_iter(run.iter().map(|(.., glyph)| glyph.clone()));
                self.surface.draw_glyphs(
                    geom::Point::from_xy(x, baseline),
                    &run,
                    font.clone(),
                    &text,
                    size,
                    false,
                );
            }
        }
        if turn.is_some() {
            self.surface.pop();
        }
    }
}

/// Without the noise of rounding, a grid's equal steps are written alike, and compress well.
fn snapped(ems: f32) -> f32 {
    (ems * 2048.0).round() / 2048.0
}

fn font(face: &Face) -> Option<Font> {
    let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(face.data.data.clone());
    let axes = Vec::from_iter(face.axes.iter().map(|(tag, value)| (Tag::new(tag), *value)));
    Font::new_variable(bytes.into(), face.data.index, &axes)
}

/// A grey is printed with black ink alone.
fn ink(Rgb([red, green, blue]): Rgb) -> Paint {
    match red == green && green == blue {
        true => luma::Color::new(red).into(),
        false => rgb::Color::new(red, green, blue).into(),
    }
}

fn fill(colour: Rgb) -> Fill {
    Fill { paint: ink(colour), ..Default::default() }
}

fn path((left, top): Point, shape: &Shape) -> Option<geom::Path> {
    let hundredths = |length: f32| (length * 100.0).round() / 100.0;
    let at = |point: tiny_skia::Point| (hundredths(left + point.x), hundredths(top + point.y));
    let mut path = geom::PathBuilder::new();
    for segment in shape.path.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(at(to).0, at(to).1),
            PathSegment::LineTo(to) => path.line_to(at(to).0, at(to).1),
            PathSegment::QuadTo(via, to) => path.quad_to(at(via).0, at(via).1, at(to).0, at(to).1),
            PathSegment::CubicTo(first, second, to) => {
                let [(x1, y1), (x2, y2), (x, y)] = [first, second, to].map(at);
                path.cubic_to(x1, y1, x2, y2, x, y);
            }
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}
