//! A page on which the puzzles can be played: one file that needs no server and loads nothing.

use std::collections::BTreeMap;

use base::fingerprint;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ide::{Figure, Game};
use render::scene::Shape;
use serde::Serialize;
use typeset::escape;

use crate::copy::{Manuscript, Prepared, PuzzleCopy};
use crate::design::Design;
use crate::export::{Export, Part};
use crate::kind::FileKind;

/// Each needs only those before it, so together and without their imports they are one module.
const MODULES: [&str; 7] = [
    include_str!("player/page.js"),
    include_str!("player/progress.js"),
    include_str!("player/board.js"),
    include_str!("player/sudoku.js"),
    include_str!("player/trail.js"),
    include_str!("player/words.js"),
    include_str!("player/main.js"),
];
const STYLE: &str = include_str!("player/style.css");

#[derive(Serialize)]
pub(crate) struct Playable {
    /// It stays the same for as long as the puzzle does, so progress is saved under it.
    id: String,
    rows: usize,
    columns: usize,
    margin: f64,
    svg: String,
    /// The game and the message, which have the answers.
    secret: String,
}

/// `player/types.d.ts` describes these to the player.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData<'a> {
    translations: BTreeMap<&'static str, &'a str>,
    shows_word_list: bool,
    puzzles: Vec<PuzzleData<'a>>,
}

#[derive(Serialize)]
struct PuzzleData<'a> {
    heading: String,
    /// Its difficulty and its author.
    details: Vec<&'a str>,
    language: &'a str,
    rules: &'a [String],
    #[serde(flatten)]
    playable: &'a Playable,
}

pub(crate) fn prepare((mut figure, game): (Figure, Game)) -> Prepared<Playable> {
    let mut scene = std::mem::take(&mut figure.puzzle);
    (figure.solved, figure.keys) = Default::default();
    scene.elements.retain(|element| !matches!(element.shape, Shape::Target(_)));
    let message = figure.message.as_ref().map(|message| &message.text);
    let (svg, answers) =
        (scene.svg(), serde_json::json!({ "game": game, "message": message }).to_string());
    let id =
        fingerprint(|hasher| [&svg, &answers].iter().for_each(|it| hasher.update(it.as_bytes())))
            as u64;
    let secret = STANDARD.encode(scrambled(answers.into(), id as u32));
    let (rows, columns, margin) = (scene.rows, scene.columns, scene.margin);
    (figure, Playable { id: format!("{id:016x}"), rows, columns, margin, svg, secret })
}

/// It keeps the answers from a glance at the source, and from nobody who tries. `page.js` undoes it.
fn scrambled(mut bytes: Vec<u8>, mut state: u32) -> Vec<u8> {
    for byte in &mut bytes {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        *byte ^= (state >> 24) as u8;
    }
    bytes
}

/// The English of all that the player says.
pub(crate) fn phrases() -> impl Iterator<Item = &'static str> {
    let calls = MODULES.into_iter().flat_map(|module| module.split("say(").skip(1));
    calls.filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next())
}

pub(crate) fn export(parts: Vec<Part<Prepared<Playable>>>, design: &Design) -> Export {
    let manuscript = Manuscript::new(parts, design);
    let data = PageData {
        translations: phrases()
            .filter_map(|it| Some((it, manuscript.wording.own_label(it)?)))
            .collect(),
        shows_word_list: design.shows_word_list,
        puzzles: manuscript.puzzles().map(puzzle_data).collect(),
    };
    // Without `<`, no text can end the element that holds it.
    let data = serde_json::json!(data).to_string().replace('<', "\\u003c");
    let lines =
        MODULES.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let script = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    let (language, title) = (escape(&manuscript.language), escape(&manuscript.title(design)));
    let banner = design.title.as_ref().map(|_| format!("<h1>{title}</h1>\n")).unwrap_or_default();
    let html = format!(
        "<!DOCTYPE html>\n\
         <html lang=\"{language}\">\n\
         <meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n\
         <link rel=\"icon\" href=\"data:,\">\n\
         <title>{title}</title>\n\
         <style>\n{STYLE}</style>\n\
         <body>\n{banner}\
         <noscript>{}</noscript>\n\
         <script type=\"application/json\" id=\"data\">{data}</script>\n\
         <script type=\"module\">\n{script}</script>\n\
         </html>\n",
        escape(manuscript.wording.label("Open this page in a web browser to play."))
    );
    Export::of_one(FileKind::Page, html.into(), manuscript.warnings)
}

fn puzzle_data<'a>(puzzle: &'a PuzzleCopy<Playable>) -> PuzzleData<'a> {
    let heading = &puzzle.heading;
    PuzzleData {
        heading: heading.in_full(),
        details: heading.difficulty.iter().chain(&heading.byline).map(String::as_str).collect(),
        language: puzzle.wording.language,
        rules: &puzzle.rules,
        playable: &puzzle.content,
    }
}
