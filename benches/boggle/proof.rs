//! Proofs of the best board, beside hybrid-boggle's `break_all`. Both sides have one thread.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Instant;

use puzzledb::engine::boggle::{Board, Goal, Proof, Stock};
use puzzledb::engine::{Budget, Rng};

use super::{Result, load};

/// The buckets that the peer's author gives: these for 3x3 and for the corners of 3x4,
const TWO: [&str; 2] = ["aeiosuy", "bcdfghjklmnpqrtvwxz"];
/// and these for its other cells.
const THREE: [&str; 3] = ["aeijou", "bcdfgmpqvwxz", "hklnrsty"];

const SAMPLE: usize = 100;

/// Lists the 3x3 boards of 500 points or more, or those of 1,500 in a sample of the peer's 3x4 classes.
/// The time of loading the words is left out on both sides.
pub fn race(words: &str, size: &str, peer: &str, python: &str) -> Result<()> {
    let (columns, least) = match size {
        "3x3" => (3, 500),
        "3x4" => (4, 1500),
        _ => return Err("the size is 3x3 or 3x4".into()),
    };
    let (lexicon, budget, mut rng) = (load(words)?, Budget::default(), Rng::new(1, 0));
    let ids = Vec::from_iter((0..SAMPLE).map(|_| rng.below(3usize.pow(8) << 4)));
    let start = Instant::now();
    let proof = Proof::new(Stock::letters(&lexicon), (3, columns), Goal::AtLeast(least))?;
    let found: std::result::Result<Vec<_>, _> = match columns {
        3 => (0..proof.pieces()).map(|piece| proof.run(piece, &budget)).collect(),
        _ => ids.iter().map(|&id| proof.run_class(&class(id), &budget)).collect(),
    };
    let (ours, found) = (start.elapsed().as_secs_f64(), found?.concat());

    let (folder, mut command) = (tempfile::tempdir()?, Command::new(python));
    command.current_dir(peer).args(["-m", "boggle.break_all"]);
    match columns {
        3 => command.arg(TWO.join(" ")),
        _ => command
            .arg(format!("{}, corner:{}", THREE.join(" "), TWO.join(" ")))
            .args(["--board_ids", &Vec::from_iter(ids.iter().map(usize::to_string)).join(",")]),
    };
    command.args([&least.to_string(), "--size", &format!("3{columns}")]);
    command.arg("--dictionary").arg(std::fs::canonicalize(words)?);
    let output = command.arg("--output_base").arg(folder.path().join("tasks")).output()?;
    let report = String::from_utf8(output.stdout)?;
    let failed = || format!("the peer failed: {}", String::from_utf8_lossy(&output.stderr));
    let (_, rest) = report.split_once(" classes in ").ok_or_else(failed)?;
    let (seconds, rest) = rest.split_once("s.").ok_or_else(failed)?;
    let boards = rest.split_whitespace().filter(|word| word.len() == 3 * columns).map(|word| {
        let rows = Vec::from_iter((0..3).map(|row| &word[row * columns..][..columns]));
        Board::as_written(&rows.join("/"))
    });
    let theirs = BTreeSet::from_iter(boards.flatten().map(|board| board.first_turn().to_string()));
    assert_eq!(BTreeSet::from_iter(found.iter().map(|(board, _)| board.to_string())), theirs);
    let (seconds, boards) = (seconds.parse::<f64>()?, theirs.len());
    println!("{boards} boards in {ours:.2} s   peer {seconds:.1} s   ratio {:.1}", seconds / ours);
    Ok(())
}

/// The letters of each cell of the 3x4 class that the peer gives this number.
fn class(mut id: usize) -> Vec<&'static str> {
    let letters = |cell| {
        let buckets: &[_] = if [0, 3, 8, 11].contains(&cell) { &TWO } else { &THREE };
        let bucket = buckets[id % buckets.len()];
        id /= buckets.len();
        bucket
    };
    (0..12).map(letters).collect()
}

/// The time that a proof of `score` would take, from so many of its class numbers.
pub fn estimate(words: &str, size: &str, score: u32, classes: usize) -> Result<()> {
    let (rows, columns) = size.split_once('x').ok_or("a size is written 4x4")?;
    let size = (rows.parse()?, columns.parse()?);
    let proof = Proof::new(Stock::letters(&load(words)?), size, Goal::Beat(score))?;
    let (mut rng, mut hours, start) = (Rng::new(1, 0), Vec::new(), Instant::now());
    for _ in 0..classes {
        let start = Instant::now();
        let count = proof.sample(rng.unit(), &Budget::default())?;
        hours.push(start.elapsed().as_secs_f64() * count as f64 / 3600.0);
    }
    let mean = hours.iter().sum::<f64>() / classes as f64;
    let error = hours.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / classes as f64;
    println!("{mean:.1} hours, with a standard error of {error:.1}, from {:.0?}", start.elapsed());
    Ok(())
}
