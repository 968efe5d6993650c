//! What a user can choose, in the editor or on the command line.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::files;
use crate::sudoku::variants;
use crate::syntax::{Code, Diagnostic, Severity};
use crate::wordgrid::dictionary::Dictionary;
use crate::wordgrid::rule_names::RuleName;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// For one puzzle.
    pub(crate) time_limit: Duration,
    /// Whether the editor may show the solution's digits and the places of words.
    pub(crate) spoilers: bool,
    pub(crate) hints: bool,
    /// The rules of a section that names none, from [`rule_names`].
    pub(crate) default_rules: Vec<String>,
    /// None for the built-in one.
    pub(crate) dictionary: Option<Arc<DictionaryFile>>,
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

    /// An error fails a check, and stops an export unless that is forced.
    pub(crate) fn is_error(&self, diagnostic: &Diagnostic) -> bool {
        self.severity(diagnostic.code) == Some(Severity::Error)
    }

    pub(crate) fn dictionary(&self) -> Arc<Dictionary> {
        let own = self.dictionary.as_ref().and_then(|file| file.load().ok());
        own.unwrap_or_else(Dictionary::english)
    }
}

/// A word list that is read by the first worker that needs it.
#[derive(Debug)]
pub(crate) struct DictionaryFile {
    path: PathBuf,
    loaded: OnceLock<Result<Arc<Dictionary>, String>>,
}

impl DictionaryFile {
    pub(crate) fn new(path: PathBuf) -> DictionaryFile {
        DictionaryFile { path, loaded: OnceLock::new() }
    }

    pub(crate) fn load(&self) -> Result<Arc<Dictionary>, String> {
        self.loaded.get_or_init(|| files::dictionary(&self.path).map(Arc::new)).clone()
    }
}

/// The rules of both languages.
pub(crate) fn rule_names() -> impl Iterator<Item = &'static str> {
    word_rule_names().chain(["classic"]).chain(
        variants::whole_grid_rules()
            .map(|family| family.keyword)
            .filter(|name| !is_word_rule(name)),
    )
}

pub(crate) fn is_word_rule(name: &str) -> bool {
    word_rule_names().any(|known| known == name)
}

fn word_rule_names() -> impl Iterator<Item = &'static str> {
    RuleName::all().map(|(name, _)| name)
}
