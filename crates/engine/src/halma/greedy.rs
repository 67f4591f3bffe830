//! The paper's algorithms A, B and C.

use super::game::Move;
use super::{Board, Game, Order, Position, Square};
use crate::{Budget, Stop};

/// Algorithm A: plays the move that gains most, ties going by distance order, until none gains.
pub fn a(position: &Position, budget: &Budget) -> Result<Game, Stop> {
    descend(position, Order::Distance, budget)
}

/// Algorithm B: the same, with ties going by lexicographic order.
pub fn b(position: &Position, budget: &Budget) -> Result<Game, Stop> {
    descend(position, Order::Lexicographic, budget)
}

/// Algorithm C, which always completes its game: A, and when that is stuck, the greatest pawn that
/// can slide along its diagonal and then gain. It takes the fewest slides, then the greatest landing.
pub fn c(position: &Position, budget: &Budget) -> Result<Game, Stop> {
    Ok(Game::new(position, &complete(position, budget)?))
}

/// Algorithm C under the paper's other tie-break: the greatest gain, then the greatest landing.
pub fn c_by_greatest_gain(position: &Position, budget: &Budget) -> Result<Game, Stop> {
    Ok(Game::new(position, &complete_by(steepest_detour, position, budget)?))
}

fn descend(position: &Position, order: Order, budget: &Budget) -> Result<Game, Stop> {
    let mut player = Player::new(position);
    player.descend(order, budget)?;
    Ok(Game::new(position, &player.moves))
}

/// The moves of algorithm C.
pub(super) fn complete(position: &Position, budget: &Budget) -> Result<Vec<Move>, Stop> {
    complete_by(detour, position, budget)
}

fn complete_by(
    detour: fn(&mut Board, Square) -> Option<Vec<Move>>,
    position: &Position,
    budget: &Budget,
) -> Result<Vec<Move>, Stop> {
    let mut player = Player::new(position);
    loop {
        player.descend(Order::Distance, budget)?;
        player.pawns.sort_unstable_by_key(|&pawn| Order::Distance.key(pawn));
        let Some(moves) = player.pawns.iter().rev().find_map(|&it| detour(&mut player.board, it))
        else {
            return Ok(player.moves);
        };
        budget.check()?;
        moves.into_iter().for_each(|chosen| player.play(chosen));
    }
}

struct Player {
    board: Board,
    pawns: Vec<Square>,
    moves: Vec<Move>,
}

impl Player {
    fn new(position: &Position) -> Self {
        Self { board: Board::new(position), pawns: position.pawns().to_vec(), moves: Vec::new() }
    }

    fn descend(&mut self, order: Order, budget: &Budget) -> Result<(), Stop> {
        while let Some(chosen) = self.best_gain(order) {
            budget.check()?;
            self.play(chosen);
        }
        Ok(())
    }

    fn best_gain(&mut self, order: Order) -> Option<Move> {
        let moves = self.pawns.iter().filter_map(|&from| {
            // Among landings at one distance, both orders go by `x`.
            let landings =
                self.board.reach(from).iter().filter(|to| to.distance() < from.distance());
            Some((from, *landings.min_by_key(|to| (to.distance(), to.y))?))
        });
        moves.max_by_key(|&(from, to)| (from.distance() - to.distance(), order.key(from)))
    }

    fn play(&mut self, (from, to): Move) {
        self.board.toggle_all(&[from, to]);
        self.pawns.iter_mut().filter(|pawn| **pawn == from).for_each(|pawn| *pawn = to);
        self.moves.push((from, to));
    }
}

/// The slides of `pawn` that algorithm C chooses, and the move that then gains.
fn detour(board: &mut Board, pawn: Square) -> Option<Vec<Move>> {
    board.toggle(pawn);
    let ways = [(1, -1), (-1, 1)].into_iter().filter_map(|way| slide(board, pawn, way));
    let chosen = ways.max_by_key(|moves| {
        (std::cmp::Reverse(moves.len()), moves.last().map(|&(_, to)| Order::Distance.key(to)))
    });
    board.toggle(pawn);
    chosen
}

fn steepest_detour(board: &mut Board, pawn: Square) -> Option<Vec<Move>> {
    board.toggle(pawn);
    let mut detours = Vec::new();
    for way in [(1, -1), (-1, 1)] {
        let (mut slides, mut at) = (Vec::new(), pawn);
        while let Some(mut further) = slide(board, at, way) {
            (at, _) = further.pop().expect("a slide ends with a gain");
            slides.extend(further);
            board.toggle(at);
            detours.extend(
                board.reach(at).iter().map(|&to| (to, [&slides[..], &[(at, to)]].concat())),
            );
            board.toggle(at);
        }
    }
    board.toggle(pawn);
    let chosen = detours.into_iter().min_by_key(|(to, moves)| (to.distance(), to.y, moves.len()));
    chosen.map(|(_, moves)| moves)
}

/// Slides a lifted pawn one way until it can gain.
fn slide(board: &mut Board, mut at: Square, (dx, dy): (i64, i64)) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    loop {
        let next = board.free(at, (dx, dy))?;
        let corner = board.free(at, (dx, 0)).or(board.free(at, (0, dy)))?;
        moves.extend([(at, corner), (corner, next)]);
        at = next;
        board.toggle(at);
        let gains = board.reach(at).iter().filter(|to| to.distance() < at.distance());
        let landing = gains.copied().max_by_key(|&to| Order::Distance.key(to));
        board.toggle(at);
        if let Some(landing) = landing {
            moves.push((at, landing));
            return Some(moves);
        }
    }
}
