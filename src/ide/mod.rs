//! What an editor or the command line asks of a document: text and offsets in, plain data out.

mod cache;
mod check;
mod directives;
mod document;
#[cfg(any(test, feature = "internals"))]
pub(crate) mod exercise;
#[cfg(test)]
mod fixture;
mod markup;
mod page;
mod redraw;
mod settings;
mod sudoku;
#[cfg(test)]
mod tests;
mod wordgrid;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::cache::Cache;
pub(crate) use self::check::{Memo, Merger, Report};
pub(crate) use self::document::{Document, Language};
pub(crate) use self::markup::Markup;
pub(crate) use self::page::{Completion, Hint, Listing, Preview, Token, View};
pub(crate) use self::settings::{Settings, is_word_rule, rule_names};
use crate::base::{Budget, Cancel};

/// What an analysis runs with.
#[derive(Clone, Copy)]
pub(crate) struct Env<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) cancel: &'a Cancel,
    /// A batch that sees each puzzle once has no use for one.
    pub(crate) cache: Option<&'a Cache>,
    pub(crate) effort: Effort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Only what can be said at once. What is undecided goes unmentioned.
    Quick,
    /// As much as a person will wait for with the mouse held still.
    Brief,
    /// Up to the time limit.
    Full,
}

impl Effort {
    /// For one puzzle.
    fn most_time(self) -> Duration {
        match self {
            Effort::Quick => Duration::from_millis(20),
            Effort::Brief => Duration::from_millis(250),
            Effort::Full => Duration::MAX,
        }
    }
}

impl<'a> Env<'a> {
    /// With full effort, and no cache.
    pub(crate) fn new(settings: &'a Settings, cancel: &'a Cancel) -> Env<'a> {
        Env { settings, cancel, cache: None, effort: Effort::Full }
    }

    /// The budget for one puzzle.
    pub(crate) fn budget(&self) -> Budget<'a> {
        Budget::new(self.effort.most_time().min(self.settings.time_limit), self.cancel)
    }

    pub(crate) fn brief(self) -> Env<'a> {
        Env { effort: Effort::Brief, ..self }
    }

    fn recall<T: Send + Sync + 'static>(&self, key: u128) -> Option<Arc<T>> {
        self.cache?.get(key)
    }

    /// The remembered value for `key`, or else that of `compute`. It is remembered unless the
    /// budget ran out, since more time might then give a better one.
    fn remember<T: Send + Sync + 'static>(
        &self,
        key: u128,
        bytes: impl FnOnce(&T) -> usize,
        compute: impl FnOnce(&Budget) -> T,
    ) -> Arc<T> {
        if let Some(known) = self.recall(key) {
            return known;
        }
        let budget = self.budget();
        let value = Arc::new(compute(&budget));
        if let Some(cache) = self.cache
            && !budget.is_interrupted()
        {
            cache.insert(key, value.clone(), bytes(&value));
        }
        value
    }
}
