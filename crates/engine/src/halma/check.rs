//! Replays a game square by square. It shares no code with the solvers.

use std::collections::HashSet;

use super::{Jumps, Position, Square};

/// The first move that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {reason}")]
#[non_exhaustive]
pub struct Fault {
    /// Its number, from 1.
    pub number: usize,
    /// What is wrong with it.
    pub reason: String,
}

/// Where a legal game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// The dissatisfaction after the last move.
    pub dissatisfaction: u32,
    /// Whether no position has less.
    pub is_tidy: bool,
}

/// Plays `moves`, each the list of squares that its pawn visits.
pub fn replay(position: &Position, moves: &[Vec<Square>]) -> Result<End, Fault> {
    let mut pawns: HashSet<_> = position.pawns().iter().copied().collect();
    for (path, number) in moves.iter().zip(1..) {
        play(position, &mut pawns, path).map_err(|reason| Fault { number, reason })?;
    }
    let distance = |square: &Square| u32::from(square.x) + u32::from(square.y);
    let furthest = pawns.iter().map(distance).max().unwrap_or(0);
    let mut nearer = Square::all(position.size()).filter(|square| distance(square) < furthest);
    let is_tidy = nearer.all(|square| pawns.contains(&square));
    Ok(End { dissatisfaction: pawns.iter().map(distance).sum(), is_tidy })
}

fn play(rules: &Position, pawns: &mut HashSet<Square>, path: &[Square]) -> Result<(), String> {
    let &[first, .., last] = path else {
        return Err("a move needs the square it leaves and the square it reaches".to_owned());
    };
    if let Some(outside) = path.iter().find(|it| usize::from(it.x.max(it.y)) >= rules.size()) {
        return Err(format!("{outside} is off the board"));
    }
    if !pawns.remove(&first) {
        return Err(format!("there is no pawn on {first}"));
    }
    for (&from, &to) in path.iter().zip(&path[1..]) {
        if pawns.contains(&to) {
            return Err(format!("{to} is taken"));
        }
        let is_step = u32::from(from.x.abs_diff(to.x)) + u32::from(from.y.abs_diff(to.y)) == 1;
        match is_step {
            true if path.len() == 2 => {}
            true => return Err(format!("{from} to {to} is a step, which must be the whole move")),
            false => jump(rules.jumps(), pawns, from, to)
                .map_err(|reason| format!("{from} to {to} {reason}"))?,
        }
    }
    if first == last {
        return Err(format!("it ends on {first}, where it began"));
    }
    pawns.insert(last);
    Ok(())
}

fn jump(jumps: Jumps, pawns: &HashSet<Square>, from: Square, to: Square) -> Result<(), String> {
    if (from.x == to.x) == (from.y == to.y) {
        return Err("does not follow a row or a column".to_owned());
    }
    let (low, high) = (from.min(to), from.max(to));
    let line: Vec<_> =
        (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| Square::new(x, y))).collect();
    let length = line.len() - 1;
    if length % 2 == 1 {
        return Err(format!("spans {length} squares, and a jump spans an even number"));
    }
    if length > 2 && jumps == Jumps::Short {
        return Err(format!("spans {length} squares, and a short jump spans 2"));
    }
    let middle = line[length / 2];
    if !pawns.contains(&middle) {
        return Err(format!("has no pawn to jump over on {middle}"));
    }
    match line.iter().find(|&&square| square != middle && pawns.contains(&square)) {
        Some(blocker) => Err(format!("is blocked by the pawn on {blocker}")),
        None => Ok(()),
    }
}
