//! Pages to print, as one HTML file that needs nothing else.

use super::Figure;
use super::svg::escape;

pub(crate) const PER_PAGE: [usize; 4] = [1, 2, 4, 6];
const KEYS_PER_PAGE: usize = 6;

pub(crate) fn html(figures: &[Figure], per_page: usize) -> String {
    let title = |index: usize| {
        escape(&figures[index].title.clone().unwrap_or(format!("Puzzle {}", index + 1)))
    };
    let puzzle = |(index, figure): (usize, &Figure)| {
        let author = figure
            .author
            .as_ref()
            .map_or(String::new(), |author| format!(" <small>by {}</small>", escape(author)));
        let words: String =
            figure.words.iter().map(|word| format!("<li>{}</li>", escape(word))).collect();
        let (rules, svg) = (escape(&figure.rules.join(" ")), &figure.svg);
        format!(
            "<article>\n<h2>{}{author}</h2>\n<p>{rules}</p>\n<figure>{svg}</figure>\n<ul>{words}</ul>\n</article>\n",
            title(index)
        )
    };
    let key = |(index, figure): (usize, &Figure)| {
        Some(format!(
            "<article>\n<h2>Answer: {}</h2>\n<figure>{}</figure>\n</article>\n",
            title(index),
            figure.key.as_ref()?
        ))
    };
    let pages = |articles: Vec<String>, count: usize| {
        articles
            .chunks(count)
            .map(|page| format!("<section class=\"of-{count}\">\n{}</section>\n", page.concat()))
            .collect::<String>()
    };
    let keys: Vec<String> = figures.iter().enumerate().filter_map(key).collect();
    let keys_per_page =
        PER_PAGE.into_iter().find(|&count| count >= keys.len().max(2)).unwrap_or(KEYS_PER_PAGE);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{}</style>\n{}{}</html>\n",
        if figures.len() == 1 { title(0) } else { "Puzzles".into() },
        include_str!("sheet.css"),
        pages(figures.iter().enumerate().map(puzzle).collect(), per_page),
        pages(keys, keys_per_page),
    )
}
