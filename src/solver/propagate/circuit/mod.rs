//! A formula in which hardly anything is used twice, as a circuit of small gates.
//!
//! One pass works out the numbers that each gate can give, and a pass back keeps those that can make
//! the formula true. For a tree, that is all that a decision diagram would know, and it takes far less
//! time to build.

mod wiring;

use base::wide_bits;
use smallvec::SmallVec;

use super::{Conflict, Domains, Narrowed, Propagator};
use crate::{Formula, Values, Var};

/// A bitset of numbers, counted from the lowest that a gate can give.
type Numbers = u128;
/// One for each gate.
type Outputs = SmallVec<[Numbers; 64]>;

/// Gates come after their inputs. The last gives 1 if the formula is true, and otherwise 0.
pub struct Circuit {
    gates: Vec<Gate>,
}

struct Gate {
    low: i64,
    /// How many numbers lie between its lowest and its highest, counting both.
    width: usize,
    kind: Kind,
}

enum Kind {
    Number,
    /// An index into the formula's variables.
    Var(usize),
    /// The second input is the narrower.
    Add([usize; 2]),
    /// Each number of the index has an item of its own.
    Pick {
        index: usize,
        items: Vec<usize>,
    },
    /// The result for each pair of numbers, with a row for each number of the first input.
    Table([usize; 2], Vec<u8>),
}

impl Circuit {
    /// None if the formula is far from a tree, or has numbers or operators that no gate takes.
    pub fn new(formula: &Formula, domains: &[Values]) -> Option<Circuit> {
        wiring::gates(formula, domains).map(|gates| Circuit { gates })
    }

    /// Whether the formula holds, if that is the same for all values within these domains.
    pub fn constant(&self, domains: &[Values]) -> Option<bool> {
        let truths = *self.outputs(|var| domains[var]).last()?;
        truths.is_power_of_two().then_some(truths == self.truth())
    }

    pub(crate) fn propagator(self, vars: &[Var]) -> Propagator {
        let cost = self.gates.iter().map(|gate| match &gate.kind {
            Kind::Number | Kind::Var(_) => 1,
            &Kind::Add([_, narrower]) => self.gates[narrower].width,
            Kind::Pick { items, .. } => items.len(),
            Kind::Table(_, results) => results.len() / 2,
        });
        let cost = cost.sum::<usize>().div_ceil(2);
        Propagator { cost, ..Propagator::new(vars, move |vars, it| self.narrow(vars, it)) }
    }

    /// The output of the last gate that stands for 1.
    fn truth(&self) -> Numbers {
        self.gates.last().map_or(0, |last| 2 >> last.low)
    }

    fn outputs(&self, domain: impl Fn(usize) -> Values) -> Outputs {
        let mut outputs = Outputs::with_capacity(self.gates.len());
        for &Gate { low, width, ref kind } in &self.gates {
            outputs.push(match *kind {
                Kind::Number => 1,
                Kind::Var(var) => Numbers::from(domain(var).0 >> low) & ((1 << width) - 1),
                Kind::Add([a, b]) => {
                    wide_bits(outputs[b]).fold(0, |all, it| all | outputs[a] << it)
                }
                Kind::Pick { index, ref items } => wide_bits(outputs[index])
                    .map(|it| outputs[items[it]] << (self.gates[items[it]].low - low))
                    .fold(0, |all, own| all | own),
                Kind::Table([a, b], ref results) => self
                    .entries([a, b], results, &outputs)
                    .fold(0, |all, (_, result)| all | 1 << result),
            });
        }
        outputs
    }

    /// Each pair of numbers that the inputs of a table can give, with its result.
    fn entries(
        &self,
        [a, b]: [usize; 2],
        results: &[u8],
        outputs: &Outputs,
    ) -> impl Iterator<Item = ([usize; 2], u8)> {
        let (firsts, seconds, width) = (outputs[a], outputs[b], self.gates[b].width);
        let pairs = wide_bits(firsts).flat_map(move |a| wide_bits(seconds).map(move |b| [a, b]));
        pairs.map(move |[a, b]| ([a, b], results[a * width + b]))
    }

    fn narrow(&self, vars: &[Var], domains: &mut Domains) -> Narrowed {
        let mut outputs = self.outputs(|var| domains[vars[var]]);
        *outputs.last_mut().ok_or(Conflict)? &= self.truth();
        for (own, &Gate { low, ref kind, .. }) in self.gates.iter().enumerate().rev() {
            let wanted = Some(outputs[own]).filter(|&it| it != 0).ok_or(Conflict)?;
            let (inputs, useful) = match *kind {
                Kind::Number => continue,
                Kind::Var(var) => {
                    domains.keep(vars[var], Values((wanted as u32) << low))?;
                    continue;
                }
                Kind::Add([a, b]) => {
                    let useful = wide_bits(outputs[b]).filter(|it| wanted >> it & outputs[a] != 0);
                    ([a, b], useful.fold([0, 0], |[a, b], it| [a | wanted >> it, b | 1 << it]))
                }
                Kind::Pick { index, ref items } => {
                    let of_item = |it: usize| wanted >> (self.gates[items[it]].low - low);
                    let useful = wide_bits(outputs[index])
                        .filter(|&it| of_item(it) & outputs[items[it]] != 0)
                        .fold(0, |all: Numbers, it| all | 1 << it);
                    let first = wide_bits(useful).next().ok_or(Conflict)?;
                    let is_picked = useful.is_power_of_two();
                    ([index, items[first]], [useful, if is_picked { of_item(first) } else { !0 }])
                }
                Kind::Table(inputs, ref results) => {
                    let entries = self.entries(inputs, results, &outputs);
                    let useful = entries.filter(|(_, result)| wanted >> result & 1 == 1);
                    (inputs, useful.fold([0, 0], |[a, b], ([i, j], _)| [a | 1 << i, b | 1 << j]))
                }
            };
            inputs.into_iter().zip(useful).for_each(|(input, useful)| outputs[input] &= useful);
        }
        Ok(())
    }
}
