//! `puzzledb query`.

use std::path::PathBuf;
use std::time::Duration;

use puzzledb::text::{counted, printable};
use puzzledb::{
    Argument, Database, Error, Format, Parameter, Query, Result, RowBuffer, RowSink, Source, bail,
    values,
};

use crate::cli::common::args;
use crate::cli::common::context::Context;
use crate::cli::common::output::OutputArgs;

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
pub(crate) struct Args {
    /// The query's name, then its parameters as PARAM=VALUE
    #[arg(value_name = "NAME")]
    words: Vec<String>,
    /// List the stored queries
    #[arg(long, group = "mode", conflicts_with = "words")]
    list: bool,
    /// Print a stored query's SQL
    #[arg(long, value_name = "NAME", group = "mode", conflicts_with_all = ["words", "output"])]
    show: Option<String>,
    /// Run the SQL in this file; - is standard input
    #[arg(long, group = "mode")]
    file: Option<PathBuf>,
    /// Say whether the file's rows are those of this stored query
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with_all = ["save", "output"])]
    compare: Option<String>,
    /// Keep the file's query in the database under this name, rather than run it
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "output")]
    save: Option<String>,
    /// Delete a saved query
    #[arg(long, value_name = "NAME", group = "mode", conflicts_with_all = ["words", "output"])]
    forget: Option<String>,
    /// Stop the SQL after this long
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(mut self, context: &Context) -> Result<()> {
        if self.list {
            let queries = Query::all(context.read_if_there()?.as_ref())?;
            return self.output.write(context, Format::Table, |sink| write_list(&queries, sink));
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
            return context.write_existing()?.forget_query(name);
        }
        let (name, parameters) = match (&self.file, self.words.split_first()) {
            (Some(_), _) => ("", &self.words[..]),
            (None, Some((name, parameters))) => (name.as_str(), parameters),
            (None, None) => bail!(Usage, "name a query, or give --file or --list"),
        };
        let given: Vec<Argument> = parameters
            .iter()
            .map(|word| args::argument(word).map_err(Error::usage))
            .collect::<Result<_>>()?;
        self.output.reads.extend(self.file.clone());
        let from_file = self.file.map(|path| Query::read(&Source::File(path))).transpose()?;
        if let Some((query, name)) = from_file.as_ref().zip(self.save) {
            let bare: Vec<_> = given.iter().map(|(name, _)| name.as_str()).collect();
            context.write_existing()?.save_query(&name, query, &bare)?;
            context.note(format!("saved as `{name}`"));
            return Ok(());
        }
        let db = context.read()?;
        let mut query = from_file.map_or_else(|| Query::named(Some(&db), name), Ok)?;
        query.timeout = self.timeout;
        match &self.compare {
            Some(name) => compare(context, &db, &query, &Query::named(Some(&db), name)?, &given),
            None => {
                self.output.write(context, Format::Table, |sink| db.select(&query, &given, sink))
            }
        }
    }
}

fn compare(
    context: &Context,
    db: &Database,
    student: &Query,
    reference: &Query,
    given: &[Argument],
) -> Result<()> {
    context.expect_text()?;
    let (own, other) = (&student.name, &reference.name);
    if !reference.built_in {
        context.note(format!("comparing with your saved query `{other}`"));
    }
    let comparison = db.compare(student, reference, given)?;
    if context.format().is_some() {
        context.outlast_reader();
        let detail = comparison.difference.as_ref().map(ToString::to_string);
        let verdict = if detail.is_some() { "wrong" } else { "correct" };
        context.table(&["file", "reference", "verdict", "rows", "detail"], |table| {
            table.row(values![own, other, verdict, comparison.rows, detail.as_ref()])
        })?;
    }
    if let Some(difference) = comparison.difference {
        bail!("{own} differs from {other}: {difference}");
    }
    if context.format().is_some() {
        return Ok(());
    }
    context.print(format!(
        "{} matches {}: {}\n",
        printable(own),
        printable(other),
        counted(comparison.rows, "row")
    ))
}

pub(crate) fn write_list(queries: &[Query], out: &mut dyn RowSink) -> Result<()> {
    let mut table = RowBuffer::begin(out, &["name", "parameters", "source", "answers"])?;
    for query in queries {
        let parameters: Vec<_> = query.parameters().iter().map(Parameter::to_string).collect();
        let source = if query.built_in { "built-in" } else { "saved" };
        table
            .row([&*query.name, &parameters.join(" "), source, &query.summary()].map(Into::into))?;
    }
    table.end()
}
