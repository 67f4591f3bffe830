//! Rockse as a task.

use std::collections::{BTreeMap, BTreeSet};

use puzzledb_engine::literal::loose_pairs;
use puzzledb_engine::rockse::{self, Cell, Grid};

use super::game::Rockse;
use super::level::level;
use super::puzzle::{Answer, cells};
use crate::game::{Askable, Case, Judge, Judgement, Level, misfit};
use crate::model::{Language, Outcome, Result, Status, bail};

/// The most entries of a table that a trace goes through.
const MOST_ENTRIES: usize = 2000;

impl Askable for Rockse {
    fn level(case: &Case<Self>, best: &Outcome<Answer>) -> Result<Option<Level>> {
        best.answer.weight.map_or(Ok(None), |least| level(&case.puzzle.grid, least, case.budget))
    }

    fn prompt(case: &Case<Self>, language: Language) -> Result<String> {
        let grid = &case.puzzle.grid;
        if grid.goal() == (0, 0) {
            bail!("it starts on its goal");
        }
        let (goal, jumps) = (spelt([grid.goal()], ""), spelt(grid.jumps().iter().copied(), " "));
        let rules = language.pick(
            format!(
                "Cross this grid by jumps, from the top left cell to the bottom right one, which is {goal}. Cell (i,j) \
                 is in row i and column j, counted from 0. A jump (a,b) goes a rows down and b columns right; a negative \
                 number goes the other way. It must land on a number, not on a dot or off the grid. Once you are on a \
                 bonus cell, its jumps are allowed too for the rest of the way. The weight of a path is the sum of the \
                 numbers on its cells, both ends included."
            ),
            format!(
                "Traversez cette grille par sauts, de la case en haut à gauche à celle en bas à droite, qui est {goal}. \
                 La case (i,j) est en ligne i et colonne j, comptées depuis 0. Un saut (a,b) descend de a lignes et avance \
                 de b colonnes ; un nombre négatif va dans l'autre sens. Il doit arriver sur un nombre, pas sur un point \
                 ni hors de la grille. Une case bonus, une fois atteinte, ajoute ses sauts pour tout le reste du chemin. \
                 Le poids d'un chemin est la somme des nombres de ses cases, extrémités comprises."
            ),
        );
        let width = cells(grid).map(|(_, penalty)| penalty.to_string().len()).max().unwrap_or(1);
        let mut lines = vec![rules, String::new()];
        lines.extend((0..=grid.goal().0).map(|i| {
            let cell = |j| grid.penalty((i, j)).map_or(".".to_owned(), |it| it.to_string());
            Vec::from_iter((0..=grid.goal().1).map(|j| format!("{:>width$}", cell(j)))).join(" ")
        }));
        lines.push(format!("\n{} {jumps}", language.pick("Jumps:", "Sauts :")));
        for (&cell, jumps) in grid.bonus() {
            let (cell, jumps) = (spelt([cell], ""), spelt(jumps.iter().copied(), " "));
            lines.push(language.pick(
                format!("The bonus cell {cell} adds these jumps: {jumps}"),
                format!("La case bonus {cell} ajoute ces sauts : {jumps}"),
            ));
        }
        lines.push(language.say(
            "\nFind a path of least weight. Write its cells in order, both ends included, as (i,j) -> (i,j) -> (i,j).",
            "\nTrouvez un chemin de poids minimal. Écrivez ses cases dans l'ordre, extrémités comprises, sous la forme \
             (i,j) -> (i,j) -> (i,j).",
        ));
        Ok(lines.join("\n"))
    }

    fn reference(_: &Case<Self>, best: &Answer) -> Result<String> {
        Ok(spelt(Answer::cells(Some(best)).iter().copied(), " -> "))
    }

    /// The paper's table, from the goal back, at only those entries that a path can reach.
    fn trace(
        case: &Case<Self>,
        _: &Outcome<Answer>,
        language: Language,
    ) -> Result<Option<Vec<String>>> {
        let grid = &case.puzzle.grid;
        let Some(entries) = reachable(grid) else { return Ok(None) };
        let mut lines = vec![language.say(
            "Work back from the goal. The cost of a cell is the least weight from it to the goal, given the bonus cells \
             that have been visited.",
            "Remontons depuis l'arrivée. Le coût d'une case est le poids minimal d'elle à l'arrivée, selon les cases \
             bonus déjà visitées.",
        )];
        let mut costs = BTreeMap::new();
        for entry in entries.iter().rev() {
            let own = grid.penalty(entry.cell).unwrap_or_default();
            let ways = entry.onward(grid).filter_map(|next| Some((next.cell, *costs.get(&next)?)));
            let ways: BTreeMap<Cell, i64> = ways.collect();
            let name = entry.name(language);
            let (cost, line) = match ways.values().min() {
                _ if entry.cell == grid.goal() => {
                    let words = language.pick("is the goal, and costs", "est l'arrivée, et coûte");
                    (Some(own), format!("{name} {words} {own}."))
                }
                None => {
                    let words = language.pick("cannot lead to the goal", "ne mène pas à l'arrivée");
                    (None, format!("{name} {words}."))
                }
                Some(least) => {
                    let way = |((i, j), cost): (&Cell, _)| {
                        format!("({i},{j}) {} {cost}", language.pick("at", "à"))
                    };
                    let (ways, cost) =
                        (Vec::from_iter(ways.iter().map(way)).join(", "), own + least);
                    let sum = format!(
                        "{own} {} {} = {cost}",
                        if *least < 0 { '-' } else { '+' },
                        least.abs()
                    );
                    let line = language.pick(
                        format!("{name} can go on to {ways}, so it costs {sum}."),
                        format!("{name} peut continuer par {ways}, et coûte donc {sum}."),
                    );
                    (Some(cost), line)
                }
            };
            costs.extend(cost.map(|cost| (entry, cost)));
            lines.push(line);
        }
        lines.push(match entries.first().and_then(|start| costs.get(start)) {
            Some(least) => language.pick(
                format!("So the least weight is {least}. Going on each time to a cell of least cost gives the path."),
                format!("Le poids minimal est donc {least}. Continuer chaque fois par une case de coût minimal donne le chemin."),
            ),
            None => language.say("So there is no path.", "Il n'y a donc pas de chemin."),
        });
        Ok(Some(lines))
    }

    fn mark(case: &Case<Self>, reference: Option<&str>, answer: &str) -> Result<Judgement> {
        let best = |reference: &str| -> Result<_> {
            let path = loose_pairs(&reference.replace(" -> ", " ")).map_err(misfit)?;
            let weight = Some(rockse::check(&case.puzzle.grid, &path).map_err(misfit)?);
            Ok(Outcome::new(Status::Solved, Answer { weight, ..Answer::default() }))
        };
        Self::check(case, reference.map(best).transpose()?.as_ref(), answer)
    }
}

fn spelt(pairs: impl IntoIterator<Item = Cell>, between: &str) -> String {
    Vec::from_iter(pairs.into_iter().map(|(i, j)| format!("({i},{j})"))).join(between)
}

/// Where a path is, and the bonus cells that it has visited, that one included.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    cell: Cell,
    visited: Vec<Cell>,
}

impl Entry {
    /// `None` for a hole, and off the grid.
    fn landing(grid: &Grid, cell: Cell, before: &[Cell]) -> Option<Self> {
        let own = grid.bonus().contains_key(&cell).then_some(cell);
        grid.penalty(cell)
            .map(|_| Self { cell, visited: before.iter().copied().chain(own).collect() })
    }

    fn onward(&self, grid: &Grid) -> impl Iterator<Item = Self> {
        let unlocked = self.visited.iter().flat_map(|cell| &grid.bonus()[cell]);
        let (i, j) = self.cell;
        let jumps = grid.jumps().iter().chain(unlocked);
        jumps.filter_map(move |(di, dj)| Self::landing(grid, (i + di, j + dj), &self.visited))
    }

    fn name(&self, language: Language) -> String {
        let (cell, visited) = (spelt([self.cell], ""), spelt(self.visited.iter().copied(), " "));
        match self.visited[..] {
            [] => cell,
            _ => format!("{cell} {} {visited}", language.pick("with bonus", "avec bonus")),
        }
    }
}

/// The entries that paths reach, each before those that it leads to. `None` if a jump goes backwards, or
/// there are too many.
fn reachable(grid: &Grid) -> Option<Vec<Entry>> {
    rockse::jumps_well_formed(grid).then_some(())?;
    let (mut entries, mut open) =
        (Vec::new(), BTreeSet::from_iter(Entry::landing(grid, (0, 0), &[])));
    while let Some(entry) = open.pop_first() {
        (entries.len() < MOST_ENTRIES).then_some(())?;
        open.extend(entry.onward(grid));
        entries.push(entry);
    }
    Some(entries)
}
