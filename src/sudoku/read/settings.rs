//! The directives of a section that can be read without knowing the size of its grids.

use std::sync::Arc;

use base::prose;
use syntax::{Directive, DirectiveReader, Parsed, Span};

use super::genres::Passage;
use super::own_rules::OwnRules;
use super::shape::StatedShape;
use super::{directives, keywords, symbols};
use crate::variants::{self, Family};
use crate::{BoxShape, Scale, Symbols, Symmetry};

pub(super) struct Settings<'a> {
    pub(super) boxes: Option<(BoxShape, &'a Directive)>,
    pub(super) symbols: Option<(Symbols, &'a Directive)>,
    pub(super) shape: StatedShape<'a>,
    /// Whether `numbers:` or a genre says what the cells can hold.
    pub(super) has_numbers: bool,
    pub(super) genres: Vec<Passage<'static>>,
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
        let NamedRules { whole_grid_rules, genres, is_sudoku } =
            NamedRules::read(&mut reader, default_rules);
        let shape = StatedShape::read(&mut reader, is_sudoku);
        let has_numbers = genres
            .iter()
            .map(|it| &it.source)
            .chain([source])
            .any(|it| it.named("numbers").next().is_some());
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
            own_rules: OwnRules::read(source, &genres, reader.problems),
            shape,
            has_numbers,
            genres,
            is_sound,
        }
    }

    /// The size of a square grid, where the directives tell it.
    pub(super) fn declared_size(&self) -> Option<usize> {
        let of_symbols = self.symbols.as_ref().map(|(symbols, _)| symbols.size());
        let implied = self.boxes.map(|(shape, _)| shape.size()).or(of_symbols);
        let is_implied = !self.has_numbers && !self.shape.has_grids();
        self.shape.size.map(|(extent, _)| extent.rows).or(implied.filter(|_| is_implied))
    }

    /// The stated numbers of a grid with this longest side, if there are any.
    pub(super) fn numbers(&self, text: &str, side: usize) -> Parsed<Option<Scale>> {
        self.shape.numbers(text, &self.genres, side)
    }
}

/// What `rules:` names or, if there is no such line, the rules among some defaults.
struct NamedRules {
    whole_grid_rules: Vec<(&'static Family, Option<Span>)>,
    genres: Vec<Passage<'static>>,
    is_sudoku: bool,
}

impl NamedRules {
    fn read(reader: &mut DirectiveReader, defaults: &[String]) -> NamedRules {
        let (source, families) = (reader.source, variants::whole_grid_rules);
        let mut named =
            NamedRules { whole_grid_rules: Vec::new(), genres: Vec::new(), is_sudoku: true };
        if source.named("rules").next().is_none() {
            let usual = families().filter(|family| defaults.iter().any(|it| it == family.keyword));
            return NamedRules { whole_grid_rules: usual.map(|it| (it, None)).collect(), ..named };
        }
        let names = Vec::from_iter(keywords::rules().into_iter().map(|(name, _)| (name, name)));
        for (name, word) in reader.choices(source.named("rules"), "a sudoku rule", &names) {
            named
                .whole_grid_rules
                .extend(families().find(|it| it.keyword == name).map(|it| (it, Some(word))));
            let genre = variants::GENRES.iter().position(|genre| genre.keyword == name);
            named.genres.extend(genre.map(|index| Passage::of_genre(index, word)));
            named.is_sudoku &= name != keywords::NO_SUDOKU.0;
        }
        named
    }
}
