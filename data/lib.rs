//! The word lists, tables and fonts that are built into the program. Each file says where it comes from.

/// A language on each line, with its letters and how common they are.
pub static ALPHABETS: &str = include_str!("alphabets.txt");
/// Lines of `language|grade|words`, which `build.rs` makes.
pub static OFFENSIVE_WORDS: &str = include_str!(concat!(env!("OUT_DIR"), "/offensive.txt"));
/// The corrections that went into them.
pub static OFFENSIVE_CORRECTIONS: &str = include_str!("offensive.txt");
/// What is printed for a solver, in other languages than English.
pub static TRANSLATIONS: &str = include_str!("translations.txt");

pub use self::large::{english_words, fonts};

#[cfg(not(target_family = "wasm"))]
mod large {
    /// The dictionary, a word on each line.
    pub fn english_words() -> &'static str {
        static WORDS: &str = include_str!("english.txt");
        WORDS
    }

    /// Inter, in regular, bold and italic.
    pub fn fonts() -> [&'static [u8]; 3] {
        static FONTS: [&[u8]; 3] = [
            include_bytes!("fonts/Inter-Regular.ttf"),
            include_bytes!("fonts/Inter-Bold.ttf"),
            include_bytes!("fonts/Inter-Italic.ttf"),
        ];
        FONTS
    }
}

/// A browser fetches these when they are first needed. Without them an answer would be wrong, so the
/// module ends, and its host says why.
#[cfg(target_family = "wasm")]
mod large {
    use std::sync::OnceLock;

    pub fn english_words() -> &'static str {
        static WORDS: OnceLock<&str> = OnceLock::new();
        WORDS.get_or_init(|| str::from_utf8(fetch("english.txt")).expect("the dictionary is text"))
    }

    pub fn fonts() -> [&'static [u8]; 3] {
        static FONTS: OnceLock<[&[u8]; 3]> = OnceLock::new();
        *FONTS
            .get_or_init(|| ["Inter-Regular.ttf", "Inter-Bold.ttf", "Inter-Italic.ttf"].map(fetch))
    }

    fn fetch(name: &str) -> &'static [u8] {
        base::js::ask("asset", name, &[]).unwrap_or_else(|cause| panic!("{cause}")).leak()
    }
}
