//! A hint a little at a time: where to look, which technique, and then the step.

use puzzledb_engine::sudoku::rating::{Role, Step, Technique};
use puzzledb_engine::sudoku::{House, Order};

use crate::sudoku::puzzle::cell_name;

/// A part of a [`Hint`](super::hint::Hint).
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// One or more whole sentences.
    pub text: String,
    /// The cells to point at meanwhile, as `r1c2`.
    pub cells: Vec<String>,
}

/// Where to look, in words that follow "look at", and its cells.
pub(super) struct Area {
    pub(super) name: String,
    cells: Vec<usize>,
}

impl Area {
    pub(super) fn of_houses(order: Order, houses: &[House]) -> Self {
        let mut cells = Vec::from_iter(houses.iter().flat_map(|&house| order.cells_of(house)));
        cells.sort_unstable();
        cells.dedup();
        let mut names = Vec::from_iter(houses.iter().map(House::to_string));
        let last = names.pop().unwrap_or_default();
        let name = if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) };
        Self { name, cells }
    }

    /// The boxes that hold `cells`, which do not give the cells away.
    pub(super) fn around(order: Order, cells: &[usize]) -> Self {
        let holds = |&house: &House| order.cells_of(house).any(|cell| cells.contains(&cell));
        Self::of_houses(order, &Vec::from_iter((0..order.side()).map(House::Box).filter(holds)))
    }

    /// It names a digit only if the step does not simply place it.
    pub(super) fn of_step(step: &Step) -> Self {
        let (picture, order) = (step.picture(), Order::CLASSIC);
        let marks = || picture.marks.iter().map(|mark| mark.candidate);
        let digit = marks().next().map(|it| it.digit).filter(|&first| {
            marks().all(|it| it.digit == first) && picture.marks[0].role != Role::Placed
        });
        let houses = Self::of_houses(order, &picture.houses);
        match digit {
            Some(digit) if picture.houses.is_empty() => {
                let places = step.candidates().filter(|it| it.digit == digit);
                Self { name: format!("the {digit}s"), cells: places.map(|it| it.cell).collect() }
            }
            Some(digit) => Self { name: format!("the {digit}s of {}", houses.name), ..houses },
            None if step.technique() == Technique::Trial => {
                Self::around(order, &Vec::from_iter(marks().map(|it| it.cell)))
            }
            None if picture.houses.is_empty() || !picture.ties.is_empty() => {
                Self::around(order, &picture.cells)
            }
            None => houses,
        }
    }
}

/// The stages with these texts. The first two point at `area`, and the last at `cells`.
pub(super) fn stages(order: Order, texts: [String; 3], area: &Area, cells: &[usize]) -> [Stage; 3] {
    let stage = |text, cells: &[usize]| Stage {
        text,
        cells: cells.iter().map(|&cell| cell_name(cell, order.side())).collect(),
    };
    let [place, technique, step] = texts;
    [stage(place, &area.cells), stage(technique, &area.cells), stage(step, cells)]
}

/// A clause as a sentence.
pub(super) fn sentence(clause: &str) -> String {
    format!("{}{}.", clause[..1].to_uppercase(), &clause[1..])
}
