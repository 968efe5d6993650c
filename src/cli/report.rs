//! The ways to print a finding.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::input::File;
use super::printable;
use crate::base::prose;
use crate::syntax::{Finding, Severity, Span, line_around};

/// A related place further away than this is named, and not drawn.
const NEARBY_BYTES: usize = 4000;
/// Of a longer line, only the part around the finding is drawn.
const LONGEST_LINE: usize = 400;
const MOST_RELATED: usize = 12;

/// JSON escapes only some of the characters that steer a terminal.
pub(super) fn json_line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default() + "\n";
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
    json.chars()
        .map(|c| {
            if c < '\x7f' || prose::printable(c) == c {
                c.into()
            } else {
                format!("\\u{:04x}", c as u32)
            }
        })
        .collect()
}

pub(super) fn json(file: &File, finding: &Finding) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        path: &'a str,
        line: usize,
        column: usize,
        end_line: usize,
        end_column: usize,
        severity: &'a str,
        code: &'a str,
        message: &'a str,
    }
    let (start, end) = (finding.span.start(), finding.span.end());
    let (line, column, end_line, end_column) =
        (file.line(start), file.column(start), file.line(end), file.column(end));
    let (severity, code) = (finding.code.severity().name(), finding.code.name());
    json_line(&Line {
        path: &file.name,
        line,
        column,
        end_line,
        end_column,
        severity,
        code,
        message: &finding.message,
    })
}

pub(super) fn short(file: &File, finding: &Finding) -> String {
    let (start, code) = (finding.span.start(), finding.code);
    format!(
        "{}:{}: {}[{}]: {}\n",
        file.place(start),
        file.column(start),
        code.severity().name(),
        code.name(),
        printable(&finding.message)
    )
}

/// A workflow command of GitHub Actions.
pub(super) fn github(file: &File, finding: &Finding) -> String {
    let data = |text: &str| printable(text).replace('%', "%25");
    let path = data(&file.name.replace(std::path::MAIN_SEPARATOR, "/"))
        .replace(':', "%3A")
        .replace(',', "%2C");
    let (start, end) = (finding.span.start(), finding.span.end());
    let level = if finding.code.severity() == Severity::Error { "error" } else { "warning" };
    format!(
        "::{level} file={},line={},col={},endLine={},endColumn={},title={}::{}\n",
        path.strip_prefix("./").unwrap_or(&path),
        file.line(start),
        file.column(start),
        file.line(end),
        file.column(end),
        finding.code.name(),
        data(&finding.message),
    )
}

pub(super) fn snippet(file: &File, finding: &Finding, renderer: &Renderer) -> String {
    let (text, name) = (file.text(), printable(&file.name));
    let is_near = |span: Span| {
        span.start().abs_diff(finding.span.start()) < NEARBY_BYTES && span.len() < LONGEST_LINE
    };
    let (near, far): (Vec<_>, Vec<_>) =
        finding.related.iter().take(MOST_RELATED).partition(|it| is_near(it.0));
    let covered = near.iter().fold(finding.span, |all, it| all.cover(it.0));
    let is_drawable = covered.start() - file.line_start(covered.start()) < NEARBY_BYTES
        && covered.len() < 2 * NEARBY_BYTES
        && !text.is_empty();
    let level =
        if finding.code.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&finding.message)).id(finding.code.name());
    let group = if is_drawable {
        let end = (covered.end() + LONGEST_LINE..text.len())
            .find(|&it| text.is_char_boundary(it))
            .unwrap_or(text.len());
        let lines = line_around(&text[..end], covered);
        let shown = |end: usize| drawable(&text[lines.start()..end]);
        let range = |span: Span| shown(span.start()).len()..shown(span.end()).len();
        let snippet =
            Snippet::source(shown(lines.end())).line_start(file.line(lines.start())).path(&name);
        let notes =
            near.iter().map(|it| AnnotationKind::Context.span(range(it.0)).label(printable(&it.1)));
        title.element(
            snippet
                .annotation(AnnotationKind::Primary.span(range(finding.span)))
                .annotations(notes),
        )
    } else {
        title.element(
            Origin::path(&name)
                .line(file.line(finding.span.start()))
                .char_column(file.column(finding.span.start())),
        )
    };
    let notes = far.iter().map(|it| {
        Level::NOTE.message(format!("{}: {}", file.place(it.0.start()), printable(&it.1)))
    });
    renderer.render(&[group.elements(notes)]) + "\n\n"
}

/// With plain line ends, and nothing that steers a terminal.
fn drawable(text: &str) -> String {
    text.replace("\r\n", "\n")
        .chars()
        .map(|c| if matches!(c, '\r' | '\n') { '\n' } else { prose::printable(c) })
        .collect()
}
