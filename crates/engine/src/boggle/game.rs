//! A round between players: an artificial partner, and the referee.

use std::collections::{HashMap, HashSet};

use super::check::{self, Fault};
use super::{Board, Found, Lexicon, points};
use crate::Rng;

/// How well the artificial partner plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Finds a few words, nearly all short.
    Beginner,
    /// Finds about a fifth of the short words and the odd long one.
    Casual,
    /// Finds about half of the short words and a good share of the long ones.
    Expert,
    /// Finds every word.
    Perfect,
}

/// The words that a partner of this level finds among a board's `words`.
///
/// Like a person, it is likelier to see a word that is short. With the same random stream, it
/// finds at each level all that it finds at the level below.
pub fn partner<'a>(words: &'a [Found], level: Level, rng: &mut Rng) -> Vec<&'a Found> {
    // The chance of seeing a word of three letters, and what each further letter leaves of it.
    let (shortest, kept) = match level {
        Level::Beginner => (0.1, 0.4),
        Level::Casual => (0.25, 0.55),
        Level::Expert => (0.55, 0.75),
        Level::Perfect => (1.0, 1.0),
    };
    let chance = |found: &Found| (3..found.letters()).fold(shortest, |chance, _| chance * kept);
    words.iter().filter(|found| rng.unit() < chance(found)).collect()
}

/// What the referee decides about one entry of a player's list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// The word is good and nobody else has it: it earns these points.
    Scores(u32),
    /// The word is good, but cancelled because another player has it too.
    Shared,
    /// The word is refused.
    Refused(Fault),
}

impl Ruling {
    /// The points earned.
    pub fn points(&self) -> u32 {
        if let Self::Scores(points) = self { *points } else { 0 }
    }
}

impl std::fmt::Display for Ruling {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Scores(_) => out.write_str("good"),
            Self::Shared => out.write_str("shared, so cancelled"),
            Self::Refused(fault) => fault.fmt(out),
        }
    }
}

/// Rules on each entry of each player's list, written in any case and with any accents.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::boggle::game::{Ruling, referee};
/// use puzzledb::engine::boggle::{Lexicon, check::Fault};
///
/// let (lexicon, _) = Lexicon::compile(["tea", "seat"], &Default::default())?;
/// let rulings = referee(&"te/as".parse()?, &lexicon, &[vec!["TEA", "seat"], vec!["tea", "at"]]);
/// assert_eq!(rulings[0], [Ruling::Shared, Ruling::Scores(1)]);
/// assert_eq!(rulings[1], [Ruling::Shared, Ruling::Refused(Fault::TooShort)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn referee(board: &Board, lexicon: &Lexicon, lists: &[Vec<&str>]) -> Vec<Vec<Ruling>> {
    let mut finders: HashMap<String, usize> = HashMap::new();
    let mut judged = Vec::new();
    for list in lists {
        let mut own = HashSet::new();
        let mut judge = |entry: &str| {
            let word = lexicon.fold(entry.trim()).map_err(|_| Fault::NotInLexicon)?;
            check::word(board, lexicon, &word)?;
            if !own.insert(word.clone()) {
                return Err(Fault::Repeated);
            }
            *finders.entry(word.clone()).or_default() += 1;
            Ok(word)
        };
        judged.push(list.iter().map(|entry| judge(entry)).collect::<Vec<_>>());
    }
    let rule = |entry: Result<String, Fault>| match entry {
        Ok(word) if finders[&word] > 1 => Ruling::Shared,
        Ok(word) => Ruling::Scores(points(word.chars().count())),
        Err(fault) => Ruling::Refused(fault),
    };
    judged.into_iter().map(|list| list.into_iter().map(rule).collect()).collect()
}
