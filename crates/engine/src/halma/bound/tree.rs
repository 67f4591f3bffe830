//! The bound by a Steiner tree: the squares that a game leaves join every pawn to the corner.
//!
//! Call **home** the squares that some tidy position fills. A complete game leaves for a last time
//! each other square that ever has a pawn. That move steps to a square, or starts by jumping over
//! one: draw an **arc** to it. It has a pawn after the move, so it is home or is left later. Hence
//! arcs lead from every pawn to home, and each stands for a move of its own.
//!
//! So the game has an arc out of any set of squares that holds a pawn and nothing of home. The
//! arcs that could lead out of such a set are a **cut**, and cuts that share no arc need a move
//! each. They are collected by dual ascent: a pawn's set is all that it reaches along the arcs of
//! earlier cuts, so the arcs out of it are new. The order only affects how many are found.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::halma::{Jumps, Position, Square};
use crate::{Budget, Pace, Stop};

/// Raises `bound` to the number of cuts. Those found before the budget ends still count.
pub(in crate::halma) fn raise(
    position: &Position,
    bound: &mut usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let (mut arcs, pace, mut cuts) = (Arcs::new(position), Pace::new(budget), 0);
    let away = position.pawns().iter().filter(|pawn| pawn.distance() > position.rim());
    // Small cuts go first, since they leave the most arcs for others.
    let mut waiting = BinaryHeap::from_iter(away.map(|&pawn| Reverse((0, pawn))));
    waiting.iter().for_each(|Reverse((_, pawn))| arcs.is_end[pawn.index()] = true);
    while let Some(Reverse((_, pawn))) = waiting.pop() {
        arcs.is_end[pawn.index()] = false;
        let Some(cut) = arcs.cut(pawn, &pace)? else { continue };
        let size = cut.len();
        if waiting.peek().is_none_or(|&Reverse((next, _))| size <= next) {
            cut.into_iter().for_each(|(from, to)| arcs.taken[from.index()].push(to));
            cuts += 1;
            *bound = cuts.max(*bound);
        }
        arcs.is_end[pawn.index()] = true;
        waiting.push(Reverse((size, pawn)));
    }
    Ok(())
}

struct Arcs {
    size: usize,
    /// How far away the pawn that is jumped over may be.
    sight: i64,
    /// For each square, where those of its arcs lead that are in a cut.
    taken: Vec<Vec<Square>>,
    /// Home, and the pawns that are waiting. A pawn that reaches another needs no cuts of its own.
    is_end: Vec<bool>,
}

impl Arcs {
    fn new(position: &Position) -> Self {
        let (size, rim) = (position.size(), position.rim());
        // A lone pawn has nothing to jump over.
        let is_long = position.jumps() == Jumps::Long && position.pawns().len() > 1;
        let mut is_end = vec![false; size * Position::MAX_SIZE];
        Square::all(size).for_each(|square| is_end[square.index()] = square.distance() <= rim);
        let (sight, taken) = (if is_long { size as i64 } else { 1 }, vec![vec![]; is_end.len()]);
        Self { size, sight, taken, is_end }
    }

    /// Where an arc may lead: beside `from`, or halfway along a jump that stays on the board.
    fn from(&self, from: Square) -> impl Iterator<Item = Square> {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().flat_map(move |(dx, dy)| {
            let (x, y) = (i64::from(from.x), i64::from(from.y));
            let along = move |length| Square::on(self.size, (x + dx * length, y + dy * length));
            let has_room = move |&half: &i64| half == 1 || along(2 * half).is_some();
            (1..=self.sight).take_while(has_room).map_while(along)
        })
    }

    /// The arcs out of all that `pawn` reaches along taken ones, unless it reaches an end.
    fn cut(&self, pawn: Square, pace: &Pace) -> Result<Option<Vec<(Square, Square)>>, Stop> {
        let (mut is_inside, mut inside) = (vec![false; self.is_end.len()], vec![pawn]);
        is_inside[pawn.index()] = true;
        let mut done = 0;
        while let Some(&square) = inside.get(done) {
            pace.spend(4 * self.sight as usize)?;
            if self.is_end[square.index()] {
                return Ok(None);
            }
            let is_new = |to: &&Square| !std::mem::replace(&mut is_inside[to.index()], true);
            inside.extend(self.taken[square.index()].iter().filter(is_new));
            done += 1;
        }
        let arcs = inside.iter().flat_map(|&from| self.from(from).map(move |to| (from, to)));
        Ok(Some(arcs.filter(|(_, to)| !is_inside[to.index()]).collect()))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Rng;
    use crate::halma::tests::{RULES, every_position, pawns, random};
    use crate::halma::{plain, start};

    fn cuts(position: &Position) -> usize {
        let mut bound = 0;
        raise(position, &mut bound, &Budget::default()).unwrap();
        bound
    }

    #[test]
    fn no_position_of_a_small_board_has_a_shorter_game_and_some_have_one_as_short() {
        let shapes = [(2, 1), (3, 4), (3, 7), (4, 4), (4, 13), (5, 3), (7, 1), (8, 2), (9, 2)];
        for (jumps, (size, count)) in RULES.into_iter().flat_map(|it| shapes.map(|to| (it, to))) {
            let mut exact = 0;
            for (position, fewest) in every_position(size, count, jumps) {
                let bound = cuts(&position);
                assert!(bound <= fewest, "{position:?}");
                exact += usize::from(bound == fewest && fewest > 0);
            }
            assert!(exact > 0, "{size} {count} {jumps}");
        }
    }

    #[test]
    fn on_any_board_it_is_at_most_the_moves_that_left_a_tidy_position() {
        let mut exact = 0;
        for seed in 0..60 {
            let (rules, mut rng) = (random(seed, &[7, 12, 25, 63, 64], 20), Rng::new(seed, 1));
            let mut squares = Vec::from_iter(Square::all(rules.size()));
            rng.shuffle(&mut squares);
            squares.sort_by_key(|square| square.distance());
            let mut at = pawns(&rules.with_pawns(&squares[..rules.pawns().len()]));
            for played in 1..=30 {
                // Moves that go far out keep the bound near the moves played.
                let mut moves = plain::moves(&rules, &at);
                rng.shuffle(&mut moves);
                let chosen = moves.into_iter().max_by_key(|(_, to)| to.distance());
                at = plain::play(&at, chosen.unwrap());
                let bound = cuts(&rules.with_pawns(&Vec::from_iter(at.iter().copied())));
                assert!(bound <= played, "{at:?} {rules:?}");
                exact += usize::from(bound == played);
            }
        }
        assert!(exact > 300, "{exact}");
    }

    #[test]
    fn it_counts_the_way_round_from_pawn_to_pawn() {
        // Each of the two far pawns is 62 squares from home, and they can share none of their way.
        let pawns = [(0, 0), (63, 0), (0, 63)];
        assert_eq!(cuts(&Position::new(64, Jumps::Short, pawns).unwrap()), 124);
        // With long jumps, the arcs from 63 lead at best to 32, 16, 8, 4, 2 and 1.
        assert_eq!(cuts(&Position::new(64, Jumps::Long, pawns).unwrap()), 12);
    }

    #[test]
    fn it_stops_with_the_budget_and_keeps_what_it_found() {
        let (position, mut bound) = (start(1, 64, 10, Jumps::Short).unwrap(), 0);
        let budget = Budget::default().with_timeout(Duration::ZERO);
        assert_eq!(raise(&position, &mut bound, &budget), Err(Stop::Time));
        assert!((1..cuts(&position)).contains(&bound));
    }
}
