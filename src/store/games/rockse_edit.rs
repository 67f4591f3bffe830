//! Editing a stored grid. Only the rows that differ are written, so the others keep their codes and whatever
//! columns a user has added.

use std::collections::{BTreeMap, BTreeSet};

use puzzledb_engine::rockse::{Cell, Grid, Jump};
use puzzledb_games::model::{Result, Value, ValueRef, bail, fault, values};
use puzzledb_games::rockse::{Puzzle, Rockse};

use super::rockse::insert_parts;
use crate::store::connection::store::Store;

/// Makes the stored grid `after`. With the grid `before` that it was edited from, only that edit is made, and
/// what has been changed elsewhere since stays.
pub(crate) fn edit_grid(db: &Store, id: i64, before: Option<&Grid>, after: &Grid) -> Result<()> {
    db.transaction(|| {
        let stored = db.puzzle(&Rockse, id);
        match (stored.as_ref().map(|puzzle| &puzzle.typed::<Puzzle>().grid), before) {
            (Ok(stored), Some(before)) => write(db, id, stored, &merged(before, after, stored)?),
            (Ok(stored), None) => write(db, id, stored, after),
            (Err(_), Some(_)) => stored.map(drop),
            // An ill-formed grid has nothing to compare with.
            (Err(_), None) => {
                for table in ["SautBonus", "Bonus", "Saut", "Cases"] {
                    db.execute(&format!("DELETE FROM {table} WHERE id_grille = ?"), &[id.into()])?;
                }
                insert_parts(db, id, after, &[])
            }
        }
    })
}

/// Each place that one of some grids has.
fn places(grids: &[&Grid]) -> impl Iterator<Item = Cell> + Clone + use<> {
    let goals = grids.iter().map(|grid| grid.goal());
    let (last_i, last_j) = goals.fold((0, 0), |(i, j), goal| (i.max(goal.0), j.max(goal.1)));
    (0..=last_i).flat_map(move |i| (0..=last_j).map(move |j| (i, j)))
}

/// `stored` with what differs between `before` and `after`. It fails if both have changed one thing.
fn merged(before: &Grid, after: &Grid, stored: &Grid) -> Result<Grid> {
    fn pick<T: PartialEq>([before, after, stored]: [T; 3], what: impl Fn() -> String) -> Result<T> {
        if before != after && before != stored && after != stored {
            bail!("{} changed elsewhere while you were editing, so nothing was saved", what());
        }
        Ok(if before == after { stored } else { after })
    }
    let (grids, mut cells, mut bonus) = ([before, after, stored], Vec::new(), BTreeMap::new());
    for cell @ (i, j) in places(&grids) {
        let penalty = pick(grids.map(|it| it.penalty(cell)), || format!("the cell ({i},{j})"))?;
        let own =
            pick(grids.map(|it| it.bonus().get(&cell)), || format!("the bonus at ({i},{j})"))?;
        cells.extend(penalty.map(|penalty| (cell, penalty)));
        bonus.extend(own.map(|jumps| (cell, jumps.clone())));
    }
    let jumps = pick(grids.map(Grid::jumps), || "the default jumps".to_owned())?;
    Grid::from_cells(cells.into_iter(), jumps.to_vec(), bonus).map_err(|fault| {
        fault!("the grid changed elsewhere while you were editing, so nothing was saved: {fault}")
    })
}

fn write(db: &Store, id: i64, old: &Grid, new: &Grid) -> Result<()> {
    const AT: &str = "WHERE id_grille = ?1 AND i = ?2 AND j = ?3";
    let unlocked =
        |grid: &Grid, cell| grid.bonus().get(&cell).map(|it| BTreeSet::from_iter(it.clone()));
    for cell @ (i, j) in places(&[old, new]) {
        let run = |sql: &str, more: &[ValueRef]| {
            db.execute(sql, &[&values![id, i, j], more].concat()).map(drop)
        };
        match (old.penalty(cell), new.penalty(cell)) {
            (Some(old), Some(new)) if old != new => {
                run(&format!("UPDATE Cases SET penalite = ?4 {AT}"), &[new.into()])?;
            }
            (None, Some(new)) => {
                run(
                    "INSERT INTO Cases (id_grille, i, j, penalite) VALUES (?, ?, ?, ?)",
                    &[new.into()],
                )?;
            }
            (Some(_), None) => run(&format!("DELETE FROM Cases {AT}"), &[])?,
            _ => {}
        }
        let (had, has) = (unlocked(old, cell), unlocked(new, cell));
        match (&had, &has) {
            (None, Some(_)) => run("INSERT INTO Bonus (id_grille, i, j) VALUES (?, ?, ?)", &[])?,
            (Some(_), None) => run(&format!("DELETE FROM Bonus {AT}"), &[])?,
            _ => {}
        }
        let (had, has) = (had.unwrap_or_default(), has.unwrap_or_default());
        for &(di, dj) in had.difference(&has) {
            run(
                &format!("DELETE FROM SautBonus {AT} AND delta_i = ?4 AND delta_j = ?5"),
                &values![di, dj],
            )?;
        }
        for &(di, dj) in has.difference(&had) {
            let sql =
                "INSERT INTO SautBonus (id_grille, i, j, delta_i, delta_j) VALUES (?, ?, ?, ?, ?)";
            run(sql, &values![di, dj])?;
        }
    }
    write_jumps(db, id, old.jumps(), new.jumps())
}

/// A jump keeps its row, and one that takes another's place takes its row. Codes put jumps in order, so they
/// change hands only if the order needs that.
fn write_jumps(db: &Store, id: i64, old: &[Jump], new: &[Jump]) -> Result<()> {
    const OF: &str = "WHERE id_grille = ?1 AND code_saut = ?2";
    let codes = || {
        let sql = "SELECT code_saut FROM Saut WHERE id_grille = ? ORDER BY code_saut";
        db.each(sql, &[id.into()], |[code]| Ok(Value::of(code)))
    };
    let mut free = Vec::from_iter(codes()?.into_iter().map(Some));
    let mut kept = Vec::from_iter(new.iter().map(|jump| {
        free.iter_mut().zip(old).find_map(|(code, old)| code.take_if(|_| old == jump))
    }));
    for (at, &(di, dj)) in new.iter().enumerate() {
        if kept[at].is_some() {
            continue;
        }
        kept[at] = free.get_mut(at).and_then(Option::take);
        if let Some(code) = &kept[at] {
            let sql = format!("UPDATE Saut SET delta_i = ?3, delta_j = ?4 {OF}");
            db.execute(&sql, &[id.into(), code.into(), di.into(), dj.into()])?;
        } else {
            let sql = "INSERT INTO Saut (id_grille, code_saut, delta_i, delta_j)
                SELECT ?1, iif(typeof(last) = 'text', last || '+', coalesce(last, 0) + 1), ?2, ?3
                FROM (SELECT max(code_saut) AS last FROM Saut WHERE id_grille = ?1)";
            db.execute(sql, &values![id, di, dj])?;
            kept[at] = codes()?.pop();
        }
    }
    for code in free.iter().flatten() {
        db.execute(&format!("DELETE FROM Saut {OF}"), &[id.into(), code.into()])?;
    }
    // A code is taken until its row gives it up, so each row that moves waits under a blob.
    let pairs = kept.into_iter().flatten().zip(codes()?).filter(|(has, due)| has != due);
    let moves = (0u32..)
        .zip(pairs)
        .map(|(at, (has, due))| [has, Value::Blob(at.to_be_bytes().into()), due]);
    let (moves, sql) = (Vec::from_iter(moves), format!("UPDATE Saut SET code_saut = ?3 {OF}"));
    for step in 0..2 {
        for codes in &moves {
            db.execute(&sql, &[id.into(), (&codes[step]).into(), (&codes[step + 1]).into()])?;
        }
    }
    Ok(())
}
