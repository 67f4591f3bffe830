//! Real processes that are killed, run out of disk, or get in each other's way.

use std::fs;
use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use crate::solve::{SLOW_SET, results};
use crate::workdir::{Run, Workdir};

const GRIDS: usize = 6000;

fn with_large_file() -> Workdir {
    let dir = Workdir::new();
    let rows = (0..GRIDS).map(|n| format!("g{n};[[{n},2,3],[4,5,6],[7,8,9]];[(0,1),(1,0)]\n"));
    dir.write("many.csv", rows.collect::<String>());
    dir
}

/// Kills a command after ever longer delays until it ends by itself, checking the file each time.
fn kill_until_done(dir: &Workdir, command: &str) {
    let (mut delay, mut kills) = (Duration::from_millis(1), 0);
    loop {
        let (mut child, start) = (dir.spawn(command), Instant::now());
        while start.elapsed() < delay && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(300));
        }
        child.kill().unwrap();
        let run = Run::of(child);
        if dir.path("puzzles.db").exists() {
            dir.ok("verify");
            assert_eq!(dir.sql("PRAGMA integrity_check"), ["ok"]);
        }
        if run.status != Some(128 + 9) {
            run.ok();
            return assert!(kills > 0, "`{command}` was never killed");
        }
        (delay, kills) = (delay.mul_f64(1.4), kills + 1);
    }
}

#[test]
fn kill_9_during_migration_import_solve_and_merge_loses_nothing() {
    let dir = with_large_file();
    let counts =
        || dir.sql("SELECT count(*), count(DISTINCT name) FROM rockse_result GROUP BY method");
    let whole = format!("{GRIDS},{GRIDS}");
    kill_until_done(&dir, "import rockse many.csv --append");
    kill_until_done(&dir, "solve");
    assert_eq!(counts(), [&*whole]);
    dir.ok("shard --parts 2 --method dp");
    dir.ok("--db shards/puzzles-1.db solve");
    dir.ok("--db shards/puzzles-2.db solve");
    kill_until_done(&dir, "merge shards/puzzles-1.db shards/puzzles-2.db");
    assert_eq!(counts(), [&*whole, &*whole]);
}

#[test]
fn two_imports_and_two_solves_at_once_both_end_well() {
    let dir = with_large_file();
    dir.ok(SLOW_SET);
    let commands = ["solve --set rockse-seed-1 --method dp", "import rockse many.csv --solve"];
    let children: Vec<_> =
        commands.iter().cycle().take(4).map(|command| dir.spawn(command)).collect();
    children.into_iter().for_each(|child| drop(Run::of(child).ok()));
    assert_eq!(results(&dir), GRIDS + 60);
    dir.ok("verify");
}

#[test]
fn a_writer_waits_for_a_lock_and_says_so() {
    let dir = Workdir::with_example();
    let other = rusqlite::Connection::open(dir.path("puzzles.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut child = dir.spawn("remove --set ex");
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("waiting"));
    other.execute_batch("COMMIT").unwrap();
    assert!(notes.next().unwrap().unwrap().contains("removed"));
    Run::of(child).ok();
}

#[test]
fn a_disk_that_fills_gets_a_clear_error_and_loses_nothing() {
    let dir = with_large_file();
    dir.ok("generate rockse --count 5 --seed 1 --solve");
    // A limit on file size, in blocks of 512 bytes, fails writes as a full disk does.
    let blocks = fs::metadata(dir.path("puzzles.db")).unwrap().len() / 512 + 100;
    let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" import rockse many.csv");
    Run::of(
        dir.program("sh").args(["-c", &limited, env!("CARGO_BIN_EXE_puzzledb")]).spawn().unwrap(),
    )
    .says(1, &["puzzles.db", "full"]);
    assert_eq!((dir.rows("sets").len(), results(&dir)), (1, 5));
    dir.ok("verify");
    if fs::exists("/dev/full").unwrap() {
        dir.run("export rockse --output /dev/full").says(1, &["/dev/full: the disk is full"]);
    }
}

#[test]
fn a_corrupt_database_gets_a_clear_error() {
    let dir = with_large_file();
    dir.ok("import rockse many.csv");
    let mut bytes = fs::read(dir.path("puzzles.db")).unwrap();
    let middle = bytes.len() / 2;
    dir.write("cut.db", &bytes[..middle]);
    bytes[middle..].fill(0x55);
    dir.write("puzzles.db", bytes);
    for command in [
        "verify",
        "solve",
        "export rockse",
        "sql 'SELECT sum(penalite) FROM Cases'",
        "--db cut.db sets",
    ] {
        dir.run(command).says(1, &[".db", "corrupt"]);
    }
}
