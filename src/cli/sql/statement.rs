//! `puzzledb sql`.

use std::time::Duration;

use puzzledb::text::counted;
use puzzledb::{Argument, Format, Query, Result, Source};

use crate::cli::common::args;
use crate::cli::common::context::Context;
use crate::cli::common::output::OutputArgs;

/// Run your own SQL, read-only unless --write
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb sql 'SELECT name, weight FROM rockse_result WHERE is_best'
  puzzledb sql 'SELECT * FROM Cases WHERE id_grille = :id' id=1 --format csv
  puzzledb sql --write 'UPDATE Cases SET penalite = 0 WHERE id_grille = 1 AND i = j'")]
pub(crate) struct Args {
    /// One or more statements; - is standard input
    #[arg(allow_hyphen_values = true)]
    sql: String,
    /// A value for each :name in the SQL
    #[arg(value_name = "PARAM=VALUE", value_parser = args::argument)]
    arguments: Vec<Argument>,
    /// Allow changes, made all together or not at all
    #[arg(long)]
    write: bool,
    /// Stop the SQL after this long
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(mut self, context: &Context) -> Result<()> {
        let mut query = match self.sql.as_str() {
            "-" => {
                self.output.reads.push("-".into());
                Query::read(&Source::File("-".into()))?
            }
            sql => Query::new(sql),
        };
        query.timeout = self.timeout;
        if !self.write {
            let db = context.read()?;
            return self
                .output
                .write(context, Format::Table, |sink| db.select(&query, &self.arguments, sink));
        }
        let db = context.write_noting_creation()?;
        let changed = self
            .output
            .write(context, Format::Table, |sink| db.write(&query, &self.arguments, sink))?;
        context.note(format!("changed {}", counted(changed, "row")));
        Ok(())
    }
}
