//! Grids in the paper's tables.

use std::time::{Duration, Instant};

use puzzledb_engine::Budget;
use puzzledb_engine::rockse::Grid;
use puzzledb_games::any::AnyGame;
use puzzledb_games::model::{Error, Result, Row, Rows, ValueRef, fault_of, values};
use puzzledb_games::rockse::{Puzzle, Rockse, load_within};
use puzzledb_games::tables::Tabled;

use super::stored::{Fetched, Measure, NewPuzzle, Sample, Schema, StoredGame, TypedSet, Unloaded};
use crate::store::connection::store::Store;

const SAMPLE: Sample = Sample {
    set: include_str!("../../../data/rockse.csv"),
    methods: &[("greedy", &[("horizon", "2")]), ("greedy", &[("horizon", "3")])],
    queries: &[
        ("rockse-successors", &[("id0", "$id"), ("i0", "0"), ("j0", "1")]),
        ("rockse-path", &[("id0", "$id")]),
        ("rockse-greedy-gap", &[("set", "$set")]),
    ],
};

static SCHEMA: Schema = Schema {
    part_tables: &[
        ("Grille", &["id_grille"]),
        ("Cases", &["id_grille", "i", "j", "penalite"]),
        ("Saut", &["id_grille", "code_saut", "delta_i", "delta_j"]),
        ("Bonus", &["id_grille", "i", "j"]),
        ("SautBonus", &["id_grille", "i", "j", "delta_i", "delta_j"]),
    ],
    // One grid may have millions of cells.
    at_once: 16,
    bare_parameters: &[":id0 <rockse puzzle>", ":i0 <integer>", ":j0 <integer>"],
    ..Schema::plain(
        TypedSet { name: "manual", holds: "Rockse grids" },
        include_str!("rockse.sql"),
        Measure::Number("weight"),
        SAMPLE,
    )
};

impl StoredGame for Rockse {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }

    fn load_some(&self, db: &Store, rows: &Rows, budget: &Budget) -> Result<Fetched> {
        let (start, mut puzzles) = (Instant::now(), Vec::new());
        for row in rows.iter() {
            let id = row.at(0).integer()?;
            let loaded = fault_of(load_within(db, id, budget))?.map_err(Unloaded::IllFormed);
            puzzles.push((id, loaded.and_then(|loaded| loaded.map_err(Unloaded::Stopped))));
            if start.elapsed() > LOADING_TIME {
                break;
            }
        }
        Ok(puzzles)
    }

    fn write_stored(&self, db: &Store, id: i64, columns: Row, out: &mut Rows) -> Result<()> {
        self.load(db, id, columns).map(|puzzle| self.write_puzzle(&puzzle, out))
    }

    fn insert(
        &self,
        db: &Store,
        NewPuzzle { wanted_id, next_id, row, puzzle }: NewPuzzle,
    ) -> Result<Option<i64>> {
        let ([name, _], columns) = row.split();
        let puzzle = puzzle.cloned().map_or_else(|| self.read_puzzle(columns), Ok)?;
        // An id near the greatest would leave none for later grids.
        for id in wanted_id.filter(|&id| id < i64::MAX / 2).into_iter().chain(next_id..i64::MAX) {
            if !is_taken(db, id)? {
                let Puzzle { grid, codes } = puzzle.typed();
                db.execute(
                    "INSERT INTO Grille (id_grille, nom) VALUES (?, ?)",
                    &[id.into(), name],
                )?;
                return insert_parts(db, id, grid, codes).map(|()| Some(id));
            }
        }
        Err(Error::database("no ids are left"))
    }

    fn retire(&self, db: &Store, ids: &str) -> Result<()> {
        db.execute(&format!("INSERT OR IGNORE INTO rockse_retired (id) {ids}"), &[]).map(drop)
    }
}

/// How long grids are loaded before they are handed to a solver.
const LOADING_TIME: Duration = Duration::from_millis(20);

pub(super) fn insert_parts(db: &Store, id: i64, grid: &Grid, codes: &[String]) -> Result<()> {
    part_rows(id, grid, codes, &mut |part, rows| {
        let (table, columns) = SCHEMA.part_tables[part];
        db.monitor.check().and_then(|()| db.insert(table, columns, rows))
    })
}

/// Gives `take` a grid's rows, some at a time, with the place of their table among the [`Schema::part_tables`].
pub(crate) fn part_rows(
    id: i64,
    grid: &Grid,
    codes: &[String],
    take: &mut dyn FnMut(usize, &Rows) -> Result<()>,
) -> Result<()> {
    let [mut cells, mut jumps, mut bonus, mut unlocked] = [4, 4, 3, 5].map(Rows::new);
    for (i, j) in (0..=grid.goal().0).flat_map(|i| (0..=grid.goal().1).map(move |j| (i, j))) {
        if let Some(penalty) = grid.penalty((i, j)) {
            cells.extend(values![id, i, j, penalty]);
        }
        if cells.is_full() {
            take(1, &cells.take())?;
        }
    }
    for (index, &(di, dj)) in grid.jumps().iter().enumerate() {
        let code = codes.get(index).map_or((index + 1).into(), |code| ValueRef::guess(code));
        jumps.extend(values![id, code, di, dj]);
    }
    for (&(i, j), own) in grid.bonus() {
        bonus.extend(values![id, i, j]);
        unlocked.extend(own.iter().flat_map(|&(di, dj)| values![id, i, j, di, dj]));
    }
    (1..).zip([cells, jumps, bonus, unlocked]).try_for_each(|(part, rows)| take(part, &rows))
}

/// Whether any grid has had this id, or rows typed ahead of their grid are waiting for it.
fn is_taken(db: &Store, id: i64) -> Result<bool> {
    let tables = SCHEMA.puzzle_tables().chain([("rockse_retired", "id")]);
    let tests: Vec<_> = tables
        .map(|(table, id)| format!("EXISTS (SELECT 1 FROM {table} WHERE {id} = ?1)"))
        .collect();
    Ok(db.integer(&format!("SELECT {}", tests.join(" OR ")), &[id.into()])? == Some(1))
}
