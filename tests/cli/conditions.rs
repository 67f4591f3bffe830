//! `--where` and `--stratify` choose the rows that the user means, or refuse.

use crate::workdir::Workdir;

const RATED: &str = "name,n,rating\nlow,4,2\nhigh,5,7.5\nword,6,unrated\nnone,7,\n";

fn imported(file: &str) -> Workdir {
    let dir = Workdir::new();
    dir.write("a.csv", file).ok("import queens a.csv");
    dir
}

#[track_caller]
fn chosen(dir: &Workdir, condition: &str) -> String {
    dir.rows(&format!("export queens --columns name --where=\"{condition}\"")).join(" ")
}

#[test]
fn a_word_is_neither_above_nor_below_a_number() {
    let dir = imported(RATED);
    for value in [
        "extra ->> 'rating'",
        "extra->>'$.rating'",
        "json_extract(extra, '$.rating')",
        "(extra ->> 'rating')",
        "nullif(extra ->> 'rating', 0)",
        "CASE WHEN n > 0 THEN extra ->> 'rating' END",
        "(SELECT value FROM json_each(extra))",
    ] {
        for (condition, names) in [
            ("X > 5", "high"),
            ("X>=7.5", "high"),
            ("5 < X", "high"),
            ("X <= 5", "low"),
            ("NOT X < 5", "high"),
            ("X BETWEEN 1 AND 5", "low"),
            ("X NOT BETWEEN 1 AND 5", "high"),
            ("6 BETWEEN 0 AND X", "high"),
            ("X > n AND n > 0", "high"),
            ("n = 7 OR X /* > 1 */ > 5", "high none"),
            ("iif(X > 5, 1, 0)", "high"),
            ("X * 2 < 1e+1", "low"),
            ("-X > -5", "low"),
            ("round(X) < 5", "low"),
            ("CAST(X AS REAL) < 5", "low"),
            ("X <> 2", "high word"),
            ("X = 'unrated'", "word"),
            ("X IN (2, 'unrated')", "low word"),
            ("X > 'm'", "word"),
            ("CAST(X AS TEXT) > '5'", "high word"),
            ("X || '<' = '2<'", "low"),
        ] {
            let condition = condition.replacen('X', value, 1);
            assert_eq!(chosen(&dir, &condition), names, "{condition}");
        }
    }
}

#[test]
fn every_command_takes_the_same_rows() {
    let (dir, condition) = (imported(RATED), "--where \"extra ->> 'rating' > 5\"");
    dir.ok(&format!("solve queens {condition}"));
    assert_eq!(dir.sql("SELECT name FROM queens_result"), ["high"]);
    dir.run(&format!("subset queens --into b {condition}")).says(0, &["added 1"]);
    dir.run("split a --into c=0.5,d=0.5 --stratify \"extra ->> 'rating' > 5\"")
        .says(0, &["NULL for 2 of the 4"]);
    dir.ok(&format!("remove queens {condition}"));
    assert_eq!(dir.sql("SELECT name FROM puzzle WHERE set_name = 'a'"), ["low", "word", "none"]);
}

#[test]
fn text_that_may_stand_for_a_number_is_refused() {
    let dir = imported("name,n,rating\nhigh,5,9\ncode,4,007\n");
    for (condition, text) in
        [("extra ->> 'rating' > 5", "`007`"), ("extra ->> 'rating' < '5'", "`5`")]
    {
        dir.run(&format!("remove queens --where \"{condition}\""))
            .says(1, &[text, "is compared with the number"]);
    }
    assert_eq!(chosen(&dir, "CAST(extra ->> 'rating' AS REAL) > 5"), "high code");
    assert_eq!(
        chosen(&dir, "typeof(extra ->> 'rating') <> 'text' AND extra ->> 'rating' > 5"),
        "high"
    );
}

#[test]
fn a_slip_that_sql_would_pass_over_is_refused() {
    let dir = imported("name,n,rating\n2,4,12\n10,5,007\nlast,6,\n");
    dir.ok("sql --write 'CREATE TABLE bad (pid); INSERT INTO bad VALUES (1)'");
    for (condition, words) in [
        ("name < 5", "is compared with the number"),
        ("name BETWEEN 1 AND 5", "is compared with the number"),
        ("extra ->> 'rating' <> '12'", "is compared with the number"),
        ("'12' = extra ->> 'rating'", "is compared with the number"),
        ("extra ->> 'rating' NOT IN ('007', '12')", "is compared with the number"),
        ("extra ->> 'ratng' IS NULL", "did you mean `rating`"),
        ("json_extract(extra, '$.Rating') IS NULL", "did you mean `rating`"),
        ("id IN (SELECT id FROM bad)", "`bad` has no column `id`"),
    ] {
        dir.run(&format!("remove queens --where \"{condition}\"")).says(1, &[words]);
    }
    for (condition, names) in [
        ("CAST(name AS INTEGER) < 5", "2"),
        ("name = 10 OR name > 'k'", "10 last"),
        ("extra ->> 'rating' IN ('007', 12)", "2 10"),
        ("(extra ->> 'rating', n) = (12, 4)", "2"),
        ("(extra ->> 'rating', n) IN (VALUES (12, 4))", "2"),
        ("extra ->> 'tag' IS NULL", "2 10 last"),
        ("id NOT IN (SELECT pid FROM bad)", "10 last"),
    ] {
        assert_eq!(chosen(&dir, condition), names, "{condition}");
    }
}

#[test]
fn a_condition_with_a_query_of_its_own_chooses_the_same_rows_in_every_job() {
    let dir = imported(&format!("n\n{}", "4\n5\n6\n".repeat(1000)));
    dir.ok("sql --write \"UPDATE queens_position SET set_name = 'b' WHERE id % 2 = 0\"");
    let condition = "--where 'id IN (SELECT id FROM queens_position WHERE n = 5 AND id > 700)'";
    dir.ok(&format!("solve queens {condition}"));
    assert_eq!(
        dir.sql("SELECT count(*), min(n), max(n), min(id) FROM queens_result"),
        ["767,5,5,701"]
    );
    assert_eq!(
        dir.rows(&format!("export queens --columns n,status {condition}")),
        ["5,solved"; 767]
    );
    dir.run(&format!("remove queens --set b {condition}")).says(0, &["383"]);
    assert!(dir.rows("export queens --where 'id IN (SELECT 0)'").is_empty());
}

#[test]
fn an_unknown_name_in_double_quotes_is_an_error() {
    let (dir, words) = (imported(RATED), ["no such column", "size"]);
    dir.run("remove queens --where '\"size\" > 30'").says(1, &words);
    dir.run("split a --into b=1,c=99 --stratify '\"size\"'").says(1, &words);
    for command in ["sql -", "sql --write -", "query --file -", "shell", "shell --write"] {
        dir.pipe("SELECT id FROM puzzle WHERE \"size\" > 30;", command).says(1, &words);
    }
    dir.pipe("CREATE TABLE t (x CHECK (\"size\" > 0))", "sql --write -").says(1, &words);
    dir.write("q.sql", "SELECT i, j, \"size\" FROM Cases WHERE id_grille = id0 ORDER BY i, j");
    assert!(dir.run("rockse mark 0a q.sql").says(1, &[]).stdout.contains(words[0]));
    assert_eq!(dir.sql("SELECT count(\"name\") FROM puzzle"), ["4"]);
}
