//! The compiled constraints, and the loop that draws their consequences.
//!
//! Each change on the trail is read once. It goes at once to the cheap constraints: peers, links
//! and clauses. Houses and propagators are only *woken* by it, and run when the trail has been read
//! to its end, the cheapest first.

use super::clauses::Clauses;
use crate::variant::solver::nogood::Nogood;
use crate::variant::solver::propagators::Propagator;
use crate::variant::solver::sets::{Set, Unions, is_open, least, members};
use crate::variant::solver::store::{Cause, Change, PerVar, Store, Var};
use crate::{Pace, Stop};

/// One direction of a relation between two cells.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub from: Var,
    pub to: Var,
    /// The number of its table. That of the other direction differs in the lowest bit.
    pub table: u32,
}

/// Where a variable's entries are in the network's lists, and what it wakes.
#[derive(Clone, Copy, Default)]
pub struct Wiring {
    pub peers: (u32, u32),
    pub links: (u32, u32),
    pub wakes: Agenda,
}

/// What is waiting to run: a word for the houses, and three for the propagators. When there are
/// more of either than bits, a bit stands for all whose numbers are equal modulo the bits.
pub type Agenda = [u64; 4];

pub const HOUSE_BITS: usize = 64;
pub const PROPAGATOR_BITS: usize = 192;

pub struct Network {
    pub digits: Set,
    pub side: usize,
    pub wiring: Vec<Wiring>,
    pub peers: Vec<Var>,
    pub links: Vec<Link>,
    /// From the digits of a link's first cell to those that they allow in its second.
    pub tables: Vec<Unions>,
    /// The cells of the houses, end to end.
    pub houses: Vec<Var>,
    pub propagators: Vec<Box<dyn Propagator>>,
    pub clauses: Clauses,
    pub agenda: Agenda,
    /// How much of the trail has been read.
    pub read: usize,
}

impl Network {
    /// Draws every consequence, and says whether each variable still has a value. If not, the last
    /// change on the trail is the one that left none.
    pub fn propagate(&mut self, store: &mut Store, pace: &Pace) -> Result<bool, Stop> {
        // Taking turns within a word lets changes gather before a propagator runs again.
        let mut turns = [0; 4];
        loop {
            if !self.read_trail(store) {
                self.agenda = Agenda::default();
                return Ok(false);
            }
            let Some(word) = self.agenda.iter().position(|&bits| bits != 0) else {
                return Ok(true);
            };
            if word == 0 {
                self.scan_houses(store);
                continue;
            }
            while self.agenda[word] != 0 && store.len() == self.read {
                let bit = (turns[word]
                    + self.agenda[word].rotate_right(turns[word]).trailing_zeros())
                    % 64;
                self.agenda[word] ^= 1 << bit;
                turns[word] = bit + 1;
                let mut number = 64 * (word - 1) + bit as usize;
                while let Some(propagator) = self.propagators.get(number) {
                    if store.len() > self.read {
                        // The next of those that share this bit must wait for the trail to be read.
                        self.agenda[word] |= 1 << bit;
                        break;
                    }
                    pace.spend(1)?;
                    store.blame(Cause::Propagator, number as u32);
                    propagator.narrow(store);
                    number += PROPAGATOR_BITS;
                }
            }
        }
    }

    fn read_trail(&mut self, store: &mut Store) -> bool {
        while self.read < store.len() {
            // What a change calls for is hard to predict. So a batch is first sorted with no branch,
            // into a bit for each change that concerns peers, links or clauses.
            let (first, mut agenda) = (self.read, self.agenda);
            let (mut settled, mut linked, mut watched) = (0, 0, 0);
            for (at, change) in store.trail()[first..].iter().take(32).enumerate() {
                let (wiring, after) = (&self.wiring[usize::from(change.var)], change.after());
                if after == 0 {
                    store.undo_to(first + at + 1);
                    return false;
                }
                agenda = std::array::from_fn(|word| agenda[word] | wiring.wakes[word]);
                settled |= u32::from(!is_open(after)) << at;
                // A later change to the same variable will do for its links.
                linked |=
                    u32::from((wiring.links.0 < wiring.links.1) & (after == store[change.var]))
                        << at;
                watched |= u32::from(self.clauses.watches(change.var, change.removed())) << at;
            }
            (self.agenda, self.read) = (agenda, store.len().min(first + 32));
            for at in members(settled) {
                let change = store.trail()[first + at as usize];
                let (start, end) = self.wiring[usize::from(change.var)].peers;
                store.blame(Cause::Peer, change.var.into());
                store.remove_from(&self.peers[start as usize..end as usize], change.after());
            }
            for at in members(linked) {
                let var = store.trail()[first + at as usize].var;
                let ((start, end), set) = (self.wiring[usize::from(var)].links, store[var]);
                for (number, link) in (start..).zip(&self.links[start as usize..end as usize]) {
                    store.blame(Cause::Link, number);
                    store.keep(link.to, self.tables[link.table as usize].of(set));
                }
            }
            for at in members(watched) {
                let change = store.trail()[first + at as usize];
                self.clauses.propagate(change.var, change.removed(), store);
            }
        }
        true
    }

    pub fn house(&self, number: u32) -> &[Var] {
        &self.houses[number as usize * self.side..][..self.side]
    }

    /// Places each digit that has one cell left in a woken house.
    fn scan_houses(&mut self, store: &mut Store) {
        let mut woken = std::mem::take(&mut self.agenda[0]);
        while woken != 0 {
            let mut number = woken.trailing_zeros() as usize;
            woken &= woken - 1;
            while let Some(cells) = self.houses.get(number * self.side..(number + 1) * self.side) {
                let (mut once, mut twice, mut placed) = (0, 0, 0);
                for &cell in cells {
                    let set = store[cell];
                    twice |= once & set;
                    once |= set;
                    placed |= if is_open(set) { 0 } else { set };
                }
                let lone = self.digits & !twice & !placed;
                if lone != 0 {
                    store.blame(Cause::House, number as u32);
                    if once != self.digits {
                        return store.keep(cells[0], least(lone & !once));
                    }
                    for &cell in cells {
                        let own = store[cell] & lone;
                        store.keep(cell, if own == 0 { Set::MAX } else { least(own) });
                    }
                }
                number += HOUSE_BITS;
            }
        }
    }

    /// As [`Propagator::explain`], for any change but a decision.
    pub fn explain(&self, change: &Change, values: Set, store: &Store, nogood: &mut Nogood) -> Set {
        match change.cause {
            Cause::Decision => {
                unreachable!("a decision is the last change of its level to be undone")
            }
            Cause::Peer => nogood.add(change.source as Var, change.kept),
            Cause::Link => {
                let link = self.links[change.source as usize];
                nogood.add(link.from, self.tables[link.table as usize ^ 1].of(values));
                return values;
            }
            Cause::House => {
                for &cell in self.house(change.source) {
                    nogood.add(cell, if cell == change.var { 0 } else { change.kept });
                }
            }
            Cause::Clause => {
                for literal in self.clauses.literals(change.source) {
                    nogood.add(
                        literal.var(),
                        if literal.var() == change.var { 0 } else { literal.set() },
                    );
                }
            }
            Cause::Propagator => {
                let propagator = &self.propagators[change.source as usize];
                return propagator.explain(change, values, store, nogood);
            }
        }
        !change.kept
    }

    /// The values that `change` removed which plainly follow from losing all but the `unknown` ones.
    #[inline]
    pub fn follows(&self, change: &Change, unknown: &PerVar<Set>) -> Set {
        let follows = match change.cause {
            Cause::Decision | Cause::Propagator => false,
            Cause::Peer => unknown[change.source as Var] & change.kept == 0,
            Cause::Link => {
                let link = self.links[change.source as usize];
                return change.removed() & !self.tables[link.table as usize].of(unknown[link.from]);
            }
            Cause::House => {
                let mut cells = self.house(change.source).iter();
                cells.all(|&cell| cell == change.var || unknown[cell] & change.kept == 0)
            }
            Cause::Clause => {
                let mut literals = self.clauses.literals(change.source).iter();
                literals.all(|it| it.var() == change.var || unknown[it.var()] & it.set() == 0)
            }
        };
        if follows { change.removed() } else { 0 }
    }
}
