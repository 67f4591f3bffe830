//! Grids out of a database.

use puzzledb_engine::Budget;

use super::game::Sudoku;
use super::puzzle::Answer;
use super::symmetry::keys_of_row;
use crate::game::DisguiseKeys;
use crate::model::{Result, Tabular};
use crate::tables::{Scope, Tabled, Tables};

impl Tabled for Sudoku {
    /// A grid that was typed with a wrong length or symbol has NULLs there, rather than failing the query.
    fn working_views(&self) -> &'static [(&'static str, &'static str)] {
        &[(
            "sudoku_derived",
            "SELECT id, sudoku_canonical(sound) AS canonical, sudoku_solve(sound) AS solution,
                    coalesce(puzzle_key('sudoku', id), id) AS likeness
             FROM (SELECT id, iif(ltrim(puzzle, substr('.0123456789ABCDEFGHIJKLMNOP', 1, size + 2)) = '', puzzle, NULL) AS sound
                   FROM sudoku_grid)",
        )]
    }

    fn answer_sql(&self) -> String {
        let imported = "(SELECT p.solution FROM sudoku_puzzle AS p WHERE p.id = o.id)";
        format!("iif(solution = '', {imported}, solution), {}", Answer::COLUMNS[1..].join(", "))
    }

    fn list_table(&self) -> Option<&'static str> {
        Some("sudoku_other_solution")
    }

    fn disguise_keys(
        &self,
        db: &dyn Tables,
        scope: &Scope,
        solutions: Option<&Budget>,
    ) -> Result<Vec<DisguiseKeys>> {
        const STORED: &str = "SELECT solution FROM sudoku_outcome WHERE is_best AND id =";
        let known =
            solutions.map_or("NULL".into(), |_| format!("coalesce(p.solution, ({STORED} p.id))"));
        let sql = format!("SELECT p.id, p.puzzle, {known} FROM {} ORDER BY p.id", scope.sql());
        let stored = |id: i64| db.select(&format!("{STORED} ?"), &[id.into()]);
        let rows = db.select(&sql, &scope.arguments())?;
        rows.iter().map(|row| keys_of_row(row, solutions, stored)).collect()
    }
}
