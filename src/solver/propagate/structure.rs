//! What a propagator may know of the problem beyond its own requirement.

use std::sync::Arc;

use crate::{Differences, Problem, Values, Var};

#[derive(Debug)]
pub(crate) struct Structure {
    pub(crate) domains: Vec<Values>,
    pub(crate) houses: Vec<House>,
    pub(crate) differences: Arc<Differences>,
}

/// A group with as many variables as they have values between them, so that it needs each value.
#[derive(Debug)]
pub(crate) struct House {
    pub(crate) vars: Vec<Var>,
    pub(crate) values: Values,
}

impl Structure {
    pub(crate) fn new(Problem { domains, differences, .. }: &Problem) -> Structure {
        let house = |vars: &Vec<Var>| {
            let values: Values = vars.iter().map(|&var| domains[var]).collect();
            (values.len() == vars.len()).then(|| House { vars: vars.clone(), values })
        };
        let houses = differences.groups.iter().filter_map(house).collect();
        Structure { domains: domains.clone(), houses, differences: differences.clone() }
    }

    /// The values that these variables have between them.
    pub(crate) fn values(&self, vars: &[Var]) -> Values {
        vars.iter().map(|&var| self.domains[var]).collect()
    }

    /// Runs of houses that do not overlap, as the rows of a grid are.
    pub(crate) fn layers_of_houses(&self) -> Vec<Vec<&House>> {
        let mut layers: Vec<Vec<&House>> = Vec::new();
        for house in &self.houses {
            let overlaps = |other: &&House| other.vars.iter().any(|var| house.vars.contains(var));
            match layers.last_mut().filter(|layer| !layer.iter().any(overlaps)) {
                Some(layer) => layer.push(house),
                None => layers.push(vec![house]),
            }
        }
        layers
    }
}
