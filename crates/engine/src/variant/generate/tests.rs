use std::collections::BTreeSet;

use super::*;
use crate::variant::human::{self, Technique, tests::follow};
use crate::variant::plain;

fn made(
    side: usize,
    families: &[Family],
    level: Option<Level>,
    seed: u64,
) -> Result<(Puzzle, Level), GenerateError> {
    let recipe = Recipe::new(Size::new(side).unwrap(), families, level)?;
    generate(&recipe, &mut Rng::new(seed, 0), &Budget::default())
}

fn solution_of(puzzle: &Puzzle) -> Grid {
    solve(puzzle, 1, &Budget::default()).unwrap().solution.unwrap()
}

#[test]
fn each_family_comes_at_each_level_and_every_technique_but_the_last_resort_is_met() {
    let mut used = BTreeSet::new();
    for ((name, family), &wanted) in
        Family::NAMED.into_iter().flat_map(|it| Level::ALL.iter().map(move |level| (it, level)))
    {
        let (puzzle, level) = made(9, &[family], Some(wanted), 1).unwrap();
        let solution = solution_of(&puzzle);
        let found = human::level(&puzzle, &solution, &Budget::default()).unwrap();
        assert_eq!((level, found), (wanted, wanted), "{name}");
        used.extend(follow(&puzzle, &solution));
    }
    let missed = Technique::ALL.iter().filter(|&it| !used.contains(it) && *it != Technique::Cases);
    assert_eq!(Vec::from_iter(missed), [&Technique::Cases; 0]);
}

#[test]
fn no_given_can_go_at_the_level_asked_for() {
    for family in [Family::Diagonal, Family::Thermo] {
        for &wanted in &Level::ALL[..4] {
            let (puzzle, _) = made(9, &[family], Some(wanted), 6).unwrap();
            let (solution, budget) = (solution_of(&puzzle), Budget::default());
            assert_eq!(human::level(&puzzle, &solution, &budget), Ok(wanted));
            for cell in (0..81).filter(|&cell| puzzle.marks()[cell].is_power_of_two()) {
                let mut marks = puzzle.marks().to_vec();
                marks[cell] = puzzle.size().digits();
                let fewer =
                    Puzzle::new(puzzle.layout().clone(), marks, puzzle.rules().to_vec()).unwrap();
                let is_unique = solve(&fewer, 2, &budget).unwrap().count == 1;
                assert!(
                    !is_unique || human::level(&fewer, &solution, &budget).unwrap() > wanted,
                    "{fewer}"
                );
            }
        }
    }
}

#[test]
fn any_two_families_give_one_solution_by_the_plain_search() {
    let families = Family::NAMED.map(|it| it.1).into_iter().filter(|&it| it != Family::Windoku);
    for pair in families
        .clone()
        .flat_map(|a| families.clone().filter(move |&b| a <= b).map(move |b| [a, b]))
    {
        match made(6, &pair, None, 2) {
            Ok((puzzle, _)) => {
                assert_eq!(plain::solutions(&puzzle, 2, &Budget::default(), &mut drop), Ok(1))
            }
            Err(error) => assert_eq!(
                (pair, error),
                (
                    [Family::Diagonal, Family::AntiKnight],
                    GenerateError::Impossible(Size::new(6).unwrap())
                )
            ),
        }
    }
}

#[test]
fn a_jigsaw_of_any_size_has_regions_in_one_piece_that_are_not_the_boxes() {
    for side in 5..=16 {
        let (puzzle, _) = made(side, &[Family::Jigsaw], Some(Level::Easy), 3).unwrap();
        let (layout, boxed) = (puzzle.layout(), Layout::boxed(puzzle.size()));
        assert!(!layout.has_boxes() && layout.regions() != boxed.boxes());
        for region in layout.regions() {
            let mut piece = vec![region[0]];
            while let Some(&cell) = region
                .iter()
                .find(|&it| !piece.contains(it) && piece.iter().any(|at| at.is_adjacent(*it)))
            {
                piece.push(cell);
            }
            assert_eq!(piece.len(), side);
        }
        let as_boxed =
            Puzzle::with_givens(boxed.clone(), &solution_of(&puzzle), Vec::new()).unwrap();
        let keeps_boxes = solve(&as_boxed, 1, &Budget::default()).unwrap().count == 1;
        assert!(!keeps_boxes || !boxed.has_boxes() || side == 6, "{side}");
    }
}

#[test]
fn a_killer_has_no_givens_and_a_seed_gives_one_puzzle() {
    let killer = |seed| made(9, &[Family::Killer], Some(Level::Medium), seed).unwrap().0;
    assert!(killer(4) == killer(4) && killer(4) != killer(5));
    assert_eq!(killer(4).givens().digits(), [0; 81]);
    assert_eq!(killer(4).rules().iter().map(Rule::value).sum::<i32>(), 9 * 45);
}

#[test]
fn what_cannot_be_made_is_refused() {
    let seven = Size::new(7).unwrap();
    assert_eq!(made(7, &[Family::Killer], None, 1), Err(GenerateError::NoBoxes(seven)));
    assert_eq!(made(6, &[Family::Windoku], None, 1), Err(GenerateError::NoWindows));
    assert_eq!(made(4, &[Family::Diagonal], Some(Level::Extreme), 1), Err(GenerateError::TooRare));
}
