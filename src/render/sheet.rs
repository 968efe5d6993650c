//! Pages to print, as one HTML file that needs nothing else.

use super::Figure;
use super::svg::legal_text;

pub(crate) const PER_PAGE: [(&str, usize); 4] = [("1", 1), ("2", 2), ("4", 4), ("6", 6)];
const KEYS_PER_PAGE: usize = 6;

pub(crate) fn html(figures: &[Figure], per_page: usize) -> String {
    let mut puzzles = Vec::new();
    let mut keys = Vec::new();
    for (index, figure) in figures.iter().enumerate() {
        let title = title(figure, index);
        puzzles.push(puzzle_article(&title, figure));
        if let Some(svg) = &figure.key {
            keys.push(key_article(&title, svg));
        }
    }
    let title = match figures {
        [only] => title(only, 0),
        _ => "Puzzles".into(),
    };
    let keys_per_page = PER_PAGE
        .into_iter()
        .map(|(_, count)| count)
        .find(|&count| count >= keys.len().max(2))
        .unwrap_or(KEYS_PER_PAGE);
    let body = pages(&puzzles, per_page) + &pages(&keys, keys_per_page);
    let style = include_str!("sheet.css");
    format!(
        "<!DOCTYPE html>\n\
         <html lang=\"en\">\n\
         <meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n\
         <style>\n{style}</style>\n\
         {body}</html>\n"
    )
}

/// It is escaped already.
fn title(figure: &Figure, index: usize) -> String {
    match &figure.title {
        Some(title) => escape(title),
        None => format!("Puzzle {}", index + 1),
    }
}

fn puzzle_article(title: &str, figure: &Figure) -> String {
    let author = match &figure.author {
        Some(author) => format!(" <small>by {}</small>", escape(author)),
        None => String::new(),
    };
    let rules = escape(&figure.rules.join(" ").replace('\n', " "));
    let svg = &figure.svg;
    let words: String =
        figure.words.iter().map(|word| format!("<li>{}</li>", escape(word))).collect();
    format!(
        "<article>\n\
         <h2>{title}{author}</h2>\n\
         <p>{rules}</p>\n\
         <figure>{svg}</figure>\n\
         <ul>{words}</ul>\n\
         </article>\n"
    )
}

fn key_article(title: &str, svg: &str) -> String {
    format!("<article>\n<h2>Answer: {title}</h2>\n<figure>{svg}</figure>\n</article>\n")
}

fn pages(articles: &[String], per_page: usize) -> String {
    articles
        .chunks(per_page)
        .map(|page| format!("<section class=\"of-{per_page}\">\n{}</section>\n", page.concat()))
        .collect()
}

fn escape(text: &str) -> String {
    quick_xml::escape::escape(legal_text(text)).into_owned()
}
