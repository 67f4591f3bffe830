//! A grid in and out of the paper's tables.

use std::collections::BTreeMap;

use super::Rockse;
use crate::engine::rockse::{Cell, Grid, Jump};
use crate::error::{Error, Result};
use crate::read::rockse::Puzzle;
use crate::rows::{Row, Rows, Value};
use crate::store::{Db, Kind};

/// The rows of a grid in one table, which must all be whole numbers.
fn integers<const N: usize>(
    db: &Db,
    id: i64,
    table: &str,
    columns: [&str; N],
    order: &str,
) -> Result<Vec<[i64; N]>> {
    let sql =
        format!("SELECT {} FROM {table} WHERE id_grille = ? ORDER BY {order}", columns.join(", "));
    let row = |row: Row| {
        let mut numbers = [0; N];
        for (at, number) in numbers.iter_mut().enumerate() {
            *number = row
                .at(at)
                .integer()
                .map_err(|fault| fault.within(format!("{table}.{}", columns[at])))?;
        }
        Ok(numbers)
    };
    db.select(&sql, &[id.into()])?.iter().map(row).collect()
}

pub(super) fn load(db: &Db, id: i64) -> Result<Grid> {
    let cells = integers(db, id, "Cases", ["i", "j", "penalite"], "i, j")?;
    let jumps = integers(db, id, "Saut", ["delta_i", "delta_j"], "code_saut")?;
    let bonus = integers(db, id, "Bonus", ["i", "j"], "i, j")?;
    let mut bonus: BTreeMap<Cell, Vec<Jump>> =
        bonus.into_iter().map(|cell| (cell.into(), Vec::new())).collect();
    for [i, j, di, dj] in
        integers(db, id, "SautBonus", ["i", "j", "delta_i", "delta_j"], "i, j, delta_i, delta_j")?
    {
        let orphan =
            || Error::input(format!("SautBonus has a row for ({i},{j}), but Bonus has none"));
        bonus.get_mut(&(i, j)).ok_or_else(orphan)?.push((di, dj));
    }
    let cells = cells.iter().map(|&[i, j, penalty]| ((i, j), penalty));
    Grid::from_cells(cells, jumps.into_iter().map(Jump::from).collect(), bonus)
        .map_err(Error::input)
}

pub(super) fn insert(
    db: &Db,
    id: i64,
    name: Option<&str>,
    Puzzle { grid, codes }: &Puzzle,
) -> Result<()> {
    db.execute("INSERT INTO Grille (id_grille, nom) VALUES (?, ?)", &[id.into(), name.into()])?;
    let mut cells = Rows::new(4);
    for i in 0..=grid.goal().0 {
        for j in 0..=grid.goal().1 {
            if let Some(penalty) = grid.penalty((i, j)) {
                cells.push(id).push(i).push(j).push(penalty);
            }
            if cells.is_full() || (i, j) == grid.goal() {
                db.insert("Cases", &["id_grille", "i", "j", "penalite"], &cells)?;
                db.monitor.check()?;
                cells.clear();
            }
        }
    }
    for (index, &(di, dj)) in grid.jumps().iter().enumerate() {
        let code = codes.get(index).map_or((index + 1).into(), |code| Value::guess(code));
        db.execute(
            "INSERT INTO Saut VALUES (?, ?, ?, ?)",
            &[id.into(), code, di.into(), dj.into()],
        )?;
    }
    for (&(i, j), jumps) in grid.bonus() {
        db.execute("INSERT INTO Bonus VALUES (?, ?, ?)", &[id, i, j].map(Value::from))?;
        for &(di, dj) in jumps {
            db.execute(
                "INSERT INTO SautBonus VALUES (?, ?, ?, ?, ?)",
                &[id, i, j, di, dj].map(Value::from),
            )?;
        }
    }
    Ok(())
}

/// Whether any grid has had this id, or rows typed ahead of their grid are waiting for it.
pub(super) fn is_taken(db: &Db, id: i64) -> Result<bool> {
    let tables = Rockse::PUZZLE_TABLES.iter().chain(&[("rockse_retired", "id")]);
    let tests: Vec<_> = tables
        .map(|(table, id)| format!("EXISTS (SELECT 1 FROM {table} WHERE {id} = ?1)"))
        .collect();
    Ok(db.integer(&format!("SELECT {}", tests.join(" OR ")), &[id.into()])? == Some(1))
}
