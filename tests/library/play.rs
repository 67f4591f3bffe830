//! Games, a move at a time.

use puzzledb::{Database, ImportOptions, PlayOptions, Played, Verdict};

/// Plays on the one puzzle of a file, and asks for a hint.
fn play(kind: &str, content: &str, moves: &[&str]) -> Played {
    let folder = tempfile::tempdir().unwrap();
    let (db, file) = (Database::open(folder.path().join("a.db")).unwrap(), folder.path().join("a"));
    std::fs::write(&file, content).unwrap();
    db.import(kind, &[file], &ImportOptions::default()).unwrap();
    let mut options = PlayOptions::default();
    options.hint = true;
    db.play(kind, "1", moves, &options).unwrap()
}

fn marked(played: &Played, mark: &str) -> Vec<String> {
    let tiles = played.scene.tiles.iter().filter(|tile| tile.marks.contains(&mark));
    tiles.map(|tile| tile.name.clone()).collect()
}

const ROCKSE: &str = r#"grid,jumps,bonus
"[[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]]","[(0,1),(1,-1),(1,1)]","{(1,2):[(1,0)]}"
"#;

#[test]
fn hints_lead_through_the_bonus_to_the_optimum() {
    let mut moves = Vec::<String>::new();
    let ended = (0..16).find_map(|_| {
        let played = play("rockse", ROCKSE, &Vec::from_iter(moves.iter().map(String::as_str)));
        moves.extend(marked(&played, "hint"));
        played.mark
    });
    assert_eq!(ended.unwrap().verdict, Verdict::Correct);
    assert!(moves.contains(&"(1,2)".to_owned()));
}

#[test]
fn a_refused_move_ends_the_replay() {
    let cases: [(&str, &str, &[&str]); 5] = [
        ("rockse", ROCKSE, &["(0,1)", "(1,1)", "(0,2)"]),
        ("sudoku", "..34341221434321", &["r1c1=1", "r1c3=1", "r1c2=2"]),
        ("boggle", "board,lexicon\ncats/rein/dole/maps,en", &["cat", "cat", "rein"]),
        ("queens", "n\n4", &["b1", "e5", "d2"]),
        ("halma", "size,jumps,pawns\n4,short,\"[(0,0),(3,3)]\"", &["(3,3)>(3,2)", "(3,2)>(0,1)"]),
    ];
    for (kind, content, moves) in cases {
        let played = play(kind, content, moves);
        assert!(played.moves == 1 && played.refusal.is_some(), "{kind}: {played:?}");
    }
}

#[test]
fn no_solution_is_an_answer_and_giving_up_is_not() {
    let verdict = |content, text| play("queens", content, &[text]).mark.unwrap().verdict;
    assert_eq!(verdict("n\n3", "!unsolvable"), Verdict::Correct);
    assert_ne!(verdict("n\n4", "!unsolvable"), Verdict::Correct);
    assert_ne!(verdict("n\n4", "!end"), Verdict::Correct);
}

#[test]
fn a_hint_takes_back_a_queen_that_no_solution_has() {
    assert_eq!(marked(&play("queens", "n\n4", &["b1", "d4"]), "hint"), ["d4"]);
}

#[test]
fn boggle_ends_without_showing_an_offensive_word() {
    let ending = play("boggle", "board,lexicon\nsh/ti,en", &["!end"]).ending.join(" ");
    let words = Vec::from_iter(ending.split(' '));
    assert!(words.contains(&"this") && !words.contains(&"shit"), "{ending}");
}

#[test]
fn a_hint_names_only_cells_of_the_grid() {
    let grids = [
        "\"[[1,-5,2],[0,0,0],[3,1,1]]\",\"[(0,1),(0,-1),(1,0)]\"",
        "\"[[1,2,-5],[0,-9,0],[3,1,1]]\",\"[(0,1),(1,0),(-1,1),(0,-1)]\"",
        "\"[[-9,2,5],[1,9,1],[3,1,1]]\",\"[(0,1),(1,0),(0,-4),(0,-3)]\"",
    ];
    for (grid, moves) in grids.iter().flat_map(|grid| [(grid, &[][..]), (grid, &["(0,1)"][..])]) {
        let played = play("rockse", &format!("grid,jumps\n{grid}\n"), moves);
        let hint = played.hint.unwrap();
        let mut named = hint.match_indices('(').map(|(at, _)| &hint[at..at + 5]);
        assert!(
            named.all(|cell| played.scene.tiles.iter().any(|tile| tile.name == cell)),
            "{hint}"
        );
        assert_eq!(hint.starts_with("Go to"), *grid == grids[2], "{hint}");
    }
}

#[test]
fn a_board_has_the_labels_that_its_tiles_are_named_by() {
    type Naming = fn(&str, &str) -> String;
    let cases: [(&str, &str, Naming); 4] = [
        ("rockse", "grid,jumps\n\"[[1,2,3],[4,5,6]]\",\"[(0,1)]\"", |i, j| format!("({i},{j})")),
        ("sudoku", "..34341221434321", |row, column| format!("{row}{column}")),
        ("queens", "n\n28", |rank, file| format!("{file}{rank}")),
        ("halma", "size,jumps,pawns\n4,short,\"[(3,3)]\"", |y, x| format!("({x},{y})")),
    ];
    for (kind, content, name) in cases {
        let scene = play(kind, content, &[]).scene;
        let rows = scene.row_labels.iter();
        let names = rows.flat_map(|row| scene.column_labels.iter().map(move |it| name(row, it)));
        assert_eq!(Vec::from_iter(names), Vec::from_iter(scene.tiles.iter().map(|it| &*it.name)));
    }
}
