//! A set of places in or around a grid.

use base::{Pos, bits};

use super::MAX_SIZE;

/// The largest grid has a margin of one cell on each side.
const SIDE: usize = MAX_SIZE + 2;

/// A row of bits for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Places {
    rows: [u32; SIDE],
    count: u16,
}

impl Places {
    pub fn count(&self) -> usize {
        self.count.into()
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        let [row, column] = pos.numbers();
        row < SIDE && column < SIDE && self.rows[row] >> column & 1 == 1
    }

    /// In reading order.
    pub fn iter(self) -> impl Iterator<Item = Pos> {
        let of_row =
            move |row: usize| bits(self.rows[row].into()).map(move |column| Pos { row, column });
        (0..SIDE).flat_map(of_row).map(|pos| pos.shifted((-1, -1)))
    }
}

impl FromIterator<Pos> for Places {
    fn from_iter<I: IntoIterator<Item = Pos>>(all: I) -> Places {
        let mut places = Places::default();
        for pos in all {
            let [row, column] = pos.numbers();
            places.count += u16::from(!places.contains(pos));
            places.rows[row] |= 1 << column;
        }
        places
    }
}
