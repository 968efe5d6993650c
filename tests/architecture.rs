//! Keeps the imports of the crate flowing one way.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The name and the code of each file below a folder of `src`, without comments and tests.
fn sources(folder: &str) -> BTreeMap<String, String> {
    let walk = ignore::Walk::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
    let paths = walk
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension() == Some("rs".as_ref()));
    let sources: BTreeMap<_, _> = paths
        .map(|path| {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            (
                path.display().to_string(),
                code.filter(|line| !line.trim().starts_with("//")).collect(),
            )
        })
        .collect();
    assert!(!sources.is_empty(), "{folder}");
    sources
}

#[test]
fn each_layer_imports_only_what_lies_below_it() {
    for (folder, forbidden) in [
        ("cli", &["crate::sudoku", "crate::wordgrid", "crate::render"][..]),
        ("lsp", &["crate::sudoku", "crate::wordgrid", "crate::render"]),
        ("sudoku/model", &["crate::sudoku", "super::super"]),
        ("sudoku/propagate", &["variants"]),
        ("syntax", &["crate::sudoku", "crate::wordgrid", "crate::ide"]),
    ] {
        for (name, code) in sources(folder) {
            assert_eq!(forbidden.iter().find(|path| code.contains(**path)), None, "{name}");
        }
    }
}

#[test]
fn the_stages_of_each_reader_form_no_circle() {
    for folder in ["sudoku/read", "wordgrid/read"] {
        let stage = |path: &str| {
            path.split(['/', '\\', '.'])
                .skip_while(|part| *part != "read")
                .nth(1)
                .unwrap()
                .to_owned()
        };
        let mut stages: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (path, code) in sources(folder) {
            let imports =
                code.split(';').filter(|it| it.contains("use super::") || it.contains("::read::"));
            let words = imports.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
            stages.entry(stage(&path)).or_default().extend(words.map(String::from));
        }
        // A stage that imports no other can be taken away. In the end only circles are left.
        loop {
            let imports_others =
                |name: &String| stages[name].iter().any(|it| it != name && stages.contains_key(it));
            let Some(last) = stages.keys().find(|name| !imports_others(name)).cloned() else {
                break;
            };
            stages.remove(&last);
        }
        assert_eq!(Vec::from_iter(stages.keys()), Vec::<&String>::new(), "{folder}");
    }
}
