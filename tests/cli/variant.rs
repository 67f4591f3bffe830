//! Variant Sudoku.

use crate::workdir::Workdir;

const SMALL: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1.~R3C2_1.V~R3C3~R3C4";
const SOLO: &str = "2x3:b6a3d1a6d5b2d2a4d1a6b";

fn imported(name: &str, text: &str) -> Workdir {
    let dir = Workdir::new();
    dir.write(name, text);
    dir.ok(&format!("import variant {name} --solve"));
    dir
}

fn solutions(dir: &Workdir) -> Vec<String> {
    dir.sql("SELECT solution FROM variant_result WHERE solution_count = 1 ORDER BY id")
}

#[test]
fn one_puzzle_is_the_same_in_every_notation() {
    let dir = imported("a.csv", &format!("name,puzzle\nsmall,{SMALL}\n"));
    let expected = solutions(&dir);
    assert_eq!(expected.len(), 1);
    let link = dir.ok("variant link small");
    assert!(link.starts_with("https://sudokupad.app/fpuzzles"), "{link}");
    let document = r#"{"size": 4, "title": "Small",
        "grid": [[{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {"value": 1, "given": true}, {}, {}], [{}, {}, {}, {}]],
        "thermometer": [{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"]]}],
        "killercage": [{"cells": ["R2C1", "R3C1"], "value": "7"}],
        "xv": [{"cells": ["R3C3", "R3C4"], "value": "V"}]}"#;
    let tokens = format!("# A comment{}\n", SMALL.replace('.', "\r\n."));
    for (name, text) in
        [("a.txt", SMALL), ("b.txt", &link), ("c.json", document), ("d.txt", &tokens)]
    {
        assert_eq!(solutions(&imported(name, text)), expected, "{name}");
    }
    let both = imported("e.txt", &format!("{SMALL}\n\n{SOLO}\n"));
    assert_eq!(solutions(&both), [&expected[0], "146235352146631452425361264513513624"]);
    assert_eq!(solutions(&imported("f.txt", &format!("{SMALL}\n{SMALL}\n"))).len(), 2);
}

#[test]
fn a_rule_is_never_dropped() {
    let dir = Workdir::new();
    let files = [
        (format!("{SMALL}.SumLine~10~R1C1~R1C2"), "`SumLine` is not supported"),
        (
            "initial_board,rules\n1.......2.......,Digits in a cage add up\n".into(),
            "column `rules`",
        ),
        ("https://sudokupad.app/abc123".into(), "short"),
        ("puzzle,regions\n1...............,AAABABBBCCCDCDDD\n".into(), "column `regions`"),
        ("puzzle,givens\n.Shape~4x4,1...............\n".into(), "other givens"),
        ("1..0............".into(), "digits from 0"),
        (".Cage~3~R1C1~R1C2\n\n.Cage~17~R1C1~R1C2\n".into(), "several puzzles"),
        (".Shape~4x4.Cage~3~R1C1~R1C2\n.Shape~4x4.Cage~7~R2C1~R3C1\n".into(), "--layout iss"),
    ];
    for (text, message) in files {
        dir.pipe(text, "import variant -").says(1, &[message]);
    }
    let described = "puzzle,rules\n1.....2..3.....4,Normal rules apply. Cages show their sums.\n";
    dir.pipe(described, "import sudoku -").says(1, &["`cages`", "no plain Sudoku"]);
    let named = |name| format!("puzzle,variant\n1.....2..3.....4,{name}\n");
    for name in ["diagonal", "Sudoku X", "anti-king"] {
        dir.pipe(named(name), "import sudoku -").says(1, &["`variant`", "no plain Sudoku"]);
    }
    assert_eq!(dir.rows("sets"), [""; 0]);
    dir.pipe(named("classic 4x4"), "import sudoku -").ok();
}

#[test]
fn the_view_names_the_size_and_the_rules() {
    let dir = Workdir::new();
    let families =
        "anti-knight arrow diagonal greater-than jigsaw killer kropki odd-even thermo windoku";
    for rules in families.split(' ').chain(["diagonal,killer"]) {
        dir.ok(&format!("generate variant --rules {rules} --count 1 --seed 1 --set '{rules}'"));
    }
    assert_eq!(
        dir.sql("SELECT count(*) FROM variant_grid WHERE rules = set_name AND size = 9"),
        ["11"]
    );
    dir.ok("sql --write \"INSERT INTO variant_grid (puzzle) VALUES ('.Shape~12x12 .~R1C1_1_2')\"");
    assert_eq!(dir.sql("SELECT size || rules FROM variant_grid WHERE id = 12"), ["12pencil-marks"]);
}

#[test]
fn puzzles_are_made_at_a_level_which_their_steps_bear_out() {
    let dir = Workdir::new();
    for level in ["easy", "medium", "hard", "expert"] {
        dir.ok(&format!(
            "generate variant --level {level} --count 2 --seed 1 --set {level} --solve"
        ));
    }
    assert_eq!(dir.sql("SELECT count(*) FROM variant_result WHERE level = set_name"), ["8"]);
    let steps = dir.rows("variant explain 5");
    assert_eq!(steps.iter().filter(|row| row.contains("-single,")).count(), 81);
    assert!(
        steps.iter().any(|row| row.contains(",hard,"))
            && !steps.iter().any(|row| row.contains(",expert,"))
    );
    dir.run("variant explain .Shape~4x4").says(1, &["several solutions"]);
    dir.run("generate variant --count 1 --size 7").says(2, &["`jigsaw`"]);
    dir.run("generate variant --count 1 --rules sandwich").says(2, &["`thermo`"]);
}

#[test]
fn a_wrong_answer_is_told_which_rule_it_breaks() {
    let dir = imported("a.txt", SMALL);
    assert!(dir.ok(&format!("check variant 1 {}", solutions(&dir)[0])).contains("correct"));
    let marked = dir.run("check variant 1 1234341221434321");
    assert!(
        marked.stdout.contains("wrong") && marked.stdout.contains("killer cage 7"),
        "{marked:?}"
    );
    dir.ok("verify variant --deep");
    dir.ok("sql --write \"UPDATE variant_outcome SET solution_count = 3, level = NULL\"");
    dir.run("verify variant --deep").says(1, &[]);
}

#[test]
fn a_stored_level_is_worked_out_again() {
    let dir = imported("a.txt", SMALL);
    dir.run("verify variant --deep").says(0, &["2 claims confirmed"]);
    dir.ok("sql --write \"UPDATE variant_outcome SET level = 'hard'\"");
    let faults = dir.run("verify variant --deep").says(1, &["1 fault"]).stdout.clone();
    assert!(faults.contains("it claims that the level is hard, but the level is easy"), "{faults}");
}

#[test]
fn an_imported_solution_is_checked_when_that_is_asked() {
    let given = ["1234341241232341", "1234341221434321", "", "1234", "1234 3412 4123 2341"];
    let rows = String::from_iter(given.map(|solution| format!("{SMALL},{solution}\n")));
    let dir = imported("a.csv", &format!("puzzle,Solution\n{rows}"));
    dir.ok("verify variant");
    for command in ["verify variant --given", "verify --given --deep"] {
        let faults =
            dir.run(&format!("{command} --format csv")).says(1, &["2 faults"]).stdout.clone();
        let faults = Vec::from_iter(faults.lines().skip(1));
        assert!(
            faults[0].starts_with("variant,2,")
                && faults[0].contains("solution is wrong: the killer cage 7"),
            "{faults:?}"
        );
        assert!(
            faults[1].starts_with("variant,4,") && faults[1].contains("found 4 cells, expected 16"),
            "{faults:?}"
        );
    }
}

#[test]
fn a_large_grid_may_be_written_in_letters_alone() {
    let dir = imported("a.csv", "puzzle\n.Shape~16x16.~R1C1_1~R1Cg_16\n");
    let grid = |symbols: &str| {
        let place = |at: usize| (at / 16 * 4 + at / 64 + at) % 16;
        String::from_iter((0..256).map(|at| char::from(symbols.as_bytes()[place(at)])))
    };
    for symbols in ["123456789ABCDEFG", "ABCDEFGHIJKLMNOP", "abcdefghijklmnop"] {
        dir.ok(&format!("check variant 1 {}", grid(symbols)));
    }
    for symbols in ["BACDEFGHIJKLMNOP", "1BCDEFGHIJKLMNOP", "AZCDEFGHIJKLMNOP"] {
        dir.run(&format!("check variant 1 {}", grid(symbols))).says(1, &[]);
    }
}

#[test]
fn copies_in_disguise_keep_their_results_and_stay_on_one_side() {
    let dir = Workdir::new();
    dir.ok("generate variant --rules jigsaw,thermo,diagonal --size 6 --count 10 --seed 1 --set made --solve");
    dir.ok("augment made --into copies --copies 3 --seed 1");
    dir.ok("verify variant --deep");
    let levels = || dir.sql("SELECT level FROM variant_result ORDER BY id");
    let carried = levels();
    dir.ok("sql --write \"DELETE FROM variant_outcome\"");
    dir.ok("solve variant");
    assert_eq!((carried.len(), levels()), (40, carried));
    assert_eq!(dir.rows("query variant-leaks a=made b=copies").len(), 30);
    dir.ok("split copies --into train=50,test=50 --seed 1");
    assert_eq!(dir.rows("query variant-leaks a=train b=test"), [""; 0]);
}

#[test]
fn a_copy_does_not_keep_its_originals_answer() {
    let dir = imported("a.csv", &format!("puzzle,solution,tag\n{SMALL},1234341241232341,kept\n"));
    dir.ok("augment a --into copies --copies 1");
    let extra =
        "SELECT extra ->> 'tag' || ifnull(extra ->> 'solution', '') FROM puzzle ORDER BY id";
    assert_eq!(dir.sql(extra), ["kept1234341241232341", "kept"]);
}

#[test]
fn clues_that_a_picture_may_hide_are_listed_under_it() {
    let dir = imported(
        "a.txt",
        ".Shape~4x4.WhiteDot~R1C1~R1C2.BlackDot~R1C1~R1C2.Sandwich~5~R2.XSum~R2~10~",
    );
    dir.ok("show variant 1 --puzzle-only --output a.svg");
    let picture = dir.read("a.svg");
    assert!(
        ["white dot: R1C1 R1C2", "sandwich 5: R2C1"].iter().all(|it| picture.contains(it)),
        "{picture}"
    );
}
