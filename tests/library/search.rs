//! Looking for a puzzle.

use puzzledb::{Ink, Kind, ReadOptions, ShowOptions, Shown, SolveOptions, Source, Target};

use crate::scratch::{Scratch, flags};

#[test]
fn ids_and_names_are_found_as_people_type_them() {
    let db = Scratch::new();
    db.load("queens", "a", "name,n\nÉnigme,4\nENIGME 2,5\nCœur,6\n3 kings,7\n").unwrap();
    let found = |text| Vec::from_iter(db.search(text, 9).unwrap().iter().map(|it| it.1));
    for (texts, ids) in [
        (&["enigme", " énigme ", "E\u{301}NIG"][..], &[1, 2][..]),
        (&["#4", "queens 4", "Queens #4", "queens 4 \"3 kings\" in a"], &[4]),
        (&["3"], &[3, 4]),
        (&["coeur"], &[3]),
        (&["sudoku 4", "#9", "%", "queens 4 in another"], &[]),
    ] {
        texts.iter().for_each(|text| assert_eq!(found(text), ids, "{text}"));
    }
}

#[test]
fn the_example_of_each_layout_finds_its_puzzle() {
    for kind in Kind::all() {
        for layout in kind.layouts().iter().filter(|layout| layout.name != "paper") {
            let (db, mut read) = (Scratch::new(), ReadOptions::default());
            read.flags = match kind.name() {
                "rockse" => flags(&[("jumps", "[(1,0),(1,1)]")]),
                "boggle" => flags(&[("lexicon", "fr")]),
                "halma" => flags(&[("jumps", "long")]),
                _ => Vec::new(),
            };
            read.flags.push(("layout".to_owned(), layout.name.to_owned()));
            let file = Source::Bytes { name: "a".into(), bytes: layout.example.as_bytes().into() };
            db.import_sources(kind.name(), &[file], &read, &Target::default(), |_| Ok(())).unwrap();
            let found = db.search(layout.example, 9).unwrap();
            assert!(found.contains(&(kind.name(), 1)), "{kind:?} {}", layout.name);
        }
    }
}

#[test]
fn a_drawing_finds_its_puzzle_with_or_without_its_heading() {
    let db = Scratch::new();
    for kind in Kind::all().iter().map(Kind::name) {
        db.make(kind, 3, &[("level", "easy")]).unwrap();
    }
    db.solve(&Default::default()).unwrap();
    for kind in Kind::all().iter().map(Kind::name) {
        for (puzzle_only, width) in [(true, None), (false, None), (false, Some(80))] {
            let mut options = ShowOptions::default();
            (options.puzzle_only, options.width) = (puzzle_only, width);
            let shown = db.show(kind, "2", &options, Ink::Plain).unwrap();
            let board = shown.drawing.trim_end().rsplit_once('\n').unwrap().0.replace('\n', "\r\n");
            for text in [format!("{}\n{}", shown.caption, shown.drawing), shown.drawing, board] {
                assert_eq!(db.search(&text, 9).unwrap(), [(kind, 2)], "{text}");
            }
        }
    }
}

#[test]
fn in_a_large_set_a_sudokus_drawing_is_still_found_and_anothers_needs_its_heading() {
    let db = Scratch::new();
    for kind in ["sudoku", "halma"] {
        db.make(kind, 2001, &[]).unwrap();
    }
    let mut options = SolveOptions::default();
    options.kind = Some("sudoku".into());
    db.solve(&options).unwrap();
    let show = |kind| db.show(kind, "2001", &ShowOptions::default(), Ink::Plain).unwrap();
    assert_eq!(db.search(&show("sudoku").drawing, 9).unwrap(), [("sudoku", 2001)]);
    let Shown { caption, drawing, .. } = show("halma");
    assert_eq!(db.search(&format!("{caption}\n{drawing}"), 9).unwrap(), [("halma", 2001)]);
}
