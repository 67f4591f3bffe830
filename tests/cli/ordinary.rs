//! Files in the shapes that other programs save, and that people type.

use crate::workdir::Workdir;

const JUMPS: &str = "--jumps [(0,1),(1,0)]";
const FIRST: &str =
    "3.........65..1.84.2.8..35....5..7.1....2..6..8..4......1658..3..64.........73...";
const SECOND: &str =
    "..8.2.1...............9..7.9..38.....2...13..3.....89..42...7....146...8...17.2..";
const SOLVED: &str =
    "348795612765231984129864357294586731517329468683147529471658293936412875852973146";

/// A folder with the ordinary files, one of which is imported with each of `notes`.
#[track_caller]
fn imported(arguments: &str, notes: &[&str]) -> Workdir {
    let dir = Workdir::with_ordinary_files();
    dir.run(&format!("import {arguments}")).says(0, notes);
    dir
}

#[test]
fn rockse_grids_have_the_right_cells_and_weight() {
    let (whole, holed) = ("[[5,1,1],[9,9,1],[9,9,1]]", "[[5,1,1],[None,9,1],[9,9,1]]");
    for (file, note, grid, weight) in [
        ("r-digits.txt", "added 1", whole, 9),
        ("r-digits.txt --delimiter , --jumps [(1,0)]", "added 1", "[[511],[991],[991]]", 2493),
        ("r-writecsv.csv", "taken as labels", whole, 9),
        ("r-writecsv-na.csv", "taken as labels", holed, 9),
        ("r-pandas-noindex.csv --labels top", "added 1", whole, 9),
        ("r-pandas-noindex.csv --labels none", "added 1", "[[0,1,2],[5,1,1],[9,9,1],[9,9,1]]", 5),
        ("r-esri.asc", "added 1", holed, 9),
        ("r-movingai.map", "added 1", "[[1,None,1,1],[1,None,1,None],[1,1,1,1]]", 6),
    ] {
        let jumps = if file.contains("--jumps") { "" } else { JUMPS };
        let dir = imported(&format!("rockse {file} {jumps} --solve"), &[note]);
        assert!(dir.ok("export rockse --format csv").contains(grid), "{file}");
        assert_eq!(dir.sql("SELECT weight FROM rockse_result"), [weight.to_string()], "{file}");
    }
    let dir = Workdir::with_ordinary_files();
    for flag in ["", "--skip-bad"] {
        dir.run(&format!("import rockse r-pandas-noindex.csv {JUMPS} {flag}"))
            .says(1, &["ambiguous", "`0 1 2`", "--labels top", "--labels none"]);
    }
}

#[test]
fn what_a_rockse_matrix_could_also_be_is_said() {
    let dir = Workdir::new();
    let run = |text: &str, flags: &str| dir.pipe(text, &format!("answer rockse - {JUMPS} {flags}"));
    let import = |text: &str, flags: &str| {
        Workdir::new().pipe(text, &format!("import rockse - {JUMPS} {flags}"))
    };
    import("3\n5 1 1\n9 9 1\n", "").says(1, &["found 2 rows of 3, expected 3 by 3"]);
    import("row,col,value\n0,0,5\n0,1,1\n", "").says(1, &["a list of cells", "--labels top"]);
    import("5 1 1\n# 9 1\n1 1 1\n", "").says(1, &["line 2", "`#`"]);
    import("[[1 2 ... 8 9]\n [1 2 ... 8 9]]\n", "").says(1, &["NumPy left cells out"]);
    // Numbers that go on counting are a worked example, not labels.
    let example = import("0,1,2\n3,4,5\n6,7,8\n", "").says(0, &[]);
    assert!(!example.stderr.contains("labels"), "{example:#?}");
    assert!(run("[[1,-9999],[2,3]]", "--hole -9999 --format json").ok().contains("\"weight\":6"));
}

#[test]
fn the_papers_four_tables_say_that_bonuses_unlock_nothing() {
    let dir = Workdir::new();
    dir.write("g.csv", "id_grille,nom\n1,one\n").write("b.csv", "id_grille,i,j\n1,0,0\n");
    dir.write("c.csv", "id_grille,i,j,penalite\n1,0,0,1\n1,0,1,2\n");
    dir.write("s.csv", "id_grille,code_saut,delta_i,delta_j\n1,1,0,1\n");
    dir.run("import rockse g.csv c.csv s.csv b.csv").says(0, &["SautBonus", "unlock nothing"]);
}

#[cfg(feature = "lexicon-en")]
#[test]
fn a_size_line_and_its_rows_are_one_boggle_board() {
    for flag in ["", "--skip-bad"] {
        let dir = imported(&format!("boggle b-princeton.txt --lexicon en --solve {flag}"), &[]);
        assert_eq!(
            dir.sql("SELECT board, word_count, score FROM boggle_result"),
            ["tras/e[qu]it/nelo/dsap,419,682"]
        );
    }
}

#[test]
fn a_boggle_board_never_becomes_several_small_ones() {
    let boards = |text: &str| {
        let dir = Workdir::new();
        let run = dir.pipe(text, "import boggle - --skip-bad");
        (run.status == Some(0)).then(|| dir.sql("SELECT name, board FROM boggle_puzzle").join(" "))
    };
    let board = "pers/latg/sine/ters";
    for (text, name) in [
        ("P E R S\n\nL A T G\n\nS I N E\n\nT E R S\n", ""),
        ("Easy\nPERS\nLATG\nSINE\nTERS\n", "Easy"),
        ("Wednesday\nPERS\nLATG\nSINE\nTERS\n", "Wednesday"),
        ("Monday\n\npers\nlatg\nsine\nters\n", "Monday"),
        ("School report,,,\n,,,\nP,E,R,S\nL,A,T,G\nS,I,N,E\nT,E,R,S\n", "School report"),
        ("+-+-+-+-+\n|P|E|R|S|\n+-+-+-+-+\n|L|A|T|G|\n|S|I|N|E|\n|T|E|R|S|\n", ""),
        ("PERS\nLATG\nSINE\nTERS\n\nWords:\nplate\npets\n", ""),
        ("perslatgsineters\nplate\npets\nlate\n", ""),
    ] {
        assert_eq!(boards(text), Some(format!("{name},{board}")), "{text}");
    }
    assert_eq!(
        boards("Board 1\nab\ncd\nBoard 2\nTh E\nA B\n").unwrap(),
        "Board 1,ab/cd Board 2,[th]e/ab"
    );
    for spoilt in ["P3RS\nLATG\nSINE\nTERS\n", "PERS\nLAT\nSINE\nTERS\n", "4 4\nPERS\nLATG\nSINE\n"]
    {
        assert_eq!(boards(spoilt), None, "{spoilt}");
    }
}

#[test]
fn queens_come_as_boards_and_as_pairs() {
    for (file, position) in [
        ("q-01-packed.txt", "4,b1 d2 a3 c4"),
        ("q-pairs.csv", "8,a1 e2"),
        ("q-essence.param", "8,a1 e2"),
    ] {
        assert_eq!(
            imported(&format!("queens {file}"), &[]).sql("SELECT n, queens FROM queens_puzzle"),
            [position]
        );
    }
    let positions = |text: &str| {
        let dir = Workdir::new();
        let run = dir.pipe(text, "import queens - --skip-bad");
        let sql = "SELECT name, n, queens, extra ->> 'solution' FROM queens_puzzle";
        (run.status == Some(0)).then(|| dir.sql(sql).join("; "))
    };
    for text in [
        ". Q . .\n. . . .\nQ . . .\n. . . .\n",
        "# from a script\n.Q..\n\n....\n\nQ...\n\n....\n",
        "xQxx\nxxxx\nQxxx\nxxxx\n",
        "- X - -\n- - - -\nX - - -\n- - - -\n",
        "4 . q . .\n3 . . . .\n2 q . . .\n1 . . . .\n  a b c d\n",
        "+---+---+---+---+\n|   | Q |   |   |\n|   |   |   |   |\n| Q |   |   |   |\n|   |   |   |   |\n+---+---+---+---+\n",
        ",Q,,\n,,,\nQ,,,\n,,,\n,,,\n",
        "[\".Q..\", \"....\", \"Q...\", \"....\"]\n",
        "n,queens\n4,\"[[0,0,0,0],[1,0,0,0],[0,0,0,0],[0,1,0,0]]\"\n",
    ] {
        assert_eq!(positions(text).as_deref(), Some(",4,a2 b4,"), "{text}");
    }
    let solved = "Monday\n.Q..\n....\n....\n....\nSolution\n.Q..\n...Q\nQ...\n..Q.\n";
    assert_eq!(positions(solved).unwrap(), "Monday,4,b4,c1 a2 d3 b4");
    assert_eq!(positions("1\n10\n100\n1000\n").unwrap(), ",1,,; ,10,,; ,100,,; ,1000,,");
    for spoilt in
        ["4\n0100\n0001\n100\n0010\n", "0100\n0002\n1000\n0010\n", "4\n0100\n0001\n1000\n"]
    {
        assert_eq!(positions(spoilt), None, "{spoilt}");
    }
}

#[test]
fn other_programs_sudokus_give_their_puzzles() {
    let both = [FIRST, SECOND];
    for (file, puzzles, solutions) in [
        ("s-qq-oneline.txt", &both[..], 2),
        ("s-tdoku-out.txt", &both, 2),
        ("s-ed.txt", &both, 0),
        ("s-open.opensudoku", &both, 0),
        ("s-hodoku-lib.txt", &both, 0),
        ("s-solo.txt", &both, 0),
        ("s-savetxt.txt", &both[..1], 0),
        ("s-minus1.txt", &both[..1], 0),
    ] {
        let dir = imported(&format!("sudoku {file} --solve"), &[]);
        assert_eq!(dir.sql("SELECT puzzle FROM sudoku_puzzle"), puzzles, "{file}");
        assert_eq!(
            dir.sql("SELECT count(*) FROM sudoku_result WHERE given_ok"),
            [solutions.to_string()],
            "{file}"
        );
    }
    let ratings = "SELECT extra ->> 'rating', typeof(extra ->> 'rating') FROM sudoku_puzzle";
    assert_eq!(imported("sudoku s-ed.txt", &[]).sql(ratings), ["7.2,real", "8.3,real"]);
    let statistics = "SELECT name, extra ->> 'Givens', extra ->> 'Difficulty' FROM sudoku_puzzle";
    assert_eq!(imported("sudoku s-qq-stats.txt", &[]).sql(statistics), [",28,Expert", ",25,Easy"]);
    for flag in ["", "--skip-bad"] {
        Workdir::with_ordinary_files()
            .run(&format!("import sudoku s-pencil.txt {flag}"))
            .says(1, &["pencil marks"]);
    }
}

#[test]
fn what_is_printed_around_a_sudoku_is_no_puzzle() {
    let rows =
        |grid: &str| (0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])).collect::<String>();
    let (first, solved, second) = (rows(FIRST), rows(SOLVED), rows(SECOND));
    let steps = "1. Round: 1 - Mark given (Row: 1 - Column: 1 - Value: 3)\n\n";
    let summary = "2 puzzles generated in 0.01 seconds.\n";
    for text in [
        format!(
            "{first}\n{solved}\nThe solution to the puzzle is unique.\n{steps}{second}\n{summary}"
        ),
        format!(
            "Round: 1 - Mark given\n{FIRST}\n{SOLVED}\nTime: 7.6 milliseconds\n{SECOND}\nPuzzle is not possible.\n"
        ),
        format!(
            "Puzzle,Solution,\n{FIRST},{SOLVED},\n{SECOND},Puzzle has no solution.,\n{summary}"
        ),
        format!("9 9\n{first}Solution\n{solved}9 9\n{second}"),
        format!("[\n \"{FIRST}\",\n \"{SOLVED}\",\n \"{SECOND}\"\n]\n"),
        format!("\"puzzle\",\"solution\"\n\"{FIRST}\",\"{SOLVED}\"\n\"{SECOND}\",NA\nTotal,2\n"),
    ] {
        let dir = Workdir::new();
        dir.pipe(&text, "import sudoku -").ok();
        let expected = [format!(",{FIRST},{SOLVED}"), format!(",{SECOND},")];
        assert_eq!(dir.sql("SELECT name, puzzle, solution FROM sudoku_puzzle"), expected, "{text}");
    }
    let apart = format!("{FIRST}\n{SECOND}\n{SOLVED}\n");
    Workdir::new()
        .pipe(apart, "import sudoku -")
        .says(0, &["line 3", "full grid is read as a puzzle"]);
}

#[test]
fn missing_values_and_decimal_commas_compare_as_they_should() {
    let high = "SELECT name FROM puzzle WHERE extra ->> 'rating' > 5";
    let dir = imported("sudoku c-r.csv", &["added 2"]);
    assert_eq!(dir.sql(high), [""; 0]);
    assert_eq!(imported("queens rating.csv", &["added 4"]).sql(high), ["b"]);
}

#[test]
fn tables_keep_their_rows() {
    imported("sudoku c-tsv-quote.tsv", &["added 4", "quotes are read as text"]);
    imported("halma halma-mixed.jsonl", &["added 2"]);
    for text in [
        "name,n,queens\na,4,\nb,8,a1\nTotal (2),12,\n",
        "\"\",\"name\",\"n\",\"queens\"\n\"1\",\"a\",4,NA\n\"2\",\"b\",8,\"a1\"\n",
        "\"name\" \"n\" \"queens\"\n\"1\" \"a\" 4 NA\n\"2\" \"b\" 8 \"a1\"\n",
        "\"name\" \"n\" \"queens\"\n\"a\" 4 NA\n\"b\" 8 \"a1\"\n",
        "\"n\"\t\"name\"\t\"queens\"\n\"1\"\t4\t\"a\"\t\"\"\n\"2\"\t8\t\"b\"\t\"a1\"\n",
        "name\tn\tqueens\n1\ta\t4\tNA\n2\tb\t8\ta1\n",
        "[{\"name\":\n\"a\", \"n\"\n: 4},{\n\"name\": \"b\", \"n\": 8, \"queens\": [\n\"a1\"]}\n]",
        r#"{"name":{"0":"a","1":"b"},"n":{"0":4,"1":8},"queens":{"0":null,"1":"a1"}}"#,
        r#"{"n":{"a":4,"b":8},"queens":{"a":null,"b":"a1"}}"#,
        r#"{"a":{"n":4,"queens":null},"b":{"n":8,"queens":"a1"}}"#,
        r#"{"columns":["name","n","queens"],"index":[0,1],"data":[["a",4,null],["b",8,"a1"]]}"#,
        r#"{"name":["a","b"],"n":[4,8],"queens":[null,"a1"]}"#,
        r#"{"schema":{},"data":[{"index":"a","n":4},{"index":"b","n":8,"queens":"a1"}]}"#,
        r#"{"version":1,"boards":[{"name":"a","n":4},{"name":"b","n":8,"queens":"a1"}]}"#,
    ] {
        let dir = Workdir::new();
        dir.pipe(text, "import queens -").ok();
        let rows = dir.sql("SELECT name, n, nullif(queens, ''), extra FROM queens_puzzle");
        assert_eq!(rows, ["a,4,,", "b,8,a1,"], "{text}");
    }
    // A row that holds rows of its own is still a row.
    let dir = Workdir::new();
    dir.pipe(r#"{"n":8,"steps":[{"n":1},{"n":2}]}"#, "import queens -").ok();
    assert_eq!(dir.sql("SELECT n FROM queens_puzzle"), ["8"]);
}

#[test]
fn an_array_on_one_line_may_be_longer_than_any_row() {
    let row = format!(r#"{{"n":8,"result_note":"{}"}}"#, "x".repeat(1 << 20));
    let dir = Workdir::new();
    dir.write("long.json", format!("[{}]", vec![row; 66].join(",")));
    dir.run("import queens long.json").says(0, &["added 66"]);
}

#[test]
fn answers_go_to_the_puzzle_that_is_meant() {
    let dir = imported("queens padded-names.csv", &[]);
    assert!(dir.ok("check queens 002 'b1 d2 a3 c4'").contains("correct"));

    let dir = imported("rockse r-digits.txt --jumps [(0,1),(1,0)] --set other", &[]);
    dir.write("ex.csv", crate::workdir::EXAMPLE).ok("import rockse ex.csv");
    dir.run("check rockse --answers form-answers.csv")
        .says(1, &["--puzzle-column id", "--puzzle-column puzzle"]);
    let marked = |column| {
        dir.run(&format!(
            "check rockse --answers form-answers.csv --puzzle-column {column} --format jsonl"
        ))
        .stdout
    };
    assert!(marked("id").contains("\"id\":2,") && marked("puzzle").contains("\"id\":1,"));
}

#[test]
fn a_json_object_with_one_key_is_no_title() {
    let (dir, rows) =
        (Workdir::new(), format!("{{\"puzzle\": \"{FIRST}\"}}\n{{\"puzzle\": \"12\"}}\n"));
    dir.pipe(rows, "import sudoku - --skip-bad").says(0, &["line 2", "found 2 cells", "added 1"]);
}
