//! Parquet, workbooks and JSON keep their names, strings, nulls and rows, in every job that reads them.

use parquet::basic::Compression;
use serde_json::json;

use crate::typed::{Leaf, parquet, sample};
use crate::workdir::Workdir;

const PUZZLE: &str =
    "1.2..8....8..6.......2...4....8...3....7....4.9...562.5.8.4....2.7.....3.4.61..7.";

/// Strings that CSV would make something else of.
const STRINGS: [&str; 9] = ["3,10", "NA", "null", "12", "3.10", " a ", "'=1", "x\r\ny", "1,500"];

fn table(schema: &str, leaves: &[Leaf]) -> Workdir {
    let dir = Workdir::new();
    dir.pipe(parquet(schema, Compression::SNAPPY, leaves), "table import t -").ok();
    dir
}

/// Each value of a query's one column, as SQL writes it.
fn quoted(dir: &Workdir, column: &str, from: &str) -> Vec<String> {
    let rows = dir.ok(&format!("sql \"SELECT quote({column}) AS v FROM {from}\" --format jsonl"));
    let value = |row| serde_json::from_str::<serde_json::Value>(row).unwrap()["v"].take();
    rows.lines().map(|row| value(row).as_str().unwrap().to_owned()).collect()
}

#[test]
fn strings_stay_strings_through_every_job_and_format() {
    let dir = Workdir::new();
    let row =
        |text| json!({"name": text, "n": 4, " v ": text, "k": 9007199254740993i64}).to_string();
    dir.write("in.jsonl", STRINGS.map(row).join("\n")).ok("import queens in.jsonl");
    let expected = STRINGS.map(|text| format!("'{}'", text.replace('\'', "''")));
    assert_eq!(quoted(&dir, "name", "puzzle"), expected);
    assert_eq!(quoted(&dir, "extra ->> ' v '", "puzzle"), expected);
    assert_eq!(quoted(&dir, "extra ->> 'k'", "puzzle")[0], "9007199254740993");
    for file in ["out.parquet", "out.json", "out.xlsx"] {
        dir.ok(&format!("export queens --set in --output {file}"));
        dir.ok(&format!("import queens {file} --set again --replace"));
        let again = "puzzle WHERE set_name = 'again' ORDER BY id";
        assert_eq!(quoted(&dir, "extra ->> ' v '", again), expected, "{file}");
        dir.ok(&format!("table import t {file} --replace"));
        assert_eq!(quoted(&dir, "[ v ]", "t"), expected, "{file}");
    }
}

#[test]
fn a_saved_answer_keeps_its_strings_and_its_padding_makes_no_new_run() {
    let dir = Workdir::new();
    dir.pipe("4\n", "import queens -").ok();
    for reply in [" b1 d2 a3 c4\n", "b1 d2 a3 c4"] {
        dir.write("run.jsonl", json!({"id": "1 ", "answer": reply, "tag": " NA"}).to_string());
        dir.ok("check queens --answers run.jsonl --save ann");
        assert_eq!(quoted(&dir, "answer", "attempt"), ["'b1 d2 a3 c4'"]);
        assert_eq!(quoted(&dir, "extra ->> 'tag'", "attempt"), ["' NA'"]);
    }
}

#[test]
fn json_keeps_its_types_and_its_rows() {
    let dir = sample("typed-strings.jsonl");
    dir.run("import queens typed-strings.jsonl")
        .says(0, &["`12` in the column `code` is a string"]);
    assert_eq!(
        quoted(&dir, "extra", "puzzle"),
        [
            r#"'{"version":"3,10","region":"NA","code":"12"}'"#,
            r#"'{"version":"3,1","region":"EU","code":"7"}'"#
        ]
    );
    dir.pipe("{\"a\":\"\",\"b\":1}\n{\"a\":null,\"b\":2.5}\n{\"a\":null}\n", "table import t -")
        .ok();
    assert_eq!(quoted(&dir, "a", "t"), ["''", "NULL", "NULL"]);
    assert_eq!(quoted(&dir, "b", "t"), ["1.0", "2.5", "NULL"]);
    // Alone, such an object would be a whole table.
    dir.pipe("{\"a\":{\"x\":1},\"b\":{\"x\":2}}\n".repeat(2), "table import u -").ok();
    assert_eq!(quoted(&dir, "b", "u"), [r#"'{"x":2}'"#; 2]);
}

#[test]
fn a_puzzle_is_found_under_a_path_or_a_known_name() {
    for (file, flags) in
        [("nested-puzzle.jsonl", "--column metadata.puzzle"), ("initial-board.parquet", "")]
    {
        let dir = sample(file);
        dir.ok(&format!("import sudoku {file} {flags}"));
        assert_eq!(dir.sql("SELECT puzzle FROM sudoku_grid"), [PUZZLE], "{file}");
        dir.run(&format!("import sudoku {file} --column absent")).says(1, &["`absent`"]);
    }
}

#[test]
fn a_header_may_have_a_line_break() {
    let dir = sample("header-line-break.csv");
    dir.ok("import queens header-line-break.csv --set s");
    assert_eq!(quoted(&dir, "extra", "puzzle"), [r#"'{"time\n(s)":3}'"#]);
    dir.ok("export queens --output out.csv");
    dir.run("import queens out.csv --set s").says(0, &["nothing added"]);
    dir.pipe("Title\n\"a\n\nb\";c\n1;2\n", "table import t -").ok();
    assert_eq!(dir.sql("SELECT c FROM t"), ["2"]);
    dir.pipe("\"Our boards\nname,n\na,5\n", "import queens -").says(0, &["added 1"]);
}

#[test]
fn parquet_keeps_its_names_and_rows() {
    let dir = sample("letter-columns.parquet");
    dir.ok("table import t letter-columns.parquet");
    assert_eq!(dir.sql("SELECT count(a), count(b), min(a) FROM t"), ["3,3,ann"]);
    let dir = sample("null-row.parquet");
    dir.ok("table import t null-row.parquet");
    let rows = dir.ok("sql 'SELECT * FROM t' --format jsonl");
    assert_eq!((rows.lines().count(), rows.matches(":null}").count()), (3, 1), "{rows}");

    let leaves: [Leaf; 2] = [(&["a", "Total", "2024"], &[], &[]), (&["1", "2", "7"], &[], &[])];
    let dir = table("required binary 2024 (STRING); required int64 7;", &leaves);
    assert_eq!(dir.sql("SELECT [2024], [7] FROM t"), ["a,1", "Total,2", "2024,7"]);
    // Above a matrix, such names are labels.
    let leaves: [Leaf; 2] = [(&["1", "4"], &[], &[]), (&["2", "9"], &[], &[])];
    let matrix = parquet("required int64 5; required int64 7;", Compression::SNAPPY, &leaves);
    dir.pipe(matrix, "import rockse - --jumps []").ok();
    assert!(dir.rows("export rockse")[0].starts_with(",\"[[1,2],[4,9]]\""));
}

#[test]
fn times_keep_their_zone_and_durations_their_unit() {
    let dir = sample("durations.parquet");
    dir.ok("table import t durations.parquet");
    assert_eq!(quoted(&dir, "took", "t"), ["90.0", "125.5"]);
    assert_eq!(quoted(&dir, "at", "t")[0], "'2026-01-05 09:00:00+00:00'");
}

#[test]
fn each_logical_type_gives_its_value() {
    let (most, least) = (&*i64::MAX.to_string(), &*(-i64::MAX).to_string());
    #[rustfmt::skip]
    let cases: [(&str, &[&str], &[&str]); 11] = [
        ("int32 v (DATE)", &["-1", "2147483647", "-2147483647", "100000000"],
            &["'1969-12-31'", "'infinity'", "'-infinity'", "'275760-09-13'"]),
        ("int64 v (TIMESTAMP(MICROS,false))", &[most, least], &["'infinity'", "'-infinity'"]),
        ("int64 v (TIMESTAMP(NANOS,true))", &["-1"], &["'1969-12-31 23:59:59.999999999+00:00'"]),
        ("int32 v (TIME(MILLIS,false))", &["36000500"], &["'10:00:00.5'"]),
        ("float v", &["NaN", "0.1", "3"], &["NULL", "0.1", "3.0"]),
        ("float v", &["-inf"], &["-9.0e+999"]),
        ("int32 v (INTEGER(32,false))", &["-1"], &["4294967295"]),
        ("int64 v (INTEGER(64,false))", &["-1"], &["'18446744073709551615'"]),
        ("int32 v (DECIMAL(5,2))", &["-5", "1230"], &["-0.05", "12.3"]),
        ("int64 v (DECIMAL(18,2))", &["123456789012345678"], &["'1234567890123456.78'"]),
        ("binary v", &["a", "\0"], &["X'61'", "X'00'"]),
    ];
    for (field, stored, expected) in cases {
        let dir = table(&format!("required {field};"), &[(stored, &[], &[])]);
        assert_eq!(quoted(&dir, "v", "t"), expected, "{field}");
    }
}

#[test]
fn nested_values_become_json() {
    let dir = sample("number-keys.parquet");
    dir.ok("table import t number-keys.parquet");
    assert_eq!(quoted(&dir, "counts", "t")[0], r#"'{"1":4,"2":3}'"#);

    let schema = "optional group v (LIST) { repeated group list { optional group element { \
            optional binary s (STRING); repeated float f; } } } \
        required group old (LIST) { repeated group array (LIST) { repeated int32 array; } }";
    let leaves: [Leaf; 3] = [
        (&["a\""], &[4, 2, 3, 1, 0], &[0, 1, 1, 0, 0]),
        (&["NaN", "inf"], &[4, 4, 2, 3, 1, 0], &[0, 2, 1, 1, 0, 0]),
        (&["1", "2", "3"], &[2, 2, 2, 1, 0], &[0, 2, 1, 0, 0]),
    ];
    let dir = table(schema, &leaves);
    let first = r#"'[{"s":"a\"","f":[null,9e999]},null,{"s":null,"f":[]}]'"#;
    assert_eq!(quoted(&dir, "v", "t"), [first, "'[]'", "NULL"]);
    assert_eq!(quoted(&dir, "old", "t"), ["'[[1,2],[3]]'", "'[[]]'", "'[]'"]);
}

#[test]
fn a_bonus_may_be_a_map_whose_keys_are_lists() {
    let schema = "required binary grid (STRING); required group bonus (MAP) { repeated group key_value { \
        required group key (LIST) { repeated int32 array; } \
        required group value (LIST) { repeated group array (LIST) { repeated int32 array; } } } }";
    let leaves: [Leaf; 3] = [
        (&["[[1,2],[3,4]]"], &[], &[]),
        (&["0", "1"], &[2, 2], &[0, 2]),
        (&["1", "0"], &[3, 3], &[0, 3]),
    ];
    let dir = Workdir::new();
    dir.pipe(parquet(schema, Compression::SNAPPY, &leaves), "import rockse - --jumps [(0,1)]").ok();
    assert!(dir.rows("export rockse")[0].contains("{(0,1):[(1,0)]}"));
}

#[test]
fn a_lexicon_is_one_column_of_parquet_without_its_name() {
    let dir = Workdir::new();
    let words: Leaf = (&["null", "nan", "word"], &[], &[]);
    let import = |schema, leaves: &[Leaf]| {
        dir.pipe(
            parquet(schema, Compression::SNAPPY, leaves),
            "boggle lexicon import w - --replace",
        )
    };
    import("required binary text (STRING);", &[words]).says(0, &["3 words kept, 0 dropped"]);
    let tags: Leaf = (&["noun", "noun", "noun"], &[], &[]);
    import("required binary tag (STRING); required binary Word (STRING);", &[tags, words])
        .says(0, &["unchanged"]);
    import("required binary tag (STRING); required binary text (STRING);", &[tags, words])
        .says(1, &["--column", "`tag` or `text`"]);
}

#[test]
fn a_database_given_as_a_file_of_rows_is_named_with_its_flag() {
    let dir = Workdir::with_example();
    std::fs::copy(dir.path("puzzles.db"), dir.path("other.db")).unwrap();
    dir.run("import sudoku other.db").says(1, &["open it with --db"]);
}
