use base::bits;

use super::{Requirement, Var};

/// Which variables cannot hold the same value. Two such variables *see* each other.
#[derive(Debug, Default)]
pub struct Differences {
    /// Variables that all differ, and that are also reasoned about as a whole.
    pub(crate) groups: Vec<Vec<Var>>,
    groups_of: Vec<Vec<usize>>,
    peers: Vec<Vec<Var>>,
    /// The same as a bitset for each variable, of so many words.
    sight: Vec<u64>,
    words: usize,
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
        let words = count.div_ceil(64);
        let mut sight = vec![0; count * words];
        let distinct = Vec::from_iter(requirements.into_iter().filter_map(Requirement::distinct));
        for list in groups.iter().chain(distinct) {
            for &var in list {
                let row = &mut sight[var * words..];
                list.iter()
                    .for_each(|&other| row[other / 64] |= u64::from(other != var) << (other % 64));
            }
        }
        let mut differences = Differences { groups, groups_of, peers: Vec::new(), sight, words };
        let peers_of = |var| {
            let mut peers = Vec::with_capacity(differences.common_peers(&[var]).count());
            differences.common_peers(&[var]).for_each(|peer| peers.push(peer));
            peers
        };
        differences.peers = (0..count).map(peers_of).collect();
        differences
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

    /// Whether each of these variables sees all the others.
    pub(crate) fn are_apart(&self, vars: &[Var]) -> bool {
        (0..vars.len()).all(|last| vars[..last].iter().all(|&var| self.sees(var, vars[last])))
    }

    #[inline]
    pub fn sees(&self, var: Var, other: Var) -> bool {
        self.sight[var * self.words + other / 64] >> (other % 64) & 1 == 1
    }

    /// The variables that see all of these, in order. There must be at least one.
    #[inline]
    pub fn common_peers(&self, vars: &[Var]) -> impl Iterator<Item = Var> {
        (0..self.words).flat_map(move |word| {
            let common =
                vars.iter().fold(!0, |all, &var| all & self.sight[var * self.words + word]);
            bits(common).map(move |bit| word * 64 + bit)
        })
    }
}
