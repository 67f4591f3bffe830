//! The finished pieces of long jobs.

use puzzledb_games::model::{Result, values};

use crate::store::connection::store::Store;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// The puzzle's.
    pub(crate) id: i64,
    pub(crate) plan: String,
    pub(crate) number: usize,
    pub(crate) value: String,
    pub(crate) seconds: f64,
}

impl Store {
    /// The pieces of one job, under any plan.
    pub(crate) fn pieces(&self, kind: &str, id: i64, method_id: i64) -> Result<Vec<Piece>> {
        let sql = "SELECT plan, number, value, seconds FROM piece WHERE kind = ? AND id = ? AND method_id = ?";
        self.each(sql, &values![kind, id, method_id], |[plan, number, value, seconds]| {
            let (number, seconds) = (number.integer()?, seconds.real()?);
            Ok(Piece { id, plan: plan.to_string(), number, value: value.to_string(), seconds })
        })
    }

    /// The puzzle and method of each job that has pieces.
    pub(crate) fn jobs_in_pieces(&self, kind: &str) -> Result<Vec<(i64, i64)>> {
        let sql = "SELECT DISTINCT id, method_id FROM piece WHERE kind = ?";
        self.each(sql, &[kind.into()], |[id, method_id]| Ok((id.integer()?, method_id.integer()?)))
    }

    /// Stores a piece, and says whether it was new.
    pub(crate) fn save_piece(&self, kind: &str, method_id: i64, piece: &Piece) -> Result<bool> {
        let Piece { id, plan, number, value, seconds } = piece;
        let added = self.execute(
            "INSERT OR IGNORE INTO piece (kind, id, method_id, plan, number, value, seconds) VALUES (?, ?, ?, ?, ?, ?, ?)",
            &values![kind, *id, method_id, plan, *number, value, *seconds],
        )?;
        Ok(added > 0)
    }

    pub(crate) fn drop_pieces(&self, kind: &str, id: i64, method_id: i64) -> Result<()> {
        let sql = "DELETE FROM piece WHERE kind = ? AND id = ? AND method_id = ?";
        self.execute(sql, &values![kind, id, method_id]).map(drop)
    }
}
