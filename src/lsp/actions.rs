//! Code actions and commands: the fixes of diagnostics, the assists, and the link to SudokuPad.

use base::prose;
use ide::{Assist, BuildOffer, Env, Fixes, HintStage, ListName, Operation};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use syntax::{Change, Edit, Span};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, CodeAction, CodeActionKind, CodeActionOrCommand, Url};

use super::capabilities::{APPLY, OPEN_IN_SUDOKUPAD};
use super::convert;
use super::documents::{Bookmark, Revision};
use super::positions::Buffer;
use super::protocol::{PLACE_CURSOR, SHOW_HINT};
use super::server::Server;

/// What an action carries beside its bookmark.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Payload {
    /// The id of an assist that has not been run yet.
    Assist(String),
    /// What to do with the cells that were selected.
    Operation(Operation),
    Edits(Vec<lsp::TextEdit>),
    Hint(HintStage),
    /// The list to build a grid for.
    Build(ListName),
    /// What an assist has done, or why it changes nothing.
    Message(String),
}

#[derive(Deserialize, Serialize)]
struct ActionData {
    #[serde(flatten)]
    bookmark: Bookmark,
    #[serde(flatten)]
    payload: Payload,
}

/// What comes of an action.
enum Resolution {
    Edit {
        edit: lsp::WorkspaceEdit,
        /// The place for the cursor, if the client can be told.
        cursor: Option<lsp::Position>,
        remark: Option<String>,
    },
    /// A hint, or why nothing changes.
    Message(String),
}

pub(super) fn offered(
    revision: &Revision,
    env: Env,
    params: &lsp::CodeActionParams,
) -> lsp::CodeActionResponse {
    let menu = Menu { revision, env };
    let span = revision.buffer.span(params.range);
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX, &params.context) {
        actions.extend(menu.fixes(span));
    }
    if is_wanted(&CodeActionKind::REFACTOR_REWRITE, &params.context) {
        actions.extend(menu.offers(span));
        actions.extend(menu.hint_stages(span.start()));
        let mut assists = revision.document().assists(span.start(), env);
        assists.retain(|assist| actions.iter().all(|fix: &CodeAction| fix.title != assist.title));
        actions.extend(assists.into_iter().map(|assist| menu.assist(assist, span.start())));
        actions.extend(menu.open_in_sudokupad(span.start()));
    }
    actions.into_iter().filter_map(|action| menu.in_clients_form(action)).collect()
}

/// Kinds form a hierarchy, so asking for `refactor` asks for `refactor.rewrite` too.
fn is_wanted(kind: &CodeActionKind, context: &lsp::CodeActionContext) -> bool {
    let includes = |wanted: &CodeActionKind| {
        let rest = kind.as_str().strip_prefix(wanted.as_str());
        wanted.as_str().is_empty() || rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    context.only.as_ref().is_none_or(|only| only.iter().any(includes))
}

struct Menu<'a> {
    revision: &'a Revision,
    env: Env<'a>,
}

impl Menu<'_> {
    fn fixes(&self, span: Span) -> Vec<CodeAction> {
        let mut actions = Vec::new();
        for Fixes { mut diagnostic, searches } in
            self.revision.document().quick_fixes(span, self.env)
        {
            let ready = std::mem::take(&mut diagnostic.fixes).into_iter().map(|fix| CodeAction {
                title: fix.title,
                edit: Some(convert::workspace_edit(self.revision, fix.change.edits)),
                is_preferred: Some(fix.preferred),
                ..Default::default()
            });
            let start = diagnostic.span.start();
            let searches = searches.into_iter().map(|assist| self.assist(assist, start));
            let diagnostics = convert::diagnostic(self.revision, diagnostic).map(|it| vec![it]);
            actions.extend(searches.chain(ready).map(|action| CodeAction {
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: diagnostics.clone(),
                ..action
            }));
        }
        actions
    }

    /// A client that cannot ask for an edit later gets it now, if that takes only a moment.
    fn assist(&self, assist: Assist, offset: usize) -> CodeAction {
        let deferred = || self.deferred(assist.title, offset, Payload::Assist(assist.id.into()));
        if self.revision.client.resolves_edits || !self.revision.client.action_literals {
            return deferred();
        }
        match self.env.glance(|env| self.revision.document().run_assist(assist.id, offset, env)) {
            (Ok(Change { edits, remark, .. }), false) => {
                let edit = Some(convert::workspace_edit(self.revision, edits));
                let command =
                    remark.map(|it| message(assist.title, self.revision.bookmark(offset), it));
                CodeAction { edit, command, ..rewrite(assist.title) }
            }
            // A refusal is kept too, so that choosing the action gives its reason.
            _ => deferred(),
        }
    }

    fn offers(&self, selection: Span) -> impl Iterator<Item = CodeAction> {
        self.revision.document().offers(selection, self.env).into_iter().map(move |offer| {
            self.deferred(&offer.title, selection.start(), Payload::Operation(offer.operation))
        })
    }

    fn data(&self, offset: usize, payload: Payload) -> Value {
        json!(ActionData { bookmark: self.revision.bookmark(offset), payload })
    }

    /// An action whose edit is made once it is chosen.
    fn deferred(&self, title: &str, offset: usize, payload: Payload) -> CodeAction {
        let data = self.data(offset, payload);
        if self.revision.client.resolves_edits && self.revision.client.action_literals {
            CodeAction { data: Some(data), ..rewrite(title) }
        } else {
            CodeAction { command: Some(command(title, APPLY, data)), ..rewrite(title) }
        }
    }

    /// A hint has no edit, so it is a command for every client.
    fn hint_stages(&self, offset: usize) -> impl Iterator<Item = CodeAction> {
        self.revision.document().hint_stages(offset, self.env).into_iter().map(move |stage| {
            let command = match self.revision.client.puzzle_commands {
                true => command(stage.title(), SHOW_HINT, json!(stage)),
                false => command(stage.title(), APPLY, self.data(offset, Payload::Hint(stage))),
            };
            CodeAction { command: Some(command), ..rewrite(stage.title()) }
        })
    }

    fn open_in_sudokupad(&self, offset: usize) -> Option<CodeAction> {
        const TITLE: &str = "Open in SudokuPad";
        let command = command(TITLE, OPEN_IN_SUDOKUPAD, json!(self.revision.bookmark(offset)));
        let has_link = self.revision.document().has_link(offset, self.env);
        has_link.then(|| CodeAction { command: Some(command), ..rewrite(TITLE) })
    }

    fn in_clients_form(&self, action: CodeAction) -> Option<CodeActionOrCommand> {
        if self.revision.client.action_literals {
            return Some(action.into());
        }
        if let Some(command) = action.command {
            return Some(command.into());
        }
        let edits = action.edit?.changes?.remove(&self.revision.uri)?;
        Some(command(&action.title, APPLY, self.data(0, Payload::Edits(edits))).into())
    }
}

fn rewrite(title: &str) -> CodeAction {
    let kind = Some(CodeActionKind::REFACTOR_REWRITE);
    CodeAction { title: title.into(), kind, ..Default::default() }
}

fn command(title: &str, name: &str, argument: Value) -> lsp::Command {
    lsp::Command::new(title.into(), name.into(), Some(vec![argument]))
}

fn message(title: &str, bookmark: Bookmark, text: String) -> lsp::Command {
    command(title, APPLY, json!(ActionData { bookmark, payload: Payload::Message(text) }))
}

/// A lens is redrawn only some time after a key, so its command is for any version of the document.
pub(super) fn build_command(revision: &Revision, offer: BuildOffer) -> lsp::Command {
    let bookmark = Bookmark { version: None, ..revision.bookmark(offer.anchor.start()) };
    command(offer.title, APPLY, json!(ActionData { bookmark, payload: Payload::Build(offer.list) }))
}

/// Fails if the document has changed since the action was offered.
async fn resolution(server: &Server, data: ActionData) -> Result<Resolution> {
    // It may follow an edit, so it does not ask for the version that it was made for.
    if let Payload::Message(text) = data.payload {
        return Ok(Resolution::Message(text));
    }
    let work = move |revision: &Revision, offset, env: Env| {
        let document = revision.document();
        let change = match &data.payload {
            Payload::Edits(edits) => {
                let changes = [(revision.uri.clone(), edits.clone())].into();
                let edit = lsp::WorkspaceEdit::new(changes);
                return Ok(Resolution::Edit { edit, cursor: None, remark: None });
            }
            Payload::Assist(id) => document.run_assist(id, offset, env),
            Payload::Operation(operation) => {
                document.operate(offset, operation, env).map(Change::from)
            }
            Payload::Build(list) => document.build(list, env).map(Change::from),
            &Payload::Hint(stage) => {
                let hint = document.give_hint(stage, offset, env);
                Err(hint.as_deref().unwrap_or("there is no hint here").trim_end_matches('.').into())
            }
            Payload::Message(text) => Err(text.clone()),
        };
        Ok(change.map_or_else(Resolution::Message, |Change { edits, remark, .. }| {
            let cursor = cursor_after(revision, &edits, env);
            Resolution::Edit { edit: convert::workspace_edit(revision, edits), cursor, remark }
        }))
    };
    server.at_bookmark(data.bookmark, work).await
}

/// An editor leaves the cursor behind an inserted grid, but the author wants to type into it.
fn cursor_after(revision: &Revision, edits: &[Edit], env: Env) -> Option<lsp::Position> {
    let ([edit], true) = (edits, revision.client.puzzle_commands) else { return None };
    let (text, offset) = revision.document().cursor_after(edit, env)?;
    Some(Buffer { rope: text.into(), encoding: revision.buffer.encoding }.position(offset))
}

/// Editors show a failed request as a fault, so a refusal becomes a command that explains it.
pub(super) async fn resolve(server: &Server, action: CodeAction) -> Result<CodeAction> {
    let Some(data) = action.data.clone() else { return Ok(action) };
    let data: ActionData = convert::from_json(data)?;
    let bookmark = data.bookmark.clone();
    Ok(match resolution(server, data).await? {
        Resolution::Edit { edit, cursor, remark } => {
            let placing = cursor.map(|it| command(&action.title, PLACE_CURSOR, json!(it)));
            let command = remark.map(|it| message(&action.title, bookmark, it)).or(placing);
            CodeAction { edit: Some(edit), command, ..action }
        }
        Resolution::Message(reason) => {
            CodeAction { command: Some(message(&action.title, bookmark, reason)), ..action }
        }
    })
}

pub(super) async fn execute(server: &Server, name: &str, argument: Value) -> Result<Option<Value>> {
    let client = server.client.clone();
    match name {
        APPLY => {
            let text = match resolution(server, convert::from_json(argument)?).await? {
                Resolution::Edit { edit, remark, .. } => {
                    let client = client.clone();
                    tokio::spawn(async move { client.apply_edit(edit).await });
                    remark
                }
                Resolution::Message(text) => Some(text),
            };
            if let Some(text) = text {
                client.show_message(lsp::MessageType::INFO, prose::sentence(&text) + ".").await;
            }
            Ok(None)
        }
        OPEN_IN_SUDOKUPAD => {
            let bookmark = convert::from_json(argument)?;
            let link = server.at_bookmark(bookmark, |revision, offset, env| {
                revision.document().link(offset, env).map_err(convert::failure)
            });
            let link = link.await?;
            let url = Url::parse(&link).map_err(|_| Error::internal_error())?;
            tokio::spawn(show_link(server.clone(), url));
            Ok(Some(link.into()))
        }
        _ => Err(Error::invalid_params("there is no such command")),
    }
}

/// Opens the link in the browser if the client can, and shows it in a message if not.
async fn show_link(server: Server, link: Url) {
    let params = lsp::ShowDocumentParams {
        uri: link.clone(),
        external: Some(true),
        take_focus: None,
        selection: None,
    };
    let is_open =
        server.capabilities().opens_links && server.client.show_document(params).await == Ok(true);
    if !is_open {
        server.client.show_message(lsp::MessageType::INFO, link).await;
    }
}
