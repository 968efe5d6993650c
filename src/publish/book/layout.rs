//! The order of a book's pages.

use std::path::PathBuf;

use typeset::{Bookmark, Size, Style, Typesetter};

use super::Plates;
use super::matter::{BODY_TYPE, Matter, display};
use super::pages::Pages;
use super::shared_rules::SharedRules;
use crate::block::{Block, Pattern};
use crate::copy::{ChapterCopy, Manuscript, PuzzleCopy};
use crate::design::{AnswersPlace, Design};
use crate::export::Warning;
use crate::measures::PerPage;

pub(super) type Puzzle<'a> = PuzzleCopy<'a, Plates>;

/// The pages from page 1 on.
pub(super) struct Body {
    pub(super) pages: Pages,
    pub(super) bookmarks: Vec<Bookmark>,
    pub(super) warnings: Vec<Warning>,
}

pub(super) struct Layout<'a> {
    pub(super) design: &'a Design,
    pub(super) manuscript: &'a Manuscript<'a, Plates>,
    pub(super) matter: &'a Matter,
    pub(super) typesetter: &'a mut Typesetter,
    pub(super) body: Body,
}

impl Body {
    pub(super) fn new(room: Size) -> Body {
        Body { pages: Pages::new(room), bookmarks: Vec::new(), warnings: Vec::new() }
    }

    /// For what starts on the next page.
    fn mark(&mut self, title: String) {
        self.bookmarks.push(Bookmark {
            title,
            page: self.pages.leaves.len(),
            children: Vec::new(),
        });
    }

    /// Each warning is given for the first puzzle that it applies to.
    fn warn(&mut self, puzzle: &Puzzle, message: String) {
        if self.warnings.iter().all(|it| it.message != message) {
            self.warnings.push(Warning { place: Some(puzzle.place.clone()), message });
        }
    }
}

impl<'a> Layout<'a> {
    pub(super) fn run(mut self) -> Body {
        let (design, manuscript) = (self.design, self.manuscript);
        self.prose(&design.front);
        let (mut first, mut waiting) = (1, Vec::new());
        for chapter in &manuscript.chapters {
            self.chapter(chapter, first, &mut waiting);
            first += chapter.puzzles.len();
            if design.answers != AnswersPlace::End {
                self.answers(&mut waiting);
            }
        }
        if waiting.iter().any(|it| !it.content.keys.is_empty()) {
            if design.is_bound() {
                self.body.pages.turn_to_right();
            }
            self.body.mark(manuscript.wording.label("Answers").into());
            self.answers(&mut waiting);
        }
        self.prose(&design.back);
        if design.is_bound() {
            self.body.pages.turn_to_right();
        }
        self.body
    }

    /// Each file starts a page, and the first is on the right.
    fn prose(&mut self, files: &[PathBuf]) {
        if !files.is_empty() {
            self.body.pages.turn_to_right();
        }
        for prose in files.iter().map(|path| self.matter.of(path)) {
            self.body.pages.start_run(Block::default(), Some(&prose.title().unwrap_or_default()));
            prose.title().into_iter().for_each(|title| self.body.mark(title));
            prose.set(self.design.type_size(BODY_TYPE), &mut self.body.pages, self.typesetter);
        }
    }

    /// `waiting` gets the puzzles whose answers are still to come.
    fn chapter(
        &mut self,
        copy: &'a ChapterCopy<'a, Plates>,
        first: usize,
        waiting: &mut Vec<&'a Puzzle<'a>>,
    ) {
        let design = self.design;
        let shared = SharedRules::of(&copy.puzzles, design.rules_place());
        let is_named = design.is_bound()
            && (self.manuscript.chapters.len() > 1 || copy.chapter.title.is_some());
        let name = is_named.then(|| copy.chapter.name());
        if design.is_bound() {
            self.opening(copy, name.as_deref(), first, &shared.sentences);
        }
        let running_title = name.clone().or(design.title.clone()).unwrap_or_default();
        let footer = (design.is_bound() || !self.manuscript.is_single || design.title.is_some())
            .then_some(&*running_title);
        let head =
            if design.has_name_line { self.name_line(&copy.puzzles[0]) } else { Block::default() };
        // Loose sheets of several files simply follow each other.
        if design.is_bound()
            || first == 1
            || design.answers != AnswersPlace::End && design.answers != AnswersPlace::Nowhere
        {
            self.body.pages.start_run(head.clone(), footer);
        }
        let mut bookmarks = Vec::new();
        for puzzle in &copy.puzzles {
            let blocks = self.puzzle(
                puzzle,
                &shared.left_for(puzzle),
                copy.chapter.per_page.unwrap_or(design.per_page),
            );
            if design.answers == AnswersPlace::Page && !self.body.pages.has_room_for(&blocks[0]) {
                self.answers(waiting);
                self.body.pages.start_run(head.clone(), footer);
            }
            let page = self.body.pages.leaves.len()
                - usize::from(self.body.pages.has_room_for(&blocks[0]));
            bookmarks.push(Bookmark {
                title: puzzle.heading.in_full(),
                page,
                children: Vec::new(),
            });
            blocks.into_iter().for_each(|block| self.body.pages.add(block));
            waiting.push(puzzle);
        }
        match self.body.bookmarks.last_mut().filter(|_| is_named) {
            Some(chapter) => chapter.children = bookmarks,
            None => self.body.bookmarks.extend(bookmarks),
        }
    }

    /// A book of one file without a chapter's name has such a page only for its rules.
    fn opening(
        &mut self,
        copy: &ChapterCopy<Plates>,
        name: Option<&str>,
        first: usize,
        rules: &[&str],
    ) {
        let (pages, em) = (&mut self.body.pages, self.design.type_size(BODY_TYPE));
        let introduction = copy.chapter.introduction.as_deref().map(|path| self.matter.of(path));
        pages.turn_to_right();
        if name.is_none() && rules.is_empty() && introduction.is_none() {
            return;
        }
        pages.start_run(Block::default(), None);
        let (room, wording) = (pages.room(), copy.puzzles[0].wording);
        let last = first + copy.puzzles.len() - 1;
        let is_counted =
            copy.puzzles.len() > 1 && copy.puzzles[0].heading.name.ends_with(&format!(" {first}"));
        let range = format!("{first}–{last}");
        if let Some(title) = name.or(wording.own_label("How to play")) {
            let range = (is_counted && name.is_some()).then_some(range.as_str());
            let mut block = display(title, (2.4 * em).min(32.0), range, room, em, self.typesetter);
            block.height += 2.0 * em;
            self.body.mark(title.into());
            self.body.pages.add(block);
        }
        if let Some(prose) = introduction {
            prose.set(em, &mut self.body.pages, self.typesetter);
        }
        for sentence in rules {
            let paragraph = self.typesetter.paragraph(sentence, Style::body(em), room.width);
            self.body.pages.flow(0.7 * em, Block::default(), paragraph);
        }
    }

    fn name_line(&mut self, puzzle: &Puzzle) -> Block {
        let (width, style) =
            (self.body.pages.room().width, Style::body(self.design.type_size(BODY_TYPE)));
        let mut block = Block::empty(width);
        for (label, start, end) in [("Name", 0.0, 0.6), ("Date", 0.64, 1.0)] {
            let (start, end, em) = (start * width, end * width, style.size);
            let label = self.typesetter.paragraph(puzzle.wording.label(label), style, end - start);
            let rule_start = start + label.used_width() + em / 2.0;
            block.put((start, em / 2.0), Block::text(label));
            block.put(
                (rule_start, em / 2.0 + style.baseline()),
                Block::rule(end - rule_start, Pattern::Solid),
            );
        }
        block.height += 1.2 * style.size;
        block
    }

    /// Warns if it has had to be given more room than was asked for, and passes a complaint on.
    pub(super) fn judge(
        &mut self,
        puzzle: &Puzzle,
        what: &str,
        (asked, given): (PerPage, PerPage),
        complaint: Option<String>,
    ) {
        if asked != given {
            let count = asked.count();
            let message = format!(
                "this {what} would be too small to read with {count} on a page, so it was given more room"
            );
            self.body.warn(puzzle, message);
        }
        complaint.into_iter().for_each(|message| self.body.warn(puzzle, message));
    }
}
