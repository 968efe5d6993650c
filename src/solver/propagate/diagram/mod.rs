//! A value stays if it is on some path through a decision diagram.

mod slim;
mod walk;

use std::sync::Arc;

use smallvec::SmallVec;

use self::slim::Slim;
use super::{Conflict, Domains, Group, Propagator};
use crate::{Diagram, Values, Var};

pub(super) fn paths(vars: &[Var], diagram: Arc<Diagram>) -> Propagator {
    let cost = vars.len() + (1 << (diagram.edge_count().max(1).ilog2() / 2));
    let paths = match Slim::new(&diagram) {
        Some(slim) => Propagator::new(vars, move |vars, domains| slim.narrow(vars, domains)),
        None => Propagator::new(vars, move |vars, domains| walk::narrow(&diagram, vars, domains)),
    };
    Propagator { cost, ..paths }
}

/// A value that every path has stands in one of the variables, which matters to their peers.
pub(super) fn required_values(group: Group, diagram: Arc<Diagram>) -> Propagator {
    let (vars, cost) = (group.vars.clone(), group.vars.len() + diagram.edge_count() / 4);
    let narrow = move |vars: &[Var], domains: &mut Domains| {
        let mut known = SmallVec::<[_; 256]>::from_elem(None, diagram.node_count());
        let required =
            required_from(diagram.root.ok_or(Conflict)?, &diagram, vars, domains, &mut known);
        group.require(required, domains)
    };
    Propagator { cost, ..Propagator::new(&vars, narrow) }
}

/// The values that all paths from the node have. With no path, that is every bit.
fn required_from(
    node: u32,
    diagram: &Diagram,
    vars: &[Var],
    domains: &Domains,
    known: &mut [Option<Values>],
) -> Values {
    let Some((&var, later)) = vars.split_first() else { return Values::NONE };
    let mut required = Values(u32::MAX);
    for edge in diagram.edges(node).iter().filter(|edge| edge.values.meets(domains[var])) {
        let own = Some(edge.values & domains[var]).filter(|it| !it.is_open()).unwrap_or_default();
        let rest = known[edge.to as usize];
        required &=
            own | rest.unwrap_or_else(|| required_from(edge.to, diagram, later, domains, known));
        if required.is_empty() {
            break;
        }
    }
    *known[node as usize].insert(required)
}

#[cfg(test)]
mod tests {
    use super::super::structure::Structure;
    use super::*;
    use crate::tests::with_groups;

    #[test]
    fn a_value_on_every_path_leaves_the_common_peers() {
        let problem = with_groups(vec![Values::all(9); 4], vec![vec![0, 1, 2, 3]]);
        // Three values whose product is a multiple of 7, and is odd.
        let diagram = Diagram::explore(&problem.domains[..3], false, |has_seven, index, value| {
            let has_seven = has_seven || value == 7;
            (value % 2 == 1 && (has_seven || index < 2)).then_some(has_seven)
        });
        let group = Group::new(vec![0, 1, 2], &Structure::new(&problem));
        let mut domains = Domains::new(problem.domains);
        assert_eq!(required_values(group, diagram.into()).narrow(&mut domains), Ok(()));
        assert_eq!(domains[3], Values::all(9) - Values::only(7));
    }

    #[test]
    fn a_slim_diagram_keeps_the_same_values_as_a_walk() {
        let (mut rng, mut slim_ones) = (fastrand::Rng::with_seed(0), 0);
        for _ in 0..300 {
            let (vars, states) = (Vec::from_iter(0..rng.usize(1..7)), rng.usize(1..24));
            let all = vec![Values::all(rng.usize(1..=25)); vars.len()];
            let diagram =
                Diagram::explore(&all, 0, |_, _, _| rng.bool().then(|| rng.usize(..states)));
            let Some(slim) = Slim::new(&diagram) else { continue };
            slim_ones += 1;
            let some = |&all: &Values| all & Values(rng.u32(..) & rng.u32(..)) | Values::only(1);
            let mut by_walk = Domains::new(all.iter().map(some).collect());
            let mut at_once = by_walk.clone();
            let walked = walk::narrow(&diagram, &vars, &mut by_walk).map(|()| by_walk.values);
            assert_eq!(slim.narrow(&vars, &mut at_once).map(|()| at_once.values), walked);
        }
        assert!((100..300).contains(&slim_ones), "{slim_ones}");
    }
}
