//! A host for the tests, and ways to look at what it gets.

use std::path::Path;

use base::Cancel;
use ide::{Document, Env, Language, Settings};

use crate::{Design, Entry, Export, Format, Host, ImageOptions, Order, Part, Render};

/// The name and the text of each file. Those of puzzles are exported, fit or not.
struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Host for Files<'_> {
    type Error = String;

    fn collect<T: Send>(&mut self, render: Render<T>) -> Result<Vec<Part<T>>, String> {
        let (settings, cancel) = (Settings::default(), Cancel::default());
        let part = |&(name, text): &(&str, &str)| {
            let document = Document::new(text.into(), Language::of_file(Path::new(name))?);
            let all = document
                .chunks()
                .iter()
                .flat_map(|&it| render(&document, it, Env::new(&settings, &cancel)));
            let entries = all.map(|it| Entry { place: name.into(), content: it.content.unwrap() });
            Some(Part { file: name.into(), entries: entries.collect() })
        };
        Ok(self.0.iter().filter_map(part).collect())
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        Ok(self.0.iter().find(|it| Path::new(it.0) == path).unwrap().1.into())
    }

    fn failure(&self, cause: String) -> String {
        cause
    }
}

pub(crate) fn export(
    format: Format,
    design: Design,
    files: &[(&str, &str)],
) -> Result<Export, String> {
    Order { format, design, images: ImageOptions::default() }.carry_out(&mut Files(files))
}

pub(crate) fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// A book, as its HTML shows it.
pub(crate) struct Proof {
    pub(crate) pages: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Proof {
    pub(crate) fn of(design: Design, files: &[(&str, &str)]) -> Proof {
        let Export { files, warnings, .. } = export(Format::Html, design, files).unwrap();
        let pages =
            between(std::str::from_utf8(&files[0].bytes).unwrap(), "<section", "</section>");
        Proof {
            pages: pages.into_iter().map(String::from).collect(),
            warnings: warnings.into_iter().map(|it| it.message).collect(),
        }
    }

    /// The paragraphs of each page with bars between them, and `#` for a grid.
    pub(crate) fn outline(&self) -> Vec<String> {
        let paragraphs = |page: &String| {
            let page =
                String::from_iter(page.split("<svg role").enumerate().map(|(index, part)| {
                    match index {
                        0 => part.to_owned(),
                        _ => format!("<p>#</p>{}", part.split_once("</svg>").unwrap().1),
                    }
                }));
            let ends = page.replace("</p>", "|").replace("</h", "|</h").replace(">\n", ">");
            between(&ends, ">", "<").concat().replace("|\n", "|").trim_end_matches('|').to_owned()
        };
        self.pages.iter().map(paragraphs).collect()
    }

    /// The numbers that follow this text, on all pages.
    pub(crate) fn numbers(&self, after: &str) -> impl Iterator<Item = f32> {
        let pieces = self.pages.iter().flat_map(move |page| page.split(after).skip(1));
        pieces.map(|rest| rest.split(['"', 'p', ' ']).next().unwrap().parse().unwrap())
    }

    pub(crate) fn least(&self, after: &str) -> f32 {
        self.numbers(after).fold(f32::MAX, f32::min)
    }

    /// The left, top, right and bottom of each thing on a page. A paragraph's bottom is that of its first line.
    pub(crate) fn boxes(&self, page: usize) -> Vec<[f32; 4]> {
        let edges = |tag: &str| {
            let number =
                |key: &str| between(tag, key, "pt").first().map(|it| it.parse::<f32>().unwrap());
            let (left, top) =
                (tag.split("pt").next().unwrap().parse::<f32>().unwrap(), number("top:").unwrap());
            let width = number(" width=\"").or(number("width:").map(|it| it - 0.3)).unwrap();
            let height = number(" height=\"").or(number("font-size:").map(|it| it * 1.35)).unwrap();
            [left, top, left + width, top + height]
        };
        between(&self.pages[page], "style=\"left:", ">").into_iter().map(edges).collect()
    }
}
