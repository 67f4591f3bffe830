use crate::workdir::{Run, Workdir, interrupt, wait_until};

const POSITIONS: &str = r#"name,n,queens
empty,8,
paper,8,"[""a1"",""e2"",""h3"",""f4""]"
scattered,8,g7 c2
attacked,8,a1 h8
three,3.0,
"#;

fn imported() -> Workdir {
    let dir = Workdir::new();
    dir.write("positions.csv", POSITIONS).ok("import queens positions.csv");
    dir
}

#[test]
fn the_methods_agree_and_each_solution_is_listed_once() {
    let dir = imported();
    for method in ["first", "count", "backtrack", "all"] {
        dir.run(&format!("solve --method {method}")).says(0, &["3 solved, 2 unsolvable"]);
    }
    assert_eq!(
        dir.sql("SELECT DISTINCT name, solution_count, fundamental_count, detail FROM queens_result WHERE method <> 'first'"),
        ["empty,92,12,", "paper,1,,", "scattered,2,,", "attacked,0,,a1 and h8 attack each other along a diagonal", "three,0,0,"]
    );
    assert_eq!(
        dir.sql("SELECT id, count(*) FROM queens_solution GROUP BY id"),
        ["1,92", "2,1", "3,2"]
    );
    dir.ok("verify");
    dir.ok("sql --write 'UPDATE queens_outcome SET solution_count = 2 WHERE id = 2'");
    assert_eq!(dir.run("verify").stdout.matches("the count is 2").count(), 4);
}

#[test]
fn stored_queries_answer_their_questions() {
    let dir = imported();
    dir.ok("solve --method all");
    assert_eq!(dir.rows("query queens-counts"), ["3,0,0", "8,92,12"]);
    assert_eq!(dir.rows("query queens-with-square id=1 square=A1").len(), 4);
    assert_eq!(
        dir.rows("query queens-square-use id=1")[..4],
        ["a1,a,1,4", "b1,b,1,8", "c1,c,1,16", "d1,d,1,18"]
    );
    let fundamental = dir.rows("query queens-fundamental id=1");
    assert_eq!(
        (fundamental.len(), fundamental.iter().filter(|row| row.ends_with(",4")).count()),
        (12, 1)
    );
}

#[test]
fn bad_rows_are_named() {
    let dir = Workdir::new();
    dir.pipe("n,queens\n8,a1 i9\n", "import queens -")
        .says(1, &["line 2", "(queens)", "i9", "off the board"]);
    dir.pipe("n\n0\n", "import queens -").says(1, &["line 2", "a size from 1"]);
    dir.pipe("name,queens\nx,a1\n", "import queens -").says(1, &["expected one called `n`"]);
    dir.pipe("name,queens\nx,a1\n", "import queens - --n 5").says(0, &["added 1"]);
}

#[test]
fn answer_takes_a_position_in_each_notation() {
    let dir = Workdir::new();
    for puzzle in
        ["'8 a1 e2 h3 f4'", "'8,a1 e2 h3 f4'", "'a1 e2 h3 f4' --n 8", r#"'["a1","e2","h3","f4"]'"#]
    {
        assert!(
            dir.ok(&format!("answer queens {puzzle}")).contains("a1 e2 h3 f4 c5 g6 b7 d8"),
            "{puzzle}"
        );
    }
    assert_eq!(
        dir.rows("answer queens 4 --method backtrack"),
        [",solved,4,2,b1 d2 a3 c4,1,\"b1 d2 a3 c4, c1 a2 d3 b4\","]
    );
    assert!(dir.ok("answer queens 15 --method all").contains("more than 400000 solutions"));
    assert!(dir.ok("answer queens 33 --method count").contains("unsupported"));
    assert!(dir.ok("answer queens 24 --method count --timeout 0.05").contains("out_of_budget"));
}

#[test]
fn generated_puzzles_keep_their_promise() {
    let dir = Workdir::new();
    dir.ok(
        "generate queens --count 20 --n 10 --placed 3 --unique --seed 1 --solve --method backtrack",
    );
    assert_eq!(dir.sql("SELECT solution_count, count(*) FROM queens_result GROUP BY 1"), ["1,20"]);
    dir.run("generate queens --count 5 --n 300 --placed 200 --solve").says(0, &["5 solved"]);
    dir.run("generate queens --count 1 --n 8 --placed 9").says(2, &["--placed", "0 to 8"]);
}

#[test]
fn an_interrupted_count_goes_on_from_its_pieces() {
    let dir = Workdir::new();
    dir.pipe("16\n20\n", "import queens -").ok();
    dir.ok("solve --method count --id 1");
    assert_eq!(dir.rows("query queens-counts"), ["16,14772512,1846955"]);

    let pieces = || dir.sql("SELECT number, value, seconds FROM piece ORDER BY number");
    let mut done = Vec::new();
    for _ in 0..2 {
        let child = dir.spawn("solve --method count --threads 1");
        wait_until(|| pieces().len() > done.len());
        interrupt(&child);
        Run::of(child).says(130, &["saved"]);
        let now = pieces();
        assert!(now.starts_with(&done));
        done = now;
    }
}

#[test]
fn the_functions_of_the_paper() {
    let dir = Workdir::new();
    assert_eq!(
        [dir.ok("queens attack a1 h8"), dir.ok("queens attack a1 b3")],
        ["true\n", "false\n"]
    );
    assert_eq!(dir.ok(r#"queens examine '["a1","e2","h3","f4"]'"#), "CONTINUE\n");
    assert_eq!(dir.ok("queens examine a1 b2"), "ABANDON\n");
    assert_eq!(dir.ok("queens examine b1 d2 a3 c4 --n 4"), "ACCEPT\n");
    assert_eq!(
        dir.rows("queens extend b1 --n 4"),
        ["b1 a2,ABANDON", "b1 b2,ABANDON", "b1 c2,ABANDON", "b1 d2,CONTINUE"]
    );
    dir.run("queens examine a9").says(1, &["off the board"]);
    dir.run("queens trace").says(0, &["61 nodes, 44 abandoned, 2 solutions"]);
    assert_eq!(
        dir.ok("queens trace a1 --n 4 --no-abandoned"),
        "a1 CONTINUE\n├─ c2 CONTINUE\n└─ d2 CONTINUE\n   └─ b3 CONTINUE\n"
    );
    assert_eq!(dir.rows("queens trace --first").pop().unwrap(), "4,b1 d2 a3 c4,ACCEPT");
}

#[test]
fn answers_are_checked_and_drawn() {
    let dir = imported();
    dir.ok("solve");
    dir.ok("check queens paper 'a1 e2 h3 f4 c5 g6 b7 d8'");
    let wrong = dir.run("check queens paper 'a1 e2 h3 f4 c5 g6 d7 b8'");
    assert!(wrong.status == Some(1) && wrong.stdout.contains("h3 and d7"), "{wrong:?}");
    assert!(dir.ok("show queens paper").contains("5 . . q . . . . .\n4 . . . . . Q . .\n"));
    for (flag, queens) in [("", 8), ("--puzzle-only", 4)] {
        dir.ok(&format!("show queens paper --output q.svg {flag}"));
        assert_eq!(dir.read("q.svg").matches("translate").count(), queens);
    }
}
