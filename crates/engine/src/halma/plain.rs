//! The rules straight from their definitions, on a set of squares: the oracle of the tuned code.

use std::collections::BTreeSet;

use super::{Jumps, Order, Position, Square};

/// Where the pawns are.
pub type Pawns = BTreeSet<Square>;

const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The squares that the pawn on `from` reaches in one move, under the size and jumps of `rules`.
pub fn reach(rules: &Position, pawns: &Pawns, from: Square) -> BTreeSet<Square> {
    let along = |start: Square, (dx, dy): (i64, i64), length: i64| {
        let (x, y) = (i64::from(start.x), i64::from(start.y));
        Square::on(rules.size(), (x + dx * length, y + dy * length))
    };
    let is_free = |square: &Square| *square == from || !pawns.contains(square);
    let jump = |start: Square, direction| {
        let ray = (1..).map_while(|length| along(start, direction, length));
        let sight = if rules.jumps() == Jumps::Short { 1 } else { rules.size() };
        let half = 1 + ray.take(sight).position(|square| !is_free(&square))? as i64;
        let is_clear = |length| along(start, direction, length).is_some_and(|it| is_free(&it));
        along(start, direction, 2 * half).filter(|_| (half + 1..=2 * half).all(is_clear))
    };
    let (mut reached, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(start) = open.pop() {
        let landings = DIRECTIONS.into_iter().filter_map(|direction| jump(start, direction));
        open.extend(landings.filter(|&landing| reached.insert(landing)));
    }
    reached.remove(&from);
    reached.extend(DIRECTIONS.into_iter().filter_map(|step| along(from, step, 1)).filter(is_free));
    reached
}

/// Every move, as the square left and the square reached.
pub fn moves(rules: &Position, pawns: &Pawns) -> Vec<(Square, Square)> {
    let of = |&from| reach(rules, pawns, from).into_iter().map(move |to| (from, to));
    pawns.iter().flat_map(of).collect()
}

/// The move that leaves the least dissatisfaction; in a tie, the greatest pawn, then landing.
pub fn best_move(rules: &Position, pawns: &Pawns, order: Order) -> Option<(Square, Square)> {
    moves(rules, pawns).into_iter().max_by_key(|&(from, to)| {
        (i64::from(from.distance()) - i64::from(to.distance()), order.key(from), order.key(to))
    })
}

/// The pawns after a move.
pub fn play(pawns: &Pawns, (from, to): (Square, Square)) -> Pawns {
    pawns.iter().map(|&pawn| if pawn == from { to } else { pawn }).collect()
}

/// The fewest moves to a tidy position by breadth-first search, unless that meets more than `limit`
/// positions.
pub fn fewest_moves(position: &Position, limit: usize) -> Option<usize> {
    let least = position.least_dissatisfaction();
    let is_tidy = |pawns: &Pawns| pawns.iter().map(|pawn| pawn.distance()).sum::<u32>() == least;
    let mut layer = vec![Pawns::from_iter(position.pawns().iter().copied())];
    let (mut seen, mut depth) = (BTreeSet::from_iter(layer.clone()), 0);
    while !layer.iter().any(is_tidy) {
        let mut next = Vec::new();
        for pawns in &layer {
            let children = moves(position, pawns).into_iter().map(|chosen| play(pawns, chosen));
            next.extend(children.filter(|child| seen.insert(child.clone())));
            if seen.len() > limit {
                return None;
            }
        }
        (layer, depth) = (next, depth + 1);
    }
    Some(depth)
}
