//! The README and docs/ against the program.

use std::fs;
use std::path::PathBuf;

use crate::workdir::Workdir;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain(["README.md".into()]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn manual() -> String {
    pages().into_iter().map(|(_, text)| text).collect()
}

/// The lines of a page's `sh` blocks that run the program, without its name or their comments.
fn commands_in(page: &str) -> Vec<&str> {
    let blocks = page.split("```sh\n").skip(1).filter_map(|block| block.split("```").next());
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.split("  #").next());
    lines
        .filter_map(|line| {
            line.strip_prefix("puzzledb ").or(line.strip_prefix("cargo run --release -- "))
        })
        .collect()
}

/// The commands that have no subcommands, each with its help.
fn leaves(dir: &Workdir, command: &str) -> Vec<(String, String)> {
    let help = dir.ok(&format!("{command} --help"));
    let Some((_, list)) = help.split_once("\nCommands:\n") else {
        return vec![(command.trim().to_owned(), help)];
    };
    let lines =
        list.lines().take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names =
        lines.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    names.flat_map(|name| leaves(dir, &format!("{command} {name}"))).collect()
}

#[test]
fn the_readmes_commands_run() {
    let (dir, readme) = (Workdir::new(), fs::read_to_string("README.md").unwrap());
    fs::create_dir(dir.path("data")).unwrap();
    for file in fs::read_dir("data").unwrap().map(|entry| entry.unwrap().path()) {
        dir.write(file.to_str().unwrap(), fs::read(&file).unwrap());
    }
    let commands = commands_in(&readme);
    assert!(commands.len() > 5 && commands[0].trim() == "demo", "{commands:?}");
    commands.into_iter().for_each(|command| drop(dir.ok(command)));
}

#[test]
fn each_games_page_opens_with_commands_that_run() {
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma", "variant"] {
        let (dir, page) = (Workdir::new(), fs::read_to_string(format!("docs/{kind}.md")).unwrap());
        let commands = commands_in(page.split("\n## ").next().unwrap());
        assert!(!commands.is_empty(), "{kind}");
        commands.into_iter().for_each(|command| drop(dir.ok(command)));
    }
}

#[test]
fn every_command_is_documented_and_has_examples() {
    let (manual, commands) = (manual(), leaves(&Workdir::new(), ""));
    assert!(commands.len() > 30);
    for (command, help) in commands {
        assert!(
            [' ', '`'].iter().any(|end| manual.contains(&format!("`{command}{end}"))),
            "`{command}` is not in docs/"
        );
        assert!(help.contains("Examples:"), "`{command} --help` has no examples");
    }
}

#[test]
fn every_stored_query_and_view_is_documented() {
    let (dir, manual) = (Workdir::with_example(), manual());
    let queries =
        dir.rows("query --list").into_iter().map(|row| row.split(',').next().unwrap().to_owned());
    for query in queries {
        assert!(
            [' ', '`'].iter().any(|end| manual.contains(&format!("{query}{end}"))),
            "`{query}` is not in docs/"
        );
    }
    let schema = fs::read_to_string("docs/schema.md").unwrap();
    for view in dir.views() {
        let row = schema
            .lines()
            .find(|line| line.starts_with("| `") && line.contains(&format!("`{view}`")));
        let columns = dir.sql(&format!("SELECT name FROM pragma_table_info('{view}')"));
        let own = &columns[if view.ends_with("_result") { 10 } else { 0 }..];
        assert!(
            row.is_some_and(|row| row.contains(&own.join(", "))),
            "{view}({columns:?}) is not in docs/schema.md"
        );
    }
}

#[test]
fn links_lead_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                let page = fs::read_to_string(&target).unwrap();
                page.lines().any(|line| line.starts_with('#') && anchor(line) == section)
            };
            let is_there = target.exists() && (section.is_empty() || has_section());
            assert!(is_there, "{} links to {link}", path.display());
        }
    }
}

#[test]
fn completions_and_man_pages_know_the_commands() {
    let dir = Workdir::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(dir.ok(&format!("completions {shell}")).contains("horizon"));
    }
    assert!(dir.ok("man").contains(".TH puzzledb 1"));
    dir.ok("man --output .");
    assert!(dir.read("puzzledb-solve.1").contains("timeout"));
}
