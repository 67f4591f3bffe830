//! Clauses, given and learnt.
//!
//! A *literal* says that a variable's value is in a set, and a *clause* that one of its literals is
//! true. Once all but one are false, that one's variable is narrowed to its set. A clause watches one
//! value in each of its first two literals, and is looked at only when a watched value goes.

use crate::variant::solver::sets::{Set, members};
use crate::variant::solver::store::{Cause, MAX_VALUES, PerVar, Store, Var};

/// A variable above its set, in one word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal(u32);

const SET_BITS: Set = (1 << MAX_VALUES) - 1;

impl Literal {
    pub fn new(var: Var, set: Set) -> Self {
        Self(u32::from(var) << MAX_VALUES | set & SET_BITS)
    }

    #[inline]
    pub fn var(self) -> Var {
        (self.0 >> MAX_VALUES) as Var
    }

    #[inline]
    pub fn set(self) -> Set {
        self.0 & SET_BITS
    }

    /// The values that could still make it true.
    #[inline]
    fn live(self, store: &Store) -> Set {
        store[self.var()] & self.0
    }

    #[inline]
    fn is_true(self, store: &Store) -> bool {
        store[self.var()] & !self.0 == 0
    }
}

/// The words before a clause's literals: its length, its *glue* (the number of guesses that it
/// spanned, or 0 to keep it for good), and the conflict that last used it.
const HEADER: usize = 3;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// The literal that the watched value is in.
    own: Literal,
    /// Another literal of the clause. While it is true the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
pub struct Clauses {
    /// The clauses, end to end. A clause is known by where it starts.
    words: Vec<Literal>,
    /// A list for each value of each variable.
    watches: Vec<Vec<Watch>>,
    /// How many that is. They are made with the first clause, which many puzzles never need.
    lists: usize,
    /// Where each variable's lists start.
    first_list: PerVar<u16>,
    /// The values whose lists may have something in them.
    watched: PerVar<Set>,
}

impl Clauses {
    pub fn new(sets: &[Set]) -> Self {
        let (mut clauses, mut lists) = (Self::default(), 0);
        for (var, set) in (0..).zip(sets) {
            clauses.first_list[var] = lists;
            lists += (Set::BITS - set.leading_zeros()) as u16;
        }
        clauses.lists = lists.into();
        clauses
    }

    /// Adds a clause of two or more literals, and watches a value of `watched` in each of the first two.
    pub fn add(&mut self, literals: &[Literal], watched: [Set; 2], glue: u32, now: u32) -> u32 {
        self.watches.resize_with(self.lists, Vec::new);
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, glue, now].map(Literal));
        self.words.extend(literals);
        self.watch(Watch { clause, own: literals[0], blocker: literals[1] }, watched[0]);
        self.watch(Watch { clause, own: literals[1], blocker: literals[0] }, watched[1]);
        clause
    }

    #[inline]
    fn watch(&mut self, watch: Watch, values: Set) {
        let (var, place) = (watch.own.var(), values.trailing_zeros());
        self.watched[var] |= 1 << place;
        self.watches[usize::from(self.first_list[var]) + place as usize].push(watch);
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        let start = clause as usize;
        &self.words[start + HEADER..][..self.words[start].0 as usize]
    }

    pub fn mark_used(&mut self, clause: u32, now: u32) {
        self.words[clause as usize + 2] = Literal(now);
    }

    pub fn bytes(&self) -> usize {
        // The watches, and the spare room in their lists, come to less than the clauses do.
        2 * size_of::<Literal>() * self.words.capacity()
    }

    /// Whether a clause may be watching one of these values.
    #[inline]
    pub fn watches(&self, var: Var, values: Set) -> bool {
        self.watched[var] & values != 0
    }

    /// Draws the consequences of `var` losing the `removed` values.
    #[inline]
    pub fn propagate(&mut self, var: Var, removed: Set, store: &mut Store) {
        for place in members(removed & self.watched[var]) {
            let list = usize::from(self.first_list[var]) + place as usize;
            let mut watches = std::mem::take(&mut self.watches[list]);
            self.visit(&mut watches, store);
            self.watched[var] &= !(Set::from(watches.is_empty()) << place);
            self.watches[list] = watches;
        }
    }

    fn visit(&mut self, watches: &mut Vec<Watch>, store: &mut Store) {
        let mut kept = 0;
        for next in 0..watches.len() {
            let watch = watches[next];
            watches[kept] = watch;
            if watch.blocker.is_true(store) {
                kept += 1;
                continue;
            }
            let live = watch.own.live(store);
            if live != 0 {
                self.watch(watch, live);
                continue;
            }
            let start = watch.clause as usize;
            let length = self.words[start].0 as usize;
            let literals = &mut self.words[start + HEADER..][..length];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ watch.own.0);
            watches[kept].blocker = other;
            if other.is_true(store) {
                kept += 1;
                continue;
            }
            match literals[2..].iter().position(|literal| literal.live(store) != 0) {
                Some(at) if literals[at + 2].is_true(store) => {
                    watches[kept].blocker = literals[at + 2];
                    kept += 1;
                }
                Some(at) => {
                    let own = std::mem::replace(&mut literals[at + 2], watch.own);
                    (literals[0], literals[1]) = (other, own);
                    self.watch(Watch { own, blocker: other, ..watch }, own.live(store));
                }
                None => {
                    kept += 1;
                    store.blame(Cause::Clause, watch.clause);
                    store.keep(other.var(), other.set());
                    if store[other.var()] == 0 {
                        watches.drain(kept..=next);
                        return;
                    }
                }
            }
        }
        watches.truncate(kept);
    }

    /// Forgets the less useful half of the learnt clauses. The others move.
    pub fn forget(&mut self, now: u32) {
        let mut old = std::mem::take(&mut self.words);
        let mut costs = Vec::new();
        let mut start = 0;
        while let Some(&[length, glue, used]) = old[start..].first_chunk() {
            let age = u64::from(now.wrapping_sub(used.0)) + 500;
            costs.push((start, if glue.0 <= 2 { 0 } else { u64::from(glue.0) * age }));
            start += HEADER + length.0 as usize;
        }
        let mut sorted: Vec<u64> = costs.iter().map(|it| it.1).filter(|&cost| cost > 0).collect();
        sorted.sort_unstable();
        let median = sorted.get(sorted.len() / 2).copied().unwrap_or(0);
        // Each old header is left with where its clause went.
        for (start, cost) in costs {
            let (end, mut moved_to) = (start + HEADER + old[start].0 as usize, u32::MAX);
            if cost <= median {
                moved_to = self.words.len() as u32;
                self.words.extend(&old[start..end]);
            }
            old[start] = Literal(moved_to);
        }
        for list in &mut self.watches {
            list.retain_mut(|watch| {
                watch.clause = old[watch.clause as usize].0;
                watch.clause != u32::MAX
            });
        }
    }
}
