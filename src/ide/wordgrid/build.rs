//! Building a grid for a list that has none.

use base::prose;
use syntax::{Edit, Source, Span};
use wordgrid::compose::{Composer, Extent, Sizing};
use wordgrid::letters::Case;
use wordgrid::read::{self, Entry, ParsedPuzzle};
use wordgrid::{Movement, Rule};

use super::list::{self, List};
use super::{WordgridAnalysis, changes, composed};
use crate::analysis::Attempt;

/// The rule that a new grid is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Game {
    /// The classic word search nearest to the rule in force. The file gets a `rules:` line for it.
    WordSearch,
    Current,
}

impl Game {
    /// The one that the file states, or else the one that most people mean.
    pub(super) fn of(source: &Source) -> Game {
        if source.named("rules").next().is_some() { Game::Current } else { Game::WordSearch }
    }
}

/// Writes a new grid above the list.
pub(super) fn run(analysis: &WordgridAnalysis, old: &ParsedPuzzle, game: Game) -> Attempt {
    let (cx, text) = (&analysis.cx, analysis.cx.source.text);
    let source = &Source { cursor: None, ..cx.source };
    // It is read as it will be with its `rules:` line, under which `directions:` is no mistake.
    let chunk = match game {
        Game::WordSearch => read::read(source, &[Movement::Straight.name().into()]),
        Game::Current => read::read(source, &cx.env.settings.word_rules),
    };
    if let Some(problem) = list::hindrance(source, &chunk) {
        return Err(format!("the grid cannot be built yet, because {}", problem.message));
    }
    let parsed = chunk.parsed.as_ref().unwrap_or(old);
    let (mut list, style) = (List::of(source, parsed), parsed.style(text));
    if list.entries.is_empty() {
        return Err("there are no words to build a grid from".into());
    }
    let mut rule = Rule { wraps: old.puzzle.rule.wraps, ..parsed.puzzle.rule };
    if game == Game::WordSearch {
        rule.movement = Movement::Straight;
    }
    // The printed rules should tell the solver where not to look.
    list.puzzle.rule = style.narrow(rule);

    let budget = cx.env.budget();
    let built = Composer::new(&style, fastrand::Rng::new(), &budget)
        .build(&list.puzzle, &Extent::of(&parsed.plan));
    let fault = built.fault(&list.puzzle, Sizing::Stated, |word| list.name(word, text));
    // A size that is too small is easier to change while there is no grid.
    let grid = built.grid.filter(|_| fault.is_none() || parsed.plan.size.is_none());
    list.puzzle.grid = grid.ok_or(fault.unwrap_or_default())?;

    let is_stated = rule.movement == old.puzzle.rule.movement && Game::of(source) == Game::Current;
    let directives = [
        (game == Game::WordSearch && !is_stated).then(|| ("rules", rule.to_string())),
        (list.puzzle.rule != rule).then(|| ("directions", list.puzzle.rule.directions.to_string())),
    ];
    let mut edits = edits(source, parsed, &list, directives.into_iter().flatten());
    let allowed = &chunk.section_info.allowed;
    edits.extend(composed::allowance(cx, parsed, allowed, &list.puzzle));
    list.entries.extend(list.unlisted);
    Ok(changes::new_puzzle(text, old, (&list.puzzle.grid, list.puzzle.rule), &list.entries, edits))
}

/// Writes the list's grid, with the directives and the spangram that it needs.
fn edits<'a>(
    source: &Source,
    parsed: &ParsedPuzzle,
    list: &List,
    directives: impl Iterator<Item = (&'a str, String)>,
) -> Vec<Edit> {
    let text = source.text;
    let mut edits = Vec::from_iter(parsed.heading.map(|line| heading_edit(source, line)));
    let mut lines = Vec::new();
    for (name, value) in directives {
        if source.directives.iter().any(|it| it.is("rules")) {
            edits.extend(composed::set_directive(source, name, &value));
        } else {
            lines.push(format!("{name}: {value}"));
        }
    }
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(list.puzzle.grid.drawn(Case::Upper));

    let (first, last) = (list.entries[0], list.entries[list.entries.len() - 1]);
    let spangram = list.unlisted.map(|span| span.of(text));
    let spangram =
        spangram.map(|it| format!("{}{it}", if read::needs_bullet(it) { "- " } else { "" }));
    match spangram {
        Some(entry) if source.span.contains(last) => {
            let end = Span::point(syntax::line_around(text, last).end());
            edits.push(Edit::new(end, format!("{}{entry}", syntax::line_ending(text))));
        }
        // Other sections share a default list, so this one gets a copy.
        Some(entry) => {
            lines.extend([String::new(), "words:".into()]);
            let entries = parsed.entries.iter().map(|(entry, _)| entry);
            let (plain, clued): (Vec<&Entry>, Vec<&Entry>) =
                entries.partition(|it| it.clue.is_none());
            lines.extend(plain.iter().map(|it| it.item.of(text).to_owned()));
            lines.push(entry);
            lines.extend((!clued.is_empty()).then(|| "\nclues:".into()));
            lines.extend(clued.iter().map(|it| syntax::line_around(text, it.item).of(text).into()));
        }
        None => {}
    }
    edits.push(insertion(source, first, &prose::join(lines, "\n")));
    edits
}

/// The heading becomes the title if it can, since a title starts a section, and else a comment.
fn heading_edit(source: &Source, heading: Span) -> Edit {
    let is_first = source.directives.iter().all(|it| !it.is("title") && it.name > heading);
    Edit::new(Span::point(heading.start()), if is_first { "title: " } else { "# " })
}

/// Puts the lines above the list, with `words:` between them.
fn insertion(source: &Source, list: Span, lines: &str) -> Edit {
    let text = source.text;
    if !source.span.contains(list) {
        // The list is a default, ahead of the first title.
        let lines = format!("\n{lines}\n\n").replace('\n', syntax::line_ending(text));
        return Edit::new(Span::point(source.span.end()), lines);
    }
    let mut markers = source.directives.iter().filter(|it| it.is("words") || it.is("clues"));
    match markers.find(|it| it.name < list) {
        Some(marker) => Edit::insert_above(text, marker.name.start(), &format!("{lines}\n")),
        None => Edit::insert_above(text, list.start(), &format!("{lines}\n\nwords:")),
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::wordgrid;

    #[test]
    fn any_bare_list_becomes_a_classic_word_search() {
        for list in
            ["cat\nhat\nbat", "cat hat bat", "cat, hat, bat", "uno\ndos\ntres", "cat\nhat\nbird"]
        {
            let built = wordgrid(list).assist("Build the grid").clean();
            assert!(built.text().starts_with("rules: straight\n\n"), "{}", built.text());
            let summary = built.document.summary(0, built.env()).unwrap();
            assert!(summary.starts_with("3 of 3 words found"), "{list}: {summary}");
        }
    }

    #[test]
    fn a_heading_becomes_the_title() {
        for list in
            ["\ncat\nhat\nbat", "cat\nzebra\nbird", "\ncat, dog, bird", "words:\ncat\ndog\nbird"]
        {
            for heading in ["Animals", "ANIMALS", "Farm animals"] {
                let built =
                    wordgrid(&format!("{heading}\n{list}")).assist("Build the grid").clean();
                assert!(
                    built.text().starts_with(&format!("title: {heading}\n")),
                    "{}",
                    built.text()
                );
                assert!(built.document.summary(0, built.env()).unwrap().starts_with("3 of 3"));
            }
        }
    }

    #[test]
    fn the_stated_rule_comes_first_and_else_a_word_search() {
        for (stated, first, other, second) in [
            ("rules: boggle\n", "rules: boggle\n", "Build a classic", "rules: straight\n"),
            ("", "rules: straight\n", "Build a grid with the current", ""),
        ] {
            let list = wordgrid(&format!("{stated}words: otter heron"));
            let assists = list.document.assists(0, list.env());
            assert_eq!((assists.len(), assists[0].title), (2, "Build the grid"));
            for (title, rules) in [("Build the grid", first), (other, second)] {
                let built = list.assist(title).clean();
                let lines = built.text().split_inclusive('\n');
                assert_eq!(String::from_iter(lines.filter(|it| it.starts_with("rules"))), rules);
            }
        }
    }

    #[test]
    fn a_strands_list_need_not_repeat_its_spangram() {
        for list in [
            "heron\nnewt\nbadger",
            "words:\n- heron\n- newt\n- badger\n",
            "words: heron newt badger # all\n",
            "heron\ntrout\nperch\n",
            "heron\notter\nperch\n",
        ] {
            for spangram in ["otter", "River life!"] {
                let list = wordgrid(&format!("rules: strands\nspangram: {spangram}\n{list}"));
                let built = list.assist("Build the grid").clean();
                assert_eq!(built.text().matches(spangram).count(), 2, "{}", built.text());
            }
        }
        let list = wordgrid("rules: strands\nspangram: otter\nwords: heron newt badger");
        assert_eq!(list.codes(), ["missing-grid"]);
    }

    #[test]
    fn a_spangram_is_not_added_to_a_list_that_others_share() {
        let text = "rules: strands\nwords: heron newt badger\ntitle: A\nspangram: otter\n";
        let list = wordgrid(text);
        let offer = list.document.build_offers(list.env()).next().unwrap();
        assert_eq!(offer.anchor.of(text), "title: A");
        let built = list.edited(&list.document.build(&offer.list, list.env()).unwrap()).clean();
        assert!(built.text().starts_with(text));
    }

    #[test]
    fn a_list_that_cannot_be_built_says_why() {
        for (lines, reason) in [
            ("rules: stright", "did you mean `straight`?"),
            ("spangram: otter", "`spangram:` only applies to `rules: strands`"),
            ("rules: strands\nspangram:", "the spangram must be one of the listed words"),
            ("rules: snake\ndirections: down", "`directions:` only applies to `rules: straight`"),
            ("rules: strands\nmessage: hi", "leaves none for a message"),
            ("size: 3", "try a larger size"),
        ] {
            let list = wordgrid(&format!("{lines}\nwords: heron newt badger"));
            let refusal = list.try_assist("Build the grid").err().unwrap();
            assert!(refusal.contains(reason), "{refusal}");
        }
    }

    #[test]
    fn a_new_grid_states_the_directions_of_its_level() {
        for (lines, directions) in [
            ("difficulty: easy", Some("E, S")),
            ("title: A\nrules: straight # plain\ndifficulty: medium", Some("E, S, SE, NE")),
            ("difficulty: hard", None),
            ("difficulty: easy\ndirections: up, left", Some("up, left")),
            ("difficulty: easy\nrules: boggle", None),
        ] {
            let list = wordgrid(&format!("{lines}\nwords: heron newt stop pots"));
            let built = list.assist("Build the grid").clean();
            let stated = built.text().lines().find_map(|it| it.strip_prefix("directions: "));
            assert_eq!(stated, directions);
        }
    }

    #[test]
    fn it_is_offered_after_every_key_from_the_first_word_on() {
        for (start, list) in [
            ("rules: straight\n\n# A note\nwords:\nc", "at\ndog\n\nzebra\n\n"),
            ("cat", "\ndog\nhen\nzebra\nguinea pig\n\n"),
            ("title: Mar\n\nsol", "\nmar\nluna\nestrella\n"),
            ("Apple", "\nLemon\nMango\nKiwi\n"),
            ("1. cat", "\n2. dog\n"),
            ("otter", ", heron, badger\nvole\n"),
            ("OTTER", "\nHERON\nBADGER\nVOLE\n"),
            ("rules: strands\nspangram: river life\notter", "\nheron\nbadger\n"),
            ("rules: boggle\notter", "\nheron\nbadger\n"),
        ] {
            for end in 0..=list.len() {
                let text = format!("{start}{}", &list[..end]);
                let mut typing = wordgrid(&text);
                typing.cursor = Some(text.len());
                let (document, env) = (&typing.document, typing.env());
                assert_eq!(document.build_offers(env).count(), 1, "{text:?}");
                assert_eq!(document.assists(text.len(), env)[0].title, "Build the grid");
                if text.ends_with('\n') {
                    typing
                        .edited(&document.run_assist("build-grid", text.len(), env).unwrap().edits)
                        .clean();
                }
            }
        }
    }

    #[test]
    fn a_grid_gets_no_such_offer() {
        for text in [
            "C A T\nD O G",
            "XQZJ\nVKWP\nBMFY\nHGDL",
            "rules: boggle\nxqz\nvkw\nbmf",
            "catq\ndogz\n\ncat\ndog\nzebra",
            "words:\n",
        ] {
            let grid = wordgrid(text);
            assert_eq!(grid.document.build_offers(grid.env()).count(), 0, "{text}");
        }
    }

    #[test]
    fn an_offer_stays_with_its_list_while_the_text_changes() {
        let text = "title: A\nwords:\notter\ntitle: B\nwords:\nheron\n";
        let before = wordgrid(text);
        let offer = before.document.build_offers(before.env()).nth(1).unwrap();
        let build = |text: &str| {
            let now = wordgrid(text);
            Ok::<_, String>(now.edited(&now.document.build(&offer.list, now.env())?))
        };
        for text in [
            text.replace("otter", "otter\nvole\nnewt\nperch"),
            text.replace("title: B", "title: Birds"),
            format!("title: New\nwords: eel\n{text}"),
        ] {
            let built = build(&text).unwrap();
            assert!(built.text().starts_with(text.rsplit_once("words:").unwrap().0));
            assert_eq!(build(built.text()).err().unwrap(), "this list has a grid already");
        }
        assert_eq!(build("title: A\nwords: otter").err().unwrap(), "this list is no longer there");
    }

    #[test]
    fn a_list_of_clues_gets_its_grid_above_its_heading() {
        let built = wordgrid("clues:\ncow: It says moo\npig: It says oink\n")
            .assist("Build the grid")
            .clean();
        assert!(built.text().ends_with("\n\nclues:\ncow: It says moo\npig: It says oink\n"));
        let summary = built.document.summary(0, built.env()).unwrap();
        assert!(summary.starts_with("2 of 2 words found"), "{summary}");
    }

    #[test]
    fn a_list_that_looks_like_clues_is_built_once_it_says_so() {
        let refusal = wordgrid("words:\ncow: It says moo").try_assist("Build the grid").err();
        assert!(refusal.unwrap().contains("`clues:`"));
        for list in ["words:\ncow - It says moo\npig - Oink\n", "cow: It says moo\npig: Oink\n"] {
            let marked = wordgrid(list).fix("Read the list as clues");
            assert_eq!(marked.text(), "clues:\ncow: It says moo\npig: Oink\n");
            marked.assist("Build the grid").clean();
        }
    }

    #[test]
    fn a_word_is_removed_with_its_clue() {
        let puzzle = "C O W\nP I G\nH E N\n\nclues:\ncow: Moo\n";
        let text = format!("{puzzle}cat: Miaow, #2\n");
        assert_eq!(wordgrid(&text).fix("Remove").text(), puzzle);
    }
}
