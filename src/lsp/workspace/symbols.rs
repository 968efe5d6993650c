//! Finds a puzzle by its title. The files are read for each request, so nothing can be out of date.

use base::Task;
use ide::{Document, Env, OutlineItem};
use tower_lsp::lsp_types::SymbolInformation;

use super::survey::{Survey, WorkspaceSnapshot};
use crate::convert;
use crate::documents::{FileState, Revision};

const MAX_SYMBOLS: usize = 1000;

pub(crate) fn find(
    workspace: &WorkspaceSnapshot,
    query: &str,
    task: &dyn Task,
) -> Vec<SymbolInformation> {
    let open = workspace.open.iter().filter(|it| it.file != FileState::Gone);
    let of_open = open.flat_map(|it| matches(it, it.document(), query, task));
    let closed = Survey::take(workspace, task).files.into_values();
    let of_closed = closed.take_while(|_| !task.is_cancelled()).flat_map(|file| {
        let (revision, document) = file.read();
        matches(&revision, &document, query, task)
    });
    of_open.chain(of_closed).take(MAX_SYMBOLS).collect()
}

fn matches(
    revision: &Revision,
    document: &Document,
    query: &str,
    task: &dyn Task,
) -> Vec<SymbolInformation> {
    let symbol = |item: OutlineItem| {
        let name = item.name.filter(|name| has_letters_of(name, query))?;
        let symbol = convert::symbol(revision, name, item.span);
        Some(SymbolInformation { container_name: Some(item.detail), ..symbol })
    };
    let items = document.outline_items(Env::new(&revision.settings, task));
    items.filter_map(symbol).take(MAX_SYMBOLS).collect()
}

/// The protocol asks for a loose match, since the editor does the ranking.
fn has_letters_of(name: &str, query: &str) -> bool {
    let mut letters = name.chars().flat_map(char::to_lowercase);
    let mut wanted = query.chars().flat_map(char::to_lowercase).filter(|c| !c.is_whitespace());
    wanted.all(|wanted| letters.any(|letter| letter == wanted))
}
