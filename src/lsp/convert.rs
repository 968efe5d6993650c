//! From plain data to the protocol's types.

use tower_lsp::lsp_types as lsp;

use super::documents::Revision;
use crate::ide::{Completion, Hint, Token};
use crate::syntax::{Edit, Finding, Severity, Span};

/// In the order of [`Token`].
pub(super) const TOKEN_TYPES: [&str; 7] =
    ["number", "variable", "operator", "comment", "keyword", "string", "parameter"];

pub(super) fn location(revision: &Revision, span: Span) -> lsp::Location {
    lsp::Location::new(revision.uri.clone(), revision.buffer.range(span))
}

/// None if its code is turned off.
pub(super) fn diagnostic(revision: &Revision, finding: Finding) -> Option<lsp::Diagnostic> {
    let severity = match revision.settings.severity(finding.code)? {
        Severity::Error => lsp::DiagnosticSeverity::ERROR,
        Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        Severity::Information => lsp::DiagnosticSeverity::INFORMATION,
        Severity::Hint => lsp::DiagnosticSeverity::HINT,
    };
    let related = |(span, message)| lsp::DiagnosticRelatedInformation {
        location: location(revision, span),
        message,
    };
    Some(lsp::Diagnostic {
        range: revision.buffer.range(finding.span),
        severity: Some(severity),
        code: Some(lsp::NumberOrString::String(finding.code.name().into())),
        source: Some("puzzle-ls".into()),
        message: finding.message,
        related_information: (!finding.related.is_empty())
            .then(|| finding.related.into_iter().map(related).collect()),
        ..Default::default()
    })
}

pub(super) fn text_edit(revision: &Revision, edit: Edit) -> lsp::TextEdit {
    lsp::TextEdit::new(revision.buffer.range(edit.span), edit.text)
}

pub(super) fn workspace_edit(revision: &Revision, edits: Vec<Edit>) -> lsp::WorkspaceEdit {
    lsp::WorkspaceEdit::new(
        [(revision.uri.clone(), edits.into_iter().map(|edit| text_edit(revision, edit)).collect())]
            .into(),
    )
}

pub(super) fn inlay_hint(revision: &Revision, hint: Hint) -> lsp::InlayHint {
    let (kind, text_edits, tooltip, padding_right, data) = Default::default();
    let position = revision.buffer.position(hint.offset);
    lsp::InlayHint {
        position,
        label: hint.text.into(),
        padding_left: Some(true),
        kind,
        text_edits,
        tooltip,
        padding_right,
        data,
    }
}

pub(super) fn completion(
    revision: &Revision,
    rank: usize,
    completion: Completion,
) -> lsp::CompletionItem {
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
        sort_text: Some(format!("{rank:04}")),
        text_edit: Some(text_edit(revision, completion.edit).into()),
        ..Default::default()
    }
}

pub(super) fn semantic_tokens(
    revision: &Revision,
    tokens: Vec<(Span, Token)>,
) -> lsp::SemanticTokens {
    let mut last = lsp::Position::default();
    let encode = |(span, token): (Span, Token)| {
        let lsp::Range { start, end } = revision.buffer.range(span);
        let before = std::mem::replace(&mut last, start);
        lsp::SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character
                - if start.line == before.line { before.character } else { 0 },
            length: end.character.saturating_sub(start.character),
            token_type: token as u32,
            token_modifiers_bitset: 0,
        }
    };
    lsp::SemanticTokens { result_id: None, data: tokens.into_iter().map(encode).collect() }
}
