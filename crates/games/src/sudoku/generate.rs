//! Making puzzles: by the paper's grades, or to order on the rating scale.

use std::ops::RangeInclusive;

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::rating::{self, Level, Rating, Request, Technique};
use puzzledb_engine::sudoku::{self, Grade, Grid, Order, Recipe, Symmetry};

use super::puzzle::{GRADES, Puzzle};
use super::rating::options::{parse_clues, parse_level, parse_ratings, parse_technique};
use crate::game::Generator;
use crate::model::{Error, OPTION, Result, Syntax, bail, fault, options, parse_name, parse_number};

const SYMMETRIES: [(&str, Symmetry); 5] = [
    ("none", Symmetry::None),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

fn parse_order(text: &str) -> Result<Order, String> {
    parse_number(text, &(2..=5)).map(|side| Order::new(side).expect("each of those is an order"))
}

options! {
    pub struct GenerateOptions {
        /// The side of a box, from 2 (4x4) to 5 (25x25)
        order: Order = Syntax::value("N", parse_order).or(3),
        /// The paper's grade: easy, medium or hard
        grade: Option<Grade> = Syntax::value("GRADE", |text| parse_name(text, &GRADES)).otherwise("any"),
        /// The level of their rating: easy, medium, hard, expert or extreme
        level: Option<Level> = Syntax::value("LEVEL", parse_level),
        /// Their rating, such as 4.5..6, 7.. or 3.2
        rating: Option<RangeInclusive<Rating>> = Syntax::value("LOW..HIGH", parse_ratings),
        /// A technique that they need, such as x-wing
        technique: Option<Technique> = Syntax::value("NAME", parse_technique),
        /// Their number of clues, such as 26..30
        clues: Option<RangeInclusive<usize>> = Syntax::value("LOW..HIGH", parse_clues),
        /// none, half-turn, quarter-turn, mirror or diagonal
        symmetry: Symmetry = Syntax::value("NAME", |text| parse_name(text, &SYMMETRIES)).or("none"),
        /// Leave no clue that could go, with its images under the symmetry
        minimal: bool = Syntax::switch(),
    }
}

pub(super) fn generator(options: GenerateOptions) -> Result<Generator<Puzzle>> {
    let GenerateOptions { order, grade, level, rating, technique, clues, symmetry, minimal } =
        options;
    let given = [
        ("level", level.is_some()),
        ("rating", rating.is_some()),
        ("technique", technique.is_some()),
        ("clues", clues.is_some()),
    ];
    let Some((name, _)) = given.into_iter().find(|&(_, is_given)| is_given) else {
        return Ok(by_recipe(Recipe { order, grade, symmetry, minimal }));
    };
    if order != Order::CLASSIC {
        bail!(Usage, "{OPTION}{name} is for 9x9 puzzles; leave out {OPTION}order");
    }
    if grade.is_some() {
        bail!(
            Usage,
            "{OPTION}{name} does not go with {OPTION}grade; say how hard with {OPTION}level alone"
        );
    }
    let any = Request::default();
    let (ratings, clues) = (rating.unwrap_or(any.ratings), clues.unwrap_or(any.clues));
    by_request(Request { ratings, level, technique, clues, symmetry, minimal, tries: any.tries })
}

fn unnamed(grids: Vec<Grid>) -> Vec<(Option<String>, Puzzle)> {
    grids.into_iter().map(|grid| (None, grid.into())).collect()
}

fn by_recipe(recipe: Recipe) -> Generator<Puzzle> {
    let batch = if recipe.order <= Order::CLASSIC { 512 } else { 1 };
    let request = format!("{:x}", recipe.series(0));
    let make = move |seed, numbers, budget: &Budget| {
        sudoku::generate(&recipe, seed, numbers, budget).map(unnamed).map_err(|error| match error {
            sudoku::GenerateError::Stopped(stop) => stop.into(),
            error => Error::input(error),
        })
    };
    Generator::batched(request, batch, Box::new(make))
}

fn by_request(request: Request) -> Result<Generator<Puzzle>> {
    request.check().map_err(Error::input)?;
    let series = format!("{:x}", request.series(0));
    let make = move |seed, numbers, budget: &Budget| {
        rating::generate(&request, seed, numbers, budget).map(unnamed).map_err(
            |error| match error {
                rating::GenerateError::Stopped(stop) => stop.into(),
                error => fault!("{error}; ask for less, or for a wider range"),
            },
        )
    };
    Ok(Generator::batched(series, 4, Box::new(make)))
}
