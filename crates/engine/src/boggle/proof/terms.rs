//! The terms of a class.
//!
//! Many paths cross the same domains in the same order, and so spell the same words. The walk
//! therefore follows sequences of domains. It takes along the paths that have the sequence and the
//! prefixes that fit it, and pairs them only where a word ends.

use rustc_hash::FxHashMap;

use super::classes::{Class, Layout, MAX_CELLS};
use crate::boggle::graph::{Edge, WORD};
use crate::boggle::lexicon::{Prefix, ones};
use crate::boggle::{Stock, points};
use crate::simd::{Backend, Kernel, Vectors};
use crate::{Budget, Pace, Stop};

/// A word's points, and above them a number that none of its anagrams has. So two terms with the same
/// key and tag are one word on the same cells, which counts once.
#[derive(Clone, Copy, Default)]
pub(super) struct Tag(pub u16);

impl Tag {
    const POINT_BITS: u32 = 4;
    /// The number of every anagram for which none is left.
    const SHARED: u16 = u16::MAX >> Self::POINT_BITS;

    #[inline(always)]
    pub fn points(self) -> u16 {
        self.0 % (1 << Self::POINT_BITS)
    }

    #[inline(always)]
    pub fn is_shared(self) -> bool {
        self.0 >> Self::POINT_BITS == Self::SHARED
    }
}

/// What all classes need to know of the words and tiles.
pub(super) struct Words {
    edges: Vec<Edge>,
    start: Prefix,
    tags: Vec<Tag>,
    spellings: Vec<Vec<u8>>,
}

impl Words {
    pub fn new(stock: &Stock) -> Self {
        let (mut tags, mut anagrams) = (Vec::new(), FxHashMap::<u64, u16>::default());
        stock.lexicon.each_word(&mut |word| {
            // Words that are no anagrams may share this sum, and only use up numbers.
            let sum = word.iter().map(|&letter| u64::from(letter).pow(8)).sum();
            let number = anagrams.entry(sum).or_default();
            tags.push(Tag(*number << Tag::POINT_BITS | points(word.len()) as u16));
            *number = Tag::SHARED.min(*number + 1);
        });
        let spellings = (0..stock.tiles.len()).map(|tile| stock.spelling(tile)).collect();
        Self {
            edges: stock.lexicon.edges().to_vec(),
            start: stock.lexicon.start(),
            tags,
            spellings,
        }
    }
}

/// In no order.
#[derive(Default)]
pub(super) struct Terms {
    pub keys: Vec<u64>,
    pub tags: Vec<Tag>,
    /// For each length of sequence, kept for their memory.
    steps: [Step; MAX_CELLS + 1],
}

/// What fits a sequence of domains.
#[derive(Default)]
struct Step {
    /// Each with the digits of its tiles, the first in the lowest bits.
    prefixes: Vec<(Prefix, u64)>,
    paths: Vec<Path>,
    /// The bits that those digits take.
    bits: u32,
}

#[derive(Clone, Copy)]
struct Path {
    /// For each of its cells, a byte: the rotation that takes a prefix's digit to its place in a key.
    rotations: u128,
    /// The levels that it has used, and those that can extend it.
    used: u32,
    ways: u32,
}

/// The tiles that some levels share.
struct Domain<'a> {
    levels: u32,
    /// The bits of a digit.
    width: u32,
    /// The tiles of one letter as a set, and the digit of each.
    letters: u32,
    digits: [u8; 32],
    longer: Vec<(&'a [u8], u8)>,
}

impl<'a> Domain<'a> {
    fn new(level: usize, class: &Class, layout: &Layout, words: &'a Words) -> Self {
        let (tiles, width) = (&class.domains[level], layout.masks[level].count_ones());
        let same = class.domains.iter().enumerate().filter(|(_, own)| *own == tiles);
        let levels = same.map(|(level, _)| 1 << level).sum();
        let mut domain = Self { levels, width, letters: 0, digits: [0; 32], longer: Vec::new() };
        for (&tile, digit) in tiles.iter().zip(1..) {
            match &words.spellings[tile][..] {
                [] => {}
                [letter] => {
                    domain.letters |= 1 << (letter - b'a');
                    domain.digits[usize::from(letter - b'a')] = digit;
                }
                letters => domain.longer.push((letters, digit)),
            }
        }
        domain
    }
}

impl Terms {
    /// Lists the terms of `class`, and gives the points of all its words together. `None` if it has
    /// more than `most` terms.
    pub fn list(
        &mut self,
        class: &Class,
        layout: &Layout,
        words: &Words,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let domain = |level| Domain::new(level, class, layout, words);
        let mut domains = Vec::from_iter((0..layout.cells).map(domain));
        domains.sort_by_key(|domain| domain.levels);
        domains.dedup_by_key(|domain| domain.levels);
        self.keys.clear();
        self.tags.clear();
        self.steps[0].prefixes = vec![(words.start, 0)];
        self.steps[0].paths = vec![Path { rotations: 0, used: 0, ways: !0 }];
        let (seen, ending) = (vec![false; words.tags.len()], Default::default());
        let walk = Walk { terms: self, class, layout, words, domains, most, budget, seen, ending };
        Backend::best().run(walk)
    }
}

/// So many keys are made at once.
const BATCH: usize = 8;

struct Walk<'a> {
    terms: &'a mut Terms,
    class: &'a Class,
    layout: &'a Layout,
    words: &'a Words,
    domains: Vec<Domain<'a>>,
    most: usize,
    budget: &'a Budget,
    seen: Vec<bool>,
    /// The numbers, digits and tags of the words that end at the latest step.
    ending: (Vec<u32>, Vec<u64>, Vec<Tag>),
}

impl Kernel for Walk<'_> {
    type Output = Result<Option<u32>, Stop>;

    #[inline(always)]
    fn run<V: Vectors>(mut self) -> Self::Output {
        let (pace, mut queue) = (Pace::new(self.budget), Vec::new());
        // For each place in the sequence, the next domain to try there, and the bits of its digit.
        let (mut next, mut masks, mut place) = ([0; MAX_CELLS + 1], [0; MAX_CELLS], 0);
        loop {
            let Some(domain) = self.domains.get(next[place]).filter(|_| place < self.layout.cells)
            else {
                let Some(before) = place.checked_sub(1) else { break };
                (next[place], place) = (0, before);
                continue;
            };
            next[place] += 1;
            let [from, to] =
                self.terms.steps.get_disjoint_mut([place, place + 1]).expect("two steps");
            to.extend_paths(from, domain, place, self.class, self.layout);
            if to.paths.is_empty() {
                continue;
            }
            to.extend_prefixes(from, domain, &self.words.edges, &mut queue);
            masks[place] = ((1 << domain.width) - 1) << from.bits;
            let (work, paths) = (from.paths.len() + from.prefixes.len(), to.paths.len());
            let count = self.find_words(place + 1) * paths;
            pace.spend(work + count)?;
            if self.terms.keys.len() + count > self.most {
                return Ok(None);
            }
            if count > 0 {
                self.pair(&masks[..=place]);
            }
            place += usize::from(!self.terms.steps[place + 1].prefixes.is_empty());
        }
        let points = self.seen.iter().zip(&self.words.tags);
        Ok(Some(points.map(|(&seen, tag)| u32::from(seen) * u32::from(tag.points())).sum()))
    }
}

impl Step {
    #[inline(always)]
    fn extend_paths(
        &mut self,
        from: &Self,
        domain: &Domain,
        place: usize,
        class: &Class,
        layout: &Layout,
    ) {
        self.paths.clear();
        let unit = 1u128 << (8 * place);
        for path in &from.paths {
            for level in ones(path.ways & domain.levels) {
                let rotation = layout.shifts[level].wrapping_sub(from.bits) % u64::BITS;
                self.paths.push(Path {
                    rotations: path.rotations + unit * u128::from(rotation),
                    used: path.used | 1 << level,
                    ways: class.neighbours[level] & !path.used,
                });
            }
        }
    }

    /// No branch depends on the letters. A prefix waits in `queue` while it has one left to take, and each
    /// round takes the lowest of each.
    #[inline(always)]
    fn extend_prefixes(
        &mut self,
        from: &Self,
        domain: &Domain,
        edges: &[Edge],
        queue: &mut Vec<(Prefix, u64)>,
    ) {
        self.bits = from.bits + domain.width;
        self.prefixes.clear();
        queue.resize(queue.len().max(from.prefixes.len()), Default::default());
        let (queue, mut count) = (&mut queue[..], 0);
        for &(prefix, digits) in &from.prefixes {
            let letters = prefix.letters & domain.letters;
            queue[count] = (Prefix { letters, ..prefix }, digits);
            count += usize::from(letters != 0);
        }
        while count > 0 {
            self.prefixes.extend(queue[..count].iter().map(|&(prefix, digits)| {
                let letter = prefix.letters.trailing_zeros() as usize % 32;
                let longer = Prefix::through(&edges[prefix.base as usize + letter], prefix.number);
                (longer, digits | u64::from(domain.digits[letter]) << from.bits)
            }));
            for at in 0..std::mem::take(&mut count) {
                let (prefix, digits) = queue[at];
                let letters = prefix.letters & (prefix.letters - 1);
                queue[count] = (Prefix { letters, ..prefix }, digits);
                count += usize::from(letters != 0);
            }
        }
        for &(letters, digit) in &domain.longer {
            self.prefixes.extend(from.prefixes.iter().filter_map(|&(prefix, digits)| {
                Some((prefix.then(letters, edges)?, digits | u64::from(digit) << from.bits))
            }));
        }
    }
}

impl Walk<'_> {
    /// Picks out the prefixes of a step that are words, and says how many they are. Drops those that lead nowhere.
    #[inline(always)]
    fn find_words(&mut self, length: usize) -> usize {
        let (prefixes, (numbers, digits, tags)) =
            (&mut self.terms.steps[length].prefixes, &mut self.ending);
        if numbers.len() < prefixes.len() + BATCH {
            numbers.resize(prefixes.len() + BATCH, 0);
            digits.resize(prefixes.len() + BATCH, 0);
        }
        let (mut count, mut kept) = (0, 0);
        for at in 0..prefixes.len() {
            let (prefix, own) = prefixes[at];
            (numbers[count], digits[count], prefixes[kept]) = (prefix.number, own, (prefix, own));
            count += usize::from(prefix.is_word());
            kept += usize::from(prefix.letters & !WORD != 0);
        }
        prefixes.truncate(kept);
        tags.clear();
        for &number in &numbers[..count] {
            self.seen[number as usize] = true;
            tags.push(self.words.tags[number as usize]);
        }
        tags.resize(count + BATCH, Tag(0));
        count
    }

    /// Lays each of those words along each path. Their digits have these `masks`.
    #[inline(always)]
    fn pair(&mut self, masks: &[u64]) {
        let (Terms { keys, tags, steps }, (_, digits, own_tags)) = (&mut *self.terms, &self.ending);
        let count = own_tags.len() - BATCH;
        for path in &steps[masks.len()].paths {
            let (end, rotations) = (keys.len() + count, path.rotations.to_le_bytes());
            let batches = digits.as_chunks::<BATCH>().0.iter().zip(own_tags.as_chunks::<BATCH>().0);
            for (digits, own_tags) in batches.take(count.div_ceil(BATCH)) {
                let mut batch = [0; BATCH];
                for (mask, &rotation) in masks.iter().zip(&rotations) {
                    for (key, digits) in batch.iter_mut().zip(digits) {
                        *key |= (digits & mask).rotate_left(rotation.into());
                    }
                }
                keys.extend_from_slice(&batch);
                tags.extend_from_slice(own_tags);
            }
            keys.truncate(end);
            tags.truncate(end);
        }
    }
}
