//! Judging players' answers, and checking the stored ones.

use puzzledb::{Result, VerifyOptions};
use serde_json::Value as Json;

use super::{Call, json};
use crate::cells::CellSink;

pub fn check(call: &Call) -> Result<Json> {
    let (kind, options) = (call.kind()?.name(), call.checking(call.flags()?)?);
    let (id, answer) = (call.text("id")?, call.text("answer")?);
    json(call.write_if(options.save)?.check_with(kind, &id, &answer, &options)?)
}

pub fn check_answers(call: &Call) -> Result<Json> {
    let (kind, options) = (call.kind()?.name(), call.checking(call.flags()?)?);
    let (sheet, read) = (call.source("answers")?, call.reading(Vec::new())?);
    let (db, sink) = (call.write_if(options.save)?, &mut CellSink::new(call.running));
    let marked = db.check_sheet_with(kind, &sheet, &read, &options, sink)?;
    if !options.extract && 2 * marked.malformed > marked.total() {
        let advice = "most answers are malformed; `extract=True` looks for them inside prose";
        call.running.note(advice.to_owned());
    }
    json(marked)
}

pub fn check_again(call: &Call) -> Result<Json> {
    let (set, sink) = (call.optional::<String>("set")?, &mut CellSink::new(call.running));
    json(call.write()?.check_again(call.kind()?.name(), set.as_deref(), sink)?)
}

pub fn verify(call: &Call) -> Result<Json> {
    let (mut options, mut problems) = (VerifyOptions::default(), Vec::new());
    (options.deep, options.flags) = (call.or_default("deep")?, call.flags()?);
    (options.timeout, options.memory) = (call.timeout()?, call.memory()?);
    options.threads = call.count("threads")?;
    let verified = call.read()?.verify(&call.selection()?, &options, |problem| {
        problems.push(problem);
        Ok(())
    })?;
    json((verified, problems))
}
