//! From paths to documents.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use base::prose;
use ide::{Choices, Document, Language, Settings};
use project::files::{self, Entry, EntryKind};
use syntax::encoding::Encoding;
use syntax::{Diagnostic, Severity};

use super::configuration::Configurations;
use super::line_index::LineIndex;
use super::{one_of, warn};

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The kind of puzzle, for files whose extension does not say
    #[arg(long, value_parser = one_of(Language::NAMES))]
    language: Option<Language>,
    /// The rules to use for puzzles that have no `rules:` line
    #[arg(long, value_delimiter = ',', value_name = "RULES", value_parser = generate::options::any_rule)]
    rules: Vec<String>,
    #[command(flatten)]
    time: TimeLimit,
}

#[derive(clap::Args)]
pub(super) struct TimeLimit {
    /// How long to spend on each puzzle before calling it undecided [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl TimeLimit {
    pub(super) fn choices(&self) -> Choices {
        Choices { time_limit: self.time_limit, ..Choices::default() }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    ide::settings::time_limit(text.parse().ok())
}

impl Inputs {
    /// The one path that was given, if it is a folder.
    pub(super) fn only_folder(&self) -> Option<&Path> {
        if let [path] = &self.paths[..] { path.is_dir().then_some(path) } else { None }
    }

    /// Whether the file is one of the paths, and not just in one of them.
    pub(super) fn names(&self, file: &File) -> bool {
        self.paths.contains(&file.path)
    }

    /// `flags` has what the command's own flags choose.
    pub(super) fn files(&self, only: Option<Language>, flags: Choices) -> Files {
        let has_word_rule = self.rules.iter().any(|name| ide::settings::is_word_rule(name));
        let flags = Choices {
            time_limit: self.time.time_limit,
            sudoku_rules: Some(self.rules.clone()),
            word_rules: has_word_rule.then(|| self.rules.clone()),
            ..flags
        };
        Files {
            paths: self.paths.iter().flat_map(|path| expand(path, only)).collect(),
            language: self.language,
            only,
            configurations: Configurations::new(flags),
        }
    }
}

/// The files in order, each read when it is reached. The mistakes of a project file come as errors,
/// ahead of the first file that they bear on.
pub(super) struct Files {
    pub(super) paths: VecDeque<Result<PathBuf, String>>,
    language: Option<Language>,
    /// A command that is only for one language passes over the other's files in a folder.
    only: Option<Language>,
    pub(super) configurations: Configurations,
}

impl Iterator for Files {
    type Item = Result<File, String>;

    fn next(&mut self) -> Option<Result<File, String>> {
        let next = self.paths.front()?.clone();
        let next = next.map(|path| (self.configurations.of_file(&path).settings, path));
        if let Some(mistake) = self.configurations.mistakes.pop_front() {
            return Some(Err(mistake));
        }
        self.paths.pop_front();
        Some(next.and_then(|(settings, path)| File::read(path, self.language, self.only, settings)))
    }
}

/// The puzzle files of a folder, in order. Any other path stands for itself.
fn expand(path: &Path, only: Option<Language>) -> Vec<Result<PathBuf, String>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let mut found = Vec::new();
    for Entry { path: inside, kind, .. } in files::walk(path) {
        match kind {
            EntryKind::File if is_puzzle_file(&inside, only) => found.push(Ok(inside)),
            EntryKind::Exit if Language::of_file(&inside).is_some() => warn(format_args!(
                "{} was skipped, because it is a link that leads out of {}; name it to include it",
                inside.display(),
                path.display()
            )),
            EntryKind::Unreadable(error) => {
                found.push(Err(format!("cannot read {}: {error}", inside.display())));
            }
            EntryKind::File | EntryKind::Exit | EntryKind::Folder => {}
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
    // A broken link is kept so that it is reported. A pipe is left out since it could block.
    let language = (path.is_file() || !path.exists()).then(|| files::language_of_found(path));
    language.flatten().is_some_and(|language| only.is_none_or(|only| only == language))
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
    pub(super) settings: Arc<Settings>,
    index: OnceLock<LineIndex>,
}

impl File {
    fn read(
        path: PathBuf,
        named: Option<Language>,
        only: Option<Language>,
        settings: Arc<Settings>,
    ) -> Result<File, String> {
        let name = path.display().to_string();
        let chosen = named.filter(|_| Language::is_shared_format(&path));
        let Some(language) = chosen.or(Language::of_file(&path)).or(named).or(only) else {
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
        Ok(File { path, name, document, encoding, settings, index: OnceLock::new() })
    }

    /// Whether its extension is another program's, as `.sdk` is.
    pub(super) fn is_foreign(&self) -> bool {
        let own = self.document.language.name();
        self.path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case(own))
    }

    pub(super) fn text(&self) -> &str {
        &self.document.text
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| LineIndex::new(self.text()))
    }

    pub(super) fn line(&self, offset: usize) -> usize {
        self.index().line(offset)
    }

    pub(super) fn line_start(&self, offset: usize) -> usize {
        self.index().line_start(offset)
    }

    pub(super) fn column(&self, offset: usize) -> usize {
        self.index().column(self.text(), offset)
    }

    /// A diagnostic's severity under this file's settings. One that is turned off has none.
    pub(super) fn severity(&self, diagnostic: &Diagnostic) -> Option<Severity> {
        self.settings.severity(diagnostic.code)
    }

    /// "path:line", safe for a terminal.
    pub(super) fn place(&self, offset: usize) -> String {
        format!("{}:{}", prose::printable_text(&self.name), self.line(offset))
    }
}
