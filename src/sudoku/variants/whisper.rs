use super::prelude::*;

pub(super) const WHISPER: Family = Family {
    keyword: "whisper",
    noun: "whisper line",
    numbers: Numbers::Optional,
    shape: Shape::Line { may_loop: true },
    is_open_ended: false,
    summary: "Neighbouring digits on a whisper line must differ by at least its number, or else by at least half the size of the grid.",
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
        let cells = line.cells();
        let label =
            |gap| Mark::Label { cells: [cells[0], cells[1]], text: format!("±{gap}"), size: 0.22 };
        let pen = Pen { width: 0.14, opacity: 0.3, is_dotted: false };
        [Mark::Line { cells: cells.into(), pen }]
            .into_iter()
            .chain(line.number().map(label))
            .collect()
    },
    link: Link::DrawnLines {
        key: "whispers",
        name: "German Whispers",
        colour: "#67F067",
        width: 0.1875,
    },
};

fn usual_gap(size: usize) -> i32 {
    size.div_ceil(2) as i32
}

fn gap(line: &Constraint, size: usize) -> i32 {
    line.number().unwrap_or(usual_gap(size))
}

fn printed(lines: &[&Constraint], size: usize) -> String {
    let usual = usual_gap(size);
    let amount = match lines.iter().filter(|line| line.number().is_some()).count() {
        0 => usual.to_string(),
        numbered if numbered == lines.len() => "the number on the line".into(),
        _ => format!("the number on the line, or by at least {usual} if it has none"),
    };
    format!("Neighbouring digits on a whisper line must differ by at least {amount}.")
}
