use super::{Requirement, Var};

/// Which variables cannot hold the same value. Two such variables *see* each other.
#[derive(Debug, Default)]
pub struct Differences {
    /// Variables that all differ, and that are also reasoned about as a whole.
    pub(crate) groups: Vec<Vec<Var>>,
    groups_of: Vec<Vec<usize>>,
    peers: Vec<Vec<Var>>,
    /// The same as a table, with a row for each variable.
    sight: Vec<bool>,
}

impl Differences {
    /// Among `count` variables, those of each group differ, and so do those of each of the
    /// requirements that [`Requirement::distinct`] picks out.
    pub fn new<'a>(
        count: usize,
        groups: Vec<Vec<Var>>,
        requirements: impl IntoIterator<Item = &'a Requirement>,
    ) -> Differences {
        let mut groups_of = vec![Vec::new(); count];
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&var| groups_of[var].push(index));
        }
        let mut sight = vec![false; count * count];
        let distinct = Vec::from_iter(requirements.into_iter().filter_map(Requirement::distinct));
        let mut bounds = vec![0; count];
        for list in groups.iter().chain(distinct) {
            for &var in list {
                list.iter().for_each(|&other| sight[var * count + other] = other != var);
                bounds[var] += list.len();
            }
        }
        let peers_of = |var: Var| {
            // Each is written, and kept only if it is seen, which saves a branch that cannot be predicted.
            let (mut peers, mut length) = (vec![0; count.min(bounds[var]) + 1], 0);
            for (other, &is_seen) in sight[var * count..][..count].iter().enumerate() {
                peers[length] = other;
                length += usize::from(is_seen);
            }
            peers.truncate(length);
            peers
        };
        let peers = (0..count)
            .map(|var| if bounds[var] == 0 { Vec::new() } else { peers_of(var) })
            .collect();
        Differences { groups, groups_of, peers, sight }
    }

    /// The indices of the groups that have this variable.
    pub fn groups_of(&self, var: Var) -> &[usize] {
        &self.groups_of[var]
    }

    /// The variables that this one sees, in order.
    #[inline]
    pub fn peers(&self, var: Var) -> &[Var] {
        &self.peers[var]
    }

    #[inline]
    pub fn sees(&self, var: Var, other: Var) -> bool {
        self.sight[var * self.peers.len() + other]
    }
}
