//! `puzzle-ls/forms`: where the cells of the grids are, so that an editor can type over them.

use ide::CellState;
use tower_lsp::jsonrpc::Result;

use super::documents::Revision;
use super::protocol::{Form, FormsParams, FormsResult};
use super::server::Server;

/// A later edit does not end it, since the client may need the answer to place that very key.
pub(super) async fn forms(server: &Server, params: FormsParams) -> Result<Option<FormsResult>> {
    let answer = server.ask(&params.text_document.uri, move |revision, env| {
        let (span, forms) = revision.document().forms(revision.buffer.offset(params.position), env);
        let forms = forms.into_iter().map(|form| convert(revision, form)).collect();
        FormsResult { version: revision.version, range: revision.buffer.range(span), forms }
    });
    answer.await
}

fn convert(revision: &Revision, form: ide::Form) -> Form {
    let ide::Form { columns, cells, symbols, blank, blank_keys, is_lower_case } = form;
    Form {
        columns,
        holes: (0..cells.len()).filter(|&cell| cells[cell].1 == CellState::Hole).collect(),
        cells: cells.into_iter().map(|(span, _)| revision.buffer.range(span)).collect(),
        symbols,
        blank,
        blank_keys,
        lower_case: is_lower_case,
    }
}
