//! Ratings, and the levels that group them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A rating on the Sudoku Explainer scale: an exact number of tenths, from 1.0 to 20.0.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::sudoku::rating::{Level, Rating};
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!((rating.tenths(), rating.level()), (72, Level::Extreme));
/// assert_eq!("9".parse::<Rating>()?.to_string(), "9.0");
/// # Ok::<(), puzzledb::engine::sudoku::rating::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(super) u8);

impl Rating {
    /// 1.0, the rating of the last blank of a house.
    pub const MIN: Self = Self(10);
    /// 20.0, the rating of a step that no technique explains.
    pub const MAX: Self = Self(200);

    /// The rating of so many tenths, if it is on the scale.
    pub fn from_tenths(tenths: u32) -> Option<Self> {
        let rating = Self(u8::try_from(tenths).ok()?);
        (Self::MIN..=Self::MAX).contains(&rating).then_some(rating)
    }

    /// The rating nearest to `value`, which is on the scale.
    pub(super) fn nearest(value: f64) -> Self {
        Self((value * 10.0 + 0.5) as u8)
    }

    /// Ten times the rating.
    pub fn tenths(self) -> u32 {
        u32::from(self.0)
    }

    /// The level that this rating falls in.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.ratings().contains(&self);
        Level::ALL.iter().copied().find(holds).unwrap_or(Level::Extreme)
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Rating {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (units, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let digits = format!("{units}{tenth}");
        let is_plain = tenth.len() == 1 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let rating = digits.parse().ok().filter(|_| is_plain).and_then(Self::from_tenths);
        rating.ok_or_else(|| ParseError::Rating(text.to_owned()))
    }
}

/// A band of ratings that a player would recognise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.5: whatever can be seen without pencil marks.
    Medium,
    /// Up to 4.4: intersections, subsets, fish and wings.
    Hard,
    /// Up to 6.9: uniqueness, and chains with one kind of link.
    Expert,
    /// From 7.0: every other chain.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// `easy`, `medium`, `hard`, `expert` or `extreme`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The ratings of this level.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating::MIN..=Rating(15),
            Self::Medium => Rating(16)..=Rating(25),
            Self::Hard => Rating(26)..=Rating(44),
            Self::Expert => Rating(45)..=Rating(69),
            Self::Extreme => Rating(70)..=Rating::MAX,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let level = Self::ALL.iter().find(|level| level.name() == text);
        level.copied().ok_or_else(|| ParseError::Level(text.to_owned()))
    }
}

/// Text that was not what it was read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It is not a [`Rating`].
    #[error("`{0}` is not a rating: they go from 1.0 to 20.0, in tenths")]
    Rating(String),
    /// It is not the name of a [`Level`].
    #[error("`{0}` is not a level: they are easy, medium, hard, expert and extreme")]
    Level(String),
    /// It is not the name of a [`Technique`](super::Technique).
    #[error("`{0}` is not a technique")]
    Technique(String),
}
