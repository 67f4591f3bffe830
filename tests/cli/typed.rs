//! Parquet and workbooks on their way in.

use std::io::{Cursor, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::writer::ColumnWriter;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::workdir::Workdir;

const KINDS: [&str; 6] = ["rockse", "sudoku", "boggle", "queens", "halma", "variant"];

/// The values of a leaf column, then its definition and repetition levels.
pub type Leaf<'a> = (&'a [&'a str], &'a [i16], &'a [i16]);

/// A folder with a copy of a file of `tests/typed`.
pub fn sample(name: &str) -> Workdir {
    let dir = Workdir::new();
    dir.write(name, std::fs::read(format!("tests/typed/{name}")).unwrap());
    dir
}

fn parsed<T: std::str::FromStr>(texts: &[&str]) -> Vec<T> {
    texts.iter().map(|text| text.parse().ok().unwrap()).collect()
}

/// A file as the `parquet` crate writes it, with dictionaries.
pub fn parquet(schema: &str, compression: Compression, leaves: &[Leaf]) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message m {{ {schema} }}")).unwrap());
    let properties = Arc::new(WriterProperties::builder().set_compression(compression).build());
    let mut file = SerializedFileWriter::new(Vec::new(), schema, properties).unwrap();
    let mut group = file.next_row_group().unwrap();
    for &(values, definitions, repetitions) in leaves {
        let mut column = group.next_column().unwrap().unwrap();
        let [definitions, repetitions] =
            [definitions, repetitions].map(|it| Some(it).filter(|it| !it.is_empty()));
        match column.untyped() {
            ColumnWriter::Int64ColumnWriter(column) => {
                column.write_batch(&parsed(values), definitions, repetitions).unwrap()
            }
            ColumnWriter::Int32ColumnWriter(column) => {
                column.write_batch(&parsed(values), definitions, repetitions).unwrap()
            }
            ColumnWriter::FloatColumnWriter(column) => {
                column.write_batch(&parsed(values), definitions, repetitions).unwrap()
            }
            ColumnWriter::ByteArrayColumnWriter(column) => {
                let values: Vec<_> = values.iter().map(|&text| text.into()).collect();
                column.write_batch(&values, definitions, repetitions).unwrap()
            }
            _ => panic!("a leaf holds integers, floats or text"),
        };
        column.close().unwrap();
    }
    group.close().unwrap();
    file.into_inner().unwrap()
}

pub fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook of these sheets, whose cells are written as `A1=text B1=7`. `C1==1+1` is a formula with no value.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |cell: &str| {
        let (place, value) = cell.split_once('=').unwrap();
        match value.strip_prefix('=') {
            Some(formula) => format!("<c r='{place}'><f>{formula}</f><v/></c>"),
            None if value.parse::<f64>().is_ok() => format!("<c r='{place}'><v>{value}</v></c>"),
            None => format!("<c r='{place}' t='inlineStr'><is><t>{value}</t></is></c>"),
        }
    };
    let (mut parts, mut list, mut links) = (Vec::new(), String::new(), String::new());
    for (k, (name, cells)) in sheets.iter().enumerate() {
        let cells: String = cells.split(' ').filter(|it| !it.is_empty()).map(cell).collect();
        let sheet = format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>");
        parts.push((format!("xl/worksheets/s{k}.xml"), sheet));
        list += &format!("<sheet name='{name}' sheetId='{k}' r:id='r{k}'/>");
        links += &format!(
            "<Relationship Id='r{k}' Type='{KINDS}/worksheet' Target='worksheets/s{k}.xml'/>"
        );
    }
    let root =
        format!("<Relationship Id='r' Type='{KINDS}/officeDocument' Target='xl/workbook.xml'/>");
    let rest = [
        ("[Content_Types].xml", "<Types/>".to_owned()),
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r='{KINDS}'><sheets>{list}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
    ];
    parts.extend(rest.map(|(name, text)| (name.to_owned(), text)));
    zip(&parts)
}

#[test]
fn every_kind_imports_again_from_every_format() {
    let dir = Workdir::new();
    for kind in KINDS {
        let sample = format!("{}/data/{kind}.csv", env!("CARGO_MANIFEST_DIR"));
        dir.ok(&format!("import {kind} '{sample}' --solve --timeout 0.05"));
        for file in ["out.parquet", "out.xlsx", "out.csv.gz", "out.jsonl.gz"] {
            dir.ok(&format!("export {kind} --output {file}"));
            dir.run(&format!("import {kind} {file} --set {kind}")).says(0, &["nothing added"]);
            let bytes = std::fs::read(dir.path(file)).unwrap();
            dir.pipe(bytes, &format!("import {kind} - --set {kind}")).says(0, &["nothing added"]);
        }
    }
}

#[test]
fn awkward_text_comes_back_from_every_format() {
    let texts = [
        "=1+1",
        "'=1",
        "a;=1",
        "a;'=1",
        "a\n+1",
        "a\t@b",
        "＝1",
        "-a",
        "NA",
        "Total",
        "[x",
        "{\"a\":1}",
        "a|b",
        "\"",
        "a,\"b\"",
        "<&>",
        "_x0041_",
        "\u{1b}[2J",
        "007",
        "1e5",
        "😀",
    ];
    let row = |text: &&str| {
        serde_json::json!({"name": text, "n": 4, "a;=b": format!("{text}.")}).to_string() + "\n"
    };
    let dir = Workdir::new();
    dir.write("odd.jsonl", texts.iter().map(row).collect::<String>()).ok("import queens odd.jsonl");
    for file in ["out.csv", "out.parquet", "out.xlsx"] {
        dir.ok(&format!("export queens --output {file}"));
        dir.run(&format!("import queens {file} --set odd")).says(0, &["nothing added"]);
    }
    let csv = dir.read("out.csv");
    let cells = csv.split([',', ';', '\t', '\n']).map(|cell| cell.trim_start_matches('"'));
    assert_eq!(
        cells.filter(|cell| cell.starts_with(['=', '+', '-', '@', '＝'])).count(),
        0,
        "{csv}"
    );
}

#[test]
fn an_export_wider_or_longer_than_other_files_may_be_imports_again() {
    let dir = Workdir::new();
    let header: String = (1..1000).map(|k| format!(",c{k}")).collect();
    dir.write("wide.csv", format!("n{header}\n4{}\n", ",1".repeat(999)))
        .ok("import queens wide.csv");
    dir.ok("export queens --output out.csv");
    dir.run("import queens out.csv --set wide").says(0, &["nothing added"]);

    let long = "a1 ".repeat(22 << 20);
    let csv = format!("name,n,result_status,result_solution\n,5,solved,{long}\n");
    dir.pipe(csv, "import queens - --set long").says(0, &["added 1"]);
}

#[test]
fn lists_dictionaries_and_each_codec_are_read() {
    let schema = "required binary name (STRING); \
        required group grid (LIST) { repeated group list { \
            required group element (LIST) { repeated group list { optional int64 element; } } } } \
        optional int64 seen (TIMESTAMP(NANOS,false)); required int64 __index_level_0__;";
    let leaves: [Leaf; 4] = [
        (&["a", "a"], &[], &[]),
        (&["1", "2", "-4", "7"], &[3, 3, 2, 3, 3], &[0, 2, 1, 2, 0]),
        (&["86400500000000"], &[1, 0], &[]),
        (&["5", "9"], &[], &[]),
    ];
    let (gzip, zstd) =
        (Compression::GZIP(Default::default()), Compression::ZSTD(Default::default()));
    for codec in [Compression::UNCOMPRESSED, Compression::SNAPPY, Compression::LZ4_RAW, gzip, zstd]
    {
        let dir = Workdir::new();
        dir.write("in.parquet", parquet(schema, codec, &leaves))
            .ok("import rockse in.parquet --jumps []");
        let rows = dir.ok("export rockse");
        let starts = [
            "name,grid,jumps,bonus,seen,result_id",
            "a,\"[[1,2],[None,-4]]\",[],{},1970-01-02 00:00:00.5,,",
            "a,[[7]],[],{},,,",
        ];
        assert_eq!(
            rows.lines().zip(starts).filter(|(row, start)| row.starts_with(start)).count(),
            3,
            "{rows}"
        );
    }
}

#[test]
fn gaps_in_a_long_parquet_column_stay_in_their_rows() {
    let dir = Workdir::with_example();
    let sql = "WITH RECURSIVE k(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM k WHERE i < 1000)
        SELECT iif(i % 7, 'q' || i, NULL) AS name, 4 + i % 5 AS n, iif(i > 600, i, NULL) AS late,
            iif(i % 3, NULL, i + 0.5) AS rating FROM k";
    for file in ["in.csv", "in.parquet"] {
        dir.pipe(sql, &format!("sql - --output {file}")).ok();
    }
    dir.run("import queens in.csv").says(0, &["added 1000"]);
    dir.run("import queens in.parquet").says(0, &["nothing added"]);
}

#[test]
fn the_name_of_a_parquet_column_is_never_a_cell() {
    let dir = Workdir::new();
    let file = |names: &[&str], columns: &[&[&str]]| {
        let schema: String =
            names.iter().map(|name| format!("required binary {name} (STRING);")).collect();
        let leaves: Vec<Leaf> = columns.iter().map(|&values| (values, &[][..], &[][..])).collect();
        dir.write("in.parquet", parquet(&schema, Compression::SNAPPY, &leaves))
    };
    file(&["text"], &[&["abcd", "efgh", "ijkl"]])
        .run("import boggle in.parquet")
        .says(1, &["`text`", "--column"]);
    file(&["board", "board"], &[&["ab/cd"], &["ef/gh"]])
        .run("import boggle in.parquet")
        .says(1, &["two columns", "`board`"]);
    file(&["a", "b"], &[&["t", "e"], &["s", "n"]]).ok("import boggle in.parquet --set letters");
    assert!(dir.rows("export boggle")[0].starts_with(",ts/en,"));
    file(&["0", "1", "2"], &[&["0", "4"], &["1", "9"], &["2", "6"]])
        .ok("import rockse in.parquet --jumps []");
    assert!(dir.rows("export rockse")[0].starts_with(",\"[[0,1,2],[4,9,6]]\""));
}

#[test]
fn a_sheet_is_chosen_and_its_faults_have_their_row() {
    let dir = Workdir::new();
    let boards = "A1=Boards A3=name B3=n C3=Hard\nor_not A4=two\nlines B4=4 C4=2.5 A5=odd B5=many";
    dir.write("one.xlsx", xlsx(&[("Blank", ""), ("Boards", boards)]));
    dir.run("import queens one.xlsx").says(1, &["one.xlsx, cell B5 (n)", "`many`"]);
    dir.ok("import queens one.xlsx --skip-bad");
    assert_eq!(
        dir.sql("SELECT name = 'two' || char(10) || 'lines', extra FROM puzzle"),
        [r#"1,"{""Hard\nor_not"":2.5}""#]
    );

    dir.write(
        "two.xlsx",
        xlsx(&[("Notes", "A1=hello"), ("Class", "A1=id B1=answer A2=1 B2=b1,d2,a3,c4")]),
    );
    dir.run("check queens --answers two.xlsx").says(1, &["--sheet", "`Notes` or `Class`"]);
    dir.run("check queens --answers two.xlsx --sheet 3").says(1, &["no sheet `3`"]);
    for sheet in ["class", "2"] {
        assert!(
            dir.ok(&format!("check queens --answers two.xlsx --sheet {sheet}")).contains("correct")
        );
    }
    dir.pipe("8\n", "import queens - --sheet 1").says(1, &["no workbook"]);
}

#[test]
fn a_matrix_is_read_wherever_it_stands_and_no_cell_is_made_up() {
    let dir = Workdir::new();
    let import =
        |kind: &str, cells: &str| dir.pipe(xlsx(&[("S", cells)]), &format!("import {kind} -"));
    import("rockse --jumps []", "C2=5 D2=-7 C3=3 C4=8 D4=1").ok();
    assert!(dir.rows("export rockse")[0].starts_with(",\"[[5,-7],[3,None],[8,1]]\""));
    import("rockse --jumps []", "A1=5 B1=7 A2=3 B2==A1").says(1, &["B2", "no value"]);
    import("sudoku --set s", "A1=puzzle A2=1234341221434320").says(1, &["digits are lost"]);
}

#[test]
fn a_damaged_file_is_refused_or_read_but_never_crashes() {
    let dir = Workdir::with_example();
    for name in ["out.parquet", "out.xlsx"] {
        dir.ok(&format!("export rockse --output {name}"));
        let whole = std::fs::read(dir.path(name)).unwrap();
        dir.pipe(&whole[..whole.len() - 9], "answer rockse -").says(1, &["cut short"]);
        for seed in 0..60 {
            let (mut bytes, mut rng) = (whole.clone(), puzzledb::engine::Rng::new(seed, 0));
            bytes[rng.below(whole.len())] ^= 1 << rng.below(8);
            let run = dir.pipe(bytes, "answer rockse -");
            let is_calm = matches!(run.status, Some(0 | 1)) && !run.stderr.contains("panicked");
            assert!(is_calm, "{name}, seed {seed}: {run:#?}");
        }
    }
}

#[test]
fn text_that_may_have_lost_letters_is_never_stored_in_silence() {
    let dir = Workdir::new();
    let russian = encoding_rs::WINDOWS_1251.encode("name,n\nПервая задача,4\n").0;
    dir.pipe(&russian, "import queens - --set a").says(0, &["windows-1251", "--encoding"]);
    dir.pipe("name,n\ncaf\u{FFFD},4\n", "import queens - --set b")
        .says(0, &["replacement character"]);
    dir.pipe(b"name,n\ncaf\xE9,4\n", "import queens - --encoding utf-8")
        .says(1, &["line 2", "0xE9"]);
    dir.pipe(b"\xFF\xFEn\0\n\0\x00\xD88\0", "import queens -").says(1, &["UTF-16LE"]);
    dir.pipe(&russian, "import queens - --set c --encoding windows-1251").ok();
    assert_eq!(dir.sql("SELECT name FROM puzzle WHERE set_name = 'c'"), ["Первая задача"]);
}
