//! The papers' questions, from the command line.

use crate::workdir::Workdir;

const BEST: &str = "(-7, [(0,1),(0,1),(1,-1),(0,1),(1,0),(1,0),(0,1)])";

#[test]
fn each_rockse_question_has_a_command() {
    let dir = Workdir::with_example();
    for (command, answer) in [
        ("weight ex [(0,0),(0,1),(0,2)]", "-8"),
        ("weight [[2,-4],[1,7]] [(1,0),(1,1)]", "8"),
        ("allowed ex [(0,0),(1,0)]", "false"),
        ("allowed ex [(1,2),(2,2),(3,2)]", "true"),
        ("well-formed ex", "true"),
        ("well-formed [[1]] --jumps [(0,-1)]", "false"),
        ("code [True,False,True]", "5"),
        ("jumps ex [True]", "[(0,1),(1,-1),(1,1),(1,0)]"),
        ("jumps ex 0", "[(0,1),(1,-1),(1,1)]"),
        ("search ex", &format!("(poids, sauts) = {BEST}")),
        ("search ex --from 1,2 --horizon 2", "(poids, sauts) = (-4, [(1,0),(1,0)])"),
        ("search [[1,None],[None,1]] --jumps [(0,1)]", "(poids, sauts) = (INFINI, [])"),
    ] {
        assert_eq!(dir.ok(&format!("rockse {command}")).lines().next(), Some(answer), "{command}");
    }
    let greedy = |k| dir.rows(&format!("rockse greedy ex --horizon {k}"))[0][..2].to_owned();
    assert!((1..=9).map(greedy).eq(["-5", "-5", "-7", "-6", "-7", "-7", "-5", "-5", "-7"]));
    assert_eq!(dir.rows("rockse apply [(0,1),(1,-1)] --from 1,2"), ["2,2,\"[(1,2),(1,3),(2,2)]\""]);
    assert!(
        dir.rows("rockse longest [[0,0],[0,0]] --jumps [(0,1),(1,-1)]")[0]
            .starts_with("3,\"[(0,1),(1,-1)]\",3,")
    );
    let codes = dir.rows("rockse masks 3").into_iter().map(|row| row[row.len() - 1..].to_owned());
    assert!(codes.eq(["7", "6", "5", "3", "4", "2", "1", "0"]));
    let sheet = dir.ok("rockse answers ex");
    assert!(sheet.contains(BEST) && sheet.contains("optimal, k = 3"), "{sheet}");

    dir.run("rockse weight ex [(0,0),(0,4)]").says(1, &["(0,4) is outside the grid"]);
    dir.run("rockse search [[1,1]] --jumps [(0,-1)]").says(1, &["condition (*)"]);
    dir.run("rockse jumps ex [True,True]").says(1, &["1 bonus cell"]);
    dir.run("rockse search ex --jumps [(0,1)]").says(2, &["--jumps", "stored"]);
}

#[test]
fn the_table_agrees_with_a_search_from_each_cell() {
    let dir = Workdir::with_example();
    dir.ok("generate rockse --count 2 --size 4 --bonus-cells 3 --holes 0.2 --seed 5");
    for id in 1..=3 {
        for row in dir.rows(&format!("rockse table {id} --code 0")) {
            let [i, j, _, weight, di, dj] = Vec::from_iter(row.split(','))[..] else {
                panic!("{row}")
            };
            let found = &dir.rows(&format!("rockse search {id} --from {i},{j}"))[0];
            let jumps = if di.is_empty() { "[]".to_owned() } else { format!("\"[({di},{dj})") };
            assert!(found.starts_with(&format!("{weight},{jumps}")), "{row}: {found}");
        }
    }
    assert_eq!(dir.rows("rockse table ex").len(), 32);
    assert!(dir.ok("rockse table ex --draw").contains("[-7 (0,1)"));
    dir.run("rockse table ex --output t.svg").says(0, &[BEST]);
    assert!(dir.read("t.svg").contains("code_bonus 1: after [(1,2)]"));
}

#[test]
fn halma_lists_moves_and_tidies_any_number() {
    let dir = Workdir::new();
    let moves = dir.rows("halma moves 15,short,1,20");
    assert!(
        moves.len() == 78 && moves.iter().any(|row| row.starts_with("\"(9,14)\",\"(7,12)\",4,"))
    );
    assert_eq!([dir.ok("halma tidy 1000"), dir.ok("halma tidy 4 --size 2")], ["28820\n", "4\n"]);
    assert!(dir.files().is_empty());
}

#[test]
fn chromatic_shows_each_deletion_and_contraction() {
    let dir = Workdir::new();
    dir.write("path.txt", "a b\nb c\n");
    assert_eq!(
        dir.rows("sudoku chromatic path.txt --steps --depth 1"),
        ["G,3,1-2 2-3,1-2,p^3 - 2p^2 + p", "H(G),3,2-3,,p^3 - p^2", "K(G),2,1-2,,p^2 - p"]
    );
    assert_eq!(dir.rows("sudoku chromatic path.txt --steps").len(), 7);
    dir.run("sudoku chromatic --order 2 --steps").says(2, &["--depth"]);
}

#[test]
fn a_kit_has_its_key_apart_and_imports_again() {
    let dir = Workdir::new();
    dir.ok("rockse lab --output lab");
    dir.ok("rockse lab --output lab");
    dir.run("rockse lab --output lab --seed 1").says(1, &["--replace"]);
    assert_eq!(dir.files(), ["lab"]);
    for question in ["0a", "0b", "0c"] {
        dir.ok(&format!("rockse mark {question} lab/key/{question}.sql"));
    }
    dir.run("import rockse lab/student/rockse.db --solve")
        .says(0, &["added 8", "`rockse`", "1 unsolvable"]);
    assert_eq!(dir.sql("SELECT name, weight FROM rockse_result WHERE id = 1"), ["exemple,-7"]);
    dir.ok("rockse lab --output again --set rockse");
    assert_eq!(dir.read("again/student/grids.py"), dir.read("lab/student/grids.py"));
    if let Some(tables) =
        dir.shell("lab/student/rockse.db", "SELECT name FROM sqlite_schema WHERE sql NOT NULL")
    {
        assert_eq!(tables, "Grille\nCases\nBonus\nSaut\nSautBonus\n");
    }

    // This student breaks ties the other way.
    let program = include_str!("../students/rockse.py");
    dir.write("right.py", program).write("wrong.py", program.replace("reversed(masque)", "masque"));
    let mark = |file| dir.tool("python3", &["lab/student/run.py", file, "lab/key/results.py"]);
    let Some(right) = mark("right.py") else { return };
    assert!(right.ok().contains("trouve_glouton: right in all"));
    let wrong = mark("wrong.py").unwrap().says(1, &[]).stdout;
    assert_eq!(wrong.matches("expected: ").count(), 1, "{wrong}");
    let tried = dir.tool("python3", &["lab/student/run.py", "lab/key/solution.py"]).unwrap().ok();
    assert!(tried.contains("code_bonus(masque_bonus) -> 0"), "{tried}");
}
