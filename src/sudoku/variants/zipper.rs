use super::prelude::*;

pub(super) const ZIPPER: Family = Family {
    keyword: "zipper",
    noun: "zipper line",
    numbers: Numbers::None,
    shape: Shape::Line(Ends::MayCross),
    is_open_ended: true,
    reads: Reads::Values,
    summary: "On a lilac line, every two digits that are equally far from the middle have the same sum. If there is a cell in the middle, it contains that sum.",
    printed: None,
    rule: |_, _| {
        "digits that are equally far from the middle must have the same sum, which a middle cell must contain".into()
    },
    validate: |_, _| Ok(()),
    lower: |line, out| {
        let cells = line.cells();
        let mirrored = |index: usize| match cells.len() - 1 - index {
            middle if middle == index => vec![cells[middle]],
            other => vec![cells[index], cells[other]],
        };
        out.equal_sums(&Vec::from_iter((0..cells.len().div_ceil(2)).map(mirrored)));
    },
    check: Check::Derived,
    look: |line, _| {
        let (cells, mut marks) = (line.cells(), looks::line(line, PEN));
        marks.extend((cells.len() % 2 == 1).then(|| Mark::Bulb {
            cell: cells[cells.len() / 2],
            pen: PEN,
            radius: 0.26,
        }));
        marks
    },
};

const PEN: Pen = Pen::new("lilac", 0xB39DF0, Pattern::Beaded(Frame::Diamond));
