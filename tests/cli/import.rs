//! Files as people save them, and what an import does to a set.

use std::io::Write;

use crate::workdir::{EXAMPLE, Workdir};

const CLEAN: &str = "name,grid,jumps,note\nété,\"[[1,-2],[3,4]]\",\"[(0,1),(1,0)]\",a b\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The set's rows, without their ids.
fn exported(dir: &Workdir, kind: &str, set: &str) -> String {
    dir.ok(&format!("export {kind} --set {set}"))
}

#[test]
fn ordinary_files_give_the_same_result_as_clean_ones() {
    let delimited = |d: &str| {
        format!("name{d}grid{d}jumps{d}note\nété{d}[[1,-2],[3,4]]{d}[(0,1),(1,0)]{d}a b\n")
    };
    let object =
        r#"{"name":"été","grid":[[1,-2],[3,4]],"jumps":[[0,1],[1,0]],"bonus":null,"note":"a b"}"#;
    let mut forms: Vec<Vec<u8>> = [
        delimited(";"),
        delimited("\t"),
        delimited("|"),
        delimited(","),
        format!("sep=;\n{}", delimited(";")),
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("Grilles du 3 mai,,,\n,,,\n\n{CLEAN},,,\n\n"),
        format!("Grille\n{CLEAN}"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace("name,grid,jumps", " NOM , Grille,SAUTS ").replace(",\"", " , \""),
        CLEAN.replace("[1,-2]", "[1.0,\u{2212}2]"),
        format!(",{}", CLEAN.replace("\nété", "\n0,été")),
        "note,jumps,grid,name\na b,\"[[0,1],[1,0]]\",\"[[1,-2],[3,4]]\",été".to_owned(),
        object.to_owned(),
        format!("```json\n{object}\n```\n"),
        format!("// exported in May\n\n[\n  # the only one\n  {object}\n]\n"),
        "[\n {\n \"name\": \"été\",\n \"grid\": [[1,-2],\n[3,4]],\n \"jumps\": \"[(0,1),(1,0)]\", \"note\": \"a b\"\n }\n]".to_owned(),
    ]
    .map(String::into_bytes)
    .into();
    forms.push(encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned());
    forms.push(format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    forms.push(gzip(CLEAN.as_bytes()));

    let dir = Workdir::new();
    dir.write("clean.csv", CLEAN).ok("import rockse clean.csv");
    for (index, form) in forms.iter().enumerate() {
        dir.pipe(form, &format!("import rockse - --set s{index}")).ok();
        assert_eq!(
            exported(&dir, "rockse", &format!("s{index}")),
            exported(&dir, "rockse", "clean"),
            "form {index}"
        );
    }
    dir.write("bare.csv.gz", gzip(b"one;[[1,2]];[(0,1)]\n")).ok("import rockse bare.csv.gz");
    assert_eq!(dir.sql("SELECT name FROM puzzle WHERE set_name = 'bare'"), ["one"]);
}

#[test]
fn every_kind_reads_json_that_is_pasted_from_a_chat() {
    let dir = Workdir::new();
    dir.ok("demo");
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma", "variant"] {
        let lines = dir.ok(&format!("export {kind} --format jsonl"));
        dir.pipe(&lines, &format!("import {kind} - --set plain-{kind}")).ok();
        let pasted = format!("# my puzzles\n```json\n{lines}```\n");
        dir.pipe(&pasted, &format!("import {kind} - --set pasted-{kind}")).ok();
        let [plain, pasted] =
            ["plain", "pasted"].map(|it| exported(&dir, kind, &format!("{it}-{kind}")));
        assert_eq!(pasted, plain);
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let dir = Workdir::new();
    let packed = gzip(EXAMPLE.repeat(500).as_bytes());
    let many = format!("{EXAMPLE}{}", EXAMPLE.split_once('\n').unwrap().1.repeat(3000));
    let cut = gzip(many.as_bytes());
    let cases: [(&[u8], &[&str]); 10] = [
        (b"PK\x03\x04 and so on", &["workbook", "cut short"]),
        (b"PAR1\x15\x04", &["Parquet", "cut short"]),
        (&packed[..12], &["truncated"]),
        (&cut[..cut.len() - 5], &["truncated"]),
        (b"", &["expected a header"]),
        (b"name,grid\n", &["no puzzles"]),
        (b"title,numbers\nx,y\n", &["line 1", "--column"]),
        (b"name,grid,jumps\nx,\"[[1]],[(0,1)]\n", &["line 2", "never closed"]),
        (b"grid,jumps\n[[1]],[],surplus\n", &["line 2", "fields, expected 2"]),
        (b"grid,Grid,jumps\n", &["columns 1 and 2"]),
    ];
    for (bytes, words) in cases {
        dir.write("in.csv", bytes).run("import rockse in.csv").says(1, &["in.csv"]).says(1, words);
    }
    dir.run("import rockse absent.csv").says(1, &["absent.csv: no such file"]);
    assert!(dir.rows("sets").is_empty());
    dir.pipe("title,numbers\nx,[[1]]\n", "import rockse - --column numbers --jumps []").ok();
}

#[test]
fn input_past_the_limits_is_refused() {
    let dir = Workdir::new();
    dir.pipe(vec![b'1'; 65 << 20], "import rockse - --jumps []").says(1, &["64 MiB"]);
    let nested = format!("grid,jumps\n\"{}\",[]\n", "[".repeat(1 << 20));
    dir.pipe(nested, "import rockse -").says(1, &["line 2", "expected a whole number"]);
    dir.write("c.csv", "id_grille,i,j,penalite\n1,0,0,1\n1,999999999999,999999999999,1\n");
    dir.run("import rockse c.csv --jumps []").says(1, &["limit of 16777216 cells"]);
}

#[test]
fn an_import_is_all_or_nothing_unless_bad_rows_are_skipped() {
    let dir = Workdir::new();
    dir.write("good.csv", EXAMPLE)
        .write("mixed.csv", format!("{EXAMPLE}bad,[[x]],[],\nfine,[[1]],[],\n"));
    dir.run("import rockse good.csv mixed.csv").says(1, &["mixed.csv, line 3"]);
    assert!(dir.rows("sets").is_empty());
    dir.run("import rockse mixed.csv --skip-bad --rejects mixed.csv").says(1, &["uses that file"]);
    dir.run("import rockse mixed.csv --skip-bad --rejects bad.csv")
        .says(0, &["skipped 1 bad row", "added 2"]);
    assert_eq!(
        dir.read("bad.csv"),
        "file,line,column,reason,row\nmixed.csv,3,2,\"cell (0,0): found `x`, expected a whole number\",\"bad,[[x]],[],\"\n"
    );
}

#[test]
fn a_set_takes_other_content_only_when_told_how() {
    let dir = Workdir::with_example();
    let puzzles = || dir.sql("SELECT id, position, name FROM puzzle");
    dir.run("import rockse ex.csv").says(0, &["nothing added"]);
    dir.run("import rockse ex.csv --replace").says(0, &["nothing added"]);
    assert_eq!(dir.sql("SELECT id FROM rockse_result"), ["1"]);

    dir.write("more.csv", CLEAN)
        .run("import rockse more.csv --set ex")
        .says(1, &["--append, --replace"]);
    dir.ok("import rockse more.csv --set ex --append");
    dir.ok("import rockse more.csv --set ex --append");
    assert_eq!(puzzles(), ["1,1,ex", "2,2,été"]);
    dir.run("import rockse more.csv --set ex --replace").says(0, &["kept 1", "removed 1"]);
    assert_eq!(puzzles(), ["2,1,été"]);
    assert_eq!(
        dir.sql("SELECT count(*), (SELECT count(*) FROM rockse_result) FROM Cases"),
        ["4,0"]
    );

    dir.run("remove --set typo").says(1, &["no set `typo`", "`ex`"]);
    dir.ok("remove --set ex");
    dir.ok("import rockse ex.csv");
    assert_eq!(puzzles(), ["3,1,ex"]);
}

#[test]
fn a_seed_gives_the_same_set_on_any_thread_count() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 50 --seed 7 --size 3x4 --holes 0.2 --threads 1 --set one");
    let other = Workdir::new();
    other.ok("generate rockse --count 50 --seed 7 --size 3x4 --holes 0.2 --threads 3 --set three");
    dir.ok("generate rockse --count 50 --seed 8 --size 3x4 --holes 0.2");
    assert_eq!(exported(&dir, "rockse", "one"), exported(&other, "rockse", "three"));
    assert_ne!(exported(&dir, "rockse", "one"), exported(&dir, "rockse", "rockse-seed-8"));
    dir.run("generate rockse").says(2, &["--count"]);
    dir.run("generate rockse --count 1 --holes 2").says(2, &["--holes", "0 to 1"]);
}

#[test]
fn a_reading_that_could_be_wrong_is_never_silent() {
    let dir = Workdir::new();
    for (kind, text, note) in [
        ("queens", "easy,9\n", "the columns are read as name,n"),
        ("queens", "n,position\n8,a1 b2\n", "call it `queens`"),
        ("queens", "n\n4\nn\n5\n", "line 3 repeats the header"),
        ("rockse --jumps []", "grid,more\n[[1]],\"{(0,0):[(1,1)]}\"\n", "call it `bonus`"),
    ] {
        dir.pipe(text, &format!("answer {kind} -")).says(0, &[note]);
    }
    for text in ["p;e;r\nl;a;t\ns;i;n\n", "# my boards\nperlatsin\n"] {
        assert!(dir.pipe(text, "answer boggle -").ok().contains("per/lat/sin"));
    }
}
