//! From paths to documents.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::one_of;
use crate::files;
use crate::ide::{self, Document, Language, Settings};
use crate::syntax::encoding::Encoding;
use crate::syntax::{Span, raw_lines};

/// Characters are counted ahead of time at every so many bytes, for the sake of very long lines.
const STRIDE: usize = 4096;

#[derive(clap::Args)]
pub(super) struct Inputs {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The language of files whose extension does not name it
    #[arg(long, value_parser = one_of(Language::NAMES))]
    language: Option<Language>,
    /// The rules of sections that name none
    #[arg(long, value_delimiter = ',', value_name = "RULES", value_parser = rule_name)]
    rules: Vec<String>,
    #[command(flatten)]
    time: TimeLimit,
}

#[derive(clap::Args)]
pub(super) struct TimeLimit {
    /// The time for each puzzle, after which it is undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) time_limit: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds >= 0.0)
        .ok_or("it must be a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub(super) fn rule_name(text: &str) -> Result<String, String> {
    let name = ide::rule_names().find(|name| name.eq_ignore_ascii_case(text.trim()));
    name.map(str::to_owned)
        .ok_or_else(|| format!("the rules are {}", crate::base::prose::and(ide::rule_names())))
}

fn language_of(path: &Path) -> Option<Language> {
    Language::named(path.extension()?.to_str()?)
}

impl Inputs {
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
        let is_wanted = move |path: &Path| {
            language_of(path).is_some_and(|language| only.is_none_or(|only| only == language))
        };
        let expand = move |path: &PathBuf| -> Vec<Result<PathBuf, String>> {
            if !path.is_dir() {
                return vec![Ok(path.clone())];
            }
            let walk = ignore::WalkBuilder::new(path).sort_by_file_path(Path::cmp).build();
            // A broken link is kept so that it is reported, and a pipe is left out since it could block.
            let is_file = |path: &Path| is_wanted(path) && (path.is_file() || !path.exists());
            let found: Vec<_> = walk
                .map(|it| it.map(ignore::DirEntry::into_path).map_err(|it| it.to_string()))
                .filter(|it| it.as_deref().map_or(true, is_file))
                .collect();
            if found.is_empty() {
                vec![Err(format!("{} holds no puzzle files for this command", path.display()))]
            } else {
                found
            }
        };
        self.paths.iter().flat_map(expand).map(move |path| File::read(path?, self.language, only))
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

struct Index {
    line_starts: Vec<u32>,
    chars_before: Vec<u32>,
}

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
        let language = language_of(&path).or(named).or(only).ok_or_else(|| match path.metadata() {
            Err(error) if name != "-" => format!("cannot read {name}: {error}"),
            _ => format!("the language of {name} is not known; give --language sudoku or --language wordgrid"),
        })?;
        if let Some(only) = only.filter(|&only| only != language) {
            return Err(format!(
                "{name} is a {} file, and this command is for {}",
                language.name(),
                only.name()
            ));
        }
        let (text, encoding) =
            files::read(&path).map_err(|error| format!("cannot read {name}: {error}"))?.unzip();
        let document = text.map_or_else(
            || Document::too_large(language, files::MOST_MIB),
            |text| Document::new(text, language),
        );
        Ok(File { path, name, document, encoding, index: OnceLock::new() })
    }

    pub(super) fn text(&self) -> &str {
        &self.document.text
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let starts = raw_lines(self.text(), Span::whole(self.text()))
                .filter(|(line, next)| line.end() < *next)
                .map(|it| it.1 as u32);
            let counts = self.text().as_bytes().chunks(STRIDE).scan(0, |sum, bytes| {
                *sum += count_chars(bytes) as u32;
                Some(*sum)
            });
            Index {
                line_starts: [0].into_iter().chain(starts).collect(),
                chars_before: [0].into_iter().chain(counts).collect(),
            }
        })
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
        let (bytes, start) = (self.text().as_bytes(), self.line_start(offset));
        let before = |at: usize| {
            self.index().chars_before[at / STRIDE] as usize
                + count_chars(&bytes[at / STRIDE * STRIDE..at])
        };
        1 + if offset - start < STRIDE {
            count_chars(&bytes[start..offset])
        } else {
            before(offset) - before(start)
        }
    }

    /// "path:line", safe for a terminal.
    pub(super) fn place(&self, offset: usize) -> String {
        format!("{}:{}", super::printable(&self.name), self.line(offset))
    }
}
