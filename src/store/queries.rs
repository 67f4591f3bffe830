//! Stored queries: the files of `queries/`, and those that users save.
//!
//! A query's opening comment says what it answers. A line `-- :name  meaning` there describes a
//! parameter, and `-- :name = 10  meaning` gives it a default, which may be `NULL`. In a
//! built-in query, the lines `-- note: ...` make one more query, whose rows are shown as notes.

use super::Db;
use super::sql::Argument;
use crate::error::{Error, Result};

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/queries.rs"));

#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub(crate) name: String,
    pub(crate) sql: String,
    pub(crate) built_in: bool,
}

impl Query {
    pub(crate) fn unnamed(sql: &str) -> Self {
        Self { name: String::new(), sql: sql.to_owned(), built_in: false }
    }

    /// The built-in queries and those saved in `db`, by name. A saved one hides a built-in one.
    pub(crate) fn all(db: Option<&Db>) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        if let Some(db) = db {
            for row in db.select("SELECT name, sql FROM saved_query", &[])?.iter() {
                let [name, sql] = row.array().map(|value| value.to_string());
                all.push(Self { name, sql, built_in: false });
            }
        }
        all.extend(BUILT_IN.iter().map(|&(name, sql)| Self {
            name: name.into(),
            sql: sql.into(),
            built_in: true,
        }));
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all.dedup_by(|later, first| later.name == first.name);
        Ok(all)
    }

    pub(crate) fn named(db: Option<&Db>, name: &str) -> Result<Self> {
        let likeness = |query: &Self| strsim::jaro_winkler(&query.name, name);
        match Self::all(db)?.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(query) if query.name == name => Ok(query),
            Some(query) if likeness(&query) > 0.8 => Err(Error::input(format!(
                "there is no query `{name}`; did you mean `{}`?",
                query.name
            ))),
            _ => {
                Err(Error::input(format!("there is no query `{name}`; `query --list` names them")))
            }
        }
    }

    fn comment(&self) -> impl Iterator<Item = &str> {
        self.sql.trim_start().lines().map_while(|line| line.strip_prefix("--")).map(str::trim)
    }

    /// The first sentence of the opening comment.
    pub(crate) fn summary(&self) -> String {
        let prose: Vec<_> =
            self.comment().take_while(|line| !line.is_empty() && !line.starts_with(':')).collect();
        let prose = prose.join(" ");
        prose.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
    }

    /// The names of its parameters, in the order that the opening comment describes them.
    pub(crate) fn parameters(&self) -> Vec<&str> {
        let mut names = super::sql::parameters(&self.sql);
        names.sort_by_key(|name| self.sql.find(&format!("-- :{name} ")));
        names
    }

    /// The query that says what a user should know about this one's rows.
    pub(crate) fn note(&self) -> Option<String> {
        let lines: Vec<_> = self.comment().filter_map(|line| line.strip_prefix("note:")).collect();
        (!lines.is_empty()).then(|| lines.concat())
    }

    pub(crate) fn defaults(&self) -> Vec<Argument> {
        let default =
            |line: &str| match line.strip_prefix(':')?.split_whitespace().collect::<Vec<_>>()[..] {
                [name, "=", value, ..] => {
                    Some((name.to_owned(), (value != "NULL").then(|| value.to_owned())))
                }
                _ => None,
            };
        self.comment().filter_map(default).collect()
    }
}

impl Db {
    pub(crate) fn save_query(&self, name: &str, sql: &str) -> Result<()> {
        self.execute("INSERT OR REPLACE INTO saved_query VALUES (?, ?)", &[name.into(), sql.into()])
            .map(drop)
    }

    /// Deletes a saved query, and says whether there was one.
    pub(crate) fn forget_query(&self, name: &str) -> Result<bool> {
        Ok(self.execute("DELETE FROM saved_query WHERE name = ?", &[name.into()])? > 0)
    }
}
