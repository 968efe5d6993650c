use expect_test::expect;
use syntax::Span;

use crate::fixture::{Fixture, sudoku};
use crate::{Declaration, Notation};

const EMPTY: &str = "\n....\n....\n....\n....\n";

/// The cursor is at the `$`.
fn at_cursor(text: &str) -> (Fixture, usize) {
    (sudoku(&(text.replace('$', "") + EMPTY)), text.find('$').unwrap())
}

/// Each diagnostic but the count of solutions, with the text that it underlines.
fn findings(fixture: &Fixture) -> String {
    let diagnostics = fixture.diagnostics().into_iter();
    let lines = diagnostics
        .filter(|it| it.code.name() != "multiple-solutions")
        .map(|it| format!("[{}] {}: {}\n", it.span.of(fixture.text()), it.code.name(), it.message));
    lines.collect()
}

#[test]
fn mistakes_are_pointed_at() {
    let rules = [
        "require: sum(rwos[0]) > 3",
        "require: r1c1 = 3",
        "require: r1c1/2 == 1",
        "require: all(c > 1 for c in rows[0]",
        "require: r1c1 + == 3",
        "require: r5c1 == 3",
        "require: abs(r1c1, r1c2) == 3",
        "require: sum(rows[0][:r1c1]) == 3",
        "require: [c for c in grid if c > 2][0] == 3",
        "require: [c > 1 for c in rows[0]]",
        "require: slow-thermo(rows[0])",
        "require: r1c1 % 0 == 1",
        "require: r1c1 + r1c2 > 8",
        "require: sum(rows[0]) == 10",
        "require r1c1 == 2",
        "define f(cells): cells + 1 == 5\nf: r1c1 r1c2\nf: r2c1 r2c2",
        "define f(cells): sum(cells[:cells[0]]) == 1",
        "define f(cells): f(cells)",
        "define f(cells): cells[2] == 1\nf: r1c1 r1c2",
        "define f(a, b, n): sum(a) == sum(b) + n\nf 1: r1c1 r1c2",
        "define f(cells, n): sum(cells) == n\nf: r1c1 | r1c2",
        "define f(cells) sum(cells[1:]) == 3",
        "define f(cells, cells): 1",
        "define small(cells): sum(cells) < 4\nsmal: r1c1 r1c2",
        "define f(cells): sum(cells) < 4\ndraw f: lien",
    ];
    let all = rules.map(|rule| findings(&sudoku(&format!("{rule}\n{EMPTY}"))));
    expect![[r#"
        [rwos] bad-directive: `rwos` is not a known name; did you mean `rows`?
        [=] bad-directive: write `==` instead of `=`
        [/] bad-directive: there is no exact division; multiply the other side instead, or write `div(a, b)`, which rounds down
        [(] bad-directive: this bracket is never closed; add a `)`
        [==] bad-directive: expected a number, a cell or a name, but found `==`
        [r5c1] bad-directive: r5c1 is outside the grid, which is 4 by 4
        [abs] bad-directive: `abs` is written as `abs(number)`, but here it has 2 arguments
        [r1c1] bad-directive: a slice cannot depend on a digit; try every value instead, as in `any(r1c1 == n and … for n in range(1, size + 1))`
        [[c for c in grid if c > 2]] bad-directive: the items of `[c for c in grid if c > 2]` depend on digits, so they have no fixed places; go through them with `any(…)` or `all(…)` instead
        [[c > 1 for c in rows[0]]] bad-directive: a rule must be true or false, but this is a list; put it inside `all(…)` or `any(…)`
        [slow-thermo] bad-directive: `slow-thermo` is written as `slow_thermo` in an expression, where `-` subtracts
        [0] bad-directive: this is 0, and nothing can be divided by 0
        [require: r1c1 + r1c2 > 8] no-solution: no solution: this rule can never hold, whatever the digits are
        [require: sum(rows[0]) == 10] redundant-rule: this requirement holds in every grid, so it rules nothing out
        [require r1c1 == 2] syntax: this line needs a colon; write `require:` before the value
        [cells] bad-directive: `cells` is a list, but a number is needed here; use one item, as in `cells[0]`, or a total, as in `sum(cells)`
        [cells[0]] bad-directive: a slice cannot depend on a digit; try every value instead, as in `any(cells[0] == n and … for n in range(1, size + 1))`
        [f] bad-directive: `f` cannot use itself; a definition can only use those above it
        [f: r1c1 r1c2] bad-directive: `f` needs at least 3 cells, but this line has 2
        [f 1: r1c1 r1c2] bad-directive: `f` takes 2 groups of cells and 1 number, but this line has 1 group of cells and 1 number; write it as `f n: a | b`
        [f: r1c1 | r1c2] bad-directive: `f` takes 1 group of cells and 1 number, but this line has 2 groups of cells and no numbers; write it as `f n: cells`
        [sum] bad-directive: a colon must come after the parameters
        [cells] bad-directive: there is already a parameter called `cells`
        [smal] unknown-directive: `smal` is not a directive; did you mean `small`? (it may be a rule, so the puzzle has not been solved)
        [lien] bad-directive: `lien` is not a way to draw a rule; did you mean `line`?
    "#]].assert_eq(&all.concat());
}

#[test]
fn a_broken_rule_shows_its_failing_part() {
    let rules = [
        "define square(cells): all(a + b in [4, 9] for a, b in pairwise(cells))\nsquare: r1c1-r1c3",
        "require: r1c1 * r1c2 - r1c3 == r2c1 + 1",
        "require: r1c1 + r1c2 + r4c4 < 4",
        "require: all(c != 2 or any(a == 1 for a in moved(c, -1, 0)) for c in rows[1])",
        "require: distinct([r1c1, r1c3, r2c1, r3c2])",
        "require: sum(c % 2 == 0 for c in rows[0][:3]) == 2",
        "require: whisper([r1c1, r1c2, r2c1])",
    ];
    let all = rules.map(|rule| findings(&sudoku(&format!("{rule}\n\n314.\n2...\n.3..\n....\n"))));
    expect![[r#"
        [1] broken-constraint: the square rule is broken: r1c2 + r1c3 is 5, which is not in [4, 9]
        [4] broken-constraint: the square rule is broken: r1c2 + r1c3 is 5, which is not in [4, 9]
        [3] broken-constraint: a requirement is broken: r1c1 * r1c2 - r1c3 is -1, but r2c1 + 1 is 3
        [1] broken-constraint: a requirement is broken: r1c1 * r1c2 - r1c3 is -1, but r2c1 + 1 is 3
        [4] broken-constraint: a requirement is broken: r1c1 * r1c2 - r1c3 is -1, but r2c1 + 1 is 3
        [2] broken-constraint: a requirement is broken: r1c1 * r1c2 - r1c3 is -1, but r2c1 + 1 is 3
        [3] broken-constraint: a requirement is broken: r1c1 + r1c2 + r4c4 is between 5 and 8, which is not less than 4
        [1] broken-constraint: a requirement is broken: r1c1 + r1c2 + r4c4 is between 5 and 8, which is not less than 4
        [3] broken-constraint: a requirement is broken: r2c1 is 2; r1c1 is 3, not 1
        [2] broken-constraint: a requirement is broken: r2c1 is 2; r1c1 is 3, not 1
        [3] broken-constraint: a requirement is broken: r1c1 and r3c2 are both 3
        [3] broken-constraint: a requirement is broken: r1c1 and r3c2 are both 3
        [3] broken-constraint: a requirement is broken: `sum(c % 2 == 0 for c in rows[0][:3])` is 1, not 2
        [1] broken-constraint: a requirement is broken: `sum(c % 2 == 0 for c in rows[0][:3])` is 1, not 2
        [4] broken-constraint: a requirement is broken: `sum(c % 2 == 0 for c in rows[0][:3])` is 1, not 2
        [1] broken-constraint: a requirement is broken: `whisper([r1c1, r1c2, r2c1])` cannot be true with 1 in r1c2 and 2 in r2c1
        [2] broken-constraint: a requirement is broken: `whisper([r1c1, r1c2, r2c1])` cannot be true with 1 in r1c2 and 2 in r2c1
    "#]].assert_eq(&all.concat());
}

#[test]
fn a_half_typed_rule_is_one_note_and_the_grid_is_still_checked() {
    let rule = "define low(cells, n): all(c <= n and (\n    c != 2) for c in cells)\nlow 3: r3c1 r3c2\n\
                require: sum(rows[3][:2]) > r4c4";
    for end in 1..=rule.len() {
        let mut fixture = sudoku(&format!("{}\n\n11..\n....\n....\n....\n", &rule[..end]));
        fixture.cursor = Some(end);
        let codes = fixture.codes();
        let others = Vec::from_iter(codes.iter().filter(|&&code| code != "duplicate-digit"));
        assert!(codes.len() == others.len() + 2, "{}\n{}", &rule[..end], findings(&fixture));
        assert!(
            matches!(others[..], [] | [&"unfinished"]),
            "{}\n{}",
            &rule[..end],
            findings(&fixture)
        );
    }
}

#[test]
fn nothing_that_was_meant_as_part_of_a_rule_is_dropped_in_silence() {
    let grid = "1234\n3412\n2143\n4321\n";
    for rule in ["r1c1 < 2\n  and r1c2 > 3", "r1c2 == 2\n+ r1c1", "r1c1 == (1\n  )\n  * 2"] {
        assert!(
            sudoku(&format!("require: {rule}\n{grid}")).codes().contains(&"broken-constraint"),
            "{rule}"
        );
    }
    assert_eq!(sudoku(&format!("require: sum([r1c3-r1c1]) == 2\n{grid}")).codes(), ["ambiguous"]);
    sudoku(&format!("require: r1c2-r1c1 == 1 // 2 cells\n+--+--+\n{grid}")).clean();
}

#[test]
fn notes_and_labels_of_older_files_keep_their_meaning() {
    for line in [
        "require: a pencil (2B)",
        "require: thermo, arrow",
        "define terms: see page 2",
        "draw me: \"a sheep\"",
    ] {
        let codes = sudoku(&format!("{line}\n{EMPTY}")).codes();
        assert_eq!(codes, ["unknown-directive", "multiple-solutions"], "{line}");
    }
    sudoku("require: 1234341221434321\ndefine: 1234341223414123\n").clean();
}

#[test]
fn definitions_ahead_of_the_titles_serve_every_section_and_hide_built_in_names() {
    let grid = "1234\n3412\n2143\n4321\n";
    let text = format!(
        "define thermo(cells): cells[0] > cells[1]\n\ntitle: A\n{grid}thermo: r1c2 r1c1\n\n\
         title: B\n{grid}thermo: r1c1 r4c1\ndefine thermo(cells): cells[0] * 4 == cells[1]\n"
    );
    sudoku(&text).clean();
    let without_cells = sudoku(&format!("define first(n): r1c1 == n\nfirst 2:\n{grid}"));
    assert_eq!(without_cells.codes(), ["broken-constraint"]);
}

#[test]
fn names_are_completed_and_explained() {
    let labels = |text| {
        let (fixture, offset) = at_cursor(text);
        Vec::from_iter(
            fixture.document.completions(offset, fixture.env()).into_iter().map(|it| it.edit.text),
        )
    };
    assert_eq!(labels("define f(cells): all(ce$ for cell in cells)"), ["cell", "cells"]);
    assert_eq!(labels("define pair-up(c): 1\nrequire: r1c1 == len(pai$"), ["pair_up", "pairwise"]);
    assert_eq!(labels("define zig(cells, n): sum(cells) == n\nzig$"), ["zig "]);

    let signature = |text| {
        let (fixture, offset) = at_cursor(text);
        let signature = fixture.document.signature(offset, fixture.env()).unwrap();
        format!("{} at {}", signature.label, signature.parameters[signature.active])
    };
    assert_eq!(
        signature("require: any(moved(r1c1, [1, 2][0], $"),
        "moved(cell, down, right) at right"
    );
    assert_eq!(signature("define f(a, b, n): sum(a + b) == n\nf 3: r1c1 | $"), "f n: a | b at b");

    let (fixture, offset) = at_cursor("require: len(ki$ng(r1c1)) == r1c1");
    let (_, hover) = fixture.document.hover(offset, fixture.env()).unwrap();
    assert!(hover.render(Notation::Plain).starts_with("king(cell)\n\nThe cells that share"));
}

#[test]
fn renaming_follows_a_name_through_the_sections() {
    let (fixture, offset) = at_cursor(
        "define lo$w(cells): all(c < 3 for c in cells)\ndraw low: shade\n\n\
         title: A\nlow: r1c1\nrequire: low([r2c2]) and any(low > 1 for low in rows[0])",
    );
    let Fixture { document, .. } = &fixture;
    assert_eq!(document.references(offset, Declaration::LeftOut, fixture.env()).len(), 3);
    let renamed = fixture.edited(&document.rename(offset, "very-low", fixture.env()).unwrap());
    let expected = fixture.text().replacen("low", "very-low", 3).replace(": low(", ": very_low(");
    assert_eq!(renamed.text(), expected);
    let used = fixture.text().find("low: r1c1").unwrap();
    assert_eq!(document.definition(used, fixture.env()), Some(Span::at(7, 3)));
    for taken in ["all2 x", "any", "r1c1"] {
        assert!(document.rename(offset, taken, fixture.env()).is_err(), "{taken}");
    }
    let variable = fixture.text().find("c < 3").unwrap();
    assert!(document.rename(variable, "all", fixture.env()).is_ok());
}

#[test]
fn formatting_leaves_an_expression_and_its_comments_alone() {
    let body = "all(c<3   // low: 1 or 2\n  # a note\n      for c in cells[0:2])  # done\n";
    let fixture = sudoku(&format!("Define  Low(cells) :{body}Low  :r1c1\n{EMPTY}"));
    let formatted = fixture.edited(&fixture.document.format(fixture.env()).unwrap());
    assert!(
        formatted.text().starts_with(&format!("define Low(cells): {body}Low: r1c1\n")),
        "{}",
        formatted.text()
    );
}

#[test]
fn a_comment_that_reads_as_a_divisor_is_an_error_with_two_fixes() {
    let defined =
        |body: &str| sudoku(&format!("define f(cells, n): {body}\nf 2: r1c1 r3c3\n{EMPTY}"));
    for (body, divided) in [
        (
            "cells[0] == sum(cells[1:]) // len(cells[1:])",
            "cells[0] == div(sum(cells[1:]), len(cells[1:]))",
        ),
        ("1 + 2 * -cells[0] // -n > 3 # why", "1 + div(2 * -cells[0], -n) > 3 # why"),
        (
            "all(c // d < n for c, d in zip(cells, cells[1:]))",
            "all(div(c, d) < n for c, d in zip(cells, cells[1:]))",
        ),
        ("(n == cells[0] // (n - 1)\n  or n > 5)", "(n == div(cells[0], (n - 1))\n  or n > 5)"),
    ] {
        let fixture = defined(body);
        assert_eq!(fixture.codes(), ["syntax"], "{body}");
        assert_eq!(fixture.fix("Divide").text(), defined(divided).text());
        assert_eq!(fixture.fix("Make it a comment").text(), fixture.text().replace("//", "#"));
    }
    for comment in
        ["// sum of the cells", "// 2 cells", "// low", "// n: a number", "// -----", "//"]
    {
        assert_eq!(defined(&format!("cells[0] > n {comment}")).codes(), ["multiple-solutions"]);
    }
}

#[test]
fn renaming_a_default_renames_its_overrides() {
    let text =
        format!("define f(c): c[0] == 1\nf: r1c1\n\ntitle: a\ndefine f(c): c[0] > 1\n{EMPTY}");
    let fixture = sudoku(&text);
    for offset in [text.find("f(").unwrap(), text.rfind("f(").unwrap()] {
        let renamed = fixture.edited(&fixture.document.rename(offset, "g", fixture.env()).unwrap());
        assert_eq!(renamed.text(), text.replace("f(", "g(").replace("f:", "g:"));
        assert!(renamed.messages()[0].contains("216 solutions"));
    }
    // The new name would override the default that the puzzle uses.
    let other = sudoku(&text.replace("a\ndefine f", "a\ndefine g"));
    let offset = other.text().find("g(").unwrap();
    assert!(other.document.rename(offset, "f", other.env()).is_err());
}

#[test]
fn removing_a_rule_keeps_every_comment() {
    let fixture =
        sudoku(&format!("require: (r1c1 == r1c2  # a\n  # b\n  and r2c2 > 0)  # c\n\n{EMPTY}"));
    assert_eq!(fixture.fix("Remove the requirement").text(), format!("# a\n# b\n# c\n\n{EMPTY}"));
}

#[test]
fn a_missing_item_is_said_in_cells() {
    let message = |lines: &str| sudoku(&format!("{lines}\n{}", ". . . .\n".repeat(4))).messages();
    for (lines, expected) in [
        (
            "define f(a, b): a[0] < b[-2]\nf: r1c1 | r1c2",
            "`f` needs at least 2 cells for `b`, but this line has 1",
        ),
        (
            "define f(a): a[len(a)] > 1\nf: r1c1",
            "`a[len(a)]` needs at least 2 cells, but `a` has 1",
        ),
        (
            "require: king(r1c1)[3] > 1",
            "`king(r1c1)[3]` needs at least 4 cells, but `king(r1c1)` has 3",
        ),
    ] {
        assert_eq!(message(lines), [expected]);
    }
}

#[test]
fn in_as_a_test_of_place_gets_a_note_whose_fix_asks_about_the_place() {
    let with = |rule: &str| {
        let grid = ". 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";
        sudoku(&format!("define f(cells): {rule}\nf: r1c1 r1c2\n{grid}"))
    };
    let only_these = with("sum(c not in cells for c in grid) == 14");
    assert_eq!(only_these.codes()[0], "compares-digits");
    let mended = only_these.fix("Change to `not among(c, cells)`");
    assert_eq!(mended.codes(), ["redundant-rule"]);
    with("all(c not in cells for c in [r3c3, r3c4])").clean();
    with("sum(c for c in rows[0] if among(c, [d for d in cells if d > 1])) == 2").clean();
}
