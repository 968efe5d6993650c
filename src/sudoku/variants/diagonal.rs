use super::prelude::*;

pub(super) const DIAGONAL: Family = Family {
    keyword: "diagonal",
    noun: "diagonal rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Each of the two marked diagonals also contains every digit once.",
    printed: None,
    rule: |_, _| "each long diagonal contains every digit once".into(),
    validate: |_, rules| {
        Flaw::impossible_if(rules.geometry.rows != rules.geometry.columns, || {
            "only a square grid has diagonals".into()
        })
    },
    lower: |_, out| {
        falling(out);
        rising(out);
    },
    check: Check::Derived,
    look: |_, _| vec![Mark::Diagonal { is_rising: false }, Mark::Diagonal { is_rising: true }],
};

pub(super) const RISING: Family = Family {
    keyword: "rising-diagonal",
    noun: "rising diagonal rule",
    summary: "The marked diagonal from the bottom left corner also contains every digit once.",
    rule: |_, _| "the rising diagonal contains every digit once".into(),
    lower: |_, out| rising(out),
    look: |_, _| vec![Mark::Diagonal { is_rising: true }],
    ..DIAGONAL
};

pub(super) const FALLING: Family = Family {
    keyword: "falling-diagonal",
    noun: "falling diagonal rule",
    summary: "The marked diagonal from the top left corner also contains every digit once.",
    rule: |_, _| "the falling diagonal contains every digit once".into(),
    lower: |_, out| falling(out),
    look: |_, _| vec![Mark::Diagonal { is_rising: false }],
    ..DIAGONAL
};

fn falling(out: &mut Lowering) {
    out.unit("the falling diagonal".into(), out.geometry.ray(0, (1, 1)).collect());
}

fn rising(out: &mut Lowering) {
    let corner = out.geometry.columns - 1;
    out.unit("the rising diagonal".into(), out.geometry.ray(corner, (1, -1)).collect());
}
