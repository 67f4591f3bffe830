//! What 47783c7 published in `puzzledb::engine::sudoku`.

use crate::released::has;
use puzzledb::engine::sudoku::{
    Alphabet, Answer, Fault, GenerateError, Grade, Grid, Hint, House, Order, ParseError, Recipe,
    Symmetry, canonical, check, generate, hint, solutions, solve, solve_batch,
};

fn call_canonical(puzzle: &Grid) -> Option<Grid> {
    canonical(puzzle)
}

fn fault_variants(it: Fault) {
    match it {
        Fault::Size { found, expected } => has::<(usize, usize)>((found, expected)),
        Fault::Blank { row, column } => has::<(usize, usize)>((row, column)),
        Fault::Changed { row, column, found, given } => {
            has::<(usize, usize, u8, u8)>((row, column, found, given))
        }
        Fault::Repeated { house, digit } => has::<(House, u8)>((house, digit)),
        _ => {}
    }
}

fn fault_traits(it: Fault) -> impl Send + Sync + Clone + Eq + std::error::Error {
    it
}

fn call_check(puzzle: &Grid, answer: &Grid) -> Result<(), Fault> {
    check(puzzle, answer)
}

fn answer_fields(
    Answer { solution, count, count_is_exact, grade, cut_short, .. }: Answer,
) -> (Option<Grid>, u64, bool, Option<Grade>, Option<puzzledb::engine::Stop>) {
    (solution, count, count_is_exact, grade, cut_short)
}

fn answer_traits(it: Answer) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn call_solutions(
    puzzle: &Grid,
    limit: u64,
    budget: &puzzledb::engine::Budget,
    visit: impl FnMut(Grid),
) -> Result<u64, puzzledb::engine::Stop> {
    solutions(puzzle, limit, budget, visit)
}

fn call_solve(
    puzzle: &Grid,
    limit: u64,
    budget: &puzzledb::engine::Budget,
) -> Result<Answer, puzzledb::engine::Stop> {
    solve(puzzle, limit, budget)
}

fn call_solve_batch<'a>(
    puzzles: impl IntoIterator<Item = &'a Grid>,
    limit: u64,
    budget: &puzzledb::engine::Budget,
) -> Vec<Result<Answer, puzzledb::engine::Stop>> {
    solve_batch(puzzles, limit, budget)
}

fn generate_error_variants(it: GenerateError) {
    match it {
        GenerateError::TooRare(a) => has::<usize>(a),
        GenerateError::Stopped(a) => has::<puzzledb::engine::Stop>(a),
        _ => {}
    }
}

fn generate_error_traits(
    it: GenerateError,
) -> impl Send + Sync + Copy + Eq + std::error::Error + From<puzzledb::engine::Stop> {
    it
}

fn recipe_fields(
    Recipe { order, grade, symmetry, minimal, .. }: Recipe,
) -> (Order, Option<Grade>, Symmetry, bool) {
    (order, grade, symmetry, minimal)
}

fn recipe_traits(it: Recipe) -> impl Send + Sync + Clone + std::fmt::Debug + Eq + Default {
    it
}

fn symmetry_variants(it: Symmetry) {
    match it {
        Symmetry::None
        | Symmetry::HalfTurn
        | Symmetry::QuarterTurn
        | Symmetry::Mirror
        | Symmetry::Diagonal => {}
        _ => {}
    }
}

fn symmetry_traits(it: Symmetry) -> impl Send + Sync + Copy + std::fmt::Debug + Default + Eq {
    it
}

fn call_generate(
    recipe: &Recipe,
    seed: u64,
    numbers: std::ops::Range<u64>,
    budget: &puzzledb::engine::Budget,
) -> Result<Vec<Grid>, GenerateError> {
    generate(recipe, seed, numbers, budget)
}

fn hint_variants(it: Hint) {
    match it {
        Hint::NakedSingle { cell, digit } => has::<(usize, u8)>((cell, digit)),
        Hint::HiddenSingle { cell, digit, house } => {
            has::<(usize, u8, House)>((cell, digit, house))
        }
        Hint::Trial { cell, digit, candidates } => {
            has::<(usize, u8, Vec<u8>)>((cell, digit, candidates))
        }
        Hint::Choice { cell, digits } => has::<(usize, [u8; 2])>((cell, digits)),
        Hint::Clash { house, digit } => has::<(House, u8)>((house, digit)),
        Hint::NoCandidate { cell } => has::<usize>(cell),
        Hint::NoPlace { house, digit } => has::<(House, u8)>((house, digit)),
        Hint::Complete | Hint::NoSolution => {}
        _ => {}
    }
}

fn hint_traits(it: Hint) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn call_hint(
    grid: &Grid,
    budget: &puzzledb::engine::Budget,
) -> Result<Hint, puzzledb::engine::Stop> {
    hint(grid, budget)
}

fn alphabet_variants(it: Alphabet) {
    match it {
        Alphabet::Digits | Alphabet::Hex | Alphabet::Letters => {}
        _ => {}
    }
}

fn alphabet_traits(it: Alphabet) -> impl Send + Sync + Copy + std::fmt::Debug + Eq {
    it
}

fn parse_error_variants(it: ParseError) {
    match it {
        ParseError::Length(a) => has::<usize>(a),
        ParseError::Symbol { cell, found, expected, .. } => {
            has::<(usize, String, String)>((cell, found, expected))
        }
        ParseError::Rounded(a) => has::<String>(a),
        ParseError::LostZeros(a) => has::<usize>(a),
        ParseError::Ambiguous => {}
        _ => {}
    }
}

fn parse_error_traits(it: ParseError) -> impl Send + Sync + Clone + Eq + std::error::Error {
    it
}

fn grade_variants(it: Grade) {
    match it {
        Grade::Easy | Grade::Medium | Grade::Hard => {}
        _ => {}
    }
}

fn grade_name(it: Grade) -> &'static str {
    Grade::name(it)
}

fn grade_traits(
    it: Grade,
) -> impl Send + Sync + Copy + std::fmt::Debug + Ord + std::hash::Hash + std::fmt::Display {
    it
}

fn grid_empty(order: Order) -> Grid {
    Grid::empty(order)
}

fn grid_from_cells(cells: &[u8]) -> Option<Grid> {
    Grid::from_cells(cells)
}

fn grid_order(it: &Grid) -> Order {
    Grid::order(it)
}

fn grid_cells(it: &Grid) -> &[u8] {
    Grid::cells(it)
}

fn grid_clues(it: &Grid) -> usize {
    Grid::clues(it)
}

fn grid_parse(text: &str, alphabet: Option<Alphabet>) -> Result<Grid, ParseError> {
    Grid::parse(text, alphabet)
}

fn grid_traits(
    it: Grid,
) -> impl Send
+ Sync
+ Clone
+ Ord
+ std::hash::Hash
+ std::str::FromStr<Err = ParseError>
+ std::fmt::Display
+ std::fmt::Debug {
    it
}

fn house_variants(it: House) {
    match it {
        House::Row(a) => has::<usize>(a),
        House::Column(a) => has::<usize>(a),
        House::Box(a) => has::<usize>(a),
    }
}

fn house_traits(
    it: House,
) -> impl Send + Sync + Copy + std::fmt::Debug + Eq + std::hash::Hash + std::fmt::Display {
    it
}

const _: Order = Order::CLASSIC;

fn order_new(n: usize) -> Option<Order> {
    Order::new(n)
}

fn order_get(it: Order) -> usize {
    Order::get(it)
}

fn order_side(it: Order) -> usize {
    Order::side(it)
}

fn order_cells(it: Order) -> usize {
    Order::cells(it)
}

fn order_traits(it: Order) -> impl Send + Sync + Copy + std::fmt::Debug + Ord + std::hash::Hash {
    it
}
