//! The table `KIND_outcome`: keeping the best of what is found.

use puzzledb_games::any::{About, AnyPuzzle};
use puzzledb_games::model::{Result, Rows, values};
use puzzledb_games::tables::{OUTCOME_COLUMNS, Stored};
use rustc_hash::FxHashSet;

use super::runs::Reserved;
use super::sets::Set;
use crate::store::connection::store::Store;
use crate::store::games::stored::StoredGame;

/// An outcome to store, with the puzzle that it is about; `None` if that was not loaded.
pub(crate) struct Finding {
    pub(crate) id: i64,
    pub(crate) puzzle: Option<AnyPuzzle>,
    pub(crate) stored: Stored,
}

/// Outcomes, as rows of `KIND_outcome` and of the game's list table.
pub(crate) struct OutcomeRows {
    rows: Rows,
    lists: Rows,
    /// One answer's list.
    list: Rows,
}

impl OutcomeRows {
    /// With room for so many outcomes.
    pub(crate) fn new(game: &dyn StoredGame, room: usize) -> Self {
        let About { answer_columns, list_columns, .. } = game.about();
        let rows = Rows::with_room(OUTCOME_COLUMNS.len() + answer_columns.len(), room, 0);
        let [lists, list] = [2, 0].map(|keys| Rows::new(keys + list_columns.len()));
        Self { rows, lists, list }
    }

    #[inline]
    pub(crate) fn push(
        &mut self,
        game: &dyn StoredGame,
        id: i64,
        puzzle: Option<&AnyPuzzle>,
        stored: &Stored,
    ) {
        let (rows, outcome) = (&mut self.rows, &stored.outcome);
        rows.push(id).push(stored.method_id);
        rows.push(outcome.status.name()).push(outcome.detail.as_deref());
        rows.push(stored.is_best).push(stored.run_id).push(stored.seconds);
        game.write_answer(puzzle, outcome, rows.push(stored.cut_seconds).push(stored.cut_bytes));
        game.write_list(outcome, &mut self.list);
        for entry in self.list.iter() {
            self.lists.push(id).push(stored.method_id).extend(entry.values());
        }
        self.list.clear();
    }
}

/// Stores an outcome for each of some puzzles, within one transaction.
pub(crate) struct Saver<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    /// Whether an outcome replaces its method's old one when it is as good, and not only when it is better.
    refresh: bool,
    /// The puzzles that have outcomes already.
    known: FxHashSet<i64>,
    new: OutcomeRows,
}

impl<'a> Saver<'a> {
    /// `ids` are those of the puzzles, in order.
    pub(crate) fn begin(
        db: &'a Store,
        game: &'a dyn StoredGame,
        ids: &[i64],
        refresh: bool,
    ) -> Result<Self> {
        let sql = format!("SELECT id FROM {}_outcome WHERE id BETWEEN ? AND ?", game.name());
        let known = db.integers(&sql, &values![ids.first().copied(), ids.last().copied()])?;
        let (known, new) = (FxHashSet::from_iter(known), OutcomeRows::new(game, ids.len()));
        Ok(Self { db, game, refresh, known, new })
    }

    /// `puzzle` is `None` if it was not loaded.
    pub(crate) fn add(
        &mut self,
        id: i64,
        puzzle: Option<&AnyPuzzle>,
        stored: &mut Stored,
    ) -> Result<()> {
        let game = self.game;
        stored.is_best = true;
        if self.known.contains(&id) && !self.db.make_room(game, id, puzzle, stored, self.refresh)? {
            return Ok(());
        }
        self.new.push(game, id, puzzle, stored);
        if self.new.lists.is_full() {
            self.db.insert_lists(game, &self.new.lists.take())?;
        }
        Ok(())
    }

    /// Returns how many of the outcomes were news.
    pub(crate) fn finish(self) -> Result<u64> {
        self.db.insert_outcomes(self.game, &self.new).map(|()| self.new.rows.len() as u64)
    }
}

impl Store {
    /// Stores the first outcomes of the last puzzles of a set, which were pushed under their places among those.
    pub(crate) fn add_outcomes(
        &self,
        game: &dyn StoredGame,
        set: &Set,
        unplaced: &OutcomeRows,
        Reserved { method_id, run_id }: Reserved,
    ) -> Result<()> {
        let first = set.ids.map_or(0, |(_, last)| last + 1 - unplaced.rows.len() as i64);
        let mut placed = OutcomeRows::new(game, unplaced.rows.len());
        for row in unplaced.rows.iter() {
            let ([place, _, status, detail, is_best, _], rest) = row.split();
            let rows = placed.rows.push(first + place.integer::<i64>()?).push(method_id);
            rows.extend([status, detail, is_best]).push(run_id).extend(rest.values());
        }
        for row in unplaced.lists.iter() {
            let ([place, _], rest) = row.split();
            placed
                .lists
                .push(first + place.integer::<i64>()?)
                .push(method_id)
                .extend(rest.values());
        }
        self.insert_outcomes(game, &placed)
    }

    fn insert_outcomes(&self, game: &dyn StoredGame, outcomes: &OutcomeRows) -> Result<()> {
        self.insert_lists(game, &outcomes.lists)?;
        let columns = [&OUTCOME_COLUMNS, game.about().answer_columns].concat();
        self.insert(&format!("{}_outcome", game.name()), &columns, &outcomes.rows)
    }

    fn insert_lists(&self, game: &dyn StoredGame, rows: &Rows) -> Result<()> {
        let columns = [&["id", "method_id"], game.about().list_columns].concat();
        game.list_table().map_or(Ok(()), |table| self.insert(table, &columns, rows))
    }

    /// Stores findings that come from elsewhere, through a [`Saver`] that does not refresh.
    pub(crate) fn save(&self, game: &dyn StoredGame, findings: Vec<Finding>) -> Result<u64> {
        let ids = Vec::from_iter(findings.iter().map(|finding| finding.id));
        let mut saver = Saver::begin(self, game, &ids, false)?;
        for Finding { id, puzzle, mut stored } in findings {
            saver.add(id, puzzle.as_ref(), &mut stored)?;
        }
        saver.finish()
    }

    /// Weighs a new outcome against the puzzle's others, and says whether to insert it.
    fn make_room(
        &self,
        game: &dyn StoredGame,
        id: i64,
        puzzle: Option<&AnyPuzzle>,
        new: &mut Stored,
        refresh: bool,
    ) -> Result<bool> {
        let table = format!("{}_outcome", game.name());
        let mut rivals = self.readable_outcomes(game, id)?;
        let key = values![id, new.method_id];
        if let Some(at) = rivals.iter().position(|old| old.method_id == new.method_id) {
            let old = rivals.swap_remove(at);
            // Only a budget larger than any yet tried is worth another retry.
            let was_cut = old.cut_seconds.is_some() || old.cut_bytes.is_some();
            new.cut_seconds = new.cut_seconds.map(|cut| cut.max(old.cut_seconds.unwrap_or(cut)));
            new.cut_bytes = new.cut_bytes.map(|cut| cut.max(old.cut_bytes.unwrap_or(cut)));
            let order = game.compare(puzzle, &old.outcome, &new.outcome);
            if order.is_lt() || (order.is_eq() && !refresh) {
                if was_cut {
                    let sql = format!(
                        "UPDATE {table} SET cut_seconds = ?3, cut_bytes = ?4 WHERE id = ?1 AND method_id = ?2"
                    );
                    self.execute(&sql, &[key, values![new.cut_seconds, new.cut_bytes]].concat())?;
                }
                return Ok(false);
            }
        }
        for table in game.list_table().into_iter().chain([&*table]) {
            self.execute(&format!("DELETE FROM {table} WHERE id = ? AND method_id = ?"), &key)?;
        }
        let best = self.mark_best(game, id, puzzle, rivals.iter().chain([&*new]))?;
        new.is_best = best == Some(new.method_id);
        Ok(true)
    }

    /// Marks the best of the outcomes that a puzzle has left, once its best has been deleted.
    pub(crate) fn choose_best_again(&self, game: &dyn StoredGame, id: i64) -> Result<()> {
        let puzzle = self.find_puzzle(game, id)?.and_then(Result::ok);
        self.mark_best(game, id, puzzle.as_ref(), self.readable_outcomes(game, id)?.iter())
            .map(drop)
    }

    /// A row too damaged to read loses to anything, so it is left out.
    fn readable_outcomes(&self, game: &dyn StoredGame, id: i64) -> Result<Vec<Stored>> {
        Ok(self.outcomes(game, id)?.into_iter().filter_map(|(_, stored)| stored.ok()).collect())
    }

    /// Sets `is_best` for the best of a puzzle's outcomes alone, and gives its method's id. Among
    /// equals the default method wins, and then the one that was run first.
    fn mark_best<'a>(
        &self,
        game: &dyn StoredGame,
        id: i64,
        puzzle: Option<&AnyPuzzle>,
        outcomes: impl Iterator<Item = &'a Stored>,
    ) -> Result<Option<i64>> {
        let (methods, default) = (self.methods(game.name())?, (game.about().methods)()[0]);
        let is_default = |id| methods.get(&id).is_some_and(|method| method.name == default);
        let precedence = |stored: &Stored| (!is_default(stored.method_id), stored.method_id);
        let order = |a: &&Stored, b: &&Stored| {
            game.compare(puzzle, &a.outcome, &b.outcome).then(precedence(a).cmp(&precedence(b)))
        };
        let best = outcomes.min_by(order).map(|stored| stored.method_id);
        let sql = format!(
            "UPDATE {}_outcome SET is_best = (method_id = ?2) WHERE id = ?1 AND is_best <> (method_id = ?2)",
            game.name()
        );
        self.execute(&sql, &values![id, best]).map(|_| best)
    }
}
