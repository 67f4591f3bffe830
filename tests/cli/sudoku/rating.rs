//! `sudoku rate`, and where its ratings show.

use puzzledb::engine::sudoku::rating::{Rating, Technique};

use super::{SOLUTION, TWO};
use crate::workdir::Workdir;

/// Lines of a puzzle, Sudoku Explainer's ER/EP/ED for it, and its hardest technique.
const EXAMPLES: &str = include_str!("../../../crates/engine/src/sudoku/rating/tests/examples.txt");

pub(super) fn example(technique: &str) -> &'static str {
    &EXAMPLES.lines().find(|line| line.ends_with(&format!(" {technique}"))).unwrap()[..81]
}

/// A database with the examples up to 7.7, in the set `ex`, each named after its technique.
fn with_examples() -> (Workdir, Vec<String>) {
    let (dir, mut file, mut expected) = (Workdir::new(), "name,puzzle\n".to_owned(), Vec::new());
    for line in EXAMPLES.lines().take_while(|line| !line.ends_with("multiple-chains")) {
        let [puzzle, ratings, technique] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!()
        };
        file += &format!("{technique},{puzzle}\n");
        expected.push(format!("{},{technique}", ratings.replace('/', ",")));
    }
    dir.write("ex.csv", file).ok("import sudoku ex.csv");
    (dir, expected)
}

const RATINGS: &str = "SELECT rating, pearl, diamond, technique FROM sudoku_rating ORDER BY id";

#[test]
fn ratings_are_the_same_with_steps_and_on_any_thread_count() {
    for flags in ["--threads 1", "--threads 3 --steps"] {
        let (dir, expected) = with_examples();
        dir.run(&format!("sudoku rate {flags}")).says(0, &["rated 34 puzzles"]);
        assert_eq!(dir.sql(RATINGS), expected);
        dir.run(&format!("sudoku rate {flags}")).says(0, &["rated 0 puzzles", "34 had a rating"]);
    }
}

#[test]
fn steps_fill_the_grid_and_agree_with_the_rating() {
    let (dir, _) = with_examples();
    dir.ok("sudoku rate");
    assert_eq!(dir.sql("SELECT count(*) FROM sudoku_step"), ["0"]);
    dir.run("sudoku rate --steps --id x-wing").says(0, &["rated 1 puzzle "]);
    dir.run("sudoku rate --steps").says(0, &["rated 33 puzzles"]);
    let summed = "SELECT id, max(rating), 81 - count(placements), max(step) - count(*) FROM sudoku_step GROUP BY id";
    let rated =
        "SELECT id, rating, clues, 0 FROM sudoku_rating JOIN sudoku_grid USING (id) ORDER BY id";
    assert_eq!(dir.sql(summed), dir.sql(rated));
    let used = |view| dir.sql(&format!("SELECT DISTINCT id, technique FROM {view} ORDER BY 1, 2"));
    assert_eq!(used("sudoku_step"), used("sudoku_technique"));
    assert_eq!(
        dir.sql("SELECT * FROM sudoku_step WHERE id = 1 AND step = 1"),
        ["1,1,hidden-single-box,1.2,r2c1=1,,r2c1 is the only place for 1 in box 1."]
    );
    let fish = "SELECT eliminations FROM sudoku_step WHERE id = 10 AND technique = 'x-wing'";
    assert_eq!(dir.sql(fish)[0], "r2c5<>9 r9c2<>9 r9c5<>9");
}

#[test]
fn the_schema_has_the_engines_techniques_and_levels() {
    let (dir, _) = with_examples();
    let row = |it: &Technique| format!("{},{it},{}", *it as u8, it.ratings().start());
    assert_eq!(
        dir.sql("SELECT * FROM sudoku_scale"),
        Vec::from_iter(Technique::ALL.iter().map(row))
    );
    dir.ok("sudoku rate");
    for tenths in [15, 16, 25, 26, 44, 45, 69, 70] {
        let rating = Rating::from_tenths(tenths).unwrap();
        dir.ok(&format!("sql --write 'UPDATE sudoku_difficulty SET rating = {rating}'"));
        assert_eq!(dir.sql("SELECT DISTINCT level FROM sudoku_rating"), [rating.level().name()]);
        let counts = dir.rows("query sudoku-levels").remove(0);
        assert_eq!(counts.split(',').nth(2 + rating.level() as usize), Some("34"));
    }
}

#[test]
fn puzzles_that_can_have_no_rating_are_counted() {
    let (dir, clash) = (Workdir::new(), format!("{:.<81}", "11"));
    let rows = [example("bug"), TWO, &clash, SOLUTION, "...3..4114..3...", example("bug")];
    dir.write("a.txt", rows.join("\n")).ok("import sudoku a.txt");
    dir.ok("sql --write \"UPDATE sudoku_puzzle SET puzzle = 'oops' WHERE id = 6\"");
    let counts = "no rating for 1 with no solution, 1 with several solutions, 1 already complete, 1 not 9x9, 1 ill-formed";
    for flags in ["", "--steps", "--steps"] {
        dir.run(&format!("sudoku rate {flags}")).says(0, &[counts]);
    }
    assert_eq!(dir.sql("SELECT id FROM sudoku_rating"), ["1"]);
    assert_eq!(dir.rows("query sudoku-levels"), ["a,6,0,0,0,1,0,5,0,5.6,5.6,5.6"]);
}

#[test]
fn a_puzzle_that_runs_out_of_time_is_left_for_the_next_run() {
    let dir = Workdir::new();
    dir.write("a.txt", [example("x-chain"), example("pointing")].join("\n"))
        .ok("import sudoku a.txt");
    dir.run("sudoku rate --timeout 1e-9 --id 1").says(0, &["1 puzzle ran out of time"]);
    assert_eq!(dir.sql("SELECT count(*) FROM sudoku_difficulty"), ["0"]);
    dir.write("b.txt", example("nishio")).ok("import sudoku b.txt");
    dir.run("sudoku rate --set b --timeout 1e-9 --steps").says(0, &["1 puzzle ran out of time"]);
    dir.run("sudoku rate --set a").says(0, &["rated 2 puzzles"]);
    dir.run("query sudoku-ratings").says(1, &["not rated", "sudoku rate"]);
    assert_eq!(dir.sql("SELECT count(*) FROM sudoku_step"), ["0"]);
}

#[test]
fn any_client_drops_the_rating_of_a_puzzle_that_it_changes() {
    let other = example("x-wing");
    for pragmas in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let (dir, _) = with_examples();
        dir.ok("sudoku rate --steps");
        let client = rusqlite::Connection::open(dir.path("puzzles.db")).unwrap();
        client
            .execute_batch(&format!(
                "PRAGMA foreign_keys = {}; PRAGMA recursive_triggers = {};
                 UPDATE sudoku_puzzle SET puzzle = '{other}' WHERE id = 1;
                 REPLACE INTO sudoku_puzzle (id, set_id, position, puzzle) VALUES (2, 1, 2, '{other}');
                 DELETE FROM sudoku_puzzle WHERE id IN (3, 4, 5);
                 UPDATE sudoku_puzzle SET name = 'kept', puzzle = puzzle WHERE id = 6;",
                pragmas.0, pragmas.1
            ))
            .unwrap();
        let moved = client.execute_batch("UPDATE OR REPLACE sudoku_puzzle SET id = 6 WHERE id = 1");
        assert!(moved.unwrap_err().to_string().contains("keeps its id"));
        for table in ["sudoku_difficulty", "sudoku_step"] {
            assert_eq!(dir.sql(&format!("SELECT min(id) FROM {table}")), ["6"], "{pragmas:?}");
        }
        dir.run("sudoku rate --steps").says(0, &["rated 2 puzzles"]);
        dir.ok("remove --set ex");
        let left = "SELECT id FROM sudoku_difficulty UNION SELECT id FROM sudoku_step";
        assert_eq!(dir.sql(left), [""; 0]);
    }
}

#[test]
fn ratings_and_steps_come_home_from_shards() {
    let (dir, mut expected) = with_examples();
    dir.ok("solve");
    dir.ok("sudoku rate --id 1");
    assert_eq!(
        dir.rows("shard --parts 2 --lacking ratings"),
        ["shards/puzzles-1.db,17", "shards/puzzles-2.db,16"]
    );
    dir.ok("--db shards/puzzles-1.db sudoku rate --steps");
    dir.ok("--db shards/puzzles-2.db sudoku rate");
    dir.ok("--db shards/puzzles-2.db sudoku canonicalize");
    dir.ok("sudoku rate --id 4");
    dir.ok(&format!("sql --write \"UPDATE sudoku_puzzle SET puzzle = '{TWO}' WHERE id = 2\""));
    let merge = "merge shards/puzzles-1.db shards/puzzles-2.db";
    dir.run(merge).says(0, &["for 32 puzzles", "sudoku 2: it was changed"]);
    assert!(!dir.run(merge).says(0, &[]).stderr.contains("took"));
    expected.remove(1);
    assert_eq!(dir.sql(RATINGS), expected);
    assert_eq!(dir.sql("SELECT count(DISTINCT id), min(id) FROM sudoku_step"), ["16,4"]);
    assert_eq!(dir.sql("SELECT count(canonical) FROM sudoku_grid"), ["16"]);

    dir.ok("sudoku rate");
    dir.run("shard --parts 2 --lacking ratings -o more").says(1, &["no puzzle lacks ratings"]);
    dir.run("shard --parts 2 --lacking grade -o more").says(2, &["`ratings`, `steps` or `forms`"]);
    assert_eq!(dir.rows("shard --parts 1 --lacking steps -o more"), ["more/puzzles-1.db,17"]);
}

#[test]
fn drawings_reports_and_exports_show_ratings() {
    let (dir, _) = with_examples();
    let unrated = dir.ok("export sudoku");
    assert!(!unrated.contains("result_rating"));
    dir.ok("sudoku rate --where 'id > 1'");
    assert!(dir.ok("show sudoku xy-wing").contains("not solved yet, rated 4.2 (hard): xy-wing\n"));
    assert!(dir.ok("show sudoku 15 --puzzle-only").contains(" in ex, rated 4.2 (hard)\n"));
    dir.ok("report");
    let report = dir.read("report.html");
    for part in ["by level", "<dt>7.0 to 7.9", "<dt>nishio", "rated 1.5 (easy)"] {
        assert!(report.contains(part), "{part}");
    }

    dir.ok("sudoku rate --steps --id 3");
    let export = dir.ok("export sudoku --format jsonl --where 'id <> 2'");
    let rows: Vec<serde_json::Value> =
        export.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let column = |name: &str| Vec::from_iter(rows[..3].iter().map(|row| row[name].to_string()));
    assert_eq!(column("result_rating"), ["null", "1.7", "2.0"]);
    assert_eq!(column("result_level"), ["null", "\"medium\"", "\"medium\""]);
    let steps: Vec<serde_json::Value> =
        serde_json::from_str(rows[1]["result_steps"].as_str().unwrap()).unwrap();
    let placed: Vec<_> = steps.iter().map(|step| step["placements"].as_str().unwrap()).collect();
    assert_eq!(placed, dir.sql("SELECT placements FROM sudoku_step ORDER BY step"));
    assert!(rows[2]["result_steps"].is_null());

    dir.ok("export sudoku --output out.csv");
    dir.ok("import sudoku out.csv");
    assert_eq!(dir.ok("export sudoku --set out"), unrated);
}

#[test]
fn stored_queries_count_techniques_and_pick_puzzles_to_practise() {
    let (dir, _) = with_examples();
    dir.ok("sudoku rate --steps");
    assert_eq!(dir.rows("query sudoku-levels set=ex"), ["ex,34,2,4,10,14,4,0,0,1.2,4.53,7.7"]);
    assert_eq!(dir.rows("query sudoku-ratings")[0], "ex,1.2,easy,1");
    let counted =
        "SELECT technique, t.rating, count(DISTINCT id), round(count(DISTINCT id) / 0.34, 2),
            (SELECT count(*) FROM sudoku_rating AS r WHERE r.technique = t.technique)
        FROM sudoku_step JOIN sudoku_scale AS t USING (technique) GROUP BY bit ORDER BY bit";
    assert_eq!(dir.rows("query sudoku-techniques"), dir.sql(counted));
    let practice = dir.rows("query sudoku-practice technique=X-Wing");
    assert!(practice.len() == 1 && practice[0].ends_with(example("x-wing")), "{practice:?}");
    assert_eq!(dir.rows("query sudoku-practice technique=bug limit=3").len(), 3);
    dir.run("query sudoku-practice technique=xwing").says(1, &["`xwing`", "`x-wing`"]);
}
