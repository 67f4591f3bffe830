//! `check --answers`, with its columns, `--extract` and `--save`.

use std::io::Write;

use puzzledb::engine::Rng;
use serde_json::json;

use crate::editing::{PAPER, SOLUTION};
use crate::workdir::{Run, Workdir};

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
        (format!("which,answer\npaper,{SOLUTION}"), "--puzzle-column which"),
        (format!("id,puzzle,answer\n1,{PAPER},{SOLUTION}"), "--column puzzle"),
    ] {
        assert!(marked(sheet.clone(), flags).ok().contains(",2,correct,"), "{sheet}");
    }
    marked(format!("id,puzzle,answer\n1,{PAPER},{SOLUTION}"), "")
        .says(1, &["line 2", "--puzzle-column puzzle"]);
    marked("which,answer\n1,1".into(), "").says(1, &["says which puzzle", "--puzzle-column"]);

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

#[test]
fn a_second_run_counts_and_a_file_that_is_saved_again_does_not() {
    let dir = with_sudoku();
    let run =
        |wrong: &str| format!("id,model,seed,reply\n2,base,7,So {SOLUTION}\n1,base,7,{wrong}\n");
    let save =
        |file: &str| dir.run(&format!("check sudoku --answers {file} --extract --save ckpt"));
    dir.write("a.csv", run("no")).write("b.csv", run("never"));
    save("a.csv").says(0, &["saved 2 attempts"]);
    save("b.csv").says(0, &["saved 2 attempts", "`b.csv` is a new run"]);
    save("./a.csv").says(0, &["saved 0 attempts; 2 saved before"]);
    assert!(dir.rows("query players")[0].starts_with("a,ckpt,4,2,2,0.5,"));
    assert_eq!(
        dir.sql("SELECT source, extra ->> 'model', extra ->> 'seed' + 1, answer, reply, unixepoch() - unixepoch(saved_at) < 600 FROM attempt WHERE number = 1"),
        [format!("a.csv,base,8,{SOLUTION},So {SOLUTION},1")]
    );
    // A run may overwrite the last one's file, or give the very same answers.
    dir.write("a.csv", run("nothing")).write("c.csv", run("never"));
    ["a.csv", "c.csv"].iter().for_each(|file| drop(save(file).says(0, &["saved 2 attempts"])));
    dir.ok("sql --write 'DELETE FROM attempt WHERE id = 1'");
    save("c.csv").says(0, &["saved 1 attempt; 1 saved before"]);

    for source in ["", "", "--source second"] {
        dir.ok(&format!("check sudoku 2 {SOLUTION} --save one {source}"));
    }
    assert_eq!(
        dir.sql("SELECT quote(source) FROM attempt WHERE player = 'one'"),
        ["NULL", "'second'"]
    );

    let both = run("no") + "1,large,7,no\n";
    dir.pipe(&both, "check sudoku --answers - --save ckpt --skip-bad")
        .says(1, &["line 4", "`base`", "`large`"]);
    assert_eq!(
        dir.pipe(&both, "check sudoku --answers - --save --format csv").ok().lines().count(),
        3
    );
    for header in ["model_name", "Model ID", "llm"] {
        dir.pipe(both.replace("model", header), "check sudoku --answers - --save ckpt")
            .says(1, &["`base`", "`large`"]);
    }
    dir.pipe("player,id,answer\nann,1,no", "check sudoku --answers - --save me")
        .says(0, &["`player` names the players"]);
}

#[test]
fn attempts_of_format_10_stand_for_their_own_file_alone() {
    let dir = crate::formats::restored("10");
    let save = |rows: &str| {
        dir.pipe(format!("player,id,answer\n{rows}"), "check sudoku --answers - --save")
    };
    save("bob,1,nonsense\nbob,1,more").says(0, &["saved 2 attempts"]);
    for _ in 0..2 {
        save("ann,1,4123234114323214\nbob,1,nonsense")
            .says(0, &["saved 0 attempts; 2 saved before"]);
    }
}

#[test]
fn attempts_are_marked_again_as_they_were_at_first() {
    let dir = with_sudoku();
    let sheet = format!("id,reply\n2,It is {SOLUTION}.\n1,4123234114323214");
    dir.pipe(&sheet, "check sudoku --answers - --extract --save found").ok();
    dir.pipe(&sheet, "check sudoku --answers - --save plain").ok();
    let verdicts = || dir.sql("SELECT verdict FROM attempt ORDER BY number").join(" ");
    assert_eq!(verdicts(), "correct correct wrong correct");
    dir.ok("sql --write \"UPDATE sudoku_grid SET puzzle = iif(id = 1, '1', '.') || substr(puzzle, 2)\"");
    assert_eq!(verdicts(), ["unmarked"; 4].join(" "));
    assert!(dir.run("query players").stderr.contains("check sudoku --again"));
    dir.pipe(PAPER, "import sudoku - --set b").ok();
    dir.run("check sudoku --again --set b").says(0, &["marked 0 attempts"]);
    assert_eq!(dir.rows("check sudoku --again --set a").len(), 2);
    assert_eq!(verdicts(), "correct wrong wrong wrong");

    dir.ok(
        "sql --write \"DELETE FROM sudoku_grid WHERE id = 2; UPDATE sudoku_grid SET name = '2'\"",
    );
    dir.run("check sudoku --again").says(0, &["marked 2 attempts", "2 stay unmarked"]);
    assert_eq!(
        dir.sql("SELECT verdict, answer FROM attempt WHERE number = 1"),
        [format!("unmarked,{SOLUTION}")]
    );

    dir.pipe("cat", "boggle lexicon import one -").ok();
    dir.pipe("act", "boggle lexicon import two -").ok();
    dir.pipe("board,lexicon\nca/tt,one", "import boggle -").ok();
    dir.ok("check boggle 1 act --lexicon two --save held");
    dir.ok("check boggle 1 cat --save own");
    let boggle = || dir.sql("SELECT verdict FROM attempt WHERE kind = 'boggle' ORDER BY number");
    dir.pipe("act\ntact", "boggle lexicon import two -").ok();
    assert_eq!(boggle(), ["unmarked", "correct"]);
    dir.ok("check boggle --again");
    assert_eq!(boggle(), ["legal", "correct"]);
}

#[test]
fn saving_holds_no_lock_while_it_waits_and_keeps_no_stale_mark() {
    let dir = with_sudoku();
    let mut child = dir.spawn("check sudoku --answers - --save me");
    let mut stdin = child.stdin.take().unwrap();
    // Far more than the pipe and the reader hold, so the first rows have been marked once it is written.
    write!(
        stdin,
        "id,answer,note\n{}",
        format!("2,{SOLUTION},{}\n", "x".repeat(4000)).repeat(2000)
    )
    .unwrap();
    dir.ok("sql --write \"UPDATE sudoku_grid SET puzzle = '3' || substr(puzzle, 2) WHERE id = 2\"");
    writeln!(stdin, "1,4123234114323214,").unwrap();
    drop(stdin);
    Run::of(child).says(0, &["edited meanwhile", "saved 2001 attempts"]);
    assert_eq!(
        dir.sql("SELECT DISTINCT id, verdict FROM attempt ORDER BY id"),
        ["1,correct", "2,unmarked"]
    );
}

#[test]
fn no_sequence_of_commands_and_edits_loses_an_attempt() {
    const STEPS: [&str; 22] = [
        "UPDATE Cases SET penalite = penalite + 1 WHERE i = j",
        "DELETE FROM Cases WHERE i = 1",
        "REPLACE INTO Grille VALUES (1, 'again')",
        "DELETE FROM Grille",
        "UPDATE sudoku_grid SET puzzle = replace(puzzle, '1', '0')",
        "UPDATE sudoku_grid SET set_name = 'moved', name = NULL",
        "REPLACE INTO sudoku_puzzle SELECT * FROM sudoku_puzzle",
        "UPDATE queens_position SET n = n + 1",
        "DELETE FROM puzzle WHERE kind = 'queens'",
        "VACUUM",
        "solve",
        "solve sudoku --again",
        "import sudoku a.txt --set a --replace",
        "import sudoku b.txt --set a --replace",
        "import rockse ex.csv --replace",
        "import queens q.txt --replace",
        "split a --into train=0.5,test=0.5 --replace",
        "rename --set a b",
        "check sudoku --again",
        "check rockse --again",
        "check queens --again",
        "check sudoku 1 none --save ann",
    ];
    for seed in 0..4 {
        let (dir, mut rng, mut done) = (Workdir::with_example(), Rng::new(seed, 0), Vec::new());
        dir.write("a.txt", format!("{PAPER}\n...3..4114..3..."))
            .write("b.txt", PAPER)
            .write("q.txt", "4");
        dir.ok("import sudoku a.txt");
        dir.ok("import queens q.txt");
        for (kind, id) in [("rockse", 1), ("sudoku", 1), ("sudoku", 2), ("queens", 1)] {
            dir.run(&format!("check {kind} {id} none --save ann")).says(1, &["wrong"]);
        }
        let kept =
            || dir.sql("SELECT kind, id, player, reply, saved_at FROM attempt ORDER BY number");
        let first = kept();
        for _ in 0..12 {
            let step = STEPS[rng.below(STEPS.len())];
            done.push(step);
            // A command may refuse.
            match step.starts_with(char::is_uppercase) {
                true if rng.below(2) == 0 => drop(dir.shell("puzzles.db", step)),
                true => drop(dir.pipe(step, "sql --write -").ok()),
                false => drop(dir.run(step)),
            }
            assert!(kept().starts_with(&first), "{done:#?}");
        }
    }
}
