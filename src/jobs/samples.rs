//! The sample sets that come with each kind.

use puzzledb_games::game::Plan;
use puzzledb_games::model::{Result, Value, ValueRef};
use puzzledb_games::read::ReadOptions;

use super::database::Database;
use super::kind::Kind;
use super::load::destination::{Imported, Target};
use super::solve::stored::solve;
use crate::files::Source;
use crate::store::{Argument, Pairs, Query};

/// What is worth showing of a sample set once it is solved.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Tour {
    /// The id of its first puzzle.
    pub id: i64,
    /// Some built-in queries, each with its arguments.
    pub queries: Vec<(Query, Vec<Argument>)>,
}

fn sample_name(kind: &Kind) -> String {
    format!("demo-{}", kind.name())
}

impl Database {
    /// Imports a kind's sample set as `demo-KIND`. If there is a set of that name it stays as it is,
    /// since the user may have edited it.
    pub fn import_sample(&self, kind: &str) -> Result<Vec<Imported>> {
        let kind = Kind::named(kind)?;
        if self.db.find_set(&sample_name(kind))?.is_some() {
            return Ok(Vec::new());
        }
        let sample = Source::text(sample_name(kind), kind.game.schema().sample.set);
        let (options, target) = (ReadOptions::default(), Target::default());
        self.import_sources(kind.name(), &[sample], &options, &target, |_| Ok(()))
    }

    /// Solves that set by the default method and by some of its paper's. `None` if it has been emptied.
    pub fn solve_sample(&self, kind: &str) -> Result<Option<Tour>> {
        let (db, kind) = (&self.db, Kind::named(kind)?);
        let set = db.set(&sample_name(kind), Some(kind.name()))?;
        let scope = set.scope();
        solve(db, kind.game, &scope, &Plan::default())?;
        for &(method, flags) in kind.game.schema().sample.methods {
            let flags =
                flags.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
            let plan = Plan { method: Some(method.to_owned()), flags, ..Plan::default() };
            solve(db, kind.game, &scope, &plan)?;
        }
        let Some(id) = db.first_id(&scope)? else { return Ok(None) };
        let argument = |&(name, value): &(&str, &str)| {
            let value = match value {
                "$id" => ValueRef::Integer(id),
                "$set" => ValueRef::Text(&set.name),
                _ => ValueRef::guess(value),
            };
            (name.to_owned(), Value::of(value))
        };
        let query = |&(name, arguments): &(&str, Pairs)| {
            Ok((Query::named(None, name)?, arguments.iter().map(argument).collect()))
        };
        Ok(Some(Tour {
            id,
            queries: kind.game.schema().sample.queries.iter().map(query).collect::<Result<_>>()?,
        }))
    }
}
