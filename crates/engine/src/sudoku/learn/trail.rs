//! Assignments, clauses and unit propagation.
//!
//! A variable says that a cell holds a digit. It belongs to four *groups*, in each of which exactly
//! one variable is true: its cell, and its digit in its row, column and box. "At most one" is
//! propagated straight from the groups; only "at least one" and what is learnt are clauses.

/// A variable times two, plus one if negated.
pub type Literal = u32;

pub fn positive(variable: usize) -> Literal {
    2 * variable as u32
}

pub fn variable(literal: Literal) -> usize {
    literal as usize / 2
}

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// It forms a clause with this false literal.
    Pair(Literal),
    /// The other literals of the clause at this offset are false.
    Clause(u32),
}

/// The words before a clause's literals: its length, its glue (the number of decision levels that it
/// spanned, or 0 to keep it for good) and the conflict that last used it.
const HEADER: usize = 3;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// A literal of the clause. While it is true the clause need not be read.
    blocker: Literal,
}

pub struct Trail {
    /// For each literal: 1 if true, -1 if false, 0 if open.
    values: Vec<i8>,
    pub levels: Vec<u32>,
    pub reasons: Vec<Reason>,
    /// The true literals, oldest first.
    pub literals: Vec<Literal>,
    /// Where each decision is in `literals`.
    pub decisions: Vec<usize>,
    propagated: usize,
    /// For each variable, the negations of the others in its groups.
    rivals: Vec<Literal>,
    rivals_start: Vec<usize>,
    clauses: Vec<u32>,
    watches: Vec<Vec<Watch>>,
}

impl Trail {
    /// The constraints that at most one variable of each group is true.
    pub fn new(groups: &[Vec<Literal>], groups_of: &[[usize; 4]]) -> Self {
        let count = groups_of.len();
        let (mut rivals, mut rivals_start) = (Vec::new(), vec![0]);
        let mut listed_for = vec![usize::MAX; count];
        for (own, own_groups) in groups_of.iter().enumerate() {
            listed_for[own] = own;
            for &rival in own_groups.iter().flat_map(|&group| &groups[group]) {
                if std::mem::replace(&mut listed_for[variable(rival)], own) != own {
                    rivals.push(rival ^ 1);
                }
            }
            rivals_start.push(rivals.len());
        }
        Self {
            values: vec![0; 2 * count],
            levels: vec![0; count],
            reasons: vec![Reason::Decision; count],
            literals: Vec::with_capacity(count),
            decisions: Vec::new(),
            propagated: 0,
            rivals,
            rivals_start,
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * count],
        }
    }

    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal as usize]
    }

    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal as usize] = 1;
        self.values[literal as usize ^ 1] = -1;
        self.levels[variable(literal)] = self.decisions.len() as u32;
        self.reasons[variable(literal)] = reason;
        self.literals.push(literal);
    }

    /// Keeps the first `level` decisions and what follows from them, and reports each literal undone.
    pub fn backtrack(&mut self, level: usize, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.decisions.get(level) else { return };
        for literal in self.literals.drain(start..) {
            self.values[literal as usize] = 0;
            self.values[literal as usize ^ 1] = 0;
            undone(literal);
        }
        self.decisions.truncate(level);
        self.propagated = start;
    }

    /// Adds a clause of two or more literals and watches the first two.
    pub fn add(&mut self, literals: &[Literal], glue: u32, used: u32) -> Reason {
        let clause = self.clauses.len() as u32;
        self.clauses.extend([literals.len() as u32, glue, used]);
        self.clauses.extend(literals);
        self.watches[literals[0] as usize].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1] as usize].push(Watch { clause, blocker: literals[0] });
        Reason::Clause(clause)
    }

    /// The false literals that `reason` rests on.
    pub fn causes<'a>(&'a self, reason: &'a Reason) -> &'a [Literal] {
        match reason {
            Reason::Decision => &[],
            Reason::Pair(literal) => std::slice::from_ref(literal),
            Reason::Clause(at) => {
                let at = *at as usize;
                &self.clauses[at + HEADER + 1..at + HEADER + self.clauses[at] as usize]
            }
        }
    }

    pub fn mark_used(&mut self, reason: Reason, conflict: u32) {
        if let Reason::Clause(at) = reason {
            self.clauses[at as usize + 2] = conflict;
        }
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.clauses[..]) + size_of_val(&self.rivals[..])
    }

    /// Draws all consequences. A conflict is a false literal and the reason why it must be true.
    pub fn propagate(&mut self) -> Result<(), (Literal, Reason)> {
        while let Some(&literal) = self.literals.get(self.propagated) {
            self.propagated += 1;
            if literal & 1 == 0 {
                let own = variable(literal);
                for at in self.rivals_start[own]..self.rivals_start[own + 1] {
                    let rival = self.rivals[at];
                    match self.value(rival) {
                        1 => {}
                        0 => self.assign(rival, Reason::Pair(literal ^ 1)),
                        _ => return Err((rival, Reason::Pair(literal ^ 1))),
                    }
                }
            }
            let mut watches = std::mem::take(&mut self.watches[literal as usize ^ 1]);
            let outcome = self.visit(literal ^ 1, &mut watches);
            self.watches[literal as usize ^ 1] = watches;
            outcome?;
        }
        Ok(())
    }

    /// Visits the clauses that watch `falsified`. A clause that implies a literal has it first.
    fn visit(
        &mut self,
        falsified: Literal,
        watches: &mut Vec<Watch>,
    ) -> Result<(), (Literal, Reason)> {
        let mut kept = 0;
        for next in 0..watches.len() {
            let Watch { clause, blocker } = watches[next];
            watches[kept] = watches[next];
            kept += 1;
            if self.value(blocker) > 0 {
                continue;
            }
            let length = self.clauses[clause as usize] as usize;
            let literals = &mut self.clauses[clause as usize + HEADER..][..length];
            let other = literals[0] ^ literals[1] ^ falsified;
            watches[kept - 1].blocker = other;
            if self.values[other as usize] > 0 {
                continue;
            }
            (literals[0], literals[1]) = (other, falsified);
            match literals[2..].iter().position(|&literal| self.values[literal as usize] >= 0) {
                Some(at) if self.values[literals[at + 2] as usize] > 0 => {
                    watches[kept - 1].blocker = literals[at + 2];
                }
                Some(at) => {
                    literals.swap(1, at + 2);
                    self.watches[literals[1] as usize].push(Watch { clause, blocker: other });
                    kept -= 1;
                }
                None if self.value(other) == 0 => self.assign(other, Reason::Clause(clause)),
                None => {
                    watches.drain(kept..=next);
                    return Err((other, Reason::Clause(clause)));
                }
            }
        }
        watches.truncate(kept);
        Ok(())
    }

    /// Forgets the less useful half of the learnt clauses, and strips the rest of what is settled.
    /// No decision may be in force, and propagation must be complete.
    pub fn forget(&mut self, conflict: u32) {
        let old = std::mem::take(&mut self.clauses);
        let next = |&at: &usize| Some(at + HEADER + *old.get(at)? as usize);
        let starts = || std::iter::successors(Some(0), next).take_while(|&at| at < old.len());
        let cost = |at: usize| match old[at + 1] {
            0..=2 => 0,
            glue => u64::from(glue) * (u64::from(conflict.wrapping_sub(old[at + 2])) + 500),
        };
        let mut costs: Vec<u64> = starts().map(cost).filter(|&cost| cost > 0).collect();
        costs.sort_unstable();
        let median = costs.get(costs.len() / 2).copied().unwrap_or(0);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for at in starts().filter(|&at| cost(at) <= median) {
            let literals = &old[at + HEADER..][..old[at] as usize];
            if literals.iter().all(|&literal| self.value(literal) <= 0) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| self.value(literal) == 0));
                self.add(&open, old[at + 1], old[at + 2]);
            }
        }
    }
}
