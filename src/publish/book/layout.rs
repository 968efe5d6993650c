//! The order of a book's pages.

use std::path::PathBuf;

use base::Phrase;
use typeset::{Bookmark, Size, Style, Typesetter};

use super::matter::{BODY_TYPE, Matter, TitleLines};
use super::pages::Pages;
use super::{Plates, shared_rules};
use crate::block::Block;
use crate::copy::{ChapterCopy, Manuscript, PuzzleCopy};
use crate::design::{AnswersPlace, Design, RulesPlace};
use crate::export::Warning;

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
    pub(super) fn warn(&mut self, puzzle: &Puzzle, message: String) {
        if self.warnings.iter().all(|it| it.message != message) {
            self.warnings.push(Warning { place: Some(puzzle.place.clone()), message });
        }
    }
}

impl<'a> Layout<'a> {
    pub(super) fn run(mut self) -> Body {
        let (design, manuscript) = (self.design, self.manuscript);
        if design.answers == AnswersPlace::Only {
            self.answers(&mut manuscript.puzzles().collect());
            return self.body;
        }
        let head = self.head();
        self.prose(&design.front);
        let (mut first, mut waiting) = (1, Vec::new());
        for chapter in &manuscript.chapters {
            self.chapter(chapter, first, &head, &mut waiting);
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
        (head, rules_in_head): &(Block, Vec<&'a str>),
        waiting: &mut Vec<&'a Puzzle<'a>>,
    ) {
        let design = self.design;
        let shared = match design.has_rules_for_chapters() {
            true => shared_rules::shared(&Vec::from_iter(&copy.puzzles)),
            false => rules_in_head.clone(),
        };
        let is_named = design.is_bound()
            && (self.manuscript.chapters.len() > 1 || copy.chapter.title.is_some());
        let name = is_named.then(|| copy.chapter.name());
        if design.is_bound() {
            self.opening(copy, name.as_deref(), first, &shared);
        }
        let running_title =
            name.clone().or(design.title.clone()).filter(|_| design.is_bound()).unwrap_or_default();
        let footer = (design.is_bound() || !self.manuscript.is_single).then_some(&*running_title);
        // Loose sheets of several files simply follow each other, unless answers come between.
        let follows_answers = matches!(design.answers, AnswersPlace::Chapter | AnswersPlace::Page);
        if design.is_bound() || first == 1 || follows_answers {
            self.body.pages.start_run(head.clone(), footer);
        }
        let mut bookmarks = Vec::new();
        for puzzle in &copy.puzzles {
            let has_rules = design.rules != Some(RulesPlace::Nowhere);
            let rules =
                if has_rules { shared_rules::left_for(puzzle, &shared) } else { String::new() };
            let blocks =
                self.puzzle(puzzle, &rules, copy.chapter.per_page.unwrap_or(design.per_page));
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
        let numbers = [first, first + copy.puzzles.len() - 1];
        let is_counted = name.is_some()
            && copy.puzzles.len() > 1
            && copy.puzzles[0].heading.name
                == format!("{} {first}", wording.translation("Puzzle").unwrap_or_default());
        let range = is_counted.then(|| {
            wording.say(&Phrase::with("Puzzles {0} to {1}", numbers.map(Phrase::verbatim)))
        });
        if let Some(title) = name.or(wording.own_label("How to play")) {
            let lines = TitleLines { title, second: range.as_deref(), author: None };
            let mut block = lines.set((2.4 * em).min(32.0), em, room, self.typesetter);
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
}
