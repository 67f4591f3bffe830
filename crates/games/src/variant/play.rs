//! Playing a variant Sudoku, on tiles that let its picture through.

use puzzledb_engine::Budget;
use puzzledb_engine::variant::{self, Cell, Fault, Grid, Puzzle, human};

use super::draw::{backdrop, printed_rules};
use super::game::Variant;

use super::solver::only_solution;
use super::words::cell_name;
use crate::game::{Advice, Backdrop, Controls, Match, Playable, Scene, Start};
use crate::model::{Language, Result, counted};
use crate::sudoku::{Filling, Sudoku};

struct Round {
    puzzle: Puzzle,
    filling: Filling,
}

impl Playable for Variant {
    const CONTROLS: Controls = Sudoku::CONTROLS;

    fn begin((): &(), puzzle: Puzzle, _: Start) -> Result<Box<dyn Match>> {
        let (size, mut filling) = (puzzle.size(), Filling::new(puzzle.givens().digits()));
        for (cell, &marks) in puzzle.marks().iter().enumerate().filter(|it| *it.1 != size.digits())
        {
            let digits = (1..=size.side() as u8).filter(|digit| marks >> (digit - 1) & 1 == 1);
            filling.pencilled.extend(digits.map(|digit| (cell, digit)));
        }
        Ok(Box::new(Round { puzzle, filling }))
    }
}

impl Round {
    fn position(&self) -> Grid {
        Grid::new(self.filling.digits.clone()).expect("a move writes a digit of the grid")
    }

    /// The cells that a fault is about.
    fn blamed(&self, fault: &Fault) -> Vec<Cell> {
        let (size, layout) = (self.puzzle.size(), self.puzzle.layout());
        match *fault {
            Fault::Given(cell, _) => vec![cell],
            Fault::Rule(ref rule) => rule.cells.clone(),
            Fault::Repeat(house, digit) => {
                let mut cells = match house {
                    variant::House::Row(row) => size.row(row),
                    variant::House::Column(column) => size.column(column),
                    variant::House::Box(number) => layout.boxes().swap_remove(number),
                    variant::House::Region(number) => layout.regions()[number].clone(),
                };
                cells.retain(|&cell| self.filling.digits[size.index(cell)] == digit);
                cells
            }
            _ => Vec::new(),
        }
    }
}

impl Match for Round {
    fn play(&mut self, text: &str) -> Result<()> {
        self.filling.play(text)
    }

    fn scene(&self) -> Scene {
        let (size, fault) =
            (self.puzzle.size(), variant::check_so_far(&self.puzzle, &self.position()).err());
        let blamed = Vec::from_iter(fault.iter().flat_map(|fault| self.blamed(fault)));
        let marks = |cell| vec![("clash", blamed.contains(&size.cell(cell)))];
        let (svg, has_margin) = backdrop(&self.puzzle);
        Scene {
            rules: printed_rules(&self.puzzle, Language::English),
            backdrop: Some(Backdrop {
                svg: svg.render("The cages, lines and marks", false),
                has_margin,
            }),
            ..self.filling.scene(marks, fault.map(|fault| format!("Something is wrong: {fault}.")))
        }
    }

    /// The first mistake, or else the next cell, its last step, and all the steps that it needs.
    fn hint(&self, budget: &Budget) -> Result<Vec<Advice>> {
        let (size, solution) = (self.puzzle.size(), only_solution(&self.puzzle, budget)?);
        let mut marks = self.puzzle.marks().to_vec();
        for (cell, &digit) in size.cells().zip(&self.filling.digits).filter(|it| *it.1 != 0) {
            if digit != solution.digits()[size.index(cell)] {
                return Ok(vec![Advice::at(
                    format!("{} is not {digit}.", cell_name(cell)),
                    [cell_name(cell)],
                )]);
            }
            marks[size.index(cell)] = 1 << (digit - 1);
        }
        let (layout, rules) = (self.puzzle.layout().clone(), self.puzzle.rules().to_vec());
        let position = Puzzle::new(layout, marks, rules).expect("they are the puzzle's own");
        let steps = human::next_digit(&position, &solution, budget)?;
        let Some((cell, digit)) = steps.last().and_then(|step| step.written) else {
            return Ok(vec![Advice::plain("The grid is full.")]);
        };
        let (cell, said) = (cell_name(cell), Vec::from_iter(steps.iter().map(|it| &*it.reason)));
        let mut stages = vec![format!("A digit can be found for {cell}.")];
        if let [earlier @ .., last] = &said[..]
            && !earlier.is_empty()
        {
            let earlier = counted(earlier.len(), "step");
            stages.push(format!("{cell} is {digit}, after {earlier} with pencil marks. {last}"));
        }
        stages.push(said.join(" "));
        Ok(stages.into_iter().map(|text| Advice::at(text, [&cell])).collect())
    }

    fn answer(&self) -> String {
        self.position().to_string()
    }

    fn is_over(&self) -> bool {
        variant::check(&self.puzzle, &self.position()).is_ok()
    }
}
