//! The keys of a chapter's `new`, which are the options of the command of that name.

use std::path::Path;

use generate::{
    Band, Case, Difficulty, DirectionName, FirstDay, Shape, SudokuOrder, Symmetry, Themes, options,
};
use ide::Language;

use crate::reader::{Key, TomlReader, Value, choice, each, flag, set, text, word};
use crate::recipe::{ListOrder, Order, Recipe};

const MAX_COUNT: usize = 10_000;

const SUDOKU: &[Key<SudokuOrder>] = &[
    ("count", |it, value, _| set(&mut it.count, count(value)?)),
    ("size", |it, value, _| set(&mut it.size, options::sudoku_size(&word(value)?)?)),
    ("difficulty", |it, value, _| {
        set(&mut it.bands, names(value, |name| choice(name, &Band::NAMES))?)
    }),
    ("rating", |it, value, _| set(&mut it.ratings, options::ratings(&word(value)?)?)),
    ("symmetry", |it, value, _| set(&mut it.symmetry, choice(text(value)?, &Symmetry::NAMES)?)),
    ("givens", |it, value, _| set(&mut it.givens, whole_number(value)? as usize)),
    ("rules", |it, value, _| set(&mut it.rules, names(value, options::sudoku_rule)?)),
    ("cages", |it, value, _| set(&mut it.has_cages, flag(value)?)),
    ("samurai", |it, value, _| set(&mut it.is_samurai, flag(value)?)),
    ("jigsaw", |it, value, _| set(&mut it.is_jigsaw, flag(value)?)),
    ("daily", |it, value, _| set(&mut it.daily, FirstDay::parse(&word(value)?)?)),
    ("seed", |it, value, _| set(&mut it.seed, whole_number(value)?)),
];

const WORDGRID: &[Key<ListOrder>] = &[
    ("list", |it, value, reader| set(&mut it.list, reader.file(value)?)),
    ("themes", |it, value, _| set(&mut it.order.themes, choice(text(value)?, &Themes::NAMES)?)),
    ("rules", |it, value, _| set(&mut it.order.rules, names(value, options::any_rule)?)),
    ("size", |it, value, _| set(&mut it.order.plan.size, options::grid_size(&word(value)?)?)),
    ("shape", |it, value, _| set(&mut it.order.plan.shape, choice(text(value)?, &Shape::NAMES)?)),
    ("difficulty", |it, value, _| {
        set(&mut it.order.plan.difficulty, choice(text(value)?, &Difficulty::NAMES)?)
    }),
    ("directions", |it, value, _| {
        let known = Vec::from_iter(DirectionName::all());
        set(&mut it.order.directions, names(value, |name| choice(name, &known))?)
    }),
    ("alphabet", |it, value, _| set(&mut it.order.plan.alphabet, options::alphabet(text(value)?)?)),
    ("case", |it, value, _| set(&mut it.order.case, choice(text(value)?, &Case::NAMES)?)),
    ("pick", |it, value, _| set(&mut it.order.pick, count(value)?)),
    ("count", |it, value, _| set(&mut it.order.count, count(value)?)),
    ("daily", |it, value, _| set(&mut it.order.daily, FirstDay::parse(&word(value)?)?)),
    ("seed", |it, value, _| set(&mut it.order.seed, whole_number(value)?)),
];

pub(super) fn read(
    file: &Path,
    language: Language,
    value: &Value,
    reader: &mut TomlReader,
) -> Result<Recipe, String> {
    if file.extension().is_none_or(|it| !it.eq_ignore_ascii_case(language.name())) {
        return Err(format!("new puzzles go into a .{} file", language.name()));
    }
    let order = match language {
        Language::Sudoku => {
            let mut order = SudokuOrder::default();
            reader.table(value, SUDOKU, &mut order)?;
            order.validate()?;
            Order::Sudoku(order)
        }
        Language::Wordgrid => {
            let mut order = ListOrder::default();
            reader.table(value, WORDGRID, &mut order)?;
            value
                .get_ref()
                .get("list")
                .ok_or("it needs a `list`, which names the file with the words")?;
            Order::Wordgrid(order)
        }
    };
    Ok(Recipe { file: file.into(), order })
}

fn whole_number(value: &Value) -> Result<u64, String> {
    word(value).ok().and_then(|it| it.parse().ok()).ok_or("it must be a whole number".into())
}

fn count(value: &Value) -> Result<usize, String> {
    let count =
        whole_number(value).ok().map(|it| it as usize).filter(|it| (1..=MAX_COUNT).contains(it));
    count.ok_or(format!("it must be a number from 1 to {MAX_COUNT}"))
}

/// A list of names, or one text with commas between them.
fn names<T>(value: &Value, read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    let lists =
        each(value, |item| text(item)?.split(',').map(&read).collect::<Result<Vec<T>, _>>())?;
    Ok(lists.into_iter().flatten().collect())
}
