//! `puzzledb sudoku latin`, `first`, `count` and `chromatic`.

use std::path::Path;

use clap::builder::{RangedU64ValueParser, TypedValueParser};
use puzzledb::engine::sudoku::Order;
use puzzledb::sudoku::{self, Chromatic, Graph, Latin};
use puzzledb::{Result, Source, ValueRef, bail, values};

use crate::cli::common::args::LimitArgs;
use crate::cli::common::context::Context;

fn order(greatest: u64) -> impl TypedValueParser<Value = Order> {
    RangedU64ValueParser::new()
        .range(2..=greatest)
        .try_map(|n| Order::new(n).ok_or("no such order"))
}

/// Say whether a p x p table is a Latin square: each of 1 to p once in every row and column
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb sudoku latin 123/231/312")]
pub(super) struct LatinArgs {
    /// A file, `-` for standard input, or the table itself: '[[1,2],[2,1]]' or 12/21
    table: String,
}

impl LatinArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let is_table =
            self.table.starts_with(['[', '{', '(']) || !self.table.contains(char::is_alphabetic);
        let source = if is_table && self.table != "-" && !Path::new(&self.table).exists() {
            Source::text("the table", self.table)
        } else {
            Source::File(self.table.into())
        };
        let Latin { side, fault, .. } = sudoku::latin(&source)?;
        context.table(&["p", "is_latin", "fault"], |table| {
            table.row(values![side, fault.is_none(), fault.as_ref()])
        })
    }
}

/// Find the least complete grid in lexicographic order
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb sudoku first --order 4")]
pub(super) struct FirstArgs {
    /// The side of a box, from 2 (4x4) to 5 (25x25)
    #[arg(long, value_name = "N", default_value = "3", value_parser = order(5))]
    order: Order,
}

impl FirstArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let grid = sudoku::first(self.order, &context.monitor.budget())?.to_string();
        context.table(&["order", "grid"], |table| table.row(values![self.order.get(), &grid]))
    }
}

/// Count the complete grids: order 2 by enumeration, order 3 by classes of first bands
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb sudoku count --order 3")]
pub(super) struct CountArgs {
    /// The side of a box, 2 or 3
    #[arg(long, value_name = "N", default_value = "3", value_parser = order(3))]
    order: Order,
    /// List the classes of order 3: their bands, and the completions of each band
    #[arg(long)]
    classes: bool,
}

impl CountArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if self.classes && self.order != Order::CLASSIC {
            bail!(Usage, "--classes needs --order 3");
        }
        if self.classes {
            return context.table(&["class", "bands", "completions"], |table| {
                sudoku::band_classes().iter().zip(1..).try_for_each(|(class, number): (_, u32)| {
                    table.row(values![number, class.bands, class.completions])
                })
            });
        }
        let grids = sudoku::count_grids(self.order)?;
        context.table(&["order", "grids"], |table| {
            table.row([self.order.get().into(), ValueRef::guess(&grids.to_string())])
        })
    }
}

/// Find a graph's chromatic polynomial, by deletion and contraction
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  puzzledb sudoku chromatic graph.col --steps\n  puzzledb sudoku chromatic --order 2 --at 4"
)]
pub(super) struct ChromaticArgs {
    /// An edge list (two vertices a line) or a DIMACS graph; `-` is standard input
    #[arg(required_unless_present = "order", conflicts_with = "order")]
    file: Option<std::path::PathBuf>,
    /// Take the graph of the Sudoku grid of this order; only order 2 is within reach
    #[arg(long, value_name = "N", value_parser = order(2))]
    order: Option<Order>,
    /// Also give the number of colourings with P colours; may be repeated
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    at: Vec<i64>,
    /// List each H(G) and K(G) on the way, with vertices numbered from 1 as they first appear
    #[arg(long, conflicts_with = "at")]
    steps: bool,
    /// List them only this deep [default: until no edge is left]
    #[arg(long, value_name = "N", requires = "steps")]
    depth: Option<usize>,
    #[command(flatten)]
    limit: LimitArgs,
}

impl ChromaticArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let graph = match self.order {
            Some(order) => Graph::sudoku(order),
            None => Graph::read(&Source::File(self.file.unwrap_or_default()))?,
        };
        if self.steps {
            return steps(context, &graph, self.depth, &self.limit);
        }
        let Chromatic { vertices, edges, polynomial, values, .. } =
            graph.chromatic(&self.at, &self.limit.budget(&context.monitor))?;
        let mut columns = vec!["vertices".to_owned(), "edges".to_owned()];
        columns.extend(self.at.iter().map(|p| format!("at_{p}")).chain(["polynomial".to_owned()]));

        context.table(&columns, |table| {
            let values = values.iter().map(|value| ValueRef::guess(value));
            table.row(
                values![vertices, edges].into_iter().chain(values).chain([(&polynomial).into()]),
            )
        })
    }
}

fn steps(context: &Context, graph: &Graph, depth: Option<usize>, limit: &LimitArgs) -> Result<()> {
    let written = |&(a, b): &(usize, usize)| format!("{a}-{b}");
    context.table(&["graph", "vertices", "edges", "split_at", "polynomial"], |table| {
        graph.steps(depth, &limit.budget(&context.monitor), |step| {
            let edges = Vec::from_iter(step.edges.iter().map(written)).join(" ");
            let split_at = step.split_at.as_ref().map(written);
            table.row(values![
                &step.name,
                step.vertices,
                &edges,
                split_at.as_ref(),
                &step.polynomial
            ])
        })
    })
}
