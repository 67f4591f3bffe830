//! Stored queries and users' SQL.

use std::fs;
use std::io::Read;

use crate::workdir::{Run, Workdir, interrupt};

#[test]
fn every_file_in_queries_is_listed_and_described() {
    let dir = Workdir::new();
    let listed: serde_json::Value =
        serde_json::from_str(&dir.ok("query --list --format json")).unwrap();
    let listed = listed.as_array().unwrap();
    assert_eq!(listed.len(), fs::read_dir("queries").unwrap().count());
    for query in listed {
        let [name, parameters, answers] =
            ["name", "parameters", "answers"].map(|key| query[key].as_str().unwrap());
        let sql = fs::read_to_string(format!("queries/{name}.sql")).unwrap();
        assert!(!answers.is_empty(), "{name}");
        assert_eq!(dir.ok(&format!("query --show {name}")), sql);
        let names: Vec<_> = parameters
            .split_whitespace()
            .map(|word| word.trim_start_matches('[').split('=').next().unwrap())
            .collect();
        assert!(names.iter().all(|parameter| sql.contains(&format!("-- :{parameter} "))), "{name}");
    }
}

#[test]
fn parameters_are_bound_and_checked() {
    let dir = Workdir::with_example();
    dir.run("query rockse-successors id0=1 i0=0")
        .says(1, &["no value for `j0`", "id0=", "i0=", "j0="]);
    dir.run("query rockse-cells grid=1").says(1, &["unknown parameter `grid`", "id0="]);
    assert_eq!(dir.rows("query rockse-cells id=ex"), dir.rows("query rockse-cells id0=1"));
    dir.run("query rockse-cells id0=9").says(1, &["id0: no rockse puzzle"]);
    dir.run("query rockse-summary set=typo").says(1, &["no set `typo`"]);
    dir.run("query boggle-best limit=ten").says(1, &["limit: found `ten`"]);
    dir.run("query rockse-cell id0=1").says(1, &["did you mean `rockse-cells`"]);
    assert!(dir.rows("sql 'SELECT * FROM Cases WHERE i = :i' 'i=0 OR 1'").is_empty());
    assert_eq!(
        dir.rows(
            "sql 'SELECT typeof(:a), typeof(:b), typeof(:c), typeof(:d)' a=-3 b=2.5 c=007 d=1e3"
        ),
        ["integer,real,text,text"]
    );
    dir.run("sql 'SELECT 1,\n  nope'").says(1, &["line 2, column 3", "no such column: nope"]);
    assert_eq!(
        dir.sql("SELECT sqrt(16), floor(2.5), ceil(3), pow(2, 10), ln(0), log(2, 8)"),
        ["4.0,2.0,3,1024.0,,3.0"]
    );
}

#[test]
fn a_students_query_runs_as_the_paper_writes_it_and_is_compared() {
    let dir = Workdir::with_example();
    let answer = "SELECT code_saut, i AS i_dest, j AS j_dest, penalite FROM Saut s JOIN Cases c
        ON c.id_grille = s.id_grille AND i = i0 + delta_i AND j = J0 + delta_j WHERE s.id_grille = id0 ORDER BY 1 DESC;";
    dir.write("b.sql", answer);
    assert_eq!(dir.rows("query --file b.sql id0=1 i0=0 j0=0"), ["3,1,1,-2", "1,0,1,-4"]);
    dir.run("query --file b.sql id0=1").says(1, &["`i0` or `j0`"]);
    let compare = "query --file b.sql --compare rockse-successors id0=1 i0=0 j0=0";
    assert!(dir.ok(compare).contains("matches rockse-successors: 2 rows"));
    dir.write("b.sql", answer.replace("+ delta_j", "- delta_j"))
        .run(compare)
        .says(1, &["2 rows missing", "1 row not expected"]);
    dir.write("a.sql", "SELECT i, j, penalite FROM Cases WHERE id_grille = :id0 ORDER BY j, i");
    dir.run("query --file a.sql --compare rockse-cells id0=1").says(1, &["not their order"]);
}

#[test]
fn a_saved_query_wins_over_a_built_in_one() {
    let dir = Workdir::with_example();
    dir.write("q.sql", "SELECT nom FROM Grille WHERE id_grille = id0")
        .ok("query --file q.sql --save rockse-cells");
    assert_eq!(dir.rows("query rockse-cells id0=1"), ["ex"]);
    dir.ok("query --forget rockse-cells");
    assert_eq!(dir.rows("query rockse-cells id0=1").len(), 16);
    dir.write("q.sql", "SELEC").run("query --file q.sql --save broken").says(1, &["syntax error"]);
}

#[test]
fn sql_without_write_changes_no_file() {
    let dir = Workdir::with_example();
    let before = (dir.files(), fs::read(dir.path("puzzles.db")).unwrap());
    for sql in [
        "DELETE FROM Cases",
        "DELETE FROM Cases RETURNING i",
        "SELECT 1; DROP TABLE Saut",
        "VACUUM",
        "VACUUM INTO 'copy.db'",
        "ATTACH 'other.db' AS other",
        "PRAGMA journal_mode = WAL",
        "PRAGMA query_only = OFF; DELETE FROM Cases",
        "PRAGMA user_version = 5",
    ] {
        dir.pipe(sql, "sql -").says(1, &["--write"]);
        dir.pipe(sql, "query --file -").says(1, &["--write"]);
    }
    assert!(before == (dir.files(), fs::read(dir.path("puzzles.db")).unwrap()));
    assert_eq!(dir.sql("PRAGMA table_info(Saut)").len(), 4);
}

#[test]
fn writes_are_made_together_or_not_at_all() {
    let dir = Workdir::with_example();
    dir.run("sql --write 'DELETE FROM Saut; INSERT INTO Cases VALUES (99, 0, 0, 0)'")
        .says(1, &["FOREIGN KEY"]);
    dir.run("sql --write 'BEGIN; DELETE FROM Saut'").says(1, &["never commits"]);
    assert_eq!(dir.sql("SELECT count(*) FROM Saut"), ["3"]);
    dir.run("sql --write 'DELETE FROM Saut WHERE code_saut > :n' n=1").says(0, &["changed 2 rows"]);
}

#[test]
fn ctrl_c_stops_a_runaway_query() {
    let dir = Workdir::with_example();
    let endless = "SELECT 'started'; WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT count(*) FROM n";
    for flag in ["", "--write"] {
        let mut child = dir.spawn(&format!("sql \"{endless}\" {flag}"));
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 1]).unwrap();
        interrupt(&child);
        Run::of(child).says(130, &[]);
    }
}
