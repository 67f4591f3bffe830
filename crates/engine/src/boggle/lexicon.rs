//! Word lists, compiled for searching.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use super::graph::{self, Edge, WORD};
use super::letters::Letters;
use super::rules::{Board, Tile};
use super::spelling::{self, Flaw, LONGEST, SHORTEST};

/// Ends the stored form; the digit is the version of the layout.
const MAGIC: [u8; 3] = *b"LX1";

/// The same for a lexicon with rules of its own. They stand between the graph and this: its letters
/// as text, the length of that text in two bytes, and the length of its shortest word in one.
const MAGIC_WITH_RULES: [u8; 3] = *b"LX2";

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
    /// The rules ask for a shortest word that the game does not allow.
    #[error("found {0} as the length of the shortest word, expected {SHORTEST} to {LONGEST}")]
    Shortest(usize),
    /// Every word is shorter than the rules allow.
    #[error("the list has no word of {0} letters or more")]
    AllTooShort(usize),
}

/// How a lexicon is played. The default is the paper's game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordRules {
    /// Whether a Q tile reads QU.
    pub qu: bool,
    /// The fewest letters in a word, once it is folded: 3, or 4 in Big Boggle.
    pub shortest: usize,
    /// The letters that do not simply lose their accents, in words and on tiles.
    pub letters: Letters,
}

impl Default for WordRules {
    fn default() -> Self {
        Self::usual(false)
    }
}

impl WordRules {
    /// The usual rules. With `qu`, a Q tile reads QU.
    pub fn usual(qu: bool) -> Self {
        Self { qu, shortest: SHORTEST, letters: Letters::default() }
    }
}

/// The entries of a list that are not words, each with the reason.
pub type Dropped<'a> = Vec<(&'a str, Flaw)>;

/// A set of words, and the rules for playing with them.
#[derive(Clone)]
pub struct Lexicon {
    graph: Cow<'static, [u8]>,
    rules: WordRules,
    sorted: OnceLock<Vec<String>>,
}

/// A place in the graph: what can follow some letters.
#[derive(Clone, Copy, Default)]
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

    /// The prefix made longer by `letters`, which are [encoded](Letters::encode), if a word starts so.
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
    /// dropped, blank ones aside.
    ///
    /// ```
    /// # mod puzzledb { pub use puzzledb_engine as engine; }
    /// use puzzledb::engine::boggle::{Lexicon, WordRules};
    ///
    /// let mut rules = WordRules::default();
    /// (rules.letters, rules.shortest) = ("ñ".parse()?, 4);
    /// let (lexicon, _) = Lexicon::compile(["caña", "cana", "año", "CAFÉ"], &rules)?;
    /// assert_eq!(lexicon.words(), ["cafe", "cana", "caña"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compile<'a>(
        entries: impl IntoIterator<Item = &'a str>,
        rules: &WordRules,
    ) -> Result<(Self, Dropped<'a>), LexiconError> {
        let WordRules { shortest, ref letters, .. } = *rules;
        if !(SHORTEST..=LONGEST).contains(&shortest) {
            return Err(LexiconError::Shortest(shortest));
        }
        let fold = |entry: &str| match letters.fold(entry)? {
            word if word.is_ascii() => Ok(word),
            word => letters.encode(&word).ok_or(Flaw::Symbol),
        };
        let (words, dropped) = spelling::sift(entries, shortest, fold);
        if words.is_empty() {
            let is_usual = shortest == SHORTEST;
            return Err(if is_usual {
                LexiconError::Empty
            } else {
                LexiconError::AllTooShort(shortest)
            });
        }
        let edges = graph::compile(&words).ok_or(LexiconError::TooLarge)?;
        Ok((Self::new(edges.into_flattened().into(), rules.clone()), dropped))
    }

    /// The Wordnik list of English words. Q reads QU.
    #[cfg(feature = "lexicon-en")]
    pub fn english() -> Self {
        Self::new(
            Cow::Borrowed(include_bytes!(concat!(env!("OUT_DIR"), "/en.graph"))),
            WordRules::usual(true),
        )
    }

    /// The French list of the `random_word` crate. Q reads Q.
    #[cfg(feature = "lexicon-fr")]
    pub fn french() -> Self {
        Self::new(
            Cow::Borrowed(include_bytes!(concat!(env!("OUT_DIR"), "/fr.graph"))),
            WordRules::usual(false),
        )
    }

    fn new(graph: Cow<'static, [u8]>, rules: WordRules) -> Self {
        Self { graph, rules, sorted: OnceLock::new() }
    }

    /// The compiled form, the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.graph.to_vec();
        if self.rules == WordRules::usual(self.qu()) {
            bytes.extend(MAGIC);
        } else {
            let letters = self.rules.letters.to_string();
            bytes.extend(letters.bytes().chain((letters.len() as u16).to_le_bytes()));
            bytes.push(self.rules.shortest as u8);
            bytes.extend(MAGIC_WITH_RULES);
        }
        bytes.push(self.qu().into());
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Takes back what [`to_bytes`](Self::to_bytes) gave. The words are neither decoded nor copied.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Self, LexiconError> {
        let (graph, rules) = split_stored(&bytes).ok_or(LexiconError::Damaged)?;
        bytes.truncate(graph.len());
        Ok(Self::new(bytes.into(), rules))
    }

    /// How it is played.
    pub fn rules(&self) -> &WordRules {
        &self.rules
    }

    /// Whether a Q tile reads QU.
    pub fn qu(&self) -> bool {
        self.rules.qu
    }

    /// `text` as this lexicon would spell it.
    pub fn fold(&self, text: &str) -> Result<String, Flaw> {
        self.rules.letters.fold(text)
    }

    /// `board` with its accented tiles as this lexicon plays them.
    pub fn play<'a>(&self, board: &'a Board) -> Cow<'a, Board> {
        board.folded(&self.rules.letters)
    }

    /// The same, with each letter as the graph has it.
    pub(super) fn encode<'a>(&self, board: &'a Board) -> Cow<'a, Board> {
        let letters = &self.rules.letters;
        board.respelt(|tile| Tile::new(&letters.encode(&letters.fold(tile).ok()?)?))
    }

    /// The number of words.
    pub fn word_count(&self) -> usize {
        self.last_edge().number as usize
    }

    /// Whether the lexicon has `word`, which is already [folded](Self::fold).
    pub fn contains(&self, word: &str) -> bool {
        let codes = self.rules.letters.encode(word);
        codes
            .and_then(|it| self.start().then(it.as_bytes(), self.edges()))
            .is_some_and(Prefix::is_word)
    }

    /// The words in alphabetical order, with the letters that stay apart after `z`. The first call
    /// spells them all out.
    pub fn words(&self) -> &[String] {
        self.sorted.get_or_init(|| {
            let mut words = Vec::with_capacity(self.word_count());
            let alphabet: Vec<char> = self.rules.letters.alphabet().collect();
            let letter = |code: &u8| alphabet.get(usize::from(code - b'a'));
            self.each_word(&mut |word| words.push(word.iter().filter_map(letter).collect()));
            words
        })
    }

    /// Visits the words in order, with each letter as the graph has it.
    pub(super) fn each_word(&self, visit: &mut dyn FnMut(&[u8])) {
        self.spell(self.start(), &mut Vec::new(), visit);
    }

    fn spell(&self, prefix: Prefix, letters: &mut Vec<u8>, visit: &mut dyn FnMut(&[u8])) {
        if prefix.is_word() {
            visit(letters);
        }
        for code in ones(prefix.letters & !WORD).map(|letter| b'a' + letter as u8) {
            if let Some(longer) = prefix.then(&[code], self.edges()) {
                letters.push(code);
                self.spell(longer, letters, visit);
                letters.pop();
            }
        }
    }

    /// How many edges of the graph lead to a state that each letter can follow.
    pub(super) fn letter_counts(&self) -> [usize; 32] {
        let mut counts = [0; 32];
        for edge in self.edges() {
            ones(Prefix::through(edge, 0).letters).for_each(|letter| counts[letter] += 1);
        }
        counts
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
        write!(out, "Lexicon {{ words: {}, qu: {} }}", self.word_count(), self.qu())
    }
}

/// The places of the ones of `set`.
pub(super) fn ones(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        place
    })
}

/// The graph and the rules of a stored form.
fn split_stored(bytes: &[u8]) -> Option<(&[u8], WordRules)> {
    let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
    let (body, &[magic @ .., qu]) = body.split_last_chunk::<4>()?;
    let (graph, rules) = match magic {
        MAGIC => (body, WordRules::usual(qu == 1)),
        MAGIC_WITH_RULES => {
            let (body, &[length @ .., shortest]) = body.split_last_chunk::<3>()?;
            let (graph, letters) =
                body.split_at(body.len().checked_sub(u16::from_le_bytes(length).into())?);
            let letters = str::from_utf8(letters).ok()?.parse().ok()?;
            (graph, WordRules { qu: qu == 1, shortest: shortest.into(), letters })
        }
        _ => return None,
    };
    (graph.len() >= size_of::<Edge>()).then_some((graph, rules))
}

/// Part of the stored form, so it is spelled out here rather than left to a crate's version.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let (chunks, rest) = bytes.as_chunks();
    let numbers = chunks.iter().map(|&chunk| u64::from_le_bytes(chunk));
    let mix =
        |sum: u64, next: u64| (sum.rotate_left(23) ^ next).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    numbers.chain(rest.iter().map(|&byte| u64::from(byte))).fold(1, mix).to_le_bytes()
}
