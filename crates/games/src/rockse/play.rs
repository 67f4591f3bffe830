//! Playing Rockse. A move is the cell to land on, as `(1,2)`.

use puzzledb_engine::rockse::{self, Cell, Grid, Jump, check_start};
use puzzledb_engine::{Budget, literal};

use super::game::Rockse;
use super::paper::questions::{optimal_cells, parse_cell, possible_jumps};
use super::puzzle::{Puzzle, cells, places};
use crate::game::{Advice, Controls, Jumps, Match, Playable, Scene, Start, Tile, expect_playable};
use crate::model::{Error, Result, bail, fault, fault_of};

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
        let (here, cell) = (self.here(), parse_cell(text)?);
        if !self.held().iter().any(|&jump| rockse::apply_jumps(here, &[jump]) == cell) {
            bail!("none of your jumps goes from {} to {}", name(here), name(cell));
        }
        self.path = self.longer(cell)?;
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
        let mut facts = vec![format!("Weight: {}", rockse::weight(grid, &self.path).unwrap_or(0))];
        let mut jumps = vec![Jumps { label: "Your jumps".to_owned(), steps: held }];
        for (&cell, steps) in grid.bonus().iter().filter(|(cell, _)| !self.path.contains(cell)) {
            jumps.push(Jumps {
                label: format!("The bonus at {} adds", name(cell)),
                steps: steps.clone(),
            });
        }
        if !self.is_over() && !landings.iter().any(|&cell| is_open(cell)) {
            facts.push("No jump leads on from here.".to_owned());
        }
        let scene = Scene::new(grid.columns(), places(grid).map(tile), facts);
        Scene { jumps, ..scene.labelled(0..grid.rows(), 0..grid.columns()) }
    }

    /// The solver starts at (0,0), so the grid moves a whole width to the right, behind a new start. The jump
    /// from there to the player's cell is too long to be played anywhere else.
    fn hint(&self, budget: &Budget) -> Result<Vec<Advice>> {
        let (grid, width) = (&self.grid, self.grid.columns() as i64);
        let moved = |(i, j): Cell| (i, j + width);
        let cells = cells(grid).map(|(cell, penalty)| (moved(cell), penalty)).chain([((0, 0), 0)]);
        // A jump as wide as the grid is never played, and here it could lead back to the new start.
        let playable = |jumps: &[Jump]| {
            Vec::from_iter(jumps.iter().copied().filter(|(_, across)| across.abs() < width))
        };
        let bonus = grid.bonus().iter().map(|(&cell, jumps)| (moved(cell), playable(jumps)));
        let jumps = [playable(&self.held()), vec![moved(self.here())]].concat();
        let rest = Grid::from_cells(cells, jumps, bonus.collect()).map_err(Error::input)?;
        // The solver's reason would name cells of the moved grid.
        let best = fault_of(optimal_cells(&rest, budget))?.map_err(|_| {
            let is_late = budget.check().is_err();
            fault!(
                "{}",
                if is_late { "time ran out" } else { "no lightest path was found from here" }
            )
        })?;
        let ahead: Vec<_> = best.iter().skip(2).map(|&(i, j)| (i, j - width)).collect();
        let weight = rockse::weight(grid, &[&self.path[..], &ahead].concat());
        Ok(vec![match ahead.first().map(|&next| name(next)).zip(weight) {
            Some((next, weight)) => {
                Advice::at(format!("Go to {next}. The best from here weighs {weight}."), [next])
            }
            None => Advice::plain("No path reaches the goal from here."),
        }])
    }

    fn answer(&self) -> String {
        literal::json_pairs(&self.path)
    }

    fn is_over(&self) -> bool {
        self.here() == self.grid.goal()
    }
}
