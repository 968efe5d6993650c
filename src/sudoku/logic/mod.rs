//! Solving as a person does: always the easiest step, each with its reason.

mod board;
mod chains;
mod explanation;
mod fog;
mod hint;
mod patterns;
mod rating;
mod reach;
mod step;
mod techniques;
#[cfg(test)]
mod tests;
mod variant;

use smallvec::SmallVec;

pub use self::board::{Board, Candidate, Uniqueness};
pub use self::chains::{Link, Node};
pub use self::explanation::{End, Explanation};
pub use self::rating::{Band, Difficulty, Grading, Rating};
pub use self::reach::Reach;
use self::step::Flow;
pub use self::step::Step;

/// Visits each choice of `count` items whose masks have at most `most` bits between them, with the
/// chosen items and the union.
fn subsets_within<T: Copy>(
    items: &[(T, u32)],
    count: usize,
    most: usize,
    visit: &mut dyn FnMut(&[T], u32) -> Flow,
) -> Flow {
    fn extend<T: Copy>(
        rest: &[(T, u32)],
        chosen: &mut SmallVec<[T; 9]>,
        union: u32,
        (count, most): (usize, usize),
        visit: &mut dyn FnMut(&[T], u32) -> Flow,
    ) -> Flow {
        if chosen.len() == count {
            return visit(chosen, union);
        }
        let firsts = (rest.len() + chosen.len() + 1).saturating_sub(count);
        for (index, &(item, mask)) in rest[..firsts].iter().enumerate() {
            if mask != 0 && (union | mask).count_ones() as usize <= most {
                chosen.push(item);
                extend(&rest[index + 1..], chosen, union | mask, (count, most), visit)?;
                chosen.pop();
            }
        }
        Ok(())
    }
    extend(items, &mut SmallVec::new(), 0, (count, most), visit)
}
