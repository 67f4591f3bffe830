//! Parquet, workbooks and gzip on their way out.

use std::fs::File;
use std::io::Read;

use calamine::{Data, Reader, Xlsx};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use crate::workdir::Workdir;

/// Each column's name and type, and the rows, as the `parquet` crate reads them.
fn parquet(dir: &Workdir, name: &str) -> (Vec<String>, Vec<Vec<Field>>) {
    let file = SerializedFileReader::new(File::open(dir.path(name)).unwrap()).unwrap();
    let columns = file.metadata().file_metadata().schema_descr().columns().iter();
    let columns = columns.map(|it| format!("{} {}", it.name(), it.physical_type())).collect();
    let values =
        |row: parquet::record::Row| row.into_columns().into_iter().map(|it| it.1).collect();
    (columns, file.into_iter().map(|row| values(row.unwrap())).collect())
}

fn text(text: &str) -> Field {
    Field::Str(text.to_owned())
}

#[test]
fn an_export_has_the_same_types_solved_unsolved_or_empty() {
    let dir = Workdir::new();
    dir.write("q.csv", "name,n,rating,code,version\n007,4,4.50,1,1.10\n=1,5,7,007,1.2.3\n,6,,,\n");
    dir.ok("import queens q.csv");
    dir.run("export queens -o unsolved.parquet").says(0, &["wrote 3 rows to unsolved.parquet"]);
    dir.ok("solve");
    dir.ok("export queens -o solved.parquet");
    dir.ok("export queens --where 0 -o empty.parquet");
    let (columns, rows) = parquet(&dir, "solved.parquet");
    assert_eq!(columns, parquet(&dir, "unsolved.parquet").0);
    assert_eq!(columns[1..4], ["n INT64", "queens BYTE_ARRAY", "rating DOUBLE"]);
    assert!(columns.contains(&"result_fundamental_count INT64".to_owned()));
    let (empty, none) = parquet(&dir, "empty.parquet");
    assert_eq!((&empty[..3], &empty[6..], none.len()), (&columns[..3], &columns[6..], 0));
    let first =
        [text("007"), Field::Long(4), text(""), Field::Double(4.5), text("1"), text("1.10")];
    assert_eq!(rows[0][..6], first);
    assert_eq!(rows[1][..4], [text("=1"), Field::Long(5), text(""), Field::Double(7.0)]);
    assert_eq!((&rows[2][0], &rows[2][3]), (&Field::Null, &Field::Null));
}

#[test]
fn a_late_value_widens_its_whole_column() {
    const LAST: i64 = 40_000;
    let dir = Workdir::with_example();
    let sql = format!(
        "WITH RECURSIVE k(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM k WHERE i < {LAST})
        SELECT i, iif(i = {LAST}, 0.5, i) AS i, iif(i = 20000, 0.5, iif(i = {LAST}, 'x', nullif(i % 3, 0))) AS twice,
            iif(i = {LAST}, i, NULL) AS late, iif(i = 1, 9007199254740993, 0.5) AS long, x'00FF' AS blob FROM k"
    );
    dir.pipe(sql, "sql - -o wide.parquet").ok();
    let (columns, rows) = parquet(&dir, "wide.parquet");
    assert_eq!(columns[..4], ["i INT64", "i_2 DOUBLE", "twice BYTE_ARRAY", "late INT64"]);
    assert_eq!(rows.len(), LAST as usize);
    for (i, row) in (1..).zip(rows) {
        let twice = match i {
            20_000 => text("0.5"),
            LAST => text("x"),
            _ if i % 3 == 0 => Field::Null,
            _ => text(&(i % 3).to_string()),
        };
        let (real, late) = if i == LAST { (0.5, Field::Long(i)) } else { (i as f64, Field::Null) };
        let long = text(if i == 1 { "9007199254740993" } else { "0.5" });
        let blob = Field::Bytes(vec![0, 255].into());
        assert_eq!(row, [Field::Long(i), Field::Double(real), twice, late, long, blob]);
    }
}

#[test]
fn a_late_value_widens_the_row_groups_before_it() {
    let dir = Workdir::with_example();
    let sql = "WITH RECURSIVE k(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM k WHERE i < 40)
        SELECT iif(i = 40, 0.5, i), iif(i = 40, 'x', i), iif(i = 40, i, NULL), iif(i = 40, 'x', x'FF'),
            printf('%.*c', 1 << 19, '.') FROM k";
    dir.pipe(sql, "sql - -o groups.parquet").ok();
    let file = SerializedFileReader::new(File::open(dir.path("groups.parquet")).unwrap()).unwrap();
    assert!(file.num_row_groups() > 1);
    let rows = parquet(&dir, "groups.parquet").1;
    assert_eq!(rows[0][..4], [Field::Double(1.0), text("1"), Field::Null, text("FF")]);
    assert_eq!(rows[39][..4], [Field::Double(0.5), text("x"), Field::Long(40), text("x")]);
}

#[test]
fn a_workbook_keeps_text_as_text() {
    let dir = Workdir::with_example();
    let sql = "SELECT '=1+1' AS \"<a>\", '007', ' a&b' || char(27, 10) || '_x0041_', NULL, 7, 2.5, 1234567890123456";
    dir.pipe(sql, "sql - -o out.xlsx").ok();
    let mut book: Xlsx<_> = calamine::open_workbook(dir.path("out.xlsx")).unwrap();
    let sheet = book.worksheet_range("Sheet1").unwrap();
    let text = |text: &str| Data::String(text.to_owned());
    assert_eq!(sheet[0][0], text("<a>"));
    assert_eq!(
        sheet[1][..4],
        [text("=1+1"), text("007"), text(" a&b\u{1b}\n_x0041_"), Data::Empty]
    );
    assert_eq!(sheet[1][4..], [Data::Float(7.0), Data::Float(2.5), text("1234567890123456")]);
    assert!(book.worksheet_formula("Sheet1").unwrap().is_empty());

    dir.run("sql 'SELECT hex(zeroblob(16384)) AS grid' -o long.xlsx")
        .says(1, &["row 1 has 32768 characters", "`grid`", ".parquet"]);
    assert_eq!(dir.files(), ["ex.csv", "out.xlsx", "puzzles.db"]);
}

#[test]
fn gzip_holds_the_format_before_its_ending() {
    let dir = Workdir::with_example();
    for (name, format) in [("a.csv.gz", "csv"), ("a.JSONL.GZ", "jsonl"), ("a.gz", "csv")] {
        dir.ok(&format!("query rockse-path id0=1 -o {name}"));
        let (file, mut text) = (File::open(dir.path(name)).unwrap(), String::new());
        flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
        assert_eq!(text, dir.ok(&format!("query rockse-path id0=1 --format {format}")));
    }
}

#[test]
fn an_ending_that_cannot_be_written_is_refused() {
    let dir = Workdir::with_example();
    let commands = [
        "export rockse --output",
        "export rockse --format csv --output",
        "sql 'SELECT 1' --output",
        "sql --write 'DELETE FROM Cases' --output",
        "query rockse-path id0=1 --output",
        "query --list --output",
        "report --output",
        "show rockse 1 --output",
        "import rockse ex.csv --skip-bad --rejects",
    ];
    for command in commands {
        for name in ["x.npy", "x.PDF", "x.ods", "x.npy.gz", "x.csv.zst", "x.parquet.gz"] {
            dir.run(&format!("{command} {name}")).says(2, &[name]);
        }
    }
    dir.run("report --output x.csv").says(2, &[".html"]);
    dir.run("export rockse --output x.html").says(2, &[".parquet"]);
    dir.run("export rockse --format csv --output x.parquet").says(2, &["--format says csv"]);
    dir.run("solve --format xlsx").says(2, &["only export, sql and query"]);
    dir.run("sql 'SELECT 1; SELECT 2' --output x.parquet").says(1, &["one result"]);
    dir.run("sql --write 'CREATE TABLE t (a)' --output x.xlsx").says(0, &["not written"]);
    assert_eq!(dir.files(), ["ex.csv", "puzzles.db"]);
    assert_eq!(dir.sql("SELECT count(*) FROM Cases"), ["16"]);

    dir.write("q.txt", "SELECT 1 AS a").run("query --file q.txt -o q.txt").says(1, &["uses that"]);
    dir.ok("query --file q.txt -o rows.tmp");
    assert_eq!(dir.read("rows.tmp"), "a\n1\n");
}
