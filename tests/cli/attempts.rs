//! `check --answers`, with its columns, `--extract` and `--save`.

use serde_json::json;

use crate::editing::{PAPER, SOLUTION};
use crate::workdir::Workdir;

fn with_sudoku() -> Workdir {
    let dir = Workdir::new();
    dir.pipe(
        format!("name,puzzle\nsmall,...3..4114..3...\npaper,{PAPER}\n"),
        "import sudoku - --set a --solve",
    )
    .ok();
    dir
}

#[test]
fn attempts_keep_credit_and_tell_malformed_from_mistaken() {
    let dir = with_sudoku();
    let sheet = "player,id,answer\nann,1,4123234114323214\nbob,1,4123234114323...\nbob,1,4123234114323...\n,1,412\n";
    let run = dir
        .pipe(sheet, "check sudoku --answers - --save me --format csv")
        .says(0, &["saved 4 attempts"]);
    assert!(
        run.stdout.ends_with("ann,1,1,0,0,0,1.0\nbob,2,0,0,2,0,0.7\nme,1,0,0,1,1,0.0\n"),
        "{run:?}"
    );
    let kept = || dir.sql("SELECT player, verdict, malformed, credit FROM attempt");
    let first = kept();
    assert_eq!(
        first,
        ["ann,correct,0,1.0", "bob,wrong,0,0.7", "bob,wrong,0,0.7", "me,wrong,1,0.0"]
    );
    dir.pipe(sheet, "check sudoku --answers - --save me")
        .says(0, &["saved 0 attempts; 4 saved before"]);
    dir.pipe(sheet, "check sudoku --answers - --save").says(1, &["line 5", "no player"]);

    let more = format!("id,answer\n2,{SOLUTION}\n9,1\n2,1,2\n");
    dir.pipe(&more, "check sudoku --answers - --save bob").says(1, &["line 4"]);
    dir.pipe(format!("2,{SOLUTION}\n9,1\n"), "check sudoku --answers - --save bob")
        .says(1, &["line 2", "`9`"]);
    assert_eq!(kept(), first);
    dir.pipe(&more, "check sudoku --answers - --save bob --skip-bad")
        .says(0, &["saved 1 attempt; skipped 2"]);
    dir.run("check sudoku paper 1 --save ann").says(1, &["wrong"]);

    dir.ok("sudoku rate");
    let first_columns = |query: &str| -> Vec<String> {
        let rows = dir.rows(&format!("query {query}"));
        rows.iter().map(|row| Vec::from_iter(row.split(',').take(7)).join(",")).collect()
    };
    assert_eq!(
        first_columns("players"),
        ["a,bob,3,1,0,0.333,0.8", "a,ann,2,1,1,0.5,0.5", "a,me,1,0,1,0.0,0.0"]
    );
    assert_eq!(
        first_columns("sudoku-players-by-level")[..2],
        ["easy,ann,1,0,1,0.0,0.0", "easy,bob,1,1,0,1.0,1.0"]
    );
    assert_eq!(first_columns("sudoku-players-by-grade set=a")[1], "easy,bob,3,1,0,0.333,0.8");
    assert_eq!(
        dir.rows("query most-missed"),
        ["sudoku,1,small,a,3,2,0.567", "sudoku,2,paper,a,2,1,0.5"]
    );

    dir.pipe("DELETE FROM attempt WHERE player = 'bob'", "sql --write -")
        .says(0, &["changed 3 rows"]);
    dir.ok("sql --write \"UPDATE sudoku_grid SET name = NULL, puzzle = iif(id = 1, '................', puzzle)\"");
    assert_eq!(dir.sql("SELECT id, verdict FROM attempt"), ["1,unmarked", "1,unmarked", "2,wrong"]);
    assert_eq!(dir.rows("query most-missed"), ["sudoku,2,,a,1,1,0.0"]);
    dir.ok("remove --set a");
    assert!(kept().is_empty());
}

#[test]
fn players_have_coverage_an_interval_and_pass_at_k() {
    let dir = Workdir::new();
    dir.pipe(format!("{PAPER}\n").repeat(20), "import sudoku - --set a --solve").ok();
    dir.ok("sudoku rate");
    // `few` answers 5 puzzles of the 20. `many` has 4 tries at each, and at the odd ones one is right.
    let mut sheet: String = (1..=5).map(|id| format!("few,{id},{SOLUTION}\n")).collect();
    for (id, sample) in (1..=20).flat_map(|id| (0..4).map(move |sample| (id, sample))) {
        sheet +=
            &format!("many,{id},{}\n", if id % 2 == 1 && sample == 0 { SOLUTION } else { "no" });
    }
    dir.pipe(format!("player,id,answer\n{sheet}"), "check sudoku --answers - --save").ok();
    let few = "few,5,5,0,1.0,1.0,0,5,20,0.25,0.25,1.0,0.566,1.0";
    let many = "many,80,10,70,0.125,0.125,0,20,20,1.0,0.125,0.125,0.04,0.331";
    for (query, group) in
        [("players", "a"), ("sudoku-players-by-level", "easy"), ("sudoku-players-by-grade", "easy")]
    {
        let rows = |k: &str| dir.rows(&format!("query {query} {k}"));
        assert_eq!(rows(""), [format!("{group},{few},1,1.0"), format!("{group},{many},4,0.5")]);
        assert_eq!(rows("k=2"), [format!("{group},{few},2,"), format!("{group},{many},2,0.25")]);
    }
    dir.ok("sql --write \"UPDATE sudoku_grid SET puzzle = '.' || substr(puzzle, 2) WHERE id = 1\"");
    assert!(dir.rows("query players")[0].starts_with("a,few,4,4,0,1.0,1.0,1,4,20,0.2,0.2,1.0,"));
}

#[test]
fn a_sheet_names_its_columns_as_people_do() {
    let dir = with_sudoku();
    let zeros = PAPER.replace('.', "0");
    let marked = |sheet: String, flags: &str| {
        dir.pipe(sheet, &format!("check sudoku --answers - --format csv {flags}"))
    };
    for (sheet, flags) in [
        (format!("name,prediction\npaper,{SOLUTION}"), ""),
        (format!("id,result_id,solution,prediction\n1,2,x,{SOLUTION}"), ""),
        (format!("puzzle,answer\n{zeros},{SOLUTION}"), ""),
        (format!("name,question,answer,pred\nann,{PAPER},x,{SOLUTION}"), ""),
        (format!("result_id,puzzle,output\n,{PAPER},{SOLUTION}"), ""),
        (format!("id,answer,mine\n2,x,{SOLUTION}"), "--column mine"),
        (format!("which,answer\npaper,{SOLUTION}"), "--column which"),
        (format!("id,puzzle,answer\n1,{PAPER},{SOLUTION}"), "--column puzzle"),
    ] {
        assert!(marked(sheet.clone(), flags).ok().contains(",2,correct,"), "{sheet}");
    }
    marked(format!("id,puzzle,answer\n1,{PAPER},{SOLUTION}"), "")
        .says(1, &["line 2", "--column puzzle"]);
    marked("which,answer\n1,1".into(), "").says(1, &["says which puzzle", "--column"]);
    marked("id,answer,prediction\n1,1,1".into(), "")
        .says(1, &["taken from `prediction`, not `answer`"]);

    dir.ok("subset sudoku --into b");
    for sheet in
        [format!("name,answer\npaper,{SOLUTION}"), format!("puzzle,answer\n{PAPER},{SOLUTION}")]
    {
        marked(sheet.clone(), "--save me").says(1, &["`a` or `b`", "--set"]);
        assert!(marked(sheet, "--set b").ok().contains(",4,correct,"));
    }
}

#[test]
fn each_kinds_export_marks_itself_by_its_puzzles_even_inside_prose() {
    for (kind, flags, answer) in [
        ("rockse", "--size 4", "result_path"),
        ("sudoku", "", "result_solution"),
        ("boggle", "--lexicon en", "words"),
        ("queens", "--n 12", "result_solution"),
        ("halma", "--size 4 --pawns 3", "result_play"),
    ] {
        let dir = Workdir::new();
        dir.ok(&format!("generate {kind} --count 5 --seed 2 --solve {flags}"));
        let mut sheet = String::new();
        for row in dir.ok(&format!("export {kind} --format jsonl")).lines() {
            let mut row: serde_json::Map<_, _> = serde_json::from_str(row).unwrap();
            let words = || {
                dir.sql(&format!("SELECT word FROM boggle_word WHERE id = {}", row["result_id"]))
                    .join(", ")
            };
            let answer =
                row.get(answer).map_or_else(words, |answer| answer.as_str().unwrap().to_owned());
            row.retain(|key, _| !key.starts_with("result_"));
            row.insert(
                "response".into(),
                json!(format!("Let me see (it is 1 of 5).\n```\n{answer}\n```\nHope that helps!")),
            );
            sheet += &format!("{}\n", json!(row));
        }
        dir.write("r.jsonl", sheet);
        dir.ok(&format!("check {kind} --answers r.jsonl --save plain"));
        dir.ok(&format!("check {kind} --answers r.jsonl --save found --extract"));
        let kept = dir.sql("SELECT player, verdict, count(DISTINCT id) FROM attempt GROUP BY 1, 2");
        assert_eq!(kept, ["found,correct,5", "plain,wrong,5"], "{kind}");
    }
}

#[test]
fn partial_credit_in_each_game() {
    let dir = Workdir::with_example();
    dir.pipe("n,queens\n4,b1", "import queens - --set q").ok();
    dir.pipe("size,jumps,pawns\n3,short,\"[(1,0)]\"", "import halma - --set h").ok();
    dir.pipe("cat\nact\ntact", "boggle lexicon import tiny -").ok();
    dir.pipe("board,lexicon\nca/tt,tiny", "import boggle - --set b").ok();
    for (kind, answer, mark) in [
        ("rockse", "[[0,0],[1,1],[2,2],[3,3]]", "legal,0,0.043"),
        ("rockse", "[[0,0]]", "wrong,0,0.0"),
        ("rockse", "left", "wrong,1,0.0"),
        ("queens", "b1 d2 a3", "wrong,0,0.667"),
        ("queens", "b1 d2 a3 a4", "wrong,0,0.333"),
        ("queens", "2 4 1 3", "wrong,1,0.0"),
        ("halma", "[[[1,0],[1,1]],[[1,1],[0,1]],[[0,1],[0,0]]]", "legal,0,0.333"),
        ("halma", "[[1,0]]", "wrong,1,0.0"),
        ("boggle", "cat act", "legal,0,0.667"),
        ("boggle", "cat act dog", "wrong,0,0.333"),
        ("boggle", "42", "wrong,1,0.0"),
    ] {
        dir.run(&format!("check {kind} 1 '{answer}' --save me"));
        let sql = format!(
            "SELECT verdict, malformed, round(credit, 3) FROM attempt WHERE answer = '{answer}'"
        );
        assert_eq!(dir.sql(&sql), [mark], "{answer}");
    }
}

#[test]
fn a_sheet_of_many_batches_is_kept_once_or_not_at_all() {
    let dir = with_sudoku();
    let sheet = |pupils: usize| {
        let rows = (0..pupils).map(|pupil| format!("pupil {pupil},2,{SOLUTION}\n"));
        format!("player,id,answer\n{}", String::from_iter(rows))
    };
    let save = |sheet: String| dir.pipe(sheet, "check sudoku --answers - --save");
    let kept = || dir.sql("SELECT count(*), count(DISTINCT player) FROM attempt");
    save(sheet(20_000) + "late,9,1\n").says(1, &["line 20002"]);
    assert_eq!(kept(), ["0,0"]);
    save(sheet(8000)).says(0, &["saved 8000 attempts"]);
    save(sheet(20_000)).says(0, &["saved 12000 attempts; 8000 saved before"]);
    assert_eq!(kept(), ["20000,20000"]);
}
