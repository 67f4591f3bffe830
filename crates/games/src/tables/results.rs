//! Reading the table `KIND_outcome`.

use super::connection::Tables;
use super::scope::Scope;
use super::tabled::Tabled;
use crate::any::{About, AnyOutcome, AnyPuzzle};
use crate::model::{Method, Outcome, Result, Row, Rows, Status, ValueRef, fault_of, values};

/// The columns that every outcome table starts with.
#[rustfmt::skip]
pub const OUTCOME_COLUMNS: [&str; 9] = [
    "id", "method_id", "status", "detail", "is_best", "run_id", "seconds", "cut_seconds",
    "cut_bytes",
];

/// An outcome as a table holds it.
#[derive(Clone)]
pub struct Stored {
    pub method_id: i64,
    pub run_id: i64,
    pub is_best: bool,
    pub seconds: f64,
    /// The timeout that cut the search short, if one did.
    pub cut_seconds: Option<f64>,
    /// The memory that cut the search short, if it did.
    pub cut_bytes: Option<i64>,
    pub outcome: AnyOutcome,
}

impl Stored {
    /// An outcome that is not in a table yet.
    pub fn new(outcome: AnyOutcome, seconds: f64) -> Self {
        let (method_id, run_id, is_best, cut_seconds, cut_bytes) = Default::default();
        Self { method_id, run_id, is_best, seconds, cut_seconds, cut_bytes, outcome }
    }
}

/// A method's id and its outcome, or what is wrong with that row.
pub type Recorded = (i64, Result<Stored>);

/// The outcomes of the puzzles up to some id, read many at a time and decoded on demand.
pub struct Outcomes<'a> {
    db: &'a dyn Tables,
    game: &'a dyn Tabled,
    last: i64,
    /// In order of id, the first of them that has not been passed, and the last id that they cover.
    rows: Rows,
    next: usize,
    covered: Option<i64>,
    /// The query for an answer's list, if any of these has one. Lists can be long, so each is read alone.
    list: Option<String>,
}

impl<'a> Outcomes<'a> {
    pub fn up_to(db: &'a dyn Tables, game: &'a dyn Tabled, last: i64) -> Self {
        Self { db, game, last, rows: Rows::default(), next: 0, covered: None, list: None }
    }

    /// Those of one puzzle. Ask in order of id.
    pub fn of(&mut self, id: i64) -> Result<Vec<Recorded>> {
        if self.covered < Some(id) {
            self.read_from(id)?;
        }
        let mut found = Vec::new();
        for row in (self.next..self.rows.len()).map(|at| self.rows.row(at)) {
            let (key @ [own_id, method_id], _) = row.split();
            if own_id == ValueRef::Integer(id) {
                let list = self.list.as_ref().map(|sql| self.db.select(sql, &key)).transpose()?;
                let stored = self.db.decode_outcome(self.game, row, &list.unwrap_or_default());
                found.push((method_id.integer()?, fault_of(stored)?));
            } else if own_id.integer().is_ok_and(|own: i64| own > id) {
                break;
            }
            self.next += 1;
        }
        Ok(found)
    }

    fn read_from(&mut self, first: i64) -> Result<()> {
        let (db, About { name, list_columns, .. }) = (self.db, self.game.about());
        let (head, answer) = (OUTCOME_COLUMNS.join(", "), self.game.answer_sql());
        let range = &values![first, self.last];
        let sql = format!(
            "SELECT {head}, {answer} FROM {name}_outcome AS o WHERE id BETWEEN ? AND ? ORDER BY id"
        );
        let covered = db.scan_by_id(&sql, range, &mut self.rows)?.unwrap_or(self.last);
        (self.next, self.covered, self.list) = (0, Some(covered), None);
        if let Some(table) = self.game.list_table()
            && db.has(&format!("SELECT 1 FROM {table} WHERE id BETWEEN ? AND ?"), range)?
        {
            let (columns, key) = (list_columns.join(", "), "id = ? AND method_id = ?");
            self.list = Some(format!("SELECT {columns} FROM {table} WHERE {key} ORDER BY 1"));
        }
        Ok(())
    }
}

impl dyn Tables + '_ {
    pub fn find_method(&self, kind: &str, method: &Method) -> Result<Option<i64>> {
        let sql = "SELECT id FROM method WHERE kind = ? AND name = ? AND options = ?";
        self.integer(sql, &values![kind, &method.name, &method.options])
    }

    /// Every outcome of a puzzle.
    pub fn outcomes(&self, game: &dyn Tabled, id: i64) -> Result<Vec<Recorded>> {
        Outcomes::up_to(self, game, id).of(id)
    }

    /// The best result of a puzzle, if judging `reply` needs it.
    pub fn best_for(
        &self,
        game: &dyn Tabled,
        id: i64,
        puzzle: &AnyPuzzle,
        reply: &str,
    ) -> Result<Option<AnyOutcome>> {
        if !game.needs_best(puzzle, reply) {
            return Ok(None);
        }
        Ok(best_of(game, id, self.outcomes(game, id)?)?.map(|best| best.outcome))
    }

    /// The id of the puzzle with this id or name, the puzzle, and its best result if judging `reply` needs that.
    pub fn to_judge(
        &self,
        game: &dyn Tabled,
        scope: &Scope,
        label: &str,
        reply: &str,
    ) -> Result<(i64, AnyPuzzle, Option<AnyOutcome>)> {
        self.steadily(|| {
            let id = self.resolve(scope, label)?;
            let puzzle = self.puzzle(game, id)?;
            self.best_for(game, id, &puzzle, reply).map(|best| (id, puzzle, best))
        })
    }

    fn decode_outcome(&self, game: &dyn Tabled, row: Row, list: &Rows) -> Result<Stored> {
        let ([_id, method_id, status, detail, is_best], rest) = row.split();
        let ([run_id, seconds, cut_seconds, cut_bytes], answer) = rest.split();
        let head = Outcome {
            detail: detail.optional(ValueRef::text)?.map(|detail| detail.to_owned().into()),
            ..Outcome::new(Status::parse(status.text()?)?, ())
        };
        Ok(Stored {
            method_id: method_id.integer()?,
            run_id: run_id.integer()?,
            is_best: is_best == ValueRef::Integer(1),
            seconds: seconds.real()?,
            cut_seconds: cut_seconds.optional(ValueRef::real)?,
            cut_bytes: cut_bytes.optional(ValueRef::integer)?,
            outcome: game.load_answer(self, head, answer, list)?,
        })
    }
}

/// Of some results of one puzzle, the best if it is among them, and else the latest.
pub fn best_of(game: &dyn Tabled, id: i64, results: Vec<Recorded>) -> Result<Option<Stored>> {
    let read: Result<Vec<_>> = results.into_iter().map(|(_, stored)| stored).collect();
    let read =
        read.map_err(|fault| fault.within(format!("a result of {} {id} is damaged", game.name())))?;
    Ok(read.into_iter().max_by_key(|stored| (stored.is_best, stored.run_id)))
}

/// The stored result that solving again would not better: one that is proved, or else all that the `usual`
/// method can find.
pub fn settled(results: Vec<Recorded>, usual: Option<i64>) -> Option<AnyOutcome> {
    let results = results.into_iter().filter_map(|(_, stored)| stored.ok()).filter(|it| {
        let is_whole = it.cut_seconds.is_none() && it.cut_bytes.is_none();
        it.outcome.status <= Status::Unsolvable || Some(it.method_id) == usual && is_whole
    });
    results.min_by_key(|it| (it.outcome.status, !it.is_best)).map(|it| it.outcome)
}
