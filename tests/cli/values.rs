//! Names, numbers and missing values, which must mean what they seem to.

use crate::formats::{edit_as_it_is, restored};
use crate::workdir::Workdir;

/// A field, and what SQL makes of it.
const FIELDS: [(&str, &str); 22] = [
    ("", "NULL"),
    ("NA", "NULL"),
    ("#N/A", "NULL"),
    ("nan", "NULL"),
    ("7", "7"),
    ("+7", "7"),
    ("\u{2212}7", "-7"),
    ("4.50", "4.5"),
    (".5", "0.5"),
    ("1,5", "1.5"),
    ("0,125", "0.125"),
    ("1e-05", "0.00001"),
    ("2.5E+3", "2500.0"),
    ("0.3333333333333333", "0.3333333333333333"),
    ("1,500", "'1,500'"),
    ("007", "'007'"),
    ("12345678901234567890", "'12345678901234567890'"),
    ("+33612345678", "'+33612345678'"),
    ("31e42", "'31e42'"),
    ("1e+999", "'1e+999'"),
    ("1,2,3", "'1,2,3'"),
    ("Nancy", "'Nancy'"),
];

fn with_fields() -> Workdir {
    let (dir, rows) = (Workdir::new(), FIELDS.map(|(field, _)| format!("4;{field}\n")));
    dir.write("rated.csv", format!("n;rating\n{}", rows.concat()));
    dir
}

#[track_caller]
fn assert_fields_are_typed(dir: &Workdir) {
    for (id, (field, value)) in (1..).zip(FIELDS) {
        let same =
            format!("SELECT extra ->> 'rating' IS {value} FROM queens_puzzle WHERE id = {id}");
        assert_eq!(dir.sql(&same), ["1"], "{field}");
    }
}

#[test]
fn missing_values_are_null_and_numbers_are_numbers() {
    let dir = with_fields();
    dir.run("import queens rated.csv").says(0, &["`1,500` in the column `rating`"]);
    assert_fields_are_typed(&dir);
    for file in ["out.csv", "out.json"] {
        dir.ok(&format!("export queens --output {file}"));
        dir.run(&format!("import queens {file} --set rated")).says(0, &["nothing added"]);
    }
    dir.pipe("{\"n\":4,\"x\":null}\n{\"n\":5,\"x\":6e0}\n", "import queens -").ok();
    assert_eq!(dir.rows("export queens --where \"extra ->> 'x' > 5\"").len(), 1);
}

#[test]
fn thousands_are_read_only_where_they_could_be_nothing_else() {
    for (field, value, has_note) in [
        ("1,200.5", "1200.5", false),
        ("-1.200,5", "-1200.5", false),
        ("1\u{202F}200\u{202F}000", "1200000", false),
        ("612 345 678", "'612 345 678'", true),
        ("192.168.100.200", "'192.168.100.200'", true),
        ("1,20.5", "'1,20.5'", false),
        ("06 123", "'06 123'", false),
    ] {
        let dir = Workdir::new();
        let run = dir.pipe(format!("n;a\n4;{field}\n"), "import queens -").says(0, &[]);
        assert_eq!(run.stderr.contains("set apart"), has_note, "{run:?}");
        assert_eq!(
            dir.sql(&format!("SELECT extra ->> 'a' IS {value} FROM puzzle")),
            ["1"],
            "{field}"
        );
    }
}

#[test]
fn a_string_with_a_comma_comes_back_from_an_export_to_csv() {
    let dir = Workdir::new();
    dir.pipe("{\"n\":4,\"cell\":\"3,10\"}\n", "import queens -").ok();
    dir.pipe(dir.ok("export queens --format csv"), "import queens - --set again").ok();
    assert_eq!(dir.sql("SELECT extra ->> 'cell' = '3,10' FROM puzzle"), ["1", "1"]);
}

#[test]
fn the_upgrade_gives_the_rows_of_format_6_their_values() {
    let fill = |dir: &Workdir| {
        // What the release 47783c7 stores for this file.
        let mut old = "DELETE FROM queens_puzzle; UPDATE puzzle_set SET name = 'old ' || name;
            INSERT INTO puzzle_set VALUES (99, 'queens', 'rated', 1, 22, 22, '[\"rating\"]');"
            .to_owned();
        for (id, (field, _)) in (1..).zip(FIELDS) {
            let value = if ["7", "4.50"].contains(&field) {
                field.to_owned()
            } else {
                format!("\"{field}\"")
            };
            old += &format!(
                "INSERT INTO queens_puzzle (id, set_id, position, extra, n, queens)
                 VALUES ({id}, 99, {id}, '{{\"rating\":{value}}}', 4, '');"
            );
        }
        old += "INSERT INTO set_source VALUES (99, 'bc02a8e73ce2031b2509350876e87e6c')";
        edit_as_it_is(dir, &old);
    };
    let dir = restored("6");
    fill(&dir);
    dir.write("rated.csv", with_fields().read("rated.csv"));
    assert_fields_are_typed(&dir);
    dir.run("import queens rated.csv").says(0, &["nothing added"]);

    // A file of format 10 has such rows only if it began in format 6.
    for (began, value) in [("applied_on", "text"), ("'2026-01-01T00:00:00Z'", "null")] {
        let dir = restored("10");
        fill(&dir);
        edit_as_it_is(
            &dir,
            &format!("UPDATE refinery_schema_history SET applied_on = {began} WHERE version <= 6"),
        );
        assert_eq!(
            dir.sql("SELECT typeof(extra ->> 'rating') FROM queens_puzzle WHERE id = 2"),
            [value]
        );
    }
}

#[test]
fn a_padded_number_is_a_name_before_it_is_an_id() {
    let dir = Workdir::new();
    dir.pipe("name,n\n002,4\n001,5\n1,6\n", "import queens -").ok();
    assert!(dir.rows("check queens 002 'b1 d2 a3 c4'")[0].starts_with("1,correct"));
    let sheet =
        dir.pipe("002,x\n001,x\n1,x\n003,x\n2.0,x\n", "check queens --answers - --format csv");
    let ids: Vec<_> =
        sheet.stdout.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect();
    assert_eq!(ids, ["1", "2", "1", "3", "2"]);
}

#[test]
fn a_students_query_takes_a_grids_name() {
    let dir = Workdir::with_example();
    dir.write("q.sql", "SELECT i, j, penalite FROM Cases WHERE id_grille = id0");
    assert_eq!(dir.rows("query --file q.sql id0=ex"), dir.rows("query rockse-cells id0=1"));
    dir.run("query --file q.sql id0=typo").says(1, &["id0: no rockse puzzle"]);
}

#[test]
fn maths_functions_agree_with_the_shells() {
    let dir = Workdir::with_example();
    let values = "3, -2.5, 0, 1, 0.5, '3', ' 4 ', '2.5', '1e2', '5.', '3x', 'inf', 'nan', '', x'33', NULL, 1e308";
    let values = format!("WITH v(x) AS (VALUES ({}))", values.replace(", ", "), ("));
    let unary = "floor ceil ceiling trunc ln log log10 log2 sqrt exp sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh degrees radians";
    let unary = unary.split(' ').map(|name| format!("{name}(a.x)"));
    // The shell takes anything for a number as the second argument of `log`.
    let binary =
        ["pow(a.x, b.x)", "power(a.x, b.x)", "mod(a.x, b.x)", "atan2(a.x, b.x)", "log(a.x, 8)"];
    for call in unary.chain(binary.map(str::to_owned)) {
        let shown = format!("typeof({call}) || ' ' || printf('%.9e', {call})");
        let sql = format!("{values} SELECT {shown} FROM v AS a, v AS b");
        let Some(theirs) = dir.shell("puzzles.db", &sql) else { return };
        let ours = dir.sql(&sql);
        assert_eq!(
            ours.iter().zip(theirs.lines()).enumerate().find(|(_, (a, b))| a != b),
            None,
            "{call}"
        );
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let dir = Workdir::new();
    for cut in
        ["[{\"n\":4}", "[{\"n\":4},", "[\n{\"n\":4},\n{\"n\":5}\n", "[{\"n\":4}]\n[{\"n\":5}"]
    {
        dir.pipe(cut, "import queens - --skip-bad").says(1, &["never closed"]);
    }
    dir.pipe("[{\"n\":4}]\n[\n{\"n\":5}\n]", "import queens -").says(0, &["added 2"]);
    dir.pipe("p edge 3 3\ne 1 2\ne 2 3\n", "sudoku chromatic -")
        .says(1, &["line 1", "found 2 edges, expected 3"]);
    dir.pipe("p edge 2 2\ne 1 2\ne 2 1\n", "sudoku chromatic -").ok();
}

#[test]
fn sets_that_were_appended_to_keep_their_counts_and_their_order() {
    let dir = Workdir::new();
    for (set, size) in [("a", 1), ("b", 2), ("c", 3), ("b", 4), ("a", 5), ("b", 6)] {
        dir.pipe(format!("{size}\n"), &format!("import queens - --set {set} --append")).ok();
    }
    dir.ok("solve queens --set b");
    assert_eq!(
        dir.rows("sets"),
        ["a,queens,2,2,0,0,0,0,0,0", "b,queens,3,0,2,1,0,0,0,0", "c,queens,1,1,0,0,0,0,0,0"]
    );
    let sizes: String = dir.rows("export queens").iter().map(|row| &row[1..2]).collect();
    assert_eq!(sizes, "152463");
}

#[test]
fn statistics_of_a_small_file_do_not_outlive_its_growth() {
    let dir = Workdir::with_example();
    let analysed = || {
        dir.sql("SELECT DISTINCT tbl FROM (SELECT tbl FROM sqlite_stat1 UNION SELECT tbl FROM sqlite_stat4) WHERE tbl NOT LIKE 'refinery%'")
    };
    for command in ["generate rockse --count 2 --seed 1", "solve"] {
        dir.ok("sql --write 'CREATE TABLE IF NOT EXISTS mine AS SELECT 1; ANALYZE'");
        assert!(analysed().contains(&"rockse_puzzle".to_owned()));
        dir.ok(command);
        assert_eq!(analysed(), ["mine"]);
    }
}

#[test]
fn a_table_in_a_code_fence_has_its_own_rows_alone() {
    let dir = Workdir::new();
    dir.write("pasted.csv", "```csv\nname,n\nsmall,4\n```\n").ok("import queens pasted.csv");
    dir.ok("table import pasted pasted.csv");
    assert_eq!(dir.sql("SELECT name, n FROM queens_position"), ["small,4"]);
    assert_eq!(dir.sql("SELECT * FROM pasted"), ["small,4"]);
}
