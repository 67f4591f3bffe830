//! What 47783c7 published in `puzzledb::engine::queens`.

use crate::released::has;
use puzzledb::engine::queens::{
    GenerateError, ListError, Pieces, Position, PositionError, Promise, Solution, Square, Tally,
    all, count, first, generate, list_cap,
};

fn list_error_variants(it: ListError) {
    match it {
        ListError::TooMany(a) => has::<usize>(a),
        ListError::Stopped(a) => has::<puzzledb::engine::Stop>(a),
        _ => {}
    }
}

fn list_error_traits(
    it: ListError,
) -> impl Send + Sync + Copy + Eq + std::error::Error + From<puzzledb::engine::Stop> {
    it
}

fn call_all(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Vec<Solution>, ListError> {
    all(position, budget)
}

fn call_list_cap(size: usize) -> usize {
    list_cap(size)
}

fn pieces_new(position: &Position) -> Pieces {
    Pieces::new(position)
}

fn pieces_total(it: &Pieces) -> usize {
    Pieces::total(it)
}

fn pieces_count(
    it: &Pieces,
    piece: usize,
    budget: &puzzledb::engine::Budget,
) -> Result<Tally, puzzledb::engine::Stop> {
    Pieces::count(it, piece, budget)
}

fn pieces_traits(it: Pieces) -> impl Send + Sync + Clone + std::fmt::Debug {
    it
}

fn tally_solutions(it: Tally) -> u64 {
    Tally::solutions(it)
}

fn tally_fundamental(it: Tally) -> Option<u64> {
    Tally::fundamental(it)
}

fn tally_traits(
    it: Tally,
) -> impl Send + Sync + Copy + std::fmt::Debug + Default + Eq + std::ops::Add + std::iter::Sum {
    it
}

fn call_count(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Tally, puzzledb::engine::Stop> {
    count(position, budget)
}

fn call_first(
    position: &Position,
    budget: &puzzledb::engine::Budget,
) -> Result<Option<Solution>, puzzledb::engine::Stop> {
    first(position, budget)
}

fn generate_error_variants(it: GenerateError) {
    match it {
        GenerateError::Position(a) => has::<PositionError>(a),
        GenerateError::TooMany(a, b) => has::<(usize, usize)>((a, b)),
        GenerateError::NoSolution(a) => has::<usize>(a),
        GenerateError::NotUnique(a) => has::<usize>(a),
        GenerateError::NoRoom(a) => has::<usize>(a),
        GenerateError::Stopped(a) => has::<puzzledb::engine::Stop>(a),
        _ => {}
    }
}

fn generate_error_traits(
    it: GenerateError,
) -> impl Send + Sync + Clone + Eq + std::error::Error + From<PositionError> + From<puzzledb::engine::Stop>
{
    it
}

fn promise_variants(it: Promise) {
    match it {
        Promise::Peaceful | Promise::Solvable | Promise::Unique => {}
        _ => {}
    }
}

fn promise_traits(it: Promise) -> impl Send + Sync + Copy + std::fmt::Debug + Eq {
    it
}

fn call_generate(
    size: usize,
    placed: usize,
    promise: Promise,
    rng: &mut puzzledb::engine::Rng,
    budget: &puzzledb::engine::Budget,
) -> Result<Position, GenerateError> {
    generate(size, placed, promise, rng, budget)
}

const _: usize = Position::MAX_SIZE;

fn position_new(size: usize, queens: Vec<Square>) -> Result<Position, PositionError> {
    Position::new(size, queens)
}

fn position_empty(size: usize) -> Result<Position, PositionError> {
    Position::empty(size)
}

fn position_parse(size: usize, queens: &str) -> Result<Position, PositionError> {
    Position::parse(size, queens)
}

fn position_size(it: &Position) -> usize {
    Position::size(it)
}

fn position_queens(it: &Position) -> &[Square] {
    Position::queens(it)
}

fn position_traits(
    it: Position,
) -> impl Send + Sync + Clone + std::fmt::Debug + Eq + std::hash::Hash + std::fmt::Display {
    it
}

fn position_error_variants(it: PositionError) {
    match it {
        PositionError::Size(a) => has::<usize>(a),
        PositionError::NotASquare(a) => has::<String>(a),
        PositionError::OffBoard(a, b) => has::<(Square, Square)>((a, b)),
        PositionError::Repeated(a) => has::<Square>(a),
        _ => {}
    }
}

fn position_error_traits(it: PositionError) -> impl Send + Sync + Clone + Eq + std::error::Error {
    it
}

fn solution_files(it: &Solution) -> &[u32] {
    Solution::files(it)
}

fn solution_squares(it: &Solution) -> impl Iterator<Item = Square> {
    Solution::squares(it)
}

fn solution_fundamental(it: &Solution) -> Option<usize> {
    Solution::fundamental(it)
}

fn solution_traits(
    it: Solution,
) -> impl Send + Sync + Clone + std::fmt::Debug + Ord + std::hash::Hash + std::fmt::Display {
    it
}

fn square_fields(Square { rank, file }: Square) -> (u32, u32) {
    (rank, file)
}

fn square_parse_list(text: &str) -> Result<Vec<Square>, PositionError> {
    Square::parse_list(text)
}

fn square_file_name(it: Square) -> String {
    Square::file_name(it)
}

fn square_traits(
    it: Square,
) -> impl Send
+ Sync
+ Copy
+ std::fmt::Debug
+ Ord
+ std::hash::Hash
+ std::str::FromStr<Err = PositionError>
+ std::fmt::Display {
    it
}

mod backtrack {
    use puzzledb::engine::queens::backtrack::{Verdict, attack, examine, extend, solve, trace};

    fn verdict_variants(it: Verdict) {
        match it {
            Verdict::Accept | Verdict::Abandon | Verdict::Continue => {}
        }
    }

    fn verdict_traits(
        it: Verdict,
    ) -> impl Send + Sync + Copy + std::fmt::Debug + Eq + std::fmt::Display {
        it
    }

    fn call_attack(
        a: puzzledb::engine::queens::Square,
        b: puzzledb::engine::queens::Square,
    ) -> bool {
        attack(a, b)
    }

    fn call_examine(size: usize, partial: &[puzzledb::engine::queens::Square]) -> Verdict {
        examine(size, partial)
    }

    fn call_extend(
        size: usize,
        partial: &[puzzledb::engine::queens::Square],
    ) -> impl Iterator<Item = Vec<puzzledb::engine::queens::Square>> {
        extend(size, partial)
    }

    fn call_trace<B>(
        size: usize,
        partial: &[puzzledb::engine::queens::Square],
        visit: &mut impl FnMut(&[puzzledb::engine::queens::Square], Verdict) -> std::ops::ControlFlow<B>,
    ) -> std::ops::ControlFlow<B> {
        trace(size, partial, visit)
    }

    fn call_solve(
        position: &puzzledb::engine::queens::Position,
        budget: &puzzledb::engine::Budget,
    ) -> Result<Vec<puzzledb::engine::queens::Solution>, puzzledb::engine::queens::ListError> {
        solve(position, budget)
    }
}

mod check {
    use crate::released::has;
    use puzzledb::engine::queens::check::{Fault, peace, recount, solution};

    fn fault_variants(it: Fault) {
        match it {
            Fault::OffBoard(a) => has::<puzzledb::engine::queens::Square>(a),
            Fault::Attack(a, b, c) => has::<(
                puzzledb::engine::queens::Square,
                puzzledb::engine::queens::Square,
                &'static str,
            )>((a, b, c)),
            Fault::Missing(a) => has::<puzzledb::engine::queens::Square>(a),
            Fault::Incomplete { found, expected } => has::<(usize, usize)>((found, expected)),
            _ => {}
        }
    }

    fn fault_traits(it: Fault) -> impl Send + Sync + Clone + Eq + std::error::Error {
        it
    }

    fn call_solution(
        position: &puzzledb::engine::queens::Position,
        queens: &[puzzledb::engine::queens::Square],
    ) -> Result<(), Fault> {
        solution(position, queens)
    }

    fn call_peace(queens: &[puzzledb::engine::queens::Square]) -> Result<(), Fault> {
        peace(queens)
    }

    fn call_recount(position: &puzzledb::engine::queens::Position) -> Option<u64> {
        recount(position)
    }
}
