use super::prelude::*;

pub(super) const WHISPER: Family = Family {
    keyword: "whisper",
    noun: "whisper line",
    numbers: Numbers::Optional,
    shape: Shape::Line(Ends::MayJoinAnywhere),
    is_open_ended: false,
    summary: "Neighbouring digits on a green line differ by at least the line's number, or else by at least half the size of the grid.",
    printed: Some(printed),
    rule: |line, size| {
        format!("neighbouring digits on the line must differ by at least {}", gap(line, size))
    },
    validate: |line, rules| match (gap(line, rules.size), rules.size) {
        (gap, size) if gap >= size as i32 => {
            Err(format!("no two digits from 1 to {size} differ by {gap}"))
        }
        _ => Ok(()),
    },
    lower: |line, out| {
        let gap = gap(line, out.size);
        if gap != 1 {
            out.along(line.cells(), |a, b| (a - b).abs() >= gap);
        }
        for pair in line.cells().windows(2).map(|pair| Requirement::Distinct(pair.into())) {
            match gap {
                0 => {}
                1 => out.require(pair),
                _ => out.imply(pair),
            }
        }
    },
    check: Check::Derived,
    look: |line, _| {
        looks::labelled_line(
            line,
            Pen::new("green", 0x67F067, Pattern::Thin),
            line.number().map(|gap| format!("±{gap}")),
        )
    },
    link: Link::DrawnLines { key: "whispers", name: "German Whispers" },
};

fn usual_gap(size: usize) -> i32 {
    size.div_ceil(2) as i32
}

fn gap(line: &Constraint, size: usize) -> i32 {
    line.number().unwrap_or(usual_gap(size))
}

fn printed(lines: &[&Constraint], size: usize) -> String {
    let amount = looks::number_in_words(lines, usual_gap(size));
    format!("Neighbouring digits on a green line differ by at least {amount}.")
}
