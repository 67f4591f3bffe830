//! The table behind the view `attempt`.

use rustc_hash::FxHashSet;

use super::db::Db;
use super::scope::Scope;
use crate::model::{Result, Row, Rows, Verdict};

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

/// Attempts at one kind's puzzles, on their way to [`Attempts`].
pub(crate) struct AttemptRows {
    kind: &'static str,
    rows: Rows,
}

impl AttemptRows {
    pub(crate) fn new(kind: &'static str) -> Self {
        Self { kind, rows: Rows::new(COLUMNS.len()) }
    }

    pub(crate) fn push(&mut self, attempt: &Attempt) -> &mut Self {
        let &Attempt { id, player, answer, verdict, malformed, credit, detail } = attempt;
        self.rows.push(self.kind).push(id).push(player).push(answer);
        self.rows.push(verdict.name()).push(malformed).push(credit).push(detail);
        self
    }

    /// Hands them over, if there are enough to be worth it.
    pub(crate) fn take_if_full(&mut self) -> Option<Self> {
        self.rows.is_full().then(|| Self { kind: self.kind, rows: self.rows.take() })
    }
}

/// Adds attempts, within one transaction.
///
/// An answer that the player gave to that puzzle before is the same attempt, marked again. Each stored
/// row stands for one new row at most, so a sheet of several equal samples keeps them all, once.
pub(crate) struct Attempts<'a> {
    db: &'a Db,
    /// The last row that was there at first.
    last_old: i64,
    old_players: FxHashSet<String>,
    /// The old rows that have been met again.
    repeated: FxHashSet<i64>,
}

impl<'a> Attempts<'a> {
    pub(crate) fn begin(db: &'a Db, kind: &str) -> Result<Self> {
        db.refuse_shard("keep attempts in")?;
        let last_old = db.integer("SELECT max(rowid) FROM attempt_log", &[])?.unwrap_or(0);
        let players =
            db.select("SELECT DISTINCT player FROM attempt_log WHERE kind = ?", &[kind.into()])?;
        let old_players = players.iter().map(|row| row.at(0).to_string()).collect();
        Ok(Self { db, last_old, old_players, repeated: FxHashSet::default() })
    }

    /// Keeps attempts, and says how many were new.
    pub(crate) fn keep(&mut self, AttemptRows { rows, .. }: &AttemptRows) -> Result<u64> {
        let (mut new, mut unseen) = (rows, Rows::new(COLUMNS.len()));
        if !self.old_players.is_empty() {
            for row in rows.iter() {
                if !self.mark_again(row)? {
                    unseen.extend(row.values());
                }
            }
            new = &unseen;
        }
        self.db.insert("attempt_log", &COLUMNS, new).map(|()| new.len() as u64)
    }

    /// Gives an attempt's mark to the old row that stands for it, and says whether there is one.
    fn mark_again(&mut self, row: Row) -> Result<bool> {
        let [kind, id, player, answer, verdict, malformed, credit, detail] = row.array();
        if !self.old_players.contains(player.text()?) {
            return Ok(false);
        }
        let sql = "SELECT rowid FROM attempt_log
            WHERE kind = ? AND id = ? AND player = ? AND answer = ? AND rowid <= ?";
        let same = self.db.select(sql, &[kind, id, player, answer, self.last_old.into()])?;
        let mut same = same.iter().filter_map(|row| row.at(0).integer().ok());
        let Some(old) = same.find(|&old| self.repeated.insert(old)) else { return Ok(false) };
        let sql = "UPDATE attempt_log SET (verdict, malformed, credit, detail) = (?1, ?2, ?3, ?4)
            WHERE rowid = ?5 AND (verdict, malformed, credit, detail) IS NOT (?1, ?2, ?3, ?4)";
        self.db.execute(sql, &[verdict, malformed, credit, detail, old.into()]).map(|_| true)
    }
}

impl Db {
    /// Takes their marks from the attempts at these puzzles, as editing one does.
    pub(crate) fn unmark_attempts(&self, scope: &Scope, why: &str) -> Result<()> {
        let sql = format!(
            "WITH chosen AS (SELECT p.id FROM {})
             UPDATE attempt_log SET verdict = 'unmarked', malformed = 0, credit = NULL, detail = ?
             WHERE kind = ? AND id IN chosen",
            scope.sql()
        );
        self.execute(&sql, &[scope.arguments(), vec![why.into(), (&scope.kind).into()]].concat())
            .map(drop)
    }
}
