//! Tasks as rows, of stored puzzles or of any others.

use puzzledb_games::model::{Monitor, Result, RowBuffer, RowSink};

use super::maker::{Counts, Given, Maker, TaskOptions};
use crate::jobs::solve::unstored::Puzzle;
use crate::jobs::{Database, Kind, Selection};

impl Database {
    /// Gives `sink` a task for each selected puzzle, in order, and returns how many. The columns are `kind`,
    /// `id`, `puzzle`, `prompt`, `answer` and `level`. The selection must name a kind or a set.
    ///
    /// A puzzle with no result is solved, and nothing is stored. One whose answer is not proved is left
    /// out, with a note.
    pub fn tasks(
        &self,
        selection: &Selection,
        options: &TaskOptions,
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        let (db, (&Kind { game }, scope)) = (&self.db, selection.one_kind(&self.db)?);
        let maker = Maker::new(game, game.shared(db)?, (options.wanted(), options), &db.monitor)?;
        let (mut out, mut counts) =
            (RowBuffer::with_columns(sink, &maker.columns())?, Counts::default());
        for part in db.snapshot(|| db.parts(&scope))? {
            maker.make_stored(
                (db, game),
                (&part.set, &part.set.part_of(&scope)),
                &mut counts,
                |id, _, task| out.row_with(|row| maker.push(id, &task, row)),
            )?;
        }
        counts.report(&db.monitor)?;
        out.end().map(|()| counts.made)
    }
}

impl Kind {
    /// The same as [`Database::tasks`], for puzzles that no database holds. Their ids count from 1.
    pub fn tasks(
        &self,
        puzzles: &[Puzzle],
        options: &TaskOptions,
        monitor: &Monitor,
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        let maker =
            Maker::new(self.game, self.game.built_in(), (options.wanted(), options), monitor)?;
        let given = |(id, puzzle): (i64, &Puzzle)| {
            Ok(Given { id, puzzle: Ok(puzzle.of_kind(self)?.clone()), best: None, imported: None })
        };
        let given = (1..).zip(puzzles).map(given).collect::<Result<Vec<_>>>()?;
        let (mut out, mut counts) =
            (RowBuffer::with_columns(sink, &maker.columns())?, Counts::default());
        monitor.stage("tasks", Some(given.len() as u64), || {
            maker.make(&given, &mut counts, |at, task| {
                out.row_with(|row| maker.push(given[at].id, &task, row))
            })
        })?;
        counts.report(monitor)?;
        out.end().map(|()| counts.made)
    }
}
