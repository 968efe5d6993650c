//! What the commands that write may do to a user's files.

use std::fs;

use crate::VALID;
use crate::program::Folder;

#[test]
fn export_never_replaces_a_puzzle_or_an_input() {
    let names = ["a.sudoku", "b.sudoku", "c.txt", "d.txt"];
    let folder = Folder::with(&names.map(|name| (name, VALID.as_bytes())));
    fs::hard_link(folder.path("b.sudoku"), folder.path("alias.html")).unwrap();
    fs::hard_link(folder.path("b.sudoku"), folder.path("image-2.svg")).unwrap();
    for call in [
        "html --output a.sudoku b.sudoku",
        "html --output alias.html b.sudoku",
        "html --language sudoku --output c.txt d.txt",
        "svg --output image.svg a.sudoku b.sudoku",
    ] {
        let refused = folder.run(&format!("export --to {call}"), "");
        assert_eq!(refused.status, 2, "{call}");
        assert!(refused.err.contains("was not replaced"), "{}", refused.err);
    }
    assert!(names.iter().all(|name| fs::read_to_string(folder.path(name)).unwrap() == VALID));
    assert!(!folder.path("image-1.svg").exists());
    for _ in 0..2 {
        assert_eq!(folder.run("export --to sudokupad --output links.txt c.txt", "").status, 0);
    }
}

#[test]
fn a_failed_export_leaves_the_old_files_and_no_others() {
    let folder =
        Folder::with(&[("a.sudoku", VALID.as_bytes()), ("x-1.svg", b"old"), ("x-2.svg", b"old")]);
    let mut permissions = folder.path("x-2.svg").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("x-2.svg"), permissions).unwrap();
    assert_eq!(folder.run("export --to svg --output x.svg a.sudoku a.sudoku", "").status, 2);
    assert_eq!(fs::read(folder.path("x-1.svg")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn fmt_keeps_the_encoding_the_line_ends_and_the_permissions() {
    let folder = Folder::with(&[("a.wordgrid", b"title: Caf\xe9\r\nTEA\r\nwords: tea\r\n")]);
    let path = folder.path("a.wordgrid");
    #[cfg(unix)]
    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o640)).unwrap();
    let permissions = path.metadata().unwrap().permissions();
    assert_eq!(folder.run("fmt --check .", "").status, 1);
    assert_eq!(folder.run("fmt .", "").status, 0);
    assert_eq!(folder.run("fmt --check .", "").status, 0);
    assert_eq!(fs::read(&path).unwrap(), b"title: Caf\xe9\r\nT E A\r\nwords: tea\r\n");
    assert_eq!(path.metadata().unwrap().permissions(), permissions);
}

#[test]
fn a_guessed_encoding_is_named_and_its_grid_is_not_formatted() {
    let bytes = b"CAF\xc9\r\nwords: caf\xe9\r\n";
    let folder = Folder::with(&[("a.wordgrid", bytes)]);
    for command in ["check --strict", "solve", "fmt"] {
        let outcome = folder.run(&format!("{command} a.wordgrid"), "");
        assert_eq!(outcome.status, 0, "{command}");
        assert!((outcome.out + &outcome.err).contains("guessed to be windows-1252"), "{command}");
    }
    assert_eq!(fs::read(folder.path("a.wordgrid")).unwrap(), bytes);
}

#[test]
#[cfg(unix)]
fn fmt_says_that_it_cannot_keep_a_hard_link() {
    let folder = Folder::with(&[("a.sudoku", VALID.as_bytes())]);
    fs::hard_link(folder.path("a.sudoku"), folder.path("copy")).unwrap();
    assert!(folder.run("fmt a.sudoku", "").err.contains("hard links"));
    assert_eq!(fs::read_to_string(folder.path("a.sudoku")).unwrap(), VALID);
}
