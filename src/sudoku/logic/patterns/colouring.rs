//! Colouring one digit. Where a house has two places for it, they get opposite colours, so that in
//! each cluster the digit is in all cells of one colour and in none of the other.

use base::prose;

use crate::logic::step::{Effect, Flow, Reason, StepCollector};
use crate::logic::{Board, Candidate, Link};
use crate::{Digit, Digits};

struct Cluster {
    digit: Digit,
    colours: [Vec<usize>; 2],
    links: Vec<Link>,
}

impl Cluster {
    fn around(board: &Board, (start, digit): Candidate) -> Cluster {
        let mut cluster = Cluster { digit, colours: [vec![start], Vec::new()], links: Vec::new() };
        let mut pending = vec![(start, 0)];
        while let Some((cell, colour)) = pending.pop() {
            for (_, other) in board.conjugates_of((cell, digit)) {
                if !cluster.contains(other) {
                    cluster.colours[1 - colour].push(other);
                    cluster.links.push(Link::strong((cell, digit), (other, digit)));
                    pending.push((other, 1 - colour));
                }
            }
        }
        cluster.colours.iter_mut().for_each(|cells| cells.sort_unstable());
        cluster
    }

    fn contains(&self, cell: usize) -> bool {
        self.colours.iter().any(|cells| cells.contains(&cell))
    }

    fn candidates(&self, colour: usize) -> Vec<Candidate> {
        self.colours[colour].iter().map(|&cell| (cell, self.digit)).collect()
    }

    /// "either in r1c1 and r5c5 or in r1c5"
    fn choice(&self, board: &Board) -> String {
        let [first, second] = self.colours.each_ref().map(|cells| board.cell_list(cells));
        format!("either in {first} or in {second}")
    }
}

fn clusters(board: &Board, digit: Digit) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for cell in board.open_cells().filter(|&cell| board.has((cell, digit))) {
        if !clusters.iter().any(|cluster| cluster.contains(cell)) {
            clusters.push(Cluster::around(board, (cell, digit)));
        }
    }
    clusters.retain(|cluster| !cluster.links.is_empty());
    clusters
}

/// A cell of each group, such that the two see each other.
fn in_sight(board: &Board, cells: &[usize], others: &[usize]) -> Option<[usize; 2]> {
    let mut pairs = cells.iter().flat_map(|&a| others.iter().map(move |&b| [a, b]));
    pairs.find(|&[a, b]| board.rules.sees(a, b))
}

/// The candidates that see a cell of each group.
fn trapped(board: &Board, digit: Digit, groups: [&[usize]; 2]) -> Vec<Candidate> {
    let sees =
        |cell, group: &[usize]| !group.contains(&cell) && in_sight(board, &[cell], group).is_some();
    let mut candidates = board.among(board.open_cells(), Digits::only(digit));
    candidates.retain(|&(cell, _)| groups.iter().all(|group| sees(cell, group)));
    candidates
}

/// `clashes` are the cells that the reasoning needs to see each other.
fn offer(
    board: &Board,
    steps: &mut StepCollector,
    clusters: &[&Cluster],
    clashes: &[[usize; 2]],
    eliminations: Vec<Candidate>,
) -> Flow {
    let digit = clusters[0].digit;
    let cells: Vec<usize> = clusters.iter().flat_map(|it| it.colours.concat()).collect();
    steps.offer(&cells, Effect::Eliminate(eliminations), || {
        let mut text = format!(
            "Going by the units that have two places for it, {} is {}",
            board.digit(digit),
            prose::join(clusters.iter().map(|cluster| cluster.choice(board)), ", and "),
        );
        if !clashes.is_empty() {
            let sees = |&[a, b]: &[usize; 2]| format!("{} sees {}", board.pos(a), board.pos(b));
            text += &format!(", but {}", prose::and(clashes.iter().map(sees)));
        }
        let strong = clusters.iter().flat_map(|cluster| cluster.links.iter().cloned());
        let weak = clashes.iter().map(|&[a, b]| Link::weak((a, digit), (b, digit)));
        Reason { text, eureka: None, links: strong.chain(weak).collect() }
    })
}

/// A colour that sees itself is false, and so is a candidate that sees both colours.
pub(crate) fn simple(board: &Board, steps: &mut StepCollector) -> Flow {
    for cluster in board.digits().iter().flat_map(|digit| clusters(board, digit)) {
        for (colour, cells) in cluster.colours.iter().enumerate() {
            if let Some(clash) = in_sight(board, cells, cells) {
                offer(board, steps, &[&cluster], &[clash], cluster.candidates(colour))?;
            }
        }
        let [first, second] = &cluster.colours;
        offer(board, steps, &[&cluster], &[], trapped(board, cluster.digit, [first, second]))?;
    }
    Ok(())
}

/// If colours of two clusters see each other, then one of their opposites is true.
pub(crate) fn multiple(board: &Board, steps: &mut StepCollector) -> Flow {
    for digit in board.digits().iter() {
        let clusters = clusters(board, digit);
        for (index, a) in clusters.iter().enumerate() {
            for b in &clusters[..index] {
                steps.budget.spend(board.placed.len() as u64)?;
                offer_pair(board, steps, a, b)?;
                offer_pair(board, steps, b, a)?;
            }
        }
    }
    Ok(())
}

fn offer_pair(board: &Board, steps: &mut StepCollector, a: &Cluster, b: &Cluster) -> Flow {
    for (colour, cells) in a.colours.iter().enumerate() {
        let (clash, opposite) = match b.colours.each_ref().map(|it| in_sight(board, cells, it)) {
            [Some(first), Some(second)] => {
                offer(board, steps, &[a, b], &[first, second], a.candidates(colour))?;
                continue;
            }
            [Some(clash), None] => (clash, &b.colours[1]),
            [None, Some(clash)] => (clash, &b.colours[0]),
            [None, None] => continue,
        };
        let eliminations = trapped(board, a.digit, [&a.colours[1 - colour], opposite]);
        offer(board, steps, &[a, b], &[clash], eliminations)?;
    }
    Ok(())
}
