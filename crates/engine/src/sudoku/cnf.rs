//! The paper's logic program: a puzzle as clauses for a SAT solver.

use std::fmt;

use super::rules::Grid;

/// A puzzle in conjunctive normal form, displayed in the DIMACS format.
///
/// With rows, columns and digits from 1, variable `((row - 1) * side + column - 1) * side + digit`
/// says that the cell holds the digit. The models are the puzzle's solutions, one for one.
pub struct Cnf {
    side: usize,
    clauses: Vec<Vec<i32>>,
}

impl Cnf {
    /// The givens; then one digit in each cell, and one place for each digit in each house.
    pub fn new(puzzle: &Grid) -> Self {
        let (order, side) = (puzzle.order(), puzzle.order().side());
        let variable = |cell: usize, digit: usize| (cell * side + digit) as i32;
        let givens = puzzle.cells().iter().enumerate().filter(|(_, digit)| **digit != 0);
        let mut clauses: Vec<_> =
            givens.map(|(cell, &digit)| vec![variable(cell, digit.into())]).collect();
        let mut exactly_one = |group: Vec<i32>| {
            for (index, a) in group.iter().enumerate() {
                clauses.extend(group[..index].iter().map(|b| vec![-b, -a]));
            }
            clauses.push(group);
        };
        for cell in 0..order.cells() {
            exactly_one((1..=side).map(|digit| variable(cell, digit)).collect());
        }
        for house in order.houses() {
            for digit in 1..=side {
                exactly_one(order.cells_of(house).map(|cell| variable(cell, digit)).collect());
            }
        }
        Self { side, clauses }
    }

    /// Rules out `solution`, so that the clauses are unsatisfiable if it was the only one.
    pub fn forbid(&mut self, solution: &Grid) {
        let cells = solution.cells().iter().enumerate();
        let negated =
            |(cell, &digit): (usize, &u8)| -((cell * self.side) as i32 + i32::from(digit));
        self.clauses.push(cells.map(negated).collect());
    }
}

impl fmt::Display for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.side;
        writeln!(f, "c variable ((r - 1) * {side} + c - 1) * {side} + d: row r, column c holds d")?;
        writeln!(f, "p cnf {} {}", side.pow(3), self.clauses.len())?;
        for clause in &self.clauses {
            clause.iter().try_for_each(|literal| write!(f, "{literal} "))?;
            f.write_str("0\n")?;
        }
        Ok(())
    }
}
