//! What an editor asks of every chunk after every edit, kept for those with rules to compile. The
//! compiled rules of a whole file may be too large to keep.

use std::sync::Arc;

use syntax::{Chunk, Span};

use super::Document;
use crate::analysis::{Analysis, OutlineItem, Token};
use crate::env::Env;

/// Rules of this size take longer to compile than their puzzle's summary may take at a glance.
const LARGE_RULES: usize = 10_000;
const BYTES_PER_ITEM: usize = 160;

pub(super) struct Digest {
    outline_items: Vec<OutlineItem>,
    tokens: Vec<(Span, Token)>,
    /// That of its only puzzle, if the rules are large and a glance was enough.
    pub(super) summary: Option<String>,
    /// Where the chunk stood when this was written.
    span: Span,
}

impl Digest {
    pub(super) fn outline_items(&self, chunk: Chunk) -> Vec<OutlineItem> {
        let moved = |span: Span| span.carried(self.span, chunk.span);
        let item = |it: &OutlineItem| OutlineItem {
            span: moved(it.span),
            anchor: moved(it.anchor),
            ..it.clone()
        };
        self.outline_items.iter().map(item).collect()
    }

    pub(super) fn tokens(&self, chunk: Chunk) -> Vec<(Span, Token)> {
        self.tokens
            .iter()
            .map(|&(span, token)| (span.carried(self.span, chunk.span), token))
            .collect()
    }
}

impl Document {
    pub(super) fn digest(&self, chunk: Chunk, env: Env) -> Option<Arc<Digest>> {
        let source = self.source(chunk);
        let has_directives = !source.directives.is_empty() || source.defaults.is_some();
        has_directives.then(|| env.recall(self.key(chunk, self.common_key(env), env)))?
    }

    pub(super) fn keep_digest(&self, chunk: Chunk, analysis: &dyn Analysis, env: Env) {
        let size = analysis.size_of_rules();
        if size == 0 || env.cache.is_none() || self.digest(chunk, env).is_some() {
            return;
        }
        let (outline_items, tokens) = (analysis.outline_items(), analysis.tokens());
        let summary = (size >= LARGE_RULES && outline_items.len() == 1).then(|| {
            let (summary, was_cut_short) =
                env.glance(|env| self.analyse(self.context(chunk, env)).summary(0));
            (!was_cut_short).then_some(summary)
        });
        let bytes = outline_items.len() * BYTES_PER_ITEM + size_of_val(&tokens[..]);
        let digest = Digest { outline_items, tokens, summary: summary.flatten(), span: chunk.span };
        env.keep(self.key(chunk, self.common_key(env), env), digest, bytes);
    }
}

#[cfg(test)]
mod tests {
    use syntax::Span;

    use crate::fixture::sudoku;
    use crate::{Cache, ReportCache};

    #[test]
    fn a_chunk_that_has_moved_is_answered_for_as_if_it_were_read() {
        let heavy = "title: B\nrequire: sum((r1c1 * k + r2c2) % 7 == 1 for k in range(4000)) >= 3\n\
            1234\n3412\n2143\n432.\n";
        let [before, after] = ["A", "A longer one"]
            .map(|it| sudoku(&format!("title: {it}\n1.3434122143432.\n{heavy}")));
        let (cache, document) = (Cache::default(), &after.document);
        before.document.check(before.env().with_cache(&cache), &ReportCache::default(), &|_| {});
        let digest = document.digest(document.chunks()[1], after.env().with_cache(&cache));
        assert!(digest.unwrap().summary.is_some());
        let [kept, read] = [after.env().with_cache(&cache), after.env()].map(|env| {
            let (items, tokens) =
                (document.outline_items(env), document.tokens(Span::whole(after.text()), env));
            format!(
                "{:?}",
                (Vec::from_iter(items), tokens, document.summary(after.text().len(), env))
            )
        });
        assert_eq!(kept, read);
    }
}
