//! Readers and writers of one file at the same time, and pipes between them.

use std::fs;
use std::io::{Read, Write};
use std::process::Child;
use std::time::{Duration, Instant};

use crate::solve::{SLOW_SET, results};
use crate::workdir::{Run, Workdir, wait_until};

const BOARDS: usize = 60_000;

fn with_many_boards() -> Workdir {
    let dir = Workdir::new();
    let rows = (0..BOARDS).map(|n| format!("a board with the long name {n},4\n"));
    dir.write("many.csv", format!("name,n\n{}", rows.collect::<String>()))
        .ok("import queens many.csv");
    dir
}

/// Runs a shell command, in which `puzzledb` is the program. A hang fails it.
fn bash(dir: &Workdir, script: &str) -> Run {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_puzzledb")).parent().unwrap();
    let script = format!("PATH='{}':$PATH; set -o pipefail; {script}", folder.display());
    finished(dir.program("bash").args(["-c", &script]).spawn().unwrap())
}

/// Waits for a command that prints little.
#[track_caller]
fn finished(mut child: Child) -> Run {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed() > Duration::from_secs(120) {
            child.kill().unwrap();
            panic!("it hangs");
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Run::of(child)
}

/// Starts a command and reads its first byte only, as a pager that is left open does.
fn paged(dir: &Workdir, command: &str) -> Child {
    let mut child = dir.spawn(command);
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[track_caller]
fn assert_at_rest(dir: &Workdir) {
    assert!(
        dir.files().iter().all(|name| !name.contains(".db-") && !name.starts_with('.')),
        "{:?}",
        dir.files()
    );
    assert_eq!(fs::read(dir.path("puzzles.db")).unwrap()[18], 1, "the file is in WAL mode");
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn one_command_can_feed_another_on_the_same_file() {
    let dir = with_many_boards();
    bash(&dir, "puzzledb export queens | puzzledb import queens - --set copy").ok();
    bash(&dir, "puzzledb sql 'SELECT name, n FROM queens_puzzle WHERE id % 2' --format csv | puzzledb import queens - --set odd").ok();
    bash(&dir, "puzzledb sql --write 'UPDATE queens_puzzle SET name = id RETURNING name, n' --format csv | puzzledb import queens - --set new").ok();
    let sizes: Vec<_> =
        dir.rows("sets").iter().map(|row| row.split(',').nth(2).unwrap().to_owned()).collect();
    assert_eq!(sizes, [BOARDS, BOARDS, BOARDS, 3 * BOARDS].map(|size| size.to_string()));
    assert_at_rest(&dir);
}

#[test]
fn a_pager_keeps_no_writer_waiting_and_still_gets_every_row() {
    let dir = with_many_boards();
    let all = "sql 'SELECT *, 0.5, NULL, zeroblob(2) FROM puzzle' --format csv";
    for (id, command) in (1..).zip(["export queens", all, &format!("{all} --write")]) {
        let (before, pager) = (dir.ok(command), paged(&dir, command));
        finished(dir.spawn(&format!("solve queens --id {id}"))).says(0, &["1 solved"]);
        assert!(Run::of(pager).ok() == before[1..], "{command}");
    }
    assert_at_rest(&dir);
}

#[test]
fn a_long_query_keeps_no_writer_waiting() {
    let dir = Workdir::with_example();
    let endless = "SELECT 1; WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT count(*) FROM Cases, n";
    let reader = paged(&dir, &format!("sql '{endless}'"));
    for command in ["solve --method dp", "sql --write 'DELETE FROM Saut'", "remove --set ex"] {
        std::thread::sleep(Duration::from_millis(200));
        finished(dir.spawn(command)).ok();
        if command.starts_with("sql") {
            // The query's view of the tables is the one that it began with.
            assert_eq!(dir.sql("SELECT count(*) FROM Cases"), ["16"]);
        }
    }
    signal(&reader, "INT");
    finished(reader).says(130, &[]);
    dir.ok("sets");
    assert_at_rest(&dir);
}

#[test]
fn queries_run_during_an_import() {
    let dir = Workdir::with_example();
    let mut import = dir.spawn("import queens -");
    let rows = format!("{},8\n", "x".repeat(1000)).repeat(20_000);
    // Once this is written, the import has more than it can hold in memory.
    import.stdin.as_mut().unwrap().write_all(format!("name,n\n{rows}").as_bytes()).unwrap();
    assert_eq!(
        finished(dir.spawn("sql 'SELECT count(*) FROM puzzle' --format jsonl")).ok(),
        "{\"count(*)\":1}\n"
    );
    drop(import.stdin.take());
    finished(import).says(0, &["20000 queens"]);
    assert_at_rest(&dir);
}

#[test]
fn a_large_query_alone_changes_no_byte() {
    let dir = with_many_boards();
    let before = fs::read(dir.path("puzzles.db")).unwrap();
    let pager = paged(&dir, "sql 'SELECT * FROM puzzle'");
    std::thread::sleep(Duration::from_millis(300));
    Run::of(pager).ok();
    assert!(before == fs::read(dir.path("puzzles.db")).unwrap());
}

#[test]
fn a_closed_pipe_changes_no_effect_and_no_verdict() {
    let dir = with_many_boards();
    let update =
        "puzzledb sql --write 'UPDATE queens_puzzle SET name = NULL RETURNING id' | head -3";
    bash(&dir, update).says(0, &[&format!("changed {BOARDS} rows")]);
    assert_eq!(dir.sql("SELECT count(name) FROM puzzle"), ["0"]);

    dir.ok("solve");
    dir.ok("sql --write \"UPDATE queens_outcome SET solution = 'a1'\"");
    bash(&dir, "puzzledb verify | head -3").says(1, &[&format!("{BOARDS} faults")]);
    dir.write("class.csv", "1,a1\n".repeat(20_000));
    bash(&dir, "puzzledb check queens --answers class.csv | head -3").says(1, &["20000 of 20000"]);
    bash(&dir, "puzzledb sql 'WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT x FROM n' | head -3").ok();
}

#[test]
fn output_destroys_nothing_else() {
    let dir = Workdir::with_example();
    dir.write("all.csv", "earlier\n");
    bash(&dir, "puzzledb export rockse --output /dev/stdout >> all.csv").ok();
    bash(&dir, "puzzledb export rockse --output /dev/fd/3 3>> all.csv").ok();
    assert_eq!(dir.read("all.csv"), format!("earlier\n{0}{0}", dir.ok("export rockse")));

    dir.ok("--db other.db import rockse ex.csv");
    for command in
        ["export rockse -o other.db", "report -o other.db", "export rockse -o puzzles.db-wal"]
    {
        dir.run(command).says(1, &["SQLite database"]);
    }
    assert_eq!(dir.rows("--db other.db sets").len(), 1);

    dir.write("in.csv", "n\n4\nx\n");
    bash(&dir, "puzzledb import queens - --skip-bad --rejects in.csv < in.csv")
        .says(1, &["uses that file"]);
    assert_eq!(dir.read("in.csv"), "n\n4\nx\n");

    dir.ok("report");
    let report = dir.read("report.html");
    dir.run("report --worksheet").says(0, &["wrote worksheet.html"]);
    assert_eq!(dir.read("report.html"), report);
    dir.write("report.html", dir.read("worksheet.html")).run("report").says(1, &["--output"]);
}

#[test]
fn sigterm_is_handled_as_ctrl_c_is() {
    let dir = Workdir::new();
    dir.ok(SLOW_SET);
    let solve = dir.spawn("solve --method dp --threads 1");
    wait_until(|| results(&dir) > 0);
    signal(&solve, "TERM");
    finished(solve).says(143, &["interrupted"]);
    assert_at_rest(&dir);

    let slow =
        "WITH RECURSIVE n(x) AS (SELECT id UNION ALL SELECT x + 1 FROM n) SELECT min(x) FROM n";
    let export = dir.spawn(&format!("export rockse --where '({slow})' --output out.csv"));
    wait_until(|| dir.files().len() > 1);
    signal(&export, "TERM");
    finished(export).says(143, &["interrupted"]);
    assert_eq!(dir.files(), ["puzzles.db"]);
}

#[test]
fn sql_stops_at_its_timeout() {
    let dir = Workdir::with_example();
    let endless =
        "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n";
    dir.write("q.sql", endless).write("w.sql", format!("DELETE FROM Saut; {endless}"));
    for command in [
        "sql - < q.sql",
        "query --file q.sql",
        "query --file q.sql --compare rockse-cells id0=1",
        "sql --write - < w.sql",
    ] {
        bash(&dir, &format!("puzzledb {command} --timeout 0.1"))
            .says(1, &["time ran out", "--timeout"]);
    }
    assert_eq!(dir.rows("sql 'SELECT count(*) FROM Saut' --timeout 600"), ["3"]);
}

#[test]
fn shards_are_written_with_few_files_open_and_merged_outside_wal_mode() {
    let dir = with_many_boards();
    bash(&dir, "ulimit -n 32; puzzledb shard --parts 40").ok();
    dir.run("--db shards/puzzles-41.db solve").says(1, &["no such database"]);
    assert_eq!(fs::read_dir(dir.path("shards")).unwrap().count(), 40);

    dir.ok("--db shards/puzzles-7.db solve");
    // A folder where WAL mode keeps its index would make entering that mode fail.
    fs::create_dir(dir.path("puzzles.db-shm")).unwrap();
    assert_eq!(dir.rows("merge shards/puzzles-7.db"), ["shards/puzzles-7.db,1500,0,0,0,0"]);
}
