use base::Phrase;

use super::prelude::*;

pub(super) const WHISPER: Family = Family {
    keyword: "whisper",
    noun: "whisper line",
    numbers: Numbers::Optional,
    shape: Shape::Line(Ends::MayJoinAnywhere),
    is_open_ended: false,
    reads: Reads::Values,
    summary: "Neighbouring digits on a green line differ by at least the line's number, or else by at least half the size of the grid.",
    printed: Some(printed),
    rule: |line, geometry| {
        let gap = gap(line, geometry.highest());
        format!("neighbouring digits on the line must differ by at least {gap}")
    },
    validate: |line, rules| {
        let (gap, scale) = (gap(line, rules.geometry.highest()), WHISPER.reads.scale(rules));
        let (lowest, highest) = (scale.lowest(), scale.highest());
        Flaw::impossible_if(gap > highest - lowest, || {
            format!("no two digits from {lowest} to {highest} differ by {gap}")
        })
    },
    lower: |line, out| {
        let gap = gap(line, out.geometry.highest());
        if gap != 1 {
            out.along(line.cells(), |a, b| (a - b).abs() >= gap);
        }
        for pair in line.cells().windows(2) {
            match gap {
                ..=0 => {}
                1 => out.require(out.distinct(pair)),
                _ => out.imply(out.distinct(pair)),
            }
        }
    },
    check: Check::Derived,
    look: |line, _| {
        let pen = Pen::new("green", 0x67F067, Pattern::Thin);
        looks::labelled_line(line, pen, line.label().map(|gap| format!("±{gap}")))
    },
};

fn usual_gap(highest: usize) -> i32 {
    highest.div_ceil(2) as i32
}

fn gap(line: &Constraint, highest: usize) -> i32 {
    line.number().unwrap_or(usual_gap(highest))
}

fn printed(lines: &[&Constraint], geometry: Geometry) -> Phrase {
    let amount = looks::number_in_words(lines, usual_gap(geometry.highest()));
    Phrase::with("Neighbouring digits on a green line differ by at least {0}.", [amount])
}
