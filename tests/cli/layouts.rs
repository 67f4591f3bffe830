//! The tables of layouts: their examples, the manual, and files that fit two of them.

use puzzledb::boggle::WordList;
use puzzledb::{Kind, LayoutInfo};

use crate::workdir::Workdir;

const ROCKSE: &str = "rockse --jumps [(0,1),(1,0)]";
const BOARD: &str = "PERS\nLATG\nSINE\nTERS\n";

/// The names and puzzles that a text imports as, or the message that refuses it.
fn imported(command: &str, text: &str) -> Result<String, String> {
    let (dir, kind) = (Workdir::new(), command.split(' ').next().unwrap());
    let run = dir.pipe(text, &format!("import {command} -"));
    if run.status != Some(0) {
        return Err(run.says(1, &[]).stderr);
    }
    let width = if kind == "queens" { 3 } else { 2 };
    let export = dir.ok(&format!("export {kind} --format csv"));
    let mut rows = csv::Reader::from_reader(export.as_bytes());
    let puzzle = |row: csv::StringRecord| Vec::from_iter(row.iter().take(width)).join(" ");
    let puzzles = rows.records().map(|row| puzzle(row.unwrap()).trim().to_owned());
    Ok(Vec::from_iter(puzzles).join("; "))
}

#[test]
fn each_example_is_recognised_as_its_own_layout() {
    for kind in Kind::all() {
        let command = if kind.name() == "rockse" { ROCKSE } else { kind.name() };
        for LayoutInfo { name, example, .. } in kind.layouts() {
            let named = imported(&format!("{command} --layout {name}"), example);
            assert!(named.is_ok(), "{command} {name}: {named:?}");
            assert_eq!(imported(command, example), named, "{command} {name}");
        }
    }
    for LayoutInfo { name, example, .. } in WordList::layouts() {
        for flag in [format!("--layout {name}"), String::new()] {
            let dir = Workdir::new();
            dir.pipe(example, &format!("boggle lexicon import w - {flag}")).ok();
            assert_eq!(dir.ok("boggle lexicon export w"), "cat\noat\n", "{name}");
        }
    }
}

#[test]
fn the_manual_has_each_table_of_layouts() {
    let row = |LayoutInfo { name, about, example, .. }: LayoutInfo| {
        let example = match example.char_indices().nth(70) {
            Some((end, _)) => format!("{}…", &example[..end]),
            None => example.to_owned(),
        };
        let lines = Vec::from_iter(example.lines().map(|line| line.trim().replace('|', "\\|")));
        format!("| `{name}` | {about} | `{}` |\n", lines.join("`<br>`"))
    };
    let kinds = Kind::all().iter().map(|kind| (kind.name(), kind.layouts()));
    for (page, layouts) in kinds.chain([("boggle", WordList::layouts())]) {
        let rows = String::from_iter(layouts.into_iter().map(row));
        let table = format!("| `--layout` | what it is | example |\n|---|---|---|\n{rows}\n");
        let manual = std::fs::read_to_string(format!("docs/{page}.md")).unwrap();
        assert!(manual.contains(&table), "docs/{page}.md should have\n{table}");
    }
}

#[test]
fn a_file_of_no_layout_is_told_them_all() {
    for kind in Kind::all() {
        let message = imported(kind.name(), "one,two,three\nx y,z,é\n").unwrap_err();
        assert!(kind.layouts().iter().all(|it| message.contains(it.about)), "{message}");
    }
    Workdir::new().pipe("8", "import queens - --layout rows").says(2, &["`grids`"]);
}

/// Asserts that a text is refused, also under `--skip-bad`, and that each flag that the message names
/// gives its puzzles.
#[track_caller]
fn is_settled_by(command: &str, text: &str, readings: &[(&str, &str)]) {
    let message = imported(command, text).unwrap_err();
    assert!(imported(&format!("{command} --skip-bad"), text).is_err(), "{text}");
    for (flag, puzzles) in readings {
        assert!(message.contains(flag), "{flag} is not in {message}");
        assert_eq!(imported(&format!("{command} {flag}"), text).as_deref(), Ok(*puzzles), "{flag}");
    }
}

#[test]
fn a_rockse_matrix_that_could_be_two_grids_is_refused() {
    let edge = |text, (flag, without), with| {
        is_settled_by(ROCKSE, text, &[(flag, without), ("--labels none", with)]);
    };
    edge("1 2 3\n5 1 1\n", ("--labels top", "[[5,1,1]]"), "[[1,2,3],[5,1,1]]");
    edge("0,1\n5,9\n", ("--labels top", "[[5,9]]"), "[[0,1],[5,9]]");
    edge("1 5 3\n2 9 4\n", ("--labels left", "[[5,3],[9,4]]"), "[[1,5,3],[2,9,4]]");
    edge("0\n4\n7\n", ("--labels top", "[[4],[7]]"), "[[0],[4],[7]]");
    edge("0,4,7\n", ("--labels left", "[[4,7]]"), "[[0,4,7]]");
    edge("2 2\n5 1\n9 1\n", ("--labels top", "[[5,1],[9,1]]"), "[[2,2],[5,1],[9,1]]");
    let holes = [("--hole -9999", "[[4,None],[7,3]]"), ("--hole none", "[[4,-9999],[7,3]]")];
    is_settled_by(ROCKSE, "4 -9999\n7 3\n", &holes);
    let digits = [("--layout digits", "[[5,1],[9,4]]"), ("--layout matrix", "[[51],[94]]")];
    is_settled_by(ROCKSE, "51\n94\n", &digits);
    is_settled_by("rockse --jumps [(1,0)]", "511\n991\n", &[("--layout matrix", "[[511],[991]]")]);
    is_settled_by(ROCKSE, "4 7\n5 1\n\n9 3\n", &[("--layout matrix", "[[4,7],[5,1],[9,3]]")]);
    is_settled_by(ROCKSE, "4,7\n,\n9,3\n", &[("--layout matrix", "[[4,7],[None,None],[9,3]]")]);
    assert!(imported(ROCKSE, "#DIV/0!,4\n7,3\n").unwrap_err().contains("line 1, column 1"));
    // Neither a worked example nor double spacing leaves a doubt.
    assert_eq!(imported(ROCKSE, "1 2 3\n\n4 5 6\n").unwrap(), "[[1,2,3],[4,5,6]]");
}

#[test]
fn boggle_lines_that_could_be_other_boards_are_refused() {
    let (board, titled) = ("pers/latg/sine/ters", "Test pers/latg/sine/ters");
    is_settled_by("boggle", &format!("Test\n\n{BOARD}"), &[("--layout grids", titled)]);
    let first = [("--labels top", board), ("--labels none", "test/pers/latg/sine/ters")];
    is_settled_by("boggle", &format!("TEST\n{BOARD}"), &first);
    let header = [
        ("--layout grids", &*format!("board {board}")),
        ("--layout table", "pe/rs; la/tg; si/ne; te/rs"),
    ];
    is_settled_by("boggle", &format!("board\n{BOARD}"), &header);
    is_settled_by("boggle", &BOARD.repeat(2), &[("--layout grids", &format!("{board}/{board}"))]);
    is_settled_by(
        "boggle",
        "PERS\nLATG\n\nSINE\nTERS\n",
        &[("--layout grids", "pers/latg; sine/ters")],
    );
    let (large, small) = (["abcdefghi"; 9].join("/"), ["abc/def/ghi"; 9].join("; "));
    let nine = [("--layout grids", &*large), ("--layout lines", &*small)];
    is_settled_by("boggle", &"abcdefghi\n".repeat(9), &nine);
    let word = imported("boggle", "Test\nperslatgsineters\n").unwrap_err();
    assert!(word.contains("--layout lines"), "{word}");
    assert_eq!(imported("boggle", &format!("Test\n{BOARD}")).unwrap(), titled);
    for other in ["easy perslatgsineters\nhard abcdefghijklmnop\n", "a,,c\nd,,f\ng,,i\n"] {
        assert!(imported("boggle", other).is_err(), "{other}");
    }
}

#[test]
fn queens_that_could_be_elsewhere_are_refused() {
    is_settled_by("queens", "8,9\n", &[("--layout named", "8 9")]);
    assert_eq!(imported("queens", "0,9\n1,8\n").unwrap(), "0 9; 1 8");
    assert!(imported("queens", "a1 b3\n").unwrap_err().contains("--n"));
    assert_eq!(imported("queens --n 5", "a1 b3\n").unwrap(), "5 a1 b3");
    is_settled_by("queens", ",,,\n,Q,,\n,,,\n,,,\n,,,\n", &[("--labels none", "4 b3")]);
}

#[test]
fn the_keys_of_a_json_matrix_say_whether_they_are_rows() {
    let keyed = |stem: &str| format!(r#"{{"{stem}1":[4,7],"{stem}2":[9,3]}}"#);
    let (rows, columns) = ("[[4,7],[9,3]]", "[[4,9],[7,3]]");
    for (stem, grid) in [("row_", rows), ("Ligne ", rows), ("col", columns), ("V", columns)] {
        assert_eq!(imported(ROCKSE, &keyed(stem)).unwrap(), grid, "{stem}");
    }
    for text in [&keyed(""), &keyed("a"), r#"{"0":{"0":4,"1":7},"1":{"0":9,"1":3}}"#] {
        is_settled_by(
            ROCKSE,
            text,
            &[("--layout row-keys", rows), ("--layout column-keys", columns)],
        );
    }
}

#[test]
fn ordinary_grids_give_their_puzzles() {
    let file = |name: &str| std::fs::read_to_string(format!("tests/ordinary/{name}")).unwrap();
    let puzzle =
        "1.2..8....8..6.......2...4....8...3....7....4.9...562.5.8.4....2.7.....3.4.61..7.";
    let marks = file("s-question-marks.txt");
    for text in [file("s-row-keys.json"), marks.replace(',', ""), puzzle.replace('.', "?"), marks] {
        assert_eq!(imported("sudoku", &text).unwrap(), puzzle, "{text}");
    }
    let (esri, grass) = (file("r-null-word.asc"), file("r-grass.txt"));
    let hole_first = "[[None,2,7],[None,5,6]]";
    assert_eq!(imported(ROCKSE, &esri.replace("4 2", "null 2")).unwrap(), hole_first);
    assert_eq!(imported(ROCKSE, &grass.replace("4 2", "* 2")).unwrap(), hole_first);
    let named = grass.replace("4 2", "null: -1\n4 2").replace('*', "-1");
    for text in [esri.replace("null", "NA"), grass.replace(": ", ":"), named, esri, grass] {
        assert_eq!(imported(ROCKSE, &text).unwrap(), "[[4,2,7],[None,5,6]]", "{text}");
    }
}

#[test]
fn a_sudoku_of_any_size_may_be_drawn_but_a_damaged_one_is_no_other_size() {
    let dir = Workdir::with_ordinary_files();
    dir.ok("import sudoku s-six.csv --solve");
    assert_eq!(
        dir.sql("SELECT solution FROM sudoku_result"),
        ["346152152346461523523461615234234615"]
    );
    let drawn = "3..|1.2\n.5.|...\n---+---\n4..|...\n...|4.1\n---+---\n..5|...\n2..|..5\n";
    assert_eq!(imported("sudoku", drawn).unwrap(), "3..1.2.5....4........4.1..5...2....5");
    for gap in [",", ", "] {
        let sparse = "Monday,,,\n,,,\n1,,,\n,,2,\n,3,,\n,,,4\n".replace(',', gap);
        assert_eq!(imported("sudoku", &sparse).unwrap(), "Monday 1.....2..3.....4");
    }
    let stacked = format!("12345678\n{}", "1........\n".repeat(17));
    assert!(imported("sudoku --skip-bad", &stacked).is_err());
}

#[test]
fn a_word_list_says_what_it_cannot_know() {
    let dir = Workdir::with_ordinary_files();
    let import = |arguments: &str| dir.run(&format!("boggle lexicon import w {arguments}"));
    let words = |arguments: &str| {
        import(arguments).ok();
        dir.ok("boggle lexicon export w").trim_end().replace('\n', " ")
    };
    dir.write("greek", "γάτα 9\nσπίτι 5\n");
    for list in ["b-cyrillic.txt", "greek"] {
        import(list).says(1, &["only the Latin alphabet"]);
    }
    import("b-with-names.txt").says(0, &["capitals in 2 of its entries", "--skip-names"]);
    assert_eq!(words("b-with-names.txt --skip-names"), "apple cat rate");

    dir.write("sorted", "word\ncat\noat\n").write("unsorted", "word\noat\ncat\n");
    assert_eq!(words("sorted"), "cat oat");
    import("unsorted").says(1, &["--layout table", "--layout lines"]);
    assert_eq!(words("unsorted --layout lines"), "cat oat word");
    dir.write("pairs", "taco cat\noat dog\n");
    import("pairs").says(1, &["--layout several", "--layout first"]);
    assert_eq!(words("pairs --layout first"), "oat taco");
}

const NINE: &str =
    "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";

#[test]
fn what_stands_around_puzzles_is_never_one() {
    for (stroke, length) in [("-", 15), ("-", 16), ("*", 36), ("-", 81)] {
        let line = stroke.repeat(length);
        let text = format!("Sudoku puzzles\n{line}\n{NINE}\n{line}\n");
        assert_eq!(imported("sudoku", &text), Ok(NINE.to_owned()), "{line}");
    }
    for title in ["Good luck", "Wednesday"] {
        let refusal = imported("boggle", &format!("{title}\n\npers/latg/sine/ters\n"));
        assert!(refusal.unwrap_err().contains("title"), "{title}");
    }
    let board = "1 . Q . .\n2 . . . .\n3 . . . .\n4 . . . .\n";
    assert_eq!(imported("queens", &format!("  1 2 3 4\n{board}")), Ok("4 b1".to_owned()));
    assert!(
        imported("queens", &format!("  d c b a\n{board}")).unwrap_err().contains("right to left")
    );
}

#[test]
fn a_puzzle_that_has_lost_a_part_is_refused() {
    let eight = ".7.16.4.\n..57...3\n..1..8..\n81.62...\n........\n5...74.1\n...4..1.\n.4...27.\n";
    let rows = |count: usize| {
        String::from_iter((0..count).map(|at| format!("{}\n", &NINE[9 * at..][..9])))
    };
    for (command, text, message) in [
        ("sudoku", eight.to_owned(), "--layout grids"),
        ("sudoku", format!("9x9\n{eight}"), "expected 9 by 9"),
        ("sudoku", format!("6x6\n{}", rows(9)), "expected 6 by 6"),
        ("sudoku", format!("{NINE}\n........24.3.1..\n"), "cut short"),
        ("sudoku", format!("name,puzzle\na,{NINE}\nb,........24.3.1..\n"), "cut short"),
        ("sudoku", format!("123456789\n{}", rows(8)), "--labels"),
        ("boggle", "Boggle 4x4\nP E R S\nL A T G\nS I N E\n".to_owned(), "expected 4 by 4"),
        (ROCKSE, "Size: 3x3\n5 2 3\n4 5 6\n".to_owned(), "expected 3 by 3"),
    ] {
        let found = imported(command, &text);
        assert!(found.as_ref().is_err_and(|it| it.contains(message)), "{text}: {found:?}");
    }
    for size in ["9x9", "3x3", "9 9"] {
        assert_eq!(imported("sudoku", &format!("{size}\n{}", rows(9))), Ok(NINE.to_owned()));
    }
}

#[test]
fn a_table_rounds_no_integer() {
    let dir = Workdir::new();
    dir.pipe("{\"x\":9007199254740993}\n{\"x\":0.5}\n", "table import t -").ok();
    assert_eq!(dir.sql("SELECT x FROM t"), ["9007199254740993", "0.5"]);
}

#[test]
fn a_title_that_could_be_a_part_of_the_puzzle_is_asked_about() {
    let (top, none) = ("[[4,5,6],[7,8,9]]", "refused");
    for (command, text, flag, puzzle) in [
        (ROCKSE, "# 2 3\n4 5 6\n7 8 9\n", "--labels top", top),
        (ROCKSE, "# 2 3\n4 5 6\n7 8 9\n", "--labels none", none),
        ("boggle", "easy pers latg sine ters\n", "--layout lines", "easy/pers/latg/sine/ters"),
        ("queens", "2024\n8,a1\n", "--layout lines", "2024; 8 a1"),
    ] {
        assert!(imported(command, text).unwrap_err().contains(flag), "{text}");
        let settled = imported(&format!("{command} {flag}"), text);
        assert_eq!(settled.as_deref().unwrap_or(none), puzzle, "{text}");
    }
    assert_eq!(imported(ROCKSE, "# 0 1 2\n4 5 6\n7 8 9\n"), Ok(top.to_owned()));
    assert_eq!(imported("queens", "2000\n1000\n"), Ok("2000; 1000".to_owned()));
}

#[test]
fn a_date_is_a_title() {
    let rows = String::from_iter((0..9).map(|at| format!("{}\n", &NINE[9 * at..][..9])));
    for date in ["2024-05-01", "31/12/1999"] {
        assert_eq!(imported("sudoku", &format!("{date}\n{rows}")), Ok(format!("{date} {NINE}")));
        assert_eq!(imported("sudoku", &format!("{date}\n{NINE}\n")), Ok(NINE.to_owned()));
        let board = format!("{date}\n.Q..\n....\n....\n....\n");
        assert_eq!(imported("queens", &board), Ok(format!("{date} 4 b4")));
    }
}

#[test]
fn labels_as_in_chess_say_where_the_first_rank_is() {
    for (header, labels, [queen, empty], square) in [
        (",a,b,c,d", [1, 2, 3, 4], ["Q", "."], "b1"),
        (",a,b,c,d", [4, 3, 2, 1], ["Q", "."], "b4"),
        (",a,b,c,d", [4, 3, 2, 1], ["1", "0"], "b4"),
        // R's numbers are no ranks.
        (",V1,V2,V3,V4", [1, 2, 3, 4], ["Q", "."], "b4"),
    ] {
        let row = |label: usize| {
            let second = if label == labels[0] { queen } else { empty };
            format!("{label},{empty},{second},{empty},{empty}\n")
        };
        let text = format!("{header}\n{}", labels.map(row).concat());
        assert_eq!(imported("queens", &text), Ok(format!("4 {square}")), "{text}");
    }
    let board = "  a b c d\n4 P E R S\n3 L A T G\n2 S I N E\n1 T E R S\n";
    assert_eq!(imported("boggle", board), Ok("pers/latg/sine/ters".to_owned()));
}

#[test]
fn a_sudoku_of_any_size_may_have_a_column_for_each_cell() {
    for side in [4, 6, 8, 9, 10, 12, 16] {
        // The columns come last first, and only the first cell holds a digit: the greatest.
        let cells = || (0..side * side).rev();
        let names = String::from_iter(cells().map(|at| format!(",r{}c{}", at / side, at % side)));
        let row =
            String::from_iter(cells().map(|at| format!(",{}", if at == 0 { side } else { 0 })));
        let digit = char::from_digit(side as u32, 17).unwrap().to_ascii_uppercase();
        let puzzle = imported("sudoku", &format!("name{names}\none{row}\n")).unwrap();
        assert_eq!(puzzle.replace('0', "."), format!("one {digit}{}", ".".repeat(side * side - 1)));
    }
}

#[test]
fn a_row_that_starts_with_a_failed_formula_is_no_comment() {
    let row = Vec::from_iter(NINE.replace('.', "0").chars().map(String::from)).join(",");
    for error in ["#DIV/0!", "\"#REF!\"", "n/a?"] {
        let refusal = imported("sudoku", &format!("{error}{}\n{row}\n", &row[1..])).unwrap_err();
        assert!(
            refusal.contains("line 1") && refusal.contains(error.trim_matches('"')),
            "{refusal}"
        );
    }
    let refusal = imported(ROCKSE, "#REF!,2,3\n4,5,6\n7,8,9\n").unwrap_err();
    assert!(refusal.contains("#REF!"), "{refusal}");
    let refusal = imported("sudoku", &format!("{NINE}\n#VALUE!\n{NINE}\n")).unwrap_err();
    assert!(refusal.contains("line 2"), "{refusal}");

    let clean = imported("sudoku", &row).unwrap();
    let titled = format!("Week 3{}\n# by me\n{row}\n", ",".repeat(80));
    assert_eq!(imported("sudoku", &titled), Ok(clean.clone()));
    let names = String::from_iter((0..81).map(|at| format!(",c{at}")));
    assert_eq!(imported("sudoku", &format!("name{names}\n#1,{row}\n")), Ok(format!("#1 {clean}")));
}

#[test]
fn infinity_is_no_null_in_json() {
    let dir = Workdir::new();
    dir.pipe("8", "import queens -").ok();
    let json = dir.ok("sql \"SELECT 1e999 AS a, -1e999 AS b\" --format jsonl");
    dir.pipe(json, "table import t -").ok();
    assert_eq!(dir.sql("SELECT a = 1e999 AND b = -1e999 FROM t"), ["1"]);
}
