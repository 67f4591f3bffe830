//! Typed parameters, streamed rows and comparisons.

use puzzledb::{
    Column, Difference, Error, Kind, ParameterType, Query, Result, RowSink, Rows, Table, Value,
};

use crate::scratch::{Scratch, lines};

fn run(db: &Scratch, sql: &str, arguments: &[(&str, Value)]) -> Result<Vec<String>> {
    let arguments: Vec<_> =
        arguments.iter().map(|(name, it)| (name.to_string(), it.clone())).collect();
    let mut table = Table::default();
    db.select(&Query::new(sql), &arguments, &mut table).map(|()| lines(&table))
}

#[test]
fn every_built_in_parameter_declares_a_type_of_its_kind() {
    for query in Query::all(None).unwrap() {
        for parameter in query.parameters() {
            match &parameter.takes {
                ParameterType::Integer | ParameterType::Text => {}
                ParameterType::Puzzle { kind }
                | ParameterType::Set { kind }
                | ParameterType::Own { kind, .. } => {
                    assert!(Kind::named(kind).is_ok() && query.name.starts_with(kind));
                }
                other => panic!("{} takes {other:?} in {}", parameter.name, query.name),
            }
        }
    }
}

#[test]
fn a_value_is_bound_as_it_is_unless_a_type_is_declared() {
    let db = Scratch::with_boards();
    let given = [("a", Value::of("7")), ("b", Value::Blob(vec![1])), ("limit", Value::of("x"))];
    assert_eq!(run(&db, "SELECT typeof(:a), typeof(:b), :limit", &given).unwrap(), ["text,blob,x"]);

    let sql = "-- :board <queens puzzle>\n-- :n <integer> = 2\n-- :t <text>\n-- :w <boggle word>
               SELECT :board, typeof(:n), typeof(:t), :w";
    let mut given =
        vec![("board", Value::of("b5")), ("t", Value::Integer(1)), ("w", Value::of("Été"))];
    assert_eq!(run(&db, sql, &given).unwrap(), ["5,integer,text,ete"]);
    given.push(("n", Value::of("ten")));
    assert!(run(&db, sql, &given).unwrap_err().to_string().starts_with("n: found `ten`"));

    let prose = "-- :x <any thing> at all\nSELECT typeof(:x)";
    assert_eq!(run(&db, prose, &[("x", Value::Real(0.5))]).unwrap(), ["real"]);
}

#[test]
fn rows_stream_until_the_sink_has_had_enough() {
    struct Enough(usize);

    impl RowSink for Enough {
        fn begin(&mut self, _: &[Column]) -> Result<()> {
            Ok(())
        }

        fn write(&mut self, rows: &Rows) -> Result<()> {
            self.0 += rows.len();
            if self.0 > 200_000 { Err(Error::input("enough")) } else { Ok(()) }
        }
    }

    let endless = Query::new(
        "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT x FROM n",
    );
    let error = Scratch::new().select(&endless, &[], &mut Enough(0)).unwrap_err();
    assert_eq!(error.to_string(), "enough");
}

#[test]
fn order_counts_when_the_reference_says_so() {
    let (db, student) = (Scratch::new(), Query::new("VALUES (2), (1)"));
    for (comment, counts) in
        [("", false), ("-- order: required\n", true), ("-- Two rows, sorted.\n", true)]
    {
        let reference = Query::new(format!("{comment}VALUES (1), (2)"));
        let difference = db.compare(&student, &reference, &[]).unwrap().difference;
        assert_eq!(matches!(difference, Some(Difference::Order { row: 1, .. })), counts);
        assert_eq!(difference.is_some(), counts);
    }
    let difference =
        db.compare(&student, &Query::new("VALUES (1), (1), (1)"), &[]).unwrap().difference;
    assert_eq!(
        difference.unwrap().to_string(),
        "2 rows missing, such as (1); 1 row not expected, such as (2)"
    );
}

#[test]
fn what_a_write_does_to_its_connection_ends_with_it() {
    let db = Scratch::with_boards();
    let meddling = Query::new("PRAGMA query_only = ON; BEGIN");
    assert!(db.write(&meddling, &[], &mut Table::default()).is_err());
    assert_eq!(db.remove_set("boards").unwrap(), 8);
}

#[test]
fn a_session_runs_nothing_after_a_failure_that_undid_its_transaction() {
    let folder = tempfile::tempdir().unwrap();
    let monitor = puzzledb::Monitor::default();
    let path = folder.path().join("a.db");
    let db = puzzledb::Database::open_with(path, puzzledb::Access::Write, &monitor).unwrap();
    let mut session = db.session().unwrap();
    let mut run = |sql: &str, seconds: f64| {
        let mut query = Query::new(sql);
        query.timeout = Some(std::time::Duration::from_secs_f64(seconds));
        let ran = session.run(&query, &[], &mut Table::default());
        (ran.map_err(|error| error.to_string()), session.is_in_transaction())
    };
    run("CREATE TABLE t (x UNIQUE); INSERT INTO t VALUES (1)", 60.0).0.unwrap();
    let slow = "INSERT INTO t WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT max(n) FROM c";
    let full = "PRAGMA max_page_count = 1; INSERT INTO t VALUES (zeroblob(1e7))";
    for (failing, seconds, cause) in [
        (slow, 0.2, "time ran out"),
        (slow, 60.0, "interrupted"),
        ("INSERT OR ROLLBACK INTO t VALUES (1)", 60.0, "UNIQUE"),
        (full, 60.0, "full"),
    ] {
        let (failed, is_open) = std::thread::scope(|scope| {
            if cause == "interrupted" {
                scope.spawn(|| {
                    std::thread::sleep(std::time::Duration::from_millis(300));
                    monitor.cancel();
                });
            }
            run(&format!("BEGIN; INSERT INTO t VALUES (2); {failing}"), seconds)
        });
        monitor.reset();
        let message = failed.unwrap_err();
        assert!(is_open && message.contains(cause) && message.contains("is undone"), "{message}");
        for refused in ["DELETE FROM t", "COMMIT", "ROLLBACK TO x", "BEGIN"] {
            assert!(run(refused, 60.0).0.unwrap_err().contains("until ROLLBACK"), "{refused}");
        }
        assert_eq!(run("ROLLBACK", 60.0), (Ok(0), false));
        assert_eq!(db.sql("SELECT x FROM t", &[]).unwrap().rows, [[Value::Integer(1)]]);
    }
    // A failure that leaves the transaction alone, or is outside one, holds nothing up.
    assert!(run("BEGIN; INSERT INTO t VALUES (1)", 60.0).0.is_err());
    assert!(!run("COMMIT; INSERT OR ROLLBACK INTO t VALUES (1)", 60.0).1);
    assert_eq!(run("DELETE FROM t", 60.0), (Ok(1), false));
}
