//! What the client can do, reduced to flags, and what the server offers.

use ide::overtyping_keys;
use serde_json::{Value, json};
use tower_lsp::lsp_types::{ServerCapabilities, SymbolKind, TextDocumentSyncKind};

use super::positions::PositionEncoding;

pub(super) const OPEN_IN_SUDOKUPAD: &str = "puzzle-ls.openInSudokuPad";
/// Carries out an action for a client that cannot take its edit any other way.
pub(super) const APPLY: &str = "puzzle-ls.applyAction";
/// In the order of [`ide::Token`].
const TOKEN_TYPES: [&str; 8] =
    ["number", "variable", "operator", "comment", "keyword", "string", "parameter", "function"];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClientCapabilities {
    pub(super) encoding: PositionEncoding,
    pub(super) markdown: bool,
    pub(super) snippets: bool,
    /// Without them, each code action has to be a command.
    pub(super) action_literals: bool,
    pub(super) resolves_edits: bool,
    pub(super) prepares_rename: bool,
    pub(super) label_offsets: bool,
    /// Whether it has the commands of our own plugins.
    pub(super) puzzle_commands: bool,
    pub(super) object_symbols: bool,
    pub(super) nested_symbols: bool,
    pub(super) progress: bool,
    pub(super) opens_links: bool,
    pub(super) answers_configuration: bool,
    pub(super) refreshes_lenses: bool,
    pub(super) refreshes_hints: bool,
    pub(super) refreshes_tokens: bool,
}

impl ClientCapabilities {
    pub(super) fn of(client: &Value) -> ClientCapabilities {
        let has = |path: &str| client.pointer(path).is_some_and(|flag| *flag == true);
        let list =
            |path: &str| client.pointer(path).and_then(Value::as_array).into_iter().flatten();
        let encoding = list("/general/positionEncodings").find_map(|name| {
            PositionEncoding::ALL.into_iter().find(|encoding| *name == encoding.name())
        });
        ClientCapabilities {
            encoding: encoding.unwrap_or_default(),
            markdown: list("/textDocument/hover/contentFormat")
                .find(|&format| format == "markdown" || format == "plaintext")
                .is_some_and(|format| format == "markdown"),
            action_literals: client
                .pointer("/textDocument/codeAction/codeActionLiteralSupport")
                .is_some_and(Value::is_object),
            object_symbols: list("/textDocument/documentSymbol/symbolKind/valueSet")
                .any(|kind| *kind == json!(SymbolKind::OBJECT)),
            resolves_edits: list("/textDocument/codeAction/resolveSupport/properties")
                .any(|it| it == "edit"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            prepares_rename: has("/textDocument/rename/prepareSupport"),
            label_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            puzzle_commands: has("/experimental/puzzleCommands"),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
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
        // The protocol allows these options only for a client that has declared their feature.
        let if_declared = |is_declared, options| if is_declared { options } else { json!(true) };
        let actions =
            json!({"codeActionKinds": ["quickfix", "refactor.rewrite"], "resolveProvider": true});
        serde_json::from_value(json!({
            "positionEncoding": self.encoding.name(),
            "textDocumentSync": {
                "openClose": true,
                "change": TextDocumentSyncKind::INCREMENTAL,
                "willSave": true,
                "save": true,
            },
            "hoverProvider": true,
            "codeActionProvider": if_declared(self.action_literals, actions),
            "codeLensProvider": {"resolveProvider": true},
            "inlayHintProvider": true,
            "documentHighlightProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": if_declared(self.prepares_rename, json!({"prepareProvider": true})),
            "signatureHelpProvider": {"triggerCharacters": ["(", ",", "|"]},
            "semanticTokensProvider": {
                "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": []},
                "full": true,
                "range": true,
            },
            "completionProvider": {"triggerCharacters": [":", "="]},
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "documentOnTypeFormattingProvider": {
                "firstTriggerCharacter": ".",
                "moreTriggerCharacter": Vec::from_iter(overtyping_keys()),
            },
            "executeCommandProvider": {"commands": [OPEN_IN_SUDOKUPAD, APPLY]},
        }))
    }
}
