use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use super::plain::{self, Pawns};
use super::record::Record;
use super::space::Space;
use super::word::Word;
use super::*;
use crate::{Budget, Rng, Stop};

pub(super) const RULES: [Jumps; 2] = [Jumps::Short, Jumps::Long];

pub(super) fn pawns(position: &Position) -> Pawns {
    position.pawns().iter().copied().collect()
}

/// A position with a size in `sizes` and at most `most` pawns.
pub(super) fn random(seed: u64, sizes: &[usize], most: usize) -> Position {
    let mut rng = Rng::new(seed, 0);
    let size = sizes[rng.below(sizes.len())];
    let count = 1 + rng.below(most.min(size * size));
    scatter(&mut rng, size, count, RULES[seed as usize % 2]).unwrap()
}

/// The moves from every position to the nearest of `sources`, by plain breadth-first search.
pub(super) fn distances(rules: &Position, sources: Vec<Pawns>) -> BTreeMap<Pawns, usize> {
    let mut found = BTreeMap::from_iter(sources.iter().map(|pawns| (pawns.clone(), 0)));
    let mut open = VecDeque::from(sources);
    while let Some(pawns) = open.pop_front() {
        let depth = found[&pawns] + 1;
        for child in plain::moves(rules, &pawns).into_iter().map(|it| plain::play(&pawns, it)) {
            found.entry(child).or_insert_with_key(|child| {
                open.push_back(child.clone());
                depth
            });
        }
    }
    found
}

/// Every position of some pawns on some board, with the length of its shortest game.
pub(super) fn every_position(size: usize, count: usize, jumps: Jumps) -> Vec<(Position, usize)> {
    let rules = scatter(&mut Rng::new(0, 0), size, count, jumps).unwrap();
    let mut tidy = vec![Pawns::new()];
    for square in Square::all(size).filter(|square| square.distance() <= rules.rim()) {
        tidy.extend(Vec::from_iter(tidy.iter().map(|pawns| pawns | &Pawns::from([square]))));
    }
    let position = |pawns: &Pawns| rules.with_pawns(&Vec::from_iter(pawns.iter().copied()));
    let least = rules.least_dissatisfaction();
    tidy.retain(|pawns| pawns.len() == count && position(pawns).dissatisfaction() == least);
    distances(&rules, tidy).iter().map(|(pawns, &moves)| (position(pawns), moves)).collect()
}

/// The length and final dissatisfaction of a game, which must be legal and add up.
#[track_caller]
pub(super) fn checked(position: &Position, game: &Game) -> (usize, u32) {
    let end = check::replay(position, &game.moves).unwrap();
    assert_eq!((end.dissatisfaction, end.is_tidy), (game.dissatisfaction, game.is_complete));
    (game.moves.len(), game.dissatisfaction)
}

#[test]
fn the_reference_start() {
    assert_eq!((term(1, 992), term(1, 9992), tidy(1000)), (51_997, 45_024, 28_820));
    let (squares, pi) = draws(1, 15, 20).unwrap();
    assert_eq!((pi, squares[19]), (23, Square::new(12, 3)));
    let position = start(1, 15, 20, Jumps::Short).unwrap();
    assert_eq!(position.dissatisfaction(), 312);
    let pawns = pawns(&position);
    assert_eq!(plain::reach(&position, &pawns, squares[0]).len(), 4);
    assert_eq!(plain::moves(&position, &pawns).len(), 78);
    let best = plain::best_move(&position, &pawns, Order::Distance);
    assert_eq!(best, Some((Square::new(9, 14), Square::new(7, 12))));
}

#[test]
fn the_reference_games() {
    let budget = &Budget::default();
    let table =
        [[(138, 66), (130, 72), (143, 65), (121, 70)], [(81, 66), (70, 66), (84, 65), (59, 66)]];
    for (jumps, expected) in RULES.into_iter().zip(table) {
        let position = &start(1, 15, 20, jumps).unwrap();
        let d = d(position, 1_000_000, budget).map(Option::unwrap);
        let games = [a(position, budget), b(position, budget), c(position, budget), d];
        assert_eq!(games.map(|game| checked(position, &game.unwrap())), expected);
    }
    for (u0, fewest) in [(1, 5), (12_345, 6)] {
        let solution = optimal(&start(u0, 4, 6, Jumps::Short).unwrap(), budget).unwrap();
        assert_eq!((solution.game.moves.len(), solution.lower_bound), (fewest, fewest));
    }
}

#[test]
fn tidy_is_the_least_on_this_board() {
    for count in 1..=300 {
        let position = scatter(&mut Rng::new(0, 0), 64, count, Jumps::Short).unwrap();
        assert_eq!(u64::from(position.least_dissatisfaction()), tidy(count as u32));
    }
    let crowded = scatter(&mut Rng::new(0, 0), 3, 8, Jumps::Short).unwrap();
    assert_eq!((crowded.least_dissatisfaction(), tidy(8)), (14, 14));
    let full = scatter(&mut Rng::new(0, 0), 3, 9, Jumps::Short).unwrap();
    assert_eq!((full.least_dissatisfaction(), tidy(9)), (18, 17));
}

#[test]
fn a_sequence_that_repeats_too_soon_is_an_error() {
    for u0 in [0, 59_047] {
        assert_eq!(
            start(u0, 4, 6, Jumps::Long),
            Err(PositionError::Cycle { u0, found: 1, count: 6 })
        );
    }
    assert!(matches!(start(431, 64, 100, Jumps::Long), Err(PositionError::Cycle { .. })));
    assert_eq!(term(u64::MAX, 1), term(u64::MAX % 59_047, 1));
}

#[test]
fn the_move_generators_agree_with_the_plain_one() {
    for seed in 0..1500 {
        let most = [4, 30, 400][seed as usize % 3];
        let position =
            random(seed, &[1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 10, 11, 15, 33, 63, 64, 64], most);
        let expected = plain::moves(&position, &pawns(&position));
        fn moves<S: Space>(mut space: S, position: &Position) -> Vec<(Square, Square)> {
            let mut moves = Vec::new();
            space.each_move(&S::key(position.pawns().iter().copied()), |played| moves.push(played));
            moves.sort();
            moves
        }
        assert_eq!(moves(Board::empty(&position), &position), expected, "{position:?}");
        if let Some(word) = Word::<u64>::new(&position) {
            assert_eq!(moves(word, &position), expected, "{position:?}");
        }
        if let Some(word) = Word::<u128>::new(&position) {
            assert_eq!(moves(word, &position), expected, "{position:?}");
        }
    }
}

#[test]
fn a_pawn_can_tour_a_quarter_of_the_largest_board() {
    let lattice =
        (0..64).flat_map(|x| (0..64).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 2 == 1);
    for jumps in RULES {
        let position = Position::new(64, jumps, lattice.clone().chain([(62, 62)])).unwrap();
        assert_eq!(Board::new(&position).reach(Square::new(62, 62)).len(), 1023);
    }
}

#[test]
fn a_and_b_play_the_plain_best_move_and_c_always_finishes() {
    let budget = &Budget::default();
    for seed in 0..300 {
        let position = &random(seed, &[1, 2, 3, 5, 6, 9], 30);
        for (game, order) in
            [(a(position, budget), Order::Distance), (b(position, budget), Order::Lexicographic)]
        {
            let (game, mut pawns) = (game.unwrap(), pawns(position));
            checked(position, &game);
            let mut played = game.moves.iter().map(|path| (path[0], path[path.len() - 1]));
            while let Some(chosen) = plain::best_move(position, &pawns, order)
                && chosen.1.distance() < chosen.0.distance()
            {
                assert_eq!(played.next(), Some(chosen));
                pawns = plain::play(&pawns, chosen);
            }
            assert_eq!(played.next(), None);
        }
        let (_, left) = checked(position, &c(position, budget).unwrap());
        assert_eq!(left, position.least_dissatisfaction());
    }
}

#[test]
fn d_agrees_with_its_definition_and_gives_up_past_its_width() {
    let sum = |pawns: &Pawns| pawns.iter().map(|pawn| pawn.distance()).sum::<u32>();
    for seed in 0..100 {
        let position = &random(seed, &[3, 4, 6], 6);
        let mut layer = BTreeSet::from([pawns(position)]);
        let (mut depth, mut left, mut widest) = (0, position.dissatisfaction(), 1);
        loop {
            let children = |pawns: &Pawns| -> Vec<_> {
                plain::moves(position, pawns).into_iter().map(|it| plain::play(pawns, it)).collect()
            };
            layer = layer.iter().flat_map(children).collect();
            let Some(least) = layer.iter().map(sum).min().filter(|&least| least < left) else {
                break;
            };
            layer.retain(|pawns| sum(pawns) == least);
            (depth, left, widest) = (depth + 1, least, widest.max(layer.len()));
        }
        let game = d(position, widest, &Budget::default()).unwrap().unwrap();
        assert_eq!(checked(position, &game), (depth, left));
        assert!(depth == 0 || d(position, widest - 1, &Budget::default()) == Ok(None));
    }
}

#[test]
fn proofs_and_bounds_agree_with_breadth_first_search() {
    let budget = &Budget::default();
    let shapes: [(&[usize], usize, u64); 4] =
        [(&[1, 2, 3, 3], 9, 60), (&[4], 16, 40), (&[5, 6], 3, 40), (&[8, 9, 11], 2, 30)];
    for (sizes, most, cases) in shapes {
        for position in &Vec::from_iter((0..cases).map(|seed| random(seed, sizes, most))) {
            let fewest = plain::fewest_moves(position, usize::MAX).unwrap();
            assert!(bound::lower_bound(position) <= fewest, "{position:?}");
            // From algorithm C's game, the search has to find the shortest for itself.
            let mut record = Record::new(position, budget).unwrap();
            optimal::prove(position, &mut record, u64::MAX, budget).unwrap();
            for solution in [record.into_solution(position, None), best(position, budget).unwrap()]
            {
                let expected = (fewest, position.least_dissatisfaction());
                assert_eq!(checked(position, &solution.game), expected, "{position:?}");
                assert!(solution.is_optimal());
            }
        }
    }
}

#[test]
fn a_goal_of_very_many_positions_is_searched_from_one_end() {
    // Ten of the 21 squares of the rim are filled, and one pawn is a few moves from it.
    let inside = (0..20).flat_map(|x| (0..20 - x).map(move |y| (x, y)));
    let rim = (0..9).map(|x| (x, 20 - x));
    let position = Position::new(24, Jumps::Short, inside.chain(rim).chain([(17, 6)])).unwrap();
    let mut record = Record::new(&position, &Budget::default()).unwrap();
    let (from, to) = record.moves[0];
    record.moves.splice(..0, [(from, to), (to, from)]);
    optimal::prove(&position, &mut record, u64::MAX, &Budget::default()).unwrap();
    let solution = record.into_solution(&position, None);
    assert_eq!(checked(&position, &solution.game), (3, position.least_dissatisfaction()));
    assert!(solution.is_optimal());
}

#[test]
fn a_beam_of_any_width_completes_a_game_no_longer_than_c() {
    let budget = &Budget::default();
    for seed in 0..120 {
        let position = &random(seed, &[2, 5, 9, 16, 64], 20);
        let solution = beam(position, [0, 1, 6][seed as usize % 3], budget).unwrap();
        let (length, left) = checked(position, &solution.game);
        assert_eq!(left, position.least_dissatisfaction());
        assert!(
            (solution.lower_bound..=c(position, budget).unwrap().moves.len()).contains(&length)
        );
    }
}

#[test]
fn each_search_bounds_a_large_board_by_its_tree() {
    let (position, budget) = (&start(1, 25, 10, Jumps::Short).unwrap(), &Budget::default());
    let mut cuts = 0;
    bound::tree::raise(position, &mut cuts, budget).unwrap();
    assert!(cuts > 2 * bound::lower_bound(position));
    let cramped = &budget.clone().with_memory(0);
    for solution in [beam(position, 1, budget), best(position, cramped), optimal(position, cramped)]
    {
        assert_eq!(solution.unwrap().lower_bound, cuts);
    }
}

#[test]
fn a_narrow_beam_saves_a_third_of_the_moves() {
    for (jumps, (size, count)) in RULES.into_iter().flat_map(|it| [(it, CASES[2]), (it, CASES[3])])
    {
        let (position, budget) = (&start(1, size, count, jumps).unwrap(), &Budget::default());
        let (length, _) = checked(position, &beam(position, 200, budget).unwrap().game);
        assert!(3 * length <= 2 * c(position, budget).unwrap().moves.len(), "{size} {jumps}");
    }
}

#[test]
fn a_search_that_is_cut_short_keeps_its_game_and_claims_no_proof() {
    let position = &start(3, 6, 10, Jumps::Short).unwrap();
    let solution = optimal(position, &Budget::default().with_memory(100_000)).unwrap();
    assert_eq!(checked(position, &solution.game).1, 20);
    assert!(solution.stop == Some(Stop::Memory) && !solution.is_optimal());
    assert_eq!(d(position, 1000, &Budget::default().with_memory(100)), Err(Stop::Memory));
    assert_eq!(best(position, &Budget::default().with_timeout(Duration::ZERO)), Err(Stop::Time));
}

#[test]
fn the_checker_names_each_fault() {
    let faults: [(_, &[(u8, u8)], _); 11] = [
        (Jumps::Short, &[(0, 0)], "needs the square"),
        (Jumps::Short, &[(0, 0), (9, 0)], "(9,0) is off the board"),
        (Jumps::Short, &[(5, 5), (5, 4)], "no pawn on (5,5)"),
        (Jumps::Short, &[(0, 0), (1, 0)], "(1,0) is taken"),
        (Jumps::Short, &[(0, 0), (2, 0), (3, 0)], "is a step"),
        (Jumps::Short, &[(0, 0), (1, 1)], "a row or a column"),
        (Jumps::Short, &[(0, 0), (2, 0), (0, 0)], "where it began"),
        (Jumps::Short, &[(0, 0), (0, 4)], "a short jump spans 2"),
        (Jumps::Long, &[(0, 0), (3, 0)], "an even number"),
        (Jumps::Long, &[(0, 0), (0, 4)], "blocked by the pawn on (0,3)"),
        (Jumps::Long, &[(0, 3), (0, 1), (0, 5)], "no pawn to jump over on (0,3)"),
    ];
    for (jumps, path, expected) in faults {
        let position = Position::new(9, jumps, [(0, 0), (1, 0), (0, 2), (0, 3)]).unwrap();
        let path = path.iter().map(|&(x, y)| Square::new(x, y)).collect();
        let fault = check::replay(&position, &[path]).unwrap_err();
        assert!(fault.number == 1 && fault.reason.contains(expected), "{fault}");
    }
}
