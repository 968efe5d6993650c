use serde_json::{Value, json};

use super::shorthand;
use crate::link::tests::{exported, imported, packed, refusal};

const SOLUTION: &str = "1234341221434321";

/// A 4 by 4 that is solved but for two pairs, whose 1 and 2 can change places in r1c1 r1c2 r3c1 r3c2.
fn puzzle(rules: &str, more: Value) -> String {
    let cell = |(cell, digit): (usize, char)| match [0, 1, 8, 9].contains(&cell) {
        true => json!({}),
        false => json!({"value": digit}),
    };
    let cells = Vec::from_iter(SOLUTION.chars().enumerate().map(cell));
    let corners = [(0, 0), (0, 2), (2, 0), (2, 2)];
    let boxes = corners
        .map(|(row, column)| corners.map(|(down, right)| [row + down / 2, column + right / 2]));
    let mut json = json!({
        "cells": Vec::from_iter(cells.chunks(4)), "regions": boxes,
        "metadata": {"rules": rules, "solution": SOLUTION},
    });
    more.as_object().unwrap().iter().for_each(|(key, it)| json[key] = it.clone());
    imported(&format!("https://sudokupad.app/scl{}", packed(&json.to_string())))
}

fn thermometer(bulb: [f64; 2], tip: [f64; 2]) -> Value {
    json!({
        "lines": [{"wayPoints": [bulb, tip], "color": "#CFCFCF", "thickness": 20}],
        "underlays": [{"center": bulb, "width": 0.8, "height": 0.8, "rounded": true, "backgroundColor": "#CFCFCF"}],
    })
}

#[test]
fn a_drawing_is_a_constraint_only_if_look_words_and_solution_agree() {
    let (left, right) = ([0.5, 0.5], [0.5, 1.5]);
    let text = puzzle("Digits grow along a thermometer.", thermometer(left, right));
    assert!(
        text.contains("\nthermo: r1c1 r1c2\n")
            && !text.contains("draw")
            && !text.contains("unchecked"),
        "{text}"
    );

    let mut bare = thermometer(left, right);
    bare["underlays"] = json!([]);
    for (rules, drawn) in [
        ("Digits grow along a thermometer.", thermometer(right, left)),
        ("Digits grow along a thermometer.", bare),
        ("The line is a mystery.", thermometer(left, right)),
    ] {
        let text = puzzle(rules, drawn);
        assert!(
            text.contains("unchecked: ")
                && text.contains("draw line: ")
                && !text.contains("thermo:"),
            "{text}"
        );
    }
}

#[test]
fn one_drawing_that_does_not_fit_stops_all_that_look_like_it() {
    let dot = |row: f64, column: f64| json!({"center": [row, column], "width": 0.3, "height": 0.3, "rounded": true, "backgroundColor": "#000000"});
    assert!(
        puzzle("Black dots.", json!({"overlays": [dot(0.5, 1.0)]}))
            .contains("\nblack: r1c1 r1c2\n")
    );
    let text = puzzle("Black dots.", json!({"overlays": [dot(0.5, 1.0), dot(0.5, 3.0)]}));
    assert!(!text.contains("\nblack:"), "{text}");
}

#[test]
fn a_cage_that_the_app_checks_is_a_rule() {
    let cage = |sum: u32| json!({"cages": [{"cells": [[0, 1], [0, 2]], "value": sum.to_string(), "sum": sum, "unique": true}]});
    assert!(puzzle("", cage(5)).contains("\ncage 5: r1c2 r1c3\n"));
    assert!(puzzle("", cage(6)).contains("\ndraw cage: r1c2 r1c3 \"6\"\n"));
}

#[test]
fn the_shorthand_is_read() {
    let json = shorthand::parse(
        r#"{ce:[[{v:1},],[,]],l:[{c:#F,c1:123456,th:123456,r:t}],t:'it\'s "so", {ok}'}"#,
    );
    assert_eq!(
        json.unwrap(),
        json!({
            "cells": [[{"value": 1}, {}], [{}, {}]],
            "lines": [{"color": "#FFFFFF", "borderColor": "#123456", "thickness": 123456, "rounded": true}],
            "title": "it's \"so\", {ok}",
        })
    );
    assert!(shorthand::parse("{t:'open").unwrap_err().contains("damaged"));
}

#[test]
fn a_padded_board_is_cut_down_to_its_grid() {
    let json = json!({
        "cells": [[{}, {"value": 3}, {}], [{}, {"value": 1}, {}], [{}, {}, {}]],
        "cages": [{"value": "solution: ????12?21"}, {"value": "title: Small"}],
    });
    let text =
        imported(&format!("https://sudokupad.app/?puzzleid=ctc{}", packed(&json.to_string())));
    assert!(text.starts_with("title: Small\n") && text.contains("size: 2x2\n"), "{text}");
    assert!(text.contains("draw text: r0c1 \"3\"") && text.ends_with("solution: 1221\n"), "{text}");
}

#[test]
fn a_compact_link_is_read() {
    let text = imported(&format!("https://sudokupad.app/scf1C{}*xtA**B*aMe", "o".repeat(13)));
    assert!(
        text.starts_with("title: A*B\nauthor: Me\n\nrules: diagonal\n\n1 2 . | . . . |"),
        "{text}"
    );
    assert!(refusal("https://sudokupad.app/scf1234567891234567891").contains("cut short"));
}

#[test]
fn a_hostile_path_is_refused() {
    let json = json!({"cells": [[{}, {}]], "lines": [{"d": "M0 0A1e300 1e300 0 1 1 9 9", "color": "#F00"}]});
    assert!(refusal(&format!("scl{}", packed(&json.to_string()))).contains("drawn path"));
}

#[test]
fn the_app_is_told_each_unit_and_each_place_of_the_solution() {
    let (_, json) = exported(
        "size: 2x4\nbox: 2x2\nnumbers: 0-3\noutside: r0c1\n0 1 | 2 3\n2 . | 0 ~\nrequire: r0c1 == 3\n",
    );
    assert_eq!(json["metadata"]["solution"], "3...0123230.");
    assert_eq!(json["metadata"]["norowcol"], true);
    assert_eq!(json["cells"][1][0]["value"], "0");
    assert_eq!(json["regions"][1], json!([[1, 2], [1, 3], [2, 2]]));
    assert!(
        json["cages"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["cells"] == json!([[2, 0], [2, 1], [2, 2]]))
    );
}

#[test]
fn without_its_source_a_link_of_ours_keeps_its_shape_and_its_fog() {
    let text = "numbers: 0-3\n\n0 1 | 2 3\n2 3 | 0 1\n----+----\n1 0 | 3 2\n3 2 | . .\n\nfog: r1c1\nreveal: r4c3 | r2c2\n";
    let (prefix, mut json) = exported(text);
    json["metadata"].as_object_mut().unwrap().remove("puzzle-ls").unwrap();
    let back = imported(&format!("{prefix}{}", packed(&json.to_string())));
    assert!(back.contains(text), "{back}");
}

#[test]
fn a_rule_that_is_stricter_than_the_words_is_not_taken() {
    let line = json!({"lines": [{"wayPoints": [[0.5, 1.5], [1.5, 1.5]], "color": "#00FF00", "thickness": 9}]});
    for (rules, is_taken) in [
        ("Whisper: neighbours differ by at least 2.", true),
        ("Whisper: neighbours differ by at least 1.", false),
        ("Whisper: neighbours differ by at least one.", false),
    ] {
        assert_eq!(puzzle(rules, line.clone()).contains("\nwhisper: "), is_taken, "{rules}");
    }
    let has_rule = |rules| puzzle(rules, json!({})).contains("rules: disjoint-groups");
    assert!(has_rule("Disjoint groups apply.") && !has_rule("There is no disjoint rule."));
}
