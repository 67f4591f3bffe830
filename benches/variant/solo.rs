//! Generating, beside Simon Tatham's Solo.

use std::process::{Command, Stdio};
use std::time::Instant;

use puzzledb::engine::variant::human::Level;
use puzzledb::engine::variant::{self, Family, Recipe, Size};
use puzzledb::engine::{Budget, Rng};

use crate::Result;

/// Solo's parameters for a 9x9 of each family.
const FAMILIES: [(&str, Family); 3] =
    [("3x3k", Family::Killer), ("9j", Family::Jigsaw), ("3x3x", Family::Diagonal)];

/// Its difficulties, by the techniques that they allow: singles, intersections, subsets and chains.
const LEVELS: [(&str, Level); 4] =
    [("db", Level::Easy), ("di", Level::Medium), ("da", Level::Hard), ("de", Level::Expert)];

/// Prints the milliseconds that each takes for a puzzle, over `count` of them.
pub fn run(solo: &str, count: u64) -> Result<()> {
    let theirs = |parameters: &str, count: u64| -> Result<f64> {
        let (mut command, start) = (Command::new(solo), Instant::now());
        command.args(["--generate", &count.to_string(), &format!("{parameters}#1")]);
        match command.stdout(Stdio::null()).status()?.success() {
            true => Ok(start.elapsed().as_secs_f64()),
            false => Err(format!("{solo} failed on {parameters}").into()),
        }
    };
    let startup = theirs("2x2", 1)?;
    println!("{:10}{:8}{:>10}{:>10}{:>8}", "family", "level", "Solo", "puzzledb", "ratio");
    for ((kind, family), (difficulty, level)) in
        FAMILIES.into_iter().flat_map(|it| LEVELS.map(|level| (it, level)))
    {
        // Solo takes too long over such killers to be timed.
        if (family, level) == (Family::Killer, Level::Expert) {
            continue;
        }
        // Solo's puzzles are symmetric unless it is told otherwise, and ours are not.
        let peer = theirs(&format!("{kind}a{difficulty}"), count)? - startup;
        let (recipe, start) = (Recipe::new(Size::CLASSIC, &[family], Some(level))?, Instant::now());
        for index in 0..count {
            variant::generate(&recipe, &mut Rng::new(1, index), &Budget::default())?.0.to_string();
        }
        let own = start.elapsed().as_secs_f64();
        let [peer_ms, own_ms] = [peer, own].map(|seconds| 1000.0 * seconds / count as f64);
        println!(
            "{:10}{:8}{peer_ms:10.2}{own_ms:10.2}{:8.1}",
            format!("{family:?}"),
            level.name(),
            peer / own
        );
    }
    Ok(())
}
