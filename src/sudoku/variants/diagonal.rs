use super::prelude::*;

pub(super) const DIAGONAL: Family = Family {
    keyword: "diagonal",
    noun: "diagonal rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    summary: "Each of the two marked diagonals also contains every digit once.",
    printed: None,
    rule: |_, _| "each long diagonal contains every digit once".into(),
    validate: |_, _| Ok(()),
    lower: |_, out| {
        out.unit("the falling diagonal".into(), cells(false, out.size));
        out.unit("the rising diagonal".into(), cells(true, out.size));
    },
    check: Check::Derived,
    look: |_, _| vec![Mark::Diagonal { is_rising: false }, Mark::Diagonal { is_rising: true }],
    link: Link::Custom { write, read },
};

/// The key of each diagonal, and whether it is the rising one.
const KEYS: [(&str, bool); 2] = [("diagonal+", true), ("diagonal-", false)];

fn cells(is_rising: bool, size: usize) -> Vec<usize> {
    (0..size).map(|row| row * size + if is_rising { size - 1 - row } else { row }).collect()
}

fn write(_: &Constraint, _: &Rules, document: &mut Document) -> Result<(), &'static str> {
    KEYS.into_iter().for_each(|(key, _)| document.set_flag(key));
    Ok(())
}

/// One diagonal alone becomes a cage without a sum.
fn read(document: &mut Document, classic: &Rules) -> Result<Vec<Constraint>, String> {
    let marked: Vec<_> = KEYS.into_iter().filter(|(key, _)| document.take_flag(key)).collect();
    Ok(match marked[..] {
        [] => Vec::new(),
        [(_, is_rising)] => {
            vec![Constraint::new(super::CAGE.id(), None, vec![cells(is_rising, classic.size)])]
        }
        _ => vec![DIAGONAL.whole_grid()],
    })
}
