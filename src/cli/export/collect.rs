//! The command line as the host of an export: it reads and checks the puzzles, and prints what is wrong.

use std::io::{self, Write};
use std::path::Path;

use ide::{Cache, Env, Rendition, Report};
use project::files;
use publish::{Entry, Host, Part, Render, stops_export};
use syntax::Code;

use crate::batch::{self, ChunkResult, Results};
use crate::check::Findings;
use crate::input::{File, Files};
use crate::{Status, report};

pub(super) struct Collector<'a> {
    pub(super) files: &'a mut Files,
    pub(super) is_forced: bool,
}

impl Host for Collector<'_> {
    /// Its cause has been printed.
    type Error = Status;

    fn collect<T: Send>(&mut self, render: Render<T>) -> Result<Vec<Part<T>>, Status> {
        let work = |file: &File, chunk, env: Env| {
            // The check and the export ask the same questions.
            let cache = Cache::default();
            let env = env.with_cache(&cache);
            (file.document.check_chunk(chunk, env), render(&file.document, chunk, env))
        };
        let mut collected = Collected {
            findings: Findings::default(),
            has_bare_list: false,
            has_errors: false,
            is_unfit: false,
            parts: Vec::new(),
        };
        let status = batch::run(&mut *self.files, Results::Drawings, work, |file, it, _| {
            collected.add(file, it)
        });
        match status.unwrap_or_else(|error| Status::Misuse.because(error)) {
            Status::Fine if collected.has_bare_list && !self.is_forced => {
                Err(self.failure("nothing was exported because a list has no grid; build one with `puzzle-ls new wordgrid`".into()))
            }
            Status::Fine if collected.has_errors && !self.is_forced => {
                Err(self.failure("nothing was exported because there are errors; fix them, or use --force".into()))
            }
            Status::Fine if collected.is_unfit && !self.is_forced => Err(self.failure(
                "nothing was exported because a puzzle is not ready to publish; fix it, or use --force".into(),
            )),
            Status::Fine => Ok(collected.parts),
            status => Err(status),
        }
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        files::read_named(path)
    }

    fn failure(&self, cause: String) -> Status {
        Status::Faults.because(cause)
    }
}

struct Collected<T> {
    findings: Findings,
    has_bare_list: bool,
    has_errors: bool,
    is_unfit: bool,
    parts: Vec<Part<T>>,
}

impl<T> Collected<T> {
    /// Keeps a chunk's puzzles, and prints what is wrong with it.
    fn add(
        &mut self,
        file: &File,
        result: ChunkResult<(Report, Vec<Rendition<T>>)>,
    ) -> io::Result<Status> {
        let (diagnostics, renditions) = match result {
            Ok((chunk, (report, renditions))) => {
                if chunk.span.start() == 0 {
                    let real_path = file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
                    self.parts.push(Part { file: real_path, entries: Vec::new() });
                }
                (self.findings.add(file, chunk, &report), renditions)
            }
            Err(refusal) => (vec![refusal.clone()], Vec::new()),
        };
        for diagnostic in diagnostics {
            self.has_bare_list |= diagnostic.code == Code::MissingGrid;
            self.has_errors |= file.settings.is_error(&diagnostic);
            self.is_unfit |= stops_export(&diagnostic, &file.settings);
            io::stderr().write_all(report::short(file, &diagnostic).as_bytes())?;
        }
        let mut status = Status::Fine;
        for Rendition { anchor, content, caveat } in renditions {
            let place = file.place(anchor.start());
            match (content, self.parts.last_mut()) {
                (Ok(content), Some(part)) => {
                    if let Some(caveat) = caveat {
                        self.is_unfit = true;
                        writeln!(io::stderr(), "{place}: warning: {caveat}")?;
                    }
                    part.entries.push(Entry { place, content });
                }
                (Ok(_), None) => {}
                (Err(cause), _) => {
                    status = Status::Faults.because(format_args!("{}: {cause}", file.name))
                }
            }
        }
        Ok(status)
    }
}
