//! A seeded mutation fuzzer for every kind's reader, for word lists and dice, and for what is parsed here of ods and Parquet.
//!
//! No input may panic, every refusal must name its file, and whatever is accepted must read back
//! unchanged once exported. `PUZZLEDB_FUZZ_CASES=1000000 cargo test fuzz` runs it for longer.

use puzzledb::boggle::WordList;
use puzzledb::engine::Rng;
use puzzledb::engine::boggle::WordRules;
use puzzledb::{
    Format, GenerateOptions, Kind, Monitor, ReadOptions, Result, RowBuffer, Source, TextWriter,
    ValueRef,
};

/// Pieces that mean something to one parser or another.
#[rustfmt::skip]
const TOKENS: &[&str] = &[
    ",", ";", "\t", "|", "\"", "\"\"", "\n", "\n\n", "\r", " ", "[", "]", "(", ")", "{", "}", ":", "/", "-", ".", "0",
    "1", "9", "'", "#", "=", "+", "<", "é", "Ñ", "│", "\u{2212}", "\u{301}", "\u{FEFF}", "\0", "\u{1F600}", "None", "NA",
    "-1", "...", "e+", "Q", "Qu", "a1", "sep=;\n", "name", "Total", "result_x", "{\"", "array(", "Unnamed: 0", "4 4\n",
    "4294967296", "9223372036854775807", "-9223372036854775808", "99999999999999999999",
];

/// The text of a file of `tests/ordinary`.
macro_rules! ordinary {
    ($name:literal) => {
        include_str!(concat!("../ordinary/", $name))
    };
}

fn cases() -> u64 {
    std::env::var("PUZZLEDB_FUZZ_CASES").map_or(3000, |cases| cases.parse().unwrap())
}

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..=rng.below(4) {
        let at = rng.below(text.len() + 1);
        let end = text.len().min(at + [0, 1, 1, 3, 40, 5000][rng.below(6)]);
        let inserted: Vec<char> = match rng.below(4) {
            0 => Vec::new(),
            1 => text.iter().skip(rng.below(text.len() + 1)).take(rng.below(90)).copied().collect(),
            _ => TOKENS[rng.below(TOKENS.len())].chars().collect(),
        };
        text.splice(at..end, inserted);
    }
    text.into_iter().collect()
}

/// The puzzles of a text as CSV, as `export` would write their own columns.
fn normalised(kind: &Kind, text: &str, flags: &[(String, String)]) -> Result<(usize, String)> {
    let mut options = ReadOptions::default();
    (options.skip_bad, options.flags) = (true, flags.to_vec());
    let puzzles = match kind.read(&Source::text("fuzz", text), &options, &Monitor::default()) {
        Err(error) if error.to_string() == "found no puzzle, expected one" => {
            return Ok((0, String::new()));
        }
        read => read?,
    };
    let mut csv = TextWriter::new(Vec::new(), Format::Csv);
    let mut out =
        RowBuffer::begin(&mut csv, &Vec::from_iter(puzzles[0].columns().iter().map(|it| it.0)))?;
    for puzzle in &puzzles {
        out.row(puzzle.columns().iter().map(|(_, value)| ValueRef::from(value)))?;
    }
    out.end()?;
    Ok((puzzles.len(), String::from_utf8(csv.into_inner()).unwrap()))
}

fn fuzz(kind: &str, flags: &[(&str, &str)], shapes: &[&str]) {
    let (cases, sample) = (cases(), std::fs::read_to_string(format!("data/{kind}.csv")).unwrap());
    let (kind, demo) =
        (Kind::named(kind).unwrap(), String::from_iter(sample.split_inclusive('\n').take(4)));
    let examples = Vec::from_iter(kind.layouts().iter().map(|layout| layout.example));
    let seeds = [&[&*demo], shapes, &examples].concat();
    let flags: Vec<_> =
        flags.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    let mut accepted = 0;
    for case in 0..cases {
        let text = mutate(seeds[case as usize % seeds.len()], &mut Rng::new(case, 0));
        let read = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            normalised(kind, &text, &flags).map_err(|e| e.to_string())
        }));
        match read.unwrap_or_else(|_| panic!("on {text:?}")) {
            Ok((0, _)) => {}
            Ok(first) => {
                let again = normalised(kind, &first.1, &[]).map_err(|e| e.to_string());
                assert_eq!(again, Ok(first), "on {text:?}");
                accepted += 1;
            }
            Err(error) => assert!(error.starts_with("fuzz"), "{error} on {text:?}"),
        }
    }
    assert!(cases / 20 < accepted && accepted < cases, "{accepted} of {cases}");
}

#[test]
fn rockse() {
    let shapes = [
        "Title\n2,-4,6\n1,,3\n-2,2,0\n",
        "[[1, 2],\n [3, 4]]\n",
        "id_grille,i,j,penalite\n1,0,0,1\n1,0,1,2\n2,0,0,3\n",
        "{\"name\":\"a\",\"grid\":[[1,2]],\"bonus\":{\"0,0\":[[0,1]]}}\n{\"grid\":\"[[3]]\"}\n",
        ordinary!("r-digits.txt"),
        ordinary!("r-esri.asc"),
        ordinary!("r-movingai.map"),
        ordinary!("r-grass.txt"),
        ordinary!("r-writecsv-na.csv"),
        ",Unnamed: 0,0,1,Total\n0,0,5,1,6\n1,1,9,2,11\nTotal,,14,3,17\n",
        "2 3\n1 2 9\n4 nan 6\n",
        "T = array([[1., nan],\n  [3., 4.]], dtype=float32)\n",
        r#"{"V1":{"0":5,"1":null},"V2":{"0":1,"1":2}}"#,
    ];
    fuzz("rockse", &[("jumps", "[(0,1),(1,0)]")], &shapes);
}

#[test]
fn boggle() {
    let shapes = [
        "perslatgsineters\nab[th]/c#d/Quef\n",
        "A B C\nD E F\n\nG H\nI J\n",
        ordinary!("b-princeton.txt"),
        "Monday\n+--+--+\n|Th|E |\n|A |B |\nBoard 2\nab\n\ncd\n",
        ",0,1\n0,a,b\n1,c,Qu\n",
        "[['a' 'b']\n ['c' 'th']]\n[\n\"abcdefghi\"]\n",
        "board,lexicon\nCA/[ñé]Ä,es\nÉT/ÉS,fr\n",
    ];
    fuzz("boggle", &[], &shapes);
}

#[test]
fn word_lists() {
    let lists = [
        ordinary!("b-defs.txt"),
        ordinary!("b-freq.txt"),
        ordinary!("b-hunspell.dic"),
        ordinary!("b-words.json"),
        ordinary!("b-de.txt"),
        "Title\nrank,word,count\n1,caña,9\n2,año,4\n,Total,13\n",
        "[{\"word\":\"cat\"},[\"oat\",2]]",
    ];
    let rules = WordRules { letters: "ä=ae,ñ".parse().unwrap(), ..WordRules::default() };
    let read = |text: &str| {
        let list = WordList::read("list", &Source::text("fuzz", text), &Default::default(), &rules);
        list.map(|list| list.lexicon.words().join("\n")).map_err(|error| error.to_string())
    };
    let mut accepted = 0;
    for case in 0..cases() {
        let text = mutate(lists[case as usize % lists.len()], &mut Rng::new(case, 0));
        match std::panic::catch_unwind(|| read(&text)).unwrap_or_else(|_| panic!("on {text:?}")) {
            Ok(words) => {
                assert_eq!(read(&words), Ok(words), "on {text:?}");
                accepted += 1;
            }
            Err(error) => assert!(error.starts_with("fuzz"), "{error} on {text:?}"),
        }
    }
    assert!(cases() / 20 < accepted && accepted < cases(), "{accepted}");
}

#[test]
fn queens() {
    let shapes = [
        "8\n8,a1 e2 h3 f4\n30,[\"a1\",\"ad2\"]\n",
        ordinary!("q-01-packed.txt"),
        ordinary!("q-essence.param"),
        ordinary!("q-pairs.csv"),
        "One\n3 . . .\n2 Q . .\n1 . . .\n  a b c\nSolution\n..Q\nQ..\n.Q.\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,NA\n\"2\",0,0,0\n\"3\",0,0,0\n",
        ",,\n,Q,\n,,\n",
        "[[0 1 0]\n [0 0 0]\n [0 0 0]]\n[[\".Q.\",\"...\",\"...\"]]\n",
        "\"name\" \"n\"\n\"1\" \"a\" 8\n",
        r#"{"columns":["n","queens"],"index":["a"],"data":[[3,[[0,1,0],[0,0,0],[0,0,0]]]]}"#,
    ];
    fuzz("queens", &[], &shapes);
}

#[test]
fn sudoku() {
    let grid = "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";
    let rows: Vec<_> = (0..9).map(|row| &grid[9 * row..][..9]).collect();
    let block = format!("Grid 01\n{}\n", rows.join("\n"));
    let line = format!("# two\n2\n{grid} 1.5\nf00d {grid} 7.2\n");
    let shapes = [
        &*block,
        &line,
        "[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]\n",
        "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n",
        ordinary!("s-ed.txt"),
        ordinary!("s-hodoku-lib.txt"),
        ordinary!("s-minus1.txt"),
        ordinary!("s-open.opensudoku"),
        ordinary!("s-pencil.txt"),
        ordinary!("s-qq-oneline.txt"),
        ordinary!("s-qq-stats.txt"),
        ordinary!("s-solo.txt"),
        ordinary!("s-tdoku-out.txt"),
        ordinary!("c-tsv-quote.tsv"),
        ",0,1,2,3\n0,1.0,,,\n1,,,2.0,\n2,,3.0,,\n3,,,,4.0\n",
        r#"{"version":1,"puzzles":[{"puzzle":[[1,-1,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]}]}"#,
    ];
    fuzz("sudoku", &[], &shapes);
}

#[test]
fn halma() {
    fuzz(
        "halma",
        &[],
        &["4,short,[(3,3),(2,3)]\n", "x,6,long,1,10\n", ordinary!("halma-mixed.jsonl")],
    );
}

/// Whether a file has puzzles. A panic in a decoder is caught, but then the message gives no reason.
fn has_puzzles(bytes: Vec<u8>) -> bool {
    let source = Source::Bytes { name: "fuzz".into(), bytes: bytes.into() };
    let read =
        Kind::named("queens").unwrap().read(&source, &Default::default(), &Monitor::default());
    read.inspect_err(|error| assert!(!error.to_string().ends_with("the file is damaged"))).is_ok()
}

#[test]
fn ods() {
    use std::io::Write;
    let content = "<office:document-content><style:style style:name='a'><style:table-cell-properties fo:border='1'/>\
        </style:style><table:table table:name='S'><table:table-column table:number-columns-repeated='3' \
        table:default-cell-style-name='a'/><table:table-row><table:table-cell><text:p>n</text:p></table:table-cell>\
        <table:table-cell><text:p>a<text:s text:c='2'/>&amp;</text:p></table:table-cell></table:table-row>\
        <table:table-row table:number-rows-repeated='2'><table:table-cell office:value-type='float' office:value='4'/>\
        <table:table-cell table:number-rows-spanned='2' table:number-columns-spanned='1' office:string-value='x'/>\
        <table:covered-table-cell table:number-columns-repeated='1'/></table:table-row></table:table>\
        </office:document-content>";
    let counts = ["'0'", "'1'", "'3'", "'300'", "'2000000'", "'4294967295'", "'-1'"];
    let mut accepted = 0;
    for case in 0..cases() {
        let rng = &mut Rng::new(case, 0);
        let content = match case % 2 {
            0 => mutate(content, rng),
            _ => (content.split('\'').enumerate())
                .map(|(at, part)| match at % 2 {
                    0 => part.to_owned(),
                    _ if rng.below(12) == 0 => counts[rng.below(counts.len())].to_owned(),
                    _ => format!("'{part}'"),
                })
                .collect(),
        };
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        let mimetype = ("mimetype", "application/vnd.oasis.opendocument.spreadsheet");
        for (name, text) in [mimetype, ("META-INF/manifest.xml", ""), ("content.xml", &content)] {
            archive.start_file(name, stored).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        accepted += u64::from(has_puzzles(archive.finish().unwrap().into_inner()));
    }
    assert!(cases() / 20 < accepted && accepted < cases(), "{accepted}");
}

/// A damaged Arrow schema is only ignored.
#[test]
fn arrow_schema() {
    let whole = std::fs::read("tests/typed/durations.parquet").unwrap();
    let key = whole.windows(12).position(|it| it == b"ARROW:schema").unwrap();
    let start = key + whole[key..].iter().position(|&byte| byte == b'/').unwrap();
    let is_digit = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let length = whole[start..].iter().take_while(is_digit).count();
    let folder = tempfile::tempdir().unwrap();
    let db = puzzledb::Database::open(folder.path().join("fuzz.db")).unwrap();
    let mut options = puzzledb::TableOptions::default();
    options.replace = true;
    for case in 0..cases() / 3 {
        let (mut bytes, mut rng) = (whole.clone(), Rng::new(case, 0));
        for _ in 0..=rng.below(20) {
            bytes[start + rng.below(length)] = b"AAAABEIQgw/+"[rng.below(12)];
        }
        let source = Source::Bytes { name: "fuzz".into(), bytes: bytes.into() };
        assert_eq!(db.import_table("t", &source, &options, |_| Ok(())).unwrap().table.rows, 2);
    }
}

#[test]
fn dice_are_refused_or_make_a_board() {
    const DICE: [&str; 3] = [
        "1. AAEEGN\n2. HIMNQuU\n3. [an][er]ñé.t\n4. AnErHeInQuTh\n",
        "die,faces\nA,A,E,E,G,N\nH,I,M,N,Qu,U\nq q q q q q # rare\nu-u-u-u-u-u",
        r#"["aaeegn", "abbjoo", "achops", "affkps"]"#,
    ];
    let (kind, mut options, mut made) =
        (Kind::named("boggle").unwrap(), GenerateOptions::default(), 0);
    for case in 0..cases() {
        // With a last line break, it is not the name of a file.
        let text = mutate(DICE[case as usize % DICE.len()], &mut Rng::new(1, case)) + "\n";
        (options.count, options.seed, options.threads) = (Some(1), case, Some(1));
        options.flags = vec![("dice".into(), text), ("lexicon".into(), "mine".into())];
        match kind.generate(&options, &Monitor::default()) {
            Ok(boards) => made += boards.len() as u64,
            Err(error) => assert!(error.to_string().contains("dice"), "{error}"),
        }
    }
    assert!(made > cases() / 50);
}
