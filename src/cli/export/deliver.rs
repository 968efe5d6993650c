//! Where an export goes, and what it must not replace.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::base::prose;
use crate::cli::{Status, input, output};
use crate::ide::Language;
use crate::{files, project};

/// Writes each text to a file of its own.
pub(super) fn deliver(
    mut texts: Vec<Box<dyn Read>>,
    output: Option<&Path>,
    inputs: &[(PathBuf, Language)],
) -> io::Result<Status> {
    let paths = match (&mut texts[..], output) {
        ([text], None) => return io::copy(text, &mut io::stdout().lock()).map(|_| Status::Fine),
        ([_], Some(path)) => vec![path.to_owned()],
        (_, None) => {
            return Ok(Status::Misuse.because(format_args!(
                "{} images cannot all go to standard output; use --output, or --to html",
                texts.len()
            )));
        }
        (_, Some(path)) => {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            (1..=texts.len())
                .map(|number| path.with_file_name(format!("{stem}-{number}.svg")))
                .collect()
        }
    };
    // A slip such as `--output *.sudoku` is refused even if the numbered names would be safe.
    for path in output.into_iter().chain(paths.iter().map(PathBuf::as_path)) {
        if let Some(what) = why_precious(path, inputs) {
            let name = prose::printable_text(&path.display().to_string());
            let cause = format!(
                "{name} is {what}, so it was not replaced; choose another name for --output"
            );
            return Ok(Status::Misuse.because(cause));
        }
    }
    output::write_all(paths.iter().map(PathBuf::as_path).zip(texts))?;
    Ok(Status::Fine)
}

/// Says what a file is, if an export must not replace it.
fn why_precious(path: &Path, inputs: &[(PathBuf, Language)]) -> Option<&'static str> {
    let target = path.canonicalize().ok().filter(|target| target.is_file())?;
    let handle = Handle::from_path(&target).ok();
    let is_same = |input: &Path| match input == Path::new(files::STDIN) {
        true => Handle::stdin().ok() == handle,
        false => input.is_file() && Handle::from_path(input).ok() == handle,
    };
    if handle.is_some() && inputs.iter().any(|(input, _)| is_same(input)) {
        return Some("one of the inputs");
    }
    if target.ends_with(project::FILE_NAME) {
        return Some("a project file");
    }
    let is_named_as_puzzle = [path, &target].into_iter().any(|it| Language::of_file(it).is_some());
    let alike = inputs.iter().find(|(input, _)| input.extension() == path.extension());
    let holds_puzzle =
        || alike.is_some_and(|&(_, language)| input::holds_puzzle(&target, language));
    (is_named_as_puzzle || holds_puzzle()).then_some("a puzzle file")
}
