//! Replies made from a seed: well-formed ones with a known verdict, and damaged ones.

use std::time::Instant;

use puzzledb::Verdict;
use puzzledb::engine::Rng;

use crate::games::{Game, games, mark};
use crate::rule::{AFTERWORDS, REJECTIONS, THINKING};

const PROSE: [&str; 10] = [
    "",
    "Let me work through this step by step.",
    "There are 3 or 4 ways to start (see row 2), and I take the first.",
    "It looked unsolvable at first, but it is not.",
    "If there is no solution, write unsolvable.",
    "## How I went about it",
    "Je vérifie chaque règle, une à une.",
    "I double-checked each rule, and I can't find any conflicts.",
    "That took 12 steps. I hope that it helps!",
    "Let me know if you would like more detail.",
];

const CORRECTIONS: [&str; 6] = [
    "Conflict! Backtracking.\n\nAttempt 2:",
    "This violates the rules, so I need to backtrack. Now I get:",
    "Wait, that is wrong. Here is the corrected one:",
    "I made a mistake. Starting afresh, I get:",
    "Actually, it should be:",
    "Non, j'ai fait une erreur. Voici la bonne :",
];

const MARKS: [(&str, &str); 6] = [
    ("<answer>", "</answer>"),
    ("<answer>\n", "\n</answer>"),
    ("\\[\\boxed{", "}\\]"),
    ("**Final answer:**\n", "\n"),
    ("## Final Answer\n\n", "\n"),
    ("La réponse finale est :\n", "\n"),
];

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.below(items.len())]
}

/// A reply, and whether it finally gives the right answer.
fn reply(rng: &mut Rng, game: &Game) -> (String, bool) {
    let answer = |rng: &mut Rng, is_right: bool| &pick(rng, &game.answers)[usize::from(!is_right)];
    let (is_right, mut text) = (rng.below(2) == 0, String::new());
    if rng.below(2) == 0 {
        let (open, close) = pick(rng, &THINKING);
        text =
            format!("{open}{}\n<answer>{}</answer>\n", pick(rng, &PROSE), answer(rng, !is_right));
        match rng.below(6) {
            0 => return (text, false),
            1 => text.replace_range(..open.len(), ""),
            _ => {}
        }
        text += close;
    }
    text += &format!("{}\n", pick(rng, &PROSE));
    for _ in 0..rng.below(3) {
        let is_right = rng.below(2) == 0;
        text +=
            &format!("My draft is this:\n{}\n{}\n", answer(rng, is_right), pick(rng, &CORRECTIONS));
    }
    let (open, close) = if rng.below(2) == 0 { *pick(rng, &MARKS) } else { ("", "") };
    let last = answer(rng, is_right);
    let (last, is_right) = match rng.below(8) {
        0 => {
            return (
                text + open + &last[..last.floor_char_boundary(rng.below(last.len() / 2))],
                false,
            );
        }
        1 => ("I cannot solve this one.".to_owned(), false),
        2 => (format!("{last}\nOr else it could be:\n{}", answer(rng, !is_right)), false),
        3 => (format!("{last}\n\n{}", pick(rng, &REJECTIONS)), false),
        _ => (last.clone(), is_right),
    };
    let endings = *pick(rng, &[&PROSE[..], &AFTERWORDS]);
    (format!("{text}{open}{last}{close}\n\n{}", pick(rng, endings)), is_right)
}

#[test]
fn a_reply_is_correct_just_when_it_finally_gives_the_right_answer() {
    let mut faults = Vec::new();
    for (game, number) in games().iter().zip(0..) {
        for seed in 0..600 {
            let (reply, is_right) = reply(&mut Rng::new(seed, number), game);
            let mark = mark(&game.puzzle, &reply);
            if (mark.verdict == Verdict::Correct) != is_right
                || (mark.credit == Some(1.0)) != is_right
            {
                faults.push(format!("{reply}\n=> {mark:?}"));
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults:\n\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n\n")
    );
}

const NOISE: [&str; 40] = [
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ".",
    ":",
    ",",
    "|",
    "\n",
    " ",
    "\"",
    "é",
    "İ",
    "♛",
    "0",
    "1 ",
    "-",
    "\\",
    "<answer>",
    "</answer>",
    "</think>",
    "<think>",
    "```",
    "\\boxed{",
    "final answer: ",
    "unsolvable ",
    "99999999999999999999",
    "(0,0) ",
    "a1 ",
    "Q ",
    "[]",
    "cat, ",
    "\n1. ",
    "if ",
    "Invalid. ",
    "one two six. ",
    "\nBoard: (0,0)",
    "'reasoning': {",
];

#[test]
fn a_damaged_reply_is_marked_all_the_same() {
    let games = games();
    for seed in 0..3000 {
        let rng = &mut Rng::new(seed, 0);
        let game = pick(rng, &games);
        let mut text = reply(rng, game).0;
        for _ in 0..rng.below(12) {
            let at = text.floor_char_boundary(rng.below(text.len() + 1));
            let end = text.floor_char_boundary(at + rng.below(4));
            text.replace_range(at..end, NOISE[rng.below(NOISE.len())]);
        }
        for game in [game, pick(rng, &games)] {
            let mark = mark(&game.puzzle, &text);
            assert_eq!(mark.credit == Some(1.0), mark.verdict == Verdict::Correct, "{text}");
        }
    }
}

#[test]
fn time_is_linear_in_a_replys_length() {
    const BYTES: usize = 2000;
    for Game { puzzle, answers } in games() {
        let [right, wrong] = &answers[0];
        let drafts = format!("{right}\nor\n{wrong}\n");
        for piece in NOISE.into_iter().chain([&*drafts]) {
            let time = |bytes: usize| {
                let (reply, start) = (piece.repeat(bytes / piece.len()), Instant::now());
                mark(&puzzle, &reply);
                start.elapsed()
            };
            // A quadratic reader takes 256 times as long. A busy machine gets several tries.
            let is_linear = (0..5).any(|_| time(16 * BYTES) < 64 * time(BYTES));
            assert!(is_linear, "{} with {piece:?}", puzzle.kind());
        }
    }
}
