//! Keys, rows, boxes and rules that an import could drop without a word.

use crate::typed::{sample, xlsx};
use crate::workdir::Workdir;

/// The header and the rows of the table that a file gives.
#[track_caller]
fn table(file: impl AsRef<[u8]>, flags: &str) -> String {
    let dir = Workdir::new();
    dir.pipe(file, &format!("table import t - {flags}")).ok();
    Vec::from_iter(dir.ok("sql 'SELECT * FROM t' --format csv").lines()).join(" ")
}

fn typed(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/typed/{name}.parquet")).unwrap()
}

#[test]
fn the_index_of_a_parquet_file_is_a_column() {
    assert_eq!(table(typed("named-range"), ""), "id,n 101,5 102,6 103,7");
    assert_eq!(table(typed("unnamed-range"), ""), "column_1,n 30,5 20,6 10,7");
    assert_eq!(table(typed("unnamed-index"), ""), "column_1,n 1005,5 2007,6 17,7");
    let dir = sample("named-range.parquet");
    dir.ok("import queens named-range.parquet");
    assert_eq!(dir.sql("SELECT extra ->> 'id' FROM puzzle ORDER BY id"), ["101", "102", "103"]);
}

#[test]
fn a_period_is_its_date_or_is_refused() {
    let periods = "D,M,Q,Y 1969-12-31,1969-12,1969Q4,1969 1970-01-01,1970-01,1970Q1,1970";
    assert_eq!(table(typed("periods"), ""), periods);
    Workdir::new().pipe(typed("weeks"), "table import t -").says(1, &["`week`", "astype(str)"]);
}

#[test]
fn the_keys_of_json_are_a_column_unless_they_count_the_rows() {
    for json in [
        r#"{"n":{"1005":5,"0":6}}"#,
        r#"{"1005":{"n":5},"0":{"n":6}}"#,
        r#"{"columns":["n"],"index":[1005,0],"data":[[5],[6]]}"#,
        r#"{"schema":{},"data":[{"index":1005,"n":5},{"index":0,"n":6}]}"#,
    ] {
        assert_eq!(table(json, ""), "column_1,n 1005,5 0,6", "{json}");
    }
    assert_eq!(table(r#"{"n":{"0":5,"1":6}}"#, ""), "n 5 6");
    assert_eq!(table(r#"{"n":{"a":5,"17":6}}"#, ""), "name,n a,5 17,6");
    assert_eq!(table(r#"{"name":{"a":"Ann"}}"#, ""), "column_1,name a,Ann");
    assert_eq!(table(r#"{"q1":{"Ann":5},"q2":{"Ann":6}}"#, ""), "column_1,q1,q2 Ann,5,6");
    let dir = Workdir::new();
    let matrix = r#"{"col_1":{"a":1,"b":3},"col_2":{"a":2,"b":4}}"#;
    dir.pipe(matrix, "import rockse - --jumps []").ok();
    assert!(dir.ok("export rockse").contains("[[1,2],[3,4]]"));
}

#[test]
fn a_drawing_with_other_boxes_is_refused() {
    let (dir, tall) =
        (Workdir::new(), "26|3.|45\n31|5.|62\n45|26|31\n--+--+--\n52|63|14\n64|12|53\n13|45|26\n");
    let unruled = tall.replace("--+--+--\n", "");
    for drawing in [
        tall.to_owned(),
        tall.replace('|', ""),
        unruled.replace('|', " "),
        unruled.replace('\n', "/"),
        unruled,
        format!("name,puzzle\ntall,\"{tall}\"\n"),
        "1 . | . . | . . | . .\n".repeat(8),
        "1 9 C | . . . | . . . | . . .\n".repeat(12),
        "│1│.┃.│.┃.│.│\n".repeat(6),
    ] {
        dir.pipe(drawing, "import sudoku -").says(1, &["boxes of this drawing", "import variant"]);
    }
    for drawing in [
        "3..|1..\n.52|...\n---+---\n461|5..\n.2.|.6.\n---+---\n6.5|.3.\n23.|.15\n".to_owned(),
        "+-+-+-+-+-+-+\n|1|.|.|.|.|.|\n".repeat(6),
        "│1│.│.┃.│.│.│\n".repeat(6),
        "| 1 9 C . | . . . . | . . . . |\n".repeat(12),
    ] {
        Workdir::new().pipe(drawing, "import sudoku -").says(0, &["added 1"]);
    }
}

#[test]
fn a_row_may_be_called_by_its_number() {
    let (small, classic) = ("1.....2..3.....4", &*format!("1{}", "0".repeat(80)));
    for (kind, puzzle) in
        [("sudoku", small), ("sudoku", classic), ("variant", ".Shape~4x4.Diagonal~1")]
    {
        for gap in [",", " ", "\t", ";"] {
            let dir = Workdir::new();
            let comments =
                format!("#{puzzle}\n# {puzzle}\n#{puzzle}{gap}{puzzle}\n#3 is like {puzzle}\n");
            let file = format!("#1{gap}{puzzle}\n{comments}#2{gap}{puzzle}\n");
            dir.pipe(&file, &format!("import {kind} -")).ok();
            assert_eq!(dir.sql("SELECT name FROM puzzle ORDER BY id"), ["#1", "#2"], "{file}");
        }
    }
}

#[test]
fn a_column_is_not_read_in_two_conventions() {
    let file = "n;a;b\n4;1.200;1.200\n4;950;0.5\n4;3.400,50;2\n4;12.500;3\n";
    assert_eq!(table(file, ""), "n,a,b 4,1.200,1.2 4,950,0.5 4,\"3.400,50\",2.0 4,12.500,3.0");
    let dir = Workdir::new();
    for job in ["table import t -", "import queens -"] {
        dir.pipe(file, job).says(0, &["`1.200`", "`a` is kept as text"]);
    }
    assert_eq!(
        dir.sql("SELECT quote(extra ->> 'a'), extra ->> 'b' FROM puzzle ORDER BY id"),
        ["'1.200',1.2", "950,0.5", "3400.5,2", "'12.500',3"]
    );
    let late = format!("n;a\n{}4;1,5\n", "4;1.200\n".repeat(20_000));
    dir.pipe(late, "import queens - --set late --skip-bad").says(1, &["`1.200` in the column `a`"]);
    assert_eq!(dir.sql("SELECT count(*) FROM puzzle"), ["4"]);
}

#[test]
fn a_row_is_not_lost_to_the_header() {
    let sheet = xlsx(&[("S", "A1=name A2=Ann B2=5 A3=Bob B3=6")]);
    for file in [&b"name,\nAnn,5\nBob,6\n"[..], &sheet] {
        assert_eq!(table(file, ""), "name,column_2 Ann,5 Bob,6");
    }
    assert_eq!(table(",,n\na,b,5\n", ""), "column_1,column_2,n a,b,5");
    for (file, flags, rows) in [
        (
            "name\nSmith, John\nDoe, Jane\n",
            "--column name --delimiter tab",
            r#"name "Smith, John" "Doe, Jane""#,
        ),
        ("name,\nAnn,x\nBob,y\n", "--column name", "name,column_2 Ann,x Bob,y"),
        ("name,\n\nAnn,5\nBob,6\n", "--column name", "name,column_2 Ann,5 Bob,6"),
        ("Class\nname,city\nAnn,Paris\n", "--column name", "name,city Ann,Paris"),
        ("Our class\nname,2024\nAnn,5\n", "--column name", "name,2024 Ann,5"),
    ] {
        Workdir::new().pipe(file, "table import t -").says(1, &["line 1", "--column `name`"]);
        assert_eq!(table(file, flags), rows);
    }
    assert_eq!(table("Class,\nname,n\nAnn,5\n", ""), "name,n Ann,5");
    assert_eq!(table("Our class\nname,city\nAnn,Paris\n", ""), "name,city Ann,Paris");
    assert_eq!(table("Class,,\nname,2023,2024\nAnn,5,6\n", ""), "name,2023,2024 Ann,5,6");
}

#[test]
fn a_column_of_prose_must_not_change_the_solution() {
    let (dir, open) = (Workdir::new(), ".Shape~4x4.~R1C1_1");
    let pinned = format!("{open}~R1C2_2~R1C3_3~R2C1_3~R2C3_1~R3C1_2~R3C2_1~R3C3_4");
    dir.pipe(
        format!("puzzle,Rules\n{open},Digits a knight move apart differ\n"),
        "import variant -",
    )
    .says(1, &["several solutions", "`Rules` is prose"]);
    dir.pipe(format!("puzzle,rules,solution\n{pinned},Odd,4321214334121234\n"), "import variant -")
        .says(1, &["`solution` breaks them"]);
    dir.pipe(format!("puzzle,rules\n{pinned},Sudoku\n{open},NA\n"), "import variant -").ok();
    let listed = format!("puzzle,constraints\n{open}.AntiKnight,AntiKnight Given\n");
    dir.pipe(listed, "import variant - --set listed").ok();
    let document = r#"{"size":4,"ruleset":"Sudoku","allRulesStated":true,
        "grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]}"#;
    dir.pipe(document, "import variant - --append").ok();
    for file in ["a.csv", "b.jsonl", "c.parquet"] {
        dir.ok(&format!("export variant --set stdin --output {file}"));
        dir.run(&format!("import variant {file}")).says(0, &["added 3"]);
    }
}

#[test]
fn no_piece_goes_into_another_column() {
    let (dir, board) = (Workdir::new(), "4,.Q../..../..../....\n");
    dir.pipe(format!("n,board\n{board}"), "import queens -")
        .says(1, &["`board`", "call it `queens`"]);
    dir.pipe(format!("n,queens\n{board}"), "import queens -").ok();
    assert_eq!(dir.sql("SELECT queens FROM queens_puzzle"), ["b4"]);
    let halma =
        |row| dir.pipe(format!("size,jumps,pawns,note\n4,short,{row}\n"), "import halma - --set h");
    halma("(3,3),(2,3)").says(1, &["in brackets"]);
    halma("[(3,3)],(2,3)").ok();
}
