//! Generated sets hold no puzzle twice, and give nothing of each other away.

use std::collections::BTreeSet;

use crate::workdir::Workdir;

fn positions(dir: &Workdir, set: &str) -> Vec<String> {
    dir.rows(&format!("export queens --set {set} --columns queens"))
}

fn different(rows: &[String]) -> usize {
    BTreeSet::from_iter(rows).len()
}

#[test]
fn different_requests_share_nothing_from_one_seed() {
    let penalties = "SELECT group_concat(penalite) FROM Cases GROUP BY id_grille";
    let queens = "SELECT a.id FROM queens_position AS a JOIN queens_position AS b ON a.id < b.id
        AND instr(' ' || b.queens || ' ', ' ' || substr(a.queens, 1, instr(a.queens, ' ')))";
    let dir = Workdir::new();
    for (kind, requests, sql) in [
        (
            "sudoku --solve",
            &["", "--grade easy", "--grade hard", "--minimal", "--symmetry mirror"][..],
            "SELECT solution FROM sudoku_result",
        ),
        ("halma", &["", "--jumps long"], "SELECT pawns FROM halma_position"),
        ("rockse", &["", "--reach 3", "--jumps [(0,1),(1,0)]", "--holes 1e-9"], penalties),
        ("boggle --dice fr", &["", "--lexicon en"], "SELECT board FROM boggle_board"),
        ("queens --n 300", &["--placed 2", "--placed 3"], "SELECT queens FROM queens_position"),
    ] {
        for (at, request) in requests.iter().enumerate() {
            let set = format!("{}{at}", &kind[..5]);
            dir.ok(&format!("generate {kind} {request} --count 5 --seed 1 --set {set}"));
        }
        assert_eq!(different(&dir.sql(sql)), 5 * requests.len(), "{kind}");
    }
    assert_eq!(dir.sql(queens), [""; 0]);
    // Spelling out a default makes no other request.
    dir.run("generate halma --jumps short --count 5 --seed 1 --set halma0")
        .says(0, &["nothing added"]);
}

#[test]
fn a_set_holds_no_puzzle_twice_however_it_is_made() {
    let made = |runs: &[&str]| {
        let dir = Workdir::new();
        runs.iter().for_each(|run| drop(dir.ok(&format!("generate queens --set a {run}"))));
        positions(&dir, "a")
    };
    let whole = made(&["--seed 1 --count 400 --threads 1"]);
    assert_eq!(different(&whole), 400);
    assert_eq!(made(&["--seed 1 --count 400 --threads 3"]), whole);
    assert_eq!(made(&["--seed 1 --count 150"]), whole[..150]);
    assert_eq!(made(&["--seed 1 --count 150", "--seed 1 --count 400 --append"]), whole);

    let [first, second] = ["--seed 1 --count 150 --append", "--seed 2 --count 150 --append"];
    let both = made(&[first, second]);
    assert_eq!((both.len(), different(&both)), (300, 300));
    assert_eq!(made(&[first, second, second, first]), both);
    let more = made(&[first, second, "--seed 1 --count 400 --append"]);
    assert!(more.len() == different(&more) && whole.iter().all(|it| more.contains(it)));
}

#[test]
fn a_request_for_too_many_is_told_how_many_exist() {
    // The 6x6 board has 4 solutions, which share no square. A 3x3 board has 36 pairs of squares.
    for (request, most) in [
        ("queens --n 6 --placed 2", 4 * 15),
        ("queens --placed 0", 1),
        ("halma --size 3 --pawns 2", 36),
        ("rockse --size 1 --bonus-cells 0", 19),
    ] {
        let dir = Workdir::new();
        dir.run(&format!("generate {request} --seed 1 --count 1000"))
            .says(1, &[&format!("only {most} different puzzle")]);
        dir.ok(&format!("generate {request} --seed 1 --count {most}"));
        assert_eq!(dir.sql("SELECT count(*) FROM puzzle"), [most.to_string()]);
    }
}

#[test]
fn queens_positions_with_one_answer_stay_together_and_are_listed() {
    let dir = Workdir::new();
    // The first two have the same solution, and the third its mirror image.
    dir.write("a.csv", "6,b1 d2\n").write("b.csv", "6,f3 a4 c5\n6,e1\n5,a1\n");
    dir.ok("import queens a.csv b.csv");
    assert_eq!(dir.rows("query queens-leaks a=a b=b"), ["solution,1,2", "solution,1,3"]);

    dir.ok("generate queens --n 10 --placed 6 --count 200 --seed 1 --set all");
    dir.ok("split all --into train=0.8,test=0.2");
    dir.ok("solve");
    let answers = |set| {
        BTreeSet::from_iter(dir.rows(&format!("export queens --set {set} --columns solution")))
    };
    assert!(answers("test").len() > 20 && answers("test").is_disjoint(&answers("train")));
    assert!(dir.rows("query queens-leaks a=train b=test").is_empty());

    dir.ok("generate queens --n 6 --placed 3 --count 40 --seed 1 --set small");
    dir.run("split small --into x=0.5,y=0.5")
        .says(1, &["would be empty", "only 1 different solution"]);
}

#[test]
fn excluding_a_set_leaves_out_what_it_gives_away_by_its_solutions() {
    let dir = Workdir::new();
    dir.ok("generate queens --count 5 --seed 1 --set train");
    dir.ok("generate queens --count 50 --seed 2 --set all");
    assert!(
        dir.rows("query queens-leaks a=train b=all").iter().any(|row| row.starts_with("solution"))
    );
    dir.ok("subset queens --set all --exclude train --into test");
    assert!(dir.rows("query queens-leaks a=train b=test").is_empty());
}
