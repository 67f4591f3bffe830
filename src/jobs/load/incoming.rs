//! What an import has read, and where that waits until all of it can be stored at once.
//!
//! No lock is held while input is awaited. Rows gather in memory, and when that is full they go on: into
//! a draft if their set is new, and otherwise into a temporary file.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::time::Duration;

use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::model::{Method, Result, Rows, Tally};
use puzzledb_games::read::Batch;

use super::early::EarlyResults;
use super::replace::Visit;
use crate::store::{Drafts, OutcomeRows, Reserved, Set, Spool, Spooled, Store, StoredGame};

/// How many bytes of rows gather in memory, and so how many one commit of a draft has.
const IN_MEMORY: usize = 16 << 20;

pub(super) struct Incoming<'a> {
    db: &'a Store,
    pub(super) game: &'a dyn StoredGame,
    pub(super) sets: Vec<IncomingSet>,
    pub(super) drafts: Drafts<'a>,
    spool: Spool,
    in_memory: usize,
    /// The method of the results that come with the rows, and their run once some are in a draft.
    method: Option<Method>,
    run: Option<Reserved>,
}

/// Where a set's rows go when memory is full.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overflow {
    Draft,
    Spool,
    /// They are not kept at all, as it is only asked whether the set holds their file.
    Nowhere,
}

pub(super) struct IncomingSet {
    pub(super) name: String,
    overflow: Overflow,
    pub(super) files: Vec<IncomingFile>,
    digests: BTreeSet<String>,
}

pub(super) struct IncomingFile {
    pub(super) name: String,
    pub(super) rows: u64,
    /// How many of them, from the first, are in the draft.
    pub(super) drafted: u64,
    /// The results that go into the draft with them.
    solved: Tally,
    /// The rows that are not in it, unless they are not kept.
    batches: Vec<Held>,
    pub(super) fingerprint: String,
    pub(super) extra_columns: Vec<String>,
    /// Whether an earlier file of its set has the same puzzles.
    pub(super) is_repeat: bool,
}

struct Held {
    rows: Place,
    /// Empty if the rows say all that there is to say.
    puzzles: Vec<(Option<i64>, AnyPuzzle)>,
    results: Option<OutcomeRows>,
}

enum Place {
    Memory(Rows),
    Spool(Spooled),
}

impl IncomingSet {
    pub(super) fn is_kept(&self) -> bool {
        self.overflow != Overflow::Nowhere
    }

    /// The files that have something new.
    pub(super) fn distinct_files(&self) -> impl Iterator<Item = &IncomingFile> {
        self.files.iter().filter(|file| file.rows > 0 && !file.is_repeat)
    }

    /// The results that its draft has.
    pub(super) fn solved(&self) -> Tally {
        let mut all = Tally::default();
        self.distinct_files().for_each(|file| all.add(&file.solved));
        all
    }

    fn last_file(&mut self) -> &mut IncomingFile {
        self.files.last_mut().expect("a reader starts a file before its rows")
    }
}

impl<'a> Incoming<'a> {
    pub(super) fn new(db: &'a Store, game: &'a dyn StoredGame, method: Option<Method>) -> Self {
        let (drafts, spool) = (Drafts::new(db, game), Spool::default());
        Self { db, game, sets: Vec::new(), drafts, spool, in_memory: 0, method, run: None }
    }

    pub(super) fn start_set(&mut self, name: String, overflow: Overflow) {
        self.sets.push(IncomingSet { name, overflow, files: Vec::new(), digests: BTreeSet::new() });
    }

    fn last_set(&mut self) -> &mut IncomingSet {
        self.sets.last_mut().expect("a set is started before its files")
    }

    pub(super) fn start_file(&mut self, name: String) {
        let (batches, fingerprint, extra_columns) = Default::default();
        let file = IncomingFile {
            name,
            rows: 0,
            drafted: 0,
            solved: Tally::default(),
            batches,
            fingerprint,
            extra_columns,
            is_repeat: false,
        };
        self.last_set().files.push(file);
    }

    pub(super) fn push(
        &mut self,
        Batch { rows, puzzles }: Batch,
        results: Option<EarlyResults>,
    ) -> Result<()> {
        let set = self.last_set();
        set.last_file().rows += rows.len() as u64;
        if !set.is_kept() {
            return Ok(());
        }
        let results = results.filter(|_| set.overflow == Overflow::Draft).map(|results| {
            set.last_file().solved.add(&results.tally);
            results.rows
        });
        // Results take about as much memory as their rows.
        let bytes = rows.bytes() * if results.is_some() { 2 } else { 1 };
        set.last_file().batches.push(Held { rows: Place::Memory(rows), puzzles, results });
        self.in_memory += bytes;
        if self.in_memory < IN_MEMORY { Ok(()) } else { self.free_memory() }
    }

    /// Ends the last file, and returns it.
    pub(super) fn end_file(
        &mut self,
        fingerprint: String,
        extra_columns: Vec<String>,
    ) -> Result<&IncomingFile> {
        let set = self.sets.last_mut().expect("a set is started before its files");
        let (is_repeat, name) = (!set.digests.insert(fingerprint.clone()), set.name.clone());
        let file = set.last_file();
        (file.fingerprint, file.extra_columns, file.is_repeat) =
            (fingerprint, extra_columns, is_repeat);
        if is_repeat {
            file.batches.clear();
        }
        if is_repeat && file.drafted > 0 {
            self.drafts.take_back(&name, std::mem::take(&mut file.drafted))?;
        }
        Ok(file)
    }

    /// Ends the input. Results are stored only by way of a draft.
    pub(super) fn end(&mut self) -> Result<()> {
        let mut held = self.sets.iter().flat_map(|set| &set.files).flat_map(|file| &file.batches);
        if held.any(|held| held.results.is_some()) { self.free_memory() } else { Ok(()) }
    }

    /// Logs the run of the results in the drafts, which began `age` ago. Call it as they are published.
    pub(super) fn publish_run(&self, age: Duration) -> Result<()> {
        self.run.map_or(Ok(()), |run| self.db.publish_run(run, age))
    }

    fn free_memory(&mut self) -> Result<()> {
        let (db, game, spool) = (self.db, self.game, &mut self.spool);
        let to_draft = |set: &&IncomingSet| {
            set.overflow == Overflow::Draft && set.files.iter().any(|file| !file.batches.is_empty())
        };
        if self.sets.iter().any(|set| to_draft(&set)) {
            let before = self.run;
            self.drafts.write(|drafts| {
                self.run = match (before, &self.method) {
                    (None, Some(method)) => Some(db.reserve_run(game.name(), method)?),
                    _ => before,
                };
                for set in self.sets.iter().filter(to_draft) {
                    let draft = drafts.named(&set.name)?;
                    for held in set.files.iter().flat_map(|file| &file.batches) {
                        db.add_puzzles(game, draft, &*held.rows(spool)?, &held.puzzles, None)?;
                        if let (Some(results), Some(run)) = (&held.results, self.run) {
                            db.add_outcomes(game, draft, results, run)?;
                        }
                    }
                }
                Ok(())
            })?;
        }
        for set in &mut self.sets {
            for file in set.files.iter_mut().filter(|file| !file.batches.is_empty()) {
                if set.overflow == Overflow::Draft {
                    (file.drafted, file.batches) = (file.rows, Vec::new());
                }
                file.batches.iter_mut().try_for_each(|held| held.set_aside(spool))?;
            }
        }
        self.in_memory = 0;
        Ok(())
    }

    /// Gives `visit` each puzzle of a file that is not in a draft, with its row.
    pub(super) fn visit(&self, file: &IncomingFile, visit: Visit) -> Result<()> {
        for held in &file.batches {
            self.db.monitor.check()?;
            for row in held.rows(&self.spool)?.iter() {
                visit(row, Some(&self.game.read_puzzle(row.split::<2>().1)?))?;
            }
        }
        Ok(())
    }

    /// Appends those puzzles to a set, but for the ones that `is_there` is true of when asked in turn.
    /// Returns how many could not keep the id that they wanted.
    pub(super) fn add(
        &self,
        file: &IncomingFile,
        set: &mut Set,
        is_there: &mut dyn FnMut() -> bool,
    ) -> Result<u64> {
        let mut renumbered = 0;
        for held in &file.batches {
            self.db.monitor.check()?;
            let (mut rows, mut puzzles) = (held.rows(&self.spool)?, Cow::from(&held.puzzles));
            let new: Vec<_> = (0..rows.len()).filter(|_| !is_there()).collect();
            if new.len() < rows.len() {
                let mut some = Rows::new(rows.width());
                some.extend(new.iter().flat_map(|&at| rows.row(at).values()));
                puzzles = new.iter().filter_map(|&at| held.puzzles.get(at).cloned()).collect();
                rows = Cow::Owned(some);
            }
            renumbered += self.db.add_puzzles(self.game, set, &rows, &puzzles, None)?;
        }
        Ok(renumbered)
    }
}

impl Held {
    fn rows(&self, spool: &Spool) -> Result<Cow<'_, Rows>> {
        match &self.rows {
            Place::Memory(rows) => Ok(Cow::Borrowed(rows)),
            Place::Spool(place) => spool.read(*place).map(Cow::Owned),
        }
    }

    fn set_aside(&mut self, spool: &mut Spool) -> Result<()> {
        let Place::Memory(rows) = &self.rows else { return Ok(()) };
        self.rows = Place::Spool(spool.push(rows)?);
        // Only a file that gives ids says more about a puzzle than its row does.
        if self.puzzles.iter().all(|(id, _)| id.is_none()) {
            self.puzzles = Vec::new();
        }
        Ok(())
    }
}
