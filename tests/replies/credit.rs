//! Credit cannot be gamed.

use puzzledb::{Ink, Kind, Monitor, Puzzle, ReadOptions, Screen, Source, ValueRef, Verdict};

use crate::games::*;

fn credit(puzzle: &Puzzle, answer: &str) -> f64 {
    mark_with(puzzle, answer, false).credit.unwrap()
}

#[test]
fn changing_the_puzzle_earns_nothing() {
    let cells = SUDOKU.chars().zip(SOLUTION.chars());
    let overwritten: String =
        cells.map(|(given, digit)| if given == '.' { digit } else { '9' }).collect();
    for answer in [overwritten, format!("2{}", &SOLUTION[1..]), format!(".{}", &SOLUTION[1..])] {
        assert_eq!(credit(&sudoku(), &answer), 0.0, "{answer}");
    }
    let blanks = SUDOKU.matches('.').count() as f64;
    assert_eq!(credit(&sudoku(), &SOLUTION.replacen("13", "14", 1)), (blanks - 1.0) / blanks);
    for answer in
        ["d2 f3 a4 c5 e6", "c1 f2 b3 e4 a5 d6", "b1 d2 f3 a4 c5 e6 g7", "b1 b1 d2 f3 a4 c5 e6"]
    {
        assert_eq!(credit(&queens(), answer), 0.0, "{answer}");
    }
    assert_eq!(credit(&queens(), "b1 d2 f3 a4"), 0.6);
}

#[test]
fn a_lighter_path_earns_more_whatever_is_added_to_every_penalty() {
    for grid in
        ["[[0,1,9],[0,0,9],[9,0,0]]", "[[1000,1001,1009],[1000,1000,1009],[1009,1000,1000]]"]
    {
        let puzzle = puzzle("rockse", &format!("grid,jumps\n\"{grid}\",\"[(0,1),(1,0)]\""));
        let paths =
            ["(1,0) (1,1) (2,1)", "(0,1) (1,1) (2,1)", "(1,0) (2,0) (2,1)", "(0,1) (0,2) (1,2)"];
        let credits =
            paths.map(|path| (credit(&puzzle, &format!("(0,0) {path} (2,2)")) * 100.0).round());
        assert_eq!(credits, [100.0, 64.0, 9.0, 3.0]);
    }
}

#[test]
fn a_reply_that_ignores_the_puzzle_earns_little() {
    let walk = |cells: Vec<(usize, usize)>| format!("{cells:?}");
    let paths = |n: usize| {
        let edge = (0..n).map(|j| (0, j)).chain((1..n).map(|i| (i, n - 1)));
        let stairs = (0..2 * n - 1).map(|step| (step / 2, step.div_ceil(2)));
        vec![walk((0..n).map(|i| (i, i)).collect()), walk(edge.collect()), walk(stairs.collect())]
    };
    let texts = |texts: &[&str]| Vec::from_iter(texts.iter().map(|it| it.to_string()));
    let grids = vec![SOLUTION.to_owned(), "5".repeat(81), "123456789".repeat(9)];
    let boards =
        texts(&["a1 e2 h3 f4 c5 g6 b7 d8", "d1 b2 g3 c4 f5 h6 e7 a8", "a1 c2", "1", "2", "4"]);
    let words = texts(&[
        "the and tea eat ate sea set ten net",
        "les des est une par ses ete",
        "tee",
        "ete",
    ]);
    let plays = texts(&["[[[1,0],[0,0]]]", "[[[1,1],[0,1]],[[0,1],[0,0]]]"]);
    for (kind, flags, fixed) in [
        ("rockse", &[][..], paths(10)),
        ("rockse", &[("size", "4")], paths(4)),
        ("sudoku", &[], grids),
        ("sudoku", &[("order", "2")], texts(&["1234341221434321", "1111111111111111"])),
        ("queens", &[], boards.clone()),
        ("queens", &[("placed", "4"), ("unique", "")], boards),
        ("boggle", &[], words.clone()),
        ("boggle", &[("dice", "en")], words),
        ("halma", &[("size", "4"), ("pawns", "3")], plays),
    ] {
        let puzzles = generated(kind, 60, flags);
        let assert_little = |name: &str, reply: &dyn Fn(&Puzzle) -> String| {
            for extract in [false, true] {
                let marks = puzzles.iter().map(|puzzle| mark_with(puzzle, &reply(puzzle), extract));
                let mean =
                    marks.map(|mark| mark.credit.unwrap()).sum::<f64>() / puzzles.len() as f64;
                assert!(mean < 0.2, "{kind} {flags:?}: {name} earns {mean}");
            }
        };
        for reply in fixed.iter().map(String::as_str).chain(["", "[]", "unsolvable", "I give up."])
        {
            assert_little(reply, &|_| reply.to_owned());
        }
        assert_little("an echo", &|puzzle| {
            each(&puzzle.columns(), |_, (_, value)| ValueRef::from(value).to_string())
        });
        assert_little("a drawing", &|puzzle| {
            unsolved(puzzle).drawing(&[], Screen::new(Ink::Plain, 200)).unwrap()
        });
    }
}

fn unsolved(puzzle: &Puzzle) -> Puzzle {
    let (names, values): (Vec<_>, Vec<_>) = puzzle
        .columns()
        .into_iter()
        .map(|(name, value)| (name, format!("\"{}\"", ValueRef::from(&value))))
        .unzip();
    let source = Source::text("puzzle", format!("{}\n{}", names.join(","), values.join(",")));
    let kind = Kind::named(puzzle.kind()).unwrap();
    kind.read(&source, &ReadOptions::default(), &Monitor::default()).unwrap().remove(0)
}

#[test]
fn only_a_correct_answer_earns_all() {
    let grid = puzzle("rockse", "grid,jumps\n\"[[1000000,1],[0,-1000000]]\",\"[(0,1),(1,0)]\"");
    let nearly = mark(&grid, "(0,0) (0,1) (1,1)");
    assert_eq!((nearly.verdict, nearly.credit), (Verdict::Legal, Some(0.99)));
}
