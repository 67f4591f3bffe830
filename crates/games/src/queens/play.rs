//! Playing N-Queens. A move is a square, which gets a queen or loses one.

use puzzledb_engine::Budget;
use puzzledb_engine::queens::backtrack::attack;
use puzzledb_engine::queens::{self, Position, Square, check};

use super::game::Queens;
use super::tools::write_partial;
use crate::game::{Advice, Controls, Match, Playable, Scene, Start, Tile, expect_playable};
use crate::model::{Error, Result, bail};

struct Placing {
    puzzle: Position,
    position: Position,
}

impl Playable for Queens {
    const CONTROLS: Controls = Controls::of_tiles(
        "Choose a square to put a queen on it or take her off, until each row has one. Attacked squares have a dot.",
    );

    fn begin((): &(), puzzle: Position, _: Start) -> Result<Box<dyn Match>> {
        expect_playable(puzzle.size())?;
        Ok(Box::new(Placing { position: puzzle.clone(), puzzle }))
    }
}

impl Match for Placing {
    fn play(&mut self, text: &str) -> Result<()> {
        let (square, mut queens) =
            (text.parse::<Square>().map_err(Error::input)?, self.position.queens().to_vec());
        if self.puzzle.queens().contains(&square) {
            bail!("the queen on {square} is part of the puzzle");
        }
        match queens.binary_search(&square) {
            Ok(at) => _ = queens.remove(at),
            Err(_) => queens.push(square),
        }
        self.position = Position::new(self.puzzle.size(), queens).map_err(Error::input)?;
        Ok(())
    }

    fn scene(&self) -> Scene {
        let (size, queens) = (self.puzzle.size(), self.position.queens());
        let tile = |square: Square| {
            let has_queen = queens.contains(&square);
            let is_attacked = queens.iter().any(|&it| it != square && attack(it, square));
            let marks = [
                ("queen", has_queen),
                ("given", self.puzzle.queens().contains(&square)),
                ("clash", has_queen && is_attacked),
                ("attacked", !has_queen && is_attacked),
                ("dark", (square.rank + square.file).is_multiple_of(2)),
            ];
            Tile { is_move: true, ..Tile::new(square, if has_queen { "♛" } else { "" }, &marks) }
        };
        let squares = (0..size as u32)
            .rev()
            .flat_map(|rank| (0..size as u32).map(move |file| Square { rank, file }));
        let mut facts = vec![format!("Queens: {} of {size}", queens.len())];
        facts.extend(check::peace(queens).err().map(|fault| format!("{fault}.")));
        let files = (0..size as u32).map(|file| Square { rank: 0, file }.to_string());
        let files = files.map(|square| square.trim_end_matches('1').to_owned());
        Scene::new(size, squares.map(tile), facts).labelled((1..=size).rev(), files)
    }

    fn hint(&self, budget: &Budget) -> Result<Vec<Advice>> {
        let about = |advice: &str, square: Square| {
            vec![Advice::at(advice.replace("{}", &square.to_string()), [square])]
        };
        let is_new = |square: &Square| !self.position.queens().contains(square);
        if let Some(next) = queens::first(&self.position, budget)?
            .and_then(|solution| solution.squares().find(is_new))
        {
            return Ok(about("A solution has a queen on {}.", next));
        }
        let Some(solution) = queens::first(&self.puzzle, budget)? else {
            return Ok(vec![Advice::plain("This puzzle has no solution.")]);
        };
        let stray =
            self.position.queens().iter().rfind(|&&queen| solution.squares().all(|it| it != queen));
        Ok(stray.map_or(vec![Advice::default()], |&queen| {
            about("No solution has all these queens. Take back {}.", queen)
        }))
    }

    fn answer(&self) -> String {
        write_partial(self.position.queens())
    }

    fn is_over(&self) -> bool {
        check::solution(&self.puzzle, self.position.queens()).is_ok()
    }
}
