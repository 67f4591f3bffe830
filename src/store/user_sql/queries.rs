//! Queries: the files of `queries/`, those that users save, and what their opening comments say.

use std::fmt::{self, Display};
use std::time::Duration;

use puzzledb_games::model::{Error, OPTION, Result, Value, ValueRef, fault, values};

use super::prepare::Argument;
use super::tokens::{parameter_names, tokens};
use crate::store::connection::store::Store;

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/queries.rs"));

/// SQL with a name, and an opening comment that describes it.
///
/// ```
/// use puzzledb::{ParameterType, Query, Value};
///
/// let query = Query::new(
///     "-- The heaviest grids.
///      -- :set <rockse set>  which
///      -- :limit <integer> = 10  how many
///      -- order: required
///      SELECT name FROM rockse_result WHERE set_name = :set ORDER BY weight DESC LIMIT :limit",
/// );
/// let parameters = query.parameters();
/// assert_eq!(query.summary(), "The heaviest grids");
/// assert_eq!(parameters[0].takes, ParameterType::Set { kind: "rockse".into() });
/// assert_eq!(parameters[1].default, Some(Value::Integer(10)));
/// assert!(query.is_ordered());
/// ```
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Query {
    /// What it is stored as, or the file that it came from.
    pub name: String,
    /// One or more statements.
    pub sql: String,
    /// Whether it comes with puzzledb.
    pub built_in: bool,
    /// How long it may run.
    pub timeout: Option<Duration>,
    /// The most bytes of any value or row that [`Database::select`](crate::Database::select) makes for it.
    pub max_bytes: Option<usize>,
}

/// A parameter of a [`Query`].
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name, without the colon.
    pub name: String,
    /// What it takes.
    pub takes: ParameterType,
    /// Its value when none is given; `None` if one must be.
    pub default: Option<Value>,
    /// What it means.
    pub meaning: String,
}

/// What a parameter takes, as its line in the opening comment declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParameterType {
    /// Nothing is declared, so the value is bound as it is.
    #[default]
    Any,
    /// `<integer>`.
    Integer,
    /// `<text>`.
    Text,
    /// `<KIND puzzle>`: an id or a name, which is bound as the id.
    Puzzle {
        /// The kind.
        kind: String,
    },
    /// `<KIND set>`: the name of a set that exists.
    Set {
        /// The kind.
        kind: String,
    },
    /// `<KIND NAME>`: something that the kind puts in the form that its tables use.
    Own {
        /// The kind.
        kind: String,
        /// What it is, such as `word`.
        name: String,
    },
}

impl ParameterType {
    fn parse(text: &str) -> Self {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["integer"] => Self::Integer,
            ["text"] => Self::Text,
            [kind, "puzzle"] => Self::Puzzle { kind: kind.to_owned() },
            [kind, "set"] => Self::Set { kind: kind.to_owned() },
            [kind, name] => Self::Own { kind: kind.to_owned(), name: name.to_owned() },
            _ => Self::Any,
        }
    }
}

impl Parameter {
    /// Reads `:name <type> = default  meaning`, where all but the name may be left out.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let (name, rest) = first_word(line.strip_prefix(':')?);
        let (takes, rest) = match rest.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            Some((takes, rest)) => (ParameterType::parse(takes), rest.trim_start()),
            None => (ParameterType::Any, rest),
        };
        let (default, meaning) = match first_word(rest) {
            ("=", rest) if !rest.is_empty() => match first_word(rest) {
                ("NULL", meaning) => (Some(Value::Null), meaning),
                (value, meaning) => (Some(Value::of(ValueRef::guess(value))), meaning),
            },
            _ => (None, rest),
        };
        Some(Self { name: name.to_owned(), takes, default, meaning: meaning.to_owned() })
    }
}

/// As usage shows it: `id=`, or `[limit=20]` for one that may be left out.
impl Display for Parameter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.default {
            Some(default) => write!(out, "[{}={}]", self.name, ValueRef::from(default)),
            None => write!(out, "{}=", self.name),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

impl Query {
    /// A query with no name.
    pub fn new(sql: impl Into<String>) -> Self {
        let (name, sql) = (String::new(), sql.into());
        Self { name, sql, built_in: false, timeout: None, max_bytes: None }
    }

    /// The built-in queries and those saved in `db`, by name. A saved one hides a built-in one.
    pub(crate) fn stored(db: Option<&Store>) -> Result<Vec<Self>> {
        let saved = |[name, sql]: [ValueRef; 2]| {
            Ok(Self { name: name.to_string(), ..Self::new(sql.to_string()) })
        };
        let saved = db.map(|db| db.each("SELECT name, sql FROM saved_query", &[], saved));
        let mut all = saved.transpose()?.unwrap_or_default();
        let built_in = |&(name, sql): &(&str, &str)| Self {
            name: name.into(),
            built_in: true,
            ..Self::new(sql)
        };
        all.extend(BUILT_IN.iter().map(built_in));
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all.dedup_by(|later, first| later.name == first.name);
        Ok(all)
    }

    pub(crate) fn find(db: Option<&Store>, name: &str) -> Result<Self> {
        let likeness = |query: &Self| strsim::jaro_winkler(&query.name, name);
        match Self::stored(db)?.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(query) if query.name == name => Ok(query),
            Some(query) if likeness(&query) > 0.8 => {
                Err(fault!("there is no query `{name}`; did you mean `{}`?", query.name))
            }
            _ => Err(fault!("there is no query `{name}`; `query {OPTION}list` names them")),
        }
    }

    fn comment(&self) -> impl Iterator<Item = &str> {
        let lines = self.sql.trim_start().lines();
        lines.map_while(|line| line.trim_start().strip_prefix("--")).map(str::trim)
    }

    /// The first sentence of the opening comment.
    pub fn summary(&self) -> String {
        let is_prose = |line: &&str| {
            !line.is_empty()
                && !line.starts_with(':')
                && *line != ORDERED
                && !line.starts_with("ties:")
        };
        let prose = self.comment().take_while(is_prose).collect::<Vec<_>>().join(" ");
        prose.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
    }

    /// The parameters that the opening comment declares, in its order.
    pub(crate) fn declared(&self) -> impl Iterator<Item = Parameter> {
        self.comment().filter_map(Parameter::parse)
    }

    /// The parameters that the SQL uses: any that are not declared, then the others in order.
    pub fn parameters(&self) -> Vec<Parameter> {
        let (used, declared) = (parameter_names(&self.sql), Vec::from_iter(self.declared()));
        let undeclared = used.iter().filter(|&name| declared.iter().all(|it| it.name != *name));
        let mut parameters: Vec<_> =
            undeclared.filter_map(|name| Parameter::parse(&format!(":{name}"))).collect();
        parameters.extend(declared.into_iter().filter(|it| used.contains(&it.name.as_str())));
        parameters
    }

    /// Whether the order of its rows is part of the answer, which `-- order: required` declares.
    pub fn is_ordered(&self) -> bool {
        // Databases hold saved queries that say it by calling their rows sorted.
        self.comment().any(|line| line == ORDERED)
            || (!self.built_in && self.summary().contains("sorted"))
    }

    /// The column that `-- ties: NAME` declares, and the query without its last `LIMIT`. Any of that query's
    /// rows is as good as another with the same value in the column.
    pub(crate) fn ties(&self) -> Option<(&str, Self)> {
        let column = self.comment().find_map(|line| line.strip_prefix("ties:"))?.trim();
        let (limit, _) =
            tokens(&self.sql).filter(|(_, word)| word.eq_ignore_ascii_case("limit")).last()?;
        Some((column, Self { sql: self.sql[..limit].to_owned(), ..self.clone() }))
    }

    /// In a built-in query, the lines `-- note: ...` make one more query, whose rows say what a user
    /// should know about this one's.
    pub(crate) fn note(&self) -> Option<String> {
        let lines: Vec<_> = self.comment().filter_map(|line| line.strip_prefix("note:")).collect();
        (self.built_in && !lines.is_empty()).then(|| lines.concat())
    }

    /// The SQL that puzzledb runs. What a built-in query has inside `/*! ... */` holds only once puzzledb has
    /// converted its arguments, and other clients take it for a comment.
    pub(crate) fn own_sql(&self) -> String {
        match self.built_in {
            true => self.sql.replace("/*!", "").replace("*/", ""),
            false => self.sql.clone(),
        }
    }

    /// A built-in query says what it lacks by using those words as a JSON path, which is an error in any
    /// client. This leaves the words alone.
    pub(crate) fn explained(&self, error: Error) -> Error {
        match error.to_string().split_once("JSON path: ").filter(|_| self.built_in) {
            Some((_, words)) => Error::input(words.trim_matches('\'')),
            None => error,
        }
    }

    pub(crate) fn defaults(&self) -> Vec<Argument> {
        self.declared().filter_map(|parameter| Some((parameter.name, parameter.default?))).collect()
    }
}

const ORDERED: &str = "order: required";

impl Store {
    pub(crate) fn save_query(&self, name: &str, sql: &str) -> Result<()> {
        let both = &values![name, sql];
        let old = self.texts("SELECT sql FROM saved_query WHERE name = ? AND sql <> ?", both)?;
        self.execute("INSERT OR REPLACE INTO saved_query (name, sql) VALUES (?, ?)", both)?;
        old.iter().for_each(|old| self.monitor.note(format!("until now `{name}` was: {old}")));
        Ok(())
    }

    /// Deletes a saved query, and says whether there was one.
    pub(crate) fn forget_query(&self, name: &str) -> Result<bool> {
        Ok(self.execute("DELETE FROM saved_query WHERE name = ?", &[name.into()])? > 0)
    }
}
