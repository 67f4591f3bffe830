//! Word lists, compiled for searching.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use super::graph::{self, Edge, WORD};
use super::spelling::{self, Flaw};

/// Ends the stored form; the digit is the version of the layout.
const MAGIC: [u8; 3] = *b"LX1";

/// Why a lexicon could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LexiconError {
    /// No entry is a word.
    #[error("the list has no word of 3 letters or more")]
    Empty,
    /// The compiled list would pass 200 MB.
    #[error("the list is too large: it compiles to more than 200 MB")]
    TooLarge,
    /// The bytes are not those of [`Lexicon::to_bytes`].
    #[error("the compiled lexicon is damaged")]
    Damaged,
}

/// The entries of a list that are not words, each with the reason.
pub type Dropped<'a> = Vec<(&'a str, Flaw)>;

/// A set of words, and whether a Q tile reads QU when playing with them.
#[derive(Clone)]
pub struct Lexicon {
    graph: Cow<'static, [u8]>,
    qu: bool,
    sorted: OnceLock<Vec<String>>,
}

/// A place in the graph: what can follow some letters.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// The letters that can come next, and [`WORD`] if the prefix is a word.
    pub letters: u32,
    pub base: u32,
    /// How many words come before the prefix in alphabetical order.
    pub number: u32,
}

impl Prefix {
    #[inline]
    pub fn through(edge: &Edge, number: u32) -> Self {
        let field = |k: usize| u32::from_le_bytes(edge.as_chunks().0[k]);
        Self { letters: field(0), base: field(1), number: number.wrapping_add(field(2)) }
    }

    #[inline]
    pub fn is_word(self) -> bool {
        self.letters & WORD != 0
    }

    /// The prefix made longer by `letters` (`a`-`z`), if a word starts so.
    #[inline]
    pub fn then(self, letters: &[u8], edges: &[Edge]) -> Option<Self> {
        letters.iter().try_fold(self, |prefix, letter| {
            let letter = letter - b'a';
            if prefix.letters >> letter & 1 == 0 {
                return None;
            }
            let edge = edges.get(prefix.base as usize + usize::from(letter))?;
            Some(Self::through(edge, prefix.number))
        })
    }
}

impl Lexicon {
    /// Compiles a list in any order and any case, folding accents. Also gives the entries that it
    /// dropped, blank ones aside. With `qu`, a Q tile reads QU.
    pub fn compile<'a>(
        entries: impl IntoIterator<Item = &'a str>,
        qu: bool,
    ) -> Result<(Self, Dropped<'a>), LexiconError> {
        let (words, dropped) = spelling::sift(entries);
        if words.is_empty() {
            return Err(LexiconError::Empty);
        }
        let edges = graph::compile(&words).ok_or(LexiconError::TooLarge)?;
        Ok((Self::new(edges.into_flattened().into(), qu), dropped))
    }

    /// The Wordnik list of English words. Q reads QU.
    #[cfg(feature = "lexicon-en")]
    pub fn english() -> Self {
        Self::new(Cow::Borrowed(include_bytes!(concat!(env!("OUT_DIR"), "/en.graph"))), true)
    }

    /// The French list of the `random_word` crate. Q reads Q.
    #[cfg(feature = "lexicon-fr")]
    pub fn french() -> Self {
        Self::new(Cow::Borrowed(include_bytes!(concat!(env!("OUT_DIR"), "/fr.graph"))), false)
    }

    fn new(graph: Cow<'static, [u8]>, qu: bool) -> Self {
        Self { graph, qu, sorted: OnceLock::new() }
    }

    /// The compiled form, the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&self.graph[..], &MAGIC, &[u8::from(self.qu)]].concat();
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Takes back what [`to_bytes`](Self::to_bytes) gave. Nothing is decoded or copied.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self, LexiconError> {
        let (body, sum) = bytes.split_last_chunk().ok_or(LexiconError::Damaged)?;
        let (graph, &[magic @ .., qu]) =
            body.split_last_chunk::<4>().ok_or(LexiconError::Damaged)?;
        if magic != MAGIC || graph.len() < size_of::<Edge>() || checksum(body) != *sum {
            return Err(LexiconError::Damaged);
        }
        bytes.truncate(graph.len());
        Ok(Self::new(bytes.into(), qu == 1))
    }

    /// Whether a Q tile reads QU.
    pub fn qu(&self) -> bool {
        self.qu
    }

    /// The number of words.
    pub fn word_count(&self) -> usize {
        self.last_edge().number as usize
    }

    /// Whether the lexicon has `word`, which is already [folded](super::fold).
    pub fn contains(&self, word: &str) -> bool {
        word.bytes().all(|letter| letter.is_ascii_lowercase())
            && self.start().then(word.as_bytes(), self.edges()).is_some_and(Prefix::is_word)
    }

    /// The words in alphabetical order. The first call spells them all out.
    pub fn words(&self) -> &[String] {
        self.sorted.get_or_init(|| {
            let mut words = Vec::with_capacity(self.word_count());
            self.spell(self.start(), &mut String::new(), &mut words);
            words
        })
    }

    fn spell(&self, prefix: Prefix, letters: &mut String, words: &mut Vec<String>) {
        if prefix.is_word() {
            words.push(letters.clone());
        }
        for letter in b'a'..=b'z' {
            if let Some(longer) = prefix.then(&[letter], self.edges()) {
                letters.push(char::from(letter));
                self.spell(longer, letters, words);
                letters.pop();
            }
        }
    }

    pub(super) fn edges(&self) -> &[Edge] {
        self.graph.as_chunks().0
    }

    /// The empty prefix.
    pub(super) fn start(&self) -> Prefix {
        Prefix { number: 0, ..self.last_edge() }
    }

    fn last_edge(&self) -> Prefix {
        Prefix::through(self.edges().last().unwrap_or(&Edge::default()), 0)
    }
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Lexicon {{ words: {}, qu: {} }}", self.word_count(), self.qu)
    }
}

/// Part of the stored form, so it is spelled out here rather than left to a crate's version.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let (chunks, rest) = bytes.as_chunks();
    let numbers = chunks.iter().map(|&chunk| u64::from_le_bytes(chunk));
    let mix =
        |sum: u64, next: u64| (sum.rotate_left(23) ^ next).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    numbers.chain(rest.iter().map(|&byte| u64::from(byte))).fold(1, mix).to_le_bytes()
}
