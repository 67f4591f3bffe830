//! `check --extract` on files of replies, and `check_reply`. tests/replies has the rule itself.

use serde_json::{Value, json};

use crate::editing::{PAPER, SOLUTION};
use crate::workdir::{Run, Workdir};

/// The verdict and the detail of each reply to the puzzle called `it`.
fn marks(dir: &Workdir, kind: &str, replies: &[Value]) -> Vec<String> {
    let row = |reply| format!("{}\n", json!({"name": "it", "response": reply}));
    let sheet: String = replies.iter().map(row).collect();
    marks_of(&dir.pipe(sheet, &format!("check {kind} --answers - --extract --format jsonl")))
}

fn marks_of(run: &Run) -> Vec<String> {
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
fn files_in_the_shapes_that_people_have() {
    let (sudokus, own_ids) = ("sudoku sudokus.csv", "sudoku own-ids.csv");
    let (correct, wrong, none) = ("correct: ", "wrong: ", "wrong: no answer was found");
    let cases: [(&str, &str, &[&str]); 14] = [
        (sudokus, "gold-solution.csv --extract", &[wrong, none]),
        (sudokus, "gold-answer.jsonl --extract", &[wrong, none]),
        (sudokus, "thinking.jsonl --extract", &[none; 3]),
        (sudokus, "final-channel.jsonl --extract", &[correct; 2]),
        (sudokus, "tag-overruled.jsonl --extract", &[wrong; 2]),
        (sudokus, "then-checks-columns.jsonl --extract", &[correct]),
        (sudokus, "api-objects.jsonl --extract", &[correct, none]),
        (sudokus, "layouts.jsonl --extract", &[correct; 2]),
        (sudokus, "harness-log.jsonl --extract --puzzle-column doc.puzzle", &[correct]),
        ("queens queens.csv", "queens-drawn.jsonl --extract", &[correct; 3]),
        ("boggle boards.csv --solve", "words-with-points.jsonl --extract", &["legal: 3 words, 3 points"]),
        ("rockse grids.csv --solve", "numbered-path.jsonl --extract", &["correct: weight 6"]),
        ("sudoku four.csv", "four.csv", &[correct; 2]),
        (own_ids, "own-ids-answers.csv --puzzle-column id", &[correct; 2]),
    ];
    let imported = |import: &str| {
        let dir = Workdir::new();
        for file in std::fs::read_dir("tests/replies/files").unwrap().map(Result::unwrap) {
            dir.write(&file.file_name().to_string_lossy(), std::fs::read(file.path()).unwrap());
        }
        dir.ok(&format!("import {import}"));
        dir
    };
    for (import, answers, expected) in cases {
        let kind = import.split(' ').next().unwrap();
        let run = imported(import).run(&format!("check {kind} --answers {answers} --format jsonl"));
        let marks = marks_of(&run);
        let agree = marks.iter().zip(expected).all(|(mark, start)| mark.starts_with(start));
        assert!(agree && marks.len() == expected.len(), "{answers}: {run:?}");
    }
    imported(own_ids).run("check sudoku --answers own-ids-answers.csv").says(1, &["of their own"]);
    imported(sudokus).run("check sudoku --answers harness-log.jsonl --extract").says(1, &["doc.puzzle"]);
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
