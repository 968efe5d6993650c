//! Rules about the low, the middle and the high third of the digits.

use base::Phrase;

use super::prelude::*;

pub(super) const ENTROPIC: Family = Family {
    keyword: "entropic",
    noun: "entropic line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Any three cells in a row on an orange line contain one low, one middle and one high digit.",
    printed: Some(|_, geometry| {
        Phrase::with(
            "Any three cells in a row on an orange line contain one low, one middle and one high digit ({0}).",
            [thirds_in_words(geometry)],
        )
    }),
    rule: |_, geometry| {
        let thirds = thirds_in_words(geometry);
        format!("any three cells in a row must contain digits from different thirds ({thirds})")
    },
    validate,
    lower: |line, out| {
        out.cycle_of_classes(line, 3, third_of(out.geometry));
    },
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::new("orange", 0xFFB070, Pattern::Dashed)),
};

pub(super) const GLOBAL_ENTROPY: Family = Family {
    keyword: "global-entropy",
    noun: "global entropy rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Every 2 by 2 square contains a low, a middle and a high digit.",
    printed: Some(|_, geometry| {
        Phrase::with(
            "Every 2 by 2 square contains a low, a middle and a high digit ({0}).",
            [thirds_in_words(geometry)],
        )
    }),
    rule: |_, geometry| {
        let thirds = thirds_in_words(geometry);
        format!("every 2 by 2 square must contain a digit from each third ({thirds})")
    },
    validate,
    lower: lower_global,
    check: Check::Derived,
    look: |_, _| Vec::new(),
};

fn validate(constraint: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    let highest = rules.geometry.highest();
    if !highest.is_multiple_of(3) {
        let why = format!("{highest} digits cannot be divided equally into low, middle and high");
        return Err(Flaw::Meaningless(why));
    }
    super::modular::validate_loop(constraint, 3)
}

fn lower_global(_: &Constraint, out: &mut Lowering) {
    for square in out.geometry.squares() {
        // The state is the set of thirds so far. Only one of the four cells may repeat one.
        let third_of = third_of(out.geometry);
        out.automaton(&square, move |[seen, ..], index, digit| {
            let seen = seen | 1 << third_of(digit);
            (seen.count_ones() as usize >= index).then_some([seen, 0, 0])
        });
    }
}

/// It tells whether a number is low, middle or high, as 0, 1 or 2.
fn third_of(Geometry { numbers, .. }: Geometry) -> impl Fn(i32) -> i32 {
    move |number| (numbers.iter().filter(|&it| it < number).count() * 3 / numbers.count()) as i32
}

fn thirds_in_words(geometry: Geometry) -> Phrase {
    let numbers = geometry.numbers.sorted();
    let digits = |third: &[i32]| format!("{}–{}", third[0], third[third.len() - 1]);
    Phrase::and(numbers.chunks(numbers.len().div_ceil(3)).map(digits).map(Phrase::Verbatim))
}
