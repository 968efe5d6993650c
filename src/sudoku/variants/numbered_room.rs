use super::prelude::*;

pub(super) const NUMBERED_ROOM: Family = Family {
    keyword: "numbered-room",
    noun: "numbered room clue",
    reads: Reads::Digits,
    summary: "A digit in a diamond beside a row or column is in the Xth cell from that side, where X is the first digit.",
    rule: |clue, _| {
        format!("the Xth digit must be {}, where X is the first digit", clue.sole_number())
    },
    validate: |clue, rules| {
        let numbers = rules.geometry.numbers;
        Flaw::impossible_if(numbers.digit(clue.sole_number()).is_none(), || match numbers.ends() {
            Some([first, last]) => format!("this clue must be between {first} and {last}"),
            None => format!("this clue must be one of {numbers}"),
        })
    },
    lower: |clue, out| {
        super::indexer::point_at(clue.cells()[0], clue.cells(), clue.sole_number(), out)
    },
    look: |clue, rules| looks::outside_clue(clue, rules, Some(Frame::Diamond)),
    ..super::skyscraper::SKYSCRAPER
};
