use std::collections::BTreeSet;

use base::Budget;
use serde_json::{Value, json};

use super::export::document;
use crate::link::tests::{imported, linked, packed};
use crate::link::{Imported, LinkedPuzzle, Site, export};
use crate::variants::samples::{random_constraint, random_grid, thin_out};
use crate::variants::tests::with_grid;
use crate::variants::{self, Family};
use crate::{BoxShape, Geometry, Puzzle, Rules, solve};

/// A link to an empty 4 by 4 with one more key.
fn link_with(key: &str, value: Value) -> String {
    link_to(json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], key: value}))
}

fn link_to(json: Value) -> String {
    format!("https://f-puzzles.com/?load={}", packed(&json.to_string()))
}

/// What SudokuPad is given for these lines above an empty 6 by 6.
fn for_sudokupad(lines: &str) -> Value {
    exported(&linked(&with_grid(lines, 6)), Site::SudokuPad)
}

fn exported(linked: &LinkedPuzzle, site: Site) -> Value {
    json!(document(linked, site).unwrap())
}

/// The place and the text of each item under a key.
fn placed(json: &Value, key: &str) -> Vec<String> {
    let items = json[key].as_array().unwrap().iter();
    items.map(|it| format!("{} {}", it["cells"][0], it["value"]).replace('"', "")).collect()
}

fn random_puzzle(family: &Family, size: usize, rng: &mut fastrand::Rng) -> Puzzle {
    let shape = BoxShape::squarest(size);
    let mut givens = random_grid(size, rng);
    let constraints = Vec::from_iter(random_constraint(family, shape, &givens, rng));
    thin_out(&mut givens, 0.5, rng);
    let boxes = if family.keyword == "regions" {
        None
    } else if constraints.is_empty() {
        Some(BoxShape { rows: shape.columns, columns: shape.rows })
    } else {
        Some(shape)
    };
    Puzzle::new(variants::rules(Geometry::square(size, boxes), constraints), givens)
}

#[test]
fn export_and_import_give_the_same_puzzle_as_text() {
    let mut rng = fastrand::Rng::with_seed(15);
    let mut families = BTreeSet::new();
    let count = |puzzle: &Puzzle| solve::count(puzzle, 50, &Budget::unlimited()).count;
    let all = Vec::from_iter(variants::samples::about_digits());
    for (round, &family) in all.iter().cycle().take(all.len() * 4).enumerate() {
        let size =
            if family.keyword == "windoku" { 9 } else { [4, 6, 9, 6][round / all.len() % 4] };
        let puzzle = random_puzzle(family, size, &mut rng);
        let shared =
            LinkedPuzzle { title: Some("a\nb #1".into()), ..LinkedPuzzle::new(puzzle.clone()) };
        let link = export(&shared, [Site::SudokuPad, Site::FPuzzles][round % 2]).unwrap();
        let text = imported(&link);
        assert!(!text.contains("draw "), "{text}");
        let back = Puzzle::parse(&text.replace("unchecked:", "#"));
        assert_eq!(back.givens, puzzle.givens);
        assert_eq!(back.rules.geometry.boxes, puzzle.rules.geometry.boxes);
        assert_eq!(count(&back), count(&puzzle), "{}", family.keyword);
        families.extend(back.rules.constraints.iter().map(|it| it.family));
    }
    for family in all {
        // Without any dots, `all-white` comes back under its older name.
        let keyword = family.keyword;
        assert!(families.contains(&family.id()) || keyword == "all-white", "{keyword}");
    }
}

#[test]
fn a_little_killer_comes_back() {
    let puzzle = Puzzle::parse(&with_grid("sum 6: r3c1 r2c2 r1c3", 4));
    let link = export(&LinkedPuzzle::new(puzzle.clone()), Site::SudokuPad).unwrap();
    assert_eq!(Puzzle::parse(&imported(&link)).fingerprint(), puzzle.fingerprint());
}

#[test]
fn lines_that_sudokupad_does_not_know_are_drawn_too() {
    let lines = "whisper 3: r2c1 r2c2\nrenban: r1c1 r1c2\n";
    let shared = LinkedPuzzle::new(Puzzle::parse(&format!("{lines}{}", "....\n".repeat(4))));
    let json = exported(&shared, Site::SudokuPad);
    let drawn = |index: usize| (&json["line"][index]["lines"][0], &json["line"][index]["outlineC"]);
    assert_eq!(drawn(0), (&json!(["R1C1", "R1C2"]), &json!("#F067F0")));
    assert_eq!(drawn(1), (&json!(["R2C1", "R2C2"]), &json!("#67F067")));
    assert_eq!([&json["whispers"][0]["value"], &json["text"][0]["value"]], ["3", "±3"]);
    assert!(imported(&export(&shared, Site::SudokuPad).unwrap()).ends_with(lines));
}

#[test]
fn a_payload_from_the_javascript_library() {
    let link = "https://sudokupad.app/fpuz\
                N4IgzglgXgpiBcAWANCALhNAbO90lQHMAnCAEwQG1LQA3AQywFdcBGIiWmAOwTWJ\
                YBfZMGGiRggLrIaYuROmyJy0YvHq5kyYKA==";
    assert!(imported(link).starts_with("title: t\n\n1 . | . .\n"));
}

#[test]
fn one_diagonal_is_a_rule_of_its_own() {
    let text = imported(&link_with("diagonal+", json!(true)));
    assert!(text.contains("rules: rising-diagonal"), "{text}");
}

#[test]
fn drawings_and_instructions_come_back_as_they_were() {
    let text = r#"instructions: Normal rules apply; # is not a comment,
  and neither is this: see r1c1.

. . | . .
. . | . .
----+----
. . | . .
. . | . .

renban: r1c1 r1c2

draw shade: r1c1 r2c2 colour=#FFA0A0
draw marks: r4c4 "1 2"
draw line: r1c1 r1c2 colour=#FF0000 width=0.4
draw cage: r3c3 r3c4 "<b> # \"7\""
draw circle: r1c1 r2c2 "3" fill=#00FF0080 width=0.3 angle=45
draw text: r0c1.5 "→" width=0.7
"#;
    let linked = linked(text);
    let linked = LinkedPuzzle { source: None, unchecked: Some("More.".into()), ..linked };
    assert_eq!(exported(&linked, Site::SudokuPad)["line"].as_array().unwrap().len(), 1);
    assert_eq!(
        imported(&export(&linked, Site::SudokuPad).unwrap()).replace("unchecked: More.\n", ""),
        text
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    for (link, cause) in [
        (link_with("quadruple", json!([{}])), "quadruple"),
        (link_with("metadata", json!({"norowcol": true})), "may repeat"),
        (link_with("odd", json!([{"cell": "R9C9"}])), "R9C9"),
        (link_with("title", json!("a".repeat(5 << 20))), "4 MiB"),
        ("https://f-puzzles.com/?load=N4Igzg".into(), "damaged"),
    ] {
        let error = crate::link::import(&link, &Budget::unlimited()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn sudokupad_is_left_nothing_to_guess_or_to_swallow() {
    let words = "A knight's move. r1c1<r1c2 < 5, &amp; R&D";
    let json = for_sudokupad(&format!(
        "instructions: {words}\nrules: anti-king\ndraw cage: r1c1 \"hint: odd\""
    ));
    assert_eq!(
        [&json["antiknight"], &json["antiking"], &json["cage"][0]["unique"]],
        [false, true, false]
    );
    assert_eq!(json["ruleset"], "A knight's move. r1c1&lt;r1c2 < 5, &amp;amp; R&amp;D");
    assert_eq!(json["cage"][0]["value"], "hint:\u{a0}odd");
    let back = super::import(json).unwrap();
    assert_eq!((back.instructions.unwrap(), &*back.drawings[0].text), (words.into(), "hint: odd"));
}

#[test]
fn digits_and_pencil_marks_are_shown_and_come_back_once() {
    let json = for_sudokupad("digits 1,2: r1c1");
    let cell = &json["grid"][0][0];
    assert_eq!([&cell["givenPencilMarks"], &cell["centerPencilMarks"]], [&json!([1, 2]); 2]);
    assert!(imported(&link_to(json)).ends_with("\n\ndigits 1,2: r1c1\n"));
}

#[test]
fn a_large_grid_has_letters_in_sudokupad_and_numbers_in_f_puzzles() {
    let solution = random_grid(16, &mut fastrand::Rng::with_seed(1));
    let puzzle = Puzzle::new(Rules::classic(Geometry::usual(16)), solution.clone());
    let linked =
        LinkedPuzzle { solution: Some(solution.clone()), ..LinkedPuzzle::new(puzzle.without([0])) };
    let highest = (1..256).find(|&cell| solution[cell] == 16).unwrap();
    for (site, given, solved) in
        [(Site::SudokuPad, json!("G"), json!("g")), (Site::FPuzzles, json!(16), json!(16))]
    {
        let json = exported(&linked, site);
        assert_eq!(json["grid"][highest / 16][highest % 16]["value"], given);
        assert_eq!(json["solution"][highest], solved);
        assert_eq!(
            imported(&export(&linked, site).unwrap()),
            Imported::from(linked.clone()).text()
        );
    }
    assert!(export(&linked, Site::SudokuPad).unwrap().ends_with("?setting-toolletter=1"));
}

#[test]
fn nothing_lies_beyond_the_margin_or_on_top_of_something_else() {
    let clues = "sandwich 5: r1 left\nx-sum 10: r1 left\nskyscraper 3: r1 left";
    let json = for_sudokupad(clues);
    assert_eq!(placed(&json, "text"), ["R0.67C0 5", "R1C0 10", "R1.33C0 3"]);
    assert!(json.get("sandwichsum").is_none());
    assert!(imported(&link_to(json)).ends_with(&format!("\n{clues}\n")));

    let far = "draw text: r-1c3 \"far\"";
    assert_eq!(placed(&for_sudokupad(far), "text"), ["R0C3 far"]);
    let crowded = linked(&with_grid(&format!("{far}\nsandwich 5: c3"), 6));
    assert!(export(&crowded, Site::FPuzzles).unwrap_err().contains("r0c3 is taken"));
    assert!(export(&crowded, Site::SudokuPad).unwrap().contains("/scl"));

    let cages = for_sudokupad("cage 3: r1c1 r1c2\nsum 6: r1c1 r1c2 r1c3");
    assert_eq!(placed(&cages, "text"), ["R0.67C1.8 Σ6"]);
    let rules = cages["ruleset"].as_str().unwrap();
    assert!(rules.contains("black cage cannot repeat") && rules.contains("blue cage"), "{rules}");
}

#[test]
fn clones_keep_their_labels_and_lines_their_width() {
    let json =
        for_sudokupad("clone: r1c1 | r4c4\nclone: r2c1 | r5c5\ndraw line: r6c1 r6c2 width=0.2");
    assert_eq!(placed(&json, "text"), ["R1.33C1 A", "R2.33C1 B", "R4.33C4 A", "R5.33C5 B"]);
    assert_eq!(json["line"][0]["width"], 0.4);
}

#[test]
fn the_rules_define_their_helpers_and_keep_a_rule_that_has_no_mark() {
    let rules = |lines: &str| for_sudokupad(lines)["ruleset"].as_str().unwrap().to_owned();
    let helpers = "define one(c): c[0]\ndefine two-of(c): 10 * one(c) + c[1]\nrequire: two_of([r1c1, r1c2]) > 40";
    assert!(
        rules(helpers)
            .ends_with("> 40. Here one(c) is c[0]. Here two_of(c) is 10 * one(c) + c[1].")
    );
    let lines = "instructions: As usual.\nrequire: r1c1 > r1c2";
    assert_eq!(rules(lines), "As usual.\nThis must be true: r1c1 > r1c2.");
    assert_eq!(rules(&format!("{lines}\ndraw require: nothing")), "As usual.");
}

#[test]
fn notes_for_sudokupad_are_read_as_what_they_say() {
    let solution = "1234341221434321";
    let clear = "#00000000";
    for link in [
        link_with("solution", json!(solution)),
        link_with("metadata", json!({"solution": solution})),
        link_with(
            "cage",
            json!([{"cells": ["R1C1"], "value": format!("solution: {solution}"), "fontC": clear}]),
        ),
    ] {
        assert!(imported(&link).ends_with(&format!(". .\n\nsolution: {solution}\n")));
    }
    let notes = json!({"antiknight": true, "rules": ["One.", "Two."], "author": "A # B"});
    let text = imported(&link_with("metadata", notes));
    assert!(text.starts_with("author: \"A # B\"\ninstructions: One.\n  Two.\n"), "{text}");
    assert!(text.contains("\nrules: anti-knight\n"), "{text}");
    let author = crate::read::read_all(&text)[0].section_info.author.unwrap();
    assert_eq!(author.of(&text), "A # B");
}

#[test]
fn the_negative_rule_for_other_ratios_is_not_taken_for_all_black() {
    let mut json = for_sudokupad("rules: all-black\nblack 3: r1c1 r1c2");
    assert!(json.get("negative").is_none());
    json.as_object_mut().unwrap().remove("puzzle-ls:all-black").unwrap();
    json["negative"] = json!(["ratio"]);
    let back = super::import(json).unwrap();
    assert!(
        back.unchecked.unwrap().ends_with("ratio 1:3.") && back.puzzle.rules.constraints.len() == 1
    );
}

#[test]
fn a_small_extra_region_is_only_drawn() {
    assert!(for_sudokupad("extra-region: r1c1 r2c4").get("extraregion").is_none());
    assert!(for_sudokupad("extra-region: r1c1-r6c6").get("extraregion").is_some());
}

#[test]
fn each_way_of_writing_fog_is_read() {
    let cage = |value: &str| json!([{"cells": ["R1C1"], "value": value}]);
    for (link, line) in [
        (link_with("foglight", json!(["R1C1", "R2C3"])), "fog: r1c1 r2c3"),
        (link_with("cage", cage("FOGLIGHT")), "fog: r1c1"),
        (link_with("fogofwar", json!(["R1C1"])), "fog: r1c1 r1c2 r2c1 r2c2"),
        (link_with("cage", cage("FOW")), "fog: r1c1 r1c2 r2c1 r2c2"),
    ] {
        assert!(imported(&link).ends_with(&format!("\n\n{line}\n")), "{}", imported(&link));
    }
}
