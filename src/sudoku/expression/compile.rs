//! One use of a definition, from its text to its requirements. A file is read again after each edit,
//! so the results are remembered by what they depend on.

use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use base::{Memo, fingerprint, prose};
use rustc_hash::{FxHashMap, FxHashSet};
use solver::Term;

use super::definition::{Definition, Fault, FaultKind, Usage, one_line};
use super::lower::{Effort, lower};
use super::scope::Scope;
use super::terms::Extract;
use super::unroll::{Unrolled, unroll};
use crate::variants::DEFINED;
use crate::{Constraint, Geometry, Rules, Side, Statement};

/// What all the rules of one puzzle may take, in the units of `lower`.
const MAX_EFFORT: u64 = 1_000_000_000;
const EFFORT_PER_STEP: u64 = 50;
/// Roughly what a statement keeps for each operand of its formula.
const BYTES_PER_OPERAND: usize = 64;

static COMPILED: LazyLock<Memo<Arc<Compiled>>> = LazyLock::new(|| Memo::new(64 << 20));

/// What a directive passes to its definition.
#[derive(Clone, Copy, Hash)]
pub enum Arguments<'a> {
    Of(&'a Constraint),
    /// Each cell in turn. The definition says what that is worth.
    EachCell,
}

#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub classic: &'a Rules,
    /// The regions of a jigsaw.
    pub regions: Option<&'a Constraint>,
    /// The key of each constraint's directive, with its cells, if a rule asks for them.
    pub uses: &'a [(String, Vec<usize>)],
}

struct Compiled {
    statement: Result<Arc<Statement>, Box<Fault>>,
    doubt: Option<Fault>,
    effort: Effort,
}

/// Limits the work for one puzzle. What was remembered counts too, so that a file is always read in
/// the same way.
#[derive(Default)]
pub(crate) struct Allowance {
    spent: u64,
    diagrams: FxHashSet<u128>,
}

impl Allowance {
    pub(crate) fn is_spent(&self) -> bool {
        self.spent > MAX_EFFORT
    }
}

/// The definition must be sound, and have a parameter for each argument. The statement may come with
/// a doubt about what it means.
pub(crate) fn compile(
    text: &str,
    scope: &Scope,
    definition: &Definition,
    arguments: Arguments,
    grid: Grid,
    allowance: &mut Allowance,
) -> Result<(Arc<Statement>, Option<Fault>), Box<Fault>> {
    let context = (grid.classic.fingerprint, grid.regions, grid.uses);
    let key = fingerprint(|it| (definition.fingerprint, arguments, context).hash(it));
    let compiled = COMPILED.get_or_make(key, || {
        let (unrolled, steps) = unroll(text, scope, definition, arguments, grid);
        let mut effort = Effort { own: steps as u64 * EFFORT_PER_STEP, ..Effort::default() };
        let doubt = unrolled.as_ref().ok().and_then(|it| it.doubt.clone());
        let statement = unrolled.map(|it| Arc::new(finish(text, it, grid, key, &mut effort)));
        let operands = statement.as_ref().map_or(0, |statement| statement.formula.size());
        (Arc::new(Compiled { statement, doubt, effort }), operands * BYTES_PER_OPERAND)
    });
    let Effort { own, diagrams } = &compiled.effort;
    let new_diagrams = diagrams.iter().filter(|&(&key, _)| allowance.diagrams.insert(key));
    allowance.spent += own + new_diagrams.map(|(_, effort)| effort).sum::<u64>();
    Ok((compiled.statement.clone()?, compiled.doubt.clone()))
}

fn finish(
    text: &str,
    unrolled: Unrolled,
    grid: Grid,
    fingerprint: u128,
    effort: &mut Effort,
) -> Statement {
    let Unrolled { mut terms, root, quotes: spans, families, .. } = unrolled;
    let (Extract { formula, cells }, copies) = terms.extract(root);
    let mut texts = FxHashMap::default();
    let quote = |(term, span)| {
        let &Term::Operation(index) = copies.get(&term)? else { return None };
        let quote =
            texts.entry(span).or_insert_with(|| prose::excerpt(&one_line(text, span)).into());
        Some((index, Arc::clone(quote)))
    };
    let quotes = spans.into_iter().filter_map(quote).collect();
    let (demands, constant) = lower(&mut terms, root, families, grid.classic, effort);
    Statement { fingerprint, cells, formula, quotes, demands, constant }
}

/// Runs a definition that nothing uses yet on made-up arguments, to find the mistakes that it would
/// show with any.
pub(crate) fn try_out(
    text: &str,
    scope: &Scope,
    definition: &Definition,
    allowance: &mut Allowance,
) -> Option<Box<Fault>> {
    let geometry = Geometry::usual(6);
    let usages = || definition.parameters.iter().map(|&(_, usage)| usage);
    let lists = usages().take_while(|&usage| usage == Usage::List).count();
    if !definition.is_sound() || usages().skip(lists).any(|usage| usage != Usage::Number) {
        return None;
    }
    let groups =
        Vec::from_iter((0..lists).map(|index| geometry.lane((Side::Left, index % geometry.rows))));
    let arguments =
        Arguments::Of(&Constraint::new(DEFINED.id(), vec![2; usages().count() - lists], groups));
    let grid = Grid { classic: &Rules::classic(geometry), regions: None, uses: &[] };
    let (unrolled, steps) = unroll(text, scope, definition, arguments, grid);
    allowance.spent += steps as u64 * EFFORT_PER_STEP;
    unrolled.err().filter(|fault| fault.kind == FaultKind::Expression)
}
