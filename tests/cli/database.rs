//! The file itself: whose it is, its format, and reading it with other programs.

use std::fs;

use crate::workdir::{EXAMPLE, Run, Workdir};

const READERS: [&str; 5] = ["sets", "verify", "sql 'SELECT 1'", "export rockse", "show rockse 1"];

#[test]
fn commands_that_read_create_nothing() {
    let dir = Workdir::new();
    for command in READERS {
        dir.run(command).says(1, &["puzzles.db: no such database"]);
    }
    dir.ok("query --list");
    assert!(dir.files().is_empty());
    Run::of(
        dir.program(env!("CARGO_BIN_EXE_puzzledb"))
            .env("PUZZLEDB", "env.db")
            .args(["generate", "boggle", "--count", "2"])
            .spawn()
            .unwrap(),
    )
    .ok();
    dir.ok("generate boggle --count 2 --db :memory:");
    assert_eq!(dir.files(), [":memory:", "env.db"]);
}

#[track_caller]
fn assert_refused_untouched(dir: &Workdir, words: &[&str]) {
    let state = || {
        dir.files()
            .into_iter()
            .map(|name| (fs::read(dir.path(&name)).unwrap(), name))
            .collect::<Vec<_>>()
    };
    let before = state();
    for command in READERS.into_iter().chain(["demo", "solve"]) {
        dir.run(command).says(1, &["puzzles.db"]).says(1, words);
    }
    assert!(before == state());
}

#[test]
fn other_files_are_refused_untouched() {
    assert_refused_untouched(
        Workdir::new().write("puzzles.db", EXAMPLE.repeat(9)),
        &["not a SQLite database"],
    );
    for (change, words) in [
        ("INSERT INTO refinery_schema_history VALUES (999, 'later', '', '')", "newer puzzledb"),
        ("UPDATE refinery_schema_history SET checksum = 'x' WHERE version = 1", "damaged"),
        ("DELETE FROM refinery_schema_history", "damaged"),
        ("DROP TABLE refinery_schema_history", "damaged"),
        ("PRAGMA application_id = 7", "another program's"),
        (
            "PRAGMA application_id = 0; UPDATE refinery_schema_history SET checksum = '1'",
            "another program's",
        ),
    ] {
        let dir = Workdir::with_example();
        dir.pipe(change, "sql --write -").ok();
        assert_refused_untouched(&dir, &[words]);
    }
    let dir = Workdir::new();
    if dir.shell("puzzles.db", "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)").is_some() {
        assert_refused_untouched(&dir, &["another program's"]);
    }
}

/// A database that has had only the first migration.
fn write_old_format(dir: &Workdir) {
    let history = Workdir::with_example().sql(
        "SELECT printf('(%d; %Q; %Q; %Q)', version, name, applied_on, checksum) FROM refinery_schema_history WHERE version = 1",
    );
    let connection = rusqlite::Connection::open(dir.path("puzzles.db")).unwrap();
    connection.execute_batch(include_str!("../../migrations/V1__core.sql")).unwrap();
    let row = history[0].replace(';', ",");
    let sql = format!(
        "CREATE TABLE refinery_schema_history (version, name, applied_on, checksum);
         INSERT INTO refinery_schema_history VALUES {row}; INSERT INTO saved_query VALUES ('old', 'SELECT count(*) FROM Grille')"
    );
    connection.execute_batch(&sql).unwrap();
}

fn make_read_only(dir: &Workdir) {
    let mut permissions = fs::metadata(dir.path("puzzles.db")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(dir.path("puzzles.db"), permissions).unwrap();
}

#[test]
fn an_older_format_is_upgraded_or_a_copy_of_it_if_read_only() {
    for read_only in [false, true] {
        let dir = Workdir::new();
        write_old_format(&dir);
        if read_only {
            make_read_only(&dir);
            dir.run("solve").says(1, &["read-only"]);
        }
        let before = fs::read(dir.path("puzzles.db")).unwrap();
        assert_eq!(dir.rows("query old"), ["0"]);
        assert_eq!(fs::read(dir.path("puzzles.db")).unwrap() == before, read_only);
    }
}

#[test]
fn simultaneous_first_opens_all_succeed() {
    for _ in 0..3 {
        let dir = Workdir::new();
        dir.write("ex.csv", EXAMPLE);
        let children: Vec<_> = (0..12)
            .map(|n| dir.spawn(&format!("import rockse ex.csv --set s{} --solve", n / 2)))
            .collect();
        children.into_iter().for_each(|child| drop(Run::of(child).ok()));
        assert_eq!(
            dir.sql("SELECT count(*), count(DISTINCT set_name) FROM rockse_result"),
            ["6,6"]
        );
    }
}

#[test]
fn the_stock_shell_reads_every_view_and_stored_query() {
    let dir = Workdir::new();
    dir.ok("demo");
    dir.run("demo").says(0, &["no new results"]);
    assert_eq!(dir.files(), ["puzzles.db"]);
    let Some(mode) = dir.shell(
        "puzzles.db",
        "PRAGMA journal_mode; PRAGMA integrity_check; PRAGMA foreign_key_check",
    ) else {
        return;
    };
    assert_eq!(mode, "delete\nok\n");
    for view in dir.sql("SELECT name FROM sqlite_schema WHERE type = 'view'") {
        let count = format!("SELECT count(*) FROM (SELECT * FROM {view})");
        // Only the solvers give this one rows.
        let expected = if view == "sudoku_derived" { "0" } else { &dir.sql(&count)[0] };
        assert_eq!(dir.shell("puzzles.db", &count).unwrap().trim(), expected);
    }
    for file in fs::read_dir("queries").unwrap() {
        dir.shell(
            "puzzles.db",
            &format!("EXPLAIN {}", fs::read_to_string(file.unwrap().path()).unwrap()),
        );
    }
}

#[test]
fn lookups_by_id_or_set_use_an_index() {
    let dir = Workdir::with_example();
    let views = dir.views();
    // A hand is worked out from all of a player's answers.
    let with_ids = views.iter().filter(|view| !["set_recipe", "hand"].contains(&&***view));
    let by_id = with_ids.map(|view| format!("{view} WHERE id = 1"));
    let of_sets = views
        .iter()
        .filter(|view| ["puzzle", "set_recipe"].contains(&&***view) || view.ends_with("_result"));
    for from in by_id.chain(of_sets.map(|view| format!("{view} WHERE set_name = 'ex'"))) {
        let plan = dir.sql(&format!("EXPLAIN QUERY PLAN SELECT * FROM {from}"));
        // A list kept as JSON is walked, as are the steps of a word, and methods and techniques are few. The
        // keys of the rows that were found are gone through, and so is an empty `SELECT`.
        let scans = |step: &&String| {
            step.contains("SCAN")
                && ![
                    "VIRTUAL TABLE",
                    "SCAN (subquery",
                    "SCAN m",
                    "SCAN scale",
                    "SCAN puzzle_key",
                    "CONSTANT ROW",
                ]
                .iter()
                .any(|it| step.contains(it))
        };
        assert!(plan.iter().any(|step| step.contains("SEARCH")), "{from}: {plan:#?}");
        assert!(
            !plan.iter().any(|step| scans(&step) || step.contains("AUTOMATIC")),
            "{from}: {plan:#?}"
        );
    }
}

#[test]
fn the_papers_tables_have_the_papers_columns() {
    let dir = Workdir::with_example();
    for (table, columns) in [
        ("Grille", "id_grille,nom"),
        ("Cases", "id_grille,i,j,penalite"),
        ("Bonus", "id_grille,i,j"),
        ("Saut", "id_grille,code_saut,delta_i,delta_j"),
        ("SautBonus", "id_grille,i,j,delta_i,delta_j"),
        ("puzzle", "kind,id,set_name,position,name,extra"),
        ("run", "id,kind,method,options,version,started_at,finished_at"),
        (
            "rockse_result",
            "id,name,set_name,method,options,status,detail,is_best,run_id,seconds,weight,lower_bound,path,optimal_paths,count_is_exact",
        ),
    ] {
        assert_eq!(
            dir.sql(&format!("SELECT name FROM pragma_table_info('{table}')")).join(","),
            columns
        );
    }
}
