//! Boggle scoring, cold start, annealing and proofs, beside a peer. docs/benchmarks.md has the method.
//!
//! ```text
//! cargo bench --bench boggle -- score WORDS [PEER]
//! cargo bench --bench boggle -- cold WORDS PEER PUZZLEDB
//! cargo bench --bench boggle -- anneal WORDS SCORE
//! cargo bench --bench boggle -- prove WORDS 3x3|3x4 HYBRID_BOGGLE PYTHON
//! cargo bench --bench boggle -- estimate WORDS SIZE SCORE CLASSES
//! ```
//!
//! `PEER WORDS BOARDS` must load the word list, score the file of 4x4 boards (16 letters a line, Q
//! reading QU), and print the sum of the scores and the seconds that scoring took.

mod proof;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use puzzledb::engine::boggle::{Board, Dice, Lexicon, Solver, anneal};
use puzzledb::engine::{Budget, Rng};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const BEST: &str = "perslatgsineters";
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["score", words] => score(words, None),
        ["score", words, peer] => score(words, Some(peer)),
        ["cold", words, peer, puzzledb] => cold(words, peer, puzzledb),
        ["anneal", words, target] => annealing(words, target.parse()?),
        ["prove", words, size, peer, python] => proof::race(words, size, peer, python),
        ["estimate", words, size, score, classes] => {
            proof::estimate(words, size, score.parse()?, classes.parse()?)
        }
        _ => {
            eprintln!("usage: score WORDS [PEER] | cold WORDS PEER PUZZLEDB | anneal WORDS SCORE");
            eprintln!(
                "  | prove WORDS SIZE HYBRID_BOGGLE PYTHON | estimate WORDS SIZE SCORE CLASSES"
            );
            Ok(())
        }
    }
}

fn load(words: &str) -> Result<Lexicon> {
    Ok(Lexicon::compile(
        fs::read_to_string(words)?.lines(),
        &puzzledb::engine::boggle::WordRules::usual(true),
    )?
    .0)
}

fn corpora() -> [(&'static str, Vec<String>); 3] {
    let mut rng = Rng::new(1, 0);
    let letter = |rng: &mut Rng| char::from(b'a' + rng.below(26) as u8);
    let uniform = (0..100_000).map(|_| (0..16).map(|_| letter(&mut rng)).collect()).collect();
    let dice = (0..50_000).map(|_| Dice::English.shake(&mut rng).to_string().replace('/', ""));
    let dice = dice.collect();
    let near_best = |_| {
        let mut tiles: Vec<char> = BEST.chars().collect();
        for _ in 0..2 {
            tiles[rng.below(16)] = letter(&mut rng);
        }
        tiles.into_iter().collect()
    };
    [("random letters", uniform), ("dice", dice), ("dense", (0..10_000).map(near_best).collect())]
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Both sides parse each board and score it, in turns, and must reach the same sum.
fn score(words: &str, peer: Option<&str>) -> Result<()> {
    let lexicon = load(words)?;
    let (mut solver, budget) = (Solver::new(&lexicon), Budget::default());
    println!("{BEST}: {:?}", solver.score(&BEST.parse()?, &budget)?);
    let file = tempfile::NamedTempFile::new()?;
    for (name, boards) in corpora() {
        fs::write(&file, boards.join("\n") + "\n")?;
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (start, mut sum) = (Instant::now(), 0);
            for board in &boards {
                sum += u64::from(solver.score(&board.parse::<Board>()?, &budget)?.score);
            }
            ours.push(boards.len() as f64 / start.elapsed().as_secs_f64());
            if let Some(peer) = peer {
                let output = Command::new(peer).arg(words).arg(file.path()).output()?;
                let output = String::from_utf8(output.stdout)?;
                let (total, seconds) = output.trim().split_once(' ').ok_or("the peer failed")?;
                assert_eq!(total.parse::<u64>()?, sum, "the scores differ on {name}");
                theirs.push(boards.len() as f64 / seconds.parse::<f64>()?);
            }
        }
        let ours = median(ours);
        print!("{name:15} {ours:8.0} boards/s");
        if peer.is_some() {
            let theirs = median(theirs);
            print!("   peer {theirs:8.0}   ratio {:.2}", ours / theirs);
        }
        println!();
    }
    Ok(())
}

/// Whole processes: the peer loading its list and scoring nothing, and puzzledb solving a board.
fn cold(words: &str, peer: &str, puzzledb: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (nothing, boards, database) = (path("nothing"), path("one.csv"), path("puzzles.db"));
    fs::write(&nothing, "")?;
    fs::write(&boards, format!("board,lexicon\n{BEST},list\n"))?;
    let ours = |rest: &[&'static str]| [&[puzzledb, "--db", &database], rest].concat();
    run(&[&ours(&["boggle", "lexicon", "import", "--qu", "list"])[..], &[words]].concat())?;
    run(&[&ours(&["import", "boggle"])[..], &[&boards]].concat())?;

    for (name, command) in [
        ("peer, loading only", vec![peer, words, &nothing]),
        ("solve, same list", ours(&["solve", "boggle", "--again"])),
        ("answer, en", ours(&["answer", "boggle", BEST, "--lexicon", "en"])),
        ("answer, fr", ours(&["answer", "boggle", BEST])),
    ] {
        let runs = (0..21).map(|_| run(&command)).collect::<Result<Vec<_>>>()?;
        let (seconds, megabytes) = runs.into_iter().unzip();
        println!("{name:20} {:6.1} ms {:6.1} MB", median(seconds) * 1e3, median(megabytes));
    }
    Ok(())
}

/// The seconds and peak megabytes of a command, the latter from GNU time.
fn run(command: &[&str]) -> Result<(f64, f64)> {
    let start = Instant::now();
    let output =
        Command::new(Path::new("/usr/bin/time")).args(["-f", "%M"]).args(command).output()?;
    let (seconds, report) = (start.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
    if !output.status.success() {
        return Err(report.into());
    }
    Ok((seconds, report.lines().last().unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6))
}

/// How often, and how fast, a single run reaches the best known score.
fn annealing(words: &str, target: u32) -> Result<()> {
    let (lexicon, start, runs) = (load(words)?, Instant::now(), 60);
    let mut hits = 0;
    for run in 0..runs {
        let (_, totals) = anneal(&lexicon, (4, 4), &mut Rng::new(1, run), &Budget::default())?;
        hits += u32::from(totals.score >= target);
    }
    println!("{hits} of {runs} runs reach {target}, in {:.1?} together", start.elapsed());
    Ok(())
}
