//! One form for a puzzle and all of its disguises.
//!
//! A classic puzzle stays the same when its digits are relabelled, when it is transposed, and when
//! bands, or lines within a band, change places. The form is found as for a graph, by colour
//! refinement. Each line, band and digit gets a colour from those that it meets, until the colours
//! put the lines in order. Where lines stay tied, each is tried in turn as the odd one out, and the
//! least result counts. Colours never depend on positions, so every disguise gives the same result.

use std::hash::Hash;

use arrayvec::ArrayVec;
use base::{Budget, Stopped};
use xxhash_rust::xxh3::xxh3_128;

use super::{Digit, EMPTY, MAX_SIZE, Puzzle};
use crate::Constraint;

/// Rows, columns, bands, stacks and digits. Without boxes, a grid is one band and one stack.
const MAX_NODES: usize = 3 * MAX_SIZE + 14;
/// Beyond 9 by 9, a very regular pattern can have too many ties to try.
const STEPS_FOR_LARGE_GRIDS: u64 = 50_000_000;

type Colours = ArrayVec<u64, MAX_NODES>;
type Lines = ArrayVec<usize, MAX_SIZE>;

/// Equal only for puzzles that are disguises of each other.
pub fn fingerprint(puzzle: &Puzzle, budget: &Budget) -> u128 {
    if puzzle.is_marked() || !puzzle.rules.is_classic() {
        return in_place(puzzle);
    }
    let graph = Graph::new(puzzle);
    let steps = if puzzle.geometry().highest() <= 9 { u64::MAX } else { STEPS_FOR_LARGE_GRIDS };
    let form = budget.within(steps, |budget| graph.least_form(graph.first_colours(), budget));
    form.unwrap_or_else(|Stopped| puzzle.fingerprint())
}

/// Equal for the same givens and marks under the same rules, however those are written or named.
/// Constraints tie digits to their values and cells to their places, so a variant has no other disguise.
pub fn in_place(puzzle: &Puzzle) -> u128 {
    if puzzle.rules.is_classic() {
        return puzzle.fingerprint();
    }
    let sought = &puzzle.rules.hidden.sought;
    let nameless = |constraint: Constraint| {
        let index =
            |(_, name): &(usize, String)| sought.iter().position(|it| it.declaration.name == *name);
        let names = Vec::from_iter(constraint.names.iter().map(index));
        hash((names, Constraint { names: Vec::new(), ..constraint }))
    };
    let mut parts = Vec::new();
    for constraint in &puzzle.rules.constraints {
        match constraint.own_rule.as_ref().map(|own| &own.statement) {
            Some(own) => parts.push(hash((&own.cells, &own.formula))),
            None => {
                parts.extend(constraint.normal_form(puzzle.geometry()).into_iter().map(nameless))
            }
        }
    }
    parts.sort_unstable();
    parts.dedup();
    let kinds = Vec::from_iter(sought.iter().map(|it| &it.declaration.kind));
    hash((puzzle.rules.geometry, kinds, parts, puzzle.domains()))
}

fn hash(value: impl Hash) -> u128 {
    base::fingerprint(|hasher| value.hash(hasher))
}

/// The rows or the columns. Each field but the counts is the index of a first node.
#[derive(Clone, Copy)]
struct Axis {
    lines: usize,
    bands: usize,
    band_count: usize,
    band_width: usize,
}

impl Axis {
    fn bands(self) -> std::ops::Range<usize> {
        self.bands..self.bands + self.band_count
    }

    fn lines_of(self, band: usize) -> std::ops::Range<usize> {
        let first = self.lines + (band - self.bands) * self.band_width;
        first..first + self.band_width
    }

    /// The positions of the lines, in the order of their colours.
    fn order(self, colours: &Colours) -> Lines {
        let by_colour = |nodes: std::ops::Range<usize>| {
            let mut nodes = Lines::from_iter(nodes);
            nodes.sort_unstable_by_key(|&node| colours[node]);
            nodes
        };
        let bands = by_colour(self.bands()).into_iter();
        bands.flat_map(|band| by_colour(self.lines_of(band))).map(|it| it - self.lines).collect()
    }
}

struct Graph<'a> {
    puzzle: &'a Puzzle,
    axes: [Axis; 2],
    /// The nodes of each given's row, column and digit.
    givens: Vec<[usize; 3]>,
    /// For each node, whether it has a given. The order of those without one makes no difference.
    is_used: ArrayVec<bool, MAX_NODES>,
}

impl Graph<'_> {
    fn new(puzzle: &Puzzle) -> Graph<'_> {
        let size = puzzle.geometry().rows;
        let boxes = puzzle.rules.geometry.proper_boxes();
        let (height, width) = boxes.map_or((size, size), |boxes| (boxes.rows, boxes.columns));
        let axis = |lines, bands, band_width| Axis {
            lines,
            bands,
            band_count: size / band_width,
            band_width,
        };
        let axes = [axis(0, 3 * size, height), axis(size, 3 * size + size / height, width)];
        let nodes = |cell: usize| {
            [cell / size, size + cell % size, 2 * size + usize::from(puzzle.givens[cell]) - 1]
        };
        let givens: Vec<_> = puzzle.given_cells().map(nodes).collect();
        let mut is_used = ArrayVec::from_iter((0..axes[1].bands().end).map(|_| false));
        givens.iter().flatten().for_each(|&node| is_used[node] = true);
        for axis in axes {
            for band in axis.bands() {
                is_used[band] = axis.lines_of(band).any(|line| is_used[line]);
            }
        }
        Graph { puzzle, axes, givens, is_used }
    }

    /// Rows and columns start alike, since transposing swaps them.
    fn first_colours(&self) -> Colours {
        let size = self.puzzle.geometry().rows;
        let kind = |node: usize| 1 + u64::from(node >= 2 * size) + u64::from(node >= 3 * size);
        (0..self.is_used.len()).map(|node| mix(kind(node))).collect()
    }

    fn least_form(&self, mut colours: Colours, budget: &Budget) -> Result<u128, Stopped> {
        let mut classes = 0;
        let tie = loop {
            budget.spend((self.givens.len() + colours.len()) as u64)?;
            colours = self.refined(&colours);
            let Some(tie) = self.least_tie(&colours) else { return Ok(self.form(&colours)) };
            let earlier_classes = std::mem::replace(&mut classes, count_classes(&colours));
            if classes <= earlier_classes {
                break tie;
            }
        };
        let mut least = u128::MAX;
        for node in (0..colours.len()).filter(|&node| colours[node] == tie) {
            let mut colours = colours.clone();
            colours[node] = mix(!tie);
            least = least.min(self.least_form(colours, budget)?);
        }
        Ok(least)
    }

    /// Sums do not depend on the order of their terms.
    fn refined(&self, old: &Colours) -> Colours {
        let mut new: Colours = old.iter().map(|&colour| mix(colour)).collect();
        let mut meet = |node: usize, other: u64| new[node] = new[node].wrapping_add(mix(other));
        for &[row, column, digit] in &self.givens {
            let given = old[row].wrapping_add(old[column]) ^ old[digit].rotate_left(21);
            [row, column, digit].into_iter().for_each(|node| meet(node, given));
        }
        for axis in self.axes {
            let whole = axis.bands().fold(0, |sum, band| old[band].wrapping_add(sum));
            for band in axis.bands() {
                meet(band, whole.rotate_left(7));
                for line in axis.lines_of(band) {
                    meet(line, old[band]);
                    meet(band, old[line]);
                }
            }
        }
        new
    }

    /// The least colour that two bands of an axis, or two lines of a band, still share.
    fn least_tie(&self, colours: &Colours) -> Option<u64> {
        let families = self.axes.into_iter().flat_map(|axis| {
            axis.bands().map(move |band| axis.lines_of(band)).chain([axis.bands()])
        });
        let ties = families.flat_map(|family| {
            let is_tied = move |&node: &usize| {
                let has_same_colour =
                    |other: usize| other != node && colours[other] == colours[node];
                self.is_used[node] && (family.start..family.end).any(has_same_colour)
            };
            (family.start..family.end).filter(is_tied)
        });
        ties.map(|node| colours[node]).min()
    }

    /// The grid with its lines in order, read across or down, whichever gives less. Its digits are
    /// numbered as they first appear.
    fn form(&self, colours: &Colours) -> u128 {
        let size = self.puzzle.geometry().rows;
        let orders = self.axes.map(|axis| axis.order(colours));
        let read = |[outer, inner]: [usize; 2]| {
            let strides = [size, 1];
            let mut form = Vec::with_capacity(size * size + 1);
            form.push(self.axes[outer].band_width as Digit);
            let (mut names, mut last_name) = ([0; MAX_SIZE + 1], 0);
            for line in &orders[outer] {
                for place in &orders[inner] {
                    let digit = self.puzzle.givens[line * strides[outer] + place * strides[inner]];
                    let name = &mut names[usize::from(digit)];
                    if digit != EMPTY && *name == 0 {
                        last_name += 1;
                        *name = last_name;
                    }
                    form.push(*name);
                }
            }
            xxh3_128(&form)
        };
        read([0, 1]).min(read([1, 0]))
    }
}

fn count_classes(colours: &Colours) -> usize {
    let mut sorted = colours.clone();
    sorted.sort_unstable();
    sorted.chunk_by(u64::eq).count()
}

/// Scrambles a colour, so that different sets of colours have different sums.
fn mix(colour: u64) -> u64 {
    let product = u128::from(colour ^ 0x5851_f42d_4c95_7f2d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use fastrand::Rng;

    use super::*;
    use crate::{BoxShape, Geometry, Rules, generate};

    fn form(puzzle: &Puzzle) -> u128 {
        fingerprint(puzzle, &Budget::unlimited())
    }

    fn shuffled_lines(size: usize, band_width: usize, rng: &mut Rng) -> Vec<usize> {
        let lines = Vec::from_iter(0..size);
        let mut bands: Vec<_> = lines.chunks(band_width).map(<[usize]>::to_vec).collect();
        rng.shuffle(&mut bands);
        bands.iter_mut().for_each(|band| rng.shuffle(band));
        bands.concat()
    }

    fn disguised(puzzle: &Puzzle, rng: &mut Rng) -> Puzzle {
        let (size, BoxShape { rows, columns }) =
            (puzzle.geometry().rows, puzzle.geometry().boxes.unwrap());
        let (down, across) = (shuffled_lines(size, rows, rng), shuffled_lines(size, columns, rng));
        let mut names = Vec::from_iter(0..=size as Digit);
        rng.shuffle(&mut names[1..]);
        let digit = |row: usize, column: usize| {
            names[usize::from(puzzle.givens[down[row] * size + across[column]])]
        };
        let cells = (0..size * size).map(|cell| (cell / size, cell % size));
        if rng.bool() {
            return Puzzle::new(puzzle.rules.clone(), cells.map(|(r, c)| digit(r, c)).collect());
        }
        let rules =
            Rules::classic(Geometry::square(size, Some(BoxShape { rows: columns, columns: rows })));
        Puzzle::new(rules, cells.map(|(r, c)| digit(c, r)).collect())
    }

    #[test]
    fn every_disguise_has_the_same_form_from_one_given_to_a_full_grid() {
        let mut rng = Rng::with_seed(19);
        for size in [4, 6, 7, 9, 9, 9, 12] {
            let rules = Rules::classic(Geometry::squarest(size));
            let full = generate::solved_grid(&rules, &mut rng, &Budget::unlimited()).unwrap();
            let mut forms = HashSet::new();
            for count in [1, 2, 3, 5, 9, size * size * 2 / 3, size * size] {
                let mut cells = Vec::from_iter(0..size * size);
                rng.shuffle(&mut cells);
                let puzzle =
                    Puzzle::new(rules.clone(), full.clone()).without(cells.split_off(count));
                let own = form(&puzzle);
                assert!(forms.insert(own));
                for _ in 0..3 {
                    assert_eq!(form(&disguised(&puzzle, &mut rng)), own, "{size} {count}");
                }
            }
        }
    }

    #[test]
    fn the_most_regular_grids_are_no_exception() {
        let rules = Rules::classic(Geometry::usual(9));
        let shifted = (0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1);
        let diagonal = (0..81).map(|cell| if cell % 10 == 0 { cell / 10 + 1 } else { 0 });
        for givens in [Vec::from_iter(shifted), Vec::from_iter(diagonal)] {
            let puzzle = Puzzle::new(rules.clone(), givens);
            assert_eq!(form(&puzzle), form(&disguised(&puzzle, &mut Rng::with_seed(1))));
        }
    }

    /// It is known that the 288 grids fall into two classes, of 96 and 192.
    #[test]
    fn the_full_four_by_four_grids_have_two_forms() {
        let (rules, mut rng) = (Rules::classic(Geometry::usual(4)), Rng::with_seed(2));
        let mut grids = HashSet::new();
        while grids.len() < 288 {
            let grid = generate::solved_grid(&rules, &mut rng, &Budget::unlimited()).unwrap();
            grids.insert(disguised(&Puzzle::new(rules.clone(), grid), &mut rng).givens);
        }
        let mut classes = HashMap::new();
        for grid in grids {
            *classes.entry(form(&Puzzle::new(rules.clone(), grid))).or_insert(0) += 1;
        }
        assert_eq!(HashSet::from_iter(classes.into_values()), HashSet::from([96, 192]));
    }
}
