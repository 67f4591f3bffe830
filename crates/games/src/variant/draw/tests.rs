//! Marks that want the same place must not cover each other.

use super::{in_doubt, picture};

/// The middle and the radius of each circle of a picture, and of each text with what it says.
fn marks(puzzle: &str) -> Vec<(String, [f64; 3])> {
    let svg = picture(&puzzle.parse().unwrap(), None).render("", false);
    let mark = |element: &str| {
        let number = |name: &str| -> f64 {
            element
                .split(&format!(" {name}=\""))
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap()
                .parse()
                .unwrap()
        };
        match element.split(' ').next()? {
            "circle" => Some((String::new(), ["cx", "cy", "r"].map(number))),
            "text" => {
                let [x, y, size] = ["x", "y", "font-size"].map(number);
                Some((element.split('>').nth(1)?.to_owned(), [x, y - 0.35 * size, 0.6 * size]))
            }
            _ => None,
        }
    };
    svg.split('<').filter_map(mark).collect()
}

#[track_caller]
fn assert_apart(marks: &[(String, [f64; 3])]) {
    for (at, (_, [x, y, radius])) in marks.iter().enumerate() {
        for (_, other) in &marks[..at] {
            assert!((x - other[0]).hypot(y - other[1]) >= radius + other[2], "{marks:?}");
        }
    }
}

#[test]
fn the_marks_of_one_side_stand_apart() {
    let tokens =
        [".WhiteDot~R1C1~R1C2", ".BlackDot~R1C2~R1C1", ".GreaterThan~R1C1~R1C2", ".V~R1C1~R1C2"];
    for count in 1..=tokens.len() {
        let mut circles = marks(&tokens[..count].concat());
        circles.retain(|mark| mark.0.is_empty());
        assert_eq!(circles.len(), count);
        assert_apart(&circles);
    }
}

#[test]
fn any_clues_of_one_spot_stand_apart() {
    // Each stands above R1C3.
    let tokens = [".Sandwich~11~C3", ".XSum~C3~22~", ".Skyscraper~C3~3~", ".LittleKiller~14~R1C2"];
    for chosen in 1..1usize << tokens.len() {
        let chosen = Vec::from_iter((0..tokens.len()).filter(|at| chosen >> at & 1 == 1));
        let mut texts = marks(&String::from_iter(chosen.iter().map(|&at| tokens[at])));
        texts.retain(|mark| !mark.0.is_empty());
        assert_eq!(texts.len(), chosen.len());
        assert!(
            texts
                .iter()
                .all(|(_, [x, y, _])| (156.0..208.0).contains(x) && (0.0..52.0).contains(y))
        );
        assert_apart(&texts);
    }
}

#[test]
fn quadruples_of_one_corner_share_a_circle() {
    let texts = marks(".Quad~R1C1~1~2.Quad~R1C1~2~2~5").into_iter().map(|mark| mark.0);
    assert_eq!(Vec::from_iter(texts), ["", "1 2", "2 5"]);
}

#[test]
fn a_little_killer_of_one_cell_is_drawn() {
    let marks = marks(".LittleKiller~7~R9C1");
    let [(text, [x, y, _])] = &marks[..] else { panic!("{marks:?}") };
    assert_eq!((&**text, (x / 52.0) as u8, (y / 52.0) as u8), ("7", 0, 8));
}

#[test]
fn an_odd_cell_under_a_bulb_is_listed() {
    let listed = |thermometer: &str| {
        let puzzle = format!(".~R1C1_1_3_5_7_9.Thermo~{thermometer}").parse().unwrap();
        Vec::from_iter(in_doubt(&puzzle).map(|rule| rule.kind.name()))
    };
    assert!(
        listed("R1C1~R1C2").contains(&"odd cell") && listed("R1C2~R1C1").contains(&"thermometer")
    );
    assert!(listed("R2C1~R2C2").is_empty());
}

#[test]
fn lines_that_meet_are_listed_unless_they_only_share_their_start() {
    for (puzzle, listed) in [
        (".Thermo~R2C1~R2C2~R2C3.Thermo~R3C3~R2C3", 2),
        (".Thermo~R2C1~R2C2.Thermo~R3C3~R2C3~R2C2", 2),
        (".Thermo~R2C1~R2C2.Arrow~R2C1~R3C1~R4C1", 2),
        (".Arrow~R2C1~R2C2~R2C3.Arrow~R3C2~R2C2~R1C2", 2),
        (".Thermo~R2C1~R2C2.Thermo~R2C1~R3C1", 0),
        (".Thermo~R2C1~R2C2.Arrow~R3C1~R3C2~R3C3.Diagonal~1", 0),
    ] {
        assert_eq!(in_doubt(&puzzle.parse().unwrap()).count(), listed, "{puzzle}");
    }
}
