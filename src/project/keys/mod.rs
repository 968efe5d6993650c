//! The keys of a project file.

mod book;
mod recipe;

use ide::settings;
use syntax::Code;

use super::dictionary::dictionary_file;
use super::reader::{Key, TomlReader, Value, flag, number, set, table, text};
use super::{Project, files};

pub(super) const PROJECT: &[Key<Project>] = &[
    ("time-limit", |it, value, _| {
        set(&mut it.choices.time_limit, settings::time_limit(number(value))?)
    }),
    ("word-rule", |it, value, _| {
        set(&mut it.choices.word_rules, settings::word_rules(text(value)?)?)
    }),
    ("dictionary", dictionary),
    ("similar", |it, value, _| set(&mut it.choices.finds_similar, flag(value)?)),
    ("severity", severities),
    ("book", book::read),
];

fn dictionary(project: &mut Project, value: &Value, reader: &mut TomlReader) -> Result<(), String> {
    let path = reader.file(value)?;
    // Sorting the words can wait until they are needed, but a useless file is named at once.
    if !files::read_setting(&path)?.contains(char::is_alphabetic) {
        return Err("the file has no words".into());
    }
    project.dictionary_path = Some(path.clone());
    set(&mut project.choices.dictionary, dictionary_file(path))
}

fn severities(project: &mut Project, value: &Value, reader: &mut TomlReader) -> Result<(), String> {
    for (name, level) in table(value)? {
        let Some(code) = Code::from_name(name.get_ref()) else {
            let known = Code::ALL.iter().map(|code| code.name()).collect();
            let advice = "`puzzle-ls check` prints the code of each diagnostic";
            reader.unknown(name, "a diagnostic code", known, advice);
            continue;
        };
        let severity = text(level).and_then(settings::severity);
        let outcome = severity.map(|severity| project.choices.severities.push((code, severity)));
        reader.judge(name.get_ref(), level, outcome);
    }
    Ok(())
}
