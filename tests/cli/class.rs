//! Marking a whole class, and answers from paper. tests/lab holds each paper's tests to their promises.

use std::fs;

use crate::workdir::Workdir;

/// A folder with a kit in `lab`, if Python is there to mark with.
fn with_lab(game: &str) -> Option<Workdir> {
    let dir = Workdir::new();
    dir.ok(&format!("{game} lab --output lab"));
    dir.tool("python3", &["--version"]).map(|_| dir)
}

fn hand_in(dir: &Workdir, student: &str, files: &[(&str, &str)]) {
    fs::create_dir_all(dir.path(&format!("work/{student}"))).unwrap();
    files.iter().for_each(|(name, text)| _ = dir.write(&format!("work/{student}/{name}"), text));
}

#[test]
fn a_class_gets_a_table_feedback_and_attempts() {
    let Some(dir) = with_lab("rockse") else { return };
    let key = |name: &str| dir.read(&format!("lab/key/{name}"));
    let [a, b, c, program, written] =
        ["0a.sql", "0b.sql", "0c.sql", "solution.py", "answers.txt"].map(key);
    let kit = dir.read("lab/student/run.py");
    let all = [
        ("0a.sql", &*a),
        ("Q0b.txt", &b),
        ("ann_0c.sql", &c),
        ("tp.py", &program),
        ("run.py", &kit),
    ];
    hand_in(
        &dir,
        "Ann",
        &[&all[..], &[("answers.txt", &format!("{written}7: a dictionary"))]].concat(),
    );
    let sloppy = program.replace("len(chemin) - 1", "min(1, len(chemin) - 1)") + "\nprint('<b>')";
    let notebook = serde_json::json!({ "cells": [{ "cell_type": "code", "source": [sloppy] }] });
    let queries = format!("-- Question 0a\n{a}\n/* 0b : sauts */\nSELECT '<i>', 1, 1");
    let answers = "question;réponse\n5a;N²-1\n8b;non\n";
    hand_in(
        &dir,
        "=Zoé",
        &[("tp.ipynb", &notebook.to_string()), ("tout.sql", &queries), ("r.csv", answers)],
    );
    hand_in(&dir, "Bob", &[]);
    hand_in(&dir, "Cy", &[("scan.pdf", "%PDF")]);

    let run = dir.run("rockse class work --lab lab --lang fr --output marks.csv");
    run.says(0, &["leave out 7, 11", "Cy has no total", "scan.pdf", "marks-feedback"]);
    let table = "student,0a,0b,0c,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,total
'=Zoé,1.0,0.0,0.0,0.5,0.5,0.0,1.0,0.5,2.5,,0.2,2.0,0.5,,1.0,0.5,1.5,1.0,14.11
Ann,1.0,1.0,1.5,0.5,0.5,1.5,1.0,1.0,2.5,,1.0,2.0,0.5,,1.0,0.5,1.5,1.0,20.0
Bob,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0,,0.0,0.0,0.0,,0.0,0.0,0.0,0.0,0.0
Cy,,,,,,,,,,,,,,,,,,,
";
    assert_eq!(dir.read("marks.csv"), table);
    let page = dir.read("marks-feedback/=Zoé.html");
    for words in ["14,11 / 20", "attendu : False\nobtenu : True", "pas de successeur", "&lt;i&gt;"]
    {
        assert!(page.contains(words), "{words} in {page}");
    }
    assert!(!page.contains("Ann") && !page.contains("<i>"));
    let kept = "SELECT verdict, credit, source FROM attempt WHERE player = '=Zoé' AND extra ->> 'question' IN ('3', '5')";
    assert_eq!(dir.sql(kept), ["wrong,0.0,work", "wrong,0.5,work"]);
    assert!(dir.rows("query players")[0].starts_with("rockse class: work,Ann,16,16,"));
    assert!(dir.rows("query most-missed")[0].contains(",question 0b,"));

    // The teacher's own scale and marks.
    dir.write("scale.csv", "question;barème\nQ0a;1,5\n7;0,5\n")
        .write("mine.csv", "élève,7,0a\nann,0.25,\nCy,0,1.5\n");
    let rows = dir.rows("rockse class work --scale scale.csv --marks mine.csv");
    assert_eq!(
        rows,
        ["'=Zoé,1.5,0.0,15.0", "Ann,1.5,0.25,17.5", "Bob,0.0,0.0,0.0", "Cy,1.5,0.0,15.0"]
    );
    let attempts = dir.sql("SELECT count(*) FROM attempt");
    dir.ok("rockse class work --scale scale.csv --marks mine.csv --output again.xlsx");
    assert_eq!(dir.sql("SELECT count(*) FROM attempt"), attempts);
    for (file, text, words) in [
        ("scale", "question,points\n16,1\n", "line 2: found the question `16`"),
        ("scale", "question,points\n1.0,1\n10,1\n1.2,1\n", "line 4: found the question `1.2`"),
        ("scale", "question,points\n1,-1\n", "expected points from 0"),
        ("marks", "student,7\nAnn,3\n", "question 7: found `3`, expected points from 0 to 1"),
        ("marks", "student,7\nDan,1\n", "found `Dan`"),
    ] {
        dir.write("bad.csv", text)
            .run(&format!("rockse class work --{file} bad.csv"))
            .says(1, &[words]);
    }
    dir.run("rockse class work --python nowhere").says(1, &["nowhere could not be run"]);
    dir.write("s.csv", "question,points\n4,1")
        .run("boggle class work --lab lab --scale s.csv")
        .says(1, &["another paper"]);
    dir.run("queens class work --lab lab/key").says(1, &["is missing"]);
}

#[test]
fn two_versions_of_an_answer_are_left_to_the_teacher() {
    let Some(dir) = with_lab("queens") else { return };
    let program = dir.read("lab/key/solution.py");
    hand_in(&dir, "Ann", &[("new.py", &program), ("old.py", "def extend(sp):\n    return []")]);
    dir.write("work/bob.py", program.replace("== 8", "== 7"));
    assert_eq!(dir.rows("queens class work"), ["Ann,5.0,5.0,,6.0,", "bob,5.0,0.0,4.0,6.0,15.0"]);
    assert!(dir.read("feedback/Ann.html").contains("new.py, old.py"));
}

#[test]
fn work_is_found_where_students_put_it() {
    let Some(dir) = with_lab("queens") else { return };
    let program = dir.read("lab/key/solution.py").replace("from given", "# from given");
    let cell = |text| serde_json::json!({ "cell_type": "code", "source": text });
    let notebook = serde_json::json!({ "cells": [cell(&*program), cell(" solve([])")] });
    hand_in(&dir, "LEE Ann", &[("a.ipynb", &notebook.to_string())]);
    hand_in(&dir, "Bob", &[("given.py", &(dir.read("lab/student/given.py") + &program))]);
    dir.write("work/Cy.zip", "PK");
    dir.write("mine.csv", "student,attack\nAnn Lee,1\n");
    let rows = ["Bob,5.0,5.0,4.0,6.0,20.0", "Cy,,,,,", "LEE Ann,1.0,5.0,4.0,6.0,16.0"];
    assert_eq!(dir.rows("queens class work --marks mine.csv"), rows);
}

#[test]
fn a_comment_on_another_query_does_not_move_an_answer() {
    let Some(dir) = with_lab("rockse") else { return };
    let [a, b, c] = ["a", "b", "c"].map(|it| dir.read(&format!("lab/key/0{it}.sql")));
    let remarked = format!("-- 0b, but sorted\n{c}");
    hand_in(&dir, "Ann", &[("0a.sql", &a), ("0b.sql", &b), ("0c.sql", &remarked)]);
    let all = format!("-- 0a\n{a}\n-- 0b\n{b}\n-- Question 0c\n{remarked}");
    hand_in(&dir, "Bob", &[("all.sql", &all)]);
    hand_in(&dir, "Cy", &[("0a.sql", &all)]);
    let rows = dir.rows("rockse class work --lab lab");
    assert!(rows.len() == 3 && rows.iter().all(|row| row.ends_with(",20.0")), "{rows:?}");
}

#[test]
fn boggle_has_the_same_kit() {
    let Some(dir) = with_lab("boggle") else { return };
    hand_in(
        &dir,
        "Ann",
        &[("a.py", &dir.read("lab/key/solution.py").replace("randint(0, 5)", "randint(1, 5)"))],
    );
    assert_eq!(dir.rows("boggle class work --lab lab"), ["Ann,,0.0,,2.0,4.0,4.0,5.0,16.67"]);
}

#[test]
fn a_weight_alone_and_a_slip_in_a_sum_earn_their_shares() {
    let dir = Workdir::with_example();
    let (best, other) =
        ("(0,0) (0,1) (0,2) (1,1) (1,2) (2,2) (3,2) (3,3)", "(0,0) (1,1) (2,2) (3,3)");
    for (answer, mark) in [
        ("-7".to_owned(), "legal,0.5"),
        ("Poids : − 7".to_owned(), "legal,0.5"),
        ("weight = -6".to_owned(), "wrong,0.0"),
        (format!("-7 {best}"), "correct,1.0"),
        (format!("Chemin : {best}; poids : -7"), "correct,1.0"),
        (best.replace(' ', " -> "), "correct,1.0"),
        (format!("{} - poids -7", best.replace(',', ";").replace(' ', "-")), "correct,1.0"),
        (format!("{} (-8)", best.replace(' ', "→")), "wrong,0.75"),
        ("-7,0".to_owned(), "legal,0.5"),
        (format!("{best} -8"), "wrong,0.75"),
        ("(-8, [(0,1),(0,1),(1,-1),(0,1),(1,0),(1,0),(0,1)])".to_owned(), "wrong,0.75"),
        (format!("-7 {other}"), "wrong,0.5"),
        ("-7 (0,0) (3,3)".to_owned(), "wrong,0.5"),
        ("9 (0,0) (3,3)".to_owned(), "wrong,0.0"),
    ] {
        dir.pipe(format!("id,answer\n1,\"{answer}\"\n"), "check rockse --answers - --save Ann")
            .ok();
        let last = "SELECT verdict, credit, malformed FROM attempt ORDER BY number DESC LIMIT 1";
        assert_eq!(dir.sql(last), [format!("{mark},0")], "{answer}");
    }
}

/// A set `exam`, dealt four to a sheet.
fn dealt(students: &str) -> Workdir {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 24 --size 4 --seed 1 --set exam --solve");
    dir.write("class.txt", "Ann Lee\nBob\nCy\n");
    dir.ok(&format!("report --worksheet --set exam --limit 4 --students {students}"));
    dir
}

/// Right answers by `player` to the first `count` puzzles of a sheet of the first deal.
fn answers(dir: &Workdir, player: &str, sheet: usize, count: usize) -> String {
    let sql = format!(
        "SELECT '{player}', id, path FROM deal JOIN rockse_result USING (id)
         WHERE sheet = {sheet} AND number = (SELECT min(number) FROM deal) ORDER BY id LIMIT {count}"
    );
    dir.sql(&sql).join("\n") + "\n"
}

/// Each player's name, puzzles, score and credit.
fn ranking(dir: &Workdir) -> Vec<String> {
    let pick =
        |row: &String| [1, 9, 11, 6].map(|at| row.split(',').nth(at).unwrap().to_owned()).join(" ");
    dir.rows("query players").iter().map(pick).collect()
}

#[test]
fn blanks_count_and_a_classmates_puzzle_does_not() {
    let dir = dealt("class.txt");
    dir.ok("report --worksheet --set exam --limit 4 --students class.txt");
    assert_eq!(dir.sql("SELECT count(*), count(DISTINCT number) FROM deal"), ["12,1"]);
    let rows = [
        answers(&dir, "LEE ann", 1, 1),
        answers(&dir, "LEE ann", 3, 2),
        answers(&dir, "Bob", 2, 3),
        answers(&dir, "Bob", 2, 1),
    ];
    dir.write("answers.csv", format!("student,id,answer\n{}", rows.concat()));
    let listed = dir.run("check rockse --answers answers.csv").says(1, &["2 of 7"]).stdout;
    assert_eq!(listed.matches("was not dealt to `Ann Lee`").count(), 2);
    let saved = ["Ann Lee,1,1,0,0,0,0.25,3", "Bob,4,4,0,0,0,0.75,1"];
    assert_eq!(dir.rows("check rockse --answers answers.csv --save"), saved);
    let expected = ["Bob 4 0.75 0.75", "Ann Lee 4 0.25 0.25", "Cy 4 0.0 0.0"];
    assert_eq!(ranking(&dir), expected);

    // Neither marking again nor another deal changes that.
    dir.ok("check rockse --again");
    assert_eq!(dir.sql("SELECT count(*) FROM attempt WHERE verdict = 'unmarked'"), ["2"]);
    for seed in 1..=5 {
        dir.ok(&format!(
            "report --worksheet --set exam --limit 4 --students class.txt --seed {seed}"
        ));
        assert_eq!(ranking(&dir), expected);
    }
    assert_eq!(dir.rows("query players")[1].split(',').nth(7), Some("2"));
    dir.ok("sql --write \"DELETE FROM deal WHERE player = 'Cy'\"");
    assert_eq!(ranking(&dir), expected[..2]);
    dir.ok("remove --set exam");
    assert_eq!(dir.sql("SELECT count(*) FROM deal_log"), ["0"]);
}

#[test]
fn a_sheet_with_no_name_is_that_of_whoever_answers_it() {
    let dir = dealt("6");
    let model = String::from_iter((1..=6).map(|sheet| answers(&dir, "model", sheet, 2)));
    let rows =
        [answers(&dir, "Ann", 1, 2), answers(&dir, "Ann", 2, 1), answers(&dir, "Bob", 2, 3), model];
    dir.pipe(format!("student,id,answer\n{}", rows.concat()), "check rockse --answers - --save")
        .ok();
    assert_eq!(ranking(&dir), ["Bob 4 0.75 0.75", "model 24 0.5 1.0", "Ann 4 0.5 0.5"]);
}

#[test]
fn exam_grids_meet_each_demand() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 30 --size 5 --unique --bonus-matters --greedy-fails 2 --seed 1 --set a --solve");
    let counts = "SELECT DISTINCT optimal_paths, count_is_exact FROM rockse_result";
    assert_eq!(dir.sql(counts), ["1,1"]);
    assert_eq!(dir.sql("SELECT count(*) FROM Bonus WHERE i = j AND i IN (0, 4)"), ["0"]);
    dir.ok("verify --deep");
    for horizon in [1, 2] {
        dir.ok(&format!("solve --method greedy --horizon {horizon}"));
    }
    let optima = "SELECT id, weight FROM rockse_result WHERE method = 'exact'";
    let before = dir.sql(optima);
    let as_good = format!(
        "SELECT count(*) FROM rockse_result JOIN ({optima}) USING (id, weight) WHERE method = 'greedy' AND status = 'best_found'"
    );
    assert_eq!(dir.sql(&as_good), ["0"]);
    dir.ok("sql --write 'DELETE FROM Bonus'");
    dir.ok("solve");
    assert!(before.len() == 30 && before.iter().zip(dir.sql(optima)).all(|(old, new)| *old != new));
    dir.run("generate rockse --count 1 --size 2 --bonus-cells 1 --greedy-fails 3")
        .says(1, &["no grid with --greedy-fails 3"]);
    dir.run("generate rockse --count 1 --bonus-cells 0 --bonus-matters")
        .says(2, &["--bonus-cells"]);
}

#[test]
fn counts_of_optimal_paths_are_proved_again() {
    let dir = Workdir::new();
    let grids = "[[1,5,5],[5,-1,5],[5,5,1]]\n[[1,0,0],[5,0,5],[5,5,1]]\n[[1,-5,1],[1,1,1]]\n";
    dir.pipe(grids, "import rockse - --layout lines --jumps [(0,1),(1,0),(0,-1),(-1,0)] --solve")
        .ok();
    let results =
        dir.sql("SELECT status, weight, optimal_paths, count_is_exact FROM rockse_result");
    assert_eq!(results, ["solved,11,4,1", "solved,7,2,0", "unsupported,,,"]);
    assert!(
        dir.sql("SELECT detail FROM rockse_result WHERE id = 3")[0]
            .contains("weighs -4 each time round")
    );
    dir.ok("generate rockse --count 200 --size 5 --seed 1 --solve");
    dir.ok("verify --deep");
    for wrong in [3, 5] {
        let edit = format!("UPDATE rockse_outcome SET optimal_paths = {wrong} WHERE id = 1");
        let Some(_) = dir.shell("puzzles.db", &edit) else { return };
        assert!(dir.run("verify --deep").says(1, &[]).stdout.contains(" 4 optimal paths"));
    }
}
