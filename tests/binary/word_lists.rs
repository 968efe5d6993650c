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

/// The cells of each row of the one puzzle that a clean run has made.
#[track_caller]
fn new_grid(options: &str, list: &str) -> Vec<Vec<String>> {
    let new = run(format!("new wordgrid --seed 1 {options}").trim(), list);
    let mut notes = new.err.lines().filter(|it| !it.contains("no list of offensive words"));
    assert_eq!((new.status, notes.next()), (0, None));
    assert_strictly_clean(&new.out);
    let rows = new.out.split("\n\n").nth(1).unwrap().lines();
    rows.map(|row| row.split(' ').map(String::from).collect()).collect()
}

#[track_caller]
fn assert_strictly_clean(text: &str) {
    let checked = run("check --strict --language wordgrid -", text);
    assert_eq!(checked.status, 0, "{text}\n{}", checked.out);
}

#[test]
fn a_theme_list_and_its_spangram_make_a_strands_grid() {
    let list = "spangram: river bank\notter\nheron\nbadger\ntrout\nsalmon\nwillow\nstream";
    let grid = new_grid("--rules strands --size 8x6", list);
    assert_eq!((grid.len(), grid[0].len()), (8, 6));
    let short = run("new wordgrid --rules strands --size 8x6", &list.replace("stream", "eel"));
    assert_eq!((short.status, short.out.as_str()), (1, ""));
    assert!(short.err.contains("45 letters, but the grid has 48 cells; add 3"), "{}", short.err);
}

#[test]
fn a_grid_of_dots_keeps_its_holes_its_letters_and_its_case() {
    let grid = new_grid("", "_ . . . _\no w l . .\n. . . . .\n\nowl\nbat\nmoth");
    assert_eq!([&grid[0][0], &grid[0][4], &grid[1][..3].concat()], ["_", "_", "owl"]);
    assert!(grid.concat().iter().all(|cell| cell != "." && *cell == cell.to_lowercase()));
    assert_eq!(new_grid("", "....\n....\nwords: owl").len(), 2);
    assert!(new_grid("", "U.S.A.\nU.A.E.\nwords:\nPeru").len() > 2);
    assert!(new_grid("--case lower", "OWL").concat().iter().all(|it| *it == it.to_lowercase()));
}

#[test]
fn a_book_is_one_command_and_one_bad_list_spoils_no_other() {
    let book = "author: Ann\nsize: 7\ninstructions: Find them.\n  All of them.\nwords: ant bee wasp\n\n\
                title: Pets\ncat\ndog\nhen\n\n\
                title: Bad\nrules: strands\nowl\n\n\
                title: Bugs\nsize: 9\nshape: diamond\nauthor: Bob\n";
    let new = run("new wordgrid --seed 1", book);
    assert_eq!(new.status, 1);
    assert!(new.err.starts_with("error: Bad: the words have 3 letters"), "{}", new.err);
    assert_strictly_clean(&new.out);
    let (pets, bugs) = new.out.split_once("title: Bugs\n").unwrap();
    assert!(
        pets.contains("author: Ann\n") && pets.ends_with("words:\ncat\ndog\nhen\n\n"),
        "{pets}"
    );
    assert!(!bugs.contains("Ann") && bugs.contains("\n  All of them.\n"), "{bugs}");
    assert!(bugs.contains("\n_ _ _ _ ") && bugs.ends_with("words:\nant\nbee\nwasp\n"), "{bugs}");
}

#[test]
fn a_pool_makes_a_numbered_set() {
    let pool = "title: Birds\nowl, wren, heron, robin, swift, crow";
    let new = run("new wordgrid --seed 1 --pick 2 --count 3 --difficulty easy", pool);
    assert_strictly_clean(&new.out);
    assert!(new.out.contains("title: Birds 3\n") && new.out.contains("directions: E, S\n"));
    for bird in ["owl", "wren", "heron", "robin", "swift", "crow"] {
        assert_eq!(new.out.lines().filter(|&line| line == bird).count(), 1, "{}", new.out);
    }
    assert!(run("new wordgrid --pick 7", pool).err.contains("7 words, but the list has 6"));
}

#[test]
fn a_message_that_is_too_short_prints_no_dots() {
    let new = run("new wordgrid --size 11", "message: Good luck\notter");
    assert_eq!((new.status, new.out.as_str()), (1, ""));
    assert!(
        new.err.contains("has 8 letters, but the words leave 116 cells; add 108"),
        "{}",
        new.err
    );
}

#[test]
fn a_crowded_board_says_what_it_had_to_allow() {
    let new = run("new wordgrid --rules boggle --size 2", "tone\nton");
    assert_eq!(new.status, 0);
    assert!(new.err.starts_with("note: ton only fitted inside"), "{}", new.err);
    assert_strictly_clean(&new.out);
}

#[test]
fn other_languages_get_their_own_letters() {
    let letters = |options, list| new_grid(options, list).concat().concat();
    let russian = letters("--size 40", "дом\nлес\nрыба");
    assert!(russian.contains('Т') && russian.contains('Ф'));
    let spanish = letters("--size 20", "accents: ignore except Ñ\nniño\ncanción");
    assert!(spanish.contains('Ñ') && spanish.chars().all(|c| c == 'Ñ' || c.is_ascii()));
    assert!(letters("--size 20", "accents: Ä=AE Ö=OE Ü=UE\nBär\nLöwe").is_ascii());
    assert!(letters("", "שָׁלוֹם\nכֶּלֶב").chars().all(|c| ('א'..='ת').contains(&c)));
    let burmese = new_grid("", "ကျား\nငါးမန်း\nဆရာ").concat();
    assert!(
        burmese.iter().all(|cell| cell.starts_with(|c| ('က'..='အ').contains(&c))),
        "{burmese:?}"
    );
    assert!(letters("--alphabet X,Y,Z", "owl").chars().all(|c| "OWLXYZ".contains(c)));
}

#[test]
fn offensive_words_are_listed_only_on_request() {
    let words = |options: &str, directive: &str| {
        let command = format!("words --rules boggle --language wordgrid {options}-");
        run(&command, &format!("{directive}S H\nT I\n")).out
    };
    let plain = words("", "");
    assert!(plain.contains("this") && !plain.contains("shit"), "{plain}");
    assert!(plain.contains("that --offensive shows"), "{plain}");
    assert!(!words("--format json ", "").contains("shit"));
    assert!(words("--offensive ", "").contains("shit"));
    assert!(words("", "allow: offensive-word\n").contains("shit"));
}

#[test]
fn filler_spells_no_obscenity_of_the_lists_language_even_if_that_is_not_stated() {
    for options in ["", " --alphabet Spanish"] {
        let command = format!("new wordgrid --seed 1 --size 12 --count 60{options}");
        let new = run(&command, "pulpo, cula, puma, ruta, vaca, dedo, caco");
        assert_eq!((new.status, new.err.as_str()), (0, ""));
        let rows = new.out.replace(' ', "");
        for word in ["CULO", "PUTA", "CACA", "PEDO", "OLUC", "ATUP", "ACAC", "ODEP"] {
            assert!(!rows.contains(word), "{word}{options}");
        }
    }
}

#[test]
fn a_language_without_a_list_of_offensive_words_gets_a_note() {
    let new = run("new wordgrid --seed 1", "γάτα, σκύλος, ψάρι");
    assert_eq!(new.status, 0);
    assert!(new.err.contains("no list of offensive words for Greek"), "{}", new.err);
}

#[test]
fn sharp_s_is_the_same_in_a_grid_of_small_letters_and_in_its_list() {
    for accents in ["", "accents: Ä=AE\n"] {
        let new = run("new wordgrid --seed 1 --case lower", &format!("{accents}Straße, Fuß, Nuss"));
        assert_eq!((new.status, new.err.as_str()), (0, ""));
        assert_strictly_clean(&new.out);
        assert!(new.out.split("\n\n").nth(1).unwrap().contains('ß'), "{}", new.out);
        assert!(run("export --to html --language wordgrid -", &new.out).out.contains("Straße"));
    }
    let spelt_out = run("export --to html --language wordgrid -", "f u s s\nwords: Fuß");
    assert!(spelt_out.out.contains(">Fuss<"), "{}", spelt_out.err);
    assert!(!new_grid("", "Straße, Fuß").concat().contains(&"ß".into()));
}
