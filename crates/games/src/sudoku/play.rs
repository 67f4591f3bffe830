//! Playing Sudoku. A move writes, erases or pencils a digit: `r1c2=5`, `r1c2=` or `r1c2~5`.

use std::collections::BTreeSet;

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::{self, Grid};

use super::game::Sudoku;
use super::puzzle::{Puzzle, cell_name};
use super::rating::hint::hints_from;
use super::rating::mistake::shown;
use crate::game::{Advice, Controls, Match, Playable, Scene, Start, Tile};
use crate::model::{Result, bail, counted, fault, quote};

struct Filling {
    puzzle: Grid,
    position: Grid,
    /// Cells and digits.
    pencilled: BTreeSet<(usize, u8)>,
}

impl Playable for Sudoku {
    const CONTROLS: Controls = Controls::of_tiles(
        "Choose a cell, then a digit. With Pencil on, or with Shift held, the digit is only noted. Delete erases.",
    );

    fn begin((): &(), Puzzle { grid, .. }: Puzzle, _: Start) -> Result<Box<dyn Match>> {
        Ok(Box::new(Filling { position: grid.clone(), puzzle: grid, pencilled: BTreeSet::new() }))
    }
}

impl Filling {
    /// Whether another cell of one of its houses has the same digit.
    fn clashes(&self, cell: usize) -> bool {
        let (cells, alone) = (self.position.cells(), Grid::empty(self.position.order()));
        let has_clash = |other: usize| {
            sudoku::clash(&alone.with(cell, cells[cell]).with(other, cells[cell])).is_some()
        };
        cells[cell] != 0
            && (0..cells.len())
                .any(|other| other != cell && cells[other] == cells[cell] && has_clash(other))
    }
}

impl Match for Filling {
    fn play(&mut self, text: &str) -> Result<()> {
        let (side, unknown) =
            (self.puzzle.order().side(), || fault!("{} is not a move", quote(text)));
        let (name, symbol) = text.split_once(['=', '~']).ok_or_else(unknown)?;
        let cell =
            (0..side * side).find(|&cell| cell_name(cell, side) == name).ok_or_else(unknown)?;
        if self.puzzle.cells()[cell] != 0 {
            bail!("{name} is given, and stays as it is");
        }
        let digit = (1..=side as u8).find(|&digit| shown(digit).eq_ignore_ascii_case(symbol));
        match (digit, text.contains('~')) {
            (Some(digit), true) => {
                _ = self.pencilled.remove(&(cell, digit)) || self.pencilled.insert((cell, digit))
            }
            (Some(digit), false) => self.position = self.position.with(cell, digit),
            (None, _) if !symbol.is_empty() => return Err(unknown()),
            (None, _) if self.position.cells()[cell] != 0 => {
                self.position = self.position.with(cell, 0)
            }
            (None, _) => self.pencilled.retain(|&(at, _)| at != cell),
        }
        Ok(())
    }

    fn scene(&self) -> Scene {
        let (n, side) = (self.puzzle.order().get(), self.puzzle.order().side());
        let has_clash = sudoku::clash(&self.position).is_some();
        let tile = |(cell, &digit): (usize, &u8)| {
            let marks = [
                ("given", self.puzzle.cells()[cell] != 0),
                ("clash", has_clash && self.clashes(cell)),
                ("wall-left", cell % n == 0 && cell % side > 0),
                ("wall-top", cell / side % n == 0 && cell >= side),
            ];
            let notes = self
                .pencilled
                .range((cell, 0)..(cell + 1, 0))
                .filter(|_| digit == 0)
                .map(|&(_, digit)| shown(digit));
            let text = if digit == 0 { String::new() } else { shown(digit) };
            Tile { notes: notes.collect(), ..Tile::new(cell_name(cell, side), text, &marks) }
        };
        let mut facts =
            vec![format!("{} to fill", counted(side * side - self.position.clues(), "cell"))];
        facts.extend(has_clash.then(|| "A row, column or box repeats a digit.".to_owned()));
        let tiles = self.position.cells().iter().enumerate().map(tile).collect();
        Scene { columns: side, tiles, symbols: (1..=side as u8).map(shown).collect(), facts }
    }

    fn hint(&self, budget: &Budget) -> Result<Advice> {
        let hint = hints_from(&self.puzzle, &self.position, budget)?
            .next()
            .expect("there is always one")?;
        Ok(match hint.cell.zip(hint.digit) {
            Some((cell, digit)) => {
                (format!("{cell} is {digit} ({}): {}", hint.rule, hint.reason), vec![cell])
            }
            None => {
                let named = hint.reason.split([' ', ',', ';']).map(str::to_owned).collect();
                (format!("{}: {}", hint.rule, hint.reason), named)
            }
        })
    }

    fn answer(&self) -> String {
        self.position.to_string()
    }

    fn is_over(&self) -> bool {
        sudoku::check(&self.puzzle, &self.position).is_ok()
    }
}
