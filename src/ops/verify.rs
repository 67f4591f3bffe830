//! Re-checking every stored answer, with checkers that share no code with the solvers.

use std::collections::BTreeMap;

use super::walk::walk;
use crate::kinds::Kind;
use crate::model::{Emit, Error, Flags, Method, Options, Result, Row, Status, fault_of};
use crate::store::{Db, Scope};

/// Something wrong with a puzzle or with one of its results.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The puzzle's kind.
    pub kind: &'static str,
    /// Its id.
    pub id: i64,
    /// The method of the result at fault; `None` if the fault is the puzzle's.
    pub method: Option<Method>,
    /// What is wrong.
    pub fault: String,
}

pub(crate) type OnProblem<'a> = dyn FnMut(Problem) -> Result<()> + 'a;

/// Reports each problem, and returns how many results were checked.
pub(crate) fn verify<K: Kind>(
    db: &Db,
    scope: &Scope,
    flags: &Flags,
    report: &mut OnProblem,
) -> Result<u64> {
    let (options, shared) = (&K::VerifyOptions::read(flags)?, &K::shared(db)?);
    let work = |db: &Db, stretch: &Scope, emit: Emit<Inspected>| {
        let inspector = Inspector::<K> { db, options, shared, methods: db.methods(K::NAME)? };
        let mut inspected = Inspected::default();
        db.puzzle_rows::<K>(stretch)?
            .iter()
            .try_for_each(|row| inspector.inspect(row, &mut inspected))?;
        emit(inspected)
    };
    let mut checked = 0;
    let consume = |inspected: Inspected| {
        db.monitor.advance(inspected.puzzles);
        checked += inspected.results;
        inspected.problems.into_iter().try_for_each(&mut *report)
    };
    let total = db.monitor.total(|| db.count(scope))?;
    db.monitor.stage(K::NAME, total, || walk(db, scope, work, consume)).map(|()| checked)
}

/// What came of a stretch of puzzles.
#[derive(Default)]
struct Inspected {
    puzzles: usize,
    results: u64,
    problems: Vec<Problem>,
}

struct Inspector<'a, K: Kind> {
    db: &'a Db,
    options: &'a K::VerifyOptions,
    shared: &'a K::Shared,
    methods: BTreeMap<i64, Method>,
}

impl<K: Kind> Inspector<'_, K> {
    fn inspect(&self, row: Row, inspected: &mut Inspected) -> Result<()> {
        inspected.puzzles += 1;
        self.db.monitor.check()?;
        let (id, puzzle) = self.db.decode::<K>(row)?;
        let mut report = |method: Option<&Method>, result: Result<()>| {
            if let Err(fault) = fault_of(result)? {
                inspected.problems.push(Problem {
                    kind: K::NAME,
                    id,
                    method: method.cloned(),
                    fault: fault.to_string(),
                });
            }
            Ok::<(), Error>(())
        };
        if let Ok(puzzle) = &puzzle {
            report(None, K::audit(puzzle, self.options))?;
        }
        let mut sound = Vec::new();
        let outcomes = self.db.outcomes::<K>(id)?;
        let count = outcomes.len();
        for (method_id, stored) in outcomes {
            inspected.results += 1;
            let method = self.methods.get(&method_id);
            let judged = stored.and_then(|stored| {
                match (&puzzle, method) {
                    (_, None) => return Err(Error::input("its method is missing")),
                    (Ok(puzzle), Some(method)) => {
                        K::verify(self.shared, puzzle, method, &stored.outcome)?
                    }
                    (Err(_), _) if stored.outcome.status == Status::Unsupported => {}
                    (Err(fault), _) => {
                        return Err(Error::input(format!("the puzzle is ill-formed: {fault}")));
                    }
                }
                sound.push(stored);
                Ok(())
            });
            report(method, judged)?;
        }
        if sound.len() < count || count == 0 {
            return Ok(());
        }
        let has = |status| sound.iter().any(|stored| stored.outcome.status == status);
        if has(Status::Unsolvable) && (has(Status::Solved) || has(Status::BestFound)) {
            report(
                None,
                Err(Error::input("one method found an answer, and another that there is none")),
            )?;
        }
        let ranks =
            sound.iter().map(|stored| (stored.rank::<K>(puzzle.as_ref().ok()), stored.is_best));
        let marked: Vec<_> =
            ranks.clone().filter(|&(_, is_best)| is_best).map(|(rank, _)| rank).collect();
        if marked != Vec::from_iter(ranks.map(|(rank, _)| rank).min()) {
            report(None, Err(Error::input("is_best does not mark exactly one result, the best")))?;
        }
        Ok(())
    }
}
