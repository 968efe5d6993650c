//! The directives of a section that can be read without knowing the size of its grids.

use std::sync::Arc;

use base::prose;
use syntax::{Directive, DirectiveReader, Parsed, Span};

use super::own_rules::OwnRules;
use super::{directives, symbols};
use crate::variants::{self, Family};
use crate::{BoxShape, Symbols, Symmetry};

pub(super) struct Settings<'a> {
    pub(super) boxes: Option<(BoxShape, &'a Directive)>,
    pub(super) symbols: Option<(Symbols, &'a Directive)>,
    /// Whether regions take the place of the boxes.
    pub(super) has_regions: bool,
    pub(super) symmetry: Symmetry,
    pub(super) solution: Option<&'a Directive>,
    /// What `unchecked:` says of a rule that is only in words.
    pub(super) unchecked: Option<Arc<str>>,
    /// A rule that the caller supplied has no place in the text.
    pub(super) whole_grid_rules: Vec<(&'static Family, Option<Span>)>,
    pub(super) own_rules: OwnRules,
    /// Whether every directive that binds the verdict was understood.
    pub(super) is_sound: bool,
}

impl<'a> Settings<'a> {
    pub(super) fn read(mut reader: DirectiveReader<'a, '_>, default_rules: &[String]) -> Self {
        let (source, text) = (reader.source, reader.source.text);
        let symmetry = reader.read("symmetry", |it| {
            Directive::choose(text, it.value, "a symmetry", &Symmetry::NAMES)
        });
        let solution = reader.single("solution");
        let boxes = reader.read("box", |directive| {
            let message =
                "write the box as rows by columns, such as `2x3`; it must have 4 to 25 cells";
            let shape = BoxShape::parse(directive.value.of(text));
            Ok((shape.ok_or_else(|| directive.error(message))?, directive))
        });
        let symbols = reader.read("symbols", |it| {
            Ok((symbols::declared(text, it.value).map_err(|why| it.error(why))?, it))
        });
        let whole_grid_rules = whole_grid_rules(&mut reader, default_rules);
        let is_sound =
            reader.is_sound && !source.all_directives().any(|it| directives::may_be_rule(text, it));
        let unchecked = prose::join(source.named("unchecked").map(|it| it.value.of(text)), " ");
        Settings {
            unchecked: (!unchecked.is_empty()).then(|| unchecked.into()),
            boxes,
            symbols,
            has_regions: source.named("regions").next().is_some(),
            symmetry: symmetry.unwrap_or_default(),
            solution,
            whole_grid_rules,
            own_rules: OwnRules::read(source, reader.problems),
            is_sound,
        }
    }

    pub(super) fn declared_size(&self) -> Option<usize> {
        let of_symbols = self.symbols.as_ref().map(|(symbols, _)| symbols.size());
        self.boxes.map(|(shape, _)| shape.size()).or(of_symbols)
    }

    /// The declared symbols, if there are any. They must suit a grid of this size.
    pub(super) fn symbols(&self, size: usize) -> Parsed<Option<Symbols>> {
        let Some((symbols, directive)) = &self.symbols else { return Ok(None) };
        let count = symbols.size();
        if count == size {
            return Ok(Some(symbols.clone()));
        }
        let message = format!("there are {count} symbols here, but the grid is {size} by {size}");
        Err(directive.error(message))
    }
}

/// The rules that `rules:` names or, if there is no such line, those among `defaults`.
fn whole_grid_rules(
    reader: &mut DirectiveReader,
    defaults: &[String],
) -> Vec<(&'static Family, Option<Span>)> {
    let source = reader.source;
    let families = variants::whole_grid_rules();
    if source.named("rules").next().is_none() {
        let named = families.filter(|family| defaults.iter().any(|it| it == family.keyword));
        return named.map(|family| (family, None)).collect();
    }
    let names: Vec<_> =
        families.clone().map(|family| family.keyword).chain(["classic"]).zip(0..).collect();
    let chosen = reader.choices(source.named("rules"), "a sudoku rule", &names);
    let rule = |(index, word)| Some((families.clone().nth(index)?, Some(word)));
    chosen.into_iter().filter_map(rule).collect()
}
