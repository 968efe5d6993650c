use sudoku::variants::samples::about_digits;
use syntax::Span;

use crate::fixture::{Fixture, sudoku, wordgrid};
use crate::{Operation, View};

const GRID: &str = ". . . .\n. . . .\n. . . .\n. . . .\n";

fn add(name: &str, numbers: &str, groups: &[&[usize]]) -> Operation {
    let groups = groups.iter().map(|group| group.to_vec()).collect();
    Operation::Add { name: name.into(), numbers: numbers.into(), groups }
}

fn set(cells: &[usize], symbol: &str) -> Operation {
    Operation::Set { cells: cells.into(), symbol: symbol.into() }
}

fn change(constraint: usize, numbers: &str, groups: &[&[usize]]) -> Operation {
    let groups = groups.iter().map(|group| group.to_vec()).collect();
    Operation::Change { constraint, numbers: numbers.into(), groups }
}

fn remove(constraint: usize) -> Operation {
    Operation::Remove { constraint }
}

impl Fixture {
    /// Works on the puzzle that has the first empty cell.
    fn try_operate(&self, operation: &Operation) -> Result<Fixture, String> {
        let offset = self.text().find('.').unwrap_or(0);
        Ok(self.edited(&self.document.operate(offset, operation, self.env())?))
    }

    #[track_caller]
    fn operate(&self, operation: Operation) -> Fixture {
        self.try_operate(&operation).unwrap()
    }
}

#[test]
fn a_line_keeps_the_order_of_its_cells_and_joins_its_kind() {
    let drawn = sudoku(&format!("{GRID}\n# Next\ntitle: Other\n{GRID}"))
        .operate(add("cage", " 7 ", &[&[5, 1, 0]]))
        .operate(add("thermo", "", &[&[15, 10, 11]]))
        .operate(add("cage", "", &[&[2, 3]]))
        .operate(add("arrow", "", &[&[8], &[12, 13]]))
        .operate(add("skyscraper", "2", &[&[7]]));
    let lines = "cage 7: r1c1 r1c2 r2c2\ncage: r1c3 r1c4\nthermo: r4c4 r3c3 r3c4\n\
        arrow: r3c1 | r4c1 r4c2\nskyscraper 2: r2 right\n";
    assert_eq!(drawn.text(), format!("{GRID}\n{lines}\n# Next\ntitle: Other\n{GRID}"));
}

#[test]
fn every_item_of_the_palette_can_be_added_and_removed_without_a_trace() {
    let empty = sudoku(&". . . . . . . . .\r\n".repeat(9));
    let palette =
        empty.document.preview(0, View::default(), empty.env().brief()).unwrap().2.palette;
    assert_eq!(palette.len(), about_digits().count());
    let selections: [&[&[usize]]; 5] =
        [&[&[0, 1]], &[&[20, 30]], &[&[1, 2, 3, 4]], &[&[0, 1, 9, 10]], &[&[0, 1], &[39, 40]]];
    for item in palette.iter().filter(|item| item.name != "regions") {
        let numbers = if item.numbers.is_some() { "4" } else { "" };
        let mut attempts =
            selections.iter().map(|it| empty.try_operate(&add(&item.name, numbers, it)));
        let added = attempts.find_map(Result::ok).unwrap_or_else(|| panic!("{}", item.name));
        assert!(added.text().contains(&item.name));
        assert_eq!(added.operate(remove(0)).text(), empty.text(), "{}", item.name);
    }
}

#[test]
fn a_defined_rule_is_in_the_palette_and_is_written_by_its_name() {
    let text = format!("define total(cells, n): sum(cells) == n\n{GRID}");
    let fixture = sudoku(&text);
    let preview = fixture.document.preview(0, View::default(), fixture.env()).unwrap().2;
    let item = &preview.palette[0];
    assert_eq!((&*item.label, item.numbers.as_deref()), ("Total rule", Some("n")));
    let drawn = fixture.operate(add("total", "5", &[&[1, 0]]));
    assert_eq!(drawn.text(), format!("{text}\ntotal 5: r1c2 r1c1\n"));
    let refusal = fixture.try_operate(&add("total", "5,6", &[&[0]])).err().unwrap();
    assert!(refusal.starts_with("`total` takes 1 group of cells and 1 number"), "{refusal}");
}

#[test]
fn a_definition_says_what_it_takes() {
    for (definition, operation, line) in [
        ("f(a, b): a == b", add("f", "", &[&[0], &[6]]), "f: r1c1 | r2c3"),
        ("f(n): r1c1 == n", add("f", "2", &[&[5]]), "f 2:"),
        ("f(a, n): a[0] == n\ndraw f: clue", add("f", "2", &[&[1]]), "f 2: c2 top"),
    ] {
        let drawn = sudoku(&format!("define {definition}\n{GRID}")).operate(operation);
        assert_eq!(drawn.text().lines().last(), Some(line));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let fixture = sudoku(&format!("{GRID}cage 3: r1c1 r1c2\n"));
    for (operation, cause) in [
        (add("cage", "3", &[&[1, 0]]), "already has this cage"),
        (add("cage", "30", &[&[4, 5]]), "cannot add up to 30"),
        (add("cage", "3\ntitle: x", &[&[4, 5]]), "`title:` is not a whole number"),
        (add("cage", "", &[]), "select some cells"),
        (add("cage", "", &[&[16]]), "there is no cell 16"),
        (add("sum", "", &[&[4]]), "needs a number"),
        (add("thermo", "3", &[&[4, 5]]), "takes no number"),
        (add("thermo", "", &[&[4, 6]]), "r2c1 and r2c3 do not touch"),
        (add("sandwich", "0", &[&[0]]), "a corner starts both"),
        (add("sandwich", "0", &[&[5]]), "starting at the edge"),
        (add("title", "", &[&[0]]), "not a kind of constraint"),
        (set(&[0], "5"), "`5` is not a digit of this grid"),
        (remove(1), "no such constraint"),
    ] {
        let refusal = fixture.try_operate(&operation).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn no_gesture_reaches_another_puzzle() {
    let pair = sudoku(&format!("{GRID}\n{}", GRID.replacen('.', "1", 1)));
    assert!(pair.try_operate(&add("odd", "", &[&[0]])).err().unwrap().contains("`title:`"));
    let shared = sudoku(&format!("rules: diagonal\nodd: r1c1\ntitle: A\n{GRID}title: B\n{GRID}"));
    assert!(shared.try_operate(&remove(1)).err().unwrap().contains("every puzzle of the file"));
    assert_eq!(
        shared.operate(remove(0)).text(),
        shared.text().replace("A\n", "A\nrules: classic\n")
    );
}

#[test]
fn removing_a_constraint_keeps_its_comment_and_its_neighbours() {
    let fixture = sudoku(&format!("{GRID}odd: r1c1  # the key\nrequire: r1c2 > 2\neven: r4c4\n"));
    let rest = fixture.operate(remove(0)).operate(remove(0));
    assert_eq!(rest.text(), format!("{GRID}# the key\neven: r4c4\n"));
}

#[test]
fn digits_and_letters_are_set_and_cleared() {
    let filled = sudoku(GRID).operate(set(&[0, 6], "3"));
    assert!(filled.text().starts_with("3 . . .\n. . 3 .\n"));
    assert_eq!(filled.operate(set(&[0, 1, 6], "")).text(), GRID);

    let words = wordgrid("C A .\n_ O G\nwords: dog\n");
    let typed = words.operate(set(&[2], "t")).operate(set(&[0], ""));
    assert_eq!(typed.text(), ". A T\n_ O G\nwords: dog\n");
    assert!(words.try_operate(&set(&[3], "d")).err().unwrap().contains("r2c1 is a hole"));
    assert!(words.try_operate(&set(&[2], "#")).err().unwrap().contains("not a letter"));
}

#[test]
fn a_selection_offers_what_fits_between_its_ends() {
    let fixture = sudoku(GRID);
    let written = |selection: Span, title: &str| {
        let offers = fixture.document.offers(selection, fixture.env());
        let offer = offers.into_iter().find(|offer| offer.title == title)?;
        Some(fixture.operate(offer.operation).text()[GRID.len()..].trim().to_owned())
    };
    let (row, square, knight) = (Span::new(2, 7), Span::new(2, 9), Span::new(0, 13));
    for (selection, title, line) in [
        (row, "Add a thermometer", Some("thermo: r1c2 r1c3 r1c4")),
        (row, "Add an arrow the other way round", Some("arrow: r1c4 r1c3 r1c2")),
        (row, "Add a white dot", None),
        (row, "Add a zipper line the other way round", None),
        (row, "Add a maximum cell the other way round", None),
        (square, "Add a cage", Some("cage: r1c1 r1c2 r2c1 r2c2")),
        (square, "Add a thermometer", Some("thermo: r1c2 r2c1")),
        (knight, "Add a thermometer", None),
        (Span::point(2), "Add a cage", None),
    ] {
        assert_eq!(written(selection, title).as_deref(), line, "{title}");
    }
}

#[test]
fn cell_names_complete_nearest_first() {
    let labels = |line: &str| {
        let fixture = sudoku(&format!("{GRID}{line}"));
        let completions = fixture.document.completions(fixture.text().len(), fixture.env());
        completions.into_iter().take(4).map(|it| it.label).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(labels("zipper: r3c2 r3c3 "), "r2c3 r3c4 r4c3 r2c2");
    assert_eq!(labels("cage 7: r1c4 r2"), "r2c4 r2c3 r2c2 r2c1");
    for line in ["cage 7: r1c4 r2c4", "cage 7: r1c1 # r", "sandwich 5: r", "author: r"] {
        assert_eq!(labels(line), "", "{line}");
    }
}

#[test]
fn a_constraint_gets_another_number_or_other_cells_on_its_own_line() {
    let with = |lines: &str| format!("{GRID}{lines}\nthermo: r4c1 r4c2\n");
    let fixture = sudoku(&with("cage 3: r1c2-r1c1  # first"));
    for (operation, line) in [
        (change(0, "4", &[&[0, 1]]), "cage 4: r1c2-r1c1  # first"),
        (add("cage", "4", &[&[0, 1]]), "cage 4: r1c2-r1c1  # first"),
        (change(0, "", &[&[1, 0]]), "cage: r1c2-r1c1  # first"),
        (change(0, "6", &[&[4, 0, 1]]), "cage 6: r1c1 r1c2 r2c1  # first"),
        (change(0, "3", &[&[0, 1]]), "cage 3: r1c2-r1c1  # first"),
    ] {
        assert_eq!(fixture.operate(operation).text(), with(line));
    }
    for (operation, cause) in [
        (add("cage", "", &[&[0, 1]]), "already has this cage"),
        (change(0, "30", &[&[0, 1]]), "cannot add up to 30"),
        (change(9, "3", &[&[0, 1]]), "no such constraint"),
    ] {
        let refusal = fixture.try_operate(&operation).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn regions_are_painted_and_painted_again() {
    let empty = sudoku(&GRID.replace('\n', "\r\n"));
    let bent = empty.operate(add("regions", "", &[&[0, 1, 2, 4], &[3, 5, 6, 7], &[8, 9, 12, 13]]));
    let caged = bent.operate(add("cage", "3", &[&[0, 1]]));
    let again = caged.operate(add("regions", "", &[&[0, 1, 2, 4], &[3, 5, 6, 7], &[8, 9, 10, 12]]));
    let preview = again.document.preview(0, View::default(), again.env()).unwrap().2;
    assert_eq!(preview.regions, [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 12], [11, 13, 14, 15]]);
    assert_eq!(preview.constraints.len(), 2);
    assert_eq!(again.text().matches('\n').count(), again.text().matches("\r\n").count());
    assert_eq!(bent.operate(remove(0)).text(), empty.text());
    let refusal = empty.try_operate(&add("regions", "", &[&[0, 1, 2]])).err().unwrap();
    assert_eq!(refusal, "each region needs 4 cells, but the one at r1c1 has 3");
}

#[test]
fn constraints_that_contradict_each_other_are_marked() {
    let fixture = sudoku(&format!("{GRID}cage 3: r1c1 r1c2\nodd: r4c4\ncage 4: r1c3 r1c4\n"));
    let preview = fixture.document.preview(0, View::default(), fixture.env()).unwrap().2;
    let faulty = preview.constraints.iter().filter(|it| it.is_faulty).map(|it| &it.name);
    assert_eq!(Vec::from_iter(faulty), ["The cage at r1c1", "The cage at r1c3"]);
    assert_eq!(preview.scene.svg().matches("class=\"error\"").count(), 4);
}

#[test]
fn a_hasty_summary_says_that_a_patient_one_would_be_better() {
    let lines = "rules: anti-knight\nthermo: r1c1 r1c2 r1c3\ncage 20: r5c4 r5c5 r5c6\n";
    let fixture = sudoku(&(". . . . . . . . .\n".repeat(9) + lines));
    let preview = |is_patient| {
        let view = View { is_patient, ..View::default() };
        let (_, summary, preview) = fixture.document.preview(0, view, fixture.env()).unwrap();
        (summary, preview.is_hasty)
    };
    assert!(preview(false).1);
    assert_eq!(preview(true), (fixture.document.summary(0, fixture.env()).unwrap(), false));
}
