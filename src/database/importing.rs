//! Adding puzzles, from files or from a seed.

use super::handle::Database;
use super::registry::Kind;
use crate::formats::read::{ReadOptions, Refusal, Source};
use crate::model::{Job, Result};
use crate::ops::destination::{Imported, Target};
use crate::ops::order::GenerateOptions;

impl Database {
    /// Loads files of one kind: all of them, or nothing. Loading the same content again adds nothing.
    ///
    /// With [`ReadOptions::skip_bad`], `refused` is given each row that is left out. An error from it
    /// undoes the import.
    pub fn import_sources(
        &self,
        kind: &str,
        sources: &[Source],
        options: &ReadOptions,
        target: &Target,
        mut refused: impl FnMut(Refusal) -> Result<()>,
    ) -> Result<Vec<Imported>> {
        let kind = Kind::named(kind)?;
        kind.check_flags(&[Job::Import], None, &options.flags)?;
        (kind.import)(&self.db, sources, options, &kind.destination(target, "set"), &mut refused)
    }

    /// Makes puzzles on every core. Unless the target names a set, it is named after the seed.
    pub fn generate(
        &self,
        kind: &str,
        options: &GenerateOptions,
        target: &Target,
    ) -> Result<Vec<Imported>> {
        let kind = Kind::named(kind)?;
        kind.check_flags(&[Job::Generate], None, &options.flags)?;
        (kind.generate)(&self.db, options, &kind.destination(target, "set"))
    }
}
