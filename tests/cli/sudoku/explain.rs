//! `sudoku explain` and `sudoku hint`.

use puzzledb::engine::Budget;
use puzzledb::sudoku;

use super::rating::example;
use super::{HARD, PAPER, SOLUTION, TWO};
use crate::workdir::Workdir;

#[test]
fn an_explanation_has_the_steps_that_are_stored() {
    let (dir, puzzle) = (Workdir::new(), example("x-wing"));
    let told = dir.run(&format!("sudoku explain {puzzle}")).says(0, &["rated 3.2 (hard): x-wing"]);
    assert!(told.stdout.contains(". x-wing (3.2): The 9s of columns 1 and 4 can only go in rows"));
    let rows = dir.rows(&format!("sudoku explain {puzzle}"));
    assert_eq!((rows.len(), dir.files()), (told.stdout.lines().count(), vec![]));

    dir.write("a.txt", puzzle).ok("import sudoku a.txt");
    dir.ok("sudoku rate --steps");
    let stored = dir.sql("SELECT * FROM sudoku_step ORDER BY step");
    assert_eq!(rows, Vec::from_iter(stored.iter().map(|row| &row[2..])));
    assert_eq!(dir.rows("sudoku explain 1"), rows);
}

#[test]
fn what_cannot_be_explained_says_why() {
    let dir = Workdir::new();
    for (puzzle, why) in [
        (TWO, "more than one solution"),
        (SOLUTION, "already complete"),
        ("...3..4114..3...", "this one is 4x4"),
        (&format!("{:.<81}", "11"), "no solution: row 1 holds 1 twice"),
    ] {
        for flags in ["", "--step 1"] {
            let run = dir.run(&format!("sudoku explain {puzzle} {flags}")).says(1, &[why]);
            assert_eq!(run.stdout, "");
        }
    }
    let explain = |flags: &str| dir.run(&format!("sudoku explain {PAPER} {flags}"));
    explain("--step 99").says(1, &["no step 99", "44 steps"]);
    explain("--step 0").says(2, &["`hardest`"]);
    explain("--step 1 --format json").says(2, &["leave out --format"]);
    explain("--output a.png").says(2, &["ends in .svg"]);
    explain("--step all --output a.svg").says(2, &["one step"]);
    dir.run("sudoku explain - --step 1").says(2, &["not a stream"]);
    assert_eq!(dir.files(), [""; 0]);
}

#[test]
fn a_stream_is_explained_in_order_past_puzzles_that_have_no_steps() {
    let (dir, wing) = (Workdir::new(), example("xy-wing"));
    let input = format!("name,puzzle\nwing,{wing}\ntwo,{TWO}\n,{PAPER}\n");
    let rows = |prefix: String, puzzle| {
        let rows = dir.rows(&format!("sudoku explain {puzzle}"));
        rows.iter().map(|row| format!("{prefix},{row}\n")).collect::<String>()
    };
    let expected = [
        "name,puzzle,step,technique,rating,placements,eliminations,reason\n".to_owned(),
        rows(format!("wing,{wing}"), wing),
        format!("two,{TWO},,,,,,the puzzle has more than one solution\n"),
        rows(format!(",{PAPER}"), PAPER),
    ];
    assert_eq!(
        dir.pipe(&input, "sudoku explain - --format csv --threads 3").ok(),
        expected.concat()
    );
    let prose = dir.pipe(&input, "sudoku explain -").ok();
    assert!(prose.starts_with(&format!("wing {wing}\n  1. naked-single (2.3): ")), "{prose}");
    assert!(prose.contains(&format!("\n\ntwo {TWO}\n  no steps: the puzzle has more")), "{prose}");
    dir.pipe(format!("{PAPER}\n{}\n", &PAPER[1..]), "sudoku explain -").says(1, &["80 cells"]);
}

#[test]
fn a_step_is_drawn_with_its_candidates_and_its_pattern() {
    let (dir, fish) = (Workdir::new(), example("x-wing"));
    let drawing = dir.ok(&format!("sudoku explain {fish} --step hardest"));
    let grid: String = drawing.lines().filter(|line| line.ends_with('|')).collect();
    assert_eq!(["*9", "x9", "*", "x"].map(|mark| grid.matches(mark).count()), [4, 3, 4, 3]);
    assert!(drawing.contains("column 1, column 4: ") && drawing.contains("x removed"), "{drawing}");
    assert!(drawing.lines().all(|line| line.len() <= 80), "{drawing}");
    let number = drawing["Step ".len()..].split(':').next().unwrap();
    assert_eq!(dir.ok(&format!("sudoku explain {fish} --step {number}")), drawing);
    assert!(dir.ok(&format!("sudoku explain {fish} --step all")).contains(&drawing));

    dir.run(&format!("sudoku explain {fish} -o a.svg")).says(0, &[&format!("drew step {number},")]);
    assert!(dir.read("a.svg").contains("<title>x-wing, rated 3.2</title>"));
    dir.ok(&format!("sudoku explain {} -o b.svg", example("multiple-chains")));
    let cases = dir.ok(&format!("sudoku explain {} --step hardest", example("multiple-chains")));
    assert_eq!(cases.matches("?8").count(), 3 * 2);
    let headings = ["A. If r6c3 is 8, ", "B. If r6c4 is 8, ", "C. If r6c7 is 8, "];
    let svg = dir.read("b.svg");
    assert!(headings.iter().all(|it| svg.contains(&format!("{it}then r2c4 is not 8"))), "{svg}");
}

#[test]
fn hints_place_a_digit_a_row_by_the_techniques() {
    let dir = Workdir::new();
    assert_eq!(dir.ok(&format!("sudoku hint {PAPER} --format csv")).lines().count(), 2);
    for puzzle in [HARD, example("xy-wing"), example("direct-pointing")] {
        let hints = dir.rows(&format!("sudoku hint {puzzle} --all"));
        let mut filled = puzzle.as_bytes().to_vec();
        for hint in hints.iter().map(|hint| hint.as_bytes()) {
            let cell = &mut filled[usize::from(9 * (hint[1] - b'1') + hint[3] - b'1')];
            assert_eq!(std::mem::replace(cell, hint[5]), b'.');
        }
        let filled = String::from_utf8(filled).unwrap();
        assert_eq!(dir.rows(&format!("sudoku solutions {puzzle}")), [&*filled]);
        assert!(dir.rows(&format!("sudoku hint {filled}"))[0].starts_with(",,complete,"));
        assert!(hints.iter().all(|hint| hint.split(',').nth(2) != Some("trial")));
    }
    let hints = dir.rows(&format!("sudoku hint {} --all", example("xy-wing")));
    assert!(hints.iter().all(|hint| !hint.contains("trial")));
    let wing = hints.iter().find(|hint| hint.contains(",xy-wing,")).unwrap();
    assert!(wing.contains("(xy-wing) r5c4 is 1 or 2.") && wing.contains(" single) "), "{wing}");

    let chain = dir.rows(&format!("sudoku hint {} --all", example("x-chain"))).concat();
    assert!(chain.contains("(x-chain) Skyscraper on 2. "), "{chain}");
    let chain = dir.rows(&format!("sudoku hint {} --all", example("forcing-chain"))).concat();
    assert!(chain.contains("(forcing chain: a trial of 6 in r8c5) Suppose r8c5 is 6,"), "{chain}");

    assert_eq!(
        dir.rows("sudoku hint ...3..4114..3..."),
        ["r1c3,2,naked single,\"its row, column and box hold every other digit\""]
    );
    assert!(dir.rows(&format!("sudoku hint {TWO} --all")).pop().unwrap().contains("several"));
}

#[test]
fn a_hint_comes_in_stages() {
    let dir = Workdir::new();
    let stages = |position: &str, stage| {
        dir.rows(&format!("sudoku hint ...3..4114..3... {position} --stage {stage}"))
    };
    let all = [
        "1,Look at box 2.",
        "2,\"The technique: naked single, a cell that only one digit fits.\"",
        "3,\"r1c3 is 2: its row, column and box hold every other digit.\"",
    ];
    (1..=3).for_each(|stage| assert_eq!(stages("", stage), all[..stage]));
    assert_eq!(
        stages("2...............", 3),
        [
            "1,Look for a mistake in box 1.",
            "2,One digit there is wrong.",
            "3,The 2 in r1c1 is wrong."
        ]
    );
    assert_eq!(stages("4123234114323214", 2), ["1,The grid is full and correct."]);
    dir.run("sudoku hint ...3..4114..3... --stage 4").says(2, &["--stage"]);

    let mut told = String::new();
    for technique in ["x-chain", "unique-rectangle", "xy-wing", "bug", "nishio", "direct-pointing"]
    {
        for hint in sudoku::hints(&example(technique).parse().unwrap(), &Budget::default()) {
            let sudoku::Hint { cell, reason, stages: [place, technique, step], .. } = hint.unwrap();
            let cell = cell.unwrap();
            assert!(
                place.cells.len() > 1 && !(place.text.clone() + &technique.text).contains(&cell)
            );
            assert!(step.text.contains(&reason) && step.cells == [cell]);
            told += &format!("{} {}\n", place.text, technique.text);
        }
    }
    for part in ["the 2s of column 4 and column 7", "skyscraper, then", "unique rectangle type 1"] {
        assert!(told.contains(part), "{part}: {told}");
    }
}

#[test]
fn a_shape_is_made_to_order_named_and_drawn() {
    let dir = Workdir::new();
    for (id, (asked, title, sign)) in (1..).zip([
        ("Skyscraper", "skyscraper", "a strong link"),
        ("'2-String Kite'", "two-string kite", "only two places"),
        ("xy-chain", "XY-chain", "its two ends"),
        ("'unique rectangle type 4'", "unique rectangle type 4", "the ways out"),
    ]) {
        dir.ok(&format!(
            "generate sudoku --count 1 --seed {id} --technique {asked} --rating ..7.3"
        ));
        let steps = dir.rows(&format!("sudoku explain {id}"));
        let step = 1 + steps
            .iter()
            .position(|it| it.to_lowercase().contains(&title.to_lowercase()))
            .unwrap();
        dir.ok(&format!("sudoku explain {id} --step {step} --output {id}.svg"));
        for drawing in
            [dir.ok(&format!("sudoku explain {id} --step {step}")), dir.read(&format!("{id}.svg"))]
        {
            assert!(
                drawing.contains(&format!("{title}, rated")) && drawing.contains(sign),
                "{drawing}"
            );
            assert!(!drawing.contains("contradict") && !drawing.contains("assum"), "{drawing}");
        }
    }
    dir.run("generate sudoku --count 1 --technique skyscraper --level hard")
        .says(1, &["no puzzle can"]);
    dir.run("query sudoku-practice technique=skyscraper").says(1, &["as `x-chain`"]);
}

#[test]
fn a_mistake_is_named_before_any_hint() {
    let (dir, puzzle) = (Workdir::new(), example("xy-wing"));
    let solution = dir.rows(&format!("sudoku solutions {puzzle}")).remove(0);
    assert_eq!(&solution[..3], "574");
    // A 4 in r1c1 clashes with nothing.
    let position = format!("4{}", &puzzle[1..]);
    let alone = dir.rows(&format!("sudoku hint {position} --all"));
    assert!(alone.len() == 1 && alone[0].starts_with(",,no solution,"), "{alone:?}");
    assert!(alone[0].contains("if just one digit is wrong, it is the 4 in r1c1"), "{alone:?}");

    let from = |position: &str| dir.rows(&format!("sudoku hint {puzzle} {position:.<81} --all"));
    assert_eq!(from(&position), [",,mistake,the 4 in r1c1 is wrong"]);
    assert_eq!(from("424"), [",,mistake,the 4 in r1c1 and the 2 in r1c2 are wrong"]);
    assert_eq!(from("5.4").len(), puzzle.matches('.').count() - 2);
    dir.run(&format!("sudoku hint {puzzle} ...3..4114..3...")).says(1, &["position is 4x4"]);

    let spoilt = SOLUTION.replacen("74", "47", 1);
    assert!(dir.rows(&format!("sudoku hint {spoilt}"))[0].contains("more than one digit is wrong"));
    assert!(dir.rows("sudoku hint .2.3..4114..3... --all")[0].starts_with(",,no solution,"));
}
