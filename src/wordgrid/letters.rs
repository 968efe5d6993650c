//! Text in the form in which it is matched: without case, in one normal form and one width.

use caseless::Caseless;
use syntax::is_space;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

pub type Letters = Vec<char>;

/// In both cases. It is spelt `ss` unless it is among the exceptions.
pub const SHARP_S: [char; 2] = ['ß', 'ẞ'];

/// How letters with accents are spelt in cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accents {
    pub are_ignored: bool,
    /// The letters that have a spelling of their own, which may be the letter itself.
    pub(crate) exceptions: Vec<(char, Letters)>,
}

impl Accents {
    pub const COUNT: Accents = Accents { are_ignored: false, exceptions: Vec::new() };
    pub(crate) const IGNORE: Accents = Accents { are_ignored: true, exceptions: Vec::new() };

    /// Every letter stands for itself, even ß.
    pub fn with_sharp_s() -> Accents {
        Accents { are_ignored: false, exceptions: vec![('ß', vec!['ß'])] }
    }

    pub fn keeps_sharp_s(&self) -> bool {
        self.exceptions.iter().any(|&(letter, _)| letter == 'ß')
    }

    /// The letters of a cell.
    pub fn fold(&self, text: &str) -> Letters {
        let visible = text
            .chars()
            .filter(|&c| !c.is_control() && !matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{ad}'));
        if text.is_ascii() {
            let mut letters = Vec::with_capacity(text.len());
            letters.extend(visible.map(|c| c.to_ascii_lowercase()));
            return letters;
        }
        if text.contains(SHARP_S) && self.keeps_sharp_s() {
            return Vec::from_iter(text.split(SHARP_S).map(|part| self.fold(part))).join(&'ß');
        }
        let folded = visible.flat_map(in_usual_width).nfd().default_case_fold().nfc();
        if *self == Accents::COUNT {
            return folded.collect();
        }
        let mut letters = Letters::new();
        for letter in folded {
            match self.exceptions.iter().find(|&&(exception, _)| exception == letter) {
                Some((_, spelling)) => letters.extend(spelling),
                None if self.are_ignored => letters.extend(letter.nfd().filter_map(plain)),
                None => letters.push(letter),
            }
        }
        letters.into_iter().nfc().collect()
    }

    /// The letters of an entry, without the marks that take no cell.
    pub fn fold_entry(&self, text: &str) -> Letters {
        let mut letters = self.fold(text);
        letters.retain(|&c| {
            !is_space(c) && !matches!(c, '-' | '‐' | '‑' | '–' | '\'' | '’' | 'ʼ' | '‘' | '.')
        });
        letters
    }

    /// The letters that an entry takes in a new grid, which has no punctuation and no points.
    pub fn fold_bare(&self, text: &str) -> Letters {
        let mut letters = self.fold_entry(text);
        letters.retain(|&c| !is_punctuation(c) && !is_point(c));
        letters
    }
}

/// East Asian text has wide forms of A to Z, and narrow ones of kana.
fn in_usual_width(c: char) -> impl Iterator<Item = char> {
    if matches!(c, '\u{ff01}'..='\u{ffee}') { c.nfkd() } else { c.nfd() }
}

/// `#`, `+` and the like are symbols, without which C# and C++ would be C.
pub(crate) fn is_punctuation(c: char) -> bool {
    match c {
        '#' | '$' | '+' | '<' | '=' | '>' | '^' | '|' | '~' => false,
        '¡' | '¿' | '«' | '»' | '‹' | '›' | '“' | '”' | '„' | '…' | '—' | '؟' | '।' => {
            true
        }
        '־' | '׳' | '״' | '。' | '・' | '「' | '」' => true,
        _ => c.is_ascii_punctuation(),
    }
}

/// Whether it is one of the marks above and below Hebrew and Arabic letters, which everyday writing
/// leaves out.
pub(super) fn is_point(c: char) -> bool {
    matches!(c, '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{652}' | '\u{670}') && is_combining_mark(c)
}

/// Nothing for an accent. Some letters have theirs built in, and Hebrew has final forms.
fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{300}'..='\u{36f}' => return None,
        'đ' => 'd',
        'ħ' => 'h',
        'ı' => 'i',
        'ł' => 'l',
        'ø' => 'o',
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        _ => c,
    })
}

/// The characters of `text`, with each accent joined to its letter.
pub fn composed(text: &str) -> impl Iterator<Item = char> {
    text.nfc()
}

pub fn without_accents(letters: &[char]) -> Letters {
    Accents::IGNORE.fold(&String::from_iter(letters))
}

/// The bare letters, of which a Korean syllable has several.
pub(super) fn without_marks(letters: &[char]) -> impl Iterator<Item = char> {
    letters.iter().copied().nfd().filter(|&c| !is_combining_mark(c))
}

/// What the word's cells spell from last to first.
pub(super) fn reversed(letters: &[char]) -> Letters {
    clusters(letters).into_iter().rev().flatten().copied().collect()
}

/// The letters that each cell would take, were they written into a grid.
pub fn clusters(letters: &[char]) -> Vec<&[char]> {
    if letters.iter().all(char::is_ascii) {
        return letters.chunks(1).collect();
    }
    let mut rest = letters;
    let text = String::from_iter(letters);
    signs(&text).filter_map(|sign| rest.split_off(..sign.chars().count())).collect()
}

/// The grapheme clusters of `text`, except that a mark never starts one. Unicode sets some vowel
/// signs apart from their consonant, above all in Burmese.
pub(super) fn signs(text: &str) -> impl Iterator<Item = &str> {
    let mut graphemes = text.grapheme_indices(true).peekable();
    std::iter::from_fn(move || {
        let (start, _) = graphemes.next()?;
        while graphemes.next_if(|(_, next)| next.starts_with(is_combining_mark)).is_some() {}
        Some(&text[start..graphemes.peek().map_or(text.len(), |&(end, _)| end)])
    })
}

/// The letter case that a grid or an entry is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Case {
    #[default]
    Upper,
    Lower,
}

impl Case {
    pub const NAMES: [(&'static str, Case); 2] = [("upper", Case::Upper), ("lower", Case::Lower)];

    pub fn of(text: &str) -> Case {
        let sample = &text[..text.floor_char_boundary(8000)];
        let vote = |is_lower: bool, is_upper: bool| i32::from(is_lower) - i32::from(is_upper);
        let votes: i32 = match sample.is_ascii() {
            true => sample
                .bytes()
                .map(|it| vote(it.is_ascii_lowercase(), it.is_ascii_uppercase()))
                .sum(),
            false => sample.chars().map(|it| vote(it.is_lowercase(), it.is_uppercase())).sum(),
        };
        if votes > 0 { Case::Lower } else { Case::Upper }
    }

    /// The text of a cell, which is a dot if it has no letters.
    pub fn cell(self, letters: &[char]) -> String {
        if letters.is_empty() { ".".into() } else { self.write(letters) }
    }

    pub fn write(self, letters: &[char]) -> String {
        let write = |&letter: &char| if self == Case::Upper { capital(letter) } else { letter };
        letters.iter().map(write).collect()
    }
}

/// A letter stays small if its capital would not fold back to it, as with the dotless i.
fn capital(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    match (upper.next(), upper.next()) {
        (Some(capital), None) if capital.to_lowercase().eq([letter]) => capital,
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_normal_form_do_not_count() {
        let fold = |text| Accents::COUNT.fold_entry(text);
        for (a, b) in [
            ("Straße", "STRASSE"),
            ("ΟΔΟΣ", "οδος"),
            ("ＣＡＴ", "cat"),
            ("ｶﾞﾑ", "ガム"),
            ("E\u{301}", "é"),
            ("rock 'n'-roll", "ROCKNROLL"),
        ] {
            assert_eq!(fold(a), fold(b));
        }
        assert_ne!(fold("é"), fold("e"));
        assert_eq!(String::from_iter(Accents::IGNORE.fold("ÉŁØİı")), "eloii");
    }

    #[test]
    fn what_is_written_folds_back() {
        for text in ["ıiß", "οδος", "ǆé", "किता"] {
            let letters = Accents::COUNT.fold(text);
            assert_eq!(Accents::COUNT.fold(&Case::Upper.write(&letters)), letters);
        }
        assert_eq!(clusters(&Accents::COUNT.fold("किता")).len(), 2);
    }

    #[test]
    fn an_exception_keeps_a_letter_or_spells_it_out() {
        let exceptions = vec![('ñ', vec!['ñ']), ('ä', vec!['a', 'e'])];
        let fold = |are_ignored| {
            let accents = Accents { are_ignored, exceptions: exceptions.clone() };
            String::from_iter(accents.fold("N\u{303}andú BÄR"))
        };
        assert_eq!([fold(true), fold(false)], ["ñandu baer", "ñandú baer"]);
    }

    #[test]
    fn a_burmese_vowel_sign_stays_with_its_consonant() {
        assert_eq!(Vec::from_iter(signs("ကျားငါး")), ["ကျား", "ငါး"]);
    }
}
