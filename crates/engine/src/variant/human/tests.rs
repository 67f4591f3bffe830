//! Steps are held against the solution, under every kind of rule.

use super::{Level, Technique, explain, level};
use crate::variant::tests::random;
use crate::variant::{Grid, Kind, Puzzle, Size, solve};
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
    }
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
