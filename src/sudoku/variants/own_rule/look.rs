//! The marks of a setter's own rule.

use base::prose;

use super::super::prelude::*;
use super::own;
use crate::{Look, Motif, Presentation};

pub(super) fn is_invisible(look: &Look) -> bool {
    look.motifs.contains(&Motif::Nothing)
}

pub(super) fn marks(constraint: &Constraint, rules: &Rules) -> Vec<Mark> {
    let Presentation { name, parameters, rank, look, .. } = &*own(constraint).presentation;
    // The text of a `require` names its cells, so it needs no marks unless the setter wants some.
    if is_invisible(look) || name.is_empty() && look.motifs.is_empty() {
        return Vec::new();
    }
    // Without a sentence of the setter's, the printed rules refer to a letter.
    let letter = (look.sentence.is_none() && !name.is_empty()).then(|| looks::nth_letter(*rank));
    let numbers = (!constraint.numbers.is_empty()).then(|| constraint.labels().join(","));
    let label = prose::join(letter.into_iter().chain(numbers), " ");
    let mut marks = Vec::new();
    for (index, group) in constraint.groups.iter().enumerate() {
        let mut cells = group.clone();
        cells.dedup();
        let usual = [usual_motif(constraint, &cells, rules)];
        // Several groups are told apart by the names of their parameters.
        let part = parameters
            .get(index)
            .filter(|_| constraint.groups.len() > 1 && look.sentence.is_none());
        let label = format!("{label} {}", part.map_or("", String::as_str)).trim().into();
        let mut painter = Painter { constraint, rules, look, cells: &cells, label };
        let motifs = if look.motifs.is_empty() { &usual } else { &look.motifs[..] };
        marks.extend(motifs.iter().flat_map(|&motif| painter.paint(motif)));
        marks.extend(painter.loose_label());
    }
    marks
}

fn usual_motif(constraint: &Constraint, cells: &[usize], rules: &Rules) -> Motif {
    if constraint.side.is_some() {
        Motif::Clue
    } else if cells.len() > 1 && cells.windows(2).all(|pair| rules.geometry.all_touch(pair)) {
        Motif::Line
    } else {
        Motif::Cage
    }
}

/// Paints one group of cells.
struct Painter<'a> {
    constraint: &'a Constraint,
    rules: &'a Rules,
    look: &'a Look,
    cells: &'a [usize],
    /// The first motif that has room for it takes it.
    label: String,
}

impl Painter<'_> {
    fn paint(&mut self, motif: Motif) -> Vec<Mark> {
        let (cells, colour) = (self.cells, self.look.colour.unwrap_or(Colour::GREY));
        let colour_name = self.look.colour.map_or("grey", |it| it.name().unwrap_or("coloured"));
        let pen = |pattern| Pen { colour, colour_name, pattern };
        let line = |pattern| {
            let line = || Mark::Line { cells: cells.into(), pen: pen(pattern) };
            Vec::from_iter((cells.len() > 1).then(line))
        };
        let rings = |cells: &[usize], frame| looks::rings(cells, frame, colour);
        let mut area = cells.to_vec();
        area.sort_unstable();
        area.dedup();
        match motif {
            Motif::Line => line(Pattern::Thin),
            Motif::Wide => line(Pattern::Wide),
            Motif::Dashed => line(Pattern::Dashed),
            Motif::Dotted => line(Pattern::Dotted),
            Motif::Hollow => line(Pattern::Hollow),
            Motif::Thermo => {
                let bulb = Mark::Bulb { cell: cells[0], pen: pen(Pattern::Medium), radius: 0.36 };
                [line(Pattern::Medium), vec![bulb]].concat()
            }
            Motif::Arrow => {
                let head = |&cells| Mark::Arrowhead { cells, pen: pen(Pattern::Fine) };
                let head = Vec::from_iter(cells.last_chunk().map(head));
                [line(Pattern::Fine), rings(&cells[..1], Frame::Circle), head].concat()
            }
            Motif::Cage => {
                vec![Mark::Cage { cells: area, is_dotted: true, label: self.take_label() }]
            }
            Motif::Shade => vec![Mark::Shade { cells: area, colour }],
            Motif::Circle => rings(&cells[..1], Frame::Circle),
            Motif::Circles => rings(&area, Frame::Circle),
            Motif::Squares => rings(&area, Frame::Square),
            Motif::Diamonds => rings(&area, Frame::Diamond),
            Motif::Dot if !self.rules.geometry.all_touch(&area) => rings(&area, Frame::Circle),
            Motif::Dot => {
                let (is_black, text) =
                    (colour == Colour::BLACK, self.take_label().unwrap_or_default());
                vec![Mark::Dot { cells: area, is_black, text }]
            }
            Motif::Clue => Vec::from_iter(self.constraint.side.map(|side| Mark::OutsideClue {
                first: self.rules.pos(cells[0]),
                step: side.inwards(),
                text: self.take_label().unwrap_or_else(|| "•".into()),
                frame: None,
            })),
            Motif::Nothing => Vec::new(),
        }
    }

    fn take_label(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.label)).filter(|label| !label.is_empty())
    }

    /// A label that no motif took goes on the start of the line, or into the first cell.
    fn loose_label(&mut self) -> Option<Mark> {
        let text = self.take_label()?;
        let start = self.cells.first_chunk::<2>();
        let on_line =
            start.filter(|it| usual_motif(self.constraint, *it, self.rules) != Motif::Cage);
        Some(match on_line {
            Some(&cells) => Mark::Label { cells, text, size: 0.22 },
            None => Mark::Cage { cells: vec![self.cells[0]], is_dotted: true, label: Some(text) },
        })
    }
}
