use base::Budget;
use serde_json::{Value, json};

use crate::link::tests::{imported, parsed, refusal};
use crate::solve;

fn link(puzzle: Value) -> String {
    let json = json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string();
    format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(&json))
}

fn four_by_four(elements: &[Value]) -> Value {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let all = Vec::from_iter([json!({"type": 0}), boxes].into_iter().chain(elements.to_vec()));
    json!({"size": 4, "constraints": all})
}

/// The lines above and below the grid.
fn lines(elements: &[Value]) -> String {
    let text = imported(&link(four_by_four(elements)));
    let is_own = |line: &&str| !line.is_empty() && !line.starts_with(['.', '-']);
    Vec::from_iter(text.lines().filter(is_own)).join("\n")
}

fn count(text: &str) -> usize {
    solve::count(&parsed(text).puzzle, 1000, &Budget::unlimited()).count
}

#[test]
fn each_kind_of_place_is_found() {
    let clue = |key: &str, place: u32, value: u32| json!([{key: place, "value": value}]);
    for (element, line) in [
        (json!({"type": 10}), "rules: falling-diagonal"),
        (json!({"type": 100, "cells": [0, 7]}), "even: r1c1 r2c4"),
        (json!({"type": 200, "clues": clue("edge", 9, 1)}), "white: r2c1 r2c2"),
        (json!({"type": 201, "clues": clue("edge", 14, 3)}), "black 3: r2c3 r3c3"),
        (json!({"type": 202, "clues": clue("edge", 1, 5)}), "v: r1c1 r1c2"),
        (
            json!({"type": 300, "thermometers": [[0, 1, 5]], "slow": true}),
            "slow-thermo: r1c1 r1c2 r2c2",
        ),
        (json!({"type": 301, "cages": [{"cells": [0, 1], "value": 0}]}), "cage: r1c1 r1c2"),
        (json!({"type": 302, "groups": [[0, 6]]}), "clone: r1c1 | r2c3"),
        (
            json!({"type": 303, "clues": [{"corner": 12, "digits": [1, 1]}]}),
            "quad 1,1: r2c2 r2c3 r3c2 r3c3",
        ),
        (json!({"type": 401, "lines": [[0, 1]], "minDifference": 3}), "whisper 3: r1c1 r1c2"),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [10, 20]}), "parity: r1c1 r1c2"),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 2]]}]}),
            "arrow: r1c1 r1c2 r1c3",
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 2, "diagonal": -1, "value": 5}]}),
            "sum 5: r1c3 r2c4",
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]}),
            "sum 5: r1c2 r2c1",
        ),
        (json!({"type": 503, "clues": clue("outerCell", 17, 2)}), "skyscraper 2: r2 right"),
        (json!({"type": 502, "clues": clue("outerCell", 33, 10)}), "x-sum 10: c3 bottom"),
    ] {
        assert_eq!(lines(&[element]), line);
    }
}

/// The counts are those of the 288 grids that a plain test of the rule lets through.
#[test]
fn rules_without_a_family_are_defined() {
    let mut grids = vec![Vec::<i32>::new()];
    for cell in 0..16 {
        let sees = |other: usize| {
            other / 4 == cell / 4
                || other % 4 == cell % 4
                || (other / 8, other % 4 / 2) == (cell / 8, cell % 4 / 2)
        };
        let grow = |grid: &Vec<i32>| {
            let fits = |digit: &i32| !(0..cell).any(|it| sees(it) && grid[it] == *digit);
            Vec::from_iter((1..=4).filter(fits).map(|digit| [&grid[..], &[digit]].concat()))
        };
        grids = grids.iter().flat_map(grow).collect();
    }
    fn unmarked_pairs(grid: &[i32]) -> impl Iterator<Item = (i32, i32)> {
        let across = (1..16).filter(|it| it % 4 < 3).map(|it| (grid[it], grid[it + 1]));
        across.chain((0..12).map(|it| (grid[it], grid[it + 4])))
    }
    type Test = fn(&[i32]) -> bool;
    let cases: [(Value, Test); 6] = [
        (json!({"type": 405, "lines": [[1, 6, 11]]}), |it| it[6] - it[1] == it[11] - it[6]),
        (json!({"type": 304, "cages": [{"cells": [1, 5, 6], "value": "21"}]}), |it| {
            it[1] == 1 && it[6] == 1
        }),
        (json!({"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": true}), |it| {
            it[1] + it[5] == it[2]
        }),
        (json!({"type": 406, "lines": [[0, 1, 2]], "groups": [18, 12]}), |it| {
            it[..3].windows(2).all(|pair| (pair[0] % 3 == 1) != (pair[1] % 3 == 1))
        }),
        (json!({"type": 16, "groups": [2, 28]}), |it| {
            [0, 1, 2, 4, 5, 6, 8, 9, 10]
                .iter()
                .all(|at| [0, 1, 4, 5].iter().any(|by| it[at + by] == 1))
        }),
        (json!({"type": 200, "clues": [{"edge": 1, "value": 3}], "negative": [3]}), |it| {
            (it[0] - it[1]).abs() == 3 && unmarked_pairs(it).all(|(a, b)| (a - b).abs() != 3)
        }),
    ];
    for (element, test) in cases {
        let text = imported(&link(four_by_four(&[element]))).replace("unchecked:", "#");
        assert_eq!(count(&text), grids.iter().filter(|it| test(it)).count(), "{text}");
    }
}

#[test]
fn a_script_is_named_and_never_copied() {
    let script = json!({"type": 1000, "definition": {"name": "Odd # ways", "backend": {"code": "alert(1)"}}});
    assert_eq!(
        lines(&[script]),
        "unchecked: This puzzle has a rule that its constraints do not state: “Odd   ways”."
    );
}

#[test]
fn what_is_switched_off_becomes_a_comment() {
    let off = [
        json!({"type": 13, "disabled": true}),
        json!({"type": 101, "cells": [1], "disabled": true}),
    ];
    assert_eq!(
        lines(&off),
        "# Switched off: Antiknight\n# rules: anti-knight\n# Switched off: Odd\n# odd: r1c2"
    );
}

#[test]
fn a_custom_grid_has_rows_and_columns_only_if_it_says_so() {
    let custom = |constraints: Value| {
        let puzzle = json!({"type": "custom", "width": 3, "height": 2, "minDigit": 0, "maxDigit": 2, "constraints": constraints});
        imported(&link(puzzle))
    };
    assert_eq!(count(&custom(json!([]))), 729);
    let text = custom(json!([{"type": 2003}]));
    assert!(text.contains("size: 2x3\n") && text.contains("numbers: 0-2\n"), "{text}");
    assert_eq!(count(&text), 12);
}

#[test]
fn entries_are_the_solution_and_show_a_missing_rule() {
    let with_givens = |givens: usize| {
        let digits = "1234341221434321".bytes().enumerate();
        let cells =
            digits.map(|(cell, digit)| json!({"value": digit - b'0', "given": cell < givens}));
        let mut puzzle = four_by_four(&[]);
        puzzle["cells"] = cells.collect();
        imported(&link(puzzle))
    };
    assert!(
        with_givens(12).starts_with("1 2 | 3 4")
            && with_givens(12).ends_with("solution: 1234341221434321\n")
    );
    assert!(with_givens(4).starts_with("unchecked: "));
}

#[test]
fn fog_comes_with_its_triggers() {
    let lights = json!({"type": 4000, "lightCells": [0]});
    assert_eq!(lines(std::slice::from_ref(&lights)), "fog: r1c1");
    let triggers = json!({
        "type": 4001, "patterns": [0, 1, 2], "overrides": [0],
        "triggers": [{"label": "A", "cells": [0]}], "effects": [{"label": "A", "cells": [15]}],
    });
    assert_eq!(lines(&[lights, triggers]), "fog: r1c1\nreveal: r1c1 | r4c4");
}

#[test]
fn cosmetics_are_drawn() {
    let line = json!({"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 2, "y": 0.5}]], "style": {"color": "#ff0000", "thickness": 0.1}});
    let text = json!({"type": 2002, "symbols": [[-0.5, 1.5]], "params": [{"type": "text", "text": "a\nb: #", "size": 0.4, "fill": "#000000"}]});
    let drawn = lines(&[line, text]);
    assert!(
        drawn.contains(
            "\ndraw line: r1c1 r1c2.5 colour=#FF0000 width=0.1\ndraw text: r1.75c0 \"a\"\ndraw text: r2.25c0 \"b: #\""
        ),
        "{drawn}"
    );
}

#[test]
fn a_fault_names_its_element() {
    for (puzzle, cause) in [
        (
            four_by_four(&[json!({"type": 101, "cells": [16]})]),
            "“Odd” cannot be imported: it has a cell that",
        ),
        (json!({"size": 4000}), "4000 by 4000"),
        (json!({"minDigit": 0, "maxDigit": 900_000_000}), "digits go from 0 to 900000000"),
    ] {
        assert!(refusal(&link(puzzle.clone())).contains(cause), "{}", refusal(&link(puzzle)));
    }
}

#[test]
fn a_region_sum_line_follows_regions_that_are_no_jigsaw() {
    let regions = json!({"type": 1, "regions": [0, 0, 1, -1, 0, 1, 1, -1]});
    let line = json!({"type": 404, "lines": [[0, 1, 2]]});
    let text = imported(&link(json!({"size": 4, "constraints": [regions, line]})));
    assert!(text.contains("\nsame-total: r1c1 r1c2 | r1c3\n"), "{text}");
}

#[test]
fn a_mark_frees_its_own_edge_from_the_negative_rule() {
    let sum = json!({"type": 202, "clues": [{"edge": 1, "value": 7}], "negative": [7]});
    assert!(lines(&[sum]).contains("every(sum)"));
    let dot = json!({"type": 200, "clues": [{"edge": 1}], "negative": [1]});
    assert!(lines(&[dot]).contains("white: r1c1 r1c2"));
}

#[test]
fn givens_that_are_switched_off_become_comments() {
    let (cells, off) =
        (json!([{"given": true, "value": 3}]), json!([{"type": 0, "disabled": true}]));
    let text = imported(&link(json!({"size": 4, "cells": cells, "constraints": off})));
    assert!(text.contains("# digits 3: r1c1") && parsed(&text).puzzle.given_cells().count() == 0);
}

#[test]
fn what_would_be_copied_many_times_is_refused() {
    let text = json!({"type": 2002, "symbols": [[0, 0]], "params": [{"type": "text", "text": "a".repeat(501)}]});
    let pill =
        json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0, 1, 2, 3, 4], "arrows": []}]});
    let areas = json!({"type": 2003, "areas": vec![json!({}); 26]});
    for (element, cause) in [(text, "too long"), (pill, "circle"), (areas, "areas")] {
        assert!(refusal(&link(four_by_four(&[element]))).contains(cause));
    }
}
