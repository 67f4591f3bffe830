//! Stored queries, and users' own SQL.

use puzzledb_engine::literal::integer;
use puzzledb_games::model::{
    Error, OPTION, Result, RowSink, Table, Value, ValueRef, counted, fault,
};
use puzzledb_games::read::Input;

use super::compare::{Comparison, Literals, compare};
use crate::files::Source;
use crate::jobs::Kind;
use crate::jobs::database::{Database, connection};
use crate::store::{
    Argument, IdColumn, Parameter, ParameterType, Query, Relayed, Scope, Store, is_complete,
    match_parameters, parameter_names, relay,
};

impl Query {
    /// The built-in queries and those saved in a database, by name. A saved one hides a built-in one.
    pub fn all(database: Option<&Database>) -> Result<Vec<Self>> {
        Self::stored(connection(database))
    }

    /// The one of [`Self::all`] that has this name.
    pub fn named(database: Option<&Database>, name: &str) -> Result<Self> {
        Self::find(connection(database), name)
    }

    /// Whether SQL ends with the semicolon of a statement, so that a prompt need not wait for more.
    pub fn is_complete(sql: &str) -> bool {
        is_complete(sql)
    }

    /// The query in a file, in any encoding that an import reads.
    pub fn read(source: &Source) -> Result<Self> {
        let mut input = Input::plain(source)?;
        Ok(Self { name: input.origin().file, ..Self::new(input.rest()?) })
    }
}

impl Database {
    /// Runs a query that can change no file, and gives `sink` the rows of each statement as they come.
    /// A parameter with no argument takes its default.
    pub fn select(
        &self,
        query: &Query,
        arguments: &[Argument],
        sink: &mut dyn RowSink,
    ) -> Result<()> {
        let mut reader = self.db.reader()?;
        let Relayed { job, sink } =
            relay(&mut reader, sink, |db, sink| run(db, query, arguments, sink));
        sink.and(job).map(drop)
    }

    /// For each result that [`Self::select`] gives, the column that holds the ids of puzzles, if one does.
    pub fn id_columns(
        &self,
        query: &Query,
        arguments: &[Argument],
    ) -> Result<Vec<Option<IdColumn>>> {
        let reader = self.db.reader()?;
        let sql = compile(&reader, query, arguments)?;
        reader.id_columns(&sql)
    }

    /// Runs SQL that may change the database, and returns how many rows it changed. Its statements
    /// take effect together or not at all. What becomes of their rows has no bearing on that: if `sink`
    /// fails the SQL still runs to its end, and the error says what it changed.
    pub fn write(
        &self,
        query: &Query,
        arguments: &[Argument],
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        let Relayed { job, sink } =
            relay(&mut self.db.editor()?, sink, |db, sink| run(db, query, arguments, sink));
        let changed = job?;
        let done = format!("changed {}, but could not write the result", counted(changed, "row"));
        sink.map(|()| changed).map_err(|error| error.within(done))
    }

    /// Compares a student's rows with a reference's. Either query may leave out a parameter that the
    /// other takes. Order counts if the reference [says so](Query::is_ordered), and with
    /// `-- ties: COLUMN` any row will do that its `LIMIT` could have kept.
    pub fn compare(
        &self,
        student: &Query,
        reference: &Query,
        arguments: &[Argument],
    ) -> Result<Comparison> {
        let db = &self.db.reader()?;
        let given = &typed_arguments(db, reference, arguments)?;
        let both = compile(db, student, given)? + "\n" + &compile(db, reference, given)?;
        match_parameters(&both, given, &[student.defaults(), reference.defaults()].concat())?;
        let rows_of = |query: &Query| {
            let (sql, mut own, mut rows) =
                (compile(db, query, given)?, given.clone(), Literals::default());
            own.retain(|(name, _)| parameter_names(&sql).contains(&name.as_str()));
            run(db, query, &own, &mut rows).map(|_| rows)
        };
        let ties = reference.ties();
        db.snapshot(|| {
            let ties = ties
                .as_ref()
                .map(|(column, all)| rows_of(all).map(|rows| (*column, rows)))
                .transpose()?;
            Ok(compare(&rows_of(student)?, &rows_of(reference)?, reference.is_ordered(), ties))
        })
    }

    /// Keeps a query in the database, in place of any other of that name. It must compile. `bare` are
    /// the parameters that it writes without a colon, beside those that the papers do.
    pub fn save_query(&self, name: &str, query: &Query, bare: &[&str]) -> Result<()> {
        self.db.save_query(name, &compile_with(&self.db, query, bare.iter().copied())?)
    }

    /// Deletes a saved query.
    pub fn forget_query(&self, name: &str) -> Result<()> {
        match self.db.forget_query(name)? {
            true => Ok(()),
            false => Err(fault!("no saved query is called `{name}`")),
        }
    }
}

fn run(db: &Store, query: &Query, given: &[Argument], sink: &mut dyn RowSink) -> Result<u64> {
    let (sql, arguments) = prepare(db, query, given)?;
    let max_bytes = query.max_bytes.filter(|_| !db.writable);
    db.within(query.timeout, || db.run_sql(&sql, &arguments, max_bytes, sink))
        .map_err(|error| query.explained(error))
}

/// A query's compiled SQL and all its arguments. Its notes are given meanwhile.
pub(super) fn prepare(
    db: &Store,
    query: &Query,
    given: &[Argument],
) -> Result<(String, Vec<Argument>)> {
    let given = typed_arguments(db, query, given)?;
    let sql = compile(db, query, &given)?;
    let arguments = match_parameters(&sql, &given, &query.defaults())?;
    if let Some(note) = query.note() {
        let mut notes = Table::default();
        // Notes only read, so they must not begin or end a transaction.
        db.converse(&note, &arguments, &mut false, &mut notes)?;
        for text in notes.rows.iter().map(|row| ValueRef::from(&row[0]).to_string()) {
            // SQL has no way to mark an option but as a command line does.
            db.monitor.note(text.replace(" --", &format!(" {OPTION}")));
        }
    }
    Ok((sql, arguments))
}

/// The parameters that the kinds' papers write without a colon.
fn bare_parameters() -> impl Iterator<Item = Parameter> {
    Kind::all()
        .iter()
        .flat_map(|kind| kind.game.schema().bare_parameters)
        .filter_map(|line| Parameter::parse(line))
}

fn compile(db: &Store, query: &Query, given: &[Argument]) -> Result<String> {
    compile_with(db, query, given.iter().map(|(name, _)| name.as_str()))
}

fn compile_with<'a>(
    db: &Store,
    query: &Query,
    names: impl Iterator<Item = &'a str>,
) -> Result<String> {
    let names: Vec<_> =
        names.map(str::to_owned).chain(bare_parameters().map(|parameter| parameter.name)).collect();
    db.compile(&query.own_sql(), &names.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The arguments as the query's parameters declare them. A puzzle or a set that does not exist is an
/// error, not an empty table.
fn typed_arguments(db: &Store, query: &Query, given: &[Argument]) -> Result<Vec<Argument>> {
    let parameters = query.parameters();
    // A paper's name for a puzzle takes a name in any query, as it does in the built-in ones.
    let by_name = |(name, value): &Argument| {
        let is_declared =
            parameters.iter().any(|it| it.name == *name && it.takes != ParameterType::Any);
        let is_name = matches!(value, Value::Text(_)) && !is_declared && !query.built_in;
        bare_parameters().find(|bare| is_name && bare.name == *name && is_puzzle(bare))
    };
    let typed = |argument @ (name, value): &Argument| match by_name(argument)
        .as_ref()
        .or(parameter_for(name, &parameters))
    {
        Some(Parameter { name, takes, .. }) if *value != Value::Null => Ok((
            name.clone(),
            convert(db, takes, value, given).map_err(|fault| fault.within(name))?,
        )),
        _ => Ok((name.clone(), value.clone())),
    };
    // An empty value, as from a form, leaves a parameter to its default.
    let is_set = |(name, value): &&Argument| {
        ValueRef::from(value) != ValueRef::Text("")
            || parameter_for(name, &parameters).is_none_or(|it| it.default.is_none())
    };
    given.iter().filter(is_set).map(typed).collect()
}

fn is_puzzle(parameter: &Parameter) -> bool {
    matches!(parameter.takes, ParameterType::Puzzle { .. })
}

/// The parameter of this name. A query's puzzle also answers to `id`, and to any paper's name for one.
fn parameter_for<'a>(name: &str, parameters: &'a [Parameter]) -> Option<&'a Parameter> {
    let names_a_puzzle =
        || name == "id" || bare_parameters().any(|bare| bare.name == name && is_puzzle(&bare));
    let puzzle =
        || parameters.iter().find(|parameter| is_puzzle(parameter)).filter(|_| names_a_puzzle());
    parameters.iter().find(|parameter| parameter.name == name).or_else(puzzle)
}

fn convert(db: &Store, takes: &ParameterType, value: &Value, given: &[Argument]) -> Result<Value> {
    let text = ValueRef::from(value).to_string();
    // What looks like a type but names no kind is part of the parameter's description.
    let known = |kind: &str| Kind::named(kind).ok();
    Ok(match takes {
        ParameterType::Integer => Value::Integer(integer(&text).map_err(Error::input)?),
        ParameterType::Text => Value::Text(text),
        ParameterType::Puzzle { kind } if known(kind).is_some() => {
            Value::Integer(db.resolve(&Scope::all(kind), &text)?)
        }
        ParameterType::Set { kind } if known(kind).is_some() => {
            Value::Text(db.set(&text, Some(kind))?.name)
        }
        ParameterType::Own { kind, name } => {
            match known(kind).and_then(|kind| kind.game.argument(db, name, &text, given)) {
                Some(text) => Value::Text(text?),
                None => value.clone(),
            }
        }
        _ => value.clone(),
    })
}
