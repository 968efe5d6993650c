//! The mistakes of project files, which are read from the disk even while they are open.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use project::{Mistake, Project, Projects};
use syntax::Severity;
use tower_lsp::lsp_types::{Diagnostic, Url};

use crate::convert;
use crate::positions::{Buffer, PositionEncoding};
use crate::transport::uris;

/// What has been published for each project file that has mistakes.
#[derive(Default)]
pub(crate) struct ProjectMistakes(BTreeMap<PathBuf, Vec<Diagnostic>>);

impl ProjectMistakes {
    /// Gives the files whose diagnostics have changed.
    pub(crate) fn update(
        &mut self,
        projects: &Projects,
        encoding: PositionEncoding,
    ) -> Vec<(Url, Vec<Diagnostic>)> {
        let diagnostics = |project: Arc<Project>| {
            let buffer = Buffer { rope: project.text.as_str().into(), encoding };
            let diagnostic = |Mistake { span, message }: &Mistake| {
                convert::finding(buffer.range(*span), Severity::Error, message.clone())
            };
            (project.path.clone(), project.mistakes.iter().map(diagnostic).collect())
        };
        let faulty = projects.found().into_iter().filter(|project| !project.mistakes.is_empty());
        let old = std::mem::replace(&mut self.0, faulty.map(diagnostics).collect());
        let mended = old.keys().filter(|&path| !self.0.contains_key(path));
        let changed = self.0.keys().filter(|&path| old.get(path) != self.0.get(path));
        let current = |path: &PathBuf| {
            Some((uris::of_path(path)?, self.0.get(path).cloned().unwrap_or_default()))
        };
        mended.chain(changed).filter_map(current).collect()
    }
}
