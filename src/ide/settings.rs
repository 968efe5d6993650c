//! What a user can choose, in the editor or on the command line.

use std::sync::Arc;
use std::time::Duration;

use crate::sudoku::variants::Kind;
use crate::syntax::{Code, Severity};
use crate::wordgrid::Walk;
use crate::wordgrid::dictionary::Dictionary;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// For one puzzle.
    pub(crate) time_limit: Duration,
    /// Whether digits of the solution may be shown.
    pub(crate) spoilers: bool,
    pub(crate) hints: bool,
    /// The rules of a section that names none, from [`rule_names`].
    pub(crate) default_rules: Vec<String>,
    /// None for the built-in one.
    pub(crate) dictionary: Option<Arc<Dictionary>>,
    /// No severity turns the code off.
    pub(crate) severities: Vec<(Code, Option<Severity>)>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            time_limit: Duration::from_secs(10),
            spoilers: true,
            hints: true,
            default_rules: Vec::new(),
            dictionary: None,
            severities: Vec::new(),
        }
    }
}

impl Settings {
    /// None if the code is turned off.
    pub(crate) fn severity(&self, code: Code) -> Option<Severity> {
        match self.severities.iter().find(|&&(chosen, _)| chosen == code) {
            Some(&(_, severity)) => severity,
            None => Some(code.severity()),
        }
    }

    pub(crate) fn dictionary(&self) -> Arc<Dictionary> {
        self.dictionary.clone().unwrap_or_else(Dictionary::english)
    }
}

/// The rules of both languages.
pub(crate) fn rule_names() -> impl Iterator<Item = &'static str> {
    word_rule_names().chain(["classic"]).chain(Kind::rules().map(|kind| kind.spec().name))
}

pub(crate) fn is_word_rule(name: &str) -> bool {
    word_rule_names().any(|known| known == name)
}

fn word_rule_names() -> impl Iterator<Item = &'static str> {
    Walk::NAMES.into_iter().map(|(name, _)| name).chain(["wrap"])
}
