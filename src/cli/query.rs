//! `puzzledb query`.

use std::path::{Path, PathBuf};

use super::{Context, args};
use crate::error::{Error, Result};
use crate::ops::query;
use crate::read::{Input, ReadOptions, Source};
use crate::store::queries::Query;
use crate::store::sql::Argument;
use crate::write::printable;

/// Run a stored query, or one from a file
#[derive(clap::Args)]
#[command(
    override_usage = "puzzledb query <NAME> [PARAM=VALUE]...\n       \
                      puzzledb query --file <FILE> [--compare <NAME> | --save <NAME>] [PARAM=VALUE]...\n       \
                      puzzledb query --list | --show <NAME> | --forget <NAME>",
    group = clap::ArgGroup::new("mode"),
    after_help = "\
Examples:
  puzzledb query --list
  puzzledb query rockse-successors id0=1 i0=0 j0=1
  puzzledb query --file mine.sql --compare rockse-successors id0=1 i0=0 j0=1
  puzzledb query --file mine.sql --save mine"
)]
pub(super) struct Args {
    /// The query's name, then its parameters as PARAM=VALUE
    #[arg(value_name = "NAME")]
    words: Vec<String>,
    /// List the stored queries
    #[arg(long, group = "mode", conflicts_with = "words")]
    list: bool,
    /// Print a stored query's SQL
    #[arg(long, value_name = "NAME", group = "mode", conflicts_with = "words")]
    show: Option<String>,
    /// Run the SQL in this file; - is standard input
    #[arg(long, group = "mode")]
    file: Option<PathBuf>,
    /// Say whether the file's rows are those of this stored query
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "save")]
    compare: Option<String>,
    /// Keep the file's query in the database under this name, rather than run it
    #[arg(long, value_name = "NAME", requires = "file")]
    save: Option<String>,
    /// Delete a saved query
    #[arg(long, value_name = "NAME", group = "mode", conflicts_with = "words")]
    forget: Option<String>,
}

/// The query in a file, in any encoding that `import` reads.
pub(super) fn read_query(path: &Path) -> Result<Query> {
    let mut input = Input::open(&Source::File(path.to_owned()), &ReadOptions::default())?;
    Ok(Query { name: input.origin().file, sql: input.rest()?, built_in: false })
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if self.list {
            return list(context);
        }
        if let Some(name) = &self.show {
            let query = Query::named(context.read_if_there()?.as_ref(), name)?;
            let lines = query
                .sql
                .lines()
                .map(|line| format!("{}\n", printable(&line.replace('\t', "    "))));
            return context.print(lines.collect::<String>());
        }
        if let Some(name) = &self.forget {
            let forgotten = context.write_existing()?.forget_query(name)?;
            return if forgotten {
                Ok(())
            } else {
                Err(Error::input(format!("no saved query is called `{name}`")))
            };
        }
        let (name, parameters) = match (&self.file, self.words.split_first()) {
            (Some(_), _) => ("", &self.words[..]),
            (None, Some((name, parameters))) => (name.as_str(), parameters),
            (None, None) => return Err(Error::usage("name a query, or give --file or --list")),
        };
        let given: Vec<Argument> = parameters
            .iter()
            .map(|word| args::argument(word).map_err(Error::usage))
            .collect::<Result<_>>()?;
        let from_file = self.file.as_deref().map(read_query).transpose()?;
        if let Some((query, name)) = from_file.as_ref().zip(self.save) {
            let db = context.write()?;
            db.save_query(&name, &query::compile(&db, query, &given)?)?;
            context.note(format!("saved as `{name}`"));
            return Ok(());
        }
        let mut db = context.read()?;
        db.confine()?;
        let query = from_file.map_or_else(|| Query::named(Some(&db), name), Ok)?;
        match &self.compare {
            Some(name) => {
                let agreement =
                    query::compare(&db, &query, &Query::named(Some(&db), name)?, &given)?;
                context.print(format!("{}\n", printable(&agreement)))
            }
            None => {
                query::print(&db, &query, &given, &mut context.out(), context.style()).map(drop)
            }
        }
    }
}

fn list(context: &Context) -> Result<()> {
    let queries = Query::all(context.read_if_there()?.as_ref())?;
    context.table(&["name", "parameters", "source", "answers"], |printer| {
        queries.iter().try_for_each(|query| {
            let defaults = query.defaults();
            let usage = |name: &str| match defaults.iter().find(|(known, _)| known == name) {
                Some((_, value)) => format!("[{name}={}]", value.as_deref().unwrap_or_default()),
                None => format!("{name}="),
            };
            let parameters: Vec<_> = query.parameters().into_iter().map(usage).collect();
            let source = if query.built_in { "built-in" } else { "saved" };
            printer.row(
                [&*query.name, &parameters.join(" "), source, &query.summary()].map(Into::into),
            )
        })
    })
}
