//! What the client can do, reduced to flags, and what the server offers.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{ClientCapabilities, ServerCapabilities};

use super::convert::TOKEN_TYPES;
use super::positions::Unit;
use super::requests::OPEN_IN_SUDOKUPAD;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Abilities {
    pub(super) unit: Unit,
    pub(super) markdown: bool,
    pub(super) resolves_edits: bool,
    pub(super) nested_symbols: bool,
    pub(super) progress: bool,
    pub(super) opens_links: bool,
    pub(super) answers_configuration: bool,
    pub(super) refreshes_lenses: bool,
    pub(super) refreshes_hints: bool,
    pub(super) refreshes_tokens: bool,
}

const UNITS: [(&str, Unit); 3] =
    [("utf-8", Unit::Utf8), ("utf-16", Unit::Utf16), ("utf-32", Unit::Utf32)];

impl Abilities {
    pub(super) fn of(client: &ClientCapabilities) -> Abilities {
        let client = json!(client);
        let has = |path: &str| client.pointer(path).is_some_and(|flag| *flag == true);
        let list =
            |path: &str| client.pointer(path).and_then(Value::as_array).into_iter().flatten();
        let unit = list("/general/positionEncodings")
            .find_map(|name| UNITS.iter().find(|it| *name == it.0));
        Abilities {
            unit: unit.map_or(Unit::Utf16, |it| it.1),
            markdown: list("/textDocument/hover/contentFormat").any(|it| it == "markdown"),
            resolves_edits: list("/textDocument/codeAction/resolveSupport/properties")
                .any(|it| it == "edit"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            progress: has("/window/workDoneProgress"),
            opens_links: has("/window/showDocument/support"),
            answers_configuration: has("/workspace/configuration"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
        }
    }

    /// Diagnostics are only pushed: editors that are offered both ways show each twice.
    pub(super) fn offer(self) -> serde_json::Result<ServerCapabilities> {
        serde_json::from_value(json!({
            "positionEncoding": UNITS[self.unit as usize].0,
            "textDocumentSync": {"openClose": true, "change": 2},
            "hoverProvider": true,
            "codeActionProvider": {"codeActionKinds": ["quickfix", "refactor.rewrite"], "resolveProvider": true},
            "codeLensProvider": {"resolveProvider": true},
            "inlayHintProvider": true,
            "documentHighlightProvider": true,
            "definitionProvider": true,
            "semanticTokensProvider": {"legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": []}, "full": true, "range": true},
            "completionProvider": {"triggerCharacters": [":"]},
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "executeCommandProvider": {"commands": [OPEN_IN_SUDOKUPAD]},
        }))
    }
}
