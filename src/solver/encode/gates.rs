//! Literals that stand for combinations of others.

use super::Encoding;
use crate::sat::Lit;

impl Encoding<'_> {
    pub(super) fn fresh(&mut self) -> Lit {
        self.clauses.variable(None)
    }

    /// Equal conjunctions share a literal, so that what is learnt of one serves for all.
    pub(super) fn all(&mut self, parts: impl IntoIterator<Item = Lit>) -> Lit {
        let mut parts = Vec::from_iter(parts.into_iter().filter(|&it| it != self.truth));
        parts.sort_unstable();
        parts.dedup();
        match parts[..] {
            _ if parts.contains(&!self.truth) => !self.truth,
            [] => self.truth,
            [only] => only,
            _ if self.conjunctions.contains_key(&parts) => self.conjunctions[&parts],
            _ => {
                let whole = self.fresh();
                parts.iter().for_each(|&part| self.add([!whole, part]));
                self.add(parts.iter().map(|&part| !part).chain([whole]));
                self.conjunctions.insert(parts, whole);
                whole
            }
        }
    }

    pub(super) fn any(&mut self, parts: impl IntoIterator<Item = Lit>) -> Lit {
        !self.all(parts.into_iter().map(|part| !part))
    }

    /// While the `guard` is true, so is at least one of the literals.
    pub(super) fn add_if(&mut self, guard: Lit, clause: impl IntoIterator<Item = Lit>) {
        self.add(clause.into_iter().chain([!guard]));
    }

    pub(super) fn at_most_one_if(&mut self, guard: Lit, literals: &[Lit]) {
        const FEW: usize = 9;
        for (index, &literal) in literals.iter().enumerate() {
            let start = index - index % FEW;
            literals[start..index].iter().for_each(|&it| self.add_if(guard, [!literal, !it]));
        }
        if literals.len() > FEW {
            let groups =
                Vec::from_iter(literals.chunks(FEW).map(|it| self.any(it.iter().copied())));
            self.at_most_one_if(guard, &groups);
        }
    }

    /// While the `guard` is true, the two are both true or both false.
    pub(super) fn tie_if(&mut self, guard: Lit, a: Lit, b: Lit) {
        self.add([!guard, !a, b]);
        self.add([!guard, a, !b]);
    }
}
