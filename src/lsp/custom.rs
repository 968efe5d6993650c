//! The requests that are no part of the protocol: `puzzle-ls/preview` and `puzzle-ls/print`.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Position, TextDocumentIdentifier};

use super::convert::failure;
use super::documents::Revision;
use crate::ide::{Env, Product, Target, View, sheet};
use crate::syntax::Span;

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
    let buffer = &revision.buffer;
    let offset = buffer.offset(params.position);
    let view = View { candidates: params.candidates, solution: params.solution, step: params.step };
    let (outline_item, summary, preview) = revision.document().preview(offset, view, env)?;
    let cells: Vec<_> = preview.cells.iter().map(|&cell| buffer.range(cell)).collect();
    let (steps, step_text) = preview.steps.unzip();
    Some(json!({
        "kind": revision.language.name(),
        "title": outline_item.name.unwrap_or_default(),
        "summary": summary,
        "svg": preview.svg,
        "range": buffer.range(outline_item.span),
        "cells": cells,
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
    if sheet::PER_PAGE.iter().all(|&(_, count)| count != params.per_page) {
        return Err(Error::invalid_params("perPage must be 1, 2, 4 or 6"));
    }
    if !params.force {
        refuse_errors(revision, env)?;
    }
    let document = revision.document();
    let mut figures = Vec::new();
    for &chunk in document.chunks() {
        if env.task.is_cancelled() {
            return Err(Error::content_modified());
        }
        for export in document.export(chunk, Target::Figure, env) {
            if let Product::Figure(figure) = export.product.map_err(failure)? {
                figures.push(figure);
            }
            if let Some(caveat) = export.caveat.filter(|_| !params.force) {
                return Err(objection(
                    revision,
                    export.anchor,
                    &format!("is not ready to print: {caveat}"),
                ));
            }
        }
    }
    if figures.is_empty() {
        return Err(failure("there is no puzzle to print".into()));
    }
    Ok(json!({"html": sheet::html(&figures, params.per_page)}))
}

/// Fails with the document's first error, and tells the client that it may insist.
fn refuse_errors(revision: &Revision, env: Env) -> Result<()> {
    let diagnostics =
        revision.document().check(env.at_rest(), &revision.shared.report_cache, &|_| ());
    let diagnostics = diagnostics.ok_or_else(Error::content_modified)?.diagnostics;
    let Some(error) = diagnostics.into_iter().find(|it| env.settings.is_error(it)) else {
        return Ok(());
    };
    Err(objection(revision, error.span, &format!("has an error: {}", error.message)))
}

/// A refusal that the user may overrule.
fn objection(revision: &Revision, span: Span, what: &str) -> Error {
    let line = revision.buffer.position(span.start()).line + 1;
    Error {
        data: Some(json!({"canForce": true})),
        ..failure(format!("the puzzle at line {line} {what}"))
    }
}
