//! The directives of a `.sudoku` section.

use std::sync::{Arc, LazyLock};

use super::constraints::{self, ConstraintSource};
use super::parsed::StatedSolution;
use super::{RawGrid, line, regions, slip, solution, symbols};
use crate::base::prose;
use crate::sudoku::variants::{Form, Kind, Number};
use crate::sudoku::{BoxShape, Rules, SIZES, Symbols, Symmetry};
use crate::syntax::{
    Code, Diagnostic, Directive, Edit, Fix, Keyword, MAX_REPORTED, OrReport, SectionInfo, Source,
    Span,
};

/// No grid under a directive takes more lines, even with its frame.
pub(super) const MAX_BLOCK_LINES: usize = 100;

const KEYWORDS: [Keyword; 4] = [
    Keyword::new("box", "Rows by columns of a box, such as `2x3`."),
    Keyword::new("symbols", "The symbols in order of value, such as `0123456789ABCDEF`."),
    Keyword::new("symmetry", "A symmetry that the givens must keep."),
    Keyword::new("solution", "The solution, which is checked against the puzzle."),
];

pub(super) fn keywords() -> &'static [Keyword] {
    static ALL: LazyLock<Vec<Keyword>> = LazyLock::new(|| {
        let specs = Kind::ALL.iter().map(|kind| kind.spec()).filter(|it| it.form != Form::Rule);
        let constraints = specs.map(|spec| Keyword::new(spec.name, spec.summary));
        Keyword::COMMON.into_iter().chain(KEYWORDS).chain(constraints).collect()
    });
    &ALL
}

pub(super) fn takes_argument(keyword: &str) -> bool {
    Kind::of_directive(keyword).is_some_and(|kind| kind.spec().number != Number::Never)
}

/// Whether the line is a puzzle on one line, with a label that merely looks like a directive.
pub(super) fn is_labelled_puzzle(text: &str, directive: &Directive) -> bool {
    const TAKE_A_GRID: [&str; 5] = ["solution", "regions", "symbols", "title", "author"];
    if directive.keyword.is_some_and(|name| TAKE_A_GRID.contains(&name)) {
        return false;
    }
    let is_square = |cells: usize| SIZES.into_iter().any(|size| size * size == cells);
    let value = Span::new(directive.name.end(), directive.value.end());
    !slip::names_cell(text, directive.value)
        && line::puzzle(text, directive.span(), None)
            .is_some_and(|row| value.contains(row.span) && is_square(row.cells.len()))
}

pub(super) fn is_directive(text: &str, line: Span) -> bool {
    Directive::parse(text, line, keywords()).is_some()
}

/// The lines of `below` that stand in for a directive's value.
pub(super) fn block(text: &str, directive: &Directive, below: Span) -> Option<Span> {
    match (directive.keyword?, directive.value.is_empty()) {
        ("solution", true) => solution::lines(text, below),
        ("regions", true) => regions::lines(text, below),
        _ => None,
    }
}

/// Whether these are the cells of a grid whose numbers go above 9, and not runs of packed cells.
pub(super) fn are_numbers(text: &str, words: &[Span]) -> bool {
    let is_number = |word: &Span| {
        word.len() <= 2 && word.of(text).parse().is_ok_and(|number: usize| number <= *SIZES.end())
    };
    words.len() > 9 && words.iter().all(is_number)
}

pub(super) struct Setup<'a> {
    boxes: Option<(BoxShape, &'a Directive)>,
    symbols: Option<(Symbols, &'a Directive)>,
    pub(super) symmetry: Symmetry,
    solution: Option<&'a Directive>,
    named_rules: Vec<(Kind, Option<Span>)>,
    is_jigsaw: bool,
    /// Whether there is a `box:`, even one that could not be read.
    names_box: bool,
    /// Whether every directive that bears on the verdict was understood.
    is_sound: bool,
    /// The rules for each size so far.
    made: Vec<ResolvedRules>,
    /// What is wrong with them, by size, until a grid that surely has that size reports it.
    unreported: Vec<(usize, Diagnostic)>,
}

/// The rules of a section, for grids of one size.
#[derive(Clone)]
pub(super) struct ResolvedRules {
    pub(super) rules: Arc<Rules>,
    /// One for each constraint.
    pub(super) sources: Arc<[ConstraintSource]>,
    /// Whether they are all that the author meant.
    pub(super) is_sound: bool,
}

impl<'a> Setup<'a> {
    pub(super) fn read(
        source: &Source<'a>,
        default_rules: &[String],
        problems: &mut Vec<Diagnostic>,
    ) -> Setup<'a> {
        let text = source.text;
        let symmetry = source.single("symmetry", problems).and_then(|directive| {
            Directive::choose(text, directive.value, "a symmetry", &Symmetry::NAMES)
                .or_report(problems)
        });
        let solution = source.single("solution", problems);
        let before = problems.len();
        let boxes = source.single("box", problems).and_then(|directive| {
            let message = "a box is written as rows by columns, such as `2x3`, \
                           and has 4 to 25 cells";
            let shape = BoxShape::parse(directive.value.of(text)).ok_or(message.into());
            Some((directive.checked(shape).or_report(problems)?, directive))
        });
        let symbols = source.single("symbols", problems).and_then(|directive| {
            let symbols = symbols::declared(text, directive.value);
            Some((directive.checked(symbols).or_report(problems)?, directive))
        });
        let named_rules = constraints::named_rules(source, default_rules, problems);
        let is_sound =
            problems.len() == before && !source.all_directives().any(|it| may_be_rule(text, it));
        let symmetry = symmetry.unwrap_or_default();
        Setup {
            boxes,
            symbols,
            symmetry,
            solution,
            named_rules,
            is_jigsaw: source.named("regions").next().is_some(),
            names_box: source.named("box").next().is_some(),
            is_sound,
            made: Vec::new(),
            unreported: Vec::new(),
        }
    }

    pub(super) fn declared_size(&self) -> Option<usize> {
        let of_symbols = self.symbols.as_ref().map(|(symbols, _)| symbols.size());
        self.boxes.map(|(shape, _)| shape.size()).or(of_symbols)
    }

    /// The declared symbols, if they suit a grid of this size.
    pub(super) fn symbols(&self, size: usize, problems: &mut Vec<Diagnostic>) -> Option<Symbols> {
        let (symbols, directive) = self.symbols.as_ref()?;
        if symbols.size() != size {
            let message =
                format!("these are {} symbols, but the grid is {size} by {size}", symbols.size());
            problems.push(directive.error(message));
            return None;
        }
        Some(symbols.clone())
    }

    /// The rules for a grid. While its height is wrong its size is a guess, and so is any complaint
    /// that rests on it.
    pub(super) fn rules(
        &mut self,
        source: &Source,
        raw_grid: &RawGrid,
        problems: &mut Vec<Diagnostic>,
    ) -> ResolvedRules {
        let (size, anchor) = (raw_grid.size, raw_grid.anchor());
        let is_jigsaw = self.is_jigsaw;
        let mut about_boxes = Vec::new();
        let boxes =
            if is_jigsaw { None } else { self.boxes(source, size, anchor, &mut about_boxes) };
        let known = self.made.iter().find(|made| made.rules.size == size).cloned();
        let resolved = known.unwrap_or_else(|| {
            let mut found = Vec::new();
            let classic = Rules::classic(size, boxes);
            let read = constraints::read(source, &self.named_rules, &classic, anchor, &mut found);
            let (constraints, sources): (_, Vec<_>) = read.into_iter().unzip();
            let resolved = ResolvedRules {
                rules: Rules::new(size, boxes, constraints),
                sources: sources.into(),
                is_sound: self.is_sound && (boxes.is_some() || is_jigsaw) && found.is_empty(),
            };
            self.unreported.extend(found.into_iter().map(|problem| (size, problem)));
            self.made.push(resolved.clone());
            resolved
        });
        if raw_grid.has_height() {
            problems.append(&mut about_boxes);
            let due = self.unreported.extract_if(.., |&mut (of_size, _)| of_size == size);
            problems.extend(due.map(|(_, problem)| problem));
        }
        resolved
    }

    fn boxes(
        &self,
        source: &Source,
        size: usize,
        anchor: Span,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<BoxShape> {
        match self.boxes {
            Some((shape, _)) if shape.size() == size => return Some(shape),
            Some((shape, directive)) => {
                let cells = shape.size();
                let message =
                    format!("a box of {shape} has {cells} cells, but the grid is {size} by {size}");
                problems.push(directive.error(message));
            }
            // It could not be read, which has been said.
            None if self.names_box => {}
            None if BoxShape::usual(size).is_some() => return BoxShape::usual(size),
            None => problems.push(missing_box(source, size, anchor)),
        }
        None
    }

    pub(super) fn solution(
        &self,
        text: &str,
        symbols: &Symbols,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<StatedSolution> {
        solution::read(text, self.solution?, symbols).or_report(problems)
    }
}

/// The rule that a line such as `diagonal: yes` names.
fn rule_named_by(text: &str, directive: &Directive) -> Option<&'static str> {
    prose::nearest(directive.name.of(text), Kind::rules().map(|kind| kind.spec().name))
}

/// Whether the line may be a rule that would go unheeded: it is misspelt, or it names cells.
fn may_be_rule(text: &str, directive: &Directive) -> bool {
    if let Some(name) = directive.keyword {
        let has_stray_argument = !directive.argument.is_empty() && !takes_argument(name);
        return has_stray_argument && !matches!(name, "title" | "author");
    }
    // A misspelt constraint gives itself away by its cells, so `page: 12` is no cage.
    let binding = ["rules", "box", "symbols", "regions"];
    directive.is_malformed
        || prose::nearest(directive.name.of(text), binding).is_some()
        || rule_named_by(text, directive).is_some()
        || slip::names_part_of_grid(text, directive.span())
}

/// Reports the slips, and adds to what has been said of unknown names.
pub(super) fn report_unread_rules(
    source: &Source,
    section_info: &mut SectionInfo,
    problems: &mut Vec<Diagnostic>,
) {
    let text = source.text;
    let directive_of = |unknown: &Diagnostic| {
        &source.directives[source.directives.partition_point(|it| it.name < unknown.span)]
    };
    // A line that costs the puzzle its verdict cannot be silenced.
    if section_info.allowed.contains(&Code::UnknownDirective) {
        section_info.allowed.retain(|&code| code != Code::UnknownDirective);
        problems
            .retain(|it| it.code != Code::UnknownDirective || may_be_rule(text, directive_of(it)));
    }
    for unknown in problems.iter_mut().filter(|it| it.code == Code::UnknownDirective) {
        let directive = directive_of(unknown);
        if let Some(rule) = rule_named_by(text, directive) {
            let typed = directive.name.of(text);
            unknown.message =
                format!("`{typed}` is not a directive; did you mean `rules: {rule}`?");
            let edit = Edit::new(directive.span(), format!("rules: {rule}"));
            unknown.fixes.insert(0, Fix::new(format!("Change to rules: {rule}"), vec![edit]));
        }
        if may_be_rule(text, directive) {
            unknown.message += " (there is no verdict while it may be a rule)";
        }
    }
    let slips = source.own_directives().iter().filter(|it| it.is_malformed).take(MAX_REPORTED);
    problems.extend(slips.map(|it| slip::diagnostic(source, it)));
}

fn missing_box(source: &Source, size: usize, anchor: Span) -> Diagnostic {
    let wide = BoxShape::squarest(size);
    let tall = BoxShape { rows: wide.columns, columns: wide.rows };
    let advice = match wide.rows {
        1 => format!("no boxes; give it `regions:`, or write `box: {wide}` for none"),
        _ => format!("no usual box; name its rows by columns, as in `box: {wide}`"),
    };
    let shapes = [wide, tall].into_iter().filter(|shape| shape.columns > 1);
    Diagnostic::new(Code::MissingBox, anchor, format!("a grid of {size} by {size} has {advice}"))
        .with_fixes(shapes.map(|shape| source.setting_fix("box", &shape.to_string(), anchor)))
}
