use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::*;
use crate::base::Budget;
use crate::sudoku::variants::tests::{random_constraint, random_grid};
use crate::sudoku::variants::{self, FAMILIES, Family};
use crate::sudoku::{BoxShape, solve};

/// A link to an empty 4 by 4 with one more key.
fn link_with(key: &str, value: Value) -> String {
    let json = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], key: value});
    let payload = lz_str::compress_to_base64(json.to_string().as_str());
    format!("https://f-puzzles.com/?load={payload}")
}

fn untitled(puzzle: Puzzle) -> LinkedPuzzle {
    LinkedPuzzle {
        puzzle,
        title: None,
        author: None,
        instructions: None,
        drawings: Vec::new(),
        solution: None,
    }
}

fn random_puzzle(family: &Family, size: usize, rng: &mut fastrand::Rng) -> Puzzle {
    let shape = BoxShape::squarest(size);
    let mut givens = random_grid(size, rng);
    let constraints = Vec::from_iter(random_constraint(family, shape, &givens, rng));
    for digit in &mut givens {
        if rng.bool() {
            *digit = 0;
        }
    }
    let boxes = if family.keyword == "regions" {
        None
    } else if constraints.is_empty() {
        Some(BoxShape { rows: shape.columns, columns: shape.rows })
    } else {
        Some(shape)
    };
    Puzzle::new(variants::rules(size, boxes, constraints), givens)
}

#[test]
fn export_and_import_give_the_same_puzzle_as_text() {
    let mut rng = fastrand::Rng::with_seed(15);
    let mut exported = BTreeSet::new();
    let count = |puzzle: &Puzzle| solve::count(puzzle, 50, &Budget::unlimited()).count;
    for (round, &family) in FAMILIES.iter().cycle().take(FAMILIES.len() * 4).enumerate() {
        let size =
            if family.keyword == "windoku" { 9 } else { [4, 6, 9, 6][round / FAMILIES.len() % 4] };
        let puzzle = random_puzzle(family, size, &mut rng);
        let shared = LinkedPuzzle { title: Some("a\nb #1".into()), ..untitled(puzzle.clone()) };
        let link = export(&shared, [Site::SudokuPad, Site::FPuzzles][round % 2]).unwrap();
        let imported = import(&link).unwrap();
        assert_eq!(imported.drawings, [], "{}", family.keyword);
        let back = Puzzle::parse(&imported.text());
        assert_eq!(back.givens, puzzle.givens);
        assert_eq!(back.rules.boxes, puzzle.rules.boxes);
        assert_eq!(count(&back), count(&puzzle), "{}", family.keyword);
        exported.extend(back.rules.constraints.iter().map(|it| it.family));
    }
    for family in FAMILIES {
        // Without any dots, `all-white` comes back under its older name.
        assert!(
            exported.contains(&family.id()) || family.keyword == "all-white",
            "{}",
            family.keyword
        );
    }
}

#[test]
fn a_little_killer_comes_back() {
    let puzzle = Puzzle::parse(&format!("sum 6: r3c1 r2c2 r1c3\n{}", "....\n".repeat(4)));
    let link = export(&untitled(puzzle.clone()), Site::SudokuPad).unwrap();
    assert_eq!(import(&link).unwrap().puzzle.fingerprint(), puzzle.fingerprint());
}

#[test]
fn lines_that_sudokupad_does_not_know_are_drawn_too() {
    let lines = "whisper 3: r2c1 r2c2\nrenban: r1c1 r1c2\n";
    let shared = untitled(Puzzle::parse(&format!("{lines}{}", "....\n".repeat(4))));
    let json = json!(export::document(&shared).unwrap());
    let drawn = |index: usize| (&json["line"][index]["lines"][0], &json["line"][index]["outlineC"]);
    assert_eq!(drawn(1), (&json!(["R1C1", "R1C2"]), &json!("#F067F0")));
    assert_eq!(drawn(0), (&json!(["R2C1", "R2C2"]), &json!("#67F067")));
    assert_eq!([&json["whispers"][0]["value"], &json["text"][0]["value"]], ["3", "±3"]);
    assert!(import(&export(&shared, Site::SudokuPad).unwrap()).unwrap().text().ends_with(lines));
}

#[test]
fn a_payload_from_the_javascript_library() {
    let link = "https://sudokupad.app/fpuz\
                N4IgzglgXgpiBcAWANCALhNAbO90lQHMAnCAEwQG1LQA3AQywFdcBGIiWmAOwTWJ\
                YBfZMGGiRggLrIaYuROmyJy0YvHq5kyYKA==";
    assert!(import(link).unwrap().text().starts_with("title: t\n\n1 . | . .\n"));
}

#[test]
fn one_diagonal_is_a_rule_of_its_own() {
    let text = import(&link_with("diagonal+", json!(true))).unwrap().text();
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
    let chunk = crate::sudoku::read::read_all(text).swap_remove(0);
    assert_eq!(chunk.problems, []);
    let parsed = &chunk.puzzles[0];
    let linked = LinkedPuzzle {
        instructions: chunk.section_info.instructions.clone(),
        drawings: parsed.drawings.to_vec(),
        ..untitled(parsed.puzzle.clone())
    };
    assert_eq!(json!(export::document(&linked).unwrap())["line"].as_array().unwrap().len(), 1);
    assert_eq!(import(&export(&linked, Site::SudokuPad).unwrap()).unwrap().text(), text);
}

#[test]
fn what_cannot_be_read_is_named() {
    for (link, cause) in [
        (link_with("quadruple", json!([{}])), "quadruple"),
        (link_with("fogofwar", json!(["R1C1"])), "fogofwar"),
        (format!("https://sudokupad.app/scf{}", "A".repeat(60)), "`scf` format"),
        (format!("https://sudokupad.app/?puzzleid=ctc{}", "A".repeat(60)), "`ctc` format"),
        ("https://sudokumaker.app/?puzzle=N4IgZg9g".into(), "SudokuMaker"),
        ("https://example.org/penpa-edit/#m=solve&p=7VZ".into(), "Penpa"),
        (link_with("odd", json!([{"cell": "R9C9"}])), "R9C9"),
        (link_with("title", json!("a".repeat(5 << 20))), "4 MiB"),
        ("https://sudokupad.app/abc123xyz".into(), "network"),
        ("https://f-puzzles.com/?load=N4Igzg".into(), "damaged"),
    ] {
        let error = import(&link).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
