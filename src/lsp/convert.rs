//! Between plain data and the protocol's types.

use std::collections::HashMap;

use base::prose;
use ide::{Completion, Hint, Markup, Notation, Signature, Token};
use serde::de::DeserializeOwned;
use serde_json::Value;
use syntax::{Code, Diagnostic, Edit, Severity, Span};
use tower_lsp::jsonrpc::{Error, ErrorCode};
use tower_lsp::lsp_types as lsp;

use super::documents::Revision;

/// The protocol's error for a request that was understood, and cannot be met.
pub(super) fn failure(message: String) -> Error {
    const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);
    Error { code: REQUEST_FAILED, message: prose::sentence(&message).into(), data: None }
}

/// The protocol's error for a request that the server has cancelled. Editors do not show it.
pub(super) fn declined(message: &'static str) -> Error {
    const SERVER_CANCELLED: ErrorCode = ErrorCode::ServerError(-32802);
    Error { code: SERVER_CANCELLED, message: message.into(), data: None }
}

/// Reads what the client has handed back.
pub(super) fn from_json<T: DeserializeOwned>(json: Value) -> Result<T, Error> {
    serde_json::from_value(json).map_err(|error| Error::invalid_params(error.to_string()))
}

pub(super) fn location(revision: &Revision, span: Span) -> lsp::Location {
    lsp::Location::new(revision.uri.clone(), revision.buffer.range(span))
}

fn severity(severity: Severity) -> lsp::DiagnosticSeverity {
    match severity {
        Severity::Error => lsp::DiagnosticSeverity::ERROR,
        Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        Severity::Information => lsp::DiagnosticSeverity::INFORMATION,
        Severity::Hint => lsp::DiagnosticSeverity::HINT,
    }
}

/// A diagnostic of ours, which has no code yet.
pub(super) fn finding(range: lsp::Range, level: Severity, message: String) -> lsp::Diagnostic {
    let (severity, source) = (Some(severity(level)), Some("puzzle-ls".into()));
    lsp::Diagnostic { range, severity, source, message, ..Default::default() }
}

pub(super) fn code(code: Code) -> Option<lsp::NumberOrString> {
    Some(lsp::NumberOrString::String(code.name().into()))
}

/// None if its code is turned off.
pub(super) fn diagnostic(revision: &Revision, diagnostic: Diagnostic) -> Option<lsp::Diagnostic> {
    let severity = revision.settings.severity(diagnostic.code)?;
    let related = |(span, message)| lsp::DiagnosticRelatedInformation {
        location: location(revision, span),
        message,
    };
    Some(lsp::Diagnostic {
        code: code(diagnostic.code),
        related_information: (!diagnostic.related.is_empty())
            .then(|| diagnostic.related.into_iter().map(related).collect()),
        ..finding(revision.buffer.range(diagnostic.span), severity, diagnostic.message)
    })
}

pub(super) fn hover(revision: &Revision, span: Span, markup: &Markup) -> lsp::Hover {
    let (kind, notation) = match revision.client.markdown {
        true => (lsp::MarkupKind::Markdown, Notation::Markdown),
        false => (lsp::MarkupKind::PlainText, Notation::Plain),
    };
    let content = lsp::MarkupContent { kind, value: markup.render(notation) };
    lsp::Hover {
        contents: lsp::HoverContents::Markup(content),
        range: Some(revision.buffer.range(span)),
    }
}

/// A parameter is best given by its place in the label, since its name may be part of another.
pub(super) fn signature_help(revision: &Revision, signature: Signature) -> lsp::SignatureHelp {
    let Signature { label, parameters, active, summary } = signature;
    let units = |end: usize| label[..end].encode_utf16().count() as u32;
    let mut end = label.find(['(', ' ']).unwrap_or(0);
    let parameter = |name: &String| {
        let start = end + label[end..].find(name.as_str())?;
        end = start + name.len();
        let label = match revision.client.label_offsets {
            true => lsp::ParameterLabel::LabelOffsets([units(start), units(end)]),
            false => lsp::ParameterLabel::Simple(name.clone()),
        };
        Some(lsp::ParameterInformation { label, documentation: None })
    };
    let information = lsp::SignatureInformation {
        parameters: parameters.iter().map(parameter).collect(),
        documentation: (!summary.is_empty()).then_some(lsp::Documentation::String(summary)),
        active_parameter: None,
        label,
    };
    lsp::SignatureHelp {
        signatures: vec![information],
        active_signature: Some(0),
        active_parameter: Some(active as u32),
    }
}

/// Every client knows the kinds up to `ARRAY`.
#[expect(deprecated, reason = "the type cannot be built without its deprecated field")]
pub(super) fn symbol(revision: &Revision, name: String, span: Span) -> lsp::SymbolInformation {
    let (kind, location) = (lsp::SymbolKind::ARRAY, location(revision, span));
    lsp::SymbolInformation {
        name,
        kind,
        location,
        container_name: None,
        tags: None,
        deprecated: None,
    }
}

pub(super) fn highlight(revision: &Revision, span: Span) -> lsp::DocumentHighlight {
    let kind = Some(lsp::DocumentHighlightKind::READ);
    lsp::DocumentHighlight { range: revision.buffer.range(span), kind }
}

fn text_edit(revision: &Revision, edit: Edit) -> lsp::TextEdit {
    lsp::TextEdit::new(revision.buffer.range(edit.span), edit.text)
}

pub(super) fn text_edits(revision: &Revision, edits: Vec<Edit>) -> Vec<lsp::TextEdit> {
    edits.into_iter().map(|edit| text_edit(revision, edit)).collect()
}

pub(super) fn workspace_edit(revision: &Revision, edits: Vec<Edit>) -> lsp::WorkspaceEdit {
    let changes = HashMap::from([(revision.uri.clone(), text_edits(revision, edits))]);
    lsp::WorkspaceEdit::new(changes)
}

pub(super) fn inlay_hint(revision: &Revision, hint: Hint) -> lsp::InlayHint {
    lsp::InlayHint {
        position: revision.buffer.position(hint.offset),
        label: hint.text.into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: None,
        data: None,
    }
}

pub(super) fn completion(
    revision: &Revision,
    rank: usize,
    mut completion: Completion,
) -> lsp::CompletionItem {
    // A snippet can leave the cursor on the first cell of an empty grid, ready to fill it in.
    let is_snippet =
        revision.client.snippets && completion.is_keyword && completion.edit.text.starts_with('.');
    if is_snippet {
        completion.edit.text.insert_str(0, "$0");
    }
    // An editor hides the items that do not match what they replace, and no digit matches a dot.
    let replaced = completion.edit.span.of(&revision.document().text);
    let is_blank = !completion.is_keyword
        && !replaced.is_empty()
        && replaced.chars().all(|c| !c.is_alphabetic() || c == 'x');
    lsp::CompletionItem {
        filter_text: is_blank.then(|| format!("{replaced}{}", completion.label)),
        label: completion.label,
        detail: Some(completion.detail),
        kind: Some(if completion.is_keyword {
            lsp::CompletionItemKind::KEYWORD
        } else {
            lsp::CompletionItemKind::VALUE
        }),
        insert_text_format: is_snippet.then_some(lsp::InsertTextFormat::SNIPPET),
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(text_edit(revision, completion.edit).into()),
        ..Default::default()
    }
}

/// The protocol places each token relative to the one before.
pub(super) fn semantic_tokens(
    revision: &Revision,
    tokens: Vec<(Span, Token)>,
) -> lsp::SemanticTokens {
    let mut data = Vec::with_capacity(tokens.len());
    let mut previous = lsp::Position::default();
    for (span, token) in tokens {
        let lsp::Range { start, end } = revision.buffer.range(span);
        let origin = if start.line == previous.line { previous.character } else { 0 };
        data.push(lsp::SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - origin,
            length: end.character.saturating_sub(start.character),
            token_type: token as u32,
            token_modifiers_bitset: 0,
        });
        previous = start;
    }
    lsp::SemanticTokens { result_id: None, data }
}
