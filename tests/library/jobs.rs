//! Each general job, and the data that it returns.

use puzzledb::{
    Database, Existing, ExportOptions, Format, ImportOptions, Ink, Kind, PageOptions, Plan, Query,
    ReadOptions, Selection, ShardOptions, ShowOptions, SolveOptions, Source, Status, Table, Target,
    Value, Verdict, VerifyOptions,
};
use serde_json::json;

use crate::scratch::{Scratch, flags, lines, plan};

#[test]
fn every_kind_goes_through_every_job() {
    let (db, copy) = (Scratch::new(), Scratch::new());
    for kind in Kind::all().iter().map(Kind::name) {
        let (all, added) = (Selection::of_kind(kind), db.import_sample(kind).unwrap()[0].added);
        let tour = db.solve_sample(kind).unwrap().unwrap();
        for (query, arguments) in &tour.queries {
            let mut table = Table::default();
            db.select(query, arguments, &mut table).unwrap();
            assert!(!table.rows.is_empty(), "{}", query.name);
        }

        let (id, options) = (tour.id.to_string(), ShowOptions::default());
        let shown = db.show(kind, &id, &options, Ink::Plain).unwrap();
        assert_eq!(
            (shown.caption.kind, shown.caption.result.unwrap().status),
            (kind, Status::Solved)
        );
        assert!(db.picture(kind, &id, &options).unwrap().drawing.starts_with("<svg"));
        assert!(db.worksheet_with(&all, &Default::default()).unwrap().contains(">Answers<"));
        assert_eq!(db.check(kind, &id, "unsolvable").unwrap().verdict, Verdict::Wrong);

        let verified = db.verify(&all, &VerifyOptions::default(), |it| panic!("{it:?}")).unwrap();
        assert!(verified.results >= added);

        let mut csv = Vec::new();
        assert_eq!(db.export(kind, None, Format::Csv, &mut csv).unwrap(), added);
        assert_eq!(
            copy.load(kind, kind, &String::from_utf8(csv).unwrap()).unwrap()[0].added,
            added
        );
    }
    let report = db.report(&Selection::default(), &PageOptions::default()).unwrap();
    assert_eq!(report.matches("Methods compared").count(), Kind::all().len());
}

#[test]
fn results_are_data() {
    let db = Scratch::with_boards();
    let mut solved = db.solve_selection(&Selection::default(), &plan("count", &[])).unwrap();
    solved[0].tally.seconds = 0.0;
    let statuses = json!({
        "solved": 6, "unsolvable": 2, "best_found": 0, "stuck": 0, "out_of_budget": 0, "unsupported": 0,
    });
    assert_eq!(
        json!(solved),
        json!([{
            "kind": "queens",
            "method": {"name": "count", "options": "{}"},
            "tally": {"statuses": statuses, "pieces": 0, "changed": 0, "first_unsupported": null, "seconds": 0.0},
        }])
    );
    assert_eq!(
        json!(db.sets().unwrap()),
        json!([{"name": "boards", "kind": "queens", "puzzles": 8, "pending": 0, "statuses": statuses}])
    );
    assert_eq!(
        json!(db.check("queens", "b4", "b1 d2 a3 c4").unwrap()),
        json!({"id": 4, "verdict": "correct", "detail": "4 queens, and none attacks another",
            "malformed": false, "credit": 1.0, "extracted": null})
    );
    assert_eq!(db.remove_set("boards").unwrap(), 8);
    assert!(db.sets().unwrap().is_empty());
}

#[test]
fn stored_options_keep_their_released_form() {
    let db = Scratch::new();
    for (kind, method, options) in [
        ("rockse", "exhaustive", &[][..]),
        ("rockse", "greedy", &[]),
        ("sudoku", "exact", &[]),
        ("boggle", "score", &[("lexicon", "EN")]),
        ("halma", "beam", &[]),
    ] {
        db.import_sample(kind).unwrap();
        let mut first = Selection::of_kind(kind);
        first.id = Some("1".into());
        db.solve_selection(&first, &plan(method, options)).unwrap();
    }
    assert_eq!(
        db.rows("SELECT options FROM run"),
        [
            r#"{"horizon":null}"#,
            r#"{"horizon":2}"#,
            r#"{"max_solutions":2}"#,
            r#"{"lexicon":"en"}"#,
            r#"{"width":2000}"#
        ]
    );
}

#[test]
fn refused_rows_reach_the_caller_who_can_undo_the_import() {
    let (db, mut read, target) = (Scratch::new(), ReadOptions::default(), Target::default());
    read.skip_bad = true;
    let file = [Source::text("sizes", "name,n\na,4\nb,many\nc,5\n")];
    let give_up = |_| Err(puzzledb::Error::input("too many bad rows"));
    assert!(db.import_sources("queens", &file, &read, &target, give_up).is_err());
    assert!(db.sets().unwrap().is_empty());

    let mut refused = Vec::new();
    let keep = |refusal| {
        refused.push(refusal);
        Ok(())
    };
    assert_eq!(db.import_sources("queens", &file, &read, &target, keep).unwrap()[0].added, 2);
    let it = &refused[0];
    assert_eq!(
        (it.line, it.column, it.header.as_deref(), &*it.row),
        (3, Some(2), Some("n"), "b,many")
    );
}

#[test]
fn a_sheet_is_marked_row_by_row() {
    let (db, mut table) = (Scratch::with_boards(), Table::default());
    let sheet = Source::text("class", "who,id,answer\nann,4,b1 d2 a3 c4\nbob,4,a1\ncy,99,a1\n");
    let marked = db.check_sheet("queens", &sheet, &mut table).unwrap();
    assert_eq!((marked.correct, marked.wrong, marked.unmarked), (1, 1, 1));
    assert_eq!(table.columns, ["line", "who", "id", "verdict", "detail", "credit"]);
    assert!(lines(&table)[2].starts_with("4,cy,99,unmarked,"));
}

#[test]
fn verify_reports_a_spoilt_result() {
    let (db, mut found) = (Scratch::with_boards(), Vec::new());
    db.solve(&SolveOptions::default()).unwrap();
    let spoil = Query::new("UPDATE queens_outcome SET solution = 'a1 b2 c3 d4' WHERE id = 4");
    assert_eq!(db.write(&spoil, &[], &mut Table::default()).unwrap(), 1);
    let keep = |problem: puzzledb::Problem| {
        found.push(problem.id);
        Ok(())
    };
    let verified = db.verify(&Selection::default(), &VerifyOptions::default(), keep).unwrap();
    assert_eq!((verified.results, verified.problems, found), (8, 1, vec![4]));
}

#[test]
fn shards_are_solved_apart_and_merged() {
    let db = Scratch::with_boards();
    let mut options = ShardOptions::new(3, db.path("shards"));
    options.method = Some("count".into());
    let shards = db.shard(&Selection::default(), &options).unwrap();
    for shard in &shards {
        let solved = Database::open(&shard.path).unwrap().solve(&SolveOptions::default());
        assert_eq!(solved.unwrap(), shard.puzzles);
    }
    let merged = db.merge(&shards.iter().map(|shard| &shard.path).collect::<Vec<_>>()).unwrap();
    assert_eq!(merged.iter().map(|it| it.results).collect::<Vec<_>>(), [3, 3, 2]);
    assert_eq!(db.rows("SELECT solution_count FROM queens_result WHERE id = 8"), ["92"]);
    assert!(db.shard(&Selection::default(), &ShardOptions::new(0, db.path("none"))).is_err());
}

#[test]
fn an_export_reaches_any_sink_with_typed_values() {
    let (db, mut table) = (Scratch::with_boards(), Table::default());
    db.solve_selection(&Selection::default(), &Plan::default()).unwrap();
    let options = ExportOptions::default();
    assert_eq!(db.export_selection(&Selection::of_set("boards"), &options, &mut table).unwrap(), 8);
    assert_eq!(table.columns[..5], ["name", "n", "queens", "parity", "result_id"]);
    assert_eq!(
        table.rows[3][..4],
        [Value::of("b4"), Value::Integer(4), Value::of(""), Value::of("even")]
    );
    assert!(db.export_selection(&Selection::default(), &options, &mut table).is_err());
}

#[test]
fn the_one_call_forms_take_their_options() {
    let db = Scratch::new();
    let (file, mut import, mut solve) =
        (db.path("grids.csv"), ImportOptions::default(), SolveOptions::default());
    (import.set, import.column) = (Some("mine".into()), Some("costs".into()));
    import.flags = flags(&[("jumps", "[(0,1),(1,0)]")]);
    for (grid, existing) in [("[[2,-4],[1,7]]", Existing::Refuse), ("[[1,1]]", Existing::Append)] {
        std::fs::write(&file, format!("name;costs\ng;{grid}\n")).unwrap();
        import.existing = existing;
        assert_eq!(db.import("rockse", &[&file], &import).unwrap()[0].added, 1);
    }
    (solve.set, solve.method) = (Some("mine".into()), Some("greedy".into()));
    solve.flags = flags(&[("horizon", "1")]);
    assert_eq!(db.solve(&solve).unwrap(), 2);
    assert_eq!(db.rows("SELECT weight, options ->> 'horizon' FROM rockse_result"), ["5,1", "2,1"]);
    assert_eq!(lines(&db.query("rockse-cells", &[("id", "2")]).unwrap()), ["0,0,1", "0,1,1"]);
}

#[test]
fn a_recipe_in_memory_makes_a_book_and_reads_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (db, dice) =
        (Database::open(folder.path().join("a.db")).unwrap(), folder.path().join("dice"));
    std::fs::write(&dice, "aeiost\n".repeat(16)).unwrap();
    let recipe = "title = 'T'\n[[section]]\ntitle = 'S'\nkind = 'boggle'\ncount = 1\n";
    assert!(db.book(recipe).unwrap().starts_with(b"%PDF"));
    let recipe = format!("{recipe}options.dice = '{}'", dice.display());
    let error = db.book(&recipe).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some("the recipe"), Some(2)));

    let file = folder.path().join("book.toml");
    std::fs::write(&file, recipe).unwrap();
    let book = puzzledb::Book::read(&puzzledb::Source::File(file)).unwrap();
    assert_eq!(book.lay_out(None, db.monitor()).unwrap().count(), 6);
}
