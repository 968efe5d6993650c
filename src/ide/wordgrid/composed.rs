//! Writing a grid that has been composed over the old one, with the directives that go with it.

use base::prose;
use syntax::{Code, Edit, Source, Span};
use wordgrid::compose::{Blemishes, Composer, Sizing};
use wordgrid::plan::Size;
use wordgrid::read::ParsedPuzzle;
use wordgrid::{Grid, Puzzle, SearchResults};

use super::{Wordgrid, changes};
use crate::analysis::{Attempt, Context, Redraw};

/// The puzzle to lay all words anew in. Its rule has only the directions that its difficulty uses,
/// so that the printed rules tell the solver where not to look.
pub(super) fn narrowed(wordgrid: Wordgrid) -> Puzzle {
    let parsed = wordgrid.parsed;
    let mut puzzle = parsed.puzzle.clone();
    if !parsed.is_json {
        puzzle.rule = parsed.style(wordgrid.text()).narrow(puzzle.rule);
    }
    puzzle
}

/// The puzzle to add words to. It is only narrowed if that loses none of the words that are there.
pub(super) fn narrowed_around_words(wordgrid: Wordgrid) -> Puzzle {
    let puzzle = narrowed(wordgrid);
    let found = |results: &SearchResults| results.places.iter().filter(|it| it.is_found()).count();
    let keeps_words = puzzle.rule == wordgrid.puzzle().rule
        || found(&SearchResults::new(&puzzle, &wordgrid.cx.env.budget()))
            == found(wordgrid.search_results);
    if keeps_words { puzzle } else { wordgrid.puzzle().clone() }
}

/// Gives the grid more cells, and the missing words a place in them.
pub(super) fn growth(wordgrid: Wordgrid, composer: &mut Composer) -> Attempt {
    let puzzle = narrowed_around_words(wordgrid);
    let built = composer.grow(&puzzle, wordgrid.search_results, &wordgrid.parsed.plan);
    let fault = built.fault(&puzzle, Sizing::Stated, |word| wordgrid.name(word));
    let grid = built.grid.ok_or(fault.unwrap_or_default())?;
    change(wordgrid, &Puzzle { grid, ..puzzle })
}

/// Makes the text say what `new` is. It may differ in its grid and its directions.
pub(super) fn change(wordgrid: Wordgrid, new: &Puzzle) -> Attempt {
    let Wordgrid { cx, parsed, .. } = wordgrid;
    let (source, old) = (&cx.source, wordgrid.puzzle());
    let mut edits = Vec::new();
    if new.rule != old.rule {
        edits.extend(set_directive(source, "directions", &new.rule.directions.to_string()));
    }
    if new.grid.emptied() == old.grid.emptied() {
        edits.extend(parsed.edits(&new.grid));
    } else {
        edits.extend(size_edits(wordgrid, (new.grid.rows, new.grid.columns)));
        edits.push(redrawn(wordgrid, &new.grid).ok_or(
            "the grid cannot change its size, because it is written among other text; \
             give it lines of its own",
        )?);
    }
    edits.extend(allowance(cx, parsed, wordgrid.allowed, new));
    let entries = Vec::from_iter(parsed.entries.iter().map(|(entry, _)| entry.span));
    Ok(changes::new_puzzle(source.text, parsed, (&new.grid, new.rule), &entries, edits))
}

/// A new directive goes below the section's `rules:`, or else at its top.
pub(super) fn set_directive(source: &Source, name: &str, value: &str) -> Vec<Edit> {
    let own = |name| source.directives.iter().find(|it| it.is(name));
    match own("rules").filter(|_| own(name).is_none()) {
        Some(rules) => {
            let line = format!("{}{name}: {value}", syntax::line_ending(source.text));
            let end = syntax::line_around(source.text, rules.name).end();
            vec![Edit::new(Span::point(end), line)]
        }
        None => source.set_directive(name, value, source.span),
    }
}

/// Brings `size:` up to date, and a line such as `5x5` above the grid.
fn size_edits(wordgrid: Wordgrid, (rows, columns): Size) -> Vec<Edit> {
    let (source, old, text) = (&wordgrid.cx.source, wordgrid.grid(), wordgrid.text());
    let mut edits = Vec::new();
    if wordgrid.parsed.plan.size.is_some_and(|stated| stated != (rows, columns)) {
        let size = if rows == columns { rows.to_string() } else { format!("{rows}x{columns}") };
        edits = set_directive(source, "size", &size);
    }
    let lines = source.items().filter_map(|item| item.line()).map(|line| line.content);
    for line in lines.take_while(|line| line.end() < wordgrid.parsed.anchor.start()) {
        let numbers = Vec::from_iter(line.tokens(text, |c| c == ' ' || "xX×,".contains(c)));
        let [first, second] = numbers[..] else { continue };
        let new = match first.of(text).parse().ok().zip(second.of(text).parse().ok()) {
            Some(size) if size == (old.rows, old.columns) => [rows, columns],
            Some(size) if size == (old.columns, old.rows) => [columns, rows],
            _ => continue,
        };
        edits.extend([Edit::new(first, new[0].to_string()), Edit::new(second, new[1].to_string())]);
    }
    edits
}

/// A letter that stays in its cell stays as it was typed.
fn redrawn(wordgrid: Wordgrid, grid: &Grid) -> Option<Edit> {
    let old = wordgrid.grid();
    let label = |cell: usize| {
        let pos = grid.pos(cell);
        let before =
            (pos.row < old.rows && pos.column < old.columns).then(|| pos.index(old.columns));
        match (grid.letters(cell), before) {
            _ if grid.is_hole(cell) => "_".to_owned(),
            (letters @ [_, ..], Some(before)) if letters == old.letters(before) => {
                wordgrid.typed(before).to_owned()
            }
            (letters, _) => wordgrid.parsed.case.cell(letters),
        }
    };
    // Each row counts for the cells that it had, so that a comment stays beside it.
    let row = |row: usize| {
        let cells = (row * grid.columns..).take(grid.columns);
        (old.columns, prose::join(cells.map(label), " "))
    };
    let cells = old.cells().map(|cell| wordgrid.span_of(cell)).collect();
    let redraw = Redraw { text: wordgrid.text(), cells, bounds: wordgrid.cx.source.span };
    redraw.with(&Vec::from_iter((0..grid.rows).map(row)))
}

/// Turns off `nested-word`, if a crowded board left a word no place but inside a longer one.
pub(super) fn allowance(
    cx: &Context,
    parsed: &ParsedPuzzle,
    allowed: &[Code],
    built: &Puzzle,
) -> Option<Edit> {
    let source = &cx.source;
    let is_wanted = !parsed.is_json
        && !built.rule.is_straight()
        && !allowed.contains(&Code::NestedWord)
        && !Blemishes::of(built, &cx.env.budget()).nested.is_empty();
    let end = Span::point(source.span.trim(source.text).end());
    let line = || format!("{}allow: nested-word", syntax::line_ending(source.text));
    is_wanted.then(|| Edit::new(end, line()))
}

#[cfg(test)]
mod tests {
    use crate::fixture::{Fixture, wordgrid};

    const PETS: &str = "C A T Q\nD O G Z\nQ Z Q Z\nZ Q Z K\n";

    /// Without their spaces.
    fn rows(puzzle: &Fixture) -> Vec<String> {
        let is_row =
            |line: &&str| line.contains(' ') && line.split(' ').all(|it| it.chars().count() == 1);
        puzzle.text().lines().filter(is_row).map(|row| row.replace(' ', "")).collect()
    }

    fn size(puzzle: &Fixture) -> (usize, usize) {
        (rows(puzzle).len(), rows(puzzle)[0].chars().count())
    }

    fn with_word(puzzle: &Fixture, word: &str) -> Fixture {
        wordgrid(&format!("{}, {word}\n", puzzle.text().trim_end()))
    }

    #[test]
    fn a_word_that_is_too_long_grows_the_grid_and_its_size() {
        let found = wordgrid(&format!("rules: straight\nsize: 4\n{PETS}words: cat dog elephant"));
        let message =
            "elephant is too long for the grid: it has 8 letters, and the longest line has 4 cells";
        assert_eq!(found.messages(), [message]);
        assert!(found.fixes()[0].preferred && found.fixes()[0].title.starts_with("Grow"));
        for grown in [found.fix("Grow").clean(), found.assist("Grow").clean()] {
            assert!(
                grown.text().starts_with("rules: straight\nsize: 8\nC A T "),
                "{}",
                grown.text()
            );
            assert!(size(&grown) == (8, 8) && rows(&grown)[1].starts_with("DOG"));
        }
    }

    #[test]
    fn a_word_with_no_room_grows_the_grid_under_each_rule() {
        for rules in ["straight", "snake", "boggle", "straight, wrap", "across"] {
            let found = wordgrid(&format!("rules: {rules}\nC A T\nD O G\nwords: cat dog emu"));
            let grown = found.fix("Grow").clean();
            assert!(size(&grown) == (3, 4) && rows(&grown)[0].starts_with("CAT"), "{rules}");
        }
    }

    #[test]
    fn growing_keeps_the_way_that_the_grid_is_written() {
        let text = "rules: straight\r\naccents: ignore\r\n2x3\r\nc à t # first\r\nd o g\r\n\r\n\
                    words: cat dog zebra\r\n";
        let grown = wordgrid(text).assist("Grow").clean();
        let lines = Vec::from_iter(grown.text().split("\r\n"));
        assert_eq!(lines[2], "4x5");
        assert!(lines[3].starts_with("c à t ") && lines[3].ends_with("# first"), "{lines:?}");

        let dots =
            wordgrid("rules: straight\nC A T\n. . .\nwords: cat zebra").assist("Grow").clean();
        assert_eq!(dots.text().matches('.').count(), 4 * 5 - 8);

        let json =
            wordgrid("{\"grid\": [\"CAT\", \"DOG\"], \"words\": [\"cat\", \"dog\", \"zebra\"]}");
        assert!(json.try_assist("Grow").err().unwrap().ends_with("give it lines of its own"));
    }

    #[test]
    fn growing_starts_from_the_stated_size_and_leaves_a_default_alone() {
        let grown = wordgrid(&format!("rules: straight\nsize: 9x10\n{PETS}words: cat zebra"))
            .assist("Grow");
        assert_eq!(size(&grown.clean()), (9, 10));

        let text = format!("size: 4\ntitle: A\nrules: straight\n{PETS}words: cat zebra");
        let file = wordgrid(&text);
        let grown = file.fix("Grow").clean();
        assert!(grown.text().starts_with("size: 4\ntitle: A\nrules: straight\nsize: 5\n"));
    }

    #[test]
    fn a_shape_grows_as_that_shape() {
        let heart =
            wordgrid("shape: heart\nsize: 9\nwords: otter, badger").assist("Build the grid");
        // The command line does not write the shape down.
        for text in [heart.text(), &heart.text().replace("shape: heart\n", "")] {
            let grown = with_word(&wordgrid(text), "hippopotamus").assist("Grow").clean();
            let (side, _) = size(&grown);
            let list = format!("shape: heart\nsize: {side}\nwords: otter");
            let holes = |it: &Fixture| Vec::from_iter(rows(it).concat().chars().map(|c| c == '_'));
            assert_eq!(holes(&grown), holes(&wordgrid(&list).assist("Build the grid")));
        }
        let drawn =
            wordgrid("rules: straight\nC A T\nQ _ Q\nD O G\nwords: cat dog zebra").assist("Grow");
        assert_eq!(rows(&drawn.clean())[1].find('_'), Some(1));
    }

    #[test]
    fn a_strands_grid_grows_by_the_letters_of_the_word() {
        let text =
            "rules: strands\nsize: 2x5\nspangram: otter\nO T T E R\nP I K E S\nwords: otter, pikes";
        for (word, cells) in [("swamp", 15), ("mud", 13)] {
            let grown = with_word(&wordgrid(text), word).assist("Grow").clean();
            assert_eq!(rows(&grown)[..2], ["OTTER", "PIKES"]);
            assert_eq!(rows(&grown).concat().replace('_', "").len(), cells);
            assert!(grown.text().contains("size: 3x5"));
        }
        let typo = wordgrid(&text.replace("P I", "P X"));
        assert!(
            typo.document.assists(0, typo.env()).iter().all(|it| !it.title.starts_with("Grow"))
        );
    }

    #[test]
    fn it_grows_too_for_a_word_that_can_be_traced_over_others() {
        let found = wordgrid("rules: strands\nO T T E R\nP I K E S\nwords: otter, pikes, top");
        assert_eq!(found.codes(), ["no-tiling"]);
        assert_eq!(rows(&found.fix("Grow").clean()).concat().replace('_', "").len(), 13);
    }

    #[test]
    fn a_shape_is_not_grown_beyond_what_the_message_can_fill() {
        let list = "shape: heart\nmessage: Down by the river bank in the merry month of May\n\
                    words: otter, heron, vole, newt";
        let found = with_word(&wordgrid(list).assist("Build the grid"), "hippopotamuses");
        assert!(found.try_assist("Grow").err().unwrap().ends_with("lengthen it or add words"));
    }

    #[test]
    fn reshuffling_heeds_the_size_and_the_shape() {
        let puzzle =
            |lines: &str| wordgrid(&format!("rules: straight\n{lines}\n{PETS}words: cat elephant"));
        assert!(puzzle("").try_assist("Reshuffle").err().unwrap().ends_with("try a larger size"));
        let larger =
            puzzle("size: 8x9").assist("Reshuffle the words into a new grid of the stated").clean();
        assert_eq!(size(&larger), (8, 9));
        let smaller = wordgrid(&larger.text().replace("8x9", "3x8")).assist("Reshuffle").clean();
        assert_eq!(size(&smaller), (3, 8));
        for lines in ["shape: diamond", "shape: diamond\nsize: 11"] {
            let diamond = puzzle(lines).assist("Reshuffle").clean();
            assert!(rows(&diamond)[0].starts_with("___"), "{}", diamond.text());
        }
    }

    #[test]
    fn a_grid_that_is_drawn_is_not_said_to_need_another_size() {
        let refusal = wordgrid("rules: straight\n. . .\nwords: zebra").try_assist("Place the");
        assert!(refusal.err().unwrap().ends_with("try a larger grid"));
    }

    #[test]
    fn the_level_narrows_the_directions_unless_a_word_needs_another() {
        let puzzle = |grid: &str| {
            wordgrid(&format!("rules: straight\ndifficulty: easy\n{grid}\nwords: cat emu"))
        };
        for (grid, action, is_narrowed) in [
            (". . .\n. . .\n. . .", "Place the", true),
            ("C A T\n. . .\n. . .", "Place the", true),
            ("T A C\n. . .\n. . .", "Place the", false),
            ("T A C\nU M E\nQ Q Q", "Reshuffle", true),
            ("C A T", "Grow", true),
            ("T A C", "Grow", false),
        ] {
            let after = puzzle(grid).assist(action).clean();
            assert_eq!(
                after.text().contains("directions: E, S\n"),
                is_narrowed,
                "{}",
                after.text()
            );
        }
    }

    const GREETING: &str = "rules: straight\nmessage: hello there\n\
                            C A T H\nE L L O\nT H E R\nE D O G\nwords: cat, dog";

    #[test]
    fn a_new_word_is_not_placed_over_the_message() {
        for word in ["emu", "mule", "hamster", "hippopotamus"] {
            let found = with_word(&wordgrid(GREETING), word);
            assert!(found.fixes().iter().all(|fix| !fix.title.starts_with("Place")));
            let grown = found.fix("Grow").clean();
            assert!(word.len() > 4 || rows(&grown)[0].starts_with("CAT"), "{}", grown.text());
        }
    }

    #[test]
    fn the_message_flows_around_a_word_that_replaces_another() {
        wordgrid(&GREETING.replace("cat, ", "emu, ")).fix("Place emu").clean();
    }

    #[test]
    fn words_are_only_placed_where_they_leave_the_cells_for_the_message() {
        let dots = |message: &str| {
            wordgrid(&format!(
                "rules: straight\nmessage: {message}\n. . .\n. . .\n. . .\nwords: cat emu"
            ))
        };
        let placed = dots("hi-o").assist("Place the").clean();
        placed.assist("Fill the").clean();
        let refusal = |message| dots(message).try_assist("Place the").err().unwrap();
        assert!(
            refusal("hi").starts_with("the message has 2 letters, but the words leave 3 cells")
        );
        assert!(refusal("hi you").contains("take 2 letters out of the message"));
    }

    #[test]
    fn a_word_is_only_moved_where_the_message_stays_right() {
        let text = "rules: straight\nmessage: hi oyus\nC A T\n. . O\n. . .\nwords: cat";
        for seed in 0..10 {
            let puzzle = wordgrid(text).clean();
            fastrand::seed(seed);
            match puzzle
                .document
                .run_assist("relocate-word", puzzle.text().len(), puzzle.env())
                .map(|it| it.edits)
            {
                Ok(edits) => drop(puzzle.edited(&edits).clean()),
                Err(reason) => assert!(reason.contains("keeps the hidden message right")),
            }
        }
    }
}
