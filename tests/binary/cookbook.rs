//! The recipes in the manual. Those of docs/rules.md come with digits that they allow and forbid.

use crate::program::run;

const PAGE: &str = include_str!("../../docs/rules.md");

struct Recipe {
    name: String,
    rules: String,
    allowed: String,
    forbidden: String,
}

impl Recipe {
    fn parse(section: &str) -> Recipe {
        let (name, rest) = section.split_once('\n').unwrap();
        let (_, rest) = rest.split_once("```text\n").expect(name);
        let (rules, rest) = rest.split_once("```\n\nAllows `").expect(name);
        let (allowed, rest) = rest.split_once("`, but not `").expect(name);
        let (forbidden, _) = rest.split_once('`').expect(name);
        Recipe {
            name: name.into(),
            rules: rules.into(),
            allowed: allowed.into(),
            forbidden: forbidden.into(),
        }
    }
}

fn recipes() -> Vec<Recipe> {
    let page = PAGE.replace("\r\n", "\n");
    let (_, cookbook) = page.split_once("\n## Cookbook\n").unwrap();
    cookbook.split("\n### ").skip(1).map(Recipe::parse).collect()
}

/// The codes that `check` gives a 9 by 9 puzzle with `corner` at its top left. A `/` ends a row.
fn codes(rules: &str, corner: &str) -> Vec<String> {
    let mut text = format!("{rules}\n");
    let mut rows = corner.split('/');
    for _ in 0..9 {
        text.push_str(&format!("{:.<9}\n", rows.next().unwrap_or("")));
    }
    let outcome = run("check --format json --language sudoku -", &text);
    let mut codes = Vec::new();
    for line in outcome.out.lines() {
        let diagnostic: serde_json::Value = serde_json::from_str(line).unwrap();
        codes.push(diagnostic["code"].as_str().unwrap().to_owned());
    }
    codes.dedup();
    codes
}

#[test]
fn the_cookbook_has_twenty_recipes() {
    assert_eq!(recipes().len(), 20);
}

#[test]
fn each_recipe_allows_its_first_filling() {
    for recipe in recipes() {
        let found = codes(&recipe.rules, &recipe.allowed);
        assert_eq!(found, ["multiple-solutions"], "{}", recipe.name);
    }
}

#[test]
fn each_recipe_forbids_its_second_filling() {
    for recipe in recipes() {
        let found = codes(&recipe.rules, &recipe.forbidden);
        assert_eq!(found, ["broken-constraint"], "{}", recipe.name);
    }
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").filter_map(move |block| block.strip_prefix(language))
}

fn verdict(text: &str) -> serde_json::Value {
    let outcome = run("solve --format json --language sudoku -", text);
    serde_json::from_str::<serde_json::Value>(&outcome.out).expect(text)["verdict"].take()
}

#[test]
fn each_recipe_for_something_hidden_can_be_solved() {
    let (_, cookbook) = include_str!("../../docs/hidden.md").split_once("## Cookbook").unwrap();
    assert_eq!(blocks(cookbook, "text").count(), 10);
    for rules in blocks(cookbook, "text") {
        assert_eq!(verdict(&format!("{rules}\n{}", "......\n".repeat(6))), "multiple", "{rules}");
    }
}

#[test]
fn the_puzzles_with_other_shapes_or_something_hidden_can_be_solved() {
    let pages = [include_str!("../../docs/shapes.md"), include_str!("../../docs/hidden.md")];
    let verdicts = pages.into_iter().flat_map(|page| blocks(page, "sudoku")).map(verdict);
    assert_eq!(Vec::from_iter(verdicts), ["unique"; 3]);
}
