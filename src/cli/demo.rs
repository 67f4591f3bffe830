//! `puzzledb demo`.

use puzzledb::{Database, Kind, Result, ShowOptions, Tour, ValueRef};

use super::context::Context;
use super::{import, sets, show};

/// Import the sample sets, solve them, and show answers and queries; safe to repeat
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb demo\n  puzzledb --db tour.db demo")]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let db = context.write()?;
        Kind::all().iter().try_for_each(|kind| tour(context, &db, kind))?;
        context.print("\n$ puzzledb sets\n")?;
        sets::list(context, &db)?;
        context.note(format!(
            "All this is in {}. Next: `puzzledb query --list`, or `puzzledb --help`.",
            context.path().display()
        ));
        Ok(())
    }
}

fn tour(context: &Context, db: &Database, kind: &Kind) -> Result<()> {
    let kind = kind.name();
    context.print(format!("\n== {kind} ==\n"))?;
    import::report(context, kind, &db.import_sample(kind)?);
    let Some(Tour { id, queries, .. }) = db.solve_sample(kind)? else { return Ok(()) };
    let shown = db.show(kind, &id.to_string(), &ShowOptions::default(), context.ink())?;
    context.print(format!("\n$ puzzledb show {kind} {id}\n{}", show::with_heading(&shown)))?;
    for (query, arguments) in &queries {
        let typed =
            arguments.iter().map(|(name, value)| format!(" {name}={}", ValueRef::from(value)));
        context.print(format!(
            "\n$ puzzledb query {}{}\n",
            query.name,
            typed.collect::<String>()
        ))?;
        db.select(query, arguments, &mut context.writer())?;
    }
    Ok(())
}
