use crate::sharing::bash;
use crate::workdir::Workdir;

const WORDS: &str = "tea\neat\nate\nseat\neast\nteas\ntease\nquit\nquite\nzoo\ndog\ngod\n";
const PROVE: &str = "boggle best --lexicon tiny --seed 1 --runs 2 --prove --size";
const DETAILS: &str = "SELECT detail FROM boggle_result WHERE method = 'rivals'";

fn with_lexicon() -> Workdir {
    let dir = Workdir::new();
    dir.write("words.txt", WORDS).ok("boggle lexicon import tiny words.txt --qu");
    dir
}

/// The board, score and `proved` of each row.
fn boards(dir: &Workdir, command: &str) -> Vec<String> {
    let fields = |row: &String| {
        let fields = Vec::from_iter(row.split(','));
        [fields[2], fields[5], fields[6]].join(" ")
    };
    dir.rows(command).iter().map(fields).collect()
}

#[test]
fn a_proof_is_stored_and_is_not_made_twice() {
    let dir = with_lexicon();
    dir.run(&format!("{PROVE} 2")).says(0, &["proved: no 2x2 board has more points"]);
    let before = dir.sql("SELECT id, method, run_id FROM boggle_result");
    assert!(boards(&dir, &format!("{PROVE} 2").replace("seed 1", "seed 2"))[0].ends_with(" 6 1"));
    assert_eq!(dir.sql("SELECT id, method, run_id FROM boggle_result"), before);
    assert_eq!(dir.sql("SELECT method FROM boggle_result WHERE is_best"), ["exact"]);
    dir.ok("verify --deep");
}

#[test]
fn every_board_of_a_score_is_listed_once() {
    let dir = with_lexicon();
    let listed = boards(&dir, &format!("{PROVE} 2 --at-least 6"));
    assert_eq!(listed, ["ae/st 6 1", "ae/ts 6 1", "as/te 6 1"]);
    assert_eq!(dir.sql("SELECT count(*) FROM boggle_board"), ["3"]);
    assert!(boards(&dir, &format!("{PROVE} 2 --at-least 7")).is_empty());
    dir.run(&format!("{PROVE} 3 --at-least 1")).says(1, &["more than 10000 boards"]);
    dir.ok("verify");
}

#[test]
fn dice_keep_annealing_and_proofs_to_what_they_can_show() {
    let dir = with_lexicon();
    dir.write("dice.txt", "D Qu Z Z Z Z\nO I Z Z Z Z\nG T Z Z Z Z\nE . Z Z Z Z\n");
    let annealed = dir.rows("boggle best --lexicon tiny --size 2 --seed 1 --dice dice.txt");
    assert!(annealed[0].ends_with(",tiny,2,3"), "{annealed:?}");
    let listed = boards(&dir, &format!("{PROVE} 2 --dice dice.txt --at-least 3"));
    assert_eq!(listed, ["ei/qt 3 1", "ei/tq 3 1", "eq/ti 3 1"]);
    dir.run(&format!("{PROVE} 3 --dice dice.txt")).says(2, &["found 4 dice", "9 cells"]);
    dir.write("boards.txt", "te/as\n").ok("import boggle boards.txt --lexicon tiny");
    let solve = "solve boggle --set boards --method rivals --dice dice.txt";
    dir.run(solve).says(0, &["the dice cannot show this board"]);
}

#[test]
fn shards_find_a_better_board_and_verify_scores_it_again() {
    let dir = with_lexicon();
    dir.write("boards.txt", "do/gz\n").ok("import boggle boards.txt --lexicon tiny");
    dir.ok("shard boggle --method rivals --parts 2");
    for shard in ["shards/puzzles-1.db", "shards/puzzles-2.db"] {
        assert!(dir.sql(DETAILS).is_empty());
        dir.ok(&format!("--db {shard} solve"));
        dir.ok(&format!("merge {shard}"));
    }
    assert_eq!(dir.sql(DETAILS), ["the best 2x2 board: ae/ts 6"]);
    assert_eq!(boards(&dir, &format!("{PROVE} 2 --set boards")), ["ae/ts 6 1"]);
    for (detail, fault) in [
        ("the best 2x2 board: ae/st 7", "found 7 points for ae/st, expected 6"),
        ("the best 2x2 board: do/gx 2", "not one of the boards that were asked for"),
        ("no 3x3 board has more points", "found the detail"),
    ] {
        let edit = "UPDATE boggle_outcome SET detail = '$' WHERE detail IS NOT NULL";
        dir.ok(&format!("sql --write \"{}\"", edit.replace('$', detail)));
        let run = dir.run("verify").says(1, &["1 fault"]);
        assert!(run.stdout.contains(fault), "{run:?}");
    }
}

#[test]
fn a_proof_that_is_cut_short_proves_nothing_and_goes_on_from_its_pieces() {
    let dir = with_lexicon();
    let cut = boards(&dir, &format!("{PROVE} 2 --timeout 0.000000001"));
    assert!(cut[0].ends_with(" 6 0"), "{cut:?}");
    assert_eq!(
        dir.sql("SELECT status FROM boggle_result WHERE method = 'rivals'"),
        ["out_of_budget"]
    );
    dir.ok("shard boggle --method rivals --parts 2");
    dir.ok("--db shards/puzzles-1.db solve");
    dir.ok("merge shards/puzzles-1.db");
    // Only a run that keeps the stored pieces can add up to this.
    dir.ok("sql --write \"UPDATE piece SET seconds = 100\"");
    assert!(boards(&dir, &format!("{PROVE} 2").replace("seed 1", "seed 9"))[0].ends_with(" 6 1"));
    assert_eq!(
        dir.sql("SELECT id, round(seconds / 100) = 8 FROM boggle_result WHERE method = 'rivals'"),
        ["1,1"]
    );
    assert_eq!(dir.sql("SELECT count(*) FROM piece"), ["0"]);
}

#[test]
fn a_new_lexicon_drops_the_pieces_of_the_old() {
    let dir = with_lexicon();
    dir.ok("boggle best --lexicon tiny --size 2");
    dir.ok("shard boggle --method rivals --parts 2");
    dir.ok("--db shards/puzzles-1.db solve");
    dir.ok("merge shards/puzzles-1.db");
    assert_eq!(dir.sql("SELECT count(*) FROM piece"), ["8"]);
    dir.write("other.txt", "dog\ngod\n").ok("boggle lexicon import tiny other.txt --replace");
    assert_eq!(dir.sql("SELECT count(*) FROM piece"), ["0"]);
}

#[test]
fn a_proof_that_was_cut_short_goes_with_its_lexicon() {
    let dir = with_lexicon();
    dir.run(&format!("{PROVE} 2 --timeout 0.000000001")).says(0, &["not proved"]);
    dir.ok("boggle lexicon remove tiny");
    assert_eq!(dir.sql("SELECT count(*) FROM boggle_result"), ["0"]);
}

#[test]
fn the_recipe_of_the_boards_makes_them_again() {
    let (dir, again) = (with_lexicon(), Workdir::new());
    dir.ok(&format!("{PROVE} 2 --at-least 6"));
    let recipe = dir.ok("recipe boggle-best");
    bash(&again, &recipe).ok();
    assert_eq!(again.ok("recipe boggle-best").lines().next(), recipe.lines().next());
}

#[test]
fn a_proof_that_cannot_be_made_is_refused_at_once() {
    let dir = Workdir::new();
    dir.run("boggle best --size 5 --prove").says(2, &["found 25 cells, expected at most 16"]);
    dir.run("boggle best --at-least 5").says(2, &["--prove"]);
    dir.run("boggle best --dice nothing").says(2, &["--dice", "a file that exists"]);
}
