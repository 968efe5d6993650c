use expect_test::expect;
use typeset::MILLIMETRE;

use super::*;
use crate::testing::{Proof, export};
use crate::{Chapter, Font, Instructions, Labels, PerPage};

const SMALL: &str = "1.34\n3412\n2143\n432.\n";
const NINE: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312...\n";
const SEARCH: &str = "rules: straight\nC A T\nO H I\nW E B\n";

fn series(stem: &str, count: usize, puzzle: &str) -> String {
    (1..=count).map(|number| format!("title: {stem} {number}\n{puzzle}\n")).collect()
}

fn per_page(count: &str) -> Design {
    Design {
        page_size: "6x9in".parse().ok(),
        per_page: PerPage::of_puzzles(count).unwrap(),
        ..Design::default()
    }
}

fn letters(size: usize, words: &str) -> String {
    let rows = format!("{}\n", "X ".repeat(size)).repeat(size - 1);
    format!("rules: straight\nO K {}\n{rows}words: OK, {words}\n", "X ".repeat(size - 2))
}

#[test]
fn a_book_has_its_pages_in_order_with_chapters_on_the_right_and_their_rules_once() {
    let design = Design {
        title: Some("Book".into()),
        copyright: Some("c.md".into()),
        front: vec!["intro.md".into()],
        back: vec!["about.md".into()],
        ..per_page("2")
    };
    let mixed = series("Hard", 2, SMALL)
        + "title: Odd one\nodd: r4c4\n"
        + SMALL
        + "title: Own\ninstructions: Mine.\n"
        + SMALL;
    let proof = Proof::of(
        design,
        &[
            ("01-easy_ones.sudoku", &series("Easy", 3, SMALL)),
            ("mixed.sudoku", &mixed),
            ("c.md", "Line one\nLine two"),
            (
                "intro.md",
                "# Hello\n\nOne\ntwo <b>. <!-- x -->\n\n3. *Three*\n   - [a](https://example.org)",
            ),
            ("about.md", "Bye"),
        ],
    );
    expect![[r#"
        Book
        Line one
        Line two
        Contents|Hello|1|Easy ones|3|Mixed|7|Answers|11

        Hello|One two &lt;b&gt;.|3.|Three|•|a (https://example.org)|Hello|1

        Easy ones|Puzzles 1 to 3|Fill the grid so that every row, column and box contains the digits 1 to 4 once each.
        Puzzle 1|Easy|#|Puzzle 2|Easy|#|Easy ones|4
        Puzzle 3|Easy|#|Easy ones|5

        Mixed|Puzzles 4 to 7|Fill the grid so that every row, column and box contains the digits 1 to 4 once each.
        Puzzle 4|Hard|#|Puzzle 5|Hard|#|Mixed|8
        Puzzle 6 Odd one|A digit in a grey circle is odd.|#|Puzzle 7 Own|Easy|Mine.|#|Mixed|9

        Answers|Puzzle 1|#|Puzzle 2|#|Puzzle 3|#|Puzzle 4|#|Puzzle 5|#|Puzzle 6|#|Puzzle 7|#|Answers|11

        Bye|13

    "#]].assert_eq(&(proof.outline().join("\n") + "\n"));
    assert_eq!(proof.warnings, [""; 0]);
}

#[test]
fn the_author_chooses_where_answers_go_and_how_many_share_a_page() {
    let (first, second) = (series("Easy", 3, SMALL), series("Hard", 2, SMALL));
    let pattern = |answers, count: &str| {
        let design =
            Design { answers, answers_per_page: PerPage::of_answers(count).ok(), ..per_page("2") };
        let pages = Proof::of(design, &[("a.sudoku", &first), ("b.sudoku", &second)]).outline();
        let kind = |page: &str| if page.starts_with("Answers") { "A" } else { "P" };
        Vec::from_iter(
            pages.iter().map(|page| format!("{}{}", kind(page), page.matches('#').count())),
        )
        .join(" ")
    };
    assert_eq!(pattern(AnswersPlace::End, ""), "P2 P2 P1 A5");
    assert_eq!(pattern(AnswersPlace::End, "2"), "P2 P2 P1 A2 A2 A1");
    assert_eq!(pattern(AnswersPlace::Chapter, ""), "P2 P1 A3 P2 A2");
    assert_eq!(pattern(AnswersPlace::Page, ""), "P2 A2 P1 A1 P2 A2");
    assert_eq!(pattern(AnswersPlace::Only, ""), "A5");
    assert_eq!(pattern(AnswersPlace::Nowhere, ""), "P2 P2 P1");
}

#[test]
fn a_small_page_takes_twelve_answers_and_a_single_one_is_large() {
    let pages = Proof::of(per_page("1"), &[("a.sudoku", &series("Easy", 13, NINE))]).outline();
    assert_eq!(pages.iter().map(|page| page.matches('#').count()).max(), Some(12));
    let single = Proof::of(Design::default(), &[("a.sudoku", NINE)]);
    assert!(single.least(" width=\"") > 4.0 * INCH);
}

#[test]
fn a_key_can_drop_the_filler() {
    let count = |shows_filler| {
        let proof = Proof::of(
            Design { shows_filler, ..Design::default() },
            &[("a.wordgrid", &letters(5, ""))],
        );
        Vec::from_iter(proof.pages.iter().map(|page| page.matches("<text").count()))
    };
    assert_eq!([count(true), count(false)], [[25, 25], [25, 2]]);
}

#[test]
fn lines_type_and_margins_suit_print_on_demand_however_thick_the_book() {
    let variant = format!(
        "rules: diagonal\ncage 3: r1c1 r1c2\nthermo: r2c1 r2c2\ndraw circle: r1c1 fill=#ff000040\n{NINE}"
    );
    for (count, inside) in [(30, 0.375), (150, 0.5), (290, 0.625), (470, 0.75), (660, 0.875)] {
        let design = Design {
            margin: "0.3in".parse().unwrap(),
            title: Some("Thick".into()),
            ..per_page("1")
        };
        let proof = Proof::of(
            design,
            &[("a.sudoku", &series("Easy", count, SMALL)), ("b.sudoku", &variant)],
        );
        assert!(
            proof.warnings.is_empty() && proof.pages.len().is_multiple_of(2),
            "{:?}",
            proof.warnings
        );
        assert!(proof.least("stroke-width=\"") >= 0.75 && proof.least("font-size=\"") >= 7.0);
        assert!(!proof.pages.concat().contains("opacity"));
        let mut narrowest = f32::MAX;
        for (index, [left, top, right, bottom]) in (0..proof.pages.len())
            .flat_map(|it| proof.boxes(it).into_iter().map(move |edges| (it, edges)))
        {
            let (left, right) = (left, 6.0 * INCH - right);
            let (inner, outer) = if index % 2 == 0 { (left, right) } else { (right, left) };
            assert!(outer.min(top).min(9.0 * INCH - bottom) > 0.299 * INCH, "page {index}");
            narrowest = narrowest.min(inner / INCH);
        }
        assert!(
            (inside..inside + 0.02).contains(&narrowest),
            "{} pages: {narrowest}",
            proof.pages.len()
        );
    }
    let stated = Design { gutter: "0mm".parse().ok(), ..per_page("1") };
    let proof = Proof::of(stated, &[("a.sudoku", &series("Easy", 300, SMALL))]);
    assert!(proof.warnings[0].starts_with("a book of 325 pages needs an inside margin of 0.625in"));
}

#[test]
fn legibility_goes_by_the_real_size_of_the_cells() {
    let sixteen = format!("1{}\n", ".".repeat(255));
    let crowded = Proof::of(
        Design { page_size: "A4".parse().ok(), ..per_page("4") },
        &[("a.sudoku", &sixteen)],
    );
    assert!(crowded.warnings[0].ends_with("with 4 on a page, so it was given more room"));
    assert!(crowded.least(" width=\"") >= 16.0 * 6.0 * MILLIMETRE);
    let tiny = Proof::of(
        Design { page_size: "4x6in".parse().ok(), ..Design::default() },
        &[("a.sudoku", &sixteen)],
    );
    assert!(
        tiny.warnings[0].starts_with("this grid has cells of 4.6 mm, where 6.0 mm"),
        "{:?}",
        tiny.warnings
    );

    for (paper, title) in [("Letter", None), ("6x9in", Some("Book".into()))] {
        let page_size = paper.parse().ok();
        let large = Design {
            is_large_print: true,
            page_size,
            title,
            answers: AnswersPlace::Nowhere,
            ..per_page("2")
        };
        let proof = Proof::of(large, &[("a.sudoku", &series("Easy", 2, NINE))]);
        assert!(
            proof.warnings.is_empty()
                && proof.outline().iter().any(|page| page.matches('#').count() == 2),
            "{paper}"
        );
        assert!(proof.least("font-size=\"").min(proof.least("font-size:")) >= 16.0);
    }
}

#[test]
fn large_print_answers_take_a_quarter_of_a_page_each() {
    let design =
        Design { is_large_print: true, page_size: "Letter".parse().ok(), ..Design::default() };
    let proof = Proof::of(design, &[("a.wordgrid", &series("Theme", 8, &letters(15, "")))]);
    assert!(
        proof.pages.len() == 10 && proof.warnings.is_empty() && proof.least("font-size=\"") >= 11.0
    );
}

#[test]
fn nothing_is_lost_when_a_list_or_the_instructions_are_longer_than_a_page() {
    let words = String::from_iter((0..300).map(|it: u32| {
        format!(
            "long phrase {}, ",
            "ab".repeat(1 + it as usize % 3)
                + &"z".repeat(it as usize / 30)
                + &"q".repeat(it as usize % 30 / 3)
        )
    }));
    let text = format!("instructions: {}\n{}", "Read on. ".repeat(900), letters(10, &words));
    let proof = Proof::of(per_page("1"), &[("a.wordgrid", &text)]);
    let shown = proof.outline().concat();
    assert_eq!([shown.matches("phrase").count(), shown.matches("Read").count()], [300, 900]);
    for page in 0..proof.pages.len() {
        assert!(
            proof.boxes(page).iter().all(|&[.., bottom]| bottom < 9.0 * INCH - 13.9 * MILLIMETRE)
        );
    }
}

#[test]
fn a_worksheet_follows_the_language_of_its_puzzle() {
    let text = format!(
        "title: Granja\nalphabet: Spanish\ndifficulty: easy\nmessage: hi\ndirections: E, S\n{SEARCH}words: web, cat\nclues:\ncow: Dice mu\n"
    );
    let sheet = |change: fn(&mut Design)| {
        let mut design = Design::default();
        change(&mut design);
        Proof::of(design, &[("a.wordgrid", &text)]).outline().join("\n") + "\n"
    };
    expect![[r#"
        Nombre|Fecha|Granja|Fácil|Encuentra todas las palabras en la cuadrícula. La respuesta a cada pista está escondida en la cuadrícula. Las palabras se leen de izquierda a derecha o de arriba abajo. Las letras que sobran forman un mensaje oculto.|#|cat|web|1.|Dice mu|Mensaje oculto
        Granja|Fácil|Encuentra las palabras escondidas en la cuadrícula. La respuesta a cada pista está escondida en la cuadrícula. Las palabras se leen de izquierda a derecha o de arriba abajo. Las letras que sobran forman un mensaje oculto.|#|1.|Dice mu|2.|3.|Mensaje oculto
        Solución: Granja|#|1. cow, cat, web|Mensaje oculto: hi
        Granja|Leicht|Finde alle Wörter im Gitter. Die Antwort auf jeden Hinweis ist im Gitter versteckt. Die Wörter verlaufen von links nach rechts oder von oben nach unten. Die übrigen Buchstaben ergeben eine versteckte Botschaft.|#|cat|web|1.|Dice mu|Versteckte Botschaft
        Lösung: Granja|#|1. cow|Versteckte Botschaft: hi
    "#]].assert_eq(
        &[
            sheet(Design::make_worksheet),
            sheet(|it| it.shows_word_list = false),
            sheet(|it| it.language = "de".parse().ok()),
        ]
        .concat(),
    );
}

#[test]
fn a_list_is_in_the_order_of_its_language() {
    let sorted = |language: &str, words: &str| {
        let design = Design { language: language.parse().ok(), ..Design::default() };
        let pages =
            Proof::of(design, &[("a.wordgrid", &format!("{SEARCH}words: {words}"))]).outline();
        pages[0].split_once("#|").unwrap().1.to_owned()
    };
    assert_eq!(sorted("ru", "йод, ЯМА, ива, ёж, жук"), "ёж|жук|ива|йод|ЯМА");
    assert_eq!(
        [sorted("sv", "ära, zon, Bil"), sorted("de", "ära, zon, Bil")],
        ["Bil|zon|ära", "ära|Bil|zon"]
    );
}

#[test]
fn a_book_in_a_language_of_its_authors_own_has_no_english() {
    let labels =
        [("Puzzle", "Задача"), ("Answers", "Ответы"), ("by", "автор"), ("Contents", "Содержание")];
    let design = Design {
        title: Some("Книга".into()),
        language: "ru".parse().ok(),
        instructions: Instructions { sudoku: Some("Цифры".into()), wordgrid: None },
        labels: Labels(
            labels.map(|(english, own)| (english, own.to_owned())).into_iter().collect(),
        ),
        chapters: vec![Chapter { file: "б.sudoku".into(), ..Chapter::default() }],
        ..Design::default()
    };
    let odd = format!("author: Я\nodd: r4c4\n{SMALL}");
    let proof = Proof::of(design, &[("а.sudoku", &series("Hard", 2, SMALL)), ("б.sudoku", &odd)]);
    let shown = proof.outline().concat();
    assert!(
        !shown.contains(|c: char| c.is_ascii_alphabetic()) && shown.contains("Задача 2|★★★|"),
        "{shown}"
    );
    assert!(
        matches!(&proof.warnings[..], [only] if only.contains("other rules than an earlier one"))
    );
}

#[test]
fn a_character_without_a_glyph_stops_what_cannot_leave_it_to_a_browser() {
    let files = [("a.wordgrid", &*format!("{SEARCH}clues:\ncat: \u{50000} x"))];
    let cause = export(Format::Pdf, Design::default(), &files).err().unwrap();
    assert!(cause.contains("(U+50000)") && cause.contains("`font`"), "{cause}");
    assert!(export(Format::Html, Design::default(), &files).is_ok());
    let design = Design { fonts: vec![Font::File("a.wordgrid".into())], ..Design::default() };
    assert_eq!(
        export(Format::Png, design, &files).err().unwrap(),
        "a.wordgrid is not a TrueType or OpenType font"
    );
}

#[test]
fn no_rule_is_stated_for_a_puzzle_that_lacks_it_or_dropped_from_one_that_has_it() {
    let text =
        series("Red", 2, &format!("instructions: Red is odd.\n{SMALL}")) + "title: Plain\n" + SMALL;
    let pages = Proof::of(
        Design { title: Some("Book".into()), ..Design::default() },
        &[("a.sudoku", &text)],
    )
    .outline();
    assert_eq!(
        Vec::from_iter(pages[2..5].iter().map(|it| it.contains("Red is odd.|#"))),
        [true, true, false]
    );

    let instructions = Instructions { sudoku: Some("Fill it.".into()), wordgrid: None };
    let liar = format!("unchecked: One given lies.\n{SMALL}");
    let pages =
        Proof::of(Design { instructions, ..Design::default() }, &[("a.sudoku", &liar)]).outline();
    assert!(pages[0].contains("Fill it.\nOne given lies."));
}

#[test]
fn a_worksheet_of_several_puzzles_has_its_title_and_its_rules_once_on_each_page() {
    let mut design = Design { title: Some("Monday".into()), ..per_page("2") };
    design.make_worksheet();
    let pages = Proof::of(design, &[("a.sudoku", &series("Easy", 4, SMALL))]).outline();
    let is_right = |page: &String| {
        page.starts_with("Name|Date|Monday|Fill") && page.matches("Fill").count() == 1
    };
    assert!(pages.len() == 2 && pages.iter().all(is_right), "{pages:?}");
}

#[test]
fn a_long_title_shrinks_to_stay_on_its_page() {
    let long = |count| Some("Rather long words ".repeat(count));
    let page_size = "5x8in".parse().ok();
    let design = Design {
        title: long(5),
        subtitle: long(9),
        author: Some("Me".into()),
        page_size,
        is_large_print: true,
        ..Design::default()
    };
    let proof = Proof::of(design, &[("a.sudoku", SMALL)]);
    assert!(
        proof.outline()[0].ends_with("|Me")
            && proof.boxes(0).iter().all(|&[.., bottom]| bottom < 7.4 * INCH)
    );
}

#[test]
fn one_long_phrase_does_not_widen_every_column() {
    let words = "a, b, c, d, e, f, g, h, i, j, the great smoky mountains of the south";
    let proof = Proof::of(per_page("1"), &[("a.wordgrid", &format!("{SEARCH}words: {words}"))]);
    let mut lefts = Vec::from_iter(proof.boxes(0)[3..].iter().map(|it| it[0]));
    lefts.dedup();
    assert_eq!(lefts.len(), 6);
}

#[test]
fn prose_keeps_its_addresses_and_the_rows_of_its_tables() {
    let markdown = "[shop](https://example.org/shop) <https://example.org> [Write](mailto:a@example.org)\n\n\
                    <!-- a --> seen <!-- b -->\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n1. ![x](x.png)\n\nEnd";
    let design = Design { front: vec!["a.md".into()], ..Design::default() };
    let proof = Proof::of(design, &[("a.md", markdown), ("a.sudoku", SMALL)]);
    expect!["shop (https://example.org/shop) https://example.org Write (a@example.org)|&lt;!-- a --&gt; seen &lt;!-- b --&gt;|a · b|1 · 2|End|1"].assert_eq(&proof.outline()[0]);
    assert_eq!(proof.warnings, ["the pictures in a.md are not printed"]);
}
