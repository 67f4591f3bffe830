//! `puzzledb sql`.

use std::path::Path;

use super::{Context, args};
use crate::error::{Result, counted};
use crate::ops::query;
use crate::store::queries::Query;
use crate::store::sql::Argument;

/// Run your own SQL, read-only unless --write
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb sql 'SELECT name, weight FROM rockse_result WHERE is_best'
  puzzledb sql 'SELECT * FROM Cases WHERE id_grille = :id' id=1 --format csv
  puzzledb sql --write 'UPDATE Cases SET penalite = 0 WHERE id_grille = 1 AND i = j'")]
pub(super) struct Args {
    /// One or more statements; - is standard input
    #[arg(allow_hyphen_values = true)]
    sql: String,
    /// A value for each :name in the SQL
    #[arg(value_name = "PARAM=VALUE", value_parser = args::argument)]
    arguments: Vec<Argument>,
    /// Allow changes, made all together or not at all
    #[arg(long)]
    write: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let query = match self.sql.as_str() {
            "-" => super::query::read_query(Path::new("-"))?,
            sql => Query::unnamed(sql),
        };
        let mut db = if self.write { context.write()? } else { context.read()? };
        db.confine()?;
        let changed =
            query::print(&db, &query, &self.arguments, &mut context.out(), context.style())?;
        if self.write {
            context.note(format!("changed {}", counted(changed, "row")));
        }
        Ok(())
    }
}
