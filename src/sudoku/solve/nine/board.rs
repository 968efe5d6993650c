//! The rules, on words that hold a band: bit `10 * row + column`. The spare bit after each row
//! catches a carry.
//!
//! Nothing here may take a closure or be left out of line, or it would be compiled without the
//! vector instructions of its caller.

use super::Words;
use super::lanes::Lanes;

/// The bits from one row to the next.
pub(super) const ROW: u32 = 10;
/// The first cell of each row.
pub(super) const ROW_STARTS: u32 = 1 | 1 << ROW | 1 << (2 * ROW);
const FIRST_ROW: u32 = 0x1ff;
pub(super) const BAND: u32 = FIRST_ROW * ROW_STARTS;
/// The first cell that each row has in each box.
const TRIAD_STARTS: u32 = 0x49 * ROW_STARTS;
/// A digit's triads, or its columns, take a third of a word. So three vectors are worked on as one.
const PACKED: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Board<V, const N: usize> {
    /// The lanes beyond the ninth digit are 0.
    digits: [V; N],
}

/// The cells that have at least one digit, at least two and so on, in the lanes of every digit.
#[derive(Clone, Copy)]
struct Counts<V, const MAX: usize>([V; MAX]);

impl<V: Lanes, const N: usize> Board<V, N> {
    #[inline(always)]
    pub(super) fn new(words: &Words) -> Self {
        let mut digits = [V::splat(0); N];
        for (vector, words) in digits.iter_mut().zip(words.chunks(V::DIGITS)) {
            let mut lanes = [0; 16];
            for (digit, bands) in words.iter().enumerate() {
                lanes[digit * V::STRIDE..][..3].copy_from_slice(bands);
            }
            *vector = V::load(&lanes);
        }
        Board { digits }
    }

    #[inline(always)]
    pub(super) fn words(&self) -> Words {
        let mut words = Words::default();
        for (vector, words) in self.digits.iter().zip(words.chunks_mut(V::DIGITS)) {
            let lanes = vector.store();
            for (digit, bands) in words.iter_mut().enumerate() {
                bands.copy_from_slice(&lanes[digit * V::STRIDE..][..3]);
            }
        }
        words
    }

    /// Applies the rules for as long as they fill cells. Gives the cells of each band that are still
    /// open, or nothing if the rules are broken.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Option<[u32; 3]> {
        let lowest_bits = Self::new(&[[1; 3]; 9]).digits;
        let Counts([mut once, mut twice]) = self.counts();
        loop {
            let lone = once.and_not(twice);
            // A cell with one digit left takes it from the rest of its row.
            for vector in &mut self.digits {
                *vector = vector.and(lone.or(rows_without_any(vector.and(lone))));
            }
            // That clears its box, and then its column.
            self.keep_to_bands();
            self.keep_to_stacks();
            let mut claims = [V::splat(0); N];
            let mut claimed = V::splat(0);
            let mut faults = V::splat(0);
            let mut borrows = V::splat(0);
            for (index, &vector) in self.digits.iter().enumerate() {
                // A row with one place left for a digit claims that cell.
                let beyond_first = vector.and(vector.sub(V::splat(ROW_STARTS)));
                faults = faults.or(beyond_first);
                borrows = borrows.or(vector.sub(lowest_bits[index]));
                claims[index] = vector.and(rows_without_any(beyond_first));
                claimed = claimed.or(claims[index]);
            }
            claimed = claimed.in_any_digit();
            for (vector, claim) in self.digits.iter_mut().zip(claims) {
                *vector = vector.and_not(claimed).or(claim);
            }
            let was_open = twice;
            Counts([once, twice]) = self.counts();
            let repeated = faults.and(lone);
            // Each of the nine digits needs a place in each of the three bands.
            let homeless = borrows.shr(31);
            let emptied = V::whole_bands().and_not(once);
            let contested = claimed.and(twice);
            if !repeated.or(homeless).or(emptied).or(contested).is_zero() {
                return None;
            }
            // What further passes might remove, those after the next branch will.
            if was_open.and_not(twice).is_zero() {
                return Some(bands(twice));
            }
        }
    }

    #[inline(always)]
    fn keep_to_bands(&mut self) {
        for group in self.digits.chunks_mut(PACKED) {
            let mut triads = V::splat(0);
            for (place, vector) in (0..).zip(&*group) {
                triads = triads.or(triads_of(*vector).shl(place));
            }
            triads = arrange_bands(triads);
            for (place, vector) in (0..).zip(group) {
                *vector = vector.and(cells_of_triads(triads.shr(place)));
            }
        }
    }

    #[inline(always)]
    fn keep_to_stacks(&mut self) {
        for group in self.digits.chunks_mut(PACKED) {
            let mut columns = V::splat(0);
            for (place, vector) in (0..).zip(&*group) {
                columns = columns.or(columns_of(*vector).shl(ROW * place));
            }
            columns = arrange_stacks(columns);
            for (place, vector) in (0..).zip(group) {
                *vector = vector.and(cells_of_columns(columns.shr(ROW * place)));
            }
        }
    }

    /// The open cells that have fewer digits than `MAX`.
    #[inline(always)]
    pub(super) fn cells_below<const MAX: usize>(&self) -> [u32; 3] {
        let Counts(at_least) = self.counts::<MAX>();
        bands(at_least[1].and_not(at_least[MAX - 1]))
    }

    /// The board with the cell's lowest digit placed, and the board with that digit removed.
    #[inline(always)]
    pub(super) fn split(&self, band: usize, cell: u32) -> (Self, Self) {
        let mut holding = 0_u64;
        let in_band = V::in_band(band, 1 << cell);
        for (index, vector) in self.digits.iter().enumerate() {
            holding |= u64::from(vector.and(in_band).nonzero_lanes()) << (index * V::LANES);
        }
        let lowest = holding & holding.wrapping_neg();
        let mut with = *self;
        let mut without = *self;
        for index in 0..N {
            let chosen = in_band.keep_lanes((lowest >> (index * V::LANES)) as u16);
            with.digits[index] = with.digits[index].and_not(in_band).or(chosen);
            without.digits[index] = without.digits[index].and_not(chosen);
        }
        (with, without)
    }

    /// Counts each cell's digits up to `MAX`.
    #[inline(always)]
    fn counts<const MAX: usize>(&self) -> Counts<V, MAX> {
        let mut own = Counts::of(self.digits[0]);
        for &vector in &self.digits[1..] {
            own = own.plus(Counts::of(vector));
        }
        match V::DIGITS {
            1 => own,
            2 => own.plus(own.turned(1)),
            _ => {
                let two = own.plus(own.turned(1));
                two.plus(two.turned(2)).plus(own.turned(4))
            }
        }
    }
}

impl<V: Lanes, const MAX: usize> Counts<V, MAX> {
    #[inline(always)]
    fn of(cells: V) -> Self {
        let mut at_least = [V::splat(0); MAX];
        at_least[0] = cells;
        Counts(at_least)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let mut sum = self.0;
        for (level, sum) in sum.iter_mut().enumerate() {
            *sum = sum.or(other.0[level]);
            for own in 0..level {
                *sum = sum.or(self.0[own].and(other.0[level - 1 - own]));
            }
        }
        Counts(sum)
    }

    #[inline(always)]
    fn turned(mut self, by: usize) -> Self {
        for cells in &mut self.0 {
            *cells = cells.turn_digits(by);
        }
        self
    }
}

#[inline(always)]
fn bands<V: Lanes>(vector: V) -> [u32; 3] {
    let lanes = vector.store();
    [lanes[0], lanes[1], lanes[2]]
}

/// All nine cells of each row that has none.
#[inline(always)]
fn rows_without_any<V: Lanes>(cells: V) -> V {
    let spare_bits = V::splat(ROW_STARTS << 9);
    let unborrowed = spare_bits.sub(cells).and(spare_bits);
    unborrowed.sub(unborrowed.shr(9))
}

/// The first cell of each triad that has any.
#[inline(always)]
fn triads_of<V: Lanes>(cells: V) -> V {
    cells.or(cells.shr(1)).or(cells.shr(2)).and(V::splat(TRIAD_STARTS))
}

#[inline(always)]
fn cells_of_triads<V: Lanes>(triads: V) -> V {
    let starts = triads.and(V::splat(TRIAD_STARTS));
    starts.shl(3).sub(starts)
}

/// The top cell of each column that has any.
#[inline(always)]
fn columns_of<V: Lanes>(cells: V) -> V {
    cells.or(cells.shr(ROW)).or(cells.shr(2 * ROW)).and(V::splat(FIRST_ROW))
}

#[inline(always)]
fn cells_of_columns<V: Lanes>(columns: V) -> V {
    let tops = columns.and(V::splat(FIRST_ROW));
    tops.or(tops.shl(ROW)).or(tops.shl(2 * ROW))
}

/// A digit stands once in each row and each box of a band. Gives the triads that can be part of
/// such an arrangement: those for which the other two rows can take the other two boxes.
#[inline(always)]
fn arrange_bands<V: Lanes>(triads: V) -> V {
    let next_box = triads.shr(3).select(0x3f * ROW_STARTS, triads.shl(6)).and(V::splat(BAND));
    let last_box = triads.shr(6).select(0x07 * ROW_STARTS, triads.shl(3)).and(V::splat(BAND));
    next_row(next_box.and(next_row(last_box)).or(last_box.and(next_row(next_box))))
}

/// Leaves stray bits beyond the last row.
#[inline(always)]
fn next_row<V: Lanes>(cells: V) -> V {
    cells.shr(ROW).or(cells.shl(2 * ROW))
}

/// The same for the three columns and the three boxes of each stack.
#[inline(always)]
fn arrange_stacks<V: Lanes>(columns: V) -> V {
    let beside = next_column(columns);
    let pairs = columns.and(beside.next_band()).or(beside.and(columns.next_band()));
    next_column(pairs.next_band())
}

/// Within each box. Leaves stray bits between the rows.
#[inline(always)]
fn next_column<V: Lanes>(columns: V) -> V {
    columns.shr(1).select(0b011_011_011 * ROW_STARTS, columns.shl(2))
}
