//! The answers that list a document's puzzles: lenses, symbols and folds.

use tower_lsp::lsp_types as lsp;

use super::bookmark::Bookmark;
use super::capabilities::Abilities;
use super::convert;
use super::documents::Revision;
use crate::ide::{Env, Listing};
use crate::syntax::Span;

const MOST_LISTED: usize = 100_000;
/// Up to so many puzzles, lenses come with their text. More get theirs when the editor asks.
const MOST_EAGER_LENSES: usize = 4;

fn listings<'a>(revision: &'a Revision, env: Env<'a>) -> impl Iterator<Item = Listing> + 'a {
    revision.document().listings(env).take(MOST_LISTED)
}

pub(super) fn lenses(revision: &Revision, env: Env) -> Vec<lsp::CodeLens> {
    let anchors: Vec<Span> = listings(revision, env).map(|listing| listing.anchor).collect();
    let lenses = anchors.iter().map(|&anchor| lsp::CodeLens {
        range: revision.buffer.range(anchor),
        command: None,
        data: Some(Bookmark::json(revision, anchor.start())),
    });
    // One hard puzzle must not hold back the lenses of the others.
    let if_quick =
        |lens: lsp::CodeLens| match env.glance(|env| with_title(revision, env, lens.clone())) {
            (titled, false) => titled,
            (_, true) => lens,
        };
    match anchors.len() {
        1 => lenses.map(|lens| with_title(revision, env, lens)).collect(),
        ..=MOST_EAGER_LENSES => lenses.map(if_quick).collect(),
        _ => lenses.collect(),
    }
}

/// A lens only informs, so its command has no name.
pub(super) fn with_title(revision: &Revision, env: Env, lens: lsp::CodeLens) -> lsp::CodeLens {
    let offset = revision.buffer.offset(lens.range.start);
    let title = revision.document().summary(offset, env).unwrap_or_default();
    lsp::CodeLens { command: Some(lsp::Command::new(title, String::new(), None)), ..lens }
}

#[expect(deprecated, reason = "the types cannot be built without their deprecated field")]
pub(super) fn symbols(
    revision: &Revision,
    env: Env,
    abilities: Abilities,
) -> lsp::DocumentSymbolResponse {
    let numbered = listings(revision, env).zip(1..);
    // Every client knows the kinds up to `ARRAY`.
    let kind =
        if abilities.object_symbols { lsp::SymbolKind::OBJECT } else { lsp::SymbolKind::ARRAY };
    if abilities.nested_symbols {
        let symbols = numbered.map(|(listing, number)| lsp::DocumentSymbol {
            name: name(&listing, number),
            detail: Some(listing.detail),
            kind,
            range: revision.buffer.range(listing.span),
            selection_range: revision.buffer.range(listing.anchor),
            tags: None,
            deprecated: None,
            children: None,
        });
        lsp::DocumentSymbolResponse::Nested(symbols.collect())
    } else {
        let symbols = numbered.map(|(listing, number)| lsp::SymbolInformation {
            name: name(&listing, number),
            kind,
            location: convert::location(revision, listing.span),
            tags: None,
            deprecated: None,
            container_name: None,
        });
        lsp::DocumentSymbolResponse::Flat(symbols.collect())
    }
}

fn name(listing: &Listing, number: usize) -> String {
    listing.name.clone().unwrap_or_else(|| format!("Puzzle {number}"))
}

pub(super) fn folds(revision: &Revision, env: Env) -> Vec<lsp::FoldingRange> {
    listings(revision, env)
        .map(|listing| revision.buffer.range(listing.span))
        .filter(|range| range.start.line < range.end.line)
        .map(|range| lsp::FoldingRange {
            start_line: range.start.line,
            end_line: range.end.line,
            ..Default::default()
        })
        .collect()
}
