use super::prelude::*;
use crate::sudoku::f_puzzles;

pub(super) const ARROW: Family = Family {
    keyword: "arrow",
    noun: "arrow",
    numbers: Numbers::None,
    shape: Shape::Line { may_loop: false },
    is_open_ended: true,
    summary: "The digits along an arrow must add up to the digit in its circle.",
    printed: None,
    rule: |_, _| "the digits on the arrow must add up to the digit in its circle".into(),
    validate: |arrow, rules| match (arrow.cells().len() - 1, rules.size) {
        (shaft, size) if shaft > size => {
            Err(format!("this arrow is too long: its {shaft} cells add up to more than {size}"))
        }
        _ => Ok(()),
    },
    lower: |arrow, out| out.sum(&arrow.cells()[1..], &arrow.cells()[..1], 0),
    check: Check::Custom(check),
    look: |arrow, _| vec![Mark::Arrow(arrow.cells().into())],
    link: Link::Custom { write, read },
};

fn check(arrow: &Constraint, givens: Givens) -> Vec<Violation> {
    let (circle, shaft) = (arrow.cells()[0], &arrow.cells()[1..]);
    let sum = givens.sum(shaft);
    Vec::from_iter(match givens.digit(circle) {
        0 if sum <= givens.puzzle.size() as i32 => None,
        0 => Some(Violation {
            is_final: true,
            cells: givens.filled(shaft),
            message: format!(
                "this arrow already adds up to {sum}, which is more than its circle can hold"
            ),
        }),
        total => givens.missed_sum("this arrow", shaft, total.into(), arrow.cells()),
    })
}

fn write(arrow: &Constraint, rules: &Rules, document: &mut Document) -> Result<(), &'static str> {
    let cells = f_puzzles::names(arrow.cells(), rules.size);
    document
        .push("arrow", Item { cells: cells[..1].into(), lines: vec![cells], ..Item::default() });
    Ok(())
}

fn read(document: &mut Document, classic: &Rules) -> Result<Vec<Constraint>, String> {
    document.take("arrow", |item| {
        if !item.lines.iter().all(|line| line.get(..1) == Some(&item.cells)) {
            return Err("a line that does not start at a circle of one cell".into());
        }
        let arrow = |line: &Vec<String>| {
            Ok(Constraint::new(ARROW.id(), None, vec![f_puzzles::cells(line, classic.size)?]))
        };
        item.lines.iter().map(arrow).collect()
    })
}
