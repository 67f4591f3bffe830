//! Rows on their way out.

use std::io::Read;

use crate::workdir::{Run, Workdir};

const AWKWARD: &str = "name,grid,jumps,rating,code,text\n\
    =1+1,[[1]],[],4.50,007,\"two\nlines, \"\"quoted\"\"\"\n\
    ''=x,[[2]],[],-7,123456789012345678901234567890,<b>|*x*\u{1b}[2J\n";

#[test]
fn an_export_imports_again_unchanged() {
    let dir = Workdir::new();
    dir.write("odd.csv", AWKWARD).ok("import rockse odd.csv --solve");
    assert_eq!(
        dir.sql("SELECT length(name), extra ->> 'rating' > 0, extra ->> 'code' FROM puzzle")[0],
        "4,1,007"
    );
    for file in ["out.csv", "out.jsonl", "out.json"] {
        dir.ok(&format!("export rockse --output {file}"));
        dir.run(&format!("import rockse {file} --set odd")).says(0, &["nothing added"]);
    }
    let csv = dir.read("out.csv");
    assert!(csv.starts_with("name,grid,jumps,bonus,rating,code,text,result_id,result_name,result_set_name,result_method,"));
    assert!(
        csv.contains("\n'=1+1,[[1]],[],{},4.50,007,") && csv.contains("\n''=x,[[2]],[],{},-7,1234")
    );
    assert!(dir.ok("export rockse --raw").contains("\n=1+1,"));
}

#[test]
fn users_text_stays_text() {
    let dir = Workdir::new();
    dir.write("odd.csv", AWKWARD).ok("import rockse odd.csv");
    let query = "sql \"SELECT extra ->> 'text' AS t FROM puzzle WHERE id = 2\"";
    assert_eq!(
        dir.ok(&format!("{query} --format markdown")),
        "| t |\n| --- |\n| \\<b\\>\\|\\*x\\*\\\\u{1b}\\[2J |\n"
    );
    assert!(dir.ok(query).ends_with("<b>|*x*\\u{1b}[2J\n"));
    assert_eq!(dir.ok(&format!("{query} --format json")), "[\n{\"t\":\"<b>|*x*\\u001b[2J\"}\n]\n");
    assert!(
        !dir.run("show rockse \u{1b}[2J").says(1, &["no rockse puzzle"]).stderr.contains('\u{1b}')
    );
    assert_eq!(dir.ok("sql 'SELECT 1 WHERE 0' --format json"), "[]\n");
}

#[test]
fn export_chooses_rows_and_results() {
    let dir = Workdir::with_example();
    dir.ok("solve --method greedy --horizon 1");
    dir.ok("solve --method greedy --horizon 4");
    dir.write("later.csv", "name,grid,jumps,n\nnew,[[1]],[],5\n").ok("import rockse later.csv");
    let chosen = |flags: &str| -> Vec<String> {
        let rows = dir.ok(&format!("export rockse --format jsonl {flags}"));
        let rows =
            rows.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        rows.map(|row| format!("{} {}", row["name"].as_str().unwrap(), row["result_weight"]))
            .collect()
    };
    assert_eq!(chosen(""), ["ex -7", "new null"]);
    assert_eq!(chosen("--set later"), ["new null"]);
    assert_eq!(chosen("--method greedy"), ["ex -6", "new null"]);
    assert_eq!(chosen("--method greedy --where \"options ->> 'horizon' = 1\""), ["ex -5"]);
    assert_eq!(chosen("--where 'result_weight < 0'"), ["ex -7"]);
    assert_eq!(chosen("--where \"status IS NULL AND extra ->> 'n' = 5\""), ["new null"]);

    dir.write("kept.csv", "kept")
        .run("export rockse --where 'typo = 1' --output kept.csv")
        .says(1, &["--where", "typo"]);
    assert_eq!(dir.read("kept.csv"), "kept");
    dir.run("export rockse --output puzzles.db").says(1, &["uses that file"]);
    dir.run("export rockse --method fast").says(2, &["`exact`"]);
}

#[test]
fn many_rows_come_out_in_order_and_a_closed_pipe_is_quiet() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 5000 --size 2 --seed 1 --solve");
    let rows = dir.ok("export rockse --format jsonl");
    let ids = rows
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["result_id"].as_i64());
    assert!(ids.eq((1..=5000).map(Some)));

    let mut child = dir.spawn("export rockse");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(Run::of(child).says(0, &[]).stderr, "");
}

#[test]
fn the_results_of_an_export_are_the_rows_of_the_view() {
    let dir = Workdir::new();
    dir.ok("demo");
    for kind in dir.sql("SELECT DISTINCT kind FROM puzzle") {
        let names =
            dir.sql(&format!("SELECT 'result_' || name FROM pragma_table_info('{kind}_result')"));
        let exported = dir.rows(&format!("export {kind} --columns {}", names.join(",")));
        assert!(!exported.is_empty());
        assert_eq!(
            exported,
            dir.sql(&format!("SELECT * FROM {kind}_result WHERE is_best ORDER BY id"))
        );
    }
}
