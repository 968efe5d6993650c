//! The kinds of constraint that a puzzle can be given: the families, and the setter's definitions.

use base::prose;
use sudoku::expression::{Definition, HiddenName, Role, Usage};
use sudoku::variants::{DEFINED, FAMILIES, Family, GIVEN, Numbers, Shape, WALL};
use sudoku::{Constraint, Geometry, Motif, Presentation, Rules, Side, write};

use crate::analysis::{PaletteItem, check_cells};
use crate::sudoku::SudokuAnalysis;

/// In the order of the palette.
const HEADINGS: [&str; 6] =
    ["Your own rules", "Cells", "Lines", "Edges and corners", "Outside the grid", "Whole grid"];

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Family(&'static Family),
    /// A part of the layer, loop or path with this name.
    Given(&'a HiddenName),
    /// The first parameters are groups of cells, and the others are numbers.
    Defined {
        presentation: &'a Presentation,
        groups: usize,
    },
}

pub(in super::super) fn palette(analysis: &SudokuAnalysis) -> Vec<PaletteItem> {
    let mut items = Vec::from_iter(Kind::all(analysis).map(Kind::item));
    // The commonest constraint of all leads its heading.
    items.sort_by_key(|it| (HEADINGS.iter().position(|own| *own == it.heading), it.name != "cage"));
    items
}

impl<'a> Kind<'a> {
    pub(super) fn all(analysis: &'a SudokuAnalysis) -> impl Iterator<Item = Kind<'a>> {
        let own = &analysis.chunk.own_rules;
        let definitions = own.scope.iter().zip(&own.presentations).enumerate();
        let defined = definitions.filter_map(|(index, (definition, presentation))| {
            let is_in_force = own.scope.index_of(&presentation.name) == Some(index);
            let kind = Kind::Defined { presentation, groups: group_count(definition) };
            (is_in_force && definition.is_sound()).then_some(kind)
        });
        let hidden = || own.scope.hidden.iter();
        let given = hidden().filter(|it| {
            matches!(it.role, Role::Layer | Role::Route)
                && FAMILIES.iter().all(|family| family.keyword != it.name)
        });
        let has_route = hidden().any(|it| it.role == Role::Route);
        let families = FAMILIES.iter().filter(move |family| {
            own.scope.index_of(family.keyword).is_none() && (has_route || family.id() != WALL.id())
        });
        given.map(Kind::Given).chain(defined).chain(families.map(|family| Kind::Family(family)))
    }

    pub(super) fn named(analysis: &'a SudokuAnalysis, name: &str) -> Option<Kind<'a>> {
        Kind::all(analysis).find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn name(self) -> &'a str {
        match self {
            Kind::Family(family) => family.keyword,
            Kind::Given(hidden) => &hidden.name,
            Kind::Defined { presentation, .. } => &presentation.name,
        }
    }

    pub(super) fn noun(self) -> String {
        match self {
            Kind::Family(family) => family.noun.into(),
            Kind::Given(hidden) => format!("given part of {}", hidden.name),
            Kind::Defined { .. } => format!("{} {}", self.name(), DEFINED.noun),
        }
    }

    pub(super) fn shape(self) -> Shape {
        match self {
            Kind::Family(family) => family.shape,
            Kind::Defined { groups: 0, .. } => Shape::WholeGrid,
            Kind::Defined { presentation, .. }
                if presentation.look.motifs.contains(&Motif::Clue) =>
            {
                Shape::Lane
            }
            Kind::Defined { groups: 2.., .. } => Shape::Groups,
            Kind::Defined { .. } | Kind::Given(_) => Shape::Free,
        }
    }

    pub(super) fn needs_numbers(self) -> bool {
        match self {
            Kind::Family(family) => matches!(family.numbers, Numbers::One | Numbers::Digits),
            Kind::Given(_) => false,
            Kind::Defined { presentation, groups } => groups < presentation.parameters.len(),
        }
    }

    fn item(self) -> PaletteItem {
        let (heading, gesture) = match self.shape() {
            _ if self.name() == WALL.keyword => {
                (3, " Select the cells on each side of it in turn.")
            }
            Shape::Cells | Shape::Free => (1, ""),
            Shape::Map => (1, " Each region is a group of cells."),
            Shape::Groups => (1, " Select each group of cells in turn."),
            Shape::Line(_) => (2, " Select its cells in order."),
            Shape::Arrow => (2, " Start at the circle. A longer pill is a group of its own."),
            Shape::Domino => (3, " Select two cells that share an edge."),
            Shape::Corner => (3, " Select the four cells around a corner."),
            Shape::Lane => (4, " Select cells from the edge of the grid inwards."),
            Shape::WholeGrid => (5, ""),
        };
        let (heading, summary, numbers) = match self {
            Kind::Family(family) => {
                let numbers = match family.numbers {
                    Numbers::None => None,
                    Numbers::Optional => Some("Number (optional)"),
                    Numbers::One => Some("Number"),
                    Numbers::Digits => Some("Digits, such as 1,2"),
                };
                (heading, family.summary.into(), numbers.map(String::from))
            }
            Kind::Given(HiddenName { role: Role::Route, .. }) => {
                let help = "Draws a piece of it for the solver. Select its cells in order, or give 0 to mark cells that it avoids.";
                (2, help.into(), Some("0 for cells that it avoids (optional)".into()))
            }
            Kind::Given(_) => (
                1,
                "Shows the solver these cells' part of the layer.".into(),
                Some("Number (1 if empty)".into()),
            ),
            Kind::Defined {
                presentation: Presentation { parameters, expression, look, .. },
                groups,
            } => {
                let summary = look.sentence.clone().unwrap_or_else(|| format!("{expression}."));
                (0, summary, self.needs_numbers().then(|| parameters[groups..].join(", ")))
            }
        };
        PaletteItem {
            name: self.name().into(),
            label: prose::sentence(&self.noun()),
            heading: HEADINGS[heading],
            help: prose::printable_text(&summary) + gesture,
            numbers,
        }
    }

    /// The constraint that a selection stands for. That of a definition has no rule until it is read.
    pub(super) fn constraint(
        self,
        numbers: &str,
        groups: &[Vec<usize>],
        rules: &Rules,
    ) -> Result<Constraint, String> {
        let (id, takes_numbers) = match self {
            Kind::Family(family) => (family.id(), family.numbers != Numbers::None),
            Kind::Defined { .. } | Kind::Given(_) => (DEFINED.id(), true),
        };
        let Constraint { mut numbers, names, .. } = read_numbers(numbers, rules)?;
        if let (Kind::Family(_), []) = (self, &names[..]) {
            numbers.sort_unstable();
        }
        if numbers.is_empty() && self.needs_numbers() {
            return Err(format!("this {} needs a number", self.noun()));
        }
        if !numbers.is_empty() && !takes_numbers {
            return Err(format!("this {} takes no number", self.noun()));
        }
        let mut groups = Vec::from_iter(groups.iter().filter(|it| !it.is_empty()).cloned());
        if self.shape() != Shape::WholeGrid {
            check_cells(&groups.concat(), rules.cell_count())?;
            groups.iter_mut().for_each(|cells| cells.retain(|&it| !rules.geometry.is_hole(it)));
        }
        let constraint = match (self, self.shape()) {
            (Kind::Given(hidden), _) => {
                return Ok(Constraint::given(
                    &hidden.name,
                    numbers.first().copied().unwrap_or(1),
                    groups,
                ));
            }
            (_, Shape::WholeGrid) => Constraint::new(id, numbers, Vec::new()),
            (_, Shape::Lane) => Constraint::outside(
                id,
                numbers,
                lane(&groups.concat(), rules.geometry)?,
                rules.geometry,
            ),
            (_, Shape::Map) => {
                Constraint::new(id, numbers, self.in_order(regions(groups, rules.geometry)?))
            }
            _ => Constraint::new(id, numbers, self.in_order(groups)),
        };
        Ok(Constraint { names, ..constraint })
    }

    /// Where the order of the cells means nothing, nor does a drag that comes back to its start.
    fn in_order(self, mut groups: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
        if matches!(self.shape(), Shape::Cells | Shape::Corner | Shape::Map) {
            for group in &mut groups {
                group.sort_unstable();
                group.dedup();
            }
        }
        if self.shape() == Shape::Map {
            groups.sort();
        }
        groups
    }

    pub(super) fn has_same_cells(self, one: &Constraint, other: &Constraint) -> bool {
        self.in_order(one.groups.clone()) == self.in_order(other.groups.clone())
    }

    /// The constraint's line. A rule that `rules:` names has none.
    pub(super) fn directive(self, constraint: &Constraint, rules: &Rules) -> Option<String> {
        write::directive_as(self.name(), constraint, rules)
    }
}

/// Parameters that are only compared with each other, as in `a == b`, are taken for groups of cells.
fn group_count(definition: &Definition) -> usize {
    let open = definition.parameters.iter().take_while(|(_, usage)| *usage == Usage::Unknown);
    match (definition.group_count(), open.count()) {
        (0, open @ 2..) => open,
        (known, _) => known,
    }
}

/// What stands between the name of a constraint's line and its colon.
pub(in super::super) fn typed_numbers(constraint: &Constraint) -> String {
    constraint.labels()[usize::from(constraint.family == GIVEN.id())..].join(",")
}

/// A constraint that has nothing but these numbers and names of unknowns.
fn read_numbers(typed: &str, rules: &Rules) -> Result<Constraint, String> {
    let mut constraint = DEFINED.whole_grid();
    for word in typed.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty()) {
        let is_name = rules.hidden.named(word).is_some();
        constraint.names.extend(is_name.then(|| (constraint.numbers.len(), word.into())));
        let refusal =
            || format!("`{}` is not a whole number of up to nine digits", prose::excerpt(word));
        constraint.numbers.push(word.parse().ok().or(is_name.then_some(0)).ok_or_else(refusal)?);
    }
    Ok(constraint)
}

/// The row or column that starts with these cells.
fn lane(cells: &[usize], geometry: Geometry) -> Result<(Side, usize), String> {
    match Vec::from_iter(geometry.lanes().filter(|&lane| geometry.lane(lane).starts_with(cells)))[..]
    {
        [lane] => Ok(lane),
        [] => Err("select cells of one row or column, starting at the edge of the grid".into()),
        _ => Err("a corner starts both a row and a column, so select the next cell too".into()),
    }
}

/// The cells that are left over make the last region.
fn regions(mut groups: Vec<Vec<usize>>, geometry: Geometry) -> Result<Vec<Vec<usize>>, String> {
    let owners = |cell: &usize| groups.iter().filter(|group| group.contains(cell)).count();
    if let Some(cell) = geometry.cells().find(|cell| owners(cell) > 1) {
        return Err(format!("{} is in more than one region", geometry.pos(cell)));
    }
    let rest = Vec::from_iter(geometry.cells().filter(|cell| owners(cell) == 0));
    groups.extend((!rest.is_empty()).then_some(rest));
    match groups.iter().find(|group| group.len() != geometry.side()) {
        Some(misfit) => Err(format!(
            "each region needs {} cells, but the one at {} has {}",
            geometry.side(),
            geometry.pos(misfit[0]),
            misfit.len()
        )),
        None => Ok(groups),
    }
}
