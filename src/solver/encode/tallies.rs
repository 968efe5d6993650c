//! The counts of different values among the same numbers add up to how many numbers there are. That
//! is the pigeonhole principle, which clause learning would take exponentially long to find out.

use super::numbers::Number;
use super::{Encoded, Encoding};

/// How many of some numbers have a value.
pub(super) struct Tally {
    pub(super) value: i64,
    pub(super) members: Vec<Number>,
    /// It may have been cut to a window.
    pub(super) count: Number,
}

impl Encoding<'_> {
    pub(crate) fn link_tallies(&mut self) -> Encoded {
        let mut tallies = std::mem::take(&mut self.tallies);
        while let Some(widest) = tallies.iter().max_by_key(|tally| tally.members.len()) {
            let members = widest.members.clone();
            let counts_them = |tally: &mut Tally| {
                let may_match = |it: &&Number| self.equals(**it, tally.value) != !self.truth;
                members.iter().filter(may_match).eq(tally.members.iter().filter(may_match))
            };
            let mut family = Vec::from_iter(tallies.extract_if(.., counts_them));
            family.sort_by_key(|tally| tally.value);
            family.dedup_by_key(|tally| tally.value);
            if family.len() > 2 {
                self.link(&members, &family)?;
            }
        }
        Ok(())
    }

    fn link(&mut self, members: &[Number], family: &[Tally]) -> Encoded {
        let mut terms = Vec::from_iter(family.iter().map(|tally| tally.count));
        for &member in members {
            let matches = Vec::from_iter(family.iter().map(|it| self.equals(member, it.value)));
            let is_counted = self.any(matches);
            terms.push(self.bit(!is_counted));
        }
        let total = members.len() as i64;
        let sum = self.sum(&terms, total - 1..=total + 1)?;
        let mut clause = vec![self.equals(sum, total)];
        for Tally { members, count, .. } in family {
            let (low, high) = self.range(*count);
            clause.extend((low > 0).then(|| self.equals(*count, low)));
            clause.extend((high < members.len() as i64).then(|| self.equals(*count, high)));
        }
        self.add(clause);
        Ok(())
    }
}
