//! The open documents.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use base::{Cancel, Task};
use ide::{Cache, Document, Env, Language, ReportCache, Settings, Streak};
use project::Project;
use project::disk;
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types::{Position, Url};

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
    document: OnceLock<Document>,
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
        }
    }

    /// A copy to make the next revision from.
    pub(super) fn successor(&self) -> Revision {
        Revision {
            uri: self.uri.clone(),
            buffer: self.buffer.clone(),
            project: self.project.clone(),
            settings: self.settings.clone(),
            superseded: Cancel::default(),
            shared: self.shared.clone(),
            document: OnceLock::new(),
            ..*self
        }
    }

    /// Made by the first worker that needs it, so that an edit itself copies no text.
    pub(super) fn document(&self) -> &Document {
        self.document.get_or_init(|| {
            if self.is_lost || self.buffer.rope.len_bytes() > MAX_MIB << 20 {
                Document::too_large(self.language, MAX_MIB)
            } else {
                Document::new(String::from(&self.buffer.rope), self.language)
            }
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
