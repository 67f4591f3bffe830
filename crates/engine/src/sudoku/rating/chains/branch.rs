//! What follows from one assumption.
//!
//! The search is breadth first, and a literal keeps the first derivation that is found. A node that
//! is on is followed at once; those that are off wait their turn in a queue.

use std::sync::Arc;

use super::super::geometry::*;
use super::super::position::{Options, Position};
use super::{Cause, Lemma, Links, Literal, Node};

/// A set of literals, or of the nodes of a branch.
pub type Flags = [u64; Literal::COUNT.div_ceil(64)];

/// The members of `flags`, least first.
pub fn members(flags: &Flags) -> impl Iterator<Item = usize> {
    flags.iter().enumerate().flat_map(|(at, word)| word.ones().map(move |bit| 64 * at + bit))
}

/// The `rivals` that are the only ones in their lanes.
#[inline(always)]
pub fn alone(rivals: Lanes) -> Lanes {
    const ONES: Lanes = 0x0001_0001_0001_0001;
    const TOPS: Lanes = ONES << 15;
    let beyond_first = rivals & ((rivals | TOPS) - ONES);
    let crowded = (beyond_first + (TOPS - ONES)) & TOPS;
    rivals & !(crowded - (crowded >> 15))
}

#[derive(Clone, Copy)]
struct Entry {
    node: Node,
    /// The number of nodes on one path from the assumption to here: at most the size.
    depth: u16,
    /// The number of nodes that it depends on, itself included, or 0 until that is asked for.
    size: u16,
}

/// The literals that follow from an assumption, in the order that they were found.
pub struct Branch {
    entries: Vec<Entry>,
    /// The literals that hold. The second literal of a clash is not among them.
    holds: Flags,
    /// Where each of those is in `entries`. For other literals it is left as it was.
    places: Box<[u16; Literal::COUNT]>,
    /// The first entry that has not been followed.
    next: usize,
    clash: Option<Candidate>,
    lemmas: Vec<Arc<Lemma>>,
}

impl Default for Branch {
    fn default() -> Self {
        Self {
            entries: Vec::with_capacity(128),
            holds: Flags::default(),
            places: Box::new([0; Literal::COUNT]),
            next: 0,
            clash: None,
            lemmas: Vec::new(),
        }
    }
}

impl Branch {
    /// About the memory of one that has grown, without its lemmas.
    pub const BYTES: usize = size_of::<Self>() + 2 * Literal::COUNT + 256 * size_of::<Entry>();

    /// Starts again from `assumption`.
    pub fn assume(&mut self, assumption: Literal) {
        self.entries.clear();
        self.lemmas.clear();
        (self.holds, self.next, self.clash) = (Flags::default(), 0, None);
        self.add(assumption, Cause::Assumed, 1);
    }

    #[inline(always)]
    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index() / 64].has(literal.index() % 64)
    }

    pub fn literals(&self) -> &Flags {
        &self.holds
    }

    /// The candidate that the branch has turned both on and off.
    pub fn clash(&self) -> Option<Candidate> {
        self.clash
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.entries.iter().map(|entry| entry.node)
    }

    /// How many nodes were found before `literal`.
    #[inline(always)]
    pub fn place(&self, literal: Literal) -> usize {
        usize::from(self.places[literal.index()])
    }

    #[inline(always)]
    pub fn depth(&self, literal: Literal) -> u32 {
        u32::from(self.entries[self.place(literal)].depth)
    }

    #[inline(always)]
    fn push(&mut self, literal: Literal, cause: Cause, depth: u16) {
        self.places[literal.index()] = self.entries.len() as u16;
        self.entries.push(Entry { node: Node { literal, cause }, depth, size: 0 });
    }

    #[inline(always)]
    fn add(&mut self, literal: Literal, cause: Cause, depth: u16) {
        self.holds[literal.index() / 64] |= 1 << (literal.index() % 64);
        self.push(literal, cause, depth);
    }

    /// Adds `literal` if it is new. Returns false if the branch `STOPS` there, at a clash.
    #[inline(always)]
    fn derive<const STOPS: bool>(&mut self, literal: Literal, cause: Cause, depth: u16) -> bool {
        if self.holds(literal) {
            return true;
        }
        if STOPS && self.holds(literal.negated()) {
            self.push(literal, cause, depth);
            self.clash = Some(literal.candidate());
            return false;
        }
        self.add(literal, cause, depth);
        true
    }

    /// Turns `candidate` off, on the strength of `lemma`.
    pub fn conclude(&mut self, candidate: Candidate, lemma: &Arc<Lemma>) {
        if self.lemmas.last().is_none_or(|last| !Arc::ptr_eq(last, lemma)) {
            self.lemmas.push(Arc::clone(lemma));
        }
        let depths = lemma.premises.iter().map(|&premise| self.depth(Literal::off(premise)));
        let depth = depths.max().unwrap_or(0) as u16 + 1;
        let cause = Cause::Lemma(self.lemmas.len() as u16 - 1);
        self.derive::<false>(Literal::off(candidate), cause, depth);
    }

    /// Follows the fixed links of `options` as far as nodes of depth `limit`, through any clash.
    pub fn explore(&mut self, options: &Options, links: Links, limit: u32) {
        self.follow::<false, false>(&mut options.clone(), links, limit);
    }

    /// Follows links as far as nodes of depth `limit`, or to the first clash. If `dynamic`, a node
    /// that is off leaves `options` when it is followed, which makes new strong links.
    pub fn grow(&mut self, options: &mut Options, links: Links, dynamic: bool, limit: u32) {
        if dynamic {
            self.follow::<true, true>(options, links, limit);
        } else {
            self.follow::<true, false>(options, links, limit);
        }
    }

    fn follow<const STOPS: bool, const DYNAMIC: bool>(
        &mut self,
        options: &mut Options,
        links: Links,
        limit: u32,
    ) {
        if self.next == 0 && self.entries[0].node.literal.is_on() {
            self.follow_on::<STOPS>(options, links, 0);
        }
        while let Some(&Entry { node, depth, .. }) = self.entries.get(self.next) {
            self.next += 1;
            if node.literal.is_on() {
                continue;
            }
            if u32::from(depth) >= limit {
                return;
            }
            let (candidate, first_new) = (node.literal.candidate(), self.entries.len());
            let rivals = options.rivals(candidate);
            for (constraint, last) in candidate.links(alone(rivals) & links.strong()) {
                if !self.derive::<STOPS>(Literal::on(last), Cause::Strong(constraint), depth + 1) {
                    return;
                }
            }
            if DYNAMIC {
                options.toggle(candidate);
            }
            for place in first_new..self.entries.len() {
                if !self.follow_on::<STOPS>(options, links, place) {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn follow_on<const STOPS: bool>(&mut self, options: &Options, links: Links, at: usize) -> bool {
        let Entry { node, depth, .. } = self.entries[at];
        let candidate = node.literal.candidate();
        for (constraint, rival) in candidate.links(options.rivals(candidate) & links.weak()) {
            let cause = Cause::Weak(constraint, candidate);
            if !self.derive::<STOPS>(Literal::off(rival), cause, depth + 1) {
                return false;
            }
        }
        true
    }

    /// Visits the nodes that `end` depends on, from `end` back to the assumption.
    #[inline]
    pub fn trace(&self, position: &Position, end: Literal, mut visit: impl FnMut(Node)) {
        let mut needed = Flags::default();
        let need = |needed: &mut Flags, literal| {
            let place = self.place(literal);
            needed[place / 64] |= 1 << (place % 64);
        };
        need(&mut needed, end);
        for word in (0..=self.place(end) / 64).rev() {
            while let Some(bit) = needed[word].checked_ilog2() {
                needed[word] ^= 1 << bit;
                let node = self.entries[64 * word + bit as usize].node;
                match node.cause {
                    Cause::Assumed => {}
                    Cause::Weak(_, from) => need(&mut needed, Literal::on(from)),
                    Cause::Strong(constraint) => {
                        let own = node.literal.candidate();
                        for rival in position.rivals(constraint).filter(|&rival| rival != own) {
                            need(&mut needed, Literal::off(rival));
                        }
                    }
                    Cause::Lemma(lemma) => {
                        for &premise in &self.lemmas[usize::from(lemma)].premises {
                            need(&mut needed, Literal::off(premise));
                        }
                    }
                }
                visit(node);
            }
        }
    }

    /// The number of nodes that `end` depends on, itself included.
    pub fn size(&mut self, position: &Position, end: Literal) -> u32 {
        let place = self.place(end);
        if self.entries[place].size == 0 {
            let mut size = 0;
            self.trace(position, end, |_| size += 1);
            self.entries[place].size = size;
        }
        u32::from(self.entries[place].size)
    }

    /// Adds to `used` the size of each lemma that `end` depends on, under its identity.
    pub fn weigh_lemmas(&self, position: &Position, end: Literal, used: &mut Vec<(u64, u32)>) {
        self.trace(position, end, |node| {
            if let Cause::Lemma(lemma) = node.cause {
                let lemma = &self.lemmas[usize::from(lemma)];
                used.push((lemma.identity, lemma.size));
            }
        });
    }

    /// The nodes that `end` depends on, in order. Their lemmas are added to `lemmas`.
    pub fn extract(
        &self,
        position: &Position,
        end: Literal,
        lemmas: &mut Vec<Arc<Lemma>>,
    ) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(16);
        self.trace(position, end, |mut node| {
            if let Cause::Lemma(number) = &mut node.cause {
                lemmas.push(Arc::clone(&self.lemmas[usize::from(*number)]));
                *number = lemmas.len() as u16 - 1;
            }
            nodes.push(node);
        });
        nodes.reverse();
        nodes
    }
}
