//! The elements that are only drawn.

use serde_json::Value;

use super::{Importer, Outcome, fog};
use crate::link::MAX_ITEMS;
use crate::link::json::Lenient;
use crate::read::MAX_SPOTS;
use crate::{Colour, Drawing, DrawingKind, Spot};

/// Our texts are drawn at this share of their stated size.
const TEXT_SCALE: f64 = 0.8;

/// Any number of symbols can share one text.
fn label(text: &Value) -> Option<String> {
    const MAX_BYTES: usize = 500;
    text.as_str().is_none_or(|it| it.len() <= MAX_BYTES).then(|| text.text().unwrap_or_default())
}

impl Importer<'_> {
    fn point(&self, x: &Value, y: &Value) -> Outcome<Spot> {
        let (x, y) =
            x.real().zip(y.real()).ok_or("it has a place that is not a pair of numbers")?;
        Ok(self.linked.spot(y, x))
    }

    pub(super) fn drawn_lines(&mut self, element: &Value) -> Outcome {
        for line in element["lines"].items().iter().filter(|it| !it.items().is_empty()) {
            let spots =
                line.items().iter().take(MAX_SPOTS).map(|it| self.point(&it["x"], &it["y"]));
            let usual = Drawing::new(DrawingKind::Line, spots.collect::<Outcome<_>>()?);
            self.linked.drawings.push(Drawing {
                colour: element["style"]["color"].colour().unwrap_or(usual.colour),
                width: element["style"]["thickness"].length(1.0).unwrap_or(usual.width),
                ..usual
            });
        }
        Ok(())
    }

    pub(super) fn drawn_cages(&mut self, element: &Value) -> Outcome {
        let colour = |part: &str| element["style"][part]["color"].colour().unwrap_or(Colour::BLACK);
        for cage in element["cages"]
            .items()
            .iter()
            .filter(|it| !fog::is_light(it) && !it["cells"].items().is_empty())
        {
            self.linked.drawings.push(Drawing {
                text: cage["value"].text().unwrap_or_default(),
                colour: colour("cage"),
                text_colour: colour("text"),
                ..Drawing::on_cells(
                    DrawingKind::Cage,
                    &self.listed(&cage["cells"])?,
                    self.geometry(),
                )
            });
        }
        Ok(())
    }

    /// A symbol is `[x, y, index of its look]`, or in older links an object with all of that.
    pub(super) fn symbols(&mut self, element: &Value) -> Outcome {
        for symbol in element["symbols"].items().iter().take(MAX_ITEMS + 1) {
            let (spot, look) = match symbol.is_array() {
                true => (
                    self.point(&symbol[0], &symbol[1])?,
                    &element["params"][symbol[2].index().unwrap_or(0)],
                ),
                false => (
                    self.point(&symbol["position"]["x"], &symbol["position"]["y"])?,
                    &symbol["params"],
                ),
            };
            let drawing = self
                .symbol(spot, look)
                .ok_or("it has a symbol of an unknown kind, or with too long a text")?;
            self.linked.drawings.push(drawing);
        }
        Ok(())
    }

    fn symbol(&self, spot: Spot, look: &Value) -> Option<Drawing> {
        let length = |key: &str, units| look[key].length(units).unwrap_or(0.5);
        let [fill, stroke] =
            ["fill", "stroke"].map(|key| look[key].colour().unwrap_or(Colour::CLEAR));
        let colour = if look["strokeWidth"].real() > Some(0.0) { stroke } else { Colour::CLEAR };
        let plain =
            |kind| Drawing { angle: look["angle"].angle(), ..Drawing::new(kind, vec![spot]) };
        let shape = |kind, width, height| Drawing { colour, fill, width, height, ..plain(kind) };
        Some(match look["type"].as_str()? {
            "rectangle" => {
                shape(DrawingKind::Rectangle, length("width", 1.0), length("height", 1.0))
            }
            "ellipse" => shape(DrawingKind::Circle, length("rx", 0.5), length("ry", 0.5)),
            "text" => Drawing {
                text: label(&look["text"])?,
                colour: fill,
                width: length("size", TEXT_SCALE),
                ..plain(DrawingKind::Text)
            },
            "arrow" => {
                let (down, right) = look["angle"].angle().to_radians().sin_cos();
                let end = |share: f64| {
                    let reach = share * length("length", 1.0);
                    self.linked
                        .spot(spot.row - 0.5 + reach * down, spot.column - 0.5 + reach * right)
                };
                Drawing {
                    colour: stroke,
                    width: length("strokeWidth", 1.0),
                    height: length("headSize", 1.0),
                    ..Drawing::new(DrawingKind::Arrow, vec![end(-0.5), end(0.5)])
                }
            }
            _ => return None,
        })
    }
}
