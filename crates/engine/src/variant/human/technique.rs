//! The kinds of deduction, and the level of each.

use super::Level;

macro_rules! techniques {
    ($($(#[$doc:meta])* $technique:ident $name:literal $level:ident,)*) => {
        /// A kind of deduction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $technique,)*
        }

        impl Technique {
            /// Every technique, by level.
            pub const ALL: &[Self] = &[$(Self::$technique),*];

            /// Its name, such as `hidden-single`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$technique => $name,)*
                }
            }

            /// The level of a puzzle that needs nothing harder.
            pub fn level(self) -> Level {
                match self {
                    $(Self::$technique => Level::$level,)*
                }
            }
        }
    };
}

techniques! {
    /// A digit has one place left in a house.
    HiddenSingle "hidden-single" Easy,
    /// A cell has one candidate left.
    NakedSingle "naked-single" Easy,
    /// A rule limits a cell by itself, as an odd one.
    Mark "mark" Easy,
    /// A dot, a sign or a line limits each cell by its neighbours' candidates.
    Bounds "bounds" Easy,
    /// A sum has at most two blanks, or a cage can be made in just one way.
    ShortSum "short-sum" Easy,
    /// A house's total, less its cages, gives the digit of one cell.
    LoneInnie "lone-innie" Easy,

    /// The sets of digits that a cage or a run can hold.
    Combinations "combinations" Medium,
    /// Any other rule, taken alone, rules a candidate out.
    Rule "rule" Medium,
    /// A house's total gives the sum of two blanks, or that of several houses the digit of one.
    Innies "innies-and-outies" Medium,
    /// A cell must differ from every place that a digit has in a house or a cage.
    Intersection "intersection" Medium,
    /// Two cells of a house have the same two candidates.
    NakedPair "naked-pair" Medium,

    /// The total of one house or several gives the sum of up to four blanks.
    LongInnies "long-innies-and-outies" Hard,
    /// What some rows or columns have outside as many jigsaw regions, the regions have outside them.
    Leftovers "leftovers" Hard,
    /// Up to four cells of a house share as many candidates, or up to four digits as many places.
    Subset "subset" Hard,
    /// A digit's places in two or three rows lie in as many columns, or the reverse.
    Fish "fish" Hard,

    /// A candidate leads to a dead end within four rounds of easy deductions.
    ShortChain "short-chain" Expert,

    /// It does after more.
    LongChain "long-chain" Extreme,
    /// Nothing above applies, and a digit is known from trying every case.
    Cases "cases" Extreme,
}
