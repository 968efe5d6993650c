mod collections;
mod manual;
mod properties;
mod typing;
mod typos;

use syntax::{Edit, Span};

use super::fixture::{EXAMPLE, Fixture, sudoku, wordgrid};
use super::*;

const WORDS: &str = "A B C E\nS F C S\nA D E E\n\nwords:\nABCCED\nSEE\nABCB\n";
const KILLER: &str =
    "cage 3: r1c1 r1c2\ncage 9: r3c1 r4c1 r4c2\nodd: r1c1\n.23.\n3.1.\n2..3\n.3..\n";

impl Fixture {
    fn at(&self, needle: &str) -> usize {
        self.text().find(needle).unwrap()
    }

    fn hover(&self, needle: &str) -> String {
        self.document.hover(self.at(needle), self.env()).unwrap().1.render(Notation::Plain)
    }

    fn texts(&self, spans: impl IntoIterator<Item = Span>) -> String {
        spans.into_iter().map(|span| span.of(self.text())).collect()
    }

    fn formatted(&self) -> Fixture {
        self.edited(&self.document.format(self.env()).unwrap())
    }
}

#[test]
fn hover_on_a_sudoku() {
    let example = sudoku(EXAMPLE);
    let empty = example.hover(". | . 7");
    assert!(
        empty.starts_with("r1c3\n\nCandidates: 1, 2, 4\n\n- 3 is ruled out by r1c2 (row 1)\n"),
        "{empty}"
    );
    assert!(empty.contains("Solution: 4\n\nNext step: Hidden Single. In box"), "{empty}");
    assert!(example.hover(". | . . .\n6").contains(
        "Placed by: Hidden Single. In box 2, there is only one place for 8, so r1c6 is 8."
    ));
    assert_eq!(
        example.hover("5"),
        "r1c1\n\nGiven: 5\n\nThis is not needed: the solution is still unique without it."
    );
    assert!(
        sudoku(&EXAMPLE.replacen('5', "8", 1))
            .hover("8")
            .ends_with("8 repeats in column 1 (r4c1) and box 1 (r3c3).")
    );
    assert!(sudoku("..34\n3...\n....\n.1..").hover(".").contains("Candidates: 1, 2"));
    assert!(
        sudoku("..34\n3412\n..43\n4321")
            .hover(".")
            .contains("Digits that lead to a solution: 1, 2")
    );
}

#[test]
fn without_spoilers_no_digit_of_the_solution_shows() {
    let quiet = sudoku(EXAMPLE).without_spoilers();
    assert!(quiet.hover(". | . 7").ends_with("(box 1)\n\nNext step: Hidden Single"));
    assert!(
        quiet
            .document
            .assists(0, quiet.env())
            .iter()
            .all(|assist| !assist.title.contains("solution") && !assist.title.contains("Apply"))
    );
    let preview = |view| quiet.document.preview(0, view, quiet.env()).unwrap().2.scene;
    assert_eq!(
        preview(View { solution: true, step: Some(3), ..View::default() }),
        preview(View::default())
    );
    for text in [EXAMPLE.replacen("5 3", "5 2", 1), "..34\n3412\n..43\n4321".into()] {
        let gives_digit =
            |it: Fixture| it.fixes().iter().any(|fix| !fix.title.starts_with("Clear"));
        assert!(gives_digit(sudoku(&text)) && !gives_digit(sudoku(&text).without_spoilers()));
    }
}

#[test]
fn without_spoilers_the_editor_does_not_show_where_a_word_is() {
    let quiet = wordgrid(WORDS).without_spoilers();
    let (document, env, see) = (&quiet.document, quiet.env(), quiet.at("SEE"));
    assert_eq!(quiet.hover("SEE"), "SEE\n\nThis word is in the grid.");
    assert_eq!(quiet.hover("E E"), "r3c3\n\nThe letter E.");
    assert_eq!(document.hints(Span::whole(quiet.text()), env), []);
    assert_eq!((document.highlights(see, env), document.definition(see, env)), (vec![], None));
    assert!(document.tokens(Span::whole(quiet.text()), env).iter().all(|it| it.1 != Token::Blank));
}

#[test]
fn paper_has_its_answers_and_says_what_the_symbols_count_as() {
    let figure = |it: Fixture| {
        let quiet = it.without_spoilers();
        quiet.document.figures(quiet.document.chunks()[0], quiet.env()).remove(0).content.unwrap()
    };
    assert_eq!(figure(wordgrid("A B\nwords: AB")).keys.len(), 1);
    let from_zero =
        figure(sudoku("symbols: 0123\nnumbers: 1-4\nodd: r1c1\n.123\n2301\n1032\n3210"));
    assert_eq!(from_zero.keys.len(), 1);
    let values = "In these rules, 0 counts as 1, 1 as 2, 2 as 3 and 3 as 4.";
    assert_eq!(from_zero.rules.last().unwrap().to_string(), values);
}

#[test]
fn a_fix_that_takes_long_is_listed_without_its_search() {
    let empty = sudoku(&format!("{}\n", ".".repeat(25)).repeat(25));
    let listed = empty.document.quick_fixes(Span::point(0), empty.env());
    let [Fixes { diagnostic, searches }] = &listed[..] else { panic!("no diagnostic") };
    let [clue, search] = searches[..] else { panic!("{searches:?}") };
    assert_eq!(clue.title, "Add a clue where a solver gets stuck");
    assert_eq!(diagnostic.fixes, []);
    let small = sudoku("..34\n3412\n..43\n4321\n");
    small.edited(&small.document.run_assist(search.id, 0, small.env()).unwrap().edits).clean();
}

#[test]
fn constraints_have_hovers_highlights_and_jumps() {
    let killer = sudoku(KILLER).clean();
    assert_eq!(
        killer.hover("cage 3"),
        "The cage at r1c1\n\nThe digits must be different and add up to 3.\n\nPossible combinations: 12\n\n\
         This is not needed: the solution is still unique without it."
    );
    let own = "- The cage at r1c1: the digits must be different and add up to 3\n\
               - The odd mark at r1c1: each marked digit must be odd";
    assert!(killer.hover(".23").ends_with(own));
    assert_eq!(killer.texts(killer.document.highlights(killer.at("cage 3"), killer.env())), ".2");
    assert_eq!(killer.texts(killer.document.highlights(killer.at("3."), killer.env())), "3333");
    assert_eq!(
        killer.document.definition(killer.at("r3c1"), killer.env()),
        Some(Span::at(killer.at("2..3"), 1))
    );
}

#[test]
fn hover_and_navigation_in_a_word_grid() {
    let (words, drawing) = (wordgrid(WORDS), " ·  ·  ·  ·\n ·  ·  · [S]\n ·  ·  E  E");
    assert_eq!(
        words.hover("SEE"),
        format!("SEE\n\nFound from r2c4 to r3c3: r2c4 → r3c4 → r3c3\n\n{drawing}")
    );
    assert!(words.hover("ABCB").contains("The longest part found is ABC: r1c1 → r1c2 → r1c3"));
    assert_eq!(words.hover("E E"), "r3c3\n\nThis E is part of ABCCED and SEE.");
    assert_eq!(words.texts(words.document.highlights(words.at("SEE"), words.env())), "SEE");
    assert_eq!(
        words.document.definition(words.at("SEE"), words.env()),
        Some(Span::at(words.at("S\nA"), 1))
    );
}

#[test]
fn the_spangram_and_forbidden_words_lead_to_the_grid() {
    let words = wordgrid("rules: strands\nspangram: CAT\nforbid: TAC\nC A T\nwords: CAT");
    assert!(words.hover("CAT").contains("Found from r1c1 to r1c3"));
    assert_eq!(words.texts(words.document.highlights(words.at("TAC"), words.env())), "TAC");
}

#[test]
fn a_cage_without_a_sum_has_digit_sets() {
    let cage = sudoku("cage: r1c1 r1c2 r1c3\n1...\n....\n....\n....");
    assert!(cage.hover("cage").ends_with("Possible combinations: 123, 124, 134"));
}

#[test]
fn what_many_puzzles_share_is_bounded_and_reported_once() {
    let shared = "author: a\n".repeat(5000) + &"title: a\n".repeat(5000);
    assert_eq!(wordgrid(&shared).codes(), ["too-large"]);
    let constraints = "odd: r1c1\n".repeat(5001) + &format!("{}\n", ".".repeat(81)).repeat(3);
    assert_eq!(sudoku(&constraints).codes(), ["too-large"]);
}

#[test]
fn formatting_takes_every_line_of_a_frame_at_once() {
    assert_eq!(wordgrid("~~~\n~~\nAB\nCD").formatted().text(), "A B\nC D");
}

#[test]
fn summaries_and_hints() {
    let (example, words) = (sudoku(EXAMPLE), wordgrid(WORDS));
    assert_eq!(
        example.document.summary(0, example.env()).unwrap(),
        "30 givens · unique · easy 1.2, Hidden Single"
    );
    assert_eq!(
        words.document.summary(0, words.env()).unwrap(),
        "2 of 3 words found · rules: snake (words bend, no diagonals)"
    );
    let hints = |it: &Fixture| it.document.hints(Span::whole(it.text()), it.env());
    assert_eq!(
        hints(&example)[0],
        Hint { offset: example.at("\n"), text: "to place: 1 2 · 4 · 6 · 8 9".into() }
    );
    assert_eq!(
        Vec::from_iter(hints(&words).into_iter().map(|hint| hint.text)),
        ["r1c1 →→↓↓←", "   r2c4 ↓←"]
    );
    assert_eq!(hints(&example.with(|settings| settings.hints = false)), []);
}

#[test]
fn tokens_tell_used_letters_from_filler() {
    let words = wordgrid("rules: snake # a\nA|B\nC|D\nwords: AB");
    let tokens = words.document.tokens(Span::whole(words.text()), words.env());
    let of = |kind| words.texts(tokens.iter().filter(|it| it.1 == kind).map(|it| it.0));
    let kinds =
        [Token::Directive, Token::Text, Token::Comment, Token::Given, Token::Blank, Token::Frame];
    assert_eq!(kinds.map(of), ["ruleswords", "snakeAB", "# a", "AB", "CD", "||"]);
}

#[test]
fn completion_of_directives_values_candidates_and_words() {
    let complete = |it: &Fixture, offset| {
        Vec::from_iter(it.document.completions(offset, it.env()).into_iter().map(|it| it.edit))
    };
    assert_eq!(complete(&sudoku("ther"), 4), [Edit::new(Span::at(0, 4), "thermo: ")]);
    assert!(
        complete(&sudoku("rules: diagonal, an"), 19)
            .contains(&Edit::new(Span::at(17, 2), "anti-king"))
    );
    assert_eq!(
        complete(&sudoku(EXAMPLE), 4),
        ["1", "2", "4"].map(|digit| Edit::new(Span::at(4, 1), digit))
    );
    let words = wordgrid("C A T\nX R S\nwords:\nCAT\nCA");
    let offered = complete(&words, words.text().len());
    assert!(
        offered.contains(&Edit::new(Span::at(23, 2), "CARS"))
            && offered.iter().all(|it| it.text.starts_with("CA") && it.text != "CAT")
    );
}

#[test]
fn the_readers_fixes_mend_their_faults() {
    sudoku(&EXAMPLE.replacen("3 .", "3 4.", 1)).fix("Remove the `.` after 4").clean();
    sudoku(&EXAMPLE.replacen('.', "O", 1)).fix("Change to 0").clean();
    sudoku(&format!("titel: a\nsymmetry: rotatoinal\n{EXAMPLE}"))
        .fix("Change to title")
        .fix("Change to rotational")
        .clean();
    sudoku(&format!("date: today\n{EXAMPLE}")).fix("Make it a comment").clean();
    assert_eq!(sudoku(&".....\n".repeat(5)).fix("Set box").codes(), ["multiple-solutions"]);
    assert!(
        !sudoku(&"1..2..3..4..1...\n".repeat(16))
            .fix("Read as sixteen")
            .codes()
            .contains(&"ambiguous")
    );
    assert_eq!(
        sudoku(&format!("A..5............\n{}", "................\n".repeat(15)))
            .fix("Set symbols")
            .codes(),
        ["multiple-solutions"]
    );
    wordgrid("ABC\nD.EF\nGHI\n\nwords: BE").fix("Remove the `.` after D").clean();
    wordgrid("ABCE\nSFCS\nSEC").fix("Start the list").clean();
    wordgrid("Pets\n\nC A T\nX X X\n\nCAT\nTA")
        .fix("Start the line with `title:`")
        .fix("Remove TA")
        .clean();
    wordgrid("ABC\nFED\n\nFED\nCBA").fix("Put `words:`").clean();
    wordgrid("A B C\nD E F\n\nG H I\nJ K L").fix("Start a new puzzle").clean();
    wordgrid("3x3\nA B C\nD E F").fix("Change to 2x3").clean();
    wordgrid("directions: E\nA B\nwords: AB").fix("Set rules").clean();
}

#[test]
fn the_same_givens_twice() {
    let flat = sudoku(EXAMPLE).assist("Write on");
    assert_eq!(sudoku(&format!("{EXAMPLE}\n{}", flat.text())).codes(), ["duplicate-puzzle"]);
    sudoku(&format!(
        "{EXAMPLE}title: b\nodd: r1c1\n{EXAMPLE}title: c\nallow: duplicate-puzzle\n{EXAMPLE}"
    ))
    .clean();
}

#[test]
fn no_time_means_undecided() {
    for fixture in [sudoku(EXAMPLE), wordgrid("A B\nwords: BB")] {
        assert_eq!(
            fixture.with(|settings| settings.time_limit = std::time::Duration::ZERO).codes(),
            ["undecided"]
        );
    }
}

#[test]
fn formatting_keeps_comments_fields_and_broken_grids() {
    let messy = "TITLE:a #1
+--+--+
|21|34| # top
# between
|0000|
+--+--+ # rule
0,0,0,0
 0 0 0 1
+--+--+
";
    let neat = "title: a #1
2 1 | 3 4  # top
# between
. . | . .
----+----
# rule
. . | . .
. . | . 1
";
    let formatted = sudoku(&messy.replace('\n', "\r\n")).formatted();
    assert_eq!(formatted.text().matches("\r\n").count(), neat.lines().count());
    let is_content = |line: &&str| !line.starts_with('-');
    assert!(formatted.text().lines().filter(is_content).eq(neat.lines().filter(is_content)));
    for kept in [
        EXAMPLE,
        "1234\n...\n....\n....",
        "{\"grid\": [\n[1,0,0,0],\n[0,0,0,0],\n[0,0,0,0],\n[0,0,0,0]\n]}",
        &format!("a,{},3.5\n", ".".repeat(81)),
        "board = [[1,0,0,0],\n[0,0,0,0],\n[0,0,0,0],\n[0,0,0,0]]",
    ] {
        assert_eq!(sudoku(kept).formatted().text(), kept);
    }
    let doubtful = "CATXZ\nQDOGW\nBIRDK\nZEBRA\nCAT\nDOG";
    assert_eq!(wordgrid(doubtful).formatted().text(), doubtful);
    assert_eq!(wordgrid("Qu,a,\nb,c,d\n\n1. cab").formatted().text(), "Qu a  _\nb  c  d\n\n1. cab");
}
