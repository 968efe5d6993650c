//! The standard 9 by 9 grid, with all digits worked on at once.
//!
//! The board is 27 words: for each digit and each band of three rows, the 27 cells that may hold
//! it. The words are the lanes of a few vectors, so every rule is a handful of shifts and masks.

mod board;
mod lanes;

use arrayvec::ArrayVec;
use wide::u8x16;

use self::board::{Board, ROW, ROW_STARTS};
use self::lanes::Lanes;
pub use self::lanes::Width;
use super::{EngineRun, Halt, Start};
use crate::{Digit, Digits, EMPTY};

/// The cost of one branch.
const STEPS: u64 = 16;

pub(super) fn run(start: Start, engine_run: &mut EngineRun) -> Result<(), Halt> {
    Width::ALL.iter().find_map(|width| width.run(start, engine_run)).unwrap_or(Err(Halt::GaveUp))
}

/// The words of the board, by digit and band.
type Words = [[u32; 3]; 9];

/// Where a word has the cell with this index in its band.
#[inline(always)]
const fn bit_of(index: usize) -> usize {
    index + index / 9
}

#[inline(always)]
fn words(start: Start) -> Words {
    match start {
        Start::Givens(puzzle) if puzzle.is_marked() => words_of_domains(&puzzle.domains()),
        Start::Givens(puzzle) => words_of_givens(&puzzle.givens),
        Start::Domains(domains) => words_of_domains(domains),
    }
}

#[inline(always)]
fn words_of_givens(givens: &[Digit]) -> Words {
    let mut words = Words::default();
    for band in 0..3 {
        let mut cells = [u8::MAX; 32];
        for row in 0..3 {
            cells[row * ROW as usize..][..9].copy_from_slice(&givens[band * 27 + row * 9..][..9]);
        }
        let empty = places_of(EMPTY, &cells);
        for digit in 1..=9 {
            words[usize::from(digit) - 1][band] = places_of(digit, &cells) | empty;
        }
    }
    words
}

/// A bit for each of the cells that holds the digit.
#[inline(always)]
fn places_of(digit: Digit, cells: &[Digit; 32]) -> u32 {
    let (halves, _) = cells.as_chunks();
    let [low, high] = [halves[0], halves[1]]
        .map(|half| u8x16::new(half).simd_eq(u8x16::splat(digit)).to_bitmask());
    low | high << 16
}

#[inline(always)]
fn words_of_domains(domains: &[Digits]) -> Words {
    let mut words = Words::default();
    for band in 0..3 {
        for (index, digits) in domains[band * 27..][..27].iter().enumerate() {
            (0..9).for_each(|digit| {
                words[digit][band] |= (digits.0 >> (digit + 1) & 1) << bit_of(index)
            });
        }
    }
    words
}

/// Depth-first search. It is inlined into a function that may use the vectors `V`.
#[inline(always)]
fn search<V: Lanes, const N: usize>(start: Start, engine_run: &mut EngineRun) -> Result<(), Halt> {
    let mut board = Board::<V, N>::new(&words(start));
    // Each branch on the way to a board has filled a cell of its own.
    let mut untried = ArrayVec::<_, 81>::new();
    loop {
        engine_run.spend(STEPS)?;
        match board.settle() {
            Some(open) if open != [0; 3] => {
                let (band, cell) = choose(&board, open);
                let (with, without) = board.split(band, cell);
                untried.push(without);
                board = with;
                continue;
            }
            Some(_) => {
                let is_kept = engine_run.keeps_solutions && engine_run.solutions.count < 2;
                let words = if is_kept { board.words() } else { Words::default() };
                engine_run.found(|| solution(&words))?;
            }
            None => {}
        }
        match untried.pop() {
            Some(next) => board = next,
            None => return Ok(()),
        }
    }
}

/// Among the cells with the fewest digits, the one that sees the most open cells. Others of its
/// kind count twice, since they pass on what happens to them.
#[inline(always)]
fn choose<V: Lanes, const N: usize>(board: &Board<V, N>, open: [u32; 3]) -> (usize, u32) {
    let (open, with_two) = (pack(open), pack(board.cells_below::<3>()));
    let few = if with_two == 0 { pack(board.cells_below::<4>()) } else { with_two };
    let mut rest = if few == 0 { open } else { few };
    // The score above the lowest byte, and the cell in it, so that `max` needs no branch.
    let mut best = 0;
    while rest != 0 {
        let cell = rest.trailing_zeros();
        rest &= rest - 1;
        let peers = PEERS[cell as usize];
        let score = (peers & open).count_ones() + (peers & few).count_ones();
        best = best.max(score << 8 | cell);
    }
    (best as usize % 256 / 32, best % 32)
}

/// All cells in one word, with 32 bits for each band.
#[inline(always)]
fn pack(bands: [u32; 3]) -> u128 {
    u128::from(bands[0]) | u128::from(bands[1]) << 32 | u128::from(bands[2]) << 64
}

/// The cells that each cell sees, packed in the same way.
static PEERS: [u128; 128] = {
    const FIRST_ROW: u128 = 0x1ff;
    const FIRST_COLUMN: u128 = ROW_STARTS as u128;
    const FIRST_BOX: u128 = 0b111 * FIRST_COLUMN;

    let mut peers = [0; 128];
    let mut cell = 0;
    while cell < 81 {
        let band = cell / 27;
        let row = cell % 27 / 9;
        let column = cell % 9;
        let in_column = FIRST_COLUMN << column;
        let in_band = FIRST_ROW << (ROW as usize * row) | FIRST_BOX << (column / 3 * 3);
        peers[band * 32 + bit_of(cell % 27)] =
            in_band << (32 * band) | in_column | in_column << 32 | in_column << 64;
        cell += 1;
    }
    peers
};

fn solution(words: &Words) -> Vec<u8> {
    let mut solution = vec![0; 81];
    for (digit, bands) in (1..).zip(words) {
        for (band, &(mut word)) in bands.iter().enumerate() {
            for row in 0..3 {
                solution[band * 27 + word.trailing_zeros() as usize - row] = digit;
                word &= word - 1;
            }
        }
    }
    solution
}
