//! The techniques' names and ratings.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::scale::{ParseError, Rating};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal $low:literal..=$high:literal,)*) => {
        /// A way to make a step. They are ordered as they are tried.
        ///
        /// ```
        /// # mod puzzledb { pub use puzzledb_engine as engine; }
        /// use puzzledb::engine::sudoku::rating::Technique;
        ///
        /// assert_eq!("x-wing".parse(), Ok(Technique::XWing));
        /// assert_eq!(Technique::XWing.ratings().start().to_string(), "3.2");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// Every technique, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in kebab case, which will not change.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Bounds on the rating of its steps. Loops and chains rate higher as they grow.
            pub fn ratings(self) -> RangeInclusive<Rating> {
                match self {
                    $(Self::$variant => Rating($low)..=Rating($high),)*
                }
            }
        }
    };
}

techniques! {
    /// The last blank of a house.
    FullHouse "full-house" 10..=10,
    /// A digit with one place in a box.
    HiddenSingleBox "hidden-single-box" 12..=12,
    /// A digit with one place in a row or column.
    HiddenSingleLine "hidden-single-line" 15..=15,
    /// Pointing that leaves a hidden single in another box.
    DirectPointing "direct-pointing" 17..=17,
    /// Claiming that leaves a hidden single in a parallel line. No solve uses it, because direct
    /// pointing or a hidden single always comes first.
    DirectClaiming "direct-claiming" 19..=19,
    /// A hidden pair that leaves a hidden single in its house.
    DirectHiddenPair "direct-hidden-pair" 20..=20,
    /// A cell with one candidate.
    NakedSingle "naked-single" 23..=23,
    /// A hidden triple that leaves a hidden single in its house.
    DirectHiddenTriple "direct-hidden-triple" 25..=25,
    /// A digit whose places in a box are all in one line.
    Pointing "pointing" 26..=26,
    /// A digit whose places in a line are all in one box.
    Claiming "claiming" 28..=28,
    /// Two cells of a house with two candidates between them.
    NakedPair "naked-pair" 30..=30,
    /// A digit whose places in two lines are all in two crossing lines.
    XWing "x-wing" 32..=32,
    /// Two digits with two places between them in a house.
    HiddenPair "hidden-pair" 34..=34,
    /// Three cells of a house with three candidates between them.
    NakedTriple "naked-triple" 36..=36,
    /// A digit whose places in three lines are all in three crossing lines.
    Swordfish "swordfish" 38..=38,
    /// Three digits with three places between them in a house.
    HiddenTriple "hidden-triple" 40..=40,
    /// A cell with candidates xy that sees cells with xz and yz.
    XyWing "xy-wing" 42..=42,
    /// A cell with candidates xyz that sees cells with xz and yz.
    XyzWing "xyz-wing" 44..=44,
    /// Four cells in which two digits could be exchanged, unless one holds something else.
    UniqueRectangle "unique-rectangle" 45..=48,
    /// The same with six cells or more.
    UniqueLoop "unique-loop" 46..=53,
    /// Four cells of a house with four candidates between them.
    NakedQuad "naked-quad" 50..=50,
    /// A digit whose places in four lines are all in four crossing lines.
    Jellyfish "jellyfish" 52..=52,
    /// Four digits with four places between them in a house.
    HiddenQuad "hidden-quad" 54..=54,
    /// A bivalue universal grave: but for a few candidates, every choice left is between two.
    Bug "bug" 56..=62,
    /// A candidate that is in no workable way to fill two cells.
    AlignedPair "aligned-pair" 62..=62,
    /// A ring of links on one digit.
    XCycle "x-cycle" 65..=74,
    /// A ring of cells with two candidates each.
    YCycle "y-cycle" 65..=76,
    /// A chain on one digit, by which an assumption refutes itself. The shortest have a [`Shape`](super::Shape).
    XChain "x-chain" 66..=75,
    /// A ring with links of both kinds.
    XyCycle "xy-cycle" 70..=84,
    /// A chain with links of both kinds, by which an assumption refutes itself.
    ForcingChain "forcing-chain" 70..=84,
    /// A candidate that is in no workable way to fill three cells.
    AlignedTriple "aligned-triple" 75..=75,
    /// An assumption about a digit, followed on that digit alone to a contradiction.
    Nishio "nishio" 75..=85,
    /// Chains to one conclusion from every candidate of a cell, or every place in a house.
    MultipleChains "multiple-chains" 80..=99,
    /// Chains that build on what they have already ruled out.
    DynamicChains "dynamic-chains" 85..=105,
    /// Dynamic chains that also use intersections, pairs and X-wings.
    DynamicChainsPlus "dynamic-chains-plus" 90..=110,
    /// Dynamic chains that also use other chains.
    NestedChains "nested-chains" 95..=199,
    /// A digit taken from the solution, when nothing else applies.
    Trial "trial" 200..=200,
}

impl Technique {
    /// What a player calls it: `naked pair`, `x-wing`. Both hidden singles are `hidden single`.
    pub fn title(self) -> &'static str {
        match self {
            Self::FullHouse => "full house",
            Self::HiddenSingleBox | Self::HiddenSingleLine => "hidden single",
            Self::DirectPointing => "direct pointing",
            Self::DirectClaiming => "direct claiming",
            Self::DirectHiddenPair => "direct hidden pair",
            Self::NakedSingle => "naked single",
            Self::DirectHiddenTriple => "direct hidden triple",
            Self::NakedPair => "naked pair",
            Self::HiddenPair => "hidden pair",
            Self::NakedTriple => "naked triple",
            Self::HiddenTriple => "hidden triple",
            Self::UniqueRectangle => "unique rectangle",
            Self::UniqueLoop => "unique loop",
            Self::NakedQuad => "naked quad",
            Self::HiddenQuad => "hidden quad",
            Self::Bug => "bivalue universal grave",
            Self::AlignedPair => "aligned pair",
            Self::ForcingChain => "forcing chain",
            Self::AlignedTriple => "aligned triple",
            Self::MultipleChains => "multiple chains",
            Self::DynamicChains => "dynamic chains",
            Self::DynamicChainsPlus => "dynamic chains plus",
            Self::NestedChains => "nested chains",
            _ => self.name(),
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let technique = Self::ALL.iter().find(|technique| technique.name() == text);
        technique.copied().ok_or_else(|| ParseError::Technique(text.to_owned()))
    }
}

/// A set of techniques.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Techniques(u64);

impl Techniques {
    /// Whether `technique` is in the set.
    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u8 & 1 == 1
    }

    /// The techniques of the set, in order.
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }

    pub(super) fn insert(&mut self, technique: Technique) {
        self.0 |= 1 << technique as u8;
    }
}

impl fmt::Debug for Techniques {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
