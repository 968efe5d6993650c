//! SVG paths, as runs of points.

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg};

const MAX_LENGTH: usize = 50_000;
/// An arc is cut into more pieces the larger it is, so its numbers are kept small.
const MAX_WHOLE_DIGITS: usize = 5;
const PIECES_PER_CURVE: u8 = 4;

/// The points of each part, as `(x, y)`. None if the path is faulty, or out of all proportion.
pub(super) fn runs(path: &str) -> Option<Vec<Vec<(f64, f64)>>> {
    let numbers = path.split(|c: char| !c.is_ascii_digit() && c != '.');
    let is_modest =
        numbers.map(|it| it.find('.').unwrap_or(it.len())).all(|it| it <= MAX_WHOLE_DIGITS);
    let has_large_exponent =
        path.to_ascii_lowercase().split('e').skip(1).any(|it| !it.starts_with('-'));
    let path = (path.len() <= MAX_LENGTH && is_modest && !has_large_exponent)
        .then(|| BezPath::from_svg(path).ok())??;
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let run = |part: &[PathEl]| {
        let mut points = Vec::new();
        for segment in kurbo::segments(part.iter().copied()) {
            let pieces = if matches!(segment, PathSeg::Line(_)) { 1 } else { PIECES_PER_CURVE };
            let shares =
                (u8::from(!points.is_empty())..=pieces).map(|it| f64::from(it) / f64::from(pieces));
            points.extend(
                shares
                    .map(|it| segment.eval(it))
                    .filter(|it| it.is_finite())
                    .map(|it| (it.x, it.y)),
            );
        }
        points
    };
    Some(
        parts
            .filter(|it| matches!(it[0], PathEl::MoveTo(_)))
            .map(run)
            .filter(|it| it.len() > 1)
            .collect(),
    )
}
