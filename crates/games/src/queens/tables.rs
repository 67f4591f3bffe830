//! Positions out of a database.

use puzzledb_engine::Budget;

use super::game::Queens;
use super::symmetry::keys_of_row;
use crate::game::DisguiseKeys;
use crate::model::Result;
use crate::tables::{IMPORTED_SOLUTION, Scope, Tabled, Tables};

impl Tabled for Queens {
    fn list_table(&self) -> Option<&'static str> {
        Some("queens_listed")
    }

    fn disguise_keys(
        &self,
        db: &dyn Tables,
        scope: &Scope,
        solutions: Option<&Budget>,
    ) -> Result<Vec<DisguiseKeys>> {
        let stored = "(SELECT solution FROM queens_outcome WHERE id = p.id AND is_best)";
        let known = match solutions {
            Some(_) => &format!("{IMPORTED_SOLUTION}, {stored}"),
            None => "NULL, NULL",
        };
        let sql = format!("SELECT p.id, p.n, p.queens, {known} FROM {} ORDER BY p.id", scope.sql());
        db.select(&sql, &scope.arguments())?.iter().map(|row| keys_of_row(row, solutions)).collect()
    }
}
