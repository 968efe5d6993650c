use super::Wordgrid;
use crate::base::prose;
use crate::syntax::{Code, Edit, Finding, Fix, Span};

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Vec<Finding>) {
    let (written, survey) = (wordgrid.written, wordgrid.survey);
    for (word, places) in survey.places.iter().enumerate() {
        let (entry, stated) = (written.entry_of(word), written.puzzle.words[word].count);
        if !survey.is_miscounted(&written.puzzle, word) {
            let is_open = places.first().is_some()
                && !places.is_exhaustive
                && (stated.is_some()
                    || written.puzzle.rule.is_straight() && places.paths.len() < 2);
            findings.extend(
                is_open
                    .then(|| {
                        wordgrid.cx.undecided(entry.span, "how often this word is in the grid")
                    })
                    .flatten(),
            );
            continue;
        }
        let own: Vec<_> = survey.own_places(word).collect();
        let paths = if own.is_empty() { places.paths.iter().collect() } else { own };
        let times = format!(
            "{}{}",
            if places.is_exhaustive { "" } else { "at least " },
            prose::times(paths.len())
        );
        let meant = stated
            .map_or(String::new(), |count| format!(", and the list says {}", prose::times(count)));
        let mut finding = Finding::new(
            Code::RepeatedWord,
            entry.span,
            format!("{} is in the grid {times}{meant}", wordgrid.name(word)),
        );
        finding
            .related
            .extend(paths.iter().map(|path| (wordgrid.start_of(path), wordgrid.place(path))));
        if wordgrid.cx.wants_fixes(entry.span) {
            let after = Span::new(entry.span.end(), entry.item.end());
            let count = after
                .of(wordgrid.text())
                .find('(')
                .map_or(Span::point(after.end()), |at| Span::new(after.start() + at, after.end()));
            let edit = Edit::new(
                count,
                format!("{}({})", if count.is_empty() { " " } else { "" }, paths.len()),
            );
            finding.fixes.extend(
                paths
                    .iter()
                    .skip(stated.unwrap_or(1))
                    .take(1)
                    .filter_map(|path| wordgrid.spoil(path)),
            );
            finding.fixes.extend(places.is_exhaustive.then(|| {
                Fix::new(format!("Say that it is meant to be there {times}"), vec![edit])
            }));
        }
        findings.push(finding);
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    #[test]
    fn twice_under_straight_but_a_palindrome_counts_once() {
        let found = wordgrid("\nrules: straight\nC A T\nE Y E\nT A C\nwords: EYE CAT\n           ^^^ repeated-word: CAT is in the grid twice\n").check();
        found.fix("Change r3").clean();
        assert!(found.fix("Say that").clean().text().contains("CAT (2)"));
    }

    #[test]
    fn a_stated_count_is_checked_under_any_rule() {
        wordgrid("A B\nB X\nwords: AB").clean();
        let found = wordgrid("A B\nB X\nwords: AB (3)");
        assert_eq!(found.messages(), ["AB is in the grid twice, and the list says 3 times"]);
        found.fix("Say that").clean();
    }
}
