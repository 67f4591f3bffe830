//! The shell's own commands, which start with a dot.

use puzzledb::text::{printable, quote};
use puzzledb::{
    Error, Format, Query, Result, RowBuffer, ShowOptions, Value, ValueRef, fault, values,
};

use super::state::Shell;
use crate::cli::common::args;
use crate::cli::sets::manage;
use crate::cli::show;
use crate::cli::sql::query;

/// Each command, what it takes, and what it does.
pub(super) const COMMANDS: [(&str, &str, &str); 11] = [
    (".views", "", "List the views and tables, with their columns"),
    (".schema", "NAME", "Print the SQL that made a view or a table"),
    (".sets", "", "List the sets"),
    (".queries", "", "List the stored queries"),
    (".query", "NAME PARAM=VALUE...", "Run a stored query"),
    (".show", "KIND ID", "Draw a puzzle and its answer"),
    (".format", "NAME", "Print rows as table, csv, json, jsonl or markdown"),
    (".rows", "N", "Show so many rows of a table on a terminal"),
    (".timeout", "SECS", "Stop SQL after this long; `off` never does"),
    (".help", "", "List these commands"),
    (".quit", "", "Leave, as Ctrl-D does"),
];

/// The name and columns of each view and table that is there to be read: ours, and the user's.
const VIEWS: &str = "\
    SELECT s.name, (SELECT group_concat(name, ', ') FROM pragma_table_info(s.name)) AS columns
    FROM sqlite_schema AS s
    WHERE s.type = 'view' AND s.name <> 'puzzle_edit'
       OR s.name IN ('Grille', 'Cases', 'Saut', 'Bonus', 'SautBonus')
       OR s.name IN (SELECT value FROM json_each(:own))
    ORDER BY s.name COLLATE NOCASE";

impl Shell<'_> {
    pub(super) fn command(&mut self, line: &str) -> Result<()> {
        let words = shlex::split(line.trim_end_matches([';', ' ']))
            .ok_or_else(|| Error::input("a quote is not closed"))?;
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [".views" | ".tables"] => {
                // Long lists of columns are worth more than one line.
                let views = self.views()?.into_iter().map(|(name, columns)| {
                    format!("{}\n", printable(&format!("{name}({columns})")))
                });
                self.context.print(views.collect::<String>())?;
            }
            [".schema", name] => self.schema(name)?,
            [".sets"] => {
                let (sets, is_brief) = (self.outside()?.sets()?, self.width.is_some());
                self.printing(|_, out| manage::write(&sets, is_brief, out))?;
            }
            [".queries"] => {
                let queries = Query::all(Some(self.outside()?))?;
                self.printing(|_, out| query::write_list(&queries, out))?;
            }
            [".query", name, ref given @ ..] => {
                let given: Vec<_> = given
                    .iter()
                    .map(|word| args::argument(word).map_err(Error::input))
                    .collect::<Result<_>>()?;
                self.run(Query::named(self.outside().ok(), name)?, &given)?;
            }
            [".show", kind, id] => {
                let shown =
                    self.outside()?.show(kind, id, &ShowOptions::default(), self.context.ink())?;
                self.context.print(show::with_heading(&shown))?;
            }
            [".format" | ".mode", name] if let Some(format) = Format::named(name) => {
                self.style.format = format
            }
            [".rows", count] if let Ok(count) = count.parse() => self.max_rows = count,
            [".timeout", "off"] => self.timeout = None,
            [".timeout", seconds] => {
                self.timeout = Some(args::seconds(seconds).map_err(Error::input)?)
            }
            [".help"] => self.printing(|_, out| {
                let mut table = RowBuffer::begin(out, &["command", "does"])?;
                for (name, takes, does) in COMMANDS {
                    table.row(values![format!("{name} {takes}").trim_end(), does])?;
                }
                table.end()
            })?,
            [".quit" | ".exit" | ".q"] => self.is_over = true,
            _ => return Err(misuse(&words[0])),
        }
        Ok(())
    }

    /// The database, for a job that has a connection of its own and so could wait for the shell's.
    fn outside(&self) -> Result<&puzzledb::Database> {
        match self.session.is_in_transaction() {
            true => {
                Err(Error::input("this cannot see into your transaction; COMMIT or ROLLBACK first"))
            }
            false => Ok(&self.db),
        }
    }

    pub(super) fn views(&mut self) -> Result<Vec<(String, String)>> {
        let own = serde_json::Value::from(self.session.table_names()?).to_string();
        let table = self.ask(VIEWS, &[("own".into(), Value::Text(own))])?;
        let text = |value| ValueRef::from(value).to_string();
        Ok(table.rows.iter().map(|row| (text(&row[0]), text(&row[1]))).collect())
    }

    fn schema(&mut self, name: &str) -> Result<()> {
        let sql = "SELECT sql FROM sqlite_schema WHERE name = :name COLLATE NOCASE";
        let found = self.ask(sql, &[("name".into(), Value::of(name))])?.rows.concat().pop();
        let sql = found.ok_or_else(|| fault!("there is no view or table {}", quote(name)))?;
        let sql = ValueRef::from(&sql).to_string() + ";";
        self.context
            .print(sql.lines().map(|line| format!("{}\n", printable(line))).collect::<String>())
    }
}

fn misuse(name: &str) -> Error {
    Error::input(match COMMANDS.iter().find(|command| command.0 == name) {
        Some((name, takes, does)) => {
            format!("expected `{}`: {}", format!("{name} {takes}").trim_end(), does.to_lowercase())
        }
        None => format!("there is no command {}; `.help` lists them", quote(name)),
    })
}
