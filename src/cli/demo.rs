//! `puzzledb demo`.

use puzzledb::text::{counted, wrapped};
use puzzledb::{Argument, Database, Kind, Query, Result, Selection, ShowOptions, Tour, ValueRef};

use super::common::context::Context;
use super::sets::manage;

/// The tour fits a terminal of this width.
const WIDTH: usize = 79;

const NEXT: &str = "
Try next:
  puzzledb serve                     browse, query and play in your browser
  puzzledb rockse answers paper      the paper's questions on that grid
  puzzledb sudoku explain 1          a Sudoku solved as a person would
  puzzledb --help                    importing your own files, and the rest
";

/// Import the sample sets, solve them, and take a short tour; safe to repeat
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb demo\n  puzzledb --db tour.db demo")]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let db = context.write()?;
        let prepare =
            |kind: &Kind| db.import_sample(kind.name()).and_then(|_| db.solve_sample(kind.name()));
        let (tours, results) =
            context.quietly(|| Kind::all().iter().map(prepare).collect::<Result<Vec<_>>>())?;

        context
            .print("puzzledb keeps puzzles in a SQLite file, solves them, and answers SQL.\n")?;
        if let Some(tour) = &tours[0] {
            rockse(context, &db, tour)?;
        }
        context.print("\nThe other games' samples are solved too.\n")?;
        for kind in &Kind::all()[1..] {
            context.print(format_args!("  {:<9}{}.\n", kind.name(), kind.about()))?;
        }
        context.print("$ puzzledb sets\n")?;
        let mut samples = db.sets()?;
        samples.retain(|set| set.name == format!("demo-{}", set.kind));
        manage::write(&samples, true, &mut context.writer())?;
        context.print(NEXT)?;
        if results == 0 {
            context.note(format!(
                "{} had the samples already: no new results",
                context.path().display()
            ));
        }
        Ok(())
    }
}

fn rockse(context: &Context, db: &Database, Tour { id, queries, .. }: &Tour) -> Result<()> {
    let rules = "Rockse: jump from the top left of a grid to the bottom right, and pay for each cell that you land \
                 on. A bonus cell (*) unlocks more jumps. The cheapest path wins.";
    context.print(format_args!("\n{}\n", wrapped(rules, WIDTH).join("\n")))?;
    let grids = counted(db.count(&Selection::of_set("demo-rockse"))?, "grid");
    context.print(format_args!("\n$ puzzledb import rockse data/rockse.csv --set demo-rockse\n{grids}, in the tables Grille, Cases, Saut and Bonus\n"))?;
    let (query, arguments) = &queries[0];
    context.print(format_args!(
        "\n$ puzzledb {}   # one jump from (0,1)\n",
        typed(query, arguments)
    ))?;
    db.select(query, arguments, &mut context.writer())?;

    let mut options = ShowOptions::default();
    options.width = Some(context.width().unwrap_or(WIDTH));
    let shown = db.show("rockse", &id.to_string(), &options, context.ink())?;
    context
        .print(format_args!("\n$ puzzledb solve && puzzledb show rockse {id}\n{}", shown.drawing))
}

fn typed(query: &Query, arguments: &[Argument]) -> String {
    let arguments =
        arguments.iter().map(|(name, value)| format!(" {name}={}", ValueRef::from(value)));
    format!("query {}{}", query.name, arguments.collect::<String>())
}
