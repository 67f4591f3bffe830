//! Playing Rockse. A move is the cell to land on, as `(1,2)`.

use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::{self, Cell, Grid, Jump, check_start};
use puzzledb_engine::{Budget, literal};

use super::game::Rockse;
use super::paper::questions::{optimal_cells, parse_cell, possible_jumps};
use super::puzzle::{Puzzle, cells, places};
use crate::game::{Advice, Controls, Match, Playable, Scene, Start, Tile, expect_playable};
use crate::model::{Error, Result};

struct Walk {
    grid: Grid,
    path: Vec<Cell>,
}

impl Playable for Rockse {
    const CONTROLS: Controls = Controls::of_tiles(
        "Choose a cell with a dot to jump there, and reach the goal with the least weight.",
    );

    fn begin((): &(), Puzzle { grid, .. }: Puzzle, _: Start) -> Result<Box<dyn Match>> {
        expect_playable(grid.rows().max(grid.columns()))?;
        Ok(Box::new(Walk { grid, path: vec![(0, 0)] }))
    }
}

fn name((i, j): Cell) -> String {
    format!("({i},{j})")
}

impl Walk {
    fn here(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    fn held(&self) -> Vec<Jump> {
        let mask: Vec<_> = self.grid.bonus().keys().map(|cell| self.path.contains(cell)).collect();
        possible_jumps(&self.grid, &mask)
    }

    fn longer(&self, cell: Cell) -> Result<Vec<Cell>> {
        let path = [&self.path[..], &[cell]].concat();
        check_start(&self.grid, &path).map(|_| path).map_err(Error::input)
    }
}

impl Match for Walk {
    fn play(&mut self, text: &str) -> Result<()> {
        self.path = self.longer(parse_cell(text)?)?;
        Ok(())
    }

    fn scene(&self) -> Scene {
        let (grid, held) = (&self.grid, self.held());
        let landings: Vec<_> =
            held.iter().map(|&jump| rockse::apply_jumps(self.here(), &[jump])).collect();
        let is_open =
            |cell| !self.is_over() && landings.contains(&cell) && self.longer(cell).is_ok();
        let tile = |cell| {
            let (penalty, step) =
                (grid.penalty(cell), self.path.iter().rposition(|&at| at == cell));
            let marks = [
                ("hole", penalty.is_none()),
                ("bonus", grid.bonus().contains_key(&cell)),
                ("visited", step.is_some()),
                ("here", cell == self.here()),
                ("open", is_open(cell)),
                ("goal", cell == grid.goal()),
            ];
            let tile =
                Tile::new(name(cell), penalty.map(|it| it.to_string()).unwrap_or_default(), &marks);
            Tile {
                is_move: penalty.is_some(),
                notes: Vec::from_iter(step.map(|step| (step + 1).to_string())),
                ..tile
            }
        };
        let mut facts = vec![
            format!("Weight: {}", rockse::weight(grid, &self.path).unwrap_or(0)),
            format!("Jumps held: {}", write_jumps(&held)),
        ];
        for (&cell, jumps) in grid.bonus() {
            facts.push(format!("Bonus {} unlocks {}", name(cell), write_jumps(jumps)));
        }
        if !self.is_over() && !landings.iter().any(|&cell| is_open(cell)) {
            facts.push("No jump leads on from here.".to_owned());
        }
        Scene::new(grid.columns(), places(grid).map(tile), facts)
    }

    /// The solver starts at (0,0), so the grid moves a whole width to the right, behind a new start. The jump
    /// from there to the player's cell is too long to be played anywhere else.
    fn hint(&self, budget: &Budget) -> Result<Advice> {
        let (grid, width) = (&self.grid, self.grid.columns() as i64);
        let moved = |(i, j): Cell| (i, j + width);
        let cells = cells(grid).map(|(cell, penalty)| (moved(cell), penalty)).chain([((0, 0), 0)]);
        let bonus =
            grid.bonus().iter().map(|(&cell, jumps)| (moved(cell), jumps.clone())).collect();
        let rest = Grid::from_cells(cells, [self.held(), vec![moved(self.here())]].concat(), bonus)
            .map_err(Error::input)?;
        let ahead: Vec<_> =
            optimal_cells(&rest, budget)?.iter().skip(2).map(|&(i, j)| (i, j - width)).collect();
        Ok(match (ahead.first(), rockse::weight(grid, &[&self.path[..], &ahead].concat())) {
            (Some(&next), Some(weight)) => (
                format!("Go to {}. The best from here ends with the weight {weight}.", name(next)),
                vec![name(next)],
            ),
            _ => ("No path reaches the goal from here.".to_owned(), Vec::new()),
        })
    }

    fn answer(&self) -> String {
        literal::json_pairs(&self.path)
    }

    fn is_over(&self) -> bool {
        self.here() == self.grid.goal()
    }
}
