//! Puzzles that are built from a seed, and then get one wrong letter.

use base::Pos;
use syntax::{Code, Edit, Span};

use crate::fixture::{Fixture, wordgrid};

const WORDS: &str = "\
    otter heron badger kingfisher vole trout salmon willow reed newt perch eel moorhen dipper \
    pike minnow rushes alder mayfly swan coot weir bridge pebble current meadow ferry lock barge";
/// How each kind is built, and from how many words.
const KINDS: [(&str, usize); 4] = [
    ("rules: straight", 12),
    ("rules: snake", 8),
    ("rules: boggle\nsize: 5", 6),
    ("rules: strands", 6),
];

/// How many of the typos the first fix mends, and how many of them it undoes exactly.
fn score((setup, word_count): (&str, usize), puzzles: usize) -> (usize, usize) {
    let mut rng = fastrand::Rng::with_seed(5);
    let (mut mended, mut undone) = (0, 0);
    for _ in 0..puzzles {
        let mut words: Vec<&str> = WORDS.split(' ').collect();
        rng.shuffle(&mut words);
        let list = format!("{setup}\nwords: {}\n", words[..word_count].join(", "));
        let built = wordgrid(&list).assist("Build the grid").clean();
        let spoilt = with_typo(&built, &mut rng);
        let all = spoilt.document.fixes(Span::whole(spoilt.text()), spoilt.env());
        let missing = all.iter().find(|it| it.code == Code::WordNotFound).unwrap();
        let first = &missing.fixes[0];
        let fixed = spoilt.edited(&first.change.edits);
        let cell = first.title.split(' ').nth(1).filter(|it| Pos::parse(it).is_some());
        let is_said = cell.is_some_and(|cell| missing.message.contains(cell));
        mended += usize::from(first.preferred && is_said && fixed.codes().is_empty());
        undone += usize::from(fixed.text() == built.text());
    }
    (mended, undone)
}

/// A wrong letter in the filler does no harm, so it goes on until one does.
fn with_typo(puzzle: &Fixture, rng: &mut fastrand::Rng) -> Fixture {
    let cells = Vec::from_iter(puzzle.text().match_indices(char::is_uppercase).map(|it| it.0));
    loop {
        let cell = Span::at(cells[rng.usize(..cells.len())], 1);
        let spoilt = puzzle.edited(&[Edit::new(cell, rng.uppercase())]);
        if spoilt.codes().contains(&"word-not-found") {
            return spoilt;
        }
    }
}

#[test]
fn the_first_fix_mends_a_wrong_letter() {
    for kind in KINDS {
        // Now and then another cell does just as well, though hardly ever in a Strands.
        let least_undone = if kind.0 == "rules: strands" { 12 } else { 9 };
        let (mended, undone) = score(kind, 12);
        assert!(mended == 12 && undone >= least_undone, "{kind:?}: {mended}, {undone}");
    }
}

#[test]
#[ignore = "it prints the figures for the manual"]
fn typo_figures() {
    for kind in KINDS {
        println!("{kind:?}: {:?} of 200", score(kind, 200));
    }
}
