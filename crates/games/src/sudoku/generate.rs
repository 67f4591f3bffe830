//! Making puzzles: by the paper's grades, or to order on the rating scale.

use std::ops::RangeInclusive;

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::rating::{self, Level, Rating, Request, Shape, Technique};
use puzzledb_engine::sudoku::{self, Grade, Grid, Order, Recipe, Symmetry};

use super::puzzle::{GRADES, Puzzle};
use super::rating::options::{parse_clues, parse_ratings, parse_technique_or_shape};
use crate::game::{Generator, parse_level};
use crate::model::{
    self, Error, OPTION, Result, Syntax, bail, fault, one_of, options, parse_name, parse_number,
    quote,
};

const SYMMETRIES: [(&str, Symmetry); 5] = [
    ("none", Symmetry::None),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("mirror", Symmetry::Mirror),
    ("diagonal", Symmetry::Diagonal),
];

/// Erasing the cells of a 9x9 grid at random most often gets down to so many clues.
const PLENTY: usize = 25;

fn parse_order(text: &str) -> Result<Order, String> {
    parse_number(text, &(2..=5)).map(|side| Order::new(side).expect("each of those is an order"))
}

fn parse_size(text: &str) -> Result<Order, String> {
    let sides = || one_of(Order::ALL.map(Order::side));
    let side = model::parse_size(text).ok().filter(|(rows, columns)| rows == columns);
    side.and_then(|(side, _)| Order::with_side(side))
        .ok_or_else(|| format!("found {}, expected {}", quote(text), sides()))
}

options! {
    pub struct GenerateOptions {
        /// The side of the grid: 4, 6, 8, 9, 10, 12, 16 or 25
        size: Option<Order> = Syntax::value("N", parse_size).otherwise(9),
        /// The side of a square box instead, from 2 (4x4) to 5 (25x25)
        order: Option<Order> = Syntax::value("N", parse_order),
        /// The paper's grade: easy, medium or hard
        grade: Option<Grade> = Syntax::value("GRADE", |text| parse_name(text, &GRADES)).otherwise("any"),
        /// The level of their rating: easy, medium, hard, expert or extreme
        level: Option<Level> = Syntax::value("LEVEL", parse_level),
        /// Their rating, such as 4.5..6, 7.. or 3.2
        rating: Option<RangeInclusive<Rating>> = Syntax::value("LOW..HIGH", parse_ratings),
        /// A technique that they need, such as x-wing or skyscraper
        technique: Option<(Technique, Option<Shape>)> = Syntax::value("NAME", parse_technique_or_shape),
        /// Their number of clues, such as 26..30
        clues: Option<String> = Syntax::value("LOW..HIGH", str::parse::<String>),
        /// none, half-turn, quarter-turn, mirror or diagonal
        symmetry: Symmetry = Syntax::value("NAME", |text| parse_name(text, &SYMMETRIES)).or("none"),
        /// Leave no clue that could go, with its images under the symmetry
        minimal: bool = Syntax::switch(),
    }
}

pub(super) fn generator(options: GenerateOptions) -> Result<Generator<Puzzle>> {
    let GenerateOptions { size, order, grade, level, rating, technique, clues, symmetry, minimal } =
        options;
    if size.zip(order).is_some_and(|(size, order)| size != order) {
        bail!(Usage, "{OPTION}size and {OPTION}order give different grids; leave out one of them");
    }
    let (option, order) =
        (if size.is_some() { "size" } else { "order" }, size.or(order).unwrap_or(Order::CLASSIC));
    let clues = clues.map(|text| parse_clues(&text, order.cells())).transpose();
    let clues = clues.map_err(|fault| fault!(Usage, "{OPTION}clues: {fault}"))?;
    // So many clues are best had by erasing down to them, rather than by adding to a minimal puzzle.
    let are_plenty = clues.as_ref().is_some_and(|clues| *clues.start() >= PLENTY)
        && (grade, symmetry, minimal) == (None, Symmetry::None, false);
    let given = [
        ("level", level.is_some()),
        ("rating", rating.is_some()),
        ("technique", technique.is_some()),
        ("clues", clues.is_some() && order == Order::CLASSIC && !are_plenty),
    ];
    let Some((name, _)) = given.into_iter().find(|&(_, is_given)| is_given) else {
        // A puzzle has a blank.
        let clues = clues.map(|clues| *clues.start()..=(order.cells() - 1).min(*clues.end()));
        if clues.as_ref().is_some_and(RangeInclusive::is_empty) {
            bail!("a puzzle of this size has at most {} clues", order.cells() - 1);
        }
        return Ok(by_recipe(Recipe { order, grade, symmetry, minimal, clues }));
    };
    if order != Order::CLASSIC {
        bail!(Usage, "{OPTION}{name} is for 9x9 puzzles; leave out {OPTION}{option}");
    }
    if grade.is_some() {
        bail!(
            Usage,
            "{OPTION}{name} does not go with {OPTION}grade; say how hard with {OPTION}level alone"
        );
    }
    let any = Request::default();
    let (ratings, clues) = (rating.unwrap_or(any.ratings), clues.unwrap_or(any.clues));
    let (technique, shape) = (technique.map(|it| it.0), technique.and_then(|it| it.1));
    by_request(Request {
        ratings,
        level,
        technique,
        shape,
        clues,
        symmetry,
        minimal,
        tries: any.tries,
    })
}

fn unnamed(grids: Vec<Grid>) -> Vec<(Option<String>, Puzzle)> {
    grids.into_iter().map(|grid| (None, grid.into())).collect()
}

fn by_recipe(recipe: Recipe) -> Generator<Puzzle> {
    let batch = match recipe.order.side() {
        4 | 9 => 512,
        6 | 8 => 32,
        _ => 1,
    };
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
