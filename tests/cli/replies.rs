//! `check --extract` on files of replies, and `check_reply`. tests/replies has the rule itself.

use serde_json::{Value, json};

use crate::editing::{PAPER, SOLUTION};
use crate::workdir::Workdir;

/// The verdict and the detail of each reply to the puzzle called `it`.
fn marks(dir: &Workdir, kind: &str, replies: &[Value]) -> Vec<String> {
    let row = |reply| format!("{}\n", json!({"name": "it", "response": reply}));
    let sheet: String = replies.iter().map(row).collect();
    let run = dir.pipe(sheet, &format!("check {kind} --answers - --extract --format jsonl"));
    let rows = run.stdout.lines().map(|row| serde_json::from_str::<Value>(row).unwrap());
    rows.map(|row| ["verdict", "detail"].map(|key| row[key].as_str().unwrap()).join(": ")).collect()
}

#[test]
fn a_file_of_replies_is_marked_on_what_each_finally_says() {
    let dir = Workdir::new();
    dir.pipe(format!("name,puzzle\nit,{PAPER}"), "import sudoku - --set s").ok();
    let wrong = SOLUTION.replacen("127", "128", 1);
    let replies = [
        json!(format!("analysisSingles finish it.assistantfinal{SOLUTION}")),
        json!({"content": SOLUTION, "reasoning_content": format!("First try {wrong}")}),
        json!({"content": "I give up.", "reasoning_content": format!("First try {SOLUTION}")}),
        json!(format!("<think>\nA first try:\n{SOLUTION}\nBefore I answer, let me test column")),
        json!(format!("Draft:\n{SOLUTION}\nThat looks off.\n<answer>I cannot solve it</answer>")),
        json!(format!("{wrong} or {SOLUTION}")),
        json!(format!("{SOLUTION}\nThat is wrong.")),
    ];
    let (correct, none) =
        ("correct: every row, column and box holds each digit once", "wrong: no answer was found in");
    assert_eq!(
        marks(&dir, "sudoku", &replies),
        [
            correct,
            correct,
            &format!("{none} the reply"),
            &format!("{none} the reply"),
            &format!("{none} what the reply marks as its answer"),
            &format!("{none} the reply, which offers two different ones"),
            &format!("{none} the reply, which takes back the one that it gave"),
        ]
    );
    let verdicts = format!(
        "SELECT check_reply('sudoku', 'it', 'It is {SOLUTION}.'), check_reply('sudoku', 1, '<think>{SOLUTION}')"
    );
    assert_eq!(dir.sql(&verdicts), ["correct,wrong"]);
}

#[test]
fn boards_lists_and_paths_as_models_write_them() {
    let board = "_ _ _ _ Q _\n_ _ Q _ _ _\nQ _ _ _ _ _\n_ _ _ _ _ Q\n_ _ _ Q _ _\n_ Q _ _ _ _";
    let queens = [
        format!("<answer>\n{board}\n</answer>"),
        format!("Here is the finished board.\n{board}"),
        "[[0,1],[1,3],[2,5],[3,0],[4,2],[5,4]]".to_owned(),
    ];
    let words = ["- CAT (1 point)\n- CORE (1 point)\n- RATE (1 point)".to_owned()];
    let path = ["1. (0,0)\n2. (1,0)\n3. (1,1)".to_owned()];
    for (kind, puzzle, replies, mark) in [
        ("queens", "n,queens\nit,6,b1", &queens[..], "correct: 6 queens"),
        ("boggle", "board,lexicon\nit,cat/ore/dns,en", &words, "legal: 3 words, 3 points"),
        ("rockse", "grid,jumps\nit,\"[[1,9],[2,3]]\",\"[(0,1),(1,0)]\"", &path, "correct: weight 6"),
    ] {
        let dir = Workdir::new();
        dir.pipe(format!("name,{puzzle}"), &format!("import {kind} - --set s")).ok();
        let marks = marks(&dir, kind, &Vec::from_iter(replies.iter().map(|it| json!(it))));
        let right = marks.iter().filter(|it| it.starts_with(mark));
        assert_eq!(right.count(), replies.len(), "{marks:?}");
    }
}

#[test]
fn a_number_of_completions_is_an_answer_only_if_it_is_asked_for() {
    let dir = Workdir::new();
    dir.pipe("n,queens\n6,b1", "import queens - --set q").ok();
    assert!(dir.run("check queens 1 1").says(1, &["wrong"]).stdout.contains("`count`"));
    dir.ok("check queens 1 1 --method count");
    dir.ok("check queens 1 'The final answer is 1.' --method count --extract");
    dir.run("check queens 1 2 --method count").says(1, &["wrong"]);
}
