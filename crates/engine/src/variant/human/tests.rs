//! Steps are held against the solution, under every kind of rule.

use super::patterns::transposed;
use super::{Level, Pad, Sheet, Step, Technique, explain, level, next_digit};
use crate::variant::solver::{Set, is_open, members};
use crate::variant::tests::random;
use crate::variant::{Family, Grid, Kind, Puzzle, Recipe, Rule, Size, generate, solve};
use crate::{Budget, Rng};

fn only_solution(puzzle: &Puzzle) -> Option<Grid> {
    let found = solve(puzzle, 2, &Budget::default()).unwrap();
    found.solution.filter(|_| found.count == 1)
}

/// Follows the steps of a puzzle, each of which must be true and new, and returns their techniques.
pub fn follow(puzzle: &Puzzle, solution: &Grid) -> Vec<Technique> {
    let (size, budget) = (puzzle.size(), Budget::default());
    let steps = explain(puzzle, solution, &budget).unwrap();
    let mut digits = puzzle.givens().digits().to_vec();
    for step in &steps {
        assert!(step.written.is_some() == step.removed.is_empty() && step.reason.ends_with('.'));
        if let Some((cell, digit)) = step.written {
            assert_eq!(std::mem::replace(&mut digits[size.index(cell)], digit), 0, "{puzzle}");
        }
        for &(cell, removed) in &step.removed {
            let digit = solution.digits()[size.index(cell)];
            assert_eq!(removed >> (digit - 1) & 1, 0, "{puzzle}: {}", step.reason);
        }
    }
    assert_eq!(digits, solution.digits(), "{puzzle}");
    let hardest = steps.iter().map(|step| step.technique.level()).max();
    assert_eq!(
        level(puzzle, solution, &budget).unwrap(),
        hardest.unwrap_or(Level::Easy),
        "{puzzle}"
    );
    steps.iter().map(|step| step.technique).collect()
}

#[test]
fn no_step_is_false_under_any_rule() {
    let mut rng = Rng::new(1, 0);
    for (&kind, side) in Kind::ALL.iter().flat_map(|kind| [4, 6, 6, 7].map(|side| (kind, side))) {
        let size = Size::new(side).unwrap();
        let grid = random::grid(&mut rng, size);
        let layout = random::layout(&mut rng, &grid);
        let rules = Vec::from_iter(
            (0..4).filter_map(|_| random::true_rule(&mut rng, &layout, &grid, kind)),
        );
        let with =
            |marks: &[u16]| Puzzle::new(layout.clone(), marks.to_vec(), rules.clone()).unwrap();
        let mut marks = random::marks(&mut rng, &grid, 0);
        if only_solution(&with(&marks)).is_none() {
            continue;
        }
        for _ in 0..2 * size.area() {
            let (cell, mut fewer) = (rng.below(size.area()), marks.clone());
            fewer[cell] = size.digits();
            marks = if only_solution(&with(&fewer)).is_some() { fewer } else { marks };
        }
        follow(&with(&marks), &grid);
        assert_nothing_is_overlooked(&with(&marks), &grid);
    }
}

/// Wherever work stops, a look at every house and clue must find nothing either.
fn assert_nothing_is_overlooked(puzzle: &Puzzle, solution: &Grid) {
    let (sheet, budget) =
        (Sheet::new(puzzle.layout(), puzzle.rules(), Level::Extreme), Budget::default());
    let mut pad = Pad::new(&sheet, puzzle.marks(), solution);
    for &limit in &Level::ALL[..4] {
        pad.work(limit, &budget).unwrap();
        let marks = Vec::from_iter(pad.open.iter().map(|&set| set as u16));
        let mut afresh = Pad::new(&sheet, &marks, solution);
        afresh.work(limit, &budget).unwrap();
        assert_eq!(afresh.open, pad.open, "{puzzle} at {limit:?}");
    }
}

/// A generated puzzle, and its solution.
fn made(families: &[Family], level: Level, seed: u64) -> (Puzzle, Grid) {
    let recipe = Recipe::new(Size::CLASSIC, families, Some(level)).unwrap();
    let (puzzle, _) = generate(&recipe, &mut Rng::new(seed, 0), &Budget::default()).unwrap();
    let solution = only_solution(&puzzle).unwrap();
    (puzzle, solution)
}

#[test]
fn a_house_or_clue_is_looked_at_again_when_it_changes() {
    for family in [Family::Killer, Family::Diagonal, Family::Jigsaw, Family::GreaterThan] {
        for seed in 0..3 {
            let (puzzle, solution) = made(&[family], Level::Expert, seed);
            assert_nothing_is_overlooked(&puzzle, &solution);
        }
    }
}

#[test]
fn houses_that_share_a_bit_are_all_searched() {
    // Any cells of a solution that hold every digit can be a house.
    let ((puzzle, solution), mut rng) = (made(&[Family::Diagonal], Level::Easy, 1), Rng::new(3, 0));
    let (size, digits) = (puzzle.size(), solution.digits());
    let mut house = |_| {
        let cells = (1..=9).filter_map(|digit| {
            size.cells().filter(|&cell| digits[size.index(cell)] == digit).nth(rng.below(9))
        });
        Rule::new(Kind::ExtraRegion, cells.collect())
    };
    let rules = Vec::from_iter((0..60).map(&mut house));
    let sheet = Sheet::new(puzzle.layout(), &rules, Level::Easy);
    assert_eq!(sheet.houses.len(), 87);
    for number in 0..87 {
        // Every cell of the house but the first lacks that cell's digit.
        let (house, mut marks) = (&sheet.houses[number], vec![size.digits(); 81]);
        let digit = 1 << (digits[usize::from(house[0])] - 1);
        house[1..].iter().for_each(|&cell| marks[usize::from(cell)] ^= digit);
        let mut pad = Pad::new(&sheet, &marks, &solution);
        pad.work(Level::Easy, &Budget::default()).unwrap();
        assert_eq!(pad.open[usize::from(house[0])], digit.into(), "{number}");
    }
}

/// Whether four rounds of singles over the whole grid come to a dead end.
fn dies_soon(sheet: &Sheet, mut open: Vec<Set>) -> bool {
    (0..4).any(|_| {
        let before = open.clone();
        for (cell, &digit) in before.iter().enumerate().filter(|it| !is_open(*it.1)) {
            sheet.peers[cell].for_each(|peer| open[usize::from(peer)] &= !digit);
        }
        for (house, place) in
            sheet.houses.iter().flat_map(|it| (0..9).map(move |place| (it, place)))
        {
            let cells = house.iter().map(|&cell| usize::from(cell));
            match Vec::from_iter(cells.filter(|&cell| before[cell] >> place & 1 == 1))[..] {
                [] => return true,
                [only] => open[only] &= 1 << place,
                _ => {}
            }
        }
        open.contains(&0)
    })
}

#[test]
fn a_short_chain_takes_just_the_candidates_that_plain_rounds_refute() {
    let (budget, mut counts) = (Budget::default(), [0; 2]);
    for seed in 0..6 {
        let (puzzle, solution) = made(&[Family::Diagonal], Level::Expert, seed);
        let sheet = Sheet::new(puzzle.layout(), puzzle.rules(), Level::Extreme);
        let mut stuck = Pad::new(&sheet, puzzle.marks(), &solution);
        assert_eq!(stuck.work(Level::Hard, &budget), Ok(None));
        let marks = Vec::from_iter(stuck.open.iter().map(|&set| set as u16));
        for cell in stuck.blanks().into_iter().map(usize::from) {
            for digit in members(stuck.open[cell]).map(|place| 1 << place) {
                let (mut pad, mut supposed) =
                    (Pad::new(&sheet, &marks, &solution), stuck.open.clone());
                pad.pinned.fill(Set::MAX);
                (pad.pinned[cell], supposed[cell]) = (!digit, digit);
                let is_refuted = dies_soon(&sheet, supposed);
                assert_eq!(pad.chain(Technique::ShortChain, &budget), Ok(is_refuted), "{puzzle}");
                counts[usize::from(is_refuted)] += 1;
            }
        }
    }
    assert!(counts[0] > 50 && counts[1] > 50, "{counts:?}");
}

#[test]
fn transposing_exchanges_places_and_members() {
    let mut rng = Rng::new(2, 0);
    for _ in 0..100 {
        let sets: [Set; 16] = std::array::from_fn(|_| rng.below(1 << 16) as Set);
        let places = |member| (0..16).map(|at| (sets[at] >> member & 1) << at).sum::<Set>();
        assert_eq!(transposed(&sets), std::array::from_fn(places));
    }
}

#[test]
fn a_hint_leaves_out_the_steps_that_its_digit_does_not_need() {
    // The cage comes first and narrows its cells, but the digit follows from the thermometer alone.
    let text =
        ".Shape~4x4.Cage~7~R2C1~R3C1.Thermo~R1C1~R1C2~R1C3~R1C4.V~R3C3~R3C4.Cage~5~R2C2~R3C2";
    let puzzle: Puzzle = text.parse().unwrap();
    let solution = only_solution(&puzzle).unwrap();
    let all = explain(&puzzle, &solution, &Budget::default()).unwrap();
    assert!(
        all[0].reason.starts_with("The killer cage 7")
            && all[1].reason.starts_with("The thermometer")
    );
    let hint = next_digit(&puzzle, &solution, &Budget::default()).unwrap();
    let said = Vec::from_iter(hint.iter().map(|step| &*step.reason));
    assert_eq!(said, [&all[1].reason, "1 is the only digit left for R1C1."]);
}

#[test]
fn a_hint_fails_without_any_one_of_its_steps() {
    let (budget, mut longest) = (Budget::default(), 0);
    for (family, seed) in [Family::Killer, Family::Kropki]
        .into_iter()
        .flat_map(|it| (0..4).map(move |seed| (it, seed)))
    {
        let (puzzle, solution) = made(&[family], Level::Medium, seed);
        let sheet = Sheet::new(puzzle.layout(), puzzle.rules(), Level::Extreme);
        let shows_a_digit = |steps: &[Step]| {
            let mut pad = Pad::new(&sheet, puzzle.marks(), &solution);
            (pad.goals, pad.pinned) = (pad.blanks, vec![Set::MAX; 81]);
            for &(cell, removed) in steps.iter().flat_map(|step| &step.removed) {
                pad.pinned[puzzle.size().index(cell)] &= !Set::from(removed);
            }
            let limit = steps.iter().map(|step| step.technique.level()).max();
            pad.work(limit.unwrap_or(Level::Easy), &budget).unwrap().is_some()
        };
        let hint = next_digit(&puzzle, &solution, &budget).unwrap();
        let (cell, digit) = hint[hint.len() - 1].written.unwrap();
        assert!(shows_a_digit(&hint) && digit == solution.digits()[puzzle.size().index(cell)]);
        for gone in 0..hint.len() - 1 {
            assert!(!shows_a_digit(&[&hint[..gone], &hint[gone + 1..]].concat()), "{puzzle}");
        }
        longest = longest.max(hint.len());
    }
    assert!(longest > 3);
}

#[test]
fn steps_are_sentences() {
    let text = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1.~R3C2_1.V~R3C3~R3C4";
    let puzzle: Puzzle = text.parse().unwrap();
    let steps = explain(&puzzle, &only_solution(&puzzle).unwrap(), &Budget::default()).unwrap();
    let said = Vec::from_iter(steps.iter().take(2).map(|step| &*step.reason));
    let bounds = "The thermometer at R1C1 bounds each of its cells by the others. \
                  So R1C1 is 1; R1C2 is 2; R1C3 is 3; R1C4 is 4.";
    assert_eq!(said, [bounds, "1 is the only digit left for R1C1."]);
}
