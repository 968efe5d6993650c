//! Tables of words, as spreadsheets save them.

use crate::program::{Folder, Outcome, run};

fn new(name: &str, bytes: impl AsRef<[u8]>, options: &str) -> Outcome {
    let command = format!("new wordgrid {name} --seed 1 {options}");
    Folder::with(&[(name, bytes.as_ref())]).run(command.trim(), "")
}

/// The titles and the lists, on one line.
#[track_caller]
fn lists(made: &Outcome) -> String {
    assert_eq!(made.status, 0, "{}", made.err);
    let is_list =
        |paragraph: &&str| paragraph.starts_with("words:") || paragraph.starts_with("clues:");
    let lines = made.out.split("\n\n").flat_map(|paragraph| {
        paragraph.lines().filter(move |line| is_list(&paragraph) || line.starts_with("title:"))
    });
    Vec::from_iter(lines).join(" | ")
}

const PETS_AND_FRUIT: &str =
    "title: Pets | words: | cat | guinea pig | title: Fruit | words: | fig";

#[test]
fn every_layout_gives_the_same_lists() {
    for (name, text, options) in [
        ("a.csv", "Pets,cat,guinea pig\r\nFruit,fig,\r\n", "--themes rows"),
        ("a.csv", "Pets,Fruit\ncat,fig\nguinea pig,\n", "--themes columns"),
        ("a.csv", "\u{feff}Theme,Word\nPets,cat\nFruit,fig\nPets, guinea pig \n", ""),
        ("a.CSV", "sep=;\r\nThema;Wort\r\nPets;cat\r\n;guinea pig\r\n;\r\nFruit;fig\r\n", ""),
        ("a.csv", "Title,Words\nPets,\"cat, guinea pig\"\nFruit,fig\n", ""),
        ("a.csv", "Title,Words\nPets,\"cat\nguinea pig\"\nFruit,fig\n", ""),
        ("a.tsv", "Theme\tWord 1\tWord 2\nPets\tcat\tguinea pig\nFruit\tfig\t\n", ""),
        ("a.txt", "Theme\tWords\nPets\tcat\tguinea pig\nFruit\tfig\n", ""),
    ] {
        let made = new(name, text, options);
        assert_eq!((lists(&made).as_str(), made.err.as_str()), (PETS_AND_FRUIT, ""), "{text}");
    }
    let unicode =
        "\u{feff}Theme\tWord\r\nPets\tcat\r\n\tguinea pig\r\nFruit\tfig\r\n".encode_utf16();
    let unicode = Vec::from_iter(unicode.flat_map(u16::to_le_bytes));
    assert_eq!(lists(&new("a.txt", unicode, "")), PETS_AND_FRUIT);
}

#[test]
fn a_table_without_a_header_needs_the_flag() {
    let table = "Pets,cat,dog\nFruit,fig,plum\n";
    let made = new("a.csv", table, "");
    assert!(made.status == 2 && made.out.is_empty() && made.err.contains("--themes rows"));
    assert_eq!(
        lists(&new("a.csv", table, "--themes none")),
        "words: | Pets | cat | dog | Fruit | fig | plum"
    );
    for one_list in
        ["cat\ndog\n", "cat,dog\n", "Word\ncat\ndog\n", "cat,12\ndog,7\n", "words:,\ncat,dog\n"]
    {
        assert_eq!(lists(&new("a.csv", one_list, "")), "words: | cat | dog", "{one_list}");
    }
}

#[test]
fn columns_give_clues_and_directives_and_the_rest_is_named() {
    let table = "My book;;;;\nTheme;Word;Clue;Size;Done\nFarm;cow;Moo, it says;7;x\n;title;\"Its\nname\";;\n";
    let made = new("a.csv", table, "");
    assert_eq!(lists(&made), "title: Farm | clues: | cow: Moo, it says | - title: Its name");
    assert!(made.out.contains("size: 7\n"));
    assert!(made.err.contains("`My book`") && made.err.contains("`Done`"), "{}", made.err);
}

#[test]
fn a_faulty_row_is_named() {
    for (rows, cause) in [
        ("cow,Moo\npig,", "row 3: `pig` has no clue"),
        ("", "there are no words"),
        ("cow,Moo, it says", "row 2: `it says` is in a column without a header"),
        (",Moo", "row 2: the clue `Moo` has no word"),
        ("#1 fan,Moo", "row 2: `#1 fan` would be read as a comment"),
        ("cow,\"Moo\npig,Oink", "row 2 opens a quote"),
    ] {
        let made = new("a.csv", format!("Word,Clue\n{rows}\n"), "");
        assert!(made.status == 2 && made.err.contains(cause), "{}", made.err);
    }
    assert!(new("a.xlsx", b"PK\x03\x04", "").err.contains("save it as XLSX or CSV"));
}

#[test]
fn a_layout_that_would_mix_its_themes_is_refused() {
    for (table, options, cause) in [
        ("Theme,Word,,Theme,Word\nFarm,cow,,Sea,crab", "", "several columns of themes"),
        ("Theme,Word,\nFarm,cow,check this", "", "`check this` is in a column without a header"),
        ("My book,\nFarm,Sea\ncow,crab", "--themes columns", "column 2 has no title in row 1"),
        ("Farm,Sea\ncow,crab\n,\nSky,Fruit\nrain,pear", "--themes columns", "row 3 is empty"),
    ] {
        let made = new("a.csv", table, options);
        assert!(made.status == 2 && made.err.contains(cause), "{}", made.err);
    }
}

/// It has a sheet for each theme, a number for a word, and a hidden sheet.
#[test]
fn a_workbook_has_a_list_on_each_sheet() {
    let made = new("a.xlsx", include_bytes!("themes.xlsx"), "");
    assert_eq!(
        lists(&made),
        "title: Books | words: | Emma | 1984 | title: Farm | clues: | cow: It says moo"
    );
}

#[test]
fn an_option_that_loses_to_the_list_says_so() {
    let made =
        run("new wordgrid --size 9 --rules snake --shape star", "size: 12\nrules: straight\nowl");
    assert!(made.err.contains("--size was not used") && made.err.contains("--rules was not used"));
    assert!(!made.err.contains("--shape"), "{}", made.err);
    assert_eq!(run("new wordgrid --size 12", "size: 12\nrules: snake\nowl").err, "");
}
