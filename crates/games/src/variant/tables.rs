//! Variant Sudokus out of a database.

use puzzledb_engine::Budget;

use super::game::Variant;
use super::symmetry::keys_of_row;
use crate::game::DisguiseKeys;
use crate::model::Result;
use crate::tables::{Scope, Tabled, Tables};

impl Tabled for Variant {
    fn disguise_keys(
        &self,
        db: &dyn Tables,
        scope: &Scope,
        solutions: Option<&Budget>,
    ) -> Result<Vec<DisguiseKeys>> {
        let known = "(SELECT solution FROM variant_outcome WHERE id = p.id AND is_best)";
        let sql = format!("SELECT p.id, {known}, p.puzzle FROM {} ORDER BY p.id", scope.sql());
        db.select(&sql, &scope.arguments())?.iter().map(|row| keys_of_row(row, solutions)).collect()
    }
}
