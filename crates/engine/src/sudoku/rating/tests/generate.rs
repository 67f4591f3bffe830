//! Puzzles to order.

use std::collections::BTreeSet;

use super::*;
use crate::sudoku::Symmetry;

fn requests() -> Vec<Request> {
    let any = Request::default;
    let levels = Level::ALL.iter().map(|&level| Request { level: Some(level), ..any() });
    let others = [
        any(),
        Request { symmetry: Symmetry::HalfTurn, ..any() },
        Request { ratings: Rating(10)..=Rating(10), ..any() },
        Request { ratings: Rating(30)..=Rating(34), symmetry: Symmetry::Mirror, ..any() },
        Request { technique: Some(Technique::XWing), level: Some(Level::Hard), ..any() },
        Request { technique: Some(Technique::Bug), symmetry: Symmetry::Diagonal, ..any() },
        Request { clues: 17..=23, ..any() },
        Request { clues: 26..=40, minimal: true, ..any() },
        Request { clues: 36..=36, level: Some(Level::Extreme), ..any() },
        Request { clues: 44..=50, symmetry: Symmetry::QuarterTurn, ..any() },
    ];
    levels.chain(others).collect()
}

#[test]
fn puzzles_meet_their_requests_and_share_no_solution() {
    let (budget, mut solutions) = (Budget::default(), BTreeSet::new());
    for request in requests() {
        let puzzles = generate(&request, 1, 0..4, &budget).unwrap();
        assert_eq!(puzzles.len(), 4);
        for puzzle in puzzles {
            let found = rate(&puzzle, &budget).unwrap();
            assert!(request.ratings.contains(&found.rating), "{request:?}");
            assert!(request.level.is_none_or(|level| level == found.level()), "{request:?}");
            assert!(
                request.technique.is_none_or(|it| found.techniques.contains(it)),
                "{request:?}"
            );
            assert!(request.clues.contains(&puzzle.clues()), "{request:?}");
            for cell in (0..81).filter(|&cell| request.minimal && puzzle.cells()[cell] != 0) {
                assert_eq!(rate(&puzzle.with(cell, 0), &budget), Err(RateError::SeveralSolutions));
            }
            let is_given = |row: usize, column: usize| puzzle.cells()[9 * row + column] != 0;
            for (row, column) in (0..81).map(|cell| (cell / 9, cell % 9)) {
                let twin = match request.symmetry {
                    Symmetry::None => is_given(row, column),
                    Symmetry::HalfTurn => is_given(8 - row, 8 - column),
                    Symmetry::QuarterTurn => is_given(column, 8 - row),
                    Symmetry::Mirror => is_given(row, 8 - column),
                    Symmetry::Diagonal => is_given(column, row),
                };
                assert_eq!(is_given(row, column), twin, "{request:?}");
            }
            assert!(solutions.insert(solution_of(&puzzle)), "{request:?}");
        }
    }
}

#[test]
fn a_puzzle_depends_on_its_request_seed_and_number_alone() {
    let budget = Budget::default();
    let request = Request { level: Some(Level::Expert), clues: 30..=32, ..Request::default() };
    let together = generate(&request, 9, 0..6, &budget).unwrap();
    let patient = Request { tries: u64::MAX, ..request.clone() };
    assert_eq!(generate(&patient, 9, 4..6, &budget).unwrap(), together[4..]);
    assert_ne!(generate(&request, 10, 4..6, &budget).unwrap(), together[4..]);
}

#[test]
fn requests_that_cannot_be_met_end() {
    use GenerateError::*;
    let any = Request::default;
    let hopeless = [
        (Request { ratings: Rating(50)..=Rating(40), ..any() }, ImpossibleRating),
        (Request { ratings: Rating(18)..=Rating(19), ..any() }, ImpossibleRating),
        (
            Request { ratings: Rating(70)..=Rating(80), level: Some(Level::Easy), ..any() },
            ImpossibleRating,
        ),
        (
            Request { technique: Some(Technique::Bug), level: Some(Level::Hard), ..any() },
            ImpossibleRating,
        ),
        (Request { technique: Some(Technique::DirectClaiming), ..any() }, ImpossibleRating),
        (
            Request { shape: Some(Shape::XyChain), level: Some(Level::Expert), ..any() },
            ImpossibleRating,
        ),
        (Request { clues: 0..=16, ..any() }, ImpossibleClues),
        (Request { clues: 81..=99, ..any() }, ImpossibleClues),
        (Request { clues: 26..=27, symmetry: Symmetry::QuarterTurn, ..any() }, ImpossibleClues),
        (Request { clues: 17..=17, tries: 50, ..any() }, TooRare(50)),
        (Request { clues: 75..=80, level: Some(Level::Extreme), tries: 50, ..any() }, TooRare(50)),
    ];
    for (request, error) in hopeless {
        assert_eq!(generate(&request, 1, 0..2, &Budget::default()), Err(error), "{request:?}");
        assert_eq!(request.check().is_ok(), error == TooRare(50));
    }
    let late = Budget::default().with_timeout(Duration::ZERO);
    assert_eq!(generate(&any(), 1, 0..1, &late), Err(Stopped(Stop::Time)));
}
