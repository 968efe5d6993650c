use base::Phrase;

use super::prelude::*;
use crate::{Unit, UnitKind};

pub const REGIONS: Family = Family {
    keyword: "regions",
    noun: "jigsaw regions",
    numbers: Numbers::None,
    shape: Shape::Map,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Each outlined region also contains every digit once.",
    printed: Some(|_, geometry| {
        Phrase::new(match geometry {
            Geometry { is_sudoku: false, .. } => "The thick lines divide the grid into regions.",
            _ if geometry.side() < geometry.highest() => {
                "Digits cannot repeat in an outlined region."
            }
            _ => REGIONS.summary,
        })
    }),
    rule: |_, _| "each region contains every digit once".into(),
    validate: |_, _| Ok(()),
    lower: |regions, out| {
        for cells in regions.groups.iter().filter(|_| out.geometry.is_sudoku).cloned() {
            let name = format!("the region at {}", out.geometry.pos(cells[0]));
            out.demands.units.push(Unit { kind: UnitKind::Box, name, cells });
        }
    },
    check: Check::Derived,
    // The thick lines of the grid follow the regions.
    look: |_, _| Vec::new(),
};
