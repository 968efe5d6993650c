//! The protocol's methods. Each changes the state, or takes a revision from it, before its first `await`.

use serde_json::Value;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::capabilities::Abilities;
use super::documents::{self, Revision};
use super::requests::{self, failure};
use super::server::Server;
use super::{configuration, convert, log};
use crate::ide::Env;
use crate::syntax::Span;

/// A larger document is coloured only in the ranges that the editor asks for.
const MOST_BYTES_COLOURED: usize = 512 << 10;

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        self.state().abilities = Abilities::of(&params.capabilities);
        self.configure(params.initialization_options.unwrap_or_default());
        let server_info = Some(ServerInfo {
            name: "puzzle-ls".into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        });
        Ok(InitializeResult {
            capabilities: self.abilities().offer().map_err(|_| Error::internal_error())?,
            server_info,
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.pull_configuration();
    }

    async fn shutdown(&self) -> Result<()> {
        self.state().documents.drain().for_each(|(_, revision)| revision.superseded.cancel());
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        match params.settings.get(configuration::SECTION) {
            Some(section) => self.configure(section.clone()),
            None if self.abilities().answers_configuration => self.pull_configuration(),
            None => self.configure(params.settings),
        }
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, language_id, version, text } = params.text_document;
        match documents::language(&language_id, &uri) {
            Some(language) => self.install(self.open(uri, version, language, &text)),
            None => log(format_args!(
                "{uri} is not checked: its language is neither sudoku nor wordgrid"
            )),
        }
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let Some(mut revision) =
            self.revision(&params.text_document.uri).map(|old| old.successor())
        else {
            return;
        };
        for change in params.content_changes {
            revision.is_lost &= change.range.is_some();
            revision.buffer.replace(change.range, &change.text);
        }
        revision.version = params.text_document.version;
        self.install(revision);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let Some(revision) = self.state().documents.remove(&params.text_document.uri) else {
            return;
        };
        revision.superseded.cancel();
        self.client.publish_diagnostics(params.text_document.uri, Vec::new(), None).await;
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let markdown = self.abilities().markdown;
        self.at(params.text_document_position_params, move |revision, offset, env| {
            let (span, markup) = revision.document().hover(offset, env)?;
            let kind = if markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
            Some(Hover {
                contents: HoverContents::Markup(MarkupContent {
                    kind,
                    value: markup.render(markdown),
                }),
                range: Some(revision.buffer.range(span)),
            })
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(params.text_document_position_params, |revision, offset, env| {
            let highlight = |span| DocumentHighlight {
                range: revision.buffer.range(span),
                kind: Some(DocumentHighlightKind::READ),
            };
            Some(revision.document().highlights(offset, env).into_iter().map(highlight).collect())
        })
        .await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at(params.text_document_position_params, |it, offset, env| {
            Some(convert::location(it, it.document().definition(offset, env)?).into())
        })
        .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.at(params.text_document_position, |revision, offset, env| {
            let items = revision
                .document()
                .completions(offset, env)
                .into_iter()
                .enumerate()
                .map(|(rank, it)| convert::completion(revision, rank, it));
            Some(CompletionList { is_incomplete: true, items: items.collect() }.into())
        })
        .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let resolves_edits = self.abilities().resolves_edits;
        self.search(&params.text_document.uri.clone(), move |revision, env| {
            requests::code_actions(revision, env, params, resolves_edits)
        })
        .await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        if action.data.is_none() {
            return Ok(action);
        }
        self.at_bookmark(action.data.clone(), |revision, offset, env| {
            requests::with_edit(revision, env, action, offset)
        })
        .await
    }

    async fn execute_command(&self, mut params: ExecuteCommandParams) -> Result<Option<Value>> {
        if params.command != requests::OPEN_IN_SUDOKUPAD {
            return Err(Error::invalid_params("there is no such command"));
        }
        let link = |it: &Revision, offset, env: Env| {
            it.document()
                .link(offset, env)
                .unwrap_or(Err("there is no whole sudoku here".into()))
                .map_err(failure)
        };
        let link = self.at_bookmark(params.arguments.pop(), link).await?;
        let (client, can_open) = (self.client.clone(), self.abilities().opens_links);
        let uri = Url::parse(&link).map_err(|_| Error::internal_error())?;
        tokio::spawn(async move {
            let show = client.show_document(ShowDocumentParams {
                uri: uri.clone(),
                external: Some(true),
                take_focus: None,
                selection: None,
            });
            if !can_open || show.await != Ok(true) {
                client.show_message(MessageType::INFO, uri).await;
            }
        });
        Ok(Some(link.into()))
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.search(&params.text_document.uri, requests::lenses).await
    }

    async fn code_lens_resolve(&self, lens: CodeLens) -> Result<CodeLens> {
        self.at_bookmark(lens.data.clone(), |revision, _, env| {
            Ok(requests::with_title(revision, env, lens))
        })
        .await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let hints = move |it: &Revision, env: Env| {
            it.document()
                .hints(it.buffer.span(params.range), env)
                .into_iter()
                .map(|hint| convert::inlay_hint(it, hint))
                .collect()
        };
        self.ask(&params.text_document.uri, hints).await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        let tokens = self.ask(&params.text_document.uri, |revision, env| {
            let whole = Some(Span::whole(&revision.document().text))
                .filter(|whole| whole.len() <= MOST_BYTES_COLOURED)?;
            Some(convert::semantic_tokens(revision, revision.document().tokens(whole, env)).into())
        });
        Ok(tokens.await?.flatten())
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.ask(&params.text_document.uri, move |revision, env| {
            let asked = revision.buffer.span(params.range);
            convert::semantic_tokens(
                revision,
                revision
                    .document()
                    .tokens(Span::at(asked.start(), asked.len().min(MOST_BYTES_COLOURED)), env),
            )
            .into()
        })
        .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        let are_nested = self.abilities().nested_symbols;
        self.search(&params.text_document.uri, move |revision, env| {
            requests::symbols(revision, env, are_nested)
        })
        .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.search(&params.text_document.uri, requests::folds).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let format = |it: &Revision, env: Env| {
            Ok(it
                .document()
                .format(env)
                .map_err(failure)?
                .into_iter()
                .map(|edit| convert::text_edit(it, edit))
                .collect())
        };
        self.ask(&params.text_document.uri, format).await?.transpose()
    }
}
