//! Fog, which hides the clues until correct digits clear it.

use super::{Geometry, Puzzle};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fog {
    /// The cells that are clear at the start.
    pub lit: Vec<usize>,
    pub reveals: Vec<Reveal>,
}

/// Once all of the `triggers` have their digits, some cells are cleared in place of those around them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reveal {
    pub triggers: Vec<usize>,
    pub cleared: Vec<usize>,
}

impl Fog {
    /// The fog in which nothing but these `reveals` clears a cell.
    pub(crate) fn with_only(mut reveals: Vec<Reveal>, lit: Vec<usize>, geometry: Geometry) -> Fog {
        let mut inert = Vec::new();
        for cell in geometry.cells() {
            let own = Vec::from_iter(
                (0..reveals.len()).filter(|&it| reveals[it].triggers.contains(&cell)),
            );
            match own[..] {
                [] => inert.push(cell),
                [only] if reveals[only] == Reveal::usual(cell, geometry) => {
                    drop(reveals.remove(only))
                }
                _ => {}
            }
        }
        reveals
            .extend((!inert.is_empty()).then_some(Reveal { triggers: inert, cleared: Vec::new() }));
        Fog { lit, reveals }
    }

    /// Every way in which fog is cleared, with the usual ones spelt out.
    pub(crate) fn all_reveals(&self, geometry: Geometry) -> Vec<Reveal> {
        let usual = geometry.cells().filter(|&cell| !self.is_trigger(cell));
        let own = self.reveals.iter().filter(|it| !it.cleared.is_empty()).cloned();
        own.chain(usual.map(|cell| Reveal::usual(cell, geometry))).collect()
    }

    fn is_trigger(&self, cell: usize) -> bool {
        self.reveals.iter().any(|reveal| reveal.triggers.contains(&cell))
    }

    /// For each cell, whether it can be seen once some have their digits. A given clears no others.
    pub fn clear_cells(&self, puzzle: &Puzzle, has_digit: impl Fn(usize) -> bool) -> Vec<bool> {
        let geometry = puzzle.geometry();
        let mut clear =
            Vec::from_iter((0..geometry.cell_count()).map(|it| !geometry.is_in_grid(it)));
        let revealed =
            self.reveals.iter().filter(|it| it.triggers.iter().all(|&cell| has_digit(cell)));
        let lamps = geometry.cells().filter(|&cell| has_digit(cell) && !self.is_trigger(cell));
        let around =
            |lamp| geometry.around(lamp).filter(move |&it| it == lamp || !puzzle.is_given(lamp));
        let stated = self.lit.iter().chain(revealed.flat_map(|it| &it.cleared)).copied();
        stated.chain(lamps.flat_map(around)).for_each(|cell| clear[cell] = true);
        clear
    }
}

impl Reveal {
    /// Its cells come in order, each once.
    pub(crate) fn new(triggers: Vec<usize>, cleared: Vec<usize>) -> Reveal {
        let [triggers, cleared] = [triggers, cleared].map(|mut cells| {
            cells.sort_unstable();
            cells.dedup();
            cells
        });
        Reveal { triggers, cleared }
    }

    fn usual(cell: usize, geometry: Geometry) -> Reveal {
        Reveal { triggers: vec![cell], cleared: geometry.around(cell).collect() }
    }
}
