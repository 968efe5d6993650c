//! The answers that take more than a conversion. Each runs on a worker thread.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{self as lsp, CodeActionKind, Position, TextDocumentIdentifier, Url};

use super::convert;
use super::documents::Revision;
use crate::ide::{Effort, Env, Listing, View};
use crate::render::sheet;
use crate::syntax::{Severity, Span};

pub(super) const OPEN_IN_SUDOKUPAD: &str = "puzzle-ls.openInSudokuPad";
/// An outline or a set of lenses has at most so many puzzles.
const MOST_LISTED: usize = 100_000;
/// Up to so many puzzles, lenses come with their text. More get theirs when the editor asks.
const MOST_EAGER_LENSES: usize = 4;
const MOST_FIXES: usize = 100;

/// A place in one version of a document, which a client hands back later.
#[derive(Deserialize, Serialize)]
pub(super) struct Bookmark {
    pub(super) document: Url,
    pub(super) version: i32,
    pub(super) position: Position,
}

impl Bookmark {
    fn json(revision: &Revision, offset: usize) -> Value {
        json!(Bookmark {
            document: revision.uri.clone(),
            version: revision.version,
            position: revision.buffer.position(offset)
        })
    }

    pub(super) fn read(json: Option<Value>) -> Result<Bookmark> {
        serde_json::from_value(json.unwrap_or_default())
            .map_err(|error| Error::invalid_params(error.to_string()))
    }
}

/// The protocol's error for a request that was understood, and cannot be met.
pub(super) fn failure(message: String) -> Error {
    Error {
        code: ErrorCode::ServerError(-32803),
        message: crate::base::prose::sentence(&message).into(),
        data: None,
    }
}

pub(super) fn code_actions(
    revision: &Revision,
    env: Env,
    params: lsp::CodeActionParams,
    resolves_edits: bool,
) -> lsp::CodeActionResponse {
    let (document, span) = (revision.document(), revision.buffer.span(params.range));
    let is_wanted = |kind: &CodeActionKind| {
        params
            .context
            .only
            .as_ref()
            .is_none_or(|only| only.iter().any(|it| kind.as_str().starts_with(it.as_str())))
    };
    let mut actions: Vec<lsp::CodeAction> = Vec::new();
    for mut finding in is_wanted(&CodeActionKind::QUICKFIX)
        .then(|| document.fixes(span, env))
        .into_iter()
        .flatten()
    {
        for fix in std::mem::take(&mut finding.fixes)
            .into_iter()
            .take(MOST_FIXES.saturating_sub(actions.len()))
        {
            let edit = Some(convert::workspace_edit(revision, fix.edits));
            if actions.iter().all(|known| known.edit != edit) {
                let diagnostics = convert::diagnostic(revision, finding.clone()).map(|it| vec![it]);
                let (kind, is_preferred) = (Some(CodeActionKind::QUICKFIX), Some(fix.preferred));
                actions.push(lsp::CodeAction {
                    title: fix.title,
                    kind,
                    diagnostics,
                    edit,
                    is_preferred,
                    ..Default::default()
                });
            }
        }
    }
    if is_wanted(&CodeActionKind::REFACTOR_REWRITE) {
        let action = |title: &str| lsp::CodeAction {
            title: title.into(),
            kind: Some(CodeActionKind::REFACTOR_REWRITE),
            ..Default::default()
        };
        let bookmark = Bookmark::json(revision, span.start());
        actions.extend(document.tools(span.start(), env).into_iter().filter_map(|title| {
            match resolves_edits {
                true => Some(lsp::CodeAction { data: Some(bookmark.clone()), ..action(title) }),
                false => with_edit(
                    revision,
                    Env { effort: Effort::Brief, ..env },
                    action(title),
                    span.start(),
                )
                .ok(),
            }
        }));
        actions.extend(document.link(span.start(), env).map(|_| {
            let command = lsp::Command::new(
                "Open in SudokuPad".into(),
                OPEN_IN_SUDOKUPAD.into(),
                Some(vec![bookmark]),
            );
            lsp::CodeAction { title: command.title.clone(), command: Some(command), ..action("") }
        }));
    }
    actions.into_iter().map(Into::into).collect()
}

pub(super) fn with_edit(
    revision: &Revision,
    env: Env,
    action: lsp::CodeAction,
    offset: usize,
) -> Result<lsp::CodeAction> {
    let edits = revision.document().run_tool(&action.title, offset, env).map_err(failure)?;
    Ok(lsp::CodeAction { edit: Some(convert::workspace_edit(revision, edits)), ..action })
}

pub(super) fn lenses(revision: &Revision, env: Env) -> Vec<lsp::CodeLens> {
    let anchors: Vec<Span> =
        revision.document().listings(env).take(MOST_LISTED).map(|it| it.anchor).collect();
    let lens = |anchor: &Span| lsp::CodeLens {
        range: revision.buffer.range(*anchor),
        command: None,
        data: Some(Bookmark::json(revision, anchor.start())),
    };
    anchors
        .iter()
        .map(lens)
        .map(|lens| {
            if anchors.len() <= MOST_EAGER_LENSES { with_title(revision, env, lens) } else { lens }
        })
        .collect()
}

/// A lens only informs, so its command has no name.
pub(super) fn with_title(revision: &Revision, env: Env, lens: lsp::CodeLens) -> lsp::CodeLens {
    let title = revision
        .document()
        .summary(revision.buffer.offset(lens.range.start), env)
        .unwrap_or_default();
    lsp::CodeLens { command: Some(lsp::Command::new(title, String::new(), None)), ..lens }
}

fn name(index: usize, listing: &Listing) -> String {
    listing.name.clone().unwrap_or_else(|| format!("Puzzle {}", index + 1))
}

#[expect(deprecated, reason = "the types cannot be built without their deprecated field")]
pub(super) fn symbols(
    revision: &Revision,
    env: Env,
    are_nested: bool,
) -> lsp::DocumentSymbolResponse {
    let (listings, kind) =
        (revision.document().listings(env).take(MOST_LISTED).enumerate(), lsp::SymbolKind::OBJECT);
    let nested = |(index, it): (usize, Listing)| {
        let (range, selection_range) =
            (revision.buffer.range(it.span), revision.buffer.range(it.anchor));
        lsp::DocumentSymbol {
            name: name(index, &it),
            detail: Some(it.detail),
            kind,
            range,
            selection_range,
            tags: None,
            deprecated: None,
            children: None,
        }
    };
    let flat = |(index, it): (usize, Listing)| lsp::SymbolInformation {
        name: name(index, &it),
        kind,
        location: convert::location(revision, it.span),
        tags: None,
        deprecated: None,
        container_name: None,
    };
    if are_nested {
        listings.map(nested).collect::<Vec<_>>().into()
    } else {
        listings.map(flat).collect::<Vec<_>>().into()
    }
}

pub(super) fn folds(revision: &Revision, env: Env) -> Vec<lsp::FoldingRange> {
    let ranges = revision
        .document()
        .listings(env)
        .take(MOST_LISTED)
        .map(|it| revision.buffer.range(it.span));
    ranges
        .filter(|it| it.start.line < it.end.line)
        .map(|it| lsp::FoldingRange {
            start_line: it.start.line,
            end_line: it.end.line,
            ..Default::default()
        })
        .collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PreviewParams {
    pub(super) text_document: TextDocumentIdentifier,
    position: Position,
    #[serde(default)]
    candidates: bool,
    #[serde(default)]
    solution: bool,
    step: Option<usize>,
}

pub(super) fn preview(revision: &Revision, env: Env, params: &PreviewParams) -> Option<Value> {
    let view = View { candidates: params.candidates, solution: params.solution, step: params.step };
    let (listing, summary, preview) =
        revision.document().preview(revision.buffer.offset(params.position), view, env)?;
    let (steps, step_text) = preview.steps.unzip();
    Some(json!({
        "kind": revision.language.name(),
        "title": listing.name.unwrap_or_default(),
        "summary": summary,
        "svg": preview.svg,
        "range": revision.buffer.range(listing.span),
        "cells": preview.cells.iter().map(|&cell| revision.buffer.range(cell)).collect::<Vec<_>>(),
        "steps": steps,
        "stepText": step_text,
        "spoilers": env.settings.spoilers,
    }))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PrintParams {
    pub(super) text_document: TextDocumentIdentifier,
    per_page: usize,
    #[serde(default)]
    force: bool,
}

pub(super) fn print(revision: &Revision, env: Env, params: &PrintParams) -> Result<Value> {
    let document = revision.document();
    if !sheet::PER_PAGE.contains(&params.per_page) {
        return Err(Error::invalid_params("perPage is 1, 2, 4 or 6"));
    }
    let findings =
        document.check(env, &revision.lasting.memo, &|_| ()).ok_or_else(Error::content_modified)?;
    if let Some(error) = findings
        .iter()
        .find(|it| !params.force && env.settings.severity(it.code) == Some(Severity::Error))
    {
        let message = format!(
            "line {} has an error: {}",
            revision.buffer.position(error.span.start()).line + 1,
            error.message
        );
        return Err(Error { data: Some(json!({"canForce": true})), ..failure(message) });
    }
    let figures = document.chunks().iter().flat_map(|&chunk| document.figures(chunk, env));
    match figures.collect::<std::result::Result<Vec<_>, _>>().map_err(failure)? {
        figures if figures.is_empty() => Err(failure("there is no puzzle to print".into())),
        figures => Ok(json!({"html": sheet::html(&figures, params.per_page)})),
    }
}
