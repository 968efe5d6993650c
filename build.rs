//! Lists the offensive words: those of rustrict, with the corrections in `data/offensive.txt`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::{env, fs};

use rustrict::{Trie, Type};
use serde_json::Value;

/// Two letters come up in every grid.
const MIN_LETTERS: usize = 3;
/// Three letters come up in too many grids to be worth a warning.
const MIN_STRONG_LETTERS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Grade {
    Mild,
    Strong,
}

fn main() {
    let english = read("data/english.txt");
    let english: HashSet<&str> = english.lines().collect();
    let mut grades = BTreeMap::new();
    for (word, kind) in rustrict_words() {
        let serious = (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER;
        // rustrict is made for chat, and grades misspellings as highly as the words they hide.
        let is_strong = kind.is(serious) && english.contains(word.as_str());
        grades.insert(word, if is_strong { Grade::Strong } else { Grade::Mild });
    }
    grades.extend(corrections(&read("data/offensive.txt")));
    // A listed word may hold an offensive one, and filler must not make a plural of that.
    let singulars = grades.keys().filter(|word| word.len() >= MIN_LETTERS && !word.ends_with('s'));
    for plural in singulars.map(|word| format!("{word}s")).collect::<Vec<_>>() {
        grades.entry(plural).or_insert(Grade::Mild);
    }

    let is_strong = |word: &str, grade| grade == Grade::Strong && word.len() >= MIN_STRONG_LETTERS;
    write("offensive-all.txt", &grades, |word, _| word.len() >= MIN_LETTERS);
    write("offensive-strong.txt", &grades, is_strong);
}

fn read(path: &str) -> String {
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
}

fn write(name: &str, grades: &BTreeMap<String, Grade>, belongs: impl Fn(&str, Grade) -> bool) {
    let words = grades.iter().filter(|&(word, &grade)| belongs(word, grade));
    let text: String = words.flat_map(|(word, _)| [word, "\n"]).collect();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), text).expect("OUT_DIR is writable");
}

/// The flagged words of the letters a to z. The trie has no iterator, but it can be serialised.
fn rustrict_words() -> Vec<(String, Type)> {
    let trie = serde_json::to_value(Trie::default()).expect("the trie has string keys");
    let mut words = Vec::new();
    let mut pending: Vec<(String, &Value)> = vec![(String::new(), &trie["root"])];
    while let Some((word, node)) = pending.pop() {
        for (letter, child) in node["children"].as_object().expect("a node has children") {
            if letter.bytes().all(|byte| byte.is_ascii_lowercase()) {
                pending.push((format!("{word}{letter}"), child));
            }
        }
        let kind: Type = serde_json::from_value(node["typ"].clone()).expect("a node has a type");
        if kind.is(Type::ANY) {
            words.push((word, kind));
        }
    }
    words
}

fn corrections(text: &str) -> BTreeMap<String, Grade> {
    let mut grades = BTreeMap::new();
    let mut section = None;
    for word in text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace) {
        match word {
            "[slur]" | "[strong]" => section = Some(Grade::Strong),
            "[mild]" => section = Some(Grade::Mild),
            _ => {
                assert!(word.bytes().all(|byte| byte.is_ascii_lowercase()), "`{word}` is no word");
                let grade = section.expect("a section starts the file");
                assert!(grades.insert(word.to_owned(), grade).is_none(), "`{word}` is there twice");
            }
        }
    }
    grades
}
