//! The files that Sudoku puzzles are published in.

use super::{HARD, PAPER, SOLUTION};
use crate::workdir::Workdir;

/// The name, puzzle, solution and extra columns of what `text` imports as.
#[track_caller]
fn imported(text: &str, flags: &str) -> Vec<String> {
    let dir = Workdir::new();
    dir.write("a.txt", text).ok(&format!("import sudoku a.txt {flags}"));
    dir.sql("SELECT name, puzzle, solution, replace(extra, '\"', '') FROM sudoku_puzzle")
}

#[track_caller]
fn refused(text: &str, words: &[&str]) {
    Workdir::new().write("a.txt", text).run("import sudoku a.txt").says(1, words);
}

/// The cells of `grid`, with `gap` between them.
fn spaced(grid: &str, gap: &str) -> String {
    grid.split_inclusive(|_| true).collect::<Vec<_>>().join(gap)
}

/// The nine rows of `grid`, each written by `row`, and with `rule` between the bands.
fn drawn(grid: &str, row: impl Fn(&str) -> String, rule: &str) -> String {
    let band = |band: usize| {
        (0..3).map(|k| row(&grid[27 * band + 9 * k..][..9]) + "\n").collect::<String>()
    };
    [band(0), band(1), band(2)].join(rule)
}

fn barred(row: &str) -> String {
    format!("{}|{}|{}", &row[..3], &row[3..6], &row[6..])
}

#[test]
fn every_layout_gives_the_same_two_puzzles() {
    let framed = |grid: &str| {
        let rule = "+-------+-------+-------+\n";
        format!(
            "{rule}{}{rule}",
            drawn(grid, |row| format!("| {} |", spaced(&barred(row), " ")), rule)
        )
    };
    let zeros = |grid: &str| grid.replace('.', "0");
    let list = |grid: &str| {
        format!("[{}]", drawn(&zeros(grid), |row| format!("[{}],", spaced(row, ", ")), ""))
    };
    let numbered = (0..81).map(|k| k.to_string()).collect::<Vec<_>>().join(",") + "\n";
    type Layout<'a> = (&'a str, &'a dyn Fn(&str) -> String, &'a str);
    let layouts: [Layout; 19] = [
        ("", &|grid| format!("{grid}\r\n"), ""),
        ("# a comment\n2\n", &|grid| zeros(grid) + "\n", "\n"),
        ("1000\n", &|grid| grid.replace('.', "-") + "\n", ""),
        ("My puzzles\n\n", &|grid| grid.replace('.', "*") + "\n", ""),
        ("Question\n", &|grid| grid.replace('.', "_") + "\n", ""),
        ("", &|grid| spaced(&zeros(grid), ",") + "\n", ""),
        ("", &|grid| spaced(grid, ";").replace('.', "") + "\n", ""),
        ("", &|grid| spaced(grid, " ") + "\n", ""),
        (&numbered, &|grid| spaced(&zeros(grid), ".0,") + "\n", ""),
        ("", &|grid| drawn(grid, str::to_owned, ""), ""),
        ("#A an author\n", &|grid| drawn(&zeros(grid), |row| spaced(row, " "), "\n") + "\n", ""),
        ("", &|grid| drawn(grid, barred, "-----------\n") + "\n", ""),
        ("", &|grid| drawn(&grid.replace('.', "-"), barred, "---+---+---\n"), ""),
        ("", &|grid| drawn(grid, |row| spaced(row, ",").replace('.', ""), ""), ""),
        ("", &framed, ""),
        ("", &|grid| list(grid) + "\n", ""),
        ("[", &|grid| list(grid).replace('\n', "") + ",", "]"),
        ("boards = [\n", &|grid| list(grid).replace(", ", ",\n").replace('0', "None") + ",\n", "]"),
        ("", &|grid| format!("[{}]\n", spaced(&zeros(grid), ",")), ""),
    ];
    for (before, layout, after) in layouts {
        let text = format!("{before}{}{}{after}", layout(PAPER), layout(HARD));
        assert_eq!(imported(&text, ""), [format!(",{PAPER},,"), format!(",{HARD},,")], "{text}");
    }
}

#[test]
fn names_solutions_and_ratings_are_kept() {
    let cells =
        |prefix: &str| (1..=81).map(|k| format!("{prefix}{k}")).collect::<Vec<_>>().join(",");
    let wide = format!(
        "name,{},{}\nx,{},{}",
        cells("s"),
        cells("p"),
        spaced(SOLUTION, ","),
        spaced(PAPER, ",")
    );
    for (text, row) in [
        (
            format!("answer;level;QUIZ\n{SOLUTION};3;{PAPER}"),
            format!(",{PAPER},{SOLUTION},{{level:3}}"),
        ),
        (format!("{PAPER},{SOLUTION}"), format!(",{PAPER},{SOLUTION},")),
        (format!("00015097c6c3 {PAPER}  7.2"), format!("00015097c6c3,{PAPER},,{{rating:7.2}}")),
        (format!("{PAPER} # mine"), format!(",{PAPER},,{{comment:mine}}")),
        (format!("Grid 01\n{}", drawn(PAPER, str::to_owned, "")), format!("Grid 01,{PAPER},,")),
        (
            format!("[Puzzle]\n{}[State]\n123", drawn(PAPER, str::to_owned, "")),
            format!(",{PAPER},,"),
        ),
        (format!("{{\"name\":\"x\",\"puzzle\":\"{PAPER}\"}}"), format!("x,{PAPER},,")),
        (wide, format!("x,{PAPER},{SOLUTION},")),
    ] {
        assert_eq!(imported(&text, ""), [row], "{text}");
    }
    let unknown = format!("id,board\n7,{PAPER}\n");
    refused(&unknown, &["--column"]);
    assert_eq!(imported(&unknown, "--column board"), [format!(",{PAPER},,{{id:7}}")]);
}

#[test]
fn other_orders_come_in_several_alphabets() {
    assert_eq!(imported("...3..4114..3...\n1..4..1..3..4..3\n", "").len(), 2);
    assert_eq!(imported("0003\n0041\n1400\n3000\n", ""), [",...3..4114..3...,,"]);
    let padded = |start: &str| format!("{start:.<256}");
    let rows = |text: &str| {
        (0..16).map(|row| format!("{}\n", &text[16 * row..][..16])).collect::<String>()
    };
    let large = padded("123456789ABCDEFG56789ABCDEFG1234");
    let numbers =
        large.chars().map(|c| format!("{} ", c.to_digit(17).unwrap_or(0))).collect::<String>();
    for text in [
        &large,
        &rows(&large),
        &numbers,
        &padded("0123456789abcdef456789abcdef0123"),
        &padded("ABCDEFGHIJKLMNOPEFGHIJKLMNOPABCD"),
    ] {
        assert_eq!(imported(text, ""), [format!(",{large},,")], "{text}");
    }
    refused(&padded("19F"), &["--alphabet"]);
    assert_eq!(imported(&padded("19F"), "--alphabet hex"), [format!(",{},,", padded("2AG"))]);

    let dir = Workdir::new();
    dir.write("a.txt", padded("19F")).ok("import sudoku a.txt --alphabet digits");
    dir.ok("export sudoku --output b.csv");
    dir.ok("import sudoku b.csv");
    assert_eq!(dir.sql("SELECT count(*), count(DISTINCT puzzle) FROM sudoku_grid"), ["2,1"]);
}

#[test]
fn damage_is_named_with_its_line() {
    let shortened =
        &HARD.replace('.', "0").trim_start_matches('0')[1..].trim_start_matches('0').to_owned();
    refused(&format!("puzzle,solution\n4.3E+78,{SOLUTION}"), &["line 2", "spreadsheet"]);
    refused("4.3E+78\n", &["line 1", "spreadsheet"]);
    refused(&format!("{PAPER}\n{shortened}"), &["line 2", "leading zeros"]);
    refused(&format!("{}\n{PAPER}", &PAPER[1..]), &["line 1", "found 80 cells"]);
    refused(&format!("{PAPER}\n{}", PAPER.replacen('6', "x", 1)), &["line 2", "\"x\" in cell 5"]);
    refused(&format!("{PAPER} {HARD}"), &["two puzzles"]);
    let (spoilt, sound) = (spaced(PAPER, ",").replacen('1', "NaN", 1), spaced(HARD, ","));
    refused(&format!("{spoilt}\n{sound}"), &["line 1"]);
    let header: String = (1..=81).map(|k| format!("c{k},")).collect();
    refused(&format!("{header}\n{spoilt}\n{sound}"), &["line 2, column 1", "NaN"]);
    refused("hello\n", &["line 1", "hello"]);
    let block = drawn(PAPER, str::to_owned, "");
    refused(&block[..80], &["line 1", "8 of 9 rows"]);
    let long_row = block.replacen("5..29", "5...29", 1);
    refused(&long_row, &["line 3", "10 cells"]);
    assert_eq!(
        imported(&format!("{long_row}{}\n{block}", &block[..70]), "--skip-bad"),
        [format!(",{PAPER},,")]
    );
}
