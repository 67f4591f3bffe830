//! Small tables that a teacher or a student fills in.

use std::fmt::Display;

use puzzledb_games::model::{Error, Result, fault, one_of};
use puzzledb_games::read::{Header, Open, ReadOptions, Remarks, fold_name};

use crate::files::Source;

/// A row's fields, each with its header.
pub(super) struct Fields(pub(super) Vec<(String, String)>);

impl Fields {
    /// The text under the first header that is one of `names`.
    pub(super) fn under(&self, names: &[&str]) -> &str {
        let field = self.0.iter().find(|(header, _)| is_called(header, names));
        field.map_or("", |(_, text)| text)
    }
}

pub(super) fn is_called(header: &str, names: &[&str]) -> bool {
    names.contains(&&*fold_name(header))
}

/// Gives `take` each row of a table in any format. It must have a column for each list of names in `needed`.
pub(super) fn each_row(
    source: &Source,
    needed: &[&[&str]],
    mut take: impl FnMut(Fields) -> Result<()>,
) -> Result<()> {
    let input = &mut source.open(&ReadOptions::default())?;
    let has_all = |header: &Header| {
        needed.iter().all(|names| header.names().iter().any(|it| is_called(it, names)))
    };
    let header = Header::find(input, has_all, |_| false)?.ok_or_else(|| {
        let names = Vec::from_iter(needed.iter().map(|names| one_of(&names[..1]))).join(" and ");
        fault!("expected a header with {names}").in_file(source.name())
    })?;
    header.each(input, &mut Strict(source.name()), &[], |record, _| {
        let fields =
            record.all().map(|(key, field)| (key.to_owned(), field.text.trim().to_owned()));
        take(Fields(fields.collect()))
    })
}

/// Fails on the first bad row of the file with this name.
struct Strict(String);

impl Remarks for Strict {
    fn note(&mut self, _message: impl Display) -> Result<()> {
        Ok(())
    }

    fn refuse(&mut self, line: u64, _row: &str, fault: Error) -> Result<()> {
        Err(fault.on_line(&self.0, line))
    }
}
