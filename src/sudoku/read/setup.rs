//! The directives of a `.sudoku` section.

use std::sync::{Arc, LazyLock};

use super::classify::{Kind, classify, is_gap};
use super::constraints::{self, Mention};
use super::written::StatedSolution;
use crate::base::{Pos, prose};
use crate::sudoku::variants::{self, Form, Number};
use crate::sudoku::{BoxShape, Rules, SIZES, Symbols, Symmetry};
use crate::syntax::{self, Code, Directive, Finding, Fix, Keyword, Source, Span};

const KEYWORDS: [Keyword; 4] = [
    Keyword::new("box", "Rows by columns of a box, such as `2x3`."),
    Keyword::new("symbols", "The symbols in order of value, such as `0123456789ABCDEF`."),
    Keyword::new("symmetry", "A symmetry that the givens must keep."),
    Keyword::new("solution", "The solution, which is checked against the puzzle."),
];

pub(super) fn keywords() -> &'static [Keyword] {
    static ALL: LazyLock<Vec<Keyword>> = LazyLock::new(|| {
        let specs =
            variants::Kind::ALL.iter().map(|kind| kind.spec()).filter(|it| it.form != Form::Rule);
        Keyword::COMMON
            .into_iter()
            .chain(KEYWORDS)
            .chain(specs.map(|it| Keyword::new(it.name, it.summary)))
            .collect()
    });
    &ALL
}

pub(super) fn takes_argument(keyword: &str) -> bool {
    variants::Kind::of_directive(keyword).is_some_and(|kind| kind.spec().number != Number::Never)
}

/// The lines of `below` that stand in for a directive's value.
pub(super) fn block(text: &str, directive: &Directive, below: Span) -> Option<Span> {
    match directive.keyword.filter(|_| directive.value.is_empty())? {
        "solution" => solution_lines(text, below),
        "regions" => constraints::map_lines(text, below, |line| {
            Directive::parse(text, line, keywords()).is_some()
        }),
        _ => None,
    }
}

/// The square grid at the start of `below`, with its frame.
fn solution_lines(text: &str, below: Span) -> Option<Span> {
    let mut block: Option<Span> = None;
    let mut widths = Vec::new();
    for line in syntax::lines(text, below).take(100) {
        let width = crate::base::most_common(widths.iter().copied());
        let is_full = width.is_some_and(|width| widths.len() >= width);
        match classify(text, line, None, false) {
            _ if Directive::parse(text, line.whole, keywords()).is_some() => break,
            // Blank lines may part bands, which are of equal height.
            Kind::Blank if !is_full && width.is_none_or(|width| widths.len() + 1 < width) => {
                continue;
            }
            Kind::Frame | Kind::Doubtful => {}
            Kind::Row(_) if !is_full => widths.push(cells(text, line.content, true).len()),
            Kind::Puzzle(_) if widths.is_empty() => return Some(line.whole),
            _ => break,
        }
        block = Some(block.map_or(line.whole, |block| block.cover(line.whole)));
    }
    block
}

/// The cells of a directive's value or block: its characters, or its numbers if some are above 9
/// and `may_be_numbers`.
pub(super) fn cells(text: &str, span: Span, may_be_numbers: bool) -> Vec<Span> {
    let is_cells = |line: &syntax::Line| {
        !matches!(classify(text, *line, None, false), Kind::Frame | Kind::Doubtful)
    };
    let lines = syntax::lines(text, span).filter(is_cells);
    let tokens: Vec<Span> = lines
        .flat_map(|line| line.content.tokens(text, |c| is_gap(c) || "[]".contains(c)))
        .collect();
    let is_number =
        |token: &Span| token.len() <= 2 && token.of(text).parse::<u8>().is_ok_and(|it| it <= 25);
    if may_be_numbers && tokens.len() > 9 && tokens.iter().all(is_number) {
        return tokens;
    }
    tokens.iter().flat_map(|token| token.chars(text)).map(|(span, _)| span).collect()
}

pub(super) struct Setup<'a> {
    boxes: Option<(BoxShape, &'a Directive)>,
    symbols: Option<(Symbols, &'a Directive)>,
    pub(super) symmetry: Symmetry,
    solution: Option<&'a Directive>,
    named_rules: Vec<(variants::Kind, Option<Span>)>,
    /// Whether every directive that bears on the verdict was understood.
    is_sound: bool,
    /// The rules for each size so far.
    made: Vec<Ruling>,
}

/// The rules of a section, for grids of one size.
#[derive(Clone)]
pub(super) struct Ruling {
    pub(super) rules: Arc<Rules>,
    /// One for each constraint.
    pub(super) mentions: Arc<[Mention]>,
    /// Whether they are all that the author meant.
    pub(super) is_sound: bool,
}

impl<'a> Setup<'a> {
    pub(super) fn read(
        source: &Source<'a>,
        default_rules: &[String],
        problems: &mut Vec<Finding>,
    ) -> Setup<'a> {
        let text = source.text;
        let symmetry = source.single("symmetry", problems).and_then(|directive| {
            let chosen = Directive::choose(text, directive.value, "a symmetry", &Symmetry::NAMES);
            chosen.map_err(|problem| problems.push(*problem)).ok()
        });
        let solution = source.single("solution", problems);
        let before = problems.len();
        let boxes = source.single("box", problems).and_then(|directive| {
            let shape = BoxShape::parse(directive.value.of(text));
            let message =
                "a box is written as rows by columns, such as `2x3`, and has 4 to 25 cells";
            problems.extend(shape.is_none().then(|| directive.error(message)));
            Some((shape?, directive))
        });
        let symbols = source.single("symbols", problems).and_then(|directive| {
            let symbols = read_symbols(text, directive.value);
            Some((
                symbols.map_err(|message| problems.push(directive.error(message))).ok()?,
                directive,
            ))
        });
        let named_rules = constraints::named_rules(source, default_rules, problems);
        // A line that names cells, or a misspelt constraint, may be a rule that would go unheeded.
        let is_lost = |it: &Directive| match it.keyword {
            Some(name) => {
                !it.argument.is_empty()
                    && !takes_argument(name)
                    && !matches!(name, "title" | "author")
            }
            None => {
                let names = keywords().iter().map(|it| it.name).filter(|it| {
                    !matches!(*it, "title" | "author" | "allow" | "symmetry" | "solution")
                });
                prose::nearest(it.name.of(text), names).is_some()
                    || it.words(text).next().is_some_and(|it| Pos::parse(it.of(text)).is_some())
            }
        };
        let is_sound = problems.len() == before && !source.all_directives().any(is_lost);
        Setup {
            boxes,
            symbols,
            symmetry: symmetry.unwrap_or_default(),
            solution,
            named_rules,
            is_sound,
            made: Vec::new(),
        }
    }

    pub(super) fn declared_size(&self) -> Option<usize> {
        self.boxes.map(|it| it.0.size()).or(self.symbols.as_ref().map(|it| it.0.size()))
    }

    /// The declared symbols, if they suit a grid of this size.
    pub(super) fn symbols(&self, size: usize, problems: &mut Vec<Finding>) -> Option<Symbols> {
        let (symbols, directive) = self.symbols.as_ref()?;
        if symbols.size() != size {
            let message =
                format!("these are {} symbols, but the grid is {size} by {size}", symbols.size());
            problems.push(directive.error(message));
            return None;
        }
        Some(symbols.clone())
    }

    pub(super) fn rules(
        &mut self,
        source: &Source,
        size: usize,
        anchor: Span,
        problems: &mut Vec<Finding>,
    ) -> Ruling {
        if let Some(made) = self.made.iter().find(|made| made.rules.size == size) {
            return made.clone();
        }
        let before = problems.len();
        let is_jigsaw = source.named("regions").next().is_some();
        let boxes = match self.boxes {
            _ if is_jigsaw => None,
            Some((shape, _)) if shape.size() == size => Some(shape),
            Some((shape, directive)) => {
                let message = format!(
                    "a {shape} box has {} cells, but the grid is {size} by {size}",
                    shape.size()
                );
                problems.push(directive.error(message));
                None
            }
            None if source.named("box").next().is_some() => None,
            None => BoxShape::usual(size).or_else(|| {
                problems.push(missing_box(source, size, anchor));
                None
            }),
        };
        let read = constraints::read(
            source,
            &self.named_rules,
            &Rules::classic(size, boxes),
            anchor,
            problems,
        );
        let (constraints, mentions): (_, Vec<_>) = read.into_iter().unzip();
        let is_sound = self.is_sound && (boxes.is_some() || is_jigsaw) && problems.len() == before;
        let ruling = Ruling {
            rules: Rules::new(size, boxes, constraints),
            mentions: mentions.into(),
            is_sound,
        };
        if problems.len() == before {
            self.made.push(ruling.clone());
        }
        ruling
    }

    pub(super) fn solution(
        &self,
        text: &str,
        symbols: &Symbols,
        problems: &mut Vec<Finding>,
    ) -> Option<StatedSolution> {
        let directive = self.solution?;
        let span = if directive.value.is_empty() && !directive.block.is_empty() {
            directive.block.trim(text)
        } else {
            directive.value
        };
        let spans = cells(text, span, symbols.width() > 1);
        let needed = symbols.size().pow(2);
        if spans.len() != needed {
            let found = prose::count(spans.len(), "cell");
            problems.push(
                directive.error(format!("this solution has {found}, and the grid has {needed}")),
            );
            return None;
        }
        let read = |span: Span| match symbols.read(span.of(text)) {
            Some(digit @ 1..) => Ok((digit, span)),
            _ => Err(span),
        };
        let cells = spans.into_iter().map(read).collect::<Result<_, _>>().map_err(|span| {
            let message = format!(
                "`{}` is not one of the grid's symbols, and a solution has one in every cell",
                prose::excerpt(span.of(text))
            );
            problems.push(Finding::new(Code::BadDirective, span, message));
        });
        Some(StatedSolution { cells: cells.ok()? })
    }
}

fn missing_box(source: &Source, size: usize, anchor: Span) -> Finding {
    let wide = BoxShape::squarest(size);
    let tall = BoxShape { rows: wide.columns, columns: wide.rows };
    let message = match wide.rows {
        1 => format!(
            "a {size} by {size} grid has no boxes; give it `regions:`, or write `box: {wide}` for none"
        ),
        _ => format!(
            "a {size} by {size} grid has no usual box; name its rows by columns, as in `box: {wide}`"
        ),
    };
    let fixes = [wide, tall].into_iter().filter(|shape| shape.columns > 1).map(|shape| {
        Fix::new(
            format!("Add box: {shape}"),
            source.set_directive("box", &shape.to_string(), anchor),
        )
    });
    Finding::new(Code::MissingBox, anchor, message).with_fixes(fixes)
}

/// Reads `0123456789ABCDEF`, `0,1,2`, `1-9A-G` or the numbers up to the size.
fn read_symbols(text: &str, value: Span) -> Result<Symbols, String> {
    let words: Vec<&str> = value.tokens(text, is_gap).map(|word| word.of(text)).collect();
    let numbers: Option<Vec<u8>> = match words.as_slice() {
        [range] => range
            .split_once('-')
            .and_then(|(a, b)| Some((a.parse().ok()?..=b.parse().ok()?).collect())),
        _ => words.iter().map(|word| word.parse().ok()).collect(),
    };
    if let Some(numbers @ [first @ (0 | 1), ..]) = numbers.as_deref()
        && SIZES.contains(&numbers.len())
        && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    {
        return Ok(Symbols::Numbers { first: *first, size: numbers.len() as u8 });
    }
    let typed: Vec<char> = words.concat().chars().take(200).collect();
    let mut symbols = Vec::new();
    let mut rest = typed.as_slice();
    loop {
        rest = match rest {
            [from, '-', to, rest @ ..]
                if from < to && from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() =>
            {
                symbols.extend((*from..=*to).filter(char::is_ascii_alphanumeric));
                rest
            }
            [symbol, rest @ ..] => {
                symbols.push(*symbol);
                rest
            }
            [] => break,
        };
    }
    let repeated =
        symbols.iter().enumerate().find(|&(index, symbol)| symbols[..index].contains(symbol));
    match repeated {
        Some((_, &symbol)) => {
            Err(format!("the symbol `{}` is listed twice", prose::printable(symbol)))
        }
        None if symbols.contains(&'.') => {
            Err("`.` is an empty cell, and cannot be a symbol".into())
        }
        None if SIZES.contains(&symbols.len()) => Ok(Symbols::Characters(symbols.into())),
        None => Err(format!("a grid has 4 to 25 symbols, and these are {}", symbols.len())),
    }
}
