//! The open documents.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use base::{Cancel, Task};
use ide::{Cache, Document, Env, Language, ReportCache, Settings, Streak};
use project::Project;
use project::disk;
use serde::{Deserialize, Serialize};
use syntax::Span;
use tower_lsp::lsp_types::{Position, Range, Url};

use super::capabilities::ClientCapabilities;
use super::configuration::Configuration;
use super::pool::DocumentId;
use super::positions::Buffer;
use super::transport::uris;

const MAX_MIB: usize = 16;

/// A snapshot of a document and its settings. Work holds on to it, and never waits for the document
/// itself.
pub(super) struct Revision {
    pub(super) uri: Url,
    pub(super) version: i32,
    pub(super) language: Language,
    pub(super) buffer: Buffer,
    /// Set by an edit that was too large to read, until the whole text is sent again.
    pub(super) is_lost: bool,
    pub(super) file: FileState,
    /// Where the last edit ended. Opening the document clears it, and so does saving it by hand.
    pub(super) cursor: Option<usize>,
    pub(super) client: ClientCapabilities,
    pub(super) project: Arc<Project>,
    pub(super) settings: Arc<Settings>,
    /// Set when another revision takes its place.
    pub(super) superseded: Cancel,
    pub(super) shared: Arc<SharedState>,
    document: OnceLock<Arc<Document>>,
    earlier: Mutex<Option<Earlier>>,
}

/// The document of an earlier revision, which is edited if nothing else needs it any more.
struct Earlier {
    document: Arc<Document>,
    /// The bytes at its start that no edit has touched since.
    front: usize,
    /// The same for its end.
    back: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileState {
    OnDisk,
    NotOnDisk,
    /// Deleted or renamed since the last edit. An editor may keep such a document open for ever,
    /// even without a tab, so it is left out of all checks.
    Gone,
}

/// What the revisions of a document share.
#[derive(Default)]
pub(super) struct SharedState {
    pub(super) id: DocumentId,
    /// The real path, if the document is a file.
    pub(super) path: Option<PathBuf>,
    pub(super) report_cache: ReportCache,
    pub(super) cache: Arc<Cache>,
    /// Held while diagnostics are computed, so that a burst of edits takes one thread.
    pub(super) turn: tokio::sync::Mutex<()>,
    /// Whether the last check was over in a moment.
    pub(super) was_brief: AtomicBool,
    /// The version to which a gesture in the preview has been made. That edit is not typing.
    pub(super) gesture: Mutex<Option<i32>>,
    /// Set while the author fills in a grid key by key.
    pub(super) streak: Mutex<Option<Streak>>,
}

/// A place in one version of a document, which a client hands back later.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Bookmark {
    /// Not called `uri`, so that an alias stays one on its way through the client.
    pub(super) document: Url,
    /// None if it holds for every version.
    pub(super) version: Option<i32>,
    pub(super) position: Position,
}

impl Revision {
    pub(super) fn first(
        uri: Url,
        language: Language,
        text: &str,
        project: Arc<Project>,
        configuration: &Configuration,
        shared: SharedState,
    ) -> Revision {
        let is_on_disk = shared.path.as_ref().is_some_and(|path| disk::exists(path));
        Revision {
            uri,
            version: 0,
            language,
            buffer: Buffer { rope: text.into(), encoding: configuration.client.encoding },
            client: configuration.client,
            is_lost: false,
            file: if is_on_disk { FileState::OnDisk } else { FileState::NotOnDisk },
            cursor: None,
            settings: configuration.settings(&project),
            project,
            superseded: Cancel::default(),
            shared: Arc::new(shared),
            document: OnceLock::new(),
            earlier: Mutex::default(),
        }
    }

    /// A copy to make the next revision from.
    pub(super) fn successor(&self) -> Revision {
        let own = self.document.get().map(|document| Earlier {
            document: document.clone(),
            front: document.text.len(),
            back: document.text.len(),
        });
        Revision {
            uri: self.uri.clone(),
            buffer: self.buffer.clone(),
            project: self.project.clone(),
            settings: self.settings.clone(),
            superseded: Cancel::default(),
            shared: self.shared.clone(),
            document: OnceLock::new(),
            earlier: own.or_else(|| self.take_earlier()).into(),
            ..*self
        }
    }

    fn take_earlier(&self) -> Option<Earlier> {
        self.earlier.lock().ok()?.take()
    }

    /// Without a range, the text replaces all.
    pub(super) fn replace(&mut self, range: Option<Range>, text: &str) {
        let end = self.buffer.replace(range, text);
        let earlier = self.take_earlier().filter(|_| range.is_some()).map(|it| Earlier {
            front: it.front.min(end - text.len()),
            back: it.back.min(self.buffer.rope.len_bytes() - end),
            ..it
        });
        (self.cursor, self.earlier) = (Some(end), earlier.into());
    }

    /// Made by the first worker that needs it, so that an edit itself copies no text.
    pub(super) fn document(&self) -> &Document {
        let rope = &self.buffer.rope;
        let edited = |Earlier { document, front, back }| {
            let document: Document =
                Arc::into_inner(document).filter(|it: &Document| it.refusal.is_none())?;
            let back = usize::min(back, document.text.len() - front);
            let inserted = String::from(rope.byte_slice(front..rope.len_bytes() - back));
            let replaced = Span::new(front, document.text.len() - back);
            Some(document.with_edit(replaced, &inserted))
        };
        self.document.get_or_init(|| {
            Arc::new(match self.take_earlier() {
                _ if self.is_lost || rope.len_bytes() > MAX_MIB << 20 => {
                    Document::too_large(self.language, MAX_MIB)
                }
                earlier => earlier
                    .and_then(edited)
                    .unwrap_or_else(|| Document::new(rope.into(), self.language)),
            })
        })
    }

    pub(super) fn bookmark(&self, offset: usize) -> Bookmark {
        let position = self.buffer.position(offset);
        Bookmark { document: self.uri.clone(), version: Some(self.version), position }
    }

    pub(super) fn env<'a>(&'a self, task: &'a dyn Task) -> Env<'a> {
        Env::new(&self.settings, task).with_cache(&self.shared.cache).with_cursor(self.cursor)
    }
}

/// By the client's name for it, or else by the extension.
pub(super) fn language(id: &str, uri: &Url) -> Option<Language> {
    Language::named(id)
        .or_else(|| Language::named(uris::original(uri.as_str()).rsplit_once('.')?.1))
}
