use quick_xml::events::Event;
use sudoku::variants::samples::{random_constraint, random_grid};
use sudoku::{BoxShape, Geometry, Puzzle, Symbols, variants};

use super::scene::{Shape, Subject};
use super::sudoku::{Overlay, draw};

#[test]
fn every_family_with_cells_changes_the_drawing_and_every_family_is_in_the_rules() {
    let mut rng = fastrand::Rng::with_seed(1);
    let shape = BoxShape::squarest(9);
    let drawing = |constraints: Vec<_>| {
        let boxes = constraints
            .iter()
            .all(|it: &sudoku::Constraint| it.family != variants::REGIONS.id())
            .then_some(shape);
        let puzzle =
            Puzzle::new(variants::rules(Geometry::square(9, boxes), constraints), vec![0; 81]);
        (draw(&puzzle, &Symbols::usual(9), &Overlay::default()), puzzle.rules)
    };
    for family in variants::samples::about_digits() {
        let mut attempts =
            (0..20).map(|_| random_constraint(family, shape, &random_grid(9, &mut rng), &mut rng));
        let (scene, rules) = drawing(vec![attempts.find_map(|constraint| constraint).unwrap()]);
        let is_visible = scene != drawing(Vec::new()).0;
        assert!(is_visible || family.shape == variants::Shape::WholeGrid, "{}", family.keyword);
        assert!(
            family.printed_rule(&rules).is_some_and(|rule| rule.to_string().ends_with('.')),
            "{}",
            family.keyword
        );
    }
}

#[test]
fn a_dot_knows_its_constraint_and_its_edge() {
    let puzzle = Puzzle::parse(&format!("odd: r4c4\nblack: r1c2 r2c2\n{}", "....\n".repeat(4)));
    let scene = draw(&puzzle, &Symbols::usual(4), &Overlay::default());
    let on_edge = Subject::Constraint { index: 1, cells: vec![1, 5] };
    let shapes: Vec<_> =
        scene.elements.iter().filter(|it| it.subject == on_edge).map(|it| &it.shape).collect();
    assert_eq!(shapes, [&Shape::Circle { centre: (1.5, 1.0), radius: 0.11 }]);
}

#[test]
fn any_text_stays_text_in_well_formed_svg() {
    let svg = super::notice("</text><script>&\"\u{1}\u{ffff}").svg();
    let mut reader = quick_xml::Reader::from_str(&svg);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => elements.push(tag.name().0.to_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(elements.len(), ["svg", "rect", "text"].len());
    assert!(!svg.contains(['\u{1}', '\u{ffff}']));
}

#[test]
fn an_answer_shows_what_was_hidden_and_the_puzzle_does_not() {
    let found = |scene: super::Scene| {
        scene.elements.iter().filter(|it| it.subject == Subject::Found).count()
    };
    for (lines, shapes) in [
        ("loop t: adjacent\nt: r1c1 r1c2 r2c2 r2c1 r1c1", 4),
        ("regions: unknown\nrequire: all(box(c) == row(c) for c in grid)", 12),
        ("layer s: 0-1\nrequire: all(s(c) == (c == 1) for c in grid)", 4),
        ("layer n: -1, 7\nrequire: all((n(c) == 7) == (c == 1) for c in grid)", 4),
        ("unknown A: 1-9\ncage A: r1c1 r1c2", 1),
    ] {
        let (puzzle, symbols) =
            (Puzzle::parse(&format!("{lines}\n1234\n3412\n2143\n4321")), Symbols::usual(4));
        let verdict = sudoku::solve::verdict(&puzzle, &base::Budget::unlimited());
        assert_eq!(
            found(super::sudoku::key(&puzzle, &symbols, verdict.unique().unwrap())),
            shapes,
            "{lines}"
        );
        assert_eq!(found(draw(&puzzle, &symbols, &Overlay::default())), 0, "{lines}");
    }
}
