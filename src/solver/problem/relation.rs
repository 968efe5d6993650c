//! A rule between two values, as a table.

use std::sync::Arc;

use super::{MAX_VALUE, Value, Values};

/// Values are looked up this many at a time.
const CHUNK: usize = 5;

/// For each set of values in one variable, the values that the other may hold.
#[derive(Debug)]
struct Supports(Vec<[Values; 1 << CHUNK]>);

impl Supports {
    fn new(highest: usize, partners: impl Fn(Value) -> Values) -> Supports {
        let chunk = |first: usize| {
            let mut table = [Values::NONE; 1 << CHUNK];
            for offset in 0..CHUNK.min(highest + 1 - first) {
                let partners = partners((first + offset) as Value);
                for lower in 0..1 << offset {
                    table[lower | 1 << offset] = table[lower] | partners;
                }
            }
            table
        };
        Supports((1..=highest).step_by(CHUNK).map(chunk).collect())
    }

    #[inline]
    fn of(&self, values: Values) -> Values {
        let part = |index: usize| (values.0 >> (1 + index * CHUNK)) as usize % (1 << CHUNK);
        self.0.iter().enumerate().map(|(index, table)| table[part(index)]).collect()
    }
}

/// Which values go together, in both directions. Many pairs can share one.
#[derive(Clone, Debug)]
pub struct Relation {
    sides: Arc<[Supports; 2]>,
    highest: usize,
}

impl Relation {
    /// Between the values from 1 to `highest`.
    pub fn new(highest: usize, allows: impl Fn(Value, Value) -> bool) -> Relation {
        let mut partners = [[Values::NONE; MAX_VALUE + 1]; 2];
        for a in 1..=highest {
            for b in 1..=highest {
                let is_allowed = u32::from(allows(a as Value, b as Value));
                partners[0][a].0 |= is_allowed << b;
                partners[1][b].0 |= is_allowed << a;
            }
        }
        Relation::of(highest, |side, value| partners[side][usize::from(value)])
    }

    fn of(highest: usize, partners: impl Fn(usize, Value) -> Values) -> Relation {
        let sides = [0, 1].map(|side| Supports::new(highest, |value| partners(side, value)));
        Relation { sides: Arc::new(sides), highest }
    }

    /// The same for two variables that differ.
    pub(crate) fn unequal(&self) -> Relation {
        Relation::of(self.highest, |side, it| {
            self.partners(side, Values::only(it)) - Values::only(it)
        })
    }

    /// What the other variable may hold while the variable on this side, 0 or 1, holds one of
    /// `values`.
    #[inline]
    pub fn partners(&self, side: usize, values: Values) -> Values {
        self.sides[side].of(values)
    }

    pub fn allows(&self, first: Value, second: Value) -> bool {
        self.partners(0, Values::only(first)).contains(second)
    }

    /// Whether the two are clones of one table.
    pub(crate) fn is(&self, other: &Relation) -> bool {
        Arc::ptr_eq(&self.sides, &other.sides)
    }
}
