//! Writing new sets of stored puzzles: all at once, and so that doing it again adds nothing.

use puzzledb_games::model::{Digest, OPTION, Result, Rows, bail, thread_count};

use crate::jobs::load::destination::{Destination, Existing, Imported};
use crate::jobs::load::replace::{Content, Matching, Visit, replace, visit_stored};
use crate::store::{Drafts, Finding, ReadAhead, Set, SourceSet, Step, Store, StoredGame};

/// About how many puzzles one commit of a draft has.
const PER_COMMIT: usize = 1 << 15;

/// Fewer puzzles are copied by the writer alone.
const WORTH_A_THREAD: usize = 1 << 12;

/// A job between choosing its puzzles and writing them.
pub(super) struct Making<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    destination: &'a Destination<'a>,
    /// The sets that the puzzles come from, as they were before any was chosen.
    pub(super) sources: Vec<Set>,
}

/// A set to make.
pub(super) struct Part<'a> {
    pub(super) name: &'a str,
    /// The puzzles that it is made from.
    pub(super) origins: &'a [i64],
    pub(super) step: Step,
}

/// What a job makes of its origins.
pub(super) struct Process<F> {
    /// It is part of a fingerprint that databases keep, so it must not change.
    pub(super) name: String,
    /// The most puzzles that it makes of one.
    pub(super) yields: usize,
    /// What it makes of some origins that come after so many others.
    pub(super) content: F,
}

impl<'a> Making<'a> {
    /// Call it before choosing.
    pub(super) fn begin(
        db: &'a Store,
        game: &'a dyn StoredGame,
        destination: &'a Destination<'a>,
        sources: Vec<Set>,
    ) -> Result<Self> {
        db.refuse_shard("make sets in").map(|()| Self { db, game, destination, sources })
    }

    pub(super) fn source_set(&self) -> SourceSet {
        match &self.sources[..] {
            [only] => SourceSet::Inherited(only.id),
            _ => SourceSet::Nearest,
        }
    }

    /// Makes sets of plain copies.
    pub(super) fn copies(&self, parts: &[Part]) -> Result<Vec<Imported>> {
        let is_long = parts.iter().any(|part| part.origins.len() > WORTH_A_THREAD);
        let ahead =
            (is_long && thread_count(None) > 1).then(|| ReadAhead::new(self.db)).transpose()?;
        let content = |_, origins| Copies {
            db: self.db,
            game: self.game,
            origins,
            source: self.source_set(),
            ahead: ahead.as_ref(),
        };
        self.make(parts, &Process { name: "copy".to_owned(), yields: 1, content })
    }

    pub(super) fn make<'p, C: Content>(
        &self,
        parts: &'p [Part],
        process: &Process<impl Fn(usize, &'p [i64]) -> C>,
    ) -> Result<Vec<Imported>> {
        let (db, game, total) =
            (self.db, self.game, parts.iter().map(|part| part.origins.len()).sum::<usize>());
        let (mut drafts, size) = (Drafts::new(db, game), PER_COMMIT.div_ceil(process.yields));
        let is_new = parts.iter().map(|part| Ok(self.find(part.name)?.is_none()));
        let is_new = is_new.collect::<Result<Vec<_>>>()?;
        db.monitor.stage("copying", Some(total as u64), || {
            let is_drafted =
                |at: usize| is_new[at] && total > size && game.schema().allows_drafts();
            for (_, part) in parts.iter().enumerate().filter(|&(at, _)| is_drafted(at)) {
                for (number, origins) in part.origins.chunks(size).enumerate() {
                    drafts.write(|drafts| {
                        self.refuse_edits()?;
                        (process.content)(number * size, origins).add(drafts.named(part.name)?, &[])
                    })?;
                }
            }
            db.bulk(|| {
                self.refuse_edits()?;
                let finish = |part: &'p Part| {
                    let content = (process.content)(0, part.origins);
                    self.finish(part, &digest(&process.name, part.origins), &content, &drafts)
                };
                parts.iter().map(finish).collect()
            })
        })
    }

    /// The choice was made among the puzzles as they were.
    fn refuse_edits(&self) -> Result<()> {
        for Set { id, name, edits, .. } in &self.sources {
            if self.db.find_set(name)?.is_none_or(|now| (now.id, now.edits) != (*id, *edits)) {
                bail!("the set `{name}` was edited meanwhile, so nothing was made; run it again");
            }
        }
        Ok(())
    }

    fn find(&self, name: &str) -> Result<Option<Set>> {
        if self.sources.iter().any(|source| source.name == name) {
            bail!("`{name}` cannot be made from itself; give another {OPTION}into");
        }
        self.destination.find(self.db, self.game.name(), name)
    }

    fn finish(
        &self,
        &Part { name, ref step, .. }: &Part,
        digest: &str,
        content: &dyn Content,
        drafts: &Drafts,
    ) -> Result<Imported> {
        let (db, game, existing) = (self.db, self.game, self.destination.target.existing);
        let mut made = Imported { set: name.to_owned(), ..Imported::default() };
        let mut set = match self.find(name)? {
            None => {
                let set = match drafts.publish(name)? {
                    Some(set) => set,
                    None => {
                        let mut set = db.create_set(game.name(), name)?;
                        content.add(&mut set, &[]).map(|()| set)?
                    }
                };
                made.added = set.last_position as u64;
                db.restart_steps(&set, step).map(|()| set)?
            }
            Some(mut set) if existing == Existing::Replace => {
                made = replace(db, game, &mut set, content, self.destination)?;
                db.restart_steps(&set, step).map(|()| set)?
            }
            Some(mut set) => {
                let is_repeat = db.has_source(&set, digest)?;
                if is_repeat && let Some(count) = Matching::of(db, game, &set, content)?.all_held()
                {
                    return Ok(Imported { already_there: count, ..made });
                }
                if is_repeat || existing == Existing::Refuse && !db.is_empty(&set)? {
                    bail!(
                        "the set `{name}` exists with different content; give {OPTION}replace or another {OPTION}into"
                    );
                }
                let before = set.clone();
                content.add(&mut set, &[])?;
                made.added = (set.last_position - before.last_position) as u64;
                db.add_step(&before, step).map(|()| set)?
            }
        };
        self.sources.iter().for_each(|source| set.add_extra_columns(&source.extra_columns));
        db.update_set(&set)?;
        db.add_source(&set, digest).map(|()| made)
    }
}

/// Databases keep it beside the fingerprints of files, so the way it is computed must not change.
fn digest(process: &str, origins: &[i64]) -> String {
    let mut digest = Digest::default();
    digest.add(Rows::default().push(process));
    for origins in origins.chunks(4096) {
        digest.add(Rows::default().extend(origins.iter().map(|&id| id.into())));
    }
    digest.finish()
}

/// Plain copies, with their results and ratings.
struct Copies<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    origins: &'a [i64],
    source: SourceSet,
    ahead: Option<&'a ReadAhead>,
}

impl Content for Copies<'_> {
    fn visit(&self, visit: Visit) -> Result<()> {
        visit_stored(self.db, self.game, self.origins, visit)
    }

    fn add(&self, set: &mut Set, kept: &[Option<i64>]) -> Result<()> {
        let (db, game, mut new, mut pairs) = (self.db, self.game, Vec::new(), Vec::new());
        for (at, &origin) in self.origins.iter().enumerate() {
            match kept.get(at).copied().flatten() {
                Some(copy) => pairs.push([origin, copy]),
                None => new.push(origin),
            }
        }
        for pairs in pairs.chunks(PER_COMMIT) {
            db.monitor.check()?;
            db.set_origins(game.name(), pairs, self.source)?;
            for [origin, id] in db.copy_what_lacks(game, pairs)? {
                let puzzle = db.find_puzzle(game, id)?.and_then(Result::ok);
                for stored in db.outcomes(game, origin)?.into_iter().filter_map(|(_, it)| it.ok()) {
                    db.save(game, vec![Finding { id, puzzle: puzzle.clone(), stored }])?;
                }
            }
            db.monitor.advance(pairs.len());
        }
        db.copy_into(game, set, &new, self.source, self.ahead)
    }
}
