//! The languages of what is handed to students.

use std::fmt::Display;
use std::str::FromStr;

use super::error::{Error, Result};
use super::options::parse_name;

/// The language of a worksheet or a kit. It is parsed from `en` or `fr`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// French.
    French,
}

impl Language {
    #[doc(hidden)]
    pub fn pick<T>(self, english: T, french: T) -> T {
        match self {
            Self::English => english,
            Self::French => french,
        }
    }

    /// [`Self::pick`], as a line of its own.
    pub(crate) fn say(self, english: impl Into<String>, french: impl Into<String>) -> String {
        self.pick(english.into(), french.into())
    }

    /// "2 words", or "2 mots". French has no plural for 0.
    pub(crate) fn counted(self, count: impl Display, english: &str, french: &str) -> String {
        let count = count.to_string();
        let is_one = count == "1" || self == Self::French && count == "0";
        format!("{count} {}{}", self.pick(english, french), if is_one { "" } else { "s" })
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse_name(text, &[("en", Self::English), ("fr", Self::French)]).map_err(Error::usage)
    }
}
