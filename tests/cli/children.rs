//! Boggle with no slurs or obscenities, and with dice of one's own.

use puzzledb::boggle::{self, Filter};
use puzzledb::{Kind, Scorer};

use crate::sharing::bash;
use crate::workdir::Workdir;

/// `sh/it` has `shit`, and these.
const FIT: &str = "his hist hit hits ish its sit sith this tis";

fn with_board() -> Workdir {
    let dir = Workdir::new();
    dir.pipe("sh/it", "import boggle - --lexicon en --set one --solve").ok();
    dir
}

#[test]
fn every_form_is_hidden_and_no_word_that_only_looks_like_one() {
    for (name, hidden, kept, count) in [
        (
            "en",
            "shit shits shitting shittiest asses bitches whoring raped gypped darkies negroes tits spics masturbatory vaginally",
            "assess class bass titter title cocky cockpit spices spiced grape rapper dicker cumin analog \
             shitake snigger sniggers jewel hoe bite con mist pine retardant squawk farther scrap",
            981,
        ),
        (
            "fr",
            "merde merdes emmerdaient cons connes culs putes negresses enculerions chiants foutu niquez zoophilie",
            "conte connu calcul culte dispute baisse baiser chien chiens retard rape tringle pissenlit \
             salopette fous pedestre fagot",
            1071,
        ),
    ] {
        let lexicon = boggle::lexicon(None, name).unwrap();
        let filter = Filter::of(&lexicon);
        hidden.split(' ').for_each(|word| assert!(filter.hides(word), "{name}: {word}"));
        kept.split(' ').for_each(|word| assert!(!filter.hides(word), "{name}: {word}"));
        // If a new blocklist changes this, read what it hides: it has words of other languages too.
        assert_eq!(
            lexicon.words().iter().filter(|word| filter.hides(word)).count(),
            count,
            "{name}"
        );
    }
}

#[test]
fn an_imported_list_is_filtered_in_its_own_language() {
    let dir = Workdir::new();
    for (name, common, left) in [
        ("a", "although something", "1 word"),
        ("b", "beaucoup toujours", "1 word"),
        ("c", "", "No word"),
    ] {
        dir.write("words.txt", format!("tit con {common}").replace(' ', "\n"));
        dir.ok(&format!("boggle lexicon import {name} words.txt"));
        let hint = dir.ok(&format!("boggle hint tit/con --lexicon {name}"));
        assert!(hint.contains(left) && hint.contains("that hints leave out"), "{hint}");
    }
    assert!(dir.ok("boggle hint tit/con --lexicon a --level 2").contains("starts with C"));
    assert!(dir.ok("boggle hint tit/con --lexicon b --level 2").contains("starts with T"));
}

#[test]
fn what_is_shown_leaves_them_out_unless_asked_and_what_is_stored_does_not() {
    let dir = with_board();
    let page = |flag: &str| {
        dir.ok(&format!("report --worksheet --output sheet.html {flag}"));
        dir.read("sheet.html")
    };
    let play = |flag: &str| dir.pipe("?\n", &format!("boggle play 1 --level perfect {flag}")).ok();
    let show = |flag: &str| dir.ok(&format!("show boggle 1 {flag}"));
    let tasks = |flag: &str| dir.ok(&format!("tasks boggle --traces {flag}"));
    for (text, count) in [
        (&page as &dyn Fn(&str) -> String, "10 words, 10 points."),
        (&play, "11 words, 11 points (lexicon en), counting 1 that"),
        (&show, "11 words"),
        (&tasks, "Without them, the board has exactly 10 words"),
    ] {
        let (usual, whole) = (text(""), text("--unfiltered"));
        assert!(
            !usual.contains("shit") && usual.contains("sith") && usual.contains(count),
            "{usual}"
        );
        assert!(whole.contains("shit") && whole.contains("11 words"), "{whole}");
    }
    assert!(page("").contains("Not listed or counted here: 1 word, 1 point."));
    let hint = |flag: &str| dir.ok(&format!("boggle hint 1 {FIT} --level 2 {flag}"));
    assert_eq!(hint(""), "No word remains (lexicon en), apart from 1 that hints leave out.\n");
    assert!(hint("--unfiltered").contains("starts with S"));
    assert_eq!(dir.sql("SELECT word_count, score FROM boggle_result"), ["11,11"]);
    assert_eq!(dir.sql("SELECT points FROM boggle_word WHERE word = 'shit'"), ["1"]);
}

#[test]
fn such_a_word_scores_and_is_never_needed() {
    let dir = with_board();
    assert!(dir.pipe("shit\n", "boggle play 1 --level perfect").ok().contains("You 1, partner 10"));
    for (list, verdict) in [
        (FIT.to_owned(), "apart from 1"),
        (format!("{FIT} SHIT"), "all 11 words"),
        (FIT.replace("this", "shit"), "10 words, 10 points, of"),
    ] {
        let run = dir.run(&format!("check boggle 1 '{list}'"));
        assert!(run.stdout.contains(verdict), "{}", run.stdout);
    }

    let scorer = Scorer::new(Kind::named("boggle").unwrap()).partial();
    let fit = Vec::from_iter(FIT.split(' '));
    let (reference, whole) = (format!("{fit:?}"), format!("{:?}", [&fit[..], &["shit"]].concat()));
    for (lexicon, answer) in [("en", Some(&*reference)), ("en", None), ("mine", Some(&*reference))]
    {
        let puzzle = format!(r#"{{"board":"sh/it","lexicon":"{lexicon}"}}"#);
        let reward = |list: &str| {
            scorer.reward(&puzzle, answer, &format!("<answer>{list}</answer>")).unwrap()
        };
        assert_eq!([reward(&reference), reward(&whole)], [1.0, 1.0]);
        assert_eq!(reward(&reference.replace("this", "shit")), 10.0 / 11.0);
        // It is offensive, and not on the board.
        assert_eq!(reward(&whole.replace("shit", "tits")), 0.9);
    }
    let puzzle = r#"{"board":"sh/it","lexicon":"en"}"#;
    assert_eq!(scorer.reward(puzzle, Some(&whole), &reference).unwrap(), 10.0 / 11.0);
}

const DICE: &str = "aaeegn,himn[qu]u,[an][er][he][in][qu][th],ooottu";

#[test]
fn dice_are_read_as_people_type_them_and_the_recipe_needs_no_file() {
    let utf16 = "\u{feff}AAEEGN\r\nHIMNQuU\r\nAnErHeInQuTh\r\nOOOTTU\r\n";
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    for text in [
        &utf16[..],
        b"# Mine\naaeegn  # vowels\n\nhimnquu\n[an][er][he][in][qu][th]\nooottu",
        b"A A E E G N\nH I M N Qu U\nAn Er He In Qu Th\nO O O T T U\n",
        b"die,face1,face2,face3,face4,face5,face6\n1,A,A,E,E,G,N\n2,H,I,M,N,QU,U\n3,AN,ER,HE,IN,QU,TH\n4,O,O,O,T,T,U",
        b"Die 1: A-A-E-E-G-N\nDie #2: HIMNQuU\n3. AnErHeInQuTh\n4) OOOTTU",
        b"AAEEGN HIMNQuU\nAnErHeInQuTh OOOTTU",
        br#"["AAEEGN", "HIMNQuU", "AnErHeInQuTh", "OOOTTU"]"#,
        br#"[["a","a","e","e","g","n"],["h","i","m","n","qu","u"],["an","er","he","in","qu","th"],["o","o","o","t","t","u"]]"#,
    ] {
        let dir = Workdir::new();
        dir.write("my dice", text).ok("generate boggle --dice 'my dice' --count 9 --seed 1 --set own");
        let recipe = dir.ok("recipe own");
        assert!(recipe.contains(DICE), "{recipe}");
        if text == utf16 {
            let other = Workdir::new();
            bash(&other, &recipe).ok();
            assert_eq!(other.ok("recipe own"), recipe);
            assert!(dir.pipe("", "boggle play --dice 'my dice'").ok().contains("(lexicon fr)"));
        }
    }
}

#[test]
fn a_board_shows_each_die_once_and_in_time_every_face() {
    let dir = Workdir::new();
    dir.ok("generate boggle --dice abcdef,ghijkl,mnopqr,stuvw. --count 200 --seed 1");
    let boards = dir.sql("SELECT board FROM boggle_board");
    for die in ["abcdef", "ghijkl", "mnopqr", "stuvw."] {
        assert!(boards.iter().all(|board| board.matches(|tile| die.contains(tile)).count() == 1));
        assert!(die.chars().all(|face| boards.iter().any(|board| board.starts_with(face))));
    }
}

#[test]
fn bad_dice_are_refused_with_their_place() {
    let dir = Workdir::new();
    for (text, words) in [
        ("aaeegn\nabbjo\nachops\naffkps", &["d.txt", "line 2", "5 faces", "`abbjo`"][..]),
        ("aaeegn\nabbjoo\nach0ps\naffkps", &["line 3", "`0`"]),
        ("aaeegn\nabbjoo\nachops", &["3 dice", "square"]),
        ("# none", &["0 dice"]),
    ] {
        dir.write("d.txt", text).run("generate boggle --dice d.txt --count 1").says(1, words);
    }
    dir.run("generate boggle --dice 'no such.txt' --count 1").says(2, &["a file that exists"]);
    dir.run(&format!("generate boggle --dice {DICE} --size 3 --count 1")).says(2, &["9 dice"]);
}
