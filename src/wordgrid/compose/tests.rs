use std::collections::BTreeSet;
use std::time::Duration;

use base::Cancel;

use super::*;
use crate::alphabet::{Alphabet, Language};
use crate::letters::Accents;
use crate::plan::{Difficulty, Plan};
use crate::tiling::Tiling;
use crate::{Direction, Edges, Path, Rule, SearchResults, Shape, Word};

const RIVER: &str = "otter heron badger kingfisher vole trout salmon willow reed newt perch eel";

fn puzzle(movement: Movement, words: &str) -> Puzzle {
    let word = |word: &str| Word { letters: word.chars().collect(), count: None };
    Puzzle {
        rule: Rule::new(movement),
        words: words.split(' ').map(word).collect(),
        language: Some(Language::english()),
        ..Puzzle::default()
    }
}

fn style(difficulty: Option<Difficulty>) -> Style {
    Style::new(
        &Plan { difficulty, ..Plan::default() },
        Alphabet::new(None, ["a"].iter(), &Accents::COUNT),
    )
}

fn compose<T>(seed: u64, work: impl FnOnce(&mut Composer) -> T) -> T {
    work(&mut Composer::new(&style(None), fastrand::Rng::with_seed(seed), &Budget::unlimited()))
}

fn fixed(rows: usize, columns: usize) -> Extent {
    Extent::Fixed(Grid::empty(rows, columns))
}

#[track_caller]
fn whole(built: Built) -> Grid {
    assert_eq!((built.obstacle, built.left_out), (None, Vec::new()));
    built.grid.filter(|grid| grid.empty_cells().next().is_none()).unwrap()
}

/// Every path that spells the word, by a search that shares nothing with the one under test.
fn traces(grid: &Grid, movement: Movement, word: &str) -> Vec<Path> {
    let may_follow = |path: &Path, next: usize| {
        let Some(&last) = path.last() else { return true };
        let (rows, columns) = grid.pos(last).distance(grid.pos(next));
        let is_in_line = path.len() < 2 || path[path.len() - 2] + next == 2 * last;
        rows.max(columns) == 1
            && !path.contains(&next)
            && (movement != Movement::Snake || rows + columns == 1)
            && (movement != Movement::Straight || is_in_line)
    };
    word.chars().fold(vec![Path::new()], |paths, letter| {
        let longer = |path: &Path| {
            let cells =
                grid.cells().filter(|&it| grid.letters(it) == [letter] && may_follow(path, it));
            Vec::from_iter(cells.map(|cell| [path.as_slice(), &[cell]].concat()))
        };
        paths.iter().flat_map(longer).collect()
    })
}

fn lines(grid: &Grid, words: &str) -> Vec<Path> {
    words.split(' ').flat_map(|word| traces(grid, Movement::Straight, word)).collect()
}

fn random_word(rng: &mut fastrand::Rng, letters: &str, length: usize) -> String {
    (0..length).map(|_| char::from(rng.choice(letters.bytes()).unwrap())).collect()
}

#[test]
fn twelve_words_of_a_real_board_fit_on_one_again() {
    // They are all on PERS/LATG/SINE/TERS.
    let words = "plates retain sine grant pelts snare tile gent strain nite lair rent";
    for seed in 0..3 {
        let grid =
            whole(compose(seed, |it| it.build(&puzzle(Movement::Boggle, words), &fixed(4, 4))));
        assert!(words.split(' ').all(|word| !traces(&grid, Movement::Boggle, word).is_empty()));
    }
}

#[test]
fn a_list_is_said_not_to_fit_only_if_no_board_has_it() {
    let (rng, mut impossible) = (&mut fastrand::Rng::with_seed(3), 0);
    // No offensive word is spelt with these.
    let letters = ['x', 'z', 'v'];
    let board = |number: usize| {
        let mut grid = Grid::empty(2, 3);
        grid.cells()
            .for_each(|cell| grid.set(cell, &[letters[number / 3_usize.pow(cell as u32) % 3]]));
        grid
    };
    let boards: Vec<Grid> = (0..3_usize.pow(6)).map(board).collect();
    for round in 0..30 {
        let movement = [Movement::Snake, Movement::Boggle][round % 2];
        let words = BTreeSet::from_iter((0..3 + round % 2).map(|_| random_word(rng, "xzv", 4)));
        let has_all =
            |grid: &Grid| words.iter().all(|word| !traces(grid, movement, word).is_empty());
        let puzzle = puzzle(movement, &prose::join(&words, " ")).with_grid(Grid::empty(2, 3));
        let all = Vec::from_iter(0..words.len());
        let board = board::Board::new(&puzzle, None);
        let shuffled = compose(1, |it| it.shuffle(&board, &all, 100_000));
        assert_eq!(
            shuffled.map(|it| has_all(&board.written(&it).grid)),
            boards.iter().any(has_all).then_some(true)
        );
        match compose(1, |it| it.solve(&board, &all, u64::MAX)) {
            Ok(layout) => assert!(has_all(&board.written(&layout).grid), "{words:?}"),
            Err(obstacle) => {
                assert_eq!(
                    (obstacle, boards.iter().any(has_all)),
                    (Obstacle::Impossible, false),
                    "{words:?}"
                );
                impossible += 1;
            }
        }
    }
    assert!((5..25).contains(&impossible), "{impossible}");
}

#[test]
fn a_failure_says_whether_it_is_proved() {
    let obstacle = |words, budget: &Budget| {
        let (style, rng) = (style(None), fastrand::Rng::with_seed(1));
        Composer::new(&style, rng, budget)
            .build(&puzzle(Movement::Snake, words), &fixed(2, 2))
            .obstacle
    };
    let unlimited = &Budget::unlimited();
    assert_eq!(obstacle("ab bc ca db", unlimited), Some(Obstacle::Impossible));
    assert_eq!(
        obstacle("abc de", unlimited),
        Some(Obstacle::TooManyLetters { letters: 5, cells: 4 })
    );
    assert_eq!(
        obstacle("ab bc", &Budget::new(Duration::ZERO, &Cancel::default())),
        Some(Obstacle::OutOfTime)
    );
}

#[test]
fn a_strong_word_that_the_list_forces_is_refused_in_a_line_and_reported_along_a_path() {
    let forced = puzzle(Movement::Snake, "tit its");
    let in_line = compose(1, |it| it.build(&forced, &fixed(1, 4)));
    assert_eq!(in_line.obstacle, Some(Obstacle::AlwaysUnwanted));
    let grid = whole(compose(1, |it| it.build(&forced, &fixed(2, 2))));
    let offensive = Blemishes::of(&forced.with_grid(grid), &Budget::unlimited()).offensive;
    assert!(offensive.iter().any(|path| path.len() == 4));
}

#[test]
fn a_boggle_board_gets_a_qu_tile_only_if_it_needs_one() {
    let tiles = |side| {
        let grid =
            whole(compose(1, |it| it.build(&puzzle(Movement::Boggle, "quiet"), &fixed(2, side))));
        grid.tiles().count()
    };
    assert_eq!([tiles(2), tiles(3)], [1, 0]);
}

#[test]
fn a_strands_word_can_be_traced_only_over_its_own_cells() {
    let words = "riverbank otter heron badger trout salmon willow stream";
    let holed = Extent::Fixed(Shape::Diamond.grid((9, 9)));
    let fewer = "riverbank otter heron badger trout salmon perch";
    for (seed, (words, extent)) in (0..6).zip([(words, fixed(8, 6)), (fewer, holed)].iter().cycle())
    {
        let puzzle = Puzzle { spangram: Some(0), ..puzzle(Movement::Strands, words) };
        let grid = whole(compose(seed, |it| it.build(&puzzle, extent)));
        let mut covered = Vec::new();
        for word in words.split(' ') {
            let cells =
                BTreeSet::from_iter(traces(&grid, Movement::Strands, word).into_iter().flatten());
            assert_eq!(cells.len(), word.len(), "{word}");
            covered.extend(cells);
        }
        covered.sort_unstable();
        assert!(covered.into_iter().eq(grid.open_cells()));
        let tiling = SearchResults::new(&puzzle.with_grid(grid), &Budget::unlimited()).tiling;
        assert!(matches!(tiling, Some(Tiling::Unique(_))), "{tiling:?}");
    }
}

#[test]
fn a_strands_list_that_cannot_work_says_why() {
    let obstacle = |words, rows, columns| {
        let puzzle = Puzzle { spangram: Some(0), ..puzzle(Movement::Strands, words) };
        compose(1, |it| it.build(&puzzle, &fixed(rows, columns))).obstacle.unwrap()
    };
    assert_eq!(obstacle("heron owl", 3, 3), Obstacle::LetterCount { letters: 8, cells: 9 });
    assert_eq!(obstacle("starch rat", 3, 3), Obstacle::Nested { inner: 1, outer: 0 });
    assert_eq!(
        obstacle("ox badgers", 3, 3),
        Obstacle::ShortSpangram { word: 0, letters: 2, needed: 3 }
    );
    // Each of the four cells touches all the others, so AB can use either B.
    assert_eq!(obstacle("ab cb", 2, 2), Obstacle::Impossible);
}

#[test]
fn words_spread_evenly_over_the_directions() {
    let mut counts = [0; 8];
    for seed in 0..20 {
        let grid =
            whole(compose(seed, |it| it.build(&puzzle(Movement::Straight, RIVER), &fixed(10, 10))));
        let directions = Vec::from_iter(
            lines(&grid, RIVER).iter().flat_map(|it| grid.direction_of(it, Edges::Stop)),
        );
        assert_eq!(directions.len(), 12);
        assert!(directions.iter().filter(|it| it.is_diagonal()).count() >= 5);
        directions.iter().for_each(|direction| counts[direction.index()] += 1);
    }
    assert!(counts.iter().all(|count| (20..=40).contains(count)), "{counts:?}");
}

#[test]
fn harder_grids_have_more_directions_crossings_and_false_starts() {
    let measure = |difficulty| {
        let (mut directions, mut crossings, mut false_starts) = (BTreeSet::new(), 0, 0);
        for seed in 0..8 {
            let (style, budget) = (style(Some(difficulty)), Budget::unlimited());
            let mut composer = Composer::new(&style, fastrand::Rng::with_seed(seed), &budget);
            let grid = whole(composer.build(&puzzle(Movement::Straight, RIVER), &fixed(13, 13)));
            let paths = lines(&grid, RIVER);
            directions.extend(
                paths
                    .iter()
                    .flat_map(|it| grid.direction_of(it, Edges::Stop))
                    .map(Direction::index),
            );
            crossings += paths.concat().len() - BTreeSet::from_iter(paths.concat()).len();
            false_starts +=
                lines(&grid, &prose::join(RIVER.split(' ').map(|it| &it[..3]), " ")).len() - 12;
        }
        (directions.len(), crossings, false_starts)
    };
    let [easy, medium, hard] = Difficulty::NAMES.map(|(_, difficulty)| measure(difficulty));
    assert_eq!([easy.0, medium.0, hard.0], [2, 4, 8]);
    assert!(easy.1 < medium.1 && medium.1 < hard.1, "{easy:?} {medium:?} {hard:?}");
    assert!(hard.2 > 3 * medium.2.max(easy.2), "{easy:?} {medium:?} {hard:?}");
}

#[test]
fn a_two_letter_word_is_there_once_among_three_hundred() {
    let rng = &mut fastrand::Rng::with_seed(5);
    let words = prose::join((0..300).map(|_| random_word(rng, "aaeeobdlmnrvz", 7)), " ");
    let puzzle = puzzle(Movement::Straight, &format!("{words} aa"));
    let grid = whole(compose(1, |it| it.build(&puzzle, &Extent::Free(None))));
    let within: BTreeSet<Path> =
        lines(&grid, &words).iter().flat_map(|path| path.windows(2)).map(Vec::from).collect();
    let is_own = |it: &&Path| {
        it[0] < it[1] && !within.contains(*it) && !within.contains(&vec![it[1], it[0]])
    };
    assert_eq!(lines(&grid, "aa").iter().filter(is_own).count(), 1);
}

#[test]
fn a_message_fills_a_stated_size_or_the_counts_are_given() {
    let message: Vec<char> = "downbythewaterside".chars().collect();
    let puzzle = Puzzle { message: Some(message.clone()), ..puzzle(Movement::Straight, RIVER) };
    for extent in [fixed(8, 10), Extent::Free(None), Extent::Free(Some(Shape::Heart))] {
        let grid = whole(compose(1, |it| it.build(&puzzle, &extent)));
        assert_eq!(grid.spelling(&grid.cells_outside(&lines(&grid, RIVER))), message);
    }
    let roomy = compose(1, |it| it.build(&puzzle, &fixed(12, 12)));
    let better_size = Some((8, 10));
    assert_eq!(
        roomy.obstacle,
        Some(Obstacle::MessageLength { message: 18, leftover: 81, better_size })
    );
    assert_eq!(roomy.grid, None);
}

#[test]
fn a_pool_gives_words_that_add_up_and_differ_from_turn_to_turn() {
    let strands = puzzle(Movement::Strands, RIVER);
    let extent = fixed(5, 5);
    let pool = Pool::new(&strands, &extent, 5, &mut fastrand::Rng::with_seed(1));
    let (words, built) = compose(1, |it| pool.build(0, it));
    assert_eq!((words.len(), whole(built).cells().len()), (5, 25));

    let (straight, extent) = (puzzle(Movement::Straight, RIVER), Extent::Free(None));
    let pool = Pool::new(&straight, &extent, 4, &mut fastrand::Rng::with_seed(1));
    let dealt = (0..3).flat_map(|turn| compose(1, |it| pool.build(turn, it)).0);
    assert_eq!(BTreeSet::from_iter(dealt).len(), 12);
}

#[test]
fn a_new_grid_spells_nothing_offensive_under_any_rule() {
    // Their letters make the unwanted words likely.
    let words = "this sits stash taste twist swats exists";
    for movement in [Movement::Straight, Movement::Snake, Movement::Boggle] {
        let mut puzzle = puzzle(movement, words);
        if movement == Movement::Straight {
            puzzle.rule.directions = [Direction::ALL[0]].into_iter().collect();
        }
        for seed in 0..15 {
            let grid = whole(compose(seed, |it| it.build(&puzzle, &fixed(12, 12))));
            assert_eq!(lines(&grid, "ass tit sex"), Vec::<Path>::new());
            assert!(
                ["shit", "tits", "twat"]
                    .iter()
                    .all(|word| traces(&grid, movement, word).is_empty())
            );
        }
    }
}

#[test]
fn a_listed_word_may_hold_an_offensive_one() {
    whole(compose(1, |it| {
        it.build(&puzzle(Movement::Straight, "class peacock sussex"), &Extent::Free(None))
    }));
}

#[test]
fn a_word_is_not_placed_where_it_completes_an_offensive_one() {
    let mut puzzle = puzzle(Movement::Straight, "sun").with_grid(Grid::parse("assun"));
    puzzle.grid.set(2, &[]);
    let budget = &Budget::unlimited();
    let search_results = SearchResults::new(&puzzle, budget);
    assert_eq!(compose(1, |it| it.place(&puzzle)).left_out, [0]);
    assert_eq!(
        place_one(&puzzle, &search_results, 0, &|cell| puzzle.grid.is_empty(cell), budget),
        None
    );
    puzzle.grid.set(0, &['b']);
    assert_eq!(compose(1, |it| it.place(&puzzle)).grid, Some(Grid::parse("bssun")));
}
