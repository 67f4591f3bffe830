//! Answers are found in replies as models and students write them.

use super::boggle::Boggle;
use super::halma::Halma;
use super::queens::Queens;
use super::rockse::Rockse;
use super::sudoku::Sudoku;
use super::written::{Written, extracted};
use crate::engine::Rng;

const PAPER: &str =
    "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";
const SOLUTION: &str =
    "127463985349875261586291437765942318834716529912538746278654193453189672691327854";

/// Checks what is found in each reply, and that no damage to a reply causes a panic.
#[track_caller]
fn finds<K: Written>(puzzle: &[&str], answer: Option<&str>, replies: &[impl AsRef<str>]) {
    let puzzle = K::written_puzzle(&Vec::from_iter(puzzle.iter().copied().map(Some))).unwrap();
    for reply in replies.iter().map(AsRef::as_ref) {
        assert_eq!(extracted::<K>(&puzzle, reply).as_deref(), answer, "{reply}");
        let noise = [
            "[",
            "]",
            "(",
            ")",
            ".",
            ":",
            "\n",
            "é",
            "<answer>",
            "</answer>",
            "</think>",
            "```",
            "İ",
            "0",
        ];
        for seed in 0..200 {
            let (mut rng, mut damaged) = (Rng::new(seed, 0), reply.to_owned());
            for _ in 0..4 {
                let at = damaged.floor_char_boundary(rng.below(damaged.len() + 1));
                let end = damaged.floor_char_boundary(at + rng.below(4));
                damaged.replace_range(at..end, noise[rng.below(noise.len())]);
            }
            extracted::<K>(&puzzle, &damaged);
        }
    }
}

#[test]
fn sudoku() {
    let rows = |grid: &str, row: &dyn Fn(usize, Vec<String>) -> String| -> String {
        let cells: Vec<_> = grid.chars().map(String::from).collect();
        cells.chunks(9).zip(1..).map(|(cells, number)| row(number, cells.to_vec())).collect()
    };
    let plain = |grid| rows(grid, &|_, cells| cells.join(" ") + "\n");
    let framed = rows(SOLUTION, &|number, cells| {
        let boxes: Vec<_> = cells.chunks(3).map(|cells| cells.join(" ")).collect();
        format!(
            "{}| {} |\n",
            if number % 3 == 1 { "+-------+-------+-------+\n" } else { "" },
            boxes.join(" | ")
        )
    });
    let wrong = SOLUTION.replace('1', "2");
    let replies = [
        SOLUTION.to_owned(),
        format!("The answer is {SOLUTION}."),
        format!("For {PAPER} I get **{SOLUTION}**, in 43 steps."),
        format!("{SOLUTION} solves {PAPER}"),
        format!("First try: {wrong}\nNo wait.\nFinal: `{SOLUTION}`"),
        format!("<think>{wrong}</think><ANSWER>\n{SOLUTION}\n</ANSWER> and not {wrong}"),
        format!("\\boxed{{{SOLUTION}}}"),
        format!(
            "Puzzle:\n{}\nSolution:\n```text\n{}```\nDone in 3 steps.",
            plain(PAPER),
            plain(SOLUTION)
        ),
        format!("{}\n{}", plain(PAPER), plain(SOLUTION)),
        format!("  1 2 3 4 5 6 7 8 9\n{framed}"),
        rows(SOLUTION, &|number, cells| format!("Row {number}: {}\n", cells.join(", "))),
        rows(SOLUTION, &|number, cells| format!("{number}. {}\n", cells.concat())),
        rows(SOLUTION, &|_, cells| format!("- {}\n", cells.concat())),
        rows(SOLUTION, &|_, cells| format!("{} \\\\ \\hline\n", cells.join(" & "))),
        format!(
            "|a|b|\n|---|---|\n{}",
            rows(SOLUTION, &|number, cells| format!("| **{number}** | {} |\n", cells.join(" | ")))
        ),
        format!("It is [{}].", rows(SOLUTION, &|_, cells| format!("[{}], ", cells.join(",")))),
        format!(
            "{{\"solution\": [\n{}]}}",
            rows(SOLUTION, &|_, cells| format!("  [{}],\n", cells.join(", ")))
        ),
    ];
    finds::<Sudoku>(&[PAPER], Some(SOLUTION), &replies);
    let partial = format!("{}.........", &SOLUTION[..72]);
    finds::<Sudoku>(
        &[PAPER],
        Some(&partial),
        &[format!("I got to {partial} from {PAPER}"), plain(&partial)],
    );
    finds::<Sudoku>(
        &[PAPER],
        None,
        &[String::new(), format!("{PAPER} is hard"), format!("{SOLUTION}</think>No idea")],
    );
    finds::<Sudoku>(
        &[PAPER],
        Some("unsolvable"),
        &[format!("{wrong} fails.\nIt is **Unsolvable**.")],
    );
    finds::<Sudoku>(
        &["...3..4114..3..."],
        Some("4123234114323214"),
        &["So:\n4 1 2 3\n2 3 4 1\n1 4 3 2\n3 2 1 4."],
    );
}

#[test]
fn rockse() {
    let replies = [
        "With jumps [(0,1),(1,0)] the path is [(0,0), (0,1), (1,1)], of weight 3.",
        "Start at (0,0). Try (0,0) -> (1,0) -> (1,1). Better: (0, 0) → (0, 1) → (1, 1). It ends at (1,1).",
        "[[0,0],[1,0],[1,1]]\n[[0,0],[0,1],[1,1]]\nusing (0,1) and (1,0)",
    ];
    let grid = ["[[1,1],[2,1]]", "[(0,1),(1,0)]", ""];
    finds::<Rockse>(&grid, Some("[[0,0],[0,1],[1,1]]"), &replies);
    finds::<Rockse>(&grid, None, &["It starts at (0,0) :)"]);
}

#[test]
fn queens() {
    let replies = [
        "Given b1, place them on b1, d2, a3 and c4. Then c4 and d2 are safe.",
        "['b1', 'D2', 'a3', 'c4']",
    ];
    finds::<Queens>(&["4", "b1"], Some("b1 d2 a3 c4"), &replies);
    finds::<Queens>(&["4", "b1"], None, &["There is a queen on b1."]);
}

#[test]
fn halma() {
    let replies = [
        "The pawn at (1,0) moves (see below):\n```python\n[[(1,0), (0,0)]]\n```\nNone is left: []",
    ];
    finds::<Halma>(&["3", "short", "[(1,0)]"], Some("[[[1,0],[0,0]]]"), &replies);
}

#[test]
fn boggle() {
    let replies = [
        "cat act",
        "I found these words: cat, act.",
        "Here they are:\n1. cat\n2. **act**\n\nThat is all of them.",
        "The board has [qu].\n```json\n[\"cat\", \"act\"]\n```",
        "```\nca\ntt\n```\nSo the list is ['cat', 'act'].",
        "dog, pig\n<answer>cat act</answer>",
    ];
    finds::<Boggle>(&["ca/tt", "en"], Some("cat act"), &replies);
    finds::<Boggle>(&["ca/tt", "en"], None, &["I cannot find any word."]);
}
