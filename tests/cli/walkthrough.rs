//! The commands of docs/datasets.md and docs/publishing.md.

use std::fs;

use crate::poppler::Pdf;
use crate::workdir::Workdir;

/// Runs a page's commands, and gives what the last one prints.
pub fn follow(dir: &Workdir, page: &str) -> Vec<String> {
    let page = fs::read_to_string(format!("docs/{page}.md")).unwrap();
    let commands =
        page.lines().filter_map(|line| line.strip_prefix("puzzledb ")?.split("  #").next());
    let commands: Vec<_> = commands.collect();
    let (last, others) = commands.split_last().unwrap();
    others.iter().for_each(|command| drop(dir.ok(command)));
    dir.rows(last)
}

#[test]
fn three_raw_files_become_a_leak_free_pair_and_two_models_are_compared() {
    let dir = Workdir::new();
    let levels = follow(&dir, "datasets");
    let sizes = dir.sql("SELECT set_name, count(*) FROM puzzle GROUP BY 1");
    assert_eq!(
        sizes,
        ["clean,400", "forum,100", "kaggle,300", "scraped,50", "test,80", "train,320"]
    );
    assert!(dir.rows("query sudoku-leaks a=train b=test").is_empty());
    assert!(fs::read(dir.path("test.parquet")).unwrap().ends_with(b"PAR1"));
    assert!(levels.len() >= 6, "{levels:?}");
    for row in &levels {
        let [level, player, _, _, _, accuracy, credit, ..] = row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        match player {
            "talker" => assert_eq!(
                accuracy,
                if ["easy", "medium"].contains(&level) { "1.0" } else { "0.0" },
                "{row}"
            ),
            _ => assert!(accuracy == "0.0" && credit.parse::<f64>().unwrap() > 0.8, "{row}"),
        }
    }
}

#[test]
fn a_whole_book_takes_two_commands() {
    let dir = Workdir::new();
    assert!(follow(&dir, "publishing").is_empty());
    if let Some(book) = Pdf::read(&dir, "book.pdf") {
        assert!(book.text(1).starts_with("Winter Puzzles") && book.text(3).contains("91–100"));
    }
    assert!(dir.read("hardest-step.svg").contains("<svg"));
}
