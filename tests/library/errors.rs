//! What an error says, and where it says the fault is.

use puzzledb::{
    Access, Database, Error, ErrorKind, Monitor, Query, ReadOptions, Selection, Source, Table,
    Target,
};

use crate::scratch::{Scratch, plan};

fn place(error: &Error) -> (Option<&str>, Option<u64>, Option<usize>) {
    (error.file(), error.line(), error.column())
}

#[test]
fn an_error_carries_its_file_line_and_column() {
    let db = Scratch::new();
    for (kind, text, line, column) in [
        ("queens", "name,n\na,4\nb,x\n", Some(3), Some(2)),
        ("rockse", "name;grid;jumps\na;[[1]];[(0,0)]\n", Some(2), Some(3)),
        ("queens", "name,n\n\"a,4\n", Some(2), None),
        ("queens", "name,n\n", None, None),
    ] {
        assert_eq!(
            place(&db.load(kind, "in", text).unwrap_err()),
            (Some("in"), line, column),
            "{text}"
        );
    }
    let missing = [Source::File("no-such.csv".into())];
    let (read, target) = (ReadOptions::default(), Target::default());
    let error = db.import_sources("queens", &missing, &read, &target, |_| Ok(())).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Io, Some("no-such.csv")));
    assert_eq!(place(&db.sql("SELECT 1,\n  nope", &[]).unwrap_err()), (None, Some(2), Some(3)));
}

#[test]
fn a_front_end_spells_options_its_own_way() {
    let db = Scratch::with_boards();
    for (error, plain, spelt) in [
        (
            db.load("queens", "boards", "n\n9\n").unwrap_err(),
            "give `append`, `replace` or",
            "give <append>, <replace> or",
        ),
        (
            db.load("halma", "h", "jumps,u0,count\nshort,1,2\n").unwrap_err(),
            "column or `size`",
            "column or <size>",
        ),
        (
            db.make("rockse", 1, &[("bonus-cells", "x")]).unwrap_err(),
            "`bonus-cells`: found `x`",
            "<bonus-cells>: found",
        ),
        (
            db.solve_selection(&Selection::default(), &plan("first", &[("n", "1")])).unwrap_err(),
            "`n` does not apply",
            "<n> does",
        ),
    ] {
        assert!(error.to_string().contains(plain) && !error.to_string().contains("--"), "{error}");
        assert!(error.message().spelt(|name| format!("<{name}>")).contains(spelt), "{error}");
    }
    let error = db.remove_set("--mine").unwrap_err();
    assert!(error.message().spelt(|_| unreachable!()).contains("`--mine`"));
}

#[test]
fn access_is_kept_to() {
    let db = Scratch::with_boards();
    for access in [Access::Read, Access::Update] {
        let opened = Database::open_with(db.path("missing.db"), access, &Monitor::default());
        assert!(opened.is_err() && !db.path("missing.db").exists());
    }
    let reader = Database::open_with(
        db.path("puzzles.db"),
        puzzledb::Access::Read,
        &puzzledb::Monitor::default(),
    )
    .unwrap();
    let delete = Query::new("DELETE FROM queens_puzzle");
    assert!(reader.write(&delete, &[], &mut Table::default()).is_err());
    assert!(reader.remove_set("boards").is_err());
    assert!(db.select(&delete, &[], &mut Table::default()).is_err());
    assert_eq!(reader.count(&Selection::default()).unwrap(), 8);
}

#[test]
fn a_set_that_one_kind_keeps_is_refused_to_the_others() {
    let db = Scratch::new();
    assert!(
        db.load("queens", "manual", "4\n").unwrap_err().to_string().contains("kept for Rockse")
    );
    assert_eq!(db.load("rockse", "manual", "[[1]];[]\n").unwrap()[0].added, 1);
}
