//! A hint that gives away a little at a time: the technique, then where, then the step.

use std::cmp::Reverse;
use std::sync::Arc;

use base::prose;
use sudoku::logic::{Board, End, Step};

use super::{board, wrong_mark};
use crate::analysis::HintStage;
use crate::sudoku::Sudoku;
use crate::sudoku::judgement::{BYTES_PER_STEP, Judgement};

/// A message has room for only so many steps.
const MAX_STEPS: usize = 4;

/// The steps to the next digit, or why there are none.
type Way = Result<Vec<Step>, String>;

/// What is shown beside the board and on it.
pub(in crate::sudoku) struct Page<'a> {
    /// The board after the steps of the earlier pages.
    pub(in crate::sudoku) board: Board<'a>,
    pub(in crate::sudoku) step: Option<Step>,
    pub(in crate::sudoku) text: String,
    /// The number of all pages.
    pub(in crate::sudoku) count: usize,
}

/// "Hidden Single: look at box 2."
pub(super) fn with_place(board: &Board, step: &Step) -> String {
    format!("{}: look at {}.", step.technique, board.whereabouts(step))
}

fn tell(stage: HintStage, board: &Board, step: &Step) -> String {
    prose::printable_text(&match stage {
        HintStage::Technique => format!("{}.", step.technique),
        HintStage::Place => with_place(board, step),
        HintStage::Step => step.in_full(),
    })
}

/// A plain grid keeps no eliminations, so there a hint goes on until a digit is placed.
fn way(sudoku: Sudoku) -> Arc<Way> {
    let obstacle = match sudoku.judgement().as_deref() {
        None => Some(sudoku.why_not_judged()),
        Some(Judgement::Unsolvable(_)) => Some("the puzzle has no solution as it stands"),
        Some(_) => None,
    };
    if let Some(obstacle) = obstacle {
        return Arc::new(Err(format!("There is no hint, because {obstacle}.")));
    }
    if let Some(step) = wrong_mark(sudoku) {
        return Arc::new(Ok(vec![step]));
    }
    let (board, puzzle) = (board(sudoku), sudoku.puzzle());
    let key = sudoku.key_for_steps(puzzle);
    let bytes = |way: &Way| way.as_ref().map_or(0, Vec::len) * BYTES_PER_STEP;
    sudoku.cx.env.remember(key, bytes, |budget| match puzzle.is_marked() {
        true => board.step_or_end(budget).map(|step| vec![step]).map_err(|end| end.words()),
        false => board.way_to_digit(budget).map_err(|end| match end {
            End::Stuck => "No known technique leads to another digit.".into(),
            end => end.words(),
        }),
    })
}

/// One step of the hint. The step keeps only as much as the stage gives away.
pub(in crate::sudoku) fn page(sudoku: Sudoku<'_>, stage: HintStage, index: usize) -> Page<'_> {
    let (mut board, way) = (board(sudoku), way(sudoku));
    let way = match &*way {
        Ok(way) => way,
        Err(reason) => return Page { board, step: None, text: reason.clone(), count: 0 },
    };
    let index = index.min(way.len() - 1);
    way[..index].iter().for_each(|earlier| board.apply(earlier));
    let mut text = tell(stage, &board, &way[index]);
    if index == 0 && way.len() > 1 {
        text = format!("The next digit takes {} steps. The first is: {text}", way.len());
    }
    let whole = way[index].clone();
    let step = match stage {
        HintStage::Technique => None,
        HintStage::Place => {
            Some(Step { place: Vec::new(), eliminate: Vec::new(), links: Vec::new(), ..whole })
        }
        HintStage::Step => Some(whole),
    };
    Page { board, step, text, count: way.len() }
}

/// The whole hint in a few lines.
pub(in crate::sudoku) fn message(sudoku: Sudoku, stage: HintStage) -> String {
    let (board, way) = (board(sudoku), way(sudoku));
    let way = match way.as_deref() {
        Ok([only]) => return tell(stage, &board, only),
        Ok(way) => way,
        Err(reason) => return reason.clone(),
    };
    let shown = most_telling(way);
    let mut heading = format!("The next digit takes {} steps.", way.len());
    // An editor may cut a long message short, so the digit must not come last.
    if let (HintStage::Step, Some(&(cell, digit))) = (stage, way[way.len() - 1].place.first()) {
        heading += &format!(" It is {}.", sudoku.name(cell, digit));
    }
    if shown.len() < way.len() {
        heading += " Here are the hardest, and the last.";
    }
    let line = |&index: &usize| format!("{}. {}", index + 1, tell(stage, &board, &way[index]));
    format!("{heading}\n{}", prose::join(shown.iter().map(line), "\n"))
}

/// The indices of the steps that a solver most likely missed, and of the one that places the digit.
fn most_telling(way: &[Step]) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..way.len());
    indices.sort_by_key(|&index| (index + 1 < way.len(), Reverse(way[index].rating)));
    indices.truncate(MAX_STEPS);
    indices.sort_unstable();
    indices
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::fixture::{EXAMPLE, Fixture, sudoku};
    use crate::{HintStage, Preview, View};

    fn stages(fixture: &Fixture) -> Vec<String> {
        let (document, env) = (&fixture.document, fixture.env());
        let offered = document.hint_stages(0, env);
        offered.iter().map(|stage| document.give_hint(*stage, 0, env).unwrap()).collect()
    }

    #[test]
    fn only_the_last_stage_gives_the_digit() {
        expect![[r#"
            Hidden Single.
            Hidden Single: look at box 2.
            Hidden Single. In box 2, there is only one place for 8, so r1c6 is 8."#]]
        .assert_eq(&stages(&sudoku(EXAMPLE).without_spoilers()).join("\n"));
    }

    #[test]
    fn a_hint_leaves_out_the_steps_that_the_digit_does_not_need() {
        // The cage in the first row is the easiest step, and has nothing to do with the digit.
        let text = "cage 3: r1c1 r1c2\ncage 11: r6c5 r6c6\ngreater: r6c5 r6c6\n".to_owned()
            + &"......\n".repeat(6);
        let listed = sudoku(&text).assist("List every");
        assert!(listed.text().contains("steps:\n# - Constraint. In the cage at r1c1"));
        expect![[r#"
            The next digit takes 2 steps.
            1. Constraint: look at the cage at r6c5.
            2. Constraint: look at the cage at r6c5."#]]
        .assert_eq(&stages(&sudoku(&text).without_spoilers())[1]);
    }

    #[test]
    fn stages_are_for_a_puzzle_that_can_go_on_without_spoilers() {
        let full = sudoku(EXAMPLE).assist("Fill in").without_spoilers();
        let broken = sudoku(&EXAMPLE.replacen("5 3", "5 5", 1)).without_spoilers();
        for fixture in [sudoku(EXAMPLE), full, broken] {
            assert_eq!(stages(&fixture), [""; 0]);
        }
        let ambiguous = sudoku("..34\n3412\n..43\n4321").without_spoilers();
        assert_eq!(stages(&ambiguous)[0], "No known technique leads to another digit.");
    }

    #[test]
    fn a_long_way_is_cut_to_a_few_steps_that_end_with_the_digit() {
        let hard =
            ".58..3..4.....4.5...9.5......1..64.5.354..61.6..51.7..5...9.2...2.8..5..9.724536.";
        // The way is shortened for as long as there is time, which must not depend on the machine.
        let patient = sudoku(hard).without_spoilers();
        expect![[r#"
            The next digit takes 19 steps. Here are the hardest, and the last.
            8. Alternating Chain.
            12. ALS-XY-Wing.
            14. ALS Chain.
            19. Hidden Single."#]]
        .assert_eq(&stages(&patient)[0]);
        let last = page(&patient, HintStage::Step, usize::MAX).steps.unwrap();
        assert_eq!(last.0, 19);
        let (cell, digit) = last.1.trim_end_matches('.').rsplit_once(" is ").unwrap();
        let cell = cell.rsplit_once(' ').unwrap().1;
        assert!(
            stages(&patient)[2].lines().next().unwrap().contains(&format!("{digit} in {cell}"))
        );
    }

    fn page(fixture: &Fixture, stage: HintStage, index: usize) -> Preview {
        let view = View { hint: Some(stage), step: Some(index), ..View::default() };
        fixture.document.preview(0, view, fixture.env()).unwrap().2
    }

    #[test]
    fn the_board_gives_away_no_more_than_the_words() {
        let fixture = sudoku(EXAMPLE).without_spoilers();
        let [technique, place, step] = HintStage::ALL.map(|stage| page(&fixture, stage, 0));
        let marks = |preview: &Preview| preview.scene.svg().matches("class=\"marks\"").count();
        assert_eq!((marks(&technique), &technique.step_cells[..]), (0, &[][..]));
        assert_eq!(
            (marks(&place), &place.step_cells[..]),
            (0, &[3, 4, 5, 12, 13, 14, 21, 22, 23][..])
        );
        assert_eq!((marks(&step), step.step_cells[0]), (1, 5));
    }

    #[test]
    fn without_spoilers_a_wrong_mark_is_told_only_to_one_who_asks() {
        let marked = sudoku(EXAMPLE).assist("Add pencil marks");
        let rubbed_out = sudoku(&marked.text().replacen("124", "12 ", 1));
        assert_eq!(rubbed_out.codes(), ["no-solution"]);
        let (right, wrong) = (marked.without_spoilers(), rubbed_out.without_spoilers().clean());
        let summary = |fixture: &Fixture| fixture.document.summary(0, fixture.env());
        assert_eq!(summary(&wrong), summary(&right));
        expect![[r#"
            A pencil mark is missing.
            A pencil mark is missing: look at r1c3.
            A pencil mark is missing. The marks of r1c3 leave out 4, which belongs there."#]]
        .assert_eq(&stages(&wrong).join("\n"));
    }
}
