//! An alternating chain, and the reason for each of its links.

use super::eureka;
use crate::Digit;
use crate::logic::step::{Reason, clauses};
use crate::logic::{Board, Candidate};

/// The claim that one of some cells holds a digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub digit: Digit,
    pub cells: Vec<usize>,
}

impl From<Candidate> for Node {
    fn from((cell, digit): Candidate) -> Node {
        Node { digit, cells: vec![cell] }
    }
}

impl Node {
    /// "r1c1 is 5", or "r1c1 or r1c2 is 5"
    fn affirmed(&self, board: &Board) -> String {
        format!("{} is {}", board.cell_choice(&self.cells), board.digit(self.digit))
    }

    /// "r1c1 is not 5", or "r1c1 and r1c2 are not 5"
    fn denied(&self, board: &Board) -> String {
        let verb = if self.cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} not {}", board.cell_list(&self.cells), board.digit(self.digit))
    }
}

/// A link as it is drawn. Across a strong one, the first end being false makes the second true.
/// Across a weak one, the first being true makes the second false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub ends: [Node; 2],
    pub is_strong: bool,
}

impl Link {
    pub fn strong(from: Candidate, to: Candidate) -> Link {
        Link { ends: [from.into(), to.into()], is_strong: true }
    }

    pub fn weak(from: Candidate, to: Candidate) -> Link {
        Link { is_strong: false, ..Link::strong(from, to) }
    }
}

/// At least one of the ends is true.
#[derive(Clone, Debug)]
pub(crate) struct StrongLink {
    pub ends: [Node; 2],
    /// The almost locked set that makes it so, if one does.
    pub set: Vec<usize>,
}

impl StrongLink {
    pub(crate) fn new(ends: [Node; 2]) -> StrongLink {
        StrongLink { ends, set: Vec::new() }
    }

    fn why(&self, board: &Board) -> String {
        let [from, to] = &self.ends;
        if self.set.len() > 1 {
            let digits = self.set.iter().map(|&cell| board.candidates[cell]).collect();
            let (cells, digits) = (board.cell_list(&self.set), board.digit_list(digits));
            return format!("{cells} need all but one of {digits}");
        }
        if from.digit != to.digit {
            return "its only other candidate".into();
        }
        let cells = [from.cells.as_slice(), &to.cells].concat();
        let mut houses = board.houses_around(&cells);
        let house = houses.find(|it| it.cells_for(to.digit).all(|cell| cells.contains(&cell)));
        let noun = if to.cells.len() == 1 { "place" } else { "places" };
        format!("the only other {noun} in {}", house.map_or("its unit", |it| &it.unit.name))
    }
}

/// Why two nodes cannot both be true.
fn why_weak(board: &Board, from: &Node, to: &Node) -> String {
    if from.digit != to.digit {
        return "same cell".into();
    }
    let cells = || from.cells.iter().chain(&to.cells);
    let mut units = board.rules.units_of(from.cells[0]);
    match units.find(|unit| cells().all(|cell| unit.cells.contains(cell))) {
        Some(unit) => format!("also in {unit}"),
        None => format!("in sight of {}", board.cell_list(&from.cells)),
    }
}

/// Strong links, each of which has a weak link to the next. One of its two ends is true.
pub(crate) struct Chain {
    pub links: Vec<StrongLink>,
    /// Whether the last has a weak link to the first.
    pub(crate) is_loop: bool,
}

impl Chain {
    pub(crate) fn open(links: Vec<StrongLink>) -> Chain {
        Chain { links, is_loop: false }
    }

    pub(super) fn cells(&self) -> Vec<usize> {
        let cells = |StrongLink { ends: [a, b], set }: &StrongLink| {
            [a.cells.as_slice(), &b.cells, set].concat()
        };
        self.links.iter().flat_map(cells).collect()
    }

    pub(in crate::logic) fn reason(&self, board: &Board) -> Reason {
        let mut links = Vec::new();
        for (index, link) in self.links.iter().enumerate() {
            links.push(Link { ends: link.ends.clone(), is_strong: true });
            let next = self.links.get(index + 1).or(self.links.first().filter(|_| self.is_loop));
            links.extend(next.map(|next| Link {
                ends: [link.ends[1].clone(), next.ends[0].clone()],
                is_strong: false,
            }));
        }
        Reason { text: self.in_words(board), eureka: Some(eureka::chain(board, self)), links }
    }

    fn in_words(&self, board: &Board) -> String {
        let mut inferences = Vec::new();
        let mut before: Option<&Node> = None;
        for link @ StrongLink { ends: [from, to], .. } in &self.links {
            if let Some(before) = before {
                let why = why_weak(board, before, from);
                inferences.push(format!("{} ({why})", from.denied(board)));
            }
            inferences.push(format!("{} ({})", to.affirmed(board), link.why(board)));
            before = Some(to);
        }
        let (first, last) = (&self.links[0].ends[0], &self.links[self.links.len() - 1].ends[1]);
        let ending = if self.is_loop {
            let why = why_weak(board, last, first);
            format!("that closes a loop ({why}), in which one end of every link is true")
        } else if first == last {
            "that is a contradiction".into()
        } else {
            format!("either way, {} or {}", first.affirmed(board), last.affirmed(board))
        };
        format!("If {}, then {}; {ending}", first.denied(board), clauses(inferences))
    }
}
