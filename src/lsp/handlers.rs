//! The protocol's methods. Each changes the state, or takes a revision from it, before its first
//! `await`.

use base::Cancel;
use ide::Declaration;
use serde_json::Value;
use syntax::Span;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

use super::pool::DocumentId;
use super::server::Server;
use super::state::State;
use super::transport::{self, messages, uris};
use super::workspace::survey::WorkspaceSnapshot;
use super::workspace::symbols;
use super::{
    actions, background, configuration, convert, forms, opening, outline, parent, preview, print,
    protocol,
};

/// A larger document is coloured only in the ranges that the editor asks for.
const MAX_BYTES_COLOURED: usize = 512 << 10;

pub(super) fn service() -> (LspService<Server>, ClientSocket) {
    let builder = LspService::build(Server::new)
        .custom_method(protocol::PREVIEW, preview::preview)
        .custom_method(protocol::EDIT, preview::edit)
        .custom_method(protocol::FORMS, forms::forms)
        .custom_method(protocol::PRINT, print::print)
        .custom_method(protocol::READ, opening::read)
        .custom_method(messages::LOST_EDIT, lose_edit);
    #[cfg(debug_assertions)]
    let builder = builder.custom_method("puzzle-ls/panic", panic);
    builder.finish()
}

async fn lose_edit(server: &Server, params: DidCloseTextDocumentParams) {
    server.update(|state| state.lose_edit(params.text_document.uri));
}

/// Lets the tests show that a panic costs one request, even while the state is locked.
#[cfg(debug_assertions)]
async fn panic(server: &Server, _: Value) -> Result<()> {
    server.update(|_| panic!("asked to panic"));
    Ok(())
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        params.process_id.into_iter().for_each(parent::exit_with);
        self.update(|state| state.initialize(params));
        let capabilities = self.capabilities().offer().map_err(|_| Error::internal_error())?;
        let version = Some(env!("CARGO_PKG_VERSION").into());
        let server_info = Some(ServerInfo { name: "puzzle-ls".into(), version });
        Ok(InitializeResult { capabilities, server_info })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.update(State::start_pull);
        // A client may say this twice.
        self.alarms.stop.notify_waiters();
        transport::start_now(background::run(self.clone()));
    }

    async fn shutdown(&self) -> Result<()> {
        self.alarms.stop.notify_waiters();
        self.update(State::shut_down);
        Ok(())
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.update(|state| state.change_folders(params.event));
    }

    /// The WebAssembly build cannot watch the disk itself.
    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let path = |it: &FileEvent| uris::real_path(&it.uri).or_else(|| uris::path(&it.uri));
        let mut paths = params.changes.iter().filter_map(path);
        if self
            .alarms
            .watched
            .lock()
            .is_ok_and(|watched| paths.any(|it| watched.is_affected_by(&it)))
        {
            self.alarms.survey.notify_one();
        }
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.update(|state| match params.settings.get(configuration::SECTION) {
            Some(section) => state.configure(section),
            None if state.capabilities().answers_configuration => state.start_pull(),
            None if params.settings.is_null() => Vec::new(),
            None => state.configure(&params.settings),
        });
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.update(|state| state.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.update(|state| state.edit(params));
    }

    async fn will_save(&self, params: WillSaveTextDocumentParams) {
        self.update(|state| state.prepare_save(params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.update(|state| state.save(&params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|state| state.close(params.text_document.uri));
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        let workspace = WorkspaceSnapshot { has_closed_files: true, ..self.workspace() };
        self.run(DocumentId::default(), Cancel::default(), move |task| {
            Some(symbols::find(&workspace, &params.query, task))
        })
        .await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(params.text_document_position_params, |revision, offset, env| {
            let (span, markup) = revision.document().hover(offset, env)?;
            Some(convert::hover(revision, span, &markup))
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(params.text_document_position_params, |revision, offset, env| {
            let spans = revision.document().highlights(offset, env);
            Some(spans.into_iter().map(|span| convert::highlight(revision, span)).collect())
        })
        .await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at(params.text_document_position_params, |revision, offset, env| {
            let span = revision.document().definition(offset, env)?;
            Some(convert::location(revision, span).into())
        })
        .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let declaration = match params.context.include_declaration {
            true => Declaration::Listed,
            false => Declaration::LeftOut,
        };
        self.at(params.text_document_position, move |revision, offset, env| {
            let spans = revision.document().references(offset, declaration, env);
            Some(spans.into_iter().map(|span| convert::location(revision, span)).collect())
        })
        .await
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.at(params, |revision, offset, env| {
            let name = revision.document().name_at(offset, env)?;
            Some(PrepareRenameResponse::Range(revision.buffer.range(name)))
        })
        .await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let answer = self.at(params.text_document_position, move |revision, offset, env| {
            let edits = revision.document().rename(offset, &params.new_name, env);
            Some(edits.map(|edits| convert::workspace_edit(revision, edits)))
        });
        answer.await?.transpose().map_err(convert::failure)
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.at(params.text_document_position_params, |revision, offset, env| {
            revision
                .document()
                .signature(offset, env)
                .map(|it| convert::signature_help(revision, it))
        })
        .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at(params.text_document_position, |revision, offset, env| {
            let ranked = revision.document().completions(offset, env).into_iter().enumerate();
            let items = ranked.map(|(rank, item)| convert::completion(revision, rank, item));
            Some(CompletionList { is_incomplete: true, items: items.collect() }.into())
        })
        .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let uri = params.text_document.uri.clone();
        self.focus(&uri);
        self.search(&uri, move |revision, env| actions::offered(revision, env, &params)).await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        actions::resolve(self, action).await
    }

    async fn execute_command(&self, mut params: ExecuteCommandParams) -> Result<Option<Value>> {
        actions::execute(self, &params.command, params.arguments.pop().unwrap_or_default()).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.search(&params.text_document.uri, outline::lenses).await
    }

    async fn code_lens_resolve(&self, lens: CodeLens) -> Result<CodeLens> {
        if lens.command.is_some() {
            return Ok(lens);
        }
        let bookmark = convert::from_json(lens.data.clone().unwrap_or_default())?;
        self.at_bookmark(bookmark, move |revision, _, env| {
            Ok(outline::with_title(revision, env, lens.clone()))
        })
        .await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.ask(&params.text_document.uri, move |revision, env| {
            let hints = revision.document().hints(revision.buffer.span(params.range), env);
            hints.into_iter().map(|hint| convert::inlay_hint(revision, hint)).collect()
        })
        .await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        let answer = self.ask(&params.text_document.uri, |revision, env| {
            let document = revision.document();
            if document.text.len() > MAX_BYTES_COLOURED {
                // An editor would take an empty answer for a text without colours.
                return Err(convert::declined("the document is too large to colour at once"));
            }
            let tokens = document.tokens(Span::whole(&document.text), env);
            Ok(convert::semantic_tokens(revision, tokens).into())
        });
        answer.await?.transpose()
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.ask(&params.text_document.uri, move |revision, env| {
            let asked = revision.buffer.span(params.range);
            let coloured = Span::at(asked.start(), asked.len().min(MAX_BYTES_COLOURED));
            let tokens = revision.document().tokens(coloured, env);
            convert::semantic_tokens(revision, tokens).into()
        })
        .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.search(&params.text_document.uri, outline::symbols).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.search(&params.text_document.uri, outline::folds).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let answer = self.ask(&params.text_document.uri, |revision, env| {
            let edits = revision.document().format(env).map_err(convert::failure)?;
            Ok(convert::text_edits(revision, edits))
        });
        answer.await?.transpose()
    }

    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.at(params.text_document_position, move |revision, offset, env| {
            let mut streak = revision.shared.streak.lock().ok()?;
            let key = params.ch.chars().next()?;
            let fill = revision.document().overtype(offset, key, *streak, env)?;
            *streak = fill.streak;
            Some(convert::text_edits(revision, fill.edits))
        })
        .await
    }
}
