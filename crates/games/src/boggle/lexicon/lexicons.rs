//! The lexicons that a job can use, each loaded when it is first needed.

use std::collections::BTreeMap;
use std::sync::{Once, OnceLock};

use puzzledb_engine::Budget;
use puzzledb_engine::boggle::{Board, Found, Lexicon, Solver, Totals};

use super::filter::Filter;
use crate::model::{Error, Monitor, Result, counted, one_of};

pub struct BuiltIn {
    pub name: &'static str,
    pub source: &'static str,
    /// The terms on which its words may be passed on.
    pub licence: &'static str,
    pub load: fn() -> Lexicon,
}

pub const BUILT_IN: &[BuiltIn] = &[
    #[cfg(feature = "lexicon-en")]
    BuiltIn {
        name: "en",
        source: "built in: Wordnik",
        licence: "the Wordnik word list, under the MIT licence, copyright 2020 Wordnik",
        load: Lexicon::english,
    },
    #[cfg(feature = "lexicon-fr")]
    BuiltIn {
        name: "fr",
        source: "built in: random_word",
        licence: "a list that matches Français-GUTenberg, which is under the GPL, version 2 or later",
        load: Lexicon::french,
    },
];

pub fn built_in(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|list| list.name == name)
}

/// The default has the built-in lists.
pub struct Lexicons {
    /// A database's own lists, which hide the built-in ones of the same names.
    stored: BTreeMap<String, Vec<u8>>,
    lists: BTreeMap<String, List>,
    /// That database's monitor.
    monitor: Option<Monitor>,
    is_filtered: bool,
}

struct List {
    /// The lexicon, or what is wrong with its stored form.
    loaded: OnceLock<Result<Lexicon, String>>,
    announced: Once,
}

impl Default for Lexicons {
    fn default() -> Self {
        Self::new(BTreeMap::new(), None)
    }
}

impl Lexicons {
    pub fn new(stored: BTreeMap<String, Vec<u8>>, monitor: Option<Monitor>) -> Self {
        let names = stored.keys().map(String::as_str).chain(BUILT_IN.iter().map(|list| list.name));
        let list = |name: &str| {
            (name.to_owned(), List { loaded: OnceLock::new(), announced: Once::new() })
        };
        Self { lists: names.map(list).collect(), stored, monitor, is_filtered: true }
    }

    /// The same lexicons, with no word hidden from players.
    pub(crate) fn unfiltered(&self) -> Self {
        Self { is_filtered: false, ..Self::new(self.stored.clone(), self.monitor.clone()) }
    }

    /// What keys and tasks leave out of one of them.
    pub(crate) fn filter(&self, lexicon: &Lexicon) -> Filter {
        if self.is_filtered { Filter::of(lexicon) } else { Filter::NONE }
    }

    /// The words of a board that are shown to players, and the totals of those that are not.
    pub(crate) fn shown_words(
        &self,
        name: &str,
        board: &Board,
        budget: &Budget,
    ) -> Result<(Vec<Found>, Totals)> {
        let lexicon = self.get(name)?;
        let mut words = Solver::new(lexicon).words(board, budget)?;
        let left_out = self.filter(lexicon).apply(&mut words);
        Ok((words, left_out))
    }

    pub fn has(&self, name: &str) -> bool {
        self.lists.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Result<&Lexicon> {
        let list = self.lists.get(name).ok_or_else(|| self.missing(name))?;
        list.loaded.get_or_init(|| self.load(name)).as_ref().map_err(|fault| damaged(name, fault))
    }

    /// A lexicon to keep.
    pub fn take(&self, name: &str) -> Result<Lexicon> {
        if !self.has(name) {
            return Err(self.missing(name));
        }
        self.load(name).map_err(|fault| damaged(name, &fault))
    }

    /// Tells the user of a database, once, that a lexicon is in use. Rows that are only printed name theirs.
    pub(crate) fn announce(&self, name: &str, lexicon: &Lexicon) {
        if let Some((monitor, list)) = self.monitor.as_ref().zip(self.lists.get(name)) {
            let words = counted(lexicon.word_count(), "word");
            list.announced.call_once(|| monitor.note(format!("boggle: lexicon {name}, {words}")));
        }
    }

    fn load(&self, name: &str) -> Result<Lexicon, String> {
        match (self.stored.get(name), built_in(name)) {
            (Some(bytes), _) => {
                Lexicon::from_bytes(bytes.clone()).map_err(|fault| fault.to_string())
            }
            (None, list) => Ok((list.expect("a list that is not stored is built in").load)()),
        }
    }

    fn missing(&self, name: &str) -> Error {
        let advice = match self.monitor {
            Some(_) => format!("`boggle lexicon import {name} FILE` adds it"),
            None => "an imported one needs its database".to_owned(),
        };
        let known = one_of(self.lists.keys());
        Error::input(format!("there is no lexicon `{name}`, only {known}; {advice}"))
    }
}

fn damaged(name: &str, fault: &str) -> Error {
    Error::database(format!("lexicon `{name}`: {fault}; import it again or remove it"))
}
