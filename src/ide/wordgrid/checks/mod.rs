//! One file for each diagnostic, with its message, its fixes and its tests.

pub(super) mod duplicate_word;
mod fixes;
mod nested_word;
mod repeated_word;
mod tiling;
mod unwanted_word;
mod word_not_found;
mod wrong_message;

use super::Wordgrid;
use crate::ide::Findings;

pub(super) fn run(wordgrid: Wordgrid, findings: &mut Findings) {
    word_not_found::check(wordgrid, findings);
    unwanted_word::check(wordgrid, findings);
    // An unread row could change each of the other answers.
    if wordgrid.written.is_sound() {
        repeated_word::check(wordgrid, findings);
        nested_word::check(wordgrid, findings);
        wrong_message::check(wordgrid, findings);
        tiling::check(wordgrid, findings);
    }
}
