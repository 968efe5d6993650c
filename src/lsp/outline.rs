//! The answers that list a document's puzzles: lenses, symbols and folds.

use ide::{BuildOffer, Env, OutlineItem};
use serde_json::json;
use syntax::{Span, line_around};
use tower_lsp::lsp_types::{self as lsp, SymbolKind};

use super::documents::Revision;
use super::{actions, convert};

const MAX_LISTED: usize = 100_000;
/// Up to so many puzzles, lenses come with their text. More get theirs when the editor asks.
const MAX_EAGER_LENSES: usize = 4;

fn outline_items<'a>(
    revision: &'a Revision,
    env: Env<'a>,
) -> impl Iterator<Item = OutlineItem> + 'a {
    revision.document().outline_items(env).take(MAX_LISTED)
}

pub(super) fn lenses(revision: &Revision, env: Env) -> Vec<lsp::CodeLens> {
    let offers: Vec<BuildOffer> = revision.document().build_offers(env).take(MAX_LISTED).collect();
    // Words of one length are also read as a grid, whose summary would only confuse.
    let has_offer = |span: Span| {
        let next = offers.partition_point(|offer| offer.anchor.start() < span.start());
        offers.get(next).is_some_and(|offer| span.contains(offer.anchor))
    };
    let puzzles = outline_items(revision, env).filter(|item| !has_offer(item.span));
    let mut lenses = summaries(revision, env, &Vec::from_iter(puzzles.map(|item| item.anchor)));
    lenses.extend(offers.into_iter().map(|offer| lsp::CodeLens {
        range: revision.buffer.range(offer.anchor),
        command: Some(actions::build_command(revision, offer)),
        data: None,
    }));
    lenses
}

fn summaries(revision: &Revision, env: Env, anchors: &[Span]) -> Vec<lsp::CodeLens> {
    let lenses = anchors.iter().map(|&anchor| lsp::CodeLens {
        range: revision.buffer.range(anchor),
        command: None,
        data: Some(json!(revision.bookmark(anchor.start()))),
    });
    // One hard puzzle must not hold back the lenses of the others.
    let if_quick =
        |lens: lsp::CodeLens| match env.glance(|env| with_title(revision, env, lens.clone())) {
            (titled, false) => titled,
            (_, true) => lens,
        };
    match anchors.len() {
        1 => lenses.map(|lens| with_title(revision, env, lens)).collect(),
        ..=MAX_EAGER_LENSES => lenses.map(if_quick).collect(),
        _ => lenses.collect(),
    }
}

/// A summary only informs, so its command has no name.
pub(super) fn with_title(revision: &Revision, env: Env, lens: lsp::CodeLens) -> lsp::CodeLens {
    let offset = revision.buffer.offset(lens.range.start);
    let title = revision.document().summary(offset, env).unwrap_or_default();
    lsp::CodeLens { command: Some(lsp::Command::new(title, String::new(), None)), ..lens }
}

#[expect(deprecated, reason = "the type cannot be built without its deprecated field")]
pub(super) fn symbols(revision: &Revision, env: Env) -> lsp::DocumentSymbolResponse {
    let numbered = outline_items(revision, env).zip(1..);
    let kind = if revision.client.object_symbols { SymbolKind::OBJECT } else { SymbolKind::ARRAY };
    if revision.client.nested_symbols {
        let symbols = numbered.map(|(item, number)| lsp::DocumentSymbol {
            name: name(&item, number),
            detail: Some(item.detail),
            kind,
            range: revision.buffer.range(item.span),
            selection_range: revision.buffer.range(first_line(revision, item.span)),
            tags: None,
            deprecated: None,
            children: None,
        });
        lsp::DocumentSymbolResponse::Nested(symbols.collect())
    } else {
        let symbols = numbered.map(|(item, number)| lsp::SymbolInformation {
            kind,
            ..convert::symbol(revision, name(&item, number), item.span)
        });
        lsp::DocumentSymbolResponse::Flat(symbols.collect())
    }
}

/// Sticky scroll pins the line on which a symbol's selection starts, and that should be its title.
fn first_line(revision: &Revision, span: Span) -> Span {
    let line = line_around(&revision.document().text, Span::point(span.start()));
    Span::new(span.start(), line.end().min(span.end()))
}

fn name(item: &OutlineItem, number: usize) -> String {
    item.name.clone().unwrap_or_else(|| format!("Puzzle {number}"))
}

pub(super) fn folds(revision: &Revision, env: Env) -> Vec<lsp::FoldingRange> {
    outline_items(revision, env)
        .map(|item| revision.buffer.range(item.span))
        .filter(|range| range.start.line < range.end.line)
        .map(|range| lsp::FoldingRange {
            start_line: range.start.line,
            end_line: range.end.line,
            ..Default::default()
        })
        .collect()
}
