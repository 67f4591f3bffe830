//! Putting puzzles, tables and lexicons in.

use puzzledb::engine::boggle::WordRules;
use puzzledb::text::counted;
use puzzledb::{Kind, Refusal, Result, TableOptions, boggle};
use serde_json::{Value as Json, json};

use super::{Call, json};
use crate::error::spelt;

/// How many refused rows are noted one by one.
const REFUSALS_SHOWN: usize = 10;

/// Runs an import, and gives what it returns with the rows that it refused, if they are wanted.
fn with_refusals<T: serde::Serialize>(
    call: &Call,
    import: impl FnOnce(&mut dyn FnMut(Refusal) -> Result<()>) -> Result<T>,
) -> Result<Json> {
    let (are_wanted, mut count, mut refused) = (call.or_default("rejects")?, 0, Vec::new());
    let imported = import(&mut |refusal| {
        count += 1;
        if are_wanted {
            let Refusal { file, line, column, reason, row, .. } = refusal;
            let reason = spelt(&reason);
            refused.push(
                json!({"file": file, "line": line, "column": column, "reason": reason, "row": row}),
            );
        } else if count <= REFUSALS_SHOWN {
            call.running.note(format!("skipped {}", spelt(&refusal.message())));
        }
        Ok(())
    })?;
    if count > REFUSALS_SHOWN && !are_wanted {
        call.running
            .note(format!("skipped {}; `rejects` collects them all", counted(count, "bad row")));
    }
    json((imported, refused))
}

pub fn import(call: &Call) -> Result<Json> {
    let (kind, sources) = (call.kind()?.name(), call.sources("files")?);
    let (read, target) = (call.reading(call.flags()?)?, call.target("set")?);
    with_refusals(call, |refused| {
        call.write()?.import_sources(kind, &sources, &read, &target, refused)
    })
}

pub fn generate(call: &Call) -> Result<Json> {
    json(call.write()?.generate(call.kind()?.name(), &call.generating()?, &call.target("set")?)?)
}

pub fn demo(call: &Call) -> Result<Json> {
    let db = call.write()?;
    for kind in Kind::all() {
        db.import_sample(kind.name())?;
        db.solve_sample(kind.name())?;
    }
    Ok(Json::Null)
}

pub fn import_table(call: &Call) -> Result<Json> {
    let (name, source, mut options) =
        (call.text("name")?, call.source("rows")?, TableOptions::default());
    options.read = call.reading(Vec::new())?;
    (options.no_header, options.replace) =
        (call.or_default("no_header")?, call.or_default("replace")?);
    with_refusals(call, |refused| {
        Ok(call.write()?.import_table(&name, &source, &options, refused)?.table)
    })
}

pub fn tables(call: &Call) -> Result<Json> {
    json(call.read()?.tables()?)
}

pub fn remove_table(call: &Call) -> Result<Json> {
    json(call.write()?.remove_table(&call.text("name")?)?)
}

pub fn import_lexicon(call: &Call) -> Result<Json> {
    let mut rules = WordRules::default();
    rules.qu = call.or_default("qu")?;
    rules.shortest = call.count("shortest")?.unwrap_or(rules.shortest);
    rules.letters = call.parsed("letters")?.unwrap_or_default();
    let mut flags = Vec::from_iter(call.optional("layout")?.map(|it| ("layout".to_owned(), it)));
    if call.or_default("skip_names")? {
        flags.push(("skip-names".to_owned(), String::new()));
    }
    let (name, read) = (call.text("name")?, call.reading(flags)?);
    let list = boggle::WordList::read(&name, &call.source("words")?, &read, &rules)?;
    let removed = boggle::save_lexicon(&call.write()?, &list)?.unwrap_or(0);
    let note = |text| call.running.note(text);
    for how in &list.notes {
        note(format!("{}: {}", list.source, crate::error::spelt(how)));
    }
    if let Some((entry, flaw)) = list.dropped.first() {
        note(format!("dropped {} of the entries, such as `{entry}`: {flaw}", list.dropped.len()));
    }
    if list.hides_built_in {
        note(format!("it replaces the built-in `{name}` in this database"));
    }
    if removed > 0 {
        note(format!("{} removed, so solve again", counted(removed, "old result")));
    }
    json(list.lexicon.word_count())
}

pub fn lexicons(call: &Call) -> Result<Json> {
    json(boggle::lexicons(Some(&call.read()?))?)
}

pub fn remove_lexicon(call: &Call) -> Result<Json> {
    json(boggle::remove_lexicon(&call.write()?, &call.text("name")?)?)
}
