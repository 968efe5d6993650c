//! The diagnostic codes. Their names are public, and never change.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Information,
    Hint,
}

impl Severity {
    pub const ALL: [Severity; 4] =
        [Severity::Error, Severity::Warning, Severity::Information, Severity::Hint];

    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Information => "information",
            Severity::Hint => "hint",
        }
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $(Code::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Syntax "syntax" Error,
    RowLength "row-length" Error,
    RowCount "row-count" Error,
    BadSymbol "bad-symbol" Error,
    BadDirective "bad-directive" Error,
    MissingBox "missing-box" Error,
    MissingGrid "missing-grid" Error,
    TooLarge "too-large" Error,
    DuplicateDigit "duplicate-digit" Error,
    BrokenConstraint "broken-constraint" Error,
    WrongSolution "wrong-solution" Error,
    WordNotFound "word-not-found" Error,
    ForbiddenWord "forbidden-word" Error,
    WrongMessage "wrong-message" Error,
    NoTiling "no-tiling" Error,
    UnknownDirective "unknown-directive" Warning,
    Ambiguous "ambiguous" Warning,
    Undecided "undecided" Warning,
    NoSolution "no-solution" Warning,
    MultipleSolutions "multiple-solutions" Warning,
    GuessInFog "guess-in-fog" Warning,
    BrokenSymmetry "broken-symmetry" Warning,
    DuplicatePuzzle "duplicate-puzzle" Warning,
    SimilarPuzzle "similar-puzzle" Warning,
    RedundantRule "redundant-rule" Warning,
    RepeatedWord "repeated-word" Warning,
    DuplicateWord "duplicate-word" Warning,
    MissingClue "missing-clue" Warning,
    UnmarkedClues "unmarked-clues" Warning,
    NestedWord "nested-word" Warning,
    OffensiveWord "offensive-word" Warning,
    MultipleTilings "multiple-tilings" Warning,
    WrongDifficulty "wrong-difficulty" Information,
    ComparesDigits "compares-digits" Information,
    StaleMark "stale-mark" Information,
    Unfinished "unfinished" Information,
    GuessedEncoding "guessed-encoding" Information,
    MoreDiagnostics "more-diagnostics" Information,
}

impl Code {
    pub fn from_name(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name().eq_ignore_ascii_case(name))
    }
}
