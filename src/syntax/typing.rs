//! Text that is still being typed. What only says that it is incomplete becomes a quiet note.

use super::cells::is_separator;
use super::{Code, Diagnostic, Directive, Source, Span, ValueKind, is_space, line_around};

impl<'a> Source<'a> {
    /// Whether the cursor stands at the end of `span`, or is parted from it only by separators on
    /// the same line.
    pub fn is_typing_after(&self, span: Span) -> bool {
        let between = self.cursor.and_then(|cursor| self.text.get(span.end()..cursor));
        between.is_some_and(|it| it.chars().all(|c| is_separator(c) && !matches!(c, '\n' | '\r')))
    }

    /// Whether the cursor is on one of the lines of `span`.
    pub fn is_typing_in(&self, span: Span) -> bool {
        self.cursor.is_some_and(|cursor| line_around(self.text, span).touches(Span::point(cursor)))
    }

    /// The directive to which the author is adding, on its own line or in the block below it.
    pub fn directive_being_typed(&self) -> Option<&'a Directive> {
        let cursor = self.cursor?;
        let directives = self.own_directives();
        let directive =
            directives[..directives.partition_point(|it| it.name.end() <= cursor)].last()?;
        let takes_block = directive.value.is_empty()
            && directive.keyword.is_some_and(|keyword| keyword.value == ValueKind::MayBeGrid);
        let is_in_block = || {
            self.text.get(directive.block.end()..cursor).is_none_or(|it| it.chars().all(is_space))
        };
        (self.is_typing_after(directive.value) || takes_block && is_in_block()).then_some(directive)
    }

    /// Whether the offset is on one of the further lines of an expression.
    pub fn is_in_expression(&self, offset: usize) -> bool {
        self.own_directives().iter().any(|it| {
            it.keyword.is_some_and(|keyword| keyword.value == ValueKind::Expression)
                && !it.block.is_empty()
                && it.block.touches(Span::point(offset))
        })
    }

    /// A quiet note at the cursor.
    pub fn note(&self, message: impl Into<String>) -> Diagnostic {
        let place = Span::point(self.cursor.unwrap_or(self.span.end()));
        Diagnostic::new(Code::Unfinished, place, message)
    }

    /// The problem or, while it `is_being_typed`, a note that keeps its fixes.
    pub fn excuse(&self, problem: Diagnostic, is_being_typed: bool, note: &str) -> Diagnostic {
        if is_being_typed { self.note(note).with_fixes(problem.fixes) } else { problem }
    }

    /// Excuses a problem with the value that is being typed. A list of cells and an expression have
    /// readers of their own, which know better what more typing could mend.
    pub fn excuse_unfinished_value(&self, problem: Diagnostic) -> Diagnostic {
        let directive = self.directive_being_typed().filter(|directive| {
            problem.code == Code::BadDirective
                && (self.is_typing_after(problem.span) || problem.span == directive.span())
        });
        match directive.and_then(|directive| directive.keyword) {
            Some(keyword) if !matches!(keyword.value, ValueKind::Cells | ValueKind::Expression) => {
                self.note(format!("`{}:` is not finished yet", keyword.name))
                    .with_fixes(problem.fixes)
            }
            _ => problem,
        }
    }
}
