use crate::Notation;
use crate::fixture::{Fixture, sudoku};

fn on_empty_grid(constraints: &str, size: usize) -> Fixture {
    sudoku(&format!("{}\n{constraints}", format!("{}\n", ".".repeat(size)).repeat(size)))
}

fn hover(fixture: &Fixture, offset: usize) -> String {
    fixture.document.hover(offset, fixture.env()).unwrap().1.render(Notation::Plain)
}

#[test]
fn suggestions_lead_from_one_constraint_to_a_unique_puzzle_without_givens() {
    for first in
        ["cage 4: r1c1 r1c2\n", "thermo: r1c1 r1c2 r2c2\n", "white: r1c1 r1c2\nx-sum 6: r3 left\n"]
    {
        let mut fixture = on_empty_grid(first, 4);
        for _ in 0..8 {
            if !fixture.codes().is_empty() {
                fixture = fixture.fix("Add `");
            }
        }
        assert!(fixture.clean().text().starts_with(&"....\n".repeat(4)));
    }
}

#[test]
fn a_clash_is_mended_by_removing_or_renumbering_a_constraint() {
    let clash = on_empty_grid("cage 3: r1c1 r1c2\ncage 4: r1c3 r1c4 # too low\n", 4);
    assert!(
        clash
            .fix("Change the cage at r1c3 to 7")
            .text()
            .ends_with("\ncage 7: r1c3 r1c4 # too low\n")
    );
    assert!(clash.fix("Remove the cage at r1c3").text().ends_with("r1c2\n# too low\n"));
    let own = on_empty_grid(
        "define total(cells, n): sum(cells) == n\ntotal 3: r1c1 r1c2\ntotal 4: r1c3 r1c4\n",
        4,
    );
    assert_eq!(own.fix("Change the total rule at r1c1 to 6").codes(), ["multiple-solutions"]);
}

#[test]
fn constraints_that_are_not_needed_can_be_removed() {
    let fixture = sudoku("..34\n3412\n..43\n4321\nodd: r1c1\nv: r1c2 r1c3\ncage 7: r1c3 r1c4\n");
    let on_top = sudoku("odd: r1c1\nv: r1c2 r1c3\n1234\n3412\n2143\n432.\n");
    assert!(on_top.assist("Remove every constraint").clean().text().trim().starts_with("1234"));
    let lean = fixture.assist("Remove every constraint").clean();
    assert!(lean.text().ends_with("4321\nodd: r1c1\n"));
    assert_eq!(
        lean.try_assist("Remove every constraint").err().unwrap(),
        "every constraint is needed to keep the puzzle easy"
    );
}

#[test]
fn a_number_is_completed_with_what_it_leaves() {
    let fixture = on_empty_grid("cage 3: r1c1 r1c2\ncage 6: r2c1 r3c1\nsum : r1c3 r2c3\n", 4);
    let completions =
        fixture.document.completions(fixture.text().find(" :").unwrap() + 1, fixture.env());
    let listed = Vec::from_iter(completions.iter().map(|it| format!("{} {}", it.label, it.detail)));
    assert_eq!(
        listed,
        ["4 Makes the solution unique", "5 Leaves 4 solutions", "6 Makes the solution unique"]
    );
}

#[test]
fn candidates_and_combinations_respect_the_whole_puzzle() {
    let fixture = on_empty_grid("cage 7: r1c1-r1c3\ncage 10: r1c4 r1c5\n", 9);
    assert!(hover(&fixture, 0).contains("Candidates: 1, 2, 4\n"));
    let cage = fixture.text().find("cage 10").unwrap();
    assert!(hover(&fixture, cage).contains("Possible combinations: 37"));
    assert!(!hover(&fixture, cage).contains("46"));
}

#[test]
fn the_lens_gives_an_estimate_past_the_limit() {
    let fixture = on_empty_grid("", 6);
    assert_eq!(
        fixture.document.summary(0, fixture.env()).unwrap(),
        "0 givens · about 3 × 10^7 solutions"
    );
}
