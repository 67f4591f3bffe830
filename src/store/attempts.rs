//! The table behind the view `attempt`.

use rustc_hash::FxHashSet;

use super::db::Db;
use crate::model::{Result, Rows, ValueRef, Verdict};

const COLUMNS: [&str; 8] =
    ["kind", "id", "player", "answer", "verdict", "malformed", "credit", "detail"];

/// A player's answer to a puzzle, and its mark.
pub(crate) struct Attempt<'a> {
    pub(crate) id: i64,
    pub(crate) player: &'a str,
    pub(crate) answer: &'a str,
    pub(crate) verdict: Verdict,
    pub(crate) malformed: bool,
    pub(crate) credit: Option<f64>,
    pub(crate) detail: &'a str,
}

/// Adds attempts, within one transaction.
///
/// An answer that the player gave to that puzzle before is the same attempt, marked again. Each stored
/// row stands for one new row at most, so a sheet of several equal samples keeps them all, once.
pub(crate) struct Attempts<'a> {
    db: &'a Db,
    kind: &'a str,
    /// The last row that was there at first.
    last_old: i64,
    old_players: FxHashSet<String>,
    /// The old rows that have been met again.
    repeated: FxHashSet<i64>,
    rows: Rows,
}

impl<'a> Attempts<'a> {
    pub(crate) fn begin(db: &'a Db, kind: &'a str) -> Result<Self> {
        db.refuse_shard("keep attempts in")?;
        let last_old = db.integer("SELECT max(rowid) FROM attempt_log", &[])?.unwrap_or(0);
        let players =
            db.select("SELECT DISTINCT player FROM attempt_log WHERE kind = ?", &[kind.into()])?;
        let old_players = players.iter().map(|row| row.at(0).to_string()).collect();
        Ok(Self {
            db,
            kind,
            last_old,
            old_players,
            repeated: FxHashSet::default(),
            rows: Rows::new(COLUMNS.len()),
        })
    }

    /// Keeps an attempt, and says whether it is new.
    pub(crate) fn keep(&mut self, attempt: &Attempt) -> Result<bool> {
        let &Attempt { id, player, answer, verdict, malformed, credit, detail } = attempt;
        let given: [ValueRef; 4] = [self.kind.into(), id.into(), player.into(), answer.into()];
        let mark: [ValueRef; 4] =
            [verdict.name().into(), malformed.into(), credit.into(), detail.into()];
        if self.old_players.contains(player) {
            let sql = "SELECT rowid FROM attempt_log
                WHERE kind = ? AND id = ? AND player = ? AND answer = ? AND rowid <= ?";
            let same = self.db.select(sql, &[&given[..], &[self.last_old.into()]].concat())?;
            let mut same = same.iter().filter_map(|row| row.at(0).integer().ok());
            if let Some(row) = same.find(|&row| self.repeated.insert(row)) {
                let sql = "UPDATE attempt_log SET (verdict, malformed, credit, detail) = (?1, ?2, ?3, ?4)
                    WHERE rowid = ?5 AND (verdict, malformed, credit, detail) IS NOT (?1, ?2, ?3, ?4)";
                return self.db.execute(sql, &[&mark[..], &[row.into()]].concat()).map(|_| false);
            }
        }
        self.rows.extend(given).extend(mark);
        if self.rows.is_full() {
            self.flush()?;
        }
        Ok(true)
    }

    /// Writes the attempts that are held back. Call it last.
    pub(crate) fn flush(&mut self) -> Result<()> {
        self.db.insert("attempt_log", &COLUMNS, &self.rows)?;
        self.rows.clear();
        Ok(())
    }
}
