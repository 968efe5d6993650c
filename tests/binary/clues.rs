//! Clues, from the list to the worksheet.

use crate::program::run;

const FARM: &str = "title: Farm\nclues:\ncow: It says moo, and is #1\n\n1. árbol: Tiene hojas\n\
                    TITLE: A book's name\n\"Mission: Impossible\": A film: the first\n";

#[test]
fn only_the_word_is_hidden_and_only_the_clue_is_printed() {
    let new = run("new wordgrid --seed 1", FARM);
    assert_eq!(new.status, 0, "{}", new.err);
    let list = "\nclues:\ncow: It says moo, and is #1\nárbol: Tiene hojas\nTITLE: A book's name\n\
                \"Mission: Impossible\": A film: the first\n";
    assert!(new.out.ends_with(list) && !new.out.contains("words:"), "{}", new.out);
    assert_eq!(run("check --strict --language wordgrid -", &new.out).status, 0);
    assert!(run("solve --language wordgrid -", &new.out).out.contains("4 of 4 words found"));
    assert_eq!(run("fmt --language wordgrid -", &new.out).out, new.out);

    let sheet = run("export --to html --no-answers --language wordgrid -", &new.out).out;
    assert!(sheet.contains(">It says moo, and is #1<"));
    assert!(!sheet.contains("árbol") && !sheet.contains("Answer"));
    let with_key = run("export --to html --language wordgrid -", &new.out).out;
    assert!(with_key.contains("1.\u{a0}cow, 2.\u{a0}árbol"));
}

#[test]
fn a_list_that_looks_like_clues_is_not_hidden_whole() {
    for list in [
        "cow: It says moo",
        "pig\nhen\ncow: It says moo",
        "Cow: Moo\nPig: Oink",
        "words:\n1. cow - It says moo\n2. pig - It says oink",
        "perro (dog)\ngato (cat)",
        "cow- says moo\npig- says oink",
        "cow\tsays moo\npig\tsays oink\nhen\tlays eggs",
        "cow, says moo\npig, says oink\nhen, lays eggs",
        "cow   says moo\npig   says oink\nhen   lays eggs",
        "- árbol = tree\n- niño = child",
    ] {
        let new = run("new wordgrid", list);
        assert_eq!((new.status, new.out.as_str()), (1, ""), "{list}");
        assert!(new.err.contains("`clues:`"), "{list}: {}", new.err);
    }
    for list in ["\"cow: It says moo\"\npig", "cat, guinea pig\ndog, sea lion", "dove (2)\nowl (2)"]
    {
        let new = run("new wordgrid", list);
        assert_eq!(new.status, 0, "{}", new.err);
    }
}

#[test]
fn a_dash_or_a_tab_will_do_for_the_colon() {
    let new = run("new wordgrid", "clues:\n1.\tcow\tMoo\n- pig - Oink\nyo-yo = A toy: round");
    assert!(
        new.out.ends_with("clues:\ncow: Moo\npig: Oink\nyo-yo: A toy: round\n"),
        "{}{}",
        new.out,
        new.err
    );
}

#[test]
fn a_line_that_is_no_clue_is_never_taken_for_one_in_silence() {
    for (list, cause) in [
        ("clues:\ncow: It says moo\nand gives milk\npig: Oink", "has no clue"),
        ("clues:\ncow: It says moo\npig", "has no clue"),
        ("Unit 3 Vocabulary\n\nclues:\ncow: It says moo", "`title:`"),
        ("clues:\ncow says moo\npig says oink", "a word, a colon and a clue"),
        ("clues:\ncow: It says moo\nauthor: Writes books", "blank line above it"),
    ] {
        let new = run("new wordgrid", list);
        assert!(new.status == 1 && new.err.contains(cause), "{list}: {}", new.err);
    }
    let new = run("new wordgrid", "clues:\n- author: Writes books\n\nauthor: Ann\nwords: pig");
    assert!(new.out.starts_with("author: Ann\n"), "{}{}", new.out, new.err);
    assert!(new.out.ends_with("words:\npig\n\nclues:\n- author: Writes books\n"), "{}", new.out);
}

#[test]
fn a_heading_without_clues_below_it_is_still_a_heading() {
    let solved = run("solve --language wordgrid -", "C A T\nO W L\nH E N\n\nClues:\ncat\nowl\n");
    assert!(solved.status == 0 && solved.out.contains("2 of 2 words found"), "{}", solved.out);
}
