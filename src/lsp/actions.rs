//! Code actions: the fixes of diagnostics, the tools, and the link to SudokuPad.

use tower_lsp::Client;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{self as lsp, CodeAction, CodeActionKind, Url};

use super::bookmark::Bookmark;
use super::convert;
use super::documents::Revision;
use crate::ide::Env;
use crate::syntax::Span;

pub(super) const OPEN_IN_SUDOKUPAD: &str = "puzzle-ls.openInSudokuPad";
const MOST_FIXES: usize = 100;

/// If the client `resolves_edits`, a tool is run only once it is chosen.
pub(super) fn offered(
    revision: &Revision,
    env: Env,
    params: &lsp::CodeActionParams,
    resolves_edits: bool,
) -> lsp::CodeActionResponse {
    let span = revision.buffer.span(params.range);
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX, &params.context) {
        actions.extend(fixes(revision, env, span));
    }
    if is_wanted(&CodeActionKind::REFACTOR_REWRITE, &params.context) {
        actions.extend(tools(revision, env, span.start(), resolves_edits));
        actions.extend(open_in_sudokupad(revision, env, span.start()));
    }
    actions.into_iter().map(Into::into).collect()
}

fn is_wanted(kind: &CodeActionKind, context: &lsp::CodeActionContext) -> bool {
    let Some(only) = &context.only else { return true };
    only.iter().any(|wanted| kind.as_str().starts_with(wanted.as_str()))
}

/// An edit that mends several findings is offered once.
fn fixes(revision: &Revision, env: Env, span: Span) -> Vec<CodeAction> {
    let mut actions: Vec<CodeAction> = Vec::new();
    for mut finding in revision.document().fixes(span, env) {
        let room = MOST_FIXES.saturating_sub(actions.len());
        for fix in std::mem::take(&mut finding.fixes).into_iter().take(room) {
            let edit = Some(convert::workspace_edit(revision, fix.edits));
            if actions.iter().any(|known| known.edit == edit) {
                continue;
            }
            let diagnostic = convert::diagnostic(revision, finding.clone());
            actions.push(CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: diagnostic.map(|diagnostic| vec![diagnostic]),
                edit,
                is_preferred: Some(fix.preferred),
                ..Default::default()
            });
        }
    }
    actions
}

fn tools(revision: &Revision, env: Env, offset: usize, resolves_edits: bool) -> Vec<CodeAction> {
    let actions = revision.document().tools(offset, env).into_iter().map(rewrite);
    if resolves_edits {
        let bookmark = Bookmark::json(revision, offset);
        actions.map(|action| CodeAction { data: Some(bookmark.clone()), ..action }).collect()
    } else {
        let env = env.brief();
        actions.filter_map(|action| with_edit(revision, env, action, offset).ok()).collect()
    }
}

fn rewrite(title: &str) -> CodeAction {
    CodeAction {
        title: title.into(),
        kind: Some(CodeActionKind::REFACTOR_REWRITE),
        ..Default::default()
    }
}

/// Runs the tool that has the action's title.
pub(super) fn with_edit(
    revision: &Revision,
    env: Env,
    action: CodeAction,
    offset: usize,
) -> Result<CodeAction> {
    let edits =
        revision.document().run_tool(&action.title, offset, env).map_err(convert::failure)?;
    Ok(CodeAction { edit: Some(convert::workspace_edit(revision, edits)), ..action })
}

fn open_in_sudokupad(revision: &Revision, env: Env, offset: usize) -> Option<CodeAction> {
    const TITLE: &str = "Open in SudokuPad";
    // It is offered even if the link cannot be made, so that the command can say why.
    let _link = revision.document().link(offset, env)?;
    let arguments = vec![Bookmark::json(revision, offset)];
    let command = lsp::Command::new(TITLE.into(), OPEN_IN_SUDOKUPAD.into(), Some(arguments));
    Some(CodeAction { command: Some(command), ..rewrite(TITLE) })
}

pub(super) fn link(revision: &Revision, offset: usize, env: Env) -> Result<String> {
    match revision.document().link(offset, env) {
        Some(link) => link.map_err(convert::failure),
        None => Err(convert::failure("there is no whole sudoku here".into())),
    }
}

/// In the browser if the client can open one, and else in a message.
pub(super) async fn show_link(client: Client, link: Url, can_open: bool) {
    let params = lsp::ShowDocumentParams {
        uri: link.clone(),
        external: Some(true),
        take_focus: None,
        selection: None,
    };
    let is_open = can_open && client.show_document(params).await == Ok(true);
    if !is_open {
        client.show_message(lsp::MessageType::INFO, link).await;
    }
}
