//! What an expression comes to while the digits are not known.

use std::rc::Rc;

use solver::Term;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Term(Term),
    List(List),
}

impl Value {
    pub(super) fn count(count: usize) -> Value {
        Value::Term(Term::Number(count as i64))
    }

    pub(super) fn list(values: impl IntoIterator<Item = Value>) -> Value {
        Value::of(values.into_iter().map(|value| Item { value, condition: Term::TRUE }).collect())
    }

    pub(super) fn filtered(items: impl IntoIterator<Item = Item>) -> Value {
        Value::of(items.into_iter().filter(|item| item.condition != Term::FALSE).collect())
    }

    fn of(items: Rc<[Item]>) -> Value {
        let depth = 1 + items.iter().map(|item| item.value.depth()).max().unwrap_or(0);
        let is_fixed = items.iter().all(|item| item.condition == Term::TRUE);
        Value::List(List { items, depth, is_fixed })
    }

    /// How many lists lie inside each other.
    pub(super) fn depth(&self) -> usize {
        if let Value::List(list) = self { list.depth } else { 0 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct List {
    pub(super) items: Rc<[Item]>,
    depth: usize,
    /// Whether it has the same items in the same places, whatever the digits are.
    pub(super) is_fixed: bool,
}

/// A filter that depends on digits leaves the item in its list, with a condition for being there.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub(super) value: Value,
    pub(super) condition: Term,
}
