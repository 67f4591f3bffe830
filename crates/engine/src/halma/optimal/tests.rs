use std::time::Duration;

use super::*;
use crate::Rng;
use crate::halma::tests::{RULES, checked, distances, every_position, pawns};
use crate::halma::{Jumps, optimal, plain, scatter};

/// A record that knows only that there is a game of this length.
fn record(moves: usize) -> Record {
    Record { moves: vec![Move::default(); moves], lower_bound: 0 }
}

/// A record that is one move too long leaves no slack: a bound that is one too high anywhere on the
/// shortest games drops them, and the record is then taken for proved.
#[track_caller]
fn finds_the_shortest(position: &Position, fewest: usize) {
    let budget = &Budget::default();
    for slack in [1, 2, 300] {
        let mut found = [(); 2].map(|()| record(fewest + slack));
        prove(position, &mut found[0], u64::MAX, budget).unwrap();
        Search::new(Board::empty(position), position, u64::MAX, budget).run(&mut found[1]).unwrap();
        for record in found {
            assert_eq!([record.moves.len(), record.lower_bound], [fewest; 2], "{position:?}");
            let (_, left) = checked(position, &record.into_solution(position, None).game);
            assert_eq!(left, position.least_dissatisfaction());
        }
    }
}

/// The `count` squares that are furthest from the corner.
fn far_corner(size: usize, count: usize, jumps: Jumps) -> Position {
    let mut squares = Vec::from_iter(Square::all(size));
    squares.sort_by_key(|square| square.distance());
    let pawns = squares.iter().rev().take(count).map(|it| (it.x.into(), it.y.into()));
    Position::new(size, jumps, pawns).unwrap()
}

#[test]
fn the_search_agrees_with_the_plain_one_even_when_it_is_cut_short() {
    let shapes = [(2, 1), (3, 3), (3, 6), (4, 4), (4, 5), (4, 12), (5, 3), (6, 3), (9, 2)];
    for (jumps, (size, count)) in RULES.into_iter().flat_map(|it| shapes.map(|to| (it, to))) {
        let (all, mut rng) = (every_position(size, count, jumps), Rng::new(size as u64, 0));
        let drawn = (0..25).map(|_| &all[rng.below(all.len())]);
        for (position, fewest) in drawn.filter(|(_, fewest)| *fewest > 0) {
            finds_the_shortest(position, *fewest);
            for size in [30, 300, 3000] {
                for (effort, memory) in [(size as u64, usize::MAX), (u64::MAX, 10 * size)] {
                    let mut record = record(fewest + 1);
                    _ = prove(
                        position,
                        &mut record,
                        effort,
                        &Budget::default().with_memory(memory),
                    );
                    assert!(record.lower_bound <= *fewest, "{position:?}");
                }
            }
        }
    }
}

#[test]
fn crossings_agree_with_plain_search_as_do_starts_that_only_resemble_one() {
    let shapes = [(2, 3), (3, 6), (3, 8), (4, 3), (4, 4), (4, 5), (4, 6), (5, 3), (6, 3)];
    for (size, count) in shapes.into_iter().chain((2..=12).flat_map(|size| [(size, 1), (size, 2)]))
    {
        for position in RULES.map(|jumps| far_corner(size, count, jumps)) {
            finds_the_shortest(&position, plain::fewest_moves(&position, usize::MAX).unwrap());
        }
    }
}

#[test]
fn six_pawns_cross_9x9_in_25_moves() {
    let (position, budget) = (&far_corner(9, 6, Jumps::Short), &Budget::default());
    let mut record = record(26);
    prove(position, &mut record, u64::MAX, budget).unwrap();
    for solution in [record.into_solution(position, None), optimal(position, budget).unwrap()] {
        assert_eq!((checked(position, &solution.game), solution.lower_bound), ((25, 8), 25));
    }
}

#[test]
fn a_table_never_overstates_the_moves_to_its_positions() {
    let budget = Budget::default();
    let shapes = [(2, 2), (3, 2), (3, 5), (3, 8), (4, 4), (4, 13), (5, 3), (7, 2), (9, 1)];
    for (seed, (size, count)) in (0..).zip(shapes.repeat(2)) {
        let mut rng = Rng::new(seed, 0);
        let mut draw = || scatter(&mut rng, size, count, Jumps::Short).unwrap();
        let (rules, sources) = (draw(), Vec::from_iter((0..=seed % 2).map(|_| pawns(&draw()))));
        let (positions, radius) =
            (sources.iter().map(|it| it.iter().copied()), [999, 3][seed as usize / 9]);
        let profiles = Profiles::new(&rules).unwrap();
        let mut table = Table::new(profiles, positions, radius, &Pace::new(&budget)).unwrap();
        let mut exact = 0;
        for (pawns, moves) in distances(&rules, sources) {
            let bound = table.load(pawns.iter().copied());
            assert!(bound <= moves || moves > radius, "{pawns:?} {rules:?}");
            exact += usize::from(bound == moves && moves > 0);
            for played in plain::moves(&rules, &pawns) {
                table.load(pawns.iter().copied());
                assert_eq!(
                    table.after(played),
                    table.load(plain::play(&pawns, played).into_iter())
                );
            }
        }
        assert!(exact > 0, "{rules:?}");
    }
}

#[test]
fn a_table_is_made_only_within_the_budget() {
    let position = &far_corner(9, 10, Jumps::Short);
    let (profiles, start) = (Profiles::new(position).unwrap(), position.pawns().iter().copied());
    assert_eq!(profiles.count(), 5_311_735);
    let budget = Budget::default().with_timeout(Duration::ZERO);
    let table = Table::new(profiles, [start].into_iter(), 30, &Pace::new(&budget));
    assert_eq!(table.err(), Some(Stop::Time));

    let (position, budget) = (&far_corner(3, 1, Jumps::Short), Budget::default().with_memory(20));
    let mut search = Search::new(Word::<u64>::new(position).unwrap(), position, 1, &budget);
    // Its two positions fit, but not the five profiles beside them.
    assert_eq!(search.table(true, 4).err(), Some(Stop::Memory));
    assert!(Profiles::new(&far_corner(64, 2000, Jumps::Short)).is_none());
}
