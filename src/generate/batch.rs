//! What making puzzles needs from a host, and what comes of it.

use base::Cancel;
use chrono::{Datelike, Days, NaiveDate};
use ide::{Env, Settings};

#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub settings: &'a Settings,
    /// A failure that dooms the batch sets it too.
    pub cancel: &'a Cancel,
    /// It is called for each puzzle that is made, with the number that there are to be.
    pub on_made: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Workshop<'a> {
    pub(crate) fn env(self) -> Env<'a> {
        Env::new(self.settings, self.cancel)
    }
}

#[derive(Default)]
pub struct Batch {
    /// The puzzles that could be made.
    pub text: String,
    /// What the author should know, although the puzzles are sound.
    pub notes: Vec<String>,
    pub faults: Vec<Fault>,
}

pub enum Fault {
    /// What was asked for makes no sense.
    Misuse(String),
    Failure(String),
}

impl Batch {
    pub(crate) fn refused(cause: String) -> Batch {
        Batch { faults: vec![Fault::Misuse(cause)], ..Batch::default() }
    }
}

/// The day of the first of some daily puzzles.
#[derive(Clone, Copy, Debug)]
pub struct FirstDay(NaiveDate);

impl FirstDay {
    pub fn parse(text: &str) -> Result<FirstDay, &'static str> {
        let day = text.parse().ok().filter(|day: &NaiveDate| (1000..=9999).contains(&day.year()));
        day.map(FirstDay).ok_or("give a date with its year first, such as 2027-01-31")
    }

    pub(crate) fn after(self, days: usize) -> NaiveDate {
        self.0.checked_add_days(Days::new(days as u64)).unwrap_or(NaiveDate::MAX)
    }

    /// Monday is 0.
    pub(crate) fn weekday(self) -> usize {
        self.0.weekday().num_days_from_monday() as usize
    }
}
