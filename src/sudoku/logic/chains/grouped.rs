//! Alternating chains whose nodes may be several cells, and whose links may run through almost
//! locked sets.

use base::{Budget, Stopped};
use rustc_hash::FxHashMap;

use super::{Chain, Group, Node, StrongLink};
use crate::MAX_SIZE;
use crate::logic::patterns::almost_locked::Set;
use crate::logic::patterns::turbot;
use crate::logic::step::{Effect, Flow, StepCollector};
use crate::logic::{Board, Candidate, rating};

pub(crate) fn through_groups(board: &Board, steps: &mut StepCollector) -> Flow {
    find(board, steps, &[])
}

pub(crate) fn through_sets(board: &Board, steps: &mut StepCollector) -> Flow {
    let sets = Set::all(steps)?;
    find(board, steps, &sets)
}

fn find(board: &Board, steps: &mut StepCollector, sets: &[Set]) -> Flow {
    let graph = Graph::new(board, sets, steps.budget)?;
    for target in board.all_candidates() {
        if let Some(path) = graph.shortest_against(target, steps)? {
            graph.offer(board, steps, &path)?;
        }
    }
    Ok(())
}

/// A strong link between the groups with these indices.
#[derive(Clone, Copy)]
struct Edge<'a> {
    from: usize,
    to: usize,
    set: &'a [usize],
}

#[derive(Default)]
struct Graph<'a> {
    groups: Vec<Group>,
    indices: FxHashMap<Node, usize>,
    /// For each group, the strong links that start there.
    strong: Vec<Vec<Edge<'a>>>,
    /// For each group, those that it rules out.
    weak: Vec<Vec<usize>>,
    /// Each group under its digit, and under its first cell.
    by_digit: [Vec<usize>; MAX_SIZE + 1],
    by_cell: FxHashMap<usize, Vec<usize>>,
}

impl<'a> Graph<'a> {
    fn new(board: &Board, sets: &'a [Set], budget: &Budget) -> Result<Graph<'a>, Stopped> {
        let mut graph = Graph::default();
        for cell in board.pair_cells() {
            let digits = [board.candidates[cell].lowest(), board.candidates[cell].highest()];
            graph.join(digits.map(|digit| Group::new(board, digit, vec![cell])).each_ref(), &[]);
        }
        for digit in board.digits().iter() {
            for split in turbot::splits(board, digit) {
                let ends =
                    [split.near, split.far].map(|cells| Group::new(board, digit, cells.into_vec()));
                graph.join(ends.each_ref(), &[]);
            }
        }
        for set in sets {
            budget.spend(set.groups.len().pow(2) as u64 * 10)?;
            for (index, first) in set.groups.iter().enumerate() {
                for second in &set.groups[..index] {
                    graph.join([first, second], &set.cells);
                }
            }
        }
        for group in &graph.groups {
            budget.spend(graph.groups.len() as u64 / 2)?;
            let first = (group.node.cells[0], group.node.digit);
            graph.weak.push(graph.near(first, |other| group.clashes(other)));
        }
        Ok(graph)
    }

    /// The groups that are `wanted`, in order, among those with the candidate's digit or its cell.
    fn near(&self, (cell, digit): Candidate, wanted: impl Fn(&Group) -> bool) -> Vec<usize> {
        let in_cell = self.by_cell.get(&cell).into_iter().flatten();
        let others = in_cell.filter(|&&it| self.groups[it].node.digit != digit);
        let all = self.by_digit[usize::from(digit)].iter().chain(others).copied();
        let mut near = Vec::with_capacity(32);
        all.filter(|&it| wanted(&self.groups[it])).for_each(|it| near.push(it));
        near.sort_unstable();
        near
    }

    fn join(&mut self, ends: [&Group; 2], set: &'a [usize]) {
        let [a, b] = ends.map(|group| self.index_of(group));
        if self.strong[a].iter().all(|edge| edge.to != b) {
            self.strong[a].push(Edge { from: a, to: b, set });
            self.strong[b].push(Edge { from: b, to: a, set });
        }
    }

    fn index_of(&mut self, group: &Group) -> usize {
        if let Some(&known) = self.indices.get(&group.node) {
            return known;
        }
        let index = self.groups.len();
        self.indices.insert(group.node.clone(), index);
        self.by_digit[usize::from(group.node.digit)].push(index);
        self.by_cell.entry(group.node.cells[0]).or_default().push(index);
        self.groups.push(group.clone());
        self.strong.push(Vec::new());
        index
    }

    /// The shortest chain whose two ends each rule out the target, if it is short enough to be wanted.
    fn shortest_against(
        &self,
        target: Candidate,
        steps: &StepCollector,
    ) -> Result<Option<Vec<Edge<'a>>>, Stopped> {
        // Supposing that the target is true: what made each group false, and what made it true.
        let mut frontier = self.near(target, |group| group.rules_out(target));
        let mut is_false = vec![false; self.groups.len()];
        frontier.iter().for_each(|&group| is_false[group] = true);
        let mut denied_by: Vec<Option<usize>> = vec![None; self.groups.len()];
        let mut affirmed_by: Vec<Option<&Edge>> = vec![None; self.groups.len()];
        let mut length = 1;
        steps.budget.spend(self.groups.len() as u64)?;
        while !frontier.is_empty() && steps.wants(rating_of(steps, length)) {
            for edge in std::mem::take(&mut frontier).iter().flat_map(|&it| &self.strong[it]) {
                if affirmed_by[edge.to].is_some() {
                    continue;
                }
                affirmed_by[edge.to] = Some(edge);
                if self.groups[edge.to].rules_out(target) {
                    let before = |edge: &&Edge| affirmed_by[denied_by[edge.from]?];
                    let mut path =
                        Vec::from_iter(std::iter::successors(Some(edge), before).copied());
                    path.reverse();
                    // A single link is no chain, and some easier technique finds what it does.
                    return Ok(Some(path).filter(|path| path.len() > 1));
                }
                steps.budget.spend(self.weak[edge.to].len() as u64 / 4 + 2)?;
                for &rival in &self.weak[edge.to] {
                    if !std::mem::replace(&mut is_false[rival], true) {
                        denied_by[rival] = Some(edge.to);
                        frontier.push(rival);
                    }
                }
            }
            length += 1;
        }
        Ok(None)
    }

    fn offer(&self, board: &Board, steps: &mut StepCollector, path: &[Edge]) -> Flow {
        let (first, last) = (&self.groups[path[0].from], &self.groups[path[path.len() - 1].to]);
        let is_loop = last.clashes(first);
        let mut eliminations = last.victims(first, board);
        // Round a loop, every weak link is strong as well.
        for pair in path.windows(2).filter(|_| is_loop) {
            eliminations.extend(self.groups[pair[0].to].victims(&self.groups[pair[1].from], board));
        }
        let link = |edge: &Edge| StrongLink {
            ends: [edge.from, edge.to].map(|index| self.groups[index].node.clone()),
            set: edge.set.to_vec(),
        };
        let chain = Chain { links: path.iter().map(link).collect(), is_loop };
        let label = (name(&chain), rating_of(steps, path.len()));
        steps.offer_as(label, &chain.cells(), Effect::Eliminate(eliminations), || {
            chain.reason(board)
        })
    }
}

fn rating_of(steps: &StepCollector, strong_links: usize) -> u8 {
    steps.running.1 + rating::for_length(2 * strong_links)
}

fn name(chain: &Chain) -> &'static str {
    let has_set = chain.links.iter().any(|link| !link.set.is_empty());
    let has_group = chain.links.iter().flat_map(|link| &link.ends).any(|it| it.cells.len() > 1);
    let [open, closed] = match (has_set, has_group) {
        (true, _) => ["ALS Chain", "ALS Cycle"],
        (_, true) => ["Grouped Chain", "Grouped Cycle"],
        _ => ["Alternating Chain", "Alternating Cycle"],
    };
    if chain.is_loop { closed } else { open }
}
