//! The compiled form of a word list: its minimal automaton, laid out to be searched in place.
//!
//! Words share their endings as well as their beginnings, which makes the graph a third the size
//! of a trie. Each state's edges sit at `base + letter` in one array, in the gaps that other states
//! leave, so a step is one addition and one load. An edge describes the state it leads to:
//!
//! ```text
//! letters  u32  bit k: the state has an edge for letter k; bit 31: a word ends here
//! base     u32  where that state's edges start
//! skipped  u32  how many words of the source state come before those through this edge
//! ```
//!
//! The sum of `skipped` along a word is its number in alphabetical order, which is how a search
//! tells apart two words that end in the same state. The last edge of the array leads to the start
//! state, and its `skipped` is the number of words.
//!
//! The build script includes this file, so it uses nothing else of the crate.

use rustc_hash::FxHashMap;

/// One edge, as three little-endian numbers.
pub type Edge = [u8; 12];

/// The bit of an edge's `letters` that marks the end of a word.
pub const WORD: u32 = 1 << 31;

/// The most letters of an alphabet: one for each bit below that one.
pub const LETTERS: usize = 31;

/// A base fits in this many bits.
pub const BASE_BITS: u32 = 24;

/// A state that has been laid out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    letters: u32,
    base: u32,
    words: u32,
}

#[derive(Default)]
struct Builder {
    edges: Vec<Edge>,
    taken: Vec<bool>,
    /// For each number of edges, the slot from which to look for room.
    search_from: [usize; LETTERS + 1],
    known: FxHashMap<(u32, Vec<State>), State>,
}

/// Compiles sorted, distinct words of the [`LETTERS`] bytes from `a` on. `None` if the graph outgrows
/// [`BASE_BITS`].
pub fn compile(words: &[String]) -> Option<Vec<Edge>> {
    let mut builder = Builder::default();
    let start = builder.state(words, 0)?;
    builder.edges.push(edge(start, start.words));
    Some(builder.edges)
}

fn edge(to: State, skipped: u32) -> Edge {
    let mut edge = Edge::default();
    edge.copy_from_slice([to.letters, to.base, skipped].map(u32::to_le_bytes).as_flattened());
    edge
}

impl Builder {
    /// The state after the first `depth` letters, which `words` all share.
    fn state(&mut self, words: &[String], depth: usize) -> Option<State> {
        let ends = words.first().is_some_and(|word| word.len() == depth);
        let mut letters = if ends { WORD } else { 0 };
        let mut targets = Vec::new();
        let letter_of = |word: &String| word.as_bytes()[depth] - b'a';
        for group in words[usize::from(ends)..].chunk_by(|a, b| letter_of(a) == letter_of(b)) {
            letters |= 1 << letter_of(&group[0]);
            targets.push(self.state(group, depth + 1)?);
        }
        let key = (letters, targets);
        if let Some(&state) = self.known.get(&key) {
            return Some(state);
        }

        let offsets: Vec<usize> =
            (0..LETTERS).filter(|letter| letters >> letter & 1 == 1).collect();
        let base = self.find_room(&offsets)?;
        let mut words = u32::from(ends);
        for (offset, &target) in offsets.iter().zip(&key.1) {
            self.taken[base + offset] = true;
            self.edges[base + offset] = edge(target, words);
            words += target.words;
        }
        let state = State { letters, base: base as u32, words };
        self.known.insert(key, state);
        Some(state)
    }

    /// A base at which every offset is a free slot.
    fn find_room(&mut self, offsets: &[usize]) -> Option<usize> {
        let Some(&lowest) = offsets.first() else { return Some(0) };
        let is_taken = |slot: usize| self.taken.get(slot) == Some(&true);
        let from = self.search_from[offsets.len()].saturating_sub(lowest);
        let base = (from..1 << BASE_BITS)
            .find(|base| !offsets.iter().any(|offset| is_taken(base + offset)))?;
        // Gaps far behind that did not fit are left to states with fewer edges.
        self.search_from[offsets.len()] = base.saturating_sub(32);
        let size = self.edges.len().max(base + 26).max(base + offsets[offsets.len() - 1] + 1);
        self.edges.resize(size, Edge::default());
        self.taken.resize(size, false);
        Some(base)
    }
}
