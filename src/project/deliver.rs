//! Where an export goes, and what it must not replace.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf, is_separator};

use base::prose;
use ide::Language;
use publish::{Export, File, FileKind, Format};
use rustc_hash::FxHashMap;

use crate::disk::{self, Kind};

/// So much of a file shows its kind.
const SNIFFED_BYTES: u64 = 4096;
/// In bytes, which is what file systems count.
const LONGEST_TITLE: usize = 100;
const TITLE: &str = "{title}";
const NUMBER: &str = "{n}";

pub struct Delivery {
    pub paths: Vec<PathBuf>,
    pub warning: Option<String>,
}

/// Writes all the files, or none.
pub fn deliver(export: &Export, format: Format, output: &Path) -> Result<Delivery, String> {
    if disk::is_folder(output) || output.to_string_lossy().ends_with(is_separator) {
        return Err(format!(
            "the output needs the name of a file, but {} is a folder",
            output.display()
        ));
    }
    let (kind, name) = (export.kind, output.file_name().unwrap_or_default().to_string_lossy());
    let is_pattern = kind.is_image() && [TITLE, NUMBER].iter().any(|it| name.contains(it));
    let folder = Path::new(".").join(output.parent().unwrap_or(output));
    let has_unknown_field = name.replace(TITLE, "").replace(NUMBER, "").contains('{');
    if kind.is_image()
        && (has_unknown_field || folder.to_string_lossy().contains('{') && !disk::exists(&folder))
    {
        return Err(format!(
            "only {TITLE} and {NUMBER} can stand in the name of an image, and not in that of its folder"
        ));
    }
    let (stem, extension) =
        (output.file_stem().unwrap_or_default().to_string_lossy(), format.extension());
    let paths = match export.files.len() {
        _ if is_pattern => named(output, &name, &export.files),
        1 => vec![output.to_owned()],
        _ => named(output, &format!("{stem}-{NUMBER}.{extension}"), &export.files),
    };
    // A slip such as `--output *.sudoku` is refused even if the numbered names would be safe.
    let slip = Language::of_file(output)
        .filter(|_| disk::exists(output))
        .map(|_| (output, "a puzzle file".to_owned()));
    let mut misfits = paths.iter().filter_map(|path| Some((path.as_path(), misfit(path, kind)?)));
    if let Some((path, what)) = slip.or_else(|| misfits.next()) {
        return Err(format!(
            "{} is {what}, so it was not replaced; choose another name for the output",
            path.display()
        ));
    }
    if kind.is_image() {
        disk::make_folder(&folder)
            .map_err(|error| format!("cannot make the folder for {}: {error}", output.display()))?;
    }
    let contents = export.files.iter().map(|file| &file.bytes[..]);
    disk::write_all(paths.iter().map(PathBuf::as_path).zip(contents))
        .map_err(|error| error.to_string())?;
    let warning = (kind.is_image() && !is_pattern)
        .then(|| stale(&folder, &stem, extension, &paths))
        .flatten();
    Ok(Delivery { paths, warning })
}

/// The numbers are padded, so that the names sort in the order of the puzzles. No two names are equal.
fn named(output: &Path, pattern: &str, files: &[File]) -> Vec<PathBuf> {
    let (width, mut taken) = (files.len().to_string().len(), BTreeSet::new());
    let mut copies = FxHashMap::default();
    let path = |(file, number): (&File, usize)| {
        let number = format!("{number:0width$}");
        let title =
            Some(slug(file.title.as_deref().unwrap_or_default())).filter(|it| !it.is_empty());
        let title = title.unwrap_or_else(|| format!("puzzle-{number}"));
        let copy = copies.entry(title.clone()).or_insert(1);
        let mut name = pattern.replace(NUMBER, &number).replace(TITLE, &title);
        while !taken.insert(name.clone()) {
            *copy += 1;
            name = pattern.replace(NUMBER, &number).replace(TITLE, &format!("{title}-{copy}"));
        }
        output.with_file_name(name)
    };
    files.iter().zip(1..).map(path).collect()
}

/// A title as part of a name that is safe on any system, and in a web address.
fn slug(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    // The vowels of some scripts are not alphabetic, so what is not ASCII stays.
    let is_gap = |c: char| {
        c.is_ascii() && !c.is_ascii_alphanumeric() || c.is_whitespace() || prose::printable(c) != c
    };
    let mut slug = prose::join(title.split(is_gap).filter(|word| !word.is_empty()), "-");
    slug.truncate(slug.floor_char_boundary(LONGEST_TITLE));
    slug
}

/// Says what an existing file is, unless it is empty or of the kind that is to replace it.
fn misfit(path: &Path, kind: FileKind) -> Option<String> {
    disk::status(path).ok().filter(|old| old.kind == Kind::File && old.bytes > 0)?;
    match disk::read(path, SNIFFED_BYTES).ok().and_then(|start| FileKind::of(&start)) {
        Some(old) if old == kind => None,
        Some(old) => Some(old.name().into()),
        None if kind.is_image() => Some("not an image of a puzzle".into()),
        None => Some(format!("not {}", kind.name())),
    }
}

/// An earlier export under this name may have had more images, or only one.
fn stale(folder: &Path, stem: &str, extension: &str, written: &[PathBuf]) -> Option<String> {
    let is_of_series = |name: &str| {
        let rest = name
            .strip_prefix(stem)
            .and_then(|rest| rest.strip_suffix(extension)?.strip_suffix('.'));
        let is_number = |it: &str| it.parse::<u32>().is_ok();
        rest.is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(is_number))
    };
    let written = BTreeSet::from_iter(written.iter().filter_map(|path| path.file_name()));
    let names = disk::list(folder).into_iter().flatten().map(|(name, _)| name);
    let others = names.filter(|name| !written.contains(name.as_os_str()));
    let stale: BTreeSet<_> =
        others.filter_map(|name| name.into_string().ok()).filter(|it| is_of_series(it)).collect();
    (!stale.is_empty())
        .then(|| format!("left from an earlier export: {}", prose::first_few(stale, 5)))
}
