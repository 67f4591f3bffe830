//! Steps in sentences.

use super::areas::Area;
use super::clue::{Clue, Shape, Source};
use super::sheet::Sheet;
use crate::variant::check::houses;
use crate::variant::grid::Cell;
use crate::variant::solver::{Set, Var, members};

/// The most combinations that a sentence lists.
const MAX_LISTED: usize = 6;

/// A sheet, and its candidates before a step.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub sheet: &'a Sheet<'a>,
    pub open: &'a [Set],
}

/// `a, b and c`, with `last` for "and".
pub fn listed(items: impl Iterator<Item = String>, last: &str) -> String {
    let mut items = Vec::from_iter(items);
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

pub fn digits(set: Set, last: &str) -> String {
    listed(members(set).map(|place| (place + 1).to_string()), last)
}

pub fn sentence(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text + "."
}

impl Words<'_> {
    pub fn cell(self, cell: Var) -> Cell {
        self.sheet.size().cell(cell.into())
    }

    pub fn cells(self, cells: &[Var], last: &str) -> String {
        listed(cells.iter().map(|&cell| self.cell(cell).to_string()), last)
    }

    pub fn house(self, number: usize) -> String {
        let cells = Vec::from_iter(self.sheet.houses[number].iter().map(|&cell| self.cell(cell)));
        let Some(maker) = self.sheet.makers[number] else {
            let own = houses(self.sheet.layout).into_iter().find(|house| house.1 == cells);
            return own.map_or_else(String::new, |house| house.0.to_string());
        };
        match self.sheet.makers.iter().filter(|&&other| other == Some(maker)).count() {
            1 => format!("the {}", self.sheet.rules[maker]),
            _ => format!("the group of {}", cells[0]),
        }
    }

    pub fn area(self, area: Area) -> String {
        let side = self.sheet.size().side();
        match area {
            Area::Run(first, last) if first == last => self.house(first),
            Area::Run(first, last) => {
                let lines = if first < side { "rows" } else { "columns" };
                format!("{lines} {} to {}", first % side + 1, last % side + 1)
            }
            Area::Two(first, last) => format!("{} and {}", self.house(first), self.house(last)),
        }
    }

    pub fn clue(self, clue: &Clue) -> String {
        let side = self.sheet.size().side();
        sentence(match (clue.source, &clue.shape) {
            (Source::Innies(area) | Source::Outies(area), &Shape::Sum(_, total)) => {
                let (all, area) = (area.houses() * side * (side + 1) / 2, self.area(area));
                let cells = Vec::from_iter(clue.cells.iter().map(|&it| self.cell(it).to_string()));
                let rest = match clue.source {
                    Source::Innies(_) => "the cages inside leave",
                    _ => "the cages that cover them exceed that by",
                };
                format!(
                    "the digits of {area} add to {all}, and {rest} {} = {total}",
                    cells.join(" + ")
                )
            }
            (Source::Rule(rule), shape) => {
                format!("the {} {}", self.sheet.rules[rule], self.says(clue, shape))
            }
            _ => unreachable!("innies and outies are sums"),
        })
    }

    fn says(self, clue: &Clue, shape: &Shape) -> String {
        match shape {
            Shape::Marks(_) => "allows only some digits".to_owned(),
            Shape::Links(links) if links.len() == 1 => {
                let may_be = |&cell: &Var| {
                    format!(
                        "{} may be {}",
                        self.cell(cell),
                        digits(self.open[usize::from(cell)], "or")
                    )
                };
                format!("must hold, where {}", listed(clue.cells.iter().map(may_be), "and"))
            }
            Shape::Links(_) => "bounds each of its cells by the others".to_owned(),
            Shape::Combinations(_) => {
                let mut left = Vec::new();
                clue.fillings(self.open, |digits, _| left.push(digits));
                let written = |&set: &Set| {
                    Vec::from_iter(members(set).map(|it| (it + 1).to_string())).join("+")
                };
                match left.len() {
                    ..=MAX_LISTED => {
                        format!("can only hold {}", listed(left.iter().rev().map(written), "or"))
                    }
                    count => format!("can be filled with {count} sets of digits"),
                }
            }
            Shape::Sum(weights, total) => {
                let side = |sign: i32| {
                    let terms =
                        clue.cells.iter().zip(weights).filter(|term| term.1.signum() == sign);
                    let terms = terms.map(|(&cell, weight)| match weight.abs() {
                        1 => self.cell(cell).to_string(),
                        times => format!("{times} x {}", self.cell(cell)),
                    });
                    let number = (total.signum() == -sign).then(|| total.abs().to_string());
                    Vec::from_iter(terms.chain(number)).join(" + ")
                };
                format!("makes {} = {}", side(1), side(-1))
            }
            Shape::AnyOf(_) | Shape::Own(_) => "cannot be met with every candidate".to_owned(),
        }
    }

    /// What is known once these candidates have gone. It names them or the rest, whichever are fewer.
    pub fn outcome(self, removed: &[(Var, Set)]) -> String {
        let mut groups: Vec<((&str, Set), Vec<Var>)> = Vec::new();
        for &(cell, gone) in removed {
            let kept = self.open[usize::from(cell)] & !gone;
            let said =
                if kept.count_ones() < gone.count_ones() { ("", kept) } else { ("not ", gone) };
            match groups.iter_mut().find(|group| group.0 == said) {
                Some(group) => group.1.push(cell),
                None => groups.push((said, vec![cell])),
            }
        }
        let clause = |((not, set), cells): &((&str, Set), Vec<Var>)| {
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} {not}{}", self.cells(cells, "and"), digits(*set, "or"))
        };
        Vec::from_iter(groups.iter().map(clause)).join("; ")
    }
}
