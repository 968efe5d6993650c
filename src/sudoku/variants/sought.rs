//! How layers, loops and the other things that are to be found look, and how a solver is told of them.

use std::collections::BTreeMap;

use base::{Phrase, prose};

use super::looks;
use super::prelude::*;
use crate::{Declared, HiddenNumbers, Motif, NO, Route, Sought, YES};

/// It marks a cell that is known to be left out, while others are still open.
const CROSS: &str = "×";
/// For each layer of 0 and 1 that has no look of its own.
const MOTIFS: [Motif; 4] = [Motif::Shade, Motif::Circles, Motif::Squares, Motif::Diamonds];
const PENS: [Pen; 3] = [
    Pen::new("green", 0x74CC96, Pattern::Thin),
    Pen::new("orange", 0xF5AE70, Pattern::Dashed),
    Pen::new("purple", 0xBC9BE8, Pattern::Dotted),
];

impl Rules {
    /// The marks for as much of the answer as these domains settle.
    pub fn found_marks(&self, domains: &[Digits]) -> Vec<Mark> {
        let sought = Vec::from_iter(self.hidden.sought.iter().filter(|it| it.is_in_answer()));
        marks(&sought, domains, self)
    }

    /// A ring on each end of a path that the solver is told of.
    pub fn path_ends(&self) -> impl Iterator<Item = Mark> {
        self.hidden.sought.iter().flat_map(|sought| {
            let ends = sought.route().and_then(|it| it.shape.ends.as_deref()).unwrap_or_default();
            looks::rings(ends, Frame::Circle, pen(sought, self).colour)
        })
    }

    /// "A = 5, B = 1 or 3", for the unknowns that have few choices left.
    pub fn found_unknowns(&self, domains: &[Digits]) -> String {
        const MAX_NAMED: usize = 3;
        let words = |sought: &Sought| {
            let is_unknown = matches!(sought.declaration.kind, Declared::Unknown(_));
            let options = sought.numbers().filter(|_| is_unknown)?.options(0, domains);
            let is_news = options.len() <= MAX_NAMED && !options.is_empty();
            is_news.then(|| format!("{} = {}", sought.declaration.name, prose::or(options)))
        };
        prose::join(self.hidden.sought.iter().filter_map(words), ", ")
    }
}

pub(super) fn marks(all: &[&Sought], domains: &[Digits], rules: &Rules) -> Vec<Mark> {
    let mut painter = Painter { rules, domains, marks: Vec::new(), notes: BTreeMap::new() };
    for &sought in all.iter().filter(|it| !it.declaration.look.motifs.contains(&Motif::Nothing)) {
        match (&sought.declaration.kind, sought.numbers(), sought.route()) {
            (Declared::Layer(_) | Declared::Helper(_), Some(layer), _) => {
                painter.layer(sought, layer)
            }
            (Declared::Regions, Some(labels), _) => painter.regions(labels),
            (_, _, Some(route)) => painter.route(sought, route),
            _ => {}
        }
    }
    let notes =
        painter.notes.into_iter().map(|(cell, own)| Mark::Aside { cell, text: own.join(" ") });
    painter.marks.into_iter().chain(notes).collect()
}

/// Its place among those that are alike.
fn rank(sought: &Sought, rules: &Rules, is_alike: impl Fn(&Sought) -> bool) -> usize {
    let mut alike = rules.hidden.sought.iter().filter(|it| is_alike(it));
    alike.position(|it| std::ptr::eq(it, sought)).unwrap_or(0)
}

fn pen(route: &Sought, rules: &Rules) -> Pen {
    let usual = PENS[rank(route, rules, |it| it.route().is_some()) % PENS.len()];
    Pen { colour: route.declaration.look.colour.unwrap_or(usual.colour), ..usual }
}

fn is_shading(sought: &Sought) -> bool {
    matches!(&sought.declaration.kind, Declared::Layer(choices) if *choices == [0, 1])
}

struct Painter<'a> {
    rules: &'a Rules,
    domains: &'a [Digits],
    marks: Vec<Mark>,
    notes: BTreeMap<usize, Vec<String>>,
}

impl Painter<'_> {
    fn note(&mut self, cell: usize, text: String) {
        self.notes.entry(cell).or_default().push(text);
    }

    /// The cells whose variable says yes. While some are open, those that say no get a cross.
    fn chosen(&mut self, var: impl Fn(usize) -> usize) -> Vec<usize> {
        let (cells, domains) = (self.rules.geometry.cells(), self.domains);
        let with = |values| Vec::from_iter(cells.clone().filter(|&it| domains[var(it)] == values));
        let (yes, no) = (with(YES), with(NO));
        if yes.len() + no.len() < cells.clone().count() {
            no.into_iter().for_each(|cell| self.note(cell, CROSS.into()));
        }
        yes
    }

    fn layer(&mut self, sought: &Sought, layer: &HiddenNumbers) {
        if !is_shading(sought) {
            // A lone -1 is the usual way to say that a cell has no such number.
            let is_none = |number| number == -1 && layer.choices.iter().all(|&it| it >= -1);
            for cell in self.rules.geometry.cells() {
                match layer.options(cell, self.domains)[..] {
                    [number] if !is_none(number) => self.note(cell, number.to_string()),
                    _ => {}
                }
            }
            return;
        }
        let (look, cells) = (&sought.declaration.look, self.chosen(|cell| layer.var(cell)));
        let usual = MOTIFS[rank(sought, self.rules, is_shading) % MOTIFS.len()];
        let colour = look.colour.unwrap_or(Colour::rgb(0x808080));
        self.marks.extend(match look.motifs.first().unwrap_or(&usual) {
            Motif::Circle | Motif::Circles => looks::rings(&cells, Frame::Circle, colour),
            Motif::Squares => looks::rings(&cells, Frame::Square, colour),
            Motif::Diamonds => looks::rings(&cells, Frame::Diamond, colour),
            _ => Vec::from_iter((!cells.is_empty()).then_some(Mark::Shade { cells, colour })),
        });
    }

    fn regions(&mut self, labels: &HiddenNumbers) {
        let (geometry, domains) = (self.rules.geometry, self.domains);
        let are_apart =
            |&[a, b]: &[usize; 2]| !domains[labels.var(a)].meets(domains[labels.var(b)]);
        let edges = geometry.pairs((0, 1)).chain(geometry.pairs((1, 0)));
        self.marks.extend(edges.filter(are_apart).map(Mark::Border));
    }

    fn route(&mut self, sought: &Sought, route: &Route) {
        let pen = pen(sought, self.rules);
        let joins = route.each_join().filter(|&(_, var)| self.domains[var] == YES);
        let joins = Vec::from_iter(joins.map(|(cells, _)| cells));
        let mut lonely = self.chosen(|cell| route.visit(cell));
        lonely.retain(|cell| !joins.as_flattened().contains(cell));
        self.marks.extend(joins.iter().map(|cells| Mark::Line { cells: cells.into(), pen }));
        self.marks.extend(lonely.into_iter().map(|cell| Mark::Bulb { cell, pen, radius: 0.2 }));
    }
}

impl Sought {
    /// The sentence for a solver, unless it needs none.
    pub fn sentence(&self, geometry: Geometry) -> Option<Phrase> {
        let (name, look) = (Phrase::verbatim(&self.declaration.name), &self.declaration.look);
        let choice = |numbers: &[i32]| match numbers {
            [first, _, .., last] if numbers.iter().copied().eq(*first..=*last) => {
                Phrase::with("from {0} to {1}", [first, last].map(Phrase::verbatim))
            }
            _ => Phrase::with("one of {0}", [Phrase::and(numbers.iter().map(Phrase::verbatim))]),
        };
        if let Some(sentence) = &look.sentence {
            return Some(super::genres::phrase(sentence));
        }
        Some(match &self.declaration.kind {
            Declared::Layer(_) if is_shading(self) => {
                Phrase::with("Mark some of the cells as “{0}”.", [name])
            }
            Declared::Layer(numbers) | Declared::Helper(numbers) => Phrase::with(
                "Each cell also has a hidden number, “{0}”, which is {1}.",
                [name, choice(numbers)],
            ),
            Declared::Unknown(numbers) => {
                Phrase::with("{0} stands for a number, which is {1}.", [name, choice(numbers)])
            }
            Declared::Route(shape) => {
                let ends =
                    shape.ends.iter().flatten().map(|&it| Phrase::verbatim(geometry.pos(it)));
                let drawing = match (&shape.ends, ends.clone().count()) {
                    (None, _) => "Draw one closed loop, “{0}”.",
                    (_, 0) => "Draw one path, “{0}”.",
                    (_, 1) => "Draw one path, “{0}”, that starts in {1}.",
                    _ => "Draw one path, “{0}”, from {1} to {2}.",
                };
                let moves = match shape.has_diagonals {
                    true => {
                        "It joins the centres of cells that share an edge or a corner, and visits no cell twice."
                    }
                    false => {
                        "It joins the centres of cells that share an edge, and visits no cell twice."
                    }
                };
                let parts = Vec::from_iter([name].into_iter().chain(ends));
                Phrase::Series(" ", vec![Phrase::Template(drawing, parts), Phrase::new(moves)])
            }
            Declared::Regions => Phrase::with(
                match geometry.is_sudoku {
                    true => {
                        "Divide the grid into regions of {0} cells that are joined by their edges. Digits cannot repeat in a region."
                    }
                    false => {
                        "Divide the grid into regions of {0} cells that are joined by their edges."
                    }
                },
                [Phrase::verbatim(geometry.side())],
            ),
            Declared::Value(_) => return None,
        })
    }
}
