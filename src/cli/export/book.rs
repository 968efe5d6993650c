//! `export --to html`: the design of the book, and the files that are its chapters.

use std::io;

use publish::{Binding, Book, Length, PageSize, PerPage};

use crate::configuration::shortened;
use crate::input::{Files, Inputs};

/// Each overrides the project file's setting of the same name.
#[derive(clap::Args)]
#[command(next_help_heading = "Pages to print")]
pub(super) struct Arguments {
    /// Puzzles on each page: 1, 2, 4 or 6 [default: 1]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,
    /// A4, A5, B5, Letter, Legal, or a size such as 6x9in [default: fits both A4 and Letter]
    #[arg(long, value_name = "SIZE")]
    page_size: Option<PageSize>,
    /// Extra margin on the side of the binding, such as 6mm
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,
    /// Make a book with this title, and a chapter for each file
    #[arg(long)]
    title: Option<String>,
    /// Set the grids, the word lists and the answers in type of 16 pt or more
    #[arg(long)]
    large_print: bool,
    /// Leave the answers out, as for a worksheet
    #[arg(long, conflicts_with = "solution")]
    pub(super) no_answers: bool,
}

/// The design is that of the first file's project. The folder of a project that lists chapters
/// stands for those.
pub(super) fn begin(arguments: &Arguments, inputs: &Inputs, files: &mut Files) -> io::Result<Book> {
    let first_file = files.paths.iter().flatten().next().cloned().unwrap_or_default();
    let project = match inputs.only_folder() {
        Some(folder) => files.configurations.of_folder(folder).project,
        None => files.configurations.of_file(&first_file).project,
    };
    let folder = inputs.only_folder().and_then(|folder| folder.canonicalize().ok());
    let is_project = folder.is_some() && folder.as_deref() == project.folder();
    let mut design = if is_project { project.book.clone() } else { project.book.proof() };
    if let Some(per_page) = arguments.per_page {
        design.set_per_page(per_page);
    }
    design.page_size = arguments.page_size.or(design.page_size);
    design.gutter = arguments.gutter.unwrap_or(design.gutter);
    design.title = arguments.title.clone().or(design.title);
    design.is_large_print |= arguments.large_print;
    design.has_answers &= !arguments.no_answers;
    let has_chapters = is_project && !design.chapters.is_empty();
    if has_chapters {
        let paths = design.chapters.iter().map(|chapter| shortened(&chapter.file));
        files.paths = paths.map(|path| Ok(path.to_owned())).collect();
    }
    let binding = match files.paths.len() {
        1 => Binding::OneFile,
        _ if has_chapters || design.title.is_some() => Binding::Chapters,
        _ => Binding::Sheets,
    };
    Book::new(design, binding)
}
