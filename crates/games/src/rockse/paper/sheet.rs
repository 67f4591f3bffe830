//! The Rockse paper's answer sheet, for one grid.

use puzzledb_engine::Budget;
use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::{self, Cell, Grid};

use super::found::Found;
use super::optimum::OptimumTable;
use super::questions::{
    Longest, greedy, longest, optimal_cells, possible_jumps, python, search, weight, write_mask,
    write_masks,
};
use crate::model::{Result, ValueRef, bail, one_of, quote};
use crate::rockse::methods::backward_jump;

/// The questions that have a figure for a grid. Questions 7 and 11 ask for an explanation and a formula.
pub const QUESTIONS: &[&str] =
    &["0a", "0b", "0c", "1", "2", "3", "4", "5", "6", "8", "9", "10", "12", "13", "14", "15"];

/// The most bonus cells whose masks a sheet lists.
const MOST_MASKED: usize = 4;

/// What the paper's questions give on a grid. Questions 1 to 3 are asked of a best path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnswerSheet {
    /// The grid.
    pub grid: Grid,
    /// The cell (i0, j0) of questions 0b, 0c and 6.
    pub from: Cell,
    /// The horizons of questions 6, 8 and 9.
    pub horizons: Vec<usize>,
}

/// One figure of a sheet.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// The question, such as `0b`.
    pub question: String,
    /// What is asked.
    pub item: String,
    /// The answer, as Python writes it.
    pub value: String,
}

type Items = Vec<(String, String)>;

fn item(name: impl ToString, value: impl ToString) -> (String, String) {
    (name.to_string(), value.to_string())
}

impl AnswerSheet {
    /// The sheet from (0,0), with the paper's horizons of 2 and 3.
    pub fn new(grid: Grid) -> Self {
        Self { grid, from: (0, 0), horizons: vec![2, 3] }
    }

    /// The figures of one of the [`QUESTIONS`].
    pub fn answers(&self, question: &str, budget: &Budget) -> Result<Vec<Figure>> {
        let items = match question {
            _ if !QUESTIONS.contains(&question) => {
                let (found, known) = (quote(question), one_of(QUESTIONS));
                bail!(Usage, "found the question {found}, expected {known}");
            }
            "0a" | "0b" | "0c" => self.of_sql(question)?,
            "1" | "2" | "3" => self.of_path(question, budget)?,
            "4" => vec![item("sauts_bien_formes", python(rockse::jumps_well_formed(&self.grid)))],
            "10" | "12" | "13" => self.of_masks(question),
            _ if backward_jump(&self.grid).is_some() => {
                vec![item("none", "the jumps break condition (*)")]
            }
            _ => self.of_search(question, budget)?,
        };
        let figure =
            |(item, value): (String, String)| Figure { question: question.to_owned(), item, value };
        Ok(items.into_iter().map(figure).collect())
    }

    fn of_sql(&self, question: &str) -> Result<Items> {
        let (grid, (i0, j0)) = (&self.grid, self.from);
        if question == "0a" {
            let row = |i| {
                let cells = (0..=grid.goal().1)
                    .filter_map(|j| Some(format!("({i},{j},{})", grid.penalty((i, j))?)));
                item(format!("i, j, penalite for i = {i}"), Vec::from_iter(cells).join(" "))
            };
            return Ok((0..=grid.goal().0).map(row).collect());
        }
        let here = weight(grid, &[self.from])?;
        let reached = grid.jumps().iter().filter_map(|&(di, dj)| {
            let (i, j) = (i0 + di, j0 + dj);
            Some((here + grid.penalty((i, j))?, format!("({i},{j}) by the jump ({di},{dj})")))
        });
        let reached: Vec<_> = reached.collect();
        let least = reached.iter().map(|(cost, _)| *cost).min();
        let successor = |way: &str| item(format!("successor of ({i0},{j0})"), way);
        Ok(match (question, least) {
            (_, None) => vec![successor("none")],
            ("0b", _) => reached.iter().map(|(_, way)| successor(way)).collect(),
            (_, Some(least)) => {
                let cheapest =
                    reached.iter().filter(|(cost, _)| *cost == least).map(|(_, way)| &**way);
                let ways = Vec::from_iter(cheapest).join(" or ");
                vec![item(format!("cheapest from ({i0},{j0})"), ways), item("cout_local", least)]
            }
        })
    }

    fn of_path(&self, question: &str, budget: &Budget) -> Result<Items> {
        let best = Found::new(&self.grid, optimal_cells(&self.grid, budget)?);
        let (Some(weight), (i, j)) = (best.weight, rockse::apply_jumps((0, 0), &best.jumps)) else {
            return Ok(vec![item("none", "no path reaches the goal")]);
        };
        Ok(match question {
            "1" => vec![item("chemin", write_jumps(&best.cells)), item("poids", weight)],
            "2" => vec![
                item("sauts", write_jumps(&best.jumps)),
                item("appliquer_sauts", format!("({i},{j})")),
            ],
            _ => {
                vec![item("sauts_corrects", python(rockse::jumps_allowed(&self.grid, &best.cells)))]
            }
        })
    }

    fn of_masks(&self, question: &str) -> Items {
        let cells = Vec::from_iter(self.grid.bonus().keys().copied());
        if cells.len() > MOST_MASKED {
            let why = format!("there are 2^{} masks, too many to list", cells.len());
            return vec![item("none", why)];
        }
        let masks = rockse::bonus_masks(cells.len());
        let code = |mask: Vec<bool>| {
            let code = ValueRef::from(rockse::bonus_code(&mask));
            item(format!("code_bonus({})", write_mask(&mask)), code)
        };
        let jumps = |mask: Vec<bool>| {
            let jumps = write_jumps(&possible_jumps(&self.grid, &mask));
            item(format!("sauts for {}", write_mask(&mask)), jumps)
        };
        match question {
            "10" => {
                let numbered = item("bonus cells, from number 0", write_jumps(&cells));
                [numbered].into_iter().chain(masks.map(code)).collect()
            }
            "12" => vec![item("combinaisons_bonus", write_masks(cells.len()))],
            _ => masks.map(jumps).collect(),
        }
    }

    fn of_search(&self, question: &str, budget: &Budget) -> Result<Items> {
        let (grid, (i, j), mut items) = (&self.grid, self.from, Items::new());
        match question {
            "5" => {
                let Longest { bound, example, own } = longest(grid, budget)?;
                items.push(item("L, in jumps", bound));
                items.push(item("jumps that reach L", write_jumps(&example)));
                items.extend(own.weight.map(|_| item("most jumps on this grid", own.jumps.len())));
            }
            "6" => {
                for horizon in self.horizons.iter().copied().chain([rockse::longest_path(grid)]) {
                    let found = search(grid, self.from, Some(horizon), budget)?;
                    items.push(item(format!("from ({i},{j}), sauts_max = {horizon}"), found));
                }
            }
            "8" | "9" => {
                let least = Found::new(grid, optimal_cells(grid, budget)?).weight;
                for &k in &self.horizons {
                    let found = greedy(grid, k, budget)?;
                    let is_optimal = found.weight.is_some() && found.weight == least;
                    items.extend(match question {
                        "9" => vec![item(format!("trouve_glouton, k = {k}"), found)],
                        _ => vec![
                            item(format!("chemin, k = {k}"), write_jumps(&found.cells)),
                            item(format!("optimal, k = {k}"), python(is_optimal)),
                        ],
                    });
                }
            }
            _ => {
                let best = OptimumTable::new(grid, budget)?.best();
                items.push(if question == "14" {
                    item("trouve_dynamique", best)
                } else {
                    item("solution_dynamique", write_jumps(&best.cells))
                });
            }
        }
        Ok(items)
    }
}
