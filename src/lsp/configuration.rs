//! From the client's JSON to settings. A value that is wrong is named, and keeps its default.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use crate::base::prose;
use crate::ide::{self, DictionaryFile, Movement, Settings};
use crate::syntax::{Code, Severity};

pub(super) const SECTION: &str = "puzzle-ls";

/// `json` is the section, or an object that holds it. Also gives the complaints about it.
pub(super) fn read(json: &Value) -> (Settings, Vec<String>) {
    let mut settings = Settings::default();
    let mut complaints = Vec::new();
    let section = json.get(SECTION).unwrap_or(json);
    for (key, value) in entries(section) {
        if value.is_null() {
            continue;
        }
        if let Err(cause) = apply(key, value, &mut settings) {
            complaints.push(complaint(key, &cause));
        }
    }
    (settings, complaints)
}

pub(super) fn complaint(key: &str, cause: &str) -> String {
    format!("the setting `{key}` is ignored: {cause}")
}

/// Anything but an object has none, since Lua cannot tell an empty table from an empty list.
fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn apply(key: &str, value: &Value, settings: &mut Settings) -> Result<(), String> {
    match key {
        "timeLimit" => settings.time_limit = seconds(value)?,
        "spoilers" => settings.spoilers = flag(value)?,
        "hints" => settings.hints = flag(value)?,
        "wordRule" => settings.default_rules = word_rules(value)?,
        "dictionary" => settings.dictionary = dictionary(value)?,
        "severity" => add_severities(value, settings)?,
        _ => {}
    }
    Ok(())
}

fn seconds(value: &Value) -> Result<Duration, &'static str> {
    match value.as_f64() {
        Some(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("it must be a number of seconds"),
    }
}

fn flag(value: &Value) -> Result<bool, &'static str> {
    value.as_bool().ok_or("it must be true or false")
}

fn word_rules(value: &Value) -> Result<Vec<String>, String> {
    let complaint = || format!("it must be {}", prose::or(Movement::NAMES.map(|(name, _)| name)));
    let text = value.as_str().ok_or_else(complaint)?;
    let names: Vec<String> = text.split(',').map(|name| name.trim().to_lowercase()).collect();
    if names.iter().all(|name| ide::is_word_rule(name)) { Ok(names) } else { Err(complaint()) }
}

/// An empty path means the built-in one.
fn dictionary(value: &Value) -> Result<Option<Arc<DictionaryFile>>, String> {
    let path = value.as_str().ok_or("it must be a path")?;
    Ok((!path.is_empty()).then(|| Arc::new(DictionaryFile::new(expand_home(path)))))
}

fn expand_home(path: &str) -> PathBuf {
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The entries that are right count even if others are wrong.
fn add_severities(value: &Value, settings: &mut Settings) -> Result<(), String> {
    let mut wrong = Vec::new();
    for (name, level) in entries(value) {
        match (Code::from_name(name), severity(level)) {
            (Some(code), Some(severity)) => settings.severities.push((code, Some(severity))),
            (Some(code), None) if *level == "off" => settings.severities.push((code, None)),
            _ => wrong.push(prose::excerpt(name)),
        }
    }
    if wrong.is_empty() {
        return Ok(());
    }
    Err(format!(
        "for {}, name a code and one of error, warning, information, hint or off",
        prose::and(wrong)
    ))
}

fn severity(level: &Value) -> Option<Severity> {
    match level.as_str()? {
        "info" => Some(Severity::Information),
        name => Severity::ALL.into_iter().find(|severity| severity.name() == name),
    }
}
