//! A database in a scratch folder.

use std::ops::Deref;
use std::path::PathBuf;

use puzzledb::{
    Access, Database, GenerateOptions, Imported, Monitor, Plan, ReadOptions, Result, Source,
    Target, ValueRef,
};

pub struct Scratch {
    db: Database,
    folder: tempfile::TempDir,
}

impl Deref for Scratch {
    type Target = Database;

    fn deref(&self) -> &Database {
        &self.db
    }
}

pub fn flags(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
}

pub fn plan(method: &str, options: &[(&str, &str)]) -> Plan {
    let mut plan = Plan::default();
    (plan.method, plan.flags) = (Some(method.to_owned()), flags(options));
    plan
}

impl Scratch {
    pub fn new() -> Self {
        Self::with(&Monitor::default())
    }

    pub fn with(monitor: &Monitor) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let db = Database::open_with(folder.path().join("puzzles.db"), Access::Write, monitor);
        Self { db: db.unwrap(), folder }
    }

    /// Empty queens boards of sizes 1 to 8 with those ids, in the set `boards`.
    pub fn with_boards() -> Self {
        let db = Self::new();
        let rows = (1..=8).map(|n| format!("b{n},{n},{}\n", ["even", "odd"][n % 2]));
        db.load("queens", "boards", &format!("name,n,parity\n{}", rows.collect::<String>()))
            .unwrap();
        db
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn load(&self, kind: &str, name: &str, text: &str) -> Result<Vec<Imported>> {
        let (read, target) = (ReadOptions::default(), Target::default());
        self.import_sources(kind, &[Source::text(name, text)], &read, &target, |_| Ok(()))
    }

    pub fn make(&self, kind: &str, count: u64, options: &[(&str, &str)]) -> Result<Vec<Imported>> {
        let mut generating = GenerateOptions::default();
        (generating.count, generating.flags) = (Some(count), flags(options));
        self.generate(kind, &generating, &Target::default())
    }

    /// The rows of a query, each with commas between its values.
    #[track_caller]
    pub fn rows(&self, sql: &str) -> Vec<String> {
        lines(&self.sql(sql, &[]).unwrap())
    }
}

pub fn lines(table: &puzzledb::Table) -> Vec<String> {
    let line = |row: &Vec<_>| {
        row.iter().map(|value| ValueRef::from(value).to_string()).collect::<Vec<_>>().join(",")
    };
    table.rows.iter().map(line).collect()
}
