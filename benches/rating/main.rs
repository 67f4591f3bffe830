//! `sudoku rate` against reference ratings and beside its peers, on one thread.
//!
//! The command reads and stores on threads of their own, so pin the benchmark to one core.
//!
//! A file is CSV with a header. Its columns are a puzzle, its ER, and optionally its EP and ED.

mod command;
mod peer;

use std::error::Error;

use command::Database;
use peer::Peer;
use puzzledb::engine::sudoku::Grid;
use puzzledb::engine::sudoku::rating::{Level, Rating};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo bench --bench rating -- agreement|speed|bands|generate \
                     [--peer NAME=COMMAND]... [--rounds N] [--sample N] [--up-to RATING] FILE...";

/// The bands of the tables, as tenths of the reference rating.
const BANDS: [(u32, u32); 6] = [(10, 24), (25, 44), (45, 61), (62, 75), (76, 90), (91, 200)];

/// A puzzle, with its ER and perhaps its EP and ED.
#[derive(Clone)]
struct Case {
    puzzle: Grid,
    ratings: Vec<Rating>,
}

struct Bench {
    peers: Vec<Peer>,
    /// Contestants take turns for so many rounds, and each is credited with its best.
    rounds: usize,
    /// The most puzzles to take from a file or a band, evenly spaced.
    sample: usize,
    up_to: Rating,
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let Some(task) = args.next() else {
        eprintln!("{USAGE}");
        return Ok(());
    };
    let mut bench = Bench { peers: Vec::new(), rounds: 1, sample: usize::MAX, up_to: Rating::MAX };
    let mut files = Vec::new();
    while let Some(arg) = args.next() {
        let mut value = || args.next().ok_or(USAGE);
        match arg.as_str() {
            "--peer" => bench.peers.push(Peer::new(&value()?).ok_or(USAGE)?),
            "--rounds" => bench.rounds = value()?.parse()?,
            "--sample" => bench.sample = value()?.parse()?,
            "--up-to" => bench.up_to = value()?.parse()?,
            _ => files.push(arg),
        }
    }
    let run = match task.as_str() {
        "agreement" => Bench::agreement,
        "speed" => Bench::speed,
        "bands" => Bench::bands,
        "generate" => Bench::generate,
        _ => return Err(USAGE.into()),
    };
    for file in files {
        let mut cases = read(&file)?;
        cases.retain(|case| case.ratings[0] <= bench.up_to);
        println!("\n{file}\n");
        run(&bench, &cases)?;
    }
    Ok(())
}

fn read(file: &str) -> Result<Vec<Case>> {
    let case = |record: csv::Result<csv::StringRecord>| -> Result<Case> {
        let record = record?;
        let ratings: Vec<_> = record.iter().skip(1).map_while(|field| field.parse().ok()).collect();
        if ratings.is_empty() {
            return Err(format!("{file}: {} has no rating", &record[0]).into());
        }
        Ok(Case { puzzle: record[0].parse()?, ratings })
    };
    csv::Reader::from_path(file)?.into_records().map(case).collect()
}

/// Our ER, EP and ED for each of `cases`, and the seconds that they took.
fn rate(cases: &[Case]) -> Result<(Vec<[Rating; 3]>, f64)> {
    let database = Database::new()?;
    database.import(cases)?;
    database.rate(cases.len())
}

/// The share of `cases` whose answers pass `test`, as a percentage.
fn share<T>(cases: &[Case], answers: &[T], test: impl Fn(&[Rating], &T) -> bool) -> String {
    let passes = cases.iter().zip(answers).filter(|(case, answer)| test(&case.ratings, answer));
    format!("{:.2}%", 100.0 * passes.count() as f64 / cases.len() as f64)
}

impl Bench {
    fn sample(&self, cases: &[Case]) -> Vec<Case> {
        let count = cases.len().min(self.sample);
        (0..count).map(|index| cases[index * cases.len() / count].clone()).collect()
    }

    /// A sample of each of `bands` that has any puzzles, with its name.
    fn split(&self, cases: &[Case], bands: &[(u32, u32)]) -> Vec<(String, Vec<Case>)> {
        let band = |&(low, high): &(u32, u32)| {
            let is_in = |case: &&Case| (low..=high).contains(&case.ratings[0].tenths());
            let name = format!("{:.1} to {:.1}", f64::from(low) / 10.0, f64::from(high) / 10.0);
            (name, self.sample(&cases.iter().filter(is_in).cloned().collect::<Vec<_>>()))
        };
        bands.iter().map(band).filter(|(_, cases)| !cases.is_empty()).collect()
    }

    fn agreement(&self, cases: &[Case]) -> Result<()> {
        println!("| ER | puzzles | same ER | within 0.2 | same in every column | seconds |");
        println!("|---|---|---|---|---|---|");
        for (name, cases) in self.split(cases, &[(10, 62), (63, 75), (76, 90), (91, 200)]) {
            let (ours, seconds) = rate(&cases)?;
            let same = share(&cases, &ours, |theirs, ours| theirs[0] == ours[0]);
            let near = share(&cases, &ours, |a, b| a[0].tenths().abs_diff(b[0].tenths()) <= 2);
            let all = share(&cases, &ours, |theirs, ours| ours.starts_with(theirs));
            println!("| {name} | {} | {same} | {near} | {all} | {seconds:.2} |", cases.len());
        }
        Ok(())
    }

    fn speed(&self, cases: &[Case]) -> Result<()> {
        self.race(vec![("all".to_owned(), self.sample(cases))])
    }

    fn bands(&self, cases: &[Case]) -> Result<()> {
        self.race(self.split(cases, &BANDS))
    }

    /// Prints puzzles a second, each with the share of ratings that equal the reference.
    fn race(&self, sets: Vec<(String, Vec<Case>)>) -> Result<()> {
        let names: String = self.peers.iter().map(|peer| format!(" {} |", peer.name)).collect();
        println!("| ER | puzzles | puzzledb, a second (same ER) |{names} times the fastest |");
        println!("|---|---|---|{}---|", "---|".repeat(self.peers.len()));
        for (name, cases) in sets {
            let mut results = vec![(f64::INFINITY, String::new()); 1 + self.peers.len()];
            for _ in 0..self.rounds {
                let (ours, seconds) = rate(&cases)?;
                let mut runs = vec![(ours.iter().map(|ours| Some(ours[0])).collect(), seconds)];
                for peer in &self.peers {
                    runs.push(peer.rate(&cases)?);
                }
                for (best, (ratings, seconds)) in results.iter_mut().zip(runs) {
                    let same = share(&cases, &ratings, |theirs, found| Some(theirs[0]) == *found);
                    *best = (best.0.min(seconds), same);
                }
            }
            print!("| {name} | {} |", cases.len());
            for (seconds, same) in &results {
                print!(" {:.0} ({same}) |", cases.len() as f64 / seconds);
            }
            let fastest = results[1..].iter().map(|&(seconds, _)| seconds).reduce(f64::min);
            println!(" {} |", fastest.map_or("-".into(), |it| format!("{:.1}", it / results[0].0)));
        }
        Ok(())
    }

    /// Times 40 symmetric puzzles of each level, and the peers' rating of 1,000 puzzles.
    fn generate(&self, cases: &[Case]) -> Result<()> {
        println!("| job | seconds |\n|---|---|");
        let mut total = 0.0;
        for &level in Level::ALL {
            let database = Database::new()?;
            let seconds = database.generate(level, 40)?;
            if database.rate(40)?.0.iter().any(|[rating, ..]| rating.level() != level) {
                return Err(format!("a puzzle is not {level}").into());
            }
            println!("| making 40 {level} puzzles | {seconds:.3} |");
            total += seconds;
        }
        println!("| making all 200 | {total:.3} |");
        let cases = &cases[..cases.len().min(1000)];
        for peer in &self.peers {
            println!("| {} rating {} | {:.3} |", peer.name, cases.len(), peer.rate(cases)?.1);
        }
        Ok(())
    }
}
