//! The rules, on words of 27 bits: bit `9 * row + column` of a band.
//!
//! Nothing here may take a closure or be left out of line, or it would be compiled without the
//! vector instructions of its caller.

use super::Words;
use super::lanes::Lanes;

pub(super) const BAND: u32 = (1 << 27) - 1;
/// The first cell of each row.
const ROW_STARTS: u32 = 0x4_0201;
/// The first cell that each row has in each box.
const TRIAD_STARTS: u32 = 0x49 * ROW_STARTS;

#[derive(Clone, Copy)]
pub(super) struct Board<V, const N: usize> {
    /// The lanes beyond the ninth digit are 0.
    digits: [V; N],
}

/// The cells that have at least one, two and three digits, in the lanes of every digit.
#[derive(Clone, Copy)]
struct Counts<V> {
    once: V,
    twice: V,
    thrice: V,
}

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

    /// Applies the rules until they change nothing. Gives the cells of each band that are still
    /// open, or nothing if the rules are broken.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Option<[u32; 3]> {
        let mut counts = self.counts::<2>();
        loop {
            let before = self.digits;
            let lone = counts.once.and_not(counts.twice);
            let mut claims = [V::splat(0); N];
            let mut claimed = V::splat(0);
            let mut faults = V::splat(0);
            for (vector, claim) in self.digits.iter_mut().zip(&mut claims) {
                // A cell with one digit left takes it from the rest of its row.
                let naked = vector.and(lone);
                let cells = vector.and_not(rows_with_any(naked)).or(naked);
                // Neither waits for the other, so the processor works on both at once.
                *vector = arrange_stacks(*vector).and(arrange_band(cells));
                // A row with one place left for a digit claims that cell.
                let beyond_first = vector.and(vector.sub(V::splat(ROW_STARTS)));
                faults = faults.or(beyond_first.and(naked));
                *claim = vector.and_not(rows_with_any(beyond_first));
                claimed = claimed.or(*claim);
            }
            claimed = claimed.in_any_digit();
            let mut changes = V::splat(0);
            let mut alive = 0;
            for ((vector, claim), before) in self.digits.iter_mut().zip(claims).zip(before) {
                *vector = vector.and_not(claimed).or(claim);
                changes = changes.or(before.and_not(*vector));
                alive += vector.nonzero_lanes().count_ones();
            }
            counts = self.counts::<2>();
            let Counts { once, twice, .. } = counts;
            let emptied = V::whole_bands().and_not(once);
            let contested = claimed.and(twice);
            // Each of the nine digits needs a place in each of the three bands.
            if alive < 27 || !faults.or(emptied).or(contested).is_zero() {
                return None;
            }
            if changes.is_zero() {
                return Some(bands(twice));
            }
        }
    }

    #[inline(always)]
    pub(super) fn cells_with_two(&self) -> [u32; 3] {
        let Counts { twice, thrice, .. } = self.counts::<3>();
        bands(twice.and_not(thrice))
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
    fn counts<const MAX: usize>(&self) -> Counts<V> {
        let mut own = Counts::of(self.digits[0]);
        for &vector in &self.digits[1..] {
            own = own.plus::<MAX>(Counts::of(vector));
        }
        match V::DIGITS {
            1 => own,
            2 => own.plus::<MAX>(own.turned(1)),
            _ => {
                let two = own.plus::<MAX>(own.turned(1));
                two.plus::<MAX>(two.turned(2)).plus::<MAX>(own.turned(4))
            }
        }
    }
}

impl<V: Lanes> Counts<V> {
    #[inline(always)]
    fn of(cells: V) -> Self {
        Counts { once: cells, twice: V::splat(0), thrice: V::splat(0) }
    }

    #[inline(always)]
    fn plus<const MAX: usize>(self, other: Self) -> Self {
        let Counts { once: a1, twice: a2, thrice: a3 } = self;
        let Counts { once: b1, twice: b2, thrice: b3 } = other;
        let thrice = if MAX < 3 { a3 } else { a3.or(b3).or(a1.and(b2)).or(a2.and(b1)) };
        Counts { once: a1.or(b1), twice: a2.or(b2).or(a1.and(b1)), thrice }
    }

    #[inline(always)]
    fn turned(self, by: usize) -> Self {
        Counts {
            once: self.once.turn_digits(by),
            twice: self.twice.turn_digits(by),
            thrice: self.thrice.turn_digits(by),
        }
    }
}

#[inline(always)]
fn bands<V: Lanes>(vector: V) -> [u32; 3] {
    let lanes = vector.store();
    [lanes[0], lanes[1], lanes[2]]
}

/// All nine cells of each row that has one.
#[inline(always)]
fn rows_with_any<V: Lanes>(cells: V) -> V {
    let low = V::splat(0xff * ROW_STARTS);
    let tops = cells.and(low).add(low).or(cells).and(V::splat(ROW_STARTS << 8));
    tops.add(tops).sub(tops.shr(8))
}

/// A digit stands once in each row and each box of a band. Keeps the triads that are part of such
/// an arrangement: those for which the other two rows can take the other two boxes.
#[inline(always)]
fn arrange_band<V: Lanes>(cells: V) -> V {
    let triads = cells.or(cells.shr(1)).or(cells.shr(2)).and(V::splat(TRIAD_STARTS));
    let next_box = triads.shr(3).select(0x3f * ROW_STARTS, triads.shl(6));
    let last_box = triads.shr(6).select(0x07 * ROW_STARTS, triads.shl(3));
    let kept = next_row(next_box.and(next_row(last_box)).or(last_box.and(next_row(next_box))));
    let kept = kept.and(triads);
    cells.and(kept.shl(3).sub(kept))
}

#[inline(always)]
fn next_row<V: Lanes>(cells: V) -> V {
    cells.shr(9).select(BAND >> 9, cells.shl(18))
}

/// The same for the three columns and the three boxes of each stack.
#[inline(always)]
fn arrange_stacks<V: Lanes>(cells: V) -> V {
    let columns = cells.or(cells.shr(9)).or(cells.shr(18));
    let beside = next_column(columns);
    let pairs = columns.and(beside.next_band()).or(beside.and(columns.next_band()));
    let kept = next_column(pairs.next_band()).and(V::splat(0x1ff));
    cells.and(kept.or(kept.shl(9)).or(kept.shl(18)))
}

/// Within each box, in the lowest nine bits.
#[inline(always)]
fn next_column<V: Lanes>(columns: V) -> V {
    columns.shr(1).select(0b011_011_011, columns.shl(2))
}
