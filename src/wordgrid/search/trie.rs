//! Many words at once.

use std::cell::Cell;
use std::collections::VecDeque;

use base::{Budget, Stopped, bits};
use rustc_hash::FxHashMap;

use super::tally;
use crate::{Grid, Path, Rule};

/// The commonest letters are one symbol each. Any other is this symbol, and then its number.
const ESCAPE: u8 = 30;
const ENDS_WORD: u32 = 1 << 31;
/// Paths from this many cells are followed side by side.
const BATCH: usize = 64;
const MAX_PATHS: usize = 2_000_000;
/// After this many cells, and whenever their number has doubled, finished words leave the trie.
pub(super) const FIRST_THINNING: usize = 1 << 14;

/// Receives the index of a word, and a way to get the path that spells it.
pub(crate) type Visitor<'a> = dyn FnMut(usize, &dyn Fn() -> Path) + 'a;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// A bit for each symbol that leads on, and `ENDS_WORD`.
    symbols: u32,
    /// The children stand together, in the order of their symbols.
    first_child: u32,
}

#[derive(Debug)]
pub struct Trie {
    alphabet: FxHashMap<char, u8>,
    /// The bit of each ASCII letter in the alphabet, which saves hashing most cells of a grid.
    ascii_bits: [u32; 128],
    nodes: Vec<Node>,
    /// For each node that ends a word, the word's index.
    words: Vec<u32>,
}

/// One walk through a grid, whose cells it has in the trie's symbols.
struct Walk<'a> {
    grid: &'a Grid,
    rule: Rule,
    budget: &'a Budget<'a>,
    is_done: &'a [Cell<bool>],
    /// The bit of each cell's first symbol, or none. One more stands for "off the grid".
    firsts: Vec<u32>,
    further: FxHashMap<usize, Vec<u8>>,
}

impl Trie {
    /// The words all differ.
    pub fn new<'a>(words: impl Iterator<Item = &'a [char]> + Clone) -> Trie {
        let mut letters = Vec::from_iter(tally(words.clone().flatten().copied()));
        letters.sort_by_key(|&(letter, count)| (std::cmp::Reverse(count), letter));
        let alphabet: FxHashMap<char, u8> =
            letters.into_iter().map(|(letter, _)| letter).zip(0..ESCAPE).collect();
        let bit = |code: usize| alphabet.get(&char::from(code as u8)).map_or(0, |it| 1 << it);
        let ascii_bits = std::array::from_fn(bit);
        let mut trie = Trie { alphabet, ascii_bits, nodes: Vec::new(), words: Vec::new() };

        let mut spelt: Vec<(Vec<u8>, u32)> =
            words.map(|word| trie.symbols(word).collect()).zip(0..).collect();
        spelt.sort_unstable();
        let mut queue = VecDeque::from([(spelt.as_slice(), 0)]);
        while let Some((below, depth)) = queue.pop_front() {
            let first_child = (trie.nodes.len() + queue.len() + 1) as u32;
            let mut symbols = 0;
            for group in below.chunk_by(|(a, _), (b, _)| a.get(depth) == b.get(depth)) {
                let (spelling, _) = &group[0];
                match spelling.get(depth) {
                    Some(symbol) => {
                        symbols |= 1 << symbol;
                        queue.push_back((group, depth + 1));
                    }
                    None => symbols |= ENDS_WORD,
                }
            }
            trie.nodes.push(Node { symbols, first_child });
            trie.words.push(below.first().map_or(0, |&(_, word)| word));
        }
        trie
    }

    fn symbols(&self, letters: &[char]) -> impl Iterator<Item = u8> {
        letters.iter().flat_map(|letter| {
            let digit =
                |place| (*letter as u32 / u32::from(ESCAPE).pow(place) % u32::from(ESCAPE)) as u8;
            let (symbols, count) = match self.alphabet.get(letter) {
                Some(&symbol) => ([symbol; 6], 1),
                None => ([ESCAPE, digit(0), digit(1), digit(2), digit(3), digit(4)], 6),
            };
            symbols.into_iter().take(count)
        })
    }

    #[inline]
    fn child(&self, node: Node, bit: u32) -> Option<u32> {
        (node.symbols & bit != 0)
            .then(|| node.first_child + (node.symbols & (bit - 1)).count_ones())
    }

    /// The node that a cell leads to.
    #[inline]
    fn enter(&self, node: Node, cell: usize, walk: &Walk) -> Option<u32> {
        let child = self.child(node, walk.firsts[cell])?;
        if walk.further.is_empty() {
            return Some(child);
        }
        let mut further = walk.further.get(&cell).into_iter().flatten();
        further.try_fold(child, |at, symbol| self.child(self.nodes[at as usize], 1 << symbol))
    }

    /// The trie without the words that are done, and without the nodes that only they needed.
    fn thinned(&self, is_done: &[Cell<bool>]) -> Trie {
        let mut nodes = self.nodes.clone();
        // Children stand after their parents, so they are settled first.
        for (index, &old) in self.nodes.iter().enumerate().rev() {
            let leads_on = |bit: u32| match bit {
                ENDS_WORD => !is_done[self.words[index] as usize].get(),
                _ => self.child(old, bit).is_some_and(|it| nodes[it as usize].symbols != 0),
            };
            let symbols = bits(old.symbols.into()).map(|symbol| 1 << symbol);
            nodes[index].symbols = symbols.filter(|&bit| leads_on(bit)).sum();
        }
        let mut next_child = 1;
        let kept = (0..nodes.len()).filter(|&index| index == 0 || nodes[index].symbols != 0);
        let renumbered = kept.map(|index| {
            let node = Node { first_child: next_child, ..nodes[index] };
            next_child += (node.symbols & !ENDS_WORD).count_ones();
            (node, self.words[index])
        });
        let (nodes, words) = renumbered.unzip();
        Trie { alphabet: self.alphabet.clone(), nodes, words, ..*self }
    }

    /// Visits every place of every word.
    pub fn walk(
        &self,
        grid: &Grid,
        rule: Rule,
        budget: &Budget,
        visit: &mut Visitor,
    ) -> Result<(), Stopped> {
        self.walk_until(&[], grid, rule, budget, visit)
    }

    /// The same, but it may skip a word once the visitor has marked it as done.
    pub(super) fn walk_until(
        &self,
        is_done: &[Cell<bool>],
        grid: &Grid,
        rule: Rule,
        budget: &Budget,
        visit: &mut Visitor,
    ) -> Result<(), Stopped> {
        let firsts = vec![0; grid.cells().len() + 1];
        let mut walk = Walk { grid, rule, budget, is_done, firsts, further: FxHashMap::default() };
        for cell in grid.cells() {
            if let &[letter] = grid.letters(cell)
                && let Some(&bit @ 1..) = self.ascii_bits.get(letter as usize)
            {
                walk.firsts[cell] = bit;
                continue;
            }
            let mut symbols = self.symbols(grid.letters(cell)).peekable();
            walk.firsts[cell] = symbols.next().map_or(0, |first| 1 << first);
            if symbols.peek().is_some() {
                walk.further.insert(cell, symbols.collect());
            }
        }
        if !rule.is_straight() {
            self.walk_paths(&walk, visit)
        } else if rule.wraps || !walk.further.is_empty() {
            self.walk_lines(&walk, visit)
        } else {
            self.walk_plain_lines(&walk, visit)
        }
    }

    /// The usual word search, where each cell is one symbol and lines end at the edges. A border
    /// of cells that match nothing ends them, so a step is one addition and one test.
    fn walk_plain_lines(&self, walk: &Walk, visit: &mut Visitor) -> Result<(), Stopped> {
        let Walk { grid, rule, budget, .. } = *walk;
        let width = grid.columns + 1;
        let row_start = |row: usize| (row + 1) * width + 1;
        let mut bits = vec![0; row_start(grid.rows + 1)];
        for row in 0..grid.rows {
            let cells = &walk.firsts[row * grid.columns..][..grid.columns];
            bits[row_start(row)..][..grid.columns].copy_from_slice(cells);
        }
        let stride = |(down, right): (isize, isize)| down * width as isize + right;
        let strides: Vec<isize> = rule.steps().iter().map(|it| stride(it.offset())).collect();
        let cell_of = |at: usize| (at / width - 1) * grid.columns + at % width - 1;
        // Most lines end with their first cell. These loops rule them out, many cells at a time.
        let starts = row_start(0)..row_start(grid.rows);
        let enter = |bit: u32| self.child(self.nodes[0], bit).map(|first| first as usize);
        let after = |&bit: &u32| enter(bit).map_or(0, |first| self.nodes[first].symbols);
        let followers = Vec::from_iter(bits[starts.clone()].iter().map(after));
        let mut lines = vec![0_u32; starts.len()];
        for (line, &stride) in strides.iter().enumerate() {
            let seconds = bits.get(starts.start.wrapping_add_signed(stride)..).unwrap_or_default();
            for ((lines, followers), second) in lines.iter_mut().zip(&followers).zip(seconds) {
                *lines |= u32::from(followers & (second | ENDS_WORD) != 0) << line;
            }
        }
        for (start, lines) in starts.zip(lines).filter(|&(_, lines)| lines != 0) {
            let Some(first) = enter(bits[start]) else { continue };
            let mut steps = strides.len() as u64;
            for stride in base::bits(lines.into()).map(|line| strides[line]) {
                let (mut index, mut at, mut length) = (first, start, 1);
                loop {
                    let node = self.nodes[index];
                    if node.symbols & ENDS_WORD != 0 {
                        let cell = |step| cell_of(start.wrapping_add_signed(step * stride));
                        visit(self.words[index] as usize, &|| (0..length).map(cell).collect());
                    }
                    at = at.wrapping_add_signed(stride);
                    let Some(child) = self.child(node, bits[at]) else { break };
                    (index, length) = (child as usize, length + 1);
                }
                steps += length as u64 + 1;
            }
            budget.spend(steps)?;
        }
        Ok(())
    }

    fn walk_lines(&self, walk: &Walk, visit: &mut Visitor) -> Result<(), Stopped> {
        let Walk { grid, rule, budget, .. } = *walk;
        for start in grid.cells() {
            let Some(first) = self.enter(self.nodes[0], start, walk) else { continue };
            let (start_pos, mut steps) = (grid.pos(start), 0);
            for direction in rule.steps().iter() {
                let line = || {
                    std::iter::successors(Some(start_pos), move |&pos| {
                        grid.step(pos, direction, rule.edges()).filter(|&it| it != start_pos)
                    })
                };
                let (mut at, mut cells, mut length) = (Some(first), line().skip(1), 1);
                while let Some(index) = at {
                    let node = self.nodes[index as usize];
                    if node.symbols & ENDS_WORD != 0 {
                        visit(self.words[index as usize] as usize, &|| {
                            line().take(length).map(|it| it.index(grid.columns)).collect()
                        });
                    }
                    let next = cells.next().map(|pos| pos.index(grid.columns));
                    at = next.and_then(|cell| self.enter(node, cell, walk));
                    length += 1;
                }
                steps += length as u64;
            }
            budget.spend(steps)?;
        }
        Ok(())
    }

    /// Breadth first. A path is extended to all its neighbours without a branch, and the nodes of
    /// one level are fetched side by side, which is what makes this faster than recursion.
    fn walk_paths(&self, walk: &Walk, visit: &mut Visitor) -> Result<(), Stopped> {
        let Walk { grid, rule, budget, is_done, .. } = *walk;
        let cells = grid.cells().len();
        let neighbours: Vec<_> = grid.cells().map(|cell| neighbours(grid, rule, cell)).collect();
        let mut paths: Vec<Reached> = Vec::with_capacity(1024);
        // Each is the index of a path, and a cell to extend it with.
        let mut moves: Vec<(u32, u32)> = Vec::with_capacity(2048);
        let mut thinned = None;
        for batch in grid.cells().step_by(BATCH) {
            if batch >= FIRST_THINNING && batch.is_power_of_two() && !is_done.is_empty() {
                thinned = Some(self.thinned(is_done));
            }
            let trie = thinned.as_ref().unwrap_or(self);
            paths.clear();
            moves.extend((batch..cells.min(batch + BATCH)).map(|cell| (NO_PATH, cell as u32)));
            while !moves.is_empty() {
                let level = paths.len();
                for &(before, cell) in &moves {
                    trie.extend(&mut paths, before, cell, walk, visit);
                }
                budget.spend(moves.len() as u64 * 2)?;
                if paths.len() > MAX_PATHS {
                    return Err(Stopped);
                }
                moves.resize((paths.len() - level) * 8, (0, 0));
                let mut count = 0;
                for (index, path) in paths.iter().enumerate().skip(level) {
                    let taken = if cells <= MARKS { path.marks } else { 0 };
                    for &cell in &neighbours[path.cell as usize] {
                        let leads_on = path.node.symbols & walk.firsts[cell as usize] != 0;
                        moves[count] = (index as u32, cell);
                        count += usize::from(leads_on & (taken & mark(cell) == 0));
                    }
                }
                moves.truncate(count);
            }
        }
        Ok(())
    }

    /// Adds the path that goes on to `cell` from the one at index `before`, if it starts a word.
    #[inline]
    fn extend(
        &self,
        paths: &mut Vec<Reached>,
        before: u32,
        cell: u32,
        walk: &Walk,
        visit: &mut Visitor,
    ) {
        let (node, marks) =
            paths.get(before as usize).map_or((self.nodes[0], 0), |it| (it.node, it.marks));
        if marks & mark(cell) != 0 && cells_of(paths, before).contains(&(cell as usize)) {
            return;
        }
        let Some(child) = self.enter(node, cell as usize, walk) else { return };
        let node = self.nodes[child as usize];
        paths.push(Reached { node, cell, before, marks: marks | mark(cell) });
        if node.symbols & ENDS_WORD != 0 {
            visit(self.words[child as usize] as usize, &|| cells_of(paths, paths.len() as u32 - 1));
        }
    }
}

/// The last cell of a path that starts a word.
#[derive(Clone, Copy)]
struct Reached {
    node: Node,
    cell: u32,
    /// The index of the path that is one cell shorter.
    before: u32,
    /// The [`mark`] of each of its cells.
    marks: u64,
}

const NO_PATH: u32 = u32::MAX;
const MARKS: usize = u64::BITS as usize;

/// In a small grid each cell has its own mark. In a large one a mark is only a hint.
fn mark(cell: u32) -> u64 {
    1 << (cell as usize % MARKS)
}

fn cells_of(paths: &[Reached], index: u32) -> Path {
    let back = std::iter::successors(paths.get(index as usize), |it| paths.get(it.before as usize));
    let mut cells: Path = back.map(|it| it.cell as usize).collect();
    cells.reverse();
    cells
}

/// Padded with the number that stands for "off the grid".
fn neighbours(grid: &Grid, rule: Rule, cell: usize) -> [u32; 8] {
    let mut all = [grid.cells().len() as u32; 8];
    let pos = grid.pos(cell);
    let beside =
        rule.steps().iter().filter_map(|direction| grid.step(pos, direction, rule.edges()));
    for (slot, pos) in all.iter_mut().zip(beside) {
        *slot = pos.index(grid.columns) as u32;
    }
    all
}
