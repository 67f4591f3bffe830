use crate::workdir::Workdir;

const POSITIONS: &str = r#"name,size,jumps,pawns,u0,count
pair,4,short,"[(3,3),(2,3)]",,
drawn,4,Short,,1,6
tidy,3,long,"[[0,0],[0,1]]",,
corner,3,short,"[(0,0),(0,1),(0,2)]",,
"#;

fn imported() -> Workdir {
    let dir = Workdir::new();
    dir.write("positions.csv", POSITIONS).ok("import halma positions.csv");
    dir
}

#[test]
fn every_method_stores_a_game_that_verifies() {
    let dir = imported();
    for method in ["a", "b", "c", "d", "beam --width 50", "optimal", "best"] {
        dir.ok(&format!("solve --method {method}"));
    }
    assert_eq!(
        dir.sql("SELECT name, status, moves, lower_bound, dissatisfaction FROM halma_result WHERE is_best"),
        ["pair,solved,6,6,1", "drawn,solved,5,5,8", "tidy,solved,0,0,1", "corner,solved,2,2,2"]
    );
    assert_eq!(
        dir.sql("SELECT method, status, moves FROM halma_result WHERE id = 4 AND length(method) = 1 ORDER BY 1"),
        ["a,stuck,0", "b,stuck,0", "c,best_found,3", "d,stuck,0"]
    );
    assert_eq!(dir.rows("query halma-methods id=4"), ["4,corner,0,0,3,0,2,2,2,2,a b d"]);
    dir.ok("verify");
}

#[test]
fn verify_finds_each_kind_of_damage() {
    for (change, fault) in [
        ("moves = 4", "the game takes 6"),
        ("lower_bound = 4", "the lower bound 4"),
        ("status = 'stuck'", "ends tidy"),
        ("play = '[[[3,3],[3,1]]]'", "no pawn to jump over"),
        ("play = '[]', moves = 0, dissatisfaction = 11", "ends untidy"),
        ("play = '[]', moves = 0, dissatisfaction = 11, status = 'stuck'", "not stuck"),
    ] {
        let dir = imported();
        dir.ok("solve --id 1");
        dir.ok(&format!("sql --write \"UPDATE halma_outcome SET {change}\""));
        let run = dir.run("verify").says(1, &[]);
        assert!(run.stdout.contains(fault), "{run:#?}");
    }
}

#[test]
fn the_answer_sheet_has_the_reference_values() {
    let dir = Workdir::new();
    let sheet = dir.rows("halma answers --u0 1 --width 20000");
    for row in [
        "2,,,,tidy(1000),28820",
        "4,,,,u992,51997",
        "4,,,,u9992,45024",
        "5,15,20,,pi,23",
        "5,15,20,,last pawn,\"(12,3)\"",
        "7,15,20,,dissatisfaction,312",
        "8,15,20,short,squares reached,4",
        "9,15,20,short,possible moves,78",
        "10,15,20,short,from,\"(9,14)\"",
        "10,15,20,short,to,\"(7,12)\"",
        "11,15,20,short,moves,138",
        "12,15,20,short,dissatisfaction,72",
        "13,15,20,long,moves,84",
        "14,15,20,long,moves,59",
    ] {
        assert!(sheet.iter().any(|line| line == row), "{row} in {sheet:#?}");
    }
    let json = dir.ok("halma answers --u0 1 --question 2 --format jsonl");
    assert!(json.contains(r#""item":"tidy(1000)","value":28820"#), "{json}");
    assert!(dir.ok("halma answers --u0 1 --question 14 --width 2").contains("out_of_budget"));
    dir.run("halma answers --u0 0").says(1, &["u0 = 0", "1 of the 6"]);
    assert!(dir.files().is_empty());
}

#[test]
fn generate_makes_the_papers_cases_or_random_ones() {
    let dir = Workdir::new();
    dir.ok("generate halma --u0 1");
    assert_eq!(dir.sql("SELECT count(*) FROM puzzle WHERE set_name = 'halma-u1'"), ["8"]);
    assert_eq!(dir.rows("query halma-dissatisfaction id=5"), ["5,u1-n15-p20-short,15,20,312,65"]);
    assert_eq!(dir.rows("query halma-pawns id=5")[19], "20,12,3,15,0,1");
    dir.ok("generate halma --count 3 --size 64 --pawns 9 --jumps long --seed 1 --solve --method c");
    assert_eq!(dir.sql("SELECT count(*), max(dissatisfaction) FROM halma_result"), ["3,17"]);
    dir.run("generate halma --u0 0").says(1, &["u0 = 0"]);
    dir.run("generate halma --count 1 --size 3").says(2, &["10 pawns", "3x3"]);
}

#[test]
fn stored_queries_describe_positions_and_games() {
    let dir = imported();
    assert_eq!(dir.rows("query halma-parity id=4"), ["0,0,2", "0,1,1", "1,0,0", "1,1,0"]);
    dir.ok("solve --method c");
    assert_eq!(
        dir.rows("query halma-game id=4 method=c"),
        [
            "1,0,2,1,2,0,-1,4,\"[[0,2],[1,2]]\"",
            "2,1,2,1,1,0,1,3,\"[[1,2],[1,1]]\"",
            "3,1,1,1,0,0,1,2,\"[[1,1],[1,0]]\""
        ]
    );
    assert_eq!(dir.rows("query halma-game id=1")[0], "1,3,3,1,3,1,2,9,\"[[3,3],[1,3]]\"");
}

#[test]
fn bad_rows_name_their_cause() {
    let dir = Workdir::new();
    for (row, cause) in [
        ("4,short,[(1,1),(1,1)]", "two pawns on (1,1)"),
        ("4,short,[(1,4)]", "(1,4) is off the board"),
        ("4,short,[(-1,0)]", "(-1,0) is off the board"),
        ("4,short,[]", "found 0 pawns"),
        ("65,short,[(1,1)]", "from 1 to 64"),
        ("4,medium,[(1,1)]", "`short` or `long`"),
        ("4,short,0,6", "only ever yields 1 of the 6"),
        ("4,short,1,17", "found 17 pawns"),
        ("[(1,1)]", "--size"),
    ] {
        dir.run(&format!("answer halma {row}")).says(1, &[cause]);
    }
    let both = "size,jumps,pawns,u0,count\n4,short,\"[(0,0)]\",1,1\n";
    dir.pipe(both, "import halma - --set s").says(1, &["other pawns"]);
}

#[test]
fn a_row_needs_no_header_and_an_export_reads_back() {
    let dir = imported();
    for (puzzle, moves) in [
        ("4,short,1,6", "5,5,8"),
        ("x,4,short,1,6", "5,5,8"),
        ("'(3,3) (2,3)' --size 4 --jumps short", "6,6,1"),
    ] {
        assert!(dir.rows(&format!("answer halma {puzzle}"))[0].contains(moves), "{puzzle}");
    }
    let exported = dir.ok("export halma");
    dir.pipe(&exported, "import halma - --set again").ok();
    assert_eq!(dir.ok("export halma --set again"), exported);
}

#[test]
fn check_replays_a_players_game() {
    let dir = imported();
    for (game, status, verdict) in [
        ("[[(0,0),(1,0)],[(0,2),(0,0)]]", 0, "2 moves, which is optimal"),
        ("[[[0,2],[1,2]],[[1,2],[1,1]],[[1,1],[1,0]]]", 0, "3 moves; the optimum is 2"),
        ("[[(0,0),(1,0)]]", 1, "the dissatisfaction is 4"),
        ("[[(0,0),(1,0)],[(0,2),(2,2)]]", 1, "move 2: (0,2) to (2,2) has no pawn to jump over"),
        ("[[(0,0),(-1,0)]]", 1, "move 1: (-1,0) is off the board"),
    ] {
        let run = dir.run(&format!("check halma corner {game}")).says(status, &[]);
        assert!(run.stdout.contains(verdict), "{run:#?}");
    }
}

#[test]
fn show_draws_the_start_the_end_and_the_moves() {
    let dir = imported();
    dir.ok("solve");
    let text = dir.ok("show halma corner");
    assert!(text.contains(" 0 o + .     0 o o .") && text.contains("2. (0,2) (0,0)"), "{text}");
    dir.ok("show halma corner --output corner.svg");
    assert!(dir.read("corner.svg").contains("2 moves, dissatisfaction 3 to 2, tidy"));
}
