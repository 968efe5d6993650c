//! The disk, as the server and the command line both see it: puzzle files, word lists, exports,
//! and the project file, `puzzle-ls.toml`.

mod deliver;
mod dictionary;
pub mod disk;
pub mod files;
mod keys;
mod reader;
mod recipe;
#[cfg(test)]
mod tests;

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base::fingerprint;
use generate::Workshop;
use ide::{Choices, Settings};
use publish::Design;
use rustc_hash::FxHashMap;

pub use self::deliver::{Delivery, deliver};
pub use self::dictionary::dictionary_file;
pub use self::reader::Mistake;
use self::reader::TomlReader;
use self::recipe::Recipe;

pub const FILE_NAME: &str = "puzzle-ls.toml";

/// The default stands for the absence of a project file.
#[derive(Debug, Default)]
pub struct Project {
    /// The path of the project file.
    pub path: PathBuf,
    pub text: String,
    /// A key with a mistake is ignored, and the others still count.
    pub mistakes: Vec<Mistake>,
    /// Equal as long as the file, and what it names, stay the same.
    pub fingerprint: u128,
    book: Design,
    recipes: Vec<Recipe>,
    choices: Choices,
    dictionary_path: Option<PathBuf>,
}

impl Project {
    fn read(path: PathBuf) -> Project {
        let mut project = Project::default();
        let folder = path.parent().unwrap_or(&path);
        let mut reader = TomlReader::new(folder);
        // Its mistakes are quoted, so it must not be a way into the user's other files.
        let text = match disk::real(folder).is_ok_and(|real| files::leaves(&path, &real)) {
            true => Err("it is a link that leads out of its folder".into()),
            false => files::read_setting(&path),
        };
        match text {
            Ok(text) => {
                reader.document(&text, keys::PROJECT, &mut project);
                project.text = text;
            }
            Err(cause) => reader.complain(0..0, format!("this file cannot be read: {cause}")),
        }
        let mistakes = reader.finish();
        let dictionary = project.dictionary_path().map(files::stamp);
        let fingerprint = fingerprint(|it| (&path, &project.text, &mistakes, dictionary).hash(it));
        Project { path, mistakes, fingerprint, ..project }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path.parent()
    }

    /// The whole book if what is exported is the project's own folder, and else a proof.
    pub fn design(&self, exported_folder: Option<&Path>) -> Design {
        let folder = exported_folder.and_then(|folder| disk::real(folder).ok());
        if folder.is_some() && folder.as_deref() == self.folder() {
            self.book.clone()
        } else {
            self.book.proof()
        }
    }

    /// Generates the chapters that have no file yet. `note` is told of each.
    pub fn write_missing_chapters(
        &self,
        workshop: Workshop,
        mut note: impl FnMut(String),
    ) -> Result<(), String> {
        for recipe in &self.recipes {
            recipe.follow(workshop)?.into_iter().for_each(&mut note);
        }
        Ok(())
    }

    pub fn dictionary_path(&self) -> Option<&Path> {
        self.dictionary_path.as_deref()
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.choices.time_limit
    }

    /// The project's settings replace the defaults, and `overrides` replace both.
    pub fn settings(&self, defaults: Settings, overrides: &Choices) -> Settings {
        defaults.with(&self.choices).with(overrides)
    }
}

/// Finds the project of each file, and reads each project file once.
#[derive(Default)]
pub struct Projects {
    by_folder: FxHashMap<PathBuf, Arc<Project>>,
    /// One that has not changed is used again, with the dictionary that it may have loaded.
    earlier: Vec<Arc<Project>>,
}

impl Projects {
    /// Looks at the disk afresh.
    pub fn after(earlier: Vec<Arc<Project>>) -> Projects {
        Projects { earlier, ..Projects::default() }
    }

    /// Each project file that has been found.
    pub fn found(&self) -> Vec<Arc<Project>> {
        let is_own =
            |(folder, project): &(&PathBuf, &Arc<Project>)| project.folder() == Some(folder);
        self.by_folder.iter().filter(is_own).map(|(_, project)| project.clone()).collect()
    }

    /// The nearest project file at or above a folder, whose path must be absolute.
    pub fn of_folder(&mut self, folder: &Path) -> Arc<Project> {
        if let Some(known) = self.by_folder.get(folder) {
            return known.clone();
        }
        let path = folder.join(FILE_NAME);
        let project = match folder.parent() {
            _ if disk::link_status(&path).is_ok() => {
                let read = Project::read(path);
                let same = self.earlier.iter().find(|it| it.fingerprint == read.fingerprint);
                same.cloned().unwrap_or_else(|| Arc::new(read))
            }
            Some(parent) => self.of_folder(parent),
            None => Arc::default(),
        };
        self.by_folder.insert(folder.to_owned(), project.clone());
        project
    }

    pub fn of_file(&mut self, path: &Path) -> Arc<Project> {
        self.of_folder(path.parent().unwrap_or(path))
    }
}
