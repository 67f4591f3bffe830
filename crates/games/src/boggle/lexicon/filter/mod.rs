//! Keeping slurs and obscenities out of what is shown to players.
//!
//! The blocklist of the sqids crate has the commonest of several languages. `en.txt` and `fr.txt` add
//! those that only a large lexicon has. Words are matched whole, so one that merely contains another stays.

mod inflect;

use std::sync::LazyLock;

use puzzledb_engine::boggle::{Found, Lexicon, Totals};
use rustc_hash::FxHashSet;

use inflect::Class;

struct Listed {
    forms: FxHashSet<String>,
    /// Every word that starts with one of these is listed too.
    stems: Vec<&'static str>,
}

impl Listed {
    fn contains(&self, word: &str) -> bool {
        self.forms.contains(word) || self.stems.iter().any(|stem| word.starts_with(stem))
    }
}

type Words = LazyLock<Listed>;

static ENGLISH: Words = LazyLock::new(|| words(include_str!("en.txt"), inflect::english));
static FRENCH: Words = LazyLock::new(|| words(include_str!("fr.txt"), inflect::french));

/// Every form of the words of the blocklist and of `own`, but for those that `own` calls innocent.
fn words(own: &'static str, inflect: fn(&str, Class) -> Vec<String>) -> Listed {
    let (mut all, mut stems, mut innocent) = (FxHashSet::default(), Vec::new(), Vec::new());
    let mut add = |word: &str, class: Option<Class>| {
        all.extend(class.into_iter().flat_map(|class| inflect(word, class)).chain([word.into()]));
    };
    sqids::default_blocklist().iter().for_each(|word| add(word, Some(Class::Noun)));
    for (class, words) in own.lines().filter_map(|line| line.split_once(": ")) {
        for word in words.split_whitespace() {
            match class {
                "noun" => add(word, Some(Class::Noun)),
                "verb" => add(word, Some(Class::Verb)),
                "adjective" => add(word, Some(Class::Adjective)),
                "word" => add(word, None),
                "stem" => stems.push(word),
                "innocent" => innocent.push(word),
                _ => unreachable!("`{class}` is no class of words"),
            }
        }
    }
    innocent.into_iter().for_each(|word| _ = all.remove(word));
    Listed { forms: all, stems }
}

/// The words that are not shown to players: slurs and obscenities, in all their forms. They stay in
/// the lexicon, so they still score.
///
/// ```
/// # #[cfg(feature = "lexicon-en")] {
/// use puzzledb::boggle::{self, Filter};
/// use puzzledb::engine::Budget;
///
/// let setup = boggle::setup(None, "sh/it", Some("en"))?;
/// let mut words = setup.words(&Budget::default())?;
/// let left_out = Filter::of(&setup.lexicon).apply(&mut words);
/// assert_eq!(left_out.words, 1);
/// assert!(words.iter().any(|found| found.word == "this"));
/// # }
/// # Ok::<(), puzzledb::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    english: bool,
    french: bool,
}

impl Filter {
    /// It hides nothing.
    pub const NONE: Self = Self { english: false, french: false };
    /// It hides the words of both languages.
    pub(crate) const BOTH: Self = Self { english: true, french: true };

    /// The filter for a lexicon's language, which its common words show. A lexicon that is neither
    /// English nor French gets both.
    pub fn of(lexicon: &Lexicon) -> Self {
        let has = |words: [&str; 2]| words.iter().all(|word| lexicon.contains(word));
        Self::or_both(has(["although", "something"]), has(["beaucoup", "toujours"]))
    }

    /// The same, where only the lexicon's name is at hand.
    pub(crate) fn named(lexicon: &str) -> Self {
        Self::or_both(lexicon == "en", lexicon == "fr")
    }

    fn or_both(english: bool, french: bool) -> Self {
        if english || french { Self { english, french } } else { Self::BOTH }
    }

    /// Whether it hides a word, which is spelt as lexicons have it: in lower case, with no accents.
    pub fn hides(self, word: &str) -> bool {
        self.english && ENGLISH.contains(word) || self.french && FRENCH.contains(word)
    }

    /// Removes the words that it hides, and returns their number and their points.
    pub fn apply(self, words: &mut Vec<Found>) -> Totals {
        Totals::of(&Vec::from_iter(words.extract_if(.., |found| self.hides(&found.word))))
    }
}
