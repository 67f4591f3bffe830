//! Word lists as they are published, and the rules that a lexicon carries.

use crate::workdir::Workdir;

/// The words of a list, and the notes about it.
#[track_caller]
fn words(dir: &Workdir, arguments: &str) -> (String, String) {
    let notes = dir.run(&format!("boggle lexicon import list {arguments}")).says(0, &[]).stderr;
    (dir.ok("boggle lexicon export list").trim_end().replace('\n', " "), notes)
}

#[test]
fn published_lists_give_their_words() {
    let dir = Workdir::with_ordinary_files();
    for (arguments, expected, note) in [
        ("b-defs.txt", "cat coat oat taco", "definitions are left out"),
        ("b-freq.txt", "cat coat oat taco", "counts and definitions are left out"),
        ("b-hunspell.dic", "act cat coat oat oca taco", "affixes are not expanded"),
        ("b-words.json", "cat coat taco", "JSON"),
        ("b-de.txt", "bar mass strasse", "--letters"),
        ("b-de.txt --letters Ä=AE,Ö=OE", "baer bar mass oel strasse", "5 words kept"),
        ("b-es.txt", "ano cana cona", "--letters"),
        ("b-es.txt --letters ñ", "año cana caña coña", "4 words kept"),
        ("b-es.txt --letters ñ --shortest 4", "cana caña coña", "1 dropped"),
    ] {
        let (words, notes) = words(&dir, arguments);
        assert_eq!(words, expected, "{arguments}");
        assert!(notes.contains(note), "{arguments}: {notes}");
    }
}

#[test]
fn a_list_gives_the_same_words_however_it_is_laid_out() {
    let dir = Workdir::new();
    for text in [
        "word,count\ncat,9\noat,5\ntaco,4\n",
        "My words\n\nword;count\ncat;9\noat;5\ntaco;4\nTotal;18\n",
        "rank\tlemma\tword\n1\tcats\tcat\n2\toats\toat\n3\ttacos\ttaco\n",
        "forme fréquence\ncat 9\nice cream 7\noat 5\ntaco 4\n",
        ",0\n0,cat\n1,oat\n2,taco\n",
        "\"\",\"x\"\n\"1\",\"cat\"\n\"2\",\"oat\"\n\"3\",\"taco\"\n",
        "\"cat\"\n\"oat\"\n\"taco\"\n",
        "    900 cat\n     30 oat\n      4 taco\n",
        "1. cat\n2. oat\n3. taco\n",
        "cat NOUN 9\noat NOUN 5\ntaco NOUN 4\n",
        "cat: an animal, small\noat: a grain\ntaco: a dish\n",
        "Words of 2019, with definitions\n\nCAT\tan animal\nOAT\ta grain\nTACO\ta dish\n",
        "3\ncat/S po:noun\noat\ntaco\tst:taco\n",
        "taco, cat, oat\n",
        "cat oat\ntaco taco\n",
        "['cat',\n 'oat', 'taco']\n",
        "[\"cat\", \"oat\", \"taco\"]",
        "[[\"cat\", 9], [\"oat\", 5], [\"taco\", 4]]",
        "{\"words\": [\"cat\", \"oat\", \"taco\"], \"language\": \"english\"}",
        "{\"word\":\"cat\",\"n\":9}\n{\"word\":\"oat\"}\n{\"word\":\"taco\"}\n",
    ] {
        assert_eq!(words(dir.write("list", text), "list").0, "cat oat taco", "{text}");
    }
    assert_eq!(words(dir.write("list", "oat\nice cream\ncat\n"), "list").0, "cat oat");
}

#[test]
fn a_lexicons_letters_hold_on_boards_in_answers_and_in_queries() {
    let dir = Workdir::with_ordinary_files();
    // The boards come before their lexicons.
    dir.write("boards.csv", "name,board,lexicon\nñ,CA/AÑ,es\nn,CA/AN,es\nä,BÄ/RA,de\n");
    dir.ok("import boggle boards.csv");
    dir.ok("boggle lexicon import es b-es.txt --letters ñ");
    dir.ok("boggle lexicon import de b-de.txt --letters ä=ae");
    for method in ["exact", "score", "bisect"] {
        dir.ok(&format!("solve --method {method}"));
    }
    assert_eq!(
        dir.sql("SELECT id, word, points FROM boggle_word"),
        ["1,caña,1", "2,cana,1", "3,baer,1", "3,bar,1"]
    );
    assert_eq!(
        dir.sql("SELECT DISTINCT board, score FROM boggle_result"),
        ["ca/añ,1", "ca/an,1", "bä/ra,2"]
    );
    dir.ok("verify --deep");
    assert!(dir.ok("check boggle 1 CAÑA").contains("correct"));
    assert!(dir.run("check boggle 1 cana").stdout.contains("not on the board"));
    assert!(dir.ok("check boggle 3 'Bär Bar'").contains("correct"));
    assert!(dir.ok("show boggle 1 --word caña").contains("(Ñ)"));
    assert!(dir.ok("show boggle 3 --word Bär").contains("BAER"));
    assert!(dir.ok("boggle hint 1 --level 2").contains("has 4 letters"));
    assert!(dir.ok("boggle hint 1 caña").contains("No word remains"));
    assert_eq!(dir.rows("boggle score ÑO/AC --lexicon es ann=año,ano --totals"), ["ann,1,1,0,1"]);
    assert!(dir.rows("query boggle-containing word=CAÑA lexicon=es")[0].starts_with("1,ñ,"));
    dir.run("query boggle-containing word=bär").says(1, &["`de` spells it `baer`", "lexicon="]);

    dir.ok("export boggle --output again.csv");
    dir.ok("--db other.db import boggle again.csv");
    assert_eq!(
        dir.rows("--db other.db sql 'SELECT board FROM boggle_puzzle'"),
        ["ca/añ", "ca/an", "bä/ra"]
    );
}

#[test]
fn big_boggle_refuses_words_of_three_letters() {
    let dir = Workdir::new();
    dir.write("words.txt", "tea\nseat\n").ok("boggle lexicon import big words.txt --shortest 4");
    dir.pipe("te/as,big", "import boggle - --solve").ok();
    assert_eq!(dir.sql("SELECT word FROM boggle_word"), ["seat"]);
    assert_eq!(dir.rows("boggle score 1 ann=tea,seat"), ["ann,tea,0,too short", "ann,seat,1,good"]);
    assert_eq!(dir.rows("boggle lexicon list")[0], "big,1,0,words.txt,4,");
    dir.run("boggle lexicon import big words.txt --shortest 4").says(0, &["unchanged"]);
    dir.run("boggle lexicon import big words.txt").says(0, &["1 old result"]);
    dir.run("boggle lexicon import big words.txt --shortest 2").says(2, &["expected 3 to 64"]);
    dir.run("boggle lexicon import big words.txt --shortest 5").says(1, &["no word of 5 letters"]);
    dir.run("boggle lexicon import big words.txt --letters n=m").says(2, &["`n=m`", "accented"]);
    dir.run("boggle lexicon import fr words.txt --letters ñ").says(2, &["another name"]);
}

#[cfg(feature = "lexicon-en")]
#[test]
fn replacing_a_built_in_list_is_said_unless_it_was_asked_for() {
    let dir = Workdir::new();
    dir.write("words.txt", "tea\n");
    dir.run("boggle lexicon import en words.txt")
        .says(0, &["replaces the built-in `en`", "remove en"]);
    let notes = dir.run("boggle lexicon import en words.txt --replace").says(0, &[]).stderr;
    assert!(!notes.contains("built-in"), "{notes}");
    dir.ok("boggle lexicon remove en");
    assert_eq!(dir.ok("boggle lexicon export en").lines().count(), 198_294);
}

#[test]
fn a_board_keeps_its_accents_unless_its_lexicon_is_built_in() {
    let dir = Workdir::new();
    dir.write("boards.csv", "board,lexicon\net/es,ods\n").ok("import boggle boards.csv");
    dir.write("boards.csv", "board,lexicon\nÉT/ÉS,ods\n");
    dir.run("import boggle boards.csv").says(1, &["different content"]);
    dir.pipe("ÉT/ÉS,fr\nÉT/ÉS,ods\n", "import boggle -").ok();
    assert_eq!(dir.sql("SELECT board FROM boggle_puzzle"), ["et/es", "et/es", "ét/és"]);
}
