//! The Sudoku paper's mathematics.

use std::time::Duration;

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::{self, Grid, Order};

use super::read;
use crate::model::{Error, Monitor, OPTION, Result, bail, fault};
use crate::read::{Input, Open};

/// Whether a table of numbers is a Latin square.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Latin {
    /// How many rows it has.
    pub side: usize,
    /// Why it is not; `None` if it is.
    pub fault: Option<String>,
}

/// Says whether a p x p table has each of 1 to p once in every row and column.
pub fn latin(table: &dyn Open) -> Result<Latin> {
    let table = read::maths::table(&mut Input::plain(table)?)?;
    Ok(Latin { side: table.len(), fault: sudoku::latin_fault(&table) })
}

/// The least complete grid, in lexicographic order.
pub fn first(order: Order, budget: &Budget) -> Result<Grid> {
    Ok(sudoku::first(order, budget)?)
}

/// The first bands of a 9x9 grid that have equally many completions because of a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct BandClass {
    /// How many bands it has.
    pub bands: u64,
    /// How many ways there are to complete each.
    pub completions: u64,
}

/// The classes by which [`count_grids`] counts the grids of order 3.
pub fn band_classes() -> Vec<BandClass> {
    let classes = sudoku::band_classes().into_iter();
    classes.map(|class| BandClass { bands: class.bands, completions: class.completions }).collect()
}

/// The number of complete grids of order 2 or 3.
pub fn count_grids(order: Order) -> Result<u128> {
    match order.side() {
        4 => Ok(sudoku::count_by_enumeration(order)),
        9 => Ok(sudoku::band_classes().iter().map(|class| class.grids()).sum()),
        6 | 8 | 10 | 12 => Err(fault!(Usage, "only grids with square boxes are counted")),
        _ => Err(fault!(Usage, "nobody can count the grids of order {}", order.get())),
    }
}

/// A graph to colour.
pub struct Graph(sudoku::Graph);

impl Graph {
    /// Reads a DIMACS graph, or an edge list with two vertices a line.
    pub fn read(source: &dyn Open) -> Result<Self> {
        read::maths::graph(&mut Input::plain(source)?).map(Self)
    }

    /// The graph whose colourings are the complete grids of an order.
    pub fn sudoku(order: Order) -> Self {
        Self(sudoku::Graph::sudoku(order))
    }

    /// Its chromatic polynomial, by deletion and contraction, and the value of that at each of `at`.
    pub fn chromatic(&self, at: &[i64], budget: &Budget) -> Result<Chromatic> {
        let (vertices, edges) = self.0.size();
        let polynomial = self.0.chromatic(budget).map_err(|stop| {
            Error::from(stop)
                .within(format!("no polynomial for these {vertices} vertices and {edges} edges"))
        })?;
        let values = at.iter().map(|&colours| polynomial.at(colours).to_string()).collect();
        Ok(Chromatic { vertices, edges, polynomial: polynomial.to_string(), values })
    }

    /// Shows `visit` each graph that the paper's recursion meets, G first, then all under H(G), then all
    /// under K(G). Without a `depth` it goes on until no edge is left, which only a small graph allows.
    pub fn steps(
        &self,
        depth: Option<usize>,
        budget: &Budget,
        mut visit: impl FnMut(ChromaticStep) -> Result<()>,
    ) -> Result<()> {
        const MOST_EDGES: usize = 12;
        let edges = self.0.size().1;
        if depth.is_none() && edges > MOST_EDGES {
            bail!(
                Usage,
                "every step is shown for up to {MOST_EDGES} edges, and this graph has {edges}; give {OPTION}depth"
            );
        }
        let numbered = |(a, b): (u16, u16)| (usize::from(a) + 1, usize::from(b) + 1);
        let mut open = vec![("G".to_owned(), 0, self.0.clone())];
        while let Some((name, level, graph)) = open.pop() {
            let edge = graph.edges().next().filter(|_| Some(level) != depth);
            if let Some([h, k]) = edge.map(|edge| graph.split(edge)) {
                open.extend([
                    (format!("K({name})"), level + 1, k),
                    (format!("H({name})"), level + 1, h),
                ]);
            }
            visit(ChromaticStep {
                name,
                vertices: graph.size().0,
                edges: graph.edges().map(numbered).collect(),
                split_at: edge.map(numbered),
                polynomial: graph.chromatic(budget)?.to_string(),
            })?;
        }
        Ok(())
    }
}

/// A graph on the way to a chromatic polynomial, where N(G) = N(H(G)) - N(K(G)).
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ChromaticStep {
    /// How it is made, such as `K(H(G))`.
    pub name: String,
    /// Its vertices, which are numbered from 1.
    pub vertices: usize,
    /// Its edges.
    pub edges: Vec<(usize, usize)>,
    /// The edge that H deletes and K contracts; `None` where the recursion ends.
    pub split_at: Option<(usize, usize)>,
    /// Its own polynomial.
    pub polynomial: String,
}

/// How many colourings a graph has.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Chromatic {
    /// The graph's vertices.
    pub vertices: usize,
    /// Its edges.
    pub edges: usize,
    /// The polynomial, written out.
    pub polynomial: String,
    /// Its values, in decimal, since they can have any number of digits.
    pub values: Vec<String>,
}

/// A puzzle as clauses for a SAT solver, in the DIMACS format.
pub fn cnf(grid: &Grid) -> String {
    sudoku::Cnf::new(grid).to_string()
}

/// Shows `visit` up to `limit` solutions as they are found, and returns how many. The list may have no
/// end in sight, so an error from `visit` cancels the monitor, which ends the search.
pub fn solutions(
    grid: &Grid,
    limit: u64,
    timeout: Option<Duration>,
    monitor: &Monitor,
    mut visit: impl FnMut(Grid) -> Result<()>,
) -> Result<u64> {
    let (budget, mut visited) =
        (timeout.into_iter().fold(monitor.budget(), Budget::with_timeout), Ok(()));
    let ended = sudoku::solutions(grid, limit, &budget, |solution| {
        if visited.is_ok() {
            visited = visit(solution).inspect_err(|_| monitor.cancel());
        }
    });
    visited?;
    ended.map_err(|stop| Error::from(stop).within("the list is not complete"))
}
