//! Holding a student to the puzzles that were dealt in their name.

use std::collections::{BTreeMap, BTreeSet};

use puzzledb_games::model::{Result, fault, quote};
use puzzledb_games::read::fold_name;

use crate::store::Store;

/// All that one student has been dealt.
#[derive(Default)]
struct Dealt {
    sets: BTreeSet<String>,
    ids: BTreeSet<i64>,
}

/// The deals of one kind.
pub(super) struct Deals<'a> {
    db: &'a Store,
    kind: &'static str,
    students: BTreeMap<String, Dealt>,
    /// The students' names, by their [`name_words`].
    spellings: BTreeMap<Vec<String>, Vec<String>>,
}

/// `DUPONT Zoé` and `Zoe Dupont` have the same.
pub(crate) fn name_words(name: &str) -> Vec<String> {
    let mut words = Vec::from_iter(name.split([' ', '\u{a0}', ',', '-', '_', '.']).map(fold_name));
    words.retain(|word| !word.is_empty());
    words.sort();
    words
}

impl<'a> Deals<'a> {
    pub(super) fn of(db: &'a Store, kind: &'static str) -> Result<Self> {
        let (mut students, mut spellings) =
            (BTreeMap::<_, Dealt>::new(), BTreeMap::<_, Vec<_>>::new());
        for (student, set, id) in db.dealt(kind)? {
            let dealt = students.entry(student).or_default();
            dealt.sets.insert(set);
            dealt.ids.insert(id);
        }
        students
            .keys()
            .for_each(|name| spellings.entry(name_words(name)).or_default().push(name.clone()));
        Ok(Self { db, kind, students, spellings })
    }

    /// A player's name as the class list has it, if it has them.
    pub(super) fn name<'n>(&'n self, player: &'n str) -> &'n str {
        if self.students.is_empty() || self.students.contains_key(player) {
            return player;
        }
        match self.spellings.get(&name_words(player)).map(Vec::as_slice) {
            Some([only]) => only,
            _ => player,
        }
    }

    /// Fails with an input error if the player was dealt puzzles of this one's set, but not this one.
    pub(super) fn admit(&self, player: &str, id: i64) -> Result<()> {
        let player = self.name(player);
        match self.students.get(player).filter(|dealt| !dealt.ids.contains(&id)) {
            Some(dealt) if dealt.sets.contains(&self.db.label(self.kind, id)?.set) => {
                Err(fault!("{} {id} was not dealt to {}", self.kind, quote(player)))
            }
            _ => Ok(()),
        }
    }
}
