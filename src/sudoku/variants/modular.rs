//! Lines along which the remainders of the digits take turns.

use super::prelude::*;

pub(super) const MODULAR: Family = Family {
    keyword: "modular",
    noun: "modular line",
    numbers: Numbers::Optional,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: false,
    summary: "Any three cells in a row on a teal line contain digits with different remainders when divided by 3. A number on the line replaces the 3.",
    printed: Some(|lines, _| match looks::number_in_words(lines, 3) {
        number if number.parse::<u8>().is_ok() => format!(
            "Any {number} cells in a row on a teal line contain digits with different remainders when divided by {number}."
        ),
        number => format!(
            "Any N cells in a row on a teal line contain digits with different remainders when divided by N, where N is {number}."
        ),
    }),
    rule: |line, _| {
        format!(
            "any {0} cells in a row must have different remainders when divided by {0}",
            modulus(line)
        )
    },
    validate: |line, rules| validate(line, modulus(line), rules),
    lower: |line, out| lower(line, modulus(line), out),
    check: Check::Derived,
    look: |line, _| {
        looks::labelled_line(
            line,
            Pen::new("teal", 0x3DBFB0, Pattern::Beaded(Frame::Circle)),
            line.number().map(|it| format!("mod {it}")),
        )
    },
    link: Link::DrawnLines { key: "modularline", name: "Modular Line" },
};

pub(super) const PARITY: Family = Family {
    keyword: "parity",
    noun: "parity line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayJoin),
    is_open_ended: false,
    summary: "Odd and even digits alternate along a red line.",
    printed: None,
    rule: |_, _| "odd and even digits must alternate along the line".into(),
    validate: |line, rules| validate(line, 2, rules),
    lower: |line, out| lower(line, 2, out),
    check: Check::Derived,
    look: |line, _| looks::line(line, Pen::new("red", 0xF07070, Pattern::Beaded(Frame::Square))),
    link: Link::Drawn,
};

fn modulus(line: &Constraint) -> i32 {
    line.number().unwrap_or(3)
}

fn validate(line: &Constraint, modulus: i32, rules: &Rules) -> Result<(), String> {
    let (length, is_loop) = (line.line().len() as i32, line.is_loop());
    if !(2..=rules.geometry.highest as i32).contains(&modulus) {
        Err(format!(
            "the number of a modular line must be between 2 and {}",
            rules.geometry.highest
        ))
    } else if is_loop && length % modulus != 0 {
        Err(format!("the length of this loop must be a multiple of {modulus}, but it is {length}"))
    } else {
        Ok(())
    }
}

fn lower(line: &Constraint, modulus: i32, out: &mut Lowering) {
    out.cycle_of_classes(line, modulus as usize, |digit| digit % modulus);
}
