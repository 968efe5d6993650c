//! Eureka notation, in which `=` is a strong link and `-` a weak one.

use base::prose;

use super::{Chain, Node, StrongLink};
use crate::logic::{Board, Candidate};

/// "(5=7)r1c1-(7)r1c5=(7)r23c5"
pub(super) fn chain(board: &Board, chain: &Chain) -> String {
    let node = |it: &Node| format!("({}){}", board.digit(it.digit), cells(board, &it.cells));
    let link = |StrongLink { ends: [from, to], set }: &StrongLink| {
        if from.digit == to.digit {
            return format!("{}={}", node(from), node(to));
        }
        let place = cells(board, if set.is_empty() { &from.cells } else { set });
        format!("({}={}){place}", board.digit(from.digit), board.digit(to.digit))
    };
    prose::join(chain.links.iter().map(link).chain(chain.is_loop.then(|| "loop".into())), "-")
}

/// " => r1c12<>5, r2c2<>7"
pub(crate) fn conclusion(board: &Board, place: &[Candidate], eliminate: &[Candidate]) -> String {
    let mut results = Vec::new();
    for (candidates, sign) in [(place, "="), (eliminate, "<>")] {
        for digit in board.digits().iter() {
            let own = candidates.iter().filter(|&&(_, it)| it == digit).map(|&(cell, _)| cell);
            let own = Vec::from_iter(own);
            if !own.is_empty() {
                results.push(format!("{}{sign}{}", cells(board, &own), board.digit(digit)));
            }
        }
    }
    format!(" => {}", results.join(", "))
}

/// "r1c12", "r12c1" or "r1c12,r2c1". Numbers of two figures cannot be run together.
fn cells(board: &Board, cells: &[usize]) -> String {
    if board.rules.geometry.highest() > 9 {
        return prose::join(cells.iter().map(|&cell| board.pos(cell)), ",");
    }
    let mut places: Vec<[usize; 2]> = cells.iter().map(|&cell| board.pos(cell).numbers()).collect();
    places.sort_unstable();
    let mut blocks: Vec<(String, String)> = Vec::new();
    for in_row in places.chunk_by(|a, b| a[0] == b[0]) {
        let row = in_row[0][0].to_string();
        let columns = prose::join(in_row.iter().map(|[_, column]| column), "");
        match blocks.iter_mut().find(|(_, shared)| *shared == columns) {
            Some((rows, _)) => *rows += &row,
            None => blocks.push((row, columns)),
        }
    }
    prose::join(blocks.iter().map(|(rows, columns)| format!("r{rows}c{columns}")), ",")
}
