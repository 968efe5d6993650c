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
        let (mut sight, mut peers) = (vec![false; count * count], vec![Vec::new(); count]);
        let distinct = Vec::from_iter(requirements.into_iter().filter_map(Requirement::distinct));
        for list in groups.iter().chain(distinct) {
            for &var in list {
                for &other in list {
                    if other != var && !std::mem::replace(&mut sight[var * count + other], true) {
                        peers[var].push(other);
                    }
                }
            }
        }
        peers.iter_mut().for_each(|own| own.sort_unstable());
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
