//! The migrations, and a file's record of those that it has had. Every release reads that record, so its
//! table, its times and its checksums never change.

use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use puzzledb_games::model::Result;
use siphasher::sip::SipHasher13;

use crate::store::connection::store::Store;
use crate::store::user_sql::tokens::quoted;

/// The file `migrations/V{version}__{name}.sql`.
#[derive(Clone, Copy)]
pub(super) struct Migration {
    pub(super) version: i32,
    pub(super) name: &'static str,
    pub(super) sql: &'static str,
}

/// In order of version.
pub(super) static MIGRATIONS: LazyLock<Vec<Migration>> = LazyLock::new(|| {
    let files: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/migrations.rs"));
    let mut all = Vec::from_iter(files.iter().map(|&(file, sql)| {
        let (version, name) = file[1..].split_once("__").expect("a name such as V1__core");
        Migration { version: version.parse().expect("a number after the V"), name, sql }
    }));
    all.sort_by_key(|migration| migration.version);
    all
});

impl Migration {
    pub(super) fn checksum(&self) -> String {
        let (name, sql) = (self.name.as_bytes(), self.sql.as_bytes());
        let bytes = [name, b"\xff", &self.version.to_ne_bytes(), sql, b"\xff"].concat();
        SipHasher13::new().hash(&bytes).to_string()
    }
}

/// Later migrations neither make nor need triggers, and each `ALTER TABLE` is much faster without them.
const LAST_WITH_TRIGGERS: i32 = 10;

/// Drops the objects of a type that meet a condition on `sqlite_schema`.
pub(super) fn drop_all(db: &Store, sort: &str, condition: &str) -> Result<()> {
    let sql = format!("SELECT name FROM sqlite_schema WHERE type = ? AND {condition}");
    let names = db.texts(&sql, &[sort.into()])?;
    names.iter().try_for_each(|name| db.batch(&format!("DROP {sort} {}", quoted(name))))
}

/// Runs migrations and records them, all under one time. It leaves no trigger, so the user's own must have
/// been set aside.
pub(super) fn apply(db: &Store, pending: &[Migration]) -> Result<()> {
    db.batch(
        "CREATE TABLE IF NOT EXISTS refinery_schema_history(
             version int4 PRIMARY KEY,
             name VARCHAR(255),
             applied_on VARCHAR(255),
             checksum VARCHAR(255))",
    )?;
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    let (seconds, nanos) = (now.as_secs(), now.subsec_nanos());
    pending.iter().try_for_each(|migration @ Migration { version, name, sql }| {
        if *version > LAST_WITH_TRIGGERS {
            drop_all(db, "trigger", "1")?;
        }
        db.batch(sql)?;
        db.batch(&format!(
            "INSERT INTO refinery_schema_history (version, name, applied_on, checksum)
             VALUES ({version}, '{name}',
                     strftime('%Y-%m-%dT%H:%M:%S', {seconds}, 'unixepoch') || rtrim('.{nanos:09}', '.0') || 'Z', '{}')",
            migration.checksum()
        ))
    })
}
