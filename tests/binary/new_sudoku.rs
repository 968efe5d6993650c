//! Series of new sudoku.

use crate::program::run;

/// The rating in tenths and the givens of each puzzle, as `explain` finds them.
#[track_caller]
fn series(options: &str) -> Vec<(u32, usize)> {
    let new = run(&format!("new sudoku --seed 1 --time-limit 600 {options}"), "");
    assert_eq!(new.status, 0, "{}", new.err);
    let one = |section: &str| {
        let explained = run("explain --language sudoku -", &format!("title: {section}")).out;
        let stated = section.split_once("Rated ").unwrap().1.split_once(',').unwrap().0;
        assert!(explained.lines().next().unwrap().contains(&format!(" {stated}, ")), "{explained}");
        let grid = section.split_once("\n\n").unwrap().1;
        (stated.replace('.', "").parse().unwrap(), grid.matches(char::is_numeric).count())
    };
    new.out.split("title: ").skip(1).map(one).collect()
}

#[test]
fn a_band_is_spread_over_its_range_in_rising_order() {
    let easy = series("--difficulty easy --count 8");
    assert!(easy.is_sorted_by_key(|&(rating, givens)| (rating, 81 - givens)), "{easy:?}");
    assert_eq!(Vec::from_iter(easy.iter().map(|it| it.0)), [12, 12, 12, 12, 15, 15, 15, 15]);
    assert!(easy[0].1 >= easy[7].1 + 4, "{easy:?}");
}

#[test]
fn a_range_of_ratings_may_cross_bands() {
    let ratings = Vec::from_iter(series("--rating 2.0-3.4 --count 5").iter().map(|it| it.0));
    assert!(ratings.is_sorted() && (20..=23).contains(&ratings[0]), "{ratings:?}");
    assert!((29..=34).contains(&ratings[4]), "{ratings:?}");
    for range in ["3.8-3.0", "0.5", "hard", "300"] {
        assert_eq!(run(&format!("new sudoku --rating {range}"), "").status, 2, "{range}");
    }
}

#[test]
fn a_jigsaw_has_its_own_regions_and_symmetric_givens() {
    let new = run("new sudoku --jigsaw --size 7 --count 2 --seed 1 --time-limit 600", "");
    assert!(new.out.starts_with("title: Easy jigsaw 1\n"), "{}{}", new.out, new.err);
    assert_eq!(new.out.matches("symmetry: rotational").count(), 2);
    let maps = Vec::from_iter(new.out.split("regions:").skip(1).map(|it| it.split("title").next()));
    assert_ne!(maps[0].unwrap().trim(), maps[1].unwrap().trim());
    let checked = run("check --strict --time-limit 600 --language sudoku -", &new.out);
    assert_eq!(checked.status, 0, "{}", checked.out);
}
