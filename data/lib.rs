//! The word lists, tables and fonts that are built into the program. Each file says where it comes from.

/// A language on each line, with its letters and how common they are.
pub static ALPHABETS: &str = include_str!("alphabets.txt");
/// The dictionary, a word on each line.
pub static ENGLISH_WORDS: &str = include_str!("english.txt");
/// Lines of `language|grade|words`, which `build.rs` makes.
pub static OFFENSIVE_WORDS: &str = include_str!(concat!(env!("OUT_DIR"), "/offensive.txt"));
/// The corrections that went into them.
pub static OFFENSIVE_CORRECTIONS: &str = include_str!("offensive.txt");
/// What is printed for a solver, in other languages than English.
pub static TRANSLATIONS: &str = include_str!("translations.txt");
/// Inter, in regular, bold and italic.
pub static FONTS: [&[u8]; 3] = [
    include_bytes!("fonts/Inter-Regular.ttf"),
    include_bytes!("fonts/Inter-Bold.ttf"),
    include_bytes!("fonts/Inter-Italic.ttf"),
];
