//! The sites whose links hold puzzles, and how to tell them apart.

/// What the payload of a link is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    FPuzzles,
    /// SudokuPad's `scl`, which is also called `ctc`.
    SudokuPad,
    /// Its `scf`.
    Compact,
    SudokuMaker,
}

const SHORT: &str = "this is a short link, whose puzzle would have to be fetched over the network; use the long link, which holds the puzzle itself";

/// A part of each site's address, and why a link of that site without a known payload cannot be read.
const SITES: [(&str, &str); 11] = [
    (
        "/penpa",
        "this is a Penpa link, which cannot be imported; convert it into a SudokuPad link first",
    ),
    (
        "interactive-sudoku-solver",
        "this is a link of Interactive Sudoku Solver, which cannot be imported",
    ),
    ("puzz.link/", "this is a puzz.link address, which cannot be imported"),
    (
        "sudokumaker.app",
        "this SudokuMaker link holds no puzzle; copy the whole address, with `?puzzle=` in it",
    ),
    ("f-puzzles.com/", SHORT),
    ("sudokupad.app/", SHORT),
    ("crackingthecryptic.com/", SHORT),
    ("svencodes.com/", SHORT),
    ("tinyurl.com/", SHORT),
    ("bit.ly/", SHORT),
    ("is.gd/", SHORT),
];

/// What stands ahead of a payload, at the start of a path's part or of a query's value.
const PREFIXES: [(&str, Format); 7] = [
    ("load=", Format::FPuzzles),
    ("puzzle=", Format::SudokuMaker),
    ("fpuzzles", Format::FPuzzles),
    ("fpuz", Format::FPuzzles),
    ("scl", Format::SudokuPad),
    ("ctc", Format::SudokuPad),
    ("scf", Format::Compact),
];
/// The name in a short link is shorter than this, even if it starts like a prefix.
const SHORTEST_PAYLOAD: usize = 16;
/// The opening of a JSON object, compressed.
const JSON_START: &str = "N4I";
/// A payload starts within so many bytes of an address.
const LONGEST_HEAD: usize = 200;

fn head(link: &str) -> &str {
    &link[..link.floor_char_boundary(LONGEST_HEAD)]
}

/// If the word is an address on one of the sites, why it cannot be read without a payload.
fn site(word: &str) -> Option<&'static str> {
    let head = head(word).to_ascii_lowercase();
    SITES.iter().find(|(address, _)| head.contains(address)).map(|&(_, why)| why)
}

pub fn is_link(word: &str) -> bool {
    word.contains('/') && site(word).is_some()
}

pub fn holds_puzzle(word: &str) -> bool {
    is_link(word) && payload(word).is_ok()
}

/// The format of a link, and all that follows the start of its payload. A bare payload will do, too.
pub(crate) fn payload(link: &str) -> Result<(Format, &str), &'static str> {
    let refusal = site(link);
    let starts =
        [0].into_iter().chain(head(link).match_indices(['/', '=', '?', '&']).map(|(at, _)| at + 1));
    let prefixed = starts.flat_map(|at| {
        PREFIXES.map(|(prefix, format)| Some((format, prefix, link[at..].strip_prefix(prefix)?)))
    });
    let is_payload = |&(format, prefix, rest): &(Format, &str, &str)| match format {
        Format::SudokuMaker => rest.starts_with(JSON_START) || head(link).contains("sudokumaker"),
        _ if prefix.ends_with('=') || rest.starts_with(JSON_START) => true,
        _ => {
            rest.split(['?', '&']).next().is_some_and(|it| it.len() >= SHORTEST_PAYLOAD)
                && refusal.is_none_or(|it| it == SHORT)
        }
    };
    match prefixed.flatten().find(is_payload) {
        _ if link.starts_with(JSON_START) => Ok((Format::FPuzzles, link)),
        Some((format, _, rest)) => Ok((format, rest.strip_prefix("fpuzzles").unwrap_or(rest))),
        None => Err(refusal.unwrap_or("this is not a link of SudokuPad, SudokuMaker or f-puzzles")),
    }
}
