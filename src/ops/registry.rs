//! The list of kinds, and each job bound to each kind.

use std::collections::BTreeSet;
use std::io::Write;

use super::check::Mark;
use super::import::Imported;
use super::solve::{Plan, Tally};
use super::{answer, check, export, generate, import, merge, shard, show, solve, verify};
use crate::error::{Error, Result, one_of};
use crate::flags::{Flag, Flags, Job};
use crate::monitor::Monitor;
use crate::store::kind::Demo;
use crate::store::puzzles::Span;
use crate::store::sets::Set;
use crate::store::{self, Db, Kind};
use crate::write::Style;

/// Every kind, in the order that lists show them.
pub(crate) static KINDS: &[Jobs] = &[
    Jobs::of::<store::rockse::Rockse>(),
    Jobs::of::<store::sudoku::Sudoku>(),
    Jobs::of::<store::boggle::Boggle>(),
    Jobs::of::<store::queens::Queens>(),
    Jobs::of::<store::halma::Halma>(),
];

/// A kind chosen at run time.
#[expect(clippy::type_complexity, reason = "each field is the signature of the job that it names")]
pub(crate) struct Jobs {
    pub(crate) name: &'static str,
    pub(crate) methods: &'static [&'static str],
    pub(crate) flags: &'static [Flag],
    pub(crate) demo: Demo,
    pub(crate) measure: (&'static str, &'static [&'static str]),
    pub(crate) argument: fn(&str, &str) -> Result<String>,
    pub(crate) import: fn(&Db, &import::Files, &import::Target) -> Result<Vec<Imported>>,
    pub(crate) generate: fn(&Db, &generate::Request, &import::Target) -> Result<Vec<Imported>>,
    pub(crate) solve: fn(&Db, Span, &Plan) -> Result<Tally>,
    pub(crate) answer: fn(&import::Files, &Plan, &Monitor, &mut dyn Write, Style) -> Result<()>,
    pub(crate) export: fn(&Db, &export::Request, &mut dyn Write, Style) -> Result<u64>,
    pub(crate) show: fn(&Db, i64, &show::Request) -> Result<show::Shown>,
    pub(crate) check: fn(&Db, &[(String, String)]) -> Result<Vec<Result<Mark>>>,
    pub(crate) verify: fn(&Db, Span, &Flags, &mut verify::Receiver) -> Result<u64>,
    pub(crate) empty_set: fn(&Db, &mut Set) -> Result<usize>,
    pub(crate) shard: fn(&Db, Span, &Plan, &mut shard::Dealer) -> Result<()>,
    pub(crate) merge: fn(&Db, &Db, &mut merge::Merged) -> Result<()>,
}

impl Jobs {
    const fn of<K: Kind>() -> Self {
        Self {
            name: K::NAME,
            methods: K::METHODS,
            flags: K::FLAGS,
            demo: K::DEMO,
            measure: K::MEASURE,
            argument: K::argument,
            import: import::import::<K>,
            generate: generate::generate::<K>,
            solve: solve::solve::<K>,
            answer: answer::answer::<K>,
            export: export::export::<K>,
            show: show::show::<K>,
            check: check::check::<K>,
            verify: verify::verify::<K>,
            empty_set: Db::empty_set::<K>,
            shard: shard::deal::<K>,
            merge: merge::merge_kind::<K>,
        }
    }

    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        KINDS.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let kinds = one_of(KINDS.iter().map(|kind| kind.name));
            Error::usage(format!("`{name}` is not a kind of puzzle; expected {kinds}"))
        })
    }

    /// Fails unless the kind has this method.
    pub(crate) fn check_method(&self, method: &str) -> Result<()> {
        if self.methods.contains(&method) {
            return Ok(());
        }
        Err(Error::usage(format!(
            "{} has no method `{method}`; expected {}",
            self.name,
            one_of(self.methods)
        )))
    }

    /// Fails unless the kind has `method`, and each flag belongs to one of its `jobs` and to that
    /// method.
    pub(crate) fn check_flags(
        &self,
        jobs: &[Job],
        method: Option<&str>,
        flags: &Flags,
    ) -> Result<()> {
        let method = method.unwrap_or(self.methods[0]);
        self.check_method(method)?;
        for (name, _) in flags.iter() {
            let own = self.flags.iter().filter(|flag| jobs.iter().any(|job| job.is(flag.job)));
            let own: BTreeSet<_> = own.map(|flag| format!("--{}", flag.name)).collect();
            let mut fault = format!(
                "--{name} does not apply to {} here, which takes {}",
                self.name,
                one_of(own)
            );
            let mut declared = self.flags.iter().filter(|flag| flag.name == name);
            let applies = declared.any(|flag| match flag.job {
                job if !jobs.iter().any(|wanted| wanted.is(job)) => false,
                Job::Solve(methods) if !methods.is_empty() && !methods.contains(&method) => {
                    fault = format!("--{name} needs --method {}, not `{method}`", one_of(methods));
                    false
                }
                _ => true,
            });
            if !applies {
                return Err(Error::usage(fault));
            }
        }
        Ok(())
    }

    /// The flags that belong to `job`.
    pub(crate) fn flags_for(&self, job: Job, flags: &Flags) -> Flags {
        let belongs = |name| self.flags.iter().any(|flag| flag.name == name && flag.job.is(job));
        flags.iter().filter(|&(name, _)| belongs(name)).collect()
    }
}

/// The puzzles that a command is about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) kind: Option<String>,
    pub(crate) set: Option<String>,
    /// An id or a name.
    pub(crate) id: Option<String>,
}

impl Selection {
    /// Each kind concerned, with its puzzles. A kind that was not named is left out if it has none.
    pub(crate) fn spans(&self, db: &Db) -> Result<Vec<(&'static Jobs, Span)>> {
        let set = self.set.as_ref().map(|set| db.set(set, self.kind.as_deref())).transpose()?;
        let span = set.as_ref().map_or(Span::ALL, Span::of);
        let mut kinds = Vec::new();
        match set.as_ref().map(|set| &set.kind).or(self.kind.as_ref()) {
            Some(kind) => kinds.push(Jobs::named(kind)?),
            None => {
                for kind in KINDS {
                    kinds.extend(db.first_id(kind.name, span)?.map(|_| kind));
                }
            }
        }
        match (&self.id, &kinds[..]) {
            (None, _) => Ok(kinds.into_iter().map(|kind| (kind, span)).collect()),
            (Some(id), [kind]) => Ok(vec![(kind, Span::one(db.resolve(kind.name, id, span)?))]),
            (Some(_), _) => Err(Error::usage("ids are per kind, so --id needs a KIND")),
        }
    }
}
