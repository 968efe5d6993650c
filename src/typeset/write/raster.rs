//! PNG, with its resolution written into it.

use png::{ColorType, Encoder, PixelDimensions, Unit};
use rustc_hash::FxHashMap;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Path, Pixmap, StrokeDash, Transform};

use crate::page::{Canvas, Page, PlacedLine, Point, Rgb, Shape};
use crate::{INCH, MILLIMETRE};

const MAX_MEGAPIXELS: f32 = 100.0;

pub fn png(page: &Page, dots_per_inch: u16, description: &str) -> Result<Vec<u8>, String> {
    let scale = f32::from(dots_per_inch) / INCH;
    let [width, height] =
        [page.size.width, page.size.height].map(|it| (it * scale).round().max(1.0));
    let too_large = || {
        format!(
            "an image of {width} by {height} pixels is over the limit of {MAX_MEGAPIXELS} million"
        )
    };
    let pixels =
        (width * height <= MAX_MEGAPIXELS * 1e6).then(|| Pixmap::new(width as u32, height as u32));
    let mut pixels = pixels.flatten().ok_or_else(too_large)?;
    pixels.fill(Color::WHITE);
    let mut canvas = Raster {
        pixels,
        scale: Transform::from_scale(scale, scale),
        outlines: FxHashMap::default(),
    };
    page.paint(&mut canvas);
    let per_metre = (scale * MILLIMETRE * 1000.0).round() as u32;
    encode(&canvas.pixels, per_metre, description)
        .map_err(|error| format!("the image could not be made: {error}"))
}

/// It has no alpha, and no colour unless the drawing has.
fn encode(
    pixels: &Pixmap,
    per_metre: u32,
    description: &str,
) -> Result<Vec<u8>, png::EncodingError> {
    let all = || pixels.pixels().iter();
    let (colour_type, samples): (_, Vec<u8>) = match all()
        .all(|it| it.red() == it.green() && it.red() == it.blue())
    {
        true => (ColorType::Grayscale, all().map(|it| it.red()).collect()),
        false => (ColorType::Rgb, all().flat_map(|it| [it.red(), it.green(), it.blue()]).collect()),
    };
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, pixels.width(), pixels.height());
    encoder.set_color(colour_type);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    encoder.add_text_chunk("Description".into(), description.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    writer.finish()?;
    Ok(bytes)
}

struct Raster {
    pixels: Pixmap,
    scale: Transform,
    /// By the number of the face, and the glyph.
    outlines: FxHashMap<(usize, u32), Option<Path>>,
}

impl Canvas<'_> for Raster {
    fn shape(&mut self, (left, top): Point, shape: &Shape) {
        let place = self.scale.pre_translate(left, top);
        if let Some(colour) = shape.fill {
            self.pixels.fill_path(&shape.path, &paint(colour), FillRule::Winding, place, None);
        }
        if let Some(stroke) = shape.stroke {
            let pen = tiny_skia::Stroke {
                width: stroke.width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash: stroke.dashes.and_then(|(dash, gap)| StrokeDash::new(vec![dash, gap], 0.0)),
                ..Default::default()
            };
            self.pixels.stroke_path(&shape.path, &paint(stroke.colour), &pen, place, None);
        }
    }

    fn line(&mut self, PlacedLine { line, start, size, colour, turn, .. }: PlacedLine) {
        let turned =
            turn.map_or(self.scale, |(angle, (x, y))| self.scale.pre_rotate_at(angle, x, y));
        let baseline = turned.pre_translate(start.0, start.1).pre_scale(size, size);
        for glyph in &line.glyphs {
            let outline = self.outlines.entry((glyph.face.number, glyph.id));
            if let Some(path) = outline.or_insert_with(|| glyph.face.outline(glyph.id)) {
                let place = baseline.pre_translate(glyph.x + glyph.offset.0, glyph.offset.1);
                self.pixels.fill_path(path, &paint(colour), FillRule::Winding, place, None);
            }
        }
    }
}

fn paint(Rgb([red, green, blue]): Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
