//! Every trigger, and the views that span the games. They hold no data, so each upgrade ends by making them
//! anew, from `templates/` and each game's `Schema`. A file gets a change to them only with a new migration.

use std::collections::BTreeSet;

use puzzledb_games::model::Result;

use super::history::drop_all;
use crate::store::connection::store::Store;
use crate::store::games::all::GAMES;
use crate::store::games::stored::StoredGame;
use crate::store::user_sql::tokens::created;

pub(super) fn generated_sql() -> String {
    let games = GAMES.iter().enumerate().map(|(index, game)| {
        let (name, schema) = (game.name(), game.schema());
        let whole = format!("{name}_puzzle");
        let (table, id) = schema.part_tables.first().map_or((&*whole, "id"), |it| (it.0, it.1[0]));
        let union = if index == 0 { "" } else { "UNION ALL " };
        [union, name, schema.typed_set.name, table, id].map(str::to_owned)
    });
    let names = ["{union}", "{game}", "{typed_set}", "{table}", "{id}"];
    let shared = repeated(include_str!("templates/all_games.sql"), names, games);
    GAMES.iter().fold(shared, |sql, game| sql + &triggers_of(*game))
}

fn triggers_of(game: &dyn StoredGame) -> String {
    let schema = game.schema();
    let list = game.list_table().map(|table| [table]);
    let sql = repeated(include_str!("templates/game.sql"), ["{list}"], list);
    let mut sql = repeated(&sql, ["{fact}"], schema.facts.iter().map(|fact| [fact.table]));
    let mut add_table = |template: &str, table: &str, columns: &[&str]| {
        let template = [include_str!("templates/table.sql"), template].concat();
        sql +=
            &with_columns(&template, columns).replace("{table}", table).replace("{id}", columns[0]);
    };
    if schema.part_tables.is_empty() {
        let columns = [&["id"], game.stored_columns()].concat();
        add_table(include_str!("templates/whole_table.sql"), "{game}_puzzle", &columns);
    }
    for (table, columns) in schema.part_tables.iter().skip(1) {
        add_table(include_str!("templates/part_table.sql"), table, columns);
    }
    if let Some((view, typed)) = schema.typed_view {
        let (columns, values): (Vec<_>, Vec<_>) = typed.iter().copied().unzip();
        let pairs = typed.iter().map(|&(column, value)| [column, value]);
        let template =
            repeated(include_str!("templates/typed_view.sql"), ["{column}", "{value}"], pairs);
        sql += &with_columns(&template, &columns)
            .replace("{values}", &values.join(", "))
            .replace("{view}", view)
            .replace("{set}", &format!("coalesce(NEW.set_name, '{}')", schema.typed_set.name));
    }
    sql.replace("{game}", game.name()) + schema.triggers
}

fn with_columns(template: &str, columns: &[&str]) -> String {
    ["", "NEW.", "OLD."].iter().fold(template.to_owned(), |sql, row| {
        let list = Vec::from_iter(columns.iter().map(|column| format!("{row}{column}")));
        sql.replace(&format!("{{{row}columns}}"), &list.join(", "))
    })
}

/// `template` without its comments. Each run of lines that have any of the placeholders `names` comes once
/// for each row of their values.
fn repeated<const N: usize>(
    template: &str,
    names: [&str; N],
    rows: impl IntoIterator<Item = [impl AsRef<str>; N]> + Clone,
) -> String {
    let varies = |line: &str| names.iter().any(|name| line.contains(name));
    let lines = template.split_inclusive('\n').filter(|line| !line.starts_with("--"));
    let mut sql = String::new();
    for run in Vec::from_iter(lines).chunk_by(|a, b| varies(a) == varies(b)).map(<[_]>::concat) {
        if !varies(&run) {
            sql += &run;
            continue;
        }
        for row in rows.clone() {
            let values = names.iter().zip(&row);
            sql +=
                &values.fold(run.clone(), |run, (name, value)| run.replace(name, value.as_ref()));
        }
    }
    sql
}

/// Puts `sql` in place of the views that it creates, in a file that has no trigger.
pub(super) fn install(db: &Store, sql: &str) -> Result<()> {
    db.batch("DELETE FROM generated_object")?;
    for (_, name) in created(sql) {
        db.execute(
            "INSERT OR IGNORE INTO generated_object (name) VALUES (lower(?))",
            &[name.into()],
        )?;
    }
    let old = "lower(name) IN (SELECT name FROM generated_object)";
    drop_all(db, "view", old).and_then(|()| db.batch(sql))
}

/// The names of puzzledb's objects, in lower case, in a file that has had the SQL `applied`.
pub(super) fn own_names(db: &Store, applied: &str) -> Result<BTreeSet<String>> {
    let mut names = created(applied);
    let mut generated = Vec::new();
    if names.iter().any(|(_, name)| *name == "generated_object") {
        // The triggers that migrations made are gone, and their names are free.
        names.retain(|(at, _)| !applied[..*at].ends_with("TRIGGER "));
        generated = db.texts("SELECT name FROM generated_object", &[])?;
    }
    Ok(names.iter().map(|(_, name)| name.to_ascii_lowercase()).chain(generated).collect())
}
