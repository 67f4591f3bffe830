//! Playing Halma. A move is the square that a pawn leaves and the one that it reaches: `(2,1)>(0,1)`.

use puzzledb_engine::Budget;
use puzzledb_engine::halma::{self, Position, Square, legal_moves};

use super::game::Halma;
use super::puzzle::{ends, position_of, write_play};
use crate::game::{Advice, Controls, Match, Playable, Scene, Start, Tile, expect_playable};
use crate::model::{Result, counted, fault, quote};

struct Tidying {
    position: Position,
    moves: Vec<Vec<Square>>,
}

impl Playable for Halma {
    const CONTROLS: Controls = Controls {
        may_be_unsolvable: false,
        ..Controls::of_tiles(
            "Choose a pawn, then one of the squares with a dot. Bring every pawn into the shaded corner in as few moves as you can. Each strongly shaded square must end with a pawn on it. Any pawns that are left over take faintly shaded ones.",
        )
    };

    fn begin((): &(), position: Position, _: Start) -> Result<Box<dyn Match>> {
        expect_playable(position.size())?;
        Ok(Box::new(Tidying { position, moves: Vec::new() }))
    }
}

impl Match for Tidying {
    fn play(&mut self, text: &str) -> Result<()> {
        let is_meant = |path: &Vec<Square>| format!("{}>{}", ends(path).0, ends(path).1) == text;
        let path = legal_moves(&self.position).into_iter().find(is_meant);
        let path = path.ok_or_else(|| fault!("{} is not a legal move", quote(text)))?;
        let ((from, to), position) = (ends(&path), &self.position);
        let pawns = position.pawns().iter().map(|&pawn| if pawn == from { to } else { pawn });
        self.position = position_of(position.size(), position.jumps(), pawns)?;
        self.moves.push(path);
        Ok(())
    }

    fn scene(&self) -> Scene {
        let (position, size) = (&self.position, self.position.size());
        let (legal, rim) = (legal_moves(position), position.rim());
        let squares =
            (0..size as u8).rev().flat_map(|y| (0..size as u8).map(move |x| Square::new(x, y)));
        let home = squares.clone().filter(|square| square.distance() <= rim).count();
        let is_needed = |square: Square| {
            square.distance() < rim || square.distance() == rim && home == position.pawns().len()
        };
        let tile = |square: Square| {
            let has_pawn = position.pawns().contains(&square);
            let marks = [
                ("pawn", has_pawn),
                ("home", square.distance() <= rim),
                ("needed", is_needed(square)),
                ("last", self.moves.last().is_some_and(|path| path.contains(&square))),
            ];
            let targets =
                legal.iter().filter(|path| path[0] == square).map(|path| ends(path).1.to_string());
            Tile {
                targets: targets.collect(),
                ..Tile::new(square, if has_pawn { "●" } else { "" }, &marks)
            }
        };
        let is_free = |square: &Square| !position.pawns().contains(square);
        let away = position.pawns().iter().filter(|pawn| pawn.distance() > rim).count();
        let gaps = squares.clone().filter(|&square| is_needed(square)).filter(is_free).count();
        let (away, gaps) = (counted(away, "pawn"), counted(gaps, "square"));
        let facts = vec![
            format!("Moves: {}", self.moves.len()),
            format!("{away} to bring into the corner, and {gaps} to fill"),
            format!("Jumps: {}", position.jumps()),
        ];
        Scene::new(size, squares.map(tile), facts).labelled((0..size).rev(), 0..size)
    }

    fn hint(&self, budget: &Budget) -> Result<Vec<Advice>> {
        let game = halma::best(&self.position, budget)?.game;
        Ok(vec![game.moves.first().map_or_else(Advice::default, |path| {
            let (from, to) = ends(path);
            let moves = counted(game.moves.len(), "move");
            let advice = format!("Move {from} to {to}. From here it can be done in {moves}.");
            Advice::at(advice, [from, to])
        })])
    }

    fn answer(&self) -> String {
        write_play(&self.moves)
    }

    fn is_over(&self) -> bool {
        self.position.dissatisfaction() == self.position.least_dissatisfaction()
    }
}
