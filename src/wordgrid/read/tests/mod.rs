mod brought;

use base::prose;
use syntax::Outline;

use super::entries::MAX_ENTRIES;
use super::*;
use crate::letters::Accents;

fn last_section(text: &str) -> ParsedChunk {
    let outline = Outline::new(text, &WordgridGrammar);
    read(&outline.source(text, *outline.chunks.last().unwrap()), &[])
}

/// The rows, the entries and the codes of the last section.
fn parts(text: &str) -> (String, Vec<&str>, Vec<&'static str>) {
    let chunk = last_section(text);
    let codes = chunk.problems.iter().map(|problem| problem.code.name()).collect();
    let Some(ParsedPuzzle { puzzle: Puzzle { grid, .. }, entries, .. }) = chunk.parsed else {
        return (String::new(), Vec::new(), codes);
    };
    let cell = |cell: usize| match grid.letters(cell) {
        [] => if grid.is_hole(cell) { "_" } else { "." }.to_owned(),
        [letter] => letter.to_string(),
        tile => format!("({})", String::from_iter(tile)),
    };
    let cells = Vec::from_iter(grid.cells().map(cell));
    let rows = prose::join(cells.chunks(grid.columns.max(1)).map(<[String]>::concat), "/");
    (rows, entries.iter().map(|it| it.0.span.of(text)).collect(), codes)
}

#[track_caller]
fn check(text: &str, rows: &str, entries: &[&str], codes: &[&str]) {
    assert_eq!(parts(text), (rows.to_owned(), entries.to_vec(), codes.to_vec()), "\n{text}");
}

const GRIDS: usize = 10;

fn write_grid(rows: &[Vec<String>], layout: usize) -> String {
    let each = |open: &str, between: &str, close: &str| {
        rows.iter().map(|row| format!("{open}{}{close}\n", row.join(between))).collect::<String>()
    };
    match layout {
        0 => each("", "", ""),
        1 => each("  ", " ", " "),
        2 => each("", ",", ""),
        3 => each("", "; ", ";;"),
        4 => each("\t", "\t", ""),
        5 => each("| ", " | ", " |\n+---+---+"),
        6 => format!("[{}]\n", each("\"", "", "\",").replace('\n', " ")),
        7 => format!("board = [\n{}]\n", each("  [‘", "’, ‘", "’],")),
        8 => each("\"", "\",\"", "\""),
        _ => each("", "\u{a0}", " # a note"),
    }
}

fn write_list(words: &[&str], layout: usize) -> String {
    let numbered = |(number, word)| format!("{number}. {word}\n");
    match layout {
        0 => format!("words:\n{}\n", words.join("\n")),
        1 => format!("Words: {}\n", words.join(", ")),
        2 => format!("Word List:\n{}", String::from_iter((1..).zip(words).map(numbered))),
        3 => words.iter().map(|word| format!("• “{word}”\n")).collect(),
        4 => words.join(";\t") + "\n",
        5 => format!("words = {words:?}\n"),
        _ => words.join("\n") + "\n",
    }
}

fn random_rows(rng: &mut fastrand::Rng) -> Vec<Vec<String>> {
    let (rows, columns) = (rng.usize(4..9), rng.usize(4..9));
    let mut cell =
        || ["A", "B", "C", "D", "É", "O\u{308}", "Ж", "E", "T", "."][rng.usize(..10)].to_owned();
    (0..rows).map(|_| (0..columns).map(|_| cell()).collect()).collect()
}

fn expected(rows: &[Vec<String>]) -> String {
    String::from_iter(Accents::COUNT.fold(&prose::join(rows.iter().map(|row| row.concat()), "/")))
}

#[test]
fn any_puzzle_in_any_layout_reads_back() {
    let mut rng = fastrand::Rng::with_seed(13);
    for _ in 0..1500 {
        let rows = random_rows(&mut rng);
        let mut words = ["cat", "ice tea", "abracadabra", "don't", "a-bet", "to"];
        rng.shuffle(&mut words);
        let words = &words[..rng.usize(2..6)];
        let mut blocks = [write_grid(&rows, rng.usize(..GRIDS)), write_list(words, rng.usize(..7))];
        blocks.rotate_left(rng.usize(..2));
        let text = blocks
            .join(["\n", "\n-----\n\n"][rng.usize(..2)])
            .replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)]);
        check(&text, &expected(&rows), words, &[]);
    }
}

#[test]
fn a_cell_too_few_or_too_many_costs_one_error_and_that_row() {
    let mut rng = fastrand::Rng::with_seed(14);
    for _ in 0..1500 {
        let mut rows = random_rows(&mut rng);
        let (row, columns) = (rng.usize(..rows.len()), rows[0].len());
        rows[row].resize(if rng.bool() { columns + 1 } else { columns - 1 }, "A".into());
        let grid = write_grid(&rows, rng.usize(..GRIDS));
        let text = format!("{grid}\n{}", write_list(&["cat", "abracadabra"], rng.usize(..7)));
        rows[row] = vec![".".into(); columns];
        check(&text, &expected(&rows), &["cat", "abracadabra"], &["row-length"]);
    }
}

#[test]
fn the_list_is_told_by_its_shape() {
    let (grid, words) = ("abce/sfcs/adee", ["ABCCED", "SEE", "ABCB"]);
    check("A B C E\nS F C S\nA D E E\nABCCED\nSEE\nABCB", grid, &words, &[]);
    check("ABCE\nSFCS\nADEE\nABCCED\nSEE\nABCB", grid, &words, &[]);
    check("3x4\nABCE\nSFCS\nADEE\nABCB\nSEE", grid, &["ABCB", "SEE"], &[]);
    check("ABCCED,SEE,ABCB\nA,B,C,E\nS,F,C,S\nA,D,E,E", grid, &words, &[]);
    check("[\"ABCE\", \"SFCS\", \"ADEE\"]\nwords: ABCCED SEE ABCB", grid, &words, &[]);
    check("ABCE\nSFCS\nADEE\nsafe\nsee", grid, &["safe", "see"], &[]);
    check("Grid 01\nABCE\nSFCS\nADEE\n\nSEE\nFED", grid, &["SEE", "FED"], &[]);
    check("SEE\nFED\n\nABCE\nSFCS\nADEE", grid, &["SEE", "FED"], &[]);
    check("A B C E\n\nS F C S\n\nA D E E\n\nSEE", grid, &["SEE"], &[]);
    check(
        "A,B,C,E,,\nS,F,C,S,,\nA,D,E,E,,\n,,,,,\nwords:,,,,,\nSEE,,,,,\n\"ice, tea\",,,,,",
        grid,
        &["SEE", "ice", "tea"],
        &[],
    );
    check("words: SEE\ntitle: a\nABCE\nSFCS\nADEE", grid, &["SEE"], &[]);
    check("A,B,C,E\nS,F,C,S\n \nA,D,E,E\n\nSEE", grid, &["SEE"], &[]);
    check("CATS\nDOGE\nBIRD\nCAT, DOG", "cats/doge/bird", &["CAT", "DOG"], &[]);
    check(
        "KNOT\nSKID\nFURY\n\nTONK\nSKID\nFURY\nDLTS",
        "tonk/skid/fury/dlts",
        &["KNOT", "SKID", "FURY"],
        &[],
    );
    check("B A A\nwords: AAB", "baa", &["AAB"], &[]);
    check("B A A\n\nAAB", "baa", &["AAB"], &[]);
    check("b\na\nwords:\nab\nba", "b/a", &["ab", "ba"], &[]);
    check("str\neae\ndlp", "str/eae/dlp", &[], &[]);
}

#[test]
fn tiles_holes_and_counts() {
    check("Qu I T\n_ . 👍🏽\nwords: \"a b\" DOVE (2) X", "(qu)it/_.(👍🏽)", &["a b", "DOVE", "X"], &[]);
    check(",A,\nB,C,D\n,,\n,E,", "_a_/bcd/___/_e_", &[], &[]);
}

#[test]
fn nothing_is_dropped_or_guessed_in_silence() {
    check("Animals\n\nA B C\nD E F\n\nBAD\nFE", "abc/def", &["BAD", "FE"], &["ambiguous"]);
    check("ABC\nDEF\n\nFED\nCBA", "abc/def", &["FED", "CBA"], &["ambiguous"]);
    check(
        "ABCE\nSFCS\nADEE\nFACE\nSEE\nABCCED",
        "abce/sfcs/adee/face",
        &["SEE", "ABCCED"],
        &["ambiguous"],
    );
    check("A B C\nD E F\n\nG H I\nJ K L", "abc/def", &[], &["syntax"]);
    check("words:\nCAT\nDOG", "", &["CAT", "DOG"], &["missing-grid"]);
    check("4x3\nA B C\nD E F\n\nBAD", "abc/def", &["BAD"], &["row-count"]);
    check("ABCE\nSFCS\nADE", "abce/sfcs/....", &[], &["row-length"]);
    check("C A T\nwords:\nCAT\nZEBRA:", "cat", &["CAT"], &["ambiguous"]);
    check("Grid:\nC A T\nFind these:\nCAT", "cat", &["CAT"], &[]);
    check("forbid:\nRAT\nC A T\nX Y Z", "cat/xyz", &["RAT"], &["bad-directive"]);
    check("", "", &[], &[]);
}

#[test]
fn words_beside_or_after_an_array() {
    for text in [
        r#"board = [["C","A","T"],["D","O","G"]], word = "COW""#,
        r#"["CAT", "DOG"] COW"#,
        "[\"CAT\", \"DOG\"]\nword = \"COW\"",
        r#"{"id": 7, "grid": ["CAT", "DOG"], "words": ["COW"]}"#,
        r#"{"words": ["COW"], "grid": [["C","A","T"], ["D","O","G"]]}"#,
        "['CAT', 'DOG']\n['COW']",
    ] {
        check(text, "cat/dog", &["COW"], &[]);
    }
}

#[test]
fn a_list_beside_the_grid() {
    for text in [
        "C,A,T,,Words:\nD,O,G,,COW\nX,Y,Z,,\n,,,,SEA LION",
        "C A T   COW\nD O G   SEA LION\nX Y Z",
        "C\tA\tT\t\tCOW\nD\tO\tG\t\tSEA LION\nX\tY\tZ\t\t",
    ] {
        check(text, "cat/dog/xyz", &["COW", "SEA LION"], &[]);
    }
}

#[test]
fn numbers_around_a_grid_of_letters_are_labels() {
    for text in [
        "3 3\nC A T\nD O G\nX Y Z\n2\nZEBRA\nOX",
        "3,3\n\nCAT\nDOG\nXYZ\n\nZEBRA\nOX",
        "Grid 01\nCAT\nDOG\nXYZ\nZEBRA\nOX",
        "  1 2 3\n1 C A T\n2 D O G\n3 X Y Z\nwords: ZEBRA OX",
        "0. C A T\n1. D O G\n2. X Y Z\n\nZEBRA\nOX",
    ] {
        check(text, "cat/dog/xyz", &["ZEBRA", "OX"], &[]);
    }
    check("1 2\nA B\nwords: 1A", "12/ab", &["1A"], &[]);
    check("1 2 3\nA B C\nwords: 1A", "123/abc", &["1A"], &[]);
}

#[test]
fn a_mistake_in_one_row_leaves_the_others_rows() {
    for (grid, rows) in [
        ("ABCDE\nFG IJ\nKLMNO\nPQRST", "abcde/...../klmno/pqrst"),
        ("A B C D\nE FGH\nI J K L\nMNOP", "abcd/..../ijkl/mnop"),
    ] {
        check(&format!("{grid}\nwords: AB"), rows, &["AB"], &["row-length"]);
    }
    check("C\u{200b}AT\nDOG\nwords: AT", "cat/dog", &["AT"], &[]);
    check("C A T\nD O. G\nX Y Z\nwords: AT", "cat/.../xyz", &["AT"], &["row-length"]);
    check("LIO.\nBEA.\nWOL.\n\nLION\nBEAR\nWOLF", "lio./bea./wol.", &["LION", "BEAR", "WOLF"], &[]);
}

#[test]
fn a_line_without_letters_is_a_row_only_between_rows() {
    check("C A T\n- - -\nD O G\n- - -\nCOW", "cat/---/dog", &["COW"], &[]);
    check("C,A,T\nD,O,G\n,,\nCOW,,", "cat/dog", &["COW"], &[]);
}

#[test]
fn syllables_and_other_commas() {
    check("ka ki ku\nsa si su\nwords: kaki", "(ka)(ki)(ku)/(sa)(si)(su)", &["kaki"], &[]);
    check("中，国\n人，民\nwords: 中国، 人民", "中国/人民", &["中国", "人民"], &[]);
    check("A B\nwords: NEW YORK,", "ab", &["NEW YORK"], &[]);
}

#[test]
fn limits() {
    check(&format!("A B\nwords:\n{}", "AB".repeat(500_001)), "ab", &[], &["too-large"]);
    check(&format!("{}\n", "A".repeat(1001)).repeat(3), "", &[], &["too-large"]);
    check(&"A B\n".repeat(1001), "", &[], &["too-large"]);
    check(&format!("A B\nwords: {}", "AB,".repeat(MAX_ENTRIES + 1)), "", &[], &["too-large"]);
}

#[test]
fn junk_is_refused_once() {
    for unit in ["a\n", "a\n\n", "a,", "[a],", "[a", "[a]\n\n", "a:\n", "1,", "a b c\nd e f\n\n"] {
        let text = format!("words: x\n{}x", unit.repeat(700_000));
        let (_, entries, codes) = parts(&text);
        assert_eq!((entries.len(), codes), (0, vec!["too-large"]), "{unit:?}");
    }
}

#[test]
fn blank_lines_and_empty_fields_count_towards_no_limit() {
    for blank in ["\n", ",,\n"] {
        check(&format!("C,A,T\n{}words: CAT", blank.repeat(300_000)), "cat", &["CAT"], &[]);
    }
}

/// Each entry as it is shown, with the letters that it needs.
fn words(text: &str) -> Vec<String> {
    let parsed = last_section(text).parsed.unwrap();
    let letters = |word: usize| String::from_iter(&parsed.puzzle.words[word].letters);
    let shown =
        |&(entry, word): &(Entry, usize)| format!("{}={}", entry.span.of(text), letters(word));
    parsed.entries.iter().map(shown).collect()
}

#[test]
fn a_bare_number_is_a_bullet_only_where_the_list_counts_up() {
    assert_eq!(words("words:\n1 CAT\n2: DOG\n4 OWL"), ["CAT=cat", "DOG=dog", "OWL=owl"]);
    assert_eq!(words("words:\n1 CAT\t3 OWL\n2 DOG"), ["CAT=cat", "OWL=owl", "DOG=dog"]);
    assert_eq!(words("words:\n7. CAT\n90) 8 Mile"), ["CAT=cat", "8 Mile=8mile"]);
    assert_eq!(
        words("words:\n1984\n8 Mile\n2001: Ape\n1.5 Up"),
        ["1984=1984", "8 Mile=8mile", "2001: Ape=2001ape", "1.5 Up=15up"]
    );
    assert_eq!(words("R 2 D\nwords:\n1 R2\n2 2D"), ["R2=r2", "2D=2d"]);
    assert_eq!(words("A 1 B\nC 2 D\nwords:\n1 A\n2 D"), ["1 A=1a", "2 D=2d"]);
}

#[test]
fn a_grid_may_do_without_the_number_of_a_title() {
    assert_eq!(words("M I L E\nwords:\n8 Mile\n9 Cats"), ["8 Mile=mile", "9 Cats=cats"]);
    assert_eq!(words("M I L E .\nwords:\n8 Mile\n9 Cats"), ["8 Mile=mile", "9 Cats=9cats"]);
    assert_eq!(words("M I L E 7\nwords:\n8 Mile\n20: Mi"), ["8 Mile=8mile", "20: Mi=mi"]);
}

#[test]
fn a_number_beside_a_word_is_mostly_no_entry() {
    assert_eq!(words("words:\nLION, 5"), ["LION=lion"]);
    assert_eq!(words("C A T\nwords:\nCAT, 500"), ["CAT=cat"]);
    assert_eq!(words("words:\nLION, 500\nWOLF, 200"), ["LION=lion", "WOLF=wolf"]);
    assert_eq!(words("words: Dune, 1984"), ["Dune=dune", "1984=1984"]);
}

#[test]
fn punctuation_takes_a_cell_only_if_the_grid_has_it() {
    assert_eq!(
        words("A T T\nwords: AT&T, Up!, C++, C#"),
        ["AT&T=att", "Up!=up", "C++=c++", "C#=c#"]
    );
    assert_eq!(words("A T & T\nwords: AT&T, Up!"), ["AT&T=at&t", "Up!=up"]);
}

#[test]
fn a_line_with_a_colon_is_an_entry_if_it_is_in_the_grid_or_can_be() {
    let (unknown, both) = (["unknown-directive"], ["UP", "Up: Go"]);
    check("U P G O\nwords:\nUP\n\nUp: Go", "upgo", &both, &[]);
    check("U P . .\nwords:\nUP\nUp: Go", "up..", &both, &[]);
    check("U P X X\nwords:\nUP\n- Up: Go", "upxx", &both, &[]);
    check("U P X X\nwords:\nUP\nUp: Go", "upxx", &["UP"], &unknown);
    check("U P . .\nwords:\nUP\n\nUp: Go", "up..", &["UP"], &unknown);
    check("U P . .\nUp: Go\nwords:\nUP", "up..", &["UP"], &unknown);
    for note in ["source: my book", "Level: Easy", "shape: hart", "shap: heart", "forbd: RAT"] {
        check(&format!("U P . .\nwords:\nUP\n{note}"), "up..", &["UP"], &unknown);
    }
}

#[test]
fn the_list_goes_on_below_an_entry_with_a_colon() {
    let no_grid = ["missing-grid"];
    check("words:\nELF\nUp: Go\nJAWS", "", &["ELF", "Up: Go", "JAWS"], &no_grid);
    check("words:\nELF\nUp: Go\nJAWS\nDUNE", "", &["ELF", "Up: Go", "JAWS", "DUNE"], &no_grid);
    check("words:\nELF\nsource: me\nELF\nXYZ", "elf/xyz", &["ELF"], &["unknown-directive"]);
}

#[test]
fn the_directives_for_building_leave_notes_and_words_alone() {
    let no_grid = ["missing-grid"];
    check("SHAPESTAR\nwords:\nTAR\nShape: Star", "shapestar", &["TAR", "Shape: Star"], &[]);
    check("U P\nwords:\nUP\nDifficulty: Easy\nsize: 9", "up", &["UP"], &[]);
    check("U P\nsize: 9\nsize: 8\nwords: UP", "up", &["UP"], &["unknown-directive"]);
    for title in ["Shape: of Water", "Shame: The Movie", "Share: Star", "Alphabet: Soup"] {
        check(&format!("words:\nELF\n{title}"), "", &["ELF", title], &no_grid);
    }
}

#[test]
fn points_and_vowel_signs_take_no_cell_of_their_own() {
    check("ကာခ\nဂင\nwords: ကာခ", "(ကာ)ခ/ဂင", &["ကာခ"], &[]);
    check("ကာခ\nဂာင\nwords: ကာခ", "ကာခ/ဂာင", &["ကာခ"], &[]);
    check("ကျား ငါး\nဂာ ဂါ\nwords: ကျားငါး", "(ကျား)(ငါး)/(ဂာ)(ဂါ)", &["ကျားငါး"], &[]);
    let letters = |text| last_section(text).parsed.unwrap().puzzle.words[0].letters.len();
    assert_eq!([letters("ד ג\nwords: דָג"), letters("דָ ג\nwords: דָג")], [2, 3]);
}

#[test]
fn accents_can_have_exceptions() {
    let with = |accents: &str| format!("accents: {accents}\nÑ Ó Ä\nwords: X");
    for (accents, row) in [
        ("ignore except Ñ", "ñoa"),
        ("ignore, except ñ and ä", "ñoä"),
        ("Ä=AE, ß=SS", "ñó(ae)"),
        ("ignore Ä = AE except Ñ", "ño(ae)"),
    ] {
        check(&with(accents), row, &["X"], &[]);
    }
    for accents in
        ["", "except Ñ", "ignore except", "ignore except N", "ignore count", "Ä=", "Ä=A Ä=E"]
    {
        check(&with(accents), "ñóä", &["X"], &["bad-directive"]);
    }
}
