//! Lists on their way through `new wordgrid`, `solve` and `export`.

use crate::program::run;

const TITLES: [&str; 8] = [
    "1984",
    "101 Dalmatians",
    "2001: A Space Odyssey",
    "Mamma Mia!",
    "Tom & Jerry",
    "Mission: Impossible",
    "Star Wars: A New Hope",
    "Jaws",
];

#[test]
fn titles_survive_whole() {
    let new = run("new wordgrid --seed 1", &TITLES.join("\n"));
    assert_eq!((new.status, new.err.as_str()), (0, ""));
    let (grid, list) = new.out.split_once("words:\n").unwrap();
    assert_eq!(Vec::from_iter(list.lines()), TITLES);
    assert!(!grid.contains(['!', '&']), "{grid}");

    let solved = run("solve --language wordgrid -", &new.out);
    let sheet = run("export --to html --language wordgrid -", &new.out);
    assert!(solved.out.contains("8 of 8 words found"), "{}", solved.out);
    for title in TITLES {
        assert!(solved.out.contains(title), "{title}");
        assert!(sheet.out.contains(&title.replace('&', "&amp;")), "{title}");
    }
}

#[test]
fn an_entry_that_looks_like_a_directive_keeps_its_bullet() {
    let new = run("new wordgrid --seed 1", "1. Rules: A Memoir\n2. Jaws");
    assert_eq!(new.status, 0);
    assert!(new.out.ends_with("words:\n- Rules: A Memoir\nJaws\n"), "{}", new.out);
}

#[test]
fn a_seed_repeats_a_grid() {
    let new = |seed| run(&format!("new wordgrid --seed {seed}"), "otter\nbadger\nheron").out;
    let grid = |seed| new(seed).split_once("rules:").unwrap().1.to_owned();
    assert_eq!(grid(7), grid(7));
    assert_ne!(grid(7), grid(8));
}
