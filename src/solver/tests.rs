//! Random problems, in which each variable has its own domain, against trying every assignment.

use std::collections::BTreeSet;
use std::mem::discriminant;

use base::Budget;
use fastrand::Rng;

use super::*;

const VARS: usize = 6;
const HIGHEST: usize = 4;

/// Every variable counts, and there are no requirements.
pub(crate) fn with_groups(domains: Vec<Values>, groups: Vec<Vec<Var>>) -> Problem {
    let differences = Differences::new(domains.len(), groups, []).into();
    Problem { counted: domains.len(), domains, differences, ..Problem::default() }
}

pub(crate) fn latin_square(order: usize) -> Problem {
    let row = |index| (0..order).map(|it| index * order + it).collect();
    let column = |index| (0..order).map(|it| it * order + index).collect();
    let lines = (0..order).map(row).chain((0..order).map(column));
    with_groups(vec![Values::all(order); order * order], lines.collect())
}

/// Three values of four, on average.
fn random_values(rng: &mut Rng) -> Values {
    Values(rng.u32(..) | rng.u32(..)) & Values::all(HIGHEST)
}

/// The first `HIGHEST` variables are a group.
fn random_requirement(rng: &mut Rng) -> Requirement {
    let mut all = Vec::from_iter(0..VARS);
    rng.shuffle(&mut all);
    let (vars, others, values) = (all[..3].to_vec(), all[3..].to_vec(), random_values(rng));
    let automaton = Automaton::new(vars.clone(), |[sum, ..], _, value| {
        (sum + value != 5).then_some([sum + value, 0, 0])
    });
    match rng.u8(..13) {
        0 => Requirement::Distinct(vars),
        1 => Requirement::Within { vars, values },
        2 => {
            let relation = Relation::new(HIGHEST, |a, b| values.contains(a) != (a < b));
            Requirement::Pair { vars: [all[0], all[1]], relation }
        }
        3 => Requirement::Sum {
            plus: vars,
            minus: others[..rng.usize(..3)].into(),
            total: rng.i32(2..8),
        },
        4 => Requirement::Run(vec![0, rng.usize(1..HIGHEST)]),
        5 => {
            Requirement::Sandwich { vars: (0..HIGHEST).collect(), total: rng.i32(..).rem_euclid(4) }
        }
        6 => Requirement::Automaton(automaton),
        7 => Requirement::Diagram { vars, diagram: automaton.diagram(Values::all(HIGHEST)).into() },
        8 => {
            let operation =
                |operator, operands: &[Term]| Operation { operator, operands: operands.into() };
            let operations = vec![
                operation(Operator::Multiply, &[Term::Var(0), Term::Var(1)]),
                operation(Operator::Greater, &[Term::Operation(0), Term::Var(2)]),
            ];
            Requirement::Formula {
                vars,
                formula: Formula { operations, root: Term::Operation(1) }.into(),
            }
        }
        9 => Requirement::Count {
            vars,
            quotas: vec![Quota { most: 2, ..Quota::at_least(1, values) }],
        },
        10 => Requirement::SameValues([vars[..2].into(), others[..2].into()]),
        11 => Requirement::Any(vec![random_requirement(rng), random_requirement(rng)]),
        _ => Requirement::All(vec![random_requirement(rng), random_requirement(rng)]),
    }
}

fn brute_force(problem: &Problem) -> Vec<Solution> {
    let mut all = vec![Vec::new()];
    for domain in &problem.domains {
        let longer =
            |start: &Solution| Vec::from_iter(domain.iter().map(|it| [&start[..], &[it]].concat()));
        all = all.iter().flat_map(longer).collect();
    }
    let groups = problem.differences.groups.iter().cloned().map(Requirement::Distinct);
    let whole = Requirement::All(groups.chain(problem.requirements.clone()).collect());
    all.retain(|solution| whole.holds(solution));
    all
}

#[test]
fn every_search_agrees_with_brute_force() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::unlimited());
    let (mut kinds, mut by_clauses) = (rustc_hash::FxHashSet::default(), 0);
    for round in 0..1500 {
        let domains = (0..VARS).map(|_| random_values(&mut rng)).collect();
        let requirements = Vec::from_iter((0..round % 3).map(|_| random_requirement(&mut rng)));
        let differences =
            Differences::new(VARS, vec![(0..HIGHEST).collect()], &requirements).into();
        let counted = rng.usize(2..=VARS);
        let problem = Problem { domains, differences, requirements, implied: Vec::new(), counted };
        let (network, start) = (Network::new(&problem), [Values::all(HIGHEST); VARS]);
        let solutions = brute_force(&problem);
        let expected = BTreeSet::from_iter(solutions.iter().map(|it| &it[..problem.counted])).len();
        for engine in Engine::all_for(&network) {
            let mut engine_run = EngineRun::new(usize::MAX, u64::MAX, &budget);
            assert_eq!(engine.run(&network, &start, &mut engine_run), Ok(()));
            assert_eq!(engine_run.solutions.count, expected, "{engine:?} {problem:?}");
            assert!(engine_run.solutions.kept.iter().flatten().all(|it| solutions.contains(it)));
        }

        let may_hold = |it: &Requirement| it.may_hold(&|var| problem.domains[var]);
        assert!(expected == 0 || problem.requirements.iter().all(may_hold), "{problem:?}");

        let mut possible = PossibleValues::new(start.into());
        possible.advance(&network, &[], &budget);
        let own = |var| solutions.iter().map(|it: &Solution| it[var]).collect::<Values>();
        assert_eq!(possible.proven, Vec::from_iter((0..VARS).map(own)), "{problem:?}");

        if expected > 0 {
            kinds.extend(problem.requirements.iter().map(discriminant));
            by_clauses += Engine::all_for(&network).len() - 1;
        }
    }
    assert!(kinds.len() == 13 && by_clauses > 100, "{} {by_clauses}", kinds.len());
}

#[test]
fn an_estimate_tells_solutions_apart_only_by_the_variables_that_count() {
    // A Latin square of order 5 can begin with any of the 120 orders of a row.
    for (counted, known) in [(25, 161_280.0), (5, 120.0)] {
        let problem = Problem { counted, ..latin_square(5) };
        let network = Network::new(&problem);
        let log = estimate(&network, problem.domains, 20_000_000, &Budget::unlimited()).unwrap();
        assert!((log - f64::log10(known)).abs() < 0.3, "{log} for {known}");
    }
}
