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
    match rng.u8(..15) {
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
        7 => {
            let diagram = automaton.diagram(|_| Values::all(HIGHEST)).into();
            Requirement::Diagram { vars, diagram, formula: None }
        }
        8 => Requirement::Formula { vars, formula: random_formula(rng).into() },
        9 => Requirement::Count {
            vars,
            quotas: vec![Quota { most: 2, ..Quota::at_least(1, values) }],
        },
        10 => Requirement::SameValues([vars[..2].into(), others[..2].into()]),
        11 => Requirement::Any(vec![random_requirement(rng), random_requirement(rng)]),
        12 => Requirement::Connected(random_graph(rng).into()),
        13 => {
            let (labels, contents) = (vec![4, 5], vec![all[0], all[1]]);
            Requirement::Partition(
                Partition { labels, edges: vec![[0, 1]], size: 2, contents }.into(),
            )
        }
        _ => Requirement::All(vec![random_requirement(rng), random_requirement(rng)]),
    }
}

fn random_graph(rng: &mut Rng) -> Graph {
    let mut condition = || match rng.u8(..5) {
        0 => Condition::ALWAYS,
        _ => Condition { var: rng.usize(..VARS), values: random_values(rng) },
    };
    let nodes = (0..5).map(|_| condition()).collect();
    Graph::new(nodes, [[0, 1], [1, 2], [2, 3], [3, 0], [2, 4]].map(|ends| (ends, condition())))
}

/// Of three variables. Each operator gets operands of the kind that it takes.
fn random_formula(rng: &mut Rng) -> Formula {
    use Operator::*;
    let mut numbers = vec![Term::Var(0), Term::Var(1), Term::Var(2), Term::Number(rng.i64(-2..4))];
    let (mut truths, mut operations) = (vec![Term::TRUE], Vec::new());
    for index in 0..6 {
        let arithmetic = [Add, Negate, Multiply, Remainder, Quotient, Abs, Min, Max, If, Element];
        let tests = [
            Equal,
            NotEqual,
            Less,
            AtMost,
            Greater,
            AtLeast,
            In,
            NotIn,
            Distinct,
            NotDistinct,
            And,
            Or,
            Connected(2),
            Disconnected(2),
        ];
        let is_test = index == 5 || rng.bool();
        let operator = *rng.choice(if is_test { &tests[..] } else { &arithmetic }).unwrap();
        let kinds = match operator {
            Negate | Abs => vec![&numbers],
            If => vec![&truths, &numbers, &numbers],
            Connected(_) | Disconnected(_) => vec![&truths; 6],
            And | Or => vec![&truths; 2],
            Add | Multiply | Min | Max | In | NotIn | Distinct | NotDistinct | Element => {
                vec![&numbers; rng.usize(2..if operator == Add { 8 } else { 4 })]
            }
            _ => vec![&numbers; 2],
        };
        // The latest are taken most often, so that the root depends on them.
        let recent =
            |terms: &Vec<Term>| terms[rng.usize(..terms.len()).max(rng.usize(..terms.len()))];
        operations.push(Operation { operator, operands: kinds.into_iter().map(recent).collect() });
        numbers.push(Term::Operation(index));
        truths.extend(is_test.then_some(Term::Operation(index)));
    }
    Formula { operations, root: Term::Operation(5) }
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
    let mut kinds = rustc_hash::FxHashSet::default();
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
        for engine in Engine::ALL {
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
        }
    }
    assert_eq!(kinds.len(), 15);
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

#[test]
fn clauses_agree_with_the_evaluation_of_any_formula() {
    let (mut rng, budget) = (Rng::with_seed(2), Budget::unlimited());
    for _ in 0..3000 {
        let requirements = vec![Requirement::Formula {
            vars: vec![0, 1, 2],
            formula: random_formula(&mut rng).into(),
        }];
        let domains = (0..3).map(|_| random_values(&mut rng)).collect();
        let problem = Problem { requirements, ..with_groups(domains, Vec::new()) };
        let mut engine_run = EngineRun::new(usize::MAX, u64::MAX, &budget);
        Engine::ClauseLearning
            .run(&Network::new(&problem), &problem.domains, &mut engine_run)
            .unwrap();
        assert_eq!(engine_run.solutions.count, brute_force(&problem).len(), "{problem:?}");
    }
}

/// A search fixes the free variables first, and then fails in the same way under each of their values.
#[test]
fn clause_learning_decides_what_the_search_alone_cannot() {
    let equation = |total| Requirement::Sum { plus: vec![30, 31, 32], minus: vec![33], total };
    let requirements = vec![equation(7), equation(8)];
    let problem =
        Problem { requirements, counted: 30, ..with_groups(vec![Values::all(9); 34], Vec::new()) };
    let network = Network::new(&problem);
    Budget::unlimited().within(20_000_000, |budget| {
        let mut engine_run = EngineRun::new(2, u64::MAX, budget);
        assert_eq!(
            Engine::DepthFirst.run(&network, &problem.domains, &mut engine_run),
            Err(Halt::Stopped)
        );
    });
    let found = Budget::unlimited()
        .within(20_000_000, |budget| count(&network, &problem.domains, 2, budget));
    assert_eq!(found.verdict(), Verdict::Unsolvable);
}

/// Both engines count as brute force does.
#[track_caller]
fn assert_counts(problem: &Problem) -> usize {
    let (expected, budget) = (brute_force(problem).len(), Budget::unlimited());
    for engine in Engine::ALL {
        let mut engine_run = EngineRun::new(usize::MAX, u64::MAX, &budget);
        engine.run(&Network::new(problem), &problem.domains, &mut engine_run).unwrap();
        assert_eq!(engine_run.solutions.count, expected, "{engine:?} {problem:?}");
    }
    expected
}

#[test]
fn long_sums_and_counts_lose_nothing_by_ignoring_far_totals() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let domains = (0..11).map(|_| Values::from_iter([rng.u8(1..5), rng.u8(1..5)])).collect();
        let (vars, cut, least) = (Vec::from_iter(0..11), rng.usize(5..=11), rng.usize(..5));
        let quota =
            Quota { most: least + rng.usize(..9), ..Quota::at_least(least, Values::all(2)) };
        let total = (5 * (2 * cut as i32 - 11)) / 2 + rng.i32(-4..4);
        let sum = Requirement::Sum { plus: vars[..cut].into(), minus: vars[cut..].into(), total };
        let requirements = vec![sum, Requirement::Count { vars, quotas: vec![quota] }];
        assert_counts(&Problem { requirements, ..with_groups(domains, Vec::new()) });
    }
}

#[test]
fn a_lattice_has_the_known_numbers_of_areas_and_partitions() {
    let lattice = |nodes| Graph::lattice(nodes, 3, Condition::ALWAYS);
    let nodes = (0..9).map(|var| Condition { var, values: Values::only(2) }).collect();
    let requirements = vec![Requirement::Connected(lattice(nodes).into())];
    let areas = Problem { requirements, ..with_groups(vec![Values::all(2); 9], Vec::new()) };
    assert_eq!(assert_counts(&areas), 218 + 1);

    let edges = lattice(vec![Condition::ALWAYS; 9]).edges.into_iter().enumerate();
    let edges =
        Vec::from_iter(edges.flat_map(|(a, own)| own.into_iter().map(move |(b, _)| [a, b])));
    let problem = |contents: Vec<Values>| {
        let (labels, vars) = ((0..9).collect(), (9..9 + contents.len()).collect());
        let partition = Partition { labels, edges: edges.clone(), size: 3, contents: vars };
        let domains = [vec![Values::all(3); 9], contents].concat();
        let requirements = vec![Requirement::Partition(partition.into())];
        Problem { requirements, ..with_groups(domains, Vec::new()) }
    };
    assert_eq!(assert_counts(&problem(Vec::new())), 10);
    let mut rng = Rng::with_seed(4);
    let counts = (0..6).map(|round| {
        let mut contents = [1, 2, 3, 2, 3, 1, 3, 1, 2].map(Values::only);
        (0..2).for_each(|_| contents[rng.usize(..9)] |= Values::only(rng.u8(1..=3 + round % 2)));
        assert_counts(&problem(contents.into()))
    });
    assert!(counts.min() > Some(0));
}

/// It uses each variable once.
fn random_tree(rng: &mut Rng) -> Formula {
    use Operator::*;
    let (mut numbers, mut operations) = (Vec::from_iter((0..VARS).map(Term::Var)), Vec::new());
    numbers.push(Term::Number(rng.i64(-2..4)));
    let mut apply = |operator, operands: &[Term]| {
        operations.push(Operation { operator, operands: operands.into() });
        Term::Operation(operations.len() - 1)
    };
    while numbers.len() > 2 {
        rng.shuffle(&mut numbers);
        let own = numbers.split_off(numbers.len() - rng.usize(1..=3).min(numbers.len() - 1));
        numbers.push(match own[..] {
            [_] => apply(*rng.choice(&[Negate, Abs]).unwrap(), &own),
            [_, _] => apply(*rng.choice(&[Multiply, Remainder, Quotient, Less]).unwrap(), &own),
            _ => apply(*rng.choice(&[Add, Add, Min, Max, If, Element]).unwrap(), &own),
        });
    }
    let root = apply(*rng.choice(&[Equal, Equal, NotEqual, Greater]).unwrap(), &numbers);
    Formula { operations, root }
}

#[test]
fn the_circuit_of_a_tree_keeps_just_the_values_of_its_solutions() {
    let (mut rng, mut narrowed) = (Rng::with_seed(5), 0);
    let (vars, all) = (Vec::from_iter(0..VARS), [Values::all(HIGHEST); VARS]);
    for _ in 0..600 {
        let formula = random_tree(&mut rng);
        let Some(circuit) = Circuit::new(&formula, &all) else { continue };
        let start = all.map(|_| random_values(&mut rng) | Values::only(rng.u8(1..=4))).to_vec();
        let requirements =
            vec![Requirement::Formula { vars: vars.clone(), formula: formula.into() }];
        let problem = Problem { requirements, ..with_groups(start.clone(), Vec::new()) };
        let solutions = brute_force(&problem);
        let fillings = start.iter().map(|values| values.len()).product();
        let constant = [0, fillings].contains(&solutions.len()).then_some(!solutions.is_empty());
        assert_eq!(circuit.constant(&start), constant, "{problem:?}");

        let mut domains = Domains::new(start);
        let left = circuit.propagator(&vars).narrow(&mut domains).ok().map(|()| domains.values);
        let own = |var| solutions.iter().map(|it: &Solution| it[var]).collect::<Values>();
        assert_eq!(left, (constant != Some(false)).then(|| (0..VARS).map(own).collect()));
        narrowed += usize::from(!domains.changed.is_empty());
    }
    assert!(narrowed > 100, "{narrowed}");
}
