use crate::workdir::{Run, Workdir};

const WORDS: &str = "tea\neat\nate\nseat\neast\nteas\ntease\nquit\nzoo\n";

/// A database with the lexicon `tiny` and the solved boards `a`, `b` and `c`.
fn solved() -> Workdir {
    let dir = Workdir::new();
    dir.write("words.txt", WORDS).ok("boggle lexicon import tiny words.txt --qu");
    dir.write("boards.csv", "name,board\na,te/as\nb,QI./ZTO\nc,[te]x/as\n");
    dir.ok("import boggle boards.csv --lexicon tiny");
    dir.run("solve").says(0, &["lexicon tiny", "3 solved"]);
    dir
}

#[test]
fn every_word_is_stored_once_with_its_points_and_path() {
    let dir = solved();
    dir.ok("solve --method bisect");
    dir.ok("solve --method score");
    assert_eq!(
        dir.sql("SELECT name, word_count, score, count(*) FROM boggle_result GROUP BY 1, 2, 3"),
        ["a,6,6,3", "b,1,1,3", "c,3,3,3"]
    );
    assert_eq!(
        dir.sql("SELECT * FROM boggle_word WHERE id > 1"),
        [
            r#"2,tiny,quit,1,"[[0,0],[0,1],[1,1]]""#,
            r#"3,tiny,ate,1,"[[1,0],[0,0]]""#,
            r#"3,tiny,tea,1,"[[0,0],[1,0]]""#,
            r#"3,tiny,teas,1,"[[0,0],[1,0],[1,1]]""#,
        ]
    );
    dir.ok("verify");
    dir.ok("sql --write 'UPDATE boggle_outcome SET score = 7 WHERE id = 1'");
    assert_eq!(dir.run("verify").stdout.matches("expected 6 words, 6 points").count(), 3);
}

#[test]
fn paths_on_a_large_board_survive_packing() {
    let dir = solved();
    let mut rows = vec![".".repeat(12); 12];
    (rows[2], rows[11]) = ("..tea.......".into(), ".........zoo".into());
    dir.pipe(rows.join("\n"), "import boggle - --lexicon tiny --solve").ok();
    assert_eq!(
        dir.sql("SELECT word, path FROM boggle_word WHERE id = 4"),
        [r#"tea,"[[2,2],[2,3],[2,4]]""#, r#"zoo,"[[11,9],[11,10],[11,11]]""#]
    );
    dir.ok("verify");
}

#[test]
fn stored_queries_answer_their_questions() {
    let dir = solved();
    assert_eq!(dir.rows("query boggle-words id=3")[0], r#"tiny,teas,1,"[[0,0],[1,0],[1,1]]""#);
    assert_eq!(dir.rows("query boggle-longest limit=1"), ["east,4,tiny,1,a,te/as"]);
    assert_eq!(dir.rows("query boggle-best limit=1 set=boards"), ["1,a,boards,te/as,tiny,6,6"]);
    assert_eq!(dir.rows("query boggle-containing word=TÉAS").len(), 2);
    assert_eq!(dir.rows("query boggle-frequency limit=1 letters=4"), ["tiny,teas,2"]);
}

#[test]
fn a_lexicon_is_read_in_any_encoding_and_its_dropped_entries_are_reported() {
    let (dir, text) = (Workdir::new(), "ÉTÉ\r\nzèbre\r\nau\r\na-t-il\r\nete\r\n");
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("a", text.as_bytes()), ("b", &latin1), ("c", &utf16)] {
        let dropped = dir.write("list", bytes).rows(&format!("boggle lexicon import {name} list"));
        assert_eq!(
            dropped,
            [
                "1,fewer than 3 letters,au",
                "1,a hyphen,a-t-il",
                "1,the same letters as an earlier entry,ete"
            ]
        );
        assert_eq!(dir.ok(&format!("boggle lexicon export {name}")), "ete\nzebre\n");
    }
    dir.write("list", "a\n").run("boggle lexicon import d list").says(1, &["no word of 3 letters"]);
}

#[test]
fn replacing_a_lexicon_drops_its_results_and_no_others() {
    let dir = solved();
    dir.write("other.txt", "sea\n").ok("boggle lexicon import other other.txt");
    dir.ok("solve boggle --lexicon other");
    let best = "SELECT lexicon, score FROM boggle_result WHERE id = 1 AND is_best";
    dir.run("boggle lexicon import tiny words.txt --qu").says(0, &["unchanged"]);
    assert_eq!(dir.sql(best), ["tiny,6"]);

    dir.write("words.txt", "tea\nset\n");
    dir.run("boggle lexicon import tiny words.txt").says(0, &["3 old results"]);
    assert_eq!(dir.sql(best), ["other,1"]);
    assert_eq!(dir.sql("SELECT lexicon, word FROM boggle_word"), ["other,sea"]);
    dir.ok("solve");
    assert_eq!(dir.sql(best), ["tiny,2"]);
    dir.ok("verify");
}

#[test]
fn a_board_waits_for_its_lexicon() {
    let dir = Workdir::new();
    dir.pipe("te/as,tiny", "import boggle - --solve").says(0, &["1 unsupported"]);
    dir.run("solve --lexicon tiny").says(1, &["no lexicon `tiny`", "lexicon import"]);
    dir.write("words.txt", WORDS).ok("boggle lexicon import tiny words.txt");
    dir.run("solve").says(0, &["1 solved"]);
}

#[test]
fn shards_carry_their_lexicons() {
    let dir = solved();
    dir.ok("shard --parts 1 --method score");
    let mut files = std::fs::read_dir(dir.path("shards")).unwrap().map(|file| file.unwrap().path());
    let shard = files.next().unwrap();
    dir.run(&format!("--db {} solve", shard.display())).says(0, &["3 solved"]);
    dir.ok(&format!("merge {}", shard.display()));
    assert_eq!(dir.sql("SELECT sum(score) FROM boggle_result WHERE method = 'score'"), ["10"]);
}

#[test]
fn files_hold_boards_in_rows_in_a_list_or_as_grids() {
    let dir = Workdir::new();
    for (file, text) in [
        ("table", "Boards played\nNom;Grille\nx;abc def ghi\ny;\"jkl\nmno\npqr\"\n"),
        ("list", "ABCDEFGHI\njkl/mno/pqr\n"),
        ("grids", "A B C\nD E F\nG H I\n\njkl\nmno\npqr\n"),
    ] {
        dir.write(file, text).ok(&format!("import boggle {file}"));
        let sql = format!(
            "SELECT board, lexicon FROM boggle_puzzle JOIN puzzle USING (id) WHERE set_name = '{file}'"
        );
        assert_eq!(dir.sql(&sql), ["abc/def/ghi,fr", "jkl/mno/pqr,fr"]);
    }
    dir.pipe("board\nab/cd\nabc/de\n", "import boggle -")
        .says(1, &["line 3", "found 2 tiles in row 2"]);
}

#[cfg(all(feature = "lexicon-en", feature = "lexicon-fr"))]
#[test]
fn the_built_in_lexicons_need_no_database_and_are_copied_into_one() {
    let dir = Workdir::new();
    assert!(dir.ok("answer boggle oeuf/xxxs").contains(" oeuf oeufs"));
    assert!(dir.ok("answer boggle qi/tz --lexicon en").contains(" quiz"));
    assert!(!dir.path("puzzles.db").exists());
    dir.run("generate boggle --count 20 --seed 1 --dice en5 --solve")
        .says(0, &["lexicon en", "20 solved"]);
    assert_eq!(dir.sql("SELECT name, qu, word_count > 190000 FROM boggle_lexicon"), ["en,1,1"]);
    assert_eq!(
        dir.sql("SELECT sum(points) FROM boggle_word"),
        dir.sql("SELECT sum(score) FROM boggle_result")
    );
}

#[test]
fn the_steps_of_the_paper() {
    let dir = solved();
    assert_eq!(dir.rows("boggle neighbours 2,2").join(" "), "1,1 1,2 1,3 2,1 2,3 3,1 3,2 3,3");
    assert_eq!(dir.rows("boggle neighbours 1 2 --board b"), ["0,1,i", "1,1,t"]);
    dir.run("boggle neighbours 4,0").says(1, &["from 0,0 to 3,3"]);
    assert_eq!(dir.rows("boggle lookup seat qui --lexicon tiny"), ["seat,1,1,1", "qui,0,1,3"]);
    assert_eq!(
        dir.rows("boggle lookup eat --lexicon tiny --steps"),
        ["eat,1,0,8,4,seat,before", "eat,2,0,3,2,eat,found"]
    );
    assert_eq!(dir.rows("boggle paths a --all --count"), ["1,4", "2,12", "3,24", "4,24"]);
    let letters = |row: &String| row.split(',').next().unwrap().to_owned();
    assert!(
        dir.rows("boggle paths a --from 0,0").iter().map(letters).eq(["t", "te", "tea", "teas"])
    );
}

#[test]
fn the_referee_cancels_shared_words_and_explains_refusals() {
    let dir = solved();
    dir.write("ann.txt", "TEA\nseat\nat\ntae\ntease\nseat\n");
    let run = dir
        .run("boggle score a ann.txt bob=tea --format csv")
        .says(0, &["ann wins", "lexicon tiny"]);
    assert!(run.stdout.lines().skip(1).eq([
        r#"ann,TEA,0,"shared, so cancelled""#,
        "ann,seat,1,good",
        "ann,at,0,too short",
        "ann,tae,0,not in the lexicon",
        "ann,tease,0,not on the board",
        "ann,seat,0,listed twice",
        r#"bob,tea,0,"shared, so cancelled""#,
    ]));
    assert_eq!(dir.rows("boggle score a ann.txt bob=tea --totals"), ["ann,1,1,1,4", "bob,0,0,1,0"]);
    assert!(dir.ok("check boggle c 'tea teas ate'").contains("all 3 words"));
    assert_eq!(dir.run("check boggle c 'tea eat'").status, Some(1));
}

#[test]
fn hints_give_away_more_at_each_level() {
    let dir = solved();
    let hint = |level| dir.ok(&format!("boggle hint a ate eat --level {level}"));
    assert!(hint(1).contains("4 words") && !hint(1).contains("starts"));
    assert!(hint(2).contains("starts with T and has 3 letters") && !hint(2).contains("path"));
    assert!(hint(3).contains("[[0,0],[0,1],[1,0]]"));
    assert!(dir.ok("boggle hint b quit").contains("No word remains"));
}

#[test]
fn a_round_ends_with_the_scores_when_the_input_or_the_time_does() {
    let dir = solved();
    let round = dir.pipe("tea zoo\n?\nseat\n", "boggle play a --level perfect").ok();
    for line in [
        "3:00",
        "zoo: not on the board",
        "5 words",
        "cancelled: tea, seat",
        "You 0, partner 4",
        "missed: east (1), teas",
    ] {
        assert!(round.contains(line), "{line} is not in {round}");
    }
    let mut child = dir.spawn("boggle play a --seconds 1");
    let _still_open = child.stdin.take();
    assert!(Run::of(child).ok().contains("Time is up"));
}

#[test]
fn the_best_board_is_stored_and_does_not_depend_on_the_threads() {
    let dir = solved();
    let best = |threads| {
        dir.rows(&format!(
            "boggle best --size 2 --lexicon tiny --seed 5 --runs 4 --threads {threads}"
        ))
    };
    assert_eq!(best(1), best(3));
    assert_eq!(dir.sql("SELECT score FROM boggle_result WHERE set_name = 'boggle-best'"), ["6"]);
}

#[test]
fn show_draws_the_path_of_a_word() {
    let dir = solved();
    assert!(dir.ok("show boggle b").contains("[Qu]─(I)   .\n       │\n  Z   (T)   O"));
    dir.ok("show boggle a --word tea --output a.svg");
    assert_eq!(dir.read("a.svg").matches("<polygon").count(), 2);
    dir.run("show boggle a --word zoo").says(1, &["not a word of this board"]);
}
