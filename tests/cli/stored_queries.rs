//! Every stored query gives the right rows or names what it lacks, in any client.

use std::fs;

use crate::editing::PAPER;
use crate::extension::load;
use crate::workdir::{Run, Workdir};

const KINDS: [&str; 6] = ["rockse", "sudoku", "boggle", "queens", "halma", "variant"];

/// A set of each kind, named after it, and nothing worked out.
fn imported() -> Workdir {
    let dir = Workdir::new();
    let relabelled = PAPER.replace('1', "x").replace('2', "1").replace('x', "2");
    let sudokus = format!("{PAPER}\n{relabelled}\n{}\n", "1".repeat(81));
    let files = [
        crate::workdir::EXAMPLE,
        &sudokus,
        "board,lexicon\nte/as,en\n",
        "n\n5\n",
        "4,short,\"[(3,3),(2,3)]\"\n",
        ".Shape~4x4.Cage~3~R1C1~R1C2\n",
    ];
    for (kind, file) in KINDS.iter().zip(files) {
        dir.pipe(file, &format!("import {kind} - --set {kind}")).ok();
    }
    dir.run(&format!("check sudoku 1 {PAPER} --save ann")).says(1, &[]);
    dir
}

/// A stored query, with a value for each parameter that needs one, and the names of the others.
struct Call {
    name: String,
    given: Vec<(String, String)>,
    optional: Vec<String>,
}

impl Call {
    fn all(dir: &Workdir) -> Vec<Self> {
        let listed: serde_json::Value =
            serde_json::from_str(&dir.ok("query --list --format json")).unwrap();
        let call = |query: &serde_json::Value| {
            let [name, parameters] = ["name", "parameters"].map(|key| query[key].as_str().unwrap());
            let mut call = Self { name: name.into(), given: Vec::new(), optional: Vec::new() };
            for word in parameters.split_whitespace().map(|it| it.split('=').next().unwrap()) {
                let value = match word {
                    _ if word.starts_with('[') => {
                        call.optional.push(word[1..].to_owned());
                        continue;
                    }
                    "a" | "b" => name.split('-').next().unwrap(),
                    "word" => "tea",
                    "square" => "a1",
                    "technique" => "hidden-single-box",
                    _ => "1",
                };
                call.given.push((word.into(), value.into()));
            }
            call
        };
        listed.as_array().unwrap().iter().map(call).collect()
    }

    fn here(&self, dir: &Workdir, empty: &[String]) -> Run {
        let given = self.given.iter().map(|(name, value)| format!(" {name}={value}"));
        let arguments: String = given.chain(empty.iter().map(|name| format!(" {name}="))).collect();
        dir.run(&format!("query {}{arguments} --format csv --raw", self.name))
    }

    /// In the sqlite3 shell, with every value bound as text, as Datasette binds them.
    fn elsewhere(&self, dir: &Workdir, empty: &[String]) -> Option<Run> {
        self.after("", dir, empty)
    }

    /// The same, after some commands of the shell.
    fn after(&self, commands: &str, dir: &Workdir, empty: &[String]) -> Option<Run> {
        let given = self.given.iter().map(|(name, value)| (name, value.as_str()));
        let set = |(name, value)| format!(".parameter set :{name} \"'{value}'\"\n");
        let script: String = given.chain(empty.iter().map(|name| (name, ""))).map(set).collect();
        dir.write(
            "q.sql",
            commands.to_owned()
                + &script
                + &fs::read_to_string(format!("queries/{}.sql", self.name)).unwrap(),
        );
        dir.tool("sqlite3", &["-bail", "-csv", "puzzles.db", ".read q.sql"])
    }
}

/// The rows of CSV, whichever fields its writer quotes.
fn rows(csv: &str, header: usize) -> Vec<String> {
    csv.lines().skip(header).map(|line| line.replace('"', "")).collect()
}

fn take_every_step(dir: &Workdir) {
    for step in [
        "solve",
        "solve rockse --method greedy",
        "solve queens --method all",
        "sudoku rate",
        "sudoku canonicalize",
    ] {
        dir.ok(step);
    }
}

#[test]
fn no_query_is_short_for_want_of_a_step() {
    let (fresh, done) = (imported(), imported());
    take_every_step(&done);
    for call in Call::all(&fresh) {
        let (name, whole) = (&call.name, call.here(&done, &[]).ok());
        // These count what is not known yet, in a column of its own.
        if ["rockse-summary", "sudoku-grades", "sudoku-levels", "variant-levels"]
            .contains(&name.as_str())
        {
            continue;
        }
        let runs =
            [Some((call.here(&fresh, &[]), 1)), call.elsewhere(&fresh, &[]).map(|it| (it, 0))];
        for (run, header) in runs.into_iter().flatten() {
            match run.status {
                Some(0) => assert_eq!(rows(&run.stdout, header), rows(&whole, 1), "{name}"),
                _ => assert!(run.stderr.contains("; run `puzzledb "), "{name}: {run:?}"),
            }
        }
    }
    let failure = fresh.run("query sudoku-ratings").says(1, &[]).stderr;
    assert_eq!(failure, "error: some puzzles are not rated; run `puzzledb sudoku rate`\n");
    assert_eq!(fresh.rows("query sudoku-duplicates").len(), 1);
}

#[test]
fn defaults_hold_in_any_client_and_numbers_may_be_text() {
    let dir = imported();
    take_every_step(&dir);
    for call in Call::all(&dir) {
        let (name, wanted) = (&call.name, rows(&call.here(&dir, &[]).ok(), 1));
        let may_be_empty = name.ends_with("-leaks") || name == "rockse-ill-formed";
        assert!(may_be_empty || !wanted.is_empty(), "{name}");
        assert_eq!(rows(&call.here(&dir, &call.optional).ok(), 1), wanted, "{name}");
        for run in
            [&[], &call.optional[..]].map(|it| call.elsewhere(&dir, it)).into_iter().flatten()
        {
            match name.as_str() {
                _ if name.ends_with("-leaks") => drop(run.says(1, &["puzzledb query"])),
                // Its seconds are tiny, and each client writes those its own way.
                "sudoku-methods" => assert_eq!(rows(&run.ok(), 0).len(), wanted.len()),
                _ => assert_eq!(rows(&run.ok(), 0), wanted, "{name}"),
            }
        }
    }
}

#[test]
fn with_the_extension_the_shell_gives_every_querys_rows() {
    let (fresh, done) = (imported(), imported());
    for dir in [&fresh, &done] {
        // An empty board of queens has no disguise.
        dir.ok("subset queens --set queens --into other-queens");
        for kind in KINDS.into_iter().filter(|&kind| kind != "queens") {
            dir.ok(&format!("augment {kind} --copies 1 --seed 1 --into other-{kind}"));
        }
    }
    take_every_step(&done);
    for mut call in Call::all(&fresh) {
        for (_, set) in call.given.iter_mut().filter(|(name, _)| name == "b") {
            *set = format!("other-{set}");
        }
        for dir in [&fresh, &done] {
            let Some(theirs) = call.after(&load(), dir, &[]) else { return };
            let (name, ours) = (&call.name, call.here(dir, &[]));
            assert_eq!(theirs.status, ours.status, "{name}: {theirs:?}");
            assert!(!name.ends_with("-leaks") || !theirs.stdout.is_empty(), "{name}");
            // Each client writes a tiny number its own way.
            let values = |csv: &str, header| {
                let value =
                    |it: &str| it.parse().map_or(it.to_owned(), |it: f64| format!("{it:.9e}"));
                Vec::from_iter(
                    rows(csv, header).iter().map(|row| Vec::from_iter(row.split(',').map(value))),
                )
            };
            assert_eq!(values(&theirs.stdout, 0), values(&ours.stdout, 1), "{name}");
        }
    }
}

#[test]
fn another_client_is_told_of_a_name_that_is_missing_or_mistyped() {
    let dir = imported();
    for (name, given, words) in [
        ("rockse-reachable", vec![], "id0 must be the id of a rockse puzzle"),
        (
            "sudoku-overlap",
            vec![("a", "sudoku"), ("b", "tset")],
            "b must be the name of a sudoku set",
        ),
        ("sudoku-clues", vec![("set", "queens")], "set must be the name of a sudoku set"),
    ] {
        let given = given.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let call = Call { name: name.into(), given, optional: Vec::new() };
        if let Some(run) = call.elsewhere(&dir, &[]) {
            run.says(1, &[words]);
        }
    }
}

#[test]
fn copies_of_any_size_are_seen_through_their_disguises() {
    let dir = Workdir::new();
    dir.write("a.txt", "12.............3\n1...............\n").write("b.txt", "34.............1\n");
    dir.ok("import sudoku a.txt b.txt");
    assert_eq!(dir.rows("query sudoku-overlap a=a b=b"), ["1,3,0,12.............3"]);
    let given = ["a", "b"].map(|set| (set.into(), set.into())).to_vec();
    let call = Call { name: "sudoku-overlap".into(), given, optional: Vec::new() };
    if let Some(run) = call.elsewhere(&dir, &[]) {
        run.says(1, &["other than 9x9"]);
        assert_eq!(
            rows(&call.after(&load(), &dir, &[]).unwrap().ok(), 0),
            ["1,3,0,12.............3"]
        );
    }
}
