//! Lines along which the remainders of the digits take turns.

use base::Phrase;

use super::prelude::*;

pub(super) const MODULAR: Family = Family {
    keyword: "modular",
    noun: "modular line",
    numbers: Numbers::Optional,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Any three cells in a row on a teal line contain digits with different remainders when divided by 3. A number on the line replaces the 3.",
    printed: Some(|lines, _| match looks::number_in_words(lines, 3) {
        number @ Phrase::Verbatim(_) => Phrase::with(
            "Any {0} cells in a row on a teal line contain digits with different remainders when divided by {0}.",
            [number],
        ),
        words => Phrase::with(
            "Any N cells in a row on a teal line contain digits with different remainders when divided by N, where N is {0}.",
            [words],
        ),
    }),
    rule: |line, _| {
        let count = modulus(line);
        format!("any {count} cells in a row must have different remainders when divided by {count}")
    },
    validate,
    lower: |line, out| lower(line, modulus(line), out),
    check: Check::Derived,
    look: |line, _| {
        let pen = Pen::new("teal", 0x3DBFB0, Pattern::Beaded(Frame::Circle));
        looks::labelled_line(line, pen, line.label().map(|it| format!("mod {it}")))
    },
};

pub(super) const PARITY: Family = Family {
    keyword: "parity",
    noun: "parity line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Odd and even digits alternate along a red line.",
    printed: None,
    rule: |_, _| "odd and even digits must alternate along the line".into(),
    // A loop of odd length is a parity line all the same, which no digits can keep.
    validate: |line, _| validate_loop(line, 2).map_err(|flaw| Flaw::Impossible(flaw.message())),
    lower: |line, out| lower(line, 2, out),
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::new("red", 0xF07070, Pattern::Beaded(Frame::Square))),
};

fn modulus(line: &Constraint) -> i32 {
    line.number().unwrap_or(3)
}

fn validate(line: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    let highest = rules.geometry.highest() as i32;
    if !(2..=highest).contains(&modulus(line)) {
        let why = format!("the number of a modular line must be between 2 and {highest}");
        return Err(Flaw::Meaningless(why));
    }
    validate_loop(line, modulus(line) as usize)
}

/// Around a loop, the classes of digits have to come full circle.
pub(super) fn validate_loop(line: &Constraint, classes: usize) -> Result<(), Flaw> {
    let length = line.line().len();
    if !line.is_loop() || length.is_multiple_of(classes) {
        return Ok(());
    }
    let why =
        format!("the length of this loop must be a multiple of {classes}, but it is {length}");
    Err(Flaw::Meaningless(why))
}

fn lower(line: &Constraint, modulus: i32, out: &mut Lowering) {
    out.cycle_of_classes(line, modulus as usize, |digit| digit.rem_euclid(modulus));
}
