//! The values of options, as a command line and a project file both write them.

use std::ops::RangeInclusive;

use base::prose;
use sudoku::logic::Rating;
use wordgrid::alphabet::AlphabetName;
use wordgrid::plan;

pub fn sudoku_size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|size| (4..=25).contains(size)).ok_or("give a number from 4 to 25")
}

pub fn ratings(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    let rating = |text: &str| {
        let tenths = (text.trim().replace(',', ".").parse::<f64>().ok()? * 10.0).round();
        Some(Rating(tenths as u8)).filter(|it| (Rating::LOWEST..=Rating::HIGHEST).contains(it))
    };
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    let range = rating(low).zip(rating(high)).map(|(low, high)| low..=high);
    range
        .filter(|it| !it.is_empty())
        .ok_or("give a rating from 1.0 to 20.0, or a rising range such as 3.0-3.8")
}

pub fn grid_size(text: &str) -> Result<plan::Size, &'static str> {
    plan::size(text).ok_or("the numbers of rows and columns must be between 1 and 1000")
}

pub fn alphabet(text: &str) -> Result<AlphabetName, String> {
    AlphabetName::parse(text).ok_or_else(|| {
        let languages = prose::or(AlphabetName::languages());
        format!("give different letters with commas between them, or one of {languages}")
    })
}

pub fn sudoku_rule(text: &str) -> Result<String, String> {
    name_among(text, ide::settings::sudoku_rule_names().collect())
}

pub fn any_rule(text: &str) -> Result<String, String> {
    name_among(text, ide::settings::rule_names().collect())
}

fn name_among(text: &str, rules: Vec<&str>) -> Result<String, String> {
    match rules.iter().find(|name| name.eq_ignore_ascii_case(text.trim())) {
        Some(&name) => Ok(name.to_owned()),
        None => Err(format!(
            "the rules are {}; a genre or `no-sudoku` has to be written in the puzzle's file",
            prose::and(rules)
        )),
    }
}

/// A seed that is short enough to type.
pub fn random_seed() -> u64 {
    fastrand::u32(..).into()
}
