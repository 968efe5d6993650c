//! The server as the host of an export. Open documents count as they are now, saved or not.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::Task;
use ide::{Cache, Document, Env, Language, Merger, Rendition, Settings};
use project::disk;
use project::files::{self, EntryKind};
use project::{Project, Projects};
use publish::{Entry, Format, Host, Part, Render, stops_export};
use rayon::prelude::*;
use ropey::Rope;
use serde_json::json;
use syntax::Span;
use tower_lsp::jsonrpc::{Error, Result};

use super::Job;
use crate::convert::failure;
use crate::documents::Revision;
use crate::protocol::PrintObjection;

/// So many chunks are worked on side by side.
const WINDOW: usize = 32;

pub(super) enum Source {
    Open(Arc<Revision>),
    /// With its real path. It may be open too.
    File(PathBuf),
}

impl Source {
    pub(super) fn in_folder(folder: &Path) -> Result<Vec<Source>> {
        let source = |entry: files::Entry| match entry.kind {
            EntryKind::File if disk::is_file(&entry.real) => {
                files::language_of_found(&entry.real).map(|_| Ok(Source::File(entry.real)))
            }
            EntryKind::Unreadable(error) => {
                Some(Err(failure(format!("cannot read {}: {error}", entry.path.display()))))
            }
            EntryKind::File | EntryKind::Folder | EntryKind::Exit => None,
        };
        files::walk(folder).filter_map(source).collect()
    }
}

/// A book would come out in another layout than its author has asked for.
pub(super) fn refuse_mistakes(project: &Project) -> Result<()> {
    let Some(mistake) = project.mistakes.first() else { return Ok(()) };
    let line = Rope::from_str(&project.text).byte_to_line(mistake.span.start()) + 1;
    Err(failure(format!(
        "line {line} of {} has a mistake: {}",
        project::FILE_NAME,
        mistake.message
    )))
}

pub(super) struct Collector<'a> {
    pub(super) job: &'a Job,
    pub(super) format: Format,
    pub(super) sources: Vec<Source>,
    pub(super) projects: Projects,
}

impl Host for Collector<'_> {
    type Error = Error;

    fn collect<T: Send>(&mut self, render: Render<T>) -> Result<Vec<Part<T>>> {
        let (workspace, mut parts) = (&self.job.workspace, Vec::new());
        for (index, source) in self.sources.iter().enumerate() {
            let (open, path) = match source {
                Source::Open(revision) => (Some(revision), revision.shared.path.clone()),
                Source::File(path) => (
                    workspace.open.iter().find(|it| it.shared.path.as_ref() == Some(path)),
                    Some(path.clone()),
                ),
            };
            let project = path.as_ref().map(|path| self.projects.of_file(path)).unwrap_or_default();
            refuse_mistakes(&project)?;
            let file = path.unwrap_or_default();
            let document = match open {
                Some(revision) => revision.document(),
                None => &read(&file)?,
            };
            if matches!(self.format, Format::Links(_)) && document.language != Language::Sudoku {
                continue;
            }
            let name = file
                .file_name()
                .filter(|_| matches!(source, Source::File(_)))
                .map(|it| it.display().to_string());
            let settings = &workspace.configuration.settings(&project);
            let reader = FileReader {
                job: self.job,
                document,
                settings,
                lines: Rope::from_str(&document.text),
                name,
            };
            let on_progress =
                |done, total| self.job.report(index * total + done, self.sources.len() * total);
            parts.push(Part { entries: reader.entries(render, on_progress)?, file });
        }
        Ok(parts)
    }

    fn read(&self, path: &Path) -> std::result::Result<Vec<u8>, String> {
        files::read_named(path)
    }

    fn failure(&self, cause: String) -> Error {
        failure(cause)
    }
}

fn read(path: &Path) -> Result<Document> {
    let language = Language::of_file(path)
        .ok_or_else(|| failure(format!("{} is not a puzzle file", path.display())))?;
    let (text, encoding) = syntax::encoding::decode(files::read_named(path).map_err(failure)?);
    Ok(Document::new(text, language).with_guess(encoding.guess()))
}

struct FileReader<'a> {
    job: &'a Job,
    document: &'a Document,
    settings: &'a Settings,
    lines: Rope,
    /// The document that the author is looking at needs none.
    name: Option<String>,
}

impl FileReader<'_> {
    /// Fails at the first thing that stops an export.
    fn entries<T: Send>(
        &self,
        render: Render<T>,
        on_progress: impl Fn(usize, usize),
    ) -> Result<Vec<Entry<T>>> {
        let FileReader { job, document, settings, .. } = *self;
        if let Some(refusal) = &document.refusal {
            return Err(failure(format!("at {}, {}", self.place(refusal.span), refusal.message)));
        }
        let (mut merger, mut entries) = (Merger::default(), Vec::new());
        for chunks in document.chunks().chunks(WINDOW) {
            let outcomes = chunks.par_iter().map(|&chunk| {
                let cache = Cache::default();
                let env = Env::new(settings, job).with_cache(&cache);
                (chunk, document.check_chunk(chunk, env), render(document, chunk, env))
            });
            let outcomes: Vec<_> = outcomes.collect();
            if job.is_cancelled() {
                return Err(Error::request_cancelled());
            }
            for (chunk, report, renditions) in outcomes {
                if let Some(fault) = merger
                    .add(&report, chunk.span)
                    .into_iter()
                    .find(|it| stops_export(it, settings))
                {
                    let what = if settings.is_error(&fault) {
                        "has an error"
                    } else {
                        "is not ready to print"
                    };
                    self.object(fault.span, &format!("{what}: {}", fault.message))?;
                }
                for Rendition { anchor, content, caveat } in renditions {
                    let place = self.place(anchor);
                    let content =
                        content.map_err(|cause| failure(format!("at {place}, {cause}")))?;
                    if let Some(caveat) = caveat {
                        self.object(anchor, &format!("is not ready to print: {caveat}"))?;
                    }
                    entries.push(Entry { place, content });
                }
                on_progress(chunk.span.end(), document.text.len());
            }
        }
        Ok(entries)
    }

    fn place(&self, span: Span) -> String {
        let line = self.lines.byte_to_line(span.start()) + 1;
        self.name.as_ref().map_or(format!("line {line}"), |name| format!("line {line} of {name}"))
    }

    /// Refuses, unless the user has insisted, and tells the client that they may.
    fn object(&self, span: Span, what: &str) -> Result<()> {
        let refusal = failure(format!("the puzzle at {} {what}", self.place(span)));
        if self.job.params.force {
            Ok(())
        } else {
            Err(Error { data: Some(json!(PrintObjection { can_force: true })), ..refusal })
        }
    }
}
