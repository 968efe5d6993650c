//! Files as other programs and other people write them.

use super::*;
use crate::Rule;

const GRID: &str = "C A T S\nD O G X\nH E N Y";
const ROWS: &str = "cats/dogx/heny";
const WORDS: [&str; 3] = ["CAT", "DOG", "HEN"];

#[test]
fn json_is_read_by_its_keys() {
    for text in [
        r#"{"tags": ["easy", "pets"], "board": ["CATS", "DOGX", "HENY"], "wordCount": 3, "words": ["CAT", "DOG", "HEN"], "bonusWords": ["COD"]}"#,
        r#"{"data": {"grid": "CATS\nDOGX\nHENY", "wordList": [{"word": "CAT", "at": [0, 0]}, {"word": "DOG"}, {"word": "HEN"}]}}"#,
        r#"{"spangram": "CAT", "startingBoard": ["CATS", "DOGX", "HENY"], "solutions": ["COD"], "themeCoords": {"DOG": [[1, 0]], "HEN": [[2, 0]]}}"#,
        r#"{"kind": ["wordsearch#1"], "puzzle": [["C","A","T","S"], ["D","O","G","X"], ["H","E","N","Y"]], "solution": ["CAT", "DOG", "HEN"]}"#,
        r#"{"letters": "CATSDOGXHENY", "width": 4, "words": {"pets": ["CAT", "DOG"], "farm": ["HEN"]}}"#,
        r#"{"a": ["CATS", "DOGX", "HENY"], "tags": ["easy"], "b": ["CAT", "DOG", "HEN"]}"#,
        r#"{"wordGrid": ["CATS", "DOGX", "HENY"], "words": ["CAT", "DOG", "HEN"]}"#,
        "```json\n[{\n\"grid\": [\"CATS\", \"DOGX\", \"HENY\"],\n\"words\": \"CAT, DOG, HEN\"\n}]\n```",
    ] {
        check(text, ROWS, &WORDS, &[]);
    }
    check(r#"{"grid": [[{"letter": "A"}, null], ["B", "C"]], "size": 2}"#, "a_/bc", &[], &[]);
    assert_eq!(words(r#"{"grid": ["B\u00c4R"], "words": ["b\u00e4r"]}"#), [r"b\u00e4r=bär"]);
    check(r#"[{"grid": ["AB", "CD"]}, {"grid": ["EF", "GH"]}]"#, "ab/cd", &[], &["syntax"]);
}

#[test]
fn words_in_columns_or_between_spaces() {
    for list in ["CAT DOG HEN", "CAT   DOG\nHEN", "words:\nCAT DOG HEN", "1. CAT 2. DOG 3. HEN"] {
        check(&format!("{GRID}\n\n{list}"), ROWS, &WORDS, &[]);
    }
    check(
        &format!("{GRID}\n\nCAT S    DOG\nOLD HEN  EMU"),
        ROWS,
        &["CAT S", "DOG", "OLD HEN", "EMU"],
        &[],
    );
    check(&format!("{GRID}\n\nCAT SXY NEH"), ROWS, &["CAT SXY NEH"], &[]);
    check("words:\nNew York City", "", &["New York City"], &["missing-grid"]);
}

#[test]
fn keys_instructions_and_counts_are_not_words() {
    for rest in [
        "CAT, DOG, HEN\n* Words can go N, E, and SE\n\nAnswer Key: CAT E @ (1, 1), DOG E @\n(2, 1), HEN E @ (3, 1)",
        "Find the words below.\nCAT\nDOG\nHEN\n\nANSWERS\nCAT (1,1) to (1,3)\nDOG row 2 col 1 across",
        "CAT\nDOG\nHEN\nWords can go: E, S\nSolution:\nC A T .\nD O G .\nH E N .",
        "CAT 1 1 e e\nDOG 2 1 e e\nHEN: r3c1 east",
        "CAT, DOG, and HEN",
        "3\nCAT\nDOG\nHEN\n0",
    ] {
        check(&format!("{GRID}\n\n{rest}"), ROWS, &WORDS, &[]);
    }
    check(&format!("{GRID}\n\nCAT\n77"), ROWS, &["CAT", "77"], &[]);
    check("3\n4\n2\ncats\ndogs\nxqzv\njkxw\nvvbn", "xqzv/jkxw/vvbn", &["cats", "dogs"], &[]);
}

#[test]
fn spaces_can_be_holes() {
    check("    A\n  B C D\nE F   G H\n\nBCD", "__a__/_bcd_/ef_gh", &["BCD"], &[]);
    check("  X\n QZJ\nKVWXY\n\nwords: QZ", "__x__/_qzj_/kvwxy", &["QZ"], &[]);
    check("A B C\nD   F\nG H I", "abc/.../ghi", &[], &["row-length"]);
    assert_eq!(parts("A B C D E\nA B C D\nA B C\nA B\nwords: AB").2, ["row-length"]);
}

#[test]
fn further_boards_get_one_diagnostic() {
    check("xqz\njkv\nwxy\n\nbnm\nplr\nfgh\n\nqwr\ntyp\nsdf", "xqz/jkv/wxy", &[], &["syntax"]);
    check(&format!("{GRID}\nwords: CAT\n\nQ R S\nT U V\n\nEMU"), ROWS, &["CAT"], &["syntax"]);
}

#[test]
fn boards_between_counts_or_on_one_line() {
    check("3\nxqz\njkv\nwxy\n3\nbnm\nplr\nfgh\n0", "xqz/jkv/wxy", &[], &["syntax"]);
    check("cat xyz qjv\nwords: cat", "cat/xyz/qjv", &["cat"], &[]);
    check(&format!("1\n\n3 4 1\n{GRID}\nCAT"), ROWS, &["CAT"], &[]);
}

#[test]
fn a_row_of_tiles_is_a_row() {
    check("Th Ing S\nC A T\nD O G\nwords: CAT", "(th)(ing)s/cat/dog", &["CAT"], &[]);
    check("C A T\nD O G\nH E N\nCAT DOG HEN", "cat/dog/hen", &WORDS, &[]);
}

#[test]
fn a_full_stop_does_not_make_the_list_a_grid() {
    check(
        "XCATZ\nQDOGJ\nVHENK\n\nCAT\nDOG\nHEN.",
        "xcatz/qdogj/vhenk",
        &["CAT", "DOG", "HEN."],
        &[],
    );
}

#[test]
fn the_list_starts_at_its_marker() {
    check(&format!("{GRID}\n\nPrinted at home\nwords: CAT"), ROWS, &["CAT"], &["ambiguous"]);
    check(&format!("{GRID}\n\nDOG\nwords: CAT"), ROWS, &["DOG", "CAT"], &[]);
    check("Grid 01\nwords: Sun, 1\n\nOWL\nSUN\nKEY", "owl/sun/key", &["Sun"], &[]);
    check("words:\ncat\nhat\n\ndog\nfog", "", &["cat", "hat", "dog", "fog"], &["missing-grid"]);
}

#[test]
fn everyday_names_of_rules_and_directions() {
    let rule = |lines: &str| -> Rule {
        let chunk = last_section(&format!("{lines}\n{GRID}"));
        assert_eq!(chunk.problems, [], "{lines}");
        chunk.parsed.unwrap().puzzle.rule
    };
    for (lines, directions) in [
        ("rules: Word Search", "E, S, SE, NE, W, N, NW, SW"),
        ("rules: wordsearch, diagonal, backwards", "E, S, SE, NE, W, N, NW, SW"),
        ("rules: across and down", "E, S"),
        ("rules: wordsearch\ndirections: across, down, diagonal", "E, S, SE, NE"),
        ("rules: straight\ndirections: across, backwards, SE", "E, SE, W, NW"),
    ] {
        let rule = rule(lines);
        assert_eq!((rule.is_straight(), rule.directions.to_string().as_str()), (true, directions));
    }
    check(&format!("rules: snake, diagonal\n{GRID}"), ROWS, &[], &["bad-directive"]);
    let named = |names: &[&str]| Rule::named(&Vec::from_iter(names.iter().map(|&it| it.into())));
    assert!(named(&["wordsearch"]).is_straight() && !named(&["diagonal"]).is_straight());
}

#[test]
fn a_mark_at_the_end_of_every_row_is_not_a_cell() {
    for grid in [
        "CATS$\nDOGX$\nHENY$",
        "C A T S\\\nD O G X\\\nH E N Y\\",
        "C,A,T,S,*\nD,O,G,X,*\nH,E,N,Y,*",
        "<CATS>\n<DOGX>\n<HENY>",
        "******\n*CATS*\n*DOGX*\n*HENY*\n******",
    ] {
        check(&format!("{grid}\nwords: CAT DOG HEN"), ROWS, &WORDS, &[]);
    }
    check("*AB*\n*C**\n*DE*\nwords: AB", "*ab*/*c**/*de*", &["AB"], &[]);
}

#[test]
fn what_belongs_to_the_page_is_not_a_word() {
    for line in [
        "see www.example.com",
        "© Ann, 2020",
        "Page 2 of 3",
        "=== The end ===",
        "\"\"",
        "\"\",\"\"",
    ] {
        check(&format!("{GRID}\n\nCAT\nDOG\nHEN\n{line}"), ROWS, &WORDS, &[]);
    }
    check(&format!("{GRID}\n\n**EMU**\nPage Boy"), ROWS, &["EMU**", "Page Boy"], &[]);
    assert_eq!(parts(&format!("{GRID}\n\n--- CAT ---\nDOG")).1.len(), 2);
}

#[test]
fn quotes_of_a_spreadsheet_change_nothing() {
    let text = "\"C\",\"A\",\"T\"\n\"D\",\",\",\"G\"\n\"\",\"\",\"\"\n\"Words:\",\"\",\"\"\n\"CAT\",\"\",\"\"";
    check(text, "cat/d,g", &["CAT"], &[]);
    check("sep=;\nC;A;T\nD;O;G\n\"Words:\";\"CAT\";\"DOG\"", "cat/dog", &["CAT", "DOG"], &[]);
}

#[test]
fn the_list_starts_at_its_count() {
    check(&format!("{GRID}\nCASE_BLIND\n3\nCAT\nDOG\nHEN"), ROWS, &WORDS, &["ambiguous"]);
    check(&format!("{GRID}\n\nCAT\n2\nDOG\nHEN"), ROWS, &WORDS, &[]);
}

#[test]
fn a_copy_of_the_grid_that_shows_the_answers_is_skipped() {
    check(&format!("{GRID}\n\nC A T .\nD O G .\nH E N .\n\nCAT\nDOG\nHEN"), ROWS, &WORDS, &[]);
}

#[test]
fn spaces_in_lines_of_one_length_are_holes() {
    check("AN OTTER\nBISON GO\nELEPHANT\nwords: ABE", "an_otter/bison_go/elephant", &["ABE"], &[]);
    check("AN OTTER\nBISON GO\nELK TROT\nwords: ABE", "an_otter/bison_go/elk_trot", &["ABE"], &[]);
    assert_eq!(parts("ICE CREAM\nHOT CHIPS\nPLUM PIES").0, "");
}

#[test]
fn unequal_parts_of_a_square_are_joined() {
    let text = "A B C D E\nF G H I J\n\nK L M N O\nP Q R S T\nU V W X Y\nwords: FK";
    check(text, "abcde/fghij/klmno/pqrst/uvwxy", &["FK"], &[]);
}
