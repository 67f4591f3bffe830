//! A grid out of the paper's tables.

use std::collections::BTreeMap;

use puzzledb_engine::rockse::{Cell, Grid, GridBuilder, Jump};
use puzzledb_engine::{Budget, Stop};

use super::game::Rockse;
use super::puzzle::Puzzle;
use crate::any::AnyPuzzle;
use crate::game::Game;
use crate::model::{Error, Result, Row, ValueRef, bail, fault, values};
use crate::tables::{Scope, Tabled, Tables};

impl Tabled for Rockse {
    fn stored_columns(&self) -> &'static [&'static str] {
        &[]
    }

    fn load(&self, db: &dyn Tables, id: i64, _: Row) -> Result<AnyPuzzle> {
        Ok(load_within(db, id, &db.budget())??)
    }
}

/// How many cells are read at a time.
const PAGE: usize = 1 << 14;

/// The cells that are read whatever the timeout, so that an ordinary grid always reaches its solver.
const CELLS_ON_TRUST: usize = 1 << 20;

/// The values of a row of `table`, which must all be whole numbers.
fn whole<const N: usize>(row: Row, table: &str, columns: [&str; N]) -> Result<[i64; N]> {
    let mut numbers = [0; N];
    for (at, number) in numbers.iter_mut().enumerate() {
        let value = row.at(at);
        let read = value.integer().or_else(|fault| value.whole(i64::MIN..=i64::MAX).or(Err(fault)));
        *number = read.map_err(|fault| fault.within(format!("{table}.{}", columns[at])))?;
    }
    Ok(numbers)
}

/// The rows of a grid in one table.
fn integers<const N: usize>(
    db: &dyn Tables,
    id: i64,
    table: &str,
    columns: [&str; N],
    order: &str,
) -> Result<Vec<[i64; N]>> {
    let sql =
        format!("SELECT {} FROM {table} WHERE id_grille = ? ORDER BY {order}", columns.join(", "));
    db.select(&sql, &[id.into()])?.iter().map(|row| whole(row, table, columns)).collect()
}

/// The memory that a grid's last cell shows it to need, which is all of it unless the goal is a hole.
fn least_bytes(db: &dyn Tables, id: i64) -> Result<usize> {
    let last = integers(db, id, "Cases", ["i", "j"], "i DESC, j DESC LIMIT 1")?.pop();
    Ok(last.and_then(|cell| GridBuilder::bytes_to_reach(cell.into())).unwrap_or(0))
}

/// Reads the cells a page at a time.
fn load_cells(db: &dyn Tables, id: i64, budget: &Budget) -> Result<Result<GridBuilder, Stop>> {
    let sql = format!(
        "SELECT i, j, penalite FROM Cases WHERE id_grille = ? AND (i, j) > (?, ?) ORDER BY i, j LIMIT {PAGE}"
    );
    let mut cells = GridBuilder::default();
    let (mut after, mut count) = ([ValueRef::Real(f64::NEG_INFINITY); 2], 0);
    loop {
        let page = db.select(&sql, &[id.into(), after[0], after[1]])?;
        for row in page.iter() {
            let [i, j, penalty] = whole(row, "Cases", ["i", "j", "penalite"])?;
            cells.push((i, j), penalty).map_err(Error::input)?;
            after = values![i, j];
        }
        count += page.len();
        let mut allowed = budget.fits(cells.bytes());
        if page.len() < PAGE {
            return Ok(allowed.map(|()| cells));
        }
        if count == PAGE {
            allowed = allowed.and(budget.fits(least_bytes(db, id)?));
        }
        if count > CELLS_ON_TRUST {
            allowed = allowed.and(budget.check());
        }
        if let Err(stop) = allowed {
            return Ok(Err(stop));
        }
    }
}

/// A stored grid, or what ran out.
pub fn load_within(db: &dyn Tables, id: i64, budget: &Budget) -> Result<Result<AnyPuzzle, Stop>> {
    match load_cells(db, id, &budget.restarted())? {
        Ok(cells) => Ok(Ok(AnyPuzzle::of(Puzzle::from(load_grid(db, id, cells)?)))),
        Err(stop) => Ok(Err(stop)),
    }
}

/// The grid of these cells, with its jumps and bonus cells.
fn load_grid(db: &dyn Tables, id: i64, cells: GridBuilder) -> Result<Grid> {
    let jumps = integers(db, id, "Saut", ["delta_i", "delta_j"], "code_saut")?;
    let bonus = integers(db, id, "Bonus", ["i", "j"], "i, j")?;
    let mut bonus: BTreeMap<Cell, Vec<Jump>> =
        bonus.into_iter().map(|cell| (cell.into(), Vec::new())).collect();
    // The paper has no table for what a bonus cell unlocks.
    let unlocked = match db.has_table("SautBonus")? {
        true => integers(db, id, "SautBonus", ["i", "j", "delta_i", "delta_j"], "1, 2, 3, 4")?,
        false => Vec::new(),
    };
    for [i, j, di, dj] in unlocked {
        let orphan = || fault!("SautBonus has a row for ({i},{j}), but Bonus has none");
        bonus.get_mut(&(i, j)).ok_or_else(orphan)?.push((di, dj));
    }
    cells.finish(jumps.into_iter().map(Jump::from).collect(), bonus).map_err(Error::input)
}

/// The grid with this id or name, in puzzledb's own file or in any other that has the paper's tables.
pub(super) fn named_grid(db: &dyn Tables, label: ValueRef) -> Result<AnyPuzzle> {
    if db.is_ours()? {
        return db.puzzle(&Rockse, db.resolve(&Scope::all(Rockse::NAME), &label.to_string())?);
    }
    for table in ["Cases", "Saut", "Bonus"] {
        if !db.has_table(table)? {
            bail!("the main database has no table {table}");
        }
    }
    db.steadily(|| {
        let id = label.whole(i64::MIN..=i64::MAX).or_else(|_| id_of_name(db, label))?;
        // They may be text, and have no index, so they are put in order here.
        let mut cells = integers(db, id, "Cases", ["i", "j", "penalite"], "NULL")?;
        if cells.is_empty() {
            bail!("Cases has no row for the grid {id}");
        }
        cells.sort_unstable();
        if let Some([[i, j, _], _]) = cells.array_windows().find(|[a, b]| a[..2] == b[..2]) {
            bail!("Cases has the cell ({i},{j}) twice");
        }
        let (mut grid, budget) = (GridBuilder::default(), db.budget());
        for [i, j, penalty] in cells {
            budget.fits(GridBuilder::bytes_to_reach((i, j)).unwrap_or(0))?;
            grid.push((i, j), penalty).map_err(Error::input)?;
        }
        load_grid(db, id, grid).map(|grid| AnyPuzzle::of(Puzzle::from(grid)))
    })
}

fn id_of_name(db: &dyn Tables, name: ValueRef) -> Result<i64> {
    let id = |[id]: [ValueRef; 1]| id.whole(i64::MIN..=i64::MAX);
    let sql = "SELECT id_grille FROM Grille WHERE nom = ? LIMIT 2";
    let ids = if db.has_table("Grille")? { db.each(sql, &[name], id)? } else { Vec::new() };
    match ids[..] {
        [id] => Ok(id),
        [] => Err(fault!("no grid has that id or name")),
        _ => Err(fault!("several grids have that name; give an id")),
    }
}
