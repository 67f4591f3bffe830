//! The tools that belong to one game.

use puzzledb::boggle::{self, Player, WordList};
use puzzledb::engine::Budget;
use puzzledb::engine::sudoku::Order;
use puzzledb::{Database, Plan, ReadOptions, Selection, Source, Value, VerifyOptions};
use puzzledb::{halma, queens, sudoku};

use crate::scratch::{Scratch, plan};

#[test]
fn hints_fill_a_typed_or_a_stored_grid() {
    let db = Scratch::new();
    db.load("sudoku", "small", "name,puzzle\nfour,...3..4114..3...\n").unwrap();
    let typed =
        sudoku::grid("...3..4114..3...", &[], || -> puzzledb::Result<Database> { unreachable!() });
    let grid = sudoku::grid("four", &[], || Ok(&*db)).unwrap();
    assert_eq!(typed.unwrap(), grid);
    let hints: Vec<_> = sudoku::hints(&grid, &Budget::default()).map(Result::unwrap).collect();
    assert!(hints.len() == 10 && hints.iter().all(|hint| hint.cell.is_some()), "{hints:?}");
    assert_eq!(sudoku::count_grids(Order::new(2).unwrap()).unwrap(), 288);
    assert!(sudoku::count_grids(Order::new(4).unwrap()).is_err());
}

#[test]
fn shared_words_are_cancelled() {
    let setup = boggle::setup(None, "pers/latg/sine/ters", Some("en")).unwrap();
    let players = [Player::new("ann", "plate, pets, zzz"), Player::new("bob", "plate stain")];
    let scores = setup.score(&players).unwrap();
    let counts =
        |at: usize| (scores[at].points, scores[at].shared, scores[at].refused, scores[at].is_first);
    assert_eq!([counts(0), counts(1)], [(1, 1, 1, false), (2, 1, 0, true)]);
}

#[test]
fn a_board_that_loses_its_best_result_gets_the_next_best() {
    let (db, all) = (Scratch::new(), Selection::default());
    let list = WordList::read(
        "own",
        &Source::text("own", "plate\n"),
        &ReadOptions::default(),
        &Default::default(),
    );
    boggle::save_lexicon(&db, &list.unwrap()).unwrap();
    db.load("boggle", "boards", "board,lexicon\npers/latg/sine/ters,own\n").unwrap();
    for method in ["score", "bisect", "exact"] {
        db.solve_selection(&all, &plan(method, &[("lexicon", "en")])).unwrap();
    }
    db.solve_selection(&all, &Plan::default()).unwrap();
    let best = || db.rows("SELECT method, lexicon FROM boggle_result WHERE is_best");
    assert_eq!(best(), ["exact,own"]);
    assert_eq!(boggle::remove_lexicon(&db, "own").unwrap(), 1);
    assert_eq!(best(), ["exact,en"]);
    assert_eq!(db.verify(&all, &VerifyOptions::default(), |_| Ok(())).unwrap().problems, 0);
}

#[test]
fn the_papers_sheets_and_trees_are_data() {
    let figures = halma::AnswerSheet::new(1).answers(7, &Budget::default()).unwrap();
    let large = figures.iter().find(|it| (it.n, it.p) == (Some(15), Some(20))).unwrap();
    assert_eq!(large.value, Value::Integer(312));
    let traced = queens::Trace::new(4, Vec::new()).each(|_| Ok(())).unwrap();
    assert_eq!((traced.nodes, traced.solutions), (61, 2));
}
