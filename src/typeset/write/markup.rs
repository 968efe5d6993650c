//! What SVG and HTML have in common.

use std::fmt::{self, Display};

use base::prose;
use tiny_skia::{Path, PathSegment};

use crate::page::{Point, Shape};

/// Text that stays text in an element or an attribute.
pub fn escape(text: &str) -> String {
    let kept = |c| if c == '\n' { c } else { prose::printable(c) };
    quick_xml::escape::escape(String::from_iter(text.chars().map(kept))).into_owned()
}

/// A length, to the nearest hundredth.
pub(super) struct Short(pub(super) f32);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 100.0).round() / 100.0 + 0.0)
    }
}

/// The outermost element must have these.
pub(super) const SHAPE_DEFAULTS: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;

pub(super) fn path_data(path: &Path, (left, top): Point, scale: f32) -> String {
    let step = |segment| {
        let (command, points): (_, &[_]) = match segment {
            PathSegment::MoveTo(to) => ('M', &[to]),
            PathSegment::LineTo(to) => ('L', &[to]),
            PathSegment::QuadTo(via, to) => ('Q', &[via, to]),
            PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
            PathSegment::Close => ('Z', &[]),
        };
        let lengths = points.iter().flat_map(|it| [left + it.x * scale, top + it.y * scale]);
        format!("{command}{}", prose::join(lengths.map(Short), " "))
    };
    path.segments().map(step).collect()
}

pub(super) fn path_element(origin: Point, shape: &Shape) -> String {
    let fill = shape.fill.map_or("none".into(), |colour| colour.to_string());
    let mut element = format!(r#"<path d="{}" fill="{fill}""#, path_data(&shape.path, origin, 1.0));
    if let Some(stroke) = shape.stroke {
        element +=
            &format!(r#" stroke="{}" stroke-width="{}""#, stroke.colour, Short(stroke.width));
        if let Some((dash, gap)) = stroke.dashes {
            element += &format!(r#" stroke-dasharray="{} {}""#, Short(dash), Short(gap));
        }
    }
    element + "/>\n"
}

pub(super) fn rotation((angle, (x, y)): (f32, Point)) -> String {
    format!("rotate({} {} {})", Short(angle), Short(x), Short(y))
}
