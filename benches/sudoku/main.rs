//! The Sudoku engine beside its peers, on one thread. docs/benchmarks.md says how to run it.
//!
//! Contestants take turns for several rounds, and each is credited with its best. Every answer is
//! checked, the peers' too.

mod command;
mod peer;
mod shell;
mod whole;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use peer::{Expected, Peer, Question};
use puzzledb::engine::sudoku::{self, Answer, Grid, Recipe};
use puzzledb::engine::sudoku::{Backend, Cnf, solve_batch_on, solve_on};
use puzzledb::engine::{Budget, Stop};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A name, and a run that returns its seconds.
type Contestant<'a> = (String, Box<dyn Fn() -> Result<f64> + 'a>);

const USAGE: &str = "usage: cargo bench --bench sudoku -- solve|canonical|copies|generate|large|command|whole|calls|shell \
                     [--peer NAME=COMMAND]... [--extension LIBRARY] [--rounds N] [--at-least PUZZLES] [FILE]...";

/// The puzzles that the engine is given at a time.
const BATCH: usize = 2048;

struct Bench {
    peers: Vec<Peer>,
    /// The path of the loadable extension.
    extension: Option<String>,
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
    let (mut bench, mut files) =
        (Bench { peers: Vec::new(), extension: None, rounds: 3, at_least: 1 }, Vec::new());
    while let Some(arg) = args.next() {
        let mut value = || args.next().ok_or(USAGE);
        match arg.as_str() {
            "--peer" => bench.peers.push(Peer::new(&value()?).ok_or(USAGE)?),
            "--extension" => {
                bench.extension = Some(std::path::absolute(value()?)?.display().to_string())
            }
            "--rounds" => bench.rounds = value()?.parse()?,
            "--at-least" => bench.at_least = value()?.parse()?,
            _ => files.push(arg),
        }
    }
    let run: fn(&Bench, &[Grid]) -> Result<()> = match task.as_str() {
        "generate" => return bench.generate(),
        "solve" => Bench::solve,
        "canonical" => |bench, puzzles| bench.forms(puzzles, sudoku::canonical),
        "copies" => |bench, puzzles| bench.forms(puzzles, sudoku::normal_form),
        "large" => Bench::large,
        "command" => Bench::command,
        "whole" => Bench::whole,
        "shell" => Bench::shell,
        "calls" => Bench::calls,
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

/// The solution in `answer`, which must be right and the only one.
fn only_solution(puzzle: &Grid, answer: std::result::Result<Answer, Stop>) -> Result<Grid> {
    let Answer { solution: Some(solution), count: 1, .. } = answer? else {
        return Err(format!("{puzzle} has not exactly one solution").into());
    };
    sudoku::check(puzzle, &solution)?;
    Ok(solution)
}

fn only_solutions(puzzles: &[Grid]) -> Result<Vec<Grid>> {
    let solve = |puzzle| only_solution(puzzle, sudoku::solve(puzzle, 2, &Budget::default()));
    puzzles.iter().map(solve).collect()
}

/// The seconds that `backend` takes over `puzzles`, given in batches or one a call.
fn solving(backend: Backend, in_batches: bool, puzzles: &[Grid]) -> Result<f64> {
    let (budget, mut seconds) = (Budget::default(), 0.0);
    for batch in puzzles.chunks(BATCH) {
        let mut answers = Vec::new();
        seconds += timed(|| {
            answers = if in_batches {
                solve_batch_on(backend, batch, 2, &budget)
            } else {
                batch.iter().map(|puzzle| solve_on(backend, puzzle, 2, &budget)).collect()
            };
        });
        for (puzzle, answer) in batch.iter().zip(answers) {
            only_solution(puzzle, answer)?;
        }
    }
    Ok(seconds)
}

impl Bench {
    /// Finds each solution and proves it unique. Ours also grades.
    fn solve(&self, puzzles: &[Grid]) -> Result<()> {
        let mut contestants: Vec<Contestant<'_>> = Vec::new();
        for backend in Backend::available() {
            for (in_batches, manner) in [(true, "in batches"), (false, "one a call")] {
                let run = move || solving(backend, in_batches, puzzles);
                contestants.push((format!("{}, {manner}", backend.name()), Box::new(run)));
            }
        }
        let expected = Expected::Solutions(only_solutions(puzzles)?);
        self.race(contestants, &[Question { input: lines(puzzles), expected }], puzzles.len())
    }

    /// Brings each puzzle to a `form` that all its disguises share.
    fn forms(&self, puzzles: &[Grid], form: fn(&Grid) -> Option<Grid>) -> Result<()> {
        let forms = || puzzles.iter().filter_map(form).collect::<Vec<_>>();
        let expected = Expected::Forms(puzzles.iter().filter_map(sudoku::canonical).collect());
        if !expected.is_met(Some(0), &forms()) {
            return Err("our forms are wrong".into());
        }
        let question = Question { input: lines(puzzles), expected };
        let run = || Ok(timed(forms));
        self.race(vec![("puzzledb".into(), Box::new(run))], &[question], puzzles.len())
    }

    /// Makes minimal puzzles with no symmetry. A peer's input holds the number wanted.
    fn generate(&self) -> Result<()> {
        let count = self.at_least.max(2000);
        let recipe = Recipe { minimal: true, ..Default::default() };
        let make = || sudoku::generate(&recipe, 0, 0..count as u64, &Budget::default());
        let run = || Ok(timed(|| assert_eq!(make().map(|puzzles| puzzles.len()), Ok(count))));
        let question = Question { input: count.to_string(), expected: Expected::Puzzles(count) };
        self.race(vec![("puzzledb".into(), Box::new(run))], &[question], count)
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
        let mut questions = Vec::new();
        let mut ask = |cnf: &Cnf, has_model| {
            let expected = Expected::Satisfiable(has_model);
            questions.push(Question { input: cnf.to_string(), expected });
        };
        for puzzle in puzzles {
            let mut cnf = Cnf::new(puzzle);
            ask(&cnf, true);
            let answer = sudoku::solve(puzzle, 2, &Budget::default())?;
            cnf.forbid(&answer.solution.ok_or("a puzzle has no solution")?);
            ask(&cnf, answer.count > 1);
        }
        self.race(vec![("puzzledb".into(), Box::new(run))], &questions, puzzles.len())
    }

    /// Prints each contestant's time a puzzle, and its rate over that of each peer.
    fn race<'a>(
        &'a self,
        mut contestants: Vec<Contestant<'a>>,
        questions: &'a [Question],
        puzzles: usize,
    ) -> Result<()> {
        let ours = contestants.len();
        for peer in &self.peers {
            let run = move || questions.iter().map(|question| peer.run(question)).sum();
            contestants.push((peer.name.clone(), Box::new(run)));
        }
        let mut best = vec![f64::INFINITY; contestants.len()];
        for _ in 0..self.rounds {
            for ((_, run), best) in contestants.iter().zip(&mut best) {
                *best = best.min(run()?);
            }
        }
        for ((name, _), seconds) in contestants.iter().zip(&best) {
            print!("  {name:20}{:12.3} us a puzzle", seconds * 1e6 / puzzles as f64);
            for (peer, its_seconds) in self.peers.iter().zip(&best[ours..]) {
                print!("{:8.2}x {}", its_seconds / seconds, peer.name);
            }
            println!();
        }
        Ok(())
    }
}
