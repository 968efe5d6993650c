//! `puzzle-ls/print`: a document, a folder or a project in any of the forms that `export` makes.

mod collect;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use base::{Cancel, Task, prose};
use generate::Workshop;
use project::disk;
use project::{Project, Projects};
use publish::{Format, ImageOptions, Order, PerPage, Warning};
use tower_lsp::jsonrpc::{Error, Result};

use self::collect::{Collector, Source, refuse_mistakes};
use super::convert::failure;
use super::pool::CancelOnDrop;
use super::protocol::{PrintParams, PrintResult};
use super::server::Server;
use super::transport::uris;
use super::workspace::survey::WorkspaceSnapshot;
use super::{host, progress};

/// Progress is counted in so many parts.
const WHOLE: usize = 1000;

/// It runs apart, since the pool may start a job again and this one writes files.
pub(super) async fn print(server: &Server, params: PrintParams) -> Result<Option<PrintResult>> {
    let (workspace, done) = (server.workspace(), Arc::new(AtomicUsize::new(0)));
    if server.capabilities().progress {
        tokio::spawn(progress::report(
            server.client.clone(),
            "Exporting",
            Arc::downgrade(&done),
            WHOLE,
        ));
    }
    let guard = CancelOnDrop(Cancel::default());
    let job = Job { params, workspace, cancel: guard.0.clone(), done };
    host::run_apart(move || job.run()).await.unwrap_or_else(|| Err(Error::internal_error()))
}

struct Job {
    params: PrintParams,
    workspace: WorkspaceSnapshot,
    cancel: Cancel,
    done: Arc<AtomicUsize>,
}

impl Task for Job {
    fn is_cancelled(&self) -> bool {
        host::give_way();
        self.cancel.is_cancelled()
    }

    fn now(&self) -> Duration {
        self.cancel.now()
    }

    fn spare_threads(&self) -> usize {
        self.cancel.spare_threads()
    }
}

impl Job {
    fn run(&self) -> Result<Option<PrintResult>> {
        let (params, format) = (&self.params, self.format()?);
        let uri = &params.text_document.uri;
        let open = self.workspace.open.iter().find(|revision| revision.uri == *uri);
        let path = open
            .and_then(|it| it.shared.path.clone())
            .or_else(|| disk::real(&uris::path(uri)?).ok());
        // The project file is read afresh, since it may have been saved a moment ago.
        let mut projects = Projects::default();
        let (project, folder) = match &path {
            Some(path) => self.scope(path, &mut projects),
            None if open.is_some() => Default::default(),
            None => return Ok(None),
        };
        refuse_mistakes(&project)?;
        let (order, mut notes) = (self.order(format, &project, folder.as_deref())?, Vec::new());
        let sources = match (order.design.chapter_files(), &folder) {
            (Some(chapters), _) => {
                self.write_missing_chapters(&project, &mut notes)?;
                chapters.map(|file| Source::File(file.into())).collect()
            }
            (None, Some(folder)) => Source::in_folder(folder)?,
            (None, None) => {
                Vec::from_iter(open.cloned().map(Source::Open).or(path.map(Source::File)))
            }
        };
        let export = order.carry_out(&mut Collector { job: self, format, sources, projects })?;
        if self.is_cancelled() {
            return Err(Error::request_cancelled());
        }
        notes.extend(export.warnings.iter().map(|Warning { place, message }| match place {
            Some(place) => format!("at {place}, {message}"),
            None => message.clone(),
        }));
        let (mut html, mut files) = (None, Vec::new());
        match &params.output {
            Some(output) => {
                let delivery =
                    project::deliver(&export, format, Path::new(output)).map_err(failure)?;
                files.extend(delivery.paths.iter().map(|path| path.display().to_string()));
                notes.extend(delivery.warning);
            }
            None => {
                html = export.files.first().map(|file| String::from_utf8_lossy(&file.bytes).into())
            }
        }
        Ok(Some(PrintResult {
            html,
            files,
            warnings: notes.iter().map(|it| prose::sentence(it) + ".").collect(),
        }))
    }

    fn format(&self) -> Result<Format> {
        let named = |name: &String| {
            let known = Format::NAMES
                .into_iter()
                .find(|(known, _)| known == name)
                .map(|(_, format)| format);
            known.ok_or_else(|| {
                Error::invalid_params(format!(
                    "to must be {}",
                    prose::or(Format::NAMES.map(|it| it.0))
                ))
            })
        };
        let (stated, output) = (
            self.params.to.as_ref().map(named).transpose()?,
            self.params.output.as_deref().map(Path::new),
        );
        match (Format::choose(stated, output).map_err(failure)?, output) {
            (_, Some(output)) if uris::of_path(output).is_none() => {
                Err(Error::invalid_params("output must be an absolute path"))
            }
            (Some(format), Some(_)) | (Some(format @ (Format::Html | Format::Web)), None) => {
                Ok(format)
            }
            (None, None) => Ok(Format::Html),
            (None, Some(_)) => {
                Err(failure("the name must end in .pdf, .html, .png or .svg".into()))
            }
            (Some(_), None) => Err(Error::invalid_params("only html and web need no output")),
        }
    }

    /// The project of what is exported, and the folder if that is more than one file.
    fn scope(&self, path: &Path, projects: &mut Projects) -> (Arc<Project>, Option<PathBuf>) {
        let folder = if disk::is_folder(path) { path } else { path.parent().unwrap_or(path) };
        let project = projects.of_folder(folder);
        let folder = match self.params.whole_project || path == project.path {
            true => Some(project.folder().unwrap_or(folder).to_owned()),
            false => disk::is_folder(path).then(|| folder.to_owned()),
        };
        (project, folder)
    }

    fn order(&self, format: Format, project: &Project, folder: Option<&Path>) -> Result<Order> {
        let (params, mut design) = (&self.params, project.design(folder));
        if let Some(count) = params.per_page {
            let per_page = PerPage::of_puzzles(&count.to_string());
            design.set_per_page(
                per_page.or(Err(Error::invalid_params("perPage must be 1, 2, 4 or 6")))?,
            );
        }
        if params.worksheet {
            design.make_worksheet();
        }
        let images = ImageOptions {
            shows_answer: params.solution,
            has_word_list: params.word_list,
            ..Default::default()
        };
        Ok(Order { format, design, images })
    }

    fn write_missing_chapters(&self, project: &Project, notes: &mut Vec<String>) -> Result<()> {
        let (settings, made) =
            (&self.workspace.configuration.settings(project), AtomicUsize::new(0));
        let on_made = |total| self.report(made.fetch_add(1, Ordering::Relaxed) % total, total);
        let workshop = Workshop { settings, cancel: &self.cancel, on_made: &on_made };
        project.write_missing_chapters(workshop, |note| notes.push(note)).map_err(failure)
    }

    fn report(&self, done: usize, total: usize) {
        self.done.store(done * WHOLE / total.max(1), Ordering::Relaxed);
    }
}
