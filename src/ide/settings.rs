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
        let (default_rules, dictionary, severities) = Default::default();
        Settings {
            time_limit: Duration::from_secs(10),
            spoilers: true,
            hints: true,
            default_rules,
            dictionary,
            severities,
        }
    }
}

impl Settings {
    pub(crate) fn severity(&self, code: Code) -> Option<Severity> {
        self.severities.iter().find(|it| it.0 == code).map_or(Some(code.severity()), |it| it.1)
    }

    pub(crate) fn dictionary(&self) -> Arc<Dictionary> {
        self.dictionary.clone().unwrap_or_else(Dictionary::english)
    }
}

/// The rules of both languages.
pub(crate) fn rule_names() -> impl Iterator<Item = &'static str> {
    Walk::NAMES
        .into_iter()
        .map(|it| it.0)
        .chain(["wrap", "classic"])
        .chain(Kind::rules().map(|kind| kind.spec().name))
}
