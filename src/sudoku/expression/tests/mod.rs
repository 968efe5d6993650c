//! The language against direct evaluation, against the built-in families, and at its limits.

mod parser;
mod random;

use std::ops::Range;
use std::sync::Arc;

use base::prose;
use solver::Requirement;
use syntax::Code;

use self::random::{Generator, World};
use crate::read::read_all;
use crate::variants::samples::{random_constraint, random_grid};
use crate::variants::tests::{completions, count, local_families, with_grid};
use crate::variants::{self, Shape};
use crate::{BoxShape, Digit, EMPTY, Geometry, Puzzle, validate};

/// Some givens with a `wanted` number of completions, and those completions.
fn open_grid(
    wanted: Range<usize>,
    size: usize,
    rng: &mut fastrand::Rng,
) -> (Vec<Digit>, Vec<Vec<Digit>>) {
    let full = random_grid(size, rng);
    let keep = |digit| if size == 6 && rng.u8(..4) == 0 { digit } else { EMPTY };
    let mut givens: Vec<Digit> = full.into_iter().map(keep).collect();
    let mut grids = Vec::new();
    completions(size, BoxShape::usual(size), &mut givens, &mut grids);
    if wanted.contains(&grids.len()) { (givens, grids) } else { open_grid(wanted, size, rng) }
}

#[test]
fn random_expressions_agree_with_a_direct_evaluator() {
    let mut rng = fastrand::Rng::with_seed(15);
    let (mut telling, mut forms) = (0, Vec::new());
    for size in [4, 6] {
        let (givens, grids) = open_grid(100..400, size, &mut rng);
        for round in 0..300 {
            let cells = (0..[3, 6, 30][round % 3]).map(|_| rng.usize(..size * size)).collect();
            let mut generator = Generator { rng: rng.fork(), size, cells, variables: 0 };
            let (text, evaluate) = generator.test(1 + round % 2);
            let holds = |grid: &[Digit]| evaluate(&World { grid, variables: Vec::new() });
            let chunk = read_all(&with_grid(&format!("require: {text}"), size)).remove(0);
            if let Some(problem) = chunk.problems.iter().find(|it| it.code != Code::ComparesDigits)
            {
                let has_no_value = grids.iter().all(|grid| holds(grid).is_none());
                assert!(problem.code == Code::TooLarge || has_no_value, "{text}: {problem:?}");
                continue;
            }
            let rules = chunk.puzzles[0].puzzle.rules.clone();
            let kept =
                Vec::from_iter(grids.iter().filter(|grid| holds(grid).is_some_and(|it| it != 0)));
            assert_eq!(count(&Puzzle::new(rules.clone(), givens.clone())), kept.len(), "{text}");
            if (1..grids.len()).contains(&kept.len()) {
                telling += 1;
                for grid in grids.iter().step_by(29) {
                    let full = Puzzle::new(rules.clone(), grid.clone());
                    assert_eq!(validate::is_valid(&full), kept.contains(&grid), "{text}");
                    let half = full.without((0..grid.len()).step_by(2));
                    assert!(validate::is_valid(&half) || !kept.contains(&grid), "{text}");
                }
            }
            forms.extend(rules.demands().flat_map(|it| &it.stated).map(std::mem::discriminant));
        }
    }
    assert!(telling > 150, "{telling}");
    assert!(rustc_hash::FxHashSet::from_iter(forms).len() >= 6);
}

#[test]
fn a_family_means_the_same_as_a_function_and_under_not() {
    let mut rng = fastrand::Rng::with_seed(16);
    let (shape, (givens, grids)) = (BoxShape::squarest(6), open_grid(100..1000, 6, &mut rng));
    let is_callable = |it: &&variants::Family| {
        it.shape != Shape::Groups && !["sum", "min", "max"].contains(&it.keyword)
    };
    for family in local_families().into_iter().filter(is_callable) {
        let constraints =
            std::iter::repeat_with(|| random_constraint(family, shape, &grids[0], &mut rng));
        let constraint =
            constraints.take(50).flatten().find(|it| it.groups.len() == 1).expect(family.keyword);
        let built_in = variants::rules(Geometry::usual(6), vec![constraint.clone()]);
        let cells = prose::join(constraint.all_cells().map(|cell| built_in.pos(cell)), ", ");
        let numbers =
            String::from_iter(constraint.numbers.iter().map(|number| format!(", {number}")));
        let call = format!("{}([{cells}]{numbers})", family.keyword.replace('-', "_"));
        let count_of = |rule: String| {
            count(&Puzzle { givens: givens.clone(), ..Puzzle::parse(&with_grid(&rule, 6)) })
        };
        let expected = count(&Puzzle::new(built_in, givens.clone()));
        assert_eq!(count_of(format!("require: {call}")), expected, "{call}");
        assert_eq!(count_of(format!("require: not {call}")), grids.len() - expected, "{call}");
    }
}

#[test]
fn constants_have_the_values_that_python_gives_them() {
    for expression in [
        "-7 % 3 == 2 and 7 % -3 == -2 and div(-7, 2) == -4 and 2 + 3 * -4 % 5 == 5",
        "1 < 2 < 3 and not 3 > 2 > 2 and (not 1 == 2) and True + True == 2",
        "(0 or 5) == 5 and (2 and 3) == 3 and (1 if [] else 2 if 0 else 3) == 3",
        "range(5)[::-2] == [4, 2, 0] and range(5)[-2:] == [3, 4] and range(5)[3:99][-1] == 4",
        "range(5, 0, -2) == (5, 3, 1) and range(3, 1) == [] and [1] + [2] == [1, 2]",
        "combinations([1, 2, 3], 2) == [[1, 2], [1, 3], [2, 3]] and combinations([1], 2) == []",
        "[a * b for a in [1, 2] if a > 1 for b in [3, 4]] == [6, 8] and [2, 1] not in [[1, 2]]",
        "[i + a - b for i, (a, b) in enumerate(zip([5, 7], [1, 2, 3]), 1)] == [5, 7]",
        "[row(r2c3), column(r2c3), box(r2c3), size, len(squares), len(boxes)] == [2, 3, 2, 4, 9, 4]",
        "[len(adjacent(r1c2)), len(king(r1c2)), len(knight(r1c2)), len(moved(r1c1, -1, 0))] == [3, 5, 3, 0]",
        "columns[1][2] == r3c2 and moved(r1c1, 2, 1) == [r3c2] and product([]) == 1",
        "all(i == 0 or [1][i - 1] for i in range(2)) and sum(grid) == 40 and r1c1 != r1c2",
    ] {
        let rules = Puzzle::parse(&with_grid(&format!("require: {expression}"), 4)).rules;
        assert_eq!(
            rules.constraints[0].own_rule.as_ref().unwrap().statement.constant,
            Some(true),
            "{expression}"
        );
    }
}

#[test]
fn a_rule_too_wide_for_a_diagram_is_still_exact() {
    let rule = "require: sum(a * b * i for i, (a, b) in enumerate(combinations(grid, 2))) % 97 * sum(c * c * i for i, c in enumerate(grid)) % 5 == 0";
    let puzzle = Puzzle::parse(&with_grid(rule, 4));
    assert!(matches!(puzzle.rules.demands_of(0).stated[..], [Requirement::Formula { .. }]));
    let holds = |grid: &&Vec<Digit>| {
        let digit = |cell: usize| usize::from(grid[cell]);
        let pairs = (0..16).flat_map(|a| (a + 1..16).map(move |b| digit(a) * digit(b)));
        let squares: usize = (0..16).map(|cell| digit(cell).pow(2) * cell).sum();
        (pairs.enumerate().map(|(index, it)| index * it).sum::<usize>() % 97 * squares)
            .is_multiple_of(5)
    };
    let (_, grids) = open_grid(288..289, 4, &mut fastrand::Rng::with_seed(0));
    assert_eq!(count(&puzzle), grids.iter().filter(holds).count());
}

#[test]
fn past_each_limit_comes_too_large() {
    let chain = |body: &str| {
        let next = |index: usize| {
            format!("define f{}(a): {}\n", index + 1, body.replace('f', &format!("f{index}")))
        };
        format!(
            "define f0(a): a\n{}require: f200(r1c1) == 1",
            String::from_iter((0..200).map(next))
        )
    };
    for rule in [
        format!("require: {}r1c1{} == 1", "(".repeat(5000), ")".repeat(5000)),
        format!("require: {}r1c1 == 1", "-".repeat(5000)),
        format!("require: {}1 == 1", "r1c1 + ".repeat(20_000)),
        "require: r1c1 == 99999999999999999999".into(),
        "require: product(grid) == 5".into(),
        "require: len(range(1000000000000)) == 5".into(),
        "require: any(sum(part) == 7 for part in combinations(grid, 40))".into(),
        chain("f(a)"),
        chain("f(f([a]))"),
    ] {
        let chunk = read_all(&with_grid(&rule, 9)).remove(0);
        let codes = Vec::from_iter(chunk.problems.iter().map(|problem| problem.code));
        assert_eq!(
            (codes, chunk.puzzles[0].is_sound),
            (vec![Code::TooLarge], false),
            "{}",
            prose::excerpt(&rule)
        );
    }
}

#[test]
fn any_run_of_tokens_is_read_or_refused() {
    let words = "( ) [ ] , : + - * % == < not in and or if else for c cells r1c1 grid rows 0 1 -1 all sum min \
                 len range moved pairwise combinations renban cage sandwich zip f ( ) ( ) \n # é";
    let (words, mut rng) = (Vec::from_iter(words.split(' ')), fastrand::Rng::with_seed(17));
    let mut sound = 0;
    for _ in 0..5000 {
        let body = prose::join((0..rng.usize(1..9)).map(|_| words[rng.usize(..words.len())]), " ");
        let text = with_grid(&format!("define f(cells, c): {body}\nf 1: r1c1 r1c2"), 4);
        let chunk = read_all(&text).remove(0);
        assert!(
            chunk.problems.iter().all(|problem| text.get(problem.span.range()).is_some()),
            "{text}"
        );
        let parsed = chunk.puzzles.last().expect(&text);
        assert!(parsed.is_sound || !chunk.problems.is_empty(), "{text}");
        sound += usize::from(parsed.is_sound);
    }
    assert!(sound > 50);
}

#[test]
fn an_edit_elsewhere_does_not_compile_a_rule_again() {
    let statement = |above: &str| {
        let text =
            format!("{above}define rare(cells): product(cells) % 11 == 1\nrare: r1c1 r2c3 r4c4");
        let rules = Puzzle::parse(&with_grid(&text, 4)).rules;
        rules.constraints.last().unwrap().own_rule.clone().unwrap().statement
    };
    assert!(Arc::ptr_eq(&statement(""), &statement("define other(c): c\nodd: r1c2\n")));
}
