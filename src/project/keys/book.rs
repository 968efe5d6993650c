//! The keys under `[book]`.

use icu_locale_core::Locale;
use ide::Language;
use publish::{
    AnswersPlace, Chapter, Design, Font, Instructions, Labels, Length, PerPage, RulesPlace,
};

use super::recipe;
use crate::Project;
use crate::disk;
use crate::reader::{Key, TomlReader, Value, choice, each, flag, set, table, text, word};

const BOOK: &[Key<Project>] = &[
    ("title", |it, value, _| set(&mut it.book.title, string(value)?)),
    ("subtitle", |it, value, _| set(&mut it.book.subtitle, string(value)?)),
    ("author", |it, value, _| set(&mut it.book.author, string(value)?)),
    ("copyright", |it, value, reader| set(&mut it.book.copyright, reader.file(value)?)),
    ("front", |it, value, reader| set(&mut it.book.front, each(value, |it| reader.file(it))?)),
    ("back", |it, value, reader| set(&mut it.book.back, each(value, |it| reader.file(it))?)),
    ("language", |it, value, _| {
        let tag = text(value)?.parse::<Locale>();
        set(
            &mut it.book.language,
            tag.or(Err("it must be a language code, such as en, ru or pt-BR"))?,
        )
    }),
    ("page-size", |it, value, _| set(&mut it.book.page_size, Some(text(value)?.parse()?))),
    ("margin", |it, value, _| set(&mut it.book.margin, text(value)?.parse::<Length>()?)),
    ("gutter", |it, value, _| set(&mut it.book.gutter, text(value)?.parse::<Length>()?)),
    ("font", |it, value, reader| set(&mut it.book.fonts, each(value, |it| font(it, reader))?)),
    ("per-page", |it, value, _| set(&mut it.book.per_page, PerPage::of_puzzles(&word(value)?)?)),
    ("large-print", |it, value, _| set(&mut it.book.is_large_print, flag(value)?)),
    ("child-type", |it, value, _| set(&mut it.book.has_child_type, flag(value)?)),
    ("name-line", |it, value, _| set(&mut it.book.has_name_line, flag(value)?)),
    ("puzzle-numbers", |it, value, _| set(&mut it.book.shows_numbers, flag(value)?)),
    ("puzzle-titles", |it, value, _| set(&mut it.book.shows_titles, flag(value)?)),
    ("difficulty", |it, value, _| set(&mut it.book.shows_difficulty, flag(value)?)),
    ("word-list", |it, value, _| set(&mut it.book.shows_word_list, flag(value)?)),
    ("rules", |it, value, _| set(&mut it.book.rules, choice(text(value)?, &RulesPlace::NAMES)?)),
    ("answers", |it, value, _| {
        let name = if flag(value) == Ok(false) { "none" } else { text(value).unwrap_or_default() };
        set(&mut it.book.answers, choice(name, &AnswersPlace::NAMES)?)
    }),
    ("answers-per-page", |it, value, _| {
        set(&mut it.book.answers_per_page, PerPage::of_answers(&word(value)?)?)
    }),
    ("filler", |it, value, _| set(&mut it.book.shows_filler, flag(value)?)),
    ("bookmarks", |it, value, _| set(&mut it.book.has_bookmarks, flag(value)?)),
    ("instructions", |it, value, reader| instructions(&mut it.book, value, reader)),
    ("labels", |it, value, reader| labels(&mut it.book.labels, value, reader)),
    ("chapter", chapters),
];

const INSTRUCTIONS: &[Key<Instructions>] = &[
    ("sudoku", |it, value, _| set(&mut it.sudoku, string(value)?)),
    ("wordgrid", |it, value, _| set(&mut it.wordgrid, string(value)?)),
];

const CHAPTER: &[Key<Chapter>] = &[
    ("file", |it, value, reader| {
        let path = reader.future_file(value)?;
        Language::of_file(&path).ok_or("it must name a .sudoku or .wordgrid file")?;
        set(&mut it.file, path)
    }),
    ("title", |it, value, _| set(&mut it.title, string(value)?)),
    ("introduction", |it, value, reader| set(&mut it.introduction, reader.file(value)?)),
    ("per-page", |it, value, _| set(&mut it.per_page, PerPage::of_puzzles(&word(value)?)?)),
    ("instructions", |it, value, _| set(&mut it.instructions, string(value)?)),
    // Its keys depend on the kind of the file, so `chapter` reads them afterwards.
    ("new", |_, _, _| Ok(())),
];

pub(super) fn read(
    project: &mut Project,
    value: &Value,
    reader: &mut TomlReader,
) -> Result<(), String> {
    reader.table(value, BOOK, project)?;
    project.book.validate().inspect_err(|_| (project.book, project.recipes) = Default::default())
}

fn string(value: &Value) -> Result<String, String> {
    text(value).map(String::from)
}

fn font(value: &Value, reader: &TomlReader) -> Result<Font, String> {
    let name = text(value)?;
    Ok(if Font::is_file(name) {
        Font::File(reader.file(value)?)
    } else {
        Font::Installed(name.into())
    })
}

/// One text serves both kinds of puzzle.
fn instructions(design: &mut Design, value: &Value, reader: &mut TomlReader) -> Result<(), String> {
    if value.get_ref().is_table() {
        return reader.table(value, INSTRUCTIONS, &mut design.instructions);
    }
    let words = Some(string(value)?);
    set(&mut design.instructions, Instructions { sudoku: words.clone(), wordgrid: words })
}

fn labels(labels: &mut Labels, value: &Value, reader: &mut TomlReader) -> Result<(), String> {
    for (name, own) in table(value)? {
        match Labels::KEYS.iter().find(|(key, _)| key == name.get_ref()) {
            Some(&(key, english)) => {
                let outcome = string(own).map(|own| drop(labels.0.insert(english, own)));
                reader.judge(key, own, outcome);
            }
            None => reader.unknown_key(name, Labels::KEYS.map(|(key, _)| key).into()),
        }
    }
    Ok(())
}

fn chapters(project: &mut Project, value: &Value, reader: &mut TomlReader) -> Result<(), String> {
    let entries = value.get_ref().as_array();
    for entry in entries.ok_or("start each chapter with a `[[book.chapter]]` line")? {
        let outcome = chapter(project, entry, reader);
        reader.judge("chapter", entry, outcome);
    }
    Ok(())
}

fn chapter(project: &mut Project, entry: &Value, reader: &mut TomlReader) -> Result<(), String> {
    let mut chapter = Chapter::default();
    reader.table(entry, CHAPTER, &mut chapter)?;
    let file = entry.get_ref().get("file").ok_or("it needs a `file`")?;
    let Some(language) = Language::of_file(&chapter.file) else { return Ok(()) };
    if project.book.chapter(&chapter.file).is_some() {
        return Err("its file is already a chapter".into());
    }
    match entry.get_ref().get("new") {
        Some(options) => {
            let read = recipe::read(&chapter.file, language, options, reader);
            reader.judge("new", options, read.map(|recipe| project.recipes.push(recipe)));
        }
        None if disk::is_file(&chapter.file) => {}
        None => {
            let cause = "there is no such file; make it, or say what to generate with `new`";
            reader.judge("file", file, Err(cause.into()));
            return Ok(());
        }
    }
    project.book.chapters.push(chapter);
    Ok(())
}
