//! From the client's JSON to settings. A value that is wrong is named, and keeps its default.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use crate::base::prose;
use crate::files;
use crate::ide::Settings;
use crate::syntax::{Code, Severity};
use crate::wordgrid::Walk;

pub(super) const SECTION: &str = "puzzle-ls";

/// The settings, and the complaints about them. `json` is the section, or an object that holds it.
pub(super) fn read(json: &Value) -> (Settings, Vec<String>) {
    let (mut settings, mut complaints) = (Settings::default(), Vec::new());
    for (key, value) in json
        .get(SECTION)
        .unwrap_or(json)
        .as_object()
        .into_iter()
        .flatten()
        .filter(|it| !it.1.is_null())
    {
        if let Err(complaint) = apply(key, value, &mut settings) {
            complaints.push(format!("the setting `{key}` is ignored: {complaint}"));
        }
    }
    (settings, complaints)
}

fn apply(key: &str, value: &Value, settings: &mut Settings) -> Result<(), String> {
    match key {
        "timeLimit" => {
            let seconds = value
                .as_f64()
                .filter(|&seconds| seconds >= 0.0)
                .ok_or("it must be a number of seconds")?;
            settings.time_limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        }
        "spoilers" => settings.spoilers = value.as_bool().ok_or("it must be true or false")?,
        "hints" => settings.hints = value.as_bool().ok_or("it must be true or false")?,
        "wordRule" => {
            let names: Vec<String> = value
                .as_str()
                .unwrap_or("?")
                .split(',')
                .map(|name| name.trim().to_lowercase())
                .collect();
            let is_known =
                |name: &String| name == "wrap" || Walk::NAMES.iter().any(|it| it.0 == name);
            names
                .iter()
                .all(is_known)
                .then_some(())
                .ok_or_else(|| format!("it must be {}", prose::or(Walk::NAMES.map(|it| it.0))))?;
            settings.default_rules = names;
        }
        "dictionary" => {
            let path =
                Some(value.as_str().ok_or("it must be a path")?).filter(|path| !path.is_empty());
            let at_home =
                path.and_then(|it| Some(std::env::home_dir()?.join(it.strip_prefix("~/")?)));
            settings.dictionary = at_home
                .as_deref()
                .or(path.map(Path::new))
                .map(files::dictionary)
                .transpose()?
                .map(Arc::new);
        }
        "severity" => {
            let mut unknown = Vec::new();
            // Lua cannot tell an empty table from an empty list.
            let entries = value.as_object().into_iter().flatten();
            for (code, level) in entries {
                let severity = Severity::ALL.into_iter().find(|it| {
                    *level == it.name() || *level == "info" && *it == Severity::Information
                });
                match Code::from_name(code).filter(|_| severity.is_some() || *level == "off") {
                    Some(code) => settings.severities.push((code, severity)),
                    None => unknown.push(prose::excerpt(code)),
                }
            }
            unknown.is_empty().then_some(()).ok_or_else(|| {
                format!(
                    "for {}, name a code and one of error, warning, information, hint or off",
                    prose::and(unknown)
                )
            })?;
        }
        _ => {}
    }
    Ok(())
}
