//! The Sudoku engine beside its peers, on one thread. docs/benchmarks.md says how to run it.
//!
//! Contestants take turns for several rounds, and each is credited with its best.

mod command;
mod peer;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use peer::Peer;
use puzzledb::engine::Budget;
use puzzledb::engine::sudoku::internal::{Backend, Cnf, solve_batch_on};
use puzzledb::engine::sudoku::{self, Grid, Recipe};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A name, and a run that returns its seconds.
type Contestant<'a> = (String, Box<dyn Fn() -> Result<f64> + 'a>);

const USAGE: &str = "usage: cargo bench --bench sudoku -- solve|canonical|generate|large|command \
                     [--peer NAME=COMMAND]... [--rounds N] [--at-least PUZZLES] [FILE]...";

/// The puzzles that the engine is given at a time.
const BATCH: usize = 2048;

struct Bench {
    peers: Vec<Peer>,
    rounds: usize,
    /// Smaller sets are repeated up to this size, so that a peer's start-up does not count.
    at_least: usize,
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let Some(task) = args.next() else {
        eprintln!("{USAGE}");
        return Ok(());
    };
    let (mut bench, mut files) = (Bench { peers: Vec::new(), rounds: 3, at_least: 1 }, Vec::new());
    while let Some(arg) = args.next() {
        let mut value = || args.next().ok_or(USAGE);
        match arg.as_str() {
            "--peer" => bench.peers.push(Peer::new(&value()?).ok_or(USAGE)?),
            "--rounds" => bench.rounds = value()?.parse()?,
            "--at-least" => bench.at_least = value()?.parse()?,
            _ => files.push(arg),
        }
    }
    let run = match task.as_str() {
        "generate" => return bench.generate(),
        "solve" => Bench::solve,
        "canonical" => Bench::canonical,
        "large" => Bench::large,
        "command" => Bench::command,
        _ => return Err(USAGE.into()),
    };
    for file in files {
        let puzzles = read(Path::new(&file))?;
        let puzzles: Vec<Grid> =
            puzzles.iter().cycle().take(puzzles.len().max(bench.at_least)).cloned().collect();
        println!("{file}: {} puzzles", puzzles.len());
        run(&bench, &puzzles)?;
    }
    Ok(())
}

/// The one grid that fills the file, or else the first grid on each line.
fn read(path: &Path) -> Result<Vec<Grid>> {
    let text = std::fs::read_to_string(path)?;
    let in_line = |line: &str| line.split([',', ' ']).find_map(|word| word.parse().ok());
    let lines = || text.lines().filter(|line| !line.starts_with('#')).filter_map(in_line).collect();
    let puzzles: Vec<Grid> = text.parse().map_or_else(|_| lines(), |grid| vec![grid]);
    if puzzles.is_empty() {
        Err(format!("no puzzle in {}", path.display()).into())
    } else {
        Ok(puzzles)
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn lines(puzzles: &[Grid]) -> String {
    puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

impl Bench {
    /// Finds each solution and proves it unique. Ours also grades.
    fn solve(&self, puzzles: &[Grid]) -> Result<()> {
        let contestant = |backend: Backend| -> Contestant<'_> {
            let run = move || {
                let mut seconds = 0.0;
                for batch in puzzles.chunks(BATCH) {
                    let mut answers = Vec::new();
                    seconds +=
                        timed(|| answers = solve_batch_on(backend, batch, 2, &Budget::default()));
                    for (puzzle, answer) in batch.iter().zip(answers) {
                        let answer = answer?;
                        let solution = answer.solution.filter(|_| answer.count == 1);
                        sudoku::check(puzzle, &solution.ok_or("a puzzle has not one solution")?)?;
                    }
                }
                Ok(seconds)
            };
            (backend.name().to_owned(), Box::new(run))
        };
        self.race(Backend::available().map(contestant).collect(), &[lines(puzzles)], puzzles.len())
    }

    fn canonical(&self, puzzles: &[Grid]) -> Result<()> {
        let run = || Ok(timed(|| puzzles.iter().map(sudoku::canonical).collect::<Vec<_>>()));
        self.race(vec![("puzzledb".into(), Box::new(run))], &[lines(puzzles)], puzzles.len())
    }

    /// Makes minimal puzzles with no symmetry. A peer's input holds the number wanted.
    fn generate(&self) -> Result<()> {
        let count = self.at_least.max(2000);
        let mut recipe = Recipe::default();
        recipe.minimal = true;
        let make = || sudoku::generate(&recipe, 0, 0..count as u64, &Budget::default());
        let run = || Ok(timed(|| assert_eq!(make().map(|puzzles| puzzles.len()), Ok(count))));
        self.race(vec![("puzzledb".into(), Box::new(run))], &[count.to_string()], count)
    }

    /// Finds a solution, and a second or that there is none. Peers are SAT solvers: they get each
    /// puzzle's clauses, and then the same with a solution ruled out.
    fn large(&self, puzzles: &[Grid]) -> Result<()> {
        let run = || {
            let budget = Budget::default().with_timeout(Duration::from_secs(60));
            let mut answers = Vec::new();
            let seconds = timed(|| answers = sudoku::solve_batch(puzzles, 2, &budget));
            for (puzzle, answer) in puzzles.iter().zip(answers) {
                sudoku::check(puzzle, &answer?.solution.ok_or("a puzzle has no solution")?)?;
            }
            Ok(seconds)
        };
        let mut inputs = Vec::new();
        for puzzle in puzzles {
            let mut cnf = Cnf::new(puzzle);
            inputs.push(cnf.to_string());
            let solution = sudoku::solve(puzzle, 1, &Budget::default())?.solution;
            cnf.forbid(&solution.ok_or("a puzzle has no solution")?);
            inputs.push(cnf.to_string());
        }
        self.race(vec![("puzzledb".into(), Box::new(run))], &inputs, puzzles.len())
    }

    /// Prints each contestant's time a puzzle, and its rate over that of the fastest peer.
    fn race<'a>(
        &'a self,
        mut contestants: Vec<Contestant<'a>>,
        inputs: &'a [String],
        puzzles: usize,
    ) -> Result<()> {
        let ours = contestants.len();
        for peer in &self.peers {
            let run = move || inputs.iter().map(|input| peer.run(input)).sum();
            contestants.push((peer.name.clone(), Box::new(run)));
        }
        let mut best = vec![f64::INFINITY; contestants.len()];
        for _ in 0..self.rounds {
            for ((_, run), best) in contestants.iter().zip(&mut best) {
                *best = best.min(run()?);
            }
        }
        let fastest_peer = best[ours..].iter().copied().reduce(f64::min);
        for ((name, _), seconds) in contestants.iter().zip(best) {
            let ratio = fastest_peer.map(|peer| format!("{:8.2}x", peer / seconds));
            let micros = seconds * 1e6 / puzzles as f64;
            println!("  {name:10}{micros:14.3} us a puzzle{}", ratio.unwrap_or_default());
        }
        Ok(())
    }
}
