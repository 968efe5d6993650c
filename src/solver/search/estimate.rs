//! Estimates the number of solutions, by stochastic enumeration.
//!
//! The search tree is walked from the top, all branches in step. Where there are too many nodes, a
//! sample goes on, and each stands for those that were left out. Walks with ever larger samples are
//! averaged until they agree. The seed is fixed and the work is counted in steps, so a problem
//! always gets the same estimate.

use std::ops::RangeInclusive;

use base::Budget;

use super::depth_first::Search;
use super::{EngineRun, Halt};
use crate::{Network, Values};

/// The first walk keeps one node for every so many steps and variables.
const STEPS_PER_NODE_AND_VAR: u64 = 27_000;
const WIDTHS: RangeInclusive<usize> = 8..=5000;
const MIN_WALKS: usize = 4;
/// A node waits until the others are within this of its freedom, so that like is compared with
/// like.
const STRIDE: f64 = 2.0;
/// The logarithm of a node's number of solutions grows with about this share of its freedom.
const GROWTH: f64 = 0.3;
/// That guess is only partly trusted, since a node that it underrates gains a great weight.
const TRUST: f64 = 0.6;
/// For each share of the steps, the relative standard error that is good enough once it is spent.
const GOOD_ENOUGH: [(f64, f64); 3] = [(0.0, 0.06), (EARLY, 0.15), (1.0, 0.35)];
/// The share of the steps after which the walks take turns with those in a fixed order.
const EARLY: f64 = 0.1;

/// The common logarithm of the number of solutions within `domains`, if the walks agree well enough
/// after about so many `steps`.
pub fn estimate(
    network: &Network,
    domains: Vec<Values>,
    steps: u64,
    budget: &Budget,
) -> Option<f64> {
    let mut engine_run = EngineRun::new(usize::MAX, u64::MAX, budget);
    let search = Search::start(network, domains, &mut engine_run).ok()??;
    let (root, mut rng) = (search.domains.values.clone(), fastrand::Rng::with_seed(0));
    let width = (steps / STEPS_PER_NODE_AND_VAR) as usize / root.len();
    // Where the same rules hold for all variables, conflicts only lead the search astray.
    let mut series = [search.clone(), search.in_fixed_order()].map(|search| Series {
        search,
        walks: Vec::new(),
        width,
    });
    let share = || budget.spent() as f64 / steps as f64;
    loop {
        let is_second = share() >= EARLY && series[1].walks.len() <= series[0].walks.len();
        let Series { search, walks, width } = &mut series[usize::from(is_second)];
        *width = (*width).clamp(*WIDTHS.start(), *WIDTHS.end());
        let walked = walk(search, &root, *width, &mut rng, &mut engine_run);
        // What the clock cuts short would not come out the same again.
        if walked.is_err() && budget.spent() < steps {
            return None;
        }
        walks.extend(walked.map(|log| (*width as f64, log)));
        *width += *width / 3;
        let ready = series.iter().filter(|it| it.walks.len() >= MIN_WALKS);
        let is_good = |&(_, error): &(f64, f64)| {
            GOOD_ENOUGH.iter().any(|&(from, most)| share() >= from && error <= most)
        };
        let good = ready.map(|it| average(&it.walks)).filter(is_good);
        if let Some((log, _)) = good.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Some(log / std::f64::consts::LN_10);
        }
        walked.ok()?;
    }
}

/// Walks that branch in the same way.
struct Series<'a> {
    search: Search<'a>,
    /// The width and the result of each.
    walks: Vec<(f64, f64)>,
    /// That of the next.
    width: usize,
}

/// The natural logarithm of the mean, and its relative standard error. Each walk counts by its
/// width.
fn average(walks: &[(f64, f64)]) -> (f64, f64) {
    let widths: f64 = walks.iter().map(|&(width, _)| width).sum();
    let log = log_of_sum(walks.iter().map(|&(width, log)| log + (width / widths).ln()));
    let deviations = walks.iter().map(|&(width, own)| width * ((own - log).exp() - 1.0).powi(2));
    (log, (deviations.sum::<f64>() / widths / (walks.len() as f64 - 1.0)).sqrt())
}

fn log_of_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = logs.clone().fold(f64::NEG_INFINITY, f64::max);
    if most.is_finite() {
        most + logs.map(|log| (log - most).exp()).sum::<f64>().ln()
    } else {
        most
    }
}

struct Node {
    values: Vec<Values>,
    /// The natural logarithm of the product of the sizes of the domains that count.
    freedom: f64,
    /// The natural logarithm of the number of nodes that it stands for.
    log_weight: f64,
}

impl Node {
    fn new(values: &[Values], counted: usize, log_weight: f64) -> Node {
        // No product of so few sizes can overflow.
        let products =
            values[..counted].chunks(100).map(|it| it.iter().map(|it| it.len() as f64).product());
        Node { values: values.into(), freedom: products.map(f64::ln).sum(), log_weight }
    }
}

/// The natural logarithm of one unbiased estimate.
fn walk(
    search: &mut Search,
    root: &[Values],
    width: usize,
    rng: &mut fastrand::Rng,
    engine_run: &mut EngineRun,
) -> Result<f64, Halt> {
    let counted = search.network.counted;
    let mut level = vec![Node::new(root, counted, 0.0)];
    while let Some(most) =
        level.iter().map(|node| node.freedom).reduce(f64::max).filter(|&it| it > 0.0)
    {
        let mut next = Vec::new();
        for node in level {
            if node.freedom <= (most - STRIDE).max(0.0) {
                next.push(node);
                continue;
            }
            search.restore(&node.values);
            let Some((var, value)) = search.choose() else { continue };
            let (all, value) = (node.values[var], Values::only(value));
            // The search may have chosen a value with two places instead of a variable with few
            // values.
            let branches = match search.best_var() == Some(var) {
                true => all.iter().map(Values::only).collect(),
                false => vec![value, all - value],
            };
            for values in branches {
                search.restore(&node.values);
                if search.assume(var, values, engine_run)? {
                    next.push(Node::new(&search.domains.values, counted, node.log_weight));
                }
            }
        }
        level = if next.len() > width { thin_out(next, width, rng) } else { next };
    }
    let mut weights = Vec::new();
    for node in level {
        // The variables that do not count may have no values that fit.
        let known = engine_run.solutions.count;
        search.restore(&node.values);
        search.explore(engine_run)?;
        weights.extend((engine_run.solutions.count > known).then_some(node.log_weight));
    }
    Ok(log_of_sum(weights.into_iter()))
}

/// Keeps about `width` of the nodes, evenly spread. One that promises more solutions is more likely
/// to stay, and one that stays against the odds gains weight in proportion.
fn thin_out(nodes: Vec<Node>, width: usize, rng: &mut fastrand::Rng) -> Vec<Node> {
    let promise = |node: &Node| TRUST * (node.log_weight + GROWTH * node.freedom);
    let promises = Vec::from_iter(nodes.iter().map(promise));
    let (total, mut credit) = (log_of_sum(promises.iter().copied()), rng.f64());
    let keep = |(node, promise): (Node, f64)| {
        let chance = (width as f64 * (promise - total).exp()).min(1.0);
        credit += chance;
        (credit >= 1.0).then(|| {
            credit -= 1.0;
            Node { log_weight: node.log_weight - chance.ln(), ..node }
        })
    };
    nodes.into_iter().zip(promises).filter_map(keep).collect()
}
