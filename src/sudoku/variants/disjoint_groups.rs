use base::Pos;

use super::prelude::*;
use crate::BoxShape;

pub(super) const DISJOINT_GROUPS: Family = Family {
    keyword: "disjoint-groups",
    noun: "disjoint-groups rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Cells in the same position within their boxes must not contain the same digit.",
    printed: None,
    rule: |_, _| "digits in the same position within their boxes must be different".into(),
    validate: |_, rules| {
        Flaw::impossible_if(rules.geometry.proper_boxes().is_none(), || {
            "disjoint groups need boxes, and this grid has none".into()
        })
    },
    lower: |_, out| {
        let Some(BoxShape { rows, columns }) = out.geometry.boxes else { return };
        let position = |pos: Pos| pos.row % rows * columns + pos.column % columns;
        out.demands.units = out.geometry.partition("disjoint group", position);
    },
    check: Check::Derived,
    look: |_, _| Vec::new(),
};
