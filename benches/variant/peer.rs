//! Interactive Sudoku Solver, in one Node process that stays warm.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::Result;

pub struct Peer {
    child: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(checkout: &str) -> Result<Self> {
        let mut node = Command::new("node");
        node.args(["--input-type=module", "--eval", include_str!("peer.mjs")]);
        node.arg(std::fs::canonicalize(checkout)?);
        let mut child = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (questions, answers) = pipes.ok_or("node has no pipes")?;
        Ok(Self { child, questions, answers: BufReader::new(answers) })
    }

    /// The seconds that it takes by its own clock, and the solutions that it counts, up to two.
    /// `None` if it runs out of time.
    pub fn solve(&mut self, text: &str, timeout: Duration) -> Result<Option<(f64, u64)>> {
        writeln!(self.questions, "{}\t{}", timeout.as_secs_f64(), text.replace('\n', "\t"))?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        match line.trim().split_once(' ') {
            Some((seconds, count)) => Ok(Some((seconds.parse()?, count.parse()?))),
            None if line.trim() == "timeout" => Ok(None),
            None => Err("the peer failed".into()),
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // It may have ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
