//! `puzzledb table`.

use std::path::PathBuf;

use puzzledb::text::counted;
use puzzledb::{ImportedTable, Result, Source, TableOptions, UserTable, values};

use crate::cli::common::args::FileArgs;
use crate::cli::common::context::Context;
use crate::cli::common::progress::spelt;

/// Keep tables of your own, to join with the puzzles
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Load a file of rows as a table
    #[command(after_help = "\
A column is INTEGER or REAL if all its values are, and otherwise TEXT, so 007 and grids stay as they are.

Examples:
  puzzledb table import times times.csv
  puzzledb sql 'SELECT level, median(seconds) FROM times JOIN sudoku_rating USING (name) GROUP BY level'")]
    Import {
        /// The table's name
        name: String,
        /// The file; - is standard input
        file: PathBuf,
        /// Take the first row as data, and number the columns
        #[arg(long)]
        no_header: bool,
        /// A name in the header, to tell that from a title above it
        #[arg(long, value_name = "NAME", conflicts_with = "no_header")]
        column: Option<String>,
        /// Replace a table of that name
        #[arg(long)]
        replace: bool,
        #[command(flatten)]
        read: FileArgs,
    },
    /// List your tables
    #[command(after_help = "Examples:\n  puzzledb table list")]
    List,
    /// Delete one of your tables
    #[command(after_help = "Examples:\n  puzzledb table remove times")]
    Remove {
        /// The table's name
        name: String,
    },
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Import { name, file, no_header, column, replace, read } => {
                let mut options = TableOptions::default();
                (options.read, options.no_header, options.replace) =
                    (read.options(), no_header, replace);
                options.read.column = column;
                let ImportedTable { table, was_there, .. } = context.write()?.import_table(
                    &name,
                    &Source::File(file),
                    &options,
                    |refusal| {
                        context.note(format!("skipped {}", spelt(&refusal.message())));
                        Ok(())
                    },
                )?;
                let (rows, already) =
                    (counted(table.rows, "row"), if was_there { " already" } else { "" });
                context
                    .note(format!("the table `{name}`{already} has {rows}: {}", columns(&table)));
            }
            Command::List => {
                let tables = context.read()?.tables()?;
                context.table(&["name", "rows", "columns"], |out| {
                    tables
                        .iter()
                        .try_for_each(|it| out.row(values![&it.name, it.rows, &columns(it)]))
                })?;
            }
            Command::Remove { name } => {
                let table = context.write_existing()?.remove_table(&name)?;
                context.note(format!(
                    "removed the table `{}` and its {}",
                    table.name,
                    counted(table.rows, "row")
                ));
            }
        }
        Ok(())
    }
}

fn columns(table: &UserTable) -> String {
    let columns = table
        .columns
        .iter()
        .map(|(name, declared)| format!("{name} {declared}").trim_end().to_owned());
    columns.collect::<Vec<_>>().join(", ")
}
