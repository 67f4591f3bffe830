//! A set remembers how it was made, and its recipe makes it again.

use std::fs;

use crate::replacing::{choose, with_five};
use crate::sharing::bash;
use crate::workdir::Workdir;

/// Runs a set's recipe in a folder that has only the source files, and returns the recipe.
#[track_caller]
fn assert_made_again(dir: &Workdir, kind: &str, set: &str) -> String {
    let (recipe, empty) = (dir.run(&format!("recipe -- \"{set}\"")), Workdir::new());
    assert_eq!(recipe.stderr, "");
    let recipe = recipe.ok();
    for file in dir.files().iter().filter(|name| name.ends_with(".csv")) {
        empty.write(file, fs::read(dir.path(file)).unwrap());
    }
    empty.write("make.sh", &recipe);
    bash(&empty, "sh -e make.sh").ok();
    let puzzles = |dir: &Workdir| {
        let table = dir.ok(&format!("export {kind} \"--set={set}\" --format jsonl"));
        Vec::from_iter(table.lines().map(|row| row.split("\"result_").next().unwrap().to_owned()))
    };
    assert_eq!(puzzles(&empty), puzzles(dir), "{recipe}");
    assert_eq!(empty.ok(&format!("recipe -- \"{set}\"")).lines().next(), recipe.lines().next());
    recipe
}

#[test]
fn a_recipe_goes_back_to_the_sources_even_when_they_are_gone() {
    let (dir, _) = with_five("sudoku");
    for command in [
        "import sudoku all.csv --set raw",
        "generate sudoku --count 12 --seed 18446744073709551615 --minimal --set made",
        "generate sudoku --count 4 --seed 2 --set made --append",
        "solve",
        "sudoku rate",
        "subset sudoku --into clean --where 'solution_count = 1 AND rating > 0' --distinct",
        "remove --set raw",
        "remove sudoku --set clean --where 'position % 7 = 0 AND solution_count = 1'",
        "remove sudoku --set clean --id b",
        "split clean --into train=80,test=20 --stratify source_set --seed 4",
        "augment train --into more --copies 2 --seed 1",
        "subset sudoku --set more --into last --exclude test --sample 9 --seed 3",
        "rename --set test held-out",
    ] {
        dir.ok(command);
    }
    assert_made_again(&dir, "sudoku", "held-out");
    let recipe = assert_made_again(&dir, "sudoku", "last");
    assert_eq!(recipe.matches("puzzledb split").count(), 1, "{recipe}");
    assert!(recipe.contains("# The puzzles of all.csv had the digest "), "{recipe}");
    let steps = "SELECT step, command, options ->> 'count' FROM set_recipe WHERE set_name = 'made'";
    assert_eq!(dir.sql(steps), ["1,generate,12", "2,generate,4"]);
}

#[test]
fn every_kind_is_made_again_after_appending_and_replacing() {
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma", "variant"] {
        let (dir, lines) = with_five(kind);
        choose(&dir, &lines, "db");
        dir.ok(&format!("import {kind} s.csv"));
        dir.ok(&format!("subset {kind} --set s --into early"));
        dir.ok(&format!("import {kind} all.csv --set s --replace"));
        dir.ok(&format!("subset {kind} --set early --set s --into both"));
        dir.ok(&format!("import {kind} s.csv --set s --append"));
        dir.ok(&format!("generate {kind} --count 2 --seed 9 --set both --append"));
        assert_made_again(&dir, kind, "s");
        assert_made_again(&dir, kind, "both");
    }
}

#[test]
fn names_and_options_stay_text_in_the_shell() {
    let dir = Workdir::new();
    let set = "-it's $(touch x)\n`y`; z";
    dir.write("-a b.csv", "size|queens\n5|a1\nx|\n6|\n");
    dir.ok(&format!("import queens --delimiter | --skip-bad \"--set={set}\" -- '-a b.csv'"));
    assert_made_again(&dir, "queens", set);

    dir.write("Cases.csv", "id_grille,i,j,penalite\n7,0,0,5\n7,0,1,2\n");
    dir.write("Saut.csv", "id_grille,code_saut,delta_i,delta_j\n7,1,0,1\n");
    dir.ok("import rockse Cases.csv Saut.csv --set exam");
    assert_made_again(&dir, "rockse", "exam");
}

#[test]
fn a_recipe_says_when_it_is_not_the_whole_story() {
    let dir = Workdir::new();
    dir.write("s.csv", "n\n4\n5\n").ok("import queens s.csv --solve");
    dir.ok("sql --write 'UPDATE queens_position SET n = n'");
    assert_made_again(&dir, "queens", "s");
    dir.ok("sql --write 'UPDATE queens_position SET n = 6 WHERE id = 1'");
    dir.write("t.csv", "n\n7\n").ok("import queens t.csv --set s --append");
    dir.ok("subset queens --set s --into copy");
    dir.ok("sql --write 'INSERT INTO queens_position (n) VALUES (8)'");
    for (set, words) in
        [("s", "then edited"), ("copy", "then edited"), ("manual-queens", "typed in")]
    {
        let run = dir.run(&format!("recipe {set}")).says(0, &["may make another set"]);
        assert!(run.stdout.contains(words), "{run:?}");
    }
    dir.ok("import queens s.csv --replace");
    assert_made_again(&dir, "queens", "s");
}

#[test]
fn one_request_and_seed_cannot_make_two_sets() {
    let dir = Workdir::new();
    dir.ok("generate rockse --count 9 --seed 1 --set train");
    for again in ["--count 9", "--count 2", "--count 20 --holes 0", "--count 2 --append"] {
        dir.run(&format!("generate rockse --seed 1 --set test {again}"))
            .says(1, &["`train`", "--seed"]);
    }
    dir.run("generate rockse --count 9 --seed 1 --set train").says(0, &["nothing added"]);
    dir.run("generate rockse --count 12 --seed 1 --set train --append").says(0, &["added 3"]);
    dir.ok("generate rockse --count 9 --seed 2 --set test");
    dir.ok("remove --set train");
    dir.ok("generate rockse --count 9 --seed 1 --set other");
    dir.ok("split other --into x=0.5,y=0.5");
    dir.ok("subset rockse --set x --into copy");
    dir.ok("subset rockse --set test --exclude other --into clean");
    ["other", "x", "y"].iter().for_each(|set| drop(dir.ok(&format!("remove --set {set}"))));
    dir.run("generate rockse --count 9 --seed 1 --set new").says(1, &["`copy`", "--seed"]);
    dir.ok("generate rockse --count 9 --seed 1 --set other");
    ["other", "copy"].iter().for_each(|set| drop(dir.ok(&format!("remove --set {set}"))));
    dir.ok("generate rockse --count 9 --seed 1 --set new");
}

#[test]
fn a_copy_knows_the_set_that_it_came_from() {
    let dir = Workdir::new();
    dir.write("a.csv", "n\n4\n5\n6\n7\n")
        .write("b.csv", "n,queens\n8,a1\n9,a1\n")
        .ok("import queens a.csv b.csv");
    dir.ok("subset queens --into both");
    dir.ok("remove --set a");
    dir.ok("subset queens --set both --into clean --distinct");
    dir.ok("split clean --into x=0.5,y=0.5 --stratify source_set");
    assert_eq!(dir.rows("export queens --set x --columns source_set"), ["a", "a", "b"]);
    dir.ok("augment y --into z --copies 1");
    assert_eq!(
        dir.rows("export queens --set z --where \"source_set = 'b'\" --columns position"),
        ["1"]
    );
}
