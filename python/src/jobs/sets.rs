//! Listing, removing and making sets.

use std::path::PathBuf;

use puzzledb::{AugmentOptions, DatasetOptions, Result, Selection, SplitOptions, SubsetOptions};
use serde_json::Value as Json;

use super::{Call, json};

pub fn sets(call: &Call) -> Result<Json> {
    json(call.read()?.sets()?)
}

pub fn count(call: &Call) -> Result<Json> {
    json(call.read()?.count(&call.selection()?)?)
}

pub fn recipe(call: &Call) -> Result<Json> {
    json(call.read()?.recipe(&call.text("set")?)?.to_string())
}

pub fn rename(call: &Call) -> Result<Json> {
    json(call.write()?.rename_set(&call.text("old")?, &call.text("new")?)?)
}

pub fn remove(call: &Call) -> Result<Json> {
    let (db, selection) = (call.write()?, call.selection()?);
    json(match &selection {
        Selection { set: Some(set), id: None, condition: None, .. } => {
            // This fails if the set is of another kind than the one named.
            db.count(&selection)?;
            db.remove_set(set)?
        }
        _ => db.remove(&selection)?,
    })
}

pub fn subset(call: &Call) -> Result<Json> {
    let mut options = SubsetOptions::default();
    (options.sets, options.condition) = (call.or_default("set")?, call.optional("where")?);
    (options.exclude, options.distinct) =
        (call.or_default("exclude")?, call.or_default("distinct")?);
    (options.sample, options.seed) = (call.count("sample")?, call.or_default("seed")?);
    call.text("into")?;
    json(call.write()?.subset(call.kind()?.name(), &options, &call.target("into")?)?)
}

pub fn split(call: &Call) -> Result<Json> {
    let mut options = SplitOptions::default();
    (options.parts, options.stratify) = (call.needed("into")?, call.optional("stratify")?);
    (options.seed, options.replace) = (call.or_default("seed")?, call.or_default("replace")?);
    options.drop_attempts = call.or_default("drop_attempts")?;
    json(call.write()?.split(&call.text("set")?, &options)?)
}

pub fn augment(call: &Call) -> Result<Json> {
    let mut options = AugmentOptions::new(call.needed("copies")?);
    options.seed = call.or_default("seed")?;
    call.text("into")?;
    json(call.write()?.augment(&call.text("set")?, &options, &call.target("into")?)?)
}

pub fn dataset(call: &Call) -> Result<Json> {
    let (sets, mut options) = (call.needed::<Vec<String>>("sets")?, DatasetOptions::default());
    (options.tasks, options.arrays) = (call.wording()?, call.or_default("arrays")?);
    options.replace = call.or_default("replace")?;
    json(call.read()?.dataset(&sets, call.needed::<PathBuf>("output")?, &options)?)
}
