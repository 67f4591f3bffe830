//! Which column of a sheet is marked, and against which puzzle.

use serde_json::json;

use crate::editing::{PAPER, SOLUTION};
use crate::workdir::{Run, Workdir};

const SMALL: [&str; 2] = ["3000020040010040", "3412123443212143"];

/// `paper` has the id 1 and `small` 2, but their file numbers them the other way round under `own`.
fn with_puzzles(own: &str) -> Workdir {
    let dir = Workdir::new();
    dir.pipe(
        format!("{own},name,puzzle\n2,paper,{PAPER}\n1,small,{}\n", SMALL[0]),
        "import sudoku - --set a",
    )
    .ok();
    dir
}

fn check(dir: &Workdir, sheet: impl ToString, flags: &str) -> Run {
    dir.pipe(sheet.to_string(), &format!("check sudoku --answers - --format jsonl {flags}"))
}

/// The id and the verdict of each row.
#[track_caller]
fn marks(dir: &Workdir, sheet: impl ToString, flags: &str) -> Vec<String> {
    let run = check(dir, sheet, flags);
    assert!(!run.stdout.is_empty(), "{run:?}");
    let rows =
        run.stdout.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap());
    rows.map(|row| format!("{} {}", row["id"], row["verdict"].as_str().unwrap())).collect()
}

#[test]
fn the_reference_is_never_marked_unasked() {
    let dir = with_puzzles("n");
    for reference in ["solution", "answer", "target", "expected_output", "Gold response"] {
        for reply in
            ["reply", "llm_output", "response", "Model answer", "predictions", "gpt4_response"]
        {
            let sheet = format!(
                "id,puzzle,{reference},{reply},output_tokens\n1,{PAPER},{SOLUTION},I give up.,9"
            );
            assert_eq!(marks(&dir, &sheet, "--extract"), ["1 wrong"], "{sheet}");
        }
    }
    for (headers, reply) in
        [("solution,gpt4", "gpt4"), ("answer,mine", "mine"), ("output,prediction", "prediction")]
    {
        let sheet = format!("id,{headers}\n1,{SOLUTION},\n1,{SOLUTION},I give up.");
        check(&dir, &sheet, "--save me --skip-bad").says(1, &[&format!("--column {reply}")]);
        assert_eq!(marks(&dir, &sheet, &format!("--column {reply}")), ["1 wrong"; 2]);
    }
    check(&dir, format!("id,target\n1,{SOLUTION}"), "").says(1, &["--column"]);
    // The first call of a run may have failed, and left no reply.
    let rows = [
        json!({"id": 1, "answer": SOLUTION}),
        json!({"id": 1, "answer": SOLUTION, "response": "no"}),
    ];
    check(&dir, format!("{}\n{}", rows[0], rows[1]), "--skip-bad")
        .says(1, &["line 2", "--column response"]);
    assert!(dir.sql("SELECT 1 FROM attempt").is_empty());

    let class = format!(
        "Timestamp,student,house,comment,sent,id,answer\n1,Ann Lee,red,I was late,2027-01-01 10:00,1,{SOLUTION}"
    );
    assert_eq!(marks(&dir, class, ""), ["1 correct"]);
}

#[test]
fn a_file_is_refused_if_the_likeliest_column_could_be_the_reference() {
    let (dir, no) = (with_puzzles("n"), "I give up.");
    for (row, column) in [
        (json!({"id": 1, "prompt": PAPER, "completion": SOLUTION, "model_out": no}), "model_out"),
        (json!({"id": 1, "response": SOLUTION, "gpt4": no}), "gpt4"),
        (json!({"id": 1, "teacher_output": SOLUTION, "answer": no}), "answer"),
        (json!({"id": 1, "pred": {"answer": SOLUTION, "model_output": no}}), "pred.model_output"),
        (json!({"id": 1, "answer": SOLUTION, "gpt4": null}), "gpt4"),
        (json!({"id": 1, "answer": SOLUTION, "gpt4": "timeout"}), "gpt4"),
        (json!({"id": 1, "answer": SOLUTION, "extracted_answer": ""}), "extracted_answer"),
        (json!({"id": 1, "answer": SOLUTION, "error": "timeout"}), "answer"),
        (json!({"id": 1, "solution": SOLUTION, "reasoning": no}), "solution"),
    ] {
        let run =
            check(&dir, &row, "--extract --skip-bad").says(1, &[&format!("--column {column}")]);
        assert!(!run.stdout.contains("correct"), "{run:?}");
        assert_eq!(marks(&dir, &row, &format!("--column {column}")).len(), 1);
    }
    for row in [
        json!({"id": 1, "canonical_output": no, "answer": SOLUTION}),
        json!({"id": 1, "student": "Ann", "answer": SOLUTION, "comment": "", "error": null}),
        json!({"id": 1, "response": SOLUTION, "problem": "Fill in the grid.", "topic": "logic puzzles", "seed": null,
            "engine": "gpt-4o-2024-08-06", "messages": [{"role": "user", "content": "Go on."}], "reasoning": no}),
    ] {
        assert_eq!(marks(&dir, &row, ""), ["1 correct"], "{row}");
    }
    assert_eq!(marks(&dir, format!("id,answer,,\n1,{SOLUTION},,"), ""), ["1 correct"]);
}

#[test]
fn an_id_is_checked_against_the_puzzle_in_the_prompt() {
    let (dir, other) = (with_puzzles("n"), String::from_iter(PAPER.chars().rev()));
    let drawn = |grid: &str| Vec::from_iter((0..9).map(|row| &grid[9 * row..][..9])).join("\n");
    let rows = |grid: &str| {
        [
            ("doc", json!({"puzzle": grid})),
            ("input", json!(grid)),
            ("question", json!(format!("Solve this sudoku: {grid}"))),
            ("prompt", json!(format!("Solve:\n{}", drawn(grid)))),
            ("prompt", json!(format!("An example: {other}\nNow solve:\n{}", drawn(grid)))),
        ]
        .map(|(key, value)| json!({"id": 1, key: value, "response": SOLUTION}))
    };
    for row in rows(PAPER) {
        assert_eq!(marks(&dir, &row, ""), ["1 correct"], "{row}");
    }
    for row in rows(&other) {
        check(&dir, &row, "--skip-bad").says(1, &["another puzzle", "--puzzle-column id"]);
        assert_eq!(marks(&dir, &row, "--puzzle-column id"), ["1 correct"], "{row}");
    }
    dir.pipe("n,queens\n4,b1", "import queens - --set q").ok();
    let row = json!({"id": 1, "doc": {"n": 4, "queens": "c1"}, "reply": "c1 a2 d3 b4"});
    dir.pipe(row.to_string(), "check queens --answers -").says(1, &["--puzzle-column doc.n"]);
}

#[test]
fn a_data_sets_own_ids_are_never_taken_for_ours() {
    let (dir, sheet) = (with_puzzles("id"), format!("id,prediction\n2,{SOLUTION}\n1,{}", SMALL[1]));
    check(&dir, &sheet, "--skip-bad")
        .says(1, &["of their own", "--puzzle-column id", "--puzzle-column result_id"]);
    assert_eq!(marks(&dir, &sheet, "--puzzle-column id"), ["1 correct", "2 correct"]);
    assert_eq!(marks(&dir, &sheet, "--puzzle-column result_id"), ["2 wrong", "1 wrong"]);
    assert_eq!(marks(&dir, format!("id,puzzle,reply\n2,{PAPER},{SOLUTION}"), ""), ["1 correct"]);

    dir.pipe(format!("id,name,puzzle\nx7,2,{PAPER}"), "import sudoku - --set b").ok();
    assert_eq!(marks(&dir, format!("id,reply\nx7,{SOLUTION}"), ""), ["3 correct"]);
    assert_eq!(marks(&dir, format!("name,reply\n2,{SOLUTION}"), ""), ["3 correct"]);
    check(&dir, format!("id,reply\nx7,{SOLUTION}\n3,{SOLUTION}"), "")
        .says(1, &["line 3", "of their own"]);

    let sheet = format!("uid,reply\n2,{SOLUTION}\n3,{SOLUTION}");
    assert_eq!(
        marks(&with_puzzles("uid"), sheet, "--puzzle-column uid"),
        ["1 correct", "3 unmarked"]
    );
}

#[test]
fn a_small_grid_of_digits_is_a_puzzle_and_each_row_has_its_credit() {
    let (dir, [puzzle, solution]) = (with_puzzles("n"), SMALL);
    let sheet = format!("puzzle,prediction\n{puzzle},{solution}\n{puzzle},no\n9,no");
    assert_eq!(marks(&dir, &sheet, ""), ["2 correct", "2 wrong", "9 unmarked"]);
    let rows = check(&dir, &sheet, "").stdout;
    let credits = rows.lines().map(|row| row.rsplit_once("\"credit\":").unwrap().1);
    assert_eq!(Vec::from_iter(credits), ["1.0}", "0.0}", "null}"]);
}

#[test]
fn a_path_reaches_a_nested_field() {
    let dir = with_puzzles("n");
    let log = json!({"doc_id": 0, "doc": {"puzzle": PAPER}, "target": SOLUTION, "filtered_resps": [format!("So:\n{SOLUTION}")]});
    check(&dir, &log, "").says(1, &["--puzzle-column", "doc.puzzle"]);
    for flags in
        ["--puzzle-column doc.puzzle", "--puzzle-column doc.puzzle --column filtered_resps[0]"]
    {
        assert_eq!(marks(&dir, &log, &format!("--extract {flags}")), ["1 correct"]);
    }
    check(&dir, &log, "--puzzle-column doc.puzzle --column doc.reply")
        .says(1, &["nothing under `doc.reply`"]);
    let samples = json!({"id": 1, "responses": ["I give up.", SOLUTION]});
    check(&dir, &samples, "--extract").says(1, &["2 replies", "--column responses.0"]);
    assert_eq!(marks(&dir, &samples, "--column responses.0"), ["1 wrong"]);

    // The rest of a puzzle is found beside it, in JSON and in a table's field alike.
    let doc = json!({"n": 4, "queens": "b1", "level": 3});
    let rows = [json!({"n": 8, "doc": doc, "reply": "b1 d2 a3 c4"}), json!({"doc": doc})];
    let csv = format!("n,doc\n8,\"{}\"", doc.to_string().replace('"', "\"\""));
    for (set, file) in [rows[0].to_string(), rows[1].to_string(), csv].iter().enumerate() {
        dir.pipe(file, &format!("import queens - --column doc.n --set q{set}")).ok();
        assert_eq!(
            dir.rows(&format!("export queens --set q{set} --columns n,queens,level")),
            ["4,b1,3"]
        );
    }
    dir.pipe(rows[0].to_string(), "check queens --answers - --puzzle-column doc.queens --set q1")
        .ok();
    dir.pipe(log.to_string(), "import sudoku - --column doc.grid")
        .says(1, &["nothing under `doc.grid`"]);
    dir.pipe(log.to_string(), "import sudoku - --column doc.puzzle --set log").ok();
    assert_eq!(dir.rows("export sudoku --set log --columns puzzle,doc_id"), [format!("{PAPER},0")]);
}
