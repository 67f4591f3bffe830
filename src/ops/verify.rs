//! Re-checking every stored answer, with checkers that share no code with the solvers.

use std::collections::BTreeMap;

use super::walk::walk;
use crate::error::{Error, Result, fault_of};
use crate::flags::Flags;
use crate::rows::Row;
use crate::store::puzzles::Span;
use crate::store::runs::Method;
use crate::store::{Db, Kind, Status};

/// Something wrong with a puzzle or with one of its results.
pub(crate) struct Problem {
    pub(crate) kind: &'static str,
    pub(crate) id: i64,
    pub(crate) method: Option<Method>,
    pub(crate) fault: String,
}

pub(crate) type Receiver<'a> = dyn FnMut(Problem) -> Result<()> + 'a;

/// Fails if SQLite finds the file itself damaged.
pub(crate) fn check_file(db: &Db) -> Result<()> {
    db.damage()?
        .map_or(Ok(()), |damage| Err(Error::database(format!("the database is corrupt: {damage}"))))
}

/// Reports each problem, and returns how many results were checked.
pub(crate) fn verify<K: Kind>(
    db: &Db,
    span: Span,
    flags: &Flags,
    receiver: &mut Receiver,
) -> Result<u64> {
    let total = db.monitor.is_watching().then(|| db.count(K::NAME, span)).transpose()?;
    db.monitor.start(K::NAME, total);
    let mut checked = 0;
    let work = |db: &Db, span, emit: &mut dyn FnMut(_) -> Result<()>| {
        let mut inspector = Inspector::<K> {
            db,
            flags,
            judge: K::Judge::default(),
            methods: db.methods(K::NAME)?,
            checked: 0,
            problems: Vec::new(),
        };
        let puzzles = db.puzzle_rows::<K>(span)?;
        puzzles.iter().try_for_each(|row| inspector.inspect(row))?;
        emit((puzzles.len(), inspector.checked, inspector.problems))
    };
    let ending = walk(
        db,
        K::NAME,
        span,
        work,
        |(puzzles, results, problems): (usize, u64, Vec<Problem>)| {
            db.monitor.advance(puzzles as u64);
            checked += results;
            problems.into_iter().try_for_each(&mut *receiver)
        },
    );
    db.monitor.finish();
    ending.map(|()| checked)
}

struct Inspector<'a, K: Kind> {
    db: &'a Db,
    flags: &'a Flags,
    judge: K::Judge,
    methods: BTreeMap<i64, Method>,
    checked: u64,
    problems: Vec<Problem>,
}

impl<K: Kind> Inspector<'_, K> {
    fn inspect(&mut self, row: Row) -> Result<()> {
        self.db.monitor.check()?;
        let (id, puzzle) = self.db.decode::<K>(row)?;
        let mut report = |method: Option<&Method>, result: Result<()>| {
            if let Err(fault) = fault_of(result)? {
                self.problems.push(Problem {
                    kind: K::NAME,
                    id,
                    method: method.cloned(),
                    fault: fault.to_string(),
                });
            }
            Ok::<(), Error>(())
        };
        if let Ok(puzzle) = &puzzle {
            report(None, K::audit(puzzle, self.flags))?;
        }
        let mut sound = Vec::new();
        let outcomes = self.db.outcomes::<K>(id)?;
        let count = outcomes.len();
        for (method_id, stored) in outcomes {
            self.checked += 1;
            let method = self.methods.get(&method_id);
            let judged = stored.and_then(|stored| {
                match (&puzzle, method) {
                    (_, None) => return Err(Error::input("its method is missing")),
                    (Ok(puzzle), Some(method)) => {
                        K::verify(&mut self.judge, self.db, puzzle, method, &stored.outcome)?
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
