//! `dataset`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::workdir::Workdir;

/// Each file under a folder, by its path there.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let named = |path: std::path::PathBuf| {
        Some((path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"), fs::read(&path).ok()?))
    };
    files.filter_map(named).collect()
}

fn split_sudokus() -> Workdir {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 20 --seed 1 --level easy --set all");
    dir.ok("split all --into train=0.8,test=0.2");
    dir
}

#[test]
fn a_folder_has_the_tasks_their_origins_their_arrays_and_a_card() {
    let dir = split_sudokus();
    dir.run("dataset train test --output out/here --traces --arrays")
        .says(0, &["16 tasks to the split `train`"]);
    let files = contents(&dir.path("out/here"));
    assert_eq!(files.len(), 7);
    dir.ok("table import written out/here/data/test-00000-of-00001.parquet");
    assert_eq!(
        dir.sql("SELECT kind, id, puzzle, prompt, answer, level, trace FROM written"),
        dir.rows("tasks --set test --traces")
    );
    assert_eq!(dir.sql("SELECT count(*) FROM written JOIN puzzle_origin USING (kind, id, origin_id, source_set)"), ["4"]);

    for (part, column) in [("inputs", "replace(puzzle, '.', '0')"), ("labels", "answer")] {
        let (header, cells) = files[&format!("arrays/test-{part}.npy")].split_at(128);
        assert!(
            header.starts_with(b"\x93NUMPY")
                && String::from_utf8_lossy(header).contains("(4, 9, 9)")
        );
        let digits = dir.sql(&format!("SELECT {column} FROM written")).concat();
        assert_eq!(
            cells,
            Vec::from_iter(digits.bytes().filter(u8::is_ascii_digit).map(|it| it - b'0'))
        );
    }
    let card = dir.read("out/here/README.md");
    for part in [
        "  - split: \"train\"\n    path: \"data/train-00000-of-00001.parquet\"\n",
        "| `test` | test | sudoku | 4 | 4 | 0 | 0 | 0 | 0 | 0 |",
        "Each row and each column must hold",
        "No two splits share a puzzle",
        &dir.ok("recipe test"),
    ] {
        assert!(card.contains(part), "{part} in {card}");
    }
    assert!(
        !card
            .lines()
            .any(|line| line.len() == 17 && line.split(' ').all(|it| it.parse::<u8>().is_ok()))
    );
}

#[test]
fn a_card_names_no_folder() {
    let dir = Workdir::new();
    std::fs::create_dir(dir.path("private")).unwrap();
    dir.write("private/words.txt", "tea\n").ok("boggle lexicon import own private/words.txt");
    dir.write("private/boards.csv", "board,lexicon\nte/as,own\n")
        .ok("import boggle private/boards.csv");
    dir.ok("dataset boards --output out");
    let card = dir.read("out/README.md");
    assert!(card.contains("import boggle boards.csv") && card.contains("from words"), "{card}");
    assert!(!card.contains("private"), "{card}");
}

#[test]
fn the_same_database_gives_the_same_bytes_and_nothing_else_is_replaced() {
    let dir = split_sudokus();
    for folder in ["one", "two", "one"] {
        dir.ok(&format!("dataset train test --output {folder} --arrays"));
    }
    let written = contents(&dir.path("two"));
    assert_eq!(contents(&dir.path("one")), written);

    dir.write("one/README.md", "my own card").write("one/notes.txt", "mine");
    let edited = contents(&dir.path("one"));
    dir.run("dataset train test --output one --traces")
        .says(1, &["different content", "--replace"]);
    assert_eq!(contents(&dir.path("one")), edited);
    dir.ok("dataset train test --output one --arrays --replace");
    let mut replaced = contents(&dir.path("one"));
    assert_eq!((replaced.remove("notes.txt").unwrap(), replaced), (b"mine".to_vec(), written));
    dir.run("dataset train --output one --replace")
        .says(0, &["no part of this data set", "arrays/train-labels.npy, data/test-00000"]);
}

#[test]
fn splits_that_leak_or_do_not_fit_are_refused_and_nothing_is_written() {
    let dir = split_sudokus();
    dir.ok("augment test --into disguised --copies 1");
    dir.ok("generate rockse --count 2 --seed 1 --set grids");
    dir.write("a.csv", "n,queens\n4,b1\n5,a1\n")
        .write("b.csv", "n,queens\n4,b1 d2\n")
        .ok("import queens a.csv b.csv");
    let before = dir.files();
    for (arguments, status, words) in [
        ("train test disguised", 1, "4 of the 4 puzzles of `disguised`"),
        ("all train", 1, "the same puzzle as"),
        ("a b", 1, "the same solution as 1 of `a`"),
        ("train train", 2, "given twice"),
        ("train missing", 1, "`missing`"),
        ("train grids --arrays", 2, "leave out --arrays"),
        ("a --arrays", 1, "both 4x4 and 5x5"),
    ] {
        dir.run(&format!("dataset {arguments} --output out")).says(status, &[words]);
    }
    dir.run("dataset train --output puzzles.db").says(1, &["expected a folder"]);
    assert_eq!(dir.files(), before);
}

#[test]
fn the_answers_of_puzzles_with_several_solutions_are_those_that_they_were_split_by() {
    for solve in ["--solve", ""] {
        let dir = Workdir::new();
        dir.ok(&format!("generate queens --level medium --count 300 --seed 1 --set q {solve}"));
        dir.ok("split q --into train=0.5,test=0.5");
        dir.ok("dataset train test --output out --traces");
        for split in ["train", "test"] {
            dir.ok(&format!("table import {split} out/data/{split}-00000-of-00001.parquet"));
        }
        assert_eq!(dir.sql("SELECT count(*) FROM train JOIN test USING (answer)"), ["0"]);
        assert_eq!(
            dir.sql("SELECT count(*) FROM test WHERE trace LIKE '%>' || answer || '<%'"),
            dir.sql("SELECT count(*) FROM test")
        );
    }
}

#[test]
fn an_imported_solution_is_the_answer_if_it_is_right() {
    let dir = Workdir::new();
    dir.write("q.csv", "n,queens,solution\n4,,b1 d2 a3 c4\n4,,c1 a2 d3 b4\n4,b1,c1 a2 d3 b4\n");
    dir.write(
        "s.csv",
        "puzzle,solution\n................,1234341221434321\n................,4321214334121234\n",
    );
    dir.ok("import queens q.csv --solve");
    dir.ok("import sudoku s.csv --solve");
    dir.ok("dataset q s --output out");
    for (set, answers) in [
        ("q", &["b1d2a3c4", "c1a2d3b4", "b1d2a3c4"][..]),
        ("s", &["1234341221434321", "4321214334121234"]),
    ] {
        dir.ok(&format!("table import {set} out/data/{set}-00000-of-00001.parquet"));
        assert_eq!(
            dir.sql(&format!("SELECT replace(replace(answer, ' ', ''), char(10), '') FROM {set}")),
            answers
        );
    }
}

#[test]
fn a_puzzle_leaks_as_another_kind_or_with_another_lexicon() {
    let dir = Workdir::new();
    dir.write("plain.txt", "1....2..........\n").ok("import sudoku plain.txt");
    dir.write("bare.txt", ".Shape~4x4.~R1C1_3.~R2C2_4\n").ok("import variant bare.txt");
    dir.write("ruled.txt", ".Shape~4x4.~R1C1_3.~R2C2_4.V~R3C3~R3C4\n")
        .ok("import variant ruled.txt");
    dir.write("own.txt", "tea\neat\n").ok("boggle lexicon import own own.txt");
    dir.write("a.csv", "board,lexicon\nte/as,en\n").write("b.csv", "board,lexicon\nta/es,own\n");
    dir.ok("import boggle a.csv b.csv");
    for sets in ["plain bare", "bare plain", "a b"] {
        dir.run(&format!("dataset {sets} --output out")).says(1, &["the same puzzle as"]);
    }
    dir.ok("dataset plain ruled a --output out");
}

#[test]
fn names_stay_text_and_word_lists_have_their_terms() {
    let dir = Workdir::new();
    dir.write("[own].txt", "tea\neat\n").ok("boggle lexicon import own [own].txt");
    dir.write("own.csv", "board,lexicon\nte/as,own\nta/es,own\n")
        .ok("import boggle own.csv --set all");
    let names = ["../<b>x|y: ```", "B x Y", "日本"];
    for ((seed, name), dice) in names.iter().enumerate().zip(["en", "fr", "fr"]) {
        dir.ok(&format!(
            "generate boggle --count 2 --seed {seed} --dice {dice} --set '{name}' --solve"
        ));
    }
    dir.ok(&format!("dataset all '{}' --output out", names.join("' '")));
    let files = Vec::from_iter(contents(&dir.path("out")).into_keys());
    assert_eq!(
        files[1..],
        ["all_2", "b_x_y", "b_x_y_2", "split"]
            .map(|it| format!("data/{it}-00000-of-00001.parquet"))
    );
    let card = dir.read("out/README.md");
    for part in [
        r"| `b_x_y` | ../\<b\>x\|y: \`\`\` | boggle |",
        "\n`````sh\n",
        "| `all_2` | 2 | 1 |",
        "copyright 2020 Wordnik",
        "under the GPL",
        r"imported from \[own\].txt",
    ] {
        assert!(card.contains(part), "{part} in {card}");
    }
}
