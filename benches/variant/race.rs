//! Both solvers on each set, from text to a count of up to two solutions.

use std::time::{Duration, Instant};

use puzzledb::engine::Budget;
use puzzledb::engine::variant::{self, Puzzle};

use crate::peer::Peer;
use crate::samples::{self, Sample};
use crate::{Result, TIMEOUT};

/// Each goes through a set this many times, and a puzzle's best time counts. Going round keeps the
/// processor from learning one puzzle's branches.
const ROUNDS: usize = 40;

/// A puzzle is left out of further rounds once it has had this many seconds.
const ENOUGH: f64 = 0.3;

/// The time that the peer is given for a puzzle whose count the file lacks because it never ended.
const BRIEF_TIMEOUT: Duration = Duration::from_secs(10);

pub fn run(file: &str, checkout: &str, chosen: &[String]) -> Result<()> {
    let (mut samples, mut peer) = (samples::read(file)?, Peer::start(checkout)?);
    samples.iter_mut().filter(|it| it.count.is_none()).for_each(|it| it.set = "UNFINISHED".into());
    warm_up(&mut peer, &samples)?;
    let mut sets = Vec::new();
    for set in samples.iter().map(|sample| &sample.set) {
        sets.extend(
            (!sets.contains(&set) && (chosen.is_empty() || chosen.contains(set))).then_some(set),
        );
    }
    println!(
        "| set | puzzles | total, ms | peer's | ratio | median, ms | peer's | ratio | least ratio |"
    );
    let mut unfinished = Vec::new();
    for set in sets {
        let own: Vec<_> = samples.iter().filter(|sample| sample.set == *set).collect();
        let ours = best_times(&own, &mut solve)?;
        let theirs = best_times(&own, &mut |sample| ask(&mut peer, sample))?;
        let mut times = Vec::new();
        for ((sample, ours), theirs) in own.iter().zip(ours).zip(theirs) {
            if theirs.is_finite() {
                times.push([ours, theirs]);
            } else {
                unfinished.push(format!("{}: {ours:.2} s; the peer ran out of time", sample.name));
            }
        }
        report(set, &times);
    }
    unfinished.iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// Gives the peer's compiler every puzzle that is quick for us, a few times over.
fn warm_up(peer: &mut Peer, samples: &[Sample]) -> Result<()> {
    let mut quick = Vec::new();
    for text in samples.iter().map(|sample| &sample.texts[0]) {
        let budget = Budget::default().with_timeout(Duration::from_millis(2));
        quick.extend(variant::solve(&text.parse()?, 2, &budget).is_ok().then_some(text));
    }
    for text in quick.iter().cycle().take(4 * quick.len()) {
        peer.solve(text, Duration::from_millis(50))?;
    }
    Ok(())
}

fn best_times(
    samples: &[&Sample],
    time: &mut dyn FnMut(&Sample) -> Result<f64>,
) -> Result<Vec<f64>> {
    let (mut best, mut spent) = (vec![f64::INFINITY; samples.len()], vec![0.; samples.len()]);
    for _ in 0..ROUNDS {
        for ((sample, best), spent) in samples.iter().zip(&mut best).zip(&mut spent) {
            if *spent < ENOUGH {
                let seconds = time(sample).map_err(|error| format!("{}: {error}", sample.name))?;
                (*best, *spent) = (best.min(seconds), *spent + seconds);
            }
        }
    }
    Ok(best)
}

fn solve(sample: &Sample) -> Result<f64> {
    let start = Instant::now();
    let puzzle: Puzzle = sample.texts[0].parse()?;
    let answer = variant::solve(&puzzle, 2, &Budget::default().with_timeout(TIMEOUT))?;
    let seconds = start.elapsed().as_secs_f64();
    sample.judge(&puzzle, &answer)?;
    Ok(seconds)
}

/// The peer's seconds, which are infinite if it runs out of time.
fn ask(peer: &mut Peer, sample: &Sample) -> Result<f64> {
    let timeout = if sample.count.is_some() { TIMEOUT } else { BRIEF_TIMEOUT };
    match peer.solve(&sample.texts[0], timeout)? {
        None => Ok(f64::INFINITY),
        Some((seconds, count)) if sample.count.is_none_or(|listed| listed == count) => Ok(seconds),
        Some((_, count)) => Err(format!("the peer found {count} solutions").into()),
    }
}

/// Prints a row for the puzzles that both finished.
fn report(set: &str, times: &[[f64; 2]]) {
    if times.is_empty() {
        return;
    }
    let [ours, theirs] = [0, 1].map(|side| {
        let mut own: Vec<_> = times.iter().map(|pair| 1e3 * pair[side]).collect();
        own.sort_by(f64::total_cmp);
        [own.iter().sum(), (own[(own.len() - 1) / 2] + own[own.len() / 2]) / 2.]
    });
    print!("| {set} | {} |", times.len());
    for (ours, theirs) in ours.into_iter().zip(theirs) {
        print!(" {ours:.3} | {theirs:.3} | {:.1} |", theirs / ours);
    }
    let least = times.iter().map(|[ours, theirs]| theirs / ours).fold(f64::INFINITY, f64::min);
    println!(" {least:.1} |");
}
