//! How many solutions a result says that a puzzle has.

use std::cmp::Reverse;

use crate::game::{Claims, Quantity, Relation};
use crate::model::{Status, counted};

/// The columns `solution_count` and `count_is_exact`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Count {
    /// `None` if the budget ran out between a first solution and a second.
    pub(crate) number: Option<u64>,
    pub(crate) is_exact: Option<bool>,
}

impl Count {
    pub(crate) const ONE: Self = Self { number: Some(1), is_exact: Some(true) };

    /// How far to count for `max_solutions`. It takes looking for a second solution to know that there is one.
    pub(crate) fn limit(max_solutions: u64) -> u64 {
        max_solutions.max(2)
    }

    /// What is stored of a search. A stored 1 is always exact, since users filter on it.
    #[inline]
    pub(crate) fn found(number: u64, is_exact: bool) -> Self {
        Self { number: (number != 1 || is_exact).then_some(number), is_exact: Some(is_exact) }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.is_exact == Some(true)
    }

    /// The solutions that were met, with the one of a search that was cut short after it.
    pub(crate) fn met(self, status: Status) -> u64 {
        self.number.unwrap_or((status == Status::Solved && !self.is_exact()).into())
    }

    /// The ways in which it may not fit the rest of its row, each with whether it does not.
    pub(crate) fn faults(self, status: Status, has_solution: bool) -> [(bool, &'static str); 3] {
        let is_solved = status == Status::Solved;
        [
            (is_solved != has_solution, "the status does not fit the solution column"),
            (is_solved != (self.met(status) > 0), "the status does not fit the solution count"),
            (self.number == Some(1) && !self.is_exact(), "a count of 1 must be exact"),
        ]
    }

    /// What it says of the number of `solutions`, of which the result shows so many.
    pub(crate) fn claims<Q: Quantity>(self, solutions: Q, status: Status, shown: u64) -> Claims<Q> {
        let number = self.number.unwrap_or(0);
        let counted = if status == Status::Unsolvable || self.is_exact() {
            Some(solutions.clone().exactly(number))
        } else {
            (number > shown).then(|| solutions.clone().at_least(number))
        };
        Claims {
            shown: (shown > 0).then(|| solutions.at_least(shown)),
            unproved: Vec::from_iter(counted),
        }
    }

    /// Such a claim as a clause.
    pub(crate) fn describe(relation: Relation, value: i128) -> String {
        match value {
            0 => "the puzzle has no solution".to_owned(),
            _ => format!("the puzzle has {relation} {}", counted(value, "solution")),
        }
    }

    /// An exact count wins, and then a greater one.
    pub(crate) fn cost(self) -> (bool, Reverse<u64>) {
        (!self.is_exact(), Reverse(self.number.unwrap_or(0)))
    }

    /// Such as "at least 2 solutions".
    pub(crate) fn summary(self) -> Option<String> {
        let least = if self.is_exact() { "" } else { "at least " };
        Some(match self.number? {
            0 => "no solution".to_owned(),
            number => format!("{least}{}", counted(number, "solution")),
        })
    }
}
