use super::{Digits, Relation, Unit};

/// One of the few general forms in which every constraint states its rule. The check of the givens,
/// the solver and the logical steps all work from these.
#[derive(Clone, Debug)]
pub(crate) enum Requirement {
    /// A repeat in these cells is a duplicate digit, just as in a row.
    Unit(Unit),
    /// The digits of these cells all differ.
    Distinct(Vec<usize>),
    /// Each cell holds one of the digits.
    Within {
        cells: Vec<usize>,
        digits: Digits,
    },
    Pair {
        cells: [usize; 2],
        relation: Relation,
    },
    /// The cells of `plus`, less those of `minus`, add up to the total.
    Sum {
        plus: Vec<usize>,
        minus: Vec<usize>,
        total: i32,
    },
    /// These cells, whose digits all differ, hold consecutive digits.
    Run(Vec<usize>),
    /// In a whole row or column, the digits between the lowest and the highest add up to the total.
    Sandwich {
        cells: Vec<usize>,
        total: i32,
    },
    /// A consequence of the constraint's other requirements. It helps the solver, and is not checked.
    Implied(Box<Requirement>),
}

impl Requirement {
    pub(crate) fn stated_or_implied(&self) -> &Requirement {
        if let Requirement::Implied(implied) = self { implied } else { self }
    }
}
