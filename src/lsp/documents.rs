//! The open documents.

use std::sync::{Arc, OnceLock};

use tower_lsp::lsp_types::Url;

use super::positions::Buffer;
use crate::base::Cancel;
use crate::ide::{Cache, Document, Effort, Env, Language, Memo, Settings};

const MOST_MIB: usize = 16;

/// One state of a document under one state of the settings. Work holds on to it, and never waits
/// for the document itself.
pub(super) struct Revision {
    pub(super) uri: Url,
    pub(super) version: i32,
    pub(super) language: Language,
    pub(super) buffer: Buffer,
    /// Set by an edit that was too large to read, until the whole text is sent again.
    pub(super) is_lost: bool,
    pub(super) settings: Arc<Settings>,
    /// Set when another revision takes its place.
    pub(super) superseded: Cancel,
    pub(super) lasting: Arc<Lasting>,
    document: OnceLock<Document>,
}

/// What the revisions of a document share.
#[derive(Default)]
pub(super) struct Lasting {
    pub(super) memo: Memo,
    pub(super) cache: Arc<Cache>,
    /// Held while diagnostics are computed, so that a burst of edits takes one thread.
    pub(super) turn: tokio::sync::Mutex<()>,
}

impl Revision {
    pub(super) fn first(
        uri: Url,
        version: i32,
        language: Language,
        buffer: Buffer,
        settings: Arc<Settings>,
        cache: Arc<Cache>,
    ) -> Revision {
        let (superseded, document, lasting) =
            (Cancel::default(), OnceLock::new(), Arc::new(Lasting { cache, ..Lasting::default() }));
        Revision {
            uri,
            version,
            language,
            buffer,
            is_lost: false,
            settings,
            superseded,
            lasting,
            document,
        }
    }

    /// A copy to make the next revision from.
    pub(super) fn successor(&self) -> Revision {
        let (uri, buffer, settings, lasting) =
            (self.uri.clone(), self.buffer.clone(), self.settings.clone(), self.lasting.clone());
        Revision {
            uri,
            buffer,
            settings,
            lasting,
            superseded: Cancel::default(),
            document: OnceLock::new(),
            ..*self
        }
    }

    pub(super) fn document(&self) -> &Document {
        self.document.get_or_init(|| {
            match self.is_lost || self.buffer.rope.len_bytes() > MOST_MIB << 20 {
                true => Document::too_large(self.language, MOST_MIB),
                false => Document::new(String::from(&self.buffer.rope), self.language),
            }
        })
    }

    pub(super) fn env<'a>(&'a self, cancel: &'a Cancel, effort: Effort) -> Env<'a> {
        Env { settings: &self.settings, cancel, cache: Some(&self.lasting.cache), effort }
    }
}

/// By the client's name for it, or else by the extension.
pub(super) fn language(id: &str, uri: &Url) -> Option<Language> {
    Language::named(id)
        .or_else(|| Language::named(super::messages::original(uri.as_str()).rsplit_once('.')?.1))
}
