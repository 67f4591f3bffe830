//! Playing Sudoku.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::{self, Grid};

use super::filling::Filling;
use super::game::Sudoku;
use super::puzzle::Puzzle;
use super::rating::hint::hints_from;
use super::rating::stages::Stage;
use crate::game::{Advice, Controls, Match, Playable, Scene, Start};
use crate::model::Result;

struct Round {
    puzzle: Grid,
    filling: Filling,
}

impl Playable for Sudoku {
    const CONTROLS: Controls =
        Controls::of_tiles("Choose a cell, then a digit. With Pencil on, the digit is only noted.");

    fn begin((): &(), Puzzle { grid, .. }: Puzzle, _: Start) -> Result<Box<dyn Match>> {
        Ok(Box::new(Round { filling: Filling::new(grid.cells()), puzzle: grid }))
    }
}

impl Round {
    fn position(&self) -> Grid {
        Grid::from_cells(&self.filling.digits).expect("a move writes a digit of the grid")
    }

    /// Whether another cell of one of its houses has the same digit.
    fn clashes(&self, cell: usize) -> bool {
        let (cells, alone) = (&self.filling.digits, Grid::empty(self.puzzle.order()));
        let has_clash = |other: usize| {
            sudoku::clash(&alone.with(cell, cells[cell]).with(other, cells[cell])).is_some()
        };
        cells[cell] != 0
            && (0..cells.len())
                .any(|other| other != cell && cells[other] == cells[cell] && has_clash(other))
    }
}

impl Match for Round {
    fn play(&mut self, text: &str) -> Result<()> {
        self.filling.play(text)
    }

    fn scene(&self) -> Scene {
        let ((high, wide), side) = (self.puzzle.order().boxes(), self.puzzle.order().side());
        let has_clash = sudoku::clash(&self.position()).is_some();
        let marks = |cell: usize| {
            vec![
                ("clash", has_clash && self.clashes(cell)),
                ("wall-left", cell.is_multiple_of(wide) && !cell.is_multiple_of(side)),
                ("wall-top", (cell / side).is_multiple_of(high) && cell >= side),
            ]
        };
        self.filling
            .scene(marks, has_clash.then(|| "A row, column or box repeats a digit.".to_owned()))
    }

    fn hint(&self, budget: &Budget) -> Result<Vec<Advice>> {
        let hint = hints_from(&self.puzzle, &self.position(), budget)?
            .next()
            .expect("there is always one")?;
        // Only the last stage gives a cell away.
        let [place, technique, step] = hint.stages;
        let around = |stage: Stage| Advice { tiles: stage.cells, ..Advice::plain(stage.text) };
        let mut stages = vec![around(place), around(technique), Advice::at(step.text, step.cells)];
        stages.dedup_by(|stage, before| stage.text == before.text);
        Ok(stages)
    }

    fn answer(&self) -> String {
        self.position().to_string()
    }

    fn is_over(&self) -> bool {
        sudoku::check(&self.puzzle, &self.position()).is_ok()
    }
}
