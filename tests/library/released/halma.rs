//! What 47783c7 published in `puzzledb::engine::halma`.

use crate::released::has;
use puzzledb::engine::halma::{
    Game, Jumps, Position, PositionError, Solution, Square, a, b, beam, best, c, d, optimal,
    scatter, start,
};

fn call_beam(
    position: &Position,
    width: usize,
    budget: &puzzledb::engine::Budget,
) -> Result<Solution, puzzledb::engine::Stop> {
    beam(position, width, budget)
}

fn call_best(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Solution, puzzledb::engine::Stop> {
    best(position, budget)
}

fn call_optimal(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Solution, puzzledb::engine::Stop> {
    optimal(position, budget)
}

fn game_fields(
    Game { moves, dissatisfaction, is_complete, .. }: Game,
) -> (Vec<Vec<Square>>, u32, bool) {
    (moves, dissatisfaction, is_complete)
}

fn game_traits(it: Game) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn solution_fields(
    Solution { game, lower_bound, stop, .. }: Solution,
) -> (Game, usize, Option<puzzledb::engine::Stop>) {
    (game, lower_bound, stop)
}

fn solution_is_optimal(it: &Solution) -> bool {
    Solution::is_optimal(it)
}

fn solution_traits(it: Solution) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn call_scatter(
    rng: &mut puzzledb::engine::Rng,
    size: usize,
    count: usize,
    jumps: Jumps,
) -> Result<Position, PositionError> {
    scatter(rng, size, count, jumps)
}

fn call_start(u0: u64, size: usize, count: usize, jumps: Jumps) -> Result<Position, PositionError> {
    start(u0, size, count, jumps)
}

fn call_a(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Game, puzzledb::engine::Stop> {
    a(position, budget)
}

fn call_b(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Game, puzzledb::engine::Stop> {
    b(position, budget)
}

fn call_c(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Game, puzzledb::engine::Stop> {
    c(position, budget)
}

fn call_d(
    position: &Position,
    width: usize,
    budget: &puzzledb::engine::Budget,
) -> Result<Option<Game>, puzzledb::engine::Stop> {
    d(position, width, budget)
}

fn jumps_variants(it: Jumps) {
    match it {
        Jumps::Short | Jumps::Long => {}
    }
}

fn jumps_traits(
    it: Jumps,
) -> impl Send
+ Sync
+ Copy
+ std::fmt::Debug
+ Eq
+ std::hash::Hash
+ std::fmt::Display
+ std::str::FromStr<Err = PositionError> {
    it
}

const _: usize = Position::MAX_SIZE;

fn position_new(
    size: usize,
    jumps: Jumps,
    pawns: impl IntoIterator<Item = (i64, i64)>,
) -> Result<Position, PositionError> {
    Position::new(size, jumps, pawns)
}

fn position_size(it: &Position) -> usize {
    Position::size(it)
}

fn position_jumps(it: &Position) -> Jumps {
    Position::jumps(it)
}

fn position_pawns(it: &Position) -> &[Square] {
    Position::pawns(it)
}

fn position_dissatisfaction(it: &Position) -> u32 {
    Position::dissatisfaction(it)
}

fn position_least_dissatisfaction(it: &Position) -> u32 {
    Position::least_dissatisfaction(it)
}

fn position_traits(it: Position) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn position_error_variants(it: PositionError) {
    match it {
        PositionError::Size(a) => has::<usize>(a),
        PositionError::Jumps(a) => has::<String>(a),
        PositionError::Count { count, size, .. } => has::<(usize, usize)>((count, size)),
        PositionError::OffBoard { x, y, size, .. } => has::<(i64, i64, usize)>((x, y, size)),
        PositionError::Shared(a) => has::<Square>(a),
        PositionError::Cycle { u0, found, count, .. } => {
            has::<(u64, usize, usize)>((u0, found, count))
        }
        _ => {}
    }
}

fn position_error_traits(it: PositionError) -> impl Send + Sync + Clone + Eq + std::error::Error {
    it
}

fn square_fields(Square { x, y }: Square) -> (u8, u8) {
    (x, y)
}

const fn square_new(x: u8, y: u8) -> Square {
    Square::new(x, y)
}

fn square_distance(it: Square) -> u32 {
    Square::distance(it)
}

fn square_traits(
    it: Square,
) -> impl Send + Sync + Copy + std::fmt::Debug + Default + std::hash::Hash + Ord + std::fmt::Display
{
    it
}

mod check {
    use puzzledb::engine::halma::check::{End, Fault, replay};

    fn fault_fields(Fault { number, reason, .. }: Fault) -> (usize, String) {
        (number, reason)
    }

    fn fault_traits(it: Fault) -> impl Send + Sync + Clone + Eq + std::error::Error {
        it
    }

    fn end_fields(End { dissatisfaction, is_tidy, .. }: End) -> (u32, bool) {
        (dissatisfaction, is_tidy)
    }

    fn end_traits(it: End) -> impl Send + Sync + Copy + std::fmt::Debug + Eq {
        it
    }

    fn call_replay(
        position: &puzzledb::engine::halma::Position,
        moves: &[Vec<puzzledb::engine::halma::Square>],
    ) -> Result<End, Fault> {
        replay(position, moves)
    }
}
