//! Reads TOML by a table of keys, and goes on after a mistake.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use crate::disk;
use base::prose;
use serde::Deserialize;
use syntax::{MAX_REPORTED, Span};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

const OUTSIDE: &str = "it must name a file inside the project's folder";

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// A name, and what stores its value in a `T`, or says what is wrong with the value.
pub(super) type Key<T> = (&'static str, fn(&mut T, &Value, &mut TomlReader) -> Result<(), String>);

#[derive(Debug, Hash)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
}

pub(super) struct TomlReader<'a> {
    folder: &'a Path,
    mistakes: Vec<Mistake>,
}

impl<'a> TomlReader<'a> {
    pub(super) fn new(folder: &'a Path) -> TomlReader<'a> {
        TomlReader { folder, mistakes: Vec::new() }
    }

    pub(super) fn finish(mut self) -> Vec<Mistake> {
        self.mistakes.sort_by_key(|mistake| mistake.span);
        self.mistakes.truncate(MAX_REPORTED);
        self.mistakes
    }

    pub(super) fn complain(&mut self, place: Range<usize>, message: String) {
        self.mistakes.push(Mistake { span: Span::new(place.start, place.end), message });
    }

    /// Text that is not TOML sets nothing, since a guess at its meaning could be wrong.
    pub(super) fn document<T>(&mut self, text: &str, keys: &[Key<T>], target: &mut T) {
        match DeTable::parse(text) {
            Ok(table) => self.entries(table.get_ref(), keys, target),
            Err(error) => {
                let message = format!("this is not valid TOML: {}", error.message());
                self.complain(error.span().unwrap_or_default(), message);
            }
        }
    }

    pub(super) fn table<T>(
        &mut self,
        value: &Value,
        keys: &[Key<T>],
        target: &mut T,
    ) -> Result<(), String> {
        self.entries(table(value)?, keys, target);
        Ok(())
    }

    fn entries<T>(&mut self, table: &DeTable, keys: &[Key<T>], target: &mut T) {
        for (name, value) in table {
            match keys.iter().find(|(known, _)| known == name.get_ref()) {
                Some((_, store)) => {
                    let outcome = store(target, value, self);
                    self.judge(name.get_ref(), value, outcome);
                }
                None => self.unknown_key(name, keys.iter().map(|&(known, _)| known).collect()),
            }
        }
    }

    pub(super) fn judge(&mut self, name: &str, value: &Value, outcome: Result<(), String>) {
        if let Err(cause) = outcome {
            self.complain(value.span(), format!("`{}` is ignored: {cause}", prose::excerpt(name)));
        }
    }

    pub(super) fn unknown_key(&mut self, name: &Spanned<impl AsRef<str>>, known: Vec<&str>) {
        let advice = format!("the settings here are {}", prose::and(&known));
        self.unknown(name, "a setting", known, &advice);
    }

    /// `advice` is for a name that is close to none of the `known` ones.
    pub(super) fn unknown(
        &mut self,
        name: &Spanned<impl AsRef<str>>,
        what: &str,
        known: Vec<&str>,
        advice: &str,
    ) {
        let typed = name.get_ref().as_ref();
        let advice = match prose::nearest(typed, known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => advice.to_owned(),
        };
        self.complain(name.span(), format!("`{}` is not {what}; {advice}", prose::excerpt(typed)));
    }

    /// The real path of a file in the project's folder. A project file may come from anyone, so it
    /// must not reach the user's other files, not even through a link.
    pub(super) fn file(&self, value: &Value) -> Result<PathBuf, String> {
        let path = self.real_path(self.relative_path(value)?)?;
        if disk::is_file(&path) { Ok(path) } else { Err(OUTSIDE.into()) }
    }

    /// The same for a file that need not be there yet, although its folder must.
    pub(super) fn future_file(&self, value: &Value) -> Result<PathBuf, String> {
        let name = self.relative_path(value)?;
        match (name.parent(), name.file_name()) {
            (Some(folder), Some(file)) if disk::link_status(&self.folder.join(name)).is_err() => {
                Ok(self.real_path(folder)?.join(file))
            }
            _ => self.file(value),
        }
    }

    fn relative_path<'v>(&self, value: &'v Value) -> Result<&'v Path, String> {
        let name = Path::new(text(value)?);
        let is_inside =
            name.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        if is_inside { Ok(name) } else { Err(OUTSIDE.into()) }
    }

    fn real_path(&self, name: &Path) -> Result<PathBuf, String> {
        let real = |path: &Path| {
            disk::real(path).map_err(|error| format!("{} cannot be read: {error}", name.display()))
        };
        let path = real(&self.folder.join(name))?;
        if path.starts_with(real(self.folder)?) { Ok(path) } else { Err(OUTSIDE.into()) }
    }
}

pub(super) fn table<'a>(value: &'a Value<'a>) -> Result<&'a DeTable<'a>, String> {
    value.get_ref().as_table().ok_or_else(|| "it must be a table of settings".into())
}

pub(super) fn text<'a>(value: &'a Value) -> Result<&'a str, String> {
    value.get_ref().as_str().ok_or_else(|| "it must be text in quotation marks".into())
}

pub(super) fn flag(value: &Value) -> Result<bool, String> {
    value.get_ref().as_bool().ok_or_else(|| "it must be true or false".into())
}

pub(super) fn number(value: &Value) -> Option<f64> {
    f64::deserialize(ValueDeserializer::from(value.clone())).ok()
}

/// A value as a command line would have it, so that `12` and `"12"` are the same.
pub(super) fn word(value: &Value) -> Result<String, String> {
    match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Datetime(date) => Ok(date.to_string()),
        DeValue::Integer(_) => i64::deserialize(ValueDeserializer::from(value.clone()))
            .map(|it| it.to_string())
            .or(Err("it is too large".into())),
        _ => number(value).map(|it| it.to_string()).ok_or("it must be text or a number".into()),
    }
}

/// Reads one value, or each of a list.
pub(super) fn each<T>(
    value: &Value,
    read: impl FnMut(&Value) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    value
        .get_ref()
        .as_array()
        .map_or(std::slice::from_ref(value), |items| &items[..])
        .iter()
        .map(read)
        .collect()
}

pub(super) fn choice<T: Copy>(name: &str, table: &[(&str, T)]) -> Result<T, String> {
    let entry = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    entry
        .map(|&(_, value)| value)
        .ok_or_else(|| format!("it must be {}", prose::or(table.iter().map(|it| it.0))))
}

pub(super) fn set<T>(field: &mut T, value: impl Into<T>) -> Result<(), String> {
    *field = value.into();
    Ok(())
}
