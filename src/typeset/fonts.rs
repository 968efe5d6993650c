//! Which fonts there are, and the shapes of their glyphs.

use std::sync::Arc;

use fontique::{Blob, Collection, FontInfoOverride};
use parley::{FontData, FontFamilyName, GenericFamily, Language};
use skrifa::instance::{Location, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use tiny_skia::{Path, PathBuilder};
use unicode_script::{Script, UnicodeScript};

/// An installed font of the same name must not stand in for it.
const BUNDLED_FAMILY: &str = "Inter for puzzle-ls";

/// A font that an author has asked for.
pub enum FontChoice {
    File { name: String, bytes: Vec<u8> },
    Installed(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Letterforms {
    Usual,
    /// As they are taught: a round a, and an I and an l that differ. Only the bundled font has them.
    ForChildren,
}

/// The families to set text in, the most wanted first.
pub(crate) struct Families {
    pub(crate) names: Vec<String>,
    /// The family of each font that is not installed, by the id of its bytes.
    pub(crate) own: Vec<(u64, String)>,
    /// OpenType features, as CSS writes them.
    pub(crate) features: &'static str,
}

impl Families {
    pub(crate) fn register(
        choices: Vec<FontChoice>,
        letterforms: Letterforms,
        collection: &mut Collection,
    ) -> Result<Families, String> {
        let is_for_children = letterforms == Letterforms::ForChildren && choices.is_empty();
        let features = if is_for_children { "'cv05', 'cv08', 'cv11'" } else { "" };
        let mut families = Families { names: Vec::new(), own: Vec::new(), features };
        for choice in choices {
            match choice {
                FontChoice::File { name, bytes } => families
                    .add(bytes.into(), None, collection)
                    .ok_or(format!("{name} is not a TrueType or OpenType font"))?,
                FontChoice::Installed(name) if collection.family_id(&name).is_some() => {
                    families.names.push(name);
                }
                FontChoice::Installed(name) => return Err(not_installed(&name, collection)),
            }
        }
        for bytes in data::fonts() {
            families.add(Blob::new(Arc::new(bytes)), Some(BUNDLED_FAMILY), collection);
        }
        families.names.dedup();
        Ok(families)
    }

    /// Left to itself, a system may take any font that has a script, however ornate. Noto's are plain,
    /// and have whole alphabets, so that no word is set in two fonts.
    pub(crate) fn for_text(
        &self,
        text: &str,
        language: Option<Language>,
    ) -> Vec<FontFamilyName<'_>> {
        let noto = |script| match (script, language.as_ref().map(Language::language)) {
            (Script::Hangul, _) | (Script::Han, Some("ko")) => "Noto Sans CJK KR".into(),
            (Script::Hiragana | Script::Katakana, _) | (Script::Han, Some("ja")) => {
                "Noto Sans CJK JP".into()
            }
            (Script::Han, _) => "Noto Sans CJK SC".into(),
            _ => format!("Noto Sans {}", script.full_name()),
        };
        let mut scripts =
            Vec::from_iter(text.chars().filter(|c| !c.is_ascii()).map(|c| c.script()));
        // Han takes the font of any Japanese or Korean beside it.
        scripts.sort_by_key(|&script| (script == Script::Han, script.full_name()));
        scripts.dedup();
        let own = self.names.iter().map(|name| FontFamilyName::named(name));
        let installed =
            scripts.into_iter().map(|script| FontFamilyName::Named(String::into(noto(script))));
        own.chain(installed).chain([FontFamilyName::Generic(GenericFamily::SansSerif)]).collect()
    }

    fn add(
        &mut self,
        bytes: Blob<u8>,
        family_name: Option<&str>,
        collection: &mut Collection,
    ) -> Option<()> {
        let (id, naming) = (bytes.id(), FontInfoOverride { family_name, ..Default::default() });
        let (family, _) =
            *collection.register_fonts(bytes, Some(naming)).iter().min_by_key(|it| it.0)?;
        let name = collection.family_name(family)?.to_owned();
        self.own.push((id, name.clone()));
        self.names.push(name);
        Some(())
    }
}

fn not_installed(name: &str, collection: &mut Collection) -> String {
    let advice = match base::prose::nearest(name, collection.family_names()) {
        Some(meant) => format!("did you mean {meant}?"),
        None => "name an installed family, or a .ttf or .otf file".into(),
    };
    format!("the font {name} is not installed; {advice}")
}

/// One font, at one place on its axes if it is variable.
pub(crate) struct Face {
    /// Each face of a typesetter has its own.
    pub(crate) number: usize,
    pub(crate) data: FontData,
    pub(crate) axes: Vec<([u8; 4], f32)>,
}

impl Face {
    pub(crate) fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data.data.as_ref(), self.data.index).ok()
    }

    /// In ems, with y running down. A space has none, and nor has a glyph that is a picture.
    pub(crate) fn outline(&self, glyph: u32) -> Option<Path> {
        let font = self.font()?;
        let axes = self.axes.iter().map(|(tag, value)| (Tag::new(tag), *value));
        let location: Location = font.axes().location(axes);
        let em = f32::from(font.metrics(Size::unscaled(), &location).units_per_em);
        let mut pen = Pen { path: PathBuilder::new(), scale: 1.0 / em };
        let outline = font.outline_glyphs().get(GlyphId::new(glyph))?;
        outline
            .draw((Size::unscaled(), skrifa::instance::LocationRef::from(&location)), &mut pen)
            .ok()?;
        pen.path.finish()
    }
}

struct Pen {
    path: PathBuilder,
    scale: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x * self.scale, -y * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x * self.scale, -y * self.scale);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [x1, y1, x, y] = [x1, -y1, x, -y].map(|it| it * self.scale);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [x1, y1, x2, y2, x, y] = [x1, -y1, x2, -y2, x, -y].map(|it| it * self.scale);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
