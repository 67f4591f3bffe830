//! Editing a stored Rockse grid.

use puzzledb::engine::Rng;
use puzzledb::engine::rockse::Grid;
use puzzledb::{Query, Table, rockse};

use crate::scratch::Scratch;

const JUMPS: &str = "[(0,1),(1,0),(1,1)]";

fn grid(cells: &str, jumps: &str) -> Grid {
    Grid::parse(cells, jumps, "").unwrap()
}

/// The grid `[[1,2],[3,4]]` with these three codes, and a column of the user's in two tables.
fn annotated([a, b, c]: [&str; 3]) -> Scratch {
    let db = Scratch::new();
    db.load("rockse", "a", &format!("grid;jumps\n[[1,2],[3,4]];{JUMPS}")).unwrap();
    let sql = format!(
        "UPDATE Saut SET code_saut = CASE code_saut WHEN 1 THEN {a} WHEN 2 THEN {b} ELSE {c} END;
         ALTER TABLE Cases ADD COLUMN note; UPDATE Cases SET note = 'c' || i || j;
         ALTER TABLE Saut ADD COLUMN note; UPDATE Saut SET note = 's' || delta_i || delta_j"
    );
    db.write(&Query::new(sql), &[], &mut Table::default()).unwrap();
    db
}

fn stored(db: &Scratch) -> Grid {
    rockse::grid("1", &[], || Ok(&**db)).unwrap()
}

#[test]
fn an_edit_keeps_the_codes_and_the_users_columns() {
    let jumps_after = |codes, jumps| {
        let db = annotated(codes);
        rockse::replace_grid(&db, "1", &grid("[[1,9],[None,4]]", jumps)).unwrap();
        assert_eq!(db.rows("SELECT penalite, note FROM Cases"), ["1,c00", "9,c01", "4,c11"]);
        db.rows("SELECT code_saut, note FROM Saut ORDER BY code_saut").join(" ")
    };
    let (numbers, words) = (["10", "20", "30"], ["'a'", "'b'", "'c'"]);
    assert_eq!(jumps_after(numbers, JUMPS), "10,s01 20,s10 30,s11");
    assert_eq!(jumps_after(numbers, "[(0,1),(1,1)]"), "10,s01 30,s11");
    assert_eq!(jumps_after(numbers, "[(0,1),(2,0),(1,1),(0,2)]"), "10,s01 20,s10 30,s11 31,");
    assert_eq!(jumps_after(numbers, "[(1,0),(0,1),(1,1)]"), "10,s10 20,s01 30,s11");
    assert_eq!(jumps_after(words, "[(0,1),(1,0),(1,1),(0,2)]"), "a,s01 b,s10 c,s11 c+,");
}

#[test]
fn an_edit_keeps_anothers_and_refuses_to_overwrite_it() {
    let (db, start) = (annotated(["1", "2", "3"]), grid("[[1,2],[3,4]]", JUMPS));
    rockse::edit_grid(&db, "1", &start, &grid("[[7,2],[3,4]]", "[(0,1),(1,0)]")).unwrap();
    rockse::edit_grid(&db, "1", &start, &grid("[[1,2],[3,8]]", JUMPS)).unwrap();
    let both = grid("[[7,2],[3,8]]", "[(0,1),(1,0)]");
    assert_eq!(stored(&db), both);
    for (late, named) in [
        (grid("[[6,5],[3,4]]", JUMPS), "the cell (0,0)"),
        (grid("[[1,5],[3,4]]", "[(1,1)]"), "the default jumps"),
    ] {
        let refusal = rockse::edit_grid(&db, "1", &start, &late).unwrap_err().to_string();
        assert!(refusal.starts_with(named), "{refusal}");
        assert_eq!(stored(&db), both);
    }
}

#[test]
fn any_grid_can_be_edited_into_any_other() {
    let (db, mut rng) = (annotated(["5", "'x'", "'y'"]), Rng::new(1, 0));
    let jumps = |rng: &mut Rng| {
        let all = (0..rng.below(5)).map(|_| format!("({},{})", rng.below(2), 1 + rng.below(2)));
        format!("[{}]", Vec::from_iter(all).join(","))
    };
    let mut edits = 0;
    for _ in 0..200 {
        let (rows, columns) = (1 + rng.below(3), 1 + rng.below(3));
        let mut row =
            || Vec::from_iter((0..columns).map(|_| ["1", "2", "3", "None"][rng.below(4)]));
        let cells = Vec::from_iter((0..rows).map(|_| format!("[{}]", row().join(","))));
        let bonus = format!("{{({},{}):{}}}", rng.below(rows), rng.below(columns), jumps(&mut rng));
        if let Ok(grid) = Grid::parse(&format!("[{}]", cells.join(",")), &jumps(&mut rng), &bonus) {
            rockse::replace_grid(&db, "1", &grid).unwrap();
            assert_eq!(stored(&db), grid);
            edits += 1;
        }
    }
    assert!(edits > 50);
}
