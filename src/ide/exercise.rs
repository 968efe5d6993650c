//! Every request on one document, for the property tests and the fuzzers.

use super::{Document, Env, Memo, View};
use crate::syntax::{Edit, Span};

/// Panics if a span is not in the text, if edits overlap, or if formatting twice changes anything.
pub(crate) fn exercise(document: &Document, env: Env) {
    let (text, whole) = (document.text.as_str(), Span::whole(&document.text));
    let fits = |span: Span| assert!(text.get(span.range()).is_some(), "{span:?} in {text:?}");
    let findings = document.check(env, &Memo::default(), &|_| ()).unwrap_or_default();
    let asked = findings.first().map_or(Vec::new(), |first| document.fixes(first.span, env));
    for finding in findings.iter().chain(&asked) {
        finding.related.iter().map(|it| it.0).chain([finding.span]).for_each(fits);
        finding.fixes.iter().for_each(|fix| drop(Edit::apply(&fix.edits, text)));
    }
    let tokens = document.tokens(whole, env);
    assert!(
        tokens.windows(2).all(|pair| pair[0].0.end() <= pair[1].0.start()),
        "{tokens:?} in {text:?}"
    );
    tokens
        .iter()
        .map(|it| it.0)
        .chain(document.hints(whole, env).iter().map(|it| Span::point(it.offset)))
        .for_each(fits);
    document.listings(env).for_each(|it| {
        assert!(it.span.contains(it.anchor) && text.get(it.span.range()).is_some(), "{text:?}")
    });
    for offset in [0, text.len() / 3, text.len() * 5 / 6, text.len()]
        .into_iter()
        .filter(|&it| text.is_char_boundary(it))
    {
        let completions = document.completions(offset, env).into_iter().map(|it| it.edit.span);
        let spans = document
            .highlights(offset, env)
            .into_iter()
            .chain(document.definition(offset, env))
            .chain(completions);
        spans.chain(document.hover(offset, env).map(|it| it.0)).for_each(fits);
    }
    let view = View { candidates: true, solution: true, step: Some(1) };
    document.preview(0, view, env).into_iter().flat_map(|it| it.2.cells).for_each(fits);
    for title in document.tools(0, env) {
        let _ = document.run_tool(title, 0, env).map(|edits| Edit::apply(&edits, text));
    }
    let formatted = Document::new(
        Edit::apply(&document.format(env).unwrap_or_default(), text),
        document.language,
    );
    assert_eq!(formatted.format(env).unwrap_or_default(), [], "{text:?}");
}
