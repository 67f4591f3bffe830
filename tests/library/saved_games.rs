//! Games that the database keeps.

use std::time::Duration;

use puzzledb::{
    Database, Existing, Kind, Played, Query, ReadOptions, SavedGame, Selection, Source, Table,
    Target, Verdict, WorksheetOptions,
};

use crate::scratch::Scratch;

/// Plays a move and saves the game. `None` if it could not be saved.
fn play(db: &Database, game: &mut SavedGame, text: &str) -> Option<Played> {
    game.moves.push(text.to_owned());
    let played = db.replay(game, None).unwrap();
    assert_eq!(played.refusal, None);
    db.save_game(game, &played).unwrap().then_some(played)
}

fn finish(db: &Database, game: &mut SavedGame) -> Played {
    ["d2", "a3", "c4"].map(|text| play(db, game, text)).into_iter().last().flatten().unwrap()
}

fn begun(db: &Database) -> SavedGame {
    let mut game = db.new_game("queens", "4").unwrap();
    play(db, &mut game, "b1").unwrap();
    game
}

#[test]
fn each_finished_game_is_one_attempt() {
    let db = Scratch::with_boards();
    assert_eq!(db.set_player("  Zoé ").unwrap(), "Zoé");
    for _ in 0..2 {
        let mut game = begun(&db);
        assert_eq!(db.games_in_progress().unwrap(), [game.clone()]);
        let played = finish(&db, &mut game);
        assert!(!db.save_game(&mut game, &played).unwrap());
    }
    let kept = db.rows("SELECT player, verdict, source FROM attempt");
    assert_eq!(kept, ["Zoé,correct,game 1", "Zoé,correct,game 2"]);
    assert_eq!(db.games_in_progress().unwrap(), []);
}

#[test]
fn an_older_revision_overwrites_nothing() {
    let db = Scratch::with_boards();
    let mut game = begun(&db);
    let mut other = game.clone();
    db.save_clock(1, 9).unwrap();
    play(&db, &mut game, "d2").unwrap();
    assert!(play(&db, &mut other, "!end").is_none());
    assert_eq!((db.saved_game(1).unwrap(), game.seconds), (game.clone(), 9));
    db.discard_game(1).unwrap();
    assert!(play(&db, &mut game, "a3").is_none());
    assert_eq!(db.rows("SELECT count(*) FROM attempt"), ["0"]);
}

#[test]
fn a_game_outlasts_whatever_becomes_of_its_puzzle() {
    fn write(db: &Database, sql: &str) {
        db.write(&Query::new(sql), &[], &mut Table::default()).unwrap();
    }
    let changes: [fn(&Database); 4] = [
        |db| write(db, "UPDATE queens_position SET n = 5 WHERE id = 4"),
        |db| write(db, "DELETE FROM puzzle"),
        |db| _ = db.remove_set("boards").unwrap(),
        |db| {
            let (mut target, sources) = (Target::default(), [Source::text("boards", "n\n9")]);
            target.existing = Existing::Replace;
            db.import_sources("queens", &sources, &ReadOptions::default(), &target, |_| Ok(()))
                .unwrap();
        },
    ];
    for change in changes {
        let db = Scratch::with_boards();
        begun(&db);
        change(&db);
        let played = finish(&db, &mut db.games_in_progress().unwrap().remove(0));
        assert!(!played.is_stored && played.mark.unwrap().verdict == Verdict::Correct);
        assert_eq!(db.rows("SELECT count(*) FROM attempt"), ["0"]);
    }
}

#[test]
fn a_game_of_a_puzzle_that_was_not_dealt_ends_without_an_attempt() {
    let (db, mut options) = (Scratch::with_boards(), WorksheetOptions::default());
    options.students = vec!["me".to_owned()];
    db.lay_out_worksheet(&Selection::of_set("boards").and("n = 5").unwrap(), &options).unwrap();
    assert!(finish(&db, &mut begun(&db)).uncounted.unwrap().contains("was not dealt"));
    assert_eq!(db.games_in_progress().unwrap(), []);
    assert_eq!(db.rows("SELECT count(*) FROM attempt"), ["0"]);
}

#[test]
fn a_games_copy_of_any_sample_is_that_puzzle() {
    let db = Scratch::new();
    for kind in Kind::all().iter().map(Kind::name) {
        db.import_sample(kind).unwrap();
        let ids = db.rows(&format!("SELECT id FROM puzzle WHERE kind = '{kind}'"));
        let games = ids.iter().filter_map(|id| db.new_game(kind, id).ok());
        let played = Vec::from_iter(games.filter_map(|game| db.replay(&game, None).ok()));
        assert!(played.len() > 2 && played.iter().all(|it| it.is_stored), "{kind}");
    }
}

#[test]
fn the_next_puzzle_is_playable_and_new_to_the_player() {
    let db = Scratch::new();
    db.load("queens", "a", "n,queens\n1,a1\n40,\n5,\n4,\n6,\n").unwrap();
    let next = |condition, after| {
        let selection = Selection::of_set("a").and(condition).unwrap();
        db.untried(&selection, after, Duration::MAX).unwrap()
    };
    assert_eq!(
        [next("1", 0), next("1", 3), next("n = 6", 0), next("1", 5)],
        [Some(3), Some(4), Some(5), None]
    );
    begun(&db);
    assert_eq!(next("1", 3), Some(5));
    db.set_player("another").unwrap();
    assert_eq!(next("1", 3), Some(4));
}
