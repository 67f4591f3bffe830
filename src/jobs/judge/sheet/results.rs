//! Counting verdicts.

use puzzledb_games::game::Verdict;
use puzzledb_games::model::counted;

use crate::jobs::judge::check::Mark;

/// How many answers of a sheet got each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Marked {
    /// Answers that cannot be bettered.
    pub correct: u64,
    /// Answers that follow the rules, but are not the best.
    pub legal: u64,
    /// Answers that break a rule.
    pub wrong: u64,
    /// Answers whose puzzle could not be found or judged, and rows that could not be read.
    pub unmarked: u64,
    /// Those of the wrong ones that could not be read as answers.
    pub malformed: u64,
    /// Answers that were kept as attempts, and were not there already.
    pub saved: u64,
    /// Answers that were kept without a mark, since their puzzle was not dealt to their player.
    pub not_dealt: u64,
}

impl Marked {
    /// How many answers there were.
    pub fn total(&self) -> u64 {
        self.correct + self.legal + self.wrong + self.unmarked + self.not_dealt
    }

    /// Says in a line what became of answers that were to be kept.
    pub fn describe_saving(&self) -> String {
        let mut done = format!("saved {}", counted(self.saved, "attempt"));
        let repeated = self.total() - self.unmarked - self.saved;
        done.extend((repeated > 0).then(|| format!("; {repeated} saved before")));
        let skipped = counted(self.unmarked, "bad row");
        done.extend((self.unmarked > 0).then(|| format!("; skipped {skipped}")));
        done.extend((self.not_dealt > 0).then(|| {
            format!("; {} unmarked, at puzzles that were not dealt to their player", self.not_dealt)
        }));
        done
    }

    pub(super) fn count(&mut self, mark: Option<&Mark>) {
        *match mark.map(|mark| mark.verdict) {
            Some(Verdict::Correct) => &mut self.correct,
            Some(Verdict::Legal) => &mut self.legal,
            Some(Verdict::Wrong) => &mut self.wrong,
            None => &mut self.unmarked,
        } += 1;
        self.malformed += u64::from(mark.is_some_and(|mark| mark.malformed));
    }
}
