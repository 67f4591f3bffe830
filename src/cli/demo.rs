//! `puzzledb demo`.

use super::{Context, import, sets, show};
use crate::error::Result;
use crate::ops::import::{Files, Target};
use crate::ops::query;
use crate::ops::registry::{Jobs, KINDS};
use crate::ops::solve::Plan;
use crate::read::Source;
use crate::store::Db;
use crate::store::puzzles::Span;
use crate::store::queries::Query;

/// Import the sample sets, solve them, and show answers and queries; safe to repeat
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb demo\n  puzzledb --db tour.db demo")]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let db = context.write()?;
        KINDS.iter().try_for_each(|kind| tour(context, &db, kind))?;
        context.print("\n$ puzzledb sets\n")?;
        sets::list(context, &db)?;
        context.note(format!(
            "All this is in {}. Next: `puzzledb query --list`, or `puzzledb --help`.",
            context.path().display()
        ));
        Ok(())
    }
}

fn tour(context: &Context, db: &Db, kind: &Jobs) -> Result<()> {
    let name = format!("demo-{}", kind.name);
    context.print(format!("\n== {} ==\n", kind.name))?;
    // A set that is there stays as it is, since the user may have edited it.
    if db.find_set(&name)?.is_none() {
        let files = Files {
            sources: vec![Source::Text(name.clone(), kind.demo.set.to_owned())],
            ..Files::default()
        };
        import::conclude(db, kind, &(kind.import)(db, &files, &Target::default())?, None)?;
    }
    let span = Span::of(&db.set(&name, Some(kind.name))?);
    (kind.solve)(db, span, &Plan::default())?;
    for &(method, flags) in kind.demo.methods {
        (kind.solve)(
            db,
            span,
            &Plan {
                method: Some(method.to_owned()),
                flags: flags.iter().copied().collect(),
                ..Plan::default()
            },
        )?;
    }
    let Some(id) = db.first_id(kind.name, span)? else { return Ok(()) };
    let shown = (kind.show)(
        db,
        id,
        &crate::ops::show::Request { ink: Some(context.ink()), ..Default::default() },
    )?;
    context.print(format!("\n$ puzzledb show {} {id}\n{}", kind.name, show::render(&shown)))?;
    for &(query, parameters) in kind.demo.queries {
        let fill = |value: &str| value.replace("$id", &id.to_string()).replace("$set", &name);
        let typed: String =
            parameters.iter().map(|(name, value)| format!(" {name}={}", fill(value))).collect();
        context.print(format!("\n$ puzzledb query {query}{typed}\n"))?;
        let given: Vec<_> =
            parameters.iter().map(|&(name, value)| (name.to_owned(), Some(fill(value)))).collect();
        query::print(db, &Query::named(None, query)?, &given, &mut context.out(), context.style())?;
    }
    Ok(())
}
