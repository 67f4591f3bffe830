//! The web app's pages with many Sudokus, beside the same pages with a thousand.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use crate::{Outcome, PUZZLEDB, median, run, write_input};

const FEW: usize = 1000;
const REQUESTS: usize = 51;

struct Server {
    child: Child,
    address: String,
    rows: usize,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl Server {
    fn start(folder: &Path, seed_rows: &str, rows: usize) -> Outcome<Self> {
        let db = &format!("{rows}.db");
        write_input(seed_rows, rows, &folder.join("all.csv"))?;
        run(folder, &[PUZZLEDB, "--db", db, "import", "sudoku", "all.csv"])?;
        let mut command = Command::new(PUZZLEDB);
        command.args(["--db", db, "serve", "--no-open"]).current_dir(folder);
        let (mut child, mut address) = (command.stdout(Stdio::piped()).spawn()?, String::new());
        BufReader::new(child.stdout.as_mut().ok_or("no output")?).read_line(&mut address)?;
        Ok(Self { child, address, rows })
    }

    /// The response, and its milliseconds.
    fn ask(&self, method: &str, path: &str) -> Outcome<(String, f64)> {
        let address = self.address.trim().trim_start_matches("http://");
        let (host, base) = address.split_once('/').ok_or("no address")?;
        let (start, mut response) = (Instant::now(), String::new());
        let mut stream = TcpStream::connect(host)?;
        let head = format!("{method} /{base}{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close");
        stream.write_all(format!("{head}\r\n\r\n").as_bytes())?;
        stream.read_to_string(&mut response)?;
        let status = if method == "POST" { "HTTP/1.1 303" } else { "HTTP/1.1 20" };
        assert!(response.starts_with(status), "{response}");
        Ok((response, start.elapsed().as_secs_f64() * 1e3))
    }

    /// Each page's name, its address, and the id of a puzzle that it must show.
    fn pages(&self) -> [(&str, String, usize); 4] {
        let middle = self.rows / 2;
        [
            ("a gallery's first page", "set?name=all".to_owned(), 24),
            ("its middle page", format!("set?name=all&from={middle}"), middle),
            ("its last page", "set?name=all&to=end".to_owned(), self.rows),
            ("a puzzle's page", format!("puzzle?kind=sudoku&id={middle}"), middle),
        ]
    }

    fn time(&self, page: usize) -> Outcome<f64> {
        let (_, path, id) = &self.pages()[page];
        let (response, time) = self.ask("GET", path)?;
        assert!(response.contains(&format!("#{id}")));
        Ok(time)
    }

    /// Solves every puzzle, and gives the times of the pages that were asked for meanwhile.
    fn solve(&self) -> Outcome<Vec<f64>> {
        let (started, _) = self.ask("POST", "solve?name=all")?;
        let job = started.split_once("job?").and_then(|it| it.1.lines().next()).ok_or("no job")?;
        let mut times = Vec::new();
        while !self.ask("GET", &format!("job/progress?{job}"))?.0.contains("ended") {
            times.push(self.time(times.len() % self.pages().len())?);
        }
        assert!(!self.ask("GET", "")?.0.contains("pending"));
        Ok(times)
    }
}

pub fn compare(seed_rows: &str, rows: usize) -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let start = |rows| Server::start(folder.path(), seed_rows, rows);
    let (few, many) = (start(FEW)?, start(rows)?);
    few.solve()?;
    let times = many.solve()?;
    let (count, longest) = (times.len(), times.iter().copied().fold(0.0, f64::max));
    println!("{count} pages during a solve: median {:.1} ms, longest {longest:.1}", median(times));

    for (page, (name, ..)) in many.pages().iter().enumerate() {
        let pairs = (0..REQUESTS).map(|_| Ok((few.time(page)?, many.time(page)?)));
        let (small, large) = pairs.collect::<Outcome<_>>()?;
        let (small, large) = (median(small), median(large));
        println!("{name}: {small:.1} ms, then {large:.1} ms, {:.2} times as long", large / small);
    }
    for path in ["set/count?name=all", "set/charts?name=all", "search?q=none"] {
        println!("{path}: {:.0} ms", many.ask("GET", path)?.1);
    }
    let status = fs::read_to_string(format!("/proc/{}/status", many.child.id()))?;
    println!("{}", status.lines().find(|line| line.starts_with("VmHWM")).ok_or("no peak memory")?);
    Ok(())
}
