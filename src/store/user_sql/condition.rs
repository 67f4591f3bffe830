//! A user's SQL about each puzzle, and the columns that it can see.

use puzzledb_games::model::{OPTION, Result, Rows, bail};

use super::comparisons::guarded;
use super::slips::refuse_slips;
use super::tokens::tokens;
use crate::store::connection::store::Store;
use crate::store::games::stored::StoredGame;
use puzzledb_games::tables::Scope;

/// A puzzle's own columns, those of its kind's [`Schema::views`], and those of one of its results. The
/// last two sorts also go by their names with `result_` before them, and are NULL if it has no such row.
#[derive(Clone)]
pub(crate) struct Visible {
    kind: &'static str,
    columns: Vec<(String, Place)>,
}

#[derive(Clone)]
enum Place {
    /// SQL over the puzzle `p` and its set `s`.
    Puzzle(String),
    /// A column of the result view.
    Result(String),
}

pub(crate) fn column_names(db: &Store, view: &str) -> Result<Vec<String>> {
    db.texts("SELECT name FROM pragma_table_info(?)", &[view.into()])
}

/// The columns of a kind's result view.
pub(crate) fn result_columns(db: &Store, kind: &str) -> Result<Vec<String>> {
    column_names(db, &format!("{kind}_result"))
}

impl Visible {
    /// Every puzzle's `level` is among them. Unless it is stored, it is worked out for the rows where it is used.
    pub(crate) fn of(db: &Store, game: &dyn StoredGame) -> Result<Self> {
        let mut visible = Self::stored(db, game)?;
        let found = format!("puzzle_level('{}', p.id)", game.name());
        let level = match visible.columns.extract_if(.., |(name, _)| name == "level").next() {
            Some((_, Place::Puzzle(stored))) => format!("coalesce({stored}, {found})"),
            _ => found,
        };
        visible.columns.push(("level".to_owned(), Place::Puzzle(level)));
        Ok(visible)
    }

    /// Only the columns that are quick to read.
    pub(crate) fn stored(db: &Store, game: &dyn StoredGame) -> Result<Self> {
        let own =
            [&["id", "name", "position", "extra", "source_set"], game.stored_columns()].concat();
        let mut columns = vec![("set_name".to_owned(), Place::Puzzle("s.name".into()))];
        columns
            .extend(own.iter().map(|&name| (name.to_owned(), Place::Puzzle(format!("p.{name}")))));
        let mut others: Vec<_> = result_columns(db, game.name())?
            .into_iter()
            .map(|it| (it.clone(), Place::Result(it)))
            .collect();
        for view in game.schema().views {
            let place = |name: &str| {
                Place::Puzzle(format!("(SELECT v.{name} FROM {view} AS v WHERE v.id = p.id)"))
            };
            others.extend(
                column_names(db, view)?.into_iter().map(|name| (name.clone(), place(&name))),
            );
        }
        for (name, place) in others {
            for name in [format!("result_{name}"), name] {
                if columns.iter().all(|(known, _)| *known != name) {
                    columns.push((name, place.clone()));
                }
            }
        }
        Ok(Self { kind: game.name(), columns })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    /// The values of one puzzle and its best result, under [`Self::names`].
    pub(crate) fn row(&self, db: &Store, id: i64) -> Result<Rows> {
        let (scope, best) = (
            Scope::one(self.kind, id),
            format!("SELECT * FROM {}_result WHERE id = ?1 AND is_best", self.kind),
        );
        db.select(&format!("SELECT * FROM {}", self.with_each(&scope, &best)), &scope.arguments())
    }

    fn list(&self, of_result: impl Fn(&str) -> String) -> String {
        let column = |(name, place): &(String, Place)| match place {
            Place::Puzzle(sql) => format!("{sql} AS {name}"),
            Place::Result(column) => format!("{} AS {name}", of_result(column)),
        };
        self.columns.iter().map(column).collect::<Vec<_>>().join(", ")
    }

    /// A table with one row, for the puzzle `p` and its best result. SQLite looks up only the columns
    /// that are used.
    fn with_best(&self) -> String {
        let kind = self.kind;
        let list = self.list(|name| {
            format!("(SELECT r.{name} FROM {kind}_result AS r WHERE r.id = p.id AND r.is_best)")
        });
        format!("(SELECT {list} FROM puzzle_set AS s WHERE s.id = p.set_id)")
    }

    /// A table with a row for each of `results` in a scope, and for each puzzle that has none. SQLite works
    /// out all the `results` first, so they must keep to the scope themselves.
    pub(super) fn with_each(&self, scope: &Scope, results: &str) -> String {
        let from = scope.sql_joining(&format!(
            "JOIN puzzle_set AS s ON s.id = p.set_id LEFT JOIN ({results}) AS r ON r.id = p.id"
        ));
        format!("(SELECT {} FROM {from})", self.list(|name| format!("r.{name}")))
    }
}

/// An expression over what is [`Visible`]. Most often it chooses puzzles.
pub(crate) struct Condition {
    /// In parentheses.
    pub(super) text: String,
    visible: Visible,
}

impl Condition {
    /// Fails unless `text`, the value of `option`, is one expression that compiles.
    pub(crate) fn new(db: &Store, game: &dyn StoredGame, option: &str, text: &str) -> Result<Self> {
        if !is_one_expression(text) {
            let what = if option == "condition" { option } else { "expression" };
            bail!("{OPTION}{option} takes one {what}, with no parameters");
        }
        let mut condition = Self { text: format!("(\n{text}\n)"), visible: Visible::of(db, game)? };
        let all = condition
            .visible
            .with_each(&Scope::all(game.name()), &format!("SELECT * FROM {}_result", game.name()));
        let place = |error| db.sql_failure(error, "").within(format!("{OPTION}{option}"));
        let compile = |text: &str| {
            db.connection.prepare(&format!("SELECT 1 FROM {all} WHERE {text}")).map_err(place)
        };
        compile(&condition.text)?;
        refuse_slips(db, game.name(), text)
            .map_err(|slip| slip.within(format!("{OPTION}{option}")))?;
        condition.text = guarded(&condition.text);
        compile(&condition.text)?;
        Ok(condition)
    }

    /// Its value for the puzzle `p` and its best result.
    pub(crate) fn value(&self) -> String {
        format!("(SELECT {} FROM {})", self.text, self.visible.with_best())
    }

    /// The part of a scope that meets it. It is tested a puzzle at a time, so a job that reads only the
    /// next few pays only for those.
    pub(crate) fn narrow(&self, scope: &Scope) -> Scope {
        let (text, row) = (&self.text, self.visible.with_best());
        scope.and(&format!("(SELECT 1 FROM {row} WHERE {text})"), &[])
    }

    /// Whether it has a query of its own, which SQLite runs afresh for each statement that tests it.
    pub(crate) fn has_query(&self) -> bool {
        tokens(&self.text).any(|(_, token)| token.eq_ignore_ascii_case("SELECT"))
    }

    /// The same as [`Self::narrow`], for a job that goes through its scope in many statements.
    pub(crate) fn choose(&self, db: &Store, scope: &Scope) -> Result<Scope> {
        let narrowed = self.narrow(scope);
        if !self.has_query() {
            return Ok(narrowed);
        }
        let ids = db.stoppably(|| db.long_snapshot(|db| db.first_ids(&narrowed, usize::MAX)))?;
        Ok(scope.only(&ids).unwrap_or(narrowed))
    }
}

/// Whether SQL stays inside the parentheses that are put around it, and takes no argument.
pub(crate) fn is_one_expression(sql: &str) -> bool {
    let depth = tokens(sql).try_fold(0u32, |depth, (_, token)| match token {
        "(" => Some(depth + 1),
        ")" => depth.checked_sub(1),
        _ if token.starts_with([';', ':', '@', '$', '?']) => None,
        _ => Some(depth),
    });
    depth.is_some()
}
