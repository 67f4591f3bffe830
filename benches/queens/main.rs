//! Counting and completing queens, beside a baseline and a peer. docs/benchmarks.md has the method.
//!
//! ```text
//! cargo bench --bench queens -- count N
//! cargo bench --bench queens -- peer N PEER [ROUNDS]
//! cargo bench --bench queens -- counts N
//! cargo bench --bench queens -- threads N PUZZLEDB
//! cargo bench --bench queens -- first [CSV]
//! ```
//!
//! `PEER 1` must count the board of size N on one thread and print the count. `CSV` has the columns
//! `name,n,queens,expected`, without quotes.

use std::error::Error;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use puzzledb::engine::queens::{self, Backend, Pieces, Position, Promise, Tally, check};
use puzzledb::engine::{Budget, Rng};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// OEIS A000170, from n = 1.
const PUBLISHED: [u64; 20] = [
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14200,
    73712,
    365596,
    2279184,
    14772512,
    95815104,
    666090624,
    4968057848,
    39029188884,
];

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["count", size] => against_baseline(size.parse()?),
        ["peer", size, peer] => against_peer(size.parse()?, peer, 3),
        ["peer", size, peer, rounds] => against_peer(size.parse()?, peer, rounds.parse()?),
        ["counts", size] => counts(size.parse()?),
        ["threads", size, puzzledb] => threads(size, puzzledb),
        ["first"] => random_positions(),
        ["first", file] => published_positions(file),
        _ => {
            eprintln!(
                "usage: count N | peer N PEER [ROUNDS] | counts N | threads N PUZZLEDB | first [CSV]"
            );
            Ok(())
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The median time of three runs.
fn thrice<T>(work: impl Fn() -> Result<T>) -> Result<(T, f64)> {
    let mut runs = [timed(&work), timed(&work), timed(&work)];
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [_, (outcome, seconds), _] = runs;
    Ok((outcome?, seconds))
}

/// The classic recursion on three bitmasks, with the first queen on the left half only.
fn baseline(size: usize) -> u64 {
    fn below(all: u32, files: u32, left: u32, right: u32) -> u64 {
        if files == all {
            return 1;
        }
        let (mut open, mut count) = (all & !(files | left | right), 0);
        while open != 0 {
            let queen = open & open.wrapping_neg();
            open ^= queen;
            count += below(all, files | queen, (left | queen) << 1, (right | queen) >> 1);
        }
        count
    }
    let from = |file: usize| below((1 << size) - 1, 1 << file, 2 << file, 1 << file >> 1);
    2 * (0..size / 2).map(from).sum::<u64>() + if size % 2 == 1 { from(size / 2) } else { 0 }
}

fn published(size: usize) -> Result<u64> {
    Ok(*PUBLISHED.get(size.wrapping_sub(1)).ok_or("the size must be from 1 to 20")?)
}

/// Counts the empty board piece by piece, as `solve` does, and checks the count.
fn count_on(backend: Backend, size: usize) -> Result<()> {
    let expected = published(size)?;
    let pieces = Pieces::new(&Position::empty(size)?).with_backend(backend);
    let count = |piece| Ok(pieces.count(piece, &Budget::default())?);
    let tally: Tally = (0..pieces.total()).map(count).sum::<Result<_>>()?;
    assert_eq!(tally.solutions(), expected, "{}", backend.name());
    Ok(())
}

fn against_baseline(size: usize) -> Result<()> {
    let report = |name: &str, seconds: f64, base: f64| {
        println!("n = {size}  {name:9} {seconds:8.3} s {:6.1} times the baseline", base / seconds);
    };
    let expected = published(size)?;
    let (solutions, base) = timed(|| baseline(black_box(size)));
    assert_eq!(solutions, expected, "baseline");
    report("baseline", base, base);
    for backend in Backend::available() {
        report(backend.name(), thrice(|| count_on(backend, size))?.1, base);
    }
    Ok(())
}

/// The best back end and the peer take turns, and each is credited with its best round.
fn against_peer(size: usize, peer: &str, rounds: usize) -> Result<()> {
    let (backend, expected) = (Backend::best(), published(size)?.to_string());
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..rounds.max(1) {
        let (output, seconds) = timed(|| Command::new(peer).arg("1").output());
        let printed = String::from_utf8(output?.stdout)?;
        if !printed.split_whitespace().any(|word| word == expected) {
            return Err(format!("the peer printed {printed:?}, expected {expected}").into());
        }
        theirs = theirs.min(seconds);
        let (outcome, seconds) = timed(|| count_on(backend, size));
        outcome?;
        ours = ours.min(seconds);
    }
    let (name, ratio) = (backend.name(), theirs / ours);
    println!("n = {size}  peer {theirs:.3} s  {name} {ours:.3} s  {ratio:.2} times as fast");
    Ok(())
}

fn counts(largest: usize) -> Result<()> {
    for (size, published) in (1..=largest).zip(PUBLISHED) {
        let position = Position::empty(size)?;
        let (tally, seconds) = timed(|| queens::count(&position, &Budget::default()));
        assert_eq!(tally?.solutions(), published);
        let fundamental = tally?.fundamental().unwrap_or(0);
        println!("n = {size:2} {published:11} {fundamental:10} fundamental {seconds:8.3} s");
    }
    Ok(())
}

/// One count on two threads, against two processes that each do the count on one.
fn threads(size: &str, puzzledb: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let command = |database: usize, arguments: &str| {
        let mut command = Command::new(puzzledb);
        command.arg("--db").arg(folder.path().join(database.to_string()));
        command.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    let together = |processes: usize, arguments: &str| {
        let started: Vec<_> = (0..processes).map(|k| command(k, arguments).spawn()).collect();
        for child in started {
            assert!(child?.wait()?.success(), "puzzledb {arguments} failed");
        }
        Ok(())
    };
    together(2, &format!("generate queens --n {size} --placed 0 --count 1"))?;
    let ((), apart) = thrice(|| together(2, "solve queens --method count --again --threads 1"))?;
    let ((), shared) = thrice(|| together(1, "solve queens --method count --again --threads 2"))?;
    let share = 100.0 * apart / 2.0 / shared;
    println!("two processes, two counts {apart:.3} s; two threads, one {shared:.3} s: {share:.0}%");
    Ok(())
}

/// Whether the position has a solution, which is checked, and the seconds that `first` took.
fn complete(position: &Position) -> Result<(bool, f64)> {
    let (solution, seconds) = timed(|| queens::first(position, &Budget::default()));
    let Some(solution) = solution? else { return Ok((false, seconds)) };
    check::solution(position, &solution.squares().collect::<Vec<_>>())?;
    Ok((true, seconds))
}

fn random_positions() -> Result<()> {
    for (size, placed, positions) in [
        (1_000_000, 0, 1),
        (1_000_000, 1000, 1),
        (1000, 500, 20),
        (1000, 900, 20),
        (1000, 940, 20),
        (150, 120, 100),
        (165, 135, 100),
        (180, 150, 100),
    ] {
        let (mut solved, mut total, mut worst) = (0, 0.0, 0f64);
        for index in 0..positions {
            let (mut rng, budget) = (Rng::new(1, index), Budget::default());
            let position = queens::generate(size, placed, Promise::Peaceful, &mut rng, &budget)?;
            let (has_solution, seconds) = complete(&position)?;
            (solved, total, worst) =
                (solved + u64::from(has_solution), total + seconds, worst.max(seconds));
        }
        let mean = total / positions as f64;
        println!(
            "n = {size}, {placed} placed: {solved} of {positions} solvable, mean {mean:.4} s, worst {worst:.4} s"
        );
    }
    Ok(())
}

fn published_positions(file: &str) -> Result<()> {
    for line in fs::read_to_string(file)?.lines().skip(1) {
        let [name, size, placed, expected, ..] = line.split(',').collect::<Vec<_>>()[..] else {
            return Err("expected the columns name,n,queens,expected".into());
        };
        let (has_solution, seconds) = complete(&Position::parse(size.parse()?, placed)?)?;
        assert_eq!(has_solution, expected == "solved", "{name}");
        println!("{name:16} {expected:10} {seconds:8.3} s");
    }
    Ok(())
}
