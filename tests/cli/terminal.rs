//! What a person sees: the tour, and output that fits a terminal.

use crate::workdir::Workdir;

/// What a command shows on a terminal of 80 columns, which `script` provides.
fn on_terminal(dir: &Workdir, line: &str) -> Option<String> {
    let command = format!(
        "stty cols 80 rows 24; NO_COLOR=1 '{}' {line} 2>/dev/null",
        env!("CARGO_BIN_EXE_puzzledb")
    );
    let shown = cfg!(target_os = "linux")
        .then(|| dir.tool("script", &["-qec", &command, "/dev/null"]))??
        .ok()
        .replace('\r', "");
    assert!(shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
    Some(shown)
}

#[test]
fn the_tour_takes_two_screens_and_leads_with_rockse() {
    let run = Workdir::new().run("demo");
    assert_eq!(run.stderr, "");
    let tour = run.ok();
    assert!(tour.lines().count() <= 54 && tour.lines().all(|line| line.len() <= 80), "{tour}");
    let places = ["Rockse:", "import rockse", "query rockse", "solve", "sudoku", "Try next"]
        .map(|word| tour.rfind(word.trim()).and(tour[80..].find(word)));
    assert!(places[1..].is_sorted() && places[1].is_some(), "{tour}");
}

#[test]
fn a_terminal_gets_what_fits_and_loses_nothing() {
    let dir = Workdir::new();
    dir.ok("demo");
    let Some(path) = on_terminal(&dir, "show rockse paper") else { return };
    assert!(path.contains("order") && path.contains("(-7, [(0,1),(0,1),(1,-1),"), "{path}");
    assert!(!dir.ok("show rockse paper").contains("order"));
    for line in [
        "sets",
        "query --list",
        "sql 'SELECT * FROM sudoku_result'",
        "show halma 3",
        "rockse answers paper",
    ] {
        on_terminal(&dir, line);
    }
    assert!(on_terminal(&dir, "answer queens 4").unwrap().contains("4 . . q ."));
    assert!(!dir.ok("answer queens 4").contains("q ."));
    let words = on_terminal(&dir, "answer boggle pers/latg/sine/ters --lexicon en").unwrap();
    assert!(
        dir.rows("answer boggle pers/latg/sine/ters --lexicon en")[0]
            .split(' ')
            .skip(1)
            .all(|word| words.contains(word.trim_end_matches(',')))
    );
}

#[test]
fn a_single_new_puzzle_is_shown() {
    let dir = Workdir::new();
    assert_eq!(
        dir.run("generate sudoku --count 1 --seed 1").says(0, &["+-------+", "clues"]).stdout,
        ""
    );
    assert!(!dir.run("generate sudoku --count 2 --seed 2").stderr.contains("+---"));
    assert!(
        on_terminal(&dir, "generate queens --count 1").is_none_or(|shown| shown.contains(" Q"))
    );
}
