//! From a formula to its gates.

use super::{Gate, Kind, Numbers};
use crate::{Bounds, Formula, Operation, Operator, Term, Values};

/// The most pairs of numbers that one gate looks up.
const MAX_TABLE: usize = 1024;
/// For every so many variables, one term may be used again.
const VARS_PER_REPEAT: usize = 4;

pub(super) fn gates(formula: &Formula, domains: &[Values]) -> Option<Vec<Gate>> {
    let mut wiring = Wiring {
        gates: Vec::new(),
        terms: Vec::new(),
        var_count: domains.len(),
        repeats_left: domains.len() / VARS_PER_REPEAT,
    };
    for (var, &values) in domains.iter().enumerate() {
        let gate = wiring.gate(Bounds::of_values(values), Kind::Var(var))?;
        wiring.terms.push((gate, false));
    }
    for operation in &formula.operations {
        let gate = wiring.operation(operation)?;
        wiring.terms.push((gate, false));
    }
    let inputs = [wiring.input(formula.root)?, wiring.number(0)?];
    wiring.table(Operator::NotEqual, inputs)?;
    Some(wiring.gates)
}

struct Wiring {
    gates: Vec<Gate>,
    /// For each variable and then each operation, its gate and whether that has been used.
    terms: Vec<(usize, bool)>,
    var_count: usize,
    repeats_left: usize,
}

impl Wiring {
    fn gate(&mut self, Bounds { low, high }: Bounds, kind: Kind) -> Option<usize> {
        let width = usize::try_from(high.checked_sub(low)?).ok()?.checked_add(1)?;
        (width <= Numbers::BITS as usize).then(|| {
            self.gates.push(Gate { low, width, kind });
            self.gates.len() - 1
        })
    }

    fn bounds(&self, gate: usize) -> Bounds {
        let Gate { low, width, .. } = self.gates[gate];
        Bounds { low, high: low + (width as i64 - 1) }
    }

    fn numbers(&self, gate: usize) -> std::ops::RangeInclusive<i64> {
        self.bounds(gate).low..=self.bounds(gate).high
    }

    fn number(&mut self, number: i64) -> Option<usize> {
        self.gate(Bounds::exactly(number), Kind::Number)
    }

    fn input(&mut self, term: Term) -> Option<usize> {
        let (gate, is_used) = match term {
            Term::Number(number) => return self.number(number),
            Term::Var(var) => &mut self.terms[var],
            Term::Operation(index) => &mut self.terms[self.var_count + index],
        };
        let is_repeat = std::mem::replace(is_used, true);
        self.repeats_left = self.repeats_left.checked_sub(is_repeat.into())?;
        Some(*gate)
    }

    fn operation(&mut self, &Operation { operator, ref operands }: &Operation) -> Option<usize> {
        use Operator::*;
        let first = self.input(*operands.first()?)?;
        match operator {
            If => self.pick(first, |truth| operands[if truth == 0 { 2 } else { 1 }]),
            Element => self.pick(first, |place| {
                match usize::try_from(place)
                    .ok()
                    .filter(|&it| it > 0)
                    .and_then(|it| operands.get(it))
                {
                    None => Term::Number(0),
                    // An index that picks itself is not used twice.
                    Some(item) if *item == operands[0] => Term::Number(place),
                    Some(&item) => item,
                }
            }),
            Negate | Abs => self.unary(operator, first),
            In | NotIn | Distinct | NotDistinct | Connected(_) | Disconnected(_) => None,
            _ => operands[1..].iter().try_fold(first, |left, &right| {
                let right = self.input(right)?;
                self.binary(operator, [left, right])
            }),
        }
    }

    fn unary(&mut self, operator: Operator, input: usize) -> Option<usize> {
        let unused = self.number(0)?;
        self.table(operator, [input, unused])
    }

    fn binary(
        &mut self,
        operator: Operator,
        mut inputs @ [left, right]: [usize; 2],
    ) -> Option<usize> {
        if operator == Operator::Add {
            inputs.sort_by_key(|&input| std::cmp::Reverse(self.gates[input].width));
            let [a, b] = inputs.map(|input| self.bounds(input));
            let sums = Bounds { low: a.low.checked_add(b.low)?, high: a.high.checked_add(b.high)? };
            self.gate(sums, Kind::Add(inputs))
        } else if operator.is_comparison() && self.gates[right].width > 1 {
            // Their difference has far fewer cases than the two have pairs.
            let negated = self.unary(Operator::Negate, right)?;
            let inputs = [self.binary(Operator::Add, [left, negated])?, self.number(0)?];
            self.table(operator, inputs)
        } else {
            self.table(operator, inputs)
        }
    }

    fn table(&mut self, operator: Operator, inputs @ [a, b]: [usize; 2]) -> Option<usize> {
        (self.gates[a].width * self.gates[b].width <= MAX_TABLE).then_some(())?;
        let exactly = |term: Term| Bounds::exactly(term.number().unwrap_or(0));
        let pairs = self.numbers(a).flat_map(|a| self.numbers(b).map(move |b| [a, b]));
        let results =
            Vec::from_iter(pairs.map(|it| Bounds::of(operator, &it.map(Term::Number), exactly)));
        let all = results.iter().copied().reduce(Bounds::cover)?;
        let results = results.iter().map(|result| result.low.abs_diff(all.low) as u8);
        self.gate(all, Kind::Table(inputs, results.collect()))
    }

    fn pick(&mut self, index: usize, item: impl Fn(i64) -> Term) -> Option<usize> {
        let items: Vec<usize> =
            self.numbers(index).map(|it| self.input(item(it))).collect::<Option<_>>()?;
        let all = items.iter().map(|&item| self.bounds(item)).reduce(Bounds::cover)?;
        self.gate(all, Kind::Pick { index, items })
    }
}
