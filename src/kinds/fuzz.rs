//! A seeded mutation fuzzer for every kind's reader.
//!
//! No input may panic, every refusal must name its file, and whatever is accepted must read back
//! unchanged once exported. `PUZZLEDB_FUZZ_CASES=1000000 cargo test fuzz` runs it for longer.

use super::kind::Kind;
use crate::engine::Rng;
use crate::formats::read::{Event, Input, PuzzleSink, Readable, Source};
use crate::formats::write::{Format, TextWriter};
use crate::model::{Column, Flags, Options, Result, RowSink, Rows};

/// Pieces that mean something to one parser or another.
const TOKENS: [&str; 40] = [
    ",",
    ";",
    "\t",
    "|",
    "\"",
    "\"\"",
    "\n",
    "\r",
    " ",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ":",
    "/",
    "-",
    ".",
    "0",
    "9",
    "'",
    "#",
    "é",
    "\u{2212}",
    "\u{FEFF}",
    "\0",
    "None",
    "e+",
    "Qu",
    "a1",
    "sep=;\n",
    "name",
    "result_x",
    "{\"",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "99999999999999999999",
    "\u{1F600}",
];

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..=rng.below(4) {
        let at = rng.below(text.len() + 1);
        let end = text.len().min(at + [0, 1, 1, 3, 40, 5000][rng.below(6)]);
        let inserted: Vec<char> = match rng.below(4) {
            0 => Vec::new(),
            1 => text.iter().skip(rng.below(text.len() + 1)).take(rng.below(90)).copied().collect(),
            _ => TOKENS[rng.below(TOKENS.len())].chars().collect(),
        };
        text.splice(at..end, inserted);
    }
    text.into_iter().collect()
}

/// The puzzles of a text as CSV, as `export` would write their own columns.
fn normalised<P: Readable>(text: &str, flags: &Flags) -> Result<(usize, String)> {
    let mut rows = Rows::new(P::COLUMNS.len());
    let mut sink = PuzzleSink::<P>::new(|event| {
        match event {
            Event::Batch(batch) => {
                batch.puzzles.iter().for_each(|(_, puzzle)| puzzle.write(&mut rows))
            }
            Event::Refused(refusal) => {
                assert!(refusal.line > 0 && !refusal.reason.marked().is_empty())
            }
            _ => {}
        }
        Ok(())
    });
    sink.skip_bad = true;
    let input = Input::plain(&Source::text("fuzz", text));
    P::read_all([input].into_iter(), &P::Options::read(flags)?, &mut sink)?;
    drop(sink);
    let mut csv = TextWriter::new(Vec::new(), Format::Csv);
    csv.begin(&Column::all(P::COLUMNS))?;
    csv.write(&rows)?;
    csv.end()?;
    Ok((rows.len(), String::from_utf8(csv.into_inner()).unwrap()))
}

fn fuzz<K: Kind>(flags: &[(&str, &str)], shapes: &[&str]) {
    let cases = std::env::var("PUZZLEDB_FUZZ_CASES").map_or(3000, |cases| cases.parse().unwrap());
    let demo: String = K::SAMPLE.set.split_inclusive('\n').take(4).collect();
    let seeds = [&[&*demo], shapes].concat();
    let flags: Vec<_> =
        flags.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    let mut accepted = 0;
    for case in 0..cases {
        let text = mutate(seeds[case as usize % seeds.len()], &mut Rng::new(case, 0));
        let read = std::panic::catch_unwind(|| {
            normalised::<K::Puzzle>(&text, &flags).map_err(|e| e.to_string())
        });
        match read.unwrap_or_else(|_| panic!("on {text:?}")) {
            Ok((0, _)) => {}
            Ok(first) => {
                let again = normalised::<K::Puzzle>(&first.1, &[]).map_err(|e| e.to_string());
                assert_eq!(again, Ok(first), "on {text:?}");
                accepted += 1;
            }
            Err(error) => assert!(error.starts_with("fuzz"), "{error} on {text:?}"),
        }
    }
    assert!(cases / 20 < accepted && accepted < cases, "{accepted} of {cases}");
}

#[test]
fn rockse() {
    let shapes = [
        "Title\n2,-4,6\n1,,3\n-2,2,0\n",
        "[[1, 2],\n [3, 4]]\n",
        "id_grille,i,j,penalite\n1,0,0,1\n1,0,1,2\n2,0,0,3\n",
        "{\"name\":\"a\",\"grid\":[[1,2]],\"bonus\":{\"0,0\":[[0,1]]}}\n{\"grid\":\"[[3]]\"}\n",
    ];
    fuzz::<super::rockse::Rockse>(&[("jumps", "[(0,1),(1,0)]")], &shapes);
}

#[test]
fn boggle() {
    fuzz::<super::boggle::Boggle>(
        &[],
        &["perslatgsineters\nab[th]/c#d/Quef\n", "A B C\nD E F\n\nG H\nI J\n"],
    );
}

#[test]
fn queens() {
    fuzz::<super::queens::Queens>(&[], &["8\n8,a1 e2 h3 f4\n30,[\"a1\",\"ad2\"]\n"]);
}

#[test]
fn sudoku() {
    let grid = "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";
    let rows: Vec<_> = (0..9).map(|row| &grid[9 * row..][..9]).collect();
    let block = format!("Grid 01\n{}\n", rows.join("\n"));
    let line = format!("# two\n2\n{grid} 1.5\nf00d {grid} 7.2\n");
    let shapes = [
        &*block,
        &line,
        "[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]\n",
        "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n",
    ];
    fuzz::<super::sudoku::Sudoku>(&[], &shapes);
}

#[test]
fn halma() {
    fuzz::<super::halma::Halma>(&[], &["4,short,[(3,3),(2,3)]\n", "x,6,long,1,10\n"]);
}
