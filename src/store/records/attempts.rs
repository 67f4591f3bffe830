//! The table behind the view `attempt`.
//!
//! Marks are collected in a temporary table, which takes no lock on the file, and are then stored at once.

use puzzledb_games::game::Verdict;
use puzzledb_games::model::{Result, Rows, ValueRef, values};
use puzzledb_games::tables::{Scope, json_list};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::store::connection::store::Store;

/// A player's answer to a puzzle, and its mark.
pub(crate) struct Attempt<'a> {
    pub(crate) id: i64,
    pub(crate) player: &'a str,
    pub(crate) answer: &'a str,
    /// All that the player wrote.
    pub(crate) reply: &'a str,
    /// `None` if it is unmarked.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) malformed: bool,
    pub(crate) credit: Option<f64>,
    pub(crate) detail: &'a str,
    /// The other columns of its row, as JSON.
    pub(crate) extra: Option<&'a str>,
}

impl<'a> Attempt<'a> {
    /// One that has no mark, for the reason in `detail`.
    pub(crate) fn unmarked(id: i64, player: &'a str, reply: &'a str, detail: &'a str) -> Self {
        let (verdict, malformed, credit, extra) = Default::default();
        Self { id, player, answer: reply, reply, verdict, malformed, credit, detail, extra }
    }
}

/// `key` is the `row_digest` of a new attempt, and the rowid of one that is marked again.
const COLUMNS: [&str; 10] =
    ["key", "id", "player", "answer", "reply", "verdict", "malformed", "credit", "detail", "extra"];

const DROP: &str = "DROP TABLE IF EXISTS temp.attempt_mark;
    DROP TABLE IF EXISTS temp.attempt_run; DROP TABLE IF EXISTS temp.attempt_match";

/// Marks that wait to be stored.
pub(crate) struct Marks<'a> {
    db: &'a Store,
    kind: &'static str,
    rows: Rows,
}

impl Drop for Marks<'_> {
    fn drop(&mut self) {
        // The next to begin tries again.
        let _ = self.db.batch(DROP);
    }
}

impl<'a> Marks<'a> {
    pub(crate) fn begin(db: &'a Store, kind: &'static str) -> Result<Self> {
        db.refuse_shard("keep attempts in")?;
        db.batch(&format!(
            "{DROP};
             CREATE TEMP TABLE attempt_mark (key INTEGER, id INTEGER, player TEXT, answer TEXT, reply TEXT,
                 verdict TEXT, malformed INTEGER, credit REAL, detail TEXT, extra TEXT);
             CREATE TEMP TABLE attempt_run (player TEXT PRIMARY KEY, digest INTEGER) WITHOUT ROWID;
             CREATE TEMP TABLE attempt_match (key INTEGER, id INTEGER, number INTEGER, PRIMARY KEY (key, id)) WITHOUT ROWID"
        ))?;
        Ok(Self { db, kind, rows: Rows::new(COLUMNS.len()) })
    }

    pub(crate) fn push(&mut self, key: i64, attempt: &Attempt) -> Result<()> {
        let &Attempt { id, player, answer, reply, verdict, malformed, credit, detail, extra } =
            attempt;
        let (reply, verdict) = ((reply != answer).then_some(reply), verdict.map(Verdict::name));
        self.rows.extend(values![key, id, player, answer, reply, verdict.unwrap_or("unmarked")]);
        self.rows.extend(values![malformed, credit, detail, extra]);
        if self.rows.is_full() { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let (db, rows) = (self.db, self.rows.take());
        db.snapshot(|| db.insert("temp.attempt_mark", &COLUMNS, &rows))
    }

    /// Runs `job` in a write transaction, in which `edited` gives the puzzles whose marks no longer hold.
    fn store<T>(&mut self, edited: Edited, job: impl Fn(&Self) -> Result<T>) -> Result<T> {
        self.flush()?;
        let (done, unmarked) = self.db.bulk(|| {
let sql = "UPDATE temp.attempt_mark
                SET verdict = 'unmarked', malformed = 0, credit = NULL, detail = 'the puzzle was edited'
                WHERE ?1 <> '[]' AND id IN (SELECT value FROM json_each(?1))";
let unmarked = self.db.execute(sql, &values![&json_list(&edited()?)])?;
job(self).map(|done| (done, unmarked))
})?;
        if unmarked > 0 {
            self.db.monitor.note(format!(
                "puzzles were edited meanwhile, which leaves {unmarked} of the attempts unmarked"
            ));
        }
        Ok(done)
    }

    /// Gives the marks to the stored attempts whose numbers are their keys.
    pub(crate) fn replace_old(mut self, edited: Edited) -> Result<()> {
        // A number is used again once its attempt is deleted.
        let sql = "UPDATE attempt_log AS a
            SET (verdict, malformed, credit, detail) = (n.verdict, n.malformed, n.credit, n.detail),
                answer = iif(n.verdict = 'unmarked', a.answer, n.answer),
                reply = iif(n.verdict = 'unmarked', a.reply, n.reply)
            FROM temp.attempt_mark AS n
            WHERE a.rowid = n.key AND (+a.kind, +a.id, a.player) = (?, n.id, n.player)
              AND coalesce(a.reply, a.answer) = coalesce(n.reply, n.answer)";
        self.store(edited, |marks| marks.db.execute(sql, &[marks.kind.into()]).map(drop))
    }
}

/// Gives the puzzles that have been edited since they were read.
pub(crate) type Edited<'a> = &'a dyn Fn() -> Result<Vec<i64>>;

/// The digests of one player's rows in a file: so far, and as far as the last that is kept.
#[derive(Clone, Copy)]
struct Run {
    read: u64,
    kept: u64,
}

/// The attempts of one file.
///
/// A player's rows in it are a run. If they begin with all the rows of a run that was saved from the same
/// place, the file has been saved before, or has grown since: those rows are only marked again.
pub(crate) struct NewAttempts<'a> {
    marks: Marks<'a>,
    seed: u64,
    runs: FxHashMap<String, Run>,
}

/// What storing some [`NewAttempts`] did.
pub(crate) struct Saved {
    pub(crate) new: u64,
    /// How many of the new ones are at a puzzle that their player had tried.
    pub(crate) further: u64,
}

impl<'a> NewAttempts<'a> {
    /// `place` tells their file from any other.
    pub(crate) fn begin(db: &'a Store, kind: &'static str, place: &str) -> Result<Self> {
        let seed = xxh3_64_with_seed(format!("{kind} {place}").as_bytes(), 0);
        Ok(Self { marks: Marks::begin(db, kind)?, seed, runs: FxHashMap::default() })
    }

    /// Takes note of a player's next row, which has this digest, and keeps its attempt if it has one.
    pub(crate) fn push(&mut self, player: &str, row: i64, attempt: Option<&Attempt>) -> Result<()> {
        let run = match self.runs.get_mut(player) {
            Some(run) => run,
            None => {
                let read = xxh3_64_with_seed(player.as_bytes(), self.seed);
                self.runs.entry(player.to_owned()).or_insert(Run { read, kept: read })
            }
        };
        run.read = xxh3_64_with_seed(&row.to_le_bytes(), run.read);
        let Some(attempt) = attempt else { return Ok(()) };
        run.kept = run.read;
        self.marks.push(run.read as i64, attempt)
    }

    /// `marking` is the options that they were marked with, as JSON.
    pub(crate) fn save(
        mut self,
        source: Option<&str>,
        marking: Option<&str>,
        edited: Edited,
    ) -> Result<Saved> {
        let (db, mut runs) = (self.marks.db, Rows::new(2));
        for (player, run) in &self.runs {
            runs.push(player).push(run.kept as i64);
        }
        db.snapshot(|| db.insert("temp.attempt_run", &["player", "digest"], &runs))?;
        let (kind, how) = (ValueRef::from(self.marks.kind), values![source, marking]);
        self.marks.store(edited, |_| {
            let mut further = None;
            if db.has("SELECT 1 FROM attempt_log", &[])? {
                db.execute(MATCH_RUNS, &[])?;
                if db.has("SELECT 1 FROM attempt_log WHERE run_digest IS NULL", &[])? {
                    db.execute(MATCH_FORMAT_10, &[kind])?;
                }
                db.execute(MARK_MATCHES, &how)?;
                further = db.integer(COUNT_FURTHER, &[kind])?;
            }
            let new = db.execute(ADD_THE_REST, &[kind, how[0], how[1]])?;
            Ok(Saved { new: new as u64, further: further.unwrap_or(0) as u64 })
        })
    }
}

/// Finds the attempts of the runs that end at one of the new rows.
const MATCH_RUNS: &str = "INSERT OR IGNORE INTO temp.attempt_match
    SELECT a.row_digest, a.id, a.rowid FROM temp.attempt_mark AS n CROSS JOIN attempt_log AS a WHERE a.run_digest = n.key";

/// Format 10 kept no digests. Its attempts stand for a run if they include every answer of that run.
const MATCH_FORMAT_10: &str = "WITH
    old AS MATERIALIZED (
        SELECT rowid AS number, id, player, answer, row_number() OVER (PARTITION BY id, player, answer) AS nth
        FROM attempt_log WHERE +run_digest IS NULL AND kind = ? AND id IN (SELECT id FROM temp.attempt_mark)),
    new AS (
        SELECT key, id, player, answer, row_number() OVER (PARTITION BY id, player, answer) AS nth
        FROM temp.attempt_mark WHERE player IN (SELECT player FROM old)),
    pairs AS MATERIALIZED (SELECT key, id, player, number FROM new LEFT JOIN old USING (id, player, answer, nth))
    INSERT OR IGNORE INTO temp.attempt_match
    SELECT key, id, number FROM pairs WHERE player NOT IN (SELECT player FROM pairs WHERE number IS NULL)";

const MARK_MATCHES: &str = "UPDATE attempt_log AS a
    SET (answer, reply, verdict, malformed, credit, detail, marking) =
            (n.answer, n.reply, n.verdict, n.malformed, n.credit, n.detail, ?2),
        (source, extra, row_digest, run_digest) =
            (coalesce(a.source, ?1), coalesce(a.extra, n.extra), n.key, coalesce(a.run_digest, r.digest))
    FROM temp.attempt_mark AS n CROSS JOIN temp.attempt_match AS m CROSS JOIN temp.attempt_run AS r
    WHERE m.key = n.key AND m.id = n.id AND r.player = n.player AND a.rowid = m.number";

const COUNT_FURTHER: &str = "SELECT count(*) FROM temp.attempt_mark AS n
    WHERE NOT EXISTS (SELECT 1 FROM temp.attempt_match AS m WHERE m.key = n.key AND m.id = n.id)
      AND n.id || ' ' || n.player IN (
          SELECT id || ' ' || player FROM attempt_log WHERE kind = ? AND id IN (SELECT id FROM temp.attempt_mark))";

const ADD_THE_REST: &str = "INSERT OR FAIL INTO attempt_log (kind, id, player, answer, reply, verdict, malformed,
        credit, detail, extra, saved_at, source, marking, row_digest, run_digest)
    SELECT ?1, n.id, n.player, n.answer, n.reply, n.verdict, n.malformed, n.credit, n.detail, n.extra,
           strftime('%Y-%m-%dT%H:%M:%fZ', 'now'), ?2, ?3, n.key, r.digest
    FROM temp.attempt_mark AS n CROSS JOIN temp.attempt_run AS r
    WHERE r.player = n.player AND NOT EXISTS (SELECT 1 FROM temp.attempt_match AS m WHERE m.key = n.key AND m.id = n.id)
    ORDER BY n.rowid";

/// The condition that an attempt is in the scope whose kind is `?1` and whose set is `?2`.
fn is_in(scope: &Scope) -> String {
    let kind = &scope.kind;
    format!(
        "kind = ?1 AND (?2 IS NULL OR (SELECT p.set_id FROM {kind}_puzzle AS p WHERE p.id = a.id) = ?2)"
    )
}

impl Store {
    /// Each way in which the attempts at a kind's or a set's puzzles were marked.
    pub(crate) fn markings(&self, scope: &Scope) -> Result<Vec<Option<String>>> {
        let sql = format!("SELECT DISTINCT marking FROM attempt_log AS a WHERE {}", is_in(scope));
        self.each(&sql, &values![&scope.kind, scope.set_id], |[it]| {
            Ok(it.text().ok().map(str::to_owned))
        })
    }

    /// The number, id, player and reply of the next few of them that were marked in this way.
    pub(crate) fn attempts_after(
        &self,
        scope: &Scope,
        marking: Option<&str>,
        number: i64,
    ) -> Result<Rows> {
        let sql = format!(
            "SELECT rowid, id, player, coalesce(reply, answer) FROM attempt_log AS a
             WHERE {} AND marking IS ?3 AND rowid > ?4 ORDER BY rowid",
            is_in(scope)
        );
        let (arguments, mut rows) =
            (values![&scope.kind, scope.set_id, marking, number], Rows::default());
        self.scan(&sql, &arguments, &mut rows, |rows| rows.is_full()).map(|()| rows)
    }

    /// Takes their marks from the attempts that went by the `value` of an `option`: those that were marked
    /// with it, and those at puzzles that have it in the column of that name.
    pub(crate) fn unmark_attempts(&self, kind: &str, option: &str, value: &str) -> Result<()> {
        let sql = format!(
            "UPDATE attempt_log AS a
             SET verdict = 'unmarked', malformed = 0, credit = NULL, detail = 'the {option} was changed'
             WHERE kind = ?1 AND ?2 = coalesce(
                 lower(marking ->> '$.flags.{option}'), (SELECT p.{option} FROM {kind}_puzzle AS p WHERE p.id = a.id))"
        );
        self.execute(&sql, &values![kind, value]).map(drop)
    }
}
