//! An edited collection, with all that is kept from before, is judged like a new one.

use syntax::Span;

use crate::fixture::sudoku;
use crate::{Document, Language, ReportCache};

/// A 4 by 4 puzzle on one line. There are few enough for some to be repeated.
fn puzzle(rng: &mut fastrand::Rng) -> String {
    let mut names = ['1', '2', '3', '4'];
    rng.shuffle(&mut names);
    let cell = |digit: u8| if rng.u8(..4) == 0 { '.' } else { names[usize::from(digit - b'1')] };
    String::from_iter(b"1234341221434321".map(cell)) + "\n"
}

#[test]
fn edits_give_the_same_chunks_and_diagnostics_as_reading_again() {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut section =
        |name| format!("title: {name}\n{}", String::from_iter((0..700).map(|_| puzzle(&mut rng))));
    let fixture = sudoku(&(section("A") + &section("B") + "author: Ann\n"));
    let (mut document, reports) =
        (Document::new(fixture.text().into(), Language::Sudoku), ReportCache::default());
    for round in 0..150 {
        let length = document.text.len();
        let start = if round % 10 == 0 { length } else { rng.usize(..length) };
        let replaced = Span::new(start, length.min(start + [0, 1, 17, 600][rng.usize(..4)]));
        let own = puzzle(&mut rng);
        let inserted = ["", "1", "\n", "\n\n", "\r\n", &own, &own, "\nLabel\n", "\nauthor: B\n"]
            [rng.usize(..9)];
        document = document.with_edit(replaced, inserted);
        let fresh = Document::new(document.text.clone(), Language::Sudoku);
        assert_eq!(format!("{document:?}"), format!("{fresh:?}"), "round {round}");
        let env = fixture.env().with_cursor(Some(start));
        let each =
            document.chunks().iter().map(|&it| document.key(it, document.common_key(env), env));
        assert_eq!(document.keys(env), Vec::from_iter(each));
        let kept = document.check(env, &reports, &|_| {});
        if round % 10 == 0 {
            assert_eq!(kept, fresh.check(env, &ReportCache::default(), &|_| {}), "round {round}");
        }
    }
}
