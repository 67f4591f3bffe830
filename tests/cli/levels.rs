//! Levels on `generate`, in conditions and in strata.

use crate::workdir::Workdir;

#[test]
fn a_generated_level_is_what_a_condition_and_a_split_see() {
    let dir = Workdir::new();
    for kind in ["rockse", "sudoku", "boggle", "queens", "halma", "variant"] {
        let size = if kind == "variant" { "--size 6" } else { "" };
        for level in ["easy", "hard"] {
            dir.ok(&format!(
                "generate {kind} {size} --level {level} --count 10 --seed 1 --set {kind} --append"
            ));
        }
        let levels = |set: &str| dir.rows(&format!("export {kind} --set {set} --columns level"));
        let unsolved = levels(kind);
        assert_eq!(unsolved, [["easy"; 10], ["hard"; 10]].concat());
        dir.ok(&format!("solve {kind} --where \"level = 'hard'\""));
        assert_eq!(dir.sql(&format!("SELECT count(*), min(id) FROM {kind}_result")), ["10,11"]);
        assert_eq!(levels(kind), unsolved);
        dir.ok(&format!(
            "subset {kind} --set {kind} --into {kind}-easy --where \"level = 'easy'\""
        ));
        assert_eq!(levels(&format!("{kind}-easy")), ["easy"; 10]);
        dir.ok(&format!("split {kind} --into {kind}-a=0.8,{kind}-b=0.2 --stratify level"));
        assert_eq!(levels(&format!("{kind}-b")), ["easy", "easy", "hard", "hard"]);
    }
}

#[test]
fn a_level_is_the_measure_that_the_manual_states() {
    let dir = Workdir::with_example();
    // The paper's greedy method first finds the optimum with a horizon of 3.
    assert_eq!(dir.sql("SELECT puzzle_level('rockse', 'ex')"), ["hard"]);
    dir.ok("generate rockse --size 5 --count 60 --seed 1 --set five --solve");
    (1..=5).for_each(|k| drop(dir.ok(&format!("solve --set five --method greedy --horizon {k}"))));
    dir.ok("generate boggle --count 60 --seed 1 --dice en --solve");
    dir.ok("generate halma --size 5 --pawns 3 --count 60 --seed 1 --solve");
    let horizon = "coalesce((SELECT min(options ->> 'horizon') FROM rockse_result
        WHERE id = r.id AND weight = r.weight AND status = 'best_found'), 6)";
    for (kind, measure, [a, b, c, d]) in [
        ("rockse", horizon, [1, 2, 3, 5]),
        ("boggle", "word_count", [10, 30, 100, 300]),
        ("halma", "moves", [3, 6, 9, 12]),
    ] {
        let sql = format!(
            "SELECT count(DISTINCT level) >= 3, sum(level IS NOT CASE WHEN m = 0 THEN NULL WHEN m <= {a} THEN 'easy'
                WHEN m <= {b} THEN 'medium' WHEN m <= {c} THEN 'hard' WHEN m <= {d} THEN 'expert' ELSE 'extreme' END) AS off
             FROM (SELECT puzzle_level('{kind}', id) AS level, {measure} AS m FROM {kind}_result AS r
                   WHERE is_best AND set_name <> 'ex')"
        );
        assert_eq!(dir.sql(&sql), ["1,0"], "{kind}");
    }
}

#[test]
fn a_level_that_cannot_be_had_is_refused() {
    let dir = Workdir::new();
    for (request, status, words) in [
        ("queens --n 5 --level extreme", 1, "tries gave no extreme puzzle; give another --n"),
        ("queens --n 100 --level easy", 2, "boards up to 64"),
        ("rockse --size 2 --level extreme", 1, "give another --size"),
        ("halma --size 2 --pawns 1 --level hard", 1, "no hard puzzle"),
        ("halma --u0 1 --level hard", 2, "leave out --level"),
        ("boggle --size 5", 2, "give --dice en5"),
        ("boggle --size 2", 2, "expected 3, 4 or 5"),
        ("boggle --level tough", 2, "expected `easy`, `medium`"),
    ] {
        dir.run(&format!("generate {request} --count 1 --seed 1")).says(status, &[words]);
    }
}

#[test]
fn boggle_has_small_boards_and_levels_by_the_databases_own_words() {
    let dir = Workdir::new();
    dir.ok("generate boggle --size 3x3 --count 20 --seed 1 --set small");
    assert_eq!(dir.sql("SELECT count(*) FROM boggle_board WHERE board GLOB '???/???/???'"), ["20"]);
    dir.write("few.txt", "ete\nles\ntes\n").ok("boggle lexicon import fr few.txt");
    dir.ok("generate boggle --size 4 --level easy --count 5 --seed 1 --set own --solve");
    assert_eq!(
        dir.sql("SELECT count(*) FROM boggle_result WHERE word_count BETWEEN 1 AND 3"),
        ["5"]
    );
}
