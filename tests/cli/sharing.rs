//! Readers and writers of one file at the same time, and pipes between them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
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
pub fn bash(dir: &Workdir, script: &str) -> Run {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_puzzledb")).parent().unwrap();
    let script = format!("PATH='{}':$PATH; set -o pipefail; {script}", folder.display());
    finished(dir.program("bash").args(["-c", &script]).spawn().unwrap())
}

/// Waits for a command that prints little.
#[track_caller]
pub fn finished(mut child: Child) -> Run {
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
pub fn assert_at_rest(dir: &Workdir) {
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
    }
    signal(&reader, "INT");
    finished(reader).says(130, &[]);
    dir.ok("sets");
    assert_at_rest(&dir);
}

/// Another program, in the middle of a transaction that has read the file; `None` without sqlite3.
fn foreign_reader(dir: &Workdir, setup: &str) -> Option<Child> {
    dir.tool("sqlite3", &["-version"])?;
    let mut shell = dir.program("sqlite3").arg("puzzles.db").spawn().unwrap();
    let sql = format!(".timeout 60000\n{setup}\nBEGIN; SELECT 'in' FROM store;\n");
    shell.stdin.as_mut().unwrap().write_all(sql.as_bytes()).unwrap();
    let lines = BufReader::new(shell.stdout.as_mut().unwrap()).lines();
    assert!(lines.map(Result::unwrap).any(|line| line == "in"));
    Some(shell)
}

fn close(mut program: Child) {
    drop(program.stdin.take());
    finished(program).ok();
}

/// How many puzzles a copy of the database's own file has.
fn in_a_copy(dir: &Workdir) -> String {
    fs::copy(dir.path("puzzles.db"), dir.path("copy.db")).unwrap();
    dir.rows("--db copy.db sql 'SELECT count(*) FROM puzzle'").remove(0)
}

#[test]
fn a_writer_that_waits_for_another_program_holds_up_no_reader() {
    let dir = Workdir::with_example();
    dir.write("q.csv", "n\n4\n5\n");
    for (command, says) in [
        ("import queens q.csv", "added 2"),
        ("solve queens", "2 solved"),
        ("sql --write 'UPDATE puzzle SET name = name || 1'", "changed"),
        ("rename --set q r", "now"),
    ] {
        let Some(shell) = foreign_reader(&dir, "") else { return };
        let (before, mut writer) = (dir.ok("sets"), dir.spawn(command));
        let mut note = String::new();
        BufReader::new(writer.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
        assert!(note.contains("waiting"), "{note}");
        assert_eq!(finished(dir.spawn("sets")).ok(), before);
        close(shell);
        finished(writer).says(0, &[says]);
    }
    // Each of those was undone once, and still took effect once.
    assert_eq!(dir.sql("SELECT name FROM puzzle WHERE kind = 'rockse'"), ["ex1"]);
    assert_eq!(
        dir.sql("SELECT count(*) FROM queens_outcome JOIN run_log AS r ON r.id = run_id"),
        ["2"]
    );
    assert_at_rest(&dir);
}

#[test]
fn a_copy_of_the_file_alone_has_every_finished_job() {
    let dir = with_many_boards();
    let mut idle = dir.spawn("shell");
    idle.stdin.as_mut().unwrap().write_all(b"SELECT count(*) FROM puzzle;\n").unwrap();
    idle.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    dir.ok("import queens many.csv --set more");
    assert_eq!(in_a_copy(&dir), (2 * BOARDS).to_string());
    assert_at_rest(&dir);
    close(idle);
}

#[test]
fn where_another_program_keeps_wal_mode_the_file_is_brought_up_to_date_or_that_is_said() {
    let dir = Workdir::with_example();
    dir.write("q.csv", "n\n4\n5\n");
    let Some(mut shell) = foreign_reader(&dir, "PRAGMA journal_mode = WAL;") else { return };
    dir.run("import queens q.csv").says(0, &["added 2", "a copy of the database alone lacks it"]);
    shell.stdin.as_mut().unwrap().write_all(b"COMMIT; SELECT 1;\n").unwrap();
    shell.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let run = dir.run("import queens q.csv --set again").says(0, &["added 2"]);
    assert!(!run.stderr.contains("-wal"), "{run:?}");
    assert_eq!(in_a_copy(&dir), "5");
    close(shell);
    dir.ok("solve");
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
fn shards_are_written_with_few_files_open() {
    let dir = with_many_boards();
    bash(&dir, "ulimit -n 32; puzzledb shard --parts 40").ok();
    dir.run("--db shards/puzzles-41.db solve").says(1, &["no such database"]);
    assert_eq!(fs::read_dir(dir.path("shards")).unwrap().count(), 40);

    dir.ok("--db shards/puzzles-7.db solve");
    assert_eq!(dir.rows("merge shards/puzzles-7.db"), ["shards/puzzles-7.db,1500,0,0,0,0"]);
}
