//! Marking a class's SQL and programs.

use std::fs;

use crate::workdir::Workdir;

const JOIN: &str = "FROM Saut s JOIN Cases d ON d.id_grille = s.id_grille AND d.i = i0 + delta_i AND d.j = j0 + delta_j";
const ORIGIN: &str =
    "JOIN Cases o ON o.id_grille = s.id_grille AND o.i = i0 AND o.j = j0 WHERE s.id_grille = id0";

/// Each file's name, verdict and detail.
fn marks(dir: &Workdir, line: &str) -> Vec<[String; 3]> {
    let rows: Vec<serde_json::Value> =
        serde_json::from_str(&dir.run(&format!("rockse mark {line} --format json")).stdout)
            .unwrap();
    rows.iter()
        .map(|row| ["file", "verdict", "detail"].map(|key| row[key].as_str().unwrap().to_owned()))
        .collect()
}

#[test]
fn labelled_answers_get_their_labels_under_any_seed() {
    let dir = Workdir::new();
    for file in fs::read_dir("tests/sql-answers").unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        fs::create_dir_all(dir.path(&name[..2])).unwrap();
        dir.write(&format!("{}/{name}", &name[..2]), fs::read(file.path()).unwrap());
    }
    for seed in 0..4 {
        let all = ["0a", "0b", "0c"]
            .map(|question| marks(&dir, &format!("{question} {question} --seed {seed}")))
            .concat();
        assert_eq!(all.len(), 14);
        for [file, verdict, detail] in all {
            let expected = match () {
                () if file.contains("right") => "correct",
                () if file.contains("typo") || file.contains("runaway") => "error",
                () => "wrong",
            };
            assert_eq!(verdict, expected, "{file}: {detail}");
        }
    }
    dir.run("rockse mark 0a 0a").says(1, &["not correct: 3 of 5"]);
    assert_eq!(dir.files(), ["0a", "0b", "0c"]);
}

#[test]
fn what_the_question_allows_is_right_and_each_mistake_is_named() {
    let (dir, cost) = (Workdir::new(), "o.penalite + d.penalite");
    let cells = "SELECT i, j, penalite FROM Cases WHERE id_grille = :ID0";
    for (question, sql, verdict, words) in [
        ("0a", "\u{feff}```sql\r\nSELECT\u{a0}penalite p, j b, i a FROM Cases WHERE id_grille = @id0 ORDER BY 3, 2;;\r\n```".to_owned(), "correct", ""),
        ("0a", format!("{cells} ORDER BY i"), "wrong", "not sorted"),
        ("0a", format!("{cells} ORDER BY 100 * i + j"), "wrong", "not sorted"),
        ("0a", format!("{cells} GROUP BY i, j"), "wrong", "no ORDER BY"),
        ("0a", format!("{cells} AND penalite > 0 ORDER BY i, j"), "wrong", "got no row"),
        ("0a", "SELECT i, j FROM Cases WHERE id_grille = id0 ORDER BY 1, 2".to_owned(), "wrong", "found the columns i, j"),
        ("0b", format!("SELECT code_saut c, penalite, j, i {JOIN} WHERE s.id_grille = id0"), "correct", ""),
        ("0b", format!("SELECT j i_dest, i j_dest, code_saut {JOIN} WHERE s.id_grille = id0"), "wrong", "not expected"),
        ("0b", "SELECT DISTINCT i, j, code_saut FROM Saut s, Cases WHERE s.id_grille = id0 AND i = i0 + delta_i AND j = j0 + delta_j".to_owned(), "wrong", "expected no row"),
        ("0b", format!("SELECT i, j, code_saut {JOIN}, Grille WHERE s.id_grille = id0"), "wrong", "repeated"),
        ("0c", format!("SELECT *, {cost} x {JOIN} {ORIGIN} ORDER BY x, code_saut DESC LIMIT 1"), "correct", ""),
        ("0c", format!("SELECT d.i, d.j, code_saut, min({cost}) {JOIN} {ORIGIN}"), "wrong", "NULL"),
        ("0c", format!("SELECT d.i, d.j, code_saut, d.penalite {JOIN} {ORIGIN} ORDER BY 4 LIMIT 1"), "wrong", "cheapest"),
        ("0c", format!("SELECT d.i, d.j, code_saut, {cost} {JOIN} {ORIGIN} ORDER BY abs({cost}) LIMIT 1"), "wrong", "cheapest"),
        ("0c", format!("WITH a(i, j, s, c) AS (SELECT d.i, d.j, code_saut, {cost} {JOIN} {ORIGIN}) SELECT * FROM a WHERE c = (SELECT min(c) FROM a)"), "wrong", "more than one"),
        ("0a", "DELETE FROM Cases".to_owned(), "error", "more than read"),
        ("0a", "ATTACH 'x.db' AS x".to_owned(), "error", "more than read"),
        ("0a", "VACUUM INTO 'x.db'".to_owned(), "error", "more than read"),
        ("0a", format!("{cells}; {cells}"), "error", "one query"),
        ("0a", "-- later".to_owned(), "error", "no SQL"),
        ("0a", "SELECT zeroblob(1e9) || '', 1, 1".to_owned(), "error", "memory ran out"),
        ("0a --timeout 0.2", "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT count(*) FROM n".to_owned(), "error", "time ran out"),
    ] {
        let [_, found, detail] = &marks(dir.write("a.sql", &sql), &format!("{question} a.sql"))[0];
        assert!(found == verdict && detail.contains(words), "{sql}: {found}, {detail}");
        assert!(detail.len() < 330, "the counterexample is not small: {detail}");
    }
    assert_eq!(dir.files(), ["a.sql"]);
}

#[test]
fn compare_accepts_a_tie_and_obeys_the_format() {
    let dir = Workdir::new();
    dir.pipe("[[0,1,9],[1,5,9]]\n", "import rockse - --jumps [(0,1),(1,0),(1,1)]").ok();
    let compare = |order: &str| {
        dir.write("c.sql", format!("SELECT d.i, d.j, code_saut, o.penalite + d.penalite x {JOIN} {ORIGIN} ORDER BY {order} LIMIT 1"));
        dir.run("query --file c.sql --compare rockse-best-successor id0=1 i0=0 j0=0 --format csv")
    };
    assert_eq!(
        compare("x, code_saut DESC").ok(),
        "file,reference,verdict,rows,detail\nc.sql,rockse-best-successor,correct,1,\n"
    );
    assert!(compare("x DESC").says(1, &["differs"]).stdout.contains(",wrong,1,"));
}

#[test]
fn check_reads_the_papers_forms_and_marks_against_a_method() {
    let dir = Workdir::with_example();
    dir.pipe(
        "name,grid\nwall,\"[[1,None],[None,1]]\"\ntie,\"[[0,1],[1,0]]\"\n",
        "import rockse - --jumps [(0,1),(1,0)] --set r",
    )
    .ok();
    dir.pipe("4\n3\n", "import queens - --set q").ok();
    dir.pipe("ca/ts\n", "import boggle - --lexicon en --set b").ok();
    dir.ok("generate halma --u0 1 --size 15 --pawns 20 --jumps short");
    let greedy =
        dir.ok("rockse greedy ex").lines().next().unwrap().replace("(poids, sauts) = ", "");
    let words = dir.rows("answer boggle ca/ts --lexicon en")[0]
        .split(',')
        .nth(6)
        .unwrap()
        .replace(' ', "', '");
    for (command, answer, verdict) in [
        ("rockse ex", "(-7, [(0, 1), (0, 1), (1, -1), (0, 1), (1, 0), (1, 0), (0, 1)])", "correct"),
        ("rockse ex", "(-8, [(0, 1), (0, 1), (1, -1), (0, 1), (1, 0), (1, 0), (0, 1)])", "wrong"),
        ("rockse ex", &greedy, "legal"),
        ("rockse ex --method greedy --horizon 2", &greedy, "correct"),
        ("rockse ex --method greedy --horizon 3", &greedy, "wrong"),
        ("rockse ex --method exhaustive --horizon 2", "(-8, [(0,1),(0,1)])", "correct"),
        ("rockse ex --method exhaustive --horizon 2", "(-2, [(0,1)])", "wrong"),
        ("rockse tie --method greedy --horizon 1", "(1, [(1,0),(0,1)])", "correct"),
        ("rockse tie --method greedy --horizon 1", "(1, [(0,1),(1,0)])", "correct"),
        ("rockse tie --method greedy", "(INFINI, [])", "wrong"),
        ("rockse wall --method greedy", "(inf, [])", "correct"),
        ("rockse wall", "(INFINI, [])", "correct"),
        ("rockse wall", "(1000000, [])", "correct"),
        ("rockse wall", "[]", "correct"),
        ("rockse ex", "[]", "wrong"),
        ("rockse tie --extract", "I get (1, [(0,1), (1,0)]) in the end.", "correct"),
        ("queens 1", "2", "correct"),
        ("queens 1", "3", "wrong"),
        ("queens 2", "[]", "correct"),
        ("queens 1", "[['b1', 'd2', 'a3', 'c4'], ['c1', 'a2', 'd3', 'b4']]", "correct"),
        ("queens 1", "b1 d2 a3 c4, c1 a2 d3 b4", "correct"),
        ("queens 1", "[['b1', 'd2', 'a3', 'c4']]", "legal"),
        ("queens 1", "b1 d2 a3 c4\nd2 b1 a3 c4", "wrong"),
        ("queens 1 --method all", "b1 d2 a3 c4", "legal"),
        ("boggle 1", &format!("{{'{words}'}}"), "correct"),
        ("boggle 1", "set()", "legal"),
        ("halma 1 --method a", "(138, 66)", "correct"),
        ("halma 1 --method b", "138", "wrong"),
        ("halma 1 --method c", "143", "correct"),
    ] {
        let (puzzle, flags) = command
            .split_once(" --")
            .map_or((command, String::new()), |(a, b)| (a, format!("--{b}")));
        let run = dir.pipe(answer, &format!("check {puzzle} - {flags} --format csv"));
        assert!(run.stdout.contains(&format!(",{verdict},")), "{command} {answer}: {run:?}");
    }
    dir.run("check rockse ex [] --horizon 2").says(2, &["--method"]);
}

#[test]
fn each_halma_sheet_is_marked_against_its_own_u0() {
    let dir = Workdir::new();
    let sheet = "élève;u0;question;n;p;jumps;réponse
Ann;1;4;;;;51997 45024
Bob;2;4;;;;51997 45024
Ann;1;2;;;;28 820
Ann;1;Q11;15;20;petits;138 / 66
Ann;1;5;15;20;;23 (12,3)
Ann;1;7;9;9;;1
";
    dir.write("class.csv", sheet);
    for command in ["halma mark class.csv", "check halma --answers class.csv"] {
        let marks = dir.run(&format!("{command} --format csv")).says(1, &["2 of 6"]).stdout;
        let verdicts = marks.lines().skip(1).map(|row| row.split(',').nth(4).unwrap());
        assert!(
            verdicts.eq(["correct", "wrong", "correct", "correct", "correct", "unmarked"]),
            "{marks}"
        );
    }
    let own = dir.ok("halma answers --u0 7 --question 6 --question 10 --question 13 --format csv");
    let rows = own
        .lines()
        .zip(["u0"].into_iter().chain(["7"].into_iter().cycle()))
        .map(|(row, u0)| format!("{u0},{row}\n"));
    dir.pipe(rows.collect::<String>(), "halma mark -").ok();
}
