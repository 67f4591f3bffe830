//! Storing generated puzzles as they are made, so that a run that is stopped keeps them and can go on.

use std::time::{Duration, Instant};

use puzzledb_games::any::{AnyGame, AnyPuzzle};
use puzzledb_games::model::{Digest, ErrorKind, OPTION, Result, Rows, ValueRef, bail, counted};

use super::destination::Imported;
use super::order::Order;
use super::repeats::Held;
use super::replace::visit_stored;
use crate::store::{Set, Spool, Spooled, Step, Store, StoredGame};

/// Puzzles are committed when they are this old, or take so many bytes.
pub(super) const COMMIT_AGE: Duration = Duration::from_millis(200);
const COMMIT_BYTES: usize = 8 << 20;

/// A set that a run of `generate` adds to.
pub(super) struct Growing<'a> {
    pub(super) db: &'a Store,
    pub(super) game: &'a dyn StoredGame,
    pub(super) name: &'a str,
    /// The set as it was last seen, if it is there.
    pub(super) set: Option<Set>,
    pub(super) request: Step,
    /// How many puzzles of the request it ends with.
    pub(super) made: u64,
    /// Whether other runs may be adding to it too. Each then commits once, when it ends or is stopped, so
    /// that its puzzles stay together.
    pub(super) is_appended: bool,
}

/// The puzzles of a run so far.
#[derive(Default)]
struct Made {
    /// Their fingerprint, as an import's would be.
    digest: Digest,
    /// The latest, and those before them that wait for a commit.
    rows: Rows,
    spool: Spool,
    waiting: Vec<Spooled>,
    waiting_count: u64,
}

impl Made {
    fn push(&mut self, game: &dyn AnyGame, name: ValueRef, puzzle: &AnyPuzzle) {
        game.write_puzzle(puzzle, self.rows.push(name).push(ValueRef::Null));
    }

    fn take_rows(&mut self) -> Rows {
        self.digest.add(&self.rows);
        self.rows.take()
    }

    fn set_aside(&mut self) -> Result<()> {
        let rows = self.take_rows();
        self.waiting.push(self.spool.push(&rows)?);
        self.waiting_count += rows.len() as u64;
        Ok(())
    }
}

impl Growing<'_> {
    /// Makes the rest of the order.
    pub(super) fn finish(mut self, order: &Order) -> Result<Imported> {
        let (db, game, before, mut made) = (self.db, self.game, self.made, self.made_before()?);
        let (held, mut last_commit) = (Held::by(db, game, self.set.as_ref())?, Instant::now());
        let filled = db.monitor.stage(game.name(), Some(order.count - before), || {
            order.fill_from(before, held, &db.monitor, &mut |puzzles| {
                db.monitor.advance(puzzles.len());
                puzzles
                    .iter()
                    .for_each(|(name, puzzle)| made.push(game, name.as_ref().into(), puzzle));
                if last_commit.elapsed() > COMMIT_AGE || made.rows.bytes() > COMMIT_BYTES {
                    if self.is_appended {
                        made.set_aside()?
                    } else {
                        self.commit(&mut made, order)?
                    }
                    last_commit = Instant::now();
                }
                Ok(())
            })
        });
        let is_stopped = filled.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted);
        let ending = if filled.is_ok() || is_stopped {
            self.commit(&mut made, order).and(filled)
        } else {
            filled
        };
        if ending.is_err() && self.made > 0 {
            let (name, made, count) = (self.name, self.made, counted(order.count, "puzzle"));
            let seed = order.seed;
            let rest = is_stopped
                .then(|| format!("; the same request with {OPTION}seed {seed} makes the rest"));
            db.monitor.note(format!(
                "the set `{name}` has {made} of the {count}{}",
                rest.unwrap_or_default()
            ));
        }
        let (set, added) = (self.name.to_owned(), self.made - before);
        ending.map(|()| Imported { set, added, already_there: before, ..Imported::default() })
    }

    /// What an earlier run of the request has stored.
    fn made_before(&self) -> Result<Made> {
        let game = self.game;
        let mut made =
            Made { rows: Rows::new(2 + game.about().puzzle_columns.len()), ..Made::default() };
        let Some(set) = &self.set else { return Ok(made) };
        let ids = self.db.last_ids(&set.scope(), self.made as usize)?;
        visit_stored(self.db, game, &ids, &mut |row, puzzle| {
            puzzle.inspect(|puzzle| made.push(game, row.at(0), puzzle));
            if made.rows.is_full() {
                made.take_rows();
            }
            Ok(())
        })?;
        made.take_rows();
        Ok(made)
    }

    fn commit(&mut self, made: &mut Made, order: &Order) -> Result<()> {
        let (db, game, name, latest) = (self.db, self.game, self.name, made.take_rows());
        let count = self.made + made.waiting_count + latest.len() as u64;
        if count == self.made {
            return Ok(());
        }
        let step = self.request.clone().with("made", (count < order.count).then_some(count));
        let state =
            |set: &Option<Set>| set.as_ref().map(|set| (set.id, set.edits, set.last_position));
        let set = db.bulk(|| {
            let found = db.find_set(name)?;
            let may_differ =
                self.is_appended && self.made == 0 && found.iter().all(|it| it.kind == game.name());
            if !may_differ && state(&found) != state(&self.set) {
                bail!("the set `{name}` was changed meanwhile");
            }
            let before = found.map_or_else(|| db.create_set(game.name(), name), Ok)?;
            let mut set = before.clone();
            for &place in &made.waiting {
                db.add_puzzles(game, &mut set, &made.spool.read(place)?, &[], None)?;
            }
            db.add_puzzles(game, &mut set, &latest, &[], None)?;
            db.update_set(&set)?;
            if self.made == 0 {
                db.add_step(&before, &step)?
            } else {
                db.update_last_step(&set, &step)?
            }
            if count == order.count {
                db.add_source(&set, &made.digest.finish())?;
            }
            Ok(set)
        })?;
        (self.set, self.made) = (Some(set), count);
        Ok(())
    }
}
