use puzzledb_engine::variant::{Grid, Kind, Puzzle, solutions};
use puzzledb_engine::{Budget, Rng};
use serde_json::{Value, json};

use super::lz_string::{compress, decompress};
use super::{Notes, f_puzzles, read, sudokupad_link};

/// A blank 6x6 document with these keys.
fn document(keys: Value) -> Value {
    let mut document = json!({ "size": 6, "grid": vec![vec![json!({}); 6]; 6] });
    document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    document
}

fn iss(tokens: &str) -> Puzzle {
    format!(".Shape~6x6{tokens}").parse().unwrap()
}

/// Keys, and the ISS text that says the same.
fn examples() -> Vec<(Value, &'static str)> {
    let line = json!([{ "lines": [["R1C2", "R1C3", "R2C4"]] }]);
    let edge = |value: &str| json!([{ "cells": ["R1C1", "R1C2"], "value": value }]);
    vec![
        (
            json!({ "diagonal+": true, "diagonal-": true, "antiking": false }),
            ".Diagonal~1.Diagonal~-1",
        ),
        (json!({ "disjointgroups": true }), ".DisjointSets"),
        (json!({ "antiknight": true }), ".AntiKnight"),
        (json!({ "antiking": true }), ".AntiKing"),
        (json!({ "nonconsecutive": true }), ".AntiConsecutive"),
        (
            json!({ "nonconsecutive": true, "negative": ["ratio"], "ratio": edge("") }),
            ".BlackDot~R1C1~R1C2.StrictKropki",
        ),
        (json!({ "xv": edge("V"), "negative": ["xv"] }), ".V~R1C1~R1C2.StrictXV"),
        (json!({ "xv": edge("X") }), ".X~R1C1~R1C2"),
        (json!({ "xv": edge(""), "sandwichsum": [{ "cell": "R0C1" }], "unheard-of": [] }), ""),
        (json!({ "difference": edge("1") }), ".WhiteDot~R1C1~R1C2"),
        (json!({ "difference": edge("2") }), ".Pair~EIRiEI~_~R1C1~R1C2"),
        (json!({ "ratio": edge("3") }), ".Pair~EgBAAC~_~R1C1~R1C2"),
        (
            json!({ "odd": [{ "cell": "R1C1" }], "even": [{ "cell": "R2C1" }] }),
            ".~R1C1_1_3_5~R2C1_2_4_6",
        ),
        (json!({ "killercage": edge("7") }), ".Cage~7~R1C1~R1C2"),
        (
            json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "unique": true, "outlineC": "#000" }] }),
            ".Cage~0~R1C1~R1C2",
        ),
        (json!({ "killercage": edge("") }), ".Cage~0~R1C1~R1C2"),
        (json!({ "sum": edge("7") }), ".Sum~7~R1C1~R1C2"),
        (json!({ "extraregion": [{ "cells": ["R1C1", "R4C4"] }] }), ".AllDifferent~R1C1~R4C4"),
        (
            json!({ "quadruple": [{ "cells": ["R3C4", "R2C3", "R2C4", "R3C3"], "values": [3, 3] }] }),
            ".Quad~R2C3~3~3",
        ),
        (
            json!({ "clone": [{ "cells": ["R1C1"], "cloneCells": ["R4C4"] }] }),
            ".SameValues~2~R1C1~R4C4",
        ),
        (json!({ "columnindexer": [{ "cells": ["R2C1"] }] }), ".Indexing~C~R2C1"),
        (json!({ "rowindexer": [{ "cells": ["R2C1"] }] }), ".Indexing~R~R2C1"),
        (json!({ "thermometer": line }), ".Thermo~R1C2~R1C3~R2C4"),
        (json!({ "palindrome": line }), ".Palindrome~R1C2~R1C3~R2C4"),
        (json!({ "betweenline": line }), ".Between~R1C2~R1C3~R2C4"),
        (json!({ "doublearrow": line }), ".DoubleArrow~R1C2~R1C3~R2C4"),
        (json!({ "whispers": line }), ".Whisper~3~R1C2~R1C3~R2C4"),
        (json!({ "regionsumline": line }), ".RegionSumLine~R1C2~R1C3~R2C4"),
        (json!({ "zipperline": line }), ".Zipper~R1C2~R1C3~R2C4"),
        (json!({ "entropicline": line }), ".Entropic~R1C2~R1C3~R2C4"),
        (json!({ "modularline": line }), ".Modular~3~R1C2~R1C3~R2C4"),
        (json!({ "slowthermometer": line }), ".Pair~_-84wg~_~R1C2~R1C3~R2C4"),
        (json!({ "nabner": line }), ".PairX~84xjHP~_~R1C2~R1C3~R2C4"),
        (
            json!({ "lockout": [{ "lines": [["R1C1", "R1C2"]], "value": "2" }] }),
            ".Lockout~2~R1C1~R1C2",
        ),
        (
            json!({ "renban": [{ "lines": [["R1C1", "R1C2", "R2C1", "R1C1"]] }] }),
            ".Renban~R1C1~R1C2~R2C1",
        ),
        (
            json!({ "arrow": [{ "cells": ["R1C1"], "lines": [["R1C1", "R1C2", "R1C3"], ["R1C1", "R2C1", "R3C1"]] }] }),
            ".Arrow~R1C1~R1C2~R1C3.Arrow~R1C1~R2C1~R3C1",
        ),
        (
            json!({ "arrow": [{ "cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C2", "R4C3"]] }] }),
            ".PillArrow~2~R1C1~R1C2~R2C2~R3C2~R4C3",
        ),
        (
            json!({ "littlekillersum": [{ "cell": "R0C4", "direction": "DR", "cells": ["R1C5", "R2C6"], "value": "5" }] }),
            ".LittleKiller~5~R2C6",
        ),
        (json!({ "sandwichsum": [{ "cell": "R7C2", "value": "0" }] }), ".Sandwich~0~C2"),
        (json!({ "xsum": [{ "cell": "R2C7", "value": "9" }] }), ".XSum~R2~~9"),
        (json!({ "skyscraper": [{ "cell": "R0C3", "value": "2" }] }), ".Skyscraper~C3~2~"),
        (json!({ "maximum": [{ "cell": "R1C1" }] }), ".Pair~ABDHPf~_maximum~R1C1~R1C2~~R1C1~R2C1"),
        (json!({ "minimum": [{ "cell": "R1C1" }] }), ".Pair~-84wg~_minimum~R1C1~R1C2~~R1C1~R2C1"),
    ]
}

#[test]
fn each_key_is_read_as_its_rule_and_written_back() {
    for (keys, tokens) in examples() {
        let puzzle = iss(tokens);
        assert_eq!(read(&document(keys).to_string()).as_ref(), Ok(&puzzle), "{tokens}");
        assert_eq!(read(&sudokupad_link(&puzzle, &Notes::default()).unwrap()), Ok(puzzle));
    }
}

#[test]
fn a_dot_of_either_colour_exempts_its_edge() {
    let kinds = |keys| {
        Vec::from_iter(
            read(&document(keys).to_string()).unwrap().rules().iter().map(|it| it.to_string()),
        )
    };
    let dot = json!([{ "cells": ["R1C1", "R1C2"], "value": "3" }]);
    assert_eq!(
        kinds(json!({ "ratio": dot, "nonconsecutive": true, "negative": ["ratio"] })),
        ["ratio dot 3 at R1C1 and R1C2", "negative difference", "negative ratio 3"]
    );
    assert_eq!(kinds(json!({ "negative": ["ratio"] })), ["negative ratio 2"]);
}

#[test]
fn cells_give_their_digits_and_regions_but_not_a_players_entries() {
    let mut document = document(json!({}));
    document["grid"][0][0] = json!({ "value": 4, "given": true });
    document["grid"][0][1] = json!({ "value": 5, "centerPencilMarks": [1], "c": "#FF0000" });
    document["grid"][0][2] = json!({ "givenPencilMarks": [1, 2], "region": 1 });
    document["grid"][1][3] = json!({ "region": 0, "parity": "Even" });
    let expected =
        iss(".NoBoxes.Jigsaw~001111000011222333222333444555444555.~R1C1_4~R1C3_1_2~R2C4_2_4_6");
    assert_eq!(read(&document.to_string()), Ok(expected));
}

fn all_solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut all = Vec::new();
    solutions(puzzle, u64::MAX, &Budget::default(), &mut |grid| all.push(grid)).unwrap();
    all.sort();
    all
}

#[test]
fn what_has_no_key_of_its_own_keeps_its_solutions() {
    for text in [
        ".Shape~4x4.Windoku",
        ".Shape~4x4.NoBoxes.GreaterThan~R1C1~R1C2",
        ".Shape~4x4.NoBoxes.RegionSumLine~R1C1~R2C1",
        ".Shape~4x4.Jigsaw~0001011122232333",
        ".Shape~4x4.NoBoxes.Jigsaw~0001011122222222",
        ".Shape~4x4.SameValues~3~R1C1~R2C3~R3C2.LittleKiller~2~R4C1",
        ".Shape~6x6.AntiConsecutive.BlackDot~R1C1~R1C2",
        ".Shape~5x5.~R1C1_1~R1C2_2~R1C3_3_4~R2C1_5.AntiKing",
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let again = read(&f_puzzles(&puzzle, &Notes::default()).unwrap()).unwrap();
        assert!(!all_solutions(&puzzle).is_empty(), "{text}");
        assert_eq!(all_solutions(&again), all_solutions(&puzzle), "{text}");
    }
    for tokens in
        [".~R1C1_1~R1C1_2", ".NoBoxes.DisjointSets", ".StrictKropki.Pair~EIRiEI~_~R1C1~R1C2"]
    {
        assert!(f_puzzles(&iss(tokens), &Notes::default()).is_err(), "{tokens}");
    }
}

#[test]
fn a_document_has_its_notes_its_clues_in_place_and_its_drawings() {
    let solution: Grid = "1234341221434321".parse().unwrap();
    let notes = Notes {
        title: "Tiny",
        rules: "Purple is renban.",
        solution: Some(&solution),
        ..Notes::default()
    };
    let puzzle =
        ".Shape~4x4.Renban~R1C1~R1C2.LittleKiller~5~R1C2.LittleKiller~5~R4C3".parse().unwrap();
    let document: Value = serde_json::from_str(&f_puzzles(&puzzle, &notes).unwrap()).unwrap();
    assert_eq!((&document["title"], &document["solution"][4]), (&json!("Tiny"), &json!(3)));
    assert_eq!(document["line"][0]["lines"], json!([["R1C1", "R1C2"]]));
    let clue = |at: usize| {
        ["cell", "direction"].map(|name| document["littlekillersum"][at][name].as_str().unwrap())
    };
    assert_eq!([clue(0), clue(1)], [["R0C3", "DL"], ["R5C2", "UR"]]);
}

#[test]
fn prose_is_passed_over_only_if_it_could_not_change_the_solution() {
    let solution: Grid = "1234341221434321".parse().unwrap();
    let written = |text: &str, notes: &Notes| -> Value {
        serde_json::from_str(&f_puzzles(&text.parse().unwrap(), notes).unwrap()).unwrap()
    };
    let refusal = |document: &Value| read(&document.to_string()).err().map(|it| it.to_string());
    let pinned = ".Shape~4x4.~R1C1_1~R1C2_2~R1C3_3~R2C1_3~R2C3_1~R3C1_2~R3C2_1~R3C3_4";
    for (text, sign) in [
        (pinned, None),
        (".Shape~4x4.~R1C1_1", Some("several solutions")),
        (".Shape~4x4.Cage~2~R1C1~R1C2", Some("no solution")),
    ] {
        let mut document = written(text, &Notes { rules: "Sudoku.", ..Notes::default() });
        assert_eq!(refusal(&document), None, "our own prose adds nothing");
        document.as_object_mut().unwrap().remove("allRulesStated");
        document["ruleset"] = "Grey cells are odd.".into();
        match (refusal(&document), sign) {
            (Some(refusal), Some(sign)) => assert!(refusal.contains(sign), "{refusal}"),
            (refusal, sign) => assert_eq!(refusal.as_deref(), sign),
        }
        document["ruleset"] = " ".into();
        assert_eq!(refusal(&document), None);
    }
    let notes = Notes { solution: Some(&solution), ..Notes::default() };
    assert_eq!(refusal(&written(pinned, &notes)), None);
    // The cage holds a product.
    let refusal = refusal(&written(".Shape~4x4.Cage~6~R1C2~R1C3", &notes)).unwrap();
    assert!(refusal.contains("its own `solution` breaks them"), "{refusal}");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let (line, cells) = (json!([{ "lines": [["R1C1", "R1C2"]] }]), json!(["R1C1", "R1C2"]));
    let documents = [
        (json!({ "nestedloops": line }), "`nestedloops`"),
        (json!({ "ruleset": "Green lines are whispers.", "line": line }), "`drawn line at R1C1`"),
        (
            json!({ "renban": [{ "lines": [["R1C1", "R1C2", "R1C3"]] }], "line": line }),
            "`drawn line at R1C1`",
        ),
        (
            json!({ "renban": line, "cage": [{ "cells": cells, "value": "DR5" }] }),
            "`drawn cage DR5 at R1C1`",
        ),
        (
            json!({ "text": [{ "cells": ["R0C1"], "value": "7", "fromConstraint": "X Sum" }] }),
            "`drawn text 7 at R0C1`",
        ),
        (json!({ "negative": ["quadruple"] }), "negative \"quadruple\""),
        (json!({ "killercage": [{ "cells": cells, "value": "<10" }] }), "a whole number"),
        (
            json!({ "killercage": [{ "cells": cells, "unique": false }] }),
            "`killercage with unique`",
        ),
        (json!({ "thermometer": [{ "cells": cells }] }), "an entry with its cells"),
        (json!({ "odd": [{ "cell": "R7C1" }] }), "a cell of the grid"),
        (json!({ "lockout": line }), "needs a number"),
        (json!({ "size": 25 }), "`25x25`"),
        (json!({ "size": 4 }), "`grid`"),
    ];
    let links = [
        ("https://sudokupad.app/sclN4Ig", "whose rules are drawings"),
        ("https://sudokupad.app/abcdefghij", "not a short one"),
        ("https://www.f-puzzles.com/?id=yabcdefg", "after `?load=`"),
        ("https://www.f-puzzles.com/?load=N4Igzglg", "a whole f-puzzles link"),
    ];
    let documents = documents.map(|(keys, name)| (document(keys).to_string(), name));
    for (text, name) in documents.into_iter().chain(links.map(|(link, name)| (link.into(), name))) {
        let message = read(&text).expect_err(&text).to_string();
        assert!(message.contains(name), "{message}");
    }
    let shown = read(&document(json!({ "renban": line, "line": line })).to_string());
    assert_eq!(shown.unwrap().rules()[0].kind, Kind::Renban);
}

#[test]
fn links_are_read_however_they_are_passed_on() {
    let puzzle = iss(".Thermo~R1C1~R1C2.Cage~7~R3C3~R3C4.Renban~R5C1~R6C1~R6C2.AntiKing.~R6C6_2");
    let packed =
        compress(&f_puzzles(&puzzle, &Notes { title: "Ünï?>>~", ..Notes::default() }).unwrap());
    assert!(packed.contains('+') && packed.contains('/'), "{packed}");
    for link in [
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("f-puzzles.com/?load={}", packed.replace('+', " ").trim_end_matches('=')),
        format!("https://sudokupad.app/fpuz{}?setting-nogrid=1", packed.replace('/', "%2F")),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{packed}"),
        packed.replace('/', "-"),
        puzzle.to_string(),
    ] {
        assert_eq!(read(&link).as_ref(), Ok(&puzzle), "{link}");
    }
}

#[test]
fn compression_is_that_of_lz_string() {
    // As lz-string 1.5.0 packs them.
    for (text, packed) in [
        ("", "Q==="),
        ("aaaaaaaaaa", "IY1o"),
        ("abababcabcd", "IYI1oY0gTI=="),
        ("{\"size\":9,\"title\":\"é◯🧩\"}", "N4IgzglgXgpiBcBOANCALhNAbO8QEvB70kD4NwS92QBfIA=="),
    ] {
        assert_eq!(compress(text), packed);
        assert_eq!(decompress(packed, 100).as_deref(), Some(text));
    }
    for index in 0..300 {
        let rng = &mut Rng::new(1, index);
        let (length, letters) = (rng.below(600), 1 + rng.below(6));
        let text: String =
            (0..length).map(|_| ['a', 'b', '{', 'é', '◯', '🧩'][rng.below(letters)]).collect();
        assert_eq!(decompress(&compress(&text), 2 * length), Some(text));
    }
    assert_eq!(decompress(&compress(&"a".repeat(1001)), 1000), None);
}

/// Puts something else in a place of `value`, or takes it away.
fn damage(value: &mut Value, rng: &mut Rng) {
    let mut inside: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !inside.is_empty() && rng.below(6) > 0 {
        let at = rng.below(inside.len());
        return damage(inside[at], rng);
    }
    let others = json!([
        null,
        true,
        0,
        3,
        -1,
        1.5,
        70000,
        "",
        "0",
        "R0C0",
        "R6C6",
        "R2C2",
        "R99999999999999999999C1",
        [],
        {},
        [[]],
        ["R1C1"]
    ]);
    *value = others[rng.below(17)].clone();
}

#[test]
fn damaged_documents_and_links_are_refused_or_are_sound_puzzles() {
    let (examples, mut accepted) = (examples(), 0);
    for index in 0..3000 {
        let rng = &mut Rng::new(2, index);
        let tokens: String = (0..3).map(|_| examples[rng.below(examples.len())].1).collect();
        let Ok(json) = f_puzzles(&iss(&tokens), &Notes::default()) else { continue };
        let text = if index % 5 == 0 {
            let mut packed = compress(&json);
            let at = 4 + rng.below(packed.len() - 4);
            packed.replace_range(at..=at, ["", "A", "/", "zz"][rng.below(4)]);
            packed
        } else {
            let mut document = serde_json::from_str(&json).unwrap();
            damage(&mut document, rng);
            document.to_string()
        };
        if let Ok(puzzle) = read(&text) {
            accepted += 1;
            assert_eq!(read(&puzzle.to_string()), Ok(puzzle), "{text}");
        }
    }
    assert!((100..2000).contains(&accepted), "{accepted}");
}
