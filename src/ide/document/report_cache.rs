//! The reports of a document's last check, by the text that they depend on.

use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Report;

#[derive(Default)]
pub struct ReportCache(Mutex<Reports>);

impl ReportCache {
    /// The lock is not held meanwhile, since a check may run other work on its thread.
    pub(super) fn lend<T>(&self, check: impl FnOnce(&mut Reports) -> T) -> T {
        let held = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reports = std::mem::take(&mut *held());
        let result = check(&mut reports);
        *held() = reports;
        result
    }
}

#[derive(Default)]
pub(super) struct Reports {
    /// One for each chunk, in order.
    slots: Vec<Slot>,
    /// How often each puzzle is in the reports.
    tally: FxHashMap<(u64, u64), u32>,
    repeated: FxHashSet<u128>,
}

struct Slot {
    key: u128,
    /// It stands here so that most reports need not be looked at.
    is_silent: bool,
    report: Option<Box<Report>>,
}

impl Reports {
    /// Makes a slot for each key, with the report that it had before, and forgets all other reports.
    /// Gives the puzzles that those found flawless, since an edit leaves most of its chunk as it was.
    pub(super) fn align(&mut self, keys: Vec<u128>) -> FxHashSet<u128> {
        let is_same = |(slot, key): &(&Slot, &u128)| slot.key == **key;
        let front = self.slots.iter().zip(&keys).take_while(is_same).count();
        let back = self.slots[front..]
            .iter()
            .rev()
            .zip(keys[front..].iter().rev())
            .take_while(is_same)
            .count();
        let mut old: FxHashMap<u128, Vec<Slot>> = FxHashMap::default();
        for slot in self.slots.drain(front..self.slots.len() - back) {
            old.entry(slot.key).or_default().push(slot);
        }
        let slot = |&key: &u128| {
            old.get_mut(&key).and_then(Vec::pop).unwrap_or(Slot {
                key,
                is_silent: false,
                report: None,
            })
        };
        self.slots
            .splice(front..front, Vec::from_iter(keys[front..keys.len() - back].iter().map(slot)));
        let mut proven = FxHashSet::default();
        for report in old.into_values().flatten().filter_map(|slot| slot.report) {
            self.forget(&report);
            if report.is_flawless {
                proven.extend(report.puzzles.iter().map(|&(puzzle, _)| puzzle));
            }
        }
        proven
    }

    pub(super) fn is_silent(&self, index: usize) -> bool {
        self.slots[index].is_silent
    }

    pub(super) fn latest(&self, index: usize) -> Option<&Report> {
        self.slots[index].report.as_deref()
    }

    pub(super) fn finished(&self, index: usize) -> Option<&Report> {
        self.latest(index).filter(|report| !report.is_unfinished)
    }

    /// The fingerprints of the puzzles that stand more than once.
    pub(super) fn repeated(&self) -> &FxHashSet<u128> {
        &self.repeated
    }

    pub(super) fn set(&mut self, index: usize, report: Report) {
        self.slots[index].report.take().inspect(|old| self.forget(old));
        for &(puzzle, _) in &report.puzzles {
            let count = self.tally.entry(halves(puzzle)).or_insert(0);
            *count += 1;
            self.repeated.extend((*count == 2).then_some(puzzle));
        }
        self.slots[index].is_silent = report.is_silent();
        self.slots[index].report = Some(report.into());
    }

    fn forget(&mut self, report: &Report) {
        for &(puzzle, _) in &report.puzzles {
            let Entry::Occupied(mut count) = self.tally.entry(halves(puzzle)) else { continue };
            *count.get_mut() -= 1;
            match count.get() {
                0 => _ = count.remove(),
                1 => _ = self.repeated.remove(&puzzle),
                _ => {}
            }
        }
    }
}

/// In a table they take less room than a `u128`, with its alignment.
pub(super) fn halves(fingerprint: u128) -> (u64, u64) {
    (fingerprint as u64, (fingerprint >> 64) as u64)
}
