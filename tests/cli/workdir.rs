//! A scratch folder to run `puzzledb` in, so that a test reads like a shell transcript.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub struct Workdir(tempfile::TempDir);

/// What a finished command left.
#[derive(Debug)]
pub struct Run {
    /// As a shell reports it: 128 plus the number of a signal that ended the command.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        #[cfg(unix)]
        let signal = std::os::unix::process::ExitStatusExt::signal(&output.status);
        #[cfg(not(unix))]
        let signal = None::<i32>;
        Self { status: output.status.code().or(signal.map(|it| 128 + it)), stdout, stderr }
    }

    /// Standard output of a command that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    /// Asserts the exit status, and that standard error has each of `words`.
    #[track_caller]
    pub fn says(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        assert!(
            words.iter().all(|word| self.stderr.contains(word)),
            "expected {words:?} in {self:#?}"
        );
        self
    }
}

/// Splits a command line as a shell would, for `'` and `"` without escapes.
pub fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in line.chars() {
        match (quote, c) {
            (None, ' ' | '\n') => words.extend(word.take()),
            (None, '\'' | '"') => (quote, word) = (Some(c), word.or(Some(String::new()))),
            (Some(open), _) if open == c => quote = None,
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.into_iter().chain(word).collect()
}

/// Polls until `condition` holds, for at most a minute.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited a minute in vain");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Sends Ctrl-C.
pub fn interrupt(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Workdir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, to run in this folder with its streams piped.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("PUZZLEDB");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts `puzzledb` with the arguments in `line`.
    pub fn spawn(&self, line: &str) -> Child {
        self.program(env!("CARGO_BIN_EXE_puzzledb")).args(words(line)).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(self.spawn(line))
    }

    /// Runs a command with `input` on its standard input.
    pub fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Run {
        let (mut child, input) = (self.spawn(line), input.as_ref().to_vec());
        let mut stdin = child.stdin.take().unwrap();
        // The command may rightly stop reading.
        std::thread::spawn(move || stdin.write_all(&input));
        Run::of(child)
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.run(line).ok()
    }

    /// The rows that a command prints as CSV, without the header.
    #[track_caller]
    pub fn rows(&self, line: &str) -> Vec<String> {
        self.ok(&format!("{line} --format csv")).lines().skip(1).map(str::to_owned).collect()
    }

    /// The rows of a query, as CSV.
    #[track_caller]
    pub fn sql(&self, sql: &str) -> Vec<String> {
        self.pipe(sql, "sql - --format csv").ok().lines().skip(1).map(str::to_owned).collect()
    }
}

/// The paper's Rockse example, as a file.
pub const EXAMPLE: &str = r#"name,grid,jumps,bonus
ex,"[[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]]","[(0,1),(1,-1),(1,1)]","{(1,2):[(1,0)]}"
"#;

impl Workdir {
    /// A folder whose database holds the Rockse example, solved, as grid 1 of the set `ex`.
    pub fn with_example() -> Self {
        let dir = Self::new();
        dir.write("ex.csv", EXAMPLE).ok("import rockse ex.csv --solve");
        dir
    }

    /// A folder with a copy of `tests/ordinary`: small files in the shapes that other programs save.
    pub fn with_ordinary_files() -> Self {
        let dir = Self::new();
        for file in fs::read_dir("tests/ordinary").unwrap().map(Result::unwrap) {
            dir.write(&file.file_name().to_string_lossy(), fs::read(file.path()).unwrap());
        }
        dir
    }

    /// Runs SQL in the stock sqlite3 shell; `None` if that is not installed, which CI forbids.
    #[track_caller]
    pub fn shell(&self, file: &str, sql: &str) -> Option<String> {
        self.tool("sqlite3", &["-bail", "-cmd", ".timeout 60000", file, sql]).map(Run::ok)
    }

    /// What another program prints; `None` if it is not installed, which CI forbids.
    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &[&str]) -> Option<Run> {
        match self.program(program).args(arguments).spawn() {
            Ok(child) => Some(Run::of(child)),
            Err(error) => {
                assert!(std::env::var_os("CI").is_none(), "{program} is needed: {error}");
                None
            }
        }
    }

    /// The views that users read. The other one only carries a trigger.
    pub fn views(&self) -> Vec<String> {
        self.sql("SELECT name FROM sqlite_schema WHERE type = 'view' AND name <> 'puzzle_edit'")
    }

    /// The names in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
