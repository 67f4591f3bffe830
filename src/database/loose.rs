//! The jobs on puzzles that no database holds. Boggle has only its built-in lexicons here.

use super::registry::Kind;
use crate::formats::read::{ReadOptions, Source};
use crate::model::{Error, Job, Monitor, OPTION, Plan, Result};
use crate::ops::check::{CheckOptions, Mark};
use crate::ops::loose::Puzzle;
use crate::ops::order::GenerateOptions;

impl Kind {
    /// The puzzles of a source, in any form that an import reads. There is at least one.
    pub fn read(
        &self,
        source: &Source,
        options: &ReadOptions,
        monitor: &Monitor,
    ) -> Result<Vec<Puzzle>> {
        self.check_flags(&[Job::Import], None, &options.flags)?;
        (self.read_loose)(source, options, monitor)
    }

    /// The puzzles that [`Database::generate`](crate::Database::generate) would store.
    pub fn generate(&self, options: &GenerateOptions, monitor: &Monitor) -> Result<Vec<Puzzle>> {
        self.check_flags(&[Job::Generate], None, &options.flags)?;
        (self.generate_loose)(options, monitor)
    }

    /// The same puzzles, each with its [result](Puzzle::result).
    pub fn solve(&self, puzzles: &[Puzzle], plan: &Plan, monitor: &Monitor) -> Result<Vec<Puzzle>> {
        self.check_flags(&[Job::Solve], plan.method.as_deref(), &plan.flags)?;
        (self.solve_loose)(puzzles, plan, monitor)
    }

    /// Judges an answer to each puzzle, on every core unless `threads` says otherwise. Where that takes
    /// the best answer and a puzzle has no result, it is searched for, for up to 10 seconds.
    pub fn check(
        &self,
        answers: &[(Puzzle, &str)],
        options: &CheckOptions,
        threads: Option<usize>,
        monitor: &Monitor,
    ) -> Result<Vec<Mark>> {
        if options.save || options.set.is_some() {
            return Err(Error::usage(format!("{OPTION}save and {OPTION}set need a database")));
        }
        self.check_flags(&[Job::Solve], options.method.as_deref(), &options.flags)?;
        (self.check_loose)(answers, options, threads, monitor)
    }
}
