//! What 47783c7 published in `puzzledb`.

use crate::released::has;
use puzzledb::{
    Database, Error, ErrorKind, Existing, Format, ImportOptions, Imported, Result, SolveOptions,
    Table, Value,
};

fn database_open(path: impl AsRef<std::path::Path>) -> Result<Database> {
    Database::open(path)
}

fn database_open_read_only(path: impl AsRef<std::path::Path>) -> Result<Database> {
    Database::open_read_only(path)
}

fn database_import(
    it: &Database,
    kind: &str,
    files: &[impl AsRef<std::path::Path>],
    options: &ImportOptions,
) -> Result<Vec<Imported>> {
    Database::import(it, kind, files, options)
}

fn database_solve(it: &Database, options: &SolveOptions) -> Result<u64> {
    Database::solve(it, options)
}

fn database_query(it: &Database, name: &str, parameters: &[(&str, &str)]) -> Result<Table> {
    Database::query(it, name, parameters)
}

fn database_sql(it: &Database, sql: &str, parameters: &[(&str, &str)]) -> Result<Table> {
    Database::sql(it, sql, parameters)
}

fn database_export(
    it: &Database,
    kind: &str,
    set: Option<&str>,
    format: Format,
    out: impl std::io::Write,
) -> Result<u64> {
    Database::export(it, kind, set, format, out)
}

fn database_traits(it: Database) -> impl Send {
    it
}

fn import_options_fields(
    ImportOptions { set, existing, column, flags, .. }: ImportOptions,
) -> (Option<String>, Existing, Option<String>, Vec<(String, String)>) {
    (set, existing, column, flags)
}

fn import_options_traits(
    it: ImportOptions,
) -> impl Send + Sync + Clone + std::fmt::Debug + Default {
    it
}

fn solve_options_fields(
    SolveOptions { kind, set, method, flags, threads, timeout, .. }: SolveOptions,
) -> (
    Option<String>,
    Option<String>,
    Option<String>,
    Vec<(String, String)>,
    Option<usize>,
    Option<std::time::Duration>,
) {
    (kind, set, method, flags, threads, timeout)
}

fn solve_options_traits(it: SolveOptions) -> impl Send + Sync + Clone + std::fmt::Debug + Default {
    it
}

fn table_fields(Table { columns, rows, .. }: Table) -> (Vec<String>, Vec<Vec<Value>>) {
    (columns, rows)
}

fn table_traits(it: Table) -> impl Send + Sync + Clone + std::fmt::Debug + Default + PartialEq {
    it
}

fn value_variants(it: Value) {
    match it {
        Value::Integer(a) => has::<i64>(a),
        Value::Real(a) => has::<f64>(a),
        Value::Text(a) => has::<String>(a),
        Value::Blob(a) => has::<Vec<u8>>(a),
        Value::Null => {}
    }
}

fn value_traits(it: Value) -> impl Send + Sync + Clone + std::fmt::Debug + PartialEq {
    it
}

fn error_kind(it: &Error) -> ErrorKind {
    Error::kind(it)
}

fn error_traits(
    it: Error,
) -> impl Send + Sync + std::error::Error + From<std::io::Error> + From<puzzledb::engine::Stop> {
    it
}

fn error_kind_variants(it: ErrorKind) {
    match it {
        ErrorKind::Input
        | ErrorKind::Usage
        | ErrorKind::Database
        | ErrorKind::Io
        | ErrorKind::ClosedPipe
        | ErrorKind::Interrupted => {}
        _ => {}
    }
}

fn error_kind_traits(it: ErrorKind) -> impl Send + Sync + Copy + std::fmt::Debug + Eq {
    it
}

fn result_is(it: Result<u8>) -> std::result::Result<u8, Error> {
    it
}

fn existing_variants(it: Existing) {
    match it {
        Existing::Refuse | Existing::Append | Existing::Replace => {}
        _ => {}
    }
}

fn existing_traits(it: Existing) -> impl Send + Sync + Copy + std::fmt::Debug + Default + Eq {
    it
}

fn imported_fields(
    Imported { set, added, already_there, removed, .. }: Imported,
) -> (String, u64, u64, u64) {
    (set, added, already_there, removed)
}

fn imported_traits(it: Imported) -> impl Send + Sync + Clone + std::fmt::Debug + Default + Eq {
    it
}

fn format_variants(it: Format) {
    match it {
        Format::Table | Format::Csv | Format::Json | Format::Jsonl | Format::Markdown => {}
        _ => {}
    }
}

fn format_traits(it: Format) -> impl Send + Sync + Copy + std::fmt::Debug + Default + Eq {
    it
}
