//! The table behind the views `deal` and `hand`.

use puzzledb_games::model::{Result, Rows, values};

use super::sets::Set;
use crate::store::connection::store::Store;

const COLUMNS: [&str; 6] = ["number", "sheet", "player", "set_id", "kind", "id"];

/// How a player did on the puzzles that they are held to.
pub(crate) struct HandScore {
    pub(crate) player: String,
    /// How many of them have no attempt.
    pub(crate) blank: u64,
    /// The mean over them all, where a blank earns nothing.
    pub(crate) credit: Option<f64>,
}

impl Store {
    /// Keeps each sheet's name, if it has one, and its puzzles. The same deal again only becomes the latest.
    pub(crate) fn keep_deal(&self, set: &Set, sheets: &[(Option<&str>, Vec<i64>)]) -> Result<()> {
        self.transaction(|| {
            let number = self.integer("SELECT max(number) FROM deal_log", &[])?.unwrap_or(0) + 1;
            let mut rows = Rows::new(COLUMNS.len());
            for (sheet, (player, ids)) in (1i64..).zip(sheets) {
                rows.extend(ids.iter().flat_map(|&id| values![number, sheet, *player, set.id, &set.kind, id]));
            }
            self.insert("deal_log", &COLUMNS, &rows)?;
            let sql = "DELETE FROM deal_log WHERE number IN (
                SELECT old.number FROM deal_log AS old LEFT JOIN deal_log AS new
                ON (new.number, new.sheet, new.id, new.kind) = (?1, old.sheet, old.id, old.kind) AND new.player IS old.player
                WHERE old.number < ?1 GROUP BY old.number HAVING count(*) = ?2 AND count(new.id) = ?2)";
            self.execute(sql, &values![number, rows.len()]).map(drop)
        })
    }

    /// The player, the set and the id of each puzzle of a kind that was dealt by name.
    pub(crate) fn dealt(&self, kind: &str) -> Result<Vec<(String, String, i64)>> {
        let sql = "SELECT player, set_name, id FROM deal WHERE kind = ? AND player IS NOT NULL";
        self.each(sql, &[kind.into()], |[player, set, id]| {
            Ok((player.to_string(), set.to_string(), id.integer()?))
        })
    }

    /// The scores on the sets in which the file `source` has attempts.
    pub(crate) fn hand_scores(&self, kind: &str, source: &str) -> Result<Vec<HandScore>> {
        let sql = "SELECT player, sum(attempts = 0), avg(iif(attempts = 0, 0, credit)) FROM (
            SELECT h.player, count(a.id) AS attempts, avg(a.credit) AS credit
            FROM hand AS h LEFT JOIN attempt_log AS a ON (a.id, a.kind, a.player) = (h.id, h.kind, h.player)
            WHERE h.kind = ?1 AND h.set_name IN (
                SELECT set_name FROM deal AS d
                WHERE EXISTS (SELECT 1 FROM attempt_log WHERE id = d.id AND kind = d.kind AND source = ?2))
            GROUP BY h.player, h.id) GROUP BY player";
        self.each(sql, &values![kind, source], |[player, blank, credit]| {
            let (player, blank) = (player.to_string(), blank.integer()?);
            Ok(HandScore { player, blank, credit: credit.real().ok() })
        })
    }
}
