//! The names that people write for rules and directions.

use super::{Direction, Directions, Movement, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectionName {
    Just(Directions),
    Diagonal,
    /// It adds nothing, since the other names run forwards already.
    Forwards,
    /// It adds the opposite of each other direction.
    Backwards,
}

const ACROSS: Direction = Direction::ALL[0];
const DOWN: Direction = Direction::ALL[1];
const FORWARD_DIAGONALS: [Direction; 2] = [Direction::ALL[2], Direction::ALL[3]];

/// In the order of `Direction::ALL`.
const COMPASS_POINTS: [&str; 8] =
    ["east", "south", "southeast", "northeast", "west", "north", "northwest", "southwest"];

impl DirectionName {
    fn just(direction: Direction) -> DirectionName {
        DirectionName::Just(Directions::from_iter([direction]))
    }

    fn everyday() -> impl Iterator<Item = (&'static str, DirectionName)> {
        let synonyms: [(&[&str], _); 7] = [
            (&["across", "right", "horizontal"], DirectionName::just(ACROSS)),
            (&["down", "vertical"], DirectionName::just(DOWN)),
            (&["left"], DirectionName::just(ACROSS.opposite())),
            (&["up"], DirectionName::just(DOWN.opposite())),
            (&["diagonal", "diagonals", "diagonally"], DirectionName::Diagonal),
            (&["forwards", "forward"], DirectionName::Forwards),
            (&["backwards", "backward", "reverse"], DirectionName::Backwards),
        ];
        synonyms.into_iter().flat_map(|(names, meaning)| names.iter().map(move |&it| (it, meaning)))
    }

    pub fn all() -> impl Iterator<Item = (&'static str, DirectionName)> {
        let names = Direction::ALL.map(Direction::name).into_iter().chain(COMPASS_POINTS);
        let compass = names.zip(Direction::ALL.into_iter().cycle());
        let compass = compass.map(|(name, direction)| (name, DirectionName::just(direction)));
        compass.chain(DirectionName::everyday())
    }

    /// The directions that the names allow together. `forwards` and `backwards` on their own
    /// apply to all four lines.
    pub fn combine(names: impl IntoIterator<Item = DirectionName>) -> Directions {
        let (mut directions, mut is_reversible) = (Vec::new(), false);
        for name in names {
            match name {
                DirectionName::Just(named) => directions.extend(named.iter()),
                DirectionName::Diagonal => directions.extend(FORWARD_DIAGONALS),
                DirectionName::Forwards => {}
                DirectionName::Backwards => is_reversible = true,
            }
        }
        if directions.is_empty() {
            directions.extend([ACROSS, DOWN].into_iter().chain(FORWARD_DIAGONALS));
        }
        let opposites = directions.iter().filter(|_| is_reversible).map(|it| it.opposite());
        directions.iter().copied().chain(opposites).collect()
    }
}

impl Directions {
    pub(super) fn is_name(word: &str) -> bool {
        DirectionName::all().any(|(name, _)| name.eq_ignore_ascii_case(word))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleName {
    Movement(Movement),
    Wrap,
    Direction(DirectionName),
}

impl RuleName {
    pub fn all() -> impl Iterator<Item = (&'static str, RuleName)> {
        let word_search =
            ["wordsearch", "word search", "word-search"].map(|it| (it, Movement::Straight));
        let movements = Movement::NAMES.into_iter().chain(word_search);
        let directions =
            DirectionName::everyday().map(|(name, it)| (name, RuleName::Direction(it)));
        let movements = movements.map(|(name, it)| (name, RuleName::Movement(it)));
        movements.chain([("wrap", RuleName::Wrap)]).chain(directions)
    }

    /// A direction implies straight lines.
    pub(super) fn movement(self) -> Option<Movement> {
        match self {
            RuleName::Movement(movement) => Some(movement),
            RuleName::Direction(_) => Some(Movement::Straight),
            RuleName::Wrap => None,
        }
    }
}

impl Rule {
    /// The rule that these names give. Unknown names are passed over, and so is `diagonal` on its
    /// own, since the same list of default rules serves sudokus.
    pub fn named(names: &[String]) -> Rule {
        let known = RuleName::all().filter(|(known, _)| names.iter().any(|name| name == known));
        let mut names: Vec<RuleName> = known.map(|(_, name)| name).collect();
        let with_movement = names.iter().filter(|it| it.movement().is_some());
        if with_movement.eq(&[RuleName::Direction(DirectionName::Diagonal)]) {
            names.retain(|name| *name == RuleName::Wrap);
        }
        Rule::from_names(&names, Rule::default())
    }

    /// Among rules, `diagonal` and `backwards` ask for more directions and never for fewer, so they
    /// only limit a puzzle together with a name such as `across`.
    pub(super) fn from_names(names: &[RuleName], default: Rule) -> Rule {
        let mut rule = names.iter().find_map(|name| name.movement()).map_or(default, Rule::new);
        rule.wraps = names.contains(&RuleName::Wrap);
        let directions = names.iter().filter_map(|name| match *name {
            RuleName::Direction(direction) => Some(direction),
            _ => None,
        });
        let limits = |name| matches!(name, DirectionName::Just(_) | DirectionName::Forwards);
        if rule.is_straight() && directions.clone().any(limits) {
            rule.directions = DirectionName::combine(directions);
        }
        rule
    }
}
