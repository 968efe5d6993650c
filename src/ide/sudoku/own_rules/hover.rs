//! Hovers on the names in and of a setter's own rules.

use base::prose;
use sudoku::expression::{Definition, Mention, Symbol, Usage};
use syntax::Span;

use super::Expressions;
use crate::analysis::Markup;

impl Expressions<'_> {
    pub(in super::super) fn hover(self, offset: usize) -> Option<(Span, Markup)> {
        let (text, cursor) = (self.source.text, Span::point(offset));
        if let Some((span, index)) = self.named_definitions().find(|(name, _)| name.touches(cursor))
        {
            return Some((span, self.on_definition(index)));
        }
        if let Some((span, index)) =
            self.named_hidden().into_iter().find(|(name, _)| name.touches(cursor))
        {
            return Some((span, self.on_vocabulary(Symbol::Hidden(index))?));
        }
        let definition = self.definitions().find(|it| it.name.cover(it.span).touches(cursor))?;
        let parameters = definition.parameters.iter().enumerate().map(|(slot, &(span, _))| {
            Mention { span, symbol: Symbol::Variable { slot, declaration: span } }
        });
        let mut mentions = parameters.chain(self.mentions(definition));
        let Mention { span, symbol } = mentions.find(|mention| mention.span.touches(cursor))?;
        let markup = match symbol {
            Symbol::Definition(index) => self.on_definition(index),
            Symbol::Variable { slot, .. } => on_variable(span.of(text), slot, definition),
            _ => self.on_vocabulary(symbol)?,
        };
        Some((span, markup))
    }

    fn on_vocabulary(self, symbol: Symbol) -> Option<Markup> {
        let vocabulary = self.rules.scope.describe(self.source.text, symbol)?;
        let mut markup = Markup::titled(vocabulary.signature());
        markup.say(vocabulary.summary);
        Some(markup)
    }

    fn on_definition(self, index: usize) -> Markup {
        let (definition, presentation) =
            (self.rules.scope.get(index), &self.rules.presentations[index]);
        let mut markup = Markup::titled(format!(
            "{}({})",
            presentation.name,
            presentation.parameters.join(", ")
        ));
        markup.draw(vec![prose::caption(&presentation.expression)]);
        presentation.look.sentence.iter().for_each(|sentence| markup.say(sentence));
        if definition.group_count() > 0 {
            markup.say("As a constraint, it is written like this:");
            markup.draw(vec![definition.usage(self.source.text, definition.group_count())]);
        }
        markup
    }
}

fn on_variable(name: &str, slot: usize, definition: &Definition) -> Markup {
    let mut markup = Markup::titled(name);
    markup.say(match definition.parameters.get(slot) {
        Some((_, Usage::List)) => "A parameter that is a list, such as a group of cells.",
        Some((_, Usage::Number)) => "A parameter that is a number.",
        Some((_, Usage::Unknown)) => "A parameter.",
        None => "It stands for each item of a list in turn.",
    });
    markup
}
