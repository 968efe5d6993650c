//! From paths to documents.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::one_of;
use crate::base::{Cancel, prose};
use crate::files;
use crate::ide::{self, Document, Env, Language, Settings};
use crate::syntax::encoding::Encoding;
use crate::syntax::{Span, raw_lines};

/// Characters are counted ahead of time at every so many bytes, for the sake of very long lines.
const STRIDE: usize = 4096;

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The kind of puzzle, for files whose extension does not say
    #[arg(long, value_parser = one_of(Language::NAMES))]
    language: Option<Language>,
    /// The rules to use for puzzles that have no `rules:` line
    #[arg(long, value_delimiter = ',', value_name = "RULES", value_parser = rule_name)]
    rules: Vec<String>,
    #[command(flatten)]
    time: TimeLimit,
}

#[derive(clap::Args)]
pub(super) struct TimeLimit {
    /// How long to spend on each puzzle before calling it undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) time_limit: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("it must be a number of seconds, 0 or more"),
    }
}

pub(super) fn rule_name(text: &str) -> Result<String, String> {
    match ide::rule_names().find(|name| name.eq_ignore_ascii_case(text.trim())) {
        Some(name) => Ok(name.to_owned()),
        None => Err(format!("the rules are {}", prose::and(ide::rule_names()))),
    }
}

/// Whether a file can be read as at least one whole puzzle.
pub(super) fn holds_puzzle(path: &Path, language: Language) -> bool {
    let (settings, cancel) = (Settings::default(), Cancel::default());
    let text = files::read(path).ok().flatten().map(|(text, _)| text).unwrap_or_default();
    Document::new(text, language).has_sound_puzzle(Env::new(&settings, &cancel))
}

pub(super) fn language_of(path: &Path) -> Option<Language> {
    Language::named(path.extension()?.to_str()?)
}

impl Inputs {
    /// Whether the file is one of the paths, and not just in one of them.
    pub(super) fn names(&self, file: &File) -> bool {
        self.paths.contains(&file.path)
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            time_limit: self.time.time_limit,
            default_rules: self.rules.clone(),
            ..Settings::default()
        }
    }

    /// The files in order, each read when it is reached. A command that is `only` for one language
    /// passes over the other's files in a folder.
    pub(super) fn files(
        &self,
        only: Option<Language>,
    ) -> impl Iterator<Item = Result<File, String>> {
        let paths = self.paths.iter().flat_map(move |path| expand(path, only));
        paths.map(move |path| File::read(path?, self.language, only))
    }
}

/// The puzzle files of a folder, in order. Any other path stands for itself.
fn expand(path: &Path, only: Option<Language>) -> Vec<Result<PathBuf, String>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let mut found = Vec::new();
    for entry in ignore::WalkBuilder::new(path).sort_by_file_path(Path::cmp).build() {
        match entry {
            Ok(entry) if is_puzzle_file(entry.path(), only) => found.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => found.push(Err(error.to_string())),
        }
    }
    if found.is_empty() {
        found.push(Err(format!(
            "{} contains no puzzle files that this command can read",
            path.display()
        )));
    }
    found
}

fn is_puzzle_file(path: &Path, only: Option<Language>) -> bool {
    let Some(language) = language_of(path) else { return false };
    // A broken link is kept so that it is reported. A pipe is left out since it could block.
    only.is_none_or(|only| only == language) && (path.is_file() || !path.exists())
}

/// A missing file is named as that, and not blamed for its extension.
fn unknown_language(path: &Path, name: &str) -> String {
    match path.metadata() {
        Err(error) if name != files::STDIN => format!("cannot read {name}: {error}"),
        _ => format!(
            "cannot tell what kind of puzzle {} holds; use --language sudoku or --language wordgrid",
            if name == files::STDIN { "standard input" } else { name }
        ),
    }
}

pub(super) struct File {
    pub(super) path: PathBuf,
    /// The path as it is printed.
    pub(super) name: String,
    pub(super) document: Document,
    /// None if it was too large to read.
    pub(super) encoding: Option<Encoding>,
    index: OnceLock<Index>,
}

/// What turns an offset into a line and a column.
struct Index {
    line_starts: Vec<u32>,
    /// For each multiple of [`STRIDE`].
    chars_before: Vec<u32>,
}

impl Index {
    fn new(text: &str) -> Index {
        let mut line_starts = vec![0];
        for (line, next) in raw_lines(text, Span::whole(text)) {
            let has_line_end = line.end() < next;
            if has_line_end {
                line_starts.push(next as u32);
            }
        }
        let mut chars_before = vec![0];
        let mut chars = 0;
        for bytes in text.as_bytes().chunks(STRIDE) {
            chars += count_chars(bytes) as u32;
            chars_before.push(chars);
        }
        Index { line_starts, chars_before }
    }
}

/// Counts the bytes that do not continue a character, so `bytes` may be cut anywhere.
fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

impl File {
    fn read(
        path: PathBuf,
        named: Option<Language>,
        only: Option<Language>,
    ) -> Result<File, String> {
        let name = path.display().to_string();
        let Some(language) = language_of(&path).or(named).or(only) else {
            return Err(unknown_language(&path, &name));
        };
        if let Some(only) = only
            && only != language
        {
            return Err(format!(
                "{name} is a {} file, and this command is for {}",
                language.name(),
                only.name()
            ));
        }
        let (document, encoding) = match files::read(&path) {
            Ok(Some((text, encoding))) => {
                (Document::new(text, language).with_guess(encoding.guess()), Some(encoding))
            }
            Ok(None) => (Document::too_large(language, files::MAX_MIB), None),
            Err(error) => return Err(format!("cannot read {name}: {error}")),
        };
        Ok(File { path, name, document, encoding, index: OnceLock::new() })
    }

    /// Whether its extension is another program's, as `.sdk` is.
    pub(super) fn is_foreign(&self) -> bool {
        let own = self.document.language.name();
        self.path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(own))
    }

    pub(super) fn text(&self) -> &str {
        &self.document.text
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.text()))
    }

    /// Counted from 1.
    pub(super) fn line(&self, offset: usize) -> usize {
        self.index().line_starts.partition_point(|&start| start as usize <= offset)
    }

    pub(super) fn line_start(&self, offset: usize) -> usize {
        self.index().line_starts[self.line(offset) - 1] as usize
    }

    /// In characters, counted from 1.
    pub(super) fn column(&self, offset: usize) -> usize {
        let start = self.line_start(offset);
        if offset - start < STRIDE {
            1 + count_chars(&self.text().as_bytes()[start..offset])
        } else {
            1 + self.chars_before(offset) - self.chars_before(start)
        }
    }

    fn chars_before(&self, offset: usize) -> usize {
        let strides = offset / STRIDE;
        let rest = &self.text().as_bytes()[strides * STRIDE..offset];
        self.index().chars_before[strides] as usize + count_chars(rest)
    }

    /// "path:line", safe for a terminal.
    pub(super) fn place(&self, offset: usize) -> String {
        format!("{}:{}", prose::printable_text(&self.name), self.line(offset))
    }
}
