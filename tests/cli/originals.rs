//! Random sequences of commands and SQL edits, after each of which every attempt is still there.

use std::collections::BTreeSet;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::replacing::{choose, with_five};
use crate::workdir::Workdir;

/// Edits in SQL, some of which change a puzzle and some of which do not.
fn edits(kind: &str) -> &'static [&'static str] {
    match kind {
        "rockse" => &[
            "UPDATE Cases SET penalite = penalite",
            "UPDATE Cases SET penalite = penalite + 1 WHERE id_grille = {id} AND i = 0",
            "REPLACE INTO Grille VALUES ({id}, 'again')",
            "REPLACE INTO Cases SELECT * FROM Cases WHERE id_grille = {id}",
            "DELETE FROM Saut WHERE id_grille = {id} AND code_saut = 1",
            "INSERT OR IGNORE INTO Saut VALUES ({id}, 99, 2, 2)",
        ],
        "sudoku" => &[
            "UPDATE sudoku_grid SET puzzle = replace(puzzle, '.', '0')",
            "UPDATE sudoku_grid SET puzzle = '.........' || substr(puzzle, 10) WHERE id = {id}",
            "REPLACE INTO sudoku_puzzle SELECT * FROM sudoku_puzzle WHERE id = {id}",
        ],
        "boggle" => &[
            "UPDATE boggle_board SET board = upper(board)",
            "UPDATE boggle_board SET board = 'ab/cd' WHERE id = {id}",
            "UPDATE boggle_board SET lexicon = 'fr' WHERE id = {id}",
        ],
        "queens" => &[
            "UPDATE queens_position SET n = n",
            "UPDATE queens_position SET queens = 'a1' WHERE id = {id}",
        ],
        _ => &[
            "UPDATE halma_position SET pawns = pawns",
            "UPDATE halma_position SET size = 5 WHERE id = {id}",
        ],
    }
}

const COMMANDS: [&str; 15] = [
    "import {kind} s.csv --replace",
    "import {kind} s.csv --replace",
    "import {kind} s.csv --append",
    "import {kind} s.csv --set {set} --replace",
    "subset {kind} --set s --into {set} --replace --sample 3 --seed {n}",
    "subset {kind} --set s --into {set} --append --distinct",
    "split s --into t=0.5,u=0.5 --replace --seed {n}",
    "augment s --into {set} --copies 1 --replace --seed {n}",
    "generate {kind} --count 1 --seed {n} --set {set} --replace",
    "solve --set {set} --timeout 0.05 --again",
    "rename --set {set} v",
    "remove {kind} --where 'id NOT IN (SELECT id FROM attempt) AND id % 3 = 0'",
    "sql --write \"UPDATE puzzle SET name = 'n{n}' WHERE id = {id}\"",
    "sql --write \"UPDATE puzzle SET extra = json_object('k', {n})\"",
    "sql --write VACUUM",
];

fn attempts(dir: &Workdir) -> BTreeSet<String> {
    dir.sql("SELECT id, player, answer FROM attempt").into_iter().collect()
}

#[test]
fn every_attempt_outlives_any_commands_and_edits() {
    for (seed, kind) in (1..).zip(["rockse", "sudoku", "boggle", "queens", "halma"]) {
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let mut below = |count: usize| rng.next_u32() as usize % count;
        let ((dir, lines), mut saved, mut done) = (with_five(kind), BTreeSet::new(), Vec::new());
        dir.ok(&format!("import {kind} all.csv --set s"));
        let mut refusals = 0;
        for turn in 0..60 {
            let ids = dir.sql("SELECT id FROM puzzle");
            let id = &ids[below(ids.len())];
            choose(&dir, &lines, ["abcde", "edcba", "abc", "cde", "aabcde"][below(5)]);
            let command = match turn % 6 {
                0 => format!("check {kind} {id} 'try {turn}' --save p{turn}"),
                1 | 3 => format!("sql --write \"{}\"", edits(kind)[below(edits(kind).len())]),
                _ => COMMANDS[below(COMMANDS.len())].to_owned(),
            };
            let command = command.replace("{kind}", kind).replace("{id}", id);
            let command = command.replace("{set}", ["s", "t", "u"][below(3)]);
            let command = command.replace("{n}", &below(4).to_string());
            let run = dir.run(&command);
            assert!(matches!(run.status, Some(0 | 1)), "{command}: {run:?}");
            refusals += usize::from(run.stderr.contains("--drop-attempts"));
            done.push(command);
            let now = attempts(&dir);
            assert!(now.is_superset(&saved), "{:?} went after {done:#?}", &saved - &now);
            saved = now;
        }
        assert!(saved.len() >= 5 && refusals > 0, "{kind}: {saved:?}, {refusals} refusals");
    }
}
