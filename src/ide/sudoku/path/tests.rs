use render::Scene;

use crate::fixture::{EXAMPLE, Fixture, sudoku};
use crate::{Band, DrawnSuggestion, ExplainedSudoku, Inquiry, View};

/// It is rated hard, and needs an XY-Wing.
const HARD: &str =
    "9..24.....5.69.231.2..5..9..9.7..32...29356.7.7...29...69.2..7351..79.622.7.86..9\n";

fn draft(lines: &str) -> Fixture {
    sudoku(&format!("{lines}\n\n{}", "......\n".repeat(6)))
}

fn summary(fixture: &Fixture) -> String {
    fixture.document.summary(0, fixture.env()).unwrap()
}

fn explain(fixture: &Fixture, up_to: Option<Band>) -> ExplainedSudoku {
    let (inquiry, document) = (Inquiry { up_to, wants_suggestions: true }, &fixture.document);
    document.explain(document.chunks()[0], inquiry, fixture.env()).puzzles.remove(0).1
}

fn finished(mut fixture: Fixture) -> Fixture {
    while fixture.codes() == ["multiple-solutions"] {
        fixture = fixture.assist("Add a clue");
    }
    fixture
}

#[test]
fn the_steps_stop_before_the_first_that_is_too_hard() {
    let [whole, part] = [None, Some(Band::Medium)].map(|band| explain(&sudoku(HARD), band));
    let first_hard = whole.path.bands.iter().position(|&band| band == Band::Hard).unwrap();
    assert_eq!(part.path.techniques, whole.path.techniques[..first_hard]);
    assert!(whole.stall.is_none() && !part.is_solved());
    let (stall, next) = (part.stall.unwrap(), &whole.steps()[first_hard]);
    assert!(next.eliminate.iter().all(|(cell, digit)| stall.candidates[*cell].contains(digit)));

    let marked = explain(&sudoku(&format!("difficulty: medium\n{HARD}")), None);
    assert!(marked.is_solved());
    assert_eq!(marked.path.techniques, whole.path.techniques);
    assert_eq!(marked.stall.unwrap().candidates, stall.candidates);
}

#[test]
fn a_suggestion_says_what_it_does_to_the_rating() {
    let hard = sudoku(&format!("difficulty: medium\n{HARD}"));
    let titles = explain(&hard, None).suggestions.unwrap().unwrap();
    assert!(titles[0].ends_with("which takes the rating from hard to medium"), "{titles:?}");
    hard.fix(&titles[0]).clean();
    let remark = hard.document.run_assist("suggest-clue", 0, hard.env()).unwrap().remark;
    assert_eq!(remark, Some(titles[0].replacen("Add", "added", 1)));
}

#[test]
fn a_rule_of_the_setters_own_is_suggested_and_a_stated_solution_is_kept() {
    let lines = "define rise(cells): cells[0] + cells[1] < cells[2]\nrise: r1c1 r1c2 r1c3\n\
        solution: 124356356124215463463215531642642531";
    let own = draft(lines).assist("Add a clue").assist("Add a clue");
    assert_eq!(own.text().matches("\nrise: ").count(), 3);
    finished(own).clean();
}

#[test]
fn removing_clues_keeps_the_band_or_stops_at_the_stated_one() {
    let easy = sudoku(EXAMPLE).assist("Remove every given");
    assert!(summary(&easy).contains("unique · easy"), "{}", summary(&easy));
    assert!(easy.text().matches('.').count() > EXAMPLE.matches('.').count());
    let refusal = easy.try_assist("Remove every given").err().unwrap();
    assert_eq!(refusal, "every given is needed to keep the puzzle easy");

    let cages = finished(draft("difficulty: easy\ncage 3: r1c1 r1c2")).clean();
    let unmarked = sudoku(&cages.text().replace("difficulty: easy", "cage 21: r6c1-r6c6"));
    assert!(summary(&unmarked.assist("Remove every constraint")).contains("unique · easy"));

    let marked = sudoku(&format!("difficulty: medium\n{HARD}")).assist("Add a clue").clean();
    let unlimited =
        sudoku(&marked.text().replace("medium", "extreme")).assist("Remove every given");
    marked.assist("Remove every given").clean();
    assert!(!summary(&unlimited).contains("medium"), "{}", summary(&unlimited));
}

#[test]
fn a_puzzle_that_is_too_easy_loses_or_changes_clues() {
    let marked = sudoku(&format!("difficulty: medium\n{EXAMPLE}"));
    assert_eq!(marked.codes(), ["wrong-difficulty"]);
    marked.assist("Make the puzzle as hard").clean();

    let lean = finished(draft("difficulty: easy\ncage 7: r1c1-r1c3"));
    let mut marked = sudoku(&lean.text().replace("easy", "hard"));
    marked.cursor = marked.text().find('\n');
    assert_eq!(marked.codes(), ["wrong-difficulty"]);
    let titles = explain(&marked, None).suggestions.unwrap().unwrap();
    assert!(titles[0].starts_with("Replace the cage"), "{titles:?}");
    marked.fix(&titles[0]).clean();
}

#[test]
fn the_shape_names_the_break_in_and_what_is_never_needed() {
    let fixture = sudoku("....\n3412\n..43\n4321\n\ncage 3: r1c1 r1c2\nodd: r1c1\neven: r2c2\n");
    let path = explain(&fixture, None).path;
    let unused = path.unused.unwrap();
    let is_listed = |noun: &str| unused.iter().any(|name| name.contains(noun));
    assert_eq!(["odd", "even", "cage"].map(is_listed), [false, true, true], "{unused:?}");
    assert!(path.words[0].starts_with("The break-in is step 1 ("), "{:?}", path.words);
}

#[test]
fn the_preview_of_a_stall_is_a_spoiler_and_its_suggestions_can_be_followed() {
    let fixture = draft("difficulty: easy\ncage 3: r1c1 r1c2");
    let view = View { stall: true, suggest: true, ..View::default() };
    let preview = |it: &Fixture| it.document.preview(0, view, it.env()).unwrap().2;
    let shown = preview(&fixture);
    let (_, words) = shown.steps.unwrap();
    assert_eq!(words, "An easy solver gets stuck after 1 step, having found 0 of 36 digits.");
    let DrawnSuggestion { offer, scene, cells } =
        shown.suggestions.unwrap().unwrap().pop().unwrap();
    let edits = fixture.document.operate(0, &offer.operation, fixture.env()).unwrap();
    let followed = fixture.edited(&edits);
    assert!(followed.text().contains(offer.title.split('`').nth(1).unwrap()));
    assert_eq!(preview(&followed).constraints[1].groups, [cells]);
    let has_new_cage = |scene: &Scene| scene.svg().contains("data-constraint=\"1\"");
    assert_eq!([&shown.scene, &scene].map(has_new_cage), [false, true]);

    let quiet = preview(&fixture.without_spoilers());
    assert!(quiet.steps.is_none() && quiet.path.is_none() && quiet.suggestions.is_none());
}

#[test]
fn under_fog_a_suggested_clue_can_be_seen() {
    let fogged = draft("fog: r1c1-r1c3 r2c1-r2c3\ncage 3: r1c1 r1c2");
    for title in explain(&fogged, None).suggestions.unwrap().unwrap() {
        let cells = title.split(['`', ':']).nth(2).unwrap().split_whitespace();
        assert!(cells.map(str::as_bytes).all(|it| it[1] <= b'2' && it[3] <= b'3'), "{title}");
    }
}

#[test]
fn no_removal_makes_a_solver_guess_in_the_fog_or_leans_on_pencil_marks() {
    assert!(
        sudoku("fog: r1c1 r1c2\n1234\n3412\n2143\n4321\n")
            .try_assist("Remove every given")
            .is_err()
    );
    let marked = sudoku("..34\n3412\n..43\n4321\nodd: r1c1\n").assist("Add pencil marks");
    let titles = marked.document.assists(0, marked.env());
    assert!(titles.iter().all(|it| !it.title.starts_with("Remove every")));
    assert_eq!(explain(&marked, None).path.unused, None);
}

#[test]
fn grids_that_share_their_constraints_get_givens_which_are_not_counted_as_progress() {
    let shared = sudoku(&format!(
        "difficulty: easy\nodd: r1c1\n\n{}",
        "....\n....\n....\n....\n\n".repeat(2)
    ));
    let titles = explain(&shared, None).suggestions.unwrap().unwrap();
    assert!(titles.iter().all(|title| !title.contains('`')), "{titles:?}");
    let titles = explain(&draft("difficulty: easy"), None).suggestions.unwrap().unwrap();
    assert!(titles[0].contains("rule out 12 more candidates"), "{titles:?}");
}
