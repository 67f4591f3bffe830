//! Counting the pairs of words, one from each of two lists, that have no bit in common.
//!
//! A byte shuffle looks up a table of 16 bytes for every byte of a vector. So the words of one list
//! are cut into their 8 nibbles, and those of the other are turned into tables, 8 words to a *group*:
//!
//! ```text
//!   table k, entry v:   bit i is set if nibble k of word i has a bit in common with v
//! ```
//!
//! The union of a word's 8 entries tells which words of the group it clashes with. With 32 bytes to a
//! vector, 8 shuffles test 256 pairs.

use crate::simd::Blocks;

/// The words that may be overwritten past the end of a list: four of the widest vectors.
pub const SLACK: usize = 64;

/// The tables of the groups in two vectors of words, 8 for each 128 bits. Table k of them all is in
/// row k.
pub type Tables = [[u32; 16]; 8];

/// A byte can count the clashes of a word with so many groups.
const MOST_GROUPS: usize = 31;
const MOST_TABLES: usize = 15;

const LOW_NIBBLES: u32 = 0x0f0f_0f0f;

/// A list, and the room after it.
pub struct List<'a> {
    pub words: &'a mut [u32],
    pub length: usize,
}

impl<'a> List<'a> {
    /// The list, made up to a multiple of `step` with empty words, which clash with nothing.
    #[inline(always)]
    fn padded(self, step: usize) -> &'a [u32] {
        self.words[self.length..][..SLACK].fill(0);
        &self.words[..self.length.next_multiple_of(step)]
    }
}

/// The number of pairs. `tables` is working memory.
#[inline(always)]
pub fn disjoint_pairs<V: Blocks>(
    a: List<'_>,
    b: List<'_>,
    tables: &mut [Tables; MOST_TABLES],
) -> u64 {
    let mut pairs = a.length as u64 * b.length as u64;
    if pairs == 0 {
        return 0;
    }
    let (long, short) = if a.length > b.length { (a, b) } else { (b, a) };
    let (long, short) = (long.padded(4 * V::LANES), short.padded(2 * V::LANES));
    for words in short.chunks(MOST_TABLES.min(MOST_GROUPS / (V::LANES / 4)) * 2 * V::LANES) {
        for (words, tables) in words.chunks_exact(2 * V::LANES).zip(&mut *tables) {
            tabulate(V::load(words), V::load(&words[V::LANES..]), tables);
        }
        let tables = &tables[..words.len() / (2 * V::LANES)];
        for block in long.chunks_exact(4 * V::LANES) {
            pairs -= u64::from(clashes(&nibbles::<V>(block), tables));
        }
    }
    pairs
}

/// The pairs of a word in `nibbles` and a word in `tables` that have a bit in common.
#[inline(always)]
fn clashes<V: Blocks>(nibbles: &[V; 8], tables: &[Tables]) -> u32 {
    let mut counts = V::splat(0);
    for tables in tables {
        for group in 0..V::LANES / 4 {
            let mut clashing = V::splat(0);
            for (row, &nibble) in tables.iter().zip(nibbles) {
                clashing = clashing.or(V::repeat(&row[4 * group..]).look_up(nibble));
            }
            counts = counts.add(clashing.ones_by_byte());
        }
    }
    counts.sum_bytes()
}

/// Four vectors of words, as a vector of bytes for each of their nibbles.
#[inline(always)]
fn nibbles<V: Blocks>(words: &[u32]) -> [V; 8] {
    let (a, b) = (V::load(words), V::load(&words[V::LANES..]));
    let (c, d) = (V::load(&words[2 * V::LANES..]), V::load(&words[3 * V::LANES..]));
    let ((a, c), (b, d)) = (exchange(a, c, 0xffff, 16), exchange(b, d, 0xffff, 16));
    let ((a, b), (c, d)) = (exchange(a, b, 0x00ff_00ff, 8), exchange(c, d, 0x00ff_00ff, 8));
    let mut nibbles = [V::splat(0); 8];
    for (k, bytes) in [a, b, c, d].into_iter().enumerate() {
        nibbles[2 * k] = bytes.and(V::splat(LOW_NIBBLES));
        nibbles[2 * k + 1] = bytes.shift_right(4).and(V::splat(LOW_NIBBLES));
    }
    nibbles
}

/// A step of a transposition: the `low` fields of both vectors, and then their high fields, which
/// are `width` bits further up.
#[inline(always)]
fn exchange<V: Blocks>(a: V, b: V, low: u32, width: u32) -> (V, V) {
    let low = V::splat(low);
    let lows = a.and(low).or(b.shift_left(width).without(low));
    (lows, a.shift_right(width).and(low).or(b.without(low)))
}

/// Makes the tables. A group is the words in the same 128 bits of `a` and of `b`.
#[inline(always)]
fn tabulate<V: Blocks>(a: V, b: V, tables: &mut Tables) {
    const BY_BYTE: [u32; 4] = [0x0c08_0400, 0x0d09_0501, 0x0e0a_0602, 0x0f0b_0703];
    let (even, odd) = exchange(a, b, LOW_NIBBLES, 4);
    for (parity, nibbles) in [even, odd].into_iter().enumerate() {
        // Lane k of a group gets nibble 2k + parity of its 8 words.
        let nibbles = nibbles.look_up(V::repeat(&BY_BYTE));
        let mut rows = [V::splat(0); 4];
        for (bit, entries) in ENTRIES.iter().enumerate() {
            // The product gathers that bit of the 8 nibbles in the lane's top byte.
            let bits = nibbles.shift_right(bit as u32).and(V::splat(0x1111_1111));
            let holders = bits.mul(V::splat(0x0102_0408));
            for (k, row) in rows.iter_mut().enumerate() {
                *row = row.or(holders.look_up(V::repeat(&entries[k])));
            }
        }
        for (k, row) in rows.into_iter().enumerate() {
            row.store(&mut tables[2 * k + parity]);
        }
    }
}

/// For each bit and lane, the shuffle that puts the lane's top byte in the entries that have the
/// bit, and zero in the others.
const ENTRIES: [[[u32; 4]; 4]; 4] = {
    let (mut shuffles, mut at) = ([[[0; 4]; 4]; 4], 0);
    while at < 256 {
        let (bit, lane, entry) = (at / 64, at / 16 % 4, at % 16);
        let index = if entry >> bit & 1 == 1 { 4 * lane as u32 + 3 } else { 0x80 };
        shuffles[bit][lane][entry / 4] |= index << (8 * (entry % 4));
        at += 1;
    }
    shuffles
};
