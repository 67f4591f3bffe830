//! Work split over machines, and brought home.

use std::fs;

use crate::solve::results;
use crate::workdir::{EXAMPLE, Workdir};

const MERGE: &str = "merge shards/puzzles-1.db shards/puzzles-2.db";

fn with_solved_shards() -> Workdir {
    let dir = Workdir::with_example();
    dir.ok("generate rockse --count 9 --size 5 --seed 1");
    assert_eq!(dir.rows("shard --parts 2"), ["shards/puzzles-1.db,5", "shards/puzzles-2.db,4"]);
    dir.ok("--db shards/puzzles-1.db solve");
    dir.ok("--db shards/puzzles-2.db solve");
    dir
}

#[test]
fn shards_keep_their_ids_and_merge_once() {
    let dir = with_solved_shards();
    assert_eq!(
        dir.rows("--db shards/puzzles-2.db sql 'SELECT id FROM rockse_result'"),
        ["3", "5", "7", "9"]
    );
    assert_eq!(dir.rows(MERGE), ["shards/puzzles-1.db,5,0,0,0,0", "shards/puzzles-2.db,4,0,0,0,0"]);
    let state = || (dir.ok("export rockse"), dir.sql("SELECT * FROM run"));
    let merged = state();
    assert_eq!(dir.rows(MERGE), ["shards/puzzles-1.db,0,5,0,0,0", "shards/puzzles-2.db,0,4,0,0,0"]);
    assert_eq!((state(), results(&dir)), (merged, 10));
    dir.ok("verify");
    dir.run("shard --parts 2").says(1, &["exists already"]);
    dir.run("shard --parts 2 --output more").says(1, &["nothing is left"]);
}

#[test]
fn changed_and_removed_puzzles_are_skipped_and_reported() {
    let dir = with_solved_shards();
    dir.ok("sql --write 'UPDATE Cases SET penalite = 99 WHERE id_grille = 2; DELETE FROM Grille WHERE id_grille = 3'");
    dir.ok("--db shards/puzzles-1.db sql --write 'UPDATE rockse_outcome SET weight = -999 WHERE id = 4'");
    dir.run(MERGE).says(
        0,
        &["rockse 2: it was changed", "rockse 3: it was removed", "rockse 4: the stored weight"],
    );
    assert_eq!(results(&dir), 7);
}

#[test]
fn shards_know_their_place() {
    let dir = with_solved_shards();
    dir.write("ex.csv", EXAMPLE)
        .run("--db shards/puzzles-1.db import rockse ex.csv --set x")
        .says(1, &["this is a shard"]);
    dir.ok("--db other.db import rockse ex.csv");
    dir.run(&format!("--db other.db {MERGE}")).says(1, &["puzzles-1.db", "another database"]);
    dir.run("merge shards/puzzles-1.db other.db").says(1, &["other.db", "not a shard"]);
    assert_eq!(results(&dir), 1);

    // A folder where WAL mode keeps its index would make entering that mode fail.
    fs::create_dir(dir.path("shards/puzzles-1.db-shm")).unwrap();
    dir.run("--db shards/puzzles-1.db solve --method dp").says(0, &["5 solved"]);
}
