//! How a signal ends a command.

use std::io::Read;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::time::Duration;

use crate::workdir::{Run, Workdir, words};

const PROGRAM: &str = env!("CARGO_BIN_EXE_puzzledb");
const ENDLESS: &str =
    "sql --write \"DELETE FROM Saut; SELECT 'begun'; SELECT queens_count(25, '')\"";

/// Starts a command in a process group of its own, and waits for it to print.
fn begun(command: &mut Command) -> Child {
    let mut child = command.process_group(0).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

/// Signals the whole group, as a terminal does.
fn send(signal: &str, child: &Child) {
    let kill = format!("kill -s {signal} -- -{}", child.id());
    assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_command_cleans_up_and_then_dies_of_the_signal() {
    let dir = Workdir::with_example();
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let mut env = dir.program("env");
        let child = begun(env.args(["--default-signal", PROGRAM]).args(words(ENDLESS)));
        send(name, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(number));
        assert_eq!(output.stderr, b"interrupted; nothing was changed\n");
        assert_eq!(dir.files(), ["ex.csv", "puzzles.db"]);
        assert_eq!(dir.sql("SELECT count(*) FROM Saut"), ["3"]);
    }
}

#[test]
fn ctrl_c_stops_a_script() {
    let (dir, script) = (Workdir::with_example(), format!("'{PROGRAM}' {ENDLESS}; touch after"));
    let child = begun(dir.program("env").args(["--default-signal", "bash", "-c", &script]));
    send("INT", &child);
    Run::of(child).says(130, &["interrupted"]);
    assert!(!dir.path("after").exists());
}

#[test]
fn nohup_is_heeded() {
    let dir = Workdir::with_example();
    let child = begun(dir.program("nohup").arg(PROGRAM).args(words(ENDLESS)));
    send("HUP", &child);
    std::thread::sleep(Duration::from_millis(200));
    send("TERM", &child);
    Run::of(child).says(143, &["interrupted"]);
}

#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_no_draft() {
    let dir = Workdir::with_example();
    let limited = |line: &str| {
        let script = format!("ulimit -f 2000; '{PROGRAM}' {line}");
        Run::of(dir.program("bash").args(["-c", &script]).spawn().unwrap())
    };
    limited("sql 'SELECT zeroblob(3e6)' --output big.csv").says(1, &["big.csv", "too large"]);
    limited("sql --write 'CREATE TABLE big AS SELECT zeroblob(3e6)'").says(1, &["quota"]);
    assert_eq!(dir.sql("SELECT count(*) FROM sqlite_schema WHERE name = 'big'"), ["0"]);
    assert_eq!(dir.files(), ["ex.csv", "puzzles.db"]);
}
