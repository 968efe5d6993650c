//! Reading the values of a section's directives, and knowing whether the verdict can rely on them.

use super::{Diagnostic, Directive, Keyword, MAX_REPORTED, Parsed, Source, Span};

pub struct DirectiveReader<'a, 'b> {
    pub source: &'b Source<'a>,
    pub problems: &'b mut Vec<Diagnostic>,
    /// Whether every directive so far that binds the verdict was understood.
    pub is_sound: bool,
}

impl<'a, 'b> DirectiveReader<'a, 'b> {
    pub fn new(source: &'b Source<'a>, problems: &'b mut Vec<Diagnostic>) -> Self {
        DirectiveReader { source, problems, is_sound: true }
    }

    pub fn reject(&mut self, keyword: Option<&Keyword>, problem: Diagnostic) {
        self.is_sound &= !keyword.is_some_and(|keyword| keyword.binds_verdict);
        self.problems.push(problem);
    }

    /// The directive of a name that a section may hold only once.
    pub fn single(&mut self, name: &'a str) -> Option<&'a Directive> {
        let text = self.source.text;
        let mut directives = self.source.named(name);
        let first = directives.next()?;
        let said = |it: &Directive| (it.value.of(text), it.block.of(text));
        for again in directives.filter(|it| said(it) != said(first)).take(MAX_REPORTED) {
            let message = format!(
                "`{name}:` is already set for this puzzle; use a `title:` line to start another"
            );
            let problem = Diagnostic::bad_directive(again.span(), message);
            self.reject(again.keyword, problem.see(first.span(), "it is set here"));
        }
        Some(first)
    }

    /// The value of a single directive, unless there is none or it cannot be read.
    pub fn read<T>(
        &mut self,
        name: &'a str,
        read: impl FnOnce(&'a Directive) -> Parsed<T>,
    ) -> Option<T> {
        let directive = self.single(name)?;
        read(directive).map_err(|problem| self.reject(directive.keyword, problem)).ok()
    }

    /// Each different choice that the directives name, with the first word that names it.
    pub fn choices<T: Copy + PartialEq>(
        &mut self,
        directives: impl IntoIterator<Item = &'a Directive>,
        what: &str,
        choices: &[(&'static str, T)],
    ) -> Vec<(T, Span)> {
        let text = self.source.text;
        let words =
            directives.into_iter().flat_map(|it| it.words(text).map(|word| (it.keyword, word)));
        let mut chosen: Vec<(T, Span)> = Vec::new();
        let mut room = MAX_REPORTED;
        for (keyword, word) in words {
            match Directive::choose(text, word, what, choices) {
                Ok(choice) if chosen.iter().any(|&(known, _)| known == choice) => {}
                Ok(choice) => chosen.push((choice, word)),
                Err(_) if room == 0 => break,
                Err(problem) => {
                    room -= 1;
                    self.reject(keyword, problem);
                }
            }
        }
        chosen
    }
}
