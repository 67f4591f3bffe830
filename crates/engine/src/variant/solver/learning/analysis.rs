//! Learning a clause from a conflict.
//!
//! A *level* is a guess and what followed from it. A conflict starts a nogood of all the values of
//! the emptied variable. Going back along the trail, each value that it has is replaced by those
//! whose loss explains it, until those of the latest level belong to one variable. The clause then
//! says that some variable has one of its values in the nogood, and at an earlier level it narrows
//! that last variable.

use super::clauses::Literal;
use super::network::Network;
use crate::variant::solver::nogood::Nogood;
use crate::variant::solver::sets::Set;
use crate::variant::solver::store::{Cause, PerVar, Store, Var};

#[derive(Default)]
pub struct Analysis {
    pub nogood: Nogood,
    /// The number of variables.
    vars: usize,
    /// What the nogood does not rule out, directly or by its consequences.
    unknown: PerVar<Set>,
    /// The clause, with the literal that it implies first and the last to have turned false second.
    pub clause: Vec<Literal>,
}

/// How to use the clause just learnt.
pub struct Lesson {
    /// The earliest level at which it implies its first literal.
    pub level: usize,
    /// The values of its second literal that went last.
    pub last_lost: Set,
    pub glue: u32,
}

impl Analysis {
    pub fn new(vars: usize) -> Self {
        Self { vars, ..Self::default() }
    }

    /// Takes what `store` has left as true for good.
    pub fn set_root(&mut self, store: &Store) {
        self.nogood.root.0[..self.vars].copy_from_slice(&store.sets.0[..self.vars]);
    }

    pub fn clear(&mut self) {
        self.nogood.values.0[..self.vars].fill(0);
        self.nogood.involved.0[..self.vars].fill(0);
    }

    /// Explains the nogood's values that went in the last level, which starts at `start` on the trail,
    /// and undoes that level. Returns the one variable that is left of it, unless none is.
    pub fn resolve(
        &mut self,
        start: usize,
        network: &mut Network,
        store: &mut Store,
        now: u32,
    ) -> Option<Var> {
        let nogood = &mut self.nogood;
        nogood.recent.0[..self.vars].fill(0);
        store.trail()[start..].iter().for_each(|it| nogood.recent[it.var] |= it.removed());
        let both = nogood.values.0[..self.vars].iter().zip(&nogood.recent.0);
        nogood.pending = both.filter(|&(values, recent)| values & recent != 0).count();
        let mut last = None;
        while nogood.pending > 0 {
            let change = store.undo();
            let values = nogood.values[change.var] & change.removed();
            if values == 0 {
                continue;
            }
            if nogood.pending == 1 && change.after() != 0 {
                last = Some(change.var);
                break;
            }
            if change.cause == Cause::Clause {
                network.clauses.mark_used(change.source, now);
            }
            let explained = network.explain(&change, values, store, nogood);
            nogood.remove(change.var, explained);
        }
        store.undo_to(start);
        last
    }

    /// Makes the clause. If `is_thorough` it drops the values whose loss follows from that of the
    /// others, which pays only in a long search. `starts` has where each level starts on the trail.
    pub fn conclude(
        &mut self,
        last: Var,
        is_thorough: bool,
        starts: &[usize],
        network: &Network,
        store: &Store,
    ) -> Lesson {
        let (nogood, unknown) = (&mut self.nogood, &mut self.unknown);
        unknown.0[..self.vars].copy_from_slice(&nogood.root.0[..self.vars]);
        let (mut lesson, mut second) = (Lesson { level: 0, last_lost: 0, glue: 1 }, last);
        for (level, &start) in starts.iter().enumerate() {
            let end = starts.get(level + 1).copied().unwrap_or(store.len());
            for change in &store.trail()[start..end] {
                let follows = if is_thorough { network.follows(change, unknown) } else { 0 };
                nogood.values[change.var] &= !follows;
                let needed = nogood.values[change.var] & change.removed();
                unknown[change.var] &= !(follows | needed);
                if needed != 0 && change.var != last {
                    lesson.glue += u32::from(lesson.level != level + 1);
                    (lesson.level, lesson.last_lost, second) = (level + 1, needed, change.var);
                }
            }
        }
        let literal = |var: Var| Literal::new(var, nogood.values[var]);
        self.clause.clear();
        self.clause.push(literal(last));
        if second != last {
            self.clause.push(literal(second));
            let others = (0..self.vars as Var).filter(|&var| var != last && var != second);
            self.clause.extend(others.map(literal).filter(|literal| literal.set() != 0));
        }
        lesson
    }
}
