//! A grid in and out of the paper's tables.

use std::collections::BTreeMap;

use super::game::Rockse;
use super::puzzle::{Answer, Puzzle};
use crate::engine::literal::{self, Cursor};
use crate::engine::rockse::{Cell, Grid, GridBuilder, Jump};
use crate::engine::{Budget, Stop};
use crate::model::{Error, Result, Row, Rows, ValueRef};
use crate::store::{Db, NewId, Tables, TypedSet};

impl Tables for Rockse {
    const HAS_OWN_TABLES: bool = true;
    const PUZZLE_TABLES: &'static [(&'static str, &'static str)] = &[
        ("Grille", "id_grille"),
        ("Cases", "id_grille"),
        ("Saut", "id_grille"),
        ("Bonus", "id_grille"),
        ("SautBonus", "id_grille"),
    ];
    const TYPED_SET: Option<TypedSet> = Some(TypedSet { name: "manual", holds: "Rockse grids" });

    fn load(db: &Db, id: i64, row: Row) -> Result<Puzzle> {
        Ok(Self::load_within(db, id, row, &db.monitor.budget())??)
    }

    fn from_columns(_db: &Db, columns: Row) -> Result<Puzzle> {
        let [grid, jumps, bonus] = columns.array();
        Ok(Grid::parse(grid.text()?, jumps.text()?, bonus.text()?).map_err(Error::input)?.into())
    }

    fn load_within(db: &Db, id: i64, _row: Row, budget: &Budget) -> Result<Result<Puzzle, Stop>> {
        match load_cells(db, id, &budget.restarted())? {
            Ok(cells) => Ok(Ok(load_grid(db, id, cells)?.into())),
            Err(stop) => Ok(Err(stop)),
        }
    }

    fn load_answer(_db: &Db, _id: i64, _method_id: i64, row: Row) -> Result<Answer> {
        let [weight, lower_bound, path] = row.array();
        Ok(Answer {
            weight: weight.optional(ValueRef::integer)?,
            lower_bound: lower_bound.optional(ValueRef::integer)?,
            path: path.optional(|path| {
                literal::parse(path.text()?, Cursor::pairs).map_err(Error::input)
            })?,
        })
    }

    fn insert(
        db: &Db,
        NewId { wanted, next }: NewId,
        name: Option<&str>,
        puzzle: &Puzzle,
    ) -> Result<i64> {
        // An id near the greatest would leave none for later grids.
        for id in wanted.filter(|&id| id < i64::MAX / 2).into_iter().chain(next..i64::MAX) {
            if !is_taken(db, id)? {
                return insert_grid(db, id, name, puzzle).map(|()| id);
            }
        }
        Err(Error::database("no ids are left"))
    }

    fn retire(db: &Db, ids: &str) -> Result<()> {
        db.execute(&format!("INSERT OR IGNORE INTO rockse_retired (id) {ids}"), &[]).map(drop)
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
        *number = row
            .at(at)
            .integer()
            .map_err(|fault| fault.within(format!("{table}.{}", columns[at])))?;
    }
    Ok(numbers)
}

/// The rows of a grid in one table.
fn integers<const N: usize>(
    db: &Db,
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
fn least_bytes(db: &Db, id: i64) -> Result<usize> {
    let last = integers(db, id, "Cases", ["i", "j"], "i DESC, j DESC LIMIT 1")?.pop();
    Ok(last.and_then(|cell| GridBuilder::bytes_to_reach(cell.into())).unwrap_or(0))
}

/// Reads the cells a page at a time.
fn load_cells(db: &Db, id: i64, budget: &Budget) -> Result<Result<GridBuilder, Stop>> {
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
            after = [i.into(), j.into()];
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

/// The grid of these cells, with its jumps and bonus cells.
fn load_grid(db: &Db, id: i64, cells: GridBuilder) -> Result<Grid> {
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
    cells.finish(jumps.into_iter().map(Jump::from).collect(), bonus).map_err(Error::input)
}

fn insert_grid(
    db: &Db,
    id: i64,
    name: Option<&str>,
    Puzzle { grid, codes }: &Puzzle,
) -> Result<()> {
    db.execute("INSERT INTO Grille (id_grille, nom) VALUES (?, ?)", &[id.into(), name.into()])?;
    insert_parts(db, id, grid, codes)
}

/// Gives a stored grid other cells, jumps and bonus cells. Its jumps keep their codes if they are the same.
pub(crate) fn replace_grid(db: &Db, id: i64, grid: &Grid) -> Result<()> {
    db.transaction(|| {
        let old = db.find_puzzle::<Rockse>(id)?.and_then(Result::ok).map(|puzzle| puzzle.grid);
        if old.as_ref() == Some(grid) {
            return Ok(());
        }
        let codes = db.select(
            "SELECT code_saut FROM Saut WHERE id_grille = ? ORDER BY code_saut",
            &[id.into()],
        )?;
        let are_kept = old.is_some_and(|old| old.jumps() == grid.jumps());
        let codes: Vec<_> =
            codes.iter().filter(|_| are_kept).map(|row| row.at(0).to_string()).collect();
        for table in ["SautBonus", "Bonus", "Saut", "Cases"] {
            db.execute(&format!("DELETE FROM {table} WHERE id_grille = ?"), &[id.into()])?;
        }
        insert_parts(db, id, grid, &codes)
    })
}

fn insert_parts(db: &Db, id: i64, grid: &Grid, codes: &[String]) -> Result<()> {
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
        let code = codes.get(index).map_or((index + 1).into(), |code| ValueRef::guess(code));
        db.execute(
            "INSERT INTO Saut (id_grille, code_saut, delta_i, delta_j) VALUES (?, ?, ?, ?)",
            &[id.into(), code, di.into(), dj.into()],
        )?;
    }
    for (&(i, j), jumps) in grid.bonus() {
        db.execute(
            "INSERT INTO Bonus (id_grille, i, j) VALUES (?, ?, ?)",
            &[id, i, j].map(ValueRef::from),
        )?;
        for &(di, dj) in jumps {
            db.execute(
                "INSERT INTO SautBonus (id_grille, i, j, delta_i, delta_j) VALUES (?, ?, ?, ?, ?)",
                &[id, i, j, di, dj].map(ValueRef::from),
            )?;
        }
    }
    Ok(())
}

/// Whether any grid has had this id, or rows typed ahead of their grid are waiting for it.
fn is_taken(db: &Db, id: i64) -> Result<bool> {
    let tables = Rockse::PUZZLE_TABLES.iter().chain(&[("rockse_retired", "id")]);
    let tests: Vec<_> = tables
        .map(|(table, id)| format!("EXISTS (SELECT 1 FROM {table} WHERE {id} = ?1)"))
        .collect();
    Ok(db.integer(&format!("SELECT {}", tests.join(" OR ")), &[id.into()])? == Some(1))
}
