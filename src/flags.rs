//! Options that belong to one kind. A kind declares them as data, so the command line needs no
//! code for it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::engine::literal::quote;
use crate::error::{Error, Result};

/// The job that a flag belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// `import` and `answer`.
    Import,
    Generate,
    /// `solve`, `answer`, `shard` and `--solve`, with these methods; with all if there are none.
    Solve(&'static [&'static str]),
    Show,
    Verify,
}

impl Job {
    /// Whether two jobs are the same, whatever their methods.
    pub(crate) fn is(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// The declaration of `--name VALUE`, or of a switch when `value` is `None`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flag {
    pub(crate) job: Job,
    pub(crate) name: &'static str,
    pub(crate) value: Option<&'static str>,
    pub(crate) help: &'static str,
}

impl Flag {
    pub(crate) const fn new(
        job: Job,
        name: &'static str,
        value: &'static str,
        help: &'static str,
    ) -> Self {
        Self { job, name, value: Some(value), help }
    }

    pub(crate) const fn switch(job: Job, name: &'static str, help: &'static str) -> Self {
        Self { job, name, value: None, help }
    }
}

/// Reads `8x12` as rows and columns, and `8` as a square.
pub(crate) fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let size = rows.parse().ok().zip(columns.parse().ok());
    size.ok_or_else(|| format!("found {}, expected a size such as 4 or 3x5", quote(text)))
}

/// The flags that a user gave. A switch has the empty value.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Flags(BTreeMap<String, String>);

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Flags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl Flags {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn is_set(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The flag's value, read by `parse`.
    pub(crate) fn parse<T, E: Display>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        let parsed = self.text(name).map(parse).transpose();
        parsed.map_err(|fault| Error::usage(format!("--{name}: {fault}")))
    }

    /// The flag's value as a number in `range`.
    pub(crate) fn number<T: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        self.parse(name, |text| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (least, greatest) = (range.start(), range.end());
                format!("found {}, expected a number from {least} to {greatest}", quote(text))
            })
        })
    }
}
