//! What a host asks for, what it supplies, and what it gets.

use std::path::{Path, PathBuf};

use ide::{Document, Env, Rendition, Settings, Site};
use syntax::{Chunk, Code, Diagnostic};
use typeset::{FontChoice, Letterforms, MissingCharacter, Typesetter};

use crate::design::{Design, Font};
use crate::images::ImageOptions;
use crate::kind::FileKind;
use crate::{book, images, web};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Html,
    Web,
    Png,
    Svg,
    Links(Site),
}

impl Format {
    pub const NAMES: [(&'static str, Format); 7] = [
        ("pdf", Format::Pdf),
        ("html", Format::Html),
        ("web", Format::Web),
        ("png", Format::Png),
        ("svg", Format::Svg),
        ("sudokupad", Format::Links(Site::SudokuPad)),
        ("f-puzzles", Format::Links(Site::FPuzzles)),
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Pdf => "pdf",
            Format::Html | Format::Web => "html",
            Format::Png => "png",
            Format::Svg => "svg",
            Format::Links(_) => "txt",
        }
    }

    /// The one that is stated, or else the one that the output's extension stands for.
    pub fn choose(stated: Option<Format>, output: Option<&Path>) -> Result<Option<Format>, String> {
        let extension = output.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let extension = if extension == "htm" { "html".into() } else { extension };
        let implied = Format::NAMES
            .into_iter()
            .find(|(name, it)| extension == *name && extension == it.extension());
        match (stated, implied, output) {
            (Some(stated), Some((name, _)), Some(output)) if stated.extension() != name => {
                Err(format!(
                    "{} would not be a .{name} file; give it a name that ends in .{}, or ask for {name}",
                    output.display(),
                    stated.extension()
                ))
            }
            _ => Ok(stated.or(implied.map(|(_, format)| format))),
        }
    }
}

pub struct Order {
    pub format: Format,
    pub design: Design,
    pub images: ImageOptions,
}

/// Makes a `T` of each puzzle of a chunk, on any thread.
pub type Render<'a, T> = &'a (dyn Fn(&Document, Chunk, Env) -> Vec<Rendition<T>> + Sync);

/// The command line or the server.
pub trait Host {
    type Error;

    /// Checks and renders every puzzle, and fails if any is not fit to go out.
    fn collect<T: Send>(&mut self, render: Render<T>) -> Result<Vec<Part<T>>, Self::Error>;
    /// A file that the design names.
    fn read(&self, path: &Path) -> Result<Vec<u8>, String>;
    fn failure(&self, cause: String) -> Self::Error;
}

pub(crate) type Read<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, String>;

/// The puzzles of one file.
pub struct Part<T> {
    /// Its real path, if it has one.
    pub file: PathBuf,
    pub entries: Vec<Entry<T>>,
}

pub struct Entry<T> {
    /// Where it stands, as the host would tell an author.
    pub place: String,
    pub content: T,
}

pub struct Export {
    pub kind: FileKind,
    pub files: Vec<File>,
    pub warnings: Vec<Warning>,
}

pub struct File {
    /// That of its puzzle, if it is an image.
    pub title: Option<String>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Warning {
    /// That of the first puzzle that it applies to, if it is about one.
    pub place: Option<String>,
    pub message: String,
}

impl Export {
    pub(crate) fn of_one(kind: FileKind, bytes: Vec<u8>, warnings: Vec<Warning>) -> Export {
        Export { kind, files: vec![File { title: None, bytes }], warnings }
    }
}

impl Order {
    pub fn carry_out<H: Host>(&self, host: &mut H) -> Result<Export, H::Error> {
        let Order { format, design, images: options } = self;
        design.validate().map_err(|cause| host.failure(cause))?;
        let export = match *format {
            Format::Pdf | Format::Html => {
                let parts =
                    collect(host, Document::figures, |figure| book::prepare(figure, design))?;
                book::export(parts, *format, design, &|path| host.read(path))
            }
            Format::Png | Format::Svg => {
                let parts =
                    collect(host, Document::figures, |figure| options.prepare(figure, design))?;
                images::export(parts, self, &|path| host.read(path))
            }
            Format::Web => Ok(web::export(collect(host, Document::games, web::prepare)?, design)),
            Format::Links(site) => {
                let parts =
                    collect(host, |it, chunk, env| it.links(chunk, site, env), |link| link + "\n")?;
                let lines = parts.into_iter().flat_map(|part| part.entries).map(|it| it.content);
                Ok(Export::of_one(FileKind::Links, String::from_iter(lines).into(), Vec::new()))
            }
        };
        export.map_err(|cause| host.failure(cause))
    }
}

/// Each puzzle is prepared on the thread that has made it, so that only what is needed is kept.
fn collect<H: Host, T, U: Send>(
    host: &mut H,
    render: impl Fn(&Document, Chunk, Env) -> Vec<Rendition<T>> + Sync,
    prepare: impl Fn(T) -> U + Sync,
) -> Result<Vec<Part<U>>, H::Error> {
    let mut parts = host.collect(&|document, chunk, env| {
        render(document, chunk, env).into_iter().map(|it| it.map(&prepare)).collect()
    })?;
    parts.retain(|part| !part.entries.is_empty());
    if parts.is_empty() {
        Err(host.failure("there is no puzzle to export".into()))
    } else {
        Ok(parts)
    }
}

/// Errors stop an export unless it is forced. So do some warnings, unless their severity was chosen.
pub fn stops_export(diagnostic: &Diagnostic, settings: &Settings) -> bool {
    const UNFIT: [Code; 6] = [
        Code::OffensiveWord,
        Code::MultipleTilings,
        Code::Ambiguous,
        Code::Undecided,
        Code::MissingClue,
        Code::UnmarkedClues,
    ];
    let is_chosen = settings.severities.iter().any(|&(code, _)| code == diagnostic.code);
    settings.is_error(diagnostic) || UNFIT.contains(&diagnostic.code) && !is_chosen
}

pub(crate) fn typesetter(
    design: &Design,
    language: &str,
    read: Read,
) -> Result<Typesetter, String> {
    let choice = |font: &Font| match font {
        Font::File(path) => {
            read(path).map(|bytes| FontChoice::File { name: path.display().to_string(), bytes })
        }
        Font::Installed(family) => Ok(FontChoice::Installed(family.clone())),
    };
    let letterforms =
        if design.has_child_type { Letterforms::ForChildren } else { Letterforms::Usual };
    Typesetter::new(
        design.fonts.iter().map(choice).collect::<Result<_, _>>()?,
        letterforms,
        language,
    )
}

/// Fails if a character has had no glyph. An empty box must never reach a printer.
pub(crate) fn check_glyphs(typesetter: &Typesetter) -> Result<(), String> {
    let Some(MissingCharacter { character, context }) = typesetter.missing() else { return Ok(()) };
    let context =
        if context.chars().count() > 1 { format!(" in “{context}”") } else { String::new() };
    Err(format!(
        "no font can print the character {character} (U+{:04X}){context}; remove it, or name a font that \
         has it with --font, or with `font` under [book] in puzzle-ls.toml",
        u32::from(*character)
    ))
}
