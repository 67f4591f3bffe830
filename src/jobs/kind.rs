//! A game as programs see it.

use std::fmt;
use std::sync::LazyLock;

use puzzledb_games::any::{check_flags, find_kind, flags_for};
use puzzledb_games::game::Controls;
use puzzledb_games::model::{Job, Language, OptionInfo, Result};
use puzzledb_games::read::LayoutInfo;

use crate::store::{GAMES, StoredGame};

/// A kind of puzzle: its name, its methods and its options.
///
/// ```
/// use puzzledb::{Job, Kind};
///
/// let queens = Kind::named("queens")?;
/// assert_eq!(queens.methods()[0], "first");
/// assert_eq!(queens.options(Job::Generate)[0].help.to_string(), "The size of the board [default: 8]");
/// # Ok::<(), puzzledb::Error>(())
/// ```
pub struct Kind {
    pub(super) game: &'static dyn StoredGame,
}

impl Kind {
    /// Every kind.
    pub fn all() -> &'static [Self] {
        static KINDS: LazyLock<Vec<Kind>> =
            LazyLock::new(|| GAMES.iter().map(|&game| Kind { game }).collect());
        &KINDS
    }

    /// The kind of this name, such as `sudoku`.
    pub fn named(name: &str) -> Result<&'static Self> {
        find_kind(Self::all(), Self::name, name)
    }

    /// Its name, which its views start with.
    pub fn name(&self) -> &'static str {
        self.game.name()
    }

    /// What the game is, in a line.
    pub fn about(&self) -> &'static str {
        self.game.about().summary
    }

    /// Its rules, for someone who has never played.
    pub fn rules(&self, language: Language) -> &'static str {
        (self.game.about().rules)(language)
    }

    /// What a front end needs to let someone [play](crate::Database::play) it.
    pub fn controls(&self) -> Controls {
        self.game.about().controls
    }

    /// The names of its methods, the default first.
    pub fn methods(&self) -> Vec<&'static str> {
        (self.game.about().methods)()
    }

    /// The layouts that its files may have, in the order in which they are tried.
    pub fn layouts(&self) -> Vec<LayoutInfo> {
        (self.game.about().layouts)()
    }

    /// The options of its own that a job takes.
    pub fn options(&self, job: Job) -> Vec<OptionInfo> {
        self.game.options(job)
    }

    /// Fails unless the kind has `method`, and each flag is an option of one of `jobs` and of that
    /// method. Jobs check this themselves; a front end can do so before it opens a database.
    pub fn check_flags(
        &self,
        jobs: &[Job],
        method: Option<&str>,
        flags: &[(String, String)],
    ) -> Result<()> {
        check_flags(self.game, jobs, method, flags)
    }

    /// Those of `flags` that are options of `job`.
    pub fn flags_for(&self, job: Job, flags: &[(String, String)]) -> Vec<(String, String)> {
        flags_for(self.game, job, flags)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}
