//! Making sets from sets. Each job is all or nothing, and doing it again adds nothing.

use super::handle::Database;
use super::registry::Kind;
use crate::model::Result;
use crate::ops::destination::{Existing, Imported, Target};
use crate::ops::sets::augment::AugmentOptions;
use crate::ops::sets::split::SplitOptions;
use crate::ops::sets::subset::{Subset, SubsetOptions};

impl Database {
    /// Copies some puzzles into the target's set, with their names, other columns, results and ratings.
    ///
    /// ```
    /// use puzzledb::{Database, ReadOptions, Source, SubsetOptions, Target};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let db = Database::open(folder.path().join("puzzles.db"))?;
    /// let corners = Source::text("corners", "n,queens\n5,a1\n5,e5\n5,c3\n");
    /// db.import_sources("queens", &[corners], &ReadOptions::default(), &Target::default(), |_| Ok(()))?;
    ///
    /// let (mut options, mut target) = (SubsetOptions::default(), Target::default());
    /// (options.distinct, target.set) = (true, Some("different".into()));
    /// let subset = db.subset("queens", &options, &target)?;
    /// assert_eq!((subset.made.added, subset.copies), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn subset(&self, kind: &str, options: &SubsetOptions, target: &Target) -> Result<Subset> {
        let kind = Kind::named(kind)?;
        (kind.subset)(&self.db, options, &kind.destination(target, "into"))
    }

    /// Copies a set's puzzles into new sets in the same way. Puzzles that are the same in disguise go
    /// to one of them, and so do Sudokus whose solution grids are.
    pub fn split(&self, set: &str, options: &SplitOptions) -> Result<Vec<Imported>> {
        let set = self.db.set(set, None)?;
        let (kind, existing) = (
            Kind::named(&set.kind)?,
            if options.replace { Existing::Replace } else { Existing::Refuse },
        );
        (kind.split)(
            &self.db,
            set,
            options,
            &kind.destination(
                &Target { set: None, existing, drop_attempts: options.drop_attempts },
                "into",
            ),
        )
    }

    /// Puts disguised copies of a set's puzzles into the target's set, with their answers.
    pub fn augment(
        &self,
        set: &str,
        options: &AugmentOptions,
        target: &Target,
    ) -> Result<Imported> {
        let set = self.db.set(set, None)?;
        let kind = Kind::named(&set.kind)?;
        (kind.augment)(&self.db, set, options, &kind.destination(target, "into"))
    }
}
