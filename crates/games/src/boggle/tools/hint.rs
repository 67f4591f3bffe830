//! Help for a learner, a little more at each level.

use std::collections::BTreeMap;

use puzzledb_engine::boggle::{Found, Letters, Totals};
use puzzledb_engine::literal::json_pairs;

use super::setup::Setup;
use crate::boggle::lexicon::words::summary;
use crate::draw::Ink;

/// The levels of a hint: how many words remain, the first letter and length of one, and its path.
pub const HINT_LEVELS: u8 = 3;

/// The words that are not among those written, in a lexicon that has no letters of its own.
/// [`Setup::remaining`] takes any lexicon.
pub fn remaining(words: &[Found], written: &[&str]) -> Vec<Found> {
    unwritten(words, written, &Letters::default())
}

fn unwritten(words: &[Found], written: &[&str], letters: &Letters) -> Vec<Found> {
    let written: Vec<_> = written.iter().filter_map(|word| letters.fold(word).ok()).collect();
    words.iter().filter(|found| !written.contains(&found.word)).cloned().collect()
}

impl Setup {
    /// The words that are not among those written.
    pub fn remaining(&self, words: &[Found], written: &[&str]) -> Vec<Found> {
        unwritten(words, written, &self.lexicon.rules().letters)
    }

    /// The lines of one level of help. Levels 2 and 3 are about the same word, one of the shortest.
    /// The words that the filter hides are neither hinted at nor counted.
    pub fn hint(&self, remaining: &[Found], level: u8, ink: Ink) -> String {
        let mut remaining = remaining.to_vec();
        let apart = match self.filter.apply(&mut remaining).words {
            0 => String::new(),
            words => format!(", apart from {words} that hints leave out"),
        };
        let Some(Found { word, path, .. }) = remaining.iter().min_by_key(|found| found.letters())
        else {
            return format!("No word remains (lexicon {}){apart}.\n", self.lexicon_name);
        };
        match level {
            1 => {
                let mut lengths = BTreeMap::new();
                remaining
                    .iter()
                    .for_each(|found| *lengths.entry(found.letters()).or_insert(0) += 1);
                let lengths: Vec<_> =
                    lengths.iter().map(|(letters, words)| format!("{letters}: {words}")).collect();
                let totals = Totals::of(&remaining);
                format!(
                    "Still to find: {}{apart}.\nWords by length: {}\n",
                    summary(totals.words, totals.score, &self.lexicon_name),
                    lengths.join("   ")
                )
            }
            2 => format!(
                "One starts with {} and has {} letters.\n",
                word.chars().take(1).collect::<String>().to_uppercase(),
                word.chars().count()
            ),
            _ => format!("Its path is {}:\n{}", json_pairs(path), self.draw(path, ink)),
        }
    }
}
