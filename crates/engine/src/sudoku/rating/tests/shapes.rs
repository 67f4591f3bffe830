//! Each shape against its definition, and each of its sentences against the candidates. Nothing here is
//! shared with the code that recognises or tells them.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

type Cells = Vec<usize>;

fn row(cell: usize) -> usize {
    cell / 9
}

fn column(cell: usize) -> usize {
    cell % 9
}

fn block(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

type Kind = fn(usize) -> usize;
const KINDS: [(&str, Kind); 3] = [("row", row), ("column", column), ("box", block)];

fn sees(a: usize, b: usize) -> bool {
    a != b && KINDS.iter().any(|(_, kind)| kind(a) == kind(b))
}

struct Marks(Vec<Candidate>);

impl Marks {
    fn digits(&self, cell: usize) -> Vec<u8> {
        self.0.iter().filter(|it| it.cell == cell).map(|it| it.digit).collect()
    }

    fn places(&self, digit: u8, house: &[usize]) -> Cells {
        house.iter().copied().filter(|&cell| self.digits(cell).contains(&digit)).collect()
    }

    fn are_alone(&self, digit: u8, a: usize, b: usize, kind: Kind) -> bool {
        let house = Vec::from_iter((0..81).filter(|&cell| kind(cell) == kind(a)));
        self.places(digit, &house) == sorted(&[a, b])
    }
}

fn sorted<T: Ord + Copy>(items: &[T]) -> Vec<T> {
    BTreeSet::from_iter(items.iter().copied()).into_iter().collect()
}

/// The name of a chain through these candidates.
fn chain_name(marks: &Marks, nodes: &[Candidate]) -> Option<Shape> {
    let (digit, cells) = (nodes[0].digit, Vec::from_iter(nodes.iter().map(|it| it.cell)));
    if nodes.iter().any(|it| it.digit != digit) {
        let is_cell =
            |it: &[Candidate]| it[0].cell == it[1].cell && marks.digits(it[0].cell).len() == 2;
        let is_link = |it: &[Candidate]| it[0].digit == it[1].digit && sees(it[0].cell, it[1].cell);
        let is_xy = nodes.chunks(2).all(is_cell) && nodes[1..].chunks_exact(2).all(is_link);
        return (is_xy && nodes[nodes.len() - 1].digit == digit).then_some(Shape::XyChain);
    }
    let [a, b, c, d] = cells[..] else { return None };
    let links =
        |one, other| marks.are_alone(digit, a, b, one) && marks.are_alone(digit, c, d, other);
    let tower = |along, across: Kind| {
        links(along, along) && across(b) == across(c) && across(a) != across(d)
    };
    let in_box = cells.iter().filter(|&&cell| block(cell) == block(b));
    if tower(row, column) || tower(column, row) {
        Some(Shape::Skyscraper)
    } else if (links(row, column) || links(column, row)) && in_box.eq(&[b, c]) {
        Some(Shape::TwoStringKite)
    } else {
        let are_links = KINDS.iter().any(|one| KINDS.iter().any(|other| links(one.1, other.1)));
        (are_links && sees(b, c)).then_some(Shape::TurbotFish)
    }
}

/// The type of a rectangle, by its corners' candidates and by where it removes which.
fn rectangle_name(marks: &Marks, corners: &[usize], removed: &[Candidate]) -> Shape {
    let (floor, roof): (Cells, Cells) =
        corners.iter().partition(|&&it| marks.digits(it).len() == 2);
    let pair = marks.digits(floor[0]);
    let extras = roof.iter().flat_map(|&it| marks.digits(it)).filter(|it| !pair.contains(it));
    match (&roof[..], BTreeSet::from_iter(extras).len()) {
        ([_], _) => Shape::UniqueRectangle1,
        _ if removed.iter().all(|it| roof.contains(&it.cell)) => Shape::UniqueRectangle4,
        (&[a, b], 1) if row(a) == row(b) || column(a) == column(b) => Shape::UniqueRectangle2,
        (_, 1) => Shape::UniqueRectangle5,
        _ => Shape::UniqueRectangle3,
    }
}

/// A clause, with `C`, `D` and `H` for each of its lists of cells, its lists of digits, and its house.
#[derive(Debug, Default)]
struct Clause {
    form: String,
    cells: Cells,
    digits: Vec<u8>,
    house: Cells,
}

fn clause(text: &str) -> Clause {
    let (mut found, mut form) = (Clause::default(), Vec::new());
    let mut words = text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let kind = KINDS.iter().find(|(name, _)| *name == word);
        let sign = match (word.as_bytes(), kind) {
            (&[b'r', r, b'c', c], _) => {
                found.cells.push(usize::from(9 * (r - b'1') + c - b'1'));
                "C"
            }
            (&[digit @ b'1'..=b'9'], _) => {
                found.digits.push(digit - b'0');
                "D"
            }
            (_, Some((_, kind))) => {
                let number: usize = words.next().unwrap().parse().unwrap();
                found.house = (0..81).filter(|&cell| kind(cell) + 1 == number).collect();
                "H"
            }
            (b"and" | b"or", _) => continue,
            _ => word,
        };
        if form.last() != Some(&sign) {
            form.push(sign);
        }
    }
    Clause { form: form.join(" "), ..found }
}

/// Whether each clause of `text` holds, given the candidates, the clauses before it and the solution.
fn is_true(text: &str, marks: &Marks, solution: &Grid) -> bool {
    let value = |cell: usize| solution.cells()[cell];
    // The strong links that have been stated, the cells that the last claim was about, and the rectangle.
    let (mut links, mut subject, mut corners, mut pair) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let parts = text.trim_end_matches('.').split(". ").flat_map(|sentence| sentence.split(", so "));
    parts.map(clause).all(|Clause { form, cells, digits, house }| {
        let roof = Vec::from_iter(corners.iter().copied().filter(|&it| marks.digits(it) != pair));
        let extras = roof.iter().flat_map(|&it| marks.digits(it)).filter(|it| !pair.contains(it));
        let extras = sorted(&Vec::from_iter(extras));
        let holds = |cell: &usize| digits.contains(&value(*cell));
        match &*form {
            "Skyscraper on D"
            | "Two-string kite on D"
            | "Turbot fish on D"
            | "Unique rectangle type D" => true,
            "The D of H is in C" => {
                links.extend(&cells);
                subject.clone_from(&cells);
                marks.places(digits[0], &house) == sorted(&cells)
            }
            "C share H" => {
                subject.clone_from(&cells);
                cells == links[1..3] && cells.iter().all(|cell| house.contains(cell))
            }
            "they are not both D" => !subject.iter().all(holds),
            _ if form.starts_with("XY-chain through") => {
                links = cells.iter().flat_map(|&cell| [cell, cell]).collect();
                pair.clone_from(&digits);
                cells
                    .iter()
                    .zip(digits.chunks(2))
                    .all(|(&cell, own)| marks.digits(cell) == sorted(own))
            }
            _ if form.starts_with("If C is not D then C is D") => {
                // Each digit is its cell's other one, and is the first of the next cell.
                digits[0] == pair[0]
                    && digits[1..].iter().eq(pair.iter().skip(1).step_by(2))
                    && pair[1..].chunks_exact(2).all(|it| it[0] == it[1])
                    && pair[0] == pair[pair.len() - 1]
                    && cells[1..].iter().eq(links.iter().step_by(2))
                    && cells[1..].array_windows().all(|&[a, b]| sees(a, b))
            }
            _ if form.starts_with("If C is not D then C is") => {
                form.ends_with(&format!(
                    "then C is{}",
                    " C is not C is".repeat(cells.len() / 2 - 1)
                )) && cells == links
                    && cells[1..].chunks_exact(2).all(|it| sees(it[0], it[1]))
            }
            "One of C is therefore D" => {
                subject.clone_from(&cells);
                cells == [links[0], links[links.len() - 1]] && cells.iter().any(holds)
            }
            "C sees both" | "C see both" | "C sees all three" | "C see all three" => {
                let ends = std::mem::replace(&mut subject, cells.clone());
                form.contains("both") == (ends.len() == 2)
                    && cells.iter().all(|&cell| ends.iter().all(|&end| sees(end, cell)))
            }
            "it is not D" | "they are not D" => !subject.iter().any(holds),
            "That leaves C as the only place for D in H" => {
                let places = marks.places(digits[0], &house);
                places == sorted(&[cells[0], subject[0]]) && holds(&cells[0])
            }
            "C cannot all be D the two could be exchanged for a second solution" => {
                (corners, pair) = (cells.clone(), digits.clone());
                let spans =
                    |kind: Kind| BTreeSet::from_iter(cells.iter().map(|&it| kind(it))).len();
                cells.len() == 4
                    && KINDS.iter().all(|it| spans(it.1) == 2)
                    && digits.iter().all(|&digit| marks.places(digit, &cells) == cells)
                    && !cells.iter().all(holds)
            }
            "Only C has another candidate" => cells == roof,
            "Their only other candidate is D" => digits == extras,
            "one of C is D" | "So one of C is D" => {
                subject.clone_from(&cells);
                cells == roof && digits == extras && cells.iter().any(holds)
            }
            "So at most one of C is D" => {
                cells == roof && digits == pair && !cells.iter().all(holds)
            }
            _ if form.starts_with("With C that cell makes a") => {
                let all = [&cells[..], &roof].concat();
                let is_own = |it: &u8| digits.contains(it);
                let is_subset = match form.contains("naked") {
                    true => {
                        extras.iter().all(is_own)
                            && cells.iter().all(|&it| marks.digits(it).iter().all(is_own))
                    }
                    false => digits.iter().all(|&digit| {
                        let among = if pair.contains(&digit) { &all } else { &cells };
                        marks.places(digit, &house).iter().all(|it| among.contains(it))
                    }),
                };
                is_subset
                    && digits.len() == cells.len() + 1
                    && form.contains(["pair", "triple", "quad"][digits.len() - 2])
                    && all.iter().all(|cell| house.contains(cell))
            }
            _ if form.ends_with("D in the other would complete the pattern") => {
                subject == roof && pair.contains(&digits[0]) && !roof.iter().any(holds)
            }
            "C is not D" | "C are not D" => !cells.iter().any(holds),
            // Cells that lose different digits, which other tests hold to the solution.
            _ if form.starts_with("C is not D") || form.starts_with("C are not D") => true,
            _ => panic!("nothing checks `{form}`, in {text}"),
        }
    })
}

/// The steps of the usual solves, and of some puzzles that were asked to have each shape.
fn steps_and_solutions() -> Vec<(Step, Grid)> {
    let mut solves = SOLVES.clone();
    for &shape in Shape::ALL {
        let request =
            Request { shape: Some(shape), ratings: Rating::MIN..=Rating(74), ..Request::default() };
        let count = if shape == Shape::UniqueRectangle5 { 1 } else { 8 };
        for puzzle in generate(&request, 1, 0..count, &Budget::default()).unwrap() {
            let (_, steps) = solves.push_mut((puzzle.clone(), steps_of(&puzzle)));
            assert!(steps.iter().any(|step| step.shape() == Some(shape)), "{shape}: {puzzle}");
        }
    }
    let with_solution = |(puzzle, steps): (Grid, Vec<Step>)| {
        let solution = solution_of(&puzzle);
        steps.into_iter().map(move |step| (step, solution.clone()))
    };
    solves.into_iter().flat_map(with_solution).collect()
}

#[test]
fn each_shape_fits_its_definition_and_each_of_its_claims_is_true() {
    let (mut seen, mut spoilt, mut caught) = (BTreeMap::new(), 0, 0);
    for (step, solution) in steps_and_solutions() {
        let (marks, picture, text) =
            (Marks(step.candidates().collect()), step.picture(), step.to_string());
        let expected = match step.technique() {
            Technique::UniqueRectangle => {
                Some(rectangle_name(&marks, &picture.cells, &Vec::from_iter(step.eliminations())))
            }
            Technique::XChain => chain_name(&marks, &picture.chain),
            Technique::ForcingChain => {
                // A chain that places a digit may be read from either side of it.
                let path = Vec::from_iter(step.branches()[0].iter().map(|it| it.candidate));
                let last = path.len() - 1;
                let readings = match step.placements().next() {
                    None => vec![(0, &path[1..last])],
                    Some(_) => vec![(1, &path[2..]), (last - 1, &path[..last - 1])],
                };
                let mut fits =
                    readings.into_iter().filter(|(victim, it)| path[*victim].digit == it[0].digit);
                fits.find_map(|(_, nodes)| chain_name(&marks, nodes))
            }
            _ => None,
        };
        assert_eq!(step.shape(), expected, "{}: {text}", step.grid());
        assert!(
            expected.is_some()
                || step.technique() != Technique::XChain
                || step.rating() > Rating(66)
        );
        if expected.is_none() && step.technique() != Technique::XChain {
            continue;
        }
        if let Some(shape) = expected {
            assert!(
                shape.technique() == step.technique() && shape.lowest_rating() <= step.rating()
            );
            assert!(text.to_lowercase().starts_with(&shape.title().to_lowercase()), "{text}");
        }
        assert!(is_true(&text, &marks, &solution), "{}: {text}", step.grid());
        *seen.entry(expected).or_insert(0) += 1;

        // The check notices a wrong cell.
        let mut rows = text.match_indices(" r").map(|(at, _)| at + 2);
        let at = rows.find(|&at| text.as_bytes()[at].is_ascii_digit()).unwrap();
        let other = if &text[at..=at] == "1" { "9" } else { "1" };
        let wrong = format!("{}{other}{}", &text[..at], &text[at + 1..]);
        (spoilt, caught) = (spoilt + 1, caught + usize::from(!is_true(&wrong, &marks, &solution)));
    }
    assert_eq!((seen.len(), caught), (Shape::ALL.len() + 1, spoilt), "{seen:?}");
}
